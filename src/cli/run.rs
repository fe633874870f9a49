//! The one way from inputs to results, which every command that reads puzzles takes.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use anyhow::{Result, bail};
use sudoku::parser::{Entry, ReadOptions};

use super::abort;
use super::answers::Answers;
use super::columns::Settling;
use super::fields;
use super::flags::CommonFlags;
use super::input::{Batch, Inputs};
use super::output::{Filter, KeepAll, Output};
use super::pipeline::{self, SendEarly, Supply};
use super::render::{Chunk, Renderer};
use super::status::{Exit, Totals};

/// Enough to keep the lanes full, and few enough to stay in the cache.
pub(crate) const LANE_BATCH: usize = 1024;

pub(crate) const HOW_TO_TYPE: &str = "as one line or nine rows, . for a blank";

/// What a command does with puzzles.
pub(crate) trait Task: Sync {
    /// Whether the answer is a text with diagrams, whatever the layout of the input.
    fn narrates(&self) -> bool {
        false
    }

    /// Whether what is no puzzle gets a place among the results, besides its error.
    fn lists_invalid(&self) -> bool {
        true
    }

    /// The names of the command's own fields.
    fn header(&self) -> fields::Names {
        fields::SOLVE
    }

    /// Adds what the command needs of the reader.
    fn read_options(&self, options: ReadOptions) -> ReadOptions {
        options
    }

    fn largest_batch(&self) -> usize {
        LANE_BATCH
    }

    /// Whether it writes to standard output as it works, and so takes one puzzle at a time.
    fn is_watched(&self) -> bool {
        false
    }

    /// Gives an answer for each puzzle, in order.
    fn answer_all(&self, entries: &[&Entry], answers: &mut Answers);

    /// What the summary adds, if the command wants one.
    fn summary(&self, _totals: &Totals) -> Option<String> {
        None
    }

    /// What `--stats` adds.
    fn statistics(&self) -> String {
        String::new()
    }

    /// A last word, once the totals are known.
    fn advice(&self, _totals: &Totals) -> Option<String> {
        None
    }
}

pub(crate) fn run(task: &dyn Task, flags: &CommonFlags) -> Result<Exit> {
    let mut inputs = Inputs::new(&flags.inputs, task.read_options(flags.read_options()));
    let renderer = Renderer::new(&flags.output, task.header(), flags.output_dir.is_some());
    let mut renderer = renderer.for_inputs(flags, inputs.are_several(), task.narrates());
    renderer.lists_invalid = task.lists_invalid();
    let (has_folder, are_typed_live) = (inputs.has_folder(), inputs.are_typed_live());
    let mut output = Output::for_inputs(flags, &renderer, &mut inputs)?;
    if are_typed_live {
        output.console.note(&format!("Type or paste a puzzle {HOW_TO_TYPE}. Ctrl-D ends."));
    }
    if task.is_watched() {
        output.console.spinner.finish();
    }
    // A second thread would read on from the keyboard while the first waits for a key.
    let takes_turns = task.is_watched() || are_typed_live;
    let threads = if takes_turns { NonZeroUsize::MIN } else { flags.work.threads() };
    write_chunks(
        Settling::new(inputs, renderer.is_for_terminal, renderer.columns.clone()),
        (threads, task.largest_batch()),
        |batch, send_early| chunk_of(task, &renderer, &batch, send_early),
        &mut KeepAll,
        &mut output,
    );
    let (totals, console) = output.finish()?;
    task.advice(&totals).inspect(|advice| console.note(advice));
    let summary = task.summary(&totals).filter(|_| totals.puzzles() > 0);
    console.finish(&totals, summary.as_deref().or(has_folder.then_some("")), &task.statistics());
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

fn chunk_of(task: &dyn Task, renderer: &Renderer, batch: &Batch, send: SendEarly<Chunk>) -> Chunk {
    let mut answers = Answers::new(batch, renderer, send);
    task.answer_all(&batch.entries(), &mut answers);
    answers.finish()
}
