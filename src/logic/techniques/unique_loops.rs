//! Unique rectangles and loops: cells in which two digits could change places would give a second
//! solution, so one of their other candidates must be true.

use super::subsets::as_digits;
use crate::grid::{Digit, DigitSet};
use crate::logic::board::{Board, DIGITS, Mark};
use crate::logic::deduction::{Deadly, Deduction, Escape, Pattern, Set};
use crate::logic::geometry::{CellId, CellSet, HouseId, HouseKind, Nine};
use crate::logic::technique::Technique;

pub(in crate::logic) fn best(board: &Board) -> Option<Deduction> {
    let mut best = None;
    let bivalue = board.cells_with(2..=2);
    // Every loop through an earlier start has been met already.
    let mut unstarted = CellSet::ALL;
    for start in bivalue.iter() {
        let pair = board.digits(start);
        let usable = pair.iter().fold(unstarted, |cells, digit| cells & board.cells(digit));
        unstarted -= start;
        let usable = viable(usable);
        if !usable.contains(start) {
            continue;
        }
        let mut search = LoopSearch { board, pair, usable, path: vec![start], best: &mut best };
        search.extend(None, [start.into(), CellSet::EMPTY], CellSet::EMPTY);
    }
    best.map(|(_, deduction)| deduction)
}

/// Drops cells until each that is left has company in all three of its houses, as a loop's cells do.
fn viable(cells: CellSet) -> CellSet {
    let has_company =
        |cell: &CellId| cell.houses().iter().all(|house| (cells & house.cells()).has_several());
    let kept: CellSet = cells.iter().filter(has_company).collect();
    if kept == cells { cells } else { viable(kept) }
}

struct LoopSearch<'a> {
    board: &'a Board,
    pair: DigitSet,
    /// The cells that have both digits.
    usable: CellSet,
    path: Vec<CellId>,
    /// The best so far, with its type.
    best: &'a mut Option<(u8, Deduction)>,
}

