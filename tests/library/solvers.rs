//! The engines agree with each other, and with an independent checker.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use rand::RngExt;
use sudoku::solver::{Count, Engine, Outcome, Solver};
use sudoku::{Digit, DigitSet, Grid, Puzzle, Shape};

use crate::puzzle;
use crate::support::*;

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Dfs, Engine::Iterative];

fn describe(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Solved(grid) => format!("solved {grid}"),
        Outcome::Multiple(grid) => format!("multiple {grid}"),
        other => format!("{other:?}"),
    }
}

fn first_solutions(solver: &Solver, puzzle: &Puzzle, limit: usize) -> Vec<String> {
    let mut found = Vec::new();
    let collect = |grid: &Grid| {
        found.push(grid.to_string());
        if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    solver.for_each_solution(puzzle, collect).unwrap();
    found
}

#[test]
fn every_engine_solves_the_known_puzzles() {
    for engine in ENGINES {
        for (given, solution) in
            [(INKALA, INKALA_SOLVED), (WING, WING_SOLVED), (WING_SOLVED, WING_SOLVED)]
        {
            assert_eq!(
                describe(&Solver::new().engine(engine).solve(&puzzle(given))),
                format!("solved {solution}")
            );
        }
    }
}

#[test]
fn every_engine_gives_the_smallest_solution_and_the_right_count() {
    for (size, count) in [(4, 200), (6, 200), (8, 30), (9, 150)] {
        let mut lines = assorted_puzzles(size, count, &mut seeded_random(size as u64));
        lines.retain(|line| solutions(line, 200).len() < 200);
        let puzzles: Vec<Puzzle> = lines.iter().map(|line| puzzle(line)).collect();
        let all: Vec<Vec<String>> = lines.iter().map(|line| solutions(line, usize::MAX)).collect();
        assert!([0, 1, 2].iter().all(|count| all.iter().any(|found| found.len() == *count)));
        let expected = |found: &Vec<String>| match found.iter().min() {
            None => "NoSolution".into(),
            Some(smallest) => {
                format!("{} {smallest}", if found.len() == 1 { "solved" } else { "multiple" })
            }
        };
        for solver in ENGINES.map(|engine| Solver::new().engine(engine)) {
            assert_eq!(
                solver.solve_batch(&puzzles).iter().map(describe).collect::<Vec<_>>(),
                all.iter().map(expected).collect::<Vec<_>>()
            );
            let counts: Vec<Count> =
                all.iter().map(|found| Count::Exactly(found.len() as u64)).collect();
            assert_eq!(solver.count_batch(&puzzles, u64::MAX), counts);
        }
    }
}

#[test]
fn a_solution_found_without_the_proof_of_uniqueness_is_valid() {
    let lines = assorted_puzzles(9, 200, &mut seeded_random(1));
    for line in lines {
        match Solver::new().prove_unique(false).solve(&puzzle(&line)) {
            Outcome::Solved(grid) => assert!(is_solution(&grid.to_string(), &line)),
            outcome => assert_eq!((outcome, solutions(&line, 1).len()), (Outcome::NoSolution, 0)),
        }
    }
}

#[test]
fn the_checker_rejects_wrong_grids() {
    assert!(is_solution(WING_SOLVED, WING));
    assert!(!is_solution(WING_SOLVED, INKALA));
    assert!(!is_solution(&with_cell(WING_SOLVED, 1, '3'), WING));
    assert!(!is_solution(&"123456789".repeat(9), &".".repeat(81)));
}

#[test]
fn solutions_come_in_ascending_order_even_when_there_are_too_many_to_sort() {
    for text in [SIX_SOLUTIONS, &".".repeat(81), &".".repeat(36), &format!("{:.<81}", &WING[..45])]
    {
        let [auto, dfs, iterative] = ENGINES
            .map(|engine| first_solutions(&Solver::new().engine(engine), &puzzle(text), 1500));
        assert!(auto.is_sorted() && auto.len() >= 6 && auto == dfs && dfs == iterative, "{text}");
    }
}

#[test]
fn the_empty_4x4_has_288_solutions() {
    let empty = Grid::empty(Shape::of_size(4).unwrap()).into();
    for engine in ENGINES {
        assert_eq!(Solver::new().engine(engine).count(&empty, 1000), Count::Exactly(288));
        assert_eq!(Solver::new().engine(engine).count(&empty, 288), Count::AtLeast(288));
    }
}

#[test]
fn a_long_count_is_the_same_on_any_number_of_threads() {
    let line = format!("{:.<81}", &WING[..63]);
    let expected = solutions(&line, usize::MAX).len() as u64;
    assert!(expected > 5000, "{expected}");
    for threads in [1, 2, 5].map(|threads| NonZeroUsize::new(threads).unwrap()) {
        let solver = Solver::new().threads(threads);
        assert_eq!(solver.count(&puzzle(&line), u64::MAX), Count::Exactly(expected));
        assert_eq!(solver.count(&puzzle(&line), expected - 1), Count::AtLeast(expected - 1));
    }
}

#[test]
fn every_engine_respects_pencil_marks() {
    let mut random = seeded_random(2);
    let solution = puzzle(WING_SOLVED);
    for _ in 0..30 {
        let marked = Puzzle::from_marks(|cell| {
            let extras = (0..3).filter_map(|_| Digit::new(random.random_range(0..=9)));
            extras.chain(solution.givens().get(cell)).collect::<DigitSet>()
        });
        let [auto, dfs, iterative] =
            ENGINES.map(|engine| Solver::new().engine(engine).solve(&marked));
        assert!(auto == dfs && dfs == iterative);
        assert!(
            auto.solution()
                .unwrap()
                .filled()
                .all(|(cell, digit)| marked.allowed(cell).contains(digit))
        );
    }
    let no_marks_left = Puzzle::from_marks(|cell| {
        if cell.row() + cell.column() == 0 { DigitSet::EMPTY } else { Shape::CLASSIC.digits() }
    });
    assert_eq!(Solver::new().solve(&no_marks_left), Outcome::NoSolution);
}

#[test]
fn the_default_engine_finishes_grids_that_are_very_slow_to_backtrack() {
    // Digits 1 to 3 are confined to two cells of the first box. No single or locked candidate
    // reveals that contradiction.
    let allows_low_digits = |cell: sudoku::Cell| {
        cell.row() > 2 || cell.column() > 2 || (cell.row() == cell.column() && cell.row() < 2)
    };
    let pigeonhole = Puzzle::from_marks(|cell| {
        Shape::CLASSIC
            .digits()
            .iter()
            .filter(|digit| digit.get() > 3 || allows_low_digits(cell))
            .collect()
    });
    assert_eq!(Solver::new().solve(&pigeonhole), Outcome::NoSolution);
    let Outcome::Multiple(smallest) = Solver::new().solve(&puzzle(SPARSE)) else { panic!() };
    assert!(is_solution(&smallest.to_string(), SPARSE));
    assert_eq!(first_solutions(&Solver::new(), &puzzle(SPARSE), 1), [smallest.to_string()]);
}

#[test]
fn a_large_grid_with_more_digits_than_cells_for_them_has_no_solution() {
    // Three boxes of the top band have the digits 1 to 11 below row 1. That leaves only ten cells
    // of row 1 for those eleven digits.
    let mut givens = Grid::empty(Shape::of_size(25).unwrap());
    for (stack, digit) in (2..5).flat_map(|stack| (0..11).map(move |digit| (stack, digit))) {
        let cell = sudoku::Cell::new(1 + (digit + stack) % 4, 5 * stack + digit / 4);
        givens.set(cell, Digit::new(digit + 1));
    }
    assert_eq!(givens.clashes().count(), 0);
    // The timeout is there only to turn a hang into a failure.
    let solver = Solver::new().timeout(Duration::from_secs(60));
    assert_eq!(solver.solve(&givens.into()), Outcome::NoSolution);
}

#[test]
fn a_run_of_results_ends_before_each_long_search() {
    let puzzles = [WING, INKALA, &".".repeat(81), WING].map(puzzle);
    let runs: Vec<_> = Solver::new().count_in_runs(&puzzles, 5000).collect();
    let one = Count::Exactly(1);
    assert_eq!(runs, [[one, one], [Count::AtLeast(5000), one]]);
    let runs = Solver::new().engine(Engine::Dfs).solve_in_runs(&puzzles[..2]);
    assert_eq!(runs.map(|run| run.len()).collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn every_size_is_solved() {
    let mut random = seeded_random(3);
    for size in [10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25] {
        for keep in [0.0, 0.2, 0.7] {
            let line = with_random_blanks(&full_grid(size, &mut random), keep, &mut random);
            let outcome = Solver::new().solve(&puzzle(&line));
            assert!(is_solution(&outcome.solution().unwrap().to_string(), &line), "{line}");
        }
    }
}

#[test]
fn larger_grids_are_counted_exactly() {
    let mut random = seeded_random(4);
    let mut exact = 0;
    for (size, keep) in [(12, 0.47), (16, 0.56)].repeat(8) {
        let line = with_random_blanks(&full_grid(size, &mut random), keep, &mut random);
        let expected = solutions(&line, 3000).len() as u64;
        assert_eq!(Solver::new().count(&puzzle(&line), 3000).found(), expected, "{line}");
        exact += usize::from((2..3000).contains(&expected));
    }
    assert!(exact >= 12, "only {exact} have several solutions and stay below the limit");
}

#[test]
fn the_solution_of_an_ambiguous_16x16_is_the_first_that_is_listed() {
    let sparse = puzzle(&with_random_blanks(
        &full_grid(16, &mut seeded_random(5)),
        0.2,
        &mut seeded_random(6),
    ));
    assert_eq!(
        describe(&Solver::new().solve(&sparse)),
        format!("multiple {}", first_solutions(&Solver::new(), &sparse, 1)[0])
    );
}

#[test]
fn time_runs_out_before_a_solution_or_before_its_proof() {
    let short_timeout = Solver::new().engine(Engine::Dfs).timeout(Duration::from_millis(50));
    let blocked_at_the_end = format!("{}{}", ".".repeat(71), "912345678.");
    assert_eq!(short_timeout.solve(&puzzle(&blocked_at_the_end)), Outcome::TimedOut);

    // The first digit tried is right in every cell, so the solution is found before the clock is
    // read.
    let smallest = Solver::new().solve(&puzzle(&".".repeat(81))).solution().unwrap().clone();
    let slow_to_prove =
        Puzzle::from_marks(|cell| match (cell.row(), smallest.get(cell).unwrap()) {
            (0..=4, solution_digit) => {
                Shape::CLASSIC.digits().iter().filter(|&digit| digit >= solution_digit).collect()
            }
            (_, solution_digit) => solution_digit.into(),
        });
    let zero_timeout = Solver::new().engine(Engine::Dfs).timeout(Duration::ZERO);
    assert_eq!(zero_timeout.solve(&slow_to_prove), Outcome::Unproved(smallest));
    assert!(matches!(
        short_timeout.engine(Engine::Auto).count(&puzzle(&".".repeat(81)), u64::MAX),
        Count::TimedOut(_)
    ));
}
