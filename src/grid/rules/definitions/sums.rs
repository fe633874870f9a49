//! Cages, and the other rules that add up digits.

use std::ops::RangeInclusive;

use crate::grid::place::Cell;
use crate::grid::rules::clue::{Clue, Placed};
use crate::grid::rules::constraints::Constraints;
use crate::grid::rules::definition::{Check, Definition, ExpectedCells, ExpectedNumbers, Needs};

pub(super) const RULES: &[Definition] = &[
    Definition {
        name: "cage",
        meaning: "The digits in a cage are different, and add up to its sum.",

        aliases: &["killercage"],
        numbers: ExpectedNumbers::Sum(sums_of_distinct_digits),
        cells: ExpectedCells::Set,
        is_distinct: true,
        check: Check::Together(|clue, placed| {
            placed.all_differ(clue.cells) && placed.may_add_up(clue.cells, clue.number)
        }),
        constraints: |clue, add| add.cage(clue.cells, clue.number),
        ..Definition::DEFAULT
    },
    Definition {
        name: "group",
        meaning: "The digits in a group are different.",

        aliases: &["extraregion", "alldifferent"],
        cells: ExpectedCells::Set,
        is_distinct: true,
        check: Check::Together(|clue, placed| placed.all_differ(clue.cells)),
        constraints: |clue, add| add.differ(clue.cells),
        ..Definition::DEFAULT
    },
    SUM,
    Definition {
        name: "little-killer",
        noun: "little killer",
        meaning: "The digits along a little killer add up to its sum, and may repeat.",
        ..SUM
    },
    Definition {
        name: "sandwich",
        meaning: "A sandwich is the sum of the digits between the lowest and the highest in its line.",

        numbers: ExpectedNumbers::Sum(|_, size| 0..=sum_up_to(size - 1) - 1),
        cells: ExpectedCells::RowOrColumn,
        check: Check::Together(check_sandwich),
        constraints: |clue, add| add.sandwich(clue.cells, clue.number),
        ..Definition::DEFAULT
    },
    Definition {
        name: "arrow",
        meaning: "The digits along an arrow add up to the number in its bulb.",

        // The number is the length of the bulb, whose digits make a decimal number.
        numbers: ExpectedNumbers::Optional(|_| 1),
        cells: ExpectedCells::Path(2),
        wrong_arguments: |numbers, cells| {
            let lengths = 1..=MAX_BULB_CELLS.min(cells - 1);
            let fits = numbers.iter().all(|&length| lengths.contains(&length.into()));
            (!fits).then_some("a bulb of one to three cells, and then its shaft")
        },
        check: Check::Together(|clue, placed| {
            let (bulb, shaft) = clue.cells.split_at(clue.number as usize);
            let total =
                bulb.iter().try_fold(0, |total, &cell| Some(10 * total + placed.value(cell)?));
            total.is_none_or(|total| placed.may_add_up(shaft, total))
        }),
        constraints: |clue, add| {
            let (bulb, shaft) = clue.cells.split_at(clue.number as usize);
            let places = bulb.rchunks(1).zip([-1, -10, -100]);
            add.balance(&Vec::from_iter(places.chain([(shaft, 1)])))
        },
        ..Definition::DEFAULT
    },
    Definition {
        name: "region-sum",
        noun: "region sum line",
        meaning: "A region sum line has the same sum in each box or region that it passes through.",

        aliases: &["regionsumline"],
        cells: ExpectedCells::Path(2),
        needs: Needs::BoxesOrRegions,
        check: Check::Together(|clue, placed| {
            let sums = Vec::from_iter(segments(clue).map(|segment| placed.sum_range(segment)));
            // Some sum must be within reach of every segment.
            sums.iter().map(|range| range.start()).max()
                <= sums.iter().map(|range| range.end()).min()
        }),
        constraints: equate_segments,
        ..Definition::DEFAULT
    },
];

const SUM: Definition = Definition {
    name: "sum",
    meaning: "The digits of a sum add up to its number, and may repeat.",

    numbers: ExpectedNumbers::Sum(|cells, size| cells..=cells * size),
    cells: ExpectedCells::Path(1),
    check: Check::Together(|clue, placed| placed.may_add_up(clue.cells, clue.number)),
    constraints: |clue, add| add.sum(clue.cells, clue.number),
    ..Definition::DEFAULT
};

/// The most cells in an arrow's bulb. Four digits would make a number larger than the sum of any
/// usual shaft.
const MAX_BULB_CELLS: usize = 3;

fn sum_up_to(digit: usize) -> usize {
    digit * (digit + 1) / 2
}

fn sums_of_distinct_digits(cells: usize, size: usize) -> RangeInclusive<usize> {
    sum_up_to(cells)..=sum_up_to(size) - sum_up_to(size - cells)
}

fn check_sandwich(Clue { cells, number, size, .. }: Clue, placed: &Placed) -> bool {
    let position_of = |digit| cells.iter().position(|&cell| placed.value(cell) == Some(digit));
    match (position_of(1), position_of(size as i16)) {
        (Some(a), Some(b)) => placed.may_add_up(&cells[a.min(b) + 1..a.max(b)], number),
        _ => true,
    }
}

/// The segments into which the borders of regions cut a line. Cells in no region are left out.
fn segments(Clue { cells, puzzle, .. }: Clue<'_>) -> impl Iterator<Item = &[Cell]> {
    let segments = cells.chunk_by(|&a, &b| puzzle.region_of(a) == puzzle.region_of(b));
    segments.filter(|segment| puzzle.region_of(segment[0]).is_some())
}

/// Makes the sum of each segment equal to that of the shortest.
fn equate_segments(clue: Clue, add: &mut dyn Constraints) {
    let Some(shortest) = segments(clue).min_by_key(|segment| segment.len()) else { return };
    for other in segments(clue).filter(|&other| other != shortest) {
        add.balance(&[(shortest, -1), (other, 1)]);
    }
}
