//! Empty cells whose sum is known, and what follows from it.
//!
//! A *combination* is a set of different digits that make the sum. An *arrangement* gives each cell one
//! digit of a combination.

use smallvec::SmallVec;

use super::board::{Board, DIGITS};
use super::candidate_set::CandidateSet;
use super::cell_digits::CellDigits;
use super::narrowing::distinct::{self, Arrangements, SetList};
use super::narrowing::equation;
use super::tables::{Area, Cage, CageSet, CellId, CellSet, HouseId, Tables};
use crate::grid::{Digit, DigitSet, bits, digit_sets};

/// The digits of `cells`, less those of `subtracted`, add up to `total`. All those cells are empty.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sum {
    pub(crate) cells: CellSet,
    pub(crate) subtracted: CellSet,
    pub(crate) total: i16,
    pub(crate) source: SumSource,
}

/// How a sum is known.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SumSource {
    /// Its cells are the empty ones of a cage.
    Cage(Cage),
    /// The rule of 45 compares an area with some cages. The *innies* are the cells that only the area
    /// has, and the *outies* those that only the cages have.
    Area(Area, CageSet),
}

/// What a step concludes from a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SumUse {
    /// Its only cell takes the total.
    LastCell,
    /// A digit that is in no combination is removed from its cells.
    Combinations,
    /// Every combination that can be arranged has this digit, which has one place.
    HiddenSingle(Digit),
    /// A digit that a cell has in no arrangement is removed from it.
    Arrangements,
    /// A digit that is in every combination that can be arranged is removed from the other cells that
    /// see all its places.
    Pointing,
    /// Some combinations have a conflict with a house. What holds for all the others is applied.
    Claiming,
    /// The same, with the conflicts of every kind.
    Blocking,
}

/// What the rest of the grid demands of a sum's combination.
#[derive(Clone, Copy)]
pub(crate) enum Conflict {
    /// The house has this digit only in the sum's cells, so the combination must have it.
    House(HouseId, Digit),
    /// This cell sees all the sum's cells, so the combination must leave it a digit.
    Cell(CellId),
    /// So do the empty cells of this cage, so the combination must leave them one of their own.
    Cage(Cage),
}

impl Sum {
    /// The sum of the empty cells of a cage.
    #[inline]
    pub(crate) fn of_cage(cage: Cage, board: &Board) -> Self {
        Self {
            cells: cage.cells & board.empty_cells(),
            subtracted: CellSet::EMPTY,
            total: cage.sum - board.placed_sum(cage.cells),
            source: SumSource::Cage(cage),
        }
    }

    /// The sum of the empty innies and outies of an area. If it has both, the outies are subtracted.
    pub(super) fn of_area(area: Area, cages: CageSet, board: &Board) -> Self {
        let listed = bits(cages).map(|index| board.tables.cages[index]);
        let (caged, cage_sum) = listed
            .fold((CellSet::EMPTY, 0), |(cells, sum), cage| (cells | cage.cells, sum + cage.sum));
        let (innies, outies) = (area.cells - caged, caged - area.cells);
        let total = Self::area_total(area, board) - cage_sum - board.placed_sum(innies)
            + board.placed_sum(outies);
        let [innies, outies] = [innies, outies].map(|cells| cells & board.empty_cells());
        let source = SumSource::Area(area, cages);
        if innies.is_empty() {
            Self { cells: outies, subtracted: CellSet::EMPTY, total: -total, source }
        } else {
            Self { cells: innies, subtracted: outies, total, source }
        }
    }

    /// What all the digits of an area add up to.
    pub(crate) fn area_total(area: Area, board: &Board) -> i16 {
        (area.house_count * digit_sets::house_sum(board.tables.size())) as i16
    }

    /// Whether the sum has combinations, because its cells all see each other and none is subtracted.
    pub(crate) fn is_distinct(&self, tables: &Tables) -> bool {
        let sees_others = |cell: CellId| (self.cells - cell).is_subset(tables.peers(cell));
        self.subtracted.is_empty() && self.cells.iter().all(sees_others)
    }

    /// The digits of the grid, without those that the sum's cage already holds.
    pub(crate) fn unused_digits(&self, board: &Board) -> DigitSet {
        let all = DigitSet::up_to(board.tables.size());
        let SumSource::Cage(cage) = self.source else { return all };
        board.placed_in(cage.cells).fold(all, |left, placed| left - placed.digit)
    }

    /// The combinations that have only these digits.
    #[inline]
    pub(crate) fn combinations(
        &self,
        digits: DigitSet,
    ) -> impl Iterator<Item = DigitSet> + Clone + use<> {
        let all = digit_sets::with_sum(DIGITS.len(), self.cells.len(), self.total);
        distinct::sets(all).filter(move |&set| (set - digits).is_empty())
    }

    /// The combinations that can be arranged in the cells.
    pub(crate) fn fitting_combinations(&self, digits: &CellDigits) -> SetList {
        Arrangements::new(self.cells, self.combinations(DIGITS), digits).sets
    }

    /// The digits that all those combinations have.
    pub(super) fn needed_digits(&self, digits: &CellDigits) -> DigitSet {
        self.fitting_combinations(digits).iter().fold(DIGITS, |needed, &set| needed & set)
    }

