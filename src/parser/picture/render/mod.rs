//! One page of a PDF to pixels.
//!
//! `hayro_interpret` reads the page and says what to draw, and `tiny_skia` fills shapes. The `device`
//! turns each drawing into an `outline`, which the `canvas` fills with a colour or a `texture`, within
//! the `clips`. Hayro has a renderer of its own, but that makes a first build much longer.
//! The device also notes the `text` that it draws, and stops at the end of its `budget`.
//!
//! The tests include this folder as it is, to make their screenshots.

mod budget;
mod canvas;
mod clips;
mod device;
mod form;
mod outline;
mod text;
mod texture;

use std::rc::Rc;

use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, Size};
use hayro_interpret::{Context, InterpreterCache, RectExt, TransformExt, interpret_page};

use self::canvas::Canvas;
use self::device::{Renderer, draw_nested};
use super::detect::Picture;
pub(super) use budget::{Budget, Excess};

/// Draws a page on white paper. `scale` is given its size in points, and says how many pixels a point is.
pub(super) fn page<'a>(
    page: &Page<'a>,
    cache: &InterpreterCache<'a>,
    scale: fn(Size) -> f64,
    budget: Budget,
) -> Result<Picture, Excess> {
    let ((size, to_points), budget) = (shown_area(page), Rc::new(budget));
    let (pixels, to_pixels) = (size * scale(size), Affine::scale(scale(size)) * to_points);
    let canvas =
        Canvas::white(pixels.width as u32, pixels.height as u32, budget.clone(), draw_nested);
    let mut context =
        Context::new(to_pixels, canvas.clips.page(), cache, page.xref(), Default::default());
    let mut renderer = Renderer::new(canvas);
    interpret_page(page, &mut context, &mut renderer);
    form::draw_fields(page, to_pixels, &mut context, &mut renderer);
    budget.result()?;
    let mut picture = renderer.canvas.into_picture();
    picture.characters = renderer.text.into_visible(&picture);
    Ok(picture)
}

/// The size of what a viewer shows, and the transform that puts its top left corner at the origin.
fn shown_area(page: &Page) -> (Size, Affine) {
    let media = page.media_box().to_kurbo().abs();
    // A viewer ignores a crop box that leaves nothing.
    if page.crop_box().to_kurbo().abs().intersect(media).is_zero_area() && !media.is_zero_area() {
        return (media.size(), Affine::new([1.0, 0.0, 0.0, -1.0, -media.x0, media.y1]));
    }
    let (width, height) = page.render_dimensions();
    (Size::new(width.into(), height.into()), page.initial_transform(true).to_kurbo())
}
