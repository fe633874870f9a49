//! Finds and reads all the grids on a page.

use super::detect::{GridGeometry, GridLocation, Picture, PyramidLevel};
use super::reading::{GridOptions, GridResult, MAX_READABLE_SIZE};
use super::rules::{DrawnRules, Houses};
use super::view::ClassifiedCells;
use crate::grid::Shape;

/// The search at one scale stops after this many locations that are not a sudoku. A page full of
/// squares may have hundreds of them, and each takes a while to classify.
const MAX_FAILURES: usize = 24;

/// The other spans at which a grid is classified if the usual one leaves doubt. Some digits are so
/// small that they are mistaken for pencil marks, and some are so large that they touch the lines.
const OTHER_SPANS: [f32; 3] = [0.75, 1.35, 0.5];

/// A grid counts as small if its side is below this fraction of the side of a proper puzzle on the
/// same page.
const SMALL_GRID_RATIO: f32 = 0.75;

/// A grid on a page, and the result of reading it.
pub(crate) struct PageGrid {
    geometry: GridGeometry,
    /// Whether the grid lines enclose exactly these cells, as in [`GridLocation`].
    is_exact: bool,
    /// Whether it seems to have the regions of a jigsaw, and not boxes.
    is_irregular: bool,
    /// Whether cages were found that cover the grid.
    is_killer: bool,
    pub(crate) result: GridResult,
    /// Whether the grid counts as full. A few cells may lack a digit, since they may just be
    /// illegible.
    pub(crate) is_full: bool,
    /// Whether the grid is much smaller than a puzzle on its page, as the solution of yesterday's
    /// puzzle is in a newspaper.
    pub(crate) is_small: bool,
}

/// Returns the grids on a page in reading order. Further scales are searched only while nothing has
/// been found, or some grid is still in doubt.
pub(crate) fn find_grids(picture: &Picture, options: GridOptions) -> Vec<PageGrid> {
    let mut grids: Vec<PageGrid> = Vec::new();
    for level in PyramidLevel::pyramid(picture) {
        let mut failures = 0;
        for location in level.locations() {
            let geometry = &location.geometry;
            let is_known =
                grids.iter().any(|grid| grid.is_final() && grid.geometry.overlaps(geometry));
            let is_small_guess = !location.is_exact && is_small(geometry, &grids);
            if !is_known && !is_small_guess && failures < MAX_FAILURES {
                match read_location(&level, location, options) {
                    Some(new) => add_or_replace(&mut grids, new),
                    None => failures += 1,
                }
            }
        }
        for index in 0..grids.len() {
            grids[index].is_small = is_small(&grids[index].geometry, &grids);
        }
        grids.retain(|grid| grid.is_exact || !grid.is_small);
        let is_done = |grid: &PageGrid| {
            grid.is_final() || grid.is_small || matches!(grid.result, GridResult::Read(_))
        };
        if !grids.is_empty() && grids.iter().all(is_done) {
            break;
        }
    }
    in_reading_order(grids)
}

/// Reads the grid at a location: first as a classic puzzle if it looks like one, and then with the
/// rules that it shows. If the result is still not final, the other spans are tried.
fn read_location(
    level: &PyramidLevel,
    GridLocation { geometry, is_exact }: GridLocation,
    options: GridOptions,
) -> Option<PageGrid> {
    if geometry.size > Shape::MAX_SIZE {
        return None;
    }
    let mut view = ClassifiedCells::new(level, geometry);
    let read = |view: &ClassifiedCells, drawn: &DrawnRules| {
        PageGrid::from_view(level, view, drawn, is_exact, options)
    };
    if view.geometry.size > MAX_READABLE_SIZE {
        return read(&view, &DrawnRules::NONE);
    }
    let plain = DrawnRules::if_plain(level, &view).map(|drawn| read(&view, &drawn));
    if let Some(Some(grid)) = &plain
        && grid.result.is_proper_without_correction()
    {
        return plain.flatten();
    }
    let drawn = DrawnRules::read(level, &mut view, is_exact);
    let first = plain.filter(|_| drawn.is_plain()).unwrap_or_else(|| read(&view, &drawn));
    if !is_exact || first.as_ref().is_some_and(PageGrid::is_final) {
        return first;
    }
    let zoom = |span| read(&view.zoomed(level, span, drawn.is_plain()), &drawn);
    // The sums of a killer are the same at every span, so they may still need their correction.
    let is_better = |grid: &PageGrid| {
        grid.result.is_proper_without_correction() || grid.is_killer && grid.result.is_proper()
    };
    OTHER_SPANS.into_iter().filter_map(zoom).find(is_better).or(first)
}

