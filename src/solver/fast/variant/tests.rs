//! Tests each method of the engine, and every SIMD back end that this CPU can run, against the
//! reference solver.

use std::num::NonZeroUsize;

use chacha20::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::builder::GridBuilder;
use super::encoding::Encoding;
use super::model::Model;
use super::search::{self, Schedule, SearchRequest};
use super::{COMMON_LANES, relaxation, request_for_all};
use crate::grid::{Cell, Grid, Puzzle, testing};
use crate::solver::fast::effort::Effort;
use crate::solver::fast::learning::WantedSolution;
use crate::solver::fast::simd::level;
use crate::solver::types::halt::{Deadline, Halt};
use crate::solver::{Engine, Solver};

/// Together these puzzles use every kind of constraint, and they have enough solutions to need more
/// than one round.
const PUZZLES: [&str; 4] = [
    "12..................................; cage 9: r2c1 r2c2 r3c1; cage 17: r4c4 r4c5 r5c4 r5c5 r6c4; \
     sum 14: r1c6 r2c5 r3c4 r4c3; sandwich 5: r3; quadruple 3: r5c1 r5c2 r6c1 r6c2",
    "1..4................................; anti-king; between: r2c1 r2c2 r3c3; thermo: r4c1 r4c2 r5c2; \
     arrow 2: r1c1 r1c2 r2c4 r3c4 r3c5 r4c6; group: r2c6 r5c3 r6c1",
    "123......................; regions: 1112211322433324435544555",
    "123456..............................; sandwich 0: c2; renban: r2c1 r3c1 r4c2; whisper 2: r3c4 r4c5 r5c5; \
     quadruple 2 2: r4c3 r4c4 r5c3 r5c4; region-sum: r5c1 r6c2 r6c3 r6c4 r6c5",
];

/// A schedule that comes to the relaxation and to clause learning as soon as possible.
const HASTY: Schedule = Schedule {
    restarts: &[],
    sweeps: 2,
    rounds_before_relaxation: 0,
    rounds_before_learning: 0,
    learning_work: 100_000,
};

fn unlimited() -> Effort {
    Effort::until(Deadline::default())
}

/// The solutions of a puzzle by the reference solver, in ascending order.
fn reference_solutions(puzzle: &Puzzle) -> Vec<Grid> {
    let mut solutions = Vec::new();
    let keep = |grid: &Grid| {
        solutions.push(grid.clone());
        std::ops::ControlFlow::Continue(())
    };
    Solver::new().engine(Engine::Dfs).for_each_solution(puzzle, keep).unwrap();
    solutions
}

/// The number of solutions that a search counts, and those that it visits. `adjust` changes a request
/// for all of them.
fn search(puzzle: &Puzzle, adjust: impl Fn(SearchRequest) -> SearchRequest) -> (u64, Vec<Grid>) {
    let (candidates, mut visited) = (puzzle.to_candidates(), Vec::new());
    let request = adjust(request_for_all(&candidates, unlimited()));
    let (count, result) = search::run(&candidates, request, &mut |grid| {
        visited.push(grid.clone());
        Ok(())
    });
    assert_eq!(result, Ok(()), "{puzzle}");
    (count, visited)
}

fn sorted(mut grids: Vec<Grid>) -> Vec<Grid> {
    grids.sort_unstable();
    grids
}

/// The model of a puzzle, without any implied constraints.
fn stated_model(puzzle: &Puzzle) -> Model {
    let mut builder = GridBuilder::for_grid(puzzle.shape());
    builder.add_puzzle(&puzzle.to_candidates());
    builder.model
}

/// The starting candidates of a puzzle, as the relaxation narrows them.
fn relaxed(puzzle: &Puzzle) -> Option<Box<[u16]>> {
    let request = request_for_all(&puzzle.to_candidates(), unlimited()).short_round(0);
    relaxation::narrow(&stated_model(puzzle), request)
}

/// The rule that some cells add up to `sum`.
fn sum_rule(sum: usize, cells: impl IntoIterator<Item = Cell>) -> String {
    format!("; sum {sum}:{}", cells.into_iter().map(|cell| format!(" {cell}")).collect::<String>())
}

#[test]
fn every_back_end_finds_the_solutions_of_the_reference_in_one_order() {
    for puzzle in PUZZLES.map(testing::puzzle) {
        let expected = reference_solutions(&puzzle);
        let mut orders = Vec::new();
        for (name, level) in level::available() {
            let (count, _) = search(&puzzle, |all| SearchRequest { level, wanted: 0, ..all });
            assert_eq!(count, expected.len() as u64, "{name}: {puzzle}");
            let max_lanes = COMMON_LANES;
            orders.push(search(&puzzle, |all| SearchRequest { level, max_lanes, ..all }).1);
        }
        assert!(!expected.is_empty() && orders.iter().all(|order| *order == orders[0]), "{puzzle}");
        assert_eq!(sorted(orders.swap_remove(0)), expected, "{puzzle}");
    }
}

