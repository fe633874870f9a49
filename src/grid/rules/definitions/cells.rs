//! The rules for the digits of single cells.

use crate::grid::place::Cell;
use crate::grid::rules::clue::{Clue, Placed, are_neighbours};
use crate::grid::rules::constraints::Constraints;
use crate::grid::rules::definition::{Check, Definition, ExpectedCells, ExpectedNumbers};

pub(super) const RULES: &[Definition] = &[
    Definition {
        name: "minimum",
        meaning: "A minimum is less than each neighbour that is not a minimum too.",

        check: Check::EachPair(|clue, cells, [a, b]| a < b || !is_border(clue, "minimum", cells)),
        constraints: |clue, add| add.relate(&mut borders(clue, "minimum"), &|a, b| a < b),
        ..CELLS
    },
    Definition {
        name: "maximum",
        meaning: "A maximum is greater than each neighbour that is not a maximum too.",

        check: Check::EachPair(|clue, cells, [a, b]| a > b || !is_border(clue, "maximum", cells)),
        constraints: |clue, add| add.relate(&mut borders(clue, "maximum"), &|a, b| a > b),
        ..CELLS
    },
    Definition {
        name: "quadruple",
        meaning: "The cells of a quadruple hold all the digits that it lists.",

        aliases: &["quad"],
        numbers: ExpectedNumbers::Digits,
        wrong_arguments: |digits, cells| {
            (digits.len() > cells).then_some("no more digits than cells")
        },
        check: Check::Together(check_quadruple),
        constraints: require_quadruple,
        ..CELLS
    },
    Definition {
        name: "odd",
        noun: "odd mark",
        meaning: "A cell that is marked as odd has an odd digit.",

        check: Check::EachCell(|_, digit| digit % 2 == 1),
        constraints: |clue, add| add.restrict(clue.cells, &|digit| digit % 2 == 1),
        ..CELLS
    },
    Definition {
        name: "even",
        noun: "even mark",
        meaning: "A cell that is marked as even has an even digit.",

        check: Check::EachCell(|_, digit| digit % 2 == 0),
        constraints: |clue, add| add.restrict(clue.cells, &|digit| digit % 2 == 0),
        ..CELLS
    },
    Definition {
        name: "digits",
        noun: "list of digits",
        meaning: "A cell with a list of digits has one of them.",

        numbers: ExpectedNumbers::Digits,
        check: Check::EachCell(|clue, digit| times_listed(clue, digit) > 0),
        constraints: |clue, add| add.restrict(clue.cells, &|digit| times_listed(clue, digit) > 0),
        ..CELLS
    },
];

const CELLS: Definition = Definition { cells: ExpectedCells::Set, ..Definition::DEFAULT };

/// Whether the first cell is one of the clue's, and the second is a neighbour that no rule of this
/// name lists.
fn is_border(clue: Clue, name: &str, cells @ [own, other]: [Cell; 2]) -> bool {
    are_neighbours(cells) && clue.cells.contains(&own) && !clue.puzzle.joins(&[name], [other; 2])
}

/// Every pair of cells for which `is_border` is true.
fn borders<'a>(clue: Clue<'a>, name: &'a str) -> impl Iterator<Item = [Cell; 2]> + 'a {
    let shape = clue.puzzle.shape();
    let pairs = clue.cells.iter().flat_map(move |&a| shape.neighbours(a).map(move |b| [a, b]));
    pairs.filter(move |&cells| is_border(clue, name, cells))
}

/// How often a digit is among the clue's numbers.
fn times_listed(clue: Clue, digit: i16) -> usize {
    clue.numbers.iter().filter(|&&number| number as i16 == digit).count()
}

/// Whether the blank cells are enough for the digits that are still missing.
fn check_quadruple(clue: Clue, placed: &Placed) -> bool {
    let missing = |digit: i16| {
        let present = placed.values(clue.cells).filter(|&value| value == digit).count();
        times_listed(clue, digit).saturating_sub(present)
    };
    let blanks = clue.cells.len() - placed.values(clue.cells).count();
    (1..=clue.size as i16).map(missing).sum::<usize>() <= blanks
}

fn require_quadruple(clue: Clue, add: &mut dyn Constraints) {
    for digit in (1..=clue.size as i16).filter(|&digit| times_listed(clue, digit) > 0) {
        add.at_least(times_listed(clue, digit), digit, clue.cells);
    }
    if clue.numbers.len() == clue.cells.len() {
        add.restrict(clue.cells, &|digit| times_listed(clue, digit) > 0);
    }
}
