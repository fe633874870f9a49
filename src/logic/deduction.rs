//! What a technique finds, as data: an effect on the board, and the pattern that justifies it.

use std::cmp::Reverse;
use std::sync::Arc;

use super::board::{Board, CandidateId};
use super::node::{CandidateGroup, ChainNode};
use super::scale::Rating;
use super::sum::{Sum, SumSource, SumUse};
use super::tables::{CellId, CellSet, HouseId, IndexSet, Leftovers};
use super::technique::Technique;
use crate::grid::{Digit, DigitSet};

/// A digit to place or candidates to remove, with the reason.
#[derive(Clone, Debug)]
pub(crate) struct Deduction {
    pub(crate) technique: Technique,
    pub(crate) rating: Rating,
    /// The index of the grid that it is made in. A technique sees only one board, and leaves this 0.
    pub(super) grid: usize,
    pub(crate) placed: Option<CandidateId>,
    pub(crate) removed: Vec<CandidateId>,
    pub(crate) pattern: Pattern,
}

impl Deduction {
    /// A deduction that places a digit, at the technique's base rating.
    pub(super) fn placing(technique: Technique, candidate: CandidateId, pattern: Pattern) -> Self {
        Self {
            technique,
            rating: technique.base_rating(),
            grid: 0,
            placed: Some(candidate),
            removed: Vec::new(),
            pattern,
        }
    }

    /// A deduction that removes candidates, at the technique's base rating. Returns `None` if
    /// `removed` is empty, since such a pattern makes no progress.
    pub(super) fn removing(
        technique: Technique,
        removed: Vec<CandidateId>,
        pattern: impl FnOnce() -> Pattern,
    ) -> Option<Self> {
        (!removed.is_empty()).then(|| Self {
            technique,
            rating: technique.base_rating(),
            grid: 0,
            placed: None,
            removed,
            pattern: pattern(),
        })
    }

    /// Sets the rating to the technique's base rating plus `tenths`.
    pub(super) fn with_bonus(self, tenths: usize) -> Self {
        Self { rating: self.technique.base_rating().plus(tenths), ..self }
    }

    /// The digits that are removed from at least one cell.
    pub(crate) fn removed_digits(&self) -> DigitSet {
        self.removed.iter().map(|candidate| candidate.digit).collect()
    }

    pub(super) fn apply_to(&self, board: &mut Board) {
        for &candidate in &self.removed {
            board.remove(candidate);
        }
        if let Some(candidate) = self.placed {
            board.place(candidate);
        }
    }

    /// The deduction with the lowest rating. Ties go to the one that removes the most candidates,
    /// and then to the first.
    pub(super) fn best(all: impl IntoIterator<Item = Self>) -> Option<Self> {
        all.into_iter().min_by_key(|deduction| (deduction.rating, Reverse(deduction.removed.len())))
    }

    /// The deduction with the fewest cells in its pattern. Ties go to the one that removes the most
    /// candidates, and then to the first.
    pub(super) fn smallest(all: impl IntoIterator<Item = Self>, board: &Board) -> Option<Self> {
        all.into_iter().min_by_key(|deduction| {
            (deduction.pattern_cells(board).len(), Reverse(deduction.removed.len()))
        })
    }

