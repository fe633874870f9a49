//! Separates the givens from a player's digits.
//!
//! The classifier distinguishes handwriting from print. In an app both kinds of digit are printed,
//! and they differ in colour, background or weight, which shows only across the whole grid. So each
//! clear gap in the values of one of those features is a candidate split, and the solver decides
//! which split leaves a proper puzzle.

use super::detect::{Colour, Patch};
use super::view::ClassifiedCells;
use crate::grid::{Cell, DigitSet, Shape};

/// The cells whose digits are attributed to a player, although they are not handwritten.
pub(super) type PlayerCells = Vec<Cell>;

/// A number that is measured in each cell. It is usually lower for a given.
struct Feature {
    measure: fn(&Patch) -> f32,
    /// A narrower gap between two styles would be noise.
    min_gap: f32,
    kind: FeatureKind,
}

/// The cell of a printed digit, and its value for some feature.
struct Sample {
    value: f32,
    cell: Cell,
}

/// A gap must be this many times as wide as the densest third of the larger cluster.
const MIN_GAP_RATIO: f32 = 2.5;

/// Without such a gap, the means of the two clusters must be this many times the sum of their
/// standard deviations apart.
const MIN_SEPARATION: f32 = 2.2;

/// Ink that is more saturated than this counts as coloured. Many apps print their givens in a dark
/// blue that is below it.
const MIN_SATURATION: f32 = 55.0;

/// What a feature measures.
#[derive(PartialEq)]
enum FeatureKind {
    /// The hue of the ink.
    Colour,
    /// The brightest channel of the paper. Grey behind a given dims all three, while a coloured
    /// highlight mostly spares one. A highlight also covers empty cells.
    Background,
    /// The weight or the darkness of the strokes. It also differs from one digit to another.
    Stroke,
    /// The redness of the paper, by which an app warns of a digit that clashes.
    Warning,
}

const FEATURES: [Feature; 7] = [
    Feature { measure: |patch| saturation(patch.ink), min_gap: 14.0, kind: FeatureKind::Colour },
    Feature { measure: |patch| blueness(patch.ink), min_gap: 14.0, kind: FeatureKind::Colour },
    Feature { measure: |patch| redness(patch.ink), min_gap: 14.0, kind: FeatureKind::Colour },
    Feature {
        measure: |patch| patch.paper.into_iter().fold(0.0, f32::max),
        min_gap: 7.0,
        kind: FeatureKind::Background,
    },
    // Givens are bolder.
    Feature {
        measure: |patch| -patch.stroke_width().ln(),
        min_gap: 0.09,
        kind: FeatureKind::Stroke,
    },
    // Givens are darker on light paper, and lighter on dark.
    Feature {
        measure: |patch| (lightness(patch.paper) - 128.0).signum() * lightness(patch.ink),
        min_gap: 18.0,
        kind: FeatureKind::Stroke,
    },
    Feature { measure: |patch| redness(patch.paper), min_gap: 14.0, kind: FeatureKind::Warning },
];

fn redness([red, green, _]: Colour) -> f32 {
    red - green
}

fn blueness([red, green, blue]: Colour) -> f32 {
    blue - (red + green) / 2.0
}

fn saturation(colour: Colour) -> f32 {
    redness(colour).hypot(blueness(colour))
}

fn lightness(colour: Colour) -> f32 {
    colour.iter().sum::<f32>() / 3.0
}

/// The cells with a digit that is not handwritten.
pub(super) fn printed_cells(view: &ClassifiedCells) -> impl Iterator<Item = Cell> {
    view.digits().map(|(cell, _)| cell).filter(|&cell| view.probabilities(cell).handwritten < 0.5)
}

