//! A reading as text that the user can correct and solve.

use std::collections::BTreeSet;

use super::change::Change;
use crate::grid::rules::layout::RuleLayout;
use crate::grid::{Cell, Grid, Rule};

/// A message names at most this many cells in one list. The transcript marks the others too.
const MAX_NAMED_CELLS: usize = 10;

/// The givens and the rules as they were read. They need not make a valid puzzle.
pub(crate) struct Transcript {
    pub(crate) givens: Grid,
    pub(crate) rules: Vec<Rule>,
}

/// What may have been misread.
#[derive(Default)]
pub(crate) struct Doubts {
    pub(super) givens: BTreeSet<Cell>,
    /// The cells that show a doubtful sum.
    pub(super) sums: BTreeSet<Cell>,
    /// The cells that may be in another cage.
    pub(super) cages: BTreeSet<Cell>,
    /// The first cell of each region that has the wrong size.
    pub(super) regions: BTreeSet<Cell>,
    /// By how much the sums of a killer fall short of their total.
    pub(super) shortfall: i32,
}

impl Doubts {
    /// The things that these changes alter.
    pub(super) fn about<'a>(changes: impl Iterator<Item = Change<'a>>) -> Self {
        let mut doubts = Self::default();
        for change in changes {
            let cells = match change {
                Change::Given { .. } => &mut doubts.givens,
                Change::Sum { .. } => &mut doubts.sums,
                Change::Move(_) => &mut doubts.cages,
            };
            cells.insert(change.cell());
        }
        doubts
    }

    pub(super) fn is_empty(&self) -> bool {
        [&self.givens, &self.sums, &self.cages, &self.regions].iter().all(|cells| cells.is_empty())
    }

    /// The doubts as clauses of a sentence.
    pub(crate) fn to_text(&self) -> String {
        let kinds = [
            (&self.givens, ["", ""], "may be misread"),
            (&self.sums, ["the sum in ", "the sums in "], "may be misread"),
            (&self.cages, ["", ""], "may be in another cage"),
            (&self.regions, ["the region of ", "the regions of "], "came out the wrong size"),
        ];
        let mut clauses = Vec::new();
        for (cells, subjects, predicate) in
            kinds.into_iter().filter(|(cells, ..)| !cells.is_empty())
        {
            let named = Cell::list(&Vec::from_iter(cells.iter().copied().take(MAX_NAMED_CELLS)));
            let others = match cells.len().saturating_sub(MAX_NAMED_CELLS) {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            clauses.push(format!(
                "{}{named}{others} {predicate}",
                subjects[usize::from(cells.len() > 1)]
            ));
        }
        if self.shortfall != 0 {
            let direction = if self.shortfall > 0 { "little" } else { "much" };
            clauses.push(format!(
                "the sums as read add up to {} too {direction}",
                self.shortfall.abs()
            ));
        }
        clauses.join(", and ")
    }
}

impl Transcript {
    pub(crate) fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.givens.filled().next().is_none()
    }

    /// The typed form of the puzzle. The doubtful cells get the marks that `check` uses, and so does the
    /// sum of each doubtful cage.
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
        let doubtful_cages = Vec::from_iter(doubts.sums.union(&doubts.cages).copied());
        let layout = RuleLayout::new(shape, &self.rules);
        let lines =
            layout.line_above().into_iter().chain(rows).chain(layout.lines_below(&doubtful_cages));
        Vec::from_iter(lines).join("\n")
    }
}
