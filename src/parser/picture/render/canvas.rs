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

/// A drawing that must be rendered separately before it can be used on the page.
pub(super) enum NestedDrawing<'a, 'pdf> {
    SoftMask(&'a SoftMask<'pdf>),
    /// The tile of a pattern, drawn once with each of these transforms.
    Tiles {
        pattern: &'a TilingPattern<'pdf>,
        placements: &'a [Affine],
        is_stroke: bool,
    },
}

/// Runs the interpreter on a nested drawing, and returns the canvas with that drawing on it.
pub(super) type DrawNested = fn(Canvas, NestedDrawing) -> Canvas;

/// The surface that is drawn on: the current layer and its clips.
pub(super) struct Canvas {
    draw_nested: DrawNested,
    layer: Layer,
    pub(super) clips: Clips,
    pub(super) budget: Rc<Budget>,
    /// A cache of the soft mask that was used last, with its key. Consecutive shapes often share
    /// one.
    soft_mask: Option<(u128, Coverage)>,
}

/// The pixels of the page or of one transparency group.
pub(super) struct Layer {
    pixmap: Pixmap,
    /// Nothing has been drawn outside this area.
    used: Option<Rect>,
}

/// How new paint is combined with the pixels below it.
#[derive(Default)]
pub(super) struct Compositing<'a> {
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

    /// The part of a bounding box that the clips may let through, if there is any.
    pub(super) fn visible_part(&self, bounds: Rect) -> Option<Rect> {
        Some(bounds.expand().intersect(self.clips.bounds())).filter(|part| part.area() > 0.0)
    }

    pub(super) fn paint(
        &mut self,
        outline: &Outline,
        paint: &Paint,
        compositing: &Compositing,
        is_stroke: bool,
    ) {
        match paint {
            Paint::Color(colour) => {
                self.fill(outline, Shader::SolidColor(rgba(colour)), compositing)
            }
            Paint::Pattern(pattern) => {
                let part = self.visible_part(outline.bounds());
                let texture = |part| self.pattern_texture(pattern, part, is_stroke);
                if let Some(texture) = part.and_then(texture) {
                    self.fill(outline, texture.shader(), compositing);
                }
            }
        }
    }

    /// Fills the rectangle that an image covers.
    pub(super) fn fill_image(&mut self, texture: &Texture) {
        let size = Size::new(texture.pixmap.width().into(), texture.pixmap.height().into());
        let outline = match texture.to_page.as_coeffs() {
            // An axis-aligned image is expanded to whole pixels, so that no seam shows if it is
            // drawn in strips.
            [_, 0.0, 0.0, ..] | [0.0, _, _, 0.0, ..] => {
                let bounds = texture.to_page.transform_rect_bbox(size.to_rect());
                Outline::from_rectangle(bounds.expand(), Affine::IDENTITY)
            }
            _ => Outline::from_rectangle(size.to_rect(), texture.to_page),
        };
        if let Some(outline) = outline {
            self.fill(&outline, texture.shader(), &Compositing::default());
        }
    }

    /// Switches to a new, transparent layer, and returns the previous one.
    pub(super) fn open_layer(&mut self) -> Layer {
        let fresh = Layer::transparent(self.layer.pixmap.width(), self.layer.pixmap.height());
        std::mem::replace(&mut self.layer, fresh)
    }

    /// Composites the current layer onto `below`, which `open_layer` returned, and switches back to
    /// that.
    pub(super) fn close_layer(&mut self, below: Layer, opacity: f32, compositing: &Compositing) {
        let Layer { pixmap, used } = std::mem::replace(&mut self.layer, below);
        let texture = Texture { opacity, ..Texture::new(pixmap, Affine::IDENTITY) };
        if let Some(outline) = used.and_then(|used| Outline::from_rectangle(used, Affine::IDENTITY))
        {
            self.fill(&outline, texture.shader(), compositing);
        }
    }

    fn fill(&mut self, outline: &Outline, shader: Shader, compositing: &Compositing) {
        let part = self.visible_part(outline.bounds()).filter(|_| self.budget.may_continue());
        let Some(part) = part else { return };
        if let Some(mask) = &compositing.soft_mask {
            self.prepare_soft_mask(mask, part);
        }
        let soft_mask = self.soft_mask.as_ref().filter(|_| compositing.soft_mask.is_some());
        let mask = self.clips.mask_for(outline.bounds(), soft_mask.map(|(_, coverage)| coverage));
        let paint =
            tiny_skia::Paint { shader, blend_mode: compositing.blend, ..Default::default() };
        self.layer.pixmap.fill_path(
            &outline.path,
            &paint,
            outline.rule,
            Transform::identity(),
            mask,
        );
        self.layer.used = Some(self.layer.used.map_or(part, |used| used.union(part)));
    }

    /// Renders a soft mask into the cache, unless the `needed` area is already there. A soft mask
    /// is a drawing whose luminosity or alpha says how much paint gets through.
    fn prepare_soft_mask(&mut self, mask: &SoftMask, needed: Rect) {
        let key = mask.cache_key();
        let area = match &self.soft_mask {
            Some((cached_key, coverage))
                if *cached_key == key && coverage.area.contains_rect(needed) =>
            {
                return;
            }
            // A mask that is used twice is likely to be used all over the page.
            Some((cached_key, _)) if *cached_key == key => self.clips.page(),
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
            ((0..4).map(|channel| weights[channel] * u16::from(pixel[channel])).sum::<u16>() / 256)
                as u8
        };
        let mut values = Vec::new();
        rows(area, self.clips.page()).for_each(|row| values.extend(pixels[row].iter().map(value)));
        if let Some(function) = mask.transfer_function() {
            function.apply_to(&mut values);
        }
        self.soft_mask = Some((key, Coverage { area, values }));
    }

    /// The part of a pattern that lies in an area of the page.
    fn pattern_texture(&self, pattern: &Pattern, area: Rect, is_stroke: bool) -> Option<Texture> {
        match pattern {
            Pattern::Shading(shading) => Texture::from_shading(shading, area),
            Pattern::Tiling(pattern) => {
                Some(Texture::from_tiling(pattern, area, |size, placements| {
                    let (width, height) = (size.width as u32, size.height as u32);
                    let canvas =
                        Self::transparent(width, height, self.budget.clone(), self.draw_nested);
                    let tiles = NestedDrawing::Tiles { pattern, placements, is_stroke };
                    (self.draw_nested)(canvas, tiles).layer.pixmap
                }))
            }
        }
    }
}

fn rgba(colour: &hayro_interpret::color::Color) -> Color {
    let [red, green, blue, alpha] = colour.to_rgba().to_rgba8();
    Color::from_rgba8(red, green, blue, alpha)
}
