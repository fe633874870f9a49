//! The puzzles for one row of the table: read from a file, or made on the spot.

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

/// The size of a set that is made on the spot.
const MADE_PUZZLES: usize = 2000;

pub(crate) struct Set {
    pub(crate) name: String,
    pub(crate) puzzles: Vec<Puzzle>,
    /// The file, if it has variants. Those have no boards.
    pub(crate) variants: Option<PathBuf>,
    boards: Vec<Board>,
    counts: OnceCell<Vec<u64>>,
}

impl Set {
    fn new(name: &str, puzzles: Vec<Puzzle>) -> Result<Self> {
        let boards =
            puzzles.iter().map(Board::of).collect::<Result<_>>().context(name.to_owned())?;
        Ok(Self { name: name.into(), puzzles, variants: None, boards, counts: OnceCell::new() })
    }

    /// The solutions, up to two, of a puzzle of the repeated set. The set is counted only when
    /// first asked, since a hard one takes long.
    pub(crate) fn count(&self, nth: usize) -> u64 {
        let count_all = || Solver::new().count_batch(&self.puzzles, 2);
        let counts = self.counts.get_or_init(|| count_all().iter().map(|it| it.found()).collect());
        counts[nth % counts.len()]
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let read = || -> Result<Vec<Puzzle>> {
            Reader::new(File::open(path)?).map(|entry| Ok(entry?.puzzle)).collect()
        };
        let puzzles = read().with_context(|| format!("cannot read {}", path.display()))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        match puzzles.iter().all(|puzzle| puzzle.rules().is_empty()) {
            true => Self::new(&name, puzzles),
            false => {
                Ok(Self { puzzles, variants: Some(path.into()), ..Self::new(&name, Vec::new())? })
            }
        }
    }

    pub(crate) fn made(seed: u64) -> Result<Vec<Self>> {
        let make = |name, symmetry| {
            let generator = Generator::new(seed).symmetry(symmetry);
            let puzzles: Vec<Puzzle> =
                generator.puzzles()?.take(MADE_PUZZLES).map(|made| made.puzzle).collect();
            Self::new(name, puzzles)
        };
        [make("minimal", Symmetry::None), make("symmetric", Symmetry::Rotate90)]
            .into_iter()
            .collect()
    }

    /// The set over and over, each puzzle under a symmetry of its own.
    pub(crate) fn repeated(&self, length: usize, seed: u64) -> Vec<Board> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        self.boards.iter().cycle().take(length).map(|board| board.shuffled(&mut random)).collect()
    }
}
