//! Code that the `cli` and `library` test programs share.
//!
//! - This file has known puzzles, random puzzles, readers that behave like pipes, and checks of
//!   explanations. It also has a solution checker and a simple solver that use no code of
//!   the library, so that they can be trusted to test it.
//! - `hints.rs` checks that the steps of a hint follow from their patterns, and are all needed.
//! - `overlapping.rs` makes random puzzles of overlapping grids, and checks their solutions.
//! - `rules.rs` makes random variant rules, and checks full grids against them.
//! - `variant_solver.rs` solves the variants that can be generated, and checks their cages and regions.

#![allow(dead_code, reason = "each test program uses a part")]

pub(crate) mod hints;
pub(crate) mod overlapping;
pub(crate) mod rules;
pub(crate) mod variant_solver;

use std::io::{Read, Write};

use chacha20::ChaCha8Rng;
use flate2::Compression;
use flate2::write::GzEncoder;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use sudoku::grid::Move;
use sudoku::logic::{Advice, Analyst, Candidate, Explanation, Step, Technique};
use sudoku::{Grid, Puzzle};

/// Arto Inkala's very hard puzzle, which needs nested chains.
pub(crate) const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub(crate) const INKALA_SOLVED: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
/// A position whose next digit needs an X-wing, after two easier steps that lead nowhere.
pub(crate) const STUCK: &str =
    "...15....67..49..5..5..3.4.159438267.2...1..9768925431..7..4.2.24......8..6312..4";
/// A puzzle whose hardest step is an XY-wing.
pub(crate) const WING: &str =
    "7.......4.41..6....5.7.319.....2..7..186.7.......3..5..7.3.126..86..5...2.......8";
pub(crate) const WING_SOLVED: &str =
    "763912584941856327852743196394528671518697432627134859479381265186275943235469718";
pub(crate) const SIX_SOLUTIONS: &str =
    "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..";
/// A puzzle with few givens and several solutions, on which backtracking is very slow.
pub(crate) const SPARSE: &str =
    "..1......2..........3......4.......5..5...6..6......4...71.3...8..........9.2....";

pub(crate) const KILLER: &str = include_str!("../../puzzles/killer.txt");
pub(crate) const JIGSAW: &str = include_str!("../../puzzles/jigsaw.txt");

pub(crate) type Random = ChaCha8Rng;

pub(crate) fn seeded_random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// A puzzle whose only givens are two 1s in the first row.
pub(crate) fn clashing_puzzle() -> String {
    format!("{:.<81}", "11")
}

/// Copies a line of cells, with `symbol` in place of the cell at `index`.
pub(crate) fn with_cell(line: &str, index: usize, symbol: char) -> String {
    format!("{}{symbol}{}", &line[..index], &line[index + 1..])
}

/// The rows of a line of cells.
pub(crate) fn rows(line: &str) -> Vec<&str> {
    let size = line.len().isqrt();
    (0..size).map(|row| &line[row * size..][..size]).collect()
}

/// Reorders the cells of a 9x9 grid so that they run box by box instead of row by row.
pub(crate) fn in_box_order(line: &str) -> String {
    let source = |index: usize| index / 27 * 27 + index % 9 / 3 * 9 + index / 9 % 3 * 3 + index % 3;
    (0..81).map(|index| &line[source(index)..][..1]).collect()
}

/// The height of the usual boxes, which are as square as possible and never taller than wide.
pub(crate) fn usual_box_rows(size: usize) -> usize {
    (1..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)).unwrap()
}

/// The houses of a cell in a grid with the usual boxes: its row, its column and its box. Houses are
/// numbered with all the rows first, then the columns, then the boxes.
fn houses(cell: usize, size: usize) -> [usize; 3] {
    let box_rows = usual_box_rows(size);
    let (row, column) = (cell / size, cell % size);
    [row, size + column, 2 * size + row / box_rows * box_rows + column / (size / box_rows)]
}

