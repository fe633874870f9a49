//! Routing: each line of a text goes to the fast path, to an open literal, or past the lookahead for
//! variants to the classifier.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use super::bare;
use super::classify::Classifier;
use super::passage::Passage;
use crate::grid::{Puzzle, Shape};
use crate::parser::fault::Fault;
use crate::parser::judge::{Judge, Known, Ledger};
use crate::parser::record::{Header, Record, Rows};
use crate::parser::source::{Line, Lines, Span, Stretch, decode};
use crate::parser::tree::literal::{self, Literal};
use crate::parser::variants::{Lookahead, rules_follow};
use crate::parser::{AnswerSource, Entry, Event, Layout, ReadError};

pub(crate) struct Document {
    lookahead: Lookahead,
    classifier: Classifier,
    literal: Literal,
    passage: Passage,
    /// The rest of the current line is dropped, since it is too long.
    is_skipping_line: bool,
    /// A limit was passed, and nothing more is read.
    pub(crate) is_broken: bool,
}

impl Document {
    pub(crate) fn new() -> Self {
        let (classifier, (lookahead, literal, passage)) = (Classifier::new(), Default::default());
        Self { lookahead, classifier, literal, passage, is_skipping_line: false, is_broken: false }
    }

    /// Reads every line that has arrived.
    pub(crate) fn read(
        &mut self,
        lines: &mut Lines<impl Read>,
        judge: &mut Judge,
        ledger: &mut Ledger,
    ) -> Result<(), ReadError> {
        while !self.is_broken {
            let is_idle = ledger.is_idle() && self.lookahead.is_empty();
            if is_idle && judge.options.reads_bare_lines() && lines.unread().indent == 0 {
                self.read_bare_lines(lines, judge, ledger);
            }
            let Some(stretch) = lines.next_stretch() else { break };
            if judge.known.is_none() && memchr::memchr(0, stretch.span.bytes).is_some() {
                return Err(ReadError::NoPuzzle(decode::BINARY));
            }
            let is_whole = stretch.ends_line && stretch.span.indent == 0;
            let mut line = is_whole.then(|| Line::new(stretch.span));
            line.iter_mut().for_each(|line| line.has_return = stretch.has_return);
            let is_nested = self.literal.is_open() || self.classifier.is_in_field();
            match line {
                Some(line) if !is_nested && literal::start_in(stretch.span.bytes).is_none() => {
                    self.lookahead.push(line, lines.unread().bytes, &judge.options);
                    self.read_pieces(judge, ledger);
                }
                _ => {
                    self.lookahead.interrupt(&judge.options);
                    self.read_pieces(judge, ledger);
                    self.read_stretch(stretch, line.as_ref(), judge);
                    self.end_line(line, judge, ledger);
                }
            }
        }
        if !lines.at_end() {
            self.lookahead.pause(lines.may_have_more(), &judge.options);
            self.read_pieces(judge, ledger);
        }
        Ok(())
    }

    fn read_pieces(&mut self, judge: &mut Judge, ledger: &mut Ledger) {
        let mut pieces = std::mem::take(&mut self.lookahead.ready);
        for piece in pieces.drain(..) {
            let line = self.classifier.piece(piece, judge);
            self.end_line(line, judge, ledger);
        }
        self.lookahead.ready = pieces;
    }

    fn end_line(&mut self, line: Option<Line>, judge: &mut Judge, ledger: &mut Ledger) {
        line.into_iter().for_each(|line| self.passage.push(line));
        self.passage.take(self.literal.is_open() || !self.classifier.is_idle(), judge, ledger);
    }

    #[inline]
    fn read_bare_lines(
        &mut self,
        lines: &mut Lines<impl Read>,
        judge: &mut Judge,
        ledger: &mut Ledger,
    ) {
        let Some(kind) = self.classifier.bare_kind else { return };
        let header = match kind {
            bare::Kind::Line => None,
            bare::Kind::Pair => self.passage.keeper.header.as_ref(),
            bare::Kind::Field { .. } => self.classifier.header(),
        };
        let unread = lines.unread();
        let (mut rest, last, mut line) = match (judge.options.needs_records(), header) {
            (false, _) => push_bare_lines(kind, unread, ledger, |_| Some(|entry| entry)),
            // The answer to a lone puzzle may be on the next line.
            (true, None) if judge.options.answers.is_some() => return,
            (true, None) => push_bare_lines(kind, unread, ledger, |_| {
                Some(|entry: Entry| entry.with_record(Record::NO_LABEL))
            }),
            // The preparation pays only if a row is there, and then most are like it.
            (true, Some(_)) if kind.read(unread.bytes).is_none() => return,
            (true, Some(header)) if judge.options.answers.is_some() => {
                let Some(column) = ledger.answer_columns.settled(&header.names) else { return };
                let name: Arc<str> = header.names[column].as_str().into();
                let rows = judge.options.keeps.then(|| copy_of_rows(header, unread));
                push_bare_lines(kind, unread, ledger, |row| {
                    let answer =
                        bare::grid_in_field(&unread.bytes[row.clone()], header.delimiter, column)?;
                    Some(|mut entry: Entry| {
                        if let Some(rows) = &rows {
                            entry.set_record(Record::among(rows, row));
                        }
                        entry.set_answer(Some(answer), AnswerSource::Field(name.clone()));
                        entry
                    })
                })
            }
            (true, Some(header)) => {
                let rows = copy_of_rows(header, unread);
                push_bare_lines(kind, unread, ledger, |row| {
                    Some(|entry: Entry| entry.with_record(Record::among(&rows, row)))
                })
            }
        };
        if line > unread.line && rules_follow(rest) {
            ledger.outbox.take_back();
            (rest, line) = (last, line - 1);
        }
        if let Some((grid, _)) = kind.read(last).filter(|_| line > unread.line) {
            ledger.saw_bare_lines(line - unread.line, line - 1, grid.into());
            judge.known = Some(Known { size: Shape::CLASSIC.size(), layout: Layout::Line });
        }
        lines.skip(unread.bytes.len() - rest.len(), line - unread.line);
    }

