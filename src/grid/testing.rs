//! Puzzles for the unit tests.
//!
//! These do not use the parser, because each of its readers would then be compiled a second time
//! for the unit tests.

use super::digit::Digit;
use super::puzzle::Puzzle;
use super::shape::Shape;
use super::values::Grid;

/// Reads a puzzle from a line of digits and dots. Rules may follow, each after a semicolon.
pub(crate) fn puzzle(line: &str) -> Puzzle {
    let mut parts = line.split("; ");
    let cells = parts.next().unwrap();
    let size = cells.len().isqrt();
    let shape = Shape::of_size(size).unwrap_or(Shape::without_boxes(size));
    let digits = cells.bytes().map(|symbol| Digit::new(symbol.saturating_sub(b'0')));
    let rules = parts.map(|rule| rule.parse().unwrap());
    Puzzle::from(Grid::from_cells(shape, digits)).with_rules(rules).unwrap()
}
