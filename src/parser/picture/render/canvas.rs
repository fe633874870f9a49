//! The pixels of a page, and the filling of shapes on it.

use std::rc::Rc;

use hayro_interpret::kurbo::{Affine, Rect, Size};
use hayro_interpret::pattern::{Pattern, TilingPattern};
use hayro_interpret::{CacheKey, MaskType, Paint, SoftMask};
use tiny_skia::{BlendMode, Color, Pixmap, Shader, Transform};

use super::super::detect::Picture;
use super::budget::Budget;
use super::clips::{Clips, Coverage, rows};
use super::outline::Outline;
use super::texture::Texture;

/// A drawing within the drawing of a page.
pub(super) enum NestedDrawing<'a, 'pdf> {
    SoftMask(&'a SoftMask<'pdf>),
    /// A tile, at each of these places.
    Tiles {
        pattern: &'a TilingPattern<'pdf>,
        places: &'a [Affine],
        is_stroke: bool,
    },
}

/// Runs the interpreter on a nested drawing, and returns the canvas with that drawing on it.
pub(super) type DrawNested = fn(Canvas, NestedDrawing) -> Canvas;

pub(super) struct Canvas {
    draw_nested: DrawNested,
    layer: Layer,
    pub(super) clips: Clips,
    pub(super) budget: Rc<Budget>,
    /// The soft mask that was used last, by its key. Many shapes in a row often share one.
    soft_mask: Option<(u128, Coverage)>,
}

pub(super) struct Layer {
    pixmap: Pixmap,
    /// Nothing has been drawn outside this area.
    used: Option<Rect>,
}

/// How new paint is combined with what is there.
#[derive(Default)]
pub(super) struct Mixing<'a> {
    pub(super) soft_mask: Option<SoftMask<'a>>,
    pub(super) blend: BlendMode,
}

impl Layer {
    fn transparent(width: u32, height: u32) -> Self {
        Self { pixmap: Pixmap::new(width, height).expect("a page has pixels"), used: None }
    }
}

impl Canvas {
    pub(super) fn white(
        width: u32,
        height: u32,
        budget: Rc<Budget>,
        draw_nested: DrawNested,
    ) -> Self {
        let mut canvas = Self::transparent(width, height, budget, draw_nested);
        canvas.layer.pixmap.data_mut().fill(u8::MAX);
        canvas
    }

