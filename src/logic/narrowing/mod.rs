//! What a clue rules out, given the digits that its cells may have.
//!
//! - `distinct`: the ways to give some cells different digits that form one of several sets.
//! - `equation`: the ways to make a sum whose digits may repeat.

pub(super) mod distinct;
pub(super) mod equation;

use self::distinct::Arrangements;
use super::board::{Board, CandidateId, DIGITS};
use super::candidate_set::CandidateSet;
use super::cell_digits::CellDigits;
use super::tables::{CellId, CellSet, Clue, Constraint, Tables};
use crate::grid::{Digit, DigitSet, digit_sets};

impl Clue {
    /// The candidates that the clue rules out. In `digits`, a filled cell must have its own digit.
    pub(super) fn ruled_out(&self, tables: &Tables, digits: &CellDigits) -> CandidateSet {
        let mut narrowing =
            Narrowing { tables, digits: *digits, elsewhere: CandidateSet::default() };
        let count =
            |digits: &CellDigits| self.cells.iter().map(|cell| digits.get(cell).len()).sum();
        let mut last_count: Option<usize> = None;
        loop {
            self.constraints.iter().for_each(|constraint| narrowing.apply(constraint));
            if self.constraints.len() <= 1 {
                break;
            }
            // One constraint may allow another to rule out more, as along a thermometer.
            let new_count = Some(count(&narrowing.digits));
            if new_count == last_count {
                break;
            }
            last_count = new_count;
        }
        narrowing.elsewhere | CandidateSet::missing(self.cells, &narrowing.digits)
    }

    /// The cells whose digits or lost candidates the clue needs in order to remove these candidates.
    pub(crate) fn reasons_for(&self, board: &Board, removed: &[CandidateId]) -> CellSet {
        let (tables, mut digits) = (&board.tables, board.possible_digits());
        let is_needed = |&cell: &CellId| {
            let own = digits.get(cell);
            digits.set(cell, tables.subgrid.own_shape().digits());
            let ruled_out = self.ruled_out(tables, &digits);
            let is_needed = !removed.iter().all(|&candidate| ruled_out.contains(candidate));
            if is_needed {
                digits.set(cell, own);
            }
            is_needed
        };
        // The empty cells are tried first, because a placed digit is the plainer reason.
        let empty = self.cells & board.empty_cells();
        empty.iter().chain((self.cells - empty).iter()).filter(is_needed).collect()
    }
}

/// The digits of the cells, while the constraints of a clue narrow them down.
struct Narrowing<'a> {
    tables: &'a Tables,
    digits: CellDigits,
    /// The candidates that see every place of a digit that the clue's cells must hold.
    elsewhere: CandidateSet,
}

impl Narrowing<'_> {
    fn apply(&mut self, constraint: &Constraint) {
        match *constraint {
            Constraint::Restriction(cells, allowed) => self.keep(cells, allowed),
            Constraint::Relation(cells, ref partners) => self.relate(cells, partners),
            Constraint::OneOfSets(cells, ref sets) => {
                let arrangements = Arrangements::new(cells, distinct::sets(sets), &self.digits);
                arrangements.narrow(&mut self.digits);
                self.elsewhere = self.elsewhere | arrangements.ruled_out_elsewhere(self.tables);
            }
            Constraint::Equation(ref terms, total) => {
                equation::narrow(terms, total, self.tables, &mut self.digits)
            }
            Constraint::Sandwich(line, sum) => self.sandwich(line, sum),
            Constraint::Between(ref line) => self.between(line),
            Constraint::AtLeast(count, digit, cells) => {
                let places = self.digits.places(cells, digit);
                if places.len() < count {
                    self.keep(cells, DigitSet::EMPTY);
                } else if places.len() == count {
                    self.keep(places, digit);
                }
                let seeing = self.tables.common_peers(places);
                self.elsewhere = self.elsewhere | CandidateSet::new(seeing, digit);
            }
        }
    }

    fn keep(&mut self, cells: CellSet, allowed: DigitSet) {
        cells.iter().for_each(|cell| self.digits.keep(cell, allowed));
    }

    fn relate(&mut self, [first, second]: [CellId; 2], partners: &[DigitSet; 9]) {
        let are_peers = self.tables.peers(first).contains(second);
        let mut possible = [DigitSet::EMPTY; 2];
        for digit in self.digits.get(first).iter() {
            let taken = if are_peers { digit.into() } else { DigitSet::EMPTY };
            let fitting = (partners[digit.index()] & self.digits.get(second)) - taken;
            if !fitting.is_empty() {
                possible = [possible[0] | digit, possible[1] | fitting];
            }
        }
        self.digits.keep(first, possible[0]);
        self.digits.keep(second, possible[1]);
    }

    /// Tries every two places for the lowest and the highest digit.
    fn sandwich(&mut self, line: CellSet, sum: i16) {
        let size = line.len();
        let [lowest, highest] = [0, size - 1].map(Digit::from_index);
        let others = DigitSet::up_to(size) - lowest - highest;
        let mut possible = self.digits;
        line.iter().for_each(|cell| possible.set(cell, DigitSet::EMPTY));
        for low in self.digits.places(line, lowest).iter() {
            for high in self.digits.places(line - low, highest).iter() {
                let is_inner = |cell: &CellId| low.min(high) < *cell && *cell < low.max(high);
                let inner: CellSet = line.iter().filter(is_inner).collect();
                let sets = distinct::sets(digit_sets::with_sum(size, inner.len(), sum));
                let sets = sets.filter(|&set| (set - others).is_empty());
                let inside = Arrangements::new(inner, sets, &self.digits);
                let rest = inside.sets.iter().map(|&set| others - set);
                let outside = Arrangements::new(line - inner - low - high, rest, &self.digits);
                if !outside.sets.is_empty() {
                    let sets = outside.sets.iter().map(|&set| others - set);
                    let inside = Arrangements::new(inner, sets, &self.digits);
                    let ends = [(low, lowest.into()), (high, highest.into())];
                    for (cell, digits) in inside.by_cell().chain(outside.by_cell()).chain(ends) {
                        possible.set(cell, possible.get(cell) | digits);
                    }
                }
            }
        }
        self.digits = possible;
    }

    /// Tries every two digits for the ends of the line.
    fn between(&mut self, line: &[CellId]) {
        let &[first, ref inner @ .., last] = line else { return };
        let (mut for_ends, mut for_inner) = ([DigitSet::EMPTY; 2], DigitSet::EMPTY);
        for start in self.digits.get(first).iter() {
            for end in self.digits.get(last).iter() {
                let is_between = |digit: &Digit| start.min(end) < *digit && *digit < start.max(end);
                let range: DigitSet = DIGITS.iter().filter(is_between).collect();
                if inner.iter().all(|&cell| !(self.digits.get(cell) & range).is_empty()) {
                    for_ends = [for_ends[0] | start, for_ends[1] | end];
                    for_inner |= range;
                }
            }
        }
        self.digits.keep(first, for_ends[0]);
        self.digits.keep(last, for_ends[1]);
        inner.iter().for_each(|&cell| self.digits.keep(cell, for_inner));
    }
}
