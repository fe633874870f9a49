//! The account of an input: each finding becomes one result, or a note that says why it is none.
//!
//! `book` takes the findings in order, and `post` makes a result of one. On the way, `doubts` holds
//! those that depend on the rest of the input, `titles` remembers what text says of the next
//! puzzle, and `pairing` gives a puzzle what belongs to it.

mod doubts;
mod pairing;
mod titles;

use std::collections::VecDeque;

use super::claim::Claim;
use super::names::Meaning;
use super::outbox::Outbox;
use super::{Finding, How, Judge, Needs, Outline, Verdict};
use crate::grid::Puzzle;
use crate::parser::{Entry, Event, Note, NoteKind, ReadError, ReadOptions, Record, answer};

const NOTHING: &str = "no puzzle found; write one as 81 cells on a line or as nine rows of nine, with '.' or 0 for a blank";
const VARIANT: &str = "this looks like a variant puzzle, with cages or irregular boxes; type it as the manual's page on variants shows";
const OTHER_TEXT: &str = "a title, a header or other text";

/// The most findings that wait for the rest of the input. Past this, they are settled by what has
/// been read.
const MOST_HELD: usize = 4096;

#[derive(Default)]
pub(crate) struct Ledger {
    pub(crate) outbox: Outbox,
    pub(crate) answer_columns: answer::Columns,
    options: ReadOptions,
    /// Findings whose needs are not yet met.
    held: VecDeque<Finding>,
    /// How many lines and values have been text. Against `records`, it shows whether the input is a
    /// list of puzzles or prose.
    texts: u64,
    /// How many results there have been, valid or not.
    records: u64,
    last: Last,
    /// What the last line of text says of the next grid.
    heading: Meaning,
    /// Where the last text or comment ended.
    text_line: Option<u64>,
    /// The last text, and its line, if it is kept as the label of a puzzle below it.
    title: Option<(Record, u64)>,
    /// What lines have declared of the puzzles after them.
    claims: Vec<Claim>,
    /// A variant that some text has hinted at, and on which line.
    hint: Option<(&'static str, u64)>,
    /// A puzzle that is kept back, since a player's moves or its answer may follow.
    pending: Option<Entry>,
}

/// What is remembered of the last result.
#[derive(Default)]
struct Last {
    puzzle: Option<Puzzle>,
    is_unsolved: bool,
    starts_game: bool,
    /// A title or a comment came just before it.
    is_titled: bool,
    outline: Outline,
    line: u64,
}

impl Ledger {
    pub(crate) fn new(options: &ReadOptions) -> Self {
        Self { options: options.clone(), ..Self::default() }
    }

    /// Whether bare lines may go straight to the outbox.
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

    /// Notes that bare lines went straight to the outbox, the last with this puzzle.
    pub(crate) fn saw_bare_lines(&mut self, count: u64, line: u64, puzzle: Puzzle) {
        let outline = if self.records == 0 { Outline::BARE_LINE } else { self.last.outline };
        let is_unsolved = !puzzle.givens().is_full();
        self.last = Last { puzzle: Some(puzzle), is_unsolved, outline, line, ..Last::default() };
        self.records += count;
        self.outbox.has_results = true;
    }

    pub(crate) fn book_all(&mut self, judge: &mut Judge) {
        let texts = judge.texts;
        judge.findings.drain(..).for_each(|finding| self.book(finding, texts));
    }