impl PageGrid {
    fn from_view(
        level: &PyramidLevel,
        view: &ClassifiedCells,
        drawn: &DrawnRules,
        is_exact: bool,
        options: GridOptions,
    ) -> Option<Self> {
        let result = GridResult::from_view(level, view, drawn, options)?;
        // A grid that is only a guess must be a 9x9 that looks like a sudoku, or else be proper
        // without correction.
        let is_credible = is_exact
            || view.geometry.size == 9 && (view.looks_like_sudoku() || drawn.cages.is_some())
            || result.is_proper_without_correction();
        let is_full = 10 * view.digits().count() > 9 * view.shape().cell_count();
        let geometry = view.geometry.clone();
        let is_irregular = matches!(drawn.houses, Houses::Regions(_) | Houses::BrokenRegions(..));
        is_credible.then_some(Self {
            geometry,
            is_exact,
            is_irregular,
            is_killer: drawn.cages.as_ref().is_some_and(|cages| cages.shortfall.is_some()),
            result,
            is_full,
            is_small: false,
        })
    }

    /// Whether reading the same place again could not improve the result. A 10x10 or an 11x11 is
    /// never final, because it may be a 9x9 with text beside it.
    fn is_final(&self) -> bool {
        let is_refused =
            matches!(self.result, GridResult::Variant(..) | GridResult::OtherSize(..10 | 12..));
        self.result.is_proper() || is_refused && self.is_exact
    }
}

/// Adds a grid. Where two grids overlap, the first is kept, unless the second is final or the first
/// is misaligned. Even then, the second must be at least 9x9 or as large as the first, and must
/// not have lost its cages.
fn add_or_replace(grids: &mut Vec<PageGrid>, new: PageGrid) {
    // A location that is off by a row or two has its thick lines in the wrong places, so it looks
    // like a jigsaw.
    let is_misaligned =
        |old: &PageGrid| !old.is_exact && old.is_irregular && !old.result.is_proper();
    let is_superseded = |old: &PageGrid| {
        (new.is_final() || is_misaligned(old))
            && new.geometry.size >= old.geometry.size.min(9)
            && (new.is_killer || !old.is_killer)
    };
    if grids.iter().filter(|old| old.geometry.overlaps(&new.geometry)).all(is_superseded) {
        grids.retain(|old| !old.geometry.overlaps(&new.geometry));
        grids.push(new);
    }
}

fn is_small(geometry: &GridGeometry, grids: &[PageGrid]) -> bool {
    grids.iter().any(|grid| {
        grid.result.is_proper() && geometry.side() < SMALL_GRID_RATIO * grid.geometry.side()
    })
}

/// Sorts grids into rows, and each row from left to right. The page may be rotated, so the
/// directions are those of the first grid.
fn in_reading_order(grids: Vec<PageGrid>) -> Vec<PageGrid> {
    let Some(first) = grids.first().map(|grid| grid.geometry.clone()) else { return grids };
    let mut placed: Vec<_> =
        grids.into_iter().map(|grid| (first.offset_of(&grid.geometry), grid)).collect();
    placed.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    for row in
        placed.chunk_by_mut(|a, b| (b.0.y - a.0.y) * first.side() < a.1.geometry.side() / 2.0)
    {
        row.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    }
    placed.into_iter().map(|(_, grid)| grid).collect()
}
