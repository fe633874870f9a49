//! The plain step of a rule, in words.

use super::prose::{Prose, list};
use crate::grid::{DigitSet, Rule};
use crate::logic::board::CandidateId;
use crate::logic::tables::{CellId, CellSet, Clue};

impl Prose<'_> {
    pub(super) fn rule(&self, index: usize) -> &Rule {
        &self.puzzle.rules()[index]
    }

    /// Where to look for the step of a clue.
    pub(super) fn clue_location(&self, clue: &Clue) -> String {
        match clue.centre {
            Some(centre) => format!("{} and its neighbours", self.cell(centre)),
            None => self.rule(clue.rule).description(),
        }
    }

    /// States the rule, and then what follows from it for each cell that loses a candidate.
    pub(super) fn clue(&self, clue: &Clue, removed: &[CandidateId]) -> String {
        let rule = self.rule(clue.rule);
        let (inside, outside): (Vec<_>, Vec<_>) =
            removed.iter().partition(|candidate| clue.cells.contains(candidate.cell));
        let narrowed = inside.chunk_by(|a: &CandidateId, b| a.cell == b.cell).map(|in_cell| {
            self.narrowed(
                in_cell[0].cell,
                in_cell.iter().map(|candidate| candidate.digit).collect(),
            )
        });
        let needed: DigitSet =
            outside.iter().map(|candidate: &CandidateId| candidate.digit).collect();
        let held = needed.iter().map(|digit| format!("one of its cells is {}", self.digit(digit)));
        let reasons = clue.reasons_for(self.board, removed);
        let mut text = format!(
            "{} {} {}, {}.",
            self.puzzle.layout().meaning(rule),
            if rule.is_line() { "On" } else { "By" },
            rule.description(),
            list(narrowed.chain(held), "and"),
        );
        if !reasons.is_empty() {
            text += &format!(" That follows from {}.", self.cells_with_digits(reasons));
        }
        if !outside.is_empty() {
            let digits = self.digits(needed, "or");
            text += &format!(
                " So another cell is not {digits} if it sees every place left for it there."
            );
        }
        text
    }

    /// What is known of a cell once it has lost some candidates, such as `r1c3 is at least 3`.
    fn narrowed(&self, cell: CellId, lost: DigitSet) -> String {
        let left = self.board.digits(cell) - lost;
        let (lowest, highest) = (left.lowest(), left.highest());
        let below: DigitSet = lost.iter().filter(|&digit| Some(digit) < lowest).collect();
        let above: DigitSet = lost.iter().filter(|&digit| Some(digit) > highest).collect();
        let bound = |digit: Option<_>| digit.map(|digit| self.digit(digit)).unwrap_or_default();
        let claim = if left.len() <= 2 {
            self.digits(left, "or")
        } else if lost == below {
            format!("at least {}", bound(lowest))
        } else if lost == above {
            format!("at most {}", bound(highest))
        } else if lost == below | above {
            format!("from {} to {}", bound(lowest), bound(highest))
        } else if lost.len() < left.len() {
            format!("not {}", self.digits(lost, "or"))
        } else {
            self.digits(left, "or")
        };
        format!("{} is {claim}", self.cell(cell))
    }

    /// Filled cells with their digits, and empty ones with their candidates.
    fn cells_with_digits(&self, cells: CellSet) -> String {
        let describe = |cell: CellId| match self.board.placed(cell) {
            Some(digit) => format!("the {} in {}", self.digit(digit), self.cell(cell)),
            None => self.cell_with_candidates(cell),
        };
        list(cells.iter().map(describe), "and")
    }
}
