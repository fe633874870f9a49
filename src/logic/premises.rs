//! What a deduction needs of a position, and what it removes there.
//!
//! A deduction is found on one board, but it holds on any board that lacks its *premises*: the
//! candidates that would break its pattern. For example, a naked pair needs its two cells to have
//! no third digit, and nothing else matters to it.

use super::board::{Board, CandidateId, DIGITS};
use super::candidate_set::CandidateSet;
use super::cell_digits::CellDigits;
use super::deduction::{
    Cause, Chain, ChainKind, DeadlyPattern, Deduction, Pattern, StrongLink, Subset, UniquenessType,
};
use super::node::CandidateGroup;
use super::tables::{CellId, CellSet, HouseId};
use crate::grid::{Digit, DigitSet};

impl Deduction {
    /// The candidates that must be absent for the deduction to hold. `board` is the one that it was
    /// found on, and `start` an earlier one with the same digits placed. The premises of the
    /// deductions inside a chain are not included, and nor need be any that `start` lacks.
    pub(super) fn premises(&self, board: &Board, start: &Board) -> CandidateSet {
        let absent = |cells: CellSet, digits: DigitSet| {
            CandidateSet::new(cells, digits) - CandidateSet::on(board)
        };
        let unchanged = |cells: CellSet| absent(cells, DIGITS);
        let cells = || self.pattern_cells(board);
        match &self.pattern {
            Pattern::Locked { digit, base, cover, .. } => {
                CandidateSet::new(board.tables.cells(*base) - board.tables.cells(*cover), *digit)
            }
            Pattern::NakedSet(set) => other_digits(set),
            Pattern::HiddenSet(set) => {
                CandidateSet::new(board.tables.cells(set.house) - set.cells, set.digits)
            }
            Pattern::Fish { digit, bases, covers, fins } => {
                CandidateSet::new(cells_of(board, bases) - cells_of(board, covers) - *fins, *digit)
            }
            Pattern::StrongLinks { digit, links } | Pattern::Colouring { digit, links, .. } => {
                links.iter().map(|link| other_places(board, link, *digit)).collect()
            }
            Pattern::Wing { .. } | Pattern::XyChain { .. } | Pattern::RemotePairs(_) => {
                unchanged(cells())
            }
            Pattern::WWing { wings, link, linked } => {
                unchanged(CellSet::from_iter(*wings)) | other_places(board, link, *linked)
            }
            Pattern::AlmostLocked { sets, linked, digit } => {
                let compared = absent(cells(), DigitSet::from(*linked) | *digit);
                other_digits(&sets[0]) | other_digits(&sets[1]) | compared
            }
            Pattern::LargeWing { set, bivalue, linked } => {
                let compared = if linked.has_several() { DIGITS } else { board.digits(*bivalue) };
                other_digits(set) | unchanged((*bivalue).into()) | absent(set.cells, compared)
            }
            // A BUG involves the whole grid. Singles are always searched for afresh, so they need no
            // narrower premises.
            Pattern::Deadly { cells: DeadlyPattern::Bug, .. }
            | Pattern::BruteForce
            | Pattern::FullHouse(_)
            | Pattern::HiddenSingle(_)
            | Pattern::NakedSingle => unchanged(CellSet::ALL),
            Pattern::Deadly { cells: DeadlyPattern::Loop(members, _), extras, uniqueness_type } => {
                let members = CellSet::from_iter(members.iter().copied());
                let plain = unchanged(members - cells_with(extras));
                match *uniqueness_type {
                    UniquenessType::OneCell => plain,
                    UniquenessType::OneDigit => unchanged(members),
                    UniquenessType::NakedSet(set) => unchanged(members) | other_digits(&set),
                    UniquenessType::HiddenSet(set) => {
                        unchanged(members)
                            | absent(board.tables.cells(set.house) - set.cells, set.digits)
                    }
                    UniquenessType::Conjugate(house, digit) => {
                        plain | absent(board.tables.cells(house), digit.into())
                    }
                }
            }
            Pattern::Aligned { .. } => {
                // The other candidates of a cell play no part in removing one of its own.
                let only_changed_cell = cells_with(&self.removed).single();
                unchanged(cells() - CellSet::from_iter(only_changed_cell))
            }
            Pattern::Clue(_) | Pattern::Sum(..) => {
                CandidateSet::missing(CellSet::ALL, &self.loosened(board, start))
            }
            Pattern::CommonPeer(house, digit) => {
                absent(board.tables.cells(*house), (*digit).into())
            }
            Pattern::Leftovers { known, needed: None, .. } => absent(*known, self.removed_digits()),
            Pattern::Leftovers { known, needed: Some(digit), .. } => {
                absent(cells() - *known, (*digit).into())
            }
            Pattern::Chain(chain) => chain.premises(board) - CandidateSet::on(board),
        }
    }

