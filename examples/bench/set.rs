//! The puzzles for one row of the results table, either read from a file or generated.

use std::cell::OnceCell;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chacha20::ChaCha8Rng;
use rand::SeedableRng;
use sudoku::Puzzle;
use sudoku::generator::{Generator, Symmetry};
use sudoku::parser::Reader;
use sudoku::solver::Solver;

use crate::board::Board;

/// The number of puzzles in a generated set.
const GENERATED_PUZZLES: usize = 2000;

pub(crate) struct PuzzleSet {
    pub(crate) name: String,
    pub(crate) puzzles: Vec<Puzzle>,
    /// The path of the file, if it contains variants. In that case `boards` is empty.
    pub(crate) variants_file: Option<PathBuf>,
    boards: Vec<Board>,
    counts: OnceCell<Vec<u64>>,
}

impl PuzzleSet {
    fn new(name: &str, puzzles: Vec<Puzzle>) -> Result<Self> {
        let boards = puzzles
            .iter()
            .map(Board::from_puzzle)
            .collect::<Result<_>>()
            .context(name.to_owned())?;
        Ok(Self {
            name: name.into(),
            puzzles,
            variants_file: None,
            boards,
            counts: OnceCell::new(),
        })
    }

    /// The number of solutions, up to two, of the puzzle at this index of the repeated set.
    /// Solutions are counted only on first use, because a hard set takes a long time.
    pub(crate) fn solution_count(&self, index: usize) -> u64 {
        let count_all = || Solver::new().count_batch(&self.puzzles, 2);
        let counts =
            self.counts.get_or_init(|| count_all().iter().map(|count| count.found()).collect());
        counts[index % counts.len()]
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let read = || -> Result<Vec<Puzzle>> {
            Reader::new(File::open(path)?).map(|entry| Ok(entry?.puzzle)).collect()
        };
        let puzzles = read().with_context(|| format!("cannot read {}", path.display()))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if puzzles.iter().all(|puzzle| puzzle.rules().is_empty()) {
            Self::new(&name, puzzles)
        } else {
            Ok(Self { puzzles, variants_file: Some(path.into()), ..Self::new(&name, Vec::new())? })
        }
    }

    /// The sets that are used when no file is given.
    pub(crate) fn generate(seed: u64) -> Result<Vec<Self>> {
        let make = |name, symmetry| {
            let generator = Generator::new(seed).symmetry(symmetry);
            let puzzles: Vec<Puzzle> = generator
                .puzzles()?
                .take(GENERATED_PUZZLES)
                .map(|generated| generated.puzzle)
                .collect();
            Self::new(name, puzzles)
        };
        [make("minimal", Symmetry::None), make("symmetric", Symmetry::Rotate90)]
            .into_iter()
            .collect()
    }

    /// Repeats the set until it has `length` puzzles, each under its own random symmetry.
    pub(crate) fn repeated(&self, length: usize, seed: u64) -> Vec<Board> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        self.boards.iter().cycle().take(length).map(|board| board.shuffled(&mut random)).collect()
    }
}
