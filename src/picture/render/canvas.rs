//! The pixels of a page, and the drawing of what the interpreter finds on it.

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::kurbo::{Affine, BezPath, Rect, Size};
use hayro_interpret::pattern::Pattern;
use hayro_interpret::util::x_y_advances;
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageData, ImageDrawProps, LumaData,
    MaskType, Paint, RgbData, SoftMask,
};
use tiny_skia::{Color, Pixmap, Shader, Transform};

use super::Picture;
use super::clips::Clips;
use super::outline::Outline;
use super::texture::Texture;

pub(super) struct Canvas<'a> {
    layer: Layer,
    clips: Clips,
    /// The open transparency groups. One that changes nothing is `None`, and has no layer.
    groups: Vec<Option<Group<'a>>>,
}

struct Layer {
    pixmap: Pixmap,
    /// Nothing has been drawn outside this area.
    used: Option<Rect>,
}

/// Drawings that are laid on the page together, once all are made.
struct Group<'a> {
    below: Layer,
    opacity: f32,
    mask: Option<SoftMask<'a>>,
    blend: BlendMode,
}

impl Layer {
    fn transparent(width: u32, height: u32) -> Self {
        let pixmap = Pixmap::new(width.max(1), height.max(1));
        Self { pixmap: pixmap.expect("no side is longer than a page's"), used: None }
    }
}

impl<'a> Canvas<'a> {
    pub(super) fn white(width: u32, height: u32) -> Self {
        let mut canvas = Self::transparent(width, height);
        canvas.layer.pixmap.data_mut().fill(u8::MAX);
        canvas
    }

    fn transparent(width: u32, height: u32) -> Self {
        let layer = Layer::transparent(width, height);
        let size = Size::new(layer.pixmap.width().into(), layer.pixmap.height().into());
        Self { layer, clips: Clips::new(size.to_rect()), groups: Vec::new() }
    }

    pub(super) fn area(&self) -> Rect {
        self.clips.bounds()
    }

    pub(super) fn into_picture(self) -> Picture {
        let pixmap = self.layer.pixmap;
        let pixels = pixmap.data().as_chunks().0.iter();
        let pixels: Vec<[u8; 3]> =
            pixels.map(|&[red, green, blue, _]| [red, green, blue]).collect();
        Picture::new(pixmap.width() as usize, pixmap.height() as usize, pixels.into_flattened())
    }

    /// The pixels of a shape that the clips may let through.
    fn shown_part(&self, bounds: Rect) -> Option<Rect> {
        Some(bounds.expand().intersect(self.area())).filter(|part| part.area() > 0.0)
    }

    fn fill(&mut self, outline: &Outline, shader: Shader, blend: BlendMode) {
        let Some(part) = self.shown_part(outline.bounds()) else { return };
        let paint =
            tiny_skia::Paint { shader, blend_mode: blend_mode(blend), ..Default::default() };
        let mask = self.clips.mask_for(outline.bounds());
        self.layer.pixmap.fill_path(
            &outline.path,
            &paint,
            outline.rule,
            Transform::identity(),
            mask,
        );
        self.layer.used = Some(self.layer.used.map_or(part, |used| used.union(part)));
    }

    fn paint(&mut self, outline: &Outline, paint: &Paint<'a>, blend: BlendMode, is_stroke: bool) {
        match paint {
            Paint::Color(colour) => self.fill(outline, Shader::SolidColor(rgba(colour)), blend),
            Paint::Pattern(pattern) => {
                let part = self.shown_part(outline.bounds());
                if let Some(texture) = part.and_then(|part| pattern_in(pattern, part, is_stroke)) {
                    self.fill(outline, texture.shader(), blend);
                }
            }
        }
    }

    /// Fills the rectangle that an image covers.
    fn fill_image(&mut self, texture: &Texture) {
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
            self.fill(&outline, texture.shader(), BlendMode::Normal);
        }
    }

    /// A stencil is an image that only says where to paint.
    fn paint_stencil(&mut self, stencil: LumaData, paint: &Paint<'a>, to_page: Affine) {
        let colour = match paint {
            Paint::Color(colour) => colour.to_rgba().to_rgba8(),
            // A pattern is rare here, and its shape is all that a digit needs.
            Paint::Pattern(_) => [0, 0, 0, u8::MAX],
        };
        let (across, down) = stencil.scale_factors;
        let ink = RgbData {
            data: colour[..3].into(),
            width: 1,
            height: 1,
            interpolate: false,
            scale_factors: (stencil.width as f32 * across, stencil.height as f32 * down),
        };
        if let Some(texture) = Texture::of_image(ImageData::Rgb(ink), Some(stencil), to_page) {
            self.fill_image(&texture);
        }
    }
}

