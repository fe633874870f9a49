//! The steps of a killer in words, with their arithmetic. A sum is always written in figures, whatever
//! symbols the puzzle has for its digits.

use super::prose::{Prose, capitalised, grouped, list};
use crate::grid::{Digit, DigitSet, bits};
use crate::logic::board::CandidateId;
use crate::logic::deduction::Deduction;
use crate::logic::sum::{Conflict, Sum, SumSource, SumUse};
use crate::logic::tables::{Area, Cage, CageSet, CellId, CellSet};

impl Prose<'_> {
    /// Where to look for a step on a sum.
    pub(super) fn sum_location(&self, sum: &Sum) -> String {
        match sum.source {
            // The sum of a single cell would give its digit away.
            SumSource::Cage(cage) if cage.cells.len() == 1 => {
                format!("the cage at {}", self.cells(cage.cells.iter(), "and"))
            }
            SumSource::Cage(cage) => self.cage(cage),
            SumSource::Area(area, _) => format!("{}, and the cages there", self.area(area)),
        }
    }

    /// Says how the sum is known, and then what follows from it.
    pub(super) fn sum(&self, sum: &Sum, usage: SumUse, deduction: &Deduction) -> String {
        let origin = match sum.source {
            SumSource::Cage(cage) => self.cage_total(sum, cage),
            SumSource::Area(area, cages) => self.area_total(sum, area, cages),
        };
        let consequence = match usage {
            SumUse::LastCell => return origin,
            SumUse::Combinations => self.available_combinations(sum),
            SumUse::HiddenSingle(digit) => {
                let has_only_one = sum.combinations(self.board.digits_in(sum.cells)).count() == 1;
                format!(
                    "{} Only {} can take the {}.",
                    if has_only_one {
                        self.available_combinations(sum)
                    } else {
                        self.fitting_combinations(sum)
                    },
                    self.cells(deduction.placed.map(|placed| placed.cell), "and"),
                    self.digit(digit)
                )
            }
            SumUse::Arrangements => self.arrangements(sum, deduction),
            SumUse::Pointing => self.fitting_combinations(sum) + &self.pointing(sum, deduction),
            SumUse::Claiming | SumUse::Blocking => self.conflicts(sum, usage, deduction),
        };
        format!("{origin} {consequence}")
    }

    /// The arithmetic for the last cell of a cage, such as `12 - 3 - 4`.
    pub(super) fn cage_arithmetic(&self, cage: Cage) -> String {
        let placed = self.board.placed_in(cage.cells);
        placed.fold(cage.sum.to_string(), |text, placed| format!("{text} - {}", placed.digit))
    }

    fn cage(&self, cage: Cage) -> String {
        self.rule(cage.rule).description()
    }

    fn cage_total(&self, sum: &Sum, cage: Cage) -> String {
        let placed = self.board.placed_in(cage.cells).map(|placed| self.digit(placed.digit));
        let name = capitalised(&self.cage(cage));
        match sum.cells.len() {
            _ if sum.cells != cage.cells => format!(
                "{name} already has {}. So {}.",
                list(placed, "and"),
                self.equation(sum, &self.cage_arithmetic(cage))
            ),
            1 => format!("{name} has no other cell."),
            _ => format!("{name} has the cells {}.", self.cells(sum.cells.iter(), "and")),
        }
    }

    /// The rule of 45: the total of the area, that of the cages, the digits that only one of the two
    /// has, and what is left.
    fn area_total(&self, sum: &Sum, area: Area, cages: CageSet) -> String {
        let cages = Vec::from_iter(bits(cages).map(|index| self.board.tables.cages[index]));
        let caged = cages.iter().fold(CellSet::EMPTY, |cells, cage| cells | cage.cells);
        let (total, cage_total) =
            (Sum::area_total(area, self.board), cages.iter().map(|cage| cage.sum).sum());
        let (innies, outies) = (area.cells - caged, caged - area.cells);
        let (adds, it) = if area.house_count == 1 { ("adds", "it") } else { ("add", "them") };
        let noun = if cages.len() == 1 { "cage" } else { "cages" };
        let which = if outies.is_empty() {
            format!("inside {it}")
        } else if innies.is_empty() {
            format!("that {} {it}", if cages.len() == 1 { "covers" } else { "cover" })
        } else {
            format!(
                "at {}",
                self.cells(cages.iter().flat_map(|cage| cage.cells.iter().take(1)), "and")
            )
        };
        let terms = Vec::from_iter(cages.iter().map(|cage| cage.sum.to_string())).join(" + ");
        let terms = if cages.len() == 1 { String::new() } else { format!(" ({terms})") };
        let name = capitalised(&self.area(area));
        let mut text =
            format!("{name} {adds} up to {total}, and the {noun} {which} to {cage_total}{terms}.");
        // The side that the sum's cells are on comes first in the arithmetic.
        let mut sides = [(total, innies), (cage_total, outies)];
        if !sum.cells.is_subset(innies) {
            sides.reverse();
        }
        let mut arithmetic = format!("{} - {}", sides[0].0, sides[1].0);
        for ((_, cells), sign) in sides.into_iter().zip(['-', '+']) {
            let placed = self.board.placed_in(cells);
            if placed.clone().next().is_some() {
                let place = if cells == innies { format!("the {noun}") } else { self.area(area) };
                let digits = list(placed.clone().map(|placed| self.placement(placed)), "and");
                text += &format!(" Outside {place}, {digits}.");
                arithmetic.extend(placed.map(|placed| format!(" {sign} {}", placed.digit)));
            }
        }
        format!("{text} So {}.", self.equation(sum, &arithmetic))
    }

    /// States a sum with the arithmetic that gives it, such as `r1c1 and r1c2 add up to 12 - 3 = 9`.
    fn equation(&self, sum: &Sum, arithmetic: &str) -> String {
        let left = if sum.subtracted.is_empty() {
            let verb = if sum.cells.len() == 1 { "is" } else { "add up to" };
            format!("{} {verb}", self.cells(sum.cells.iter(), "and"))
        } else {
            let added = Vec::from_iter(sum.cells.iter().map(|cell| self.cell(cell).to_string()));
            let subtracted = sum.subtracted.iter().map(|cell| format!(" - {}", self.cell(cell)));
            format!("{}{} is", added.join(" + "), subtracted.collect::<String>())
        };
        format!("{left} {arithmetic} = {}", sum.total)
    }

    /// The combinations of the sum, and those that are left without the digits that no cell has.
    fn available_combinations(&self, sum: &Sum) -> String {
        let available = self.board.digits_in(sum.cells);
        let all = sum.combinations(sum.unused_digits(self.board));
        let missing = all.clone().fold(DigitSet::EMPTY, |used, set| used | set) - available;
        if missing.is_empty() {
            return format!("They can only be {}.", combinations(all));
        }
        format!(
            "None of them can be {}, so they can only be {}.",
            self.digits(missing, "or"),
            combinations(sum.combinations(available))
        )
    }

    /// The combinations that can be arranged in the cells.
    fn fitting_combinations(&self, sum: &Sum) -> String {
        let fitting = sum.fitting_combinations(self.board.cell_digits());
        format!("Their candidates allow only {}.", combinations(fitting))
    }

    fn arrangements(&self, sum: &Sum, deduction: &Deduction) -> String {
        let cells = sum.cells | sum.subtracted;
        let with_candidates = self.cells_with_candidates(cells.iter());
        if cells.len() == 2 {
            let pairs = sum.pairs(self.board).map(|[first, second]| {
                format!("{first}{}{second}", if sum.subtracted.is_empty() { '+' } else { '-' })
            });
            let cells = self.cells_with_candidates(sum.cells.iter().chain(sum.subtracted.iter()));
            return format!("In that order, {cells} can only be {}.", list(pairs, "or"));
        }
        if sum.is_distinct(&self.board.tables) {
            let fitting = sum.fitting_combinations(self.board.cell_digits());
            format!("{with_candidates} can only make {}.", self.arranged(sum, &fitting, deduction))
        } else {
            let repeats = "A digit may repeat only in cells that do not see each other.";
            let lost = self.lost_digits(deduction, cells, deduction.removed_digits());
            format!("{repeats} {with_candidates} cannot make {} with {lost}.", sum.total)
        }
    }

    /// Some combinations, and those of their digits that a cell loses because no order puts them there.
    fn arranged(&self, sum: &Sum, sets: &[DigitSet], deduction: &Deduction) -> String {
        let used = sets.iter().fold(DigitSet::EMPTY, |used, &set| used | set);
        let (sets, lost) =
            (combinations(sets.iter().copied()), self.lost_digits(deduction, sum.cells, used));
        if lost.is_empty() { sets } else { format!("{sets}, and in no order with {lost}") }
    }

    /// Gives the reason against each combination that has a conflict, and what the others imply.
    fn conflicts(&self, sum: &Sum, usage: SumUse, deduction: &Deduction) -> String {
        let digits = self.board.cell_digits();
        let (fitting, demands) =
            (sum.fitting_combinations(digits), sum.demands(usage, self.board, digits));
        let mut text = self.fitting_combinations(sum);
        let mut groups: Vec<(String, Vec<DigitSet>)> = Vec::new();
        let mut left = Vec::new();
        for set in fitting {
            let reason = demands.conflict(set).map(|conflict| self.conflict(conflict));
            match (groups.iter().position(|(known, _)| Some(known) == reason.as_ref()), reason) {
                (Some(index), _) => groups[index].1.push(set),
                (None, Some(reason)) => groups.push((reason, vec![set])),
                (None, None) => left.push(set),
            }
        }
        for (reason, sets) in groups {
            text += &format!(" With {}, {reason}.", combinations(sets));
        }
        text += &format!(" That leaves {}.", self.arranged(sum, &left, deduction));
        text + &self.pointing(sum, deduction)
    }

    /// A further sentence on why other cells lose the digits that the sum must hold, if any do.
    fn pointing(&self, sum: &Sum, deduction: &Deduction) -> String {
        let outside = deduction.removed.iter().filter(|removed| !sum.cells.contains(removed.cell));
        let needed: DigitSet = outside.map(|removed| removed.digit).collect();
        let held = needed.iter().flat_map(|digit| {
            let is_lost =
                move |cell: &CellId| deduction.removed.contains(&CandidateId::new(*cell, digit));
            let places =
                (sum.cells & self.board.cells(digit)).iter().filter(move |cell| !is_lost(cell));
            places.map(move |cell| CandidateId::new(cell, digit))
        });
        let claims = grouped(Vec::from_iter(held).iter()).into_iter().map(|(digits, cells)| {
            let verb = if digits.has_several() { "are each" } else { "is" };
            format!("{} {verb} in {}", self.digits(digits, "and"), self.cells(cells.iter(), "or"))
        });
        match Vec::from_iter(claims).join(", and ") {
            claims if claims.is_empty() => claims,
            claims => format!(
                " So {claims}. A cell that sees all those places for a digit does not have it."
            ),
        }
    }

    fn conflict(&self, conflict: Conflict) -> String {
        match conflict {
            Conflict::House(house, digit) => {
                format!("{} would have no place for {}", self.house(house), self.digit(digit))
            }
            Conflict::Cell(cell) => {
                format!("nothing would be left for {}", self.cell_with_candidates(cell))
            }
            Conflict::Cage(cage) => {
                let own =
                    Sum::of_cage(cage, self.board).fitting_combinations(self.board.cell_digits());
                format!("{} could not have {}", self.cage(cage), combinations(own))
            }
        }
    }

    /// The candidates for `digits` that a deduction removes from these cells, such as
    /// `1 or 2 in r1c1, or 5 in r1c2 or r1c3`.
    fn lost_digits(&self, deduction: &Deduction, cells: CellSet, digits: DigitSet) -> String {
        let lost = deduction
            .removed
            .iter()
            .filter(|lost| cells.contains(lost.cell) && digits.contains(lost.digit));
        let phrase = |(digits, cells): (DigitSet, CellSet)| {
            format!("{} in {}", self.digits(digits, "or"), self.cells(cells.iter(), "or"))
        };
        Vec::from_iter(grouped(lost).into_iter().map(phrase)).join(", or ")
    }
}

/// Combinations such as `1+5 or 2+4`, in ascending order.
fn combinations(sets: impl IntoIterator<Item = DigitSet>) -> String {
    let mut sets = Vec::from_iter(sets.into_iter().map(|set| Vec::from_iter(set.iter())));
    sets.sort_unstable();
    let text = |digits: &Vec<Digit>| Vec::from_iter(digits.iter().map(Digit::to_string)).join("+");
    list(sets.iter().map(text), "or")
}
