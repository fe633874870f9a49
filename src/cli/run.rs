//! The one way from inputs to results, which every command that reads puzzles takes.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use anyhow::{Result, bail};
use sudoku::Puzzle;
use sudoku::parser::Entry;

use super::abort;
use super::answer::Answer;
use super::flags::CommonFlags;
use super::input::{Batch, Feed, Inputs};
use super::output::{Filter, KeepAll, Output};
use super::pipeline::{self, SendEarly, Supply, Weighed};
use super::render::{Page, Piece, Renderer, Subject};
use super::status::{Exit, Totals};

/// Enough to keep the lanes full, and few enough to stay in the cache.
pub(crate) const LANE_BATCH: usize = 1024;

/// A page is sent on when it passes this, so that a long list of answers needs no more memory.
const FULL_PAGE: usize = 1 << 20;

pub(crate) const HOW_TO_TYPE: &str = "as one line or nine rows with . for a blank";

/// What a command does with puzzles.
pub(crate) trait Task: Sync {
    /// What is worked out about one puzzle.
    type Finding;

    /// Whether the answer is a text with diagrams, whatever the layout of the input.
    const NARRATES: bool = false;

    /// Whether a puzzle gets a list of answers.
    const LISTS: bool = false;

    /// Whether the answer is the puzzle again, so that the command's results look like inputs.
    const REPEATS_PUZZLES: bool = true;

    /// The names of the command's own fields.
    fn header(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn largest_batch(&self) -> usize {
        LANE_BATCH
    }

    fn find(&self, puzzles: &[&Puzzle]) -> Vec<Self::Finding>;

    /// Gives all of a list but its last answer, as they are found, since there may be millions.
    fn list(&self, _finding: &mut Self::Finding, _entry: &Entry, _give: impl FnMut(&Answer)) {}

    fn answer<'a>(&'a self, finding: &'a Self::Finding, entry: &'a Entry) -> Answer<'a>;

    /// A last word, once the totals are known.
    fn advice(&self, _totals: &Totals) -> Option<&'static str> {
        None
    }
}

pub(crate) fn run<T: Task>(task: &T, flags: &CommonFlags) -> Result<Exit> {
    let mut inputs = Inputs::new(&flags.inputs, flags.read_options());
    let renderer = Renderer::for_inputs(flags, &task.header(), inputs.are_several(), T::NARRATES);
    let (has_folder, are_typed_live) = (inputs.has_folder(), inputs.are_typed_live());
    let mut output = Output::for_inputs(flags, &renderer, &mut inputs, T::REPEATS_PUZZLES)?;
    if are_typed_live {
        output.console.note(&format!("Type or paste a puzzle, {HOW_TO_TYPE}. Ctrl-D ends."));
    }
    write_pages(
        Feed::new(inputs, renderer.is_for_terminal()),
        (flags.work.threads(), task.largest_batch()),
        |batch, send_early| page_of(task, &renderer, &batch, send_early),
        &mut KeepAll,
        &mut output,
    );
    let (totals, console) = output.finish()?;
    task.advice(&totals).inspect(|advice| console.note(advice));
    console.finish(&totals, has_folder, "");
    if totals.records() == 0 && totals.failed_files == 0 {
        bail!("no puzzle found");
    }
    Ok(totals.exit)
}

/// Makes a page of each batch, on all threads, and delivers them in order. A failed write ends the process.
pub(crate) fn write_pages<S: Supply>(
    supply: S,
    (threads, largest_batch): (NonZeroUsize, usize),
    work: impl Fn(S::Batch, SendEarly<Page>) -> Page + Sync,
    filter: &mut impl Filter,
    output: &mut Output,
) {
    let spinner = output.console.spinner.clone();
    let deliver = |page| {
        if let Err(error) = output.deliver(page, filter) {
            spinner.finish();
            output.console.flush();
            abort::fail(&error);
        }
        if filter.is_done() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let work = |batch, send_early: SendEarly<Page>| spinner.while_busy(|| work(batch, send_early));
    pipeline::run(supply, threads, largest_batch, work, deliver);
}

fn page_of<T: Task>(
    task: &T,
    renderer: &Renderer,
    batch: &Batch,
    send_early: SendEarly<Page>,
) -> Page {
    let mut findings = task.find(&batch.puzzles());
    let (mut findings, mut page) = (findings.iter_mut(), Page::new(batch.len()));
    for (source, items) in batch.by_source() {
        page.push(Piece::Source(source.clone()));
        for item in items {
            let entry = match item {
                Ok(entry) => entry,
                Err(error) => {
                    renderer.render_error(&mut page, source, error);
                    continue;
                }
            };
            let finding = findings.next().expect("a finding for each puzzle");
            let subject = Subject::read(source, entry, batch.is_lone);
            if T::LISTS {
                renderer.start_list(&mut page, &subject);
                task.list(finding, entry, |answer| {
                    renderer.render_earlier(&mut page, &subject, answer);
                    if page.weight() > FULL_PAGE {
                        send_early(std::mem::take(&mut page));
                    }
                });
            }
            renderer.render(&mut page, &subject, task.answer(finding, entry));
        }
    }
    page
}
