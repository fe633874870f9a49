//! Times sets of variants. Their rules allow few symmetries, so a set is neither shuffled nor
//! repeated.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sudoku::{Grid, Puzzle};

use crate::board::digit_of;
use crate::{Contender, Flags};

/// Each contender's best time for a file that has a puzzle on each line.
pub(crate) fn best_times(
    file: &Path,
    puzzles: &[Puzzle],
    contenders: &[Contender],
    flags: &Flags,
) -> Result<Vec<Option<Duration>>> {
    let folder = tempfile::tempdir()?;
    let output = folder.path().join("answers.txt");
    let text = fs::read_to_string(file)?;
    let mut best = vec![None; contenders.len()];
    let first_peer = contenders.len() - flags.variant_peer.len();
    for _ in 0..flags.rounds.max(1) {
        let mut times = vec![(0, contenders[0].time(file, &output)?)];
        verify(&fs::read_to_string(&output)?, puzzles)?;
        for (index, peer) in contenders.iter().enumerate().skip(first_peer) {
            let puzzle_times =
                text.lines().map(|line| reported_time(peer, line, &flags.time_label));
            times.push((index, puzzle_times.sum::<Result<Duration>>()?));
        }
        for (index, time) in times {
            best[index] = Some(time.min(best[index].unwrap_or(time)));
        }
    }
    Ok(best)
}

/// Checks the answers. Each puzzle has exactly one solution, so an answer is either the count 1 or
/// a grid that passes the library's reference check.
fn verify(answers: &str, puzzles: &[Puzzle]) -> Result<()> {
    ensure!(answers.lines().count() == puzzles.len(), "not one line for each puzzle");
    for (answer, puzzle) in answers.lines().zip(puzzles) {
        let mut grid = Grid::empty(puzzle.shape());
        for (cell, symbol) in puzzle.shape().cells().zip(answer.bytes()) {
            grid.set(
                cell,
                digit_of(symbol).and_then(|index| puzzle.shape().digits().iter().nth(index)),
            );
        }
        ensure!(answer == "1" || grid.solves(puzzle), "wrong answer {answer} to {puzzle}");
    }
    Ok(())
}

/// The search time that a peer reports, which excludes its start-up and set-up.
fn reported_time(peer: &Contender, puzzle: &str, label: &str) -> Result<Duration> {
    let arguments = peer.words[1..].iter().map(|word| word.replace("{puzzle}", puzzle));
    let output = Command::new(&peer.words[0]).args(arguments).output();
    let output = output.with_context(|| format!("cannot run {}", peer.name))?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let number = text.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
    let milliseconds: f64 =
        number.with_context(|| format!("{} gave no time for {puzzle}", peer.name))?.parse()?;
    Ok(Duration::from_secs_f64(milliseconds / 1e3))
}
