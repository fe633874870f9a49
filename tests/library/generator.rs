//! Generated puzzles meet the request. Where possible, the checks use neither the generator nor the
//! solver.

use sudoku::Shape;
use sudoku::generator::{GenerateError, Generator, Symmetry};
use sudoku::logic::{Analyst, Band, Rating, Technique};
use sudoku::solver::{Engine, Solver};

use crate::support::hints::checked_hints;
use crate::support::*;

/// The cell that a symmetry maps `cell` to.
fn symmetric_cell(symmetry: Symmetry, cell: usize, size: usize) -> usize {
    let row = cell / size;
    let column = cell % size;
    let last = size - 1;
    let (row, column) = match symmetry {
        Symmetry::Rotate180 => (last - row, last - column),
        Symmetry::Rotate90 => (column, last - row),
        Symmetry::Mirror => (row, last - column),
        Symmetry::Diagonal => (column, row),
        _ => (row, column),
    };
    row * size + column
}

/// The first `count` puzzles of a generator, each as a line of cells.
fn puzzle_lines(generator: Generator, count: usize) -> Vec<String> {
    generator
        .puzzles()
        .unwrap()
        .take(count)
        .map(|generated| generated.puzzle.givens().to_string())
        .collect()
}

#[test]
fn puzzles_are_unique_symmetric_and_minimal() {
    for symmetry in [
        Symmetry::None,
        Symmetry::Rotate180,
        Symmetry::Rotate90,
        Symmetry::Mirror,
        Symmetry::Diagonal,
    ] {
        for size in [4, 6, 8, 9] {
            for generated in Generator::new(1)
                .shape(Shape::of_size(size).unwrap())
                .symmetry(symmetry)
                .puzzles()
                .unwrap()
                .take(5)
            {
                let line = generated.puzzle.givens().to_string();
                assert_eq!(solutions(&line, 2), [generated.solution.to_string()]);
                for (cell, _) in line.match_indices(|symbol| symbol != '.') {
                    assert_ne!(
                        line.as_bytes()[symmetric_cell(symmetry, cell, size)],
                        b'.',
                        "{symmetry:?} {line}"
                    );
                    let orbit = std::iter::successors(Some(cell), |&cell| {
                        Some(symmetric_cell(symmetry, cell, size))
                    })
                    .take(4);
                    let without_orbit =
                        orbit.fold(line.clone(), |line, cell| with_cell(&line, cell, '.'));
                    assert_eq!(solutions(&without_orbit, 2).len(), 2, "{symmetry:?} {line}");
                }
            }
        }
    }
}

#[test]
fn larger_puzzles_have_one_solution() {
    for size in [10, 12, 16] {
        let generated = Generator::new(1)
            .shape(Shape::of_size(size).unwrap())
            .puzzles()
            .unwrap()
            .next()
            .unwrap();
        let line = generated.puzzle.givens().to_string();
        assert!(
            is_solution(&generated.solution.to_string(), &line)
                && line.matches('.').count() > size * size / 2
        );
        // The tests' own solver would take hours on a 16x16.
        let count = if size < 16 {
            solutions(&line, 2).len() as u64
        } else {
            Solver::new().count(&generated.puzzle, 2).found()
        };
        assert_eq!(count, 1);
    }
}

#[test]
fn a_request_for_difficulty_keeps_exactly_the_attempts_that_meet_it() {
    let all: Vec<_> = Generator::new(5).puzzles().unwrap().take(150).collect();
    let rated: Vec<_> = all
        .iter()
        .map(|generated| {
            (generated.puzzle.givens().to_string(), Analyst::new().rate(&generated.puzzle).unwrap())
        })
        .collect();
    for band in Band::all() {
        let expected: Vec<String> = rated
            .iter()
            .filter(|(_, difficulty)| difficulty.rating.band() == band)
            .map(|(line, _)| line.clone())
            .collect();
        assert!(!expected.is_empty());
        assert_eq!(
            puzzle_lines(Generator::new(5).ratings(band.ratings()), expected.len()),
            expected
        );
    }
    let first_with_pair = rated
        .iter()
        .find(|(_, difficulty)| difficulty.techniques.contains(&Technique::NakedPair))
        .unwrap();
    assert_eq!(
        puzzle_lines(Generator::new(5).technique(Technique::NakedPair), 1),
        [first_with_pair.0.as_str()]
    );
}

