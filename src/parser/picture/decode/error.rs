//! Why a picture cannot be decoded, and the limits on its size.

use std::time::Duration;

/// The largest photos that phones save by default have 50 million pixels.
pub(super) const MAX_PIXELS: u64 = 64_000_000;
pub(super) const MAX_BYTES: u64 = 4 * MAX_PIXELS;
pub(super) const MAX_PAGES: usize = 500;

/// Why a file, or the rest of its pages, cannot be decoded.
#[derive(Debug, thiserror::Error)]
#[cfg_attr(not(feature = "pdf"), allow(dead_code))]
pub(crate) enum DecodeError {
    #[error("this picture has {0} by {1} pixels, but at most {most} million pixels can be read; scale it down", most = MAX_PIXELS / 1_000_000)]
    TooManyPixels(u64, u64),
    #[error("this file expands to more than {} MB; save a smaller copy, or take a screenshot", MAX_BYTES / 1_000_000)]
    TooManyBytes,
    #[error(
        "this PDF has {0} pages, but at most {MAX_PAGES} can be read; split it into smaller files"
    )]
    TooManyPages(usize),
    #[error("this PDF is locked with a password; save an unlocked copy, or take a screenshot")]
    Locked,
    #[error("this file is damaged or cut short ({0}); save it again")]
    Damaged(String),
    #[error("this PDF has a page with too many shapes to draw; take a screenshot of the grid")]
    TooComplex,
    #[error("time ran out after {seconds} s on page {0}, and the rest was not read; allow more time, or take a screenshot of the grid", seconds = .1.as_secs_f64())]
    Timeout(usize, Duration),
}

/// Refuses an image with more than `MAX_PIXELS`.
pub(super) fn check_size(width: u64, height: u64) -> Result<(), DecodeError> {
    if width.saturating_mul(height) > MAX_PIXELS {
        return Err(DecodeError::TooManyPixels(width, height));
    }
    Ok(())
}