    fn read_stretch(&mut self, mut stretch: Stretch, line: Option<&Line>, judge: &mut Judge) {
        if std::mem::replace(&mut self.is_skipping_line, false) {
            self.is_skipping_line = !stretch.ends_line;
            return;
        }
        let mut follows_literal = stretch.span.indent > 0;
        loop {
            if !self.literal.is_open() {
                let Some(start) = literal::start_in(stretch.span.bytes) else { break };
                if line.is_some() && self.classifier.has_literal_in_field(stretch.span.bytes) {
                    break;
                }
                let name = Span { bytes: &stretch.span.bytes[..start], ..stretch.span };
                if name.bytes.iter().any(u8::is_ascii_alphabetic) {
                    self.classifier.close(judge);
                    judge.pass(name.line, Line::new(name).text());
                }
                self.classifier.bare_kind = None;
                stretch.span = stretch.span.after(start);
            }
            let length = match self.literal.read(&stretch, &mut self.classifier, judge) {
                Ok(_) if self.literal.is_open() => return,
                Ok(length) => length,
                Err(error) => {
                    self.literal.salvage(&mut self.classifier, judge);
                    self.is_broken = true;
                    return judge.breakdown(error);
                }
            };
            let rest = &stretch.span.bytes[length..];
            let punctuation = rest.iter().take_while(|byte| b" \t,;)".contains(byte)).count();
            (stretch.span, follows_literal) = (stretch.span.after(length + punctuation), true);
        }
        if !stretch.ends_line {
            self.classifier.close(judge);
            judge.breakdown(stretch.span.error(Fault::LineTooLong));
            self.is_skipping_line = true;
        } else if let Some(line) = line.filter(|_| !follows_literal) {
            self.classifier.line(line, judge);
        } else if !stretch.span.bytes.trim_ascii().is_empty() {
            self.classifier.line(&Line::new(stretch.span), judge);
        }
    }

    /// Ends whatever is open. If the input `is_whole`, an open bracket is its own fault. If it is
    /// not, the lines that are held are dropped, since more of their rows or rules may have followed.
    pub(crate) fn finish(&mut self, is_whole: bool, judge: &mut Judge, ledger: &mut Ledger) {
        if is_whole {
            self.lookahead.finish(&judge.options);
            self.read_pieces(judge, ledger);
            self.literal.abandon(&mut self.classifier, judge);
        } else {
            self.classifier.drop_rows();
        }
        self.literal.salvage(&mut self.classifier, judge);
        self.classifier.close(judge);
        self.passage.take(false, judge, ledger);
        self.passage.settle(u64::MAX, judge, ledger);
    }
}

/// The records of these rows share it.
fn copy_of_rows(header: &Arc<Header>, text: Span) -> Arc<Rows> {
    Arc::new(Rows { header: header.clone(), text: text.bytes.into() })
}

/// Passes on the lines of one kind that a text starts with. `prepare` is given each line's place,
/// and gives the function that completes its entry, or `None` to stop there.
/// Returns the text after them, the text from the last of them on, and the number of the next line.
#[inline(always)]
fn push_bare_lines<'a, F: FnOnce(Entry) -> Entry>(
    kind: bare::Kind,
    text: Span<'a>,
    ledger: &mut Ledger,
    prepare: impl Fn(Range<usize>) -> Option<F>,
) -> (&'a [u8], &'a [u8], u64) {
    let (mut rest, mut last, mut line) = (text.bytes, text.bytes, text.line);
    while let Some((grid, length)) = kind.read(rest) {
        let start = text.bytes.len() - rest.len();
        let end = start + length - 1 - usize::from(rest.get(length - 2) == Some(&b'\r'));
        let Some(finish) = prepare(start..end) else { break };
        ledger.outbox.push_with(|| {
            Event::Puzzle(finish(Entry::new(Puzzle::with_boxes(grid), line, Layout::Line)))
        });
        (last, rest, line) = (rest, &rest[length..], line + 1);
    }
    (rest, last, line)
}
