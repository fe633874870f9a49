//! Times `sudoku` against other solvers, as whole processes, and verifies every answer.
//!
//! ```text
//! cargo run --release --example bench
//! cargo run --release --example bench -- hard.txt --peer 'other=other-solver {input} {output}'
//! cargo run --release --example bench -- 25x25.txt --mode any --sat-peer 'other=sat-solver'
//! cargo run --release --example bench -- killer.txt --variant-peer 'other=other-solver {puzzle}'
//! ```
//!
//! Each set of classic puzzles is repeated under seeded random symmetries until a run is long
//! enough to time. The commands then run in turn for several rounds, and the best time of each is
//! kept. A *contender* is any solver that is timed, and a *peer* is one other than `sudoku`.

#[path = "bench/board.rs"]
mod board;
#[path = "bench/clauses.rs"]
mod clauses;
#[path = "bench/contender.rs"]
mod contender;
#[path = "bench/set.rs"]
mod set;
#[path = "bench/variants.rs"]
mod variants;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Parser, ValueEnum};
use sudoku::solver::instruction_set;

use self::board::Board;
use self::contender::Contender;
use self::set::PuzzleSet;

/// A set stops growing at this size, because slower peers take many times as long as `sudoku`.
const MAX_PUZZLES: usize = 2_000_000;

#[derive(Parser)]
struct Flags {
    /// Files of puzzles with square boxes, with or without pencil marks, or of variants [default: puzzles that are made on the spot]
    files: Vec<PathBuf>,

    /// Another solver. {input} and {output} stand for its files; without them it gets pipes
    #[arg(long, value_name = "NAME=COMMAND", value_parser = Contender::parse)]
    peer: Vec<Contender>,

    /// A SAT solver, run once for each puzzle on plain clauses. It needs --mode any
    #[arg(long, value_name = "NAME=COMMAND", value_parser = Contender::parse)]
    sat_peer: Vec<Contender>,

    /// A solver of variants, run once for each line of a file, which {puzzle} stands for
    #[arg(long, value_name = "NAME=COMMAND", value_parser = Contender::parse)]
    variant_peer: Vec<Contender>,

    /// What such a solver prints before the milliseconds of its search
    #[arg(long, value_name = "TEXT", default_value = "Runtime:")]
    time_label: String,

    /// What every command is asked to do
    #[arg(long, value_enum, default_value_t = Mode::Solve)]
    mode: Mode,

    /// The threads for sudoku
    #[arg(short = 'j', long, default_value_t = 1)]
    threads: usize,

    /// The least time for one run of sudoku
    #[arg(long, default_value_t = 0.2)]
    seconds: f64,

    /// How often each command runs
    #[arg(long, default_value_t = 5)]
    rounds: usize,

    /// The seed of the symmetries
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// The binary to time [default: a release build of this package]
    #[arg(long)]
    sudoku: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    /// Solve, and prove the solution unique
    Solve,
    /// Stop at the first solution
    Any,
    /// Count up to two. A peer may print a solution in place of the count
    Count,
}

/// Checks that the file `output` has a correct answer for each board, one on each line.
fn verify(output: &Path, boards: &[Board], set: &PuzzleSet, mode: Mode) -> Result<()> {
    let text = fs::read_to_string(output)?;
    let lines = text.lines().count();
    ensure!(lines == boards.len(), "{lines} lines for {} puzzles", boards.len());
    for (index, (answer, board)) in text.lines().zip(boards).enumerate() {
        let mut words = answer.split([',', ':', ' ', '\t']);
        let is_right = match answer.trim_end_matches('+').parse::<u64>() {
            Ok(counted) if mode == Mode::Count => counted == set.solution_count(index),
            _ => {
                words.any(|word| board.is_solved_by(word.as_bytes()))
                    || set.solution_count(index) == 0
            }
        };
        if !is_right {
            bail!("wrong answer {answer} to {}", board.text.escape_ascii());
        }
    }
    Ok(())
}

/// Times the contenders on a set. Returns the number of puzzles in a run and each contender's best
/// time, which is `None` if it does not solve that kind of set.
///
/// The contenders are `sudoku`, the peers, the SAT peers and the variant peers, in that order.
fn best_times(
    set: &PuzzleSet,
    contenders: &[Contender],
    flags: &Flags,
) -> Result<(usize, Vec<Option<Duration>>)> {
    if let Some(file) = &set.variants_file {
        return Ok((
            set.puzzles.len(),
            variants::best_times(file, &set.puzzles, contenders, flags)?,
        ));
    }
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join("puzzles.txt"), folder.path().join("answers.txt"));
    let mut length = set.puzzles.len();
    // The set grows until one run of `sudoku` is long enough. That run counts as its first round.
    let (boards, first_time) = loop {
        let boards = set.repeated(length, flags.seed);
        let lines = boards.iter().flat_map(|board| [&board.text[..], b"\n"]);
        fs::write(&input, lines.collect::<Vec<_>>().concat())?;
        let time = contenders[0].time(&input, &output)?;
        let growth_needed = flags.seconds / time.as_secs_f64();
        if growth_needed <= 1.0 || length >= MAX_PUZZLES {
            break (boards, time);
        }
        length = (length * (1.2 * growth_needed).ceil() as usize).min(MAX_PUZZLES);
    };
    let mut best = vec![Duration::MAX; contenders.len() - flags.variant_peer.len()];
    for round in 0..flags.rounds.max(1) {
        for (index, (contender, best)) in contenders.iter().zip(&mut best).enumerate() {
            let time = match (round, index) {
                (0, 0) => first_time,
                _ if index > flags.peer.len() => contender.time_on_clauses(&boards, &output)?,
                _ => contender.time(&input, &output)?,
            };
            *best = time.min(*best);
            verify(&output, &boards, set, flags.mode)
                .with_context(|| format!("{} on {}", contender.name, set.name))?;
        }
    }
    let absent = flags.variant_peer.iter().map(|_| None);
    Ok((length, best.into_iter().map(Some).chain(absent).collect()))
}

fn main() -> Result<()> {
    let flags = Flags::parse();
    ensure!(flags.sat_peer.is_empty() || flags.mode == Mode::Any, "--sat-peer needs --mode any");
    let contenders =
        [&[Contender::sudoku(&flags)?], &flags.peer[..], &flags.sat_peer, &flags.variant_peer]
            .concat();
    let sets = if flags.files.is_empty() {
        PuzzleSet::generate(flags.seed)?
    } else {
        flags.files.iter().map(|path| PuzzleSet::read(path)).collect::<Result<_>>()?
    };
    let names: String =
        contenders.iter().map(|contender| format!(" {:>10} |", contender.name)).collect();
    println!(
        "Microseconds for each puzzle, with {}, best of {}:\n",
        instruction_set()?,
        flags.rounds
    );
    println!("| {:16} | {:>9} |{names} against the best |", "Set", "Puzzles");
    println!("|---|{}", "--:|".repeat(contenders.len() + 2));
    for set in &sets {
        let (length, times) = best_times(set, &contenders, &flags)?;
        let per_puzzle =
            |time: Duration| format!("{:.3}", time.as_secs_f64() * 1e6 / length as f64);
        let cells: String = times
            .iter()
            .map(|time| format!(" {:>10} |", time.map_or("-".into(), per_puzzle)))
            .collect();
        let best = times[1..].iter().flatten().min().zip(times[0]);
        let ratio =
            best.map_or("-".into(), |(best, own)| format!("{:.1}x", best.div_duration_f64(own)));
        println!("| {:16} | {length:9} |{cells} {ratio:>16} |", set.name);
    }
    Ok(())
}
