//! Turns the matches of a whole input into events. Each becomes one result, or a note that says why
//! it is not one.
//!
//! `push` takes the matches in order, and `emit` makes a result of one. The other methods of
//! `Resolver` are in `deferred`, `titles` and `pairing`.

use std::collections::VecDeque;

use super::answer;
use super::queue::EventQueue;
use super::separate_grids::SeparateGrids;
use crate::grid::wording::a_size;
use crate::grid::{CLASSIC_CELLS, Puzzle};
use crate::parser::cells::Fit;
use crate::parser::matching::{
    Condition, Content, DeclaredRule, History, Match, ReadingMethod, RecordFormat, Role, SkipReason,
};
use crate::parser::names::{Meaning, Variants};
use crate::parser::thresholds::MAX_LINES_OF_SHORT_TEXT;
use crate::parser::types::{
    Entry, Event, Fault, Note, NoteKind, ParseError, ReadError, ReadOptions, Record,
};

const NO_PUZZLE_MESSAGE: &str = "no puzzle found; write one as a line of 81 cells or as nine rows of nine cells, with '.' or 0 for a blank";
const VARIANT_MESSAGE: &str = "this looks like a variant puzzle, with cages or irregular boxes; type it as the manual (docs/variants.md) shows";
pub(crate) const OTHER_TEXT: &str = "a title, a header or other text";

/// The most matches that may wait for the rest of the input. Past this limit, they are decided from
/// what has been read so far.
pub(crate) const MAX_DEFERRED: usize = 4096;

/// The state that carries over from one match of an input to the next.
#[derive(Default)]
pub(crate) struct Resolver {
    pub(crate) queue: EventQueue,
    pub(crate) answer_columns: answer::AnswerColumns,
    pub(crate) history: History,
    pub(crate) options: ReadOptions,
    /// The grids that are held back because they may be the parts of one overlapping puzzle.
    pub(crate) separate_grids: SeparateGrids,
    /// The matches whose conditions are not yet met.
    pub(crate) deferred: VecDeque<Match>,
    /// How many results there have been, valid or not. Compared with the lines of text, it shows
    /// whether the input is a list of puzzles or prose.
    pub(crate) result_count: u64,
    pub(crate) last: LastResult,
    /// What the last line of text says about the next grid.
    pub(crate) heading: Meaning,
    /// Where the last text or comment ended.
    pub(crate) text_line: Option<u64>,
    /// Whether the last text was a comment, which may be about the whole list below it.
    pub(crate) is_below_comment: bool,
    /// The first and last of some lines of text that directly follow a line of a list. They are
    /// unlikely to be a title, since the puzzle above them has none.
    pub(crate) stray_lines: Option<(u64, u64)>,
    /// The last text and its line, if it is kept as the label of a puzzle below it.
    pub(crate) title: Option<(Record, u64)>,
    /// What lines have declared about the puzzles after them.
    pub(crate) declared: Vec<DeclaredRule>,
    /// The variants that some text has mentioned, and on which line.
    pub(crate) hint: Option<(Variants, u64)>,
    /// The variants of a title whose rule was applied to the last puzzle. The puzzles below that
    /// one may have the rule too.
    pub(crate) inherited_variants: Option<Variants>,
    /// The variants that the file's name mentions, if they are rules for the whole grid.
    pub(crate) file_name_variants: Option<Variants>,
    /// A puzzle that is not yet emitted, since a player's moves or its answer may follow.
    pub(crate) pending: Option<Entry>,
}

/// What is remembered of the last result.
#[derive(Default)]
pub(crate) struct LastResult {
    pub(crate) puzzle: Option<Puzzle>,
    pub(crate) is_unsolved: bool,
    pub(crate) starts_game: bool,
    /// Whether a title or a comment came just before it.
    pub(crate) is_titled: bool,
    pub(crate) format: RecordFormat,
    pub(crate) line: u64,
}

impl Resolver {
    pub(crate) fn new(options: &ReadOptions) -> Self {
        let named = options.name.as_ref().and_then(|name| Variants::named_in(name.as_bytes()));
        let file_name_variants = named.filter(|variants| {
            variants.global_rule_kinds().next().is_some() && options.rules.is_none()
        });
        Self { options: options.clone(), file_name_variants, ..Self::default() }
    }

