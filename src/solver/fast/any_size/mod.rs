//! The engine for every size: propagation, backtracking while it pays, and then clause learning.
//!
//! Backtracking finds neighbouring solutions quickly but can thrash where the tree has none.
//! Clause learning does not thrash but is slow for each solution. So they take turns. When a
//! *dive* has spent its patience without a solution, what it has explored is ruled out
//! and its untried branches are parked. Clause learning then finds a solution in one of the parked
//! branches, or proves that none is left, and the next dive starts at that solution.

mod choice;
mod encoding;
mod geometry;
mod matching;
mod propagate;

use self::choice::{Choice, Path};
use self::encoding::Encoding;
use self::geometry::{Geometry, each};
use self::propagate::{Contradiction, Propagator};
use super::effort::Effort;
use super::learning::{Learning, Wanted};
use super::problem::Problem;
use super::workers::Crew;
use crate::grid::Candidates;
use crate::solver::types::guesses;
use crate::solver::types::halt::{Deadline, Halt, Visit};
use crate::solver::types::listener::{Listener, tally_visits};
use crate::solver::types::tally::Tally;

/// Backtracks without a solution after which a dive ends.
const PATIENCE: u32 = 200;

/// Makes every deduction that needs no guess. `None` means that there is no solution.
pub(crate) fn propagate(mut candidates: Candidates) -> Option<Candidates> {
    Propagator::new(candidates.shape()).start(&mut candidates).ok().map(|()| candidates)
}

/// Visits every solution, in an order that depends on the candidates alone.
pub(super) fn search(candidates: Candidates, effort: Effort, visit: Visit) -> Result<(), Halt> {
    search_with(PATIENCE, candidates, effort, u64::MAX, visit)
}

/// Counts solutions up to `limit`. Unless that is 1, those handed over are the first that
/// [`search`] visits.
pub(super) fn tally(
    problem: &Problem,
    limit: u64,
    effort: Effort,
    listener: &mut dyn Listener,
) -> Tally {
    let ordered = if limit > 1 { listener.solutions_wanted() } else { 0 };
    tally_visits(limit, listener, |visit| {
        Halt::settle(search_with(
            PATIENCE,
            problem.candidates().into_owned(),
            effort,
            ordered,
            visit,
        ))
    })
}

/// The first `ordered` solutions do not depend on the threads. Later ones may.
fn search_with(
    patience: u32,
    candidates: Candidates,
    effort: Effort,
    ordered: u64,
    visit: Visit,
) -> Result<(), Halt> {
    assert!(candidates.rules().is_empty(), "this engine would ignore the rules");
    effort.deadline.check()?;
    let Some(root) = propagate(candidates) else { return Ok(()) };
    let mut search = Backtracker::new(&root, patience, effort.deadline, visit);
    let mut dive = search.dive(Path::new(), None)?;
    let narrowed = (!dive.untried.is_empty()).then(|| matching::narrow(root.clone()));
    let Some(narrowed) = narrowed.flatten() else { return Ok(()) };

    let encoding = Encoding::new(&root);
    let (formula, crew) = (encoding.formula(), Crew::new(effort.threads));
    let mut learning = Learning::new(&formula, crew, effort.deadline, effort.conflicts);
    encoding.confine(&narrowed, &mut learning);
    let mut parked = Vec::new();
    loop {
        dive.explored.iter().for_each(|path| encoding.forbid(path, &mut learning));
        parked.append(&mut dive.untried);
        let wanted = if search.solutions < ordered { Wanted::Repeatable } else { Wanted::Any };
        if !learning.solve(wanted)? {
            return Ok(());
        }
        let solution = encoding.solution(&learning);
        let agrees = |choice: &Choice| !choice.leaves(solution.sets()[choice.cell]).is_empty();
        let branch = parked.iter().position(|path| path.iter().all(agrees));
        let branch = branch.expect("the explored and the parked branches cover the tree");
        dive = search.dive(parked.swap_remove(branch), Some(&solution))?;
    }
}

/// How a dive divided its branch.
#[derive(Default)]
struct Dive {
    explored: Vec<Path>,
    untried: Vec<Path>,
}

struct Backtracker<'a> {
    root: &'a Candidates,
    geometry: &'static Geometry,
    propagator: Propagator,
    /// For each cell, how often its houses have shown a contradiction, counted from one.
    trouble: Vec<u32>,
    patience: u32,
    deadline: Deadline,
    visit: Visit<'a>,
    solutions: u64,
}

