//! Takes a command's answers to a batch and renders them into a chunk.

use std::sync::Arc;

use sudoku::parser::Event;
use sudoku::{Alphabet, Grid, Puzzle};

use super::answer::Answer;
use super::input::{Batch, Source};
use super::pipeline::{MemorySize, SendEarly};
use super::render::{Chunk, ChunkItem, Renderer, Subject};
use super::spinner::Spinner;
use super::status::{MessageKind, Warning};

/// A chunk that grows beyond this is sent early, so that a long list of answers takes bounded
/// memory.
const MAX_CHUNK_BYTES: usize = 1 << 20;

/// Pairs each answer with the next puzzle of the batch and renders it. The errors and notes between
/// the puzzles are rendered too, in their input order.
pub(crate) struct AnswerWriter<'a> {
    chunk: Chunk,
    /// The source of the puzzle that the next answer is for, or `None` when all have been answered.
    source: Option<&'a Source>,
    /// The events of that source, from that puzzle on.
    events: &'a [Event],
    /// The sources that have not been started, each with its events.
    later_sources: std::vec::IntoIter<(&'a Arc<Source>, &'a [Event])>,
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
            source: None,
            events: &[],
            later_sources: batch.by_source().collect::<Vec<_>>().into_iter(),
            short_run_puzzles: batch.short_run_puzzles,
            renderer,
            spinner,
            send_early,
        };
        answers.advance(0);
        answers
    }

    /// Renders the answer to the next puzzle. If the puzzle has a list of answers, this is the
    /// last.
    #[inline(always)]
    pub(crate) fn push(&mut self, answer: &Answer) {
        let subject = self.subject().expect("a puzzle for each answer");
        self.renderer.render(&mut self.chunk, &subject, answer, true);
        self.advance(1);
    }

    /// Like `push`, but shows `puzzle` in place of the puzzle that was read.
    pub(crate) fn push_for_puzzle(
        &mut self,
        puzzle: &Puzzle,
        alphabet: &Alphabet,
        answer: &Answer,
    ) {
        let subject = self.subject().expect("a puzzle for each answer");
        self.renderer.render(&mut self.chunk, &subject.with_puzzle(puzzle, alphabet), answer, true);
        self.advance(1);
    }

    /// Makes the output drop the next answer if an earlier answer had the same digest.
    pub(crate) fn deduplicate_next(&mut self, digest: [u64; 2]) {
        self.chunk.items.push(ChunkItem::Digest(digest));
    }

    /// A faster `push` for the most common answer: the puzzle is solved, and there is no message.
    /// It takes solutions for as long as each is written as a line of cells, and returns how many
    /// it has written.
    #[inline(never)]
    pub(crate) fn push_solved_lines<'s>(
        &mut self,
        solutions: impl Iterator<Item = &'s Grid>,
    ) -> usize
    where
        'a: 's,
    {
        let renderer = self.renderer;
        let subjects = self.subjects().take_while(|subject| renderer.writes_only_cells(subject));
        let count = self.chunk.add_solved_lines(subjects.zip(solutions));
        self.advance(count);
        count
    }

    /// Whether the next puzzle was typed at the terminal.
    pub(crate) fn is_terminal_input(&self) -> bool {
        self.source.is_some_and(Source::is_terminal_input)
    }

    /// Whether the next puzzle's result is a grid at the terminal, and the only one in view.
    pub(crate) fn is_lone_grid(&self) -> bool {
        self.subject().is_some_and(|subject| self.renderer.is_lone_grid(&subject))
    }

    /// Prints a note about the next puzzle, as soon as the earlier results have been written.
    pub(crate) fn send_note(&mut self, kind: Warning, text: String) {
        let line = self.subject().map_or(0, |subject| subject.line());
        let make_text = move |file: &str| format!("{file}:{line}: note: {text}\n");
        self.chunk.add_message(MessageKind::Warning(kind), make_text);
        self.flush();
    }

    /// Announces that the next puzzle gets a list of answers.
    pub(crate) fn start_list(&mut self) {
        if let Some(subject) = &self.subject() {
            self.renderer.start_list(&mut self.chunk, subject);
        }
    }

    /// Renders an answer that is not the last of its puzzle's list. A list may have millions.
    pub(crate) fn push_list_item(&mut self, answer: &Answer) {
        let subject = self.subject().expect("a puzzle for each answer");
        self.renderer.render(&mut self.chunk, &subject, answer, false);
        if self.chunk.memory_size() > MAX_CHUNK_BYTES {
            self.flush();
        }
    }

    /// Sends the answers so far to the output, since the next one may take a long time.
    pub(crate) fn flush(&mut self) {
        if self.source.is_some() {
            (self.send_early)(std::mem::take(&mut self.chunk));
        }
    }

    pub(crate) fn finish(self) -> Chunk {
        assert!(self.source.is_none(), "an answer for each puzzle");
        self.chunk
    }

    /// The puzzle that the next answer is for, with what affects how it is written.
    #[inline(always)]
    fn subject(&self) -> Option<Subject<'a>> {
        self.subjects().next()
    }

    /// The next puzzles, up to an error, a note or the end of their source.
    #[inline(always)]
    fn subjects(&self) -> impl Iterator<Item = Subject<'a>> + use<'a> {
        let Self { source, short_run_puzzles, .. } = *self;
        let keeps_fields = self.renderer.keeps_input_fields;
        self.events.iter().map_while(move |event| {
            let Event::Puzzle(entry) = event else { return None };
            Some(Subject::from_entry(source?, entry, short_run_puzzles, keeps_fields))
        })
    }

    /// Moves past `answered` puzzles, and renders any errors and notes before the next one.
    #[inline(always)]
    fn advance(&mut self, answered: usize) {
        self.events = &self.events[answered..];
        loop {
            match (self.source, self.events) {
                (_, [Event::Puzzle(_), ..]) => return,
                (Some(source), [other, rest @ ..]) => {
                    self.renderer.render_other(&mut self.chunk, source, other);
                    self.events = rest;
                }
                _ => {
                    let Some((source, events)) = self.later_sources.next() else {
                        self.source = None;
                        return;
                    };
                    self.chunk.items.push(ChunkItem::Source(source.clone()));
                    self.source = Some(source);
                    self.events = events;
                }
            }
        }
    }
}
