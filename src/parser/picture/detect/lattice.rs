//! A *lattice* is a set of tiles that lie in rows and columns, and the rectangle of cells that they
//! are part of.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::grey_image::GreyImage;
use super::line_profiles::LineProfiles;
use super::point::Point;
use super::quantile::quantile;
use super::tiles::Tile;
use super::warp::Warp;

/// The maximum number of rows or columns to which a lattice is grown. It is enough for two 16x16
/// grids side by side, but not for a sheet of squared paper.
const MAX_EXTENT: i32 = 34;

/// The minimum number of tiles for fitting a warp to their centres.
pub(super) const MIN_TILES: usize = 4;

/// The allowed ratio between the sides of two cells of one grid.
const SIDE_RATIO: Range<f32> = 0.75..1.33;

/// A 9x9 lattice with more tiles than this is not extended.
const CONVINCING_TILES: usize = 60;

/// A step from one column to the next is a gap if it is this many times as long as the steps beside it.
const MIN_GAP_RATIO: f32 = 1.15;

/// The fewest cells in a row of a grid.
const MIN_GRID_SIZE: usize = 4;

/// A position in a lattice: a column and a row, counted from the first tile.
pub(super) type Slot = [i32; 2];

/// All the tiles of a picture, sorted from left to right.
pub(super) struct TilePool {
    tiles: Vec<Tile>,
    /// Whether each tile already belongs to a lattice.
    is_used: Vec<bool>,
}

impl TilePool {
    pub(super) fn new(mut tiles: Vec<Tile>) -> Self {
        tiles.sort_by(|a, b| a.centre.x.total_cmp(&b.centre.x));
        Self { is_used: vec![false; tiles.len()], tiles }
    }

    /// Groups the tiles into lattices. A lattice may have just one tile.
    pub(super) fn lattices(mut self, grey: &GreyImage) -> Vec<Lattice> {
        let mut lattices = Vec::new();
        for index in 0..self.tiles.len() {
            if !self.is_used[index] {
                for mut lattice in Lattice::grow_from(self.tiles[index], &mut self).split_at_gaps()
                {
                    let is_small_enough =
                        lattice.dimensions().iter().all(|&length| length <= MAX_EXTENT as usize);
                    if lattice.tiles.len() >= MIN_TILES && is_small_enough {
                        lattice.fit_extent_to_lines(&mut self, grey);
                    }
                    lattices.push(lattice);
                }
            }
        }
        lattices
    }

    /// The indices of the tiles whose centres are within `radius` pixels of a point on both axes.
    fn indices_near(&self, point: Point, radius: f32) -> impl Iterator<Item = usize> + use<'_> {
        let [first, end] = [point.x - radius, point.x + radius]
            .map(|x| self.tiles.partition_point(|tile| tile.centre.x < x));
        (first..end).filter(move |&index| (self.tiles[index].centre.y - point.y).abs() < radius)
    }

    /// The tiles near a point that have about the size of `reference`. The `radius` is in sides of
    /// that tile.
    fn similar_tiles_near(
        &self,
        reference: &Tile,
        point: Point,
        radius: f32,
    ) -> impl Iterator<Item = Tile> + use<'_> {
        let side = reference.side();
        let tiles = self.indices_near(point, radius * side).map(|index| self.tiles[index]);
        tiles.filter(move |tile| SIDE_RATIO.contains(&(tile.side() / side)))
    }

    /// The next tile in the direction `step`, beyond a grid line of any usual thickness.
    fn neighbour(&self, tile: &Tile, step: Point) -> Option<Tile> {
        // Distances are in sides of the tile. A step runs from centre to centre, and a sideways
        // offset is measured from the row or column.
        const USUAL_STEP: f32 = 1.3;
        const STEP_RANGE: Range<f32> = 0.9..1.7;
        const MAX_SIDEWAYS_OFFSET: f32 = 0.2;
        const SEARCH_RADIUS: f32 = 0.6;
        /// About the sine of the angle between the two tiles.
        const MAX_TILT: f32 = 0.25;
        let point = tile.centre + (tile.across * step.x + tile.down * step.y) * USUAL_STEP;
        let error = |other: &Tile| {
            let offset = tile.local_coordinates(other.centre);
            let (along, sideways) = (offset.dot(step), offset.cross(step).abs());
            let is_parallel =
                other.across.cross(tile.across).abs() < MAX_TILT * tile.side().powi(2);
            (STEP_RANGE.contains(&along) && sideways < MAX_SIDEWAYS_OFFSET && is_parallel)
                .then(|| sideways + (other.side() / tile.side() - 1.0).abs())
        };
        let others = self
            .similar_tiles_near(tile, point, SEARCH_RADIUS)
            .map(|other| other.aligned_with(tile.across));
        others
            .filter_map(|other| Some((error(&other)?, other)))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, other)| other)
    }

    /// Marks a tile and its duplicates as used. Each threshold finds the same cell again, and none
    /// of those duplicates may start another lattice.
    fn mark_used(&mut self, tile: &Tile) {
        let is_same =
            |&index: &usize| (0.5..1.5).contains(&(self.tiles[index].side() / tile.side()));
        let same: Vec<usize> =
            self.indices_near(tile.centre, 0.4 * tile.side()).filter(is_same).collect();
        for index in same {
            self.is_used[index] = true;
        }
    }
}

