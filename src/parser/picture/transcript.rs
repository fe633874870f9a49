//! A reading as text that the user can correct and solve.

use super::change::Change;
use crate::grid::rules::layout::RuleLayout;
use crate::grid::{Cell, Grid, Rule};

/// A message names at most this many doubtful things. The transcript marks the others too.
const MAX_NAMED_DOUBTS: usize = 10;

/// The givens and the rules as they were read. They need not make a valid puzzle.
pub(crate) struct Transcript {
    pub(crate) givens: Grid,
    pub(crate) rules: Vec<Rule>,
}

/// What may have been misread.
#[derive(Default)]
pub(crate) struct Doubts {
    /// The cells whose givens are doubtful.
    givens: Vec<Cell>,
    /// A cell of each cage whose sum or whose walls are doubtful.
    cages: Vec<Cell>,
    /// The name of each doubtful thing, for a message.
    pub(super) subjects: Vec<String>,
}

impl Doubts {
    /// The things that these changes alter.
    pub(super) fn about(mut changes: Vec<Change>) -> Self {
        changes.sort_by_key(|change| change.cell());
        let mut doubts = Self::default();
        for change in changes {
            match change {
                Change::Given { cell, .. } => doubts.givens.push(cell),
                Change::Sum { .. } | Change::Move(_) => doubts.cages.push(change.cell()),
            }
            if !doubts.subjects.contains(&change.subject()) {
                doubts.subjects.push(change.subject());
            }
        }
        doubts
    }

    /// The doubtful things as a list in a sentence.
    pub(crate) fn to_text(&self) -> String {
        let (named, others) = self.subjects.split_at(self.subjects.len().min(MAX_NAMED_DOUBTS));
        match others.len() {
            0 => named.join(", "),
            count => format!("{} and {count} more", named.join(", ")),
        }
    }
}

impl Transcript {
    /// The typed form of the puzzle. The doubtful cells get the marks that `check` uses, and so do the
    /// doubtful sums.
    pub(crate) fn to_text(&self, doubts: &Doubts) -> String {
        let shape = self.givens.shape();
        let word = |cell: Cell| match (self.givens.get(cell), doubts.givens.contains(&cell)) {
            (Some(digit), true) => format!(" *{digit}"),
            (Some(digit), false) => format!("  {digit}"),
            (None, true) => "  ?".into(),
            (None, false) => "  .".into(),
        };
        let words: Vec<String> = shape.cells().map(word).collect();
        let rows = words.chunks(shape.size()).map(<[String]>::concat);
        let layout = RuleLayout::new(shape, &self.rules);
        let lines =
            layout.line_above().into_iter().chain(rows).chain(layout.lines_below(&doubts.cages));
        Vec::from_iter(lines).join("\n")
    }
}
