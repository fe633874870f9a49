//! A cell as the classifier sees it: straight, and with light ink on dark whatever its colours.

use std::array;
use std::ops::Range;

use super::frame::Frame;
use super::plane::interpolate;
use super::quantile::quantile;
use super::search::Scene;

/// The pixels along a patch.
pub(crate) const SIDE: usize = 32;

/// The share of a cell's side that a patch takes in: a little more than all, since a frame may be off.
pub(crate) const WHOLE_CELL: f32 = 1.08;

/// The rows and columns that are clear of the lines, and those in which a digit lies.
const INSIDE: Range<usize> = 4..SIDE - 4;
const MIDDLE: Range<usize> = 7..SIDE - 7;

/// No patch is amplified as if its contrast were below this share of a digit's, or below this
/// distance between two colours.
const FAINT_SHARE: f32 = 0.45;
const LEAST_CONTRAST: f32 = 10.0;

/// A pixel that is nearer to 0 is plain paper.
const FAINTEST_INK: f32 = 0.06;

/// Red, green and blue, from 0 to 255.
pub(crate) type Colour = [f32; 3];

pub(crate) struct Patch {
    /// About 0 for paper and 1 for ink, row by row.
    pub(crate) pixels: Vec<f32>,
    pub(crate) paper: Colour,
    pub(crate) ink: Colour,
    /// The distance between those two.
    pub(crate) contrast: f32,
}

/// The cells of a frame, row by row. Each patch takes in this `span` of its cell.
pub(crate) fn patches(scene: &Scene, frame: &Frame, span: f32) -> Vec<Patch> {
    let cut = |nth| {
        let mut colours = colours(scene, frame, span, nth / frame.size, nth % frame.size);
        if span > WHOLE_CELL {
            hide_neighbours(&mut colours, span);
        }
        Patch::of(&colours)
    };
    let mut patches: Vec<Patch> = (0..frame.size.pow(2)).map(cut).collect();
    // What is much fainter than the digits stays faint, as print from the other side of a page should.
    let mut contrasts: Vec<f32> = patches.iter().map(|patch| patch.contrast).collect();
    let of_digits = quantile(&mut contrasts, 0.87);
    let least = (FAINT_SHARE * of_digits).max(LEAST_CONTRAST);
    for patch in &mut patches {
        let gain = 1.0 / patch.contrast.max(least);
        patch.pixels.iter_mut().for_each(|it| *it = (*it * gain).clamp(-1.0, 1.5));
    }
    patches
}

/// The colour of each pixel of the patch of one cell.
fn colours(scene: &Scene, frame: &Frame, span: f32, row: usize, column: usize) -> Vec<Colour> {
    let pixels = scene.picture.pixels();
    let size = (scene.picture.width(), scene.picture.height());
    // Several samples to a pixel keep the thin strokes of a large cell.
    let samples =
        ((span * frame.side() / (2 * frame.size * SIDE) as f32).ceil() as usize).clamp(1, 3);
    let share = |nth: usize| 0.5 + span * ((nth as f32 + 0.5) / (SIDE * samples) as f32 - 0.5);
    let (mut colours, weight) = (vec![[0.0; 3]; SIDE * SIDE], 1.0 / samples.pow(2) as f32);
    for down in 0..SIDE * samples {
        let [left, right] = [column, column + 1]
            .map(|it| frame.corner(row, it).towards(frame.corner(row + 1, it), share(down)));
        for (nth, sum) in colours[down / samples * SIDE..][..SIDE].iter_mut().enumerate() {
            for across in nth * samples..(nth + 1) * samples {
                let colour: Colour = interpolate(pixels, size, left.towards(right, share(across)));
                (0..3).for_each(|channel| sum[channel] += weight * colour[channel]);
            }
        }
    }
    colours
}

/// Covers all but the cell with the colour of its corners, which even a large digit leaves free.
fn hide_neighbours(colours: &mut [Colour], span: f32) {
    let first = (SIDE as f32 * (0.5 - 0.47 / span)).round() as usize;
    let (near, far) = (first + 1, SIDE - first - 2);
    let corners = [(near, near), (near, far), (far, near), (far, far)]
        .map(|(row, column)| colours[row * SIDE + column]);
    let paper = array::from_fn(|channel| quantile(&mut corners.map(|it| it[channel]), 0.6));
    let is_outside =
        |nth: &usize| [nth / SIDE, nth % SIDE].iter().any(|at| !(first..SIDE - first).contains(at));
    (0..SIDE * SIDE).filter(is_outside).for_each(|nth| colours[nth] = paper);
}

/// The places in a patch of the pixels whose row and column are both in this range.
fn square(range: Range<usize>) -> impl Iterator<Item = usize> {
    range.clone().flat_map(move |row| range.clone().map(move |column| row * SIDE + column))
}

fn dot(a: Colour, b: Colour) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl Patch {
    /// Measures each pixel along the way from the paper's colour to the ink's.
    fn of(colours: &[Colour]) -> Self {
        let median = |channel: usize| {
            quantile(
                &mut square(INSIDE).step_by(5).map(|it| colours[it][channel]).collect::<Vec<_>>(),
                0.5,
            )
        };
        let paper: Colour = array::from_fn(median);
        let off_paper = |colour: &Colour| -> Colour { array::from_fn(|it| colour[it] - paper[it]) };
        // The direction from paper to ink. Pixels far from the paper's colour count for far more.
        let pull = |range| {
            square(range).map(|it| off_paper(&colours[it])).fold([0.0; 3], |sum: Colour, step| {
                array::from_fn(|it| sum[it] + step[it] * dot(step, step))
            })
        };
        // With nothing in its middle, a cell may still have a cage along its sides.
        let pull =
            Some(pull(MIDDLE)).filter(|&it| dot(it, it) > 1.0).unwrap_or_else(|| pull(0..SIDE));
        let way = pull.map(|it| it / dot(pull, pull).sqrt().max(1.0));
        let pixels: Vec<f32> = colours.iter().map(|colour| dot(off_paper(colour), way)).collect();
        let contrast =
            quantile(&mut square(MIDDLE).map(|it| pixels[it]).collect::<Vec<_>>(), 0.97).max(0.0);
        Self { pixels, paper, ink: array::from_fn(|it| paper[it] + way[it] * contrast), contrast }
    }

    /// Whether it has nothing but its lines.
    pub(crate) fn is_bare(&self) -> bool {
        square(INSIDE.start - 1..INSIDE.end + 1).all(|it| self.pixels[it].abs() < FAINTEST_INK)
    }

    /// Whether it has ink where the outer pencil marks lie, which a small digit leaves free.
    pub(crate) fn has_ink_off_centre(&self) -> bool {
        const CENTRE: Range<usize> = 10..SIDE - 10;
        const CLEAR_INK: f32 = 0.25;
        let is_central =
            |nth: usize| CENTRE.contains(&(nth / SIDE)) && CENTRE.contains(&(nth % SIDE));
        square(INSIDE).any(|nth| !is_central(nth) && self.pixels[nth] > CLEAR_INK)
    }

    /// The width of its strokes in pixels: twice their area over their outline.
    pub(crate) fn stroke(&self) -> f32 {
        let ink = |nth: usize| (self.pixels[nth] - 0.1).max(0.0);
        let slope = |nth: usize| (ink(nth + 1) - ink(nth)).hypot(ink(nth + SIDE) - ink(nth));
        2.0 * square(INSIDE).map(ink).sum::<f32>() / square(INSIDE).map(slope).sum::<f32>().max(1.0)
    }
}
