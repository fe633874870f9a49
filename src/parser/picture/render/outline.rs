//! The shapes of a PDF, as the outlines that the rasteriser fills.

use hayro_interpret::kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, Rect, Shape};
use hayro_interpret::util::x_y_advances;
use hayro_interpret::{FillRule, StrokeProps};
use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, Stroke, StrokeDash, Transform};

/// Coordinates are clamped to this. The rasteriser overflows on coordinates of a thousand million,
/// which PDFs use to mean "everywhere".
const MAX_COORDINATE: f64 = 1e7;

/// An area of the page, in pixels. A shape that has no area has no outline.
pub(super) struct Outline {
    pub(super) path: Path,
    pub(super) rule: tiny_skia::FillRule,
}

impl Outline {
    pub(super) fn from_fill(path: &BezPath, rule: FillRule, to_pixels: Affine) -> Option<Self> {
        let rule = match rule {
            FillRule::NonZero => tiny_skia::FillRule::Winding,
            FillRule::EvenOdd => tiny_skia::FillRule::EvenOdd,
        };
        Some(Self { path: to_skia_path(path, to_pixels)?, rule })
    }

    pub(super) fn from_rectangle(rectangle: Rect, to_pixels: Affine) -> Option<Self> {
        Self::from_fill(&rectangle.to_path(0.0), FillRule::NonZero, to_pixels)
    }

    /// The outline of a stroke. It is made at least one pixel wide, as in a viewer.
    pub(super) fn from_stroke(
        path: &BezPath,
        pen: &StrokeProps,
        to_pixels: Affine,
    ) -> Option<Self> {
        let (across, down) = x_y_advances(&to_pixels);
        let scale = across.length().max(down.length()) as f32;
        let stroke = Stroke {
            width: pen.line_width.max(1.0 / scale),
            miter_limit: pen.miter_limit,
            line_cap: match pen.line_cap {
                Cap::Butt => LineCap::Butt,
                Cap::Round => LineCap::Round,
                Cap::Square => LineCap::Square,
            },
            line_join: match pen.line_join {
                Join::Bevel => LineJoin::Bevel,
                Join::Miter => LineJoin::Miter,
                Join::Round => LineJoin::Round,
            },
            dash: None,
        };
        let mut path = to_skia_path(path, Affine::IDENTITY)?;
        // The rasteriser needs an even number of lengths. Repeating the list gives the same dashes.
        if let Some(dashes) = StrokeDash::new(pen.dash_array.repeat(2), pen.dash_offset) {
            path = path.dash(&dashes, scale)?;
        }
        let path = path.stroke(&stroke, scale)?.transform(transform(to_pixels))?;
        Some(Self { path, rule: tiny_skia::FillRule::Winding })
    }

    pub(super) fn bounds(&self) -> Rect {
        let bounds = self.path.bounds();
        let [left, top, right, bottom] =
            [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].map(f64::from);
        Rect::new(left, top, right, bottom)
    }
}

pub(super) fn transform(affine: Affine) -> Transform {
    let [a, b, c, d, e, f] = affine.as_coeffs().map(|value| value as f32);
    Transform::from_row(a, b, c, d, e, f)
}

/// Transforms a path and converts it to the rasteriser's type.
fn to_skia_path(path: &BezPath, transform: Affine) -> Option<Path> {
    let convert = |point: Point| {
        let Point { x, y } = transform * point;
        (
            x.clamp(-MAX_COORDINATE, MAX_COORDINATE) as f32,
            y.clamp(-MAX_COORDINATE, MAX_COORDINATE) as f32,
        )
    };
    let mut builder = PathBuilder::new();
    for element in path.elements() {
        match *element {
            PathEl::MoveTo(to) => {
                let (x, y) = convert(to);
                builder.move_to(x, y);
            }
            PathEl::LineTo(to) => {
                let (x, y) = convert(to);
                builder.line_to(x, y);
            }
            PathEl::QuadTo(control, to) => {
                let ((x1, y1), (x, y)) = (convert(control), convert(to));
                builder.quad_to(x1, y1, x, y);
            }
            PathEl::CurveTo(first, second, to) => {
                let ((x1, y1), (x2, y2), (x, y)) = (convert(first), convert(second), convert(to));
                builder.cubic_to(x1, y1, x2, y2, x, y);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
