//! The path from inputs to results that every command that reads puzzles shares.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use sudoku::parser::{Entry, ReadOptions};

use super::abort;
use super::answer_writer::AnswerWriter;
use super::columns::ColumnDiscovery;
use super::flags::CommonFlags;
use super::format::Format;
use super::input::Inputs;
use super::output::{Filter, NoFilter, Output};
use super::pipeline::{self, BatchSource, SendEarly};
use super::render::{Chunk, Renderer};
use super::status::{Exit, Totals};
use super::{console, fields};

/// Large enough to keep the solver's SIMD lanes full, and small enough to stay in the cache.
pub(crate) const DEFAULT_MAX_BATCH_SIZE: usize = 1024;

pub(crate) const HOW_TO_TYPE: &str = "as nine rows or one line, with a dot for each blank";

/// The key that ends the input at a terminal.
const END_KEY: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// What a command does with puzzles.
pub(crate) trait Task: Sync {
    /// Whether `--format auto` means text with grids, whatever the layout of the input.
    fn prefers_grids(&self) -> bool {
        false
    }

    /// Whether invalid input gets an entry among the results, in addition to its error message.
    fn lists_invalid(&self) -> bool {
        true
    }

    /// Whether the results are puzzles, which `--format link` needs.
    fn writes_puzzles(&self) -> bool {
        false
    }

    /// The names of the command's own fields.
    fn field_names(&self) -> fields::FieldNames {
        fields::SOLVE
    }

    /// Adjusts the reader's options to what the command needs.
    fn read_options(&self, options: ReadOptions) -> ReadOptions {
        options
    }

    fn max_batch_size(&self) -> usize {
        DEFAULT_MAX_BATCH_SIZE
    }

    /// Whether the command writes to standard output as it works, and so needs a single thread.
    fn is_watched(&self) -> bool {
        false
    }

    /// Pushes an answer for each puzzle, in order.
    fn answer_all(&self, entries: &[&Entry], answers: &mut AnswerWriter);

    /// Text to append to the summary. Returning `Some` makes the run print a summary.
    fn summary(&self, _totals: &Totals) -> Option<String> {
        None
    }

    /// Text to append to the output of `--stats`.
    fn statistics(&self, _totals: &Totals) -> String {
        console::instruction_set_in_use()
    }

    /// A note to print after all results, once the totals are known.
    fn closing_note(&self, _totals: &Totals) -> Option<String> {
        None
    }
}

/// Reads the inputs, has the task answer each puzzle, and writes the results and the summary.
pub(crate) fn run(task: &dyn Task, flags: &CommonFlags) -> Result<Exit> {
    ensure!(
        task.writes_puzzles() || flags.output.format() != Format::Link,
        "only `convert` and `generate` write links; to play a puzzle in a browser, use `sudoku convert -f link`"
    );
    let mut inputs = Inputs::new(&flags.inputs, task.read_options(flags.read_options()));
    let renderer = Renderer::new(&flags.output, task.field_names(), flags.output_dir.is_some())?;
    let mut renderer =
        renderer.for_inputs(flags, inputs.has_several_sources(), task.prefers_grids());
    renderer.lists_invalid = task.lists_invalid();
    let has_folder = inputs.has_folder();
    let has_terminal_input = inputs.has_terminal_input();
    let mut output = Output::for_inputs(flags, &renderer, &mut inputs)?;
    if has_terminal_input {
        output.console.note(&format!(
            "Type or paste a puzzle {HOW_TO_TYPE}.\nPress {END_KEY} when you have finished."
        ));
    }
    if task.is_watched() {
        output.console.spinner.finish();
    }
    // A second thread would keep reading from the keyboard while the first waits for a key.
    let is_sequential = task.is_watched() || has_terminal_input;
    let threads = if is_sequential { NonZeroUsize::MIN } else { flags.work.threads() };
    let spinner = output.console.spinner.clone();
    write_chunks(
        ColumnDiscovery::new(inputs, renderer.max_short_run(), renderer.columns.clone()),
        threads,
        task.max_batch_size(),
        |batch, send_early| {
            let mut answers = AnswerWriter::new(&batch, &renderer, &spinner, send_early);
            task.answer_all(&batch.entries(), &mut answers);
            answers.finish()
        },
        &mut NoFilter,
        &mut output,
    );
    let (totals, console) = output.finish()?;
    if let Some(note) = task.closing_note(&totals) {
        console.note(&note);
    }
    let summary = task.summary(&totals).filter(|_| totals.puzzles() > 0);
    console.finish(
        &totals,
        summary.as_deref().or(has_folder.then_some("")),
        &task.statistics(&totals),
    );
    if totals.puzzles() == 0 && totals.failed_files == 0 {
        bail!("no puzzle found; `sudoku --help` shows how to write one");
    }
    Ok(totals.exit)
}

/// Makes a chunk of each batch, on all threads, and writes the chunks in order. A failed write ends
/// the process.
pub(crate) fn write_chunks<S: BatchSource>(
    source: S,
    threads: NonZeroUsize,
    max_batch_size: usize,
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
    pipeline::run(source, threads, max_batch_size, work, deliver);
}
