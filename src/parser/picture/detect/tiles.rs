//! Areas without edges that have four corners, as the inside of a cell has.

use std::ops::Range;

use super::plane::Plane;
use super::point::Point;

/// In a smaller area, on its own plane, the corners cannot be made out.
const FEWEST_PIXELS: usize = 36;

/// How far a tile's opposite sides may differ, as a share of its side.
const MOST_TAPER: f32 = 0.25;

/// How many times as long as it is wide a tile may be, and the least sine of its corners.
const MOST_STRETCH: f32 = 1.9;
const LEAST_SINE: f32 = 0.8;

/// The area that is filled, over the area within the corners. A digit takes from it. Rounded
/// corners add to it, but a circle has 1.57 times the area of the square in it.
const FILLED: Range<f32> = 0.4..1.4;

/// A parallelogram in the picture. `down` is clockwise from `across`.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) centre: Point,
    pub(super) across: Point,
    pub(super) down: Point,
    /// Clockwise. Unlike the sides above, they show perspective.
    pub(super) corners: [Point; 4],
}

impl Tile {
    pub(super) fn side(&self) -> f32 {
        self.across.cross(self.down).sqrt()
    }

    /// The same tile, with the side that runs most nearly in this direction as `across`.
    pub(super) fn facing(self, direction: Point) -> Self {
        let turned = |&Self { centre, across, down, corners: [a, b, c, d] }: &Self| {
            Some(Self { centre, across: down, down: -across, corners: [b, c, d, a] })
        };
        let fit = |tile: &Self| tile.across.dot(direction) / tile.across.length();
        let turns = std::iter::successors(Some(self), turned).take(4);
        turns.max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap_or(self)
    }

    /// A place, in sides from the centre.
    pub(super) fn measure(&self, place: Point) -> Point {
        let step = place - self.centre;
        Point::new(step.cross(self.down), self.across.cross(step))
            * (1.0 / self.across.cross(self.down))
    }

    /// The tile that an area fills, but for the digit in it.
    fn around(outline: &[Point], area: f32) -> Option<Self> {
        let farthest = |reach: &dyn Fn(Point) -> f32| {
            outline
                .iter()
                .map(|&it| (reach(it), it))
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map(|it| it.1)
        };
        let farthest_from = |from: Point| farthest(&|it| (it - from).dot(it - from));
        // Two points that are farthest apart make a diagonal. The other corners lie farthest from it.
        let third = farthest_from(outline[0])?;
        let first = farthest_from(third)?;
        let third = farthest_from(first)?;
        let second = farthest(&|it| it.cross(third - first))?;
        let fourth = farthest(&|it| (third - first).cross(it))?;
        let tile = Self {
            centre: (first + second + third + fourth) * 0.25,
            across: (second - first + third - fourth) * 0.5,
            down: (fourth - first + third - second) * 0.5,
            corners: [first, second, third, fourth],
        };
        let (width, height, spanned) =
            (tile.across.length(), tile.down.length(), tile.side().powi(2));
        let is_parallel = (first + third - second - fourth).length() < MOST_TAPER * tile.side();
        let is_squarish = width.max(height) < MOST_STRETCH * width.min(height)
            && spanned > LEAST_SINE * width * height;
        (is_parallel && is_squarish && FILLED.contains(&(area / spanned))).then_some(tile)
    }
}

/// Pixels side by side that are not on an edge.
struct Run {
    row: usize,
    columns: Range<usize>,
    /// An earlier run of the same area, or itself.
    parent: usize,
}

/// The tiles that edges stronger than `threshold` enclose.
pub(super) fn find(edges: &Plane, threshold: u8) -> Vec<Tile> {
    let runs = runs(edges, threshold);
    let mut areas = vec![0; runs.len()];
    runs.iter().for_each(|run| areas[run.parent] += run.columns.len());
    let mut large: Vec<&Run> =
        runs.iter().filter(|run| areas[run.parent] >= FEWEST_PIXELS).collect();
    large.sort_by_key(|run| run.parent);
    let scale = edges.scale as f32;
    let ends = |run: &&Run| {
        [run.columns.start, run.columns.end]
            .map(|x| Point::new(x as f32, run.row as f32 + 0.5) * scale)
    };
    let tile = |runs: &[&Run]| {
        let outline: Vec<Point> = runs.iter().flat_map(ends).collect();
        Tile::around(&outline, areas[runs[0].parent] as f32 * scale * scale)
    };
    large.chunk_by(|a, b| a.parent == b.parent).filter_map(tile).collect()
}

/// All runs, each with the first of its area as its parent. Those that touch are joined by union-find.
fn runs(edges: &Plane, threshold: u8) -> Vec<Run> {
    let (mut runs, mut above): (Vec<Run>, _) = (Vec::new(), 0..0);
    for (row, pixels) in edges.pixels.chunks_exact(edges.width).enumerate() {
        let (first, mut end) = (runs.len(), 0);
        while let Some(gap) = pixels[end..].iter().position(|&it| it <= threshold) {
            let (start, own) = (end + gap, runs.len());
            end = start + pixels[start..].iter().take_while(|&&it| it <= threshold).count();
            runs.push(Run { row, columns: start..end, parent: own });
            above.start +=
                runs[above.clone()].iter().take_while(|it| it.columns.end <= start).count();
            let touching =
                runs[above.clone()].iter().take_while(|it| it.columns.start < end).count();
            for other in above.clone().take(touching) {
                let (a, b) = (root(&mut runs, own), root(&mut runs, other));
                runs[a.max(b)].parent = a.min(b);
            }
        }
        above = first..runs.len();
    }
    (0..runs.len()).for_each(|nth| runs[nth].parent = runs[runs[nth].parent].parent);
    runs
}

fn root(runs: &mut [Run], mut nth: usize) -> usize {
    while runs[nth].parent != nth {
        runs[nth].parent = runs[runs[nth].parent].parent;
        nth = runs[nth].parent;
    }
    nth
}
