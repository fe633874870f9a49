//! What is drawn on a grid besides its digits: boxes, regions, cages and shading.

use super::detect::{Scene, quantile};
use super::view::View;
use crate::grid::rules::RuleKind;
use crate::grid::rules::layout::RuleLayout;
use crate::grid::{Cell, Shape};

/// What shows that a puzzle is a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decoration {
    Cages,
    Regions,
    Diagonals,
    Windows,
}

/// Whether more than two cells in five show a part of a cage.
pub(super) fn has_cages(view: &View) -> bool {
    const SURELY_CAGED: f32 = 0.9;
    let caged =
        view.shape().cells().filter(|&cell| view.glance(cell).in_cage > SURELY_CAGED).count();
    5 * caged > 2 * view.shape().cell_count()
}

/// The diagonals or the windows, if their cells have another background than the rest.
pub(super) fn shading(view: &View) -> Option<Decoration> {
    let layout = RuleLayout::new(view.shape(), &[]);
    let shows = |rule: RuleKind| {
        is_shaded(view, |cell| rule.houses().iter().any(|&it| layout.house_of(it, cell).is_some()))
    };
    let diagonals = shows(RuleKind::Diagonal).then_some(Decoration::Diagonals);
    diagonals.or((view.frame.size == 9 && shows(RuleKind::Windoku)).then_some(Decoration::Windows))
}

/// Whether the paper changes colour at the edge of a pattern, and hardly anywhere else. Only
/// neighbours are compared, since the light on a page is uneven.
fn is_shaded(view: &View, is_inside: impl Fn(Cell) -> bool) -> bool {
    /// The least step in a colour channel, out of 255, that counts as shading.
    const FAINTEST: f32 = 8.0;
    /// How many times stronger a weak step at the edge must be than a strong one elsewhere.
    const MARGIN: f32 = 1.5;
    let (mut at_edge, mut elsewhere) = (Vec::new(), Vec::new());
    for (a, b) in neighbours(view.shape()) {
        let papers = view.patch(a).paper.into_iter().zip(view.patch(b).paper);
        let step = papers.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        if is_inside(a) == is_inside(b) { &mut elsewhere } else { &mut at_edge }.push(step);
    }
    let weak_at_edge = quantile(&mut at_edge, 0.12);
    let strong_elsewhere = quantile(&mut elsewhere, 0.8);
    weak_at_edge > FAINTEST.max(MARGIN * strong_elsewhere)
}

fn neighbours(shape: Shape) -> impl Iterator<Item = (Cell, Cell)> {
    shape
        .cells()
        .flat_map(move |b| shape.neighbours(b).filter(move |&a| a < b).map(move |a| (a, b)))
}

/// A grid has walls only if its heavy lines weigh this many times as much as its light ones.
const WALL_CONTRAST: f32 = 1.6;

/// The lines that are clearly heavier than the rest, each as the two cells that it parts.
pub(super) struct Walls(Vec<(Cell, Cell)>);

impl Walls {
    pub(super) fn of(scene: &Scene, view: &View) -> Self {
        let weigh = |(a, b): (Cell, Cell)| {
            ((a, b), scene.weight_of_line(&view.frame, b.row(), b.column(), a.row() == b.row()))
        };
        let lines: Vec<_> = neighbours(view.shape()).map(weigh).collect();
        let mut weights: Vec<f32> = lines.iter().map(|it| it.1).collect();
        let [light, heavy] = [0.3, 0.85].map(|share| quantile(&mut weights, share));
        let is_wall = |weight: f32| heavy > WALL_CONTRAST * light && weight > (light + heavy) / 2.0;
        Self(lines.into_iter().filter(|it| is_wall(it.1)).map(|it| it.0).collect())
    }

    /// How many of them lie inside a box of this shape.
    pub(super) fn astray(&self, shape: Shape) -> usize {
        self.0.iter().filter(|&&(a, b)| shape.box_of(a) == shape.box_of(b)).count()
    }

    /// Whether they enclose regions that are not boxes. A few walls may have been missed.
    pub(super) fn are_irregular(&self, shape: Shape) -> bool {
        let patches = shape.connected_areas(|a, b| !self.0.contains(&(a, b)));
        let is_in_region =
            |own: &&Option<usize>| patches.iter().filter(|it| it == own).count() == shape.size();
        let regions = patches.iter().filter(is_in_region).count() / shape.size();
        // A third of the regions are closed, and over a fifth of the walls cut through a box.
        3 * regions >= shape.size() && 5 * self.astray(shape) > self.0.len()
    }
}
