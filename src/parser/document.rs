//! Taking the lines of one text through the stages.
//!
//! A line goes to an open literal, to an open table, or to the tokenizer. Whatever comes of it is
//! added to the block, and when the block ends its matches go to the resolver.

use std::io::Read;

use super::cells::PlainFormat;
use super::csv::Fields;
use super::fast_path;
use super::input::{Arrival, BINARY, Line, Lines, Span, has_letter};
use super::matching::{Content, Context, History, Match, Reason};
use super::names::Meaning;
use super::resolve::{LineResolver, Resolver, TableResolver, resolve_trees, resolve_unclosed};
use super::structured::{Literal, Node, Table, is_tagged_text, lists, literal};
#[cfg(any(feature = "html", feature = "workbooks"))]
use super::structured::{ShownLine, line_of_fields};
use super::text::{Block, Ending, Row, RowKind, UsualRow, is_comment, read_block, tokenize};
use super::types::{Fault, ParseError, ReadError, ReadOptions};
#[cfg(feature = "workbooks")]
use super::types::{Note, NoteKind};
use crate::grid::CLASSIC_CELLS;

pub(crate) struct Document {
    pub(crate) options: ReadOptions,
    literal: Literal,
    /// The open literal has had a puzzle in one of its earlier parts.
    literal_had_puzzle: bool,
    table: Option<TableResolver>,
    block: Block,
    /// What the input has held so far, with the values that are still in the block.
    history: History,
    line_resolver: LineResolver,
    pub(crate) resolver: Resolver,
    /// The format of the last line, if it held a plain puzzle.
    plain_format: Option<PlainFormat>,
    skipping: Option<Skipping>,
    /// The last puzzle was answered at a pause, and nothing has come since.
    was_answered_early: bool,
}

/// After an error, the rest of this is dropped.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Skipping {
    Line,
    Run,
    Input,
}

impl Document {
    pub(crate) fn new(options: ReadOptions) -> Self {
        Self::with_resolver(Resolver::new(&options), options)
    }

    fn with_resolver(resolver: Resolver, options: ReadOptions) -> Self {
        let (literal, block, history, line_resolver) = Default::default();
        Self {
            options,
            literal,
            literal_had_puzzle: false,
            table: None,
            block,
            history,
            line_resolver,
            resolver,
            plain_format: None,
            skipping: None,
            was_answered_early: false,
        }
    }

    /// Reads every line that has arrived. Returns whether there may be more to read.
    pub(crate) fn read_lines(&mut self, lines: &mut Lines<impl Read>) -> Result<bool, ReadError> {
        let is_paused = match lines.last_arrival {
            Arrival::Partial => self.options.interactive,
            arrival => arrival == Arrival::Pause,
        };
        while self.skipping != Some(Skipping::Input) {
            if self.read_plain_lines(lines) && !is_paused && !lines.is_at_end() {
                return Ok(true);
            }
            let Some(chunk) = lines.next_chunk() else { break };
            if self.history.size.is_none() && chunk.text.contains('\0') {
                self.end_block(Ending::Certain);
                self.history.size.ok_or(ReadError::NoPuzzle(BINARY))?;
            }
            self.push_chunk(chunk.span(), chunk.end);
        }
        // An unfinished line with letters may be a rule.
        if is_paused && !has_letter(lines.unread().bytes) {
            self.end_block(Ending::Pause);
        }
        Ok(!lines.is_at_end() && self.skipping != Some(Skipping::Input))
    }

    /// Reads the next lines straight from the buffer, if they are like the last. Returns whether it
    /// stopped only because the buffer does not show what follows.
    #[inline]
    fn read_plain_lines(&mut self, lines: &mut Lines<impl Read>) -> bool {
        let Some(format) = self.plain_format else { return false };
        if format.read(lines.unread().bytes).is_none() {
            return false;
        }
        // No rule can be about a line that another puzzle follows.
        self.end_block(Ending::Certain);
        if !self.context().expects_classic() || !self.resolver.is_idle() {
            return false;
        }
        let header = match (format, &self.table) {
            (PlainFormat::Field { .. }, Some(resolver)) => Some(&resolver.table.header),
            (PlainFormat::Pair, _) => self.line_resolver.keeper.header.as_ref(),
            _ => None,
        };
        let (length, count) =
            fast_path::read(format, lines.unread(), header, &self.options, &mut self.resolver);
        lines.skip(length, count);
        let Span { bytes, line, .. } = lines.unread();
        self.table.iter_mut().filter(|_| count > 0).for_each(|table| table.skip_to(line - 1));
        format.read(bytes).is_some_and(|(_, length)| format.may_start(&bytes[length..]))
    }

