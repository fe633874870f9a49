//! One page of a PDF to pixels.
//!
//! `hayro_interpret` reads the page and says what to draw, and `tiny_skia` fills shapes. The `device`
//! turns each drawing into an `outline`, which the `canvas` fills with a colour or a `texture`, within
//! the `clips`. Hayro has a renderer of its own, but that makes a first build much longer.
//!
//! The tests include this folder as it is, to make their screenshots.

mod canvas;
mod clips;
mod device;
mod outline;
mod texture;

use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::Affine;
use hayro_interpret::{Context, InterpreterCache, TransformExt, interpret_page};

use self::canvas::Canvas;
use self::device::Renderer;
use super::sight::Picture;

/// Draws a page on white paper, with `scale` pixels for each of its points.
pub(super) fn page<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>, scale: f32) -> Picture {
    let (width, height) = page.render_dimensions();
    let to_pixels = Affine::scale(scale.into()) * page.initial_transform(true).to_kurbo();
    let canvas = Canvas::white((width * scale) as u32, (height * scale) as u32);
    let mut context =
        Context::new(to_pixels, canvas.clips.page(), cache, page.xref(), Default::default());
    let mut renderer = Renderer::new(canvas);
    interpret_page(page, &mut context, &mut renderer);
    renderer.canvas.into_picture()
}
