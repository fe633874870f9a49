//! A file's pages as pixels.
//!
//! Decoders are other people's code at work on anyone's bytes. They run on a thread of their own,
//! so that one that panics or stalls costs its file and not the run.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::error::Trouble;
use super::isolation;
use crate::parser::picture::detect::Picture;

/// How long the decoder may take over one page, unless the caller sets a limit.
const USUAL_TIME: Duration = Duration::from_secs(20);

type Page = Result<Picture, Trouble>;

/// The pages in order, up to the first error.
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
