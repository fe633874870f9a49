//! Makes the cages of a killer from its walls and its sums.
//!
//! Every cage has one sum. That is used to close a gap in an outline, to separate two cages of the same
//! colour, and to ignore the edge of a highlight.

use super::super::network::SumProbabilities;
use super::super::view::ClassifiedCells;
use super::borders::{ClassifiedBorders, colour_changes};
use super::walls::{Areas, Walls};
use crate::grid::digit_sets::{self, house_sum};
use crate::grid::{Cell, Shape};

/// Sums that add up to this fraction of the total of all the digits are probably meant to cover the
/// grid, and some were misread.
const NEARLY_FULL_TOTAL: f32 = 0.85;

/// The most evidence, in log-odds, that an empty corner gives against a sum. The sum may be hidden.
const MAX_EVIDENCE_AGAINST_SUM: f32 = 5.0;

/// The cages of a killer, in their likeliest form.
pub(crate) struct Cages {
    pub(crate) list: Vec<Cage>,
    /// By how much the sums fall short of the total of all the digits, if the cages cover the grid.
    /// It is 0 if they are read rightly.
    pub(crate) shortfall: Option<i32>,
    /// The other ways in which the walls may run.
    pub(crate) moves: Vec<CageMove>,
}

pub(crate) struct Cage {
    pub(crate) cells: Vec<Cell>,
    /// The cell that shows the sum, or that should if the sum is hidden.
    pub(crate) sum_cell: Cell,
    pub(crate) sum: SumProbabilities,
}

/// Some cells of one cage that may belong to its neighbour.
#[derive(PartialEq)]
pub(crate) struct CageMove {
    pub(crate) cells: Vec<Cell>,
    /// The indices of the two cages in the list.
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// The first cell of the cage that the cells are moved to.
    pub(crate) neighbour: Cell,
    /// The logarithm of how many times less likely the walls are after the move.
    pub(crate) cost: f32,
}

impl Cages {
    /// Reads the cages. `corners` has an item for each cell. Returns `None` if the numbers in them
    /// are not the sums of cages, but pencil marks or the numbers of a crossword.
    pub(super) fn read(
        corners: &[SumProbabilities],
        borders: &ClassifiedBorders,
        view: &ClassifiedCells,
    ) -> Option<Self> {
        let [outlines, colours, lines] =
            [borders.outlines(), colour_changes(view), borders.heavy_lines()];
        let outlined = CageBuilder::new(&outlines, corners);
        let (sum_count, is_nearly_full) = (outlined.sum_cells.len(), outlined.is_nearly_full());
        let has_large_sums =
            3 * outlined.sums().filter(|&sum| usize::from(sum) > view.geometry.size).count()
                >= sum_count;
        // The outlines come last, so that they win a tie.
        let builders =
            [CageBuilder::new(&lines, corners), CageBuilder::new(&colours, corners), outlined];
        let best = builders.into_iter().max_by_key(CageBuilder::count_closed_cages)?;
        let (closed_cages, has_outlines) =
            (best.count_closed_cages(), std::ptr::eq(best.walls, &outlines));
        // Without outlines it is less clear that the grid is a killer, so the sums must show it.
        let is_killer = is_nearly_full && 5 * closed_cages >= sum_count
            || has_outlines && 3 * closed_cages >= sum_count
            || has_large_sums && 3 * closed_cages >= 2 * sum_count;
        is_killer.then(|| best.build(has_outlines.then_some(borders)))
    }
}

/// Grows the cages from single cells.
struct CageBuilder<'a> {
    shape: Shape,
    walls: &'a Walls,
    corners: &'a [SumProbabilities],
    /// The cells that are taken to show a sum.
    sum_cells: Vec<Cell>,
    areas: Areas,
    /// Each area without a sum that was joined to another. It might have been joined to a third.
    joined_parts: Vec<Vec<Cell>>,
}

impl<'a> CageBuilder<'a> {
    fn new(walls: &'a Walls, corners: &'a [SumProbabilities]) -> Self {
        let shape = walls.shape;
        let sum_cells =
            shape.cells().filter(|&cell| corners[shape.index(cell)].is_present()).collect();
        let areas = Areas::single_cells(shape);
        Self { shape, walls, corners, sum_cells, areas, joined_parts: Vec::new() }
    }

    fn corner(&self, cell: Cell) -> &SumProbabilities {
        &self.corners[self.shape.index(cell)]
    }

    fn sums(&self) -> impl Iterator<Item = u16> {
        self.sum_cells.iter().map(|&cell| self.corner(cell).likeliest())
    }

    /// The total of all the digits of a solution, which is 405 in a 9x9.
    fn grid_total(&self) -> u16 {
        (self.shape.size() * house_sum(self.shape.size())) as u16
    }

    fn shortfall(&self) -> i32 {
        i32::from(self.grid_total()) - i32::from(self.sums().sum::<u16>())
    }

    fn is_nearly_full(&self) -> bool {
        f32::from(self.sums().sum::<u16>()) > NEARLY_FULL_TOTAL * f32::from(self.grid_total())
    }

    /// The number of areas that look like a cage as they are drawn: each has several cells, and one
    /// legible sum that so many cells can make. A single cell proves nothing, since any digit could
    /// be its sum.
    fn count_closed_cages(&self) -> usize {
        let is_cage = |cells: &Vec<Cell>| {
            let shown = Vec::from_iter(cells.iter().filter(|cell| self.sum_cells.contains(cell)));
            let fits = |cell: Cell| {
                let sum = self.corner(cell).likeliest() as i16;
                self.corner(cell).is_legible()
                    && !digit_sets::with_sum(self.shape.size(), cells.len(), sum).is_empty()
            };
            (2..=self.shape.size()).contains(&cells.len())
                && matches!(shown[..], [&cell] if fits(cell))
        };
        self.walls.areas().iter().filter(is_cage).count()
    }

