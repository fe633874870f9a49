//! The canonical form, and making a puzzle minimal.

use rand::RngExt;
use rand::seq::SliceRandom;
use sudoku::{Grid, solver};

use crate::puzzle;
use crate::support::*;

fn canonical(cells: &[u8]) -> Vec<u8> {
    Grid::try_from(cells).unwrap().canonical().unwrap().as_bytes().into()
}

fn values(line: &str) -> Vec<u8> {
    line.bytes().map(|symbol| symbol.saturating_sub(b'0')).collect()
}

/// The 1296 orders of nine rows that keep their bands together.
fn orders() -> Vec<[usize; 9]> {
    const ORDERS_OF_THREE: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |index: usize| {
        std::array::from_fn(|row| {
            3 * ORDERS_OF_THREE[index / 216][row / 3]
                + ORDERS_OF_THREE[index / [1, 6, 36][row / 3] % 6][row % 3]
        })
    };
    (0..1296).map(order).collect()
}

/// The cells of a grid after its rows and columns are reordered, and it is optionally transposed.
fn permuted(
    cells: &[u8],
    rows: &[usize; 9],
    columns: &[usize; 9],
    is_transposed: bool,
) -> impl Iterator<Item = u8> {
    let (down, across) = if is_transposed { (1, 9) } else { (9, 1) };
    (0..81).map(move |index| cells[down * rows[index / 9] + across * columns[index % 9]])
}

/// Renumbers the digits in the order in which they first appear.
fn relabelled(cells: impl Iterator<Item = u8>) -> impl Iterator<Item = u8> {
    cells.scan(([0; 10], 0), |(labels, last), digit| {
        if digit != 0 && labels[usize::from(digit)] == 0 {
            *last += 1;
            labels[usize::from(digit)] = *last;
        }
        Some(labels[usize::from(digit)])
    })
}

/// The canonical form, found by trying every order of rows and columns, with and without
/// transposing.
fn canonical_by_brute_force(cells: &[u8]) -> Vec<u8> {
    let orders = orders();
    let mut smallest = vec![u8::MAX];
    for (rows, is_transposed) in orders.iter().flat_map(|rows| [(rows, false), (rows, true)]) {
        for columns in &orders {
            let line = || relabelled(permuted(cells, rows, columns, is_transposed));
            if line().lt(smallest.iter().copied()) {
                smallest = line().collect();
            }
        }
    }
    smallest
}

/// Full grids whose forms have rare second rows. The first two have many automorphisms, and the
/// last two have no rectangle in which two digits could change places.
const UNUSUAL_FULL_GRIDS: [&str; 4] = [
    "123456789456789123789123456231564897564897231897231564312645978645978312978312645",
    "123456789456789123789123456234567891567891234891234567345678912678912345912345678",
    "123456789457289163869731524291645837538927416746318295315864972674192358982573641",
    "123456789457289613869713245235847196694132578781695324316978452578324961942561837",
];

/// Full grids, puzzles, nearly empty grids, and grids whose digits clash.
fn grids(count: usize, random: &mut Random) -> Vec<Vec<u8>> {
    let grid = |index: usize| {
        let mut cells = values(&with_random_blanks(
            &full_grid(9, random),
            [1.0, 0.3, 0.04, 0.9, 0.15, 0.5][index % 6],
            random,
        ));
        if index % 6 == 5 {
            for digit in &mut cells {
                *digit = digit.div_ceil(3);
            }
        }
        cells
    };
    let fixed = [vec![0; 81], vec![7; 81], values(INKALA)];
    (0..count).map(grid).chain(fixed).chain(UNUSUAL_FULL_GRIDS.map(values)).collect()
}

#[test]
fn the_canonical_form_is_the_smallest_equivalent_grid() {
    for cells in grids(12, &mut seeded_random(1)) {
        assert_eq!(canonical(&cells), canonical_by_brute_force(&cells), "{cells:?}");
    }
}

#[test]
fn equivalent_grids_have_the_same_canonical_form() {
    let mut random = seeded_random(2);
    let orders = orders();
    for cells in grids(600, &mut random) {
        let mut labels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        labels[1..].shuffle(&mut random);
        let [rows, columns] = [(); 2].map(|()| &orders[random.random_range(0..orders.len())]);
        let transformed: Vec<u8> = permuted(&cells, rows, columns, random.random())
            .map(|digit| labels[usize::from(digit)])
            .collect();
        assert_eq!(canonical(&transformed), canonical(&cells), "{cells:?}");
    }
    assert_eq!(puzzle("...3..4114..3...").givens().canonical(), None);
}

#[test]
fn minimising_removes_each_given_that_it_can_in_reading_order() {
    let mut random = seeded_random(3);
    for size in [4, 6, 9, 9] {
        let full = full_grid(size, &mut random);
        let expected = (0..full.len()).fold(full.clone(), |kept, cell| {
            let without = with_cell(&kept, cell, '.');
            if solutions(&without, 2).len() == 1 { without } else { kept }
        });
        assert_eq!(solver::minimise(&puzzle(&full), None).unwrap().unwrap().to_string(), expected);
    }
    for improper in [SIX_SOLUTIONS, &clashing_puzzle()] {
        assert_eq!(solver::minimise(&puzzle(improper), None), Ok(None));
    }
    let variant = solver::minimise(&puzzle("1234341243212143; diagonal"), None).unwrap().unwrap();
    let diagnosis = solver::diagnose(&variant, None).unwrap();
    assert!(
        matches!(diagnosis, solver::Diagnosis::Proper { redundant: Some(cells), .. } if cells.is_empty())
    );
    assert!(
        solutions(&variant.givens().to_string(), 2).len() > 1,
        "its rule does some of the work"
    );
}
