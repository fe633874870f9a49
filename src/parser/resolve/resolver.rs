//! The account of an input: each found becomes one result, or a note that says why it is none.
//!
//! `book` takes the matches in order, and `post` makes a result of one. On the way, `doubts` holds
//! those that depend on the rest of the input, `titles` remembers what text says of the next
//! puzzle, and `pairing` gives a puzzle what belongs to it.

use std::collections::VecDeque;

use super::answer;
use super::queue::EventQueue;
use crate::grid::Puzzle;
use crate::parser::matching::{
    Condition, Content, Context, DeclaredRule, How, Match, RecordFormat,
};
use crate::parser::names::Meaning;
use crate::parser::types::{Entry, Event, Note, NoteKind, ReadError, ReadOptions, Record};

const NOTHING: &str = "no puzzle found; write one as 81 cells on a line or as nine rows of nine, with '.' or 0 for a blank";
const VARIANT: &str = "this looks like a variant puzzle, with cages or irregular boxes; type it as the manual's page on variants shows";
pub(crate) const OTHER_TEXT: &str = "a title, a header or other text";

/// The most matches that wait for the rest of the input. Past this, they are settled by what has
/// been read.
pub(crate) const MOST_HELD: usize = 4096;

#[derive(Default)]
pub(crate) struct Resolver {
    pub(crate) queue: EventQueue,
    pub(crate) answer_columns: answer::Columns,
    pub(crate) options: ReadOptions,
    /// Findings whose needs are not yet met.
    pub(crate) held: VecDeque<Match>,
    /// How many lines and values have been text. Against `records`, it shows whether the input is a
    /// list of puzzles or prose.
    pub(crate) texts: u64,
    /// How many results there have been, valid or not.
    pub(crate) records: u64,
    pub(crate) last: Last,
    /// What the last line of text says of the next grid.
    pub(crate) heading: Meaning,
    /// Where the last text or comment ended.
    pub(crate) text_line: Option<u64>,
    /// The last text, and its line, if it is kept as the label of a puzzle below it.
    pub(crate) title: Option<(Record, u64)>,
    /// What lines have declared of the puzzles after them.
    pub(crate) claims: Vec<DeclaredRule>,
    /// A variant that some text has hinted at, and on which line.
    pub(crate) hint: Option<(&'static str, u64)>,
    /// A puzzle that is kept back, since a player's moves or its answer may follow.
    pub(crate) pending: Option<Entry>,
}

/// What is remembered of the last result.
#[derive(Default)]
pub(crate) struct Last {
    pub(crate) puzzle: Option<Puzzle>,
    pub(crate) is_unsolved: bool,
    pub(crate) starts_game: bool,
    /// A title or a comment came just before it.
    pub(crate) is_titled: bool,
    pub(crate) format: RecordFormat,
    pub(crate) line: u64,
}

impl Resolver {
    pub(crate) fn new(options: &ReadOptions) -> Self {
        Self { options: options.clone(), ..Self::default() }
    }

    /// Whether bare lines may go straight to the queue.
    pub(crate) fn is_idle(&self) -> bool {
        self.held.is_empty()
            && self.pending.is_none()
            && !self.last.is_titled
            && !self.has_rules()
            && !self.options.explains
    }

    /// Whether the next puzzle gets rules from outside its own text.
    fn has_rules(&self) -> bool {
        !self.claims.is_empty() || !self.options.added_rules().is_empty()
    }

    /// Notes that bare lines went straight to the queue, the last with this puzzle.
    pub(crate) fn saw_bare_lines(&mut self, count: u64, line: u64, puzzle: Puzzle) {
        let format = if self.records == 0 { RecordFormat::PLAIN_LINE } else { self.last.format };
        let is_unsolved = !puzzle.givens().is_full();
        self.last = Last { puzzle: Some(puzzle), is_unsolved, format, line, ..Last::default() };
        self.records += count;
        self.queue.has_results = true;
    }

    pub(crate) fn book_all(&mut self, context: &mut Context) {
        let texts = context.texts;
        context.matches.drain(..).for_each(|found| self.book(found, texts));
    }

