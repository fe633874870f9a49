//! Passes the lines of one text through the stages of the parser.
//!
//! A line goes to the open literal (JSON or an array), to the open table, or else to the tokenizer.
//! The resulting rows are added to the block. When the block ends, its matches go to the resolver.

use std::io::Read;

use super::cells::PlainFormat;
use super::csv::Fields;
use super::fast_path;
use super::input::{BINARY_ADVICE, Line, Lines, ReadOutcome, Span, has_letter};
use super::matching::{Content, Context, History, Match, SkipReason};
use super::names::Meaning;
use super::resolve::{LineResolver, Resolver, TableResolver, resolve_trees, resolve_unclosed};
use super::structured::{LiteralParser, Node, Table, is_tagged_text, lists, literal};
#[cfg(any(feature = "html", feature = "workbooks"))]
use super::structured::{ShownLine, line_of_fields};
use super::text::{Block, EndReason, Row, RowKind, UsualRow, is_comment, read_block, tokenize};
use super::types::{Fault, ParseError, ReadError, ReadOptions};
#[cfg(feature = "workbooks")]
use super::types::{Note, NoteKind};
use crate::grid::CLASSIC_CELLS;

/// The state of parsing one text.
pub(crate) struct Document {
    pub(crate) options: ReadOptions,
    literal: LiteralParser,
    /// Whether an earlier part of the open literal held a puzzle.
    literal_had_puzzle: bool,
    table: Option<TableResolver>,
    block: Block,
    /// The resolver's history, plus the matches that are still in the block.
    history: History,
    line_resolver: LineResolver,
    pub(crate) resolver: Resolver,
    /// The format of the last line, if it held a plain puzzle.
    plain_format: Option<PlainFormat>,
    skipping: Option<Skipping>,
    /// Whether the last puzzle was emitted because the writer paused, and nothing has come since.
    /// Rules that arrive now are too late for it.
    was_answered_early: bool,
}

/// How much input is being dropped after an error.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Skipping {
    /// The rest of a line that is too long.
    Line,
    /// The rest of a run of rows of cells.
    Run,
    /// The rest of the input.
    Input,
}

impl Document {
    pub(crate) fn new(options: ReadOptions) -> Self {
        Self::with_resolver(Resolver::new(&options), options)
    }

    fn with_resolver(resolver: Resolver, options: ReadOptions) -> Self {
        Self {
            options,
            literal: LiteralParser::default(),
            literal_had_puzzle: false,
            table: None,
            block: Block::default(),
            history: History::default(),
            line_resolver: LineResolver::default(),
            resolver,
            plain_format: None,
            skipping: None,
            was_answered_early: false,
        }
    }

    /// Reads every line that has arrived. Returns whether there may be more to read.
    pub(crate) fn read_lines(&mut self, lines: &mut Lines<impl Read>) -> Result<bool, ReadError> {
        let is_paused = match lines.last_read {
            ReadOutcome::Partial => self.options.interactive,
            outcome => outcome == ReadOutcome::Pause,
        };
        while self.skipping != Some(Skipping::Input) {
            if self.read_plain_lines(lines) && !is_paused && !lines.is_at_end() {
                return Ok(true);
            }
            let Some(chunk) = lines.next_chunk() else { break };
            if self.history.size.is_none() && chunk.text.contains('\0') {
                self.end_block(EndReason::Certain);
                if self.history.size.is_none() {
                    return Err(ReadError::NoPuzzle(BINARY_ADVICE));
                }
            }
            self.push_chunk(chunk.span(), chunk.end);
        }
        // An unfinished line with letters may be a rule.
        if is_paused && !has_letter(lines.unread().bytes) {
            self.end_block(EndReason::Pause);
            self.resolver.release_grids();
        }
        Ok(!lines.is_at_end() && self.skipping != Some(Skipping::Input))
    }

    /// Reads the next lines with the fast path, if they have the same format as the last. Returns
    /// whether it stopped only because the buffer does not yet show what follows.
    #[inline]
    fn read_plain_lines(&mut self, lines: &mut Lines<impl Read>) -> bool {
        let Some(format) = self.plain_format else { return false };
        if format.read(lines.unread().bytes).is_none() {
            return false;
        }
        // Another puzzle follows the block, so no more rules can come for the puzzles in it.
        self.end_block(EndReason::Certain);
        if !self.context().expects_classic() || !self.resolver.is_idle() {
            return false;
        }
        let header = match (format, &self.table) {
            (PlainFormat::Field { .. }, Some(resolver)) => Some(&resolver.table.header),
            (PlainFormat::Pair, _) => self.line_resolver.record_builder.header.as_ref(),
            _ => None,
        };
        let (length, count) =
            fast_path::read(format, lines.unread(), header, &self.options, &mut self.resolver);
        lines.skip(length, count);
        let Span { bytes, line, .. } = lines.unread();
        if count > 0
            && let Some(table) = &mut self.table
        {
            table.skip_to(line - 1);
        }
        format.read(bytes).is_some_and(|(_, length)| format.needs_more_input(&bytes[length..]))
    }

