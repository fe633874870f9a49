//! The engine for a single grid of any size: propagation, backtracking while that finds solutions, and then clause
//! learning.
//!
//! Backtracking finds neighbouring solutions quickly, but can thrash in a part of the tree that has
//! none. Clause learning does not thrash, but is slow for each solution. So they take turns. After
//! too many backtracks without a solution, backtracking stops: the branches that it has explored
//! are ruled out, and its untried branches are set aside. Clause learning then proves that no
//! solution is left, or finds one in an untried branch, and backtracking resumes at that solution.
//!
//! - `tables` has the houses and the peers of each cell.
//! - `propagate` makes the deductions that need no guess.
//! - `choice` describes a branch of the search tree.
//! - `matching` removes more candidates before clause learning starts.
//! - `encoding` translates between candidates and the formula that clause learning solves.

mod choice;
mod encoding;
mod matching;
mod propagate;
mod tables;

use self::choice::{Choice, Path};
use self::encoding::Encoding;
use self::propagate::{Contradiction, Propagator};
use self::tables::{Tables, houses_in};
use super::effort::Effort;
use super::learning::{Learning, WantedSolution};
use super::problem::Problem;

use crate::grid::Candidates;
use crate::solver::types::guesses;
use crate::solver::types::halt::{Deadline, Halt, Visit};
use crate::solver::types::listener::{Listener, tally_visits};
use crate::solver::types::tally::Tally;

/// Clause learning takes over after this many backtracks without a solution.
const MAX_BACKTRACKS: u32 = 200;

/// Makes every deduction that needs no guess. `None` means that there is no solution.
pub(crate) fn propagate(mut candidates: Candidates) -> Option<Candidates> {
    Propagator::new(candidates.shape()).start(&mut candidates).ok()?;
    Some(candidates)
}

/// Visits every solution, in an order that depends on the candidates alone.
pub(super) fn search(candidates: Candidates, effort: Effort, visit: Visit) -> Result<(), Halt> {
    search_with_limits(MAX_BACKTRACKS, candidates, effort, u64::MAX, visit)
}

/// Counts solutions up to `limit`. Unless `limit` is 1, the solutions passed to the listener are
/// the first ones that [`search`] visits.
pub(super) fn tally(
    problem: &Problem,
    limit: u64,
    effort: Effort,
    listener: &mut dyn Listener,
) -> Tally {
    let repeatable_solutions = if limit > 1 { listener.solutions_wanted() } else { 0 };
    tally_visits(limit, listener, |visit| {
        let candidates = problem.candidates().into_owned();
        Halt::ignore_enough(search_with_limits(
            MAX_BACKTRACKS,
            candidates,
            effort,
            repeatable_solutions,
            visit,
        ))
    })
}

/// Visits every solution. The first `repeatable_solutions` of them are the same for any number of
/// threads, and later ones may not be.
fn search_with_limits(
    max_backtracks: u32,
    candidates: Candidates,
    effort: Effort,
    repeatable_solutions: u64,
    visit: Visit,
) -> Result<(), Halt> {
    assert!(candidates.rules().is_empty(), "this engine would ignore the rules");
    effort.deadline.check()?;
    let Some(root) = propagate(candidates) else { return Ok(()) };
    let mut search = Backtracker::new(&root, max_backtracks, effort.deadline, visit);
    let mut branches = search.explore(Path::new(), None)?;
    if branches.untried.is_empty() {
        return Ok(());
    }
    let Some(narrowed) = matching::narrow(root.clone()) else { return Ok(()) };

    let encoding = Encoding::new(&root);
    let formula = encoding.formula();
    let mut learning = Learning::new(&formula);
    encoding.restrict_to(&narrowed, &mut learning);
    let mut untried = Vec::new();
    loop {
        for path in &branches.explored {
            encoding.forbid(path, &mut learning);
        }
        untried.append(&mut branches.untried);
        let wanted = if search.solutions < repeatable_solutions {
            WantedSolution::Repeatable
        } else {
            WantedSolution::Any
        };
        if !learning.solve(wanted, effort)? {
            return Ok(());
        }
        let solution = encoding.solution(&learning);
        let agrees =
            |choice: &Choice| !choice.narrow_digits(solution.sets()[choice.cell]).is_empty();
        let branch = untried.iter().position(|path| path.iter().all(agrees));
        let branch = branch.expect("the explored and the untried branches cover the tree");
        branches = search.explore(untried.swap_remove(branch), Some(&solution))?;
    }
}

/// A subtree in which backtracking has stopped, divided into the branches that were searched and
/// those that were not.
#[derive(Default)]
struct Branches {
    explored: Vec<Path>,
    untried: Vec<Path>,
}

/// A depth-first search that propagates after each guess.
struct Backtracker<'a> {
    root: &'a Candidates,
    tables: &'static Tables,
    propagator: Propagator,
    /// For each cell, one more than the number of contradictions found in its houses.
    failure_counts: Vec<u32>,
    max_backtracks: u32,
    deadline: Deadline,
    visit: Visit<'a>,
    solutions: u64,
}