    /// The cell that shows the sum of a cell's area.
    fn sum_cell(&self, cell: Cell) -> Option<Cell> {
        let is_in_area = |&other: &Cell| self.areas.label(other) == self.areas.label(cell);
        self.sum_cells.iter().copied().find(is_in_area)
    }

    /// `outlines` is `None` if the walls are not the outlines of cages.
    fn build(mut self, outlines: Option<&ClassifiedBorders>) -> Cages {
        self.join_where_open();
        let (caged, uncaged): (Vec<_>, Vec<_>) =
            self.areas.iter().partition(|cells| self.is_cage(cells, outlines));
        let is_partial = !uncaged.is_empty()
            && if outlines.is_some() { self.shortfall() > 0 } else { !self.is_nearly_full() };
        let areas = if is_partial {
            caged
        } else {
            self.add_hidden_sums();
            self.join_areas_without_sums();
            self.areas.iter().collect()
        };
        let cage = |cells: Vec<Cell>| {
            let sum_cell = self.sum_cell(cells[0]).unwrap_or(cells[0]);
            Cage { cells, sum_cell, sum: self.corner(sum_cell).clone() }
        };
        let list: Vec<Cage> = areas.into_iter().map(cage).collect();
        let shortfall = (!is_partial).then(|| self.shortfall());
        Cages { moves: self.moves(&list), list, shortfall }
    }

    /// Joins the cells that probably have no wall between them. If that would put two sums in one
    /// cage, either the wall was missed or the less likely sum is something else, and the evidence decides.
    fn join_where_open(&mut self) {
        for (border, evidence) in self.walls.iter().take_while(|&(_, evidence)| evidence <= 0.0) {
            if let [Some(a), Some(b)] = border.map(|cell| self.sum_cell(cell))
                && a != b
            {
                let presence = |cell| self.corner(cell).presence();
                let less_likely = if presence(a) < presence(b) { a } else { b };
                if presence(less_likely) > -evidence {
                    continue;
                }
                self.sum_cells.retain(|&cell| cell != less_likely);
            }
            self.join(border);
        }
    }

    /// Whether an area is a cage, and not some of the cells between the cages.
    fn is_cage(&self, cells: &[Cell], outlines: Option<&ClassifiedBorders>) -> bool {
        let has_own_outline = |outlines: &ClassifiedBorders| {
            let sides = self.walls.around(cells);
            sides.map(|([inside, outside], _)| outlines.own_outline(inside, outside)).sum::<f32>()
                > 0.0
        };
        cells.len() <= self.shape.size()
            && (self.sum_cell(cells[0]).is_some() || outlines.is_some_and(has_own_outline))
    }

    /// Gives a sum to each area that has none, if it is more likely that its sum is hidden than that
    /// one of its walls is false.
    fn add_hidden_sums(&mut self) {
        if self.shortfall() <= 0 {
            return;
        }
        let against = |&cell: &Cell| (-self.corner(cell).presence()).min(MAX_EVIDENCE_AGAINST_SUM);
        let hidden_sum = |cells: Vec<Cell>| {
            let cell = *cells.iter().min_by(|a, b| against(a).total_cmp(&against(b)))?;
            let is_walled =
                self.walls.around(&cells).all(|(_, evidence)| evidence > against(&cell));
            (is_walled && self.sum_cell(cell).is_none()).then_some(cell)
        };
        let hidden: Vec<Cell> = self.areas.iter().filter_map(hidden_sum).collect();
        self.sum_cells.extend(hidden);
    }

    /// Joins each area that has no sum to a neighbour, across its least likely wall.
    fn join_areas_without_sums(&mut self) {
        for (border, _) in self.walls.iter() {
            if border.iter().any(|&cell| self.sum_cell(cell).is_none()) {
                self.join(border);
            }
        }
    }

    fn join(&mut self, border: [Cell; 2]) {
        if self.areas.are_separate_at(border) {
            let sides = border.into_iter().filter(|&cell| self.sum_cell(cell).is_none());
            let parts: Vec<_> = sides.map(|cell| self.areas.cells_with(cell)).collect();
            self.joined_parts.extend(parts);
            self.areas.join(border);
        }
    }

    /// Every move of a part that was joined to a cage, if the rest of that cage stays connected.
    fn moves(&self, cages: &[Cage]) -> Vec<CageMove> {
        let cage_of = |cell: Cell| cages.iter().position(|cage| cage.cells.contains(&cell));
        let mut moves = Vec::new();
        for cells in &self.joined_parts {
            let Some(from) = cage_of(cells[0]) else { continue };
            let rest: Vec<Cell> =
                cages[from].cells.iter().copied().filter(|cell| !cells.contains(cell)).collect();
            if cells.iter().any(|cell| self.sum_cells.contains(cell))
                || !self.shape.are_connected(&rest)
            {
                continue;
            }
            let sides: Vec<(Option<usize>, f32)> = self
                .walls
                .around(cells)
                .map(|([_, outside], evidence)| (cage_of(outside), evidence))
                .collect();
            let evidence_towards = |cage: usize| -> f32 {
                sides.iter().filter(|side| side.0 == Some(cage)).map(|side| side.1).sum()
            };
            let is_neighbour =
                |&cage: &usize| cage != from && sides.iter().any(|side| side.0 == Some(cage));
            moves.extend((0..cages.len()).filter(is_neighbour).map(|to| {
                let cost = (evidence_towards(to) - evidence_towards(from)).max(0.0);
                CageMove { cells: cells.clone(), from, to, neighbour: cages[to].cells[0], cost }
            }));
        }
        moves
    }
}
