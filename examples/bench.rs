//! Times `sudoku` against other solvers, as whole processes, and verifies every answer.
//!
//! ```text
//! cargo run --release --example bench
//! cargo run --release --example bench -- hard.txt --peer 'other=other-solver {input} {output}'
//! ```
//!
//! Each set is repeated under seeded random symmetries until a run is long enough to time. The
//! commands then run in turn, several times over, and the best time of each is kept.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::{Parser, ValueEnum};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku::generator::{Generator, Symmetry};
use sudoku::parser::Reader;
use sudoku::solver::Solver;
use sudoku::{Puzzle, Shape};

/// The cells of a 9x9 grid as text, with `.` for a blank.
type Line = [u8; 81];

/// Slower peers take many times as long, so a set stops growing here.
const MOST_PUZZLES: usize = 2_000_000;

#[derive(Parser)]
struct Flags {
    /// Files of 9x9 puzzles [default: puzzles that are made on the spot]
    files: Vec<PathBuf>,

    /// Another solver. {input} and {output} stand for its files; without them it gets pipes
    #[arg(long, value_name = "NAME=COMMAND", value_parser = Contender::parse)]
    peer: Vec<Contender>,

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

#[derive(Clone)]
struct Contender {
    name: String,
    words: Vec<String>,
}

impl Contender {
    fn parse(text: &str) -> Result<Self> {
        let (name, command) = text.split_once('=').context("expected NAME=COMMAND")?;
        let words: Vec<String> = command.split_whitespace().map(String::from).collect();
        ensure!(!words.is_empty(), "the command is empty");
        Ok(Self { name: name.into(), words })
    }

    fn sudoku(flags: &Flags) -> Result<Self> {
        let binary = flags.sudoku.clone().map_or_else(build_release, Ok)?;
        let task = match flags.mode {
            Mode::Solve => "solve",
            Mode::Any => "solve --any",
            Mode::Count => "count --limit 2",
        };
        let mut contender =
            Self::parse(&format!("sudoku={task} -q -j{} {{input}}", flags.threads))?;
        contender.words.insert(0, binary.to_string_lossy().into());
        Ok(contender)
    }

    fn time(&self, input: &Path, output: &Path) -> Result<Duration> {
        let mentions = |placeholder| self.words.iter().any(|word| word.contains(placeholder));
        let fill = |word: &String| {
            word.replace("{input}", &input.to_string_lossy())
                .replace("{output}", &output.to_string_lossy())
        };
        // Freeing the last output is nobody's work.
        let results = fs::remove_file(output)
            .or_else(|error| if output.exists() { Err(error) } else { Ok(()) })
            .and_then(|()| File::create(output))?;
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(fill)).stderr(Stdio::null());
        command.stdin(if mentions("{input}") { Stdio::null() } else { File::open(input)?.into() });
        command.stdout(if mentions("{output}") { Stdio::null() } else { results.into() });
        let start = Instant::now();
        command.status().with_context(|| format!("cannot run {}", self.name))?;
        Ok(start.elapsed())
    }
}

fn build_release() -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    let built = cargo
        .args(["build", "--release", "--bin", "sudoku"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .status()?;
    ensure!(built.success(), "cannot build sudoku");
    let this = std::env::current_exe()?;
    Ok(this.ancestors().nth(3).context("no target folder")?.join("release/sudoku"))
}

struct Set {
    name: String,
    puzzles: Vec<Line>,
    /// The solutions of each puzzle, up to two.
    counts: Vec<u64>,
}

impl Set {
    fn new(name: &str, puzzles: &[Puzzle]) -> Result<Self> {
        let is_plain = |puzzle: &Puzzle| puzzle.shape() == Shape::CLASSIC && !puzzle.has_marks();
        ensure!(
            !puzzles.is_empty() && puzzles.iter().all(is_plain),
            "{name} must hold 9x9 puzzles without pencil marks"
        );
        let lines =
            puzzles.iter().map(|puzzle| Ok(puzzle.givens().to_string().as_bytes().try_into()?));
        let counts =
            Solver::new().count_batch(puzzles, 2).into_iter().map(|count| count.found()).collect();
        Ok(Self { name: name.into(), puzzles: lines.collect::<Result<_>>()?, counts })
    }

    fn read(path: &Path) -> Result<Self> {
        let read = || -> Result<Vec<Puzzle>> {
            Reader::new(File::open(path)?).map(|entry| Ok(entry?.puzzle)).collect()
        };
        let puzzles = read().with_context(|| format!("cannot read {}", path.display()))?;
        Self::new(&path.file_stem().unwrap_or_default().to_string_lossy(), &puzzles)
    }

    fn made(seed: u64) -> Result<Vec<Self>> {
        let make = |name, symmetry| {
            let generator = Generator::new(seed).symmetry(symmetry);
            let puzzles: Vec<Puzzle> =
                generator.puzzles()?.take(2000).map(|made| made.puzzle).collect();
            Self::new(name, &puzzles)
        };
        [make("minimal", Symmetry::None), make("symmetric", Symmetry::Rotate90)]
            .into_iter()
            .collect()
    }

    /// The set over and over, each puzzle under a symmetry of its own.
    fn repeated(&self, length: usize, seed: u64) -> Vec<Line> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        self.puzzles
            .iter()
            .cycle()
            .take(length)
            .map(|puzzle| shuffled(puzzle, &mut random))
            .collect()
    }
}

