//! The signs between two cells.

use crate::grid::rules::definition::{Check, Definition, ExpectedCells, ExpectedNumbers};

pub(super) const RULES: &[Definition] = &[
    Definition {
        name: "white",
        noun: "white dot",
        meaning: "The digits beside a white dot differ by {}.",

        aliases: &["whitedot"],
        numbers: ExpectedNumbers::Optional(|_| 1),
        check: Check::Together(|clue, placed| {
            placed.all_pairs(clue.steps(), |a, b| (a - b).abs() == clue.number)
        }),
        constraints: |clue, add| {
            add.relate(&mut clue.steps(), &|a, b| (a - b).abs() == clue.number)
        },
        ..PAIR
    },
    Definition {
        name: "black",
        noun: "black dot",
        meaning: "The digits beside a black dot are in the ratio 1:{}.",

        aliases: &["blackdot"],
        numbers: ExpectedNumbers::Optional(|_| 2),
        check: Check::Together(|clue, placed| {
            placed.all_pairs(clue.steps(), |a, b| are_in_ratio(a, b, clue.number))
        }),
        constraints: |clue, add| {
            add.relate(&mut clue.steps(), &|a, b| are_in_ratio(a, b, clue.number))
        },
        ..PAIR
    },
    Definition {
        name: "x",
        noun: "X",
        meaning: "The digits beside an X add up to 10.",

        check: Check::Together(|clue, placed| placed.may_add_up(clue.cells, 10)),
        constraints: |clue, add| add.sum(clue.cells, 10),
        ..PAIR
    },
    Definition {
        name: "v",
        noun: "V",
        meaning: "The digits beside a V add up to 5.",

        check: Check::Together(|clue, placed| placed.may_add_up(clue.cells, 5)),
        constraints: |clue, add| add.sum(clue.cells, 5),
        ..PAIR
    },
    Definition {
        name: "greater-than",
        noun: "greater-than sign",
        meaning: "A greater-than sign points at the smaller digit.",

        aliases: &["greater"],
        check: Check::Together(|clue, placed| placed.all_pairs(clue.steps(), |a, b| a > b)),
        constraints: |clue, add| add.relate(&mut clue.steps(), &|a, b| a > b),
        ..PAIR
    },
];

const PAIR: Definition = Definition { cells: ExpectedCells::Pair, ..Definition::DEFAULT };

/// Whether one digit is `ratio` times the other.
pub(super) fn are_in_ratio(a: i16, b: i16, ratio: i16) -> bool {
    a == ratio * b || b == ratio * a
}
