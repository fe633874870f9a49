//! Turns the drawing commands of the PDF interpreter into shapes that are filled on a canvas.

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

use super::budget::{BudgetError, MAX_LAYERS, MAX_PATH_LENGTH, MAX_SEGMENTS};
use super::canvas::{Canvas, Compositing, Layer, NestedDrawing};
use super::outline::Outline;
use super::text::DrawnText;
use super::texture::Texture;

/// The device to which the interpreter sends its drawing commands.
pub(super) struct PageRenderer<'a> {
    pub(super) canvas: Canvas,
    pub(super) text: DrawnText,
    /// The open transparency groups. A group that has no effect is `None`, and gets no layer.
    groups: Vec<Option<TransparencyGroup<'a>>>,
    /// A cache of glyphs, since extracting one from its font is slow.
    glyphs: HashMap<u128, CachedGlyph>,
}

struct CachedGlyph {
    path: BezPath,
    /// The character that the glyph represents, if its font says so, and the bounds of its path.
    character: Option<(char, Rect)>,
}

/// A transparency group: shapes that are drawn on their own layer and then composited together.
struct TransparencyGroup<'a> {
    below: Layer,
    opacity: f32,
    compositing: Compositing<'a>,
}

impl PageRenderer<'_> {
    pub(super) fn new(canvas: Canvas) -> Self {
        Self { canvas, text: DrawnText::default(), groups: Vec::new(), glyphs: HashMap::new() }
    }

    /// Checks a path against the budget. `dashes` holds the lengths of a stroke's dashes and gaps.
    fn may_draw(&self, path: &BezPath, to_pixels: Affine, dashes: &[f32]) -> bool {
        /// A path with no more segments than this is drawn quickly however long it is, so its
        /// length is not limited.
        const FEW_SEGMENTS: usize = 500;
        let segments = path.elements().len();
        let period = f64::from(dashes.iter().sum::<f32>());
        let length =
            if segments > FEW_SEGMENTS || period > 0.0 { path.perimeter(1.0) } else { 0.0 };
        let is_long = segments > FEW_SEGMENTS
            && length * to_pixels.determinant().abs().sqrt() > MAX_PATH_LENGTH;
        if is_long
            || segments > MAX_SEGMENTS
            || period > 0.0 && length / period > MAX_SEGMENTS as f64
        {
            self.canvas.budget.record_error(BudgetError::Complexity);
        }
        self.canvas.budget.may_continue()
    }

    /// Whether drawing goes directly onto the page and not onto a layer, so that opaque paint hides
    /// what is below it.
    fn is_on_page(&self) -> bool {
        self.groups.iter().all(Option::is_none)
    }

    /// Checks the sizes of an image and its masks against the budget, since each is decoded in
    /// full.
    fn may_decode(&self, image: &Image) -> bool {
        let budget = &self.canvas.budget;
        let stream = match image {
            Image::Stencil(image) => image.stream(),
            Image::Raster(image) => image.stream(),
        };
        budget.check_image(image.width(), image.height());
        for mask in ["SMask", "Mask"].iter().filter_map(|key| stream.dict().get::<Stream>(key)) {
            let length = |key: &str| mask.dict().get::<u32>(key).unwrap_or(0);
            budget.check_image(length("Width"), length("Height"));
        }
        budget.may_continue()
    }

    /// A stencil is an image that only says where to paint.
    fn paint_stencil(&mut self, stencil: LumaData, paint: &Paint, to_page: Affine) {
        let (across, down) = stencil.scale_factors;
        let scale_factors = (stencil.width as f32 * across, stencil.height as f32 * down);
        let black =
            LumaData { data: vec![0], width: 1, height: 1, interpolate: false, scale_factors };
        let whole = Size::new(scale_factors.0.into(), scale_factors.1.into()).to_rect();
        let bounds =
            Outline::from_rectangle(to_page.transform_rect_bbox(whole).expand(), Affine::IDENTITY);
        let texture = Texture::from_image(ImageData::Luma(black), Some(stencil), to_page);
        let (Some(bounds), Some(texture)) = (bounds, texture) else { return };
        // Most stencils are black, which needs no layer. That matters because a page in an old font
        // may have a stencil for each letter.
        if matches!(paint, Paint::Color(colour) if colour.to_rgba().to_rgba8() == [0, 0, 0, u8::MAX])
        {
            return self.canvas.fill_image(&texture);
        }
        let below = self.canvas.open_layer();
        self.canvas.fill_image(&texture);
        let inside = Compositing { soft_mask: None, blend: tiny_skia::BlendMode::SourceIn };
        self.canvas.paint(&bounds, paint, &inside, false);
        self.canvas.close_layer(below, 1.0, &Compositing::default());
    }
}

