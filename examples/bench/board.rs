//! The benchmark's own type for a puzzle. It shuffles puzzles and checks solutions without using
//! the library.

use anyhow::{Result, ensure};
use chacha20::ChaCha8Rng;
use rand::RngExt;
use rand::seq::SliceRandom;
use sudoku::Puzzle;

pub(crate) const SYMBOLS: &[u8] = b"123456789ABCDEFGHIJKLMNOP";

/// A puzzle with square boxes, as one line with `.` for a blank.
pub(crate) struct Board {
    /// A character for each cell or, with pencil marks, one for each digit of each cell.
    pub(crate) text: Vec<u8>,
    box_side: usize,
}

impl Board {
    pub(crate) fn from_puzzle(puzzle: &Puzzle) -> Result<Self> {
        let shape = puzzle.shape();
        ensure!(shape.box_rows() == shape.box_columns(), "the boxes must be square");
        Ok(Self { text: puzzle.to_string().into(), box_side: shape.box_rows() })
    }

    pub(crate) fn size(&self) -> usize {
        self.box_side.pow(2)
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.size().pow(2)
    }

    /// The cell's row, column and box, numbered so that no two houses share a number.
    pub(crate) fn houses_of(&self, cell: usize) -> [usize; 3] {
        let (size, side) = (self.size(), self.box_side);
        let (row, column) = (cell / size, cell % size);
        [row, size + column, 2 * size + row / side * side + column / side]
    }

    /// Whether the cell may hold the digit, counted from 0.
    pub(crate) fn allows(&self, cell: usize, digit: usize) -> bool {
        if self.text.len() == self.cell_count() {
            [b'.', SYMBOLS[digit]].contains(&self.text[cell])
        } else {
            self.text[cell * self.size() + digit] != b'.'
        }
    }

    /// The same puzzle under a random symmetry.
    pub(crate) fn shuffled(&self, random: &mut ChaCha8Rng) -> Self {
        let (size, side) = (self.size(), self.box_side);
        let mut order = |length: usize| {
            let mut order: Vec<usize> = (0..length).collect();
            order.shuffle(random);
            order
        };
        let mut line_order = || -> Vec<usize> {
            let band = |band| order(side).into_iter().map(move |line| band * side + line);
            let bands: Vec<_> = (0..side).map(band).collect();
            order(side).into_iter().flat_map(|index| bands[index].clone()).collect()
        };
        let (rows, columns, digits) = (line_order(), line_order(), order(size));
        let (row_step, column_step) = if random.random() { (size, 1) } else { (1, size) };
        let width = self.text.len() / self.cell_count();
        let mut text = vec![b'.'; self.text.len()];
        for (cell, slots) in text.chunks_mut(width).enumerate() {
            let from = rows[cell / size] * row_step + columns[cell % size] * column_step;
            for digit in
                self.text[from * width..][..width].iter().filter_map(|&symbol| digit_of(symbol))
            {
                slots[digits[digit] % width] = SYMBOLS[digits[digit]];
            }
        }
        Self { text, box_side: side }
    }

    pub(crate) fn is_solved_by(&self, grid: &[u8]) -> bool {
        let mut houses = [0_u32; 3 * SYMBOLS.len()];
        let is_new = |(cell, &symbol): (usize, &u8)| {
            let digit =
                digit_of(symbol).filter(|&digit| digit < self.size() && self.allows(cell, digit));
            digit.is_some_and(|digit| {
                self.houses_of(cell).into_iter().all(|house| {
                    houses[house] ^= 1 << digit;
                    houses[house] >> digit & 1 == 1
                })
            })
        };
        grid.len() == self.cell_count() && grid.iter().enumerate().all(is_new)
    }
}

/// The digit that a symbol represents, counted from 0.
pub(crate) fn digit_of(symbol: u8) -> Option<usize> {
    char::from(symbol).to_digit(36)?.checked_sub(1).map(|digit| digit as usize)
}
