//! Tests every SIMD back end that this CPU can run against the reference solver.

use std::io::Write;

use chacha20::ChaCha8Rng;
use fearless_simd::{Fallback, Level};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::arrangement::{self, SEGMENTS};
use super::board::LaneBoard;
use super::place::PerBox;
use super::request::{Kernel, LaneRequest, Order};
use super::search_with_level;
use super::transpose::TransposeBuffer;
use crate::generator::{Generated, Generator};
use crate::grid::{Cell, Digit, Grid, Puzzle, Shape, testing};
use crate::solver::fast::any_size;
use crate::solver::fast::auto::{self, TimeLimit};
use crate::solver::fast::effort::Effort;
use crate::solver::fast::problem::Problem;
use crate::solver::fast::simd::level;
use crate::solver::fast::simd::level::dispatch;
use crate::solver::types::halt::Deadline;
use crate::solver::types::listener::{CountOnly, KeepFirst};
use crate::solver::types::tally::Tally;
use crate::solver::{Engine, Solver};

const LIMIT: u64 = 20;

/// Arto Inkala's puzzle of 2012.
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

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

/// A very hard puzzle, as it is, without each of its givens in turn, and with a wrong digit added.
fn hard_puzzles() -> Vec<Puzzle> {
    let hard = testing::puzzle(HARD);
    let without_given = hard.givens().filled().map(|(cell, _)| hard.with_given(cell, None));
    let spoilt = hard.with_given(Cell::new(0, 1), Digit::new(2));
    without_given.chain([spoilt, hard.clone()]).collect()
}

/// The number of solutions that the lanes find for each problem, in batches of this size.
fn counts(level: Level, problems: &[Problem], batch: usize, request: LaneRequest) -> Vec<u64> {
    let mut tallies = vec![Tally::default(); problems.len()];
    for (problems, tallies) in problems.chunks(batch).zip(tallies.chunks_mut(batch)) {
        search_with_level(level, problems, tallies, request, &mut CountOnly);
    }
    assert!(tallies.iter().all(|tally| tally.finished));
    tallies.iter().map(|tally| tally.solutions).collect()
}

/// The first solution that the lanes find in reading order for each problem, in batches of this size.
fn firsts(level: Level, problems: &[Problem], batch: usize) -> Vec<Option<Grid>> {
    let request = LaneRequest { order: Order::Reading, limit: 2, ..request(Kernel::Classic) };
    let mut firsts = vec![None; problems.len()];
    for (problems, firsts) in problems.chunks(batch).zip(firsts.chunks_mut(batch)) {
        let tallies = &mut vec![Tally::default(); problems.len()];
        search_with_level(level, problems, tallies, request, &mut KeepFirst(firsts));
    }
    firsts
}

#[test]
fn every_back_end_agrees_with_the_reference() {
    let puzzles = [puzzles(), hard_puzzles()].concat();
    let reference = Solver::new().engine(Engine::Dfs);
    let expected: Vec<u64> =
        reference.count_batch(&puzzles, LIMIT).iter().map(|count| count.found()).collect();
    let up_to_two: Vec<u64> = expected.iter().map(|&count| count.min(2)).collect();
    let smallest: Vec<Option<Grid>> =
        reference.solve_batch(&puzzles).iter().map(|outcome| outcome.solution().cloned()).collect();
    assert!([0, 1, 2].iter().all(|count| expected.contains(count)), "a kind of puzzle is missing");

    let problems: Vec<Problem> = puzzles.iter().map(Problem::from).collect();
    let large = large_puzzles();
    let large: Vec<Problem> = large.iter().map(Problem::from).collect();
    let count = |problem| {
        any_size::tally(problem, LIMIT, Effort::until(Deadline::default()), &mut CountOnly)
            .solutions
    };
    let large_counts: Vec<u64> = large.iter().map(count).collect();
    for (_, level) in level::available() {
        let name = dispatch!(level, [as_avx512, as_avx2, as_sse4_2, as_sse2], simd => {
            std::any::type_name_of_val(&simd).rsplit("::").next().unwrap()
        });
        assert!(format!("{level:?}").starts_with(name), "{level:?} ran as {name}");
        // In a batch of one, a count shares its branches among all the lanes, and a search for two
        // solutions is a lone one.
        for batch in [problems.len(), 1] {
            let classic = request(Kernel::Classic);
            assert_eq!(counts(level, &problems, batch, classic), expected, "{name}");
            let two = LaneRequest { limit: 2, ..classic };
            assert_eq!(counts(level, &problems, batch, two), up_to_two, "{name}");
            assert_eq!(firsts(level, &problems, batch), smallest, "{name}");
        }
        let counts = counts(level, &large, large.len(), request(Kernel::Large));
        assert_eq!(counts, large_counts, "{name}");
        // Writing directly to stderr avoids the test harness's capture, so that a run shows which
        // back ends it has covered.
        writeln!(std::io::stderr(), "back end checked: {name}").unwrap();
    }
}

#[test]
fn a_guess_on_an_arrangement_leaves_the_digit_a_place_in_both_branches() {
    let simd = Fallback::new();
    for puzzle in hard_puzzles() {
        let (mut board, mut buffer) =
            (LaneBoard::<_, 3, 11>::new(simd), TransposeBuffer::new(simd));
        buffer.load(0, &(&puzzle).into());
        buffer.copy_to(&mut board);
        assert_eq!(board.deduce(simd, 20).stalled & 1, 1, "{puzzle}");
        let scores = &mut PerBox::filled([board.groups[0][0]; 3]);
        let guesses = arrangement::choose(simd, &board, scores, 1).unwrap();
        let (segment, digit) = (SEGMENTS[usize::from(guesses.segments[0])], guesses.digits[0]);
        let has_digit = |&cell: &u8| board.groups.as_flattened()[usize::from(cell)][0] & digit != 0;
        assert!(
            segment.inside.iter().any(has_digit) && segment.outside.iter().any(has_digit),
            "{puzzle}"
        );
    }
}

#[test]
fn a_batch_that_seems_ambiguous_gets_the_answers_of_the_reference() {
    let reference = Solver::new().engine(Engine::Dfs);
    let mut puzzles = [puzzles(), hard_puzzles()].concat();
    let is_ambiguous = |puzzle: &&Puzzle| reference.count(puzzle, 2).found() == 2;
    let ambiguous = puzzles.iter().find(is_ambiguous).unwrap().clone();
    // The sample takes puzzles at equal distances, and starts with the first.
    puzzles =
        puzzles.into_iter().take(172).rev().flat_map(|other| [ambiguous.clone(), other]).collect();
    let problems: Vec<Problem> = puzzles.iter().map(Problem::from).collect();
    let listener = &mut KeepFirst(&mut vec![None; problems.len()]);
    let tallies = auto::search_briefly(&problems, 2, TimeLimit::Each(None), listener);
    assert!(tallies.iter().any(|tally| tally.is_ascending));
    assert!(tallies.iter().any(|tally| !tally.is_ascending));
    assert_eq!(Solver::new().solve_batch(&puzzles), reference.solve_batch(&puzzles));
}