    fn push_chunk(&mut self, mut span: Span, end: &'static str) {
        self.plain_format = None;
        if self.skipping == Some(Skipping::Line) {
            self.skipping = end.is_empty().then_some(Skipping::Line);
            return;
        }
        let is_whole = span.indent == 0 && !end.is_empty();
        let is_idle = self.skipping.is_none() && self.table.is_none() && !self.literal.is_open();
        if let Some(usual) = UsualRow::of(span.bytes).filter(|_| is_whole && is_idle) {
            // Such a row cannot start a literal or a table. Skipping those tests saves a tenth of the time.
            self.block.push(usual.into_row(Line::new(span)));
            return self.end_block_if_due();
        }
        let is_in_table = || {
            is_whole
                && self
                    .table
                    .as_ref()
                    .is_some_and(|resolver| resolver.table.has_literal_in_field(span.bytes))
        };
        if self.literal.is_open() || literal::start_in(span.bytes).is_some() && !is_in_table() {
            if is_whole {
                self.block.push(Row::of_kind(Line::new(span), RowKind::Nested));
            }
            match self.read_literals(span, !end.is_empty()) {
                Some(rest) if !rest.bytes.trim_ascii().is_empty() => span = rest,
                _ => return self.end_block_if_due(),
            }
        }
        if end.is_empty() {
            self.push_value(
                span.line,
                vec![self.context().breakdown(span.error(Fault::LineTooLong))],
            );
            self.skipping = Some(Skipping::Line);
        } else if let Some(resolver) = &mut self.table {
            let lines = resolver.table.join_lines(Line::new(span), end, &self.options);
            let last = (lines.len() == 1).then_some(span.line);
            lines
                .into_iter()
                .for_each(|line| self.push_line(last.unwrap_or(line.number), line, None));
        } else {
            self.push_line(span.line, Line::new(span), None);
        }
    }

