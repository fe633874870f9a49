//! A model that is being built, with what is known about its cells as sets.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::cells::{BitSet, CellList, GRID_WORDS};
use super::model::{Cage, Crossing, Equation, Model};
use crate::grid::digit_sets;
use crate::grid::geometry::{Geometry, HouseCells, HouseKind, Position};
use crate::grid::rules::MAX_VARIANT_SIZE;
use crate::grid::{MAX_CANVAS_SIDE, Shape};

/// A cage with more sets of digits than this, which only a large grid has, becomes a group and an
/// equation instead.
const MAX_CAGE_SETS: usize = 64;

/// The words that a set needs for the cells of any overlapping grids, which have fewer houses than
/// cells.
const CANVAS_WORDS: usize = MAX_CANVAS_SIDE.pow(2).div_ceil(64);

/// The builder for a single grid. Its short sets are what makes an easy killer quick.
pub(super) type GridBuilder = Builder<GRID_WORDS, 1>;

/// The builder for overlapping grids.
pub(super) type CanvasBuilder = Builder<CANVAS_WORDS, CANVAS_WORDS>;

/// Builds a `Model`. A set of cells has `C` words, and a set of houses has `H`. Any house that does
/// not fit in such a set is treated as an ordinary group.
#[derive(Clone)]
pub(super) struct Builder<const C: usize, const H: usize> {
    pub(super) model: Model,
    /// The model's houses, as sets.
    pub(super) house_sets: Vec<BitSet<C>>,
    /// For each grid, the index of the house that is its first row, and that of its first column.
    pub(super) first_lines: SmallVec<[usize; 2]>,
    /// The number of rows and columns. They come before all other houses.
    pub(super) line_count: usize,
    /// For each cell, the houses that contain it.
    pub(super) houses_of: Vec<BitSet<H>>,
    /// For each cell, the cell itself and those that cannot have the same digit.
    peers: Vec<BitSet<C>>,
    /// The index in `Model::parts` of each part.
    part_indexes: HashMap<BitSet<C>, usize>,
    /// Sums of which no two share a cell.
    pub(super) known_sums: Vec<KnownSum<C, H>>,
    /// All the cells of the sums recorded by `note_sum`.
    pub(super) summed_cells: BitSet<C>,
}

/// Cells whose digits add up to `sum`. The module `implied` derives further sums from these.
#[derive(Clone, Copy)]
pub(super) struct KnownSum<const C: usize, const H: usize> {
    pub(super) cells: BitSet<C>,
    pub(super) cell_count: usize,
    pub(super) sum: i16,
    /// The houses that have any of the cells.
    pub(super) houses: BitSet<H>,
}

