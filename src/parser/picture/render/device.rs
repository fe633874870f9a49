//! What the interpreter finds on a page, as shapes to fill on a canvas.

use std::collections::HashMap;

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::object::Stream;
use hayro_interpret::kurbo::{Affine, BezPath, Rect, Shape, Size};
use hayro_interpret::util::x_y_advances;
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageData, ImageDrawProps, LumaData,
    Paint, SoftMask,
};

use super::budget::{Excess, LONGEST_PATH, MOST_LAYERS, MOST_SEGMENTS};
use super::canvas::{Canvas, Layer, Mixing, NestedDrawing};
use super::outline::Outline;
use super::text::Text;
use super::texture::Texture;

pub(super) struct Renderer<'a> {
    pub(super) canvas: Canvas,
    pub(super) text: Text,
    /// The open transparency groups. One that changes nothing is `None`, and has no layer.
    groups: Vec<Option<Group<'a>>>,
    /// The glyphs so far, since a font is slow to give them.
    glyphs: HashMap<u128, KnownGlyph>,
}

struct KnownGlyph {
    path: BezPath,
    /// The character that it stands for, if its font says so, and the bounds of its path.
    character: Option<(char, Rect)>,
}

/// Drawings that are laid on the page together, once all are made.
struct Group<'a> {
    below: Layer,
    opacity: f32,
    mixing: Mixing<'a>,
}