    /// Like `premises`, with those of the deductions inside a chain, at any depth.
    pub(super) fn all_premises(&self, board: &Board, start: &Board) -> CandidateSet {
        // An inner deduction may also rest on candidates that the chain itself turns off.
        let inner = self.inner_deductions().map(|inner| inner.all_premises(board, start));
        self.premises(board, start) | (inner.collect::<CandidateSet>() - CandidateSet::on(board))
    }

    /// The most candidates of `start` that the cells can have while the deduction's clue or sum still has the
    /// same effect.
    fn loosened(&self, board: &Board, start: &Board) -> CellDigits {
        let effect = match self.placed {
            Some(CandidateId { cell, digit }) => CandidateSet::new(cell.into(), DIGITS - digit),
            None => self.removed.iter().copied().collect(),
        };
        let holds = |digits: &CellDigits| (effect - self.ruled_out(board, digits)).is_empty();
        board.possible_digits().loosened(CellSet::ALL, &start.possible_digits(), holds)
    }

    /// What the deduction's clue or sum rules out, if the cells may have these digits.
    fn ruled_out(&self, board: &Board, digits: &CellDigits) -> CandidateSet {
        match self.pattern {
            Pattern::Clue(index) => board.tables.clues[index].ruled_out(&board.tables, digits),
            Pattern::Sum(sum, usage) => sum.ruled_out(usage, board, digits),
            _ => CandidateSet::default(),
        }
    }

    fn inner_deductions(&self) -> impl Iterator<Item = &Self> {
        let derivations = match &self.pattern {
            Pattern::Chain(chain) => &chain.derivations[..],
            _ => &[],
        };
        derivations.iter().flatten().filter_map(|link| match &link.cause {
            Cause::Deduced(inner) => Some(&**inner),
            _ => None,
        })
    }

    /// Every candidate that the deduction rules out, including those that were already missing from
    /// `board`, on which it was found. `start` is as for `premises`.
    pub(super) fn targets(&self, board: &Board, start: &Board) -> CandidateSet {
        let cells = self.pattern_cells(board);
        let seeing = |seen: CellSet, digits: DigitSet| {
            CandidateSet::new(board.tables.common_peers(seen) - cells, digits)
        };
        let seeing_places = |digit: Digit| seeing(cells & board.cells(digit), digit.into());
        let ends = |chain: &[CellId]| CellSet::from(chain[0]) | chain[chain.len() - 1];
        let digits = self.removed_digits();
        let implied = match &self.pattern {
            _ if self.placed.is_some() => CandidateSet::default(),
            Pattern::Locked { base, cover, digit, .. } => {
                CandidateSet::new(board.tables.cells(*cover) - board.tables.cells(*base), *digit)
            }
            Pattern::NakedSet(set) => {
                CandidateSet::new(board.tables.cells(set.house) - set.cells, set.digits)
            }
            Pattern::HiddenSet(set) => other_digits(set),
            Pattern::Fish { digit, bases, covers, fins } => CandidateSet::new(
                (cells_of(board, covers) - cells_of(board, bases))
                    & board.tables.common_peers(*fins),
                *digit,
            ),
            Pattern::StrongLinks { links, .. } => {
                seeing(links[0].near | links[links.len() - 1].far, digits)
            }
            Pattern::WWing { wings, .. } => seeing(ends(wings), digits),
            Pattern::XyChain { cells, .. } | Pattern::RemotePairs(cells) => {
                seeing(ends(cells), digits)
            }
            Pattern::Leftovers { known, needed: None, .. } => {
                CandidateSet::new(cells - *known, digits)
            }
            Pattern::Wing { .. }
            | Pattern::AlmostLocked { .. }
            | Pattern::LargeWing { .. }
            | Pattern::CommonPeer(..) => digits.iter().map(seeing_places).collect(),
            Pattern::Clue(_) | Pattern::Sum(..) => {
                self.ruled_out(board, &self.loosened(board, start))
            }
            _ => CandidateSet::default(),
        };
        implied | self.removed.iter().copied().collect::<CandidateSet>()
    }

