//! The plain step of a rule, in words.

use super::prose::{Prose, list};
use crate::grid::{DigitSet, Rule};
use crate::logic::board::CandidateId;
use crate::logic::tables::{CellId, CellSet, Clue};

impl Prose<'_> {
    pub(super) fn rule(&self, index: usize) -> &Rule {
        &self.puzzle.rules()[index]
    }

    /// The clue's rule, such as `the arrow from r1c1 to r1c3`. Of a rule that marks many cells, it names
    /// only the clue's own mark.
    pub(super) fn clue_name(&self, clue: &Clue) -> String {
        let rule = self.rule(clue.rule);
        match clue.centre.filter(|_| !rule.cells.is_empty()) {
            Some(centre) => {
                Rule::new(rule.kind, rule.numbers.clone(), [self.cell(centre)]).description()
            }
            None => rule.description(),
        }
    }

    /// Where to look for the step of a clue.
    pub(super) fn clue_location(&self, clue: &Clue) -> String {
        match clue.centre.filter(|_| self.rule(clue.rule).cells.is_empty()) {
            Some(centre) => format!("{} and its neighbours", self.cell(centre)),
            None => self.clue_name(clue),
        }
    }

    /// States the rule, and then what follows from it for each cell that loses a candidate.
    pub(super) fn clue(&self, clue: &Clue, removed: &[CandidateId]) -> String {
        let rule = self.rule(clue.rule);
        let (inside, outside): (Vec<CandidateId>, Vec<_>) =
            removed.iter().partition(|candidate| clue.cells.contains(candidate.cell));
        let mut claims = self.claims(&inside);
        let needed = digits_of(&outside);
        if !needed.is_empty() {
            claims.insert(0, format!("the digits include {}", self.digits(needed, "and")));
        }
        let meaning = self.puzzle.layout().meaning(rule);
        let preposition = if rule.is_line() { "On" } else { "By" };
        let last = claims.pop().unwrap_or_default();
        let claims =
            if claims.is_empty() { last } else { format!("{}, and {last}", claims.join(", ")) };
        let mut text = format!("{meaning} {preposition} {}, {claims}.", self.clue_name(clue));
        let reasons = clue.reasons_for(self.board, removed);
        if !reasons.is_empty() {
            text += &format!(" That follows from {}.", self.cells_with_digits(reasons));
        }
        if !needed.is_empty() {
            text +=
                " Another cell does not have an included digit if it sees every place left for it.";
        }
        text
    }

    /// What is known of the cells that lose these candidates, such as `r1c2 and r1c3 are at least 3`.
    fn claims(&self, removed: &[CandidateId]) -> Vec<String> {
        let mut groups: Vec<(String, CellSet)> = Vec::new();
        for in_cell in removed.chunk_by(|a, b| a.cell == b.cell) {
            let (cell, claim) =
                (in_cell[0].cell, self.narrowed(in_cell[0].cell, digits_of(in_cell)));
            match groups.iter_mut().find(|(known, _)| *known == claim) {
                Some((_, cells)) => *cells |= cell,
                None => groups.push((claim, cell.into())),
            }
        }
        let sentence = |(claim, cells): (String, CellSet)| {
            let verb = if cells.len() == 1 { "is" } else { "are" };
            format!("{} {verb} {claim}", self.cells(cells.iter(), "and"))
        };
        groups.into_iter().map(sentence).collect()
    }

    /// What a cell's digit is once the cell has lost some candidates, such as `at least 3`.
    fn narrowed(&self, cell: CellId, lost: DigitSet) -> String {
        let left = self.board.digits(cell) - lost;
        let (lowest, highest) = (left.lowest(), left.highest());
        let below: DigitSet = lost.iter().filter(|&digit| Some(digit) < lowest).collect();
        let above: DigitSet = lost.iter().filter(|&digit| Some(digit) > highest).collect();
        let bound = |digit: Option<_>| digit.map(|digit| self.digit(digit)).unwrap_or_default();
        if left.len() <= 2 {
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
        }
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

fn digits_of(candidates: &[CandidateId]) -> DigitSet {
    candidates.iter().map(|candidate| candidate.digit).collect()
}
