//! The clause-learning solver, for searches on which backtracking thrashes.

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::Choice;
use super::geometry::Geometry;
use crate::grid::{Candidates, Digit, DigitSet};
use crate::solver::halt::{Deadline, TimedOut};

/// The rules as clauses, with a variable for each candidate of each open cell.
pub(super) struct Sat<'a> {
    root: &'a Candidates,
    solver: Solver<Clock>,
    /// Indexed by cell, then digit.
    literals: Vec<Lit>,
    clause: Vec<Lit>,
}

struct Clock(Deadline);

impl Callbacks for Clock {
    fn stop(&self) -> bool {
        self.0.check().is_err()
    }
}

impl<'a> Sat<'a> {
    /// Encodes candidates that are fully propagated, so that settled cells can be left out.
    pub(super) fn new(root: &'a Candidates, deadline: Deadline) -> Self {
        let (shape, sets) = (root.shape(), root.sets());
        let geometry = Geometry::of(shape);
        let solver = Solver::new(SolverOpts::default(), Clock(deadline));
        let mut sat = Self {
            root,
            solver,
            literals: vec![Lit::UNDEF; sets.len() * shape.size()],
            clause: Vec::new(),
        };
        let open = |cell: &usize| sets[*cell].has_several();
        let mut group = Vec::new();
        for cell in (0..sets.len()).filter(open) {
            group.clear();
            for digit in sets[cell].iter() {
                let literal = Lit::new(sat.solver.new_var_default(), true);
                sat.literals[cell * shape.size() + digit.index()] = literal;
                group.push(literal);
            }
            sat.add(group.iter().copied());
            for (nth, &literal) in group.iter().enumerate() {
                group[..nth].iter().for_each(|&other| sat.add([!literal, !other]));
            }
        }
        for (house, digit) in
            geometry.houses.iter().flat_map(|house| shape.digits().iter().map(move |d| (house, d)))
        {
            group.clear();
            let places =
                house.iter().copied().filter(open).filter(|&cell| sets[cell].contains(digit));
            group.extend(places.map(|cell| sat.literal(cell, digit)));
            if !group.is_empty() {
                sat.add(group.iter().copied());
            }
        }
        for cell in (0..sets.len()).filter(open) {
            for peer in geometry.peers[cell]
                .iter()
                .map(|&peer| usize::from(peer))
                .filter(|&peer| peer > cell)
            {
                for digit in (sets[cell] & sets[peer]).iter() {
                    sat.add([!sat.literal(cell, digit), !sat.literal(peer, digit)]);
                }
            }
        }
        sat
    }

    fn literal(&self, cell: usize, digit: Digit) -> Lit {
        self.literals[cell * self.root.shape().size() + digit.index()]
    }

    fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Rules out every solution that agrees with all of `choices`.
    pub(super) fn forbid(&mut self, choices: &[Choice]) {
        let denial = |choice: &Choice| self.literal(choice.cell, choice.digit) ^ choice.taken;
        self.add(choices.iter().map(denial).collect::<Vec<_>>());
    }

    /// A solution that has not been ruled out.
    pub(super) fn solve(&mut self) -> Result<Option<Candidates>, TimedOut> {
        let answer = self.solver.solve_limited(&[]);
        if answer == lbool::UNDEF {
            return Err(TimedOut);
        }
        Ok((answer == lbool::TRUE).then(|| {
            let mut solution = self.root.clone();
            for (cell, set) in
                solution.sets_mut().iter_mut().enumerate().filter(|(_, set)| set.has_several())
            {
                let is_true = |digit: &Digit| {
                    self.solver.value_lit(self.literal(cell, *digit)) == lbool::TRUE
                };
                *set = set.iter().filter(is_true).collect::<DigitSet>();
            }
            solution
        }))
    }
}
