//! Why a pattern is valid, in words. Single-digit patterns, wings and chains have their own files.

use super::prose::{Prose, Sentences, list};
use crate::grid::{Digit, DigitSet};
use crate::logic::Technique;
use crate::logic::board::CandidateId;
use crate::logic::deduction::{DeadlyPattern, Deduction, Pattern, Subset, UniquenessType};
use crate::logic::tables::{CellId, CellSet, HouseId};

impl Prose<'_> {
    /// The sentences that justify a deduction.
    pub(super) fn reasons(&self, deduction: &Deduction) -> Sentences {
        let placed =
            deduction.placed.map(|candidate| self.digit(candidate.digit)).unwrap_or_default();
        let paragraph = match &deduction.pattern {
            Pattern::Chain(chain) => return self.chain(chain),
            Pattern::Aligned { base, excluders } => {
                return self.aligned(base, *excluders, &deduction.removed);
            }
            Pattern::FullHouse(house) => {
                format!(
                    "It is the last empty cell of {}, which lacks {placed}.",
                    self.house(*house)
                )
            }
            Pattern::HiddenSingle(house) => {
                format!("No other cell of {} can take {placed}.", self.house(*house))
            }
            Pattern::NakedSingle => "Every other digit is ruled out of that cell.".into(),
            &Pattern::Locked { digit, base, cover, single_in } => {
                self.locked(digit, base, cover, single_in)
            }
            Pattern::NakedSet(Subset { house, cells, digits }) => format!(
                "{} can hold only {}. They use up these digits, so no other cell of {} can have any of them.",
                self.cells(cells.iter(), "and"),
                self.digits(*digits, "and"),
                self.house(*house)
            ),
            Pattern::HiddenSet(set) => self.hidden_set(set, deduction.placed),
            Pattern::Fish { digit, bases, covers, fins } => self.fish(*digit, bases, covers, *fins),
            Pattern::Colouring { digit, links, colours } => self.colouring(*digit, links, *colours),
            Pattern::XyChain { cells, digit } => return self.xy_chain(cells, *digit),
            Pattern::RemotePairs(cells) => self.remote_pairs(cells),
            &Pattern::WWing { wings, link, linked } => self.w_wing(wings, link, linked),
            &Pattern::AlmostLocked { sets, linked, digit } => {
                self.almost_locked(sets, linked, digit)
            }
            Pattern::StrongLinks { digit, links }
                if deduction.technique == Technique::EmptyRectangle =>
            {
                self.empty_rectangle(*digit, links)
            }
            Pattern::StrongLinks { digit, links } => self.strong_links(*digit, links),
            &Pattern::Wing { pivot, pincers, digit } => self.wing(pivot, pincers, digit),
            Pattern::LargeWing { set, bivalue, linked } => self.large_wing(set, *bivalue, *linked),
            Pattern::Deadly { cells, extras, uniqueness_type } => {
                self.deadly(cells, extras, *uniqueness_type)
            }
            &Pattern::CommonPeer(house, digit) => format!(
                "The {0} of {1} is in {2}. So a cell that sees them all is not {0}.",
                self.digit(digit),
                self.house(house),
                self.cells((self.board.cells(digit) & self.board.tables.cells(house)).iter(), "or")
            ),
            Pattern::Sum(sum, usage) => self.sum(sum, *usage, deduction),
            &Pattern::Leftovers { leftovers, known, needed } => self.leftovers(leftovers, known, needed, deduction),
            Pattern::Clue(index) => self.clue(&self.board.tables.clues[*index], &deduction.removed),
            Pattern::BruteForce => {
                "No technique applies here, so this step is a trial: a search finds that every other digit in that cell leads to a dead end."
                    .into()
            }
        };
        vec![(0, paragraph)]
    }

    fn locked(
        &self,
        digit: Digit,
        base: HouseId,
        cover: HouseId,
        single_in: Option<HouseId>,
    ) -> String {
        let (digit, base, cover) = (self.digit(digit), self.house(base), self.house(cover));
        let rest = single_in
            .map(|house| self.house(house))
            .map(|house| format!(" That leaves only one place for {digit} in {house}."))
            .unwrap_or_default();
        format!(
            "In {base}, every place for {digit} lies in {cover}. So the {digit} of {cover} is in {base}, and nowhere else in {cover}.{rest}"
        )
    }

    fn hidden_set(
        &self,
        Subset { house, cells, digits }: &Subset,
        placed: Option<CandidateId>,
    ) -> String {
        let house = self.house(*house);
        let rest = placed
            .map(|candidate| {
                format!(
                    " That leaves only one place for {} in {house}.",
                    self.digit(candidate.digit)
                )
            })
            .unwrap_or_default();
        let digits = self.digits(*digits, "and");
        let cells = self.cells(cells.iter(), "and");
        format!(
            "In {house}, {digits} can go only in {cells}. They fill these cells, which have no room for another digit.{rest}"
        )
    }

    fn deadly(
        &self,
        cells: &DeadlyPattern,
        extras: &[CandidateId],
        uniqueness_type: UniquenessType,
    ) -> String {
        let any_extra = list(extras.iter().map(|&candidate| self.placement(candidate)), "or");
        let premise = match cells {
            DeadlyPattern::Loop(cells, pair) => format!(
                "If {} held only {}, these digits could change places, and the puzzle would have a second solution. So {any_extra}.",
                self.cells(cells.iter().copied(), "and"),
                self.digits(*pair, "and")
            ),
            DeadlyPattern::Bug => format!(
                "Unless {any_extra}, every empty cell has two candidates and each candidate appears twice in {}. Such a grid never has exactly one solution.",
                if self.puzzle.rules().is_empty() {
                    "its row, its column and its box"
                } else {
                    "its row, its column and each of its other groups"
                }
            ),
        };
        let extra_cells: CellSet = extras.iter().map(|candidate| candidate.cell).collect();
        let extra_cell_names = self.cells(extra_cells.iter(), "and");
        let consequence = match uniqueness_type {
            UniquenessType::OneCell => String::new(),
            UniquenessType::OneDigit => format!(
                " A cell that sees {extra_cell_names} is therefore not {}.",
                self.digit(extras[0].digit)
            ),
            UniquenessType::NakedSet(set) => format!(
                " Whichever it is, that cell and {} use up {} in {}.",
                self.cells_with_candidates(set.cells.iter()),
                self.digits(set.digits, "and"),
                self.house(set.house)
            ),
            UniquenessType::HiddenSet(set) => format!(
                " That leaves at most one of {extra_cell_names} for the digits {} of {}, whose only other places are in {}. So those digits fill these places.",
                self.digits(set.digits, "and"),
                self.house(set.house),
                self.cells(set.cells.iter(), "and")
            ),
            UniquenessType::Conjugate(house, digit) => {
                let house = self.house(house);
                format!(
                    " In {house}, {0} can go only in {extra_cell_names}. So one of the two is {0}, and the other is {1}.",
                    self.digit(digit),
                    self.digits(extras.iter().map(|candidate| candidate.digit).collect(), "or")
                )
            }
        };
        premise + &consequence
    }

    fn aligned(&self, base: &[CellId], excluders: CellSet, removed: &[CandidateId]) -> Sentences {
        let verb = if excluders.len() == 1 { "sees" } else { "each see" };
        let mut sentences = vec![(
            0,
            format!(
                "{} {verb} {}.",
                self.cells_with_candidates(excluders.iter()),
                self.cells_with_candidates(base.iter().copied())
            ),
        )];
        for &candidate in removed {
            sentences.push((
                0,
                format!(
                    "If {}, every choice for {} fails:",
                    self.placement(candidate),
                    self.cells(base.iter().copied().filter(|&cell| cell != candidate.cell), "and")
                ),
            ));
            for combination in self.combinations(base, candidate) {
                let used: DigitSet = combination.iter().map(|candidate| candidate.digit).collect();
                let emptied =
                    excluders.iter().find(|&cell| (self.board.digits(cell) - used).is_empty());
                let choices = list(
                    combination[1..].iter().map(|&candidate| self.placement(candidate)),
                    "and",
                );
                if let Some(cell) = emptied.map(|cell| self.cell(cell)) {
                    sentences.push((1, format!("if {choices}, nothing is left for {cell}.")));
                }
            }
        }
        sentences
    }

    /// Every way of filling the base cells that includes `first` and repeats no digit in a house.
    /// `first` is at the start of each.
    fn combinations(&self, base: &[CellId], first: CandidateId) -> Vec<Vec<CandidateId>> {
        base.iter().filter(|&&cell| cell != first.cell).fold(
            vec![vec![first]],
            |combinations, &cell| {
                let extend = |combination: &Vec<CandidateId>| {
                    let seen: DigitSet = combination
                        .iter()
                        .filter(|candidate| self.board.tables.peers(candidate.cell).contains(cell))
                        .map(|candidate| candidate.digit)
                        .collect();
                    (self.board.digits(cell) - seen)
                        .iter()
                        .map(|digit| [&combination[..], &[CandidateId::new(cell, digit)]].concat())
                        .collect::<Vec<_>>()
                };
                combinations.iter().flat_map(extend).collect()
            },
        )
    }
}
