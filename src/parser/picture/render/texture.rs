//! What fills a shape with more than one colour: an image, a shading or a repeated tile.

use std::borrow::Cow;
use std::ops::Range;

use hayro_interpret::kurbo::{Affine, Rect, Size, Vec2};
use hayro_interpret::pattern::{ShadingPattern, TilingPattern};
use hayro_interpret::util::x_y_advances;
use hayro_interpret::{ImageData, LumaData};
use tiny_skia::{ColorU8, FilterQuality, Pattern, Pixmap, Shader, SpreadMode};

use super::outline::transform;

/// A shading is smooth, so it is sampled at no more than this many points a side and then enlarged.
const SHADING_SIDE: f64 = 64.0;

const MAX_TILE_SIDE: f64 = 4000.0;

/// Tiles may overlap. Along each axis, at most this many are drawn at one place.
const MAX_OVERLAPPING_TILES: usize = 8;

/// An image, and how it is mapped onto the page.
pub(super) struct Texture {
    pub(super) pixmap: Pixmap,
    /// The transform from the texture's pixels to the page's.
    pub(super) to_page: Affine,
    /// How the texture continues beyond its edges.
    pub(super) spread: SpreadMode,
    pub(super) opacity: f32,
}

impl Texture {
    pub(super) fn new(pixmap: Pixmap, to_page: Affine) -> Self {
        Self { pixmap, to_page, spread: SpreadMode::Pad, opacity: 1.0 }
    }

    pub(super) fn shader(&self) -> Shader<'_> {
        let Self { pixmap, to_page, spread, opacity } = self;
        // Bilinear filtering takes time, and it would only blur a texture that is upright and
        // already has the scale of the page.
        let [across, skew, _, down, ..] = to_page.as_coeffs().map(f64::abs);
        let is_to_scale = skew == 0.0 && (across - 1.0).abs() + (down - 1.0).abs() < 0.01;
        let quality = if is_to_scale { FilterQuality::Nearest } else { FilterQuality::Bilinear };
        Pattern::new(pixmap.as_ref(), *spread, quality, *opacity, transform(*to_page))
    }

    /// The texture of an image, scaled down to no more pixels than it covers on the page. The mask
    /// may have a different size from the image.
    pub(super) fn from_image(
        image: ImageData,
        mask: Option<LumaData>,
        to_page: Affine,
    ) -> Option<Self> {
        let image_size = (image.width(), image.height());
        let (across, down) = image.scale_factors();
        let whole =
            Vec2::new((image_size.0 as f32 * across).into(), (image_size.1 as f32 * down).into());
        let to_page = to_page.pre_scale_non_uniform(whole.x, whole.y);
        let (across, down) = x_y_advances(&to_page);
        let mask_size = mask.as_ref().map_or(image_size, |mask| (mask.width, mask.height));
        let width = image_size.0.max(mask_size.0).min(across.length().ceil() as u32);
        let height = image_size.1.max(mask_size.1).min(down.length().ceil() as u32);

        let mut pixmap = Pixmap::new(width, height)?;
        let pixels = pixmap.data_mut().as_chunks_mut().0.iter_mut();
        match image {
            ImageData::Rgb(image) => {
                for (pixel, &[red, green, blue]) in
                    pixels.zip(&*resized(&image.data, image_size, (width, height)))
                {
                    *pixel = [red, green, blue, u8::MAX];
                }
            }
            ImageData::Luma(image) => {
                for (pixel, &[grey]) in
                    pixels.zip(&*resized(&image.data, image_size, (width, height)))
                {
                    *pixel = [grey, grey, grey, u8::MAX];
                }
            }
        }
        if let Some(mask) = mask {
            let mask = resized(&mask.data, mask_size, (width, height));
            for (pixel, &[alpha]) in pixmap.pixels_mut().iter_mut().zip(&*mask) {
                *pixel = ColorU8::from_rgba(pixel.red(), pixel.green(), pixel.blue(), alpha)
                    .premultiply();
            }
        }
        let to_page =
            to_page.pre_scale_non_uniform(1.0 / f64::from(width), 1.0 / f64::from(height));
        Some(Self::new(pixmap, to_page))
    }

    /// The part of a shading that lies in an area of the page.
    pub(super) fn from_shading(shading: &ShadingPattern, area: Rect) -> Option<Self> {
        let scale = (SHADING_SIDE / area.size().max_side()).min(1.0);
        let samples = shading.encode().render_texture(area, scale as f32);
        let mut pixmap = Pixmap::new(samples.width, samples.height)?;
        for (pixel, sample) in pixmap.pixels_mut().iter_mut().zip(samples.data.as_chunks().0) {
            let &[red, green, blue, alpha] = sample;
            *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        }
        Some(Self::new(pixmap, samples.transform))
    }

    /// One period of a tiling, or as much of it as shows in an area of the page.
    ///
    /// `draw` is given a size in pixels and the transform of each tile that reaches into it.
    pub(super) fn from_tiling(
        tiling: &TilingPattern,
        area: Rect,
        draw: impl FnOnce(Size, &[Affine]) -> Pixmap,
    ) -> Self {
        let shown = tiling.matrix.inverse().transform_rect_bbox(area);
        let step = Vec2::new(tiling.x_step.abs().into(), tiling.y_step.abs().into());
        let period = shown.with_size((shown.width().min(step.x), shown.height().min(step.y)));
        let (across, down) = x_y_advances(&tiling.matrix);
        let size = Size::new(period.width() * across.length(), period.height() * down.length())
            .ceil()
            .clamp(Size::new(1.0, 1.0), Size::new(MAX_TILE_SIDE, MAX_TILE_SIDE));
        let to_pixels = Affine::translate(-period.origin().to_vec2())
            .then_scale_non_uniform(size.width / period.width(), size.height / period.height());

        let offsets = |low: f64, high: f64, step: f64| {
            let numbers = (low / step).ceil() as i32..=(high / step).floor() as i32;
            numbers.take(MAX_OVERLAPPING_TILES).map(move |index| f64::from(index) * step)
        };
        let tile = tiling.bbox.abs();
        let mut placements = Vec::new();
        for x in offsets(period.x0 - tile.x1, period.x1 - tile.x0, step.x) {
            for y in offsets(period.y0 - tile.y1, period.y1 - tile.y0, step.y) {
                placements.push(to_pixels.pre_translate(Vec2::new(x, y)));
            }
        }
        let pixmap = draw(size, &placements);
        let to_page = tiling.matrix * to_pixels.inverse();
        Self { pixmap, to_page, spread: SpreadMode::Repeat, opacity: tiling.opacity }
    }
}

