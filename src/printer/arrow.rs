//! An arrow for a link between two pencil marks. It is curved, to avoid the marks that lie on the
//! straight line between them.

use super::stroke::{Color, Point, Stroke, chevron, towards};
use crate::grid::{Cell, Digit};

const COLOR: Color = [0x60, 0x30, 0xa0];
const WIDTH: f32 = 1.1;

/// The distance from the centre of a mark to the end of an arrow.
const CLEARANCE: f32 = 5.0;
/// The size of the arrowhead.
const HEAD_SIZE: f32 = 4.5;

/// How far to the side a curve's control point lies: this fraction of the link's length, clamped to
/// the two bounds that follow.
const BEND_FRACTION: f32 = 0.15;
const MIN_BEND: f32 = 9.0;
const MAX_BEND: f32 = 18.0;

/// The logical relation between two pencil marks, which decides how their link is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LinkKind {
    /// The first is false, so the second is true: a solid arrow.
    Strong,
    /// The first is true, so the second is false: a dashed arrow.
    Weak,
    /// Exactly one of them is true: a solid line.
    Either,
}

/// A link from one pencil mark to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Arrow {
    pub(super) ends: [(Cell, Digit); 2],
    pub(super) kind: LinkKind,
}

/// The strokes of a link between the marks at these points.
pub(super) fn strokes([start, end]: [Point; 2], kind: LinkKind) -> impl Iterator<Item = Stroke> {
    let middle = (start.0.midpoint(end.0), start.1.midpoint(end.1));
    let (across, down) = (end.0 - start.0, end.1 - start.1);
    let bend = (BEND_FRACTION * across.hypot(down)).clamp(MIN_BEND, MAX_BEND);
    let via = towards(middle, (middle.0 + down, middle.1 - across), bend);
    let [from, to] = [start, end].map(|mark| towards(mark, via, CLEARANCE));
    let curve =
        Stroke::Curve { from, via, to, width: WIDTH, color: COLOR, dashed: kind == LinkKind::Weak };
    let head = (kind != LinkKind::Either).then(|| chevron(to, via, HEAD_SIZE, WIDTH, COLOR));
    std::iter::once(curve).chain(head.into_iter().flatten())
}