/// A rectangle of slots, and the tiles that were found in them. Some slots may have no tile.
pub(super) struct Lattice {
    pub(super) tiles: BTreeMap<Slot, Tile>,
    /// The range of its columns and the range of its rows. An *axis* is an index into this array.
    pub(super) extent: [Range<i32>; 2],
}

impl Lattice {
    /// Grows a lattice from one tile, by a breadth-first search of its neighbours.
    fn grow_from(first: Tile, pool: &mut TilePool) -> Self {
        let mut tiles = BTreeMap::new();
        let mut queue = VecDeque::from([([0, 0], first.aligned_with(Point::new(1.0, 0.0)))]);
        while let Some((slot @ [column, row], tile)) = queue.pop_front() {
            pool.mark_used(&tile);
            if tiles.contains_key(&slot) || i32::abs(column).max(i32::abs(row)) > MAX_EXTENT {
                continue;
            }
            tiles.insert(slot, tile);
            for [right, down] in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
                let next = [column + right, row + down];
                if !tiles.contains_key(&next) {
                    let step = Point::new(right as f32, down as f32);
                    if let Some(neighbour) = pool.neighbour(&tile, step) {
                        queue.push_back((next, neighbour));
                    }
                }
            }
        }
        Self::from_tiles(tiles)
    }

    fn from_tiles(tiles: BTreeMap<Slot, Tile>) -> Self {
        let span = |axis: usize| {
            let coordinates = || tiles.keys().map(|slot: &Slot| slot[axis]);
            coordinates().min().unwrap_or(0)..coordinates().max().unwrap_or(0) + 1
        };
        Self { extent: [span(0), span(1)], tiles }
    }

    /// Splits the lattice into equal squares, if gaps separate them. Small grids have such large cells
    /// that a lattice grows across the gap between two of them.
    fn split_at_gaps(self) -> Vec<Self> {
        let [columns, rows] = [0, 1].map(|axis| self.ranges_between_gaps(axis));
        let size = columns[0].len();
        if size < MIN_GRID_SIZE || columns.iter().chain(&rows).any(|range| range.len() != size) {
            return vec![self];
        }
        let square = |columns: &Range<i32>, rows: &Range<i32>| {
            let mut tiles = self.tiles.clone();
            tiles.retain(|[column, row], _| columns.contains(column) && rows.contains(row));
            (!tiles.is_empty()).then(|| Self::from_tiles(tiles))
        };
        rows.iter()
            .flat_map(|rows| columns.iter().filter_map(|columns| square(columns, rows)))
            .collect()
    }

    /// The runs of columns (axis 0) or rows (axis 1) that have no gap within them.
    fn ranges_between_gaps(&self, axis: usize) -> Vec<Range<i32>> {
        // The typical distance from a tile at this index to the one before it.
        let step_to = |index: i32| {
            let distance = |(slot, tile): (&Slot, &Tile)| {
                let mut before = *slot;
                before[axis] -= 1;
                Some((tile.centre - self.tiles.get(&before)?.centre).length())
            };
            let tiles = self.tiles.iter().filter(|(slot, _)| slot[axis] == index);
            quantile(&mut Vec::from_iter(tiles.filter_map(distance)), 0.5)
        };
        let Range { start, end } = self.extent[axis];
        let is_gap = |&index: &i32| {
            step_to(index) > MIN_GAP_RATIO * step_to(index - 1).max(step_to(index + 1))
        };
        let margin = MIN_GRID_SIZE as i32;
        let gaps = (start + margin..=end - margin).filter(is_gap);
        let limits = Vec::from_iter([start].into_iter().chain(gaps).chain([end]));
        limits.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// The number of columns and the number of rows.
    pub(super) fn dimensions(&self) -> [usize; 2] {
        [self.extent[0].len(), self.extent[1].len()]
    }

    /// How many tiles lie in the square of this size whose first cell is `first`.
    pub(super) fn tiles_within(&self, first: Slot, size: usize) -> usize {
        let is_within = |slot: &&Slot| {
            (0..2).all(|axis| (0..size as i32).contains(&(slot[axis] - first[axis])))
        };
        self.tiles.keys().filter(is_within).count()
    }

    /// Fits the map from the lattice to the picture. The cell of slot `[0, 0]` runs from 0 to 1.
    pub(super) fn fit_warp(&self) -> Option<Warp> {
        let middle = |&[column, row]: &Slot| Point::new(column as f32 + 0.5, row as f32 + 0.5);
        Warp::fit(&match self.tiles.values().collect::<Vec<_>>()[..] {
            [only] => {
                let square = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
                square.map(|(x, y)| Point::new(x, y)).into_iter().zip(only.corners).collect()
            }
            _ => self
                .tiles
                .iter()
                .map(|(slot, tile)| (middle(slot), tile.centre))
                .collect::<Vec<_>>(),
        })
    }

    /// Drops the outer rows and columns that the grid lines do not cross, and adds those that they
    /// do cross. Stops early with `None` if no warp can be fitted.
    fn fit_extent_to_lines(&mut self, pool: &mut TilePool, grey: &GreyImage) -> Option<()> {
        let mut warp = self.fit_warp()?;
        let inner =
            self.tiles.keys().filter(|&&[column, row]| self.tiles.contains_key(&[column - 1, row]));
        let mut strengths: Vec<f32> =
            inner.take(40).map(|&slot| sample_line(&warp, grey, slot, 1).strength()).collect();
        // The threshold for a line is a fraction of the strength of a weak line between two tiles.
        let weak = quantile(&mut strengths, 0.3);
        let threshold = (0.4 * weak).clamp(1.5, 12.0);
        let sides = [(0, false), (0, true), (1, false), (1, true)];
        for (axis, is_end) in sides {
            while let Range { start, end } = self.extent[axis]
                && let outermost = if is_end { end - 1 } else { start }
                && end - start > 2
                && !self.is_divided(axis, outermost, &warp, grey, threshold)
            {
                self.extent[axis] = if is_end { start..end - 1 } else { start + 1..end };
                self.tiles.retain(|slot, _| slot[axis] != outermost);
            }
        }
        loop {
            let before = self.dimensions();
            // Text beside a grid may be mistaken for lines, and this many tiles leave no doubt
            // about the size.
            if before == [9, 9] && self.tiles.len() > CONVINCING_TILES {
                return Some(());
            }
            for (axis, is_end) in sides {
                let Range { start, end } = self.extent[axis];
                let next = if is_end { end } else { start - 1 };
                if end - start < MAX_EXTENT && self.is_divided(axis, next, &warp, grey, threshold) {
                    self.extent[axis] = start.min(next)..end.max(next + 1);
                    self.fill_empty_slots(&warp, pool);
                    warp = self.fit_warp()?;
                }
            }
            if self.dimensions() == before {
                self.fill_empty_slots(&warp, pool);
                return Some(());
            }
        }
    }

    /// Whether a column (axis 0) or a row (axis 1) is divided into cells: over half of its slots
    /// have tiles, or at least three in five of the lines across it are visible.
    fn is_divided(
        &self,
        axis: usize,
        index: i32,
        warp: &Warp,
        grey: &GreyImage,
        threshold: f32,
    ) -> bool {
        let slots = self.extent[1 - axis]
            .clone()
            .map(|other| if axis == 0 { [index, other] } else { [other, index] });
        let tiled = slots.clone().filter(|slot| self.tiles.contains_key(slot)).count();
        let lines = slots
            .clone()
            .skip(1)
            .filter(|&slot| sample_line(warp, grey, slot, axis).strength() > threshold);
        2 * tiled > slots.len() || 5 * lines.count() >= 3 * (slots.len() - 1)
    }

    /// Adds the tiles of the pool that lie in the empty slots.
    fn fill_empty_slots(&mut self, warp: &Warp, pool: &mut TilePool) {
        let Some(&reference) = self.tiles.values().nth(self.tiles.len() / 2) else { return };
        for column in self.extent[0].clone() {
            for row in self.extent[1].clone() {
                if self.tiles.contains_key(&[column, row]) {
                    continue;
                }
                let point = warp.apply(Point::new(column as f32 + 0.5, row as f32 + 0.5));
                let found = pool.similar_tiles_near(&reference, point, 0.25).next();
                if let Some(tile) = found {
                    pool.mark_used(&tile);
                    self.tiles.insert([column, row], tile);
                }
            }
        }
    }
}

/// Samples the line along the top of a cell (axis 0) or along its left side (axis 1).
fn sample_line(warp: &Warp, grey: &GreyImage, [column, row]: Slot, axis: usize) -> LineProfiles {
    let corner = |right: usize, down: usize| {
        warp.apply(Point::new(column as f32 + right as f32, row as f32 + down as f32))
    };
    LineProfiles::between(
        grey,
        corner(0, 0),
        corner(1 - axis, axis),
        corner(axis, 1 - axis) - corner(0, 0),
    )
}
