//! A puzzle as a collection of constraints, in the form that a sweep needs.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

use super::cells::{CellList, CellSet, Position};
use super::digit_sets;
use super::relation::Relation;
use crate::grid::Shape;
use crate::grid::rules::MAX_VARIANT_SIZE;

/// A cage with more sets of digits than this, which only a large grid has, becomes a group and an
/// equation instead.
const MAX_CAGE_SETS: usize = 64;

/// A set of houses has one bit for each house. Any further house is treated as an ordinary group.
const MAX_HOUSES: usize = u64::BITS as usize;

/// The starting candidates and the constraints of one puzzle. A set of digits is a `u16` in which
/// bit 0 is the digit 1.
#[derive(Clone)]
pub(super) struct Model {
    pub(super) shape: Shape,
    /// The candidates of each cell before any deduction.
    pub(super) start: Vec<u16>,
    /// The groups that contain every digit: rows, then columns, then any boxes or regions, then the
    /// rest.
    pub(super) houses: Vec<CellList>,
    /// The same houses, as sets.
    pub(super) house_sets: Vec<CellSet>,
    /// For each cell, a bit for each house that contains it.
    pub(super) houses_of: Vec<u64>,
    /// For each cell, the cell itself and those that cannot have the same digit.
    pub(super) peers: Vec<CellSet>,
    /// Lists of cells whose digits all differ, other than the houses.
    pub(super) groups: Vec<CellList>,
    /// Each entry is a cell, and other cells whose digits must differ from that cell's.
    pub(super) extra_peers: Vec<(Position, CellList)>,
    pub(super) cages: Vec<Cage>,
    /// Each entry is two lists of cells that contain the same digits.
    pub(super) equal_digits: Vec<[CellList; 2]>,
    pub(super) pairs: Vec<Pair>,
    /// A *part* is a list of cells whose digits differ, and whose sum is a term of some equation.
    pub(super) parts: Vec<CellList>,
    /// The index in `parts` of each part.
    part_indexes: HashMap<CellSet, usize>,
    pub(super) equations: Vec<Equation>,
    /// Sums of which no two share a cell.
    pub(super) known_sums: Vec<KnownSum>,
    /// All the cells of the sums recorded by `note_sum`.
    pub(super) summed_cells: CellSet,
    pub(super) sandwiches: Vec<Sandwich>,
    /// Lines whose inner digits lie between those at their ends.
    pub(super) between_lines: Vec<Vec<Position>>,
    pub(super) quotas: Vec<Quota>,
}

/// Cells whose digits add up to `sum`. The module `implied` derives further sums from these.
#[derive(Clone, Copy)]
pub(super) struct KnownSum {
    pub(super) cells: CellSet,
    pub(super) cell_count: usize,
    pub(super) sum: i16,
    /// The houses that have any of the cells.
    pub(super) houses: u64,
}

/// Cells whose digits differ, and together form one of the listed `sets`.
#[derive(Clone)]
pub(super) struct Cage {
    pub(super) cells: CellList,
    pub(super) sets: Cow<'static, [u16]>,
    /// The houses that have two or more of the cells.
    pub(super) houses: u64,
}

/// Two cells whose digits must satisfy a relation.
#[derive(Clone)]
pub(super) struct Pair {
    pub(super) cells: [Position; 2],
    pub(super) partners: Relation,
}

/// A linear equation: the sums of some parts, each multiplied by a factor, add up to `total`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation {
    /// The index of a part in `Model::parts`, and its factor.
    pub(super) terms: Vec<(usize, i16)>,
    pub(super) total: i16,
}

/// A line in which the digits between the lowest and the highest digit add up to `sum`. Those
/// digits are the *filling*.
#[derive(Clone)]
pub(super) struct Sandwich {
    pub(super) line: CellList,
    pub(super) sum: i16,
    /// Each number of cells that the filling may have, with digits that it may then use.
    pub(super) fillings: Vec<(usize, u16)>,
}

/// At least `count` of the cells hold the digit.
#[derive(Clone)]
pub(super) struct Quota {
    pub(super) cells: Vec<Position>,
    /// The digit, as a set with one member.
    pub(super) digit: u16,
    pub(super) count: u16,
}

