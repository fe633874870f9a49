//! Clause learning, on formulas whose answers are known without it.

use std::num::NonZeroUsize;

use chacha20::ChaCha8Rng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::*;

fn learning(formula: &Formula, threads: usize) -> Learning<'_> {
    let crew = Crew::new(NonZeroUsize::new(threads).unwrap());
    Learning::new(formula, crew, Deadline::default(), u64::MAX)
}

/// A table of variables, with exactly one true in each row and in each column.
fn table(rows: usize, columns: usize) -> Formula {
    let at = |row, column| Literal::of(row * columns + column);
    let across = (0..rows).map(|row| (0..columns).map(|column| at(row, column)).collect());
    let down = (0..columns).map(|column| (0..rows).map(|row| at(row, column)).collect());
    Formula::new(rows * columns, across.chain(down).collect())
}

#[test]
fn it_finds_the_solutions_that_trying_everything_finds() {
    const VARIABLES: usize = 12;
    let (mut random, mut total) = (ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..200 {
        let mut groups: Vec<Vec<usize>> =
            (0..3).map(|nth| (4 * nth..4 * nth + 4).collect()).collect();
        for size in [random.random_range(2..6), 4, 5] {
            groups.push((0..VARIABLES).sample(&mut random, size));
        }
        let holds = |bits: &u32| {
            groups.iter().all(|it| it.iter().map(|at| bits >> at & 1).sum::<u32>() == 1)
        };
        let expected: Vec<u32> = (0..1 << VARIABLES).filter(holds).collect();

        let literals = groups.iter().map(|it| it.iter().copied().map(Literal::of).collect());
        let formula = Formula::new(VARIABLES, literals.collect());
        let (mut learning, mut found) = (learning(&formula, 1), Vec::new());
        while learning.solve(Wanted::Any).unwrap() {
            let chosen = (0..VARIABLES).filter(|&it| learning.is_true(Literal::of(it)));
            let (bits, denials): (Vec<u32>, Vec<_>) =
                chosen.map(|it| (1 << it, !Literal::of(it))).unzip();
            found.push(bits.iter().sum::<u32>());
            learning.require(&denials);
        }
        found.sort_unstable();
        assert_eq!(found, expected, "{groups:?}");
        total += found.len();
    }
    assert!(total > 200, "{total}");
}

#[test]
fn trials_pool_their_clauses_until_a_long_proof_is_done() {
    let formula = table(9, 8);
    for (threads, wanted) in [(1, Wanted::Any), (3, Wanted::Any), (3, Wanted::Repeatable)] {
        let mut learning = learning(&formula, threads);
        assert_eq!(learning.solve(wanted), Ok(false));
        assert!(learning.leader.conflicts() > FIRST_ROUND, "{}", learning.leader.conflicts());
    }
}

#[test]
fn a_repeatable_solution_does_not_depend_on_the_threads() {
    let formula = table(20, 20);
    let solution = |threads| {
        let mut learning = learning(&formula, threads);
        assert!(learning.run_trials(7, Wanted::Repeatable) == Some(LearnerResult::Solved));
        (0..400).filter(|&it| learning.is_true(Literal::of(it))).collect::<Vec<_>>()
    };
    let alone = solution(1);
    assert_eq!(alone.len(), 20);
    assert!((0..20).all(|_| solution(8) == alone));
}

#[test]
fn it_gives_up_after_its_conflicts() {
    let formula = table(13, 12);
    let mut learning = Learning { most_conflicts: 300, ..learning(&formula, 1) };
    assert_eq!(learning.solve(Wanted::Any), Err(TimedOut));
}