/// The ways in which the printed digits split into two styles, the likeliest first. A killer
/// needs few givens or none, so all its coloured digits may be a player's.
pub(super) fn candidate_splits(view: &ClassifiedCells, is_killer: bool) -> Vec<PlayerCells> {
    let is_coloured = |&cell: &Cell| saturation(view.patch(cell).ink) > MIN_SATURATION;
    let coloured: PlayerCells = printed_cells(view).filter(is_coloured).collect();
    let mut splits = Vec::from_iter((is_killer && !coloured.is_empty()).then_some(coloured));
    for feature in &FEATURES {
        let mut samples: Vec<Sample> = printed_cells(view)
            .map(|cell| Sample { value: (feature.measure)(view.patch(cell)), cell })
            .collect();
        samples.sort_by(|a, b| a.value.total_cmp(&b.value));
        let gaps: Vec<usize> =
            (1..samples.len()).filter(|&index| feature.has_gap(&samples, index)).collect();
        let above = gaps.iter().map(|&index| samples.split_at(index));
        let below = gaps.iter().rev().map(|&index| (&samples[index..], &samples[..index]));
        for (givens, player_digits) in above.chain(below) {
            if feature.is_plausible_split(view, givens, player_digits) {
                splits.push(player_digits.iter().map(|sample| sample.cell).collect());
            }
        }
    }
    splits
}

impl Feature {
    /// Whether the sorted samples form two clusters when they are split at `index`. Either the gap
    /// between them is wide, both absolutely and relative to the larger cluster, or an outlier or
    /// two lie in the gap but the means are far apart relative to the standard deviations.
    fn has_gap(&self, samples: &[Sample], index: usize) -> bool {
        let (below, above) = samples.split_at(index);
        let larger = if below.len() > above.len() { below } else { above };
        let thirds = larger.windows(1 + larger.len() / 3);
        let densest = thirds
            .map(|third| third[third.len() - 1].value - third[0].value)
            .fold(f32::MAX, f32::min);
        let (low, low_deviation) = mean_and_deviation(below);
        let (high, high_deviation) = mean_and_deviation(above);
        let is_midway = (below[index - 1].value..above[0].value).contains(&((low + high) / 2.0));
        above[0].value - below[index - 1].value > self.min_gap.max(MIN_GAP_RATIO * densest)
            || is_midway
                && high - low
                    > (2.0 * self.min_gap).max(MIN_SEPARATION * (low_deviation + high_deviation))
    }

    /// Whether this split can be one of givens from a player's digits, and is not just a highlight.
    fn is_plausible_split(
        &self,
        view: &ClassifiedCells,
        givens: &[Sample],
        player_digits: &[Sample],
    ) -> bool {
        let distinct_digits: DigitSet = player_digits
            .iter()
            .filter_map(|sample| view.probabilities(sample.cell).digit())
            .collect();
        // Apps highlight every digit that equals the selected one.
        let is_highlight = distinct_digits.len() == 1 && player_digits.len() > 2;
        let (low, high) = (
            givens[0].value - self.min_gap / 2.0,
            givens[givens.len() - 1].value + self.min_gap / 2.0,
        );
        let is_blank_like_givens = |&cell: &Cell| {
            view.probabilities(cell).digit().is_none()
                && (low..high).contains(&(self.measure)(view.patch(cell)))
        };
        givens.len() >= view.geometry.size
            && match self.kind {
                FeatureKind::Colour => !is_highlight,
                FeatureKind::Background => {
                    !is_highlight && view.shape().cells().filter(is_blank_like_givens).count() <= 1
                }
                FeatureKind::Stroke => distinct_digits.len() >= 3,
                // Some apps mark the given too, and then the colour does not say which digit is the
                // player's.
                FeatureKind::Warning => player_digits.iter().all(|sample| {
                    clashes_with(view, sample.cell, givens)
                        && !clashes_with(view, sample.cell, player_digits)
                }),
            }
    }
}

/// Whether a cell's digit is repeated in one of `others` that shares its row, column or box.
fn clashes_with(view: &ClassifiedCells, cell: Cell, others: &[Sample]) -> bool {
    let shape = Shape::of_size(view.geometry.size).unwrap_or(view.shape());
    let is_peer = |other: Cell| {
        shape.houses_of(other).iter().any(|house| shape.houses_of(cell).contains(house))
    };
    let has_same_digit =
        |other: Cell| view.probabilities(other).digit() == view.probabilities(cell).digit();
    others
        .iter()
        .any(|other| other.cell != cell && has_same_digit(other.cell) && is_peer(other.cell))
}

fn mean_and_deviation(samples: &[Sample]) -> (f32, f32) {
    let count = samples.len() as f32;
    let mean = samples.iter().map(|sample| sample.value).sum::<f32>() / count;
    let variance = samples.iter().map(|sample| (sample.value - mean).powi(2)).sum::<f32>() / count;
    (mean, variance.sqrt())
}
