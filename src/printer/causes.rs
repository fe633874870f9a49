//! Sentences on the mistake that may have left a puzzle without a solution.

use std::collections::BTreeSet;

use crate::grid::{Alphabet, Cell, Puzzle};
use crate::solver::{Correction, Diagnosis, MisplacedCell, Repair, Suspect, SuspectRule};

/// A longer list of corrections would take longer to check than the whole grid.
const MAX_NAMED_REPAIRS: usize = 3;

/// Repairs are named until the chance that one of them is right reaches this, in per cent.
const SURE_PERCENT: u8 = 95;

/// The findings on a puzzle without a solution. A search that ran out of time counts as empty.
pub(super) struct Causes<'a> {
    puzzle: &'a Puzzle,
    repairs: &'a [Repair],
    givens: &'a [Suspect],
    rules: &'a [SuspectRule],
    misplaced: &'a [MisplacedCell],
    has_timed_out: bool,
}

impl<'a> Causes<'a> {
    /// Returns `None` if the puzzle has a solution.
    pub(super) fn new(puzzle: &'a Puzzle, diagnosis: &'a Diagnosis) -> Option<Self> {
        let Diagnosis::NoSolution { suspects, suspect_rules, misplaced, repairs, .. } = diagnosis
        else {
            return None;
        };
        Some(Self {
            puzzle,
            repairs: repairs.as_deref().unwrap_or_default(),
            givens: suspects.as_deref().unwrap_or_default(),
            rules: suspect_rules.as_deref().unwrap_or_default(),
            misplaced: misplaced.as_deref().unwrap_or_default(),
            has_timed_out: repairs.is_none() || suspect_rules.is_none() || misplaced.is_none(),
        })
    }

    /// The cells that `sentences` tells the reader to look at.
    pub(super) fn cells(&self) -> BTreeSet<Cell> {
        let mut cells: BTreeSet<Cell> = self.misplaced.iter().map(|found| found.cell).collect();
        match self.named_repairs() {
            [] => cells.extend(self.givens.iter().map(|given| given.cell)),
            repairs => cells.extend(repairs.iter().flat_map(|repair| &repair.cells)),
        }
        cells
    }

    /// The cells with a digit that may be wrong. Unlike `cells`, these do not show where a digit
    /// belongs.
    pub(super) fn filled_cells(&self) -> BTreeSet<Cell> {
        let mut cells = self.cells();
        cells.extend(self.givens.iter().map(|given| given.cell));
        cells.retain(|&cell| self.puzzle.givens()[cell].is_some());
        cells
    }

    /// What to correct, or else where to look.
    pub(super) fn sentences(&self, alphabet: &Alphabet) -> Vec<String> {
        let mut sentences = Vec::from_iter(self.misplaced.iter().map(MisplacedCell::to_string));
        sentences.extend(self.describe_givens(alphabet));
        sentences.extend(self.rules.iter().map(describe_rule));
        if sentences.is_empty() || self.has_timed_out {
            sentences.push(self.describe_no_cause());
        }
        sentences
    }

    /// Says where to look, but not what the right digit is.
    pub(super) fn sentence_without_digits(&self) -> String {
        match Vec::from_iter(self.filled_cells())[..] {
            [] => self.describe_no_cause(),
            [cell] => format!("Look again at the digit in {cell}"),
            ref cells => format!("Look again at the digits in {}", Cell::list(cells)),
        }
    }

