//! Builds a formula for clause learning out of logic gates and sums of numbers.

use crate::solver::fast::learning::{Formula, Literal};

/// A literal that is true in every solution. `Circuit::new` makes it the first variable.
pub(super) const TRUE: Literal = Literal::positive(0);

/// A whole number, in the *order encoding*: for each value that it may have, in ascending order, the
/// literal which says that the number is at least that value. The first literal is `TRUE`.
#[derive(Clone)]
pub(super) struct Number(Vec<(i32, Literal)>);

/// A formula that is being built.
pub(super) struct Circuit {
    variables: usize,
    /// Lists of literals of which exactly one is true.
    groups: Vec<Vec<Literal>>,
    /// Lists of literals of which at least one is true.
    clauses: Vec<Vec<Literal>>,
}

impl Number {
    /// A number that is `value` if `condition` is true, and otherwise zero.
    pub(super) fn either(condition: Literal, value: i32) -> Self {
        Self(vec![(0, TRUE), (value, condition)])
    }

    pub(super) fn at_least(&self, bound: i32) -> Literal {
        let index = self.0.partition_point(|&(value, _)| value < bound);
        self.0.get(index).map_or(!TRUE, |&(_, literal)| literal)
    }

    pub(super) fn at_most(&self, bound: i32) -> Literal {
        !self.at_least(bound + 1)
    }

    pub(super) fn values(&self) -> impl DoubleEndedIterator<Item = i32> + Clone {
        self.0.iter().map(|&(value, _)| value)
    }

    /// This number multiplied by `factor`, which must not be zero.
    pub(super) fn times(&self, factor: i32) -> Self {
        let bound = |value| if factor > 0 { self.at_least(value) } else { self.at_most(value) };
        let mut steps: Vec<_> = self.values().map(|value| (value * factor, bound(value))).collect();
        steps.sort_unstable();
        Self(steps)
    }
}

impl Circuit {
    pub(super) fn new() -> Self {
        let mut circuit = Self { variables: 0, groups: Vec::new(), clauses: Vec::new() };
        let first = circuit.boolean();
        circuit.clauses.push(vec![first]);
        circuit
    }

    /// The formula, and the clauses that must be added to it.
    pub(super) fn finish(self) -> (Formula, Vec<Vec<Literal>>) {
        (Formula::new(self.variables, self.groups), self.clauses)
    }

    pub(super) fn clause_count(&self) -> usize {
        self.clauses.len()
    }

    /// A new variable, which must then be put in a group.
    pub(super) fn variable(&mut self) -> Literal {
        self.variables += 1;
        Literal::positive(self.variables - 1)
    }

    /// A new variable that may be true or false.
    pub(super) fn boolean(&mut self) -> Literal {
        let variable = self.variable();
        self.at_most_one(vec![variable]);
        variable
    }

    /// Requires exactly one of two or more variables to be true.
    pub(super) fn exactly_one(&mut self, variables: Vec<Literal>) {
        self.groups.push(variables);
    }

    /// Allows at most one of the variables to be true, and returns the literal which says that one is.
    pub(super) fn at_most_one(&mut self, mut variables: Vec<Literal>) -> Literal {
        let none = self.variable();
        variables.push(none);
        self.exactly_one(variables);
        !none
    }

    /// Requires at least one of the literals to be true.
    pub(super) fn require(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let mut clause: Vec<Literal> =
            literals.into_iter().filter(|&literal| literal != !TRUE).collect();
        clause.sort_unstable();
        clause.dedup();
        if !clause.contains(&TRUE) {
            self.clauses.push(clause);
        }
    }

    /// A literal that is true if any of these is.
    pub(super) fn any(&mut self, literals: &[Literal]) -> Literal {
        let any = self.boolean();
        self.require(literals.iter().copied().chain([!any]));
        for &literal in literals {
            self.require([!literal, any]);
        }
        any
    }

    /// A literal that is true if exactly one of these two is.
    pub(super) fn differ(&mut self, a: Literal, b: Literal) -> Literal {
        let (only_a, only_b) = (!self.any(&[!a, b]), !self.any(&[a, !b]));
        self.any(&[only_a, only_b])
    }

    /// A new number that has one of these values, which must be in ascending order.
    pub(super) fn number(&mut self, values: impl IntoIterator<Item = i32>) -> Number {
        let mut steps: Vec<(i32, Literal)> = Vec::new();
        for value in values {
            let literal = if steps.is_empty() { TRUE } else { self.boolean() };
            self.require([!literal, steps.last().map_or(TRUE, |&(_, lower)| lower)]);
            steps.push((value, literal));
        }
        Number(steps)
    }

    /// Requires `number` to have `value` whenever `condition` is true.
    pub(super) fn fix_if(&mut self, condition: Literal, number: &Number, value: i32) {
        self.require([!condition, number.at_least(value)]);
        self.require([!condition, number.at_most(value)]);
    }

    /// Requires the numbers to add up to `total`.
    pub(super) fn require_sum(&mut self, numbers: &[Number], total: i32) {
        let (first, second) = numbers.split_at(numbers.len() / 2);
        let halves = [self.sum(first), self.sum(second)];
        self.link(&halves, &Number(vec![(total, TRUE)]));
    }

    /// The sum of some numbers, by a tree of additions.
    pub(super) fn sum(&mut self, numbers: &[Number]) -> Number {
        let (first, second) = match numbers {
            [] => return Number(vec![(0, TRUE)]),
            [only] => return only.clone(),
            _ => numbers.split_at(numbers.len() / 2),
        };
        let halves @ [a, b] = &[self.sum(first), self.sum(second)];
        let mut values: Vec<i32> =
            a.values().flat_map(|x| b.values().map(move |y| x + y)).collect();
        values.sort_unstable();
        values.dedup();
        let sum = self.number(values);
        self.link(halves, &sum);
        sum
    }

    /// Requires `a` and `b` to add up to `sum`.
    fn link(&mut self, [a, b]: &[Number; 2], sum: &Number) {
        for x in a.values() {
            for y in b.values() {
                self.require([!a.at_least(x), !b.at_least(y), sum.at_least(x + y)]);
                self.require([!a.at_most(x), !b.at_most(y), sum.at_most(x + y)]);
            }
        }
    }
}
