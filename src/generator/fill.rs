//! Generates a random full grid. No solver is used, so a change to an engine cannot change the grid
//! that a seed gives.

use smallvec::SmallVec;

use super::random::Random;
use crate::grid::geometry::{Geometry, Position};
use crate::grid::rules::layout::RuleLayout;
use crate::grid::{CLASSIC_CELLS, Cell, Digit, DigitSet, Grid, Shape};

/// A search that makes this many placements for each cell of the grid is stuck, and is restarted.
const MAX_PLACEMENTS_PER_CELL: usize = 8;

/// How the search chooses the cell to fill next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CellOrder {
    /// This works well for a small classic grid.
    Reading,
    FewestCandidates,
    /// The same, except that the only place for a digit in a house comes first. A variant needs this.
    Singles,
}

/// Makes full grids for one shape and its rules for the whole grid.
pub(super) struct Filler {
    shape: Shape,
    /// The *groups* of cells whose digits differ: the houses, and then any other two peers.
    groups: Vec<SmallVec<[Position; 16]>>,
    house_count: usize,
    /// For each cell, the indices of its groups.
    groups_of: Vec<SmallVec<[u16; 4]>>,
    /// For each digit, the digits that may be beside it.
    beside: Vec<DigitSet>,
    /// For each cell, its neighbours, if `beside` says more than that they differ.
    neighbours: Vec<SmallVec<[usize; 4]>>,
    order: CellOrder,
}

impl Filler {
    pub(super) fn new(layout: RuleLayout) -> Self {
        let (shape, geometry) = (layout.shape, Geometry::new(&layout));
        let mut groups = Vec::from_iter(geometry.houses().map(|house| house.cells));
        let house_count = groups.len();
        groups
            .extend(geometry.extra_peers.iter().filter(|[a, b]| a < b).map(|pair| pair[..].into()));
        let mut groups_of = vec![SmallVec::new(); shape.cell_count()];
        for (number, cells) in (0..).zip(&groups) {
            cells.iter().for_each(|&cell| groups_of[usize::from(cell)].push(number));
        }
        let (mut beside, mut neighbours) = (Vec::new(), vec![SmallVec::new(); shape.cell_count()]);
        if layout.rules.iter().any(|rule| rule.kind.relates_neighbours()) {
            beside.extend(shape.digits().iter().map(|digit| digits_beside(layout, digit)));
            let around = |cell| shape.neighbours(cell).map(|other| shape.index(other)).collect();
            neighbours = shape.cells().map(around).collect();
        }
        let order = match shape.cell_count() {
            _ if shape.is_overlapping() || !layout.rules.is_empty() => CellOrder::Singles,
            ..=CLASSIC_CELLS => CellOrder::Reading,
            _ => CellOrder::FewestCandidates,
        };
        Self { shape, groups, house_count, groups_of, beside, neighbours, order }
    }

    /// A random full grid, unless this many searches all get stuck.
    pub(super) fn full_grid(&self, searches: usize, random: &mut Random) -> Option<Grid> {
        (0..searches).find_map(|_| {
            let mut search = FillSearch {
                filler: self,
                digits: vec![None; self.groups_of.len()],
                unused: vec![self.shape.digits(); self.groups.len()],
                candidates: vec![DigitSet::EMPTY; self.groups_of.len()],
                placements_left: MAX_PLACEMENTS_PER_CELL * self.groups_of.len(),
                random,
            };
            let is_full = search.fill(&mut Vec::from_iter(0..self.groups_of.len()));
            is_full.then(|| Grid::from_cells(self.shape, search.digits))
        })
    }
}

/// The digits that the rules allow beside a digit. The rules for the whole grid are the same for any
/// two neighbours, so the first two cells stand for all.
fn digits_beside(layout: RuleLayout, digit: Digit) -> DigitSet {
    let mut grid = Grid::empty(layout.shape);
    grid.set(Cell::new(0, 0), Some(digit));
    let digits = layout.shape.digits().iter();
    digits.filter(|&other| layout.allows(&grid, Cell::new(0, 1), other)).collect()
}

/// A backtracking search that tries digits in random order. A cell is known by its position.
struct FillSearch<'a> {
    filler: &'a Filler,
    digits: Vec<Option<Digit>>,
    /// The digits that each group lacks.
    unused: Vec<DigitSet>,
    /// The candidates of each cell, as `choose_cell` last found them. A filled cell has none.
    candidates: Vec<DigitSet>,
    placements_left: usize,
    random: &'a mut Random,
}

