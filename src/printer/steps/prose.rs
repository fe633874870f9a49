//! The phrases that all explanations are made of.

use std::fmt::Display;

use crate::grid::geometry::HouseName;
use crate::grid::{Alphabet, Cell, Digit, DigitSet, House, Puzzle};
use crate::logic::board::{Board, CandidateId};
use crate::logic::deduction::{DeadlyPattern, Deduction, Pattern};
use crate::logic::tables::{Area, CellId, CellSet, HouseId};

/// Sentences, each with how deeply it is nested.
pub(super) type Sentences = Vec<(usize, String)>;

/// Puts deductions into words, given the board before them, its puzzle and the symbols for the digits.
#[derive(Clone, Copy)]
pub(super) struct Prose<'a> {
    pub(super) board: &'a Board,
    pub(super) puzzle: &'a Puzzle,
    pub(super) alphabet: &'a Alphabet,
}

/// Joins items into a phrase such as `a, b and c`.
pub(super) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => String::new(),
    }
}

/// A phrase as the start of a sentence. It must start with an ASCII letter.
pub(super) fn capitalised(phrase: &str) -> String {
    phrase[..1].to_ascii_uppercase() + &phrase[1..]
}

/// Candidates as groups of the digits that have the same cells.
pub(super) fn grouped<'a>(
    candidates: impl Iterator<Item = &'a CandidateId> + Clone,
) -> Vec<(DigitSet, CellSet)> {
    let mut groups: Vec<(DigitSet, CellSet)> = Vec::new();
    for digit in candidates.clone().map(|candidate| candidate.digit).collect::<DigitSet>().iter() {
        let with_digit = candidates.clone().filter(|candidate| candidate.digit == digit);
        let cells = with_digit.map(|candidate| candidate.cell).collect();
        match groups.iter_mut().find(|(_, known)| *known == cells) {
            Some((digits, _)) => *digits |= digit,
            None => groups.push((digit.into(), cells)),
        }
    }
    groups
}

