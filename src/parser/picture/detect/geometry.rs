//! The geometry of a square grid in a picture.

use std::f32::consts::FRAC_PI_2;

use super::point::Point;
use super::warp::Warp;

/// The position in pixels of every corner of a grid's cells.
#[derive(Clone)]
pub(crate) struct GridGeometry {
    /// The number of cells in a row.
    pub(crate) size: usize,
    /// The corners of the cells, row by row.
    corners: Vec<Point>,
}

impl GridGeometry {
    /// The grid whose top left corner is `origin`. Both that and `cell_side` are in lattice
    /// coordinates.
    pub(super) fn from_warp(warp: &Warp, origin: Point, cell_side: f32, size: usize) -> Self {
        Self::from_corners(size, |row, column| {
            warp.apply(origin + Point::new(column as f32, row as f32) * cell_side)
        })
    }

    fn from_corners(size: usize, corner: impl Fn(usize, usize) -> Point) -> Self {
        let corners =
            (0..(size + 1).pow(2)).map(|index| corner(index / (size + 1), index % (size + 1)));
        Self { size, corners: corners.collect() }
    }

    pub(super) fn corner(&self, row: usize, column: usize) -> Point {
        self.corners[row * (self.size + 1) + column]
    }

    /// Converts a point from the coordinates of a cell, which run from 0 to 1, to pixels.
    pub(super) fn point_in_cell(&self, row: usize, column: usize, point: Point) -> Point {
        let [left, right] = [column, column + 1]
            .map(|side| self.corner(row, side).lerp(self.corner(row + 1, side), point.y));
        left.lerp(right, point.x)
    }

    /// The geometry in which the grid is upright, if in this one it is rotated clockwise by
    /// `quarter_turns`.
    pub(crate) fn rotated(&self, quarter_turns: usize) -> Self {
        (0..quarter_turns).fold(self.clone(), |geometry, _| {
            Self::from_corners(self.size, |row, column| geometry.corner(column, self.size - row))
        })
    }

    /// The argument for `rotated` that makes the rows run most nearly as those of the picture do.
    pub(crate) fn turns_to_picture(&self) -> usize {
        let across = self.corner(0, self.size) - self.corner(0, 0);
        (-across.y.atan2(across.x) / FRAC_PI_2).round().rem_euclid(4.0) as usize
    }

    pub(super) fn centre(&self) -> Point {
        self.corner(0, 0).lerp(self.corner(self.size, self.size), 0.5)
    }

    /// The length of a side, in pixels.
    pub(crate) fn side(&self) -> f32 {
        let falling_diagonal = self.corner(self.size, self.size) - self.corner(0, 0);
        let rising_diagonal = self.corner(0, self.size) - self.corner(self.size, 0);
        (rising_diagonal.cross(falling_diagonal).abs() / 2.0).sqrt()
    }

    /// How far another grid's centre is to the right of this one's and below it, in sides of this
    /// grid.
    pub(crate) fn offset_of(&self, other: &Self) -> Point {
        let across = self.corner(0, self.size) - self.corner(0, 0);
        let vector = other.centre() - self.centre();
        Point::new(across.dot(vector), across.cross(vector)) * (1.0 / across.dot(across))
    }

    /// Converts a vector from pixels to columns and rows. Perspective is ignored.
    pub(crate) fn in_cells(&self, vector: Point) -> Point {
        let origin = self.corner(0, 0);
        let (across, down) =
            (self.corner(0, self.size) - origin, self.corner(self.size, 0) - origin);
        Point::new(vector.cross(down), across.cross(vector))
            * (self.size as f32 / across.cross(down))
    }

    /// Converts a point from pixels to columns and rows, counted from the top left corner.
    pub(crate) fn locate(&self, point: Point) -> Point {
        self.in_cells(point - self.corner(0, 0))
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        /// The centres of two grids that only touch are half the sum of their sides apart.
        const MAX_RELATIVE_DISTANCE: f32 = 0.4;
        (other.centre() - self.centre()).length()
            < MAX_RELATIVE_DISTANCE * (self.side() + other.side())
    }
}
