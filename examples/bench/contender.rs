//! A solver as a command line, and the time that one run of it takes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::board::Board;
use crate::{Flags, Mode, clauses};

/// A solver to time.
#[derive(Clone)]
pub(crate) struct Contender {
    pub(crate) name: String,
    /// The program and its arguments.
    pub(crate) words: Vec<String>,
}

impl Contender {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let (name, command) = text.split_once('=').context("expected NAME=COMMAND")?;
        let words: Vec<String> = command.split_whitespace().map(String::from).collect();
        ensure!(!words.is_empty(), "the command is empty");
        Ok(Self { name: name.into(), words })
    }

    pub(crate) fn sudoku(flags: &Flags) -> Result<Self> {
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

    /// Runs the solver once on `input`, with its answers going to `output`. Returns the time taken.
    pub(crate) fn time(&self, input: &Path, output: &Path) -> Result<Duration> {
        let mentions = |placeholder| self.words.iter().any(|word| word.contains(placeholder));
        let fill_placeholders = |word: &String| {
            word.replace("{input}", &input.to_string_lossy())
                .replace("{output}", &output.to_string_lossy())
        };
        // The previous output is deleted here, so that truncating it does not count towards a
        // contender's time.
        let results = fs::remove_file(output)
            .or_else(|error| if output.exists() { Err(error) } else { Ok(()) })
            .and_then(|()| File::create(output))?;
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(fill_placeholders)).stderr(Stdio::null());
        command.stdin(if mentions("{input}") { Stdio::null() } else { File::open(input)?.into() });
        command.stdout(if mentions("{output}") { Stdio::null() } else { results.into() });
        let start = Instant::now();
        command.status().with_context(|| format!("cannot run {}", self.name))?;
        Ok(start.elapsed())
    }

    /// Like `time`, for a SAT solver. The time to write its clauses and read its answers is not
    /// counted.
    pub(crate) fn time_on_clauses(&self, boards: &[Board], output: &Path) -> Result<Duration> {
        let input = output.with_extension("cnf");
        let mut total = Duration::ZERO;
        let mut grids = String::new();
        for board in boards {
            fs::write(&input, clauses::to_dimacs(board))?;
            total += self.time(&input, output)?;
            grids += &(clauses::solution(board, &fs::read_to_string(output)?) + "\n");
        }
        fs::write(output, grids)?;
        Ok(total)
    }
}

/// Builds `sudoku` in release mode, and returns the path of the binary.
fn build_release() -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    let status = cargo
        .args(["build", "--release", "--bin", "sudoku"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .status()?;
    ensure!(status.success(), "cannot build sudoku");
    let bench_binary = std::env::current_exe()?;
    Ok(bench_binary.ancestors().nth(3).context("no target folder")?.join("release/sudoku"))
}
