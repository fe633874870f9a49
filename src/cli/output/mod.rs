//! Counts and writes the results. Every result passes through `Output`, in input order.
//!
//! - `sink.rs` writes one stream or file of results to a destination from `destination.rs`.
//! - `replacement.rs` replaces a file atomically, and `access.rs` carries over its permissions.
//! - `mirror.rs` plans the files of `--output-dir`, and `committer.rs` commits them in batches.
//! - `guard/` stops the output from replacing an input or from being read as one.
//! - `pager.rs` shows a hint one page at a time.
//! - `signals.rs` cleans up when a signal stops or ends the process.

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
use super::render::{Chunk, ChunkItem, Renderer};
use super::status::{Exit, MessageKind, Status, Totals};

/// Sees the results in order, and may drop some.
pub(crate) trait Filter: Send {
    fn keeps_result(&mut self, _status: Status) -> bool {
        true
    }

    /// Whether the filter will keep no more results, so that the run can end.
    fn is_done(&self) -> bool {
        false
    }
}

pub(crate) struct NoFilter;

impl Filter for NoFilter {}

/// Receives the chunks in order, and keeps the totals of the run.
pub(crate) struct Output<'a> {
    renderer: &'a Renderer,
    sink: Option<Sink>,
    mirror: Option<Mirror>,
    /// Present only with a mirror, which has many files to commit.
    committer: Option<Committer>,
    /// The input that the current results come from.
    source: Option<Arc<Source>>,
    /// With `--output-dir`: the source has had no result yet, so its file is not open yet.
    needs_mirror_file: bool,
    totals: Totals,
    /// The digests of earlier results, for dropping duplicates.
    seen_digests: HashSet<[u64; 2]>,
    is_next_duplicate: bool,
    pub(crate) console: Console,
}

impl<'a> Output<'a> {
    /// Opens the file or standard output at once, so that no work is lost to a bad path.
    pub(crate) fn new(flags: &OutputFlags, renderer: &'a Renderer) -> Result<Self> {
        Self::open(flags, renderer, None, None)
    }

    /// Like `new`, but also makes sure that the output neither replaces an input nor is read as
    /// one.
    pub(crate) fn for_inputs(
        flags: &CommonFlags,
        renderer: &'a Renderer,
        inputs: &mut Inputs,
    ) -> Result<Self> {
        let (guard, mirror) = match &flags.output_dir {
            Some(folder) => (None, Some(Mirror::plan(folder, inputs, renderer.format)?)),
            None => (Guard::separate_from_inputs(flags.output.file(), inputs)?, None),
        };
        Self::open(&flags.output, renderer, guard, mirror)
    }

    fn open(
        flags: &OutputFlags,
        renderer: &'a Renderer,
        guard: Option<Guard>,
        mirror: Option<Mirror>,
    ) -> Result<Self> {
        let warning =
            flags.file().map(|file| flags.format().check_extension(file)).transpose()?.flatten();
        if flags.file().is_some() || mirror.is_some() || renderer.is_for_terminal {
            signals::handle()?;
        }
        let sink =
            mirror.is_none().then(|| Sink::open(flags.file(), guard, renderer)).transpose()?;
        let console = Console::new(flags);
        if let Some(warning) = warning {
            console.note(&warning);
        }
        Ok(Self {
            renderer,
            sink,
            committer: mirror.is_some().then(Committer::start).transpose()?,
            mirror,
            source: None,
            needs_mirror_file: false,
            totals: Totals::default(),
            seen_digests: HashSet::new(),
            is_next_duplicate: false,
            console,
        })
    }

