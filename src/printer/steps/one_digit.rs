//! The patterns on a single digit, in words: fish, strong links and colouring.

use super::prose::Prose;
use crate::grid::Digit;
use crate::grid::geometry::HouseKind;
use crate::logic::deduction::StrongLink;
use crate::logic::tables::{CellSet, HouseId};

impl Prose<'_> {
    pub(super) fn fish(
        &self,
        digit: Digit,
        bases: &[HouseId],
        covers: &[HouseId],
        fins: CellSet,
    ) -> String {
        let any_cover = self.houses(covers.iter().copied(), "or");
        let digit = self.digit(digit);
        let bases = self.houses(bases.iter().copied(), "and");
        let covers = self.houses(covers.iter().copied(), "and");
        if fins.is_empty() {
            return format!(
                "In {bases}, {digit} can go only in {covers}. That uses up the {digit} of each of {covers}, so their other cells cannot be {digit}."
            );
        }
        let (the_fins, a_fin, every_fin) = if fins.len() == 1 {
            ("the fin", "the fin", "the fin")
        } else {
            ("the fins", "a fin", "every fin")
        };
        format!(
            "In {bases}, {digit} can go only in {covers}, or in {the_fins} {}. Either {a_fin} is {digit}, or these lines use up the {digit} of each of {covers}. So a cell of {any_cover} that lies outside {bases} and sees {every_fin} is not {digit}.",
            self.cells(fins.iter(), "and")
        )
    }

    pub(super) fn strong_links(&self, digit: Digit, links: &[StrongLink]) -> String {
        let digit = self.digit(digit);
        let any_of = |cells: CellSet| self.cells(cells.iter(), "or");
        let (first, last) = (links[0], links[links.len() - 1]);
        let mut text = format!(
            "If the {digit} of {} is not in {}, it is in {}.",
            self.house(first.house),
            any_of(first.near),
            any_of(first.far - first.near)
        );
        for link in &links[1..] {
            text += &format!(
                " Then the {digit} of {} is not in {}, so it is in {}.",
                self.house(link.house),
                any_of(link.near),
                any_of(link.far - link.near)
            );
        }
        text + &format!(
            " So one of {} is {digit}, and a cell that sees them all is not.",
            self.cells((first.near | last.far).iter(), "and")
        )
    }

    pub(super) fn empty_rectangle(&self, digit: Digit, links: &[StrongLink]) -> String {
        let boxes =
            links.iter().map(|link| link.house).filter(|house| house.kind() == HouseKind::Box);
        format!(
            "In {}, {} can go only in one row and one column. {}",
            self.houses(boxes, "and"),
            self.digit(digit),
            self.strong_links(digit, links)
        )
    }

    pub(super) fn colouring(
        &self,
        digit: Digit,
        links: &[StrongLink],
        colours: [CellSet; 2],
    ) -> String {
        let digit = self.digit(digit);
        let [one, other] = colours.map(|cells| self.cells(cells.iter(), "and"));
        let start = format!(
            "{digit} has just two places in each of {}. Colour the two places of each pair differently: one colour goes to {one}, and the other to {other}. All the cells of one colour are {digit}, and no cell of the other colour is.",
            self.houses(links.iter().map(|link| link.house), "and")
        );
        let clash = colours.into_iter().find_map(|colour| {
            let first = (colour & self.board.tables.any_peers(colour)).iter().next()?;
            let second = (colour & self.board.tables.peers(first)).iter().next()?;
            Some((self.cell(first), self.cell(second)))
        });
        match clash {
            Some((first, second)) => format!(
                "{start} {first} and {second} have the same colour and see each other, so no cell of that colour is {digit}."
            ),
            None => format!("{start} So a cell that sees both colours is not {digit}."),
        }
    }
}