    /// Takes the next finding. `texts` is how many lines and values have been text so far.
    pub(crate) fn book(&mut self, finding: Finding, texts: u64) {
        self.texts = texts;
        let has_kin = finding.outline.is_like(self.last.outline);
        match (&finding.verdict, finding.needs) {
            (Verdict::Skip(_), _) => self.pass(finding),
            (&Verdict::Move(step), _) => self.play(step, &finding),
            (_, Needs::Nothing) => self.post_after_held(finding),
            (_, Needs::Kin | Needs::KinBefore) if has_kin => self.post_after_held(finding),
            (_, Needs::Support(_) | Needs::StrongSupport(_))
                if self.options.interactive
                    || !self.claims.is_empty() && finding.entry().is_some() =>
            {
                self.post_after_held(finding)
            }
            (_, Needs::KinBefore) => self.pass_text(finding),
            (_, Needs::KinAround) if !has_kin || self.last.line + 1 < finding.first => {
                self.dismiss(finding)
            }
            _ => {
                self.held.push_back(finding);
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
        if let Some(line) = self.claims.iter().map(Claim::line).find(|&it| it > self.last.line) {
            let text = "this declares rules, but no puzzle follows that they could apply to".into();
            self.outbox.warn(0, Note { kind: NoteKind::Warning, first: line, last: line, text });
        }
        let reason = if self.claims.is_empty() && self.hint.is_none() { NOTHING } else { VARIANT };
        let nothing = (!self.outbox.has_results).then_some(ReadError::NoPuzzle(reason));
        self.outbox.end(error.or(nothing).map(Event::Error));
    }

    /// Ends an input that is not text at all, so that nothing in it counts as a miss.
    pub(crate) fn reject(&mut self, error: Option<ReadError>) {
        error.into_iter().for_each(|error| self.outbox.push_with(|| Event::Error(error)));
    }

    /// Passes on what another reader has found in a part of this input.
    #[cfg(any(feature = "html", feature = "workbooks"))]
    pub(crate) fn adopt(&mut self, event: Event) {
        match event {
            Event::Note(note) => match note.kind {
                NoteKind::Assumption => self.outbox.assume(note),
                NoteKind::Explanation => self.outbox.explain(note),
                _ => self
                    .outbox
                    .warn(crate::grid::CLASSIC_CELLS, Note { kind: NoteKind::Warning, ..note }),
            },
            Event::Error(ReadError::NoPuzzle(_)) => {}
            result => self.outbox.result(result),
        }
    }

    /// Makes a result of a finding, unless it belongs to the puzzle before it.
    fn post(&mut self, mut finding: Finding) {
        let heading = std::mem::take(&mut self.heading);
        if let Some(role) = self.pair_with_last(&finding, heading) {
            return self.explain(&finding, || role.words().into());
        }
        self.release_pending();
        self.outbox.start_results();
        self.apply_variant(&mut finding);
        self.records += 1;
        let outline =
            if finding.outline == Outline::AnyLine { self.last.outline } else { finding.outline };
        self.last = Last {
            puzzle: finding.entry().map(|entry| entry.puzzle.clone()),
            is_unsolved: finding.is_unsolved,
            starts_game: finding.starts_game || heading == Meaning::Game,
            outline,
            line: finding.last,
            is_titled: self.text_line.is_some_and(|line| line + 1 == finding.first),
        };
        self.explain(&finding, || match &finding.verdict {
            Verdict::Read(_, How::Plainly(how)) => format!("a {0}x{0} puzzle {how}", finding.size),
            Verdict::Read(_, How::Assuming(how)) => format!("a {0}x{0} puzzle {how}", finding.size),
            _ => "a record that is invalid".into(),
        });
        if let Verdict::Read(_, How::Assuming(how)) = &finding.verdict {
            self.outbox.assume(note(NoteKind::Assumption, &finding, format!("read {how}")));
        }
        let awaits =
            self.last.starts_game && self.options.awaits_progress && !self.options.interactive;
        let awaits_answer = self.options.needs_records() && self.add_record(&mut finding);
        match finding.verdict {
            Verdict::Read(entry, _) if awaits || awaits_answer => self.pending = Some(entry),
            Verdict::Read(entry, _) => self.outbox.result(Event::Puzzle(entry)),
            Verdict::Refuse(error) => self.outbox.result(Event::Error(error.into())),
            Verdict::Skip(_) | Verdict::Move(_) => {}
        }
    }

    fn explain(&mut self, finding: &Finding, words: impl FnOnce() -> String) {
        if self.options.explains {
            self.outbox.explain(note(NoteKind::Explanation, finding, words()));
        }
    }
}

fn note(kind: NoteKind, finding: &Finding, text: String) -> Note {
    Note { kind, first: finding.first, last: finding.last, text }
}
