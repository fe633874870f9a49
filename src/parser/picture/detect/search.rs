//! The search for the locations in a picture where there may be a grid.

use super::geometry::GridGeometry;
use super::grey_image::GreyImage;
use super::lattice::{Lattice, MIN_TILES, Slot, TilePool};
use super::line_profiles::LineProfiles;
use super::picture::Picture;
use super::point::Point;
use super::quantile::quantile;
use super::tiles;

/// The sizes that most published puzzles have. Only these are looked for in a lattice of another size.
pub(crate) const USUAL_SIZES: [usize; 3] = [9, 6, 4];

/// The picture is scaled down to about this many pixels before lines are detected.
const WORKING_PIXELS: f32 = 1.1e6;

/// A cell with fewer pixels along its side cannot be read.
const MIN_CELL_SIDE: f32 = 9.0;

/// A scale that leaves fewer pixels along the shorter side is not searched.
const MIN_IMAGE_SIDE: usize = 32;

/// A single tile may be the outline of a whole grid if its side exceeds this fraction of the
/// picture's shorter side.
const MIN_OUTLINE_FRACTION: f32 = 0.2;

/// The maximum number of subgrids of one size that are tried within a lattice.
const MAX_SUBGRIDS: usize = 6;

/// A ridge that is lower than this many grey levels may be noise.
const MIN_LINE_STRENGTH: f32 = 6.0;

/// One level of an image pyramid: the picture, and a grey copy at the scale at which lines are
/// detected.
pub(crate) struct PyramidLevel<'a> {
    pub(crate) picture: &'a Picture,
    grey: GreyImage,
}

/// A location where there may be a grid.
pub(crate) struct GridLocation {
    pub(crate) geometry: GridGeometry,
    /// Whether the grid lines enclose exactly these cells. If not, the location is a guess, which
    /// its digits must confirm.
    pub(crate) is_exact: bool,
}

impl<'a> PyramidLevel<'a> {
    /// A level for each scale that is worth searching. The usual scale comes first.
    pub(crate) fn pyramid(picture: &'a Picture) -> impl Iterator<Item = Self> {
        let shortest = picture.width().min(picture.height());
        let pixels = picture.width() as f32 * picture.height() as f32;
        let usual = ((pixels / WORKING_PIXELS).sqrt().round() as usize).max(1);
        let scales = [usual, usual / 2, usual * 3].into_iter();
        let grey = GreyImage::from_picture(picture);
        let scales = scales.filter(move |&scale| scale > 0 && shortest / scale >= MIN_IMAGE_SIDE);
        scales.map(move |scale| Self { picture, grey: grey.downscaled(scale) })
    }

    /// The candidates for a grid, the likeliest first. They may have any size, and may overlap.
    pub(crate) fn locations(&self) -> Vec<GridLocation> {
        // No single threshold suits both a faint line and a noisy page, so the tiles that are found
        // at several thresholds are pooled.
        let (sharp, smooth) = (self.grey.edges(), self.grey.downscaled(2).edges());
        let passes =
            [(&sharp, 6), (&sharp, 14), (&sharp, 40), (&smooth, 4), (&smooth, 8), (&smooth, 18)];
        let tiles = passes.into_iter().flat_map(|(edges, threshold)| tiles::find(edges, threshold));
        let mut lattices = TilePool::new(tiles.collect()).lattices(&self.grey);
        lattices.sort_by_key(|lattice| std::cmp::Reverse(lattice.tiles.len()));
        let mut locations: Vec<GridLocation> =
            lattices.iter().flat_map(|lattice| self.locations_in(lattice)).collect();
        locations.retain(|location| {
            location.geometry.side() >= MIN_CELL_SIDE * location.geometry.size as f32
        });
        locations.sort_by_key(|location| !location.is_exact);
        locations
    }

    /// The grids that a lattice may hold: the whole of it, a finer grid, or a part of it.
    fn locations_in(&self, lattice: &Lattice) -> Vec<GridLocation> {
        let [columns, rows] = lattice.dimensions();
        let is_large = |tile: &tiles::Tile| {
            tile.side()
                > MIN_OUTLINE_FRACTION * self.picture.width().min(self.picture.height()) as f32
        };
        let is_outline = lattice.tiles.len() == 1 && lattice.tiles.values().all(is_large);
        if lattice.tiles.len() < MIN_TILES && !is_outline {
            return Vec::new();
        }
        let Some(warp) = lattice.fit_warp() else { return Vec::new() };
        let location_at = |[column, row]: Slot, cell_side: f32, size: usize, is_exact: bool| {
            let origin = Point::new(column as f32, row as f32);
            GridLocation {
                geometry: GridGeometry::from_warp(&warp, origin, cell_side, size),
                is_exact,
            }
        };
        let first = [lattice.extent[0].start, lattice.extent[1].start];
        let is_square = columns == rows && columns >= 4;
        // Thin lines may be missing or too faint to detect. Then each tile is a box, or the whole
        // grid.
        let coarse = match [columns, rows] {
            [1, 1] => vec![location_at(first, 1.0 / 9.0, 9, false)],
            [3, 3 | 6] | [6, 3] => {
                let corners = (0..(columns * rows / 9) as i32).map(|index| {
                    if columns > rows {
                        [first[0] + 3 * index, first[1]]
                    } else {
                        [first[0], first[1] + 3 * index]
                    }
                });
                corners.map(|corner| location_at(corner, 1.0 / 3.0, 9, false)).collect()
            }
            _ => Vec::new(),
        };
        let whole = is_square.then(|| location_at(first, 1.0, columns, true));
        // A square is more likely a grid of its own size than a damaged one of another.
        let sizes = USUAL_SIZES.into_iter().filter(|&size| !is_square || size == 9 && columns > 9);
        let subgrids = sizes.flat_map(|size| {
            subgrid_origins(lattice, size).map(move |first| location_at(first, 1.0, size, false))
        });
        whole.into_iter().chain(coarse).chain(subgrids).collect()
    }

