//! The grids on a page, in reading order.

use super::decoration::Decoration;
use super::detect::{Frame, Picture, Scene, Sighting};
use super::reading::{Expected, GridResult};
use super::view::View;
use crate::grid::Shape;

/// A page of squares that are no sudoku may give hundreds of sightings, and each takes a while.
const MOST_FAILURES: usize = 24;

/// Other shares of a cell to look at. Some digits are so small that they pass for pencil marks, and
/// some so large that they touch the lines.
const OTHER_SPANS: [f32; 3] = [0.75, 1.35, 0.5];

/// A grid is minor if its side is below this share of that of a proper puzzle on its page.
const MINOR: f32 = 0.75;

/// A grid on a page, and the verdict on it.
pub(crate) struct Found {
    frame: Frame,
    /// Its lines alone show that it is a grid, as for a [`Sighting`].
    is_evident: bool,
    pub(crate) verdict: GridResult,
    /// It has a digit in every cell, or would have if all were legible.
    pub(crate) is_full: bool,
    /// It is much smaller than a puzzle on its page, as yesterday's solution is.
    pub(crate) is_minor: bool,
}

pub(crate) fn survey(picture: &Picture, expected: Expected) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    for scene in Scene::all(picture) {
        let mut failures = 0;
        for sighting in scene.sightings() {
            let frame = &sighting.frame;
            let is_known = found.iter().any(|it| it.is_settled() && it.frame.overlaps(frame));
            let is_trifle = !sighting.is_evident && is_minor(frame, &found);
            if !is_known && !is_trifle && failures < MOST_FAILURES {
                let new = look_at(&scene, sighting, expected);
                failures += usize::from(new.is_none());
                new.into_iter().for_each(|new| add(&mut found, new));
            }
        }
        (0..found.len()).for_each(|nth| found[nth].is_minor = is_minor(&found[nth].frame, &found));
        found.retain(|it| it.is_evident || !it.is_minor);
        let is_done = |it: &Found| {
            it.is_settled() || it.is_minor || matches!(it.verdict, GridResult::Read(_))
        };
        if !found.is_empty() && found.iter().all(is_done) {
            break;
        }
    }
    in_reading_order(found)
}

/// Reads a sighting. If that leaves doubt, it tries again at other zooms.
fn look_at(scene: &Scene, sighting: Sighting, expected: Expected) -> Option<Found> {
    (sighting.frame.size <= Shape::MAX_SIZE).then_some(())?;
    let view = View::of(scene, sighting.frame);
    let found = |view: &View| Found::in_view(scene, view, sighting.is_evident, expected);
    let first = found(&view);
    let is_done = !sighting.is_evident
        || view.frame.size > 9
        || first.as_ref().is_some_and(Found::is_settled);
    let spans = OTHER_SPANS.into_iter().filter(|_| !is_done);
    let mut zoomed = spans.filter_map(|span| found(&view.zoomed(scene, span)));
    zoomed.find(|it| it.verdict.is_beyond_doubt()).or(first)
}

impl Found {
    fn in_view(scene: &Scene, view: &View, is_evident: bool, expected: Expected) -> Option<Self> {
        let verdict = GridResult::on(scene, view, expected)?;
        // A few cells that were picked from a larger lattice must be right as they are.
        let is_credible = is_evident
            || view.frame.size == 9 && view.is_like_sudoku()
            || verdict.is_beyond_doubt();
        let is_full = 10 * view.digits().count() > 9 * view.shape().cell_count();
        let frame = view.frame.clone();
        is_credible.then_some(Self { frame, is_evident, verdict, is_full, is_minor: false })
    }

    /// Whether another look at the same place could add nothing. A 10x10 may be a 9x9 with text beside it.
    fn is_settled(&self) -> bool {
        let is_refused =
            matches!(self.verdict, GridResult::Variant(..) | GridResult::OtherSize(..10 | 12..));
        self.verdict.is_proper() || is_refused && self.is_evident
    }
}

/// Of two finds at one place the first stands, unless the second is settled, and is no mere part of it.
fn add(found: &mut Vec<Found>, new: Found) {
    // A frame that is a row or two off has its heavy lines in the wrong places.
    let is_askew = |old: &Found| {
        !old.is_evident && matches!(old.verdict, GridResult::Variant(Decoration::Regions, _))
    };
    let yields = |old: &Found| {
        (new.is_settled() || is_askew(old)) && new.frame.size >= old.frame.size.min(9)
    };
    if found.iter().filter(|old| old.frame.overlaps(&new.frame)).all(yields) {
        found.retain(|old| !old.frame.overlaps(&new.frame));
        found.push(new);
    }
}

fn is_minor(frame: &Frame, found: &[Found]) -> bool {
    found.iter().any(|it| it.verdict.is_proper() && frame.side() < MINOR * it.frame.side())
}

/// Up and down are those of the first grid, since the page may be turned.
fn in_reading_order(found: Vec<Found>) -> Vec<Found> {
    let Some(first) = found.first().map(|it| it.frame.clone()) else { return found };
    let mut placed: Vec<_> = found.into_iter().map(|it| (first.offset_of(&it.frame), it)).collect();
    placed.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    for row in placed.chunk_by_mut(|a, b| (b.0.y - a.0.y) * first.side() < a.1.frame.side() / 2.0) {
        row.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    }
    placed.into_iter().map(|it| it.1).collect()
}
