//! The matches of a whole input to events: each becomes one result, or a note that says why it is none.
//!
//! `push` takes the matches in order, and `emit` makes a result of one. The other methods are in
//! `doubts`, which holds the matches that depend on the rest of the input, in `titles`, which remembers
//! what text says about the next puzzle, and in `pairing`, which gives a puzzle what belongs to it.

use std::collections::VecDeque;

use super::answer;
use super::queue::EventQueue;
use crate::grid::{CLASSIC_CELLS, Puzzle};
use crate::parser::cells::Fit;
use crate::parser::matching::{
    Condition, Content, DeclaredRule, History, Manner, Match, Reason, RecordFormat, Role,
};
use crate::parser::names::{Meaning, Variants};
use crate::parser::thresholds::LINES_OF_A_LONG_TEXT;
use crate::parser::types::{
    Entry, Event, Fault, Note, NoteKind, ParseError, ReadError, ReadOptions, Record,
};

const NOTHING: &str = "no puzzle found; write one as 81 cells on a line or as nine rows of nine, with '.' or 0 for a blank";
const VARIANT: &str = "this looks like a variant puzzle, with cages or irregular boxes; type it as the manual's page on variants shows";
pub(crate) const OTHER_TEXT: &str = "a title, a header or other text";

/// The most matches that wait for the rest of the input. Past this, they are settled by what has been
/// read.
pub(crate) const MOST_HELD: usize = 4096;

#[derive(Default)]
pub(crate) struct Resolver {
    pub(crate) queue: EventQueue,
    pub(crate) answer_columns: answer::Columns,
    pub(crate) history: History,
    pub(crate) options: ReadOptions,
    /// The matches whose conditions are not yet met.
    pub(crate) held: VecDeque<Match>,
    /// How many results there have been, valid or not. Compared with the lines of text, it shows
    /// whether the input is a list of puzzles or prose.
    pub(crate) records: u64,
    pub(crate) last: LastResult,
    /// What the last line of text says about the next grid.
    pub(crate) heading: Meaning,
    /// Where the last text or comment ended.
    pub(crate) text_line: Option<u64>,
    /// The last text was a comment, which may be about the whole list below it.
    pub(crate) is_below_comment: bool,
    /// The lines of text directly below a line of a list, in which nothing else has a title.
    pub(crate) stray_lines: Option<(u64, u64)>,
    /// The last text and its line, if it is kept as the label of a puzzle below it.
    pub(crate) title: Option<(Record, u64)>,
    /// What lines have declared about the puzzles after them.
    pub(crate) declared: Vec<DeclaredRule>,
    /// The variants that some text has mentioned, and on which line.
    pub(crate) hint: Option<(Variants, u64)>,
    /// The variants of a title whose rule the last puzzle had. Those below it may have it too.
    pub(crate) adopted: Option<Variants>,
    /// The variants that the file's name mentions, if they are rules for the whole grid.
    pub(crate) named_by_file: Option<Variants>,
    /// A puzzle that is kept back, since a player's moves or its answer may follow.
    pub(crate) pending: Option<Entry>,
}

