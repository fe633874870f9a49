//! The patterns of cells with few candidates, in words: wings, XY-chains and almost locked sets.

use super::prose::{Prose, Sentences};
use crate::grid::{Digit, DigitSet};
use crate::logic::deduction::{StrongLink, Subset};
use crate::logic::tables::{CellId, CellSet};

impl Prose<'_> {
    pub(super) fn wing(&self, pivot: CellId, pincers: [CellId; 2], digit: Digit) -> String {
        let z = self.digit(digit);
        let mut text = format!(
            "{} sees {}.",
            self.cell_with_candidates(pivot),
            self.cells_with_candidates(pincers)
        );
        for pincer in pincers {
            text += &format!(
                " If it is {}, then {} is {z}.",
                self.digits(self.board.digits(pincer) - digit, "or"),
                self.cell(pincer)
            );
        }
        if self.board.digits(pivot).contains(digit) {
            return text
                + &format!(
                    " Otherwise it is {z} itself. So a cell that sees all three is not {z}."
                );
        }
        text + &format!(" So a cell that sees both {} is not {z}.", self.cells(pincers, "and"))
    }

    pub(super) fn large_wing(&self, set: &Subset, bivalue: CellId, linked: DigitSet) -> String {
        let start = format!(
            "In {}, {} have only the digits {}. {} sees every {} among them.",
            self.house(set.house),
            self.cells_with_candidates(set.cells.iter()),
            self.digits(set.digits, "and"),
            self.cell_with_candidates(bivalue),
            self.digits(linked, "and")
        );
        let Some(other) = (self.board.digits(bivalue) - linked).lowest() else {
            let count = set.digits.len();
            return format!(
                "{start} So no digit can repeat in these {count} cells, and each of the {count} digits is in one. A cell cannot have one of these digits if it sees every one of these cells that could hold it."
            );
        };
        let (x, z) = (self.digits(linked, "and"), self.digit(other));
        let places = self.cells(((set.cells | bivalue) & self.board.cells(other)).iter(), "and");
        let bivalue = self.cell(bivalue);
        format!(
            "{start} If {bivalue} is {x}, those cells need all their other digits, including {z}. Otherwise {bivalue} is {z}. So one of {places} is {z}, and a cell that sees them all is not."
        )
    }

    pub(super) fn w_wing(&self, wings: [CellId; 2], link: StrongLink, linked: Digit) -> String {
        let ([first, second], pair) =
            (wings.map(|cell| self.cell(cell)), self.board.digits(wings[0]));
        let (x, z) = (self.digit(linked), self.digits(pair - linked, "or"));
        format!(
            "{first} and {second} are each {}. The {x} of {} is in {}, which {first} sees, or in {}, which {second} sees. So {first} and {second} are not both {x}: one of them is {z}, and a cell that sees both is not.",
            self.digits(pair, "or"),
            self.house(link.house),
            self.cells(link.near.iter(), "or"),
            self.cells(link.far.iter(), "or")
        )
    }

    pub(super) fn xy_chain(&self, cells: &[CellId], digit: Digit) -> Sentences {
        let z = self.digit(digit);
        let (first, last) = (self.cell(cells[0]), self.cell(cells[cells.len() - 1]));
        let mut sentences =
            vec![(0, format!("Each of these cells sees the next. If {first} is not {z}:"))];
        for ([off, on], index) in self.board.along_xy_chain(cells, digit).zip(0..) {
            let cell = self.cell_with_candidates(on.cell);
            let (off, on) = (self.digit(off.digit), self.digit(on.digit));
            let cause = if index == 0 { String::new() } else { format!(" is not {off}, so it") };
            sentences.push((1, format!("{cell}{cause} is {on}.")));
        }
        sentences
            .push((0, format!("So {first} or {last} is {z}, and a cell that sees both is not.")));
        sentences
    }

    pub(super) fn remote_pairs(&self, cells: &[CellId]) -> String {
        let (first, last) = (self.cell(cells[0]), self.cell(cells[cells.len() - 1]));
        format!(
            "{} are each {}, and each sees the next, so the two digits take turns along them. {first} and {last} then have one each, and a cell that sees both has neither.",
            self.cells(cells.iter().copied(), "and"),
            self.digits(self.board.digits(cells[0]), "or")
        )
    }

    pub(super) fn almost_locked(&self, sets: [Subset; 2], linked: Digit, digit: Digit) -> String {
        let [a, b] = sets.map(|set| self.cells_with_candidates(set.cells.iter()));
        let (x, z) = (self.digit(linked), self.digit(digit));
        let places: CellSet = (sets[0].cells | sets[1].cells) & self.board.cells(digit);
        format!(
            "Set A is {a}, and set B is {b}. Each has just one digit more than it has cells. Every {x} of A sees every {x} of B, so one set goes without {x} and needs all its other digits, {z} among them. So one of {} is {z}, and a cell that sees them all is not.",
            self.cells(places.iter(), "and")
        )
    }
}
