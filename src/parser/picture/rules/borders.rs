//! The three ways in which a picture shows a wall: the outline of a cage, a heavy line, and a change
//! of colour.

use super::super::detect::{GridGeometry, PyramidLevel, Window, extract_patches, quantile};
use super::super::network::BorderScores;
use super::super::view::ClassifiedCells;
use super::walls::{Border, Walls};
use crate::grid::{Cell, Shape};

/// A grid has heavy lines only if they weigh this many times as much as its light ones.
const MIN_WEIGHT_RATIO: f32 = 1.6;

/// The same for the classifier, as a difference in log-odds.
const MIN_SCORE_GAP: f32 = 4.0;

/// The evidence for a wall, in log-odds, at a line that is as heavy as the grid's typical heavy one.
const HEAVY_LINE_EVIDENCE: f32 = 5.0;

/// A smaller step in a colour channel, out of 255, may be noise.
const MIN_COLOUR_STEP: f32 = 6.0;

/// Neighbouring cages may have the same colour, and an app may highlight a part of a cage. So the
/// evidence from colour, in log-odds, stays within these limits.
const COLOUR_EVIDENCE: [f32; 2] = [-3.0, 6.0];

/// The classifier's scores for every border of a grid.
pub(super) struct ClassifiedBorders {
    shape: Shape,
    /// Sorted by border.
    scores: Vec<(Border, BorderScores)>,
}

impl ClassifiedBorders {
    pub(super) fn new(level: &PyramidLevel, geometry: &GridGeometry) -> Self {
        let shape = Shape::without_boxes(geometry.size);
        let [left, top] = [Window::LEFT_BORDER, Window::TOP_BORDER]
            .map(|window| extract_patches(level, geometry, window));
        let classify = |[a, b]: Border| {
            let patches = if a.row() == b.row() { &left } else { &top };
            ([a, b], BorderScores::classify(&patches[shape.index(b)]))
        };
        Self { shape, scores: shape.adjacent_pairs().map(classify).collect() }
    }

    fn scores(&self, border: Border) -> BorderScores {
        self.scores[self.scores.partition_point(|&(other, _)| other < border)].1
    }

    pub(super) fn outlines(&self) -> Walls {
        Walls::new(self.shape, |border| self.scores(border).separates_cages)
    }

    pub(super) fn heavy_lines(&self) -> Walls {
        let weight = |border| self.scores(border).is_heavy;
        heavier_lines(self.shape, weight, |light, heavy| heavy > light + MIN_SCORE_GAP)
    }

    /// The log-odds that a cell has an outline of its own on the side of this neighbour.
    pub(super) fn own_outline(&self, cell: Cell, neighbour: Cell) -> f32 {
        let border = [cell.min(neighbour), cell.max(neighbour)];
        self.scores(border).has_outline[usize::from(cell > neighbour)]
    }
}

/// The walls that heavy lines show, by the amount of ink in each line. This is far quicker than the
/// classifier.
pub(super) fn heavy_lines(level: &PyramidLevel, view: &ClassifiedCells) -> Walls {
    let weight =
        |[a, b]: Border| level.line_weight(&view.geometry, b.row(), b.column(), a.row() == b.row());
    heavier_lines(view.shape(), weight, |light, heavy| heavy > MIN_WEIGHT_RATIO * light)
}

/// Takes the lines that are heavier than the rest for walls. There are none unless `are_distinct` is
/// true of the weights of a typical light line and a typical heavy one.
fn heavier_lines(
    shape: Shape,
    weight: impl Fn(Border) -> f32,
    are_distinct: impl Fn(f32, f32) -> bool,
) -> Walls {
    let lines = Walls::new(shape, weight);
    let mut weights: Vec<f32> = lines.iter().map(|(_, weight)| weight).collect();
    let [light, heavy] = [0.3, 0.85].map(|fraction| quantile(&mut weights, fraction));
    if !are_distinct(light, heavy) {
        return lines.rescaled(|_| -HEAVY_LINE_EVIDENCE);
    }
    lines.rescaled(|weight| HEAVY_LINE_EVIDENCE * (2.0 * (weight - light) / (heavy - light) - 1.0))
}

/// The largest difference in a colour channel between the paper on the two sides of a border.
pub(super) fn colour_step(view: &ClassifiedCells, [a, b]: Border) -> f32 {
    let papers = view.patch(a).paper.into_iter().zip(view.patch(b).paper);
    papers.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

/// The walls that changes in the colour of the paper show.
pub(super) fn colour_changes(view: &ClassifiedCells) -> Walls {
    /// How many times larger than a small step a step must be. In a photograph the light is uneven,
    /// so even the small steps are not zero.
    const MARGIN: f32 = 3.0;
    /// The evidence rises by this much when a step grows by a factor of e.
    const SLOPE: f32 = 3.0;
    let steps = Walls::new(view.shape(), |border| colour_step(view, border));
    let small_step = quantile(&mut Vec::from_iter(steps.iter().map(|(_, step)| step)), 0.2);
    let threshold = MIN_COLOUR_STEP.max(MARGIN * small_step);
    let [least, most] = COLOUR_EVIDENCE;
    steps.rescaled(|step| (SLOPE * (step / threshold).ln()).clamp(least, most))
}