impl FillSearch<'_> {
    fn find_candidates(&self, cell: usize) -> DigitSet {
        let Filler { shape, groups_of, beside, neighbours, .. } = self.filler;
        let unused = groups_of[cell].iter().map(|&group| self.unused[usize::from(group)]);
        let mut candidates = unused.fold(shape.digits(), |candidates, unused| candidates & unused);
        if !beside.is_empty() {
            let around = neighbours[cell].iter().filter_map(|&other| self.digits[other]);
            around.for_each(|digit| candidates &= beside[digit.index()]);
        }
        candidates
    }

    /// Fills all the cells in `open`. Returns false at a dead end, or if the placements run out.
    fn fill(&mut self, open: &mut [usize]) -> bool {
        if open.is_empty() {
            return true;
        }
        let mut candidates = match self.filler.order {
            CellOrder::Reading => self.find_candidates(open[0]),
            _ => self.choose_cell(open),
        };
        let (cell, groups) = (open[0], &self.filler.groups_of[open[0]][..]);
        while let Some(digit) = self.pick(candidates) {
            candidates -= digit;
            (self.digits[cell], self.candidates[cell]) = (Some(digit), DigitSet::EMPTY);
            groups.iter().for_each(|&group| self.unused[usize::from(group)] -= digit);
            if self.fill(&mut open[1..]) {
                return true;
            }
            groups.iter().for_each(|&group| self.unused[usize::from(group)] |= digit);
        }
        self.digits[cell] = None;
        false
    }

    /// Moves the cell to fill next to the front of `open`, and returns the digits to try there.
    fn choose_cell(&mut self, open: &mut [usize]) -> DigitSet {
        let looks_for_singles = self.filler.order == CellOrder::Singles;
        let mut fewest = (usize::MAX, 0);
        for (index, &cell) in open.iter().enumerate() {
            self.candidates[cell] = self.find_candidates(cell);
            fewest = fewest.min((self.candidates[cell].len(), index));
            if looks_for_singles && fewest.0 <= 1 {
                break;
            }
        }
        let (mut index, mut digits) = (fewest.1, self.candidates[open[fewest.1]]);
        if looks_for_singles
            && fewest.0 > 1
            && let Some((cell, digit)) = self.hidden_single()
        {
            index = open.iter().position(|&other| other == cell).unwrap_or(index);
            digits = digit;
        }
        open.swap(0, index);
        digits
    }

    /// The only place for a digit in some house, with that digit. If a digit has no place, this returns a
    /// cell of its house with no digit.
    fn hidden_single(&self) -> Option<(usize, DigitSet)> {
        let mut houses = self.filler.groups.iter().zip(&self.unused).take(self.filler.house_count);
        houses.find_map(|(cells, &unused)| {
            let mut cells = cells.iter().map(|&cell| usize::from(cell));
            let add = |(any, several): (DigitSet, DigitSet), cell: usize| {
                (any | self.candidates[cell], several | (any & self.candidates[cell]))
            };
            let (any, several) = cells.clone().fold((DigitSet::EMPTY, DigitSet::EMPTY), add);
            if any != unused {
                return Some((cells.next()?, DigitSet::EMPTY));
            }
            let digit = (any - several).lowest()?;
            Some((cells.find(|&cell| self.candidates[cell].contains(digit))?, digit.into()))
        })
    }

    /// Chooses one of the digits at random, unless there is none or the placements have run out. A
    /// forced choice draws no random number.
    fn pick(&mut self, candidates: DigitSet) -> Option<Digit> {
        if candidates.is_empty() {
            return None;
        }
        self.placements_left = self.placements_left.checked_sub(1)?;
        let index = if candidates.has_several() { self.random.below(candidates.len()) } else { 0 };
        candidates.iter().nth(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Puzzle;
    use crate::grid::testing::puzzle;

    #[test]
    fn a_full_grid_keeps_every_rule_for_the_whole_grid() {
        let jigsaw = puzzle(&format!("{:.<25}; regions: 1112211322433324435544555", ""));
        let with_rules = ["diagonal; windoku", "anti-king", "non-consecutive"]
            .map(|rules| puzzle(&format!("{:.<81}; {rules}", "")));
        let samurai = Puzzle::from(Grid::empty(Shape::named("samurai").unwrap()));
        for empty in with_rules.into_iter().chain([jigsaw, samurai]) {
            let filler = Filler::new(empty.layout());
            assert!(
                filler.full_grid(1000, &mut Random::new(1, 0, 0)).unwrap().solves(&empty),
                "{empty}"
            );
        }
    }
}
