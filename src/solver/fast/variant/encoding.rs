//! The constraints of a model as a formula for clause learning, with a variable for each digit of
//! each cell.

use super::cells::CellList;
use super::circuit::{Circuit, Number, TRUE};
use super::model::{Equation, Model, Pair, Quota, Sandwich};
use crate::grid::digit_sets;
use crate::grid::geometry::Position;
use crate::grid::{Digit, Grid, Shape, bits};
use crate::solver::fast::learning::{Formula, Learning, Literal};

/// The sum of a part is also tied to the sets of digits that make it, if there are at most this many.
const MAX_PART_SETS: usize = 130;

/// A model that needs more clauses than this is not encoded. They would take too much memory, and
/// be too slow to help.
const MAX_CLAUSES: usize = 400_000;

/// No equation may have more cells than this, since its clauses grow with their square.
const MAX_EQUATION_CELLS: usize = 32;

/// A model as a formula.
pub(super) struct Encoding {
    shape: Shape,
    formula: Formula,
    clauses: Vec<Vec<Literal>>,
    /// For each cell and digit, the literal which says that the cell holds the digit.
    holds: Vec<Vec<Literal>>,
}

impl Encoding {
    /// Encodes a model, unless it is too large.
    pub(super) fn new(model: &Model) -> Option<Self> {
        let is_long = |equation| model.cells_of(equation).count() > MAX_EQUATION_CELLS;
        if model.equations.iter().any(is_long) {
            return None;
        }
        let mut encoder = Encoder::new(model);
        encoder.add_distinct_cells()?;
        encoder.add_clues()?;
        encoder.add_equations()?;
        let (formula, clauses) = encoder.circuit.finish();
        Some(Self { shape: model.shape, formula, clauses, holds: encoder.holds })
    }

    /// Starts a search for the model's solutions.
    pub(super) fn learning(&self) -> Learning<'_> {
        let mut learning = Learning::new(&self.formula);
        self.clauses.iter().for_each(|clause| learning.require(clause));
        learning
    }

    /// Rules out a solution.
    pub(super) fn forbid(&self, solution: &Grid, learning: &mut Learning) {
        let cells = self.holds.iter().zip(solution.filled());
        learning
            .require(&cells.map(|(holds, (_, digit))| !holds[digit.index()]).collect::<Vec<_>>());
    }

    /// Decodes the solution that `learning` has just found.
    pub(super) fn solution(&self, learning: &Learning) -> Grid {
        let digit =
            |holds: &Vec<Literal>| holds.iter().position(|&literal| learning.is_true(literal));
        Grid::from_cells(
            self.shape,
            self.holds.iter().map(|holds| digit(holds).map(Digit::from_index)),
        )
    }
}

/// An encoding that is being built.
struct Encoder<'a> {
    model: &'a Model,
    circuit: Circuit,
    holds: Vec<Vec<Literal>>,
    /// The digit of each cell as a number, once some constraint has needed it.
    numbers: Vec<Option<Number>>,
}

impl<'a> Encoder<'a> {
    /// Says that each cell holds one of its starting candidates.
    fn new(model: &'a Model) -> Self {
        let mut encoder = Self {
            model,
            circuit: Circuit::new(),
            holds: Vec::new(),
            numbers: vec![None; model.start.len()],
        };
        for &candidates in &model.start {
            let holds: Vec<Literal> =
                (0..model.size()).map(|_| encoder.circuit.variable()).collect();
            for index in (0..model.size()).filter(|index| candidates >> index & 1 == 0) {
                encoder.circuit.require([!holds[index]]);
            }
            encoder.circuit.exactly_one(holds.clone());
            encoder.holds.push(holds);
        }
        encoder
    }

    /// For each of the cells, the literal which says that it holds the digit with this index.
    fn places(&self, cells: &[Position], index: usize) -> Vec<Literal> {
        cells.iter().map(|&cell| self.holds[usize::from(cell)][index]).collect()
    }

