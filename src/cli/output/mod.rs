//! The one point that every result passes, in order, and the files behind it.

mod access;
mod committer;
mod destination;
mod guard;
mod mirror;
mod pager;
mod replacement;
mod signals;
mod sink;

use std::collections::HashSet;
use std::io;
use std::mem::replace;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use self::committer::Committer;
use self::guard::Guard;
use self::mirror::Mirror;
pub(crate) use self::replacement::discard_unfinished_files;
use self::sink::{Sink, cannot_write};
use super::console::{self, Console, printable};
use super::flags::{CommonFlags, OutputFlags};
use super::input::{Inputs, Source};
use super::render::{Chunk, Piece, Renderer};
use super::status::{Exit, Remark, Status, Totals};

/// Sees the results in order, and may drop some.
pub(crate) trait Filter: Send {
    fn keeps(&mut self, _status: Status) -> bool {
        true
    }

    /// Whether it will keep no more, so that the run can end.
    fn is_done(&self) -> bool {
        false
    }
}

pub(crate) struct KeepAll;

impl Filter for KeepAll {}

pub(crate) struct Output<'a> {
    renderer: &'a Renderer,
    sink: Option<Sink>,
    mirror: Option<Mirror>,
    /// There is one for the many files of a mirror.
    committer: Option<Committer>,
    source: Option<Arc<Source>>,
    /// With `--output-dir`: the source has had no result yet, so its file is still to be opened.
    is_sink_due: bool,
    totals: Totals,
    /// The digests of the results that had one.
    seen: HashSet<[u64; 2]>,
    is_next_a_copy: bool,
    pub(crate) console: Console,
}

impl<'a> Output<'a> {
    /// Opens the file or standard output at once, so that no work is lost to a bad path.
    pub(crate) fn new(flags: &OutputFlags, renderer: &'a Renderer) -> Result<Self> {
        Self::open(flags, renderer, None, None)
    }

    /// Like `new`, but it keeps the inputs and the output apart.
    pub(crate) fn for_inputs(
        flags: &CommonFlags,
        renderer: &'a Renderer,
        inputs: &mut Inputs,
    ) -> Result<Self> {
        let (guard, mirror) = match &flags.output_dir {
            Some(folder) => (None, Some(Mirror::plan(folder, inputs, renderer.format)?)),
            None => (Guard::keep_apart(flags.output.file(), inputs)?, None),
        };
        Self::open(&flags.output, renderer, guard, mirror)
    }

    fn open(
        flags: &OutputFlags,
        renderer: &'a Renderer,
        guard: Option<Guard>,
        mirror: Option<Mirror>,
    ) -> Result<Self> {
        let mismatch =
            flags.file().map(|file| flags.format().mismatch(file)).transpose()?.flatten();
        if flags.file().is_some() || mirror.is_some() || renderer.is_for_terminal {
            signals::handle()?;
        }
        let sink =
            mirror.is_none().then(|| Sink::open(flags.file(), guard, renderer)).transpose()?;
        let (totals, console) = (Totals::default(), Console::new(flags));
        mismatch.inspect(|warning| console.note(warning));
        Ok(Self {
            renderer,
            sink,
            committer: mirror.is_some().then(Committer::start).transpose()?,
            mirror,
            source: None,
            is_sink_due: false,
            totals,
            seen: HashSet::new(),
            is_next_a_copy: false,
            console,
        })
    }

    /// Counts and writes the results that the filter keeps, and says what is to be said of them.
    pub(crate) fn deliver(&mut self, mut chunk: Chunk, filter: &mut impl Filter) -> Result<()> {
        let spinner = self.console.spinner.clone();
        let pause = self.renderer.is_for_terminal.then(|| spinner.pause());
        // Neighbouring results are written together.
        let (mut start, mut end, mut is_kept) = (0, 0, true);
        // The pieces are read in place, because moving them slows a run of easy puzzles.
        for piece in &mut chunk.pieces {
            if let Piece::Result(result_end, verdict) = *piece {
                is_kept = !std::mem::take(&mut self.is_next_a_copy)
                    && verdict.is_none_or(|(status, _)| filter.keeps(status));
                if is_kept {
                    self.count(verdict);
                } else {
                    self.write(&chunk.text[replace(&mut start, result_end)..end])?;
                }
                end = result_end;
            } else if let Piece::Identity(identity) = *piece {
                self.is_next_a_copy = !self.seen.insert(identity);
                self.is_next_a_copy.then(|| self.totals.count(Status::Duplicate, Exit::Success));
            } else if is_kept || !matches!(piece, Piece::Picture(_) | Piece::Remark(..)) {
                self.write(&chunk.text[replace(&mut start, end)..end])?;
                self.attend_to(replace(piece, Piece::Gap))?;
            }
        }
        self.write(&chunk.text[start..])?;
        self.with_sink(Sink::flush)?;
        drop(pause);
        spinner.set_done(self.totals.puzzles());
        self.console.flush();
        Ok(())
    }