/// Whether `solution` keeps the givens and has the same symbols, each once, in every house.
pub(crate) fn is_solution(solution: &str, puzzle: &str) -> bool {
    let size = puzzle.len().isqrt();
    let mut seen = vec![0_u128; 3 * size];
    for (cell, symbol) in solution.bytes().enumerate() {
        for house in houses(cell, size) {
            seen[house] |= 1 << symbol;
        }
    }
    solution.len() == puzzle.len()
        && solution
            .bytes()
            .zip(puzzle.bytes())
            .all(|(symbol, given)| symbol != b'.' && (given == b'.' || given == symbol))
        && seen.iter().all(|&symbols| symbols == seen[0] && symbols.count_ones() as usize == size)
}

/// Checks that `text` has `count` lines, each with a puzzle, a tab and its solution.
#[track_caller]
pub(crate) fn assert_solutions_beside_puzzles(text: &str, count: usize) {
    let is_right = |line: &str| {
        line.split_once('\t').is_some_and(|(puzzle, solution)| is_solution(solution, puzzle))
    };
    assert!(text.lines().count() == count && text.lines().all(is_right), "{text}");
}

/// Finds up to `limit` solutions of a line of cells. It backtracks, and always fills the cell with
/// the fewest candidates next.
pub(crate) fn solutions(puzzle: &str, limit: usize) -> Vec<String> {
    fn search(
        cells: &mut [u8],
        used: &mut [u32],
        houses_by_cell: &[[usize; 3]],
        limit: usize,
        found: &mut Vec<String>,
    ) {
        let taken =
            |cell: usize| houses_by_cell[cell].iter().fold(0, |taken, &house| taken | used[house]);
        let Some(cell) = (0..cells.len())
            .filter(|&cell| cells[cell] == b'.')
            .max_by_key(|&cell| taken(cell).count_ones())
        else {
            found.push(String::from_utf8(cells.to_vec()).unwrap());
            return;
        };
        let taken = taken(cell);
        for digit in (1..=used.len() as u32 / 3).filter(|digit| taken >> digit & 1 == 0) {
            if found.len() < limit {
                cells[cell] = char::from_digit(digit, 36).unwrap().to_ascii_uppercase() as u8;
                for house in houses_by_cell[cell] {
                    used[house] ^= 1 << digit;
                }
                search(cells, used, houses_by_cell, limit, found);
                for house in houses_by_cell[cell] {
                    used[house] ^= 1 << digit;
                }
            }
        }
        cells[cell] = b'.';
    }
    let size = puzzle.len().isqrt();
    let houses_by_cell: Vec<_> = (0..puzzle.len()).map(|cell| houses(cell, size)).collect();
    let mut used = vec![0; 3 * size];
    let mut found = Vec::new();
    for (cell, digit) in
        puzzle.chars().enumerate().filter_map(|(cell, symbol)| Some((cell, symbol.to_digit(36)?)))
    {
        for house in houses_by_cell[cell] {
            if used[house] >> digit & 1 == 1 {
                return found;
            }
            used[house] |= 1 << digit;
        }
    }
    search(&mut puzzle.as_bytes().to_vec(), &mut used, &houses_by_cell, limit, &mut found);
    found
}

/// A full grid: a regular pattern with its digits, its bands and its rows shuffled.
pub(crate) fn full_grid(size: usize, random: &mut Random) -> String {
    let box_rows = usual_box_rows(size);
    let mut symbols: Vec<char> = (1..=size as u32)
        .map(|digit| char::from_digit(digit, 36).unwrap().to_ascii_uppercase())
        .collect();
    symbols.shuffle(random);
    let mut bands: Vec<Vec<usize>> = (0..size / box_rows)
        .map(|band| (band * box_rows..(band + 1) * box_rows).collect())
        .collect();
    bands.shuffle(random);
    for band in &mut bands {
        band.shuffle(random);
    }
    let row = |row: usize| {
        (0..size).map(move |column| {
            (row % box_rows * (size / box_rows) + row / box_rows + column) % size
        })
    };
    bands.concat().into_iter().flat_map(row).map(|digit| symbols[digit]).collect()
}

/// Keeps each cell of `grid` with the probability `keep`, and makes the others blank.
pub(crate) fn with_random_blanks(grid: &str, keep: f64, random: &mut Random) -> String {
    grid.chars().map(|symbol| if random.random_bool(keep) { symbol } else { '.' }).collect()
}

