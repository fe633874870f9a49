//! Every rule, in the fast engine and in the reference solver, against the tests' own checker.

use std::ops::ControlFlow;
use std::time::Duration;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use sudoku::printer::Commentary;
use sudoku::solver::{Count, Diagnosis, Engine, Outcome, Solver, diagnose};
use sudoku::{Grid, Puzzle, Rule};

use crate::puzzle;
use crate::support::rules::*;
use crate::support::*;

const MAX_SOLUTIONS: usize = 3000;

/// Each size, with the share of givens at which a classic grid has a few hundred solutions.
const SIZES: [(usize, f64); 5] = [(4, 0.05), (6, 0.25), (8, 0.42), (9, 0.42), (16, 0.62)];

pub(crate) fn all_solutions(puzzle: &Puzzle, engine: Engine) -> Vec<String> {
    let mut all = Vec::new();
    let keep = |grid: &Grid| {
        all.push(grid.to_string());
        ControlFlow::Continue(())
    };
    Solver::new().engine(engine).for_each_solution(puzzle, keep).unwrap();
    all
}

/// Checks that counting, solving and listing the solutions of `line` all agree with `expected`.
fn assert_solves(line: &str, mut expected: Vec<String>) {
    let puzzle = puzzle(line);
    let solver = Solver::new();
    expected.sort_unstable();
    assert_eq!(solver.count(&puzzle, u64::MAX), Count::Exactly(expected.len() as u64), "{line}");
    let mut found = all_solutions(&puzzle, Engine::Auto);
    assert_eq!(
        solver.solve(&puzzle).solution().map(Grid::to_string).as_ref(),
        found.first(),
        "{line}"
    );
    if puzzle.shape().size() > 9 {
        found.sort_unstable();
    } else {
        assert_eq!(all_solutions(&puzzle, Engine::Dfs), expected, "{line}");
    }
    assert_eq!(found, expected, "{line}");
}

/// Checks the solvers against the tests' own checker, and returns whether the case was informative:
/// the clues rule out some of the classic solutions, but not all. Givens with too many solutions
/// are skipped, so the caller must check that enough cases were informative.
#[must_use]
fn assert_solvers_match_checker(givens: &str, clues: &[Clue]) -> bool {
    let classic = solutions(givens, MAX_SOLUTIONS);
    let line = puzzle_line(givens, clues);
    if classic.len() == MAX_SOLUTIONS {
        return false;
    }
    let (satisfying, broken): (Vec<_>, Vec<_>) =
        classic.into_iter().partition(|grid| satisfies(grid, clues));
    for (grids, solves) in [(&satisfying, true), (&broken, false)] {
        let grid = grids.first().map(|grid| grid.parse::<Grid>().unwrap());
        assert!(grid.is_none_or(|grid| grid.solves(&puzzle(&line)) == solves), "{line}");
    }
    let is_informative = !satisfying.is_empty() && !broken.is_empty();
    assert_solves(&line, satisfying);
    is_informative
}

#[test]
fn each_rule_on_cells_leaves_exactly_the_solutions_that_satisfy_it() {
    let mut random = seeded_random(1);
    for name in CELL_RULES.split(' ') {
        let mut informative = 0;
        for (index, &(size, share)) in SIZES.iter().cycle().take(20).enumerate() {
            let grid = full_grid(size, &mut random);
            let clues = clues_for(&grid, name, 1 + index % 3, &mut random);
            informative += usize::from(assert_solvers_match_checker(
                &with_random_blanks(&grid, share, &mut random),
                &clues,
            ));
        }
        assert!(informative >= 3, "{name}: {informative}");
    }
}