    /// The empty cells that the reasoning depends on.
    pub(super) fn pattern_cells(&self, board: &Board) -> CellSet {
        let places = |digit: Digit, houses: &[HouseId]| {
            board.tables.cells_of_all(houses.iter().copied()) & board.cells(digit)
        };
        match &self.pattern {
            Pattern::FullHouse(house) | Pattern::HiddenSingle(house) => board
                .tables
                .cells(*house)
                .iter()
                .filter(|&cell| !board.digits(cell).is_empty())
                .collect(),
            Pattern::NakedSingle | Pattern::BruteForce => {
                self.placed.iter().map(|candidate| candidate.cell).collect()
            }
            Pattern::Locked { digit, base, .. } => places(*digit, &[*base]),
            Pattern::NakedSet(set) | Pattern::HiddenSet(set) => set.cells,
            Pattern::Fish { digit, bases, .. } => places(*digit, bases),
            Pattern::StrongLinks { links, .. } => {
                links.iter().fold(CellSet::EMPTY, |cells, link| cells | link.near | link.far)
            }
            Pattern::Wing { pivot, pincers, .. } => CellSet::from_iter(*pincers) | *pivot,
            Pattern::WWing { wings, link, .. } => CellSet::from_iter(*wings) | link.near | link.far,
            Pattern::XyChain { cells, .. } | Pattern::RemotePairs(cells) => {
                cells.iter().copied().collect()
            }
            Pattern::Colouring { colours: [one, other], .. } => *one | *other,
            Pattern::AlmostLocked { sets: [one, other], .. } => one.cells | other.cells,
            Pattern::LargeWing { set, bivalue, .. } => set.cells | *bivalue,
            Pattern::Deadly { cells, extras, uniqueness_type } => {
                let deadly_cells: CellSet = match cells {
                    DeadlyPattern::Loop(cells, _) => cells.iter().copied().collect(),
                    DeadlyPattern::Bug => extras.iter().map(|candidate| candidate.cell).collect(),
                };
                if let UniquenessType::NakedSet(set) | UniquenessType::HiddenSet(set) =
                    uniqueness_type
                {
                    deadly_cells | set.cells
                } else {
                    deadly_cells
                }
            }
            Pattern::Aligned { base, excluders } => {
                base.iter().copied().collect::<CellSet>() | *excluders
            }
            Pattern::CommonPeer(house, digit) => places(*digit, &[*house]),
            Pattern::Sum(Sum { source: SumSource::Area(area, _), cells, .. }, SumUse::LastCell) => {
                (area.cells & board.empty_cells()) | *cells
            }
            Pattern::Sum(sum, _) => sum.cells | sum.subtracted,
            Pattern::Leftovers { leftovers, .. } => {
                let [inside, outside] = leftovers.sides();
                (inside | outside) & board.empty_cells()
            }
            Pattern::Clue(index) => board.tables.clues[*index].cells & board.empty_cells(),
            Pattern::Chain(chain) => {
                chain.derivations.iter().flatten().map(|link| link.node.candidate.cell).collect()
            }
        }
    }
}

/// The arrangement of candidates that justifies a deduction.
#[derive(Clone, Debug)]
pub(crate) enum Pattern {
    FullHouse(HouseId),
    HiddenSingle(HouseId),
    NakedSingle,
    /// Locked candidates: the digit's places in `base` all lie in `cover`. In a direct step, that
    /// leaves the digit one place in the house `single_in`.
    Locked {
        digit: Digit,
        base: HouseId,
        cover: HouseId,
        single_in: Option<HouseId>,
    },
    NakedSet(Subset),
    HiddenSet(Subset),
    /// The digit's places in the base set of lines all lie in the cover set, apart from any fins.
    Fish {
        digit: Digit,
        bases: Vec<HouseId>,
        covers: Vec<HouseId>,
        /// The digit's places in the base set that are outside the cover set. They lie in one box.
        fins: CellSet,
    },
    /// Strong links on one digit. The far end of each link sees the near end of the next.
    StrongLinks {
        digit: Digit,
        links: Vec<StrongLink>,
    },
    /// An XY-wing or an XYZ-wing.
    Wing {
        pivot: CellId,
        pincers: [CellId; 2],
        digit: Digit,
    },
    /// Two cells with the same two candidates. Each sees one end of a strong link on `linked`.
    WWing {
        wings: [CellId; 2],
        link: StrongLink,
        linked: Digit,
    },
    /// Bivalue (two-candidate) cells, each seeing the next. If the first is not `digit`, the last
    /// is.
    XyChain {
        cells: Vec<CellId>,
        digit: Digit,
    },
    /// An even number of cells with the same two candidates, each seeing the next.
    RemotePairs(Vec<CellId>),
    /// Places of a digit that are joined by ungrouped strong links and coloured alternately.
    /// Exactly one of the two colours is true.
    Colouring {
        digit: Digit,
        links: Vec<StrongLink>,
        colours: [CellSet; 2],
    },
    /// Two almost locked sets, each with one more digit than it has cells. Only one of them can
    /// hold `linked`, so one of them holds `digit`.
    AlmostLocked {
        sets: [Subset; 2],
        linked: Digit,
        digit: Digit,
    },
    /// An almost locked set, and a bivalue cell that sees all of the set's places for `linked`.
    LargeWing {
        set: Subset,
        bivalue: CellId,
        linked: DigitSet,
    },
    /// Cells that would allow a second solution, were it not for the extra candidates.
    Deadly {
        cells: DeadlyPattern,
        extras: Vec<CandidateId>,
        uniqueness_type: UniquenessType,
    },
    /// Aligned exclusion: some ways of filling `base` would leave one of `excluders` no candidate.
    Aligned {
        base: Vec<CellId>,
        excluders: CellSet,
    },
    /// Every place of the digit in the house is seen by the cells that lose it.
    CommonPeer(HouseId, Digit),
    Sum(Sum, SumUse),
    /// What the digits of the side `known` imply for the other leftovers. Either those must hold the digit
    /// `needed`, or they cannot hold the digits that `known` has no more of.
    Leftovers {
        leftovers: Leftovers,
        known: CellSet,
        needed: Option<Digit>,
    },
    /// The clue with this index rules out the candidates.
    Clue(usize),
    Chain(Chain),
    BruteForce,
}