impl LoopSearch<'_> {
    /// `sides` holds the cells at even and at odd places of the path; `extra`, those with more candidates.
    fn extend(&mut self, came_by: Option<HouseKind>, sides: [CellSet; 2], extra: CellSet) {
        let (start, last, side) =
            (self.path[0], self.path[self.path.len() - 1], self.path.len() % 2);
        for house in last.houses().into_iter().filter(|house| Some(house.kind()) != came_by) {
            for next in (house.cells() & self.usable).iter() {
                if next == start && self.path.len() >= 4 && is_balanced(sides) {
                    self.use_loop(extra);
                }
                // Two cells of one side can never share a house.
                if (sides[0] | sides[1]).contains(next) || !(next.peers() & sides[side]).is_empty()
                {
                    continue;
                }
                let extra = if self.board.count(next) > 2 { extra | next } else { extra };
                if extra.len() <= 2 || !self.extra_digits(extra).has_several() {
                    let mut sides = sides;
                    sides[side] |= next;
                    self.path.push(next);
                    self.extend(Some(house.kind()), sides, extra);
                    self.path.pop();
                }
            }
        }
    }

    fn extra_digits(&self, cells: CellSet) -> DigitSet {
        self.board.digits_in(cells) - self.pair
    }

    fn use_loop(&mut self, extra: CellSet) {
        let (board, digits) = (self.board, self.extra_digits(extra));
        let in_path_order: Vec<CellId> =
            self.path.iter().copied().filter(|&cell| extra.contains(cell)).collect();
        match in_path_order[..] {
            [] => return,
            [_] => return self.offer(extra, board.marks(extra, self.pair), Escape::OneCell),
            _ if !digits.has_several() => {
                self.offer(extra, board.marks(extra.common_peers(), digits), Escape::OneDigit)
            }
            [p, q] => {
                for (size, house) in
                    (2..=4).flat_map(|size| extra.common_houses().map(move |house| (size, house)))
                {
                    self.use_naked_sets(house, size, [p, q]);
                    self.use_hidden_sets(house, size, [p, q]);
                }
            }
            _ => {}
        }
        let conjugate = |digit: Digit| {
            extra
                .common_houses()
                .find(|house| board.cells(digit) & house.cells() == extra)
                .map(|house| (house, digit))
        };
        if let Some((house, digit)) =
            self.pair.iter().find_map(conjugate).filter(|_| extra.len() == 2)
        {
            self.offer(
                extra,
                board.marks(extra, self.pair - digit),
                Escape::Conjugate(house, digit),
            );
        }
    }

    fn use_naked_sets(&mut self, house: HouseId, size: usize, [p, q]: [CellId; 2]) {
        let (board, extra) = (self.board, CellSet::from(p) | q);
        let (extra_digits, in_both) = (self.extra_digits(extra), board.digits(p) & board.digits(q));
        let is_other = |nth: usize| {
            !extra.contains(house.members()[nth]) && board.count(house.members()[nth]) >= 2
        };
        for positions in
            Nine::passing(is_other).subsets(size - 1).filter(|_| board.empty_in(house) >= 2 * size)
        {
            let cells = house.cells_at(positions);
            let own = board.digits_in(cells);
            let set = Set { house, cells, digits: own | extra_digits };
            if set.digits.len() == size && (extra_digits - own - in_both).is_empty() {
                self.offer(
                    extra,
                    board.marks(house.cells() - cells - extra, set.digits),
                    Escape::NakedSet(set),
                );
            }
        }
    }

    fn use_hidden_sets(&mut self, house: HouseId, size: usize, [p, q]: [CellId; 2]) {
        let (board, extra) = (self.board, CellSet::from(p) | q);
        let places = |digit: Digit| (board.cells(digit) & house.cells()) - q;
        let others = DIGITS - self.pair - self.extra_digits(extra);
        let is_other = |nth: usize| {
            others.contains(Digit::from_index(nth)) && !places(Digit::from_index(nth)).is_empty()
        };
        for chosen in
            Nine::passing(is_other).subsets(size - 2).filter(|_| board.empty_in(house) > 2 * size)
        {
            let digits = as_digits(chosen) | self.pair;
            let set = Set {
                house,
                digits,
                cells: digits.iter().fold(CellSet::EMPTY, |cells, digit| cells | places(digit)) - p,
            };
            if set.cells.len() + 1 == size {
                self.offer(extra, board.marks(set.cells, DIGITS - digits), Escape::HiddenSet(set));
            }
        }
    }

    fn offer(&mut self, extra: CellSet, removed: Vec<Mark>, escape: Escape) {
        // Players know these types by their numbers. At equal worth, the lower one is taken.
        let (loop_type, for_set) = match escape {
            Escape::OneCell => (1, 0),
            Escape::OneDigit => (2, 0),
            Escape::NakedSet(set) => (3, set.digits.len() - 1),
            Escape::HiddenSet(set) => (3, set.digits.len() - 2),
            Escape::Conjugate(..) => (4, 0),
        };
        let (technique, for_length) = match self.path.len() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 0),
            8 => (Technique::UniqueLoop, 1),
            _ => (Technique::UniqueLoop, 4),
        };
        let pattern = || Pattern::Deadly {
            cells: Deadly::Loop(self.path.clone(), self.pair),
            extras: self.board.marks(extra, DIGITS - self.pair),
            escape,
        };
        let Some(deduction) = Deduction::removing(technique, removed, pattern) else { return };
        let deduction = deduction.with_bonus(for_length + for_set);
        if self.best.as_ref().is_none_or(|(best_type, best)| {
            (deduction.rating, loop_type) < (best.rating, *best_type)
        }) {
            *self.best = Some((loop_type, deduction));
        }
    }
}

/// Whether every house with a cell of one side has a cell of the other.
fn is_balanced(sides: [CellSet; 2]) -> bool {
    let [even, odd] = sides.map(|side| {
        side.iter()
            .flat_map(CellId::houses)
            .fold(0_u32, |houses, house| houses | 1 << house.index())
    });
    even == odd
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::testing::{Position, effect};

    #[test]
    fn the_one_cell_with_extras_must_take_one() {
        assert_eq!(
            effect(best(&Position::new().cells("r1c1=12 r1c2=12 r4c1=12 r4c2=123"))),
            "4.5 r4c2-1 r4c2-2"
        );
    }

    #[test]
    fn a_rectangle_over_four_boxes_is_harmless() {
        assert_eq!(
            effect(best(&Position::new().cells("r1c1=12 r1c4=12 r4c1=12 r4c4=123"))),
            "nothing"
        );
    }

    #[test]
    fn a_digit_confined_to_the_roof_removes_the_other() {
        let board = Position::new().cells("r1c1=12 r1c2=12 r4c1=1234 r4c2=1256").only_places(
            1,
            "r4",
            "r4c1 r4c2",
        );
        assert_eq!(effect(best(&board)), "4.5 r4c1-2 r4c2-2");
    }

    #[test]
    fn a_loop_of_six_costs_a_tenth_more() {
        let board = Position::new()
            .cells("r1c1=12 r1c2=12 r4c2=12 r4c3=12 r7c3=12 r7c1=129 r1c3=34 r4c1=34 r7c2=34");
        assert_eq!(effect(best(&board)), "4.6 r7c1-1 r7c1-2");
    }
}