impl<'a> Backtracker<'a> {
    fn new(
        root: &'a Candidates,
        max_backtracks: u32,
        deadline: Deadline,
        visit: Visit<'a>,
    ) -> Self {
        let shape = root.shape();
        let failure_counts = vec![1; shape.cell_count()];
        Self {
            root,
            tables: Tables::for_shape(shape),
            propagator: Propagator::new(shape),
            failure_counts,
            max_backtracks,
            deadline,
            visit,
            solutions: 0,
        }
    }

    /// Searches the subtree below `path`, until it is exhausted or `max_backtracks` backtracks have
    /// found no solution. If there is a `known_solution`, the search goes to it first.
    fn explore(
        &mut self,
        mut path: Path,
        mut known_solution: Option<&Candidates>,
    ) -> Result<Branches, Halt> {
        let root_depth = path.len();
        let mut node = self.root.clone();
        let mut alive = path.iter().all(|&choice| self.apply(&mut node, choice));
        // For each guess whose other half is untried: the node before the guess, and the index of
        // the guess in `path`.
        let mut forks: Vec<(Candidates, usize)> = Vec::new();
        let mut backtracks_left = self.max_backtracks;
        loop {
            self.deadline.tick()?;
            if alive {
                if let Some(cell) = self.pick_cell(&node) {
                    let options = known_solution.unwrap_or(&node).sets()[cell];
                    let choice = Choice {
                        cell,
                        digit: options.lowest().expect("no set is empty"),
                        is_placed: true,
                    };
                    guesses::record_made(1);
                    forks.push((node.clone(), path.len()));
                    path.push(choice);
                    alive = self.apply(&mut node, choice);
                    continue;
                }
                (self.visit)(&node.solved_cells())?;
                self.solutions += 1;
                known_solution = None;
                backtracks_left = self.max_backtracks;
            }
            let Some((before, depth)) = forks.pop().filter(|_| backtracks_left > 0) else {
                return Ok(divide_subtree(&path, root_depth));
            };
            backtracks_left -= 1;
            guesses::record_taken_back(1);
            node = before;
            path.truncate(depth + 1);
            path[depth].is_placed = false;
            alive = self.apply(&mut node, path[depth]);
        }
    }

    /// Applies a choice to `node` and propagates it. Returns false if that gives a contradiction.
    fn apply(&mut self, node: &mut Candidates, choice: Choice) -> bool {
        let digits = choice.narrow_digits(node.sets()[choice.cell]);
        let Err(Contradiction(houses)) = self.propagator.narrow(node, choice.cell, digits) else {
            return true;
        };
        for &cell in houses_in(houses).flat_map(|house| &self.tables.houses[house]) {
            self.failure_counts[cell] = self.failure_counts[cell].saturating_add(1);
        }
        false
    }

    /// The open cell for which (candidates - 1)² / failure count is least.
    fn pick_cell(&self, node: &Candidates) -> Option<usize> {
        let open = node
            .sets()
            .iter()
            .zip(&self.failure_counts)
            .enumerate()
            .filter(|(_, (set, _))| set.has_several());
        let scored = open.map(|(cell, (set, &failures))| {
            (cell, (set.len() as u64 - 1).pow(2), u64::from(failures))
        });
        // The fractions are compared by cross-multiplying.
        let best = scored.min_by(|(_, size_a, failures_a), (_, size_b, failures_b)| {
            (size_a * failures_b).cmp(&(size_b * failures_a))
        });
        best.map(|(cell, ..)| cell)
    }
}

/// Divides the subtree below the first `root_depth` choices of `path`, given that the search
/// stopped at the leaf where `path` ends.
fn divide_subtree(path: &[Choice], root_depth: usize) -> Branches {
    let mut branches = Branches::default();
    let Some(last_fork) = path[root_depth..].iter().rposition(|choice| choice.is_placed) else {
        branches.explored.push(path[..root_depth].to_vec());
        return branches;
    };
    let path = &path[..=root_depth + last_fork];
    branches.explored.push(path.to_vec());
    for depth in root_depth..path.len() {
        let mut sibling = path[..=depth].to_vec();
        sibling[depth].is_placed = !path[depth].is_placed;
        // A guess is tried before its negation, so the sibling of a negation has been explored.
        if path[depth].is_placed {
            branches.untried.push(sibling);
        } else {
            branches.explored.push(sibling);
        }
    }
    branches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generator::Generator;
    use crate::grid::Grid;

    fn all_solutions(max_backtracks: u32, givens: &Grid) -> Vec<Grid> {
        let mut solutions = Vec::new();
        let mut keep = |solution: &Grid| {
            solutions.push(solution.clone());
            Ok(())
        };
        let effort = Effort::until(Deadline::default());
        search_with_limits(max_backtracks, Candidates::new(givens), effort, 0, &mut keep).unwrap();
        solutions.sort_unstable();
        solutions
    }

    #[test]
    fn taking_turns_with_clause_learning_loses_no_solution_and_repeats_none() {
        for generated in Generator::new(1).puzzles().unwrap().take(20) {
            let mut givens = generated.puzzle.givens().clone();
            for (cell, _) in generated.puzzle.givens().filled().take(2) {
                givens.set(cell, None);
            }
            let by_backtracking = all_solutions(u32::MAX, &givens);
            assert!(by_backtracking.contains(&generated.solution));
            for max_backtracks in [0, 1, 3] {
                assert_eq!(all_solutions(max_backtracks, &givens), by_backtracking);
            }
        }
    }
}