/// Some cells of a house, and the digits that they share in a naked, hidden or almost locked set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subset {
    pub(crate) house: HouseId,
    pub(crate) cells: CellSet,
    pub(crate) digits: DigitSet,
}

impl Subset {
    /// The subset of the cells at these positions in the house, and of the digits with these indices.
    #[inline]
    pub(super) fn new(
        board: &Board,
        house: HouseId,
        positions: IndexSet,
        digits: IndexSet,
    ) -> Self {
        Self { house, cells: board.tables.cells_at(house, positions), digits: digits.to_digits() }
    }
}

/// The places of a digit in a house, divided into two ends. If the digit is not in `near`, it is in
/// `far`. A link is *grouped* if an end has several cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StrongLink {
    pub(crate) house: HouseId,
    pub(crate) near: CellSet,
    pub(crate) far: CellSet,
}

/// A pattern that cannot occur in a puzzle with exactly one solution.
#[derive(Clone, Debug)]
pub(crate) enum DeadlyPattern {
    /// A loop of cells in which two digits could change places.
    Loop(Vec<CellId>, DigitSet),
    /// A bivalue universal grave (BUG): every empty cell has two candidates, and each candidate
    /// appears twice in each of its houses.
    Bug,
}

/// How a uniqueness technique uses the fact that one of the extra candidates must be true. Players
/// know these cases as types 1 to 4.
#[derive(Clone, Copy, Debug)]
pub(crate) enum UniquenessType {
    /// Type 1: the extra candidates are all in one cell.
    OneCell,
    /// Type 2: the extra candidates are all the same digit.
    OneDigit,
    /// Type 3: the cells with extra candidates act as one more cell of a naked set.
    NakedSet(Subset),
    /// Type 3: the cells with extra candidates act as one more place of a hidden set.
    HiddenSet(Subset),
    /// Type 4: the two cells with extra candidates are the only places for this digit in the house.
    Conjugate(HouseId, Digit),
}

/// Why a node of a chain holds. Its *parents* are the nodes that it follows from.
#[derive(Clone, Debug)]
pub(crate) enum Cause {
    Assumed,
    /// The candidate is off because its one parent, in the same cell or the same house, is on.
    Excluded,
    /// The candidate is on because its parents, the rest of this group, are off.
    LastInGroup(CandidateGroup),
    /// The candidate is removed by a pattern or an inner chain that appears once its parents are
    /// off.
    Deduced(Arc<Deduction>),
    /// The clue with this index makes the candidate true or false, given its parents.
    Clue(usize),
}

/// One inference of a chain: a node, and why it holds.
#[derive(Clone, Debug)]
pub(crate) struct ChainLink {
    pub(crate) node: ChainNode,
    pub(crate) cause: Cause,
    pub(crate) parents: Vec<ChainNode>,
}

/// The links from an assumption to a result. The assumption is first, every link comes after its
/// parents, and the result is last.
pub(crate) type Derivation = Vec<ChainLink>;

/// How the derivations of a chain prove its conclusion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChainKind {
    /// One derivation leads back to its assumption. In this continuous loop, either all the
    /// candidates that are on are true, or all those that are off.
    Cycle,
    /// One derivation leads to the opposite of its assumption.
    SelfContradiction,
    /// Two derivations from the same assumption reach opposite results.
    Contradiction,
    /// Two derivations, from a candidate being true and from its being false, reach the same
    /// result.
    EitherWay,
    /// There is a derivation from each candidate of a group, and all reach the same result.
    Cases(CandidateGroup),
}

/// A proof by implications from one or more assumptions.
#[derive(Clone, Debug)]
pub(crate) struct Chain {
    pub(crate) kind: ChainKind,
    pub(crate) derivations: Vec<Derivation>,
    /// The length as the scale counts it for the rating.
    pub(super) length: usize,
}