#[test]
fn each_rule_for_the_whole_grid_leaves_exactly_the_solutions_that_satisfy_it() {
    let mut random = seeded_random(2);
    for name in WHOLE_GRID_RULES.split(' ') {
        let mut informative = 0;
        for &(size, share) in SIZES[..4].iter().cycle().take(16) {
            let mut clues = vec![Clue::random(name, size, &mut random)];
            let marks =
                if name.starts_with("all-") { &["white", "black", "x", "v"][..] } else { &[] };
            if let Some(mark) = marks.choose(&mut random) {
                clues.push(Clue::random(mark, size, &mut random));
            }
            let empty = puzzle(&puzzle_line(&".".repeat(size * size), &clues));
            let found =
                Solver::new().prove_unique(false).solve(&empty).solution().map(Grid::to_string);
            assert!(found.as_ref().is_none_or(|grid| satisfies(grid, &clues)), "{empty}");
            let grid = found.unwrap_or_else(|| full_grid(size, &mut random));
            informative += usize::from(assert_solvers_match_checker(
                &with_random_blanks(&grid, share, &mut random),
                &clues,
            ));
        }
        assert!(informative >= 3, "{name}: {informative}");
    }
}

#[test]
fn rules_of_many_kinds_hold_together() {
    let mut random = seeded_random(3);
    let names = CELL_RULES.split(' ').collect::<Vec<_>>();
    let mut informative = [0; SIZES.len()];
    for (index, &(size, share)) in SIZES.iter().enumerate().cycle().take(60) {
        let grid = full_grid(size, &mut random);
        let chosen: Vec<&str> = names.sample(&mut random, 4).copied().collect();
        let clues: Vec<Clue> =
            chosen.iter().flat_map(|name| clues_for(&grid, name, 1, &mut random)).collect();
        informative[index] += usize::from(assert_solvers_match_checker(
            &with_random_blanks(&grid, share, &mut random),
            &clues,
        ));
    }
    assert!(informative.iter().all(|&count| count >= 3), "for each size: {informative:?}");
}

#[test]
fn the_sums_that_cages_imply_lose_no_solution() {
    let mut random = seeded_random(4);
    let mut informative = [0; SIZES.len()];
    for (index, &(size, share)) in SIZES.iter().cycle().take(60).enumerate() {
        let grid = full_grid(size, &mut random);
        let mut cages = cages_for(&grid, random.random_range(3..=size), &mut random);
        cages.shuffle(&mut random);
        cages.truncate(cages.len() - index % 3);
        let is_informative =
            assert_solvers_match_checker(&with_random_blanks(&grid, share, &mut random), &cages);
        informative[index % SIZES.len()] += usize::from(is_informative);
        // With so few givens, the search is long enough for every implied sum to be used.
        let killer = puzzle_line(&".".repeat(81), &cages);
        let mut count = 0;
        let mut has_grid = false;
        if size == 9 && index < 30 {
            let visit = |found: &Grid| {
                assert!(satisfies(&found.to_string(), &cages), "{killer}");
                count += 1;
                has_grid |= found.to_string() == grid;
                ControlFlow::Continue(())
            };
            let givens = with_random_blanks(&grid, 0.1, &mut random);
            Solver::new().for_each_solution(&puzzle(&puzzle_line(&givens, &cages)), visit).unwrap();
            assert!(has_grid, "{killer}: {count} others");
        }
    }
    assert!(informative.iter().all(|&count| count >= 6), "for each size: {informative:?}");
}

/// Makes regions that a Latin square satisfies. Each row starts as a region, and cells with the
/// same digit in adjacent rows then swap regions at random.
fn regions_for(square: &[u8], size: usize, random: &mut Random) -> Vec<u8> {
    let mut regions: Vec<u8> = (0..square.len()).map(|cell| b'a' + (cell / size) as u8).collect();
    for _ in 0..size * size * 2 {
        let [a, b] = [(); 2].map(|()| random.random_range(0..square.len()));
        if square[a] == square[b] && (a / size).abs_diff(b / size) == 1 {
            regions.swap(a, b);
        }
    }
    regions
}

