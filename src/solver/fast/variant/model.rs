//! A puzzle as mechanisms: what a sweep needs, and no more.

use std::borrow::Cow;
use std::collections::HashMap;

use super::cells::{CellSet, Cells, Position};
use super::digit_sets;
use crate::grid::Shape;
use crate::grid::rules::LARGEST_VARIANT;

/// A cage with more sets of digits than this, which only a large grid has, is left to its sum.
const MOST_SETS: usize = 64;

/// A set of houses has one bit for each. Any further house is a mere group.
const MOST_HOUSES: usize = u64::BITS as usize;

pub(super) struct Model {
    pub(super) shape: Shape,
    /// The candidates of each cell before any deduction.
    pub(super) start: Vec<u16>,
    /// Rows, then columns, then any boxes or regions, then the rest.
    pub(super) houses: Vec<Cells>,
    pub(super) house_sets: Vec<CellSet>,
    pub(super) houses_of: Vec<u64>,
    /// For each cell, itself and those that cannot have its digit.
    pub(super) sees: Vec<CellSet>,
    /// Cells whose digits differ.
    pub(super) groups: Vec<Cells>,
    /// A cell, and others whose digits differ from its own.
    pub(super) rivals: Vec<(Position, Cells)>,
    pub(super) cages: Vec<Cage>,
    /// Two lists of cells that have the same digits.
    pub(super) twins: Vec<[Cells; 2]>,
    pub(super) pairs: Vec<Pair>,
    /// Cells whose digits differ, and whose sum is a term of some equation.
    pub(super) parts: Vec<Cells>,
    part_numbers: HashMap<CellSet, usize>,
    pub(super) equations: Vec<Equation>,
    /// Sums of which no two share a cell, and all their cells together.
    pub(super) known_sums: Vec<KnownSum>,
    pub(super) summed_cells: CellSet,
    pub(super) sandwiches: Vec<Sandwich>,
    /// Lines whose inner digits lie between those at their ends.
    pub(super) betweens: Vec<Vec<Position>>,
    pub(super) quotas: Vec<Quota>,
}

/// Cells whose digits add up to `sum`. `implied` draws further sums from these.
#[derive(Clone, Copy)]
pub(super) struct KnownSum {
    pub(super) cells: CellSet,
    pub(super) sum: i16,
}

/// Cells whose digits differ, and make one of some sets.
pub(super) struct Cage {
    pub(super) cells: Cells,
    pub(super) sets: Cow<'static, [u16]>,
    /// The houses that have two or more of the cells.
    pub(super) houses: u64,
}

/// For each digit of either cell, the digits that the other may have beside it.
pub(super) struct Pair {
    pub(super) cells: [Position; 2],
    pub(super) partners: Relation,
}

pub(super) type Relation = [[u16; LARGEST_VARIANT]; 2];

/// The sums of some parts, each times a factor, add up to the total.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation {
    /// The place of a part in `Model::parts`, and its factor.
    pub(super) terms: Vec<(usize, i16)>,
    pub(super) total: i16,
}

pub(super) struct Sandwich {
    pub(super) line: Cells,
    pub(super) sum: i16,
    /// Each number of cells that the filling may have, with digits that it may then use.
    pub(super) fillings: Vec<(usize, u16)>,
}

/// At least so many of the cells have the digit.
pub(super) struct Quota {
    pub(super) cells: Vec<Position>,
    pub(super) digit: u16,
    pub(super) count: u16,
}

impl Model {
    pub(super) fn new(shape: Shape, start: Vec<u16>) -> Self {
        Self {
            shape,
            houses: Vec::with_capacity(3 * shape.size()),
            house_sets: Vec::with_capacity(3 * shape.size()),
            houses_of: vec![0; start.len()],
            sees: vec![CellSet::default(); start.len()],
            start,
            groups: Vec::new(),
            rivals: Vec::new(),
            cages: Vec::new(),
            twins: Vec::new(),
            pairs: Vec::new(),
            parts: Vec::new(),
            part_numbers: HashMap::new(),
            equations: Vec::new(),
            known_sums: Vec::new(),
            summed_cells: CellSet::default(),
            sandwiches: Vec::new(),
            betweens: Vec::new(),
            quotas: Vec::new(),
        }
    }

    pub(super) fn size(&self) -> usize {
        self.shape.size()
    }

    pub(super) fn cells_of(&self, equation: &Equation) -> CellSet {
        equation.terms.iter().flat_map(|&(part, _)| self.parts[part].iter().copied()).collect()
    }

