//! A *patch* is a window of one cell as a classifier sees it: rectified to a small square, and with
//! light ink on a dark background whatever its real colours are.

use std::array;
use std::ops::Range;

use super::geometry::GridGeometry;
use super::grey_image::interpolate;
use super::quantile::quantile;
use super::search::PyramidLevel;
use super::window::{WHOLE_CELL_SPAN, Window};

/// The width and the height of a patch, in pixels.
pub(crate) const PATCH_SIDE: usize = 32;

/// The rows and columns of a patch that are clear of the grid lines.
const INSIDE: Range<usize> = 4..PATCH_SIDE - 4;
/// The rows and columns of a patch in which a digit lies.
const MIDDLE: Range<usize> = 7..PATCH_SIDE - 7;

/// A patch is divided by at least this contrast, which is a distance between two colours.
const MIN_CONTRAST: f32 = 10.0;

/// A pixel whose magnitude is below this threshold is plain paper.
const INK_THRESHOLD: f32 = 0.06;

/// Red, green and blue, from 0 to 255.
pub(crate) type Colour = [f32; 3];

/// The normalised image of one cell, and the colours that were estimated for it.
pub(crate) struct Patch {
    /// About 0 for paper and 1 for ink, row by row.
    pub(crate) pixels: Vec<f32>,
    pub(crate) paper: Colour,
    pub(crate) ink: Colour,
    /// The distance between the colours of the paper and the ink.
    pub(crate) contrast: f32,
}

/// Extracts a patch for each cell of a grid, row by row. Each shows this window of its cell.
pub(crate) fn extract_patches(
    level: &PyramidLevel,
    geometry: &GridGeometry,
    window: Window,
) -> Vec<Patch> {
    extract_sample(level, geometry, window, 1)
}

/// The same for every `step`th cell only.
pub(crate) fn extract_sample(
    level: &PyramidLevel,
    geometry: &GridGeometry,
    window: Window,
    step: usize,
) -> Vec<Patch> {
    let extract = |index| {
        let mut colours =
            sample_cell(level, geometry, window, index / geometry.size, index % geometry.size);
        if window.spans.x > WHOLE_CELL_SPAN {
            hide_neighbours(&mut colours, window.spans.x);
        }
        Patch::from_colours(&colours)
    };
    let mut patches: Vec<Patch> = (0..geometry.size.pow(2)).step_by(step).map(extract).collect();
    // Ink that is much fainter than the digits must stay faint. It may be print that shows through
    // from the other side of the page.
    let mut contrasts: Vec<f32> = patches.iter().map(|patch| patch.contrast).collect();
    let digit_contrast = quantile(&mut contrasts, 0.87);
    let min_contrast = (window.min_relative_contrast * digit_contrast).max(MIN_CONTRAST);
    for patch in &mut patches {
        let gain = 1.0 / patch.contrast.max(min_contrast);
        patch.pixels.iter_mut().for_each(|pixel| *pixel = (*pixel * gain).clamp(-1.0, 1.5));
    }
    patches
}

/// The colour of each pixel of the patch of one cell.
fn sample_cell(
    level: &PyramidLevel,
    geometry: &GridGeometry,
    window: Window,
    row: usize,
    column: usize,
) -> Vec<Colour> {
    let pixels = level.picture.pixels();
    let size = (level.picture.width(), level.picture.height());
    // Supersampling preserves the thin strokes of a large cell.
    let samples = ((window.spans.y * geometry.side() / (2 * geometry.size * PATCH_SIDE) as f32)
        .ceil() as usize)
        .clamp(1, 3);
    let fraction = |index: usize| (index as f32 + 0.5) / (PATCH_SIDE * samples) as f32;
    let mut colours = vec![[0.0; 3]; PATCH_SIDE * PATCH_SIDE];
    let weight = 1.0 / samples.pow(2) as f32;
    for down in 0..PATCH_SIDE * samples {
        let [left, right] =
            window.row_ends(fraction(down)).map(|end| geometry.point_in_cell(row, column, end));
        for (index, sum) in
            colours[down / samples * PATCH_SIDE..][..PATCH_SIDE].iter_mut().enumerate()
        {
            for across in index * samples..(index + 1) * samples {
                let colour: Colour = interpolate(pixels, size, left.lerp(right, fraction(across)));
                (0..3).for_each(|channel| sum[channel] += weight * colour[channel]);
            }
        }
    }
    colours
}

