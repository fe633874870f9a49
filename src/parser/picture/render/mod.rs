//! Draws one page of a PDF.
//!
//! `hayro_interpret` reads the page and says what to draw, and `tiny_skia` fills the shapes. Hayro
//! has a renderer of its own, but that makes a first build much longer.
//!
//! | File | Its job |
//! |---|---|
//! | `device` | Receives the interpreter's drawing commands. |
//! | `outline` | Converts fills and strokes into paths for the rasteriser. |
//! | `canvas` | Holds the pixels, and fills outlines with a colour or a texture. |
//! | `texture` | Prepares images, shadings and tilings. |
//! | `clips` | Keeps the stack of clipping paths. |
//! | `text` | Records the characters that are drawn. |
//! | `form` | Draws the values of form fields. |
//! | `budget` | Limits the time and the memory for a page. |
//!
//! `tests/cli/rendering.rs` includes this folder by path, so that tests can make screenshots.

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
use self::device::{PageRenderer, draw_nested};
use super::detect::Picture;
pub(super) use budget::{Budget, BudgetError};

/// Draws a page on a white background. `scale` is given the size of the page in points, and returns
/// the number of pixels per point.
pub(super) fn draw_page<'a>(
    page: &Page<'a>,
    cache: &InterpreterCache<'a>,
    scale: fn(Size) -> f64,
    budget: Budget,
) -> Result<Picture, BudgetError> {
    let budget = Rc::new(budget);
    let (size, to_points) = shown_area(page);
    let pixels = size * scale(size);
    let to_pixels = Affine::scale(scale(size)) * to_points;
    let canvas =
        Canvas::white(pixels.width as u32, pixels.height as u32, budget.clone(), draw_nested);
    let mut context =
        Context::new(to_pixels, canvas.clips.page(), cache, page.xref(), Default::default());
    let mut renderer = PageRenderer::new(canvas);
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