    pub(super) fn limit(&mut self, cell: Position, digits: u16) {
        self.start[usize::from(cell)] &= digits;
    }

    /// Notes that the digits of some cells differ, without enforcing it: a group or a cage must.
    pub(super) fn note_distinct(&mut self, cells: &[Position]) -> CellSet {
        let set = CellSet::of(cells);
        for &cell in cells {
            self.sees[usize::from(cell)] = self.sees[usize::from(cell)] | set;
        }
        set
    }

    pub(super) fn are_distinct(&self, cells: CellSet) -> bool {
        cells.iter().all(|cell| (cells - self.sees[usize::from(cell)]).is_empty())
    }

    pub(super) fn add_group(&mut self, cells: Cells) {
        let set = self.note_distinct(&cells);
        if cells.len() < self.size() || self.houses.len() == MOST_HOUSES {
            return self.groups.push(cells);
        }
        cells.iter().for_each(|&cell| self.houses_of[usize::from(cell)] |= 1 << self.houses.len());
        self.houses.push(cells);
        self.house_sets.push(set);
    }

    /// Adds distinct cells whose digits make one of these sets.
    pub(super) fn add_cage(&mut self, cells: Cells, sets: Cow<'static, [u16]>) {
        let (mut once, mut houses) = (0, 0);
        let any = sets.iter().fold(0, |any, set| any | set);
        for &cell in cells.iter() {
            houses |= once & self.houses_of[usize::from(cell)];
            once |= self.houses_of[usize::from(cell)];
            self.limit(cell, any);
        }
        self.cages.extend((cells.len() > 1).then_some(Cage { cells, sets, houses }));
    }

    /// Adds distinct cells with a sum.
    pub(super) fn add_sum_cage(&mut self, cells: Cells, sum: i16) {
        let sets = digit_sets::with_sum(self.size(), cells.len(), sum);
        if sets.len() <= MOST_SETS {
            return self.add_cage(cells, sets.into());
        }
        self.groups.push(cells);
        self.add_equation([(CellSet::of(&cells), 1)], sum);
    }

    /// Records a sum that some mechanism already enforces, so that others can be derived from it.
    pub(super) fn note_sum(&mut self, cells: CellSet, sum: i16) {
        if (cells & self.summed_cells).is_empty() {
            self.known_sums.push(KnownSum { cells, sum });
            self.summed_cells = self.summed_cells | cells;
        }
    }

    /// The pairs of digits that pass a test.
    pub(super) fn relation(&self, test: impl Fn(i16, i16) -> bool) -> Relation {
        let mut partners = Relation::default();
        for (index, digit) in (1..=self.size() as i16).enumerate() {
            partners[0][index] = digit_sets::matching(self.size(), |other| test(digit, other));
            partners[1][index] = digit_sets::matching(self.size(), |other| test(other, digit));
        }
        partners
    }

    pub(super) fn add_pair(&mut self, cells @ [a, b]: [Position; 2], mut partners: Relation) {
        if a != b && self.sees[usize::from(a)].contains(b) {
            let each = partners.iter_mut().flat_map(|side| side.iter_mut().enumerate());
            each.for_each(|(index, digits)| *digits &= !(1 << index));
        }
        self.pairs.push(Pair { cells, partners });
    }

    /// Adds that the digits of some sets of cells, each set times a factor, add up to `total`.
    pub(super) fn add_equation(
        &mut self,
        sums: impl IntoIterator<Item = (CellSet, i16)>,
        total: i16,
    ) {
        let mut terms = Vec::new();
        for (mut cells, factor) in sums {
            while let Some(part) = self.distinct_part(cells) {
                let number = *self.part_numbers.entry(part).or_insert(self.parts.len());
                self.parts
                    .extend((number == self.parts.len()).then(|| part.iter().collect::<Cells>()));
                terms.push((number, factor));
                cells = cells - part;
            }
        }
        terms.sort_unstable();
        self.equations.push(Equation { terms, total });
    }

    /// Some of the cells whose digits differ, and many if it can: those have a narrower range of sums.
    fn distinct_part(&self, cells: CellSet) -> Option<CellSet> {
        if cells.len() <= self.size() && self.are_distinct(cells) {
            return (!cells.is_empty()).then_some(cells);
        }
        let shares = self.house_sets.iter().rev().map(|&house| house & cells);
        let mut part = shares.max_by_key(|share| share.len())?;
        for cell in (cells - part).iter() {
            if part.len() < self.size() && (part - self.sees[usize::from(cell)]).is_empty() {
                part.insert(cell);
            }
        }
        Some(part)
    }
}
