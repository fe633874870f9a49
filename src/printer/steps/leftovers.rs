//! The law of leftovers, in words.

use super::prose::{Prose, capitalised, list};
use crate::grid::Digit;
use crate::logic::deduction::Deduction;
use crate::logic::tables::{CellSet, Leftovers};

impl Prose<'_> {
    pub(super) fn leftovers(
        &self,
        leftovers: Leftovers,
        known: CellSet,
        needed: Option<Digit>,
        deduction: &Deduction,
    ) -> String {
        let [inside, outside] = leftovers.sides();
        let other = (inside | outside) - known;
        let holds = |count: usize| if count == 1 { "holds" } else { "hold" };
        let law = format!(
            "{} {} the same digits as {}. Take away the cells that they share, and {} {} the same as {}.",
            capitalised(&self.area(leftovers.lines)),
            holds(leftovers.lines.house_count),
            self.area(leftovers.regions),
            self.cells(inside.iter(), "and"),
            holds(inside.len()),
            self.cells(outside.iter(), "and"),
        );
        let digits = needed.map_or(deduction.removed_digits(), Into::into);
        let placed = |cells: CellSet| {
            let own = self.board.placed_in(cells).filter(|placed| digits.contains(placed.digit));
            list(own.map(|placed| self.placement(placed)), "and")
        };
        let matched = match placed(other) {
            matched if matched.is_empty() => matched,
            matched => format!(", while {matched}"),
        };
        let Some(digit) = needed else {
            let (digits, cells) = (self.digits(digits, "or"), self.cells(known.iter(), "or"));
            let start = match placed(known) {
                placed if placed.is_empty() => format!("There can be no {digits} in {cells}"),
                placed => format!("{placed}{matched}. There can be no further {digits} in {cells}"),
            };
            return format!(
                "{law} {start}, so none can go in {}.",
                self.cells((other & self.board.empty_cells()).iter(), "or")
            );
        };
        let places = self.cells((other & self.board.cells(digit)).iter(), "or");
        let ending =
            if deduction.placed.is_some() { "" } else { ", and a cell that sees them all is not" };
        format!(
            "{law} {}{matched}. So {places} is {} too{ending}.",
            placed(known),
            self.digit(digit)
        )
    }
}
