//! Unique rectangles and loops. If the cells of a loop held only the same two digits, the digits
//! could be swapped to give a second solution. So one of the loop's other candidates, the *extra*
//! ones, must be true.

use crate::grid::geometry::HouseKind;
use crate::grid::{Digit, DigitSet};
use crate::logic::board::{Board, CandidateId, DIGITS};
use crate::logic::deduction::{DeadlyPattern, Deduction, Pattern, Subset, UniquenessType};
use crate::logic::tables::{CellId, CellSet, HouseId, IndexSet};
use crate::logic::technique::Technique;

/// The deduction with the lowest rating, and then the lowest type, from any loop.
pub(in crate::logic) fn best(board: &Board) -> Option<Deduction> {
    let bivalue = board.cells_with_count(2) & board.tables.plain_cells;
    let mut search =
        LoopSearch { board, bivalue, pair: DigitSet::EMPTY, path: Vec::new(), best: None };
    let several_extras = board.cells_with_more_than(3);
    // Earlier starting cells are left out, because every loop through them has been found already.
    let mut remaining = board.tables.plain_cells;
    for start in bivalue.iter() {
        let pair = board.digits(start);
        let mut usable = pair.iter().fold(remaining, |cells, digit| cells & board.cells(digit));
        remaining -= start;
        // A loop with only one bivalue cell has at least three others, which may have only one
        // extra digit between them.
        if !(usable & bivalue).has_several() {
            usable -= several_extras;
        }
        let path = PartialLoop {
            sides: [CellSet::EMPTY; 2],
            available: [usable; 2],
            extra_cells: CellSet::EMPTY,
        };
        search.pair = pair;
        search.visit(start, None, path);
    }
    search.best.map(|(_, deduction)| deduction)
}

/// The cells of a path, and those that could still join it.
#[derive(Clone, Copy)]
struct PartialLoop {
    /// The cells at the even and at the odd indices of the path.
    sides: [CellSet; 2],
    /// For each side, the cells that could be added to it.
    available: [CellSet; 2],
    /// The cells of the path that have extra candidates.
    extra_cells: CellSet,
}

/// A depth-first search for the loops that start at a bivalue cell.
struct LoopSearch<'a> {
    board: &'a Board,
    bivalue: CellSet,
    /// The digits of the cell at the start.
    pair: DigitSet,
    path: Vec<CellId>,
    /// The type number of the best deduction so far, and that deduction.
    best: Option<(u8, Deduction)>,
}