/// Resizes an image with `N` bytes per pixel. Each new pixel is the mean of the old ones that it
/// covers.
fn resized<const N: usize>(bytes: &[u8], old: (u32, u32), new: (u32, u32)) -> Cow<'_, [[u8; N]]> {
    let pixels = bytes.as_chunks().0;
    if old == new {
        return pixels.into();
    }
    let spans = |old: u32, new: u32| -> Vec<Range<usize>> {
        let start = |index: u32| (u64::from(index) * u64::from(old) / u64::from(new)) as usize;
        (0..new).map(|index| start(index)..start(index + 1).max(start(index) + 1)).collect()
    };
    let columns = spans(old.0, new.0);
    let mut means = Vec::new();
    let mut sums = vec![0_u32; old.0 as usize * N];
    for rows in spans(old.1, new.1) {
        sums.fill(0);
        for row in bytes.chunks(sums.len()).skip(rows.start).take(rows.len()) {
            sums.iter_mut().zip(row).for_each(|(sum, &byte)| *sum += u32::from(byte));
        }
        means.extend(columns.iter().map(|columns| {
            let mut total = [0.0; N];
            let weight = 1.0 / (columns.len() * rows.len()) as f32;
            for sum in &sums.as_chunks::<N>().0[columns.clone()] {
                (0..N).for_each(|channel| total[channel] += sum[channel] as f32);
            }
            total.map(|total| (total * weight + 0.5) as u8)
        }));
    }
    means.into()
}
