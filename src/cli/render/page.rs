//! The results of a batch, ready to be written.

use std::sync::Arc;

use super::picture::Picture;
use crate::cli::input::Source;
use crate::cli::pipeline::Weighed;
use crate::cli::status::{Exit, Status, Warning};

/// Room for a line of 81 cells.
const USUAL_RESULT: usize = 82;

/// How a puzzle counts in the summary and in the exit status.
type Verdict = (Status, Exit);

/// The text of the results, end to end, and what happened in which order.
#[derive(Default)]
pub(crate) struct Page {
    pub(crate) text: Vec<u8>,
    pub(crate) pieces: Vec<Piece>,
    picture_bytes: usize,
}

pub(crate) enum Piece {
    /// What follows comes from this input.
    Source(Arc<Source>),
    /// A blank line is due, if there is text on both sides.
    Gap,
    /// A result whose text ends here. The pictures and remarks after it belong to it.
    Result {
        end: usize,
        verdict: Option<Verdict>,
    },
    Picture(Box<Picture>),
    /// A warning, or else an error. It is worded, from its input's name, only if it is shown.
    Remark(Option<Warning>, Box<dyn FnOnce(&str) -> String + Send>),
    SkippedFile,
    FailedFile,
    /// The rest of the input could not be read.
    CutShort,
}

impl Weighed for Page {
    fn weight(&self) -> usize {
        size_of::<Self>() + self.text.len() + size_of_val(&self.pieces[..]) + self.picture_bytes
    }
}

impl Page {
    pub(crate) fn new(results: usize) -> Self {
        let text = Vec::with_capacity(results * USUAL_RESULT);
        Self { text, pieces: Vec::with_capacity(results + 1), picture_bytes: 0 }
    }

    #[inline]
    pub(crate) fn push(&mut self, piece: Piece) {
        self.pieces.push(piece);
    }

    #[inline(always)]
    pub(super) fn result(&mut self, verdict: Option<Verdict>, append: impl FnOnce(&mut Vec<u8>)) {
        append(&mut self.text);
        self.push(Piece::Result { end: self.text.len(), verdict });
    }

    /// A result that shows nothing.
    pub(crate) fn count_only(&mut self, status: Status) {
        self.result(Some((status, status.exit())), |_| ());
    }

    pub(super) fn result_apart(
        &mut self,
        verdict: Option<Verdict>,
        append: impl FnOnce(&mut Vec<u8>),
    ) {
        self.push(Piece::Gap);
        self.result(verdict, append);
        self.push(Piece::Gap);
    }

    pub(super) fn picture(&mut self, picture: Picture) {
        self.picture_bytes += picture.bytes();
        self.push(Piece::Picture(Box::new(picture)));
    }

    pub(super) fn remark(
        &mut self,
        warning: Option<Warning>,
        words: impl FnOnce(&str) -> String + Send + 'static,
    ) {
        self.push(Piece::Remark(warning, Box::new(words)));
    }
}
