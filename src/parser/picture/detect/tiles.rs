//! A *tile* is a connected area without edges that has four corners, like the inside of a cell.

use std::ops::Range;

use super::grey_image::GreyImage;
use super::point::Point;

/// The corners of a smaller area cannot be located. The unit is the pixels of the edge image.
const MIN_AREA: usize = 36;

/// How much a tile's opposite sides may differ, as a fraction of its side.
const MAX_TAPER: f32 = 0.25;

/// The maximum ratio of a tile's longer side to its shorter side.
const MAX_ASPECT_RATIO: f32 = 1.9;
/// The minimum sine of the angle at a tile's corners.
const MIN_SINE: f32 = 0.8;

/// The allowed ratio of a tile's blank area to the area between its corners. A digit lowers the
/// ratio, and rounded corners raise it. A circle, whose ratio is 1.57, must be rejected.
const FILL_RATIO: Range<f32> = 0.4..1.4;

/// A parallelogram in the picture. `down` is clockwise from `across`.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) centre: Point,
    pub(super) across: Point,
    pub(super) down: Point,
    /// The corners in clockwise order. Unlike `across` and `down`, they preserve perspective.
    pub(super) corners: [Point; 4],
}

impl Tile {
    /// The side of a square with the same area, in pixels.
    pub(super) fn side(&self) -> f32 {
        self.across.cross(self.down).sqrt()
    }

    /// This tile, relabelled so that `across` is the side that is best aligned with `direction`.
    pub(super) fn aligned_with(self, direction: Point) -> Self {
        let turned = |&Self { centre, across, down, corners: [a, b, c, d] }: &Self| {
            Some(Self { centre, across: down, down: -across, corners: [b, c, d, a] })
        };
        let alignment = |tile: &Self| tile.across.dot(direction) / tile.across.length();
        let turns = std::iter::successors(Some(self), turned).take(4);
        turns.max_by(|a, b| alignment(a).total_cmp(&alignment(b))).unwrap_or(self)
    }

    /// A point's coordinates from the centre of the tile, in units of `across` and `down`.
    pub(super) fn local_coordinates(&self, point: Point) -> Point {
        let step = point - self.centre;
        Point::new(step.cross(self.down), self.across.cross(step))
            * (1.0 / self.across.cross(self.down))
    }

    /// Fits a tile to the outline of a blank area. Returns `None` if it is not shaped like a cell.
    fn from_outline(outline: &[Point], area: f32) -> Option<Self> {
        let farthest = |distance: &dyn Fn(Point) -> f32| {
            outline
                .iter()
                .map(|&point| (distance(point), point))
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, point)| point)
        };
        let farthest_from = |from: Point| farthest(&|point| (point - from).dot(point - from));
        // The two points that are farthest apart make a diagonal. The other two corners are the
        // points that lie farthest from that diagonal.
        let third = farthest_from(outline[0])?;
        let first = farthest_from(third)?;
        let third = farthest_from(first)?;
        let second = farthest(&|point| point.cross(third - first))?;
        let fourth = farthest(&|point| (third - first).cross(point))?;
        let tile = Self {
            centre: (first + second + third + fourth) * 0.25,
            across: (second - first + third - fourth) * 0.5,
            down: (fourth - first + third - second) * 0.5,
            corners: [first, second, third, fourth],
        };
        let (width, height) = (tile.across.length(), tile.down.length());
        let spanned = tile.side().powi(2);
        let is_parallel = (first + third - second - fourth).length() < MAX_TAPER * tile.side();
        let is_squarish = width.max(height) < MAX_ASPECT_RATIO * width.min(height)
            && spanned > MIN_SINE * width * height;
        (is_parallel && is_squarish && FILL_RATIO.contains(&(area / spanned))).then_some(tile)
    }
}

/// A horizontal run of pixels that are not on an edge.
struct Run {
    row: usize,
    columns: Range<usize>,
    /// The index of an earlier run of the same area, or the run's own index if it is the root.
    parent: usize,
}

/// Finds the tiles that are enclosed by edges stronger than `threshold`.
pub(super) fn find(edges: &GreyImage, threshold: u8) -> Vec<Tile> {
    let runs = label_runs(edges, threshold);
    let mut areas = vec![0; runs.len()];
    for run in &runs {
        areas[run.parent] += run.columns.len();
    }
    let mut large: Vec<&Run> = runs.iter().filter(|run| areas[run.parent] >= MIN_AREA).collect();
    large.sort_by_key(|run| run.parent);
    let scale = edges.scale as f32;
    let ends = |run: &&Run| {
        [run.columns.start, run.columns.end]
            .map(|x| Point::new(x as f32, run.row as f32 + 0.5) * scale)
    };
    let tile = |runs: &[&Run]| {
        let outline: Vec<Point> = runs.iter().flat_map(ends).collect();
        Tile::from_outline(&outline, areas[runs[0].parent] as f32 * scale * scale)
    };
    large.chunk_by(|a, b| a.parent == b.parent).filter_map(tile).collect()
}

/// Labels the connected areas by union-find. Returns every run, with the first run of its area as
/// its parent.
fn label_runs(edges: &GreyImage, threshold: u8) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    // The runs of the previous row that may still touch a run of this row.
    let mut above = 0..0;
    for (row, pixels) in edges.pixels.chunks_exact(edges.width).enumerate() {
        let first = runs.len();
        let mut end = 0;
        while let Some(gap) = pixels[end..].iter().position(|&edge| edge <= threshold) {
            let start = end + gap;
            let current = runs.len();
            end = start + pixels[start..].iter().take_while(|&&edge| edge <= threshold).count();
            runs.push(Run { row, columns: start..end, parent: current });
            above.start +=
                runs[above.clone()].iter().take_while(|run| run.columns.end <= start).count();
            let touching =
                runs[above.clone()].iter().take_while(|run| run.columns.start < end).count();
            for other in above.clone().take(touching) {
                let (a, b) = (root(&mut runs, current), root(&mut runs, other));
                runs[a.max(b)].parent = a.min(b);
            }
        }
        above = first..runs.len();
    }
    for index in 0..runs.len() {
        runs[index].parent = runs[runs[index].parent].parent;
    }
    runs
}

/// Finds the root of a run's area, and shortens the path to it on the way.
fn root(runs: &mut [Run], mut index: usize) -> usize {
    while runs[index].parent != index {
        runs[index].parent = runs[runs[index].parent].parent;
        index = runs[index].parent;
    }
    index
}
