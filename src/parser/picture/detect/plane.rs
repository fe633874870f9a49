//! Grey pixels at a chosen scale, and values between pixels.

use super::picture::Picture;
use super::point::Point;

pub(super) struct Plane {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pixels: Vec<u8>,
    /// How many of the picture's pixels lie along one of these.
    pub(super) scale: usize,
}

impl Plane {
    pub(super) fn of(picture: &Picture) -> Self {
        // The usual weights of brightness, in sixteenths.
        let grey = |&[red, green, blue]: &[u8; 3]| {
            ((5 * u16::from(red) + 9 * u16::from(green) + 2 * u16::from(blue)) / 16) as u8
        };
        let pixels = picture.pixels().iter().map(grey).collect();
        Self { width: picture.width(), height: picture.height(), pixels, scale: 1 }
    }

    /// Each pixel is the mean of a square of these. The plane must be as large as one such square.
    pub(super) fn shrunk(&self, factor: usize) -> Self {
        if factor == 1 {
            return Self { pixels: self.pixels.clone(), ..*self };
        }
        let (width, height) = (self.width / factor, self.height / factor);
        let mut pixels = Vec::with_capacity(width * height);
        let (mut sums, share) = (vec![0_u32; self.width], 1.0 / factor.pow(2) as f32);
        for band in self.pixels.chunks_exact(self.width * factor) {
            sums.fill(0);
            for row in band.chunks_exact(self.width) {
                sums.iter_mut().zip(row).for_each(|(sum, &pixel)| *sum += u32::from(pixel));
            }
            let mean = |sums: &[u32]| (sums.iter().sum::<u32>() as f32 * share + 0.5) as u8;
            pixels.extend(sums.chunks_exact(factor).map(mean));
        }
        Self { width, height, pixels, scale: self.scale * factor }
    }

    /// How much darker each pixel is than the lightest near it. That marks a dark line, both flanks
    /// of a light one, and one side of a change in colour.
    pub(super) fn edges(&self) -> Self {
        const REACH: usize = 2;
        let spread = |pixels: &[u8], step: usize| {
            let mut lightest = pixels.to_vec();
            let raise = |(own, &other): (&mut u8, &u8)| *own = other.max(*own);
            for shift in (1..=REACH).map(|it| (it * step).min(pixels.len())) {
                lightest[shift..].iter_mut().zip(pixels).for_each(raise);
                lightest.iter_mut().zip(&pixels[shift..]).for_each(raise);
            }
            lightest
        };
        let rows =
            self.pixels.chunks(self.width).map(|row| spread(row, 1)).collect::<Vec<_>>().concat();
        let mut pixels = spread(&rows, self.width);
        pixels.iter_mut().zip(&self.pixels).for_each(|(lightest, own)| *lightest -= own);
        Self { pixels, ..*self }
    }

    /// Whether a place in the picture lies on this plane.
    pub(super) fn holds(&self, place: Point) -> bool {
        let is_within = |at: f32, length: usize| (0.0..(length * self.scale) as f32).contains(&at);
        is_within(place.x, self.width) && is_within(place.y, self.height)
    }

    /// The grey at a place in the picture.
    pub(super) fn at(&self, place: Point) -> f32 {
        let place = place * (1.0 / self.scale as f32);
        let [grey] = interpolate(self.pixels.as_chunks().0, (self.width, self.height), place);
        grey
    }
}

/// The blend of the four pixels around a place. Past an edge, the pixels of that edge go on.
#[inline]
pub(super) fn interpolate<const N: usize>(
    pixels: &[[u8; N]],
    (width, height): (usize, usize),
    place: Point,
) -> [f32; N] {
    let neighbours = |at: f32, length: usize| {
        let at = (at - 0.5).clamp(0.0, (length - 1) as f32);
        let before = at as u32;
        (before as usize, (before as usize + 1).min(length - 1), at - before as f32)
    };
    let ((left, right, across), (top, bottom, down)) =
        (neighbours(place.x, width), neighbours(place.y, height));
    let (above, below) = (&pixels[top * width..], &pixels[bottom * width..]);
    let blend = |from: f32, to: f32, share: f32| from + (to - from) * share;
    let mut colour = [0.0; N];
    for (nth, channel) in colour.iter_mut().enumerate() {
        let along = |row: &[[u8; N]]| blend(row[left][nth].into(), row[right][nth].into(), across);
        *channel = blend(along(above), along(below), down);
    }
    colour
}