impl<'a> Backtracker<'a> {
    fn new(root: &'a Candidates, patience: u32, deadline: Deadline, visit: Visit<'a>) -> Self {
        let shape = root.shape();
        let trouble = vec![1; shape.cell_count()];
        Self {
            root,
            geometry: Geometry::of(shape),
            propagator: Propagator::new(shape),
            trouble,
            patience,
            deadline,
            visit,
            solutions: 0,
        }
    }

    /// Backtracks below `path`, heading first for `guide`, until it is done or out of patience.
    fn dive(&mut self, mut path: Path, mut guide: Option<&Candidates>) -> Result<Dive, Halt> {
        let top = path.len();
        let mut node = self.root.clone();
        let mut alive = path.iter().all(|&choice| self.apply(&mut node, choice));
        // The node before each guess whose other half is untried, with the guess's place in `path`.
        let mut forks: Vec<(Candidates, usize)> = Vec::new();
        let mut backtracks_left = self.patience;
        loop {
            self.deadline.tick()?;
            if alive {
                if let Some(cell) = self.pick_cell(&node) {
                    let options = guide.unwrap_or(&node).sets()[cell];
                    let choice = Choice {
                        cell,
                        digit: options.lowest().expect("no set is empty"),
                        taken: true,
                    };
                    guesses::made(1);
                    forks.push((node.clone(), path.len()));
                    path.push(choice);
                    alive = self.apply(&mut node, choice);
                    continue;
                }
                (self.visit)(&node.solved_cells())?;
                self.solutions += 1;
                (guide, backtracks_left) = (None, self.patience);
            }
            let Some((before, depth)) = forks.pop().filter(|_| backtracks_left > 0) else {
                return Ok(divide(&path, top));
            };
            backtracks_left -= 1;
            guesses::taken_back(1);
            node = before;
            path.truncate(depth + 1);
            path[depth].taken = false;
            alive = self.apply(&mut node, path[depth]);
        }
    }

    /// Makes a choice, and says whether the node survives it.
    fn apply(&mut self, node: &mut Candidates, choice: Choice) -> bool {
        let digits = choice.leaves(node.sets()[choice.cell]);
        let Err(Contradiction(houses)) = self.propagator.narrow(node, choice.cell, digits) else {
            return true;
        };
        for &cell in each(houses).flat_map(|house| &self.geometry.houses[house]) {
            self.trouble[cell] = self.trouble[cell].saturating_add(1);
        }
        false
    }

    /// The open cell for which (candidates - 1)² / trouble is least.
    fn pick_cell(&self, node: &Candidates) -> Option<usize> {
        let open = node
            .sets()
            .iter()
            .zip(&self.trouble)
            .enumerate()
            .filter(|(_, (set, _))| set.has_several());
        let scored = open.map(|(cell, (set, &trouble))| {
            (cell, (set.len() as u64 - 1).pow(2), u64::from(trouble))
        });
        // The fractions are compared by cross-multiplying.
        scored.min_by(|a, b| (a.1 * b.2).cmp(&(b.1 * a.2))).map(|(cell, ..)| cell)
    }
}

/// Splits the tree below the first `top` choices at the leaf that `path` ends in.
fn divide(path: &[Choice], top: usize) -> Dive {
    let mut dive = Dive::default();
    let Some(last_fork) = path[top..].iter().rposition(|choice| choice.taken) else {
        dive.explored.push(path[..top].to_vec());
        return dive;
    };
    let path = &path[..=top + last_fork];
    dive.explored.push(path.to_vec());
    for depth in top..path.len() {
        let mut sibling = path[..=depth].to_vec();
        sibling[depth].taken ^= true;
        // A guess is tried before its denial, so the sibling of a denial has been explored.
        if path[depth].taken { &mut dive.untried } else { &mut dive.explored }.push(sibling);
    }
    dive
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generator::Generator;
    use crate::grid::Grid;

    fn all_solutions(patience: u32, givens: &Grid) -> Vec<Grid> {
        let mut solutions = Vec::new();
        let mut keep = |solution: &Grid| {
            solutions.push(solution.clone());
            Ok(())
        };
        let effort = Effort::until(Deadline::default());
        search_with(patience, Candidates::new(givens), effort, 0, &mut keep).unwrap();
        solutions.sort_unstable();
        solutions
    }

    #[test]
    fn taking_turns_with_clause_learning_loses_no_solution_and_repeats_none() {
        for made in Generator::new(1).puzzles().unwrap().take(20) {
            let mut givens = made.puzzle.givens().clone();
            made.puzzle.givens().filled().take(2).for_each(|(cell, _)| givens.set(cell, None));
            let by_backtracking = all_solutions(u32::MAX, &givens);
            assert!(by_backtracking.contains(&made.solution));
            for patience in [0, 1, 3] {
                assert_eq!(all_solutions(patience, &givens), by_backtracking);
            }
        }
    }
}