    fn named_repairs(&self) -> &'a [Repair] {
        let likeliest = &self.repairs[..self.repairs.len().min(MAX_NAMED_REPAIRS)];
        let mut percent = 0;
        let last_needed = likeliest.iter().position(|repair| {
            percent += repair.percent;
            percent >= SURE_PERCENT
        });
        last_needed.map_or(likeliest, |last| &likeliest[..=last])
    }

    fn describe_givens(&self, alphabet: &Alphabet) -> Vec<String> {
        let describe = |repair: &Repair| self.describe_correction(repair.correction, alphabet);
        let has_other_correction =
            !self.misplaced.is_empty() || self.rules.iter().any(|rule| rule.correction.is_some());
        match self.named_repairs() {
            [] => Vec::from_iter(self.describe_removable_givens()),
            [only] if only.percent >= SURE_PERCENT && !has_other_correction => {
                vec![format!("Most likely {}, which gives the puzzle one solution", describe(only))]
            }
            [only] => vec![
                format!("Perhaps {}, which gives the puzzle one solution", describe(only)),
                "Compare that with the original, since the mistakes may be elsewhere".into(),
            ],
            several => {
                let mut sentences = vec![format!(
                    "{} corrections each give the puzzle one solution, so compare {} with the original",
                    self.repairs.len(),
                    if several.len() == self.repairs.len() { "them" } else { "the likeliest" }
                )];
                sentences.extend(several.iter().map(|one| format!("Perhaps {}", describe(one))));
                sentences
            }
        }
    }

    fn describe_correction(&self, correction: Correction, alphabet: &Alphabet) -> String {
        let given_in = |cell: Cell| {
            let symbol = self.puzzle.givens()[cell].map(|digit| alphabet.symbol(digit));
            format!("the {} in {cell}", symbol.unwrap_or_default())
        };
        match correction {
            Correction::Move { from, to } => format!("{} belongs in {to}", given_in(from)),
            Correction::Shift { first, last, to_left } => {
                let side = if to_left { "left" } else { "right" };
                format!("the digits from {first} to {last} belong one cell to the {side}")
            }
            Correction::Exchange { first, second } => {
                format!("{} and {} should change places", given_in(first), given_in(second))
            }
            Correction::Replace { cell, digit } => {
                format!("{} should be {}", given_in(cell), alphabet.symbol(digit))
            }
        }
    }

    fn describe_removable_givens(&self) -> Option<String> {
        match Vec::from_iter(self.givens.iter().map(|given| given.cell))[..] {
            [] => None,
            [cell] => Some(format!("The puzzle can be solved without {cell}, so check that cell")),
            ref cells => Some(format!(
                "The puzzle can be solved without any one of {}, so check those cells",
                Cell::list(cells)
            )),
        }
    }

    fn describe_no_cause(&self) -> String {
        if self.has_timed_out {
            return "Time ran out in the search for the mistake; `sudoku check` with a longer --timeout may find it".into();
        }
        let clue = if self.puzzle.rules().is_empty() { "digit" } else { "digit or rule" };
        let advice = if self.puzzle.has_marks() {
            "so check the pencil marks too"
        } else if !self.puzzle.shape().has_boxes() {
            "so check the regions too"
        } else {
            "so there is probably more than one mistake. Compare the whole puzzle with the original"
        };
        format!("Changing one {clue} does not make the puzzle solvable, {advice}")
    }
}

fn describe_rule(SuspectRule { rule, correction }: &SuspectRule) -> String {
    match correction {
        Some(other) => format!(
            "`{rule}` may be mistyped: with the sum {} the puzzle has one solution",
            other.numbers[0]
        ),
        None => format!("The puzzle can be solved without `{rule}`, so check that rule"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::testing::puzzle;
    use crate::solver::diagnose;

    #[test]
    fn an_unfinished_search_for_repairs_is_mentioned_after_the_suspects() {
        let clashing = puzzle(&format!("{:.<81}", "11"));
        let mut diagnosis = diagnose(&clashing, None).unwrap();
        let Diagnosis::NoSolution { repairs, .. } = &mut diagnosis else { panic!() };
        *repairs = None;
        let sentences = Causes::new(&clashing, &diagnosis).unwrap().sentences(&Alphabet::STANDARD);
        assert!(sentences[0].contains("r1c1, r1c2") && sentences[1].starts_with("Time ran out"));
    }
}
