//! Tiles that lie in rows and columns, and the rectangle of cells that they are part of.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::mesh::Mesh;
use super::plane::Plane;
use super::point::Point;
use super::quantile::quantile;
use super::rulings::Ruling;
use super::tiles::Tile;

/// A lattice is followed no further. Two 16x16 side by side fit, and squared paper does not.
const LONGEST: i32 = 34;

/// Fewer tiles are too few to fit a mesh to their centres.
pub(super) const FEWEST_TILES: usize = 4;

/// How the sides of two cells of one grid may compare.
const LIKE_SIZES: Range<f32> = 0.75..1.33;

/// A 9x9 lattice with more tiles than this is not extended.
const CONVINCING_TILES: usize = 60;

/// A column and a row, counted from the first tile.
pub(super) type Slot = [i32; 2];

/// The tiles of a picture, from left to right.
pub(super) struct Pool {
    tiles: Vec<Tile>,
    is_taken: Vec<bool>,
}

impl Pool {
    pub(super) fn new(mut tiles: Vec<Tile>) -> Self {
        tiles.sort_by(|a, b| a.centre.x.total_cmp(&b.centre.x));
        Self { is_taken: vec![false; tiles.len()], tiles }
    }

    /// Every lattice, down to that of a single tile.
    pub(super) fn lattices(mut self, plane: &Plane) -> Vec<Lattice> {
        let mut lattices = Vec::new();
        for nth in 0..self.tiles.len() {
            if !self.is_taken[nth] {
                lattices.push(Lattice::grown(self.tiles[nth], &mut self, plane));
            }
        }
        lattices
    }

    /// The tiles whose centres are within so many pixels of a place.
    fn around(&self, place: Point, reach: f32) -> impl Iterator<Item = usize> + use<'_> {
        let [first, end] = [place.x - reach, place.x + reach]
            .map(|x| self.tiles.partition_point(|it| it.centre.x < x));
        (first..end).filter(move |&it| (self.tiles[it].centre.y - place.y).abs() < reach)
    }

    /// The tiles of the size of `like` that lie within so many of its sides from a place.
    fn alike(&self, like: &Tile, place: Point, reach: f32) -> impl Iterator<Item = Tile> + use<'_> {
        let side = like.side();
        let tiles = self.around(place, reach * side).map(|it| self.tiles[it]);
        tiles.filter(move |tile| LIKE_SIZES.contains(&(tile.side() / side)))
    }

    /// The tile that follows one, past a line of any usual thickness.
    fn beside(&self, tile: &Tile, step: Point) -> Option<Tile> {
        // Distances are in sides of the tile: from centre to centre, and off the row or column.
        const USUAL_STEP: f32 = 1.3;
        const STEPS: Range<f32> = 0.9..1.7;
        const MOST_ASIDE: f32 = 0.2;
        const REACH: f32 = 0.6;
        /// About the sine of the angle between the two tiles.
        const MOST_TILT: f32 = 0.25;
        let place = tile.centre + (tile.across * step.x + tile.down * step.y) * USUAL_STEP;
        let misfit = |other: &Tile| {
            let offset = tile.measure(other.centre);
            let (along, aside) = (offset.dot(step), offset.cross(step).abs());
            let is_parallel =
                other.across.cross(tile.across).abs() < MOST_TILT * tile.side().powi(2);
            (STEPS.contains(&along) && aside < MOST_ASIDE && is_parallel)
                .then(|| aside + (other.side() / tile.side() - 1.0).abs())
        };
        let others = self.alike(tile, place, REACH).map(|it| it.facing(tile.across));
        others
            .filter_map(|it| Some((misfit(&it)?, it)))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|it| it.1)
    }

    /// Marks a tile as used, along with its copies: each threshold finds the same cell anew, and
    /// none of those may start another lattice.
    fn take(&mut self, tile: &Tile) {
        let is_same = |&it: &usize| (0.5..1.5).contains(&(self.tiles[it].side() / tile.side()));
        let same: Vec<usize> =
            self.around(tile.centre, 0.4 * tile.side()).filter(is_same).collect();
        same.into_iter().for_each(|nth| self.is_taken[nth] = true);
    }
}

pub(super) struct Lattice {
    pub(super) tiles: BTreeMap<Slot, Tile>,
    /// Its columns and its rows.
    pub(super) extent: [Range<i32>; 2],
}