impl<'a> Device<'a> for Canvas<'a> {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let (rule, pen) = match mode {
            DrawMode::Fill(rule) => (Some(*rule), None),
            DrawMode::Stroke(pen) => (None, Some(pen)),
            DrawMode::FillAndStroke(rule, pen) => (Some(*rule), Some(pen)),
            DrawMode::Invisible => return,
        };
        let DrawProps { transform, paint, soft_mask, blend_mode } = props;
        // A soft mask applies to a group, which then does the blending.
        let (own_blend, group_blend) = match soft_mask {
            Some(_) => (BlendMode::Normal, blend_mode),
            None => (blend_mode, BlendMode::Normal),
        };
        self.push_transparency_group(1.0, soft_mask, group_blend);
        if let Some(outline) = rule.and_then(|rule| Outline::of_fill(path, rule, transform)) {
            self.paint(&outline, &paint, own_blend, false);
        }
        if let Some(outline) = pen.and_then(|pen| Outline::of_stroke(path, pen, transform)) {
            self.paint(&outline, &paint, own_blend, true);
        }
        self.pop_transparency_group();
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        for glyph in run.glyphs().iter().filter(|_| !matches!(mode, DrawMode::Invisible)) {
            match &**glyph {
                Glyph::Outline(shape) => {
                    self.draw_path(&(glyph.transform() * shape.outline()), props.clone(), mode)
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
        if self.shown_part(to_page.transform_rect_bbox(size.to_rect())).is_none() {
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
                        self.fill_image(&texture);
                    }
                };
                image.with_rgba(lay, wanted)
            }
        }
    }

    fn push_clip_path(&mut self, path: &ClipPath) {
        self.clips.push_path(path);
    }

    fn push_clip_rect(&mut self, rectangle: &Rect) {
        self.clips.push_rectangle(*rectangle);
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
    ) {
        let needs_layer = opacity < 1.0 || mask.is_some() || blend != BlendMode::Normal;
        let group = needs_layer.then(|| {
            let fresh = Layer::transparent(self.layer.pixmap.width(), self.layer.pixmap.height());
            Group { below: std::mem::replace(&mut self.layer, fresh), opacity, mask, blend }
        });
        self.groups.push(group);
    }

    fn pop_transparency_group(&mut self) {
        let Some(Group { below, opacity, mask, blend }) = self.groups.pop().flatten() else {
            return;
        };
        let Layer { mut pixmap, used } = std::mem::replace(&mut self.layer, below);
        let Some(used) = used else { return };
        if let Some(mask) = mask {
            apply_mask(&mut pixmap, used, &mask);
        }
        let texture = Texture { opacity, ..Texture::new(pixmap, Affine::IDENTITY) };
        if let Some(outline) = Outline::of_rectangle(used, Affine::IDENTITY) {
            self.fill(&outline, texture.shader(), blend);
        }
    }
}

/// Draws a soft mask, and fades each pixel of an area by how light or how opaque the mask is there.
fn apply_mask(pixmap: &mut Pixmap, area: Rect, mask: &SoftMask) {
    let mut canvas = Canvas::transparent(pixmap.width(), pixmap.height());
    canvas.push_clip_rect(&area);
    // The weights of red, green, blue and opacity, in 256ths.
    let weights: [u16; 4] = match mask.mask_type() {
        MaskType::Alpha => [0, 0, 0, 256],
        MaskType::Luminosity => {
            canvas.layer.pixmap.fill(rgba(&mask.background_color()));
            [77, 151, 28, 0]
        }
    };
    mask.interpret(&mut canvas);
    let mut shares: [u8; 256] = std::array::from_fn(|value| value as u8);
    mask.transfer_function().inspect(|function| function.apply_to(&mut shares));

    let width = pixmap.width() as usize;
    let pixels = pixmap.data_mut().as_chunks_mut::<4>().0;
    let drawn = canvas.layer.pixmap.data().as_chunks::<4>().0;
    for row in area.y0 as usize..area.y1 as usize {
        let span = row * width + area.x0 as usize..row * width + area.x1 as usize;
        for (pixel, drawn) in pixels[span.clone()].iter_mut().zip(&drawn[span]) {
            let value: u16 = (0..4).map(|nth| weights[nth] * u16::from(drawn[nth])).sum();
            let share = u16::from(shares[usize::from(value / 256)]);
            pixel.iter_mut().for_each(|byte| *byte = (u16::from(*byte) * share / 255) as u8);
        }
    }
}

/// The part of a pattern that lies in an area of the page.
fn pattern_in(pattern: &Pattern, area: Rect, is_stroke: bool) -> Option<Texture> {
    match pattern {
        Pattern::Shading(shading) => Texture::of_shading(shading, area),
        Pattern::Tiling(tiling) => Some(Texture::of_tiling(tiling, area, |size, places| {
            let mut canvas = Canvas::transparent(size.width as u32, size.height as u32);
            for &place in places {
                tiling.interpret(&mut canvas, place, is_stroke);
            }
            canvas.layer.pixmap
        })),
    }
}

fn rgba(colour: &hayro_interpret::color::Color) -> Color {
    let [red, green, blue, alpha] = colour.to_rgba().to_rgba8();
    Color::from_rgba8(red, green, blue, alpha)
}

fn blend_mode(mode: BlendMode) -> tiny_skia::BlendMode {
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
