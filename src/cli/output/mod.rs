//! The one point that every result passes, in order, and the files behind it.

mod destination;
mod guard;
mod mirror;
mod replacement;
mod signals;
mod sink;

use std::io;
use std::mem::replace;
use std::sync::Arc;

use anyhow::{Context, Result};

use self::guard::Guard;
use self::mirror::Mirror;
pub(crate) use self::replacement::discard_unfinished_file;
use self::sink::{Sink, cannot_write};
use super::console::{self, Console, printable};
use super::flags::{CommonFlags, OutputFlags};
use super::input::{Inputs, Source};
use super::render::{Page, Piece, Renderer};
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
    source: Option<Arc<Source>>,
    /// With `--output-dir`: the source has had no result yet, so its file is still to be opened.
    is_sink_due: bool,
    totals: Totals,
    pub(crate) console: Console,
}

impl<'a> Output<'a> {
    /// Opens the file or standard output at once, so that no work is lost to a bad path.
    pub(crate) fn new(flags: &OutputFlags, renderer: &'a Renderer) -> Result<Self> {
        flags.file().map_or(Ok(()), |_| replacement::discard_on_signals())?;
        Ok(Self::with(flags, renderer, Some(Sink::open(flags.file(), renderer)?), None))
    }

    /// Like `new`, but it keeps the inputs and the output apart.
    pub(crate) fn for_inputs(
        flags: &CommonFlags,
        renderer: &'a Renderer,
        inputs: &mut Inputs,
        repeats_puzzles: bool,
    ) -> Result<Self> {
        let guard = Guard { format: renderer.format, repeats_puzzles };
        guard.keep_apart(flags.output.file(), inputs)?;
        let Some(folder) = &flags.output_dir else { return Self::new(&flags.output, renderer) };
        replacement::discard_on_signals()?;
        Ok(Self::with(&flags.output, renderer, None, Some(Mirror::plan(folder, inputs, guard)?)))
    }

    fn with(
        flags: &OutputFlags,
        renderer: &'a Renderer,
        sink: Option<Sink>,
        mirror: Option<Mirror>,
    ) -> Self {
        let (totals, console) = (Totals::default(), Console::new(flags));
        Self { renderer, sink, mirror, source: None, is_sink_due: false, totals, console }
    }

    /// Counts and writes the results that the filter keeps, and says what is to be said of them.
    pub(crate) fn deliver(&mut self, page: Page, filter: &mut impl Filter) -> Result<()> {
        let spinner = self.console.spinner.clone();
        let pause = self.renderer.is_for_terminal.then(|| spinner.pause());
        // Neighbouring results are written together.
        let (mut start, mut end, mut is_kept) = (0, 0, true);
        for piece in page.pieces {
            if let Piece::Result(result_end, verdict) = piece {
                is_kept = verdict.is_none_or(|(status, _)| filter.keeps(status));
                if is_kept {
                    self.count(verdict);
                } else {
                    self.write(&page.text[replace(&mut start, result_end)..end])?;
                }
                end = result_end;
            } else if is_kept || !matches!(piece, Piece::Picture(_) | Piece::Remark(..)) {
                self.write(&page.text[replace(&mut start, end)..end])?;
                self.attend_to(piece)?;
            }
        }
        self.write(&page.text[start..])?;
        self.with_sink(Sink::flush)?;
        drop(pause);
        spinner.set_done(self.totals.puzzles());
        self.console.flush();
        Ok(())
    }

    #[inline]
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
            Piece::Result(..) | Piece::CutShort => {}
            Piece::Gap => self.sink.iter_mut().for_each(|sink| sink.is_gap_due = true),
            Piece::Picture(picture) => self.with_sink(|sink| sink.album.add(*picture))?,
            Piece::Remark(Remark::Error(_), words) => self.console.remark(None, || words(&name())),
            Piece::Remark(Remark::Warning(kind), words) => {
                self.console.remark(Some(kind), || words(&name()))
            }
            Piece::SkippedFile => self.totals.skipped_files += 1,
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

    /// A file that cannot be opened is reported, and the run goes on.
    fn open_mirror_file(&mut self) {
        self.is_sink_due = false;
        let (Some(mirror), Some(source)) = (&self.mirror, &self.source) else { return };
        match mirror.make_room_for(source).and_then(|path| Sink::open(Some(&path), self.renderer)) {
            Ok(sink) => self.sink = Some(sink),
            Err(error) => {
                self.totals.count_failed_file();
                self.console.remark(None, || console::describe_failure(&error));
            }
        }
    }

    fn close(&mut self) -> Result<()> {
        self.sink.take().map_or(Ok(()), Sink::finish)
    }

    pub(crate) fn finish(mut self) -> Result<(Totals, Console)> {
        self.console.spinner.finish();
        self.close()?;
        self.console.flush();
        Ok((self.totals, self.console))
    }
}
