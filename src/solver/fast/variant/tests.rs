//! Tests every SIMD back end that this CPU can run against the reference solver.

use super::{COMMON_LANES, VariantSearch};
use crate::grid::{Grid, testing};
use crate::solver::fast::effort::Effort;
use crate::solver::fast::simd::level;
use crate::solver::types::halt::Deadline;
use crate::solver::types::listener::{CountOnly, KeepAll};
use crate::solver::{Engine, Solver};

/// Together these puzzles use every kind of constraint, and they have enough solutions to need more
/// than one round.
const PUZZLES: [&str; 3] = [
    "12..................................; cage 9: r2c1 r2c2 r3c1; cage 17: r4c4 r4c5 r5c4 r5c5 r6c4; \
     sum 14: r1c6 r2c5 r3c4 r4c3; sandwich 5: r3; quadruple 3: r5c1 r5c2 r6c1 r6c2",
    "1..4................................; anti-king; between: r2c1 r2c2 r3c3; thermo: r4c1 r4c2 r5c2; \
     arrow 2: r1c1 r1c2 r2c4 r3c4 r3c5 r4c6; group: r2c6 r5c3 r6c1",
    "123......................; regions: 1112211322433324435544555",
];

#[test]
fn every_back_end_finds_the_solutions_of_the_reference_in_one_order() {
    for puzzle in PUZZLES.map(testing::puzzle) {
        let expected = Solver::new().engine(Engine::Dfs).count(&puzzle, u64::MAX).found();
        let mut orders: Vec<Vec<Grid>> = Vec::new();
        for (name, level) in level::available() {
            let effort = Effort::until(Deadline::default());
            let start =
                || VariantSearch { level, ..VariantSearch::new(&puzzle.to_candidates(), effort) };
            assert_eq!(
                start().tally(u64::MAX, &mut CountOnly).solutions,
                expected,
                "{name}: {puzzle}"
            );
            let mut solutions: Vec<Grid> = Vec::new();
            VariantSearch { max_lanes: COMMON_LANES, ..start() }
                .tally(u64::MAX, &mut KeepAll(&mut solutions));
            assert!(solutions.iter().all(|grid| grid.solves(&puzzle)), "{name}: {puzzle}");
            orders.push(solutions);
        }
        assert!(expected > 0 && orders.iter().all(|order| *order == orders[0]), "{puzzle}");
    }
}