#[test]
fn regions_take_the_place_of_boxes_at_any_size() {
    let mut random = seeded_random(5);
    for size in [4, 5, 6, 7, 9].repeat(8) {
        let digit = |cell: usize| b'1' + ((cell / size + cell % size) % size) as u8;
        let square: Vec<u8> = (0..size * size).map(digit).collect();
        let givens =
            with_random_blanks(str::from_utf8(&square).unwrap(), size as f64 / 18.0, &mut random);
        let regions = String::from_utf8(regions_for(&square, size, &mut random)).unwrap();
        let differ = |grid: &String, group: &dyn Fn(usize) -> usize| {
            let pairs = grid.bytes().enumerate().map(|(cell, digit)| (group(cell), digit));
            pairs.collect::<std::collections::HashSet<_>>().len() == grid.len()
        };
        let mut squares = all_solutions(&puzzle(&format!("{givens}; no-boxes")), Engine::Dfs);
        assert!(
            squares
                .iter()
                .all(|grid| differ(grid, &|cell| cell / size) && differ(grid, &|cell| cell % size))
        );
        assert_solves(&format!("{givens}; no-boxes"), squares.clone());
        squares.retain(|grid| differ(grid, &|cell| regions.as_bytes()[cell].into()));
        assert!(squares.iter().any(|grid| grid.as_bytes() == square));
        assert_solves(&format!("{givens}; regions: {regions}"), squares);
    }
}

#[test]
fn empty_grids_have_their_known_counts() {
    for (size, rule, count) in
        [(4, "diagonal", 48), (4, "no-boxes", 576), (5, "no-boxes", 161_280), (6, "diagonal", 8640)]
    {
        let empty = puzzle(&format!("{}; {rule}", ".".repeat(size * size)));
        let solver = Solver::new().threads(2.try_into().unwrap());
        assert_eq!(solver.count(&empty, u64::MAX), Count::Exactly(count), "{empty}");
    }
}

#[test]
fn the_search_of_a_variant_stops_at_the_timeout() {
    let endless = puzzle(&format!("{}; diagonal", ".".repeat(81)));
    let solver = Solver::new().timeout(Duration::from_millis(20));
    assert!(matches!(solver.count(&endless, u64::MAX), Count::TimedOut(_)));
}

#[test]
fn a_mistyped_sum_is_found_and_corrected() {
    let killer = puzzle(KILLER);
    let cages: Vec<&Rule> = killer.rules().iter().filter(|rule| rule.cells().len() == 3).collect();
    for &rule in &cages[..3] {
        let (right, cells) =
            rule.to_string().split_once(':').map(|(a, b)| (a.to_owned(), b.to_owned())).unwrap();
        let sum: u16 = right["cage ".len()..].parse().unwrap();
        let wrong: Rule =
            format!("cage {}:{cells}", if sum > 15 { sum - 1 } else { sum + 1 }).parse().unwrap();
        let mistyped = puzzle(&killer.to_string().replace(&rule.to_string(), &wrong.to_string()));
        let Ok(Diagnosis::NoSolution { suspect_rules: Some(suspects), .. }) =
            diagnose(&mistyped, None)
        else {
            panic!()
        };
        assert!(
            suspects
                .iter()
                .any(|suspect| suspect.rule == wrong && suspect.correction.as_ref() == Some(rule)),
            "{suspects:?}"
        );
        let cause = Commentary::new(&mistyped).no_solution();
        let total = if sum > 15 { "404" } else { "406" };
        assert!(cause.contains(total) && cause.contains("405"), "{cause}");
    }
}

#[test]
fn givens_that_break_a_rule_are_named_with_it() {
    let broken = puzzle("1.........1.....; diagonal; thermo: r1c1 r2c2 r2c3");
    let Ok(Diagnosis::NoSolution { breaches, suspects: Some(suspects), .. }) =
        diagnose(&broken, None)
    else {
        panic!()
    };
    let named: Vec<_> = breaches
        .iter()
        .map(|breach| format!("{} {} {}", breach.rule, breach.cells[0], breach.cells[1]))
        .collect();
    assert_eq!(named, ["diagonal r1c1 r3c3"]);
    assert!(suspects.iter().any(|suspect| suspect.cell.to_string() == "r3c3"));
    assert_eq!(Solver::new().engine(Engine::Dfs).solve(&broken), Outcome::NoSolution);
}