    fn number(&mut self, cell: Position) -> Number {
        let (circuit, holds) = (&mut self.circuit, &self.holds[usize::from(cell)]);
        let new_number = || {
            let number = circuit.number(1..=holds.len() as i32);
            for (digit, &holds) in (1..).zip(holds) {
                circuit.fix_if(holds, &number, digit);
                circuit.require([!number.at_least(digit), !number.at_most(digit), holds]);
            }
            number
        };
        self.numbers[usize::from(cell)].get_or_insert_with(new_number).clone()
    }

    fn add_distinct_cells(&mut self) -> Option<()> {
        let model = self.model;
        for index in 0..model.size() {
            for house in &model.houses {
                self.circuit.exactly_one(self.places(house, index));
            }
            for (cell, peers) in &model.extra_peers {
                for &peer in peers.iter().filter(|&peer| peer < cell) {
                    self.circuit.at_most_one(self.places(&[*cell, peer], index));
                }
            }
        }
        for group in &model.groups {
            let is_full = group.len() == model.size();
            for is_used in self.used_digits(group).into_iter().filter(|_| is_full) {
                self.circuit.require([is_used]);
            }
            self.check_size()?;
        }
        for cage in &model.cages {
            self.choose_set(&cage.cells, &cage.sets);
            self.check_size()?;
        }
        Some(())
    }

    /// Makes the digits of the cells differ, and returns for each digit the literal which says that
    /// one of them holds it.
    fn used_digits(&mut self, cells: &[Position]) -> Vec<Literal> {
        (0..self.model.size())
            .map(|index| self.circuit.at_most_one(self.places(cells, index)))
            .collect()
    }

    /// Makes the digits of the cells form one of the sets, and returns a literal for each set.
    fn choose_set(&mut self, cells: &[Position], sets: &[u16]) -> Vec<Literal> {
        let chosen: Vec<Literal> = sets.iter().map(|_| self.circuit.boolean()).collect();
        for (index, is_used) in self.used_digits(cells).into_iter().enumerate() {
            for (fact, bit) in [(is_used, 1), (!is_used, 0)] {
                let agreeing = sets.iter().zip(&chosen).filter(|&(set, _)| set >> index & 1 == bit);
                let agreeing = agreeing.map(|(_, &chosen)| chosen);
                agreeing.clone().for_each(|chosen| self.circuit.require([!chosen, fact]));
                self.circuit.require(agreeing.chain([!fact]));
            }
        }
        chosen
    }

    fn add_equations(&mut self) -> Option<()> {
        let model = self.model;
        let mut part_sums = Vec::new();
        for part in &model.parts {
            part_sums.push(self.part_sum(part));
            self.check_size()?;
        }
        for Equation { terms, total } in &model.equations {
            let terms = terms.iter().map(|&(part, factor)| part_sums[part].times(factor.into()));
            self.circuit.require_sum(&terms.collect::<Vec<_>>(), (*total).into());
            self.check_size()?;
        }
        Some(())
    }

    /// Returns `None` once there are too many clauses.
    fn check_size(&self) -> Option<()> {
        (self.circuit.clause_count() <= MAX_CLAUSES).then_some(())
    }

    /// The sum of some cells whose digits differ.
    fn part_sum(&mut self, cells: &CellList) -> Number {
        let numbers: Vec<Number> = cells.iter().map(|&cell| self.number(cell)).collect();
        let sum = self.circuit.sum(&numbers);
        let size = self.model.size();
        let sets_with = |total: i32| digit_sets::with_sum(size, cells.len(), total as i16);
        let sets: Vec<u16> = sum.values().flat_map(sets_with).copied().collect();
        let is_listed = cells.len() > 1 && sets.len() <= MAX_PART_SETS;
        let mut chosen = &if is_listed { self.choose_set(cells, &sets) } else { Vec::new() }[..];
        for total in sum.values() {
            let differs = [!sum.at_least(total), !sum.at_most(total)];
            if is_listed {
                let making_total = chosen.split_off(..sets_with(total).len()).unwrap_or_default();
                making_total.iter().for_each(|&set| self.circuit.fix_if(set, &sum, total));
                self.circuit.require(making_total.iter().copied().chain(differs));
            } else if sets_with(total).is_empty() {
                self.circuit.require(differs);
            }
        }
        sum
    }