    /// The weight of the line along the left side of a cell if `is_left`, or else along its top.
    pub(crate) fn line_weight(
        &self,
        geometry: &GridGeometry,
        row: usize,
        column: usize,
        is_left: bool,
    ) -> f32 {
        let start = geometry.corner(row, column);
        let (right, below) = (geometry.corner(row, column + 1), geometry.corner(row + 1, column));
        let (end, opposite) = if is_left { (below, right) } else { (right, below) };
        LineProfiles::between(&self.grey, start, end, opposite - start).weight()
    }

    /// The strength of a line from the top left corner of a cell to the opposite one or, if
    /// `is_rising`, from its bottom left corner.
    pub(crate) fn diagonal_strength(
        &self,
        geometry: &GridGeometry,
        row: usize,
        column: usize,
        is_rising: bool,
    ) -> f32 {
        let [start_row, end_row] = if is_rising { [row + 1, row] } else { [row, row + 1] };
        let (start, end) =
            (geometry.corner(start_row, column), geometry.corner(end_row, column + 1));
        let across =
            (geometry.corner(end_row, column) - geometry.corner(start_row, column + 1)) * 0.5;
        LineProfiles::between(&self.grey, start, end, across).strength()
    }

    /// Whether the lines of a 9x9 grid go on for a whole box on both sides of one of its corners, as
    /// they do where it overlaps another grid.
    pub(crate) fn continues_past_a_corner(&self, geometry: &GridGeometry) -> bool {
        [(0, 0), (0, 9), (9, 0), (9, 9)].into_iter().any(|(row, column): (usize, usize)| {
            let origin = geometry.corner(row, column);
            // These are steps of one cell, away from the grid.
            let across = (origin - geometry.corner(row, column.abs_diff(3))) * (1.0 / 3.0);
            let down = (origin - geometry.corner(row.abs_diff(3), column)) * (1.0 / 3.0);
            let strength = |[x, y]: [f32; 2]| {
                self.inner_line_strength(origin + across * x + down * y, across, down)
            };
            let needed = (strength([-3.0, -3.0]) / 2.0).max(MIN_LINE_STRENGTH);
            strength([0.0, -3.0]) > needed && strength([-3.0, 0.0]) > needed
        })
    }

    /// The strength that three in four of the lines inside a box have. `across` and `down` are the
    /// sides of its cell at `corner`.
    fn inner_line_strength(&self, corner: Point, across: Point, down: Point) -> f32 {
        let mut strengths = Vec::new();
        for (along, aside) in [(across, down), (down, across)] {
            for (line, cell) in (1..3u8).flat_map(|line| (0..3u8).map(move |cell| (line, cell))) {
                let start = corner + aside * f32::from(line) + along * f32::from(cell);
                strengths.push(
                    LineProfiles::between(&self.grey, start, start + along, aside).strength(),
                );
            }
        }
        quantile(&mut strengths, 0.25)
    }

    /// Whether the centre of every cell is inside the picture.
    pub(crate) fn contains(&self, geometry: &GridGeometry) -> bool {
        let last = geometry.size;
        let inward = 0.7 / geometry.size as f32;
        let corners = [(0, 0), (0, last), (last, 0), (last, last)]
            .map(|(row, column)| geometry.corner(row, column));
        corners.iter().all(|corner| self.grey.contains(corner.lerp(geometry.centre(), inward)))
    }
}

/// The top left cells of the likeliest grids of this size in a lattice of another size. The sizes
/// can differ because a row is hidden, a keypad or a crossword adds rows, or two grids touch.
fn subgrid_origins(lattice: &Lattice, size: usize) -> impl Iterator<Item = Slot> {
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
    let mut origins: Vec<Slot> = starts(1)
        .into_iter()
        .flat_map(|row| starts(0).into_iter().map(move |column| [column, row]))
        .collect();
    // More than a quarter of its cells must have been found.
    origins.retain(|&first| 4 * lattice.tiles_within(first, size) > size * size);
    origins.sort_by_key(|&first| std::cmp::Reverse(lattice.tiles_within(first, size)));
    origins.into_iter().take(MAX_SUBGRIDS)
}
