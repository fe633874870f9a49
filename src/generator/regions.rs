//! Makes the regions of a jigsaw. They start as boxes or rows, and neighbours then exchange cells.

use super::random::Random;
use crate::grid::{Grid, Rule, Shape};
use crate::logic::tables::{CellId, CellSet, Subgrid};

/// How many exchanges are tried for each cell of the grid. Fewer leave the boxes recognisable, and more
/// make long, thin regions, which seldom have a solution.
const EXCHANGES_PER_CELL: usize = 3;

/// The same when only cells with the same digit may be exchanged, which few tries find.
const FITTING_EXCHANGES_PER_CELL: usize = 100;

/// Random regions that are all connected, and of which none is a rectangle. If a `solution` with the
/// shape's boxes is given, the regions fit it too. Returns `None` if a rectangle remains.
pub(super) fn random_regions(
    shape: Shape,
    solution: Option<&Grid>,
    random: &mut Random,
) -> Option<Rule> {
    let grid = Subgrid::whole(shape);
    let of_box = |number| grid.ids(shape.cells().filter(|&cell| shape.box_of(cell) == number));
    let mut regions = Vec::from_iter((0..shape.size()).map(of_box));
    let digit = |cell: CellId| solution.and_then(|solution| solution.get(grid.cell(cell)));
    let tries =
        solution.map_or(EXCHANGES_PER_CELL, |_| FITTING_EXCHANGES_PER_CELL) * shape.cell_count();
    for _ in 0..tries {
        exchange(&mut regions, |taken, given| digit(taken) == digit(given), random);
    }
    let region_of = |cell| regions.iter().position(|region| region.contains(cell));
    let is_irregular = !regions.iter().any(|&region| is_rectangle(region, grid));
    is_irregular.then(|| Rule::indexed_regions(grid.ids(shape.cells()).iter().map(region_of)))
}

/// Lets a random region take a cell from a neighbour and give it another, if those cells `may_swap` and
/// neither region is cut in two.
fn exchange(
    regions: &mut [CellSet],
    may_swap: impl Fn(CellId, CellId) -> bool,
    random: &mut Random,
) -> Option<()> {
    let first = random.below(regions.len());
    let all = regions.iter().fold(CellSet::EMPTY, |all, &region| all | region);
    let taken = random.cell(regions[first].neighbours() & all)?;
    let second = regions.iter().position(|region| region.contains(taken))?;
    let given = random.cell((regions[second] - taken).neighbours() & regions[first])?;
    let changed = [(regions[first] | taken) - given, (regions[second] | given) - taken];
    let is_allowed = may_swap(taken, given) && changed.into_iter().all(is_connected);
    is_allowed.then(|| [regions[first], regions[second]] = changed)
}

fn is_connected(cells: CellSet) -> bool {
    let first = CellSet::from_iter(cells.iter().take(1));
    let grow = |&reached: &CellSet| {
        Some(reached.neighbours() & cells).filter(|new| !new.is_empty()).map(|new| reached | new)
    };
    std::iter::successors(Some(first), grow).last() == Some(cells)
}

fn is_rectangle(region: CellSet, grid: Subgrid) -> bool {
    let cells = || region.iter().map(|cell| grid.cell(cell));
    let rows = cells().fold(0_u16, |rows, cell| rows | 1 << cell.row());
    let columns = cells().fold(0_u16, |columns, cell| columns | 1 << cell.column());
    (rows.count_ones() * columns.count_ones()) as usize == region.len()
}