    /// Takes the next found. `texts` is how many lines and values have been text so far.
    pub(crate) fn book(&mut self, found: Match, texts: u64) {
        self.texts = texts;
        let has_kin = found.format.is_like(self.last.format);
        match (&found.content, found.condition) {
            (Content::Skipped(_), _) => self.pass(found),
            (&Content::Move(step), _) => self.play(step, &found),
            (_, Condition::None) => self.post_after_held(found),
            (_, Condition::SimilarRecord | Condition::SimilarRecordBefore) if has_kin => {
                self.post_after_held(found)
            }
            (_, Condition::Support(_) | Condition::StrongSupport(_))
                if self.options.interactive
                    || !self.claims.is_empty() && found.entry().is_some() =>
            {
                self.post_after_held(found)
            }
            (_, Condition::SimilarRecordBefore) => self.pass_text(found),
            (_, Condition::SimilarRecordAround) if !has_kin || self.last.line + 1 < found.first => {
                self.dismiss(found)
            }
            _ => {
                self.held.push_back(found);
                if self.held.len() > MOST_HELD {
                    self.settle_held(None);
                }
            }
        }
    }

    /// Ends the input, which `error` may have cut short.
    pub(crate) fn close(&mut self, error: Option<ReadError>) {
        self.settle_held(None);
        self.release_pending();
        if let Some(line) =
            self.claims.iter().map(DeclaredRule::line).find(|&it| it > self.last.line)
        {
            let text = "this declares rules, but no puzzle follows that they could apply to".into();
            self.queue.warn(0, Note { kind: NoteKind::Warning, first: line, last: line, text });
        }
        let reason = if self.claims.is_empty() && self.hint.is_none() { NOTHING } else { VARIANT };
        let nothing = (!self.queue.has_results).then_some(ReadError::NoPuzzle(reason));
        self.queue.end(error.or(nothing).map(Event::Error));
    }

    /// Ends an input that is not text at all, so that nothing in it counts as a miss.
    pub(crate) fn reject(&mut self, error: Option<ReadError>) {
        error.into_iter().for_each(|error| self.queue.push_with(|| Event::Error(error)));
    }

    /// Passes on what another reader has found in a part of this input.
    #[cfg(any(feature = "html", feature = "workbooks"))]
    pub(crate) fn adopt(&mut self, event: Event) {
        match event {
            Event::Note(note) => match note.kind {
                NoteKind::Assumption => self.queue.assume(note),
                NoteKind::Explanation => self.queue.explain(note),
                _ => self
                    .queue
                    .warn(crate::grid::CLASSIC_CELLS, Note { kind: NoteKind::Warning, ..note }),
            },
            Event::Error(ReadError::NoPuzzle(_)) => {}
            result => self.queue.result(result),
        }
    }

    /// Makes a result of a found, unless it belongs to the puzzle before it.
    pub(crate) fn post(&mut self, mut found: Match) {
        let heading = std::mem::take(&mut self.heading);
        if let Some(role) = self.pair_with_last(&found, heading) {
            return self.explain(&found, || role.words().into());
        }
        self.release_pending();
        self.queue.start_results();
        self.apply_variant(&mut found);
        self.records += 1;
        let format =
            if found.format == RecordFormat::AnyLine { self.last.format } else { found.format };
        self.last = Last {
            puzzle: found.entry().map(|entry| entry.puzzle.clone()),
            is_unsolved: found.is_unsolved,
            starts_game: found.starts_game || heading == Meaning::Game,
            format,
            line: found.last,
            is_titled: self.text_line.is_some_and(|line| line + 1 == found.first),
        };
        self.explain(&found, || match &found.content {
            Content::Puzzle(_, How::Plainly(how)) => format!("a {0}x{0} puzzle {how}", found.size),
            Content::Puzzle(_, How::Assuming(how)) => format!("a {0}x{0} puzzle {how}", found.size),
            _ => "a record that is invalid".into(),
        });
        if let Content::Puzzle(_, How::Assuming(how)) = &found.content {
            self.queue.assume(note(NoteKind::Assumption, &found, format!("read {how}")));
        }
        let awaits =
            self.last.starts_game && self.options.awaits_progress && !self.options.interactive;
        let awaits_answer = self.options.needs_records() && self.add_record(&mut found);
        match found.content {
            Content::Puzzle(entry, _) if awaits || awaits_answer => self.pending = Some(entry),
            Content::Puzzle(entry, _) => self.queue.result(Event::Puzzle(entry)),
            Content::Invalid(error) => self.queue.result(Event::Error(error.into())),
            Content::Skipped(_) | Content::Move(_) => {}
        }
    }

    pub(crate) fn explain(&mut self, found: &Match, words: impl FnOnce() -> String) {
        if self.options.explains {
            self.queue.explain(note(NoteKind::Explanation, found, words()));
        }
    }
}

pub(crate) fn note(kind: NoteKind, found: &Match, text: String) -> Note {
    Note { kind, first: found.first, last: found.last, text }
}
