//! The rules for the digits along a line.

use crate::grid::place::Cell;
use crate::grid::rules::definition::{Check, Definition, ExpectedCells, ExpectedNumbers};

pub(super) const RULES: &[Definition] = &[
    Definition {
        name: "thermo",
        noun: "thermometer",
        meaning: "The digits on a thermometer increase from its bulb.",

        aliases: &["thermometer"],
        is_distinct: true,
        check: Check::Together(|clue, placed| placed.values(clue.cells).is_sorted_by(|a, b| a < b)),
        // The steps are listed forwards and then backwards, so that the engine's deductions run
        // along the whole thermometer in both directions at once.
        constraints: |clue, add| {
            add.relate(&mut clue.steps().chain(clue.steps().rev().skip(1)), &|a, b| a < b)
        },
        ..LINE
    },
    Definition {
        name: "whisper",
        noun: "whisper line",
        meaning: "On a whisper line, each digit differs from the next by at least {}.",

        aliases: &["whispers", "germanwhisper"],
        numbers: ExpectedNumbers::Optional(|size| size.div_ceil(2)),
        check: Check::Together(|clue, placed| {
            placed.all_pairs(clue.steps(), |a, b| (a - b).abs() >= clue.number)
        }),
        constraints: |clue, add| {
            add.relate(&mut clue.steps(), &|a, b| (a - b).abs() >= clue.number)
        },
        ..LINE
    },
    Definition {
        name: "renban",
        noun: "renban line",
        meaning: "The digits on a renban line are consecutive, in any order.",

        cells: ExpectedCells::Path(1),
        is_distinct: true,
        check: Check::Together(|clue, placed| {
            let values = || placed.values(clue.cells);
            let is_near = |a: i16| values().all(|b| a < b + clue.cells.len() as i16);
            placed.all_differ(clue.cells) && values().all(is_near)
        }),
        constraints: |clue, add| {
            let lowest_run = u16::MAX >> (u16::BITS as usize - clue.cells.len());
            let shifts = 0..=clue.size - clue.cells.len();
            add.one_of_sets(clue.cells, shifts.map(|shift| lowest_run << shift).collect())
        },
        ..LINE
    },
    Definition {
        name: "palindrome",
        meaning: "The digits on a palindrome read the same from both ends.",

        check: Check::Together(|clue, placed| {
            placed.all_pairs(mirrored(clue.cells), |a, b| a == b)
        }),
        constraints: |clue, add| add.relate(&mut mirrored(clue.cells), &|a, b| a == b),
        ..LINE
    },
    Definition {
        name: "between",
        noun: "between line",
        meaning: "The inner digits of a between line lie between the digits at its ends.",

        aliases: &["betweenline"],
        check: Check::Together(|clue, placed| {
            let &[first, ref inner @ .., last] = clue.cells else { return true };
            let (Some(a), Some(b)) = (placed.value(first), placed.value(last)) else { return true };
            placed.values(inner).all(|value| a.min(b) < value && value < a.max(b))
        }),
        constraints: |clue, add| add.between(clue.cells),
        ..LINE
    },
    Definition {
        name: "clone",
        meaning: "The two halves of a clone have the same digits, in the same order.",

        wrong_arguments: |_, cells| {
            (cells % 2 == 1)
                .then_some("some cells, and then the same number of cells that copy them")
        },
        check: Check::Together(|clue, placed| placed.all_pairs(copied(clue.cells), |a, b| a == b)),
        constraints: |clue, add| add.relate(&mut copied(clue.cells), &|a, b| a == b),
        ..LINE
    },
];

const LINE: Definition = Definition { cells: ExpectedCells::Path(2), ..Definition::DEFAULT };

/// Each cell of the first half, paired with the cell that is as far from the other end.
fn mirrored(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    cells.iter().zip(cells.iter().rev()).take(cells.len() / 2).map(|(&a, &b)| [a, b])
}

/// Each cell of the first half, paired with the cell at the same place in the second half.
fn copied(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    cells.iter().zip(&cells[cells.len() / 2..]).map(|(&a, &b)| [a, b])
}
