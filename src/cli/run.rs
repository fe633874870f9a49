//! The one way from inputs to results, which every command that reads puzzles takes.

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use sudoku::Puzzle;
use sudoku::parser::ReadError;

use super::console::Console;
use super::flags::CommonFlags;
use super::input::{Batch, Feed, Inputs};
use super::output::{Output, Page, Reply, Style};
use super::pipeline::{self, SendEarly};
use super::status::{Exit, Totals};

/// Enough to keep the lanes full, and few enough to stay in the cache.
pub(super) const LANE_BATCH: usize = 1024;

pub(super) const HOW_TO_TYPE: &str = "as one line or nine rows with . for a blank";

/// What a command does with puzzles.
pub(super) trait Task: Sync {
    /// What is worked out for a whole batch at once.
    type Answer;

    /// The command's own fields in JSON and CSV.
    const FIELDS: &'static [&'static str] = &[];

    /// Whether the answer is a text with diagrams, whatever the layout of the input.
    const NARRATES: bool = false;

    /// Whether the answer is the puzzle again, so that the command's results look like inputs.
    const REPEATS_PUZZLES: bool = true;

    fn largest_batch(&self) -> usize {
        LANE_BATCH
    }

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Self::Answer>;

    fn report(&self, answer: &Self::Answer, reply: &mut Reply);

    /// A last word, once the totals are known.
    fn advice(&self, _totals: &Totals) -> Option<&'static str> {
        None
    }
}

pub(super) fn run<T: Task>(task: &T, flags: &CommonFlags) -> Result<Exit> {
    let mut inputs = Inputs::new(&flags.inputs, &flags.read_options());
    let mut style = Style::new(&flags.output, T::FIELDS, flags.output_dir.is_some());
    style.set_inputs(inputs.are_several(), flags.with_source, T::NARRATES);
    let console = Console::new(&flags.output);
    let progress = console.progress.clone();
    if inputs.are_typed_live() {
        console.note(&format!("Type or paste a puzzle, {HOW_TO_TYPE}. Ctrl-D ends."));
    }
    let has_folder = inputs.has_folder();
    let mut output = Output::for_inputs(flags, &style, &mut inputs, console, T::REPEATS_PUZZLES)?;
    pipeline::run(
        Feed::new(inputs, flags.read_options(), flags.output_dir.is_some(), style.is_terminal),
        flags.work.threads(),
        task.largest_batch(),
        |batch, send_early| progress.while_busy(|| work(task, &style, &batch, send_early)),
        |page| {
            output.deliver(page);
            ControlFlow::Continue(())
        },
    );
    let (totals, console) = output.finish()?;
    if let Some(advice) = task.advice(&totals) {
        console.note(advice);
    }
    console.finish(&totals, has_folder, "");
    if totals.records() == 0 && totals.failed_files == 0 {
        bail!("no puzzle found");
    }
    Ok(totals.exit)
}

fn work<T: Task>(task: &T, style: &Style, batch: &Batch, send_early: SendEarly<Page>) -> Page {
    let answers = task.answer(&batch.puzzles());
    let mut answers = answers.iter();
    let mut page = Page::new(batch.len());
    for (source, items) in batch.by_source() {
        page.source = Some(source.clone());
        for item in items {
            match item {
                Ok(entry) => {
                    let answer = answers.next().expect("an answer for each puzzle");
                    task.report(
                        answer,
                        &mut Reply::new(&mut page, style, source, entry, batch.is_lone, send_early),
                    );
                }
                Err(ReadError::Invalid(error)) => page.invalid(style, source, error),
                Err(ReadError::NoPuzzle(_)) if source.is_from_folder => {
                    page.totals.skipped_files += 1
                }
                Err(error) => page.failed_file(source, error),
            }
        }
    }
    page
}