impl Model {
    /// A model that has only the rows, the columns and any boxes of the shape.
    pub(super) fn new(shape: Shape, start: Vec<u16>) -> Self {
        const SIDES: usize = MAX_VARIANT_SIZE + 1;
        static PLAIN_MODELS: [[OnceLock<Box<Model>>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        let plain = PLAIN_MODELS[shape.box_rows()][shape.box_columns()].get_or_init(|| {
            let mut model = Self::empty(shape);
            for house in shape.houses() {
                model.add_group(
                    shape.cells_of(house).map(|cell| shape.index(cell) as Position).collect(),
                );
            }
            model.into()
        });
        Self { start, ..Self::clone(plain) }
    }

    fn empty(shape: Shape) -> Self {
        Self {
            shape,
            start: Vec::new(),
            houses: Vec::new(),
            house_sets: Vec::new(),
            houses_of: vec![0; shape.cell_count()],
            peers: vec![CellSet::default(); shape.cell_count()],
            groups: Vec::new(),
            extra_peers: Vec::new(),
            cages: Vec::new(),
            equal_digits: Vec::new(),
            pairs: Vec::new(),
            parts: Vec::new(),
            part_indexes: HashMap::new(),
            equations: Vec::new(),
            known_sums: Vec::new(),
            summed_cells: CellSet::default(),
            sandwiches: Vec::new(),
            between_lines: Vec::new(),
            quotas: Vec::new(),
        }
    }

    pub(super) fn size(&self) -> usize {
        self.shape.size()
    }

    pub(super) fn cells_of(&self, equation: &Equation) -> CellSet {
        equation.terms.iter().flat_map(|&(part, _)| self.parts[part].iter().copied()).collect()
    }

    /// The houses that have any of the cells.
    pub(super) fn houses_touching(&self, cells: CellSet) -> u64 {
        cells.iter().fold(0, |houses, cell| houses | self.houses_of[usize::from(cell)])
    }

    /// Removes all but `digits` from the starting candidates of a cell.
    pub(super) fn restrict(&mut self, cell: Position, digits: u16) {
        self.start[usize::from(cell)] &= digits;
    }

    /// Records that the digits of some cells differ, and returns the cells as a set. This enforces
    /// nothing, so the caller must also add a constraint that does.
    pub(super) fn note_distinct(&mut self, cells: &[Position]) -> CellSet {
        let set = CellSet::from_positions(cells);
        for &cell in cells {
            self.peers[usize::from(cell)] = self.peers[usize::from(cell)] | set;
        }
        set
    }

    pub(super) fn are_distinct(&self, cells: CellSet) -> bool {
        cells.iter().all(|cell| (cells - self.peers[usize::from(cell)]).is_empty())
    }

    /// Adds cells whose digits differ. If they must contain every digit, they become a house.
    pub(super) fn add_group(&mut self, cells: CellList) {
        let set = self.note_distinct(&cells);
        if cells.len() < self.size() || self.houses.len() == MAX_HOUSES {
            self.groups.push(cells);
            return;
        }
        for &cell in cells.iter() {
            self.houses_of[usize::from(cell)] |= 1 << self.houses.len();
        }
        self.houses.push(cells);
        self.house_sets.push(set);
    }

    /// Adds cells whose digits differ and form one of these sets.
    pub(super) fn add_cage(&mut self, cells: CellList, sets: Cow<'static, [u16]>) {
        let (mut once, mut houses) = (0, 0);
        let any = sets.iter().fold(0, |any, set| any | set);
        for &cell in cells.iter() {
            houses |= once & self.houses_of[usize::from(cell)];
            once |= self.houses_of[usize::from(cell)];
            self.restrict(cell, any);
        }
        if sets.is_empty() {
            // Leaving a cell without candidates makes the first sweep fail.
            self.restrict(0, 0);
        } else if cells.len() > 1 {
            self.cages.push(Cage { cells, sets, houses });
        }
    }

    /// Adds cells whose digits differ and add up to `sum`.
    pub(super) fn add_sum_cage(&mut self, cells: CellList, sum: i16) {
        let sets = digit_sets::with_sum(self.size(), cells.len(), sum);
        if sets.len() <= MAX_CAGE_SETS {
            self.add_cage(cells, sets.into());
            return;
        }
        self.groups.push(cells);
        self.add_equation([(CellSet::from_positions(&cells), 1)], sum);
    }

    /// Records a sum that some constraint already enforces, so that others can be derived from it.
    /// A sum that shares a cell with an earlier one is ignored.
    pub(super) fn note_sum(&mut self, cells: CellSet, sum: i16) {
        if (cells & self.summed_cells).is_empty() {
            // One loop is quicker here than `len` followed by `houses_touching`.
            let (mut cell_count, mut houses) = (0, 0);
            for cell in cells.iter() {
                cell_count += 1;
                houses |= self.houses_of[usize::from(cell)];
            }
            self.known_sums.push(KnownSum { cells, cell_count, sum, houses });
            self.summed_cells = self.summed_cells | cells;
        }
    }

    /// Whether the digits of two cells must differ.
    pub(super) fn are_peers(&self, [a, b]: [Position; 2]) -> bool {
        a != b && self.peers[usize::from(a)].contains(b)
    }

    /// Adds the equation that the sums of some sets of cells, each multiplied by its factor, add up
    /// to `total`. Each set is split into parts.
    pub(super) fn add_equation(
        &mut self,
        sums: impl IntoIterator<Item = (CellSet, i16)>,
        total: i16,
    ) {
        let mut terms = Vec::new();
        for (mut cells, factor) in sums {
            while let Some(part) = self.distinct_part(cells) {
                let index = *self.part_indexes.entry(part).or_insert(self.parts.len());
                if index == self.parts.len() {
                    self.parts.push(part.iter().collect());
                }
                terms.push((index, factor));
                cells = cells - part;
            }
        }
        terms.sort_unstable();
        self.equations.push(Equation { terms, total });
    }

    /// A subset of `cells` whose digits all differ, or `None` if there are no cells. A large subset
    /// is preferred, since distinct digits have a narrower range of sums.
    fn distinct_part(&self, cells: CellSet) -> Option<CellSet> {
        if cells.len() <= self.size() && self.are_distinct(cells) {
            return (!cells.is_empty()).then_some(cells);
        }
        let overlaps = self.house_sets.iter().rev().map(|&house| house & cells);
        let mut part = overlaps.max_by_key(|overlap| overlap.len())?;
        for cell in (cells - part).iter() {
            if part.len() < self.size() && (part - self.peers[usize::from(cell)]).is_empty() {
                part.insert(cell);
            }
        }
        Some(part)
    }
}