impl Prose<'_> {
    pub(super) fn digit(&self, digit: Digit) -> String {
        self.alphabet.symbol(digit)
    }

    pub(super) fn digits(&self, digits: DigitSet, conjunction: &str) -> String {
        list(digits.iter().map(|digit| self.digit(digit)), conjunction)
    }

    pub(super) fn cell(&self, cell: CellId) -> Cell {
        self.board.tables.cell(cell)
    }

    pub(super) fn cells(
        &self,
        cells: impl IntoIterator<Item = CellId>,
        conjunction: &str,
    ) -> String {
        list(cells.into_iter().map(|cell| self.cell(cell)), conjunction)
    }

    pub(super) fn house(&self, house: HouseId) -> HouseName {
        self.board.tables.name(house)
    }

    pub(super) fn houses(
        &self,
        houses: impl IntoIterator<Item = HouseId>,
        conjunction: &str,
    ) -> String {
        list(houses.into_iter().map(|house| self.house(house)), conjunction)
    }

    /// The houses of an area, such as `box 1` or `rows 1, 2 and 3`.
    pub(super) fn area(&self, area: Area) -> String {
        let names = Vec::from_iter(area.houses().map(|house| self.house(house)));
        // The houses are all of one kind, so all but the last word of their names can be said once.
        let plural = match names[0] {
            _ if names.len() == 1 => return names[0].to_string(),
            HouseName::OfShape(House::Box(_)) => "boxes",
            HouseName::OfShape(House::Row(_)) => "rows",
            HouseName::OfShape(House::Column(_)) => "columns",
            HouseName::At(..) => "the regions at",
            _ => return list(names, "and"),
        };
        let last_word = |name: &HouseName| name.to_string().rsplit(' ').next().map(String::from);
        format!("{plural} {}", list(names.iter().filter_map(last_word), "and"))
    }

    /// The kinds of house that the puzzle has, in the plural.
    pub(super) fn house_kinds(&self) -> &'static str {
        if self.puzzle.rules().is_empty() {
            "rows, columns and boxes"
        } else {
            "rows, columns and other groups"
        }
    }

    /// A cell with its candidates, such as `r1c2 (358)`.
    pub(super) fn cell_with_candidates(&self, cell: CellId) -> String {
        format!(
            "{} ({})",
            self.cell(cell),
            self.board.digits(cell).iter().map(|digit| self.digit(digit)).collect::<String>()
        )
    }

    pub(super) fn cells_with_candidates(&self, cells: impl IntoIterator<Item = CellId>) -> String {
        list(cells.into_iter().map(|cell| self.cell_with_candidates(cell)), "and")
    }

    /// The statement that a candidate is true, such as `r1c2 is 5`.
    pub(super) fn placement(&self, candidate: CandidateId) -> String {
        format!("{} is {}", self.cell(candidate.cell), self.digit(candidate.digit))
    }

    /// What a deduction does, such as `remove 5 from r1c2 and r1c3`.
    pub(super) fn effect(&self, deduction: &Deduction) -> String {
        if let Some(candidate) = deduction.placed {
            return self.placement(candidate);
        }
        let groups = grouped(deduction.removed.iter());
        let phrase = |&(digits, cells): &(DigitSet, CellSet)| {
            format!("{} from {}", self.digits(digits, "and"), self.cells(cells.iter(), "and"))
        };
        format!("remove {}", groups.iter().map(phrase).collect::<Vec<_>>().join("; "))
    }

    /// Where to look for a deduction, without giving it away.
    pub(super) fn location(&self, deduction: &Deduction) -> String {
        match &deduction.pattern {
            Pattern::FullHouse(house)
            | Pattern::HiddenSingle(house)
            | Pattern::CommonPeer(house, _) => self.house(*house).to_string(),
            Pattern::Locked { base, cover, .. } => {
                format!("where {} meets {}", self.house(*base), self.house(*cover))
            }
            Pattern::NakedSet(set) | Pattern::HiddenSet(set) | Pattern::LargeWing { set, .. } => {
                self.house(set.house).to_string()
            }
            Pattern::Fish { bases, .. } => self.houses(bases.iter().copied(), "and"),
            Pattern::StrongLinks { links, .. } => {
                self.houses(links.iter().map(|link| link.house), "and")
            }
            Pattern::Colouring { digit, .. } => {
                format!(
                    "the {} with just two places for {}",
                    self.house_kinds(),
                    self.digit(*digit)
                )
            }
            Pattern::WWing { wings, .. } => self.cells(*wings, "and"),
            Pattern::XyChain { cells, .. } | Pattern::RemotePairs(cells) => {
                format!("the cells with two candidates, starting from {}", self.cell(cells[0]))
            }
            Pattern::AlmostLocked { sets: [a, b], .. } if a.house == b.house => {
                self.house(a.house).to_string()
            }
            Pattern::AlmostLocked { sets, .. } => self.houses(sets.map(|set| set.house), "and"),
            Pattern::Wing { pivot, .. } => {
                format!("{} and the cells that it sees", self.cell(*pivot))
            }
            Pattern::Deadly { cells: DeadlyPattern::Loop(cells, _), .. }
            | Pattern::Aligned { base: cells, .. } => self.cells(cells.iter().copied(), "and"),
            Pattern::Deadly { cells: DeadlyPattern::Bug, .. } => {
                "the few cells that have more than two candidates".into()
            }
            Pattern::Sum(sum, _) => self.sum_location(sum),
            Pattern::Leftovers { leftovers, .. } => {
                format!(
                    "how {} and {} overlap",
                    self.area(leftovers.lines),
                    self.area(leftovers.regions)
                )
            }
            Pattern::Clue(index) => self.clue_location(&self.board.tables.clues[*index]),
            Pattern::Chain(chain) => {
                let starts: CellSet = chain
                    .derivations
                    .iter()
                    .map(|derivation| derivation[0].node.candidate.cell)
                    .collect();
                format!("what follows from the candidates of {}", self.cells(starts.iter(), "and"))
            }
            Pattern::NakedSingle | Pattern::BruteForce => {
                format!(
                    "the candidates of {}",
                    self.cells(deduction.placed.map(|candidate| candidate.cell), "and")
                )
            }
        }
    }
}
