//! Generates a random full grid. No solver is used, so a change to an engine cannot change the grid
//! that a seed gives.

use smallvec::SmallVec;

use super::random::Random;
use crate::grid::geometry::Geometry;
use crate::grid::{CLASSIC_CELLS, Digit, DigitSet, Grid, Shape};

/// A search that makes this many placements for each cell of the grid is stuck, and is restarted.
const MAX_PLACEMENTS_PER_CELL: usize = 8;

/// Makes full grids for one geometry.
pub(super) struct Filler {
    shape: Shape,
    /// For each cell, the numbers of its groups. A *group* is some cells whose digits differ: a house,
    /// or two other peers.
    groups_of: Vec<SmallVec<[u16; 4]>>,
    group_count: usize,
    /// Reading order works well for a small classic grid. Any other needs the cell with the fewest
    /// candidates first.
    follows_reading_order: bool,
}

impl Filler {
    pub(super) fn new(geometry: &Geometry) -> Self {
        let shape = geometry.shape;
        let pairs = geometry.extra_peers.iter().filter(|[a, b]| a < b).map(|pair| pair[..].into());
        let groups = Vec::from_iter(geometry.houses().map(|house| house.cells).chain(pairs));
        let mut groups_of = vec![SmallVec::new(); shape.cell_count()];
        for (number, cells) in (0..).zip(&groups) {
            cells.iter().for_each(|&cell| groups_of[usize::from(cell)].push(number));
        }
        let is_classic = geometry.rule_houses.is_empty() && geometry.extra_peers.is_empty();
        let follows_reading_order = is_classic && shape.cell_count() <= CLASSIC_CELLS;
        Self { shape, groups_of, group_count: groups.len(), follows_reading_order }
    }

    /// A random full grid. This never returns if the geometry has none.
    pub(super) fn full_grid(&self, random: &mut Random) -> Grid {
        loop {
            let mut search = FillSearch {
                filler: self,
                digits: vec![None; self.groups_of.len()],
                unused: vec![self.shape.digits(); self.group_count],
                placements_left: MAX_PLACEMENTS_PER_CELL * self.groups_of.len(),
                random,
            };
            if search.fill(&mut Vec::from_iter(0..self.groups_of.len())) {
                return Grid::from_cells(self.shape, search.digits);
            }
        }
    }
}

/// A backtracking search that tries digits in random order. A cell is known by its position.
struct FillSearch<'a> {
    filler: &'a Filler,
    digits: Vec<Option<Digit>>,
    /// The digits that each group lacks.
    unused: Vec<DigitSet>,
    placements_left: usize,
    random: &'a mut Random,
}

impl FillSearch<'_> {
    fn candidates(&self, cell: usize) -> DigitSet {
        let unused =
            self.filler.groups_of[cell].iter().map(|&group| self.unused[usize::from(group)]);
        unused.fold(self.filler.shape.digits(), |candidates, unused| candidates & unused)
    }

    /// Fills all the cells in `open`. Returns false at a dead end, or if the placements run out.
    fn fill(&mut self, open: &mut [usize]) -> bool {
        if open.is_empty() {
            return true;
        }
        if !self.filler.follows_reading_order {
            let most_constrained =
                (0..open.len()).min_by_key(|&index| self.candidates(open[index]).len());
            open.swap(0, most_constrained.unwrap_or(0));
        }
        let (cell, groups) = (open[0], &self.filler.groups_of[open[0]][..]);
        let mut candidates = self.candidates(cell);
        while let Some(digit) = self.pick(candidates) {
            candidates -= digit;
            groups.iter().for_each(|&group| self.unused[usize::from(group)] -= digit);
            if self.fill(&mut open[1..]) {
                self.digits[cell] = Some(digit);
                return true;
            }
            groups.iter().for_each(|&group| self.unused[usize::from(group)] |= digit);
        }
        false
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
    fn a_full_grid_keeps_every_house_and_peer_of_its_geometry() {
        let jigsaw = puzzle(&format!("{:.<25}; regions: 1112211322433324435544555", ""));
        let with_rules = ["diagonal; windoku", "anti-king"]
            .map(|rules| puzzle(&format!("{:.<81}; {rules}", "")));
        let samurai = Puzzle::from(Grid::empty(Shape::named("samurai").unwrap()));
        for empty in with_rules.into_iter().chain([jigsaw, samurai]) {
            let filler = Filler::new(&Geometry::new(&empty.layout()));
            assert!(filler.full_grid(&mut Random::new(1, 0)).solves(&empty), "{empty}");
        }
    }
}