    fn transparent(width: u32, height: u32, budget: Rc<Budget>, draw_nested: DrawNested) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Self {
            layer: Layer::transparent(width, height),
            clips: Clips::new(width, height),
            budget,
            draw_nested,
            soft_mask: None,
        }
    }

    pub(super) fn into_picture(self) -> Picture {
        let pixmap = self.layer.pixmap;
        let pixels = pixmap.data().as_chunks().0.iter();
        let pixels: Vec<[u8; 3]> =
            pixels.map(|&[red, green, blue, _]| [red, green, blue]).collect();
        Picture::new(pixmap.width() as usize, pixmap.height() as usize, pixels.into_flattened())
    }

    /// The pixels of a shape that the clips may let through.
    pub(super) fn shown_part(&self, bounds: Rect) -> Option<Rect> {
        Some(bounds.expand().intersect(self.clips.bounds())).filter(|part| part.area() > 0.0)
    }

    pub(super) fn paint(
        &mut self,
        outline: &Outline,
        paint: &Paint,
        mixing: &Mixing,
        is_stroke: bool,
    ) {
        match paint {
            Paint::Color(colour) => self.fill(outline, Shader::SolidColor(rgba(colour)), mixing),
            Paint::Pattern(pattern) => {
                let part = self.shown_part(outline.bounds());
                let texture = |part| self.pattern_in(pattern, part, is_stroke);
                if let Some(texture) = part.and_then(texture) {
                    self.fill(outline, texture.shader(), mixing);
                }
            }
        }
    }

    /// Fills the rectangle that an image covers.
    pub(super) fn fill_image(&mut self, texture: &Texture) {
        let size = Size::new(texture.pixmap.width().into(), texture.pixmap.height().into());
        let outline = match texture.to_page.as_coeffs() {
            // An upright image covers whole pixels, so that no seam shows between its strips.
            [_, 0.0, 0.0, ..] | [0.0, _, _, 0.0, ..] => {
                let bounds = texture.to_page.transform_rect_bbox(size.to_rect());
                Outline::of_rectangle(bounds.expand(), Affine::IDENTITY)
            }
            _ => Outline::of_rectangle(size.to_rect(), texture.to_page),
        };
        if let Some(outline) = outline {
            self.fill(&outline, texture.shader(), &Mixing::default());
        }
    }

    /// Goes on drawing on a new, transparent layer, and gives the old one.
    pub(super) fn open_layer(&mut self) -> Layer {
        let fresh = Layer::transparent(self.layer.pixmap.width(), self.layer.pixmap.height());
        std::mem::replace(&mut self.layer, fresh)
    }

    /// Lays all that was drawn since `open_layer` on the layer that it gave.
    pub(super) fn close_layer(&mut self, below: Layer, opacity: f32, mixing: &Mixing) {
        let Layer { pixmap, used } = std::mem::replace(&mut self.layer, below);
        let texture = Texture { opacity, ..Texture::new(pixmap, Affine::IDENTITY) };
        if let Some(outline) = used.and_then(|used| Outline::of_rectangle(used, Affine::IDENTITY)) {
            self.fill(&outline, texture.shader(), mixing);
        }
    }

    fn fill(&mut self, outline: &Outline, shader: Shader, mixing: &Mixing) {
        let part = self.shown_part(outline.bounds()).filter(|_| self.budget.is_left());
        let Some(part) = part else { return };
        if let Some(mask) = &mixing.soft_mask {
            self.prepare_soft_mask(mask, part);
        }
        let soft_mask = self.soft_mask.as_ref().filter(|_| mixing.soft_mask.is_some());
        let mask = self.clips.mask_for(outline.bounds(), soft_mask.map(|(_, coverage)| coverage));
        let paint = tiny_skia::Paint { shader, blend_mode: mixing.blend, ..Default::default() };
        self.layer.pixmap.fill_path(
            &outline.path,
            &paint,
            outline.rule,
            Transform::identity(),
            mask,
        );
        self.layer.used = Some(self.layer.used.map_or(part, |used| used.union(part)));
    }

    /// A soft mask is a drawing, which lets paint through by how light or how opaque it is.
    fn prepare_soft_mask(&mut self, mask: &SoftMask, needed: Rect) {
        let key = mask.cache_key();
        let area = match &self.soft_mask {
            Some((known, coverage)) if *known == key && coverage.area.contains_rect(needed) => {
                return;
            }
            // A mask that is used twice is likely to be used all over the page.
            Some((known, _)) if *known == key => self.clips.page(),
            _ => needed,
        };
        let (width, height) = (self.layer.pixmap.width(), self.layer.pixmap.height());
        let mut canvas = Self::transparent(width, height, self.budget.clone(), self.draw_nested);
        canvas.clips.push_rectangle(area);
        // The weights of red, green, blue and opacity, in 256ths.
        let weights: [u16; 4] = match mask.mask_type() {
            MaskType::Alpha => [0, 0, 0, 256],
            MaskType::Luminosity => {
                canvas.layer.pixmap.fill(rgba(&mask.background_color()));
                [77, 151, 28, 0]
            }
        };
        let canvas = (self.draw_nested)(canvas, NestedDrawing::SoftMask(mask));
        let pixels = canvas.layer.pixmap.data().as_chunks::<4>().0;
        let value = |pixel: &[u8; 4]| {
            ((0..4).map(|nth| weights[nth] * u16::from(pixel[nth])).sum::<u16>() / 256) as u8
        };
        let mut values = Vec::new();
        rows(area, self.clips.page()).for_each(|row| values.extend(pixels[row].iter().map(value)));
        mask.transfer_function().inspect(|function| function.apply_to(&mut values));
        self.soft_mask = Some((key, Coverage { area, values }));
    }

    /// The part of a pattern that lies in an area of the page.
    fn pattern_in(&self, pattern: &Pattern, area: Rect, is_stroke: bool) -> Option<Texture> {
        match pattern {
            Pattern::Shading(shading) => Texture::of_shading(shading, area),
            Pattern::Tiling(pattern) => Some(Texture::of_tiling(pattern, area, |size, places| {
                let (width, height) = (size.width as u32, size.height as u32);
                let canvas =
                    Self::transparent(width, height, self.budget.clone(), self.draw_nested);
                let tiles = NestedDrawing::Tiles { pattern, places, is_stroke };
                (self.draw_nested)(canvas, tiles).layer.pixmap
            })),
        }
    }
}

fn rgba(colour: &hayro_interpret::color::Color) -> Color {
    let [red, green, blue, alpha] = colour.to_rgba().to_rgba8();
    Color::from_rgba8(red, green, blue, alpha)
}