/// Paints over everything outside the cell. The paper's colour is taken from the corners of the
/// cell, which even a large digit leaves free.
fn hide_neighbours(colours: &mut [Colour], span: f32) {
    let first = (PATCH_SIDE as f32 * (0.5 - 0.47 / span)).round() as usize;
    let (near, far) = (first + 1, PATCH_SIDE - first - 2);
    let corners = [(near, near), (near, far), (far, near), (far, far)]
        .map(|(row, column)| colours[row * PATCH_SIDE + column]);
    let paper = array::from_fn(|channel| quantile(&mut corners.map(|corner| corner[channel]), 0.6));
    let is_outside = |index: &usize| {
        [index / PATCH_SIDE, index % PATCH_SIDE]
            .iter()
            .any(|coordinate| !(first..PATCH_SIDE - first).contains(coordinate))
    };
    for index in (0..PATCH_SIDE * PATCH_SIDE).filter(is_outside) {
        colours[index] = paper;
    }
}

/// The indices of the pixels whose row and column are both in this range.
fn indices_in_square(range: Range<usize>) -> impl Iterator<Item = usize> {
    range.clone().flat_map(move |row| range.clone().map(move |column| row * PATCH_SIDE + column))
}

fn dot(a: Colour, b: Colour) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl Patch {
    /// Estimates the colours of the paper and the ink, and projects each pixel onto the line
    /// between them. The pixels are not yet divided by the contrast.
    fn from_colours(colours: &[Colour]) -> Self {
        let median = |channel: usize| {
            quantile(
                &mut indices_in_square(INSIDE)
                    .step_by(5)
                    .map(|index| colours[index][channel])
                    .collect::<Vec<_>>(),
                0.5,
            )
        };
        let paper: Colour = array::from_fn(median);
        let minus_paper = |colour: &Colour| -> Colour {
            array::from_fn(|channel| colour[channel] - paper[channel])
        };
        // The direction from paper to ink. Pixels far from the paper's colour count for far more.
        let ink_vector_in = |range| {
            indices_in_square(range).map(|index| minus_paper(&colours[index])).fold(
                [0.0; 3],
                |sum: Colour, difference| {
                    array::from_fn(|channel| {
                        sum[channel] + difference[channel] * dot(difference, difference)
                    })
                },
            )
        };
        // With nothing in its middle, a cell may still have a cage along its sides.
        let central = ink_vector_in(MIDDLE);
        let ink_vector =
            if dot(central, central) > 1.0 { central } else { ink_vector_in(0..PATCH_SIDE) };
        let direction =
            ink_vector.map(|component| component / dot(ink_vector, ink_vector).sqrt().max(1.0));
        let pixels: Vec<f32> =
            colours.iter().map(|colour| dot(minus_paper(colour), direction)).collect();
        let contrast = quantile(
            &mut indices_in_square(MIDDLE).map(|index| pixels[index]).collect::<Vec<_>>(),
            0.97,
        )
        .max(0.0);
        let ink = array::from_fn(|channel| paper[channel] + direction[channel] * contrast);
        Self { pixels, paper, ink, contrast }
    }

    /// Whether the patch has no ink apart from the grid lines.
    pub(crate) fn is_empty(&self) -> bool {
        indices_in_square(INSIDE.start - 1..INSIDE.end + 1)
            .all(|index| self.pixels[index].abs() < INK_THRESHOLD)
    }

    /// Whether there is ink where the outer pencil marks lie. A small digit leaves that area free.
    pub(crate) fn has_ink_off_centre(&self) -> bool {
        const CENTRE: Range<usize> = 10..PATCH_SIDE - 10;
        const CLEAR_INK: f32 = 0.25;
        let is_central = |index: usize| {
            CENTRE.contains(&(index / PATCH_SIDE)) && CENTRE.contains(&(index % PATCH_SIDE))
        };
        indices_in_square(INSIDE).any(|index| !is_central(index) && self.pixels[index] > CLEAR_INK)
    }

    /// The mean width of the strokes in pixels: twice their area divided by their perimeter.
    pub(crate) fn stroke_width(&self) -> f32 {
        let ink = |index: usize| (self.pixels[index] - 0.1).max(0.0);
        let gradient = |index: usize| {
            (ink(index + 1) - ink(index)).hypot(ink(index + PATCH_SIDE) - ink(index))
        };
        2.0 * indices_in_square(INSIDE).map(ink).sum::<f32>()
            / indices_in_square(INSIDE).map(gradient).sum::<f32>().max(1.0)
    }
}
