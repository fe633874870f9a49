//! The signs between two cells.

use crate::grid::rules::definition::{Check, Definition, ExpectedCells, ExpectedNumbers};

pub(super) const RULES: &[Definition] = &[
    Definition {
        name: "white",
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
        check: Check::Together(|clue, placed| placed.may_add_up(clue.cells, 10)),
        constraints: |clue, add| add.sum(clue.cells, 10),
        ..PAIR
    },
    Definition {
        name: "v",
        check: Check::Together(|clue, placed| placed.may_add_up(clue.cells, 5)),
        constraints: |clue, add| add.sum(clue.cells, 5),
        ..PAIR
    },
    Definition {
        name: "greater-than",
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
