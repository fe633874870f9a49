//! A *window* is the part of a cell that a patch shows: all of it, a corner, or one of its borders.

use super::point::Point;

/// The usual *span*, which is the side of a patch as a fraction of the side of its cell. It is a
/// little over 1 because the detected corners may be slightly off.
pub(crate) const WHOLE_CELL_SPAN: f32 = 1.08;

/// The spans at which the sum of a cage is read. The first holds the largest sums, and the second
/// magnifies the smallest.
pub(crate) const SUM_SPANS: [f32; 2] = [0.62, 0.42];

/// How far the window of a corner reaches outside its cell, since a sum may lie on the grid lines.
const CORNER_OVERHANG: f32 = 0.05;

/// The spans across a border and along it. The first is small, because the outline of a cage may be
/// only a pixel or two from the grid line.
const BORDER_SPANS: Point = Point::new(0.5, 0.9);

/// A corner of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl Corner {
    /// The point of a cell that is this far from both sides of the corner.
    pub(crate) fn point_inside(self, distance: f32) -> Point {
        let (near, far) = (distance, 1.0 - distance);
        match self {
            Self::TopLeft => Point::new(near, near),
            Self::TopRight => Point::new(far, near),
            Self::BottomLeft => Point::new(near, far),
            Self::BottomRight => Point::new(far, far),
        }
    }
}

/// A rectangle in the coordinates of a cell, which run from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    centre: Point,
    pub(super) spans: Point,
    /// Whether the rows of the patch run down the cell.
    is_transposed: bool,
    /// Each patch is divided by its contrast. To limit the gain, the divisor is at least this
    /// fraction of the contrast of the grid's stronger patches.
    pub(super) min_relative_contrast: f32,
}

impl Window {
    /// The border with the cell to the left. All borders get the same gain, so that a faint line
    /// can be told from a heavy one.
    pub(crate) const LEFT_BORDER: Self = Self {
        centre: Point::new(0.0, 0.5),
        spans: BORDER_SPANS,
        is_transposed: false,
        min_relative_contrast: 1.0,
    };

    /// The border with the cell above, transposed so that it looks like a left border.
    pub(crate) const TOP_BORDER: Self = Self { is_transposed: true, ..Self::LEFT_BORDER };

    /// A square in the middle of the cell.
    pub(crate) fn centred(span: f32) -> Self {
        Self {
            centre: Point::new(0.5, 0.5),
            spans: Point::new(span, span),
            is_transposed: false,
            min_relative_contrast: 0.45,
        }
    }

    /// A square in a corner of the cell.
    pub(crate) fn corner(corner: Corner, span: f32) -> Self {
        Self { centre: corner.point_inside(span / 2.0 - CORNER_OVERHANG), ..Self::centred(span) }
    }

    /// The two ends of the row of the patch at this fraction of its height, in the coordinates of
    /// the cell.
    pub(super) fn row_ends(self, fraction: f32) -> [Point; 2] {
        let y = self.centre.y + self.spans.y * (fraction - 0.5);
        [-0.5, 0.5].map(|end| {
            let x = self.centre.x + self.spans.x * end;
            if self.is_transposed { Point::new(y, x) } else { Point::new(x, y) }
        })
    }
}
