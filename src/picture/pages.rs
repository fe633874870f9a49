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

/// How long the decoder may take over one page.
const PATIENCE: Duration = Duration::from_secs(20);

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
    #[error("a page took more than {} seconds to draw; take a screenshot of the grid", PATIENCE.as_secs())]
    Slow,
}

type Page = Result<Picture, Trouble>;

/// The pages in order, up to the first trouble.
pub(crate) struct Pages(Option<Receiver<Option<Page>>>);

impl Pages {
    pub(crate) fn of(bytes: Vec<u8>) -> std::io::Result<Self> {
        Ok(Self(Some(isolation::spawn(move |send| send_pages(bytes, send))?)))
    }
}

impl Iterator for Pages {
    type Item = Page;

    fn next(&mut self) -> Option<Page> {
        let receiver = self.0.take()?;
        let page = match receiver.recv_timeout(PATIENCE) {
            Ok(page) => page?,
            Err(RecvTimeoutError::Timeout) => Err(Trouble::Slow),
            Err(RecvTimeoutError::Disconnected) => {
                Err(Trouble::Damaged("the decoder gave up".into()))
            }
        };
        self.0 = page.is_ok().then_some(receiver);
        Some(page)
    }
}

/// `None` follows the last page, which tells the end from a panic.
fn send_pages(bytes: Vec<u8>, sender: &dyn Fn(Option<Page>) -> bool) {
    let send = |page: Picture| sender(Some(Ok(page)));
    let end = match bytes {
        #[cfg(feature = "pdf")]
        _ if bytes.starts_with(b"%PDF") => super::pdf::draw(bytes, send).err(),
        _ => super::bitmap::decode(&bytes).map(send).err(),
    };
    sender(end.map(Err));
}

pub(super) fn check_size(width: u64, height: u64) -> Result<(), Trouble> {
    let fits = width.saturating_mul(height) <= MOST_PIXELS;
    fits.then_some(()).ok_or(Trouble::TooManyPixels(width, height))
}
