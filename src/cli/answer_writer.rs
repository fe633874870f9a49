//! Where a command puts the answers to a batch.

use std::sync::Arc;

use sudoku::parser::Event;
use sudoku::{Alphabet, Grid, Puzzle};

use super::answer::Answer;
use super::input::{Batch, Source};
use super::pipeline::{MemorySize, SendEarly};
use super::render::{Chunk, ChunkItem, Renderer, Subject};
use super::status::Status;

/// A chunk is sent on when it passes this, so that a long list of answers needs no more memory.
const MAX_CHUNK_BYTES: usize = 1 << 20;

/// Renders each answer as it is given, and whatever lies between the puzzles of the batch.
pub(crate) struct AnswerWriter<'a> {
    chunk: Chunk,
    /// The puzzle whose answer is due.
    subject: Option<Subject<'a>>,
    sources: std::vec::IntoIter<(&'a Arc<Source>, &'a [Event])>,
    current_source: Option<(&'a Source, std::slice::Iter<'a, Event>)>,
    is_only_puzzle: bool,
    renderer: &'a Renderer,
    send_early: SendEarly<'a, Chunk>,
}

impl<'a> AnswerWriter<'a> {
    pub(crate) fn new(
        batch: &'a Batch,
        renderer: &'a Renderer,
        send_early: SendEarly<'a, Chunk>,
    ) -> Self {
        let mut answers = Self {
            chunk: renderer.chunk_for(batch.len()),
            subject: None,
            sources: batch.by_source().collect::<Vec<_>>().into_iter(),
            current_source: None,
            is_only_puzzle: batch.is_only_puzzle,
            renderer,
            send_early,
        };
        answers.go_to_next_puzzle();
        answers
    }

    /// Takes the answer to the next puzzle, or the last of its list.
    #[inline(always)]
    pub(crate) fn push(&mut self, answer: &Answer) {
        let subject = self.subject.as_ref().expect("a puzzle for each answer");
        self.renderer.render(&mut self.chunk, subject, answer, true);
        self.go_to_next_puzzle();
    }

    /// The same, with a puzzle that was made of the next in its place.
    pub(crate) fn push_for_puzzle(
        &mut self,
        puzzle: &Puzzle,
        alphabet: &Alphabet,
        answer: &Answer,
    ) {
        let subject = self.subject.as_ref().expect("a puzzle for each answer");
        self.renderer.render(&mut self.chunk, &subject.with_puzzle(puzzle, alphabet), answer, true);
        self.go_to_next_puzzle();
    }

    /// Has the next answer dropped if an earlier one had the same identity.
    pub(crate) fn deduplicate_next(&mut self, digest: [u64; 2]) {
        self.chunk.items.push(ChunkItem::Digest(digest));
    }

    /// Like `give`, for a puzzle that is solved, which is most often all that there is to say.
    #[inline(always)]
    pub(crate) fn push_solution(&mut self, solution: &Grid) {
        match &self.subject {
            Some(subject) if self.renderer.writes_only_cells(subject) => {
                self.chunk.add_solved_line(subject, solution);
                self.go_to_next_puzzle();
            }
            _ => self.push(&Answer::from_solution(Status::Solved, solution.clone())),
        }
    }

    /// Whether the next puzzle was typed at the terminal.
    pub(crate) fn is_terminal_input(&self) -> bool {
        self.current_source.as_ref().is_some_and(|(source, _)| source.is_terminal_input())
    }

    /// Says that the next puzzle gets a list of answers.
    pub(crate) fn start_list(&mut self) {
        if let Some(subject) = &self.subject {
            self.renderer.start_list(&mut self.chunk, subject);
        }
    }

    /// Takes an answer of a list that goes on. There may be millions.
    pub(crate) fn push_list_item(&mut self, answer: &Answer) {
        let subject = self.subject.as_ref().expect("a puzzle for each answer");
        self.renderer.render(&mut self.chunk, subject, answer, false);
        if self.chunk.memory_size() > MAX_CHUNK_BYTES {
            self.flush();
        }
    }

    /// Has the answers so far written, since the next may take long.
    pub(crate) fn flush(&mut self) {
        if self.subject.is_some() {
            (self.send_early)(std::mem::take(&mut self.chunk));
        }
    }

    pub(crate) fn finish(self) -> Chunk {
        assert!(self.subject.is_none(), "an answer for each puzzle");
        self.chunk
    }

    #[inline(always)]
    fn go_to_next_puzzle(&mut self) {
        loop {
            match self
                .current_source
                .as_mut()
                .and_then(|(source, events)| Some((*source, events.next()?)))
            {
                Some((source, Event::Puzzle(entry))) => {
                    self.subject = Some(Subject::from_entry(
                        source,
                        entry,
                        self.is_only_puzzle,
                        self.renderer.keeps,
                    ));
                    return;
                }
                Some((source, other)) => self.renderer.render_other(&mut self.chunk, source, other),
                None => {
                    let Some((source, events)) = self.sources.next() else {
                        self.subject = None;
                        return;
                    };
                    self.chunk.items.push(ChunkItem::Source(source.clone()));
                    self.current_source = Some((source, events.iter()));
                }
            }
        }
    }
}
