//! Phrases that several commands use.

use serde_json::Value;
use sudoku::{Alphabet, Cell, Clash, Puzzle};

pub(super) const TIMED_OUT: &str = "time ran out; allow more with --timeout";

pub(super) fn clash(clash: &Clash, alphabet: &Alphabet) -> String {
    format!(
        "{} and {} are both {} in {}",
        clash.first,
        clash.second,
        alphabet.symbol(clash.digit),
        clash.house
    )
}

/// Why a puzzle has no solution, as far as that shows without a search.
pub(super) fn no_solution(puzzle: &Puzzle, alphabet: &Alphabet) -> String {
    match puzzle.givens().clashes().next() {
        Some(first) => clash(&first, alphabet),
        None if puzzle.has_marks() => {
            "no way of filling the grid fits the givens and the pencil marks".into()
        }
        None => "no way of filling the grid fits the givens".into(),
    }
}

pub(super) fn cell_list(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(", ")
}

pub(super) fn cell_field(cells: &[Cell]) -> Value {
    cells.iter().map(Cell::to_string).collect()
}