/// Users rely on a seed giving the same puzzles. If this fails, fix the generator, not the test.
#[test]
fn a_seed_always_gives_the_same_puzzles() {
    let sized = |size| Generator::new(42).shape(Shape::of_size(size).unwrap());
    assert_eq!(
        puzzle_lines(sized(9), 2),
        [
            "1.25..8...9.12....65.....7.8...7......7...5......5...3.3.....27....93.6...6..53.4",
            ".....68..85..7..9...4....37.67.23...4.......6...69.72.23....9...8..5..73..98....."
        ]
    );
    assert_eq!(
        puzzle_lines(sized(9).symmetry(Symmetry::None).ratings(Band::Diabolical.ratings()), 1),
        ["........5..6......12..8...7...42.18.49........1...57..2.5.67.4.68.......7.....5.1"]
    );
    assert_eq!(puzzle_lines(sized(6), 1), ["13..5....2....3..42..1....1....5..12"]);
    assert_eq!(
        puzzle_lines(sized(12), 1),
        [
            ".516.9.4B..73..A.1.......4BC63.2...5.A........1.....C..34..A...4.59..78..9C..63.8...4..39..1.....6........9.9...3.BC586.......8.C..4C..84.5.137."
        ]
    );
}

#[test]
fn a_request_that_cannot_be_met_is_refused() {
    let exactly = |tenths| {
        Generator::new(1).ratings(Rating::from_tenths(tenths)..=Rating::from_tenths(tenths))
    };
    for generator in [
        exactly(31),
        exactly(10),
        exactly(19),
        exactly(190),
        exactly(20).technique(Technique::XWing),
    ] {
        assert!(matches!(generator.puzzles(), Err(GenerateError::Impossible(_))));
    }
    assert_eq!(
        exactly(20).shape(Shape::of_size(12).unwrap()).puzzles().err(),
        Some(GenerateError::NotRated)
    );
    assert_eq!(
        Generator::new(1).shape(Shape::of_size(25).unwrap()).puzzles().err(),
        Some(GenerateError::TooLarge(25))
    );
}

#[test]
fn the_number_of_givens_is_in_the_requested_range_under_every_symmetry() {
    use Symmetry::{Diagonal, Mirror, Rotate90, Rotate180};
    for symmetry in [Symmetry::None, Rotate180, Rotate90, Mirror, Diagonal] {
        for clues in [40..=40, 24..=25, 76..=81] {
            for line in puzzle_lines(Generator::new(5).symmetry(symmetry).clues(clues.clone()), 3) {
                let is_blank = |cell: usize| line.as_bytes()[cell] == b'.';
                assert!(
                    clues.contains(&(81 - line.matches('.').count())) && line.contains('.'),
                    "{line}"
                );
                assert!(
                    (0..81)
                        .all(|cell| is_blank(cell) == is_blank(symmetric_cell(symmetry, cell, 9))),
                    "{line}"
                );
                assert_eq!(
                    Solver::new().engine(Engine::Dfs).count(&crate::puzzle(&line), 2).found(),
                    1
                );
            }
        }
    }
}

#[test]
fn a_technique_that_only_hints_use_is_searched_for_in_the_hints() {
    for generated in Generator::new(6).technique(Technique::WWing).puzzles().unwrap().take(5) {
        assert!(
            checked_hints(&generated.puzzle)
                .iter()
                .any(|step| step.technique() == Technique::WWing)
        );
    }
}
