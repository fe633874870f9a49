//! The shapes that drawings are made of, and that SVG and PDF render.

use crate::grid::Shape;

/// The side of a single grid of any size, in the units of a drawing. `y` runs downwards.
pub(super) const SIDE: f32 = 360.0;

/// The side of a cell. Overlapping grids make a larger drawing, so that their cells stay readable.
pub(super) fn cell_side(shape: Shape) -> f32 {
    const OVERLAPPING_CELL_SIDE: f32 = 30.0;
    if shape.is_overlapping() { OVERLAPPING_CELL_SIDE } else { SIDE / shape.size() as f32 }
}

/// The length of each dash, and of each gap, in a dashed line.
pub(super) const DASH: f32 = 2.0;
/// The width of a thin line.
pub(super) const THIN: f32 = 0.6;

/// Red, green and blue.
pub(super) type Color = [u8; 3];

/// The coordinates `x` and `y`.
pub(super) type Point = (f32, f32);

pub(super) const BLACK: Color = [0, 0, 0];
pub(super) const GREY: Color = [0x80, 0x80, 0x80];
pub(super) const PENCIL: Color = [0x50, 0x50, 0x50];
pub(super) const BLUE: Color = [0x1a, 0x56, 0xb0];
pub(super) const HIGHLIGHT: Color = [0xff, 0xf0, 0xa8];

/// One shape or piece of text in a drawing.
#[derive(Clone, Debug)]
pub(super) enum Stroke {
    /// A filled square, with its top left corner at `x` and `y`.
    Fill {
        x: f32,
        y: f32,
        side: f32,
        color: Color,
    },
    Line {
        from: Point,
        to: Point,
        width: f32,
        color: Color,
    },
    /// A thin black line, with dashes and gaps as long as [`DASH`].
    Dashes {
        from: Point,
        to: Point,
    },
    Disc {
        centre: Point,
        radius: f32,
        color: Color,
    },
    /// A quadratic Bézier curve, with the control point `via`.
    Curve {
        from: Point,
        via: Point,
        to: Point,
        width: f32,
        color: Color,
        dashed: bool,
    },
    /// A line of text, with its baseline at `y`.
    Text {
        anchor: Anchor,
        x: f32,
        y: f32,
        size: f32,
        bold: bool,
        color: Color,
        text: String,
    },
}

/// Which part of a text is at its `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
}

/// The point that is `distance` away from `from`, in the direction of `to`.
pub(super) fn towards(from: Point, to: Point, distance: f32) -> Point {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let fraction = distance / across.hypot(down).max(1.0);
    (from.0 + fraction * across, from.1 + fraction * down)
}

/// Two strokes that meet at `tip` and point away from `base`.
pub(super) fn chevron(
    tip: Point,
    base: Point,
    length: f32,
    width: f32,
    color: Color,
) -> [Stroke; 2] {
    let back = towards(tip, base, 0.8 * length);
    let (across, down) = (0.7 * (back.1 - tip.1), 0.7 * (tip.0 - back.0));
    [1.0, -1.0].map(|sign| Stroke::Line {
        from: tip,
        to: (back.0 + sign * across, back.1 + sign * down),
        width,
        color,
    })
}
