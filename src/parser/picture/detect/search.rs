//! The grids that a picture may show, the likeliest first.

use super::frame::Frame;
use super::lattice::{FEWEST_TILES, Lattice, Pool, Slot};
use super::picture::Picture;
use super::plane::Plane;
use super::point::Point;
use super::rulings::Ruling;
use super::tiles;

/// The sizes of grid that are read.
pub(crate) const SIZES: [usize; 3] = [9, 6, 4];

/// Lines are sought on a plane of about so many pixels.
const WORKING_PIXELS: f32 = 1.1e6;

/// A cell with fewer pixels along its side cannot be read.
const SMALLEST_CELL: f32 = 9.0;

/// A plane with fewer pixels along its shorter side is not searched.
const SMALLEST_PLANE: usize = 32;

/// A lone tile may be a whole grid if its side is over this share of the picture's shorter one.
const SMALLEST_OUTLINE: f32 = 0.2;

/// The most grids of one size that are tried within a lattice.
const MOST_PARTS: usize = 6;

/// A picture, with a grey copy at one scale in which to seek lines.
pub(crate) struct Scene<'a> {
    pub(crate) picture: &'a Picture,
    plane: Plane,
}

/// A place where there may be a grid.
pub(crate) struct Sighting {
    pub(crate) frame: Frame,
    /// The lines enclose just these cells. If not, the frame is a guess that its digits must bear out.
    pub(crate) is_evident: bool,
}

impl<'a> Scene<'a> {
    /// The picture at each scale that is worth a search, the usual one first.
    pub(crate) fn all(picture: &'a Picture) -> impl Iterator<Item = Self> {
        let shortest = picture.width().min(picture.height());
        let pixels = picture.width() as f32 * picture.height() as f32;
        let usual = ((pixels / WORKING_PIXELS).sqrt().round() as usize).max(1);
        let scales = [usual, usual / 2, usual * 3].into_iter();
        let grey = Plane::of(picture);
        let scales = scales.filter(move |&scale| scale > 0 && shortest / scale >= SMALLEST_PLANE);
        scales.map(move |scale| Self { picture, plane: grey.shrunk(scale) })
    }

    /// What may be a grid. It may have any size, and may overlap a later one.
    pub(crate) fn sightings(&self) -> Vec<Sighting> {
        // No one threshold suits a faint line and a noisy page, so the tiles of several are pooled.
        let (sharp, smooth) = (self.plane.edges(), self.plane.shrunk(2).edges());
        let passes =
            [(&sharp, 6), (&sharp, 14), (&sharp, 40), (&smooth, 4), (&smooth, 8), (&smooth, 18)];
        let tiles = passes.into_iter().flat_map(|(edges, threshold)| tiles::find(edges, threshold));
        let mut lattices = Pool::new(tiles.collect()).lattices(&self.plane);
        lattices.sort_by_key(|lattice| std::cmp::Reverse(lattice.tiles.len()));
        let mut sightings: Vec<Sighting> =
            lattices.iter().flat_map(|it| self.in_lattice(it)).collect();
        sightings.retain(|it| it.frame.side() >= SMALLEST_CELL * it.frame.size as f32);
        sightings.sort_by_key(|it| !it.is_evident);
        sightings
    }

    fn in_lattice(&self, lattice: &Lattice) -> Vec<Sighting> {
        let [columns, rows] = lattice.lengths();
        let is_large = |tile: &tiles::Tile| {
            tile.side() > SMALLEST_OUTLINE * self.picture.width().min(self.picture.height()) as f32
        };
        let is_outline = lattice.tiles.len() == 1 && lattice.tiles.values().all(is_large);
        let Some(mesh) =
            (lattice.tiles.len() >= FEWEST_TILES || is_outline).then(|| lattice.mesh()).flatten()
        else {
            return Vec::new();
        };
        let at = |[column, row]: Slot, part: f32, size: usize, is_evident: bool| {
            let origin = Point::new(column as f32, row as f32);
            Sighting { frame: Frame::in_mesh(&mesh, origin, part, size), is_evident }
        };
        let first = [lattice.extent[0].start, lattice.extent[1].start];
        let is_square = columns == rows && columns >= 4;
        // Thin lines may be missing or too faint to see, so that the tiles are boxes or the whole grid.
        let coarse = match [columns, rows] {
            [1, 1] => vec![at(first, 1.0 / 9.0, 9, false)],
            [3, 3 | 6] | [6, 3] => {
                let corners = (0..(columns * rows / 9) as i32).map(|nth| {
                    if columns > rows {
                        [first[0] + 3 * nth, first[1]]
                    } else {
                        [first[0], first[1] + 3 * nth]
                    }
                });
                corners.map(|corner| at(corner, 1.0 / 3.0, 9, false)).collect()
            }
            _ => Vec::new(),
        };
        let whole = is_square.then(|| at(first, 1.0, columns, true));
        // A square is more likely a grid of its own size than a damaged one of another.
        let sizes = SIZES.into_iter().filter(|&size| !is_square || size == 9 && columns > 9);
        let parts = sizes
            .flat_map(|size| parts(lattice, size).map(move |first| at(first, 1.0, size, false)));
        whole.into_iter().chain(coarse).chain(parts).collect()
    }

    /// The weight of the line along the left of a cell, or else along its top.
    pub(crate) fn weight_of_line(
        &self,
        frame: &Frame,
        row: usize,
        column: usize,
        is_left: bool,
    ) -> f32 {
        let own = frame.corner(row, column);
        let (right, below) = (frame.corner(row, column + 1), frame.corner(row + 1, column));
        let (end, aside) = if is_left { (below, right) } else { (right, below) };
        Ruling::between(&self.plane, own, end, aside - own).weight()
    }

    /// Whether the middle of every cell is in the picture.
    pub(crate) fn holds(&self, frame: &Frame) -> bool {
        let (last, inward) = (frame.size, 0.7 / frame.size as f32);
        let corners = [(0, 0), (0, last), (last, 0), (last, last)]
            .map(|(row, column)| frame.corner(row, column));
        corners.iter().all(|corner| self.plane.holds(corner.towards(frame.centre(), inward)))
    }
}

/// The first cells of the likeliest grids of this size in a lattice of another size. A row may be
/// hidden, a keypad or a crossword may add some, and grids may touch.
fn parts(lattice: &Lattice, size: usize) -> impl Iterator<Item = Slot> {
    let starts = |axis: usize| -> Vec<i32> {
        let (start, length) = (lattice.extent[axis].start, lattice.extent[axis].len());
        // `spare` is how many more lines the lattice has than the grid needs.
        match length as i32 - size as i32 {
            _ if size == 9 && length.is_multiple_of(size) => {
                (start..).step_by(size).take(length / size).collect()
            }
            spare @ -2..=5 if size == 9 => (start + spare.min(0)..=start + spare.max(0)).collect(),
            spare @ 0..=1 => (start..=start + spare).collect(),
            _ => Vec::new(),
        }
    };
    let mut firsts: Vec<Slot> = starts(1)
        .into_iter()
        .flat_map(|row| starts(0).into_iter().map(move |column| [column, row]))
        .collect();
    // More than a quarter of its cells must have been found.
    firsts.retain(|&first| 4 * lattice.tiles_within(first, size) > size * size);
    firsts.sort_by_key(|&first| std::cmp::Reverse(lattice.tiles_within(first, size)));
    firsts.into_iter().take(MOST_PARTS)
}