    /// Counts and writes the results that the filter keeps, and prints their messages.
    pub(crate) fn deliver(&mut self, mut chunk: Chunk, filter: &mut impl Filter) -> Result<()> {
        let spinner = self.console.spinner.clone();
        let pause = self.renderer.is_for_terminal.then(|| spinner.pause());
        // Neighbouring results are written in one call. `start..end` is the text that has been kept
        // but not yet written.
        let (mut start, mut end) = (0, 0);
        let mut is_kept = true;
        // The items are read in place, because moving them slows a run of easy puzzles.
        for item in &mut chunk.items {
            match *item {
                ChunkItem::Result(result_end, outcome) => {
                    is_kept = !std::mem::take(&mut self.is_next_duplicate)
                        && outcome.is_none_or(|(status, _)| filter.keeps_result(status));
                    if is_kept {
                        self.count(outcome, 1);
                    } else {
                        self.write(&chunk.text[replace(&mut start, result_end)..end])?;
                    }
                    end = result_end;
                }
                ChunkItem::SolvedLines { end: lines_end, count } => {
                    self.count(Some((Status::Solved, Exit::Success)), count);
                    end = lines_end;
                }
                ChunkItem::Digest(digest) => {
                    self.is_next_duplicate = !self.seen_digests.insert(digest);
                    if self.is_next_duplicate {
                        self.totals.count(Status::Duplicate, Exit::Success, 1);
                    }
                }
                ChunkItem::Picture(_) | ChunkItem::Message(..) | ChunkItem::AnswerMessage(..)
                    if !is_kept => {}
                _ => {
                    // Only at a terminal must the text before an answer's message be written first.
                    if self.renderer.is_for_terminal
                        || !matches!(item, ChunkItem::AnswerMessage(..))
                    {
                        self.write(&chunk.text[replace(&mut start, end)..end])?;
                    }
                    self.handle_item(replace(item, ChunkItem::BlankLine))?;
                }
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
    fn count(&mut self, outcome: Option<(Status, Exit)>, puzzles: u64) {
        if self.needs_mirror_file {
            self.open_mirror_file();
        }
        let Some((status, exit)) = outcome else { return };
        self.totals.count(status, exit, puzzles);
        if let Some(sink) = &mut self.sink {
            sink.has_puzzles |= status != Status::Invalid;
        }
    }

    fn handle_item(&mut self, item: ChunkItem) -> Result<()> {
        let name = || printable(self.source.as_ref().map_or("", |source| &source.name));
        match item {
            ChunkItem::Result(..) | ChunkItem::SolvedLines { .. } | ChunkItem::Digest(_) => {}
            ChunkItem::Truncated => {
                if let Some(sink) = &mut self.sink {
                    sink.is_partial = true;
                }
            }
            ChunkItem::BlankLine => {
                if let Some(sink) = &mut self.sink {
                    sink.needs_blank_line = true;
                }
            }
            ChunkItem::Picture(picture) => self.with_sink(|sink| sink.document.add(*picture))?,
            ChunkItem::PagedSteps(steps) => {
                self.with_sink(|sink| sink.flush().and_then(|()| pager::run(&steps)))?
            }
            ChunkItem::Message(kind, make_text) => {
                self.console.queue_message(kind, || make_text(&name()))
            }
            ChunkItem::AnswerMessage(kind, line, text) => {
                let label =
                    if let MessageKind::Error(status) = kind { status.name() } else { "warning" };
                self.console.queue_message(kind, || format!("{}:{line}: {label}: {text}\n", name()))
            }
            ChunkItem::FieldNotKept => self.totals.exit = Exit::Error,
            ChunkItem::SkippedFile => self.totals.skipped_files += 1,
            ChunkItem::SkippedPicture => self.totals.skipped_pictures += 1,
            ChunkItem::FailedFile(cause) => {
                self.totals.count_failed_file();
                let make_text = || format!("{}: {}\n", name(), printable(&cause));
                self.console.queue_message(MessageKind::Error(Status::Invalid), make_text);
            }
            ChunkItem::Source(source) => {
                let is_new = self.source.as_ref().is_none_or(|last| !Arc::ptr_eq(last, &source));
                if is_new && self.mirror.is_some() {
                    self.close_sink()?;
                    self.needs_mirror_file = true;
                }
                self.source = Some(source);
            }
        }
        // On a terminal, each message follows the result that it is about.
        if self.renderer.is_for_terminal && self.console.has_pending() {
            self.with_sink(Sink::flush)?;
            self.console.flush_while_paused();
        }
        Ok(())
    }

    fn write(&mut self, text: &[u8]) -> Result<()> {
        self.with_sink(|sink| sink.write(text))
    }

    fn with_sink(&mut self, action: impl FnOnce(&mut Sink) -> io::Result<()>) -> Result<()> {
        let Some(sink) = &mut self.sink else { return Ok(()) };
        action(sink).with_context(|| cannot_write(&sink.name))
    }

    #[cold]
    fn open_mirror_file(&mut self) {
        self.needs_mirror_file = false;
        let (Some(mirror), Some(source)) = (&self.mirror, &self.source) else { return };
        let open = |path: PathBuf| Sink::open(Some(&path), mirror.guard_for(source), self.renderer);
        self.sink = match mirror.create_folder_for(source).and_then(open) {
            Ok(sink) => Some(sink),
            Err(error) => {
                self.report_failed_file(error);
                None
            }
        };
    }

    /// Reports a file of the mirror that cannot be written. The run goes on.
    fn report_failed_file(&mut self, error: anyhow::Error) {
        self.totals.count_failed_file();
        self.console.pending += &console::describe_failure(&error);
    }

    /// Finishes the current sink and commits its file, if it has one.
    fn close_sink(&mut self) -> Result<()> {
        let Some(sink) = self.sink.take() else { return Ok(()) };
        let name = sink.name.clone();
        let is_partial = sink.is_partial;
        match (sink.finish(), &self.committer) {
            (Ok(Some(file)), Some(committer)) => committer.add(file, name.clone()),
            (Ok(Some(file)), None) => file.commit().with_context(|| cannot_write(&name))?,
            (Err(error), Some(_)) => {
                self.report_failed_file(error);
                return Ok(());
            }
            (result, _) => return result.map(drop),
        }
        if is_partial {
            self.console.report_partial_file(&name);
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<(Totals, Console)> {
        self.console.spinner.finish();
        self.close_sink()?;
        if let Some(committer) = self.committer.take() {
            for error in committer.finish() {
                self.report_failed_file(error);
            }
        }
        self.console.flush();
        Ok((self.totals, self.console))
    }
}