    /// Processes a line, or a part of one that is too long. `end` is the line ending, which is
    /// empty if the line continues in the next chunk.
    fn push_chunk(&mut self, mut span: Span, end: &'static str) {
        self.plain_format = None;
        if self.skipping == Some(Skipping::Line) {
            self.skipping = end.is_empty().then_some(Skipping::Line);
            return;
        }
        let is_whole_line = span.indent == 0 && !end.is_empty();
        let is_idle = self.skipping.is_none() && self.table.is_none() && !self.literal.is_open();
        if let Some(usual) = UsualRow::recognise(span.bytes).filter(|_| is_whole_line && is_idle) {
            // A row of this kind cannot start a literal or a table. Skipping those tests saves a
            // tenth of the time.
            self.block.push(usual.into_row(Line::new(span)));
            return self.end_block_if_ready();
        }
        let is_in_table = || {
            is_whole_line
                && self
                    .table
                    .as_ref()
                    .is_some_and(|resolver| resolver.table.has_literal_in_field(span.bytes))
        };
        if self.literal.is_open() || literal::start_in(span.bytes).is_some() && !is_in_table() {
            if is_whole_line {
                self.block.push(Row::with_kind(Line::new(span), RowKind::Nested));
            }
            match self.read_literals(span, !end.is_empty()) {
                Some(rest) if !rest.bytes.trim_ascii().is_empty() => span = rest,
                _ => return self.end_block_if_ready(),
            }
        }
        if end.is_empty() {
            self.push_value(
                span.line,
                vec![self.context().match_for_fatal_error(span.error(Fault::LineTooLong))],
            );
            self.skipping = Some(Skipping::Line);
        } else if let Some(resolver) = &mut self.table {
            let lines = resolver.table.join_lines(Line::new(span), end, &self.options);
            let is_single_row = lines.len() == 1;
            for line in lines {
                let last_line = if is_single_row { span.line } else { line.number };
                self.push_line(last_line, line, None);
            }
        } else {
            self.push_line(span.line, Line::new(span), None);
        }
    }

