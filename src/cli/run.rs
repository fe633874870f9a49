//! The one way from inputs to results, which every command that reads puzzles takes.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Result, bail};
use sudoku::parser::{Entry, Event, ReadOptions};

use super::abort;
use super::answer::Answer;
use super::flags::CommonFlags;
use super::input::{Batch, Feed, Inputs, Source};
use super::output::{Filter, KeepAll, Output};
use super::pipeline::{self, SendEarly, Supply, Weighed};
use super::render::{Chunk, Piece, Renderer, Subject};
use super::status::{Exit, Totals};

/// Enough to keep the lanes full, and few enough to stay in the cache.
pub(crate) const LANE_BATCH: usize = 1024;

/// A chunk is sent on when it passes this, so that a long list of answers needs no more memory.
const FULL_CHUNK: usize = 1 << 20;

pub(crate) const HOW_TO_TYPE: &str = "as one line or nine rows with . for a blank";

/// What a command does with puzzles.
pub(crate) trait Task: Sync {
    /// Whether the answer is a text with diagrams, whatever the layout of the input.
    const NARRATES: bool = false;

    /// The names of the command's own fields.
    fn header(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Adds what the command needs of the reader.
    fn read_options(&self, options: ReadOptions) -> ReadOptions {
        options
    }

    fn largest_batch(&self) -> usize {
        LANE_BATCH
    }

    /// An answer for each puzzle, in order.
    fn answers(&self, entries: &[&Entry]) -> impl Iterator<Item = Answer>;

    /// Whether each puzzle gets a `list` in place of one answer.
    fn lists(&self) -> bool {
        false
    }

    /// Gives a puzzle's answers as they are found, since there may be millions, and returns the last.
    fn list(&self, entry: &Entry, _give: impl FnMut(Answer)) -> Answer {
        self.answers(&[entry]).next().expect("an answer for each puzzle")
    }

    /// A last word, once the totals are known.
    fn advice(&self, _totals: &Totals) -> Option<&'static str> {
        None
    }
}

pub(crate) fn run<T: Task>(task: &T, flags: &CommonFlags) -> Result<Exit> {
    let mut inputs = Inputs::new(&flags.inputs, task.read_options(flags.read_options()));
    let renderer = Renderer::new(&flags.output, task.header(), flags.output_dir.is_some());
    let renderer = renderer.for_inputs(flags, inputs.are_several(), T::NARRATES);
    let (has_folder, are_typed_live) = (inputs.has_folder(), inputs.are_typed_live());
    let mut output = Output::for_inputs(flags, &renderer, &mut inputs)?;
    if are_typed_live {
        output.console.note(&format!("Type or paste a puzzle, {HOW_TO_TYPE}. Ctrl-D ends."));
    }
    write_chunks(
        Feed::new(inputs, renderer.is_for_terminal),
        (flags.work.threads(), task.largest_batch()),
        |batch, send_early| chunk_of(task, &renderer, &batch, send_early),
        &mut KeepAll,
        &mut output,
    );
    let (totals, console) = output.finish()?;
    task.advice(&totals).inspect(|advice| console.note(advice));
    console.finish(&totals, has_folder, "");
    if totals.puzzles() == 0 && totals.failed_files == 0 {
        bail!("no puzzle found");
    }
    Ok(totals.exit)
}

/// Makes a chunk of each batch, on all threads, and delivers them in order. A failed write ends the process.
pub(crate) fn write_chunks<S: Supply>(
    supply: S,
    (threads, largest_batch): (NonZeroUsize, usize),
    work: impl Fn(S::Batch, SendEarly<Chunk>) -> Chunk + Sync,
    filter: &mut impl Filter,
    output: &mut Output,
) {
    let spinner = output.console.spinner.clone();
    let deliver = |chunk| {
        if let Err(error) = output.deliver(chunk, filter) {
            spinner.finish();
            output.console.flush();
            abort::fail(&error);
        }
        if filter.is_done() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let work = |batch, send_early: SendEarly<Chunk>| spinner.while_busy(|| work(batch, send_early));
    pipeline::run(supply, threads, largest_batch, work, deliver);
}

fn chunk_of(task: &impl Task, renderer: &Renderer, batch: &Batch, send: SendEarly<Chunk>) -> Chunk {
    let (mut chunk, mut cursor) = (Chunk::new(batch.len()), Cursor::new(batch, renderer));
    if !task.lists() {
        // Unlike a `for` loop, this never moves an answer, which would stall on its own stores.
        task.answers(&batch.entries()).for_each(|answer| {
            let (subject, _) = cursor.next_puzzle(&mut chunk).expect("a puzzle for each answer");
            renderer.render(&mut chunk, &subject, &answer, true);
        });
    }
    while let Some((subject, entry)) = cursor.next_puzzle(&mut chunk) {
        renderer.start_list(&mut chunk, &subject);
        let last = task.list(entry, |earlier| {
            renderer.render(&mut chunk, &subject, &earlier, false);
            if chunk.weight() > FULL_CHUNK {
                send(std::mem::take(&mut chunk));
            }
        });
        renderer.render(&mut chunk, &subject, &last, true);
    }
    chunk
}

/// Goes through a batch, and renders whatever lies between its puzzles.
struct Cursor<'a> {
    sources: std::vec::IntoIter<(&'a Arc<Source>, &'a [Event])>,
    open: Option<(&'a Source, std::slice::Iter<'a, Event>)>,
    is_lone: bool,
    renderer: &'a Renderer,
}

impl<'a> Cursor<'a> {
    fn new(batch: &'a Batch, renderer: &'a Renderer) -> Self {
        let sources = batch.by_source().collect::<Vec<_>>().into_iter();
        Self { sources, open: None, is_lone: batch.is_lone, renderer }
    }

    #[inline(always)]
    fn next_puzzle(&mut self, chunk: &mut Chunk) -> Option<(Subject<'a>, &'a Entry)> {
        loop {
            match self.open.as_mut().and_then(|(source, events)| Some((*source, events.next()?))) {
                Some((source, Event::Puzzle(entry))) => {
                    return Some((Subject::read(source, entry, self.is_lone), entry));
                }
                Some((source, other)) => self.renderer.render_other(chunk, source, other),
                None => {
                    let (source, events) = self.sources.next()?;
                    chunk.pieces.push(Piece::Source(source.clone()));
                    self.open = Some((source, events.iter()));
                }
            }
        }
    }
}