    /// Whether plain lines may go straight to the queue, since nothing here would change them.
    pub(crate) fn is_idle(&self) -> bool {
        self.separate_grids.is_empty()
            && self.deferred.is_empty()
            && self.pending.is_none()
            && !self.last.is_titled
            && self.heading == Meaning::Unknown
            && self.declared.is_empty()
            && self.inherited_variants.or(self.file_name_variants).is_none()
            && self.options.added_rules().is_empty()
            && !self.options.explains
    }

    /// Records that the fast path has queued `count` plain lines, the last of which is `line` and
    /// holds `puzzle`.
    pub(crate) fn count_plain_lines(&mut self, count: u64, line: u64, puzzle: Puzzle) {
        let is_unsolved = !puzzle.givens().is_full();
        let format = self.last.format;
        self.last =
            LastResult { puzzle: Some(puzzle), is_unsolved, format, line, ..LastResult::default() };
        self.result_count += count;
        self.separate_grids.skip_list_to(line);
    }

    /// Takes the next match.
    #[inline]
    pub(crate) fn push(&mut self, found: Match) {
        self.history.add(&found);
        let are_classic = self.options.rules.as_ref().is_some_and(Vec::is_empty);
        if are_classic || self.separate_grids.lets_pass(&found) {
            return self.decide(found);
        }
        for found in self.separate_grids.push(found) {
            self.decide(found);
        }
    }

    /// Decides the grids that are held back, without waiting for more.
    pub(crate) fn release_grids(&mut self) {
        for found in self.separate_grids.release_all() {
            self.decide(found);
        }
    }

    /// Emits a match, skips it or defers it.
    fn decide(&mut self, found: Match) {
        let is_in_list = found.format.is_like(self.last.format);
        let is_expected =
            self.options.interactive || !self.declared.is_empty() && found.entry().is_some();
        match (&found.content, found.condition) {
            (Content::Skipped(_), _) => self.skip(found),
            (&Content::Move(player_move), _) => self.apply_move(player_move, &found),
            (_, Condition::None) => self.emit_after_deferred(found),
            (_, Condition::SimilarRecord | Condition::SimilarRecordBefore) if is_in_list => {
                self.emit_after_deferred(found)
            }
            (_, Condition::Support(_) | Condition::StrongSupport(_))
                if is_expected || self.is_proper_with_title_rules(&found) =>
            {
                self.emit_after_deferred(found)
            }
            (_, Condition::SimilarRecordBefore) => {
                self.skip(Match::skipped(found.first, SkipReason::Text(Meaning::Unknown)))
            }
            (_, Condition::SimilarRecordAround)
                if !is_in_list || self.last.line + 1 < found.first =>
            {
                self.reject(found)
            }
            _ => {
                self.deferred.push_back(found);
                if self.deferred.len() > MAX_DEFERRED {
                    self.resolve_deferred(None);
                }
            }
        }
    }

    /// Turns the first of `matches` into an error if it holds rules for the last puzzle, which has
    /// already been emitted. A whole killer after a proper puzzle or a variant is a puzzle of its
    /// own.
    pub(crate) fn refuse_late_rules(&self, matches: &mut [Match]) {
        let is_comment_or_border = |found: &&mut Match| {
            matches!(found.content, Content::Skipped(SkipReason::Comment(_) | SkipReason::Border))
        };
        let Some(first) = matches
            .iter_mut()
            .find(|found| !is_comment_or_border(found))
            .filter(|found| found.lacks_givens)
        else {
            return;
        };
        let is_complete =
            |last: &Puzzle| !last.rules().is_empty() || Fit::of_grid(last.givens()) == Fit::Proper;
        let is_own_puzzle =
            first.is_whole_killer() && self.last.puzzle.as_ref().is_some_and(is_complete);
        if !is_own_puzzle {
            first.content = Content::Invalid(ParseError::new(Fault::LateRules, first.first, 1));
        }
    }

