//! What is drawn on a grid besides its digits: boxes, regions, cages and shading.

use super::detect::{PyramidLevel, quantile};
use super::view::ClassifiedCells;
use crate::grid::rules::RuleKind;
use crate::grid::rules::layout::RuleLayout;
use crate::grid::{Cell, Shape};

/// A drawn feature that shows that a puzzle is a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decoration {
    Cages,
    Regions,
    Diagonals,
    Windows,
    /// The grid shares a corner with another.
    Overlap,
}

/// Whether more than two cells in five show a part of a cage.
pub(super) fn has_cages(view: &ClassifiedCells) -> bool {
    const CAGE_THRESHOLD: f32 = 0.9;
    let caged = view
        .shape()
        .cells()
        .filter(|&cell| view.probabilities(cell).in_cage > CAGE_THRESHOLD)
        .count();
    5 * caged > 2 * view.shape().cell_count()
}

/// Detects shaded diagonals or windoku windows, whose cells have a different background from the
/// rest.
pub(super) fn shading(view: &ClassifiedCells) -> Option<Decoration> {
    let layout = RuleLayout::new(view.shape(), &[]);
    let shows = |kind: RuleKind| is_shaded(view, |cell| layout.has_house_at(kind, cell));
    if shows(RuleKind::DIAGONAL) {
        Some(Decoration::Diagonals)
    } else if view.geometry.size == 9 && shows(RuleKind::WINDOKU) {
        Some(Decoration::Windows)
    } else {
        None
    }
}

/// Whether the paper changes colour at the edge of a pattern, and hardly anywhere else. Only
/// neighbours are compared, since the light on a page is uneven.
fn is_shaded(view: &ClassifiedCells, is_inside: impl Fn(Cell) -> bool) -> bool {
    /// The minimum step in a colour channel, out of 255, that counts as shading.
    const MIN_STEP: f32 = 8.0;
    /// How many times stronger a weak step at the edge must be than a strong one elsewhere.
    const MARGIN: f32 = 1.5;
    let (mut at_edge, mut elsewhere) = (Vec::new(), Vec::new());
    for (a, b) in adjacent_pairs(view.shape()) {
        let papers = view.patch(a).paper.into_iter().zip(view.patch(b).paper);
        let step = papers.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        if is_inside(a) == is_inside(b) {
            elsewhere.push(step);
        } else {
            at_edge.push(step);
        }
    }
    let weak_at_edge = quantile(&mut at_edge, 0.12);
    let strong_elsewhere = quantile(&mut elsewhere, 0.8);
    weak_at_edge > MIN_STEP.max(MARGIN * strong_elsewhere)
}

/// Every pair of cells that share a side, with the earlier cell first.
fn adjacent_pairs(shape: Shape) -> impl Iterator<Item = (Cell, Cell)> {
    shape
        .cells()
        .flat_map(move |b| shape.neighbours(b).filter(move |&a| a < b).map(move |a| (a, b)))
}

/// A grid has thick lines only if its heavy lines weigh this many times as much as its light ones.
const MIN_WEIGHT_RATIO: f32 = 1.6;

/// The lines that are clearly heavier than the rest, each as the two cells that it separates.
pub(super) struct ThickLines(Vec<(Cell, Cell)>);

impl ThickLines {
    pub(super) fn detect(level: &PyramidLevel, view: &ClassifiedCells) -> Self {
        let weigh = |(a, b): (Cell, Cell)| {
            ((a, b), level.line_weight(&view.geometry, b.row(), b.column(), a.row() == b.row()))
        };
        let lines: Vec<_> = adjacent_pairs(view.shape()).map(weigh).collect();
        let mut weights: Vec<f32> = lines.iter().map(|&(_, weight)| weight).collect();
        let [light, heavy] = [0.3, 0.85].map(|fraction| quantile(&mut weights, fraction));
        let is_thick =
            |weight: f32| heavy > MIN_WEIGHT_RATIO * light && weight > (light + heavy) / 2.0;
        Self(
            lines
                .into_iter()
                .filter(|&(_, weight)| is_thick(weight))
                .map(|(cells, _)| cells)
                .collect(),
        )
    }

    /// The number of thick lines that lie inside a box of this shape, where none should be.
    pub(super) fn count_inside_boxes(&self, shape: Shape) -> usize {
        self.0.iter().filter(|&&(a, b)| shape.box_of(a) == shape.box_of(b)).count()
    }

    /// Whether the thick lines enclose regions that are not boxes. A few lines may have been
    /// missed.
    pub(super) fn are_irregular(&self, shape: Shape) -> bool {
        let areas = shape.connected_areas(|a, b| !self.0.contains(&(a, b)));
        let is_in_region = |area: &&Option<usize>| {
            areas.iter().filter(|other| other == area).count() == shape.size()
        };
        let regions = areas.iter().filter(is_in_region).count() / shape.size();
        // At least a third of the regions must be closed, and over a fifth of the thick lines must
        // cut through a box.
        3 * regions >= shape.size() && 5 * self.count_inside_boxes(shape) > self.0.len()
    }
}