impl Lattice {
    /// Spreads from one tile to its neighbours, and theirs.
    fn grown(first: Tile, pool: &mut Pool, plane: &Plane) -> Self {
        let mut tiles = BTreeMap::new();
        let mut waiting = VecDeque::from([([0, 0], first.facing(Point::new(1.0, 0.0)))]);
        while let Some((slot @ [column, row], tile)) = waiting.pop_front() {
            pool.take(&tile);
            if tiles.contains_key(&slot) || i32::abs(column).max(i32::abs(row)) > LONGEST {
                continue;
            }
            tiles.insert(slot, tile);
            for [right, down] in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
                let next = [column + right, row + down];
                if !tiles.contains_key(&next) {
                    let step = Point::new(right as f32, down as f32);
                    waiting.extend(pool.beside(&tile, step).map(|tile| (next, tile)));
                }
            }
        }
        let span = |axis: usize| {
            let places = || tiles.keys().map(|slot: &Slot| slot[axis]);
            places().min().unwrap_or(0)..places().max().unwrap_or(0) + 1
        };
        let mut lattice = Self { extent: [span(0), span(1)], tiles };
        if lattice.tiles.len() >= FEWEST_TILES
            && lattice.lengths().iter().all(|&it| it <= LONGEST as usize)
        {
            lattice.follow_lines(pool, plane);
        }
        lattice
    }

    /// How many columns and rows it has.
    pub(super) fn lengths(&self) -> [usize; 2] {
        [self.extent[0].len(), self.extent[1].len()]
    }

    /// How many tiles lie in the square of this size whose first cell is `first`.
    pub(super) fn tiles_within(&self, first: Slot, size: usize) -> usize {
        let is_within =
            |slot: &&Slot| (0..2).all(|it| (0..size as i32).contains(&(slot[it] - first[it])));
        self.tiles.keys().filter(is_within).count()
    }

    /// The map from the lattice to the picture. The cell of slot `[0, 0]` runs from 0 to 1.
    pub(super) fn mesh(&self) -> Option<Mesh> {
        let middle = |&[column, row]: &Slot| Point::new(column as f32 + 0.5, row as f32 + 0.5);
        Mesh::fit(&match self.tiles.values().collect::<Vec<_>>()[..] {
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

    /// Drops outer rows and columns that the lines do not run through, and adds those that they do.
    fn follow_lines(&mut self, pool: &mut Pool, plane: &Plane) -> Option<()> {
        let mut mesh = self.mesh()?;
        let inner =
            self.tiles.keys().filter(|&&[column, row]| self.tiles.contains_key(&[column - 1, row]));
        let mut strengths: Vec<f32> =
            inner.take(40).map(|&slot| ruling(&mesh, plane, slot, 1).strength()).collect();
        // A line counts if it has a fair share of the strength of a weak one between two tiles.
        let weak = quantile(&mut strengths, 0.3);
        let faintest = (0.4 * weak).clamp(1.5, 12.0);
        let sides = [(0, false), (0, true), (1, false), (1, true)];
        for (axis, is_end) in sides {
            while let Range { start, end } = self.extent[axis]
                && let outermost = if is_end { end - 1 } else { start }
                && end - start > 2
                && !self.is_ruled(axis, outermost, &mesh, plane, faintest)
            {
                self.extent[axis] = if is_end { start..end - 1 } else { start + 1..end };
                self.tiles.retain(|slot, _| slot[axis] != outermost);
            }
        }
        loop {
            let before = self.lengths();
            // Text beside a grid may pass for lines, and so many tiles leave no doubt.
            if before == [9, 9] && self.tiles.len() > CONVINCING_TILES {
                return Some(());
            }
            for (axis, is_end) in sides {
                let Range { start, end } = self.extent[axis];
                let next = if is_end { end } else { start - 1 };
                if end - start < LONGEST && self.is_ruled(axis, next, &mesh, plane, faintest) {
                    self.extent[axis] = start.min(next)..end.max(next + 1);
                    self.fill(&mesh, pool);
                    mesh = self.mesh()?;
                }
            }
            if self.lengths() == before {
                self.fill(&mesh, pool);
                return Some(());
            }
        }
    }

    /// Whether a column, or for axis 1 a row, is parted into cells: over half of its slots have
    /// tiles, or three in five of the lines across it show.
    fn is_ruled(&self, axis: usize, nth: i32, mesh: &Mesh, plane: &Plane, faintest: f32) -> bool {
        let slots =
            self.extent[1 - axis].clone().map(|it| if axis == 0 { [nth, it] } else { [it, nth] });
        let tiled = slots.clone().filter(|slot| self.tiles.contains_key(slot)).count();
        let lines = slots
            .clone()
            .skip(1)
            .filter(|&slot| ruling(mesh, plane, slot, axis).strength() > faintest);
        2 * tiled > slots.len() || 5 * lines.count() >= 3 * (slots.len() - 1)
    }

    /// Takes up the tiles that lie where its empty slots are.
    fn fill(&mut self, mesh: &Mesh, pool: &mut Pool) {
        let Some(&like) = self.tiles.values().nth(self.tiles.len() / 2) else { return };
        for column in self.extent[0].clone() {
            for row in self.extent[1].clone() {
                if self.tiles.contains_key(&[column, row]) {
                    continue;
                }
                let place = mesh.at(Point::new(column as f32 + 0.5, row as f32 + 0.5));
                let found = pool.alike(&like, place, 0.25).next();
                found.inspect(|tile| pool.take(tile));
                self.tiles.extend(found.map(|tile| ([column, row], tile)));
            }
        }
    }
}

/// The line along the top of a cell, or for axis 1 along its left.
fn ruling(mesh: &Mesh, plane: &Plane, [column, row]: Slot, axis: usize) -> Ruling {
    let corner = |right: usize, down: usize| {
        mesh.at(Point::new(column as f32 + right as f32, row as f32 + down as f32))
    };
    Ruling::between(
        plane,
        corner(0, 0),
        corner(1 - axis, axis),
        corner(axis, 1 - axis) - corner(0, 0),
    )
}
