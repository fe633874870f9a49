//! Clause learning, on formulas whose answers are known without it.

use std::num::NonZeroUsize;

use chacha20::ChaCha8Rng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::*;

fn effort(threads: usize) -> Effort {
    Effort { threads: NonZeroUsize::new(threads).unwrap(), ..Effort::until(Deadline::default()) }
}

/// A table of variables, with exactly one true in each row and in each column.
fn table(rows: usize, columns: usize) -> Formula {
    let literal_at = |row, column| Literal::positive(row * columns + column);
    let across = (0..rows).map(|row| (0..columns).map(|column| literal_at(row, column)).collect());
    let down = (0..columns).map(|column| (0..rows).map(|row| literal_at(row, column)).collect());
    Formula::new(rows * columns, across.chain(down).collect())
}

#[test]
fn finds_the_same_solutions_as_brute_force() {
    const VARIABLES: usize = 12;
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut total = 0;
    for _ in 0..200 {
        let mut groups: Vec<Vec<usize>> =
            (0..3).map(|index| (4 * index..4 * index + 4).collect()).collect();
        for size in [random.random_range(2..6), 4, 5] {
            groups.push((0..VARIABLES).sample(&mut random, size));
        }
        let holds = |bits: &u32| {
            groups
                .iter()
                .all(|group| group.iter().map(|variable| bits >> variable & 1).sum::<u32>() == 1)
        };
        let expected: Vec<u32> = (0..1 << VARIABLES).filter(holds).collect();

        let literals =
            groups.iter().map(|group| group.iter().copied().map(Literal::positive).collect());
        let formula = Formula::new(VARIABLES, literals.collect());
        let mut learning = Learning::new(&formula);
        let mut found = Vec::new();
        while learning.solve(WantedSolution::Any, effort(1)).unwrap() {
            let chosen =
                (0..VARIABLES).filter(|&variable| learning.is_true(Literal::positive(variable)));
            let (bits, negations): (Vec<u32>, Vec<_>) =
                chosen.map(|variable| (1 << variable, !Literal::positive(variable))).unzip();
            found.push(bits.iter().sum::<u32>());
            learning.require(&negations);
        }
        found.sort_unstable();
        assert_eq!(found, expected, "{groups:?}");
        total += found.len();
    }
    assert!(total > 200, "{total}");
}

#[test]
fn trials_share_their_clauses_until_a_long_proof_is_done() {
    let formula = table(9, 8);
    for (threads, wanted) in
        [(1, WantedSolution::Any), (3, WantedSolution::Any), (3, WantedSolution::Repeatable)]
    {
        let mut learning = Learning::new(&formula);
        assert_eq!(learning.solve(wanted, effort(threads)), Ok(false));
        assert!(
            learning.leader.conflicts() > FIRST_ROUND_CONFLICTS,
            "{}",
            learning.leader.conflicts()
        );
    }
}

#[test]
fn a_repeatable_solution_does_not_depend_on_the_threads() {
    let formula = table(20, 20);
    let solution = |threads| {
        let mut learning = Learning::new(&formula);
        let workers = Workers::new(effort(threads).threads);
        let result =
            learning.run_trials(7, WantedSolution::Repeatable, &workers, Deadline::default());
        assert!(result == Some(LearnerResult::Solved));
        (0..400)
            .filter(|&variable| learning.is_true(Literal::positive(variable)))
            .collect::<Vec<_>>()
    };
    let on_one_thread = solution(1);
    assert_eq!(on_one_thread.len(), 20);
    assert!((0..20).all(|_| solution(8) == on_one_thread));
}

#[test]
fn gives_up_at_the_conflict_limit_and_goes_on_when_it_is_raised() {
    let formula = table(13, 12);
    let mut learning = Learning::new(&formula);
    for conflicts in [300, 600] {
        let result = learning.solve(WantedSolution::Any, Effort { conflicts, ..effort(1) });
        assert_eq!(result, Err(TimedOut));
        assert!((conflicts..conflicts + 200).contains(&learning.leader.conflicts()));
    }
}