fn shuffled(puzzle: &Line, random: &mut ChaCha8Rng) -> Line {
    let mut line_order = || {
        let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        bands.shuffle(random);
        bands.iter_mut().for_each(|band| band.shuffle(random));
        bands.concat()
    };
    let (rows, columns) = (line_order(), line_order());
    let (row_step, column_step) = if random.random() { (9, 1) } else { (1, 9) };
    let mut digits = *b"123456789";
    digits.shuffle(random);
    std::array::from_fn(|cell| {
        match puzzle[rows[cell / 9] * row_step + columns[cell % 9] * column_step] {
            b'.' => b'.',
            digit => digits[usize::from(digit - b'1')],
        }
    })
}

/// Checks a solution against the rules and the givens, without the library's help.
fn is_solution(grid: &[u8], puzzle: &Line) -> bool {
    let mut houses = [0_u16; 27];
    for (cell, (&digit, &given)) in grid.iter().zip(puzzle).enumerate() {
        if !(b'1'..=b'9').contains(&digit) || (given != b'.' && given != digit) {
            return false;
        }
        for house in [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3] {
            houses[house] |= 1 << (digit - b'1');
        }
    }
    houses == [0x1ff; 27]
}

fn verify(output: &Path, puzzles: &[Line], counts: &[u64], mode: Mode) -> Result<()> {
    let text = fs::read_to_string(output)?;
    ensure!(
        text.lines().count() == puzzles.len(),
        "{} lines for {} puzzles",
        text.lines().count(),
        puzzles.len()
    );
    for ((answer, puzzle), &count) in text.lines().zip(puzzles).zip(counts.iter().cycle()) {
        let mut grids =
            answer.split([',', ':', ' ', '\t']).filter(|word| word.len() == puzzle.len());
        let is_right = match answer.trim_end_matches('+').parse::<u64>() {
            Ok(counted) if mode == Mode::Count => counted == count,
            _ => grids.any(|grid| is_solution(grid.as_bytes(), puzzle)) == (count > 0),
        };
        if !is_right {
            bail!("wrong answer {answer} to {}", puzzle.escape_ascii());
        }
    }
    Ok(())
}

/// The number of puzzles in a run, and each contender's best time for them.
fn race(set: &Set, contenders: &[Contender], flags: &Flags) -> Result<(usize, Vec<Duration>)> {
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join("puzzles.txt"), folder.path().join("answers.txt"));
    let mut length = set.puzzles.len();
    let puzzles = loop {
        let puzzles = set.repeated(length, flags.seed);
        fs::write(&input, [puzzles.join(&b'\n'), vec![b'\n']].concat())?;
        let shortfall = flags.seconds / contenders[0].time(&input, &output)?.as_secs_f64();
        if shortfall <= 1.0 || length >= MOST_PUZZLES {
            break puzzles;
        }
        length = (length * (1.2 * shortfall).ceil() as usize).min(MOST_PUZZLES);
    };
    let mut best = vec![Duration::MAX; contenders.len()];
    for _ in 0..flags.rounds.max(1) {
        for (contender, best) in contenders.iter().zip(&mut best) {
            *best = contender.time(&input, &output)?.min(*best);
            verify(&output, &puzzles, &set.counts, flags.mode)
                .with_context(|| format!("{} on {}", contender.name, set.name))?;
        }
    }
    Ok((length, best))
}

fn main() -> Result<()> {
    let flags = Flags::parse();
    let contenders = [vec![Contender::sudoku(&flags)?], flags.peer.clone()].concat();
    let sets = if flags.files.is_empty() {
        Set::made(flags.seed)?
    } else {
        flags.files.iter().map(|path| Set::read(path)).collect::<Result<_>>()?
    };
    let names: String =
        contenders.iter().map(|contender| format!(" {:>10} |", contender.name)).collect();
    println!("Microseconds for each puzzle, best of {}:\n", flags.rounds);
    println!("| {:16} | {:>9} |{names} against the best |", "Set", "Puzzles");
    println!("|---|{}", "--:|".repeat(contenders.len() + 2));
    for set in &sets {
        let (length, times) = race(set, &contenders, &flags)?;
        let cells: String = times
            .iter()
            .map(|time| format!(" {:10.3} |", time.as_secs_f64() * 1e6 / length as f64))
            .collect();
        let ratio = times[1..]
            .iter()
            .min()
            .map_or("-".into(), |best| format!("{:.1}x", best.div_duration_f64(times[0])));
        println!("| {:16} | {length:9} |{cells} {ratio:>16} |", set.name);
    }
    Ok(())
}