    #[inline(always)]
    fn count(&mut self, verdict: Option<(Status, Exit)>) {
        if self.is_sink_due {
            self.open_mirror_file();
        }
        let Some((status, exit)) = verdict else { return };
        self.totals.count(status, exit);
        self.sink.iter_mut().for_each(|sink| sink.has_puzzles |= status != Status::Invalid);
    }

    fn attend_to(&mut self, piece: Piece) -> Result<()> {
        let name = || printable(self.source.as_ref().map_or("", |source| &source.name));
        match piece {
            Piece::Result(..) | Piece::Identity(_) => {}
            Piece::CutShort => self.sink.iter_mut().for_each(|sink| sink.is_partial = true),
            Piece::Gap => self.sink.iter_mut().for_each(|sink| sink.is_gap_due = true),
            Piece::Picture(picture) => self.with_sink(|sink| sink.album.add(*picture))?,
            Piece::Lesson(lesson) => {
                self.with_sink(|sink| sink.flush().and_then(|()| pager::run(&lesson)))?
            }
            Piece::Remark(Remark::Error(_), words) => self.console.remark(None, || words(&name())),
            Piece::Remark(Remark::Warning(kind), words) => {
                self.console.remark(Some(kind), || words(&name()))
            }
            Piece::Remark(Remark::Explanation, words) => self.console.unsaid += &words(&name()),
            Piece::LostField => self.totals.exit = Exit::Trouble,
            Piece::SkippedFile => self.totals.skipped_files += 1,
            Piece::SkippedPicture => self.totals.skipped_pictures += 1,
            Piece::FailedFile(cause) => {
                self.totals.count_failed_file();
                self.console.remark(None, || format!("{}: {}\n", name(), printable(&cause)));
            }
            Piece::Source(source) => {
                let is_new = self.source.as_ref().is_none_or(|last| !Arc::ptr_eq(last, &source));
                if is_new && self.mirror.is_some() {
                    self.close()?;
                    self.is_sink_due = true;
                }
                self.source = Some(source);
            }
        }
        // On a terminal, each remark follows the result that it is about.
        if self.renderer.is_for_terminal && self.console.has_unsaid() {
            self.with_sink(Sink::flush)?;
            self.console.flush_while_paused();
        }
        Ok(())
    }

    fn write(&mut self, text: &[u8]) -> Result<()> {
        self.with_sink(|sink| sink.write(text))
    }

    fn with_sink(&mut self, act: impl FnOnce(&mut Sink) -> io::Result<()>) -> Result<()> {
        let Some(sink) = &mut self.sink else { return Ok(()) };
        act(sink).with_context(|| cannot_write(&sink.name))
    }

    #[cold]
    fn open_mirror_file(&mut self) {
        self.is_sink_due = false;
        let (Some(mirror), Some(source)) = (&self.mirror, &self.source) else { return };
        let open = |path: PathBuf| Sink::open(Some(&path), mirror.guard_for(source), self.renderer);
        self.sink = mirror.make_room_for(source).and_then(open).map_err(|it| self.fail(it)).ok();
    }

    /// Reports a file of the mirror that cannot be written. The run goes on.
    fn fail(&mut self, error: anyhow::Error) {
        self.totals.count_failed_file();
        self.console.unsaid += &console::describe_failure(&error);
    }

    fn close(&mut self) -> Result<()> {
        let Some(sink) = self.sink.take() else { return Ok(()) };
        let (name, is_partial) = (sink.name.clone(), sink.is_partial);
        match (sink.finish(), &self.committer) {
            (Ok(Some(file)), Some(committer)) => committer.add(file, name.clone()),
            (Ok(Some(file)), None) => file.commit().with_context(|| cannot_write(&name))?,
            (Err(error), Some(_)) => {
                self.fail(error);
                return Ok(());
            }
            (unwritten, _) => return unwritten.map(drop),
        }
        is_partial.then(|| self.console.call_partial(&name));
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<(Totals, Console)> {
        self.console.spinner.finish();
        self.close()?;
        self.committer
            .take()
            .into_iter()
            .flat_map(Committer::finish)
            .for_each(|error| self.fail(error));
        self.console.flush();
        Ok((self.totals, self.console))
    }
}