    /// Reads the literals that a line starts with or continues, and returns the text after them.
    fn read_literals<'a>(&mut self, mut span: Span<'a>, ends_line: bool) -> Option<Span<'a>> {
        loop {
            if self.literal.is_interrupted_by(span) {
                self.break_off_literal(true);
            }
            if !self.literal.is_open() {
                let Some(start) = literal::start_in(span.bytes) else { return Some(span) };
                let name = Span { bytes: &span.bytes[..start], ..span };
                if has_letter(name.bytes) {
                    let text = Reason::Text(Meaning::of_title(Line::new(name).text()));
                    self.push_value(span.line, vec![Match::skipped(span.line, text)]);
                }
                (span, self.literal_had_puzzle) = (span.after(start), false);
            }
            let (mut length, mut has_more) = (0, Ok(true));
            while has_more == Ok(true) {
                has_more = self.literal.read(span, ends_line, &mut length);
                let trees = std::mem::take(&mut self.literal.ready);
                self.push_trees(trees);
            }
            if let Err(error) = has_more {
                self.break_off_literal(false);
                self.push_breakdown(error);
            }
            if self.literal.is_open() || self.skipping == Some(Skipping::Input) {
                return None;
            }
            let punctuation =
                span.bytes[length..].iter().take_while(|byte| b" \t,;)".contains(byte));
            span = span.after(length + punctuation.count());
        }
    }

    /// Reads what is held of a literal that will not be closed, which may be its own fault.
    fn break_off_literal(&mut self, is_at_fault: bool) {
        let Some(unclosed) = self.literal.break_off() else { return };
        let mut trees = std::mem::take(&mut self.literal.ready);
        // A lone row may belong to the grid in the block.
        if let [only] = &trees[..]
            && lists::row_of_list(only).is_some()
        {
            self.push_trees(std::mem::take(&mut trees));
        }
        let mut matches = resolve_trees(&trees, self.context());
        let line = trees.last().map_or(unclosed.error.line(), |tree| tree.last_line);
        if is_at_fault {
            resolve_unclosed(unclosed, &mut matches, self.literal_had_puzzle, self.context());
        }
        self.push_value(line, matches);
    }

    pub(crate) fn push_trees(&mut self, trees: Vec<Node>) {
        for tree in trees {
            match lists::row_of_list(&tree) {
                None if is_tagged_text(&tree) => self.push_tagged_text(&tree),
                Some(row) => self.block.push(row),
                None => {
                    let matches = resolve_trees(std::slice::from_ref(&tree), self.context());
                    self.literal_had_puzzle |= matches.iter().any(Match::is_certain);
                    self.push_value(tree.last_line, matches);
                }
            }
            self.end_block_if_due();
        }
    }

    /// Takes the lines between a pair of tags as any others, under the tag as their heading.
    fn push_tagged_text(&mut self, element: &Node) {
        let lines = element.content().text.trim_ascii_end().split(|&byte| byte == b'\n');
        for (line, text) in (element.content().line..).zip(lines) {
            let is_tag = line == element.line && text.trim_ascii().is_empty();
            if self.skipping != Some(Skipping::Input) {
                self.push_chunk(
                    Span { bytes: if is_tag { &element.name } else { text }, line, indent: 0 },
                    "\n",
                );
            }
        }
    }

    /// Reports that the input is broken or past a limit. Nothing more is read.
    pub(crate) fn push_breakdown(&mut self, error: ParseError) {
        self.end_block(Ending::Certain);
        self.push_value(error.line(), vec![self.context().breakdown(error)]);
        self.skipping = Some(Skipping::Input);
    }

    /// Takes a line that a web page or a workbook shows, which came from the line or row `origin`.
    #[cfg(any(feature = "html", feature = "workbooks"))]
    pub(crate) fn push_shown(&mut self, origin: u64, shown: &ShownLine) {
        let texts = match shown {
            // In a table, an empty row is what a blank line is in a CSV file.
            ShownLine::Fields(texts)
                if self.table.is_some() && texts.iter().all(String::is_empty) =>
            {
                let line = self.resolver.queue.add_origin(origin);
                return self.push_chunk(Span { bytes: b"", line, indent: 0 }, "\n");
            }
            ShownLine::Fields(texts) => {
                let is_whole_text = |text: &String| {
                    text.contains('\n') || literal::start_in(text.as_bytes()).is_some()
                };
                if self.table.is_some() || !texts.iter().any(is_whole_text) {
                    let (line, fields) =
                        line_of_fields(texts, self.resolver.queue.add_origin(origin));
                    return self.push_line(line.number, line, Some((fields, texts)));
                }
                &texts[..]
            }
            #[cfg(feature = "workbooks")]
            ShownLine::Warning(words) => {
                let line = self.resolver.queue.add_origin(origin);
                let note = Note {
                    kind: NoteKind::Warning,
                    first: line,
                    last: line,
                    text: (*words).into(),
                };
                return self.resolver.queue.warn(CLASSIC_CELLS, note);
            }
            ShownLine::Text(text) => std::slice::from_ref(text),
        };
        for text in texts.iter().flat_map(|text| text.split('\n')).filter(|text| !text.is_empty()) {
            let line = self.resolver.queue.add_origin(origin);
            if self.skipping != Some(Skipping::Input) {
                self.push_chunk(Span { bytes: text.as_bytes(), line, indent: 0 }, "\n");
            }
        }
    }

    /// Takes a line that is in no literal, and that ends on the line `last`. If it comes from a
    /// workbook or a web page, its fields and their texts are `known`.
    fn push_line(&mut self, last: u64, mut line: Line, known: Option<(Fields, &[String])>) {
        let (mut fields, texts) =
            known.map_or((None, None), |(fields, texts)| (Some(fields), Some(texts.into())));
        let context = Context { options: &self.options, history: self.history };
        if let Some(resolver) = self.table.as_mut().filter(|_| !is_comment(line.text())) {
            let split = || Fields::split(line.text(), resolver.table.header.delimiter);
            let own = fields.clone().unwrap_or_else(split);
            let mut row = Row {
                fields: own,
                shown_fields: texts.clone(),
                ..Row::of_kind(line, RowKind::Value)
            };
            if let Some(matches) = resolver.resolve(&row, last, context) {
                let has_classic = |found: &Match| {
                    found.is_certain() && found.entry().is_some() && found.cells == CLASSIC_CELLS
                };
                self.plain_format =
                    resolver.table.plain_format().filter(|_| matches.iter().any(has_classic));
                matches.iter().for_each(|found| self.history.add(found));
                *row.matches.get_mut() = matches;
                self.block.push(row);
                return self.end_block_if_due();
            }
            line = row.line;
        }
        let mut row = tokenize(line, fields.take(), &self.options);
        if self.skipping.take() == Some(Skipping::Run) && row.kind == RowKind::Cells {
            self.skipping = Some(Skipping::Run);
            return;
        }
        row.shown_fields = texts;
        if let Some(table) = Table::of_header(&row, &self.options) {
            self.table = Some(TableResolver::new(table, row.line.number));
            (row.kind, row.is_header, row.long_words) = (RowKind::Text, true, Vec::new());
        }
        if row.kind == RowKind::LongWords && row.line.indent == 0 {
            self.plain_format = PlainFormat::of_line(row.text());
        }
        self.block.push(row);
        self.end_block_if_due();
    }

    fn push_value(&mut self, line: u64, matches: Vec<Match>) {
        matches.iter().for_each(|found| self.history.add(found));
        self.block.push(Row::of_value(line, matches));
    }

    fn context(&self) -> Context<'_> {
        let mut history = self.history;
        // Whatever text the block has, the input no longer starts here.
        history.texts += u64::from(self.block.has_text());
        Context { options: &self.options, history }
    }

    fn end_block_if_due(&mut self) {
        if let Some(ending) = self.block.ending() {
            self.end_block(ending);
        }
    }

    /// Reads as much of the block as is complete.
    fn end_block(&mut self, ending: Ending) {
        if self.block.rows.is_empty() {
            return;
        }
        let context = Context { options: &self.options, history: self.resolver.history };
        let (mut matches, count) =
            read_block(&self.block, ending, context).unwrap_or_else(|error| {
                self.skipping = Some(Skipping::Run);
                (vec![Match::invalid(error)], self.block.rows.len())
            });
        if self.was_answered_early {
            self.resolver.refuse_late_rules(&mut matches);
        }
        let matches = self.line_resolver.resolve(&self.block.rows[..count], matches, context);
        if let Some(last) = matches.iter().rfind(|found| {
            found.is_result() || matches!(found.content, Content::Skipped(Reason::Text(_)))
        }) {
            self.was_answered_early = ending == Ending::Pause && last.entry().is_some();
        }
        matches.into_iter().for_each(|found| self.resolver.push(found));
        self.block.remove_first(count);
        self.history = self.resolver.history;
        self.block
            .rows
            .iter()
            .for_each(|row| row.matches.borrow().iter().for_each(|found| self.history.add(found)));
    }

    /// Ends whatever is open. If the text is not whole, the puzzle that it ends with is dropped,
    /// since more of its rows or rules may have followed.
    pub(crate) fn finish(&mut self, is_whole: bool) {
        let lines = self.table.as_mut().map(|resolver| resolver.table.give_up_quote());
        for line in lines.into_iter().flatten().filter(|_| is_whole) {
            self.push_line(line.number, line, None);
        }
        self.break_off_literal(is_whole);
        self.end_block(if is_whole { Ending::Certain } else { Ending::Failure });
    }

    /// Ends one sheet or part of a page, so that nothing carries over to the next.
    #[cfg(any(feature = "html", feature = "workbooks"))]
    pub(crate) fn start_section(&mut self) {
        self.finish(true);
        *self = Self::with_resolver(self.resolver.next_section(), self.options.clone());
    }
}