    /// Ends the input, which `error` may have cut short.
    pub(crate) fn finish(&mut self, error: Option<ReadError>) {
        self.end_section();
        let reason = if self.declared.is_empty() && self.hint.is_none() {
            NO_PUZZLE_MESSAGE
        } else {
            VARIANT_MESSAGE
        };
        let no_puzzle = (!self.queue.has_results).then_some(ReadError::NoPuzzle(reason));
        // In a long text, a few cells may look like a small grid by chance.
        let min_cells =
            if self.history.text_lines > MAX_LINES_OF_SHORT_TEXT { CLASSIC_CELLS / 2 } else { 0 };
        self.queue.end(error.or(no_puzzle).map(Event::Error), min_cells);
    }

    /// Ends one sheet or part of a page, and returns the resolver for the next.
    #[cfg(any(feature = "html", feature = "workbooks"))]
    pub(crate) fn next_section(&mut self) -> Self {
        self.end_section();
        Self { queue: std::mem::take(&mut self.queue), ..Self::new(&self.options) }
    }

    fn end_section(&mut self) {
        self.release_grids();
        self.resolve_deferred(None);
        self.emit_pending();
        if let Some(line) =
            self.declared.iter().map(DeclaredRule::line).find(|&line| line > self.last.line)
        {
            let text = "this line names rules, but no puzzle follows it; put it above the puzzle that the rules are for".into();
            self.queue.warn(0, Note { kind: NoteKind::Warning, first: line, last: line, text });
        }
    }

    /// Makes a result of a match, unless it belongs to the puzzle before it.
    pub(crate) fn emit(&mut self, mut found: Match) {
        let heading = std::mem::take(&mut self.heading);
        if let Some(role) = self.pair_with_last(&found, heading) {
            return self.explain(&found, || description_of_role(role).into());
        }
        self.emit_pending();
        self.queue.start_results();
        self.warn_of_stray_lines(&found);
        self.apply_variant(&mut found);
        self.result_count += 1;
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
            Content::Puzzle(entry, method) if entry.puzzle.shape().is_overlapping() => {
                format!("{} {}", entry.puzzle.shape().description(), method.words())
            }
            Content::Puzzle(_, method) => {
                format!("{} puzzle {}", a_size(found.size), method.words())
            }
            _ => "a puzzle that cannot be read".into(),
        });
        if let Content::Puzzle(_, ReadingMethod::Assumed(method)) = &found.content {
            self.queue.push_assumption(note_for_match(
                &found,
                NoteKind::Assumption,
                format!("this puzzle was read {method}"),
            ));
        }
        let awaits_moves =
            self.last.starts_game && self.options.awaits_progress && !self.options.interactive;
        let awaits_answer = self.options.needs_records() && self.add_record(&mut found);
        match found.content {
            Content::Puzzle(entry, _) if awaits_moves || awaits_answer => {
                self.pending = Some(entry)
            }
            Content::Puzzle(entry, _) => self.queue.push_result(Event::Puzzle(entry)),
            Content::Invalid(error) => self.queue.push_result(Event::Error(error.into())),
            Content::Skipped(_) | Content::Move(_) => {}
        }
    }

    /// Adds a note on how a match was interpreted, if explanations are requested.
    pub(crate) fn explain(&mut self, found: &Match, words: impl FnOnce() -> String) {
        if self.options.explains {
            self.queue.explain(note_for_match(found, NoteKind::Explanation, words()));
        }
    }
}

pub(crate) fn note_for_match(found: &Match, kind: NoteKind, text: String) -> Note {
    Note { kind, first: found.first, last: found.last, text }
}

pub(crate) fn description_of_role(role: Role) -> &'static str {
    match role {
        Role::Solution => "the solution of the puzzle beside it",
        Role::Answer => "the answer to the puzzle before it",
        Role::Progress => "a player's progress in the puzzle beside it",
        Role::Copy => "the same puzzle again",
        Role::EmptyGrid => "an empty grid beside a puzzle",
        Role::Mask => "zeros and ones that mark the cells of another grid",
        Role::GivensOfVariant => "the givens of a variant",
        Role::Id => "an id",
        Role::Container => "a list or an object with puzzles in it",
    }
}
