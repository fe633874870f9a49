//! Solves one puzzle and prints it as a grid: `cargo run --example solve_one`.

use std::error::Error;
use std::io::{self, Write};

use sudoku::Puzzle;
use sudoku::printer::{Figure, Look};
use sudoku::solver::{Outcome, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle: Puzzle =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
            .parse()?;
    let Outcome::Solved(solution) = Solver::new().solve(&puzzle) else {
        return Err("the puzzle does not have exactly one solution".into());
    };
    let mut text = Vec::new();
    Figure::new(&puzzle).filled(&solution).append_grid(&mut text, Look::new());
    Ok(io::stdout().write_all(&text)?)
}
