//! The rules that apply to the whole grid, and so list no cells.

use super::pairs::are_in_ratio;
use crate::grid::place::Cell;
use crate::grid::rules::clue::{Clue, Surroundings, are_neighbours};
use crate::grid::rules::definition::{Check, Definition, ExpectedNumbers, HouseFamily, Needs};
use crate::grid::shape::Shape;

pub(super) const RULES: &[Definition] = &[
    Definition {
        name: "no-boxes",
        meaning: "The grid has no boxes.",
        aliases: &["latin", "latinsquare"],
        ..Definition::DEFAULT
    },
    Definition {
        name: "diagonal",
        meaning: "No digit repeats on either long diagonal.",

        aliases: &["diagonals", "sudokux", "xsudoku"],
        houses: &[DIAGONAL_DOWN, DIAGONAL_UP],
        ..Definition::DEFAULT
    },
    Definition {
        name: "diagonal-down",
        meaning: "No digit repeats on the diagonal that starts at the top left.",

        aliases: &["maindiagonal"],
        houses: &[DIAGONAL_DOWN],
        ..Definition::DEFAULT
    },
    Definition {
        name: "diagonal-up",
        meaning: "No digit repeats on the diagonal that starts at the bottom left.",
        houses: &[DIAGONAL_UP],
        ..Definition::DEFAULT
    },
    Definition {
        name: "windoku",
        meaning: "No digit repeats in a shaded window.",

        aliases: &["hyper"],
        needs: Needs::SizeWithBoxes,
        houses: &[HouseFamily { noun: "window", house_of: window_of }],
        ..Definition::DEFAULT
    },
    Definition {
        name: "disjoint",
        meaning: "Cells at the same position in their boxes have different digits.",

        aliases: &["disjointgroups", "disjointsets"],
        needs: Needs::BoxesOrRegions,
        houses: &[HouseFamily { noun: "disjoint group", house_of: position_in_region }],
        ..Definition::DEFAULT
    },
    Definition {
        name: "anti-knight",
        meaning: "Cells that are a knight's move apart have different digits.",

        peer_steps: &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)],
        ..Definition::DEFAULT
    },
    Definition {
        name: "anti-king",
        meaning: "Cells that are a king's move apart have different digits.",

        // The king's other moves stay in a row or a column, where digits differ anyway.
        peer_steps: &[(-1, -1), (-1, 1), (1, -1), (1, 1)],
        ..Definition::DEFAULT
    },
    Definition {
        name: "non-consecutive",
        meaning: "The digits of neighbours do not differ by 1.",

        aliases: &["anticonsecutive"],
        check: Check::EachPair(|_, cells, [a, b]| a != b + 1 || !are_neighbours(cells)),
        constraints: |clue, add| add.relate(&mut clue.all_neighbours(), &|a, b| (a - b).abs() != 1),
        ..Definition::DEFAULT
    },
    Definition {
        name: "all-white-dots",
        meaning: "Neighbours without a dot between them do not differ by 1.",

        check: Check::EachPair(|clue, cells, [a, b]| a != b + 1 || !lacks_sign(clue, DOTS, cells)),
        constraints: |clue, add| {
            add.relate(&mut without_signs(clue, DOTS), &|a, b| (a - b).abs() != 1)
        },
        ..Definition::DEFAULT
    },
    Definition {
        name: "all-black-dots",
        meaning: "Neighbours without a dot between them are not in the ratio 1:{}.",

        numbers: ExpectedNumbers::Optional(|_| 2),
        check: Check::EachPair(|clue, cells, [a, b]| {
            a != b * clue.number || !lacks_sign(clue, DOTS, cells)
        }),
        constraints: |clue, add| {
            add.relate(&mut without_signs(clue, DOTS), &|a, b| !are_in_ratio(a, b, clue.number))
        },
        ..Definition::DEFAULT
    },
    Definition {
        name: "all-xv",
        meaning: "Neighbours without an X or a V between them add up to neither 10 nor 5.",

        check: Check::EachPair(|clue, cells, [a, b]| {
            ![5, 10].contains(&(a + b)) || !lacks_sign(clue, LETTERS, cells)
        }),
        constraints: |clue, add| {
            add.relate(&mut without_signs(clue, LETTERS), &|a, b| a + b != 5 && a + b != 10)
        },
        ..Definition::DEFAULT
    },
    Definition {
        name: "regions",
        meaning: "No digit repeats in a region.",

        aliases: &["jigsaw"],
        numbers: ExpectedNumbers::Regions,
        houses: &[HouseFamily { noun: "region", house_of: |puzzle, cell| puzzle.region_of(cell) }],
        ..Definition::DEFAULT
    },
];

const DIAGONAL_DOWN: HouseFamily = HouseFamily {
    noun: "falling diagonal",
    house_of: |_, cell| (cell.row() == cell.column()).then_some(0),
};

const DIAGONAL_UP: HouseFamily = HouseFamily {
    noun: "rising diagonal",
    house_of: |puzzle, cell| (cell.row() + cell.column() + 1 == puzzle.shape().size()).then_some(0),
};

const DOTS: &[&str] = &["white", "black"];
const LETTERS: &[&str] = &["x", "v"];

/// The windoku window that a cell is in, if any. Windows are as large as boxes, with a gap of one
/// line between them and around them.
fn window_of(puzzle: &dyn Surroundings, cell: Cell) -> Option<usize> {
    let shape = puzzle.shape();
    let size = shape.size();
    // A grid without boxes gets the windows that the usual boxes would give it.
    let boxes = if shape.has_boxes() { shape } else { Shape::of_size(size).ok()? };
    let index = |line: usize, side: usize| {
        let index = line / (side + 1);
        (!line.is_multiple_of(side + 1) && (index + 1) * (side + 1) < size).then_some(index)
    };
    let across = (size - 1) / (boxes.box_columns() + 1);
    Some(index(cell.row(), boxes.box_rows())? * across + index(cell.column(), boxes.box_columns())?)
}

/// The number of cells that come before a cell in its box or region.
fn position_in_region(puzzle: &dyn Surroundings, cell: Cell) -> Option<usize> {
    let shape = puzzle.shape();
    if shape.has_boxes() {
        let (down, right) = (cell.row() % shape.box_rows(), cell.column() % shape.box_columns());
        return Some(down * shape.box_columns() + right);
    }
    let region = puzzle.region_of(cell)?;
    let earlier = shape.cells().take_while(|&other| other < cell);
    Some(earlier.filter(|&other| puzzle.region_of(other) == Some(region)).count())
}

/// Whether two cells are neighbours that have none of these signs between them.
fn lacks_sign(clue: Clue, signs: &[&str], cells: [Cell; 2]) -> bool {
    are_neighbours(cells) && !clue.puzzle.joins(signs, cells)
}

/// Every two neighbours that have none of these signs between them.
fn without_signs<'a>(clue: Clue<'a>, signs: &'a [&str]) -> impl Iterator<Item = [Cell; 2]> + 'a {
    clue.all_neighbours().filter(move |&cells| lacks_sign(clue, signs, cells))
}
