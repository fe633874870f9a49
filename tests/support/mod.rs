//! What the tests share: known puzzles, and a checker and a counter that owe nothing to the library.

#![allow(dead_code, reason = "each test program uses a part")]

pub(crate) mod rules;

use std::collections::BTreeMap;
use std::io::Read;

use chacha20::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use sudoku::Puzzle;
use sudoku::logic::{Advice, Analyst, Explanation, Step, Technique};
use sudoku::solver::Solver;

pub(crate) const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub(crate) const INKALA_SOLVED: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
pub(crate) const WING: &str =
    "7.......4.41..6....5.7.319.....2..7..186.7.......3..5..7.3.126..86..5...2.......8";
pub(crate) const WING_SOLVED: &str =
    "763912584941856327852743196394528671518697432627134859479381265186275943235469718";
pub(crate) const SIX_SOLUTIONS: &str =
    "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..";
pub(crate) const SPARSE: &str =
    "..1......2..........3......4.......5..5...6..6......4...71.3...8..........9.2....";

pub(crate) type Random = ChaCha8Rng;

pub(crate) fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// `11` and 79 blanks.
pub(crate) fn clashing() -> String {
    format!("{:.<81}", "11")
}

/// A line of cells with one replaced.
pub(crate) fn with_cell(line: &str, index: usize, symbol: char) -> String {
    format!("{}{symbol}{}", &line[..index], &line[index + 1..])
}

/// The rows of a line of cells.
pub(crate) fn rows(line: &str) -> Vec<&str> {
    let size = line.len().isqrt();
    (0..size).map(|row| &line[row * size..][..size]).collect()
}

/// The row, column and box of a cell, in a grid with the usual boxes.
fn houses(cell: usize, size: usize) -> [usize; 3] {
    let tall = (1..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)).unwrap();
    let (row, column) = (cell / size, cell % size);
    [row, size + column, 2 * size + row / tall * tall + column / (size / tall)]
}

/// Whether `solution` keeps the givens and has the same symbols, each once, in every house.
pub(crate) fn is_solution(solution: &str, puzzle: &str) -> bool {
    let size = puzzle.len().isqrt();
    let mut seen = vec![0_u128; 3 * size];
    for (cell, symbol) in solution.bytes().enumerate() {
        houses(cell, size).into_iter().for_each(|house| seen[house] |= 1 << symbol);
    }
    solution.len() == puzzle.len()
        && solution
            .bytes()
            .zip(puzzle.bytes())
            .all(|(symbol, given)| symbol != b'.' && (given == b'.' || given == symbol))
        && seen.iter().all(|&symbols| symbols == seen[0] && symbols.count_ones() as usize == size)
}

/// Checks that a text has so many lines, each with a puzzle, a tab and its solution.
#[track_caller]
pub(crate) fn assert_solutions_beside_puzzles(text: &str, count: usize) {
    let is_right = |line: &str| {
        line.split_once('\t').is_some_and(|(puzzle, solution)| is_solution(solution, puzzle))
    };
    assert!(text.lines().count() == count && text.lines().all(is_right), "{text}");
}

/// The solutions of a line of cells, up to `limit`, by backtracking in the tightest cell.
pub(crate) fn solutions(puzzle: &str, limit: usize) -> Vec<String> {
    fn search(
        cells: &mut [u8],
        used: &mut [u32],
        homes: &[[usize; 3]],
        limit: usize,
        found: &mut Vec<String>,
    ) {
        let taken = |cell: usize| homes[cell].iter().fold(0, |taken, &house| taken | used[house]);
        let Some(cell) = (0..cells.len())
            .filter(|&cell| cells[cell] == b'.')
            .max_by_key(|&cell| taken(cell).count_ones())
        else {
            return found.push(String::from_utf8(cells.to_vec()).unwrap());
        };
        let taken = taken(cell);
        for digit in (1..=used.len() as u32 / 3).filter(|digit| taken >> digit & 1 == 0) {
            if found.len() < limit {
                cells[cell] = char::from_digit(digit, 36).unwrap().to_ascii_uppercase() as u8;
                homes[cell].iter().for_each(|&house| used[house] ^= 1 << digit);
                search(cells, used, homes, limit, found);
                homes[cell].iter().for_each(|&house| used[house] ^= 1 << digit);
            }
        }
        cells[cell] = b'.';
    }
    let size = puzzle.len().isqrt();
    let homes: Vec<_> = (0..puzzle.len()).map(|cell| houses(cell, size)).collect();
    let (mut used, mut found) = (vec![0; 3 * size], Vec::new());
    for (cell, digit) in
        puzzle.chars().enumerate().filter_map(|(cell, symbol)| Some((cell, symbol.to_digit(36)?)))
    {
        for house in homes[cell] {
            if used[house] >> digit & 1 == 1 {
                return found;
            }
            used[house] |= 1 << digit;
        }
    }
    search(&mut puzzle.as_bytes().to_vec(), &mut used, &homes, limit, &mut found);
    found
}

