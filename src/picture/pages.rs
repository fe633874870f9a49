//! A file's pages as pixels.
//!
//! Decoders are other people's code at work on anyone's bytes. They run on a thread of their own,
//! so that one that panics or stalls costs its file and not the run.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::isolation;
use super::sight::Picture;

/// The largest photos that phones save by default have 50 million.
pub(super) const MOST_PIXELS: u64 = 64_000_000;
pub(super) const MOST_BYTES: u64 = 4 * MOST_PIXELS;
pub(super) const MOST_PAGES: usize = 500;

/// How long the decoder may take over one page, unless the caller sets a limit.
const USUAL_TIME: Duration = Duration::from_secs(20);

/// Why a file, or the rest of it, has no pixels.
#[derive(Debug, thiserror::Error)]
#[cfg_attr(not(feature = "pdf"), allow(dead_code))]
pub(crate) enum Trouble {
    #[error("this picture has {0} by {1} pixels, and at most {most} million are read; scale it down", most = MOST_PIXELS / 1_000_000)]
    TooManyPixels(u64, u64),
    #[error("this file expands to more than {} MB; save a smaller copy, or take a screenshot", MOST_BYTES / 1_000_000)]
    TooManyBytes,
    #[error("this PDF has {0} pages, and at most {MOST_PAGES} are read; split it")]
    TooManyPages(usize),
    #[error("this PDF is locked with a password; save an unlocked copy, or take a screenshot")]
    Locked,
    #[error("this file is damaged or cut short ({0}); save it again")]
    Damaged(String),
    #[error("this PDF has a page with too many shapes to draw; take a screenshot of the grid")]
    TooComplex,
    #[error("time ran out after {seconds} s on page {0}, and the rest is not read; allow more, or take a screenshot of the grid", seconds = .1.as_secs_f64())]
    Slow(usize, Duration),
}

type Page = Result<Picture, Trouble>;

/// The pages in order, up to the first trouble.
pub(crate) struct Pages {
    receiver: Option<Receiver<Option<Page>>>,
    time: Duration,
    /// How many have been asked for.
    count: usize,
}

impl Pages {
    /// The `timeout` is for each page of a PDF. Any other picture takes a time that its size bounds.
    pub(crate) fn of(bytes: Vec<u8>, timeout: Option<Duration>) -> std::io::Result<Self> {
        let time = timeout.filter(|_| is_pdf(&bytes)).unwrap_or(USUAL_TIME);
        let receiver = isolation::spawn(move |send| send_pages(bytes, time, send))?;
        Ok(Self { receiver: Some(receiver), time, count: 0 })
    }
}

impl Iterator for Pages {
    type Item = Page;

    fn next(&mut self) -> Option<Page> {
        let receiver = self.receiver.take()?;
        self.count += 1;
        let page = match receiver.recv_timeout(self.time) {
            Ok(page) => page?,
            Err(RecvTimeoutError::Timeout) => Err(Trouble::Slow(self.count, self.time)),
            Err(RecvTimeoutError::Disconnected) => {
                Err(Trouble::Damaged("the decoder gave up".into()))
            }
        };
        self.receiver = page.is_ok().then_some(receiver);
        Some(page)
    }
}

fn is_pdf(bytes: &[u8]) -> bool {
    bytes.starts_with(b"%PDF")
}

/// `None` follows the last page, which tells the end from a panic.
#[cfg_attr(not(feature = "pdf"), allow(unused_variables))]
fn send_pages(bytes: Vec<u8>, time: Duration, sender: &dyn Fn(Option<Page>) -> bool) {
    let send = |page: Picture| sender(Some(Ok(page)));
    let end = match bytes {
        #[cfg(feature = "pdf")]
        _ if is_pdf(&bytes) => super::pdf::draw(bytes, time, send).err(),
        _ => super::bitmap::decode(&bytes).map(send).err(),
    };
    sender(end.map(Err));
}

pub(super) fn check_size(width: u64, height: u64) -> Result<(), Trouble> {
    let fits = width.saturating_mul(height) <= MOST_PIXELS;
    fits.then_some(()).ok_or(Trouble::TooManyPixels(width, height))
}