impl LoopSearch<'_> {
    /// Adds a cell to the path, and tries every way to continue from there. `entered_by` is the
    /// kind of house that the move to the cell was in.
    fn visit(&mut self, cell: CellId, entered_by: Option<HouseKind>, mut partial: PartialLoop) {
        let side = self.path.len() % 2;
        partial.sides[side] |= cell;
        // Two cells of one side can never share a house.
        partial.available[side] -= self.board.tables.peers(cell);
        partial.available = partial.available.map(|cells| cells - cell);
        if !self.bivalue.contains(cell) {
            let earlier = partial.extra_cells;
            partial.extra_cells |= cell;
            // There can be more than two cells with extra candidates only if all have the same one.
            if !earlier.is_empty() && self.extra_digits(partial.extra_cells).has_several() {
                if earlier.has_several() {
                    return;
                }
                partial.available = partial.available.map(|cells| cells & self.bivalue);
            }
        }
        self.path.push(cell);
        if self.is_balanced([0, 1].map(|side| partial.sides[side] | partial.available[side])) {
            self.extend(entered_by, partial);
        }
        self.path.pop();
    }

    /// Tries every next cell for the path. Each move must be in a different kind of house from the
    /// move before.
    fn extend(&mut self, entered_by: Option<HouseKind>, partial: PartialLoop) {
        let (board, start) = (self.board, self.path[0]);
        let last = self.path[self.path.len() - 1];
        let choices = partial.available[self.path.len() % 2] | start;
        for house in board.tables.houses_of(last).filter(|house| Some(house.kind()) != entered_by) {
            for next in (board.tables.cells(house) & choices).iter() {
                if next != start {
                    self.visit(next, Some(house.kind()), partial);
                } else if self.path.len() >= 4 && self.is_balanced(partial.sides) {
                    self.offer_deductions(partial.extra_cells);
                }
            }
        }
    }

    /// Whether every house that has a cell of the path has one of these cells for the other side.
    fn is_balanced(&self, sides: [CellSet; 2]) -> bool {
        let board = self.board;
        self.path.iter().enumerate().rev().all(|(index, &cell)| {
            let others = sides[1 - index % 2];
            board
                .tables
                .houses_of(cell)
                .fold(true, |all, house| all & !(board.tables.cells(house) & others).is_empty())
        })
    }

    fn extra_digits(&self, cells: CellSet) -> DigitSet {
        self.board.digits_in(cells) - self.pair
    }

    /// Offers every deduction that the completed loop in `path` allows.
    fn offer_deductions(&mut self, extra_cells: CellSet) {
        let board = self.board;
        let digits = self.extra_digits(extra_cells);
        let in_path_order: Vec<CellId> =
            self.path.iter().copied().filter(|&cell| extra_cells.contains(cell)).collect();
        match in_path_order[..] {
            [] => return,
            [_] => {
                return self.offer(
                    extra_cells,
                    board.candidates(extra_cells, self.pair),
                    UniquenessType::OneCell,
                );
            }
            _ if !digits.has_several() => self.offer(
                extra_cells,
                board.candidates(board.tables.common_peers(extra_cells), digits),
                UniquenessType::OneDigit,
            ),
            [first, second] => {
                for (size, house) in (2..=4).flat_map(|size| {
                    board.tables.common_houses(extra_cells).map(move |house| (size, house))
                }) {
                    self.offer_naked_sets(house, size, [first, second]);
                    self.offer_hidden_sets(house, size, [first, second]);
                }
            }
            _ => {}
        }
        let conjugate = |digit: Digit| {
            board
                .tables
                .common_houses(extra_cells)
                .find(|&house| board.cells(digit) & board.tables.cells(house) == extra_cells)
                .map(|house| (house, digit))
        };
        if extra_cells.len() == 2
            && let Some((house, digit)) = self.pair.iter().find_map(conjugate)
        {
            self.offer(
                extra_cells,
                board.candidates(extra_cells, self.pair - digit),
                UniquenessType::Conjugate(house, digit),
            );
        }
    }

    /// Offers the naked sets in which the two cells with extra candidates count as one cell.
    fn offer_naked_sets(&mut self, house: HouseId, size: usize, [first, second]: [CellId; 2]) {
        let board = self.board;
        if board.empty_count(house) < 2 * size {
            return;
        }
        let extra_cells = CellSet::from(first) | second;
        let extra_digits = self.extra_digits(extra_cells);
        let in_both = board.digits(first) & board.digits(second);
        for positions in board.undecided_positions(house, extra_cells).subsets(size - 1) {
            let cells = board.tables.cells_at(house, positions);
            let set_digits = board.digits_in(cells);
            let set = Subset { house, cells, digits: set_digits | extra_digits };
            if set.digits.len() == size && (extra_digits - set_digits - in_both).is_empty() {
                self.offer(
                    extra_cells,
                    board.candidates(board.tables.cells(house) - cells - extra_cells, set.digits),
                    UniquenessType::NakedSet(set),
                );
            }
        }
    }

    /// Offers the hidden sets in which the two cells with extra candidates count as one place.
    fn offer_hidden_sets(&mut self, house: HouseId, size: usize, [first, second]: [CellId; 2]) {
        let board = self.board;
        if board.empty_count(house) <= 2 * size {
            return;
        }
        let extra_cells = CellSet::from(first) | second;
        let places = |digit: Digit| (board.cells(digit) & board.tables.cells(house)) - second;
        let others = DIGITS - self.pair - self.extra_digits(extra_cells);
        let is_eligible = |index: usize| {
            others.contains(Digit::from_index(index))
                && !places(Digit::from_index(index)).is_empty()
        };
        for chosen in IndexSet::matching(is_eligible).subsets(size - 2) {
            let digits = chosen.to_digits() | self.pair;
            let set = Subset {
                house,
                digits,
                cells: digits.iter().fold(CellSet::EMPTY, |cells, digit| cells | places(digit))
                    - first,
            };
            if set.cells.len() + 1 == size {
                self.offer(
                    extra_cells,
                    board.candidates(set.cells, DIGITS - digits),
                    UniquenessType::HiddenSet(set),
                );
            }
        }
    }

    /// Keeps a deduction if it removes something and is better than the best so far.
    fn offer(
        &mut self,
        extra_cells: CellSet,
        removed: Vec<CandidateId>,
        uniqueness_type: UniquenessType,
    ) {
        // Players know these types by their numbers. Between equal ratings, the lower type wins.
        let (loop_type, set_bonus) = match uniqueness_type {
            UniquenessType::OneCell => (1, 0),
            UniquenessType::OneDigit => (2, 0),
            UniquenessType::NakedSet(set) => (3, set.digits.len() - 1),
            UniquenessType::HiddenSet(set) => (3, set.digits.len() - 2),
            UniquenessType::Conjugate(..) => (4, 0),
        };
        let (technique, length_bonus) = match self.path.len() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 0),
            8 => (Technique::UniqueLoop, 1),
            _ => (Technique::UniqueLoop, 4),
        };
        let pattern = || Pattern::Deadly {
            cells: DeadlyPattern::Loop(self.path.clone(), self.pair),
            extras: self.board.candidates(extra_cells, DIGITS - self.pair),
            uniqueness_type,
        };
        let Some(deduction) = Deduction::removing(technique, removed, pattern) else { return };
        let deduction = deduction.with_bonus(length_bonus + set_bonus);
        if self.best.as_ref().is_none_or(|(best_type, best)| {
            (deduction.rating, loop_type) < (best.rating, *best_type)
        }) {
            self.best = Some((loop_type, deduction));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{TestBoard, effect};

    #[test]
    fn the_one_cell_with_extras_must_take_one() {
        assert_eq!(
            effect(best(&TestBoard::new().cells("r1c1=12 r1c2=12 r4c1=12 r4c2=123"))),
            "4.5 r4c2-1 r4c2-2"
        );
    }

    #[test]
    fn a_rectangle_over_four_boxes_is_harmless() {
        assert_eq!(
            effect(best(&TestBoard::new().cells("r1c1=12 r1c4=12 r4c1=12 r4c4=123"))),
            "nothing"
        );
    }

    #[test]
    fn a_digit_confined_to_the_roof_removes_the_other() {
        let board = TestBoard::new().cells("r1c1=12 r1c2=12 r4c1=1234 r4c2=1256").only_places(
            1,
            "r4",
            "r4c1 r4c2",
        );
        assert_eq!(effect(best(&board)), "4.5 r4c1-2 r4c2-2");
    }

    #[test]
    fn a_loop_of_six_costs_a_tenth_more() {
        let board = TestBoard::new()
            .cells("r1c1=12 r1c2=12 r4c2=12 r4c3=12 r7c3=12 r7c1=129 r1c3=34 r4c1=34 r7c2=34");
        assert_eq!(effect(best(&board)), "4.6 r7c1-1 r7c1-2");
    }
}