    /// The deduction itself and, for a hidden set whose cells share a second house, the same set in
    /// that house.
    pub(super) fn in_each_house(&self, board: &Board) -> impl Iterator<Item = Self> {
        let other = match self.pattern {
            Pattern::HiddenSet(set) => {
                board.tables.common_houses(set.cells).find(|&house| house != set.house).map(
                    |house| Self {
                        pattern: Pattern::HiddenSet(Subset { house, ..set }),
                        ..self.clone()
                    },
                )
            }
            _ => None,
        };
        std::iter::once(self.clone()).chain(other)
    }

    /// The deduction as it applies to another board, which lacks its premises.
    pub(super) fn moved_to(mut self, board: &Board, targets: CandidateSet) -> Self {
        self.removed = (targets & CandidateSet::on(board)).to_vec();
        if let Pattern::Deadly { cells: DeadlyPattern::Loop(_, pair), extras, .. } =
            &mut self.pattern
        {
            *extras = board.candidates(cells_with(extras), DIGITS - *pair);
        }
        self
    }
}

impl Chain {
    /// The members of every group from which the chain takes the last one left, or all the cases,
    /// and the digits of every clue that it uses.
    fn premises(&self, board: &Board) -> CandidateSet {
        let links = self.derivations.iter().flatten();
        let premises = links.filter_map(|link| match (&link.cause, self.kind) {
            (&Cause::Clue(index), _) => {
                Some(CandidateSet::new(board.tables.clues[index].cells, DIGITS))
            }
            _ if !link.node.on => None,
            (&Cause::LastInGroup(group), _) | (Cause::Assumed, ChainKind::Cases(group)) => {
                Some(other_members(board, group, link.node.candidate))
            }
            _ => None,
        });
        premises.collect()
    }
}

/// The other members that the group of a candidate has in an empty grid.
fn other_members(
    board: &Board,
    group: CandidateGroup,
    CandidateId { cell, digit }: CandidateId,
) -> CandidateSet {
    match group {
        CandidateGroup::Cell => CandidateSet::new(cell.into(), DIGITS - digit),
        CandidateGroup::House(house) => CandidateSet::new(board.tables.cells(house) - cell, digit),
    }
}

fn other_digits(set: &Subset) -> CandidateSet {
    CandidateSet::new(set.cells, DIGITS - set.digits)
}

fn other_places(board: &Board, link: &StrongLink, digit: Digit) -> CandidateSet {
    CandidateSet::new(board.tables.cells(link.house) - link.near - link.far, digit)
}

fn cells_of(board: &Board, houses: &[HouseId]) -> CellSet {
    board.tables.cells_of_all(houses.iter().copied())
}

fn cells_with(candidates: &[CandidateId]) -> CellSet {
    candidates.iter().map(|candidate| candidate.cell).collect()
}
