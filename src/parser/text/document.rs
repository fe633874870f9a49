//! Routing: each line of a text goes to the fast path, to an open literal, or past the lookahead for
//! variants to the classifier.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use super::bare;
use super::classify::classifier::Classifier;
use super::passage::Passage;
use super::variants::lookahead::{Lookahead, rules_follow};
use crate::grid::{Puzzle, Shape};
use crate::parser::input::{Line, LineChunk, Lines, Span, decode};
use crate::parser::matching::{Context, Known};
use crate::parser::resolve::Resolver;
use crate::parser::structured::{Literal, literal};
use crate::parser::types::{
    AnswerSource, Entry, Event, Fault, Header, Layout, ReadError, Record, Rows,
};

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
        context: &mut Context,
        resolver: &mut Resolver,
    ) -> Result<(), ReadError> {
        while !self.is_broken {
            let is_idle = resolver.is_idle() && self.lookahead.is_empty();
            if is_idle && context.options.reads_plain_lines() && lines.unread().indent == 0 {
                self.read_bare_lines(lines, context, resolver);
            }
            let Some(chunk) = lines.next_chunk() else { break };
            if context.known.is_none() && memchr::memchr(0, chunk.span.bytes).is_some() {
                return Err(ReadError::NoPuzzle(decode::BINARY));
            }
            let is_whole = chunk.ends_line && chunk.span.indent == 0;
            let mut line = is_whole.then(|| Line::new(chunk.span));
            line.iter_mut().for_each(|line| line.has_return = chunk.has_return);
            let is_nested = self.literal.is_open() || self.classifier.is_in_field();
            match line {
                Some(line) if !is_nested && literal::start_in(chunk.span.bytes).is_none() => {
                    self.lookahead.push(line, lines.unread().bytes, &context.options);
                    self.read_pieces(context, resolver);
                }
                _ => {
                    self.lookahead.interrupt(&context.options);
                    self.read_pieces(context, resolver);
                    self.read_chunk(chunk, line.as_ref(), context);
                    self.end_line(line, context, resolver);
                }
            }
        }
        if !lines.at_end() {
            self.lookahead.pause(lines.may_have_more(), &context.options);
            self.read_pieces(context, resolver);
        }
        Ok(())
    }

    fn read_pieces(&mut self, context: &mut Context, resolver: &mut Resolver) {
        let mut pieces = std::mem::take(&mut self.lookahead.ready);
        for piece in pieces.drain(..) {
            let line = self.classifier.piece(piece, context);
            self.end_line(line, context, resolver);
        }
        self.lookahead.ready = pieces;
    }

    fn end_line(&mut self, line: Option<Line>, context: &mut Context, resolver: &mut Resolver) {
        line.into_iter().for_each(|line| self.passage.push(line));
        self.passage.take(self.literal.is_open() || !self.classifier.is_idle(), context, resolver);
    }

    #[inline]
    fn read_bare_lines(
        &mut self,
        lines: &mut Lines<impl Read>,
        context: &mut Context,
        resolver: &mut Resolver,
    ) {
        let Some(kind) = self.classifier.bare_kind else { return };
        let header = match kind {
            bare::PlainFormat::Line => None,
            bare::PlainFormat::Pair => self.passage.keeper.header.as_ref(),
            bare::PlainFormat::Field { .. } => self.classifier.header(),
        };
        let unread = lines.unread();
        let (mut rest, last, mut line) = match (context.options.needs_records(), header) {
            (false, _) => push_bare_lines(kind, unread, resolver, |_| Some(|entry| entry)),
            // The answer to a lone puzzle may be on the next line.
            (true, None) if context.options.answers.is_some() => return,
            (true, None) => push_bare_lines(kind, unread, resolver, |_| {
                Some(|entry: Entry| entry.with_record(Record::NO_LABEL))
            }),
            // The preparation pays only if a row is there, and then most are like it.
            (true, Some(_)) if kind.read(unread.bytes).is_none() => return,
            (true, Some(header)) if context.options.answers.is_some() => {
                let Some(column) = resolver.answer_columns.settled(&header.names) else { return };
                let name: Arc<str> = header.names[column].as_str().into();
                let rows = context.options.keeps.then(|| copy_of_rows(header, unread));
                push_bare_lines(kind, unread, resolver, |row| {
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
                push_bare_lines(kind, unread, resolver, |row| {
                    Some(|entry: Entry| entry.with_record(Record::among(&rows, row)))
                })
            }
        };
        if line > unread.line && rules_follow(rest) {
            resolver.queue.take_back();
            (rest, line) = (last, line - 1);
        }
        if let Some((grid, _)) = kind.read(last).filter(|_| line > unread.line) {
            resolver.saw_bare_lines(line - unread.line, line - 1, grid.into());
            context.known = Some(Known { size: Shape::CLASSIC.size(), layout: Layout::Line });
        }
        lines.skip(unread.bytes.len() - rest.len(), line - unread.line);
    }

    fn read_chunk(&mut self, mut chunk: LineChunk, line: Option<&Line>, context: &mut Context) {
        if std::mem::replace(&mut self.is_skipping_line, false) {
            self.is_skipping_line = !chunk.ends_line;
            return;
        }
        let mut follows_literal = chunk.span.indent > 0;
        loop {
            if !self.literal.is_open() {
                let Some(start) = literal::start_in(chunk.span.bytes) else { break };
                if line.is_some() && self.classifier.has_literal_in_field(chunk.span.bytes) {
                    break;
                }
                let name = Span { bytes: &chunk.span.bytes[..start], ..chunk.span };
                if name.bytes.iter().any(u8::is_ascii_alphabetic) {
                    self.classifier.close(context);
                    context.pass(name.line, Line::new(name).text());
                }
                self.classifier.bare_kind = None;
                chunk.span = chunk.span.after(start);
            }
            let length = match self.literal.read(&chunk, &mut self.classifier, context) {
                Ok(_) if self.literal.is_open() => return,
                Ok(length) => length,
                Err(error) => {
                    self.literal.salvage(&mut self.classifier, context);
                    self.is_broken = true;
                    return context.breakdown(error);
                }
            };
            let rest = &chunk.span.bytes[length..];
            let punctuation = rest.iter().take_while(|byte| b" \t,;)".contains(byte)).count();
            (chunk.span, follows_literal) = (chunk.span.after(length + punctuation), true);
        }
        if !chunk.ends_line {
            self.classifier.close(context);
            context.breakdown(chunk.span.error(Fault::LineTooLong));
            self.is_skipping_line = true;
        } else if let Some(line) = line.filter(|_| !follows_literal) {
            self.classifier.line(line, context);
        } else if !chunk.span.bytes.trim_ascii().is_empty() {
            self.classifier.line(&Line::new(chunk.span), context);
        }
    }

    /// Ends whatever is open. If the input `is_whole`, an open bracket is its own fault. If it is
    /// not, the lines that are held are dropped, since more of their rows or rules may have followed.
    pub(crate) fn finish(
        &mut self,
        is_whole: bool,
        context: &mut Context,
        resolver: &mut Resolver,
    ) {
        if is_whole {
            self.lookahead.finish(&context.options);
            self.read_pieces(context, resolver);
            self.literal.abandon(&mut self.classifier, context);
        } else {
            self.classifier.drop_rows();
        }
        self.literal.salvage(&mut self.classifier, context);
        self.classifier.close(context);
        self.passage.take(false, context, resolver);
        self.passage.settle(u64::MAX, context, resolver);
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
    kind: bare::PlainFormat,
    text: Span<'a>,
    resolver: &mut Resolver,
    prepare: impl Fn(Range<usize>) -> Option<F>,
) -> (&'a [u8], &'a [u8], u64) {
    let (mut rest, mut last, mut line) = (text.bytes, text.bytes, text.line);
    while let Some((grid, length)) = kind.read(rest) {
        let start = text.bytes.len() - rest.len();
        let end = start + length - 1 - usize::from(rest.get(length - 2) == Some(&b'\r'));
        let Some(finish) = prepare(start..end) else { break };
        resolver.queue.push_with(|| {
            Event::Puzzle(finish(Entry::new(Puzzle::with_boxes(grid), line, Layout::Line)))
        });
        (last, rest, line) = (rest, &rest[length..], line + 1);
    }
    (rest, last, line)
}
