//! Random puzzles of overlapping grids, and a checker of their solutions that uses no code of the
//! library.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::IteratorRandom;
use sudoku::solver::{Count, Solver};

use super::{Random, full_grid, is_solution};

/// The row and the column of a cell, counted from 0.
pub(crate) type Position = (usize, usize);

/// A layout as it is written after `layout:`, and the top left cell of each grid in reading order.
pub(crate) type Layout = (&'static str, &'static [Position]);

pub(crate) const SAMURAI: Layout = ("samurai", &[(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]);
pub(crate) const TWODOKU: Layout = ("twodoku", &[(0, 0), (6, 6)]);
pub(crate) const BUTTERFLY: Layout = ("butterfly", &[(0, 0), (0, 3), (3, 0), (3, 3)]);

/// Three grids in a staircase, which have no name.
pub(crate) const UNNAMED: Layout = ("r1c1 r7c7 r13c13", &[(0, 0), (6, 6), (12, 12)]);

/// Layouts that the reader knows: most of those with a name, and a mirrored twodoku.
pub(crate) const KNOWN_LAYOUTS: [Layout; 8] = [
    SAMURAI,
    TWODOKU,
    BUTTERFLY,
    ("r1c7 r7c1", &[(0, 6), (6, 0)]),
    ("flower", &[(0, 3), (3, 0), (3, 3), (3, 6), (6, 3)]),
    ("sohei", &[(0, 6), (6, 0), (6, 12), (12, 6)]),
    ("windmill", &[(0, 3), (3, 12), (6, 6), (9, 0), (12, 9)]),
    ("gattai-8", &[(0, 0), (0, 12), (0, 24), (6, 6), (6, 18), (12, 0), (12, 12), (12, 24)]),
];

/// The cells of some overlapping grids. A blank is a dot.
#[derive(Clone)]
pub(crate) struct Canvas {
    pub(crate) layout: Layout,
    pub(crate) cells: BTreeMap<Position, char>,
}

/// The cells of the grid that has this top left cell, in reading order.
fn grid_positions((top, left): Position) -> impl Iterator<Item = Position> {
    (0..81).map(move |index| (top + index / 9, left + index % 9))
}

impl Canvas {
    pub(crate) fn empty(layout: Layout) -> Self {
        let positions = layout.1.iter().copied().flat_map(grid_positions);
        Self { layout, cells: positions.map(|position| (position, '.')).collect() }
    }

    /// A canvas of the same layout, with these cells in reading order.
    pub(crate) fn with_cells(&self, cells: &str) -> Self {
        assert_eq!(cells.len(), self.cells.len(), "{cells}");
        Self { cells: self.cells.keys().copied().zip(cells.chars()).collect(), ..*self }
    }

    /// A random solution. The library's solver completes it, and the tests' own checker checks it.
    pub(crate) fn solved(layout: Layout, random: &mut Random) -> Self {
        loop {
            let mut start = Self::empty(layout);
            for &(top, left) in layout.1 {
                // The middle box of each grid gets the digits in a random order.
                for (index, digit) in full_grid(9, random).chars().take(9).enumerate() {
                    let is_free = |&other: &Position| {
                        other >= (top, left) || other.0.abs_diff(top) + other.1.abs_diff(left) > 6
                    };
                    if layout.1.iter().all(is_free) {
                        start.cells.insert((top + 3 + index / 3, left + 3 + index % 3), digit);
                    }
                }
            }
            let outcome = Solver::new().prove_unique(false).solve(&start.line().parse().unwrap());
            if let Some(solution) = outcome.solution() {
                let solution = start.with_cells(&solution.to_string());
                assert!(solution.solves(&start), "{}", start.line());
                return solution;
            }
        }
    }

    /// A copy in which each digit is kept with this probability.
    pub(crate) fn with_random_blanks(&self, keep: f64, random: &mut Random) -> Self {
        let mut canvas = self.clone();
        canvas
            .cells
            .values_mut()
            .filter(|_| !random.random_bool(keep))
            .for_each(|cell| *cell = '.');
        canvas
    }

    /// A random puzzle that has exactly one solution, and that solution.
    pub(crate) fn proper(layout: Layout, random: &mut Random) -> (Self, Self) {
        let solution = Self::solved(layout, random);
        let mut puzzle = solution.with_random_blanks(0.35, random);
        while Solver::new().count(&puzzle.line().parse().unwrap(), 2) != Count::Exactly(1) {
            puzzle.cells.extend(solution.cells.iter().sample(random, 5));
        }
        (puzzle, solution)
    }

    /// Whether every grid is a solution of the same grid of `puzzle`.
    pub(crate) fn solves(&self, puzzle: &Self) -> bool {
        self.grids().iter().zip(puzzle.grids()).all(|(grid, givens)| is_solution(grid, &givens))
    }

    /// The cells that exist, in reading order.
    pub(crate) fn bare_cells(&self) -> String {
        self.cells.values().collect()
    }

    /// The puzzle as the `line` format writes it.
    pub(crate) fn line(&self) -> String {
        format!("{}; layout: {}", self.bare_cells(), self.layout.0)
    }

    /// The 81 cells of each grid.
    pub(crate) fn grids(&self) -> Vec<String> {
        let grid = |&corner| grid_positions(corner).map(|cell| self.cells[&cell]).collect();
        self.layout.1.iter().map(grid).collect()
    }

    /// The rows of the canvas, with `filler` where there is no cell. Without a filler, a row has only
    /// the cells that exist.
    pub(crate) fn rows(&self, blank: &str, filler: Option<&str>, between: &str) -> Vec<String> {
        let height = self.cells.keys().map(|&(row, _)| row + 1).max().unwrap();
        let width = self.cells.keys().map(|&(_, column)| column + 1).max().unwrap();
        let write = |position| match self.cells.get(&position) {
            Some('.') => Some(blank.to_owned()),
            Some(digit) => Some(digit.to_string()),
            None => filler.map(String::from),
        };
        let row = |row| Vec::from_iter((0..width).filter_map(|column| write((row, column))));
        (0..height).map(|index| row(index).join(between)).collect()
    }

    /// The same rows, each on its own line.
    pub(crate) fn text(&self, blank: &str, filler: Option<&str>, between: &str) -> String {
        self.rows(blank, filler, between).join("\n") + "\n"
    }
}
