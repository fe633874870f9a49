//! The results of a batch, ready to be written.

use std::sync::Arc;

use sudoku::Grid;

use super::kept;
use super::paged_steps::PagedStep;
use super::picture::Picture;
use super::subject::Subject;
use crate::cli::input::Source;
use crate::cli::pipeline::MemorySize;
use crate::cli::status::{Exit, MessageKind, Status};

/// The text of the results, end to end, and what happened in which order.
#[derive(Default)]
pub(crate) struct Chunk {
    pub(crate) text: Vec<u8>,
    pub(crate) items: Vec<ChunkItem>,
    picture_bytes: usize,
}

pub(crate) enum ChunkItem {
    /// What follows comes from this input.
    Source(Arc<Source>),
    /// A blank line is due, if there is text on both sides.
    BlankLine,
    /// Where a result's text ends, and how it counts. The pictures and remarks after it are its own.
    Result(usize, Option<(Status, Exit)>),
    /// The next result is dropped if an earlier one had this digest.
    Digest([u64; 2]),
    Picture(Box<Picture>),
    /// Steps that wait for keys.
    PagedSteps(Box<[PagedStep]>),
    /// It is worded, from its input's name, only if it is shown.
    Message(MessageKind, Box<dyn FnOnce(&str) -> String + Send>),
    /// A field that was to be kept has no column.
    FieldNotKept,
    SkippedFile,
    SkippedPicture,
    FailedFile(Box<str>),
    /// The rest of the input could not be read.
    Truncated,
}

impl MemorySize for Chunk {
    fn memory_size(&self) -> usize {
        size_of::<Self>() + self.text.len() + size_of_val(&self.items[..]) + self.picture_bytes
    }
}

impl Chunk {
    pub(super) fn new(results: usize, usual_length: usize) -> Self {
        let text = Vec::with_capacity(results * usual_length);
        Self { text, items: Vec::with_capacity(results + 1), picture_bytes: 0 }
    }

    #[inline(always)]
    pub(crate) fn end_result(&mut self, outcome: Option<(Status, Exit)>, is_block: bool) {
        // Unlike `push`, this builds the piece in place, which saves a tenth of an easy puzzle.
        self.items
            .resize_with(self.items.len() + 1, || ChunkItem::Result(self.text.len(), outcome));
        if is_block {
            self.items.push(ChunkItem::BlankLine);
        }
    }

    /// Rendering an `Answer` would take nearly as long as solving an easy puzzle does.
    #[inline(always)]
    pub(crate) fn add_solved_line(&mut self, subject: &Subject, solution: &Grid) {
        subject.figure(subject.puzzle).filled(solution).append_line(&mut self.text);
        if let Some(kept) = subject.kept {
            kept::append_line(&mut self.text, kept);
        }
        self.text.push(b'\n');
        self.end_result(Some((Status::Solved, Exit::Success)), false);
    }

    pub(super) fn add_picture(&mut self, picture: Picture) {
        self.picture_bytes += picture.bytes;
        self.items.push(ChunkItem::Picture(Box::new(picture)));
    }

    pub(super) fn add_message(
        &mut self,
        kind: MessageKind,
        make_text: impl FnOnce(&str) -> String + Send + 'static,
    ) {
        self.items.push(ChunkItem::Message(kind, Box::new(make_text)));
    }
}
