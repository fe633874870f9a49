//! Solves a file of puzzles as one batch: `cargo run --example solve_batch puzzles/lines.txt`.

use std::error::Error;
use std::fs::File;

use sudoku::parser::Reader;
use sudoku::solver::Solver;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).unwrap_or_else(|| "puzzles/lines.txt".into());
    let entries = Reader::new(File::open(path)?).collect::<Result<Vec<_>, _>>()?;
    let outcomes = Solver::new().solve_batch(entries.iter().map(|entry| &entry.puzzle));
    for (entry, outcome) in entries.iter().zip(outcomes) {
        match outcome.solution() {
            Some(solution) => println!("line {}: {solution}", entry.line),
            None => println!("line {}: no solution", entry.line),
        }
    }
    Ok(())
}
