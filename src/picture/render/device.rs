//! What the interpreter finds on a page, as shapes to fill on a canvas.

use std::collections::HashMap;

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::kurbo::{Affine, BezPath, Rect, Size};
use hayro_interpret::util::x_y_advances;
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageData, ImageDrawProps, LumaData,
    Paint, SoftMask,
};

use super::canvas::{Canvas, Layer, Mixing};
use super::outline::Outline;
use super::texture::Texture;

pub(super) struct Renderer<'a> {
    pub(super) canvas: Canvas,
    /// The open transparency groups. One that changes nothing is `None`, and has no layer.
    groups: Vec<Option<Group<'a>>>,
    /// The shapes of the glyphs so far, since a font is slow to give them.
    glyphs: HashMap<u128, BezPath>,
}

/// Drawings that are laid on the page together, once all are made.
struct Group<'a> {
    below: Layer,
    opacity: f32,
    mixing: Mixing<'a>,
}

impl Renderer<'_> {
    pub(super) fn new(canvas: Canvas) -> Self {
        Self { canvas, groups: Vec::new(), glyphs: HashMap::new() }
    }

    /// A stencil is an image that only says where to paint.
    fn paint_stencil(&mut self, stencil: LumaData, paint: &Paint, to_page: Affine) {
        let (across, down) = stencil.scale_factors;
        let scale_factors = (stencil.width as f32 * across, stencil.height as f32 * down);
        let black =
            LumaData { data: vec![0], width: 1, height: 1, interpolate: false, scale_factors };
        let whole = Size::new(scale_factors.0.into(), scale_factors.1.into()).to_rect();
        let bounds =
            Outline::of_rectangle(to_page.transform_rect_bbox(whole).expand(), Affine::IDENTITY);
        let texture = Texture::of_image(ImageData::Luma(black), Some(stencil), to_page);
        let (Some(bounds), Some(texture)) = (bounds, texture) else { return };
        // Most stencils are black, and a page of old type may have one for each letter.
        if matches!(paint, Paint::Color(colour) if colour.to_rgba().to_rgba8() == [0, 0, 0, u8::MAX])
        {
            return self.canvas.fill_image(&texture);
        }
        let below = self.canvas.open_layer();
        self.canvas.fill_image(&texture);
        let inside = Mixing { soft_mask: None, blend: tiny_skia::BlendMode::SourceIn };
        self.canvas.paint(&bounds, paint, &inside, false);
        self.canvas.close_layer(below, 1.0, &Mixing::default());
    }
}

impl<'a> Device<'a> for Renderer<'a> {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let (rule, pen) = match mode {
            DrawMode::Fill(rule) => (Some(*rule), None),
            DrawMode::Stroke(pen) => (None, Some(pen)),
            DrawMode::FillAndStroke(rule, pen) => (Some(*rule), Some(pen)),
            DrawMode::Invisible => return,
        };
        let DrawProps { transform, paint, soft_mask, blend_mode } = props;
        let mixing = Mixing { soft_mask, blend: converted(blend_mode) };
        if let Some(outline) = rule.and_then(|rule| Outline::of_fill(path, rule, transform)) {
            self.canvas.paint(&outline, &paint, &mixing, false);
        }
        if let Some(outline) = pen.and_then(|pen| Outline::of_stroke(path, pen, transform)) {
            self.canvas.paint(&outline, &paint, &mixing, true);
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        for glyph in run.glyphs().iter().filter(|_| !matches!(mode, DrawMode::Invisible)) {
            match &**glyph {
                Glyph::Outline(shape) => {
                    let key = shape.identifier().cache_key();
                    let path = self.glyphs.entry(key).or_insert_with(|| shape.outline());
                    let path = glyph.transform() * &*path;
                    self.draw_path(&path, props.clone(), mode);
                }
                Glyph::Type3(drawing) => {
                    drawing.interpret(self, props.transform, glyph.transform(), &props.paint)
                }
            }
        }
    }

    /// The interpreter puts each image in a group, which has its opacity, its mask and its blending.
    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let (to_page, size) =
            (props.transform, Size::new(image.width().into(), image.height().into()));
        if self.canvas.shown_part(to_page.transform_rect_bbox(size.to_rect())).is_none() {
            return;
        }
        // A decoder can skip the detail that these pixels would not show.
        let (across, down) = x_y_advances(&to_page);
        let shown = Size::new(size.width * across.length(), size.height * down.length()).ceil();
        let wanted = Some((shown.width as u32, shown.height as u32));
        match image {
            Image::Stencil(image) => image
                .with_stencil(|stencil, paint| self.paint_stencil(stencil, paint, to_page), wanted),
            Image::Raster(image) => {
                let lay = |colours, mask| {
                    if let Some(texture) = Texture::of_image(colours, mask, to_page) {
                        self.canvas.fill_image(&texture);
                    }
                };
                image.with_rgba(lay, wanted)
            }
        }
    }

    fn push_clip_path(&mut self, path: &ClipPath) {
        self.canvas.clips.push_path(path);
    }

    fn push_clip_rect(&mut self, rectangle: &Rect) {
        self.canvas.clips.push_rectangle(*rectangle);
    }

    fn pop_clip(&mut self) {
        self.canvas.clips.pop();
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        soft_mask: Option<SoftMask<'a>>,
        blend: BlendMode,
    ) {
        let needs_layer = opacity < 1.0 || soft_mask.is_some() || blend != BlendMode::Normal;
        let mixing = Mixing { soft_mask, blend: converted(blend) };
        let group = needs_layer.then(|| Group { below: self.canvas.open_layer(), opacity, mixing });
        self.groups.push(group);
    }

    fn pop_transparency_group(&mut self) {
        if let Some(Group { below, opacity, mixing }) = self.groups.pop().flatten() {
            self.canvas.close_layer(below, opacity, &mixing);
        }
    }
}

fn converted(mode: BlendMode) -> tiny_skia::BlendMode {
    use tiny_skia::BlendMode as Skia;
    match mode {
        BlendMode::Normal => Skia::SourceOver,
        BlendMode::Multiply => Skia::Multiply,
        BlendMode::Screen => Skia::Screen,
        BlendMode::Overlay => Skia::Overlay,
        BlendMode::Darken => Skia::Darken,
        BlendMode::Lighten => Skia::Lighten,
        BlendMode::ColorDodge => Skia::ColorDodge,
        BlendMode::ColorBurn => Skia::ColorBurn,
        BlendMode::HardLight => Skia::HardLight,
        BlendMode::SoftLight => Skia::SoftLight,
        BlendMode::Difference => Skia::Difference,
        BlendMode::Exclusion => Skia::Exclusion,
        BlendMode::Hue => Skia::Hue,
        BlendMode::Saturation => Skia::Saturation,
        BlendMode::Color => Skia::Color,
        BlendMode::Luminosity => Skia::Luminosity,
    }
}
