//! The results of a batch, ready to be written.

use std::borrow::Cow;
use std::sync::Arc;

use sudoku::Grid;

use super::kept;
use super::paged_steps::PagedStep;
use super::picture::Picture;
use super::subject::Subject;
use crate::cli::input::Source;
use crate::cli::pipeline::MemorySize;
use crate::cli::status::{Exit, MessageKind, Status};

/// The concatenated text of some results, and a list of items that describes it.
#[derive(Default)]
pub(crate) struct Chunk {
    pub(crate) text: Vec<u8>,
    pub(crate) items: Vec<ChunkItem>,
    picture_bytes: usize,
}

/// A boundary, picture or message that goes with the text. Items are in input order.
pub(crate) enum ChunkItem {
    /// The items that follow come from this input.
    Source(Arc<Source>),
    /// A blank line, which is written only if there is text before and after it.
    BlankLine,
    /// The offset in `text` where a result ends, and its outcome if it is to be counted. The
    /// pictures and messages that follow belong to this result.
    Result(usize, Option<(Status, Exit)>),
    /// A run of `count` solutions, each on a line, that ends at the offset `end` in `text`. They
    /// have no digests or messages, and no filter sees them.
    SolvedLines {
        end: usize,
        count: u64,
    },
    /// The next result is dropped if an earlier one had this digest.
    Digest([u64; 2]),
    Picture(Box<Picture>),
    /// Steps for the pager, which shows them as keys are pressed.
    PagedSteps(Box<[PagedStep]>),
    /// A message for standard error. The function builds the text from the input's name, and is
    /// called only if the message is shown.
    Message(MessageKind, Box<dyn FnOnce(&str) -> String + Send>),
    /// The message of an answer, with the line of its puzzle. Every puzzle of a long input may have
    /// one, so it is stored without a boxed closure.
    AnswerMessage(MessageKind, u64, Cow<'static, str>),
    /// A field could not be kept, because the CSV header has no column for it.
    FieldNotKept,
    /// A file in a folder has no puzzles.
    SkippedFile,
    /// A picture in a folder was not read, because `--pictures` is not set.
    SkippedPicture,
    /// The input could not be read, for this reason.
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

    /// Marks the end of a result. A block, which is a result of several lines, is followed by a
    /// blank line.
    #[inline(always)]
    pub(crate) fn end_result(&mut self, outcome: Option<(Status, Exit)>, is_block: bool) {
        let end = self.text.len();
        self.push_with(|| ChunkItem::Result(end, outcome));
        if is_block {
            self.items.push(ChunkItem::BlankLine);
        }
    }

    /// Adds an item. Unlike `Vec::push`, this builds it in place, which saves a tenth of the time for
    /// an easy puzzle.
    #[inline(always)]
    pub(super) fn push_with(&mut self, item: impl FnOnce() -> ChunkItem) {
        self.items.extend(std::iter::once_with(item));
    }

    /// Appends each solution on one line, and returns how many there were. This bypasses `Answer`,
    /// since rendering one takes nearly as long as solving an easy puzzle.
    #[inline(always)]
    pub(crate) fn add_solved_lines<'a>(
        &mut self,
        solved: impl Iterator<Item = (Subject<'a>, &'a Grid)>,
    ) -> usize {
        let mut count = 0;
        for (subject, solution) in solved {
            subject.figure(subject.puzzle).filled(solution).append_line(&mut self.text);
            if let Some(kept) = subject.kept {
                kept::append_line(&mut self.text, kept);
            }
            self.text.push(b'\n');
            count += 1;
        }
        if count > 0 {
            self.items.push(ChunkItem::SolvedLines { end: self.text.len(), count: count as u64 });
        }
        count
    }

    pub(super) fn add_picture(&mut self, picture: Picture) {
        self.picture_bytes += picture.bytes;
        self.items.push(ChunkItem::Picture(Box::new(picture)));
    }

    pub(crate) fn add_message(
        &mut self,
        kind: MessageKind,
        make_text: impl FnOnce(&str) -> String + Send + 'static,
    ) {
        self.items.push(ChunkItem::Message(kind, Box::new(make_text)));
    }
}