/// What is remembered of the last result.
#[derive(Default)]
pub(crate) struct LastResult {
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
        let named = options.name.as_ref().and_then(|name| Variants::named_in(name.as_bytes()));
        let named_by_file = named
            .filter(|variants| variants.switches().next().is_some() && options.rules.is_none());
        Self { options: options.clone(), named_by_file, ..Self::default() }
    }

    /// Whether plain lines may go straight to the queue, since nothing here would change them.
    pub(crate) fn is_idle(&self) -> bool {
        self.held.is_empty()
            && self.pending.is_none()
            && !self.last.is_titled
            && self.heading == Meaning::Unknown
            && self.declared.is_empty()
            && self.adopted.or(self.named_by_file).is_none()
            && self.options.added_rules().is_empty()
            && !self.options.explains
    }

    /// Notes that so many plain lines went straight to the queue, the last with this puzzle.
    pub(crate) fn count_plain_lines(&mut self, count: u64, line: u64, puzzle: Puzzle) {
        let (is_unsolved, format) = (!puzzle.givens().is_full(), self.last.format);
        self.last =
            LastResult { puzzle: Some(puzzle), is_unsolved, format, line, ..LastResult::default() };
        self.records += count;
    }

    /// Takes the next match.
    pub(crate) fn push(&mut self, found: Match) {
        self.history.add(&found);
        let is_in_list = found.format.is_like(self.last.format);
        let is_expected =
            self.options.interactive || !self.declared.is_empty() && found.entry().is_some();
        match (&found.content, found.condition) {
            (Content::Skipped(_), _) => self.skip(found),
            (&Content::Move(step), _) => self.play(step, &found),
            (_, Condition::None) => self.emit_after_held(found),
            (_, Condition::SimilarRecord | Condition::SimilarRecordBefore) if is_in_list => {
                self.emit_after_held(found)
            }
            (_, Condition::Support(_) | Condition::StrongSupport(_))
                if is_expected || self.fits_title(&found) =>
            {
                self.emit_after_held(found)
            }
            (_, Condition::SimilarRecordBefore) => {
                self.skip(Match::skipped(found.first, Reason::Text(Meaning::Unknown)))
            }
            (_, Condition::SimilarRecordAround)
                if !is_in_list || self.last.line + 1 < found.first =>
            {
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

    /// Makes an error of the first of some matches, if it is rules for the last puzzle, which has been
    /// answered already. A killer after a proper puzzle is a puzzle of its own.
    pub(crate) fn refuse_late_rules(&self, matches: &mut [Match]) {
        let is_filler = |found: &&mut Match| {
            matches!(found.content, Content::Skipped(Reason::Comment(_) | Reason::Border))
        };
        let Some(first) =
            matches.iter_mut().find(|found| !is_filler(found)).filter(|found| found.lacks_givens)
        else {
            return;
        };
        if !first.is_whole_killer()
            || self
                .last
                .puzzle
                .as_ref()
                .is_none_or(|last| last.rules().is_empty() && Fit::of(last.givens()) != Fit::Proper)
        {
            first.content = Content::Invalid(ParseError::new(Fault::LateRules, first.first, 1));
        }
    }

    /// Ends the input, which `error` may have cut short.
    pub(crate) fn close(&mut self, error: Option<ReadError>) {
        self.end_section();
        let reason =
            if self.declared.is_empty() && self.hint.is_none() { NOTHING } else { VARIANT };
        let nothing = (!self.queue.has_results).then_some(ReadError::NoPuzzle(reason));
        // In a long text, a few cells are like a small grid by chance.
        let fewest_cells =
            if self.history.texts > LINES_OF_A_LONG_TEXT { CLASSIC_CELLS / 2 } else { 0 };
        self.queue.end(error.or(nothing).map(Event::Error), fewest_cells);
    }

    /// Ends one sheet or part of a page, and returns the resolver for the next.
    #[cfg(any(feature = "html", feature = "workbooks"))]
    pub(crate) fn next_section(&mut self) -> Self {
        self.end_section();
        Self { queue: std::mem::take(&mut self.queue), ..Self::new(&self.options) }
    }

    fn end_section(&mut self) {
        self.settle_held(None);
        self.release_pending();
        if let Some(line) =
            self.declared.iter().map(DeclaredRule::line).find(|&line| line > self.last.line)
        {
            let text = "this declares rules, but no puzzle follows that they could apply to".into();
            self.queue.warn(0, Note { kind: NoteKind::Warning, first: line, last: line, text });
        }
    }

    /// Makes a result of a match, unless it belongs to the puzzle before it.
    pub(crate) fn emit(&mut self, mut found: Match) {
        let heading = std::mem::take(&mut self.heading);
        if let Some(role) = self.pair_with_last(&found, heading) {
            return self.explain(&found, || description_of_role(role).into());
        }
        self.release_pending();
        self.queue.start_results();
        self.warn_of_stray_lines(&found);
        self.apply_variant(&mut found);
        self.records += 1;
        self.last = LastResult {
            puzzle: found.entry().map(|entry| entry.puzzle.clone()),
            is_unsolved: found.is_unsolved,
            starts_game: found.starts_game || heading == Meaning::Game,
            format: if found.format == RecordFormat::AnyLine {
                self.last.format
            } else {
                found.format
            },
            line: found.last,
            is_titled: self.text_line.is_some_and(|line| line + 1 == found.first),
        };
        self.explain(&found, || match &found.content {
            Content::Puzzle(_, manner) => {
                format!("a {0}x{0} puzzle {1}", found.size, manner.words())
            }
            _ => "a record that is invalid".into(),
        });
        if let Content::Puzzle(_, Manner::Assuming(manner)) = &found.content {
            self.queue.assume(note_on(&found, NoteKind::Assumption, format!("read {manner}")));
        }
        let awaits_moves =
            self.last.starts_game && self.options.awaits_progress && !self.options.interactive;
        let awaits_answer = self.options.needs_records() && self.add_record(&mut found);
        match found.content {
            Content::Puzzle(entry, _) if awaits_moves || awaits_answer => {
                self.pending = Some(entry)
            }
            Content::Puzzle(entry, _) => self.queue.result(Event::Puzzle(entry)),
            Content::Invalid(error) => self.queue.result(Event::Error(error.into())),
            Content::Skipped(_) | Content::Move(_) => {}
        }
    }

    pub(crate) fn explain(&mut self, found: &Match, words: impl FnOnce() -> String) {
        if self.options.explains {
            self.queue.explain(note_on(found, NoteKind::Explanation, words()));
        }
    }
}

pub(crate) fn note_on(found: &Match, kind: NoteKind, text: String) -> Note {
    Note { kind, first: found.first, last: found.last, text }
}

pub(crate) fn description_of_role(role: Role) -> &'static str {
    match role {
        Role::Solution => "the solution of the puzzle beside it",
        Role::Answer => "the answer to the puzzle before it",
        Role::Progress => "a player's progress in the puzzle beside it",
        Role::Copy => "the same puzzle again",
        Role::EmptyGrid => "an empty grid beside a puzzle",
        Role::Mask => "a mask of zeros and ones",
        Role::GivensOfVariant => "the givens of a variant",
        Role::Id => "an id",
        Role::Container => "a list or an object with puzzles in it",
    }
}
