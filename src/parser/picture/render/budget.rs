//! The limits of time and memory on the drawing of one page.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// The rasteriser cannot be interrupted. It needs memory for each segment or dash of a path, and
/// time for each pixel of its length.
pub(super) const MOST_SEGMENTS: usize = 200_000;
pub(super) const LONGEST_PATH: f64 = 2e6;

/// Each open layer takes as much memory as the page, and each clip up to a quarter of that.
pub(super) const MOST_LAYERS: usize = 16;

/// How long the interpreter may go on after the time limit. Nothing is drawn then, so it is quick.
const GRACE: Duration = Duration::from_secs(2);

/// Why a page was not drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Excess {
    Time,
    /// It has a very long path, or very many layers.
    Complexity,
    /// It shows an image of this width and height.
    Image(u64, u64),
}

pub(crate) struct Budget {
    start: Instant,
    time: Duration,
    most_pixels: u64,
    excess: Cell<Option<Excess>>,
}

impl Budget {
    /// The time counts from now. No image may have more than `most_pixels`.
    pub(crate) fn new(time: Duration, most_pixels: u64) -> Self {
        Self { start: Instant::now(), time, most_pixels, excess: Cell::new(None) }
    }

    /// Whether to go on drawing.
    ///
    /// # Panics
    /// If it is still asked long after the time limit. There is no other way to stop the interpreter.
    pub(super) fn is_left(&self) -> bool {
        if let Some(overtime) = self.start.elapsed().checked_sub(self.time) {
            assert!(overtime < GRACE, "the page goes on without end");
            self.exceed(Excess::Time);
        }
        self.excess.get().is_none()
    }

    pub(super) fn exceed(&self, excess: Excess) {
        self.excess.set(self.excess.get().or(Some(excess)));
    }

    pub(super) fn check_image(&self, width: u32, height: u32) {
        let (width, height) = (u64::from(width), u64::from(height));
        if width * height > self.most_pixels {
            self.exceed(Excess::Image(width, height));
        }
    }

    pub(super) fn result(&self) -> Result<(), Excess> {
        self.excess.get().map_or(Ok(()), Err)
    }
}