    /// Reads the literals that a line starts with or continues, and returns the text after them.
    fn read_literals<'a>(&mut self, mut span: Span<'a>, ends_line: bool) -> Option<Span<'a>> {
        loop {
            if self.literal.is_interrupted_by(span) {
                self.abandon_literal(true);
            }
            if !self.literal.is_open() {
                let Some(start) = literal::start_in(span.bytes) else { return Some(span) };
                let name = Span { bytes: &span.bytes[..start], ..span };
                if has_letter(name.bytes) {
                    let text = SkipReason::Text(Meaning::of_title(Line::new(name).text()));
                    self.push_value(span.line, vec![Match::skipped(span.line, text)]);
                }
                span = span.after(start);
                self.literal_had_puzzle = false;
            }
            let mut length = 0;
            let mut has_more = Ok(true);
            while has_more == Ok(true) {
                has_more = self.literal.read(span, ends_line, &mut length);
                let trees = std::mem::take(&mut self.literal.ready);
                self.push_trees(trees);
            }
            if let Err(error) = has_more {
                self.abandon_literal(false);
                self.push_fatal_error(error);
            }
            if self.literal.is_open() || self.skipping == Some(Skipping::Input) {
                return None;
            }
            let punctuation =
                span.bytes[length..].iter().take_while(|byte| b" \t,;)".contains(byte));
            span = span.after(length + punctuation.count());
        }
    }

    /// Reads what has been parsed of a literal that will never be closed. `reports_unclosed` is
    /// false if another error has already cut the literal short.
    fn abandon_literal(&mut self, reports_unclosed: bool) {
        let Some(unclosed) = self.literal.abandon() else { return };
        let mut trees = std::mem::take(&mut self.literal.ready);
        // A single row may belong to the grid in the block.
        if let [only] = &trees[..]
            && lists::row_of_list(only).is_some()
        {
            self.push_trees(std::mem::take(&mut trees));
        }
        let mut matches = resolve_trees(&trees, self.context());
        let line = trees.last().map_or(unclosed.error.line(), |tree| tree.last_line);
        if reports_unclosed {
            resolve_unclosed(unclosed, &mut matches, self.literal_had_puzzle, self.context());
        }
        self.push_value(line, matches);
    }

    /// Adds parsed trees to the block, each as a row of cells, as lines of text or as its matches.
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
            self.end_block_if_ready();
        }
    }

    /// Processes the lines inside an XML element as ordinary text, with the tag name as a heading.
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
    pub(crate) fn push_fatal_error(&mut self, error: ParseError) {
        self.end_block(EndReason::Certain);
        self.push_value(error.line(), vec![self.context().match_for_fatal_error(error)]);
        self.skipping = Some(Skipping::Input);
    }

    /// Processes a line of a web page or a workbook. `origin` is its line or row in the source.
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

    /// Processes a line that is outside any literal and ends on `last_line`. A line from a workbook
    /// or a web page is already split, and `known_fields` has its fields and their texts.
    fn push_line(
        &mut self,
        last_line: u64,
        mut line: Line,
        known_fields: Option<(Fields, &[String])>,
    ) {
        let (mut fields, texts) =
            known_fields.map_or((None, None), |(fields, texts)| (Some(fields), Some(texts.into())));
        let context = Context { options: &self.options, history: self.history };
        if let Some(resolver) = self.table.as_mut().filter(|_| !is_comment(line.text())) {
            let split = || Fields::split(line.text(), resolver.table.header.delimiter);
            let row_fields = fields.clone().unwrap_or_else(split);
            let mut row = Row {
                fields: row_fields,
                shown_fields: texts.clone(),
                ..Row::with_kind(line, RowKind::Value)
            };
            if let Some(matches) = resolver.resolve(&row, last_line, context) {
                let has_classic = |found: &Match| {
                    found.is_certain() && found.entry().is_some() && found.cells == CLASSIC_CELLS
                };
                self.plain_format =
                    resolver.table.plain_format().filter(|_| matches.iter().any(has_classic));
                for found in &matches {
                    self.history.add(found);
                }
                *row.matches.get_mut() = matches;
                self.block.push(row);
                return self.end_block_if_ready();
            }
            line = row.line;
        }
        let mut row = tokenize(line, fields.take(), &self.options);
        if self.skipping.take() == Some(Skipping::Run) && row.kind == RowKind::Cells {
            self.skipping = Some(Skipping::Run);
            return;
        }
        row.shown_fields = texts;
        if let Some(table) = Table::from_header(&row, &self.options) {
            self.table = Some(TableResolver::new(table, row.line.number));
            row.kind = RowKind::Text;
            row.is_header = true;
            row.long_words = Vec::new();
        }
        if row.kind == RowKind::LongWords && row.line.indent == 0 {
            self.plain_format = PlainFormat::detect(row.text());
        }
        self.block.push(row);
        self.end_block_if_ready();
    }

    /// Adds matches that are already resolved to the block, where they keep their place in order.
    fn push_value(&mut self, line: u64, matches: Vec<Match>) {
        for found in &matches {
            self.history.add(found);
        }
        self.block.push(Row::from_matches(line, matches));
    }

    fn context(&self) -> Context<'_> {
        let mut history = self.history;
        // If the block starts with text, what follows is no longer at the start of the input.
        history.text_lines += u64::from(self.block.has_text());
        Context { options: &self.options, history }
    }

    fn end_block_if_ready(&mut self) {
        if let Some(ending) = self.block.ending() {
            self.end_block(ending);
        }
    }

    /// Reads as much of the block as is complete.
    fn end_block(&mut self, ending: EndReason) {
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
            found.is_result() || matches!(found.content, Content::Skipped(SkipReason::Text(_)))
        }) {
            self.was_answered_early = ending == EndReason::Pause && last.entry().is_some();
        }
        for found in matches {
            self.resolver.push(found);
        }
        self.block.remove_first(count);
        self.history = self.resolver.history;
        for row in &self.block.rows {
            for found in row.matches.borrow().iter() {
                self.history.add(found);
            }
        }
    }

    /// Ends the open table row, literal and block. If the text was cut short, its last puzzle is
    /// dropped, since more of its rows or rules may have followed.
    pub(crate) fn finish(&mut self, is_complete: bool) {
        let lines = self.table.as_mut().map(|resolver| resolver.table.abandon_open_row());
        for line in lines.into_iter().flatten().filter(|_| is_complete) {
            self.push_line(line.number, line, None);
        }
        self.abandon_literal(is_complete);
        self.end_block(if is_complete { EndReason::Certain } else { EndReason::Failure });
    }

    /// Ends one sheet or part of a page, so that nothing carries over to the next.
    #[cfg(any(feature = "html", feature = "workbooks"))]
    pub(crate) fn start_section(&mut self) {
        self.finish(true);
        *self = Self::with_resolver(self.resolver.next_section(), self.options.clone());
    }
}