impl Renderer<'_> {
    pub(super) fn new(canvas: Canvas) -> Self {
        Self { canvas, text: Text::default(), groups: Vec::new(), glyphs: HashMap::new() }
    }

    /// `dashes` are the lengths of a stroke's dashes and gaps.
    fn may_draw(&self, path: &BezPath, to_pixels: Affine, dashes: &[f32]) -> bool {
        /// So few segments are drawn quickly however long they are, and need not be measured.
        const FEW: usize = 500;
        let (segments, period) = (path.elements().len(), f64::from(dashes.iter().sum::<f32>()));
        let length = if segments > FEW || period > 0.0 { path.perimeter(1.0) } else { 0.0 };
        let is_long =
            segments > FEW && length * to_pixels.determinant().abs().sqrt() > LONGEST_PATH;
        if is_long
            || segments > MOST_SEGMENTS
            || period > 0.0 && length / period > MOST_SEGMENTS as f64
        {
            self.canvas.budget.exceed(Excess::Complexity);
        }
        self.canvas.budget.is_left()
    }

    /// Whether what is drawn now lies straight on the page, so that it hides what is below if it is opaque.
    fn is_on_page(&self) -> bool {
        self.groups.iter().all(Option::is_none)
    }

    /// An image is decoded whole, and so are its masks.
    fn may_decode(&self, image: &Image) -> bool {
        let (budget, stream) = match image {
            Image::Stencil(image) => (&self.canvas.budget, image.stream()),
            Image::Raster(image) => (&self.canvas.budget, image.stream()),
        };
        budget.check_image(image.width(), image.height());
        for mask in ["SMask", "Mask"].iter().filter_map(|key| stream.dict().get::<Stream>(key)) {
            let length = |key: &str| mask.dict().get::<u32>(key).unwrap_or(0);
            budget.check_image(length("Width"), length("Height"));
        }
        budget.is_left()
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
        if !self.may_draw(path, props.transform, pen.map_or(&[], |pen| &pen.dash_array)) {
            return;
        }
        let DrawProps { transform, paint, soft_mask, blend_mode } = props;
        let mixing = Mixing { soft_mask, blend: converted(blend_mode) };
        if let Some(outline) = rule.and_then(|rule| Outline::of_fill(path, rule, transform)) {
            self.canvas.paint(&outline, &paint, &mixing, false);
        }
        if let Some(outline) = pen.and_then(|pen| Outline::of_stroke(path, pen, transform)) {
            self.canvas.paint(&outline, &paint, &mixing, true);
        }
    }

    /// People correct a page by putting a white rectangle over its text.
    fn draw_rect(&mut self, rectangle: &Rect, props: DrawProps<'a>, mode: &DrawMode) {
        let is_opaque = matches!(&props.paint, Paint::Color(colour) if colour.to_rgba().to_rgba8()[3] == u8::MAX)
            && props.soft_mask.is_none()
            && props.blend_mode == BlendMode::Normal;
        if let Some(part) = self.canvas.shown_part(props.transform.transform_rect_bbox(*rectangle))
            && matches!(mode, DrawMode::Fill(_))
            && is_opaque
            && self.is_on_page()
            && self.canvas.budget.is_left()
        {
            self.text.cover(part);
        }
        self.draw_path(&rectangle.to_path(0.0), props, mode);
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        for glyph in run.glyphs().iter().filter(|_| !matches!(mode, DrawMode::Invisible)) {
            match &**glyph {
                Glyph::Outline(shape) => {
                    let key = shape.identifier().cache_key();
                    let known = self.glyphs.entry(key).or_insert_with(|| {
                        let path = shape.outline();
                        let symbol =
                            shape.as_unicode().and_then(single).filter(|_| !path.is_empty());
                        KnownGlyph {
                            character: symbol.map(|symbol| (symbol, path.bounding_box())),
                            path,
                        }
                    });
                    if let Some((symbol, ink)) = known.character
                        && self.canvas.budget.is_left()
                    {
                        self.text.add(symbol, ink, props.transform * glyph.transform());
                    }
                    let path = glyph.transform() * &known.path;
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
        let part = self.canvas.shown_part(to_page.transform_rect_bbox(size.to_rect()));
        let Some(part) = part.filter(|_| self.may_decode(&image)) else { return };
        // A decoder can skip the detail that these pixels would not show.
        let (across, down) = x_y_advances(&to_page);
        let shown = Size::new(size.width * across.length(), size.height * down.length()).ceil();
        let wanted = Some((shown.width as u32, shown.height as u32));
        match image {
            Image::Stencil(image) => image
                .with_stencil(|stencil, paint| self.paint_stencil(stencil, paint, to_page), wanted),
            Image::Raster(image) => {
                let lay = |colours, mask: Option<LumaData>| {
                    // The text under a scan was recognised by some program, and may be wrong.
                    if mask.is_none() && self.is_on_page() {
                        self.text.cover(part);
                    }
                    if let Some(texture) = Texture::of_image(colours, mask, to_page) {
                        self.canvas.fill_image(&texture);
                    }
                };
                image.with_rgba(lay, wanted)
            }
        }
    }

    fn push_clip_path(&mut self, path: &ClipPath) {
        if self.canvas.clips.pages_held() > 4 * MOST_LAYERS {
            self.canvas.budget.exceed(Excess::Complexity);
        }
        match self.may_draw(&path.path, Affine::IDENTITY, &[]) {
            true => self.canvas.clips.push_path(path),
            false => self.canvas.clips.push_rectangle(Rect::ZERO),
        }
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
        let has_effect = opacity < 1.0 || soft_mask.is_some() || blend != BlendMode::Normal;
        if has_effect && self.groups.iter().flatten().count() >= MOST_LAYERS {
            self.canvas.budget.exceed(Excess::Complexity);
        }
        let needs_layer = self.canvas.budget.is_left() && has_effect;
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

/// Draws a soft mask or the tiles of a pattern on a canvas of their own.
pub(super) fn draw_nested(canvas: Canvas, drawing: NestedDrawing) -> Canvas {
    let mut renderer = Renderer::new(canvas);
    match drawing {
        NestedDrawing::SoftMask(mask) => mask.interpret(&mut renderer),
        NestedDrawing::Tiles { pattern, places, is_stroke } => {
            for &place in places {
                pattern.interpret(&mut renderer, place, is_stroke);
            }
        }
    }
    renderer.canvas
}

fn single(text: BfString) -> Option<char> {
    match text {
        BfString::Char(symbol) => Some(symbol),
        BfString::String(text) => text.parse().ok(),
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