impl<'a> Device<'a> for PageRenderer<'a> {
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
        let compositing = Compositing { soft_mask, blend: to_skia_blend_mode(blend_mode) };
        if let Some(outline) = rule.and_then(|rule| Outline::from_fill(path, rule, transform)) {
            self.canvas.paint(&outline, &paint, &compositing, false);
        }
        if let Some(outline) = pen.and_then(|pen| Outline::from_stroke(path, pen, transform)) {
            self.canvas.paint(&outline, &paint, &compositing, true);
        }
    }

    /// Draws a rectangle, and removes the text that it hides. People correct a page by putting a
    /// white rectangle over its text.
    fn draw_rect(&mut self, rectangle: &Rect, props: DrawProps<'a>, mode: &DrawMode) {
        let is_opaque = matches!(&props.paint, Paint::Color(colour) if colour.to_rgba().to_rgba8()[3] == u8::MAX)
            && props.soft_mask.is_none()
            && props.blend_mode == BlendMode::Normal;
        if let Some(part) =
            self.canvas.visible_part(props.transform.transform_rect_bbox(*rectangle))
            && matches!(mode, DrawMode::Fill(_))
            && is_opaque
            && self.is_on_page()
            && self.canvas.budget.may_continue()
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
                    let cached = self.glyphs.entry(key).or_insert_with(|| {
                        let path = shape.outline();
                        let symbol = shape
                            .as_unicode()
                            .and_then(single_character)
                            .filter(|_| !path.is_empty());
                        CachedGlyph {
                            character: symbol.map(|symbol| (symbol, path.bounding_box())),
                            path,
                        }
                    });
                    if let Some((symbol, ink)) = cached.character
                        && self.canvas.budget.may_continue()
                    {
                        self.text.add(symbol, ink, props.transform * glyph.transform());
                    }
                    let path = glyph.transform() * &cached.path;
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
        let to_page = props.transform;
        let size = Size::new(image.width().into(), image.height().into());
        let part = self.canvas.visible_part(to_page.transform_rect_bbox(size.to_rect()));
        let Some(part) = part.filter(|_| self.may_decode(&image)) else { return };
        // The decoder is told the size on the page, so that it can skip detail that would not show.
        let (across, down) = x_y_advances(&to_page);
        let shown = Size::new(size.width * across.length(), size.height * down.length()).ceil();
        let wanted = Some((shown.width as u32, shown.height as u32));
        match image {
            Image::Stencil(image) => image
                .with_stencil(|stencil, paint| self.paint_stencil(stencil, paint, to_page), wanted),
            Image::Raster(image) => {
                let draw = |colours, mask: Option<LumaData>| {
                    // The text under a scan comes from OCR, and may be wrong.
                    if mask.is_none() && self.is_on_page() {
                        self.text.cover(part);
                    }
                    if let Some(texture) = Texture::from_image(colours, mask, to_page) {
                        self.canvas.fill_image(&texture);
                    }
                };
                image.with_rgba(draw, wanted)
            }
        }
    }

    fn push_clip_path(&mut self, path: &ClipPath) {
        if self.canvas.clips.coverage_in_pages() > 4 * MAX_LAYERS {
            self.canvas.budget.record_error(BudgetError::Complexity);
        }
        if self.may_draw(&path.path, Affine::IDENTITY, &[]) {
            self.canvas.clips.push_path(path);
        } else {
            self.canvas.clips.push_rectangle(Rect::ZERO);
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
        if has_effect && self.groups.iter().flatten().count() >= MAX_LAYERS {
            self.canvas.budget.record_error(BudgetError::Complexity);
        }
        let needs_layer = self.canvas.budget.may_continue() && has_effect;
        let compositing = Compositing { soft_mask, blend: to_skia_blend_mode(blend) };
        let group = needs_layer.then(|| TransparencyGroup {
            below: self.canvas.open_layer(),
            opacity,
            compositing,
        });
        self.groups.push(group);
    }

    fn pop_transparency_group(&mut self) {
        if let Some(TransparencyGroup { below, opacity, compositing }) = self.groups.pop().flatten()
        {
            self.canvas.close_layer(below, opacity, &compositing);
        }
    }
}

/// Draws a soft mask or the tiles of a pattern on a canvas of their own.
pub(super) fn draw_nested(canvas: Canvas, drawing: NestedDrawing) -> Canvas {
    let mut renderer = PageRenderer::new(canvas);
    match drawing {
        NestedDrawing::SoftMask(mask) => mask.interpret(&mut renderer),
        NestedDrawing::Tiles { pattern, placements, is_stroke } => {
            for &placement in placements {
                pattern.interpret(&mut renderer, placement, is_stroke);
            }
        }
    }
    renderer.canvas
}

/// The character that a glyph's text consists of, if there is exactly one.
fn single_character(text: BfString) -> Option<char> {
    match text {
        BfString::Char(symbol) => Some(symbol),
        BfString::String(text) => text.parse().ok(),
    }
}

fn to_skia_blend_mode(mode: BlendMode) -> tiny_skia::BlendMode {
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
