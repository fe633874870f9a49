//! The limits of time and memory on the drawing of one page.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// The rasteriser cannot be interrupted. It needs memory for each segment or dash of a path, and
/// time for each pixel of its length.
pub(super) const MAX_SEGMENTS: usize = 200_000;
pub(super) const MAX_PATH_LENGTH: f64 = 2e6;

/// Each open layer takes as much memory as the page, and each clip up to a quarter of that.
pub(super) const MAX_LAYERS: usize = 16;

/// How long the interpreter may keep running after the time limit. Nothing is drawn in that period,
/// so it should finish quickly.
const GRACE_PERIOD: Duration = Duration::from_secs(2);

/// Why a page was not drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum BudgetError {
    Time,
    /// The page has a very long path, or too many layers.
    Complexity,
    /// The page has an image with too many pixels, of this width and height.
    Image(u64, u64),
}

/// The limits for one page, and the first one that was exceeded.
pub(crate) struct Budget {
    start: Instant,
    time_limit: Duration,
    max_pixels: u64,
    error: Cell<Option<BudgetError>>,
}

impl Budget {
    /// The time counts from now. No image may have more than `max_pixels`.
    pub(crate) fn new(time_limit: Duration, max_pixels: u64) -> Self {
        Self { start: Instant::now(), time_limit, max_pixels, error: Cell::new(None) }
    }

    /// Whether to go on drawing.
    ///
    /// # Panics
    /// If it is still called after the grace period. There is no other way to stop the interpreter.
    pub(super) fn may_continue(&self) -> bool {
        if let Some(overtime) = self.start.elapsed().checked_sub(self.time_limit) {
            assert!(overtime < GRACE_PERIOD, "the page goes on without end");
            self.record_error(BudgetError::Time);
        }
        self.error.get().is_none()
    }

    /// Records that a limit was exceeded, unless an earlier error is already recorded.
    pub(super) fn record_error(&self, error: BudgetError) {
        self.error.set(self.error.get().or(Some(error)));
    }

    pub(super) fn check_image(&self, width: u32, height: u32) {
        let (width, height) = (u64::from(width), u64::from(height));
        if width * height > self.max_pixels {
            self.record_error(BudgetError::Image(width, height));
        }
    }

    pub(super) fn result(&self) -> Result<(), BudgetError> {
        self.error.get().map_or(Ok(()), Err)
    }
}
