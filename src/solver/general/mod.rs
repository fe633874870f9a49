//! The engine for every size: propagation, backtracking while it pays, and then `sat`.
//!
//! Backtracking finds neighbouring solutions quickly but can thrash in a barren part of the tree.
//! Clause learning does not thrash but is slow for each solution. So they take turns. When a
//! *dive* has spent its budget of guesses without a solution, what it has explored is ruled out
//! and its untried branches are parked. The SAT solver then finds a solution in one of the parked
//! branches, or proves that none is left, and the next dive starts at that solution.

mod layout;
mod propagate;
mod sat;

use self::layout::{Layout, each};
use self::propagate::{Contradiction, Propagator};
use self::sat::Sat;
use super::halt::{Deadline, Halt, Visit};
use crate::grid::{Candidates, Digit, DigitSet};

/// Guesses without a solution after which a dive ends.
const GUESS_BUDGET: u32 = 200;

/// One half of a guess: that `cell` holds `digit` or, if not `taken`, that it does not.
#[derive(Clone, Copy)]
struct Choice {
    cell: usize,
    digit: Digit,
    taken: bool,
}

impl Choice {
    /// Which of `digits` the choice leaves in its cell.
    fn leaves(self, digits: DigitSet) -> DigitSet {
        if self.taken { digits & self.digit } else { digits - self.digit }
    }
}

/// A branch of the search tree, as the choices that lead to it from the root.
type Path = Vec<Choice>;

/// Makes every deduction that needs no guess. `None` means that there is no solution.
pub(crate) fn propagate(mut candidates: Candidates) -> Option<Candidates> {
    Propagator::new(candidates.shape()).start(&mut candidates).ok().map(|()| candidates)
}

/// Visits every solution, in an order that depends on the candidates alone.
pub(super) fn search(candidates: Candidates, deadline: Deadline, visit: Visit) -> Result<(), Halt> {
    deadline.check()?;
    let Some(root) = propagate(candidates) else { return Ok(()) };
    let mut search = Search::new(&root, deadline, visit);
    let mut dive = search.dive(Path::new(), None)?;
    if dive.untried.is_empty() {
        return Ok(());
    }
    let mut sat = Sat::new(&root, deadline);
    let mut parked = Vec::new();
    loop {
        dive.explored.iter().for_each(|path| sat.forbid(path));
        parked.append(&mut dive.untried);
        let Some(solution) = sat.solve()? else { return Ok(()) };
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

struct Search<'a> {
    root: &'a Candidates,
    layout: &'static Layout,
    propagator: Propagator,
    /// For each cell, how often its houses have shown a contradiction, counted from one.
    trouble: Vec<u32>,
    deadline: Deadline,
    visit: Visit<'a>,
}

impl<'a> Search<'a> {
    fn new(root: &'a Candidates, deadline: Deadline, visit: Visit<'a>) -> Self {
        let shape = root.shape();
        let trouble = vec![1; shape.cell_count()];
        Self {
            root,
            layout: Layout::of(shape),
            propagator: Propagator::new(shape),
            trouble,
            deadline,
            visit,
        }
    }

    /// Backtracks below `path`, heading first for `guide`, until it is done or over budget.
    fn dive(&mut self, mut path: Path, mut guide: Option<&Candidates>) -> Result<Dive, Halt> {
        let top = path.len();
        let mut node = self.root.clone();
        let mut alive = path.iter().all(|&choice| self.apply(&mut node, choice));
        // The node before each guess whose other half is untried, with the guess's place in `path`.
        let mut forks: Vec<(Candidates, usize)> = Vec::new();
        let mut guesses_left = GUESS_BUDGET;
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
                    forks.push((node.clone(), path.len()));
                    path.push(choice);
                    alive = self.apply(&mut node, choice);
                    continue;
                }
                (self.visit)(&node.settled())?;
                (guide, guesses_left) = (None, GUESS_BUDGET);
            }
            let Some((before, depth)) = forks.pop().filter(|_| guesses_left > 0) else {
                return Ok(divide(&path, top));
            };
            guesses_left -= 1;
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
        for &cell in each(houses).flat_map(|house| &self.layout.houses[house]) {
            self.trouble[cell] = self.trouble[cell].saturating_add(1);
        }
        false
    }

    /// The open cell with the fewest candidates for the trouble that it has been near.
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
        // A guess is taken before it is denied.
        if path[depth].taken { &mut dive.untried } else { &mut dive.explored }.push(sibling);
    }
    dive
}