    fn add_clues(&mut self) -> Option<()> {
        let model = self.model;
        for pair in &model.pairs {
            self.add_pair(pair);
            self.check_size()?;
        }
        for sandwich in &model.sandwiches {
            self.add_sandwich(sandwich);
            self.check_size()?;
        }
        for line in &model.between_lines {
            self.add_between(line);
            self.check_size()?;
        }
        for Quota { cells, digit, count } in &model.quotas {
            let places = self.places(cells, digit.trailing_zeros() as usize);
            let ones: Vec<Number> = places.iter().map(|&place| Number::either(place, 1)).collect();
            let sum = self.circuit.sum(&ones);
            self.circuit.require([sum.at_least((*count).into())]);
            self.check_size()?;
        }
        Some(())
    }

    /// Each digit of one cell needs a partner in the other, and rules out the rest.
    fn add_pair(&mut self, Pair { cells: [a, b], partners }: &Pair) {
        let all = digit_sets::matching(self.model.size(), |_| true);
        for ([cell, other], partners) in [[a, b], [b, a]].into_iter().zip(partners) {
            let other = &self.holds[usize::from(*other)];
            for (index, &holds) in self.holds[usize::from(*cell)].iter().enumerate() {
                let partners = partners.of_digit(index);
                if 2 * partners.count_ones() <= all.count_ones() {
                    self.circuit
                        .require(bits(partners.into()).map(|index| other[index]).chain([!holds]));
                } else {
                    bits((all & !partners).into())
                        .for_each(|index| self.circuit.require([!holds, !other[index]]));
                }
            }
        }
    }

    /// A cell is inside the sandwich if exactly one slice of bread comes before it. The digits of those
    /// cells, other than the second slice, make the sum.
    fn add_sandwich(&mut self, Sandwich { line, sum, fillings }: &Sandwich) {
        let size = line.len();
        let slices = [self.places(line, 0), self.places(line, size - 1)];
        let mut inside = vec![!TRUE];
        for (&low, &high) in slices[0].iter().zip(&slices[1]).take(size - 1) {
            let is_bread = self.circuit.any(&[low, high]);
            inside.push(self.circuit.differ(inside[inside.len() - 1], is_bread));
        }
        let (mut digits, mut ones) = (Vec::new(), Vec::new());
        for index in 1..size - 1 {
            let is_filling = self.circuit.boolean();
            for (holds, &is_inside) in self.places(line, index).into_iter().zip(&inside) {
                self.circuit.require([!holds, !is_inside, is_filling]);
                self.circuit.require([!holds, is_inside, !is_filling]);
            }
            digits.push(Number::either(is_filling, index as i32 + 1));
            ones.push(Number::either(is_filling, 1));
        }
        self.circuit.require_sum(&digits, (*sum).into());
        // The rest follows from that, but finds dead ends far sooner.
        let length = self.circuit.sum(&ones);
        for (first, &low) in slices[0].iter().enumerate() {
            for (second, &high) in
                slices[1].iter().enumerate().filter(|&(second, _)| second != first)
            {
                let count = first.abs_diff(second) - 1;
                if fillings.iter().any(|&(length, digits)| {
                    length == count && digits.count_ones() as usize >= count
                }) {
                    self.circuit.require([!low, !high, length.at_least(count as i32)]);
                    self.circuit.require([!low, !high, length.at_most(count as i32)]);
                } else {
                    self.circuit.require([!low, !high]);
                }
            }
        }
    }

    fn add_between(&mut self, line: &[Position]) {
        let numbers: Vec<Number> = line.iter().map(|&cell| self.number(cell)).collect();
        let [first, inner @ .., last] = &numbers[..] else { return };
        let rises = self.circuit.boolean();
        for (condition, low, high) in [(rises, first, last), (!rises, last, first)] {
            for (less, greater) in inner.iter().flat_map(|middle| [(low, middle), (middle, high)]) {
                for value in less.values() {
                    self.circuit.require([
                        !condition,
                        !less.at_least(value),
                        greater.at_least(value + 1),
                    ]);
                }
            }
        }
    }
}
