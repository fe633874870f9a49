//! A square grid's place in a picture.

use super::mesh::Mesh;
use super::point::Point;

#[derive(Clone)]
pub(crate) struct Frame {
    /// The cells in a row.
    pub(crate) size: usize,
    /// The corners of the cells, row by row.
    corners: Vec<Point>,
}

impl Frame {
    /// The cells from `origin` on, each this `part` of a cell of the mesh.
    pub(super) fn in_mesh(mesh: &Mesh, origin: Point, part: f32, size: usize) -> Self {
        Self::of_corners(size, |row, column| {
            mesh.at(origin + Point::new(column as f32, row as f32) * part)
        })
    }

    fn of_corners(size: usize, corner: impl Fn(usize, usize) -> Point) -> Self {
        let corners = (0..(size + 1).pow(2)).map(|nth| corner(nth / (size + 1), nth % (size + 1)));
        Self { size, corners: corners.collect() }
    }

    pub(super) fn corner(&self, row: usize, column: usize) -> Point {
        self.corners[row * (self.size + 1) + column]
    }

    /// The frame in which a grid is upright that lies so many quarter turns clockwise in this one.
    pub(crate) fn turned(&self, quarters: usize) -> Self {
        (0..quarters).fold(self.clone(), |frame, _| {
            Self::of_corners(self.size, |row, column| frame.corner(column, self.size - row))
        })
    }

    pub(super) fn centre(&self) -> Point {
        self.corner(0, 0).towards(self.corner(self.size, self.size), 0.5)
    }

    /// The length of a side, in pixels.
    pub(crate) fn side(&self) -> f32 {
        let falling = self.corner(self.size, self.size) - self.corner(0, 0);
        let rising = self.corner(0, self.size) - self.corner(self.size, 0);
        (rising.cross(falling).abs() / 2.0).sqrt()
    }

    /// How far another frame's centre is to the right of this one's, and below it, in sides.
    pub(crate) fn offset_of(&self, other: &Self) -> Point {
        let (across, step) =
            (self.corner(0, self.size) - self.corner(0, 0), other.centre() - self.centre());
        Point::new(across.dot(step), across.cross(step)) * (1.0 / across.dot(across))
    }

    /// A step in the picture, in columns and rows. Perspective is ignored.
    pub(crate) fn in_cells(&self, step: Point) -> Point {
        let origin = self.corner(0, 0);
        let (across, down) =
            (self.corner(0, self.size) - origin, self.corner(self.size, 0) - origin);
        Point::new(step.cross(down), across.cross(step)) * (self.size as f32 / across.cross(down))
    }

    /// A place in the picture, in columns and rows from the top left corner.
    pub(crate) fn locate(&self, place: Point) -> Point {
        self.in_cells(place - self.corner(0, 0))
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        /// The centres of two grids that only touch are half the sum of their sides apart.
        const NEAR: f32 = 0.4;
        (other.centre() - self.centre()).length() < NEAR * (self.side() + other.side())
    }
}
