//! A very fast sudoku solver that reads nearly any puzzle file.
//!
//! ```
//! use sudoku::{Puzzle, solver::Solver};
//!
//! let puzzle: Puzzle = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
//! let outcome = Solver::new().solve(&puzzle);
//! assert!(outcome.solution().unwrap().to_string().starts_with("812753649"));
//! # Ok::<(), sudoku::parser::ParseError>(())
//! ```
//!
//! Data flows one way: text → [`parser`] → [`Puzzle`] → [`solver`] → [`printer`] → text. In
//! addition, [`logic`] solves a puzzle step by step as a person would, and [`generator`] makes new
//! puzzles.

pub mod generator;
pub mod grid;
pub mod logic;
pub mod parser;
pub mod printer;
pub mod solver;

pub use grid::{
    Alphabet, AlphabetError, Breach, Cell, Clash, Digit, DigitSet, Grid, GridError, House, Puzzle,
    Rule, RuleError, Shape, ShapeError,
};