/// Random puzzles with one solution, several or none. Every third puzzle has one cell overwritten
/// with a random digit, which usually leaves it without a solution.
pub(crate) fn assorted_puzzles(size: usize, count: usize, random: &mut Random) -> Vec<String> {
    let puzzle = |index: usize| {
        let grid = full_grid(size, random);
        let puzzle = with_random_blanks(&grid, random.random_range(0.42..0.62), random);
        let random_digit = grid.chars().nth(random.random_range(0..size)).unwrap();
        if index % 3 == 2 {
            with_cell(&puzzle, random.random_range(0..grid.len()), random_digit)
        } else {
            puzzle
        }
    };
    (0..count).map(puzzle).collect()
}

pub(crate) fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A reader that returns its bytes in chunks of random length, as a pipe may.
pub(crate) struct ChunkedReader<'a> {
    bytes: &'a [u8],
    /// Every chunk is shorter than this.
    chunk_limit: usize,
    random: Random,
}

impl<'a> ChunkedReader<'a> {
    /// Each read returns a few bytes at most.
    pub(crate) fn short_chunks(bytes: &'a [u8], random: Random) -> Self {
        Self { bytes, chunk_limit: 8, random }
    }

    /// Each read returns a few lines at most.
    pub(crate) fn long_chunks(bytes: &'a [u8], random: Random) -> Self {
        Self { bytes, chunk_limit: 200, random }
    }
}

impl Read for ChunkedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = self.random.random_range(1..self.chunk_limit).min(buffer.len());
        self.bytes.read(&mut buffer[..length])
    }
}

/// A reader that returns each text in turn, followed by a `WouldBlock` error. That error is how the
/// command line reports a pause in a pipe.
pub(crate) struct PausingReader<'a>(pub(crate) Vec<&'a [u8]>);

impl Read for PausingReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        match self.0.first_mut() {
            None => Ok(0),
            Some([]) => {
                self.0.remove(0);
                Err(std::io::ErrorKind::WouldBlock.into())
            }
            Some(text) => text.read(buffer),
        }
    }
}

/// Explains a classic puzzle, and checks that no step is wrong or a guess, and that the steps solve it.
pub(crate) fn checked_explanation(puzzle: &Puzzle) -> Explanation {
    let explanation = Analyst::new().explain(puzzle).unwrap();
    let line = puzzle.givens().to_string();
    assert_steps_reach(&explanation.steps, puzzle, &explanation.solution);
    assert!(!explanation.difficulty.techniques.contains(&Technique::BruteForce), "{line}");
    assert!(is_solution(&explanation.solution.to_string(), &line), "{line}");
    explanation
}

/// Checks that each step does something, that none goes against the solution, and that they reach it.
#[track_caller]
pub(crate) fn assert_steps_reach(steps: &[Step], puzzle: &Puzzle, solution: &Grid) {
    let mut grid = puzzle.givens().clone();
    for step in steps {
        let is_true = |candidate: Candidate| solution[candidate.cell] == Some(candidate.digit);
        let is_sound = step.placed().is_none_or(is_true) && !step.removed().any(is_true);
        let has_effect = step.placed().is_some() || step.removed().next().is_some();
        assert!(
            is_sound && has_effect && step.technique().can_rate(step.rating()),
            "{} in {puzzle}",
            step.technique()
        );
        if let Some(placed) = step.placed() {
            grid.set(placed.cell, Some(placed.digit));
        }
    }
    assert_eq!(&grid, solution, "{puzzle}");
}

/// The steps of all the hints for a puzzle of any kind, if the digit of each is filled in.
pub(crate) fn all_hints(puzzle: &Puzzle) -> Vec<Step> {
    let (mut progress, mut all_steps) = (puzzle.clone(), Vec::new());
    while !progress.givens().is_full() {
        let Ok(Advice::Onward(steps)) = Analyst::new().hint(puzzle, &progress) else {
            panic!("{progress}")
        };
        let placed = steps[steps.len() - 1].placed().unwrap();
        progress = progress.after(Move::Place(placed.cell, placed.digit));
        all_steps.extend(steps);
    }
    all_steps
}