/// A full grid: a regular pattern with its digits, its bands and its rows shuffled.
pub(crate) fn full_grid(size: usize, random: &mut Random) -> String {
    let tall = (1..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)).unwrap();
    let mut symbols: Vec<char> = (1..=size as u32)
        .map(|digit| char::from_digit(digit, 36).unwrap().to_ascii_uppercase())
        .collect();
    symbols.shuffle(random);
    let mut bands: Vec<Vec<usize>> =
        (0..size / tall).map(|band| (band * tall..(band + 1) * tall).collect()).collect();
    bands.shuffle(random);
    bands.iter_mut().for_each(|band| band.shuffle(random));
    let row = |row: usize| {
        (0..size).map(move |column| (row % tall * (size / tall) + row / tall + column) % size)
    };
    bands.concat().into_iter().flat_map(row).map(|digit| symbols[digit]).collect()
}

/// `grid` with each cell kept by this chance.
pub(crate) fn thinned(grid: &str, keep: f64, random: &mut Random) -> String {
    grid.chars().map(|symbol| if random.random_bool(keep) { symbol } else { '.' }).collect()
}

/// Puzzles with one solution, with several, and (where a given is then changed) mostly with none.
pub(crate) fn assorted(size: usize, count: usize, random: &mut Random) -> Vec<String> {
    let puzzle = |nth: usize| {
        let grid = full_grid(size, random);
        let puzzle = thinned(&grid, random.random_range(0.42..0.62), random);
        let stray = grid.chars().nth(random.random_range(0..size)).unwrap();
        if nth % 3 == 2 {
            with_cell(&puzzle, random.random_range(0..grid.len()), stray)
        } else {
            puzzle
        }
    };
    (0..count).map(puzzle).collect()
}

/// Hands out its bytes a few at a time, as a pipe may.
pub(crate) struct Trickle<'a>(pub(crate) &'a [u8], pub(crate) Random);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = self.1.random_range(1..8).min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

/// Gives each text in turn, and reports a pause after each, as the command line does on a pipe.
pub(crate) struct Pausing<'a>(pub(crate) Vec<&'a [u8]>);

impl Read for Pausing<'_> {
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

/// Checks that no step of a puzzle's explanation is wrong or a guess, and that they solve it.
pub(crate) fn checked_explanation(puzzle: &Puzzle) -> Explanation {
    let explanation = Analyst::new().explain(puzzle).unwrap();
    let (line, mut grid) = (puzzle.givens().to_string(), puzzle.givens().clone());
    for step in &explanation.steps {
        assert!(
            step.technique() != Technique::BruteForce && step.technique().can_rate(step.rating()),
            "{line}"
        );
        assert!(
            step.removed().all(|gone| explanation.solution.get(gone.cell) != Some(gone.digit)),
            "{line}"
        );
        step.placed().into_iter().for_each(|placed| grid.set(placed.cell, Some(placed.digit)));
    }
    assert!(grid == explanation.solution && is_solution(&grid.to_string(), &line), "{line}");
    explanation
}

/// Fills in each hint's digit until the puzzle is solved, and returns all the steps on the way.
/// No step may be wrong, and a cell with one candidate is never explained by more than a single.
pub(crate) fn checked_hints(puzzle: &Puzzle) -> Vec<Step> {
    let (line, mut grid, mut all) =
        (puzzle.givens().to_string(), puzzle.givens().clone(), Vec::new());
    let solution = Solver::new().solve(puzzle).solution().unwrap().clone();
    while !grid.is_full() {
        let progress = Puzzle::from(grid.clone());
        let Ok(Advice::Onward(steps)) = Analyst::new().hint(puzzle, &progress) else {
            panic!("{line}")
        };
        let mut left: BTreeMap<_, _> = (grid.shape().cells().filter(|&cell| grid[cell].is_none()))
            .map(|cell| (cell, progress.candidates(cell)))
            .collect();
        for step in &steps {
            let has_single = left.values().any(|digits| digits.len() == 1);
            assert!(step.technique().is_single() || !has_single, "{line} at {grid}");
            assert!(
                step.technique() != Technique::BruteForce
                    && step.technique().can_rate(step.rating())
            );
            for gone in step.removed() {
                assert!(
                    solution[gone.cell] != Some(gone.digit)
                        && left[&gone.cell].contains(gone.digit),
                    "{line}"
                );
                *left.get_mut(&gone.cell).unwrap() -= gone.digit;
            }
        }
        assert_eq!(steps.iter().position(|step| step.placed().is_some()), Some(steps.len() - 1));
        let placed = steps[steps.len() - 1].placed().unwrap();
        grid.set(placed.cell, Some(placed.digit));
        all.extend(steps);
    }
    assert!(is_solution(&grid.to_string(), &line), "{line}");
    all
}
