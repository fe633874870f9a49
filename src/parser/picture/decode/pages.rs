//! A file's pages as pixels.
//!
//! The decoders are third-party code that runs on untrusted bytes. They get their own thread, so
//! that a panic or a stall fails only that file and not the whole run.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::error::DecodeError;
use super::isolation;
use crate::parser::picture::detect::Picture;

/// How long the decoder may take over one page, unless the caller sets a limit.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(20);

type Page = Result<Picture, DecodeError>;

/// The pages in order, up to the first error.
pub(crate) struct Pages {
    receiver: Option<Receiver<Option<Page>>>,
    time_limit: Duration,
    /// The number of pages that have been requested.
    count: usize,
}

impl Pages {
    /// Starts decoding. The `timeout` applies to each page of a PDF. Other formats get the default,
    /// since their size bounds the time that they take.
    pub(crate) fn decode(bytes: Vec<u8>, timeout: Option<Duration>) -> std::io::Result<Self> {
        let time_limit = timeout.filter(|_| is_pdf(&bytes)).unwrap_or(DEFAULT_TIME_LIMIT);
        let receiver = isolation::spawn(move |send| send_pages(bytes, time_limit, send))?;
        Ok(Self { receiver: Some(receiver), time_limit, count: 0 })
    }
}

impl Iterator for Pages {
    type Item = Page;

    fn next(&mut self) -> Option<Page> {
        let receiver = self.receiver.take()?;
        self.count += 1;
        let page = match receiver.recv_timeout(self.time_limit) {
            Ok(page) => page?,
            Err(RecvTimeoutError::Timeout) => {
                Err(DecodeError::Timeout(self.count, self.time_limit))
            }
            Err(RecvTimeoutError::Disconnected) => {
                Err(DecodeError::Damaged("it could not be decoded".into()))
            }
        };
        self.receiver = page.is_ok().then_some(receiver);
        Some(page)
    }
}

fn is_pdf(bytes: &[u8]) -> bool {
    bytes.starts_with(b"%PDF")
}

/// Sends each page, and then either an error or `None`. The `None` lets the receiver distinguish
/// the end of the file from a panic.
#[cfg_attr(not(feature = "pdf"), allow(unused_variables))]
fn send_pages(bytes: Vec<u8>, time_limit: Duration, sender: &dyn Fn(Option<Page>) -> bool) {
    let send = |page: Picture| sender(Some(Ok(page)));
    let end = match bytes {
        #[cfg(feature = "pdf")]
        _ if is_pdf(&bytes) => super::pdf::draw(bytes, time_limit, send).err(),
        _ => super::bitmap::decode(&bytes).map(send).err(),
    };
    sender(end.map(Err));
}
