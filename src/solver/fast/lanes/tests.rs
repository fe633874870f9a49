//! Tests every SIMD back end that this CPU can run against the reference solver.

use std::io::Write;

use chacha20::ChaCha8Rng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::request::{Kernel, LaneRequest, Order};
use super::search_with_level;
use crate::generator::{Generated, Generator};
use crate::grid::{Grid, Puzzle, Shape};
use crate::solver::fast::any_size;
use crate::solver::fast::effort::Effort;
use crate::solver::fast::problem::Problem;
use crate::solver::fast::simd::level;
use crate::solver::fast::simd::level::dispatch;
use crate::solver::types::halt::Deadline;
use crate::solver::types::listener::{CountOnly, KeepFirst};
use crate::solver::{Engine, Solver};

const LIMIT: u64 = 20;

fn request(kernel: Kernel) -> LaneRequest {
    LaneRequest { kernel, order: Order::Quickest, limit: LIMIT, budget: u32::MAX }
}

/// Proper puzzles with their first two rows filled in. A third of them are left like that, a third
/// lose six givens, and a third have one given replaced by a random digit.
fn puzzles() -> Vec<Puzzle> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let vary = |(index, Generated { puzzle, solution, .. }): (usize, Generated)| {
        let mut givens = puzzle.givens().clone();
        for cell in Shape::CLASSIC.cells().take(18) {
            givens.set(cell, solution.get(cell));
        }
        let changes = [0, 6, 1][index % 3];
        let replaces_digit = index % 3 == 2;
        for (cell, _) in puzzle.givens().filled().sample(&mut random, changes) {
            let digit = Shape::CLASSIC.digits().iter().nth(random.random_range(0..9));
            givens.set(cell, if replaces_digit { digit } else { None });
        }
        givens.into()
    };
    Generator::new(1).puzzles().unwrap().take(150).enumerate().map(vary).collect()
}

/// A proper 16x16 with more and more givens removed. The reference would take hours on these.
fn large_puzzles() -> Vec<Grid> {
    let generated =
        Generator::new(1).shape(Kernel::Large.shape()).puzzles().unwrap().next().unwrap();
    let mut givens = generated.puzzle.givens().clone();
    let remove_given = |(cell, _)| {
        let before = givens.clone();
        givens.set(cell, None);
        before
    };
    generated.puzzle.givens().filled().take(6).map(remove_given).collect()
}

#[test]
fn every_back_end_agrees_with_the_reference() {
    let puzzles = puzzles();
    let reference = Solver::new().engine(Engine::Dfs);
    let counts: Vec<u64> =
        reference.count_batch(&puzzles, LIMIT).iter().map(|count| count.found()).collect();
    let smallest: Vec<Option<Grid>> =
        reference.solve_batch(&puzzles).iter().map(|outcome| outcome.solution().cloned()).collect();
    assert!([0, 1, 2].iter().all(|count| counts.contains(count)), "a kind of puzzle is missing");

    let problems: Vec<Problem> = puzzles.iter().map(Problem::from).collect();
    let large = large_puzzles();
    let tally = |grid: &Grid| {
        any_size::tally(&grid.into(), LIMIT, Effort::until(Deadline::default()), &mut CountOnly)
    };
    let large_tallies: Vec<_> = large.iter().map(tally).collect();
    for (_, level) in level::available() {
        let name = dispatch!(level, [as_avx512, as_avx2, as_sse4_2, as_sse2], simd => {
            std::any::type_name_of_val(&simd).rsplit("::").next().unwrap()
        });
        assert!(format!("{level:?}").starts_with(name), "{level:?} ran as {name}");
        // In a batch of one, the puzzle is shared among all the lanes.
        for batch in [problems.len(), 1] {
            let tallies = problems.chunks(batch).flat_map(|batch| {
                search_with_level(level, batch, request(Kernel::Classic), &mut CountOnly)
            });
            assert_eq!(
                tallies
                    .map(|tally| tally.finished.then_some(tally.solutions))
                    .collect::<Option<Vec<_>>>()
                    .as_ref(),
                Some(&counts),
                "{name}"
            );
        }
        let mut firsts: Vec<Option<Grid>> = vec![None; problems.len()];
        let in_order = LaneRequest { order: Order::Reading, limit: 1, ..request(Kernel::Classic) };
        search_with_level(level, &problems, in_order, &mut KeepFirst(&mut firsts));
        assert_eq!(firsts, smallest, "{name}");
        let large: Vec<Problem> = large.iter().map(Problem::from).collect();
        let tallies = search_with_level(level, &large, request(Kernel::Large), &mut CountOnly);
        assert_eq!(tallies, large_tallies, "{name}");
        // Writing directly to stderr avoids the test harness's capture, so that a run shows which
        // back ends it has covered.
        writeln!(std::io::stderr(), "back end checked: {name}").unwrap();
    }
}
