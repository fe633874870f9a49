//! The results of a batch, ready to be written.

use std::sync::Arc;

use sudoku::Grid;

use super::kept;
use super::lesson::Told;
use super::picture::Picture;
use super::subject::Subject;
use crate::cli::input::Source;
use crate::cli::pipeline::Weighed;
use crate::cli::status::{Exit, Remark, Status};

/// The text of the results, end to end, and what happened in which order.
#[derive(Default)]
pub(crate) struct Chunk {
    pub(crate) text: Vec<u8>,
    pub(crate) pieces: Vec<Piece>,
    picture_bytes: usize,
}

pub(crate) enum Piece {
    /// What follows comes from this input.
    Source(Arc<Source>),
    /// A blank line is due, if there is text on both sides.
    Gap,
    /// Where a result's text ends, and how it counts. The pictures and remarks after it are its own.
    Result(usize, Option<(Status, Exit)>),
    /// The next result is dropped if an earlier one had this digest.
    Identity([u64; 2]),
    Picture(Box<Picture>),
    /// Steps that wait for keys.
    Lesson(Box<[Told]>),
    /// It is worded, from its input's name, only if it is shown.
    Remark(Remark, Box<dyn FnOnce(&str) -> String + Send>),
    /// A field that was to be kept has no column.
    LostField,
    SkippedFile,
    SkippedPicture,
    FailedFile(Box<str>),
    /// The rest of the input could not be read.
    CutShort,
}

impl Weighed for Chunk {
    fn weight(&self) -> usize {
        size_of::<Self>() + self.text.len() + size_of_val(&self.pieces[..]) + self.picture_bytes
    }
}

impl Chunk {
    pub(super) fn new(results: usize, usual_length: usize) -> Self {
        let text = Vec::with_capacity(results * usual_length);
        Self { text, pieces: Vec::with_capacity(results + 1), picture_bytes: 0 }
    }

    #[inline(always)]
    pub(crate) fn end_result(&mut self, verdict: Option<(Status, Exit)>, is_block: bool) {
        // Unlike `push`, this builds the piece in place, which saves a tenth of an easy puzzle.
        self.pieces.resize_with(self.pieces.len() + 1, || Piece::Result(self.text.len(), verdict));
        self.pieces.extend(is_block.then_some(Piece::Gap));
    }

    /// Rendering an `Answer` would take nearly as long as solving an easy puzzle does.
    #[inline(always)]
    pub(crate) fn add_solved_line(&mut self, subject: &Subject, solution: &Grid) {
        subject.figure(subject.puzzle).filled(solution).append_line(&mut self.text);
        subject.kept.inspect(|kept| kept::append_line(&mut self.text, kept));
        self.text.push(b'\n');
        self.end_result(Some((Status::Solved, Exit::Success)), false);
    }

    pub(super) fn add_picture(&mut self, picture: Picture) {
        self.picture_bytes += picture.bytes;
        self.pieces.push(Piece::Picture(Box::new(picture)));
    }

    pub(super) fn add_remark(
        &mut self,
        kind: Remark,
        words: impl FnOnce(&str) -> String + Send + 'static,
    ) {
        self.pieces.push(Piece::Remark(kind, Box::new(words)));
    }
}