#[test]
fn the_encoding_has_the_solutions_of_the_reference() {
    for puzzle in PUZZLES.map(testing::puzzle) {
        let encoding = Encoding::new(&stated_model(&puzzle)).unwrap();
        let (mut learning, mut solutions) = (encoding.learning(), Vec::new());
        while learning.solve(WantedSolution::Any, unlimited()).unwrap() {
            solutions.push(encoding.solution(&learning));
            encoding.forbid(&solutions[solutions.len() - 1], &mut learning);
        }
        assert_eq!(sorted(solutions), reference_solutions(&puzzle), "{puzzle}");
    }
}

#[test]
fn methods_that_take_turns_lose_no_solution_and_repeat_none() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for mut puzzle in PUZZLES.map(testing::puzzle) {
        let solution = reference_solutions(&puzzle).choose(&mut random).unwrap().clone();
        // Each further given leaves fewer solutions, until clause learning has to find them all.
        for (cell, digit) in solution.filled().sample(&mut random, 6) {
            let expected = reference_solutions(&puzzle);
            for (max_lanes, threads) in [(1, 1), (2, 3)] {
                let effort = Effort { threads: NonZeroUsize::new(threads).unwrap(), ..unlimited() };
                let hasty = |all| SearchRequest { schedule: HASTY, max_lanes, effort, ..all };
                assert_eq!(sorted(search(&puzzle, hasty).1), expected, "{puzzle}");
                for limit in [2, 20, u64::MAX] {
                    let (count, _) =
                        search(&puzzle, |all| SearchRequest { limit, wanted: 0, ..hasty(all) });
                    assert_eq!(count, limit.min(expected.len() as u64), "{puzzle}");
                }
            }
            puzzle = puzzle.with_given(cell, Some(digit));
        }
    }
}

#[test]
fn the_relaxation_keeps_every_digit_of_a_solution() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let solutions = reference_solutions(&testing::puzzle(PUZZLES[0]));
    for _ in 0..40 {
        // Sums of high digits are only just possible, which is when the relaxation removes most.
        let solution = solutions.choose(&mut random).unwrap();
        let mut line = ".".repeat(36);
        for _ in 0..random.random_range(2..12) {
            let least = random.random_range(1..5);
            let high = solution.filled().filter(|(_, digit)| digit.get() >= least);
            let count = random.random_range(3..12);
            let chosen = high.sample(&mut random, count);
            let sum = chosen.iter().map(|(_, digit)| usize::from(digit.get())).sum();
            line += &sum_rule(sum, chosen.iter().map(|&(cell, _)| cell));
        }
        let narrowed = relaxed(&testing::puzzle(&line)).expect(&line);
        let mut cells = solution.filled().zip(narrowed);
        assert!(cells.all(|((_, digit), set)| set >> digit.index() & 1 == 1), "{line}");
    }
}

#[test]
fn the_relaxation_finds_a_sum_that_is_wrong_by_one_in_overlapping_sums() {
    for size in [6, 9, 12, 16] {
        // Together the sums have each cell of the first two rows twice.
        let rows = |columns: &[std::ops::Range<usize>]| {
            let columns = columns.iter().cloned().flatten();
            columns
                .flat_map(|column| [0, 1].map(|row| Cell::new(row, column as u8)))
                .collect::<Vec<_>>()
        };
        let (third, total) = (size / 3, 2 * size * (size + 1));
        let share = 2 * third * (size + 1);
        let puzzle = |error: usize| {
            let sums = [
                sum_rule(share, rows(&[0..third, third..2 * third])),
                sum_rule((total - share) / 2, rows(&[third..2 * third, 2 * third..size])),
                sum_rule((total - share) / 2 + error, rows(&[0..third, 2 * third..size])),
            ];
            testing::puzzle(&(".".repeat(size * size) + &sums.concat()))
        };
        assert!(relaxed(&puzzle(0)).is_some(), "{size}");
        assert_eq!(relaxed(&puzzle(1)), None, "{size}");
    }
}

#[test]
fn clause_learning_finishes_a_large_grid_that_backtracking_does_not() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let digit = |cell: Cell| 1 + (4 * cell.row() + cell.row() / 4 + cell.column()) % 16;
    let mut line = ".".repeat(256);
    for corner in (0..15 * 15).sample(&mut random, 30) {
        let (row, column) = (corner / 15, corner % 15);
        let cells @ [a, b, c, d] =
            [0, 1, 2, 3].map(|index| Cell::new(row + index / 2, column + index % 2));
        let [first, second, third, _] = cells.map(digit);
        line += &format!("; quadruple {first} {second} {third}: {a} {b} {c} {d}");
    }
    let puzzle = testing::puzzle(&line);
    let effort = Effort { conflicts: 10_000, ..unlimited() };
    let usual = |all| SearchRequest { effort, limit: 2, max_lanes: COMMON_LANES, ..all };
    let (count, solutions) = search(&puzzle, usual);
    assert!(count == 2 && solutions.iter().all(|grid| grid.solves(&puzzle)));

    let candidates = puzzle.to_candidates();
    let mut alone = usual(request_for_all(&candidates, effort));
    alone.schedule.rounds_before_learning = u32::MAX;
    assert_eq!(search::run(&candidates, alone, &mut |_| Ok(())), (0, Err(Halt::TimedOut)));
}
