//! A greyscale image at a chosen scale, and bilinear interpolation.

use super::picture::Picture;
use super::point::Point;

/// One byte for each pixel, row by row. Points are always given in the pixels of the original
/// picture, whatever the scale.
pub(super) struct GreyImage {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pixels: Vec<u8>,
    /// The side of one pixel, in pixels of the original picture.
    pub(super) scale: usize,
}

impl GreyImage {
    pub(super) fn from_picture(picture: &Picture) -> Self {
        // The usual weights of luma, in sixteenths.
        let grey = |&[red, green, blue]: &[u8; 3]| {
            ((5 * u16::from(red) + 9 * u16::from(green) + 2 * u16::from(blue)) / 16) as u8
        };
        let pixels = picture.pixels().iter().map(grey).collect();
        Self { width: picture.width(), height: picture.height(), pixels, scale: 1 }
    }

    /// Scales the image down with a box filter. Each side must have at least `factor` pixels.
    pub(super) fn downscaled(&self, factor: usize) -> Self {
        if factor == 1 {
            return Self { pixels: self.pixels.clone(), ..*self };
        }
        let (width, height) = (self.width / factor, self.height / factor);
        let mut pixels = Vec::with_capacity(width * height);
        let mut sums = vec![0_u32; self.width];
        let weight = 1.0 / factor.pow(2) as f32;
        for band in self.pixels.chunks_exact(self.width * factor) {
            sums.fill(0);
            for row in band.chunks_exact(self.width) {
                sums.iter_mut().zip(row).for_each(|(sum, &pixel)| *sum += u32::from(pixel));
            }
            let mean = |sums: &[u32]| (sums.iter().sum::<u32>() as f32 * weight + 0.5) as u8;
            pixels.extend(sums.chunks_exact(factor).map(mean));
        }
        Self { width, height, pixels, scale: self.scale * factor }
    }

    /// The edge image: how much darker each pixel is than the lightest pixel near it. This marks a
    /// dark line, both sides of a light line, and one side of a change in colour.
    pub(super) fn edges(&self) -> Self {
        const RADIUS: usize = 2;
        let dilate = |pixels: &[u8], step: usize| {
            let mut lightest = pixels.to_vec();
            let raise = |(pixel, &other): (&mut u8, &u8)| *pixel = other.max(*pixel);
            for shift in (1..=RADIUS).map(|distance| (distance * step).min(pixels.len())) {
                lightest[shift..].iter_mut().zip(pixels).for_each(raise);
                lightest.iter_mut().zip(&pixels[shift..]).for_each(raise);
            }
            lightest
        };
        let rows =
            self.pixels.chunks(self.width).map(|row| dilate(row, 1)).collect::<Vec<_>>().concat();
        let mut pixels = dilate(&rows, self.width);
        pixels.iter_mut().zip(&self.pixels).for_each(|(lightest, pixel)| *lightest -= pixel);
        Self { pixels, ..*self }
    }

    /// Whether a point of the picture lies within this image.
    pub(super) fn contains(&self, point: Point) -> bool {
        let is_within = |coordinate: f32, length: usize| {
            (0.0..(length * self.scale) as f32).contains(&coordinate)
        };
        is_within(point.x, self.width) && is_within(point.y, self.height)
    }

    /// The grey level at a point of the picture.
    pub(super) fn sample(&self, point: Point) -> f32 {
        let point = point * (1.0 / self.scale as f32);
        let [grey] = interpolate(self.pixels.as_chunks().0, (self.width, self.height), point);
        grey
    }
}

/// Interpolates bilinearly between the four pixels around a point. A point outside the image is
/// clamped to its border.
#[inline]
pub(super) fn interpolate<const N: usize>(
    pixels: &[[u8; N]],
    (width, height): (usize, usize),
    point: Point,
) -> [f32; N] {
    let neighbours = |coordinate: f32, length: usize| {
        let coordinate = (coordinate - 0.5).clamp(0.0, (length - 1) as f32);
        let before = coordinate as u32;
        (before as usize, (before as usize + 1).min(length - 1), coordinate - before as f32)
    };
    let ((left, right, across), (top, bottom, down)) =
        (neighbours(point.x, width), neighbours(point.y, height));
    let (above, below) = (&pixels[top * width..], &pixels[bottom * width..]);
    let blend = |from: f32, to: f32, fraction: f32| from + (to - from) * fraction;
    let mut colour = [0.0; N];
    for (index, channel) in colour.iter_mut().enumerate() {
        let along =
            |row: &[[u8; N]]| blend(row[left][index].into(), row[right][index].into(), across);
        *channel = blend(along(above), along(below), down);
    }
    colour
}
