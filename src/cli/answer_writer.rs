//! Takes a command's answers to a batch and renders them into a chunk.

use std::sync::Arc;

use sudoku::parser::Event;
use sudoku::{Alphabet, Grid, Puzzle};

use super::answer::Answer;
use super::input::{Batch, Source};
use super::pipeline::{MemorySize, SendEarly};
use super::render::{Chunk, ChunkItem, Renderer, Subject};
use super::spinner::Spinner;
use super::status::{MessageKind, Status, Warning};

/// A chunk that grows beyond this is sent early, so that a long list of answers takes bounded
/// memory.
const MAX_CHUNK_BYTES: usize = 1 << 20;

/// Pairs each answer with the next puzzle of the batch and renders it. The errors and notes between
/// the puzzles are rendered too, in their input order.
pub(crate) struct AnswerWriter<'a> {
    chunk: Chunk,
    /// The puzzle that the next answer is for, or `None` when all have been answered.
    subject: Option<Subject<'a>>,
    /// The sources that have not been started, each with its events.
    sources: std::vec::IntoIter<(&'a Arc<Source>, &'a [Event])>,
    /// The source of `subject`, and its remaining events.
    current_source: Option<(&'a Source, std::slice::Iter<'a, Event>)>,
    short_run_puzzles: Option<usize>,
    renderer: &'a Renderer,
    pub(crate) spinner: &'a Spinner,
    send_early: SendEarly<'a, Chunk>,
}

impl<'a> AnswerWriter<'a> {
    pub(crate) fn new(
        batch: &'a Batch,
        renderer: &'a Renderer,
        spinner: &'a Spinner,
        send_early: SendEarly<'a, Chunk>,
    ) -> Self {
        let mut answers = Self {
            chunk: renderer.chunk_for(batch.len()),
            subject: None,
            sources: batch.by_source().collect::<Vec<_>>().into_iter(),
            current_source: None,
            short_run_puzzles: batch.short_run_puzzles,
            renderer,
            spinner,
            send_early,
        };
        answers.go_to_next_puzzle();
        answers
    }

    /// Renders the answer to the next puzzle. If the puzzle has a list of answers, this is the
    /// last.
    #[inline(always)]
    pub(crate) fn push(&mut self, answer: &Answer) {
        let subject = self.subject.as_ref().expect("a puzzle for each answer");
        self.renderer.render(&mut self.chunk, subject, answer, true);
        self.go_to_next_puzzle();
    }

    /// Like `push`, but shows `puzzle` in place of the puzzle that was read.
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

    /// Makes the output drop the next answer if an earlier answer had the same digest.
    pub(crate) fn deduplicate_next(&mut self, digest: [u64; 2]) {
        self.chunk.items.push(ChunkItem::Digest(digest));
    }

    /// A faster `push` for the most common answer: the puzzle is solved, and there is no message.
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

    /// Whether the next puzzle's result is a grid at the terminal, and the only one in view.
    pub(crate) fn is_lone_grid(&self) -> bool {
        self.subject.as_ref().is_some_and(|subject| self.renderer.is_lone_grid(subject))
    }

    /// Prints a note about the next puzzle, as soon as the earlier results have been written.
    pub(crate) fn send_note(&mut self, kind: Warning, text: String) {
        let line = self.subject.as_ref().map_or(0, Subject::line);
        let make_text = move |file: &str| format!("{file}:{line}: note: {text}\n");
        self.chunk.add_message(MessageKind::Warning(kind), make_text);
        self.flush();
    }

    /// Announces that the next puzzle gets a list of answers.
    pub(crate) fn start_list(&mut self) {
        if let Some(subject) = &self.subject {
            self.renderer.start_list(&mut self.chunk, subject);
        }
    }

    /// Renders an answer that is not the last of its puzzle's list. A list may have millions.
    pub(crate) fn push_list_item(&mut self, answer: &Answer) {
        let subject = self.subject.as_ref().expect("a puzzle for each answer");
        self.renderer.render(&mut self.chunk, subject, answer, false);
        if self.chunk.memory_size() > MAX_CHUNK_BYTES {
            self.flush();
        }
    }

    /// Sends the answers so far to the output, since the next one may take a long time.
    pub(crate) fn flush(&mut self) {
        if self.subject.is_some() {
            (self.send_early)(std::mem::take(&mut self.chunk));
        }
    }

    pub(crate) fn finish(self) -> Chunk {
        assert!(self.subject.is_none(), "an answer for each puzzle");
        self.chunk
    }

    /// Advances `subject` to the next puzzle, and renders any errors and notes before it.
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
                        self.short_run_puzzles,
                        self.renderer.keeps_input_fields,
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