    /// The digits that a sum of two cells can have, with any subtracted one second.
    pub(crate) fn pairs(&self, board: &Board) -> impl Iterator<Item = [Digit; 2]> {
        let cells = Vec::from_iter(self.cells.iter().chain(self.subtracted.iter()));
        let (first, second) = (cells[0], cells[1]);
        let may_repeat = !board.tables.peers(first).contains(second);
        let sign = if self.subtracted.is_empty() { 1 } else { -1 };
        board.digits(first).iter().filter_map(move |digit| {
            let other =
                Digit::new((sign * (self.total - i16::from(digit.get()))).try_into().ok()?)?;
            (board.digits(second).contains(other) && (may_repeat || other != digit))
                .then_some([digit, other])
        })
    }

    /// The candidates that one use of the sum rules out, if the cells of `board` may have these digits.
    pub(super) fn ruled_out(
        &self,
        usage: SumUse,
        board: &Board,
        digits: &CellDigits,
    ) -> CandidateSet {
        let tables = &board.tables;
        let combinations = self.combinations(digits.in_any(self.cells));
        let mut narrowed = *digits;
        match usage {
            SumUse::LastCell | SumUse::Combinations => {
                let used = combinations.fold(DigitSet::EMPTY, |used, set| used | set);
                CandidateSet::new(self.cells, DIGITS - used)
            }
            SumUse::HiddenSingle(digit) => {
                let places = digits.places(self.cells, digit);
                let holds = self.needed_digits(digits).contains(digit) && !places.has_several();
                CandidateSet::new(if holds { places } else { CellSet::EMPTY }, DIGITS - digit)
            }
            SumUse::Arrangements if !self.is_distinct(tables) => {
                let terms = |cells: CellSet, factor| cells.iter().map(move |cell| (cell, factor));
                let terms: SmallVec<[_; 8]> =
                    terms(self.cells, 1).chain(terms(self.subtracted, -1)).collect();
                equation::narrow(&terms, self.total.into(), tables, &mut narrowed);
                CandidateSet::missing(self.cells | self.subtracted, &narrowed)
            }
            SumUse::Arrangements => {
                Arrangements::new(self.cells, combinations, digits).narrow(&mut narrowed);
                CandidateSet::missing(self.cells, &narrowed)
            }
            SumUse::Pointing => {
                let mut ruled_out = CandidateSet::default();
                for digit in self.needed_digits(digits).iter() {
                    ruled_out.insert_all(
                        tables.common_peers(digits.places(self.cells, digit)) - self.cells,
                        digit,
                    );
                }
                ruled_out
            }
            SumUse::Claiming | SumUse::Blocking => {
                let demands = self.demands(usage, board, digits);
                let free = combinations.filter(|&set| demands.conflict(set).is_none());
                let arrangements = Arrangements::new(self.cells, free, digits);
                arrangements.narrow(&mut narrowed);
                CandidateSet::missing(self.cells, &narrowed)
                    | arrangements.ruled_out_elsewhere(tables)
            }
        }
    }

    /// What the rest of the grid demands of the combinations, as far as this use of the sum looks.
    pub(crate) fn demands(&self, usage: SumUse, board: &Board, digits: &CellDigits) -> Demands {
        let tables = &board.tables;
        let mut demands = Demands { claimed: SmallVec::new(), blockers: SmallVec::new() };
        for &house in &tables.box_row_column {
            let cells = tables.cells(house) & board.empty_cells();
            if (cells & self.cells).has_several() {
                let claimed = digits.in_any(cells & self.cells) - digits.in_any(cells - self.cells);
                demands.claimed.extend(claimed.iter().map(|digit| (house, digit)));
            }
        }
        if usage == SumUse::Blocking {
            let seeing = tables.common_peers(self.cells) & board.empty_cells();
            for cell in seeing.iter().filter(|&cell| digits.get(cell).len() <= self.cells.len()) {
                let choices = digits.get(cell).iter().map(DigitSet::from).collect();
                demands.blockers.push((Conflict::Cell(cell), choices));
            }
            for &cage in &tables.cages {
                let cells = cage.cells & board.empty_cells();
                if cells.has_several() && cells.is_subset(seeing) {
                    let choices = Self::of_cage(cage, board).fitting_combinations(digits);
                    demands.blockers.push((Conflict::Cage(cage), choices));
                }
            }
        }
        demands
    }
}

/// What the rest of the grid demands of the combinations of a sum.
pub(crate) struct Demands {
    /// The digits that a house has only in the sum's cells.
    claimed: SmallVec<[(HouseId, Digit); 4]>,
    /// The cells and the cages that see all the sum's cells, with the sets of digits that each can take.
    blockers: SmallVec<[(Conflict, SetList); 4]>,
}

impl Demands {
    /// Why the combination is impossible, if it is.
    pub(crate) fn conflict(&self, combination: DigitSet) -> Option<Conflict> {
        let lacked = self.claimed.iter().find(|&&(_, digit)| !combination.contains(digit));
        let is_blocked =
            |choices: &SetList| choices.iter().all(|&set| !(set & combination).is_empty());
        lacked.map(|&(house, digit)| Conflict::House(house, digit)).or_else(|| {
            self.blockers
                .iter()
                .find(|(_, choices)| is_blocked(choices))
                .map(|&(blocker, _)| blocker)
        })
    }
}
