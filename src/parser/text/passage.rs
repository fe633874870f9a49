//! The lines since the last sure puzzle, which the general readers may yet make something of.

use super::general;
use super::keeping::Keeper;
use crate::grid::CLASSIC_CELLS;
use crate::parser::input::{LENGTH_LIMIT, Line};
use crate::parser::matching::{Context, Match};
use crate::parser::resolve::Resolver;
use crate::parser::thresholds::LINES_OF_PROSE;
use crate::parser::types::Fault;

/// The bytes that a line counts for besides its text, so that empty lines fill a passage too.
const LINE_WEIGHT: usize = 16;

#[derive(Default)]
pub(crate) struct Passage {
    lines: Vec<Line>,
    /// Roughly the memory that the lines take.
    weight: usize,
    /// The matches on those lines, which a better reading would replace.
    held: Vec<Match>,
    lines_of_prose: usize,
    pub(crate) keeper: Keeper,
}

impl Passage {
    pub(crate) fn push(&mut self, line: Line) {
        let text = line.text();
        if text.iter().any(u8::is_ascii_digit) {
            self.lines_of_prose = 0;
        } else {
            // A row of nothing but `Nothing` is no prose.
            let mut words = text.split(|it| !it.is_ascii_alphabetic()).filter(|it| it.len() > 1);
            let is_prose = words.next().is_some_and(|first| words.any(|other| other != first));
            self.lines_of_prose += usize::from(is_prose);
        }
        self.weight += LINE_WEIGHT + text.len();
        self.lines.push(line);
    }

    /// Takes the judge's matches. While a reader `is_busy` with the last lines, they must wait.
    pub(crate) fn take(&mut self, is_busy: bool, context: &mut Context, resolver: &mut Resolver) {
        let is_prompt =
            |it: &&Match| it.owns_lines() || is_complete_refusal(it) || context.options.interactive;
        let prompt = context.matches.iter().filter(is_prompt).map(|found| found.last).max();
        if context.options.needs_records() {
            self.keeper.attend(&self.lines, &mut context.matches);
        }
        self.held.append(&mut context.matches);
        if let Some(last) = prompt {
            self.settle(last, context, resolver);
        }
        let is_full = self.weight > LENGTH_LIMIT || self.held.len() > LENGTH_LIMIT / LINE_WEIGHT;
        if is_full && is_busy {
            self.lines.clear();
        }
        if is_full || self.lines_of_prose >= LINES_OF_PROSE && !is_busy {
            self.settle(if is_full { self.best_cut() } else { u64::MAX }, context, resolver);
        }
    }

    /// Where a long passage is least likely to be cut inside a grid.
    fn best_cut(&self) -> u64 {
        let later = &self.lines[self.lines.len() / 2..];
        let blank = later.iter().rfind(|line| line.text().trim_ascii().is_empty());
        let whole = self.lines[..self.lines.len() / CLASSIC_CELLS * CLASSIC_CELLS].last();
        blank.or(whole).map_or(u64::MAX, |line| line.number)
    }

    /// Books all that lies on the lines up to `last`.
    pub(crate) fn settle(&mut self, last: u64, context: &mut Context, resolver: &mut Resolver) {
        let lines = self.lines.partition_point(|line| line.number <= last);
        let due = self.held.iter().rposition(|found| found.first <= last).map_or(0, |it| it + 1);
        let later = self.held.split_off(due);
        general::read_leftovers(&self.lines[..lines], &mut self.held);
        self.held.drain(..).for_each(|found| resolver.book(found, context.texts));
        self.held.extend(later);
        self.lines_of_prose = 0;
        self.lines.drain(..lines);
        self.weight = self.lines.iter().map(|line| LINE_WEIGHT + line.text().len()).sum();
    }
}

/// Whether no further line could make a puzzle of it. Someone may be waiting for the answer.
fn is_complete_refusal(found: &Match) -> bool {
    let may_go_on =
        |fault: &Fault| matches!(fault, Fault::RowCount { found, size } if found < size);
    found.is_sure() && found.fault().is_some_and(|fault| !may_go_on(fault))
}