impl GridBuilder {
    /// Like `for_shape`, but copies a builder that is made only once for each shape.
    pub(super) fn for_grid(shape: Shape) -> Self {
        const SIDES: usize = MAX_VARIANT_SIZE + 1;
        static BUILDERS: [[OnceLock<Box<GridBuilder>>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        let builder = &BUILDERS[shape.box_rows()][shape.box_columns()];
        Self::clone(builder.get_or_init(|| Self::for_shape(shape).into()))
    }
}

impl<const C: usize, const H: usize> Builder<C, H> {
    /// A builder that has only the houses of a shape.
    pub(super) fn for_shape(shape: Shape) -> Self {
        let mut builder = Self {
            model: Model::empty(shape),
            house_sets: Vec::new(),
            first_lines: SmallVec::new(),
            line_count: 0,
            houses_of: vec![BitSet::EMPTY; shape.cell_count()],
            peers: vec![BitSet::EMPTY; shape.cell_count()],
            part_indexes: HashMap::new(),
            known_sums: Vec::new(),
            summed_cells: BitSet::EMPTY,
        };
        let corners = Vec::from_iter(shape.corners().map(|corner| shape.index(corner)));
        for HouseCells { kind, cells, .. } in Geometry::of_shape(shape).houses() {
            if kind != HouseKind::Box {
                let is_first = corners.contains(&cells[0].into());
                builder.first_lines.extend(is_first.then_some(builder.line_count));
                builder.line_count += 1;
            }
            builder.add_house(&cells);
        }
        builder
    }

    /// Adds the houses and the peers that the rules of a puzzle give it.
    pub(super) fn add_rule_geometry(&mut self, geometry: &Geometry) {
        geometry.rule_houses.iter().for_each(|house| self.add_house(&house.cells));
        let by_cell = geometry.extra_peers.chunk_by(|a, b| a[0] == b[0]);
        for pairs in by_cell.flat_map(|pairs| pairs.chunks(MAX_VARIANT_SIZE)) {
            let cell = pairs[0][0];
            let houses = |cell: Position| self.houses_of[usize::from(cell)];
            let peers = pairs.iter().map(|&[_, peer]| peer);
            let peers: CellList =
                peers.filter(|&peer| (houses(peer) & houses(cell)).is_empty()).collect();
            peers.iter().for_each(|&peer| self.peers[usize::from(cell)].insert(peer));
            self.model.extra_peers.push((cell, peers));
        }
    }

    fn add_house(&mut self, cells: &[Position]) {
        let set = self.note_distinct(cells);
        let (index, list) = (self.model.houses.len(), CellList::from(cells));
        if index == BitSet::<H>::CAPACITY {
            return self.model.groups.push(list);
        }
        cells.iter().for_each(|&cell| self.houses_of[usize::from(cell)].insert(index as u16));
        self.model.houses.push(list);
        self.house_sets.push(set);
    }

    pub(super) fn size(&self) -> usize {
        self.model.size()
    }

    /// The houses that have any of the cells.
    pub(super) fn houses_touching(&self, cells: BitSet<C>) -> BitSet<H> {
        cells.iter().fold(BitSet::EMPTY, |houses, cell| houses | self.houses_of[usize::from(cell)])
    }

    /// Removes all but `digits` from the starting candidates of a cell.
    pub(super) fn keep(&mut self, cell: Position, digits: u16) {
        self.model.start[usize::from(cell)] &= digits;
    }

    /// Records that the digits of some cells differ, and returns the cells as a set. This enforces
    /// nothing, so the caller must also add a constraint that does.
    pub(super) fn note_distinct(&mut self, cells: &[Position]) -> BitSet<C> {
        let set = BitSet::from_positions(cells);
        for &cell in cells {
            self.peers[usize::from(cell)] = self.peers[usize::from(cell)] | set;
        }
        set
    }

    pub(super) fn are_distinct(&self, cells: BitSet<C>) -> bool {
        cells.iter().all(|cell| (cells - self.peers[usize::from(cell)]).is_empty())
    }

    /// Whether the digits of two cells must differ.
    pub(super) fn are_peers(&self, [a, b]: [Position; 2]) -> bool {
        a != b && self.peers[usize::from(a)].contains(b)
    }

    /// Adds cells whose digits differ and form one of these sets.
    pub(super) fn add_cage(&mut self, cells: CellList, sets: Cow<'static, [u16]>) {
        let (mut once, mut twice) = (BitSet::EMPTY, BitSet::EMPTY);
        let any = sets.iter().fold(0, |any, set| any | set);
        for &cell in cells.iter() {
            twice = twice | once & self.houses_of[usize::from(cell)];
            once = once | self.houses_of[usize::from(cell)];
            self.keep(cell, any);
        }
        if sets.is_empty() {
            // Leaving a cell without candidates makes the first sweep fail.
            self.keep(0, 0);
        } else if cells.len() > 1 {
            let first = self.model.crossings.len();
            for house in twice.iter() {
                let is_inside = |cell: Position| self.houses_of[usize::from(cell)].contains(house);
                let inside =
                    cells.iter().rfold(0, |set, &cell| set << 1 | u16::from(is_inside(cell)));
                self.model.crossings.push(Crossing { house, inside });
            }
            let crossings = first..self.model.crossings.len();
            self.model.cages.push(Cage { cells, sets, crossings });
        }
    }

    /// Adds cells whose digits differ and add up to `sum`.
    pub(super) fn add_sum_cage(&mut self, cells: CellList, sum: i16) {
        let sets = digit_sets::with_sum(self.size(), cells.len(), sum);
        if sets.len() <= MAX_CAGE_SETS {
            self.add_cage(cells, sets.into());
            return;
        }
        self.model.groups.push(cells);
        self.add_equation([(BitSet::from_positions(&cells), 1)], sum);
    }

    /// Records a sum that some constraint already enforces, so that others can be derived from it.
    /// A sum that shares a cell with an earlier one is ignored.
    pub(super) fn note_sum(&mut self, cells: BitSet<C>, sum: i16) {
        if (cells & self.summed_cells).is_empty() {
            // One loop is quicker here than `len` followed by `houses_touching`.
            let (mut cell_count, mut houses) = (0, BitSet::EMPTY);
            for cell in cells.iter() {
                cell_count += 1;
                houses = houses | self.houses_of[usize::from(cell)];
            }
            self.known_sums.push(KnownSum { cells, cell_count, sum, houses });
            self.summed_cells = self.summed_cells | cells;
        }
    }

    /// Adds the equation that the sums of some sets of cells, each multiplied by its factor, add up
    /// to `total`. Each set is split into parts.
    pub(super) fn add_equation(
        &mut self,
        sums: impl IntoIterator<Item = (BitSet<C>, i16)>,
        total: i16,
    ) {
        let mut terms = Vec::new();
        for (mut cells, factor) in sums {
            while let Some(part) = self.distinct_part(cells) {
                let parts = &mut self.model.parts;
                let index = *self.part_indexes.entry(part).or_insert(parts.len());
                if index == parts.len() {
                    parts.push(part.iter().collect());
                }
                terms.push((index, factor));
                cells = cells - part;
            }
        }
        terms.sort_unstable();
        self.model.equations.push(Equation { terms, total });
    }

    /// A subset of `cells` whose digits all differ, or `None` if there are no cells. A large subset
    /// is preferred, since distinct digits have a narrower range of sums.
    fn distinct_part(&self, cells: BitSet<C>) -> Option<BitSet<C>> {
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
