//! The third stage: what each whole line is, whether a puzzle, a row, a gap or text.

use super::assemble::{Assembler, Gap};
use super::bare;
use super::fields::{self, Splitter};
use super::one_line::{self, LongWord};
use super::row::{Row, Separation};
use super::ruled;
use crate::grid::{CLASSIC_CELLS, Grid, Shape};
use crate::parser::Finding;
use crate::parser::ReadOptions;
use crate::parser::cells::symbol::{self as token, Symbol};
use crate::parser::error::{Fault, Span};
use crate::parser::source::characters::{self as text, Meaning};

/// What a table's header says: where the puzzles are.
#[derive(Clone, Copy)]
struct Table {
    delimiter: u8,
    column: usize,
}

/// Sorts lines, and passes them on to its assembler.
pub(crate) struct Classifier {
    options: ReadOptions,
    assembler: Assembler,
    splitter: Splitter,
    table: Option<Table>,
    /// The last puzzle on a line had its solution beside it.
    in_pairs: bool,
    /// The last line of text was a heading such as "Solution".
    expects_solution: bool,
    /// It was a saved game's `[State]`, which need not be full.
    expects_progress: bool,
    last_had_blanks: bool,
    /// Some text has spoken of cages or the like.
    pub(crate) mentions_variant: bool,
    records: Vec<Finding>,
}

impl Classifier {
    pub(crate) fn new(options: ReadOptions) -> Self {
        Self {
            assembler: Assembler::new(options.clone()),
            options,
            splitter: Splitter::default(),
            table: None,
            in_pairs: false,
            expects_solution: false,
            expects_progress: false,
            last_had_blanks: false,
            mentions_variant: false,
            records: Vec::new(),
        }
    }

    /// Whether a bare line may go past without a word to the classifier, but for `saw`.
    pub(crate) fn is_idle(&self) -> bool {
        self.assembler.is_idle()
            && !self.expects_solution
            && !self.expects_progress
            && self.options.reads_bare_lines()
    }

    pub(crate) fn has_seen_puzzle(&self) -> bool {
        self.assembler.known_size.is_some()
    }

    pub(crate) fn saw(&mut self, record: &Finding) {
        if let Ok(entry) = record {
            self.assembler.known_size = Some(entry.puzzle.shape().size());
        }
        self.last_had_blanks = !record.as_ref().is_ok_and(|entry| entry.puzzle.givens().is_full());
    }

    /// The records that are complete, in order.
    pub(crate) fn take_records(&mut self) -> impl Iterator<Item = Finding> {
        self.collect();
        self.records.drain(..)
    }

    /// Takes the assembler's records, but for a solution printed under its puzzle.
    fn collect(&mut self) {
        let mut assembled = std::mem::take(&mut self.assembler.records);
        for record in assembled.drain(..) {
            let follows_puzzle = self.last_had_blanks;
            self.saw(&record);
            let is_solution = std::mem::take(&mut self.expects_solution) && !self.last_had_blanks;
            if !((is_solution | std::mem::take(&mut self.expects_progress)) && follows_puzzle) {
                self.records.push(record);
            }
        }
        self.assembler.records = assembled;
    }

    pub(crate) fn row(&mut self, row: Row) {
        self.assembler.row(row);
    }

    pub(crate) fn close(&mut self) {
        self.assembler.close();
        self.collect();
    }

    pub(crate) fn record(&mut self, record: Finding) {
        self.assembler.close();
        self.assembler.records.push(record);
    }

    pub(crate) fn line(&mut self, span: Span) {
        let text = text::simplify(span.bytes);
        match text.trim_ascii() {
            [] if memchr::memchr_iter(b'\t', &text).count() + 1 < Shape::MIN_SIZE => {
                self.assembler.gap(Gap::Blank)
            }
            [b'#' | b'%', ..] | [b'/', b'/', ..] => self.assembler.gap(Gap::Comment),
            _ => {
                if !self.table_line(span, &text) {
                    self.content(span, &text);
                }
            }
        }
    }

    /// Takes a line of a JSON or XML value. It is no heading or header for the values after it.
    pub(crate) fn value(&mut self, span: Span) {
        (self.table, self.in_pairs) = (None, false);
        self.line(span);
        self.collect();
        (self.table, self.expects_solution) = (None, false);
    }

    /// The grid on the first line of `text` and the length of that line, if it needs no classifying.
    #[inline(always)]
    pub(crate) fn bare_line(&mut self, text: &[u8]) -> Option<(Grid, usize)> {
        match self.table {
            _ if matches!(text.get(CLASSIC_CELLS), Some(b'\n' | b'\r')) => bare::line(text),
            Some(Table { delimiter, column }) => bare::field(text, delimiter, column),
            None => bare::pair(text).inspect(|_| self.in_pairs = true),
        }
    }

    /// Reads the puzzle column of a table, and says whether that dealt with the line.
    fn table_line(&mut self, span: Span, text: &[u8]) -> bool {
        let Some(Table { delimiter, column }) = self.table else { return false };
        let fields = self.splitter.split(text, delimiter);
        let Some(field) = fields.get(column).filter(|_| fields.len() > 1) else { return false };
        let cell = Span { bytes: &field.text, line: span.line, indent: span.indent + field.at };
        let words = one_line::long_words(&field.text, true);
        if token::scientific(&field.text).is_some() {
            self.record(Err(cell.error(0, Fault::Rounded)));
        } else if words.is_empty() {
            let row =
                Row::read(cell, &field.text, &mut self.splitter, self.options.alphabet.as_ref());
            let Some(row) = row.filter(|row| row.width() > Shape::CLASSIC.size() + 1) else {
                return false;
            };
            self.record(one_line::whole_puzzle(&row, &self.options));
        } else {
            self.assembler.close();
            one_line::records(cell, words, &self.options, |record| {
                self.assembler.records.push(record)
            });
        }
        true
    }

    fn content(&mut self, span: Span, text: &[u8]) {
        let words = one_line::long_words(text, self.has_seen_puzzle());
        if !words.is_empty() {
            return self.long_words(span, text, words);
        }
        let is_drawing = ruled::is_drawing(text);
        if !is_drawing && starts_with_rule(text) {
            return self.assembler.gap(Gap::Rule);
        }
        let row = Row::read(span, text, &mut self.splitter, self.options.alphabet.as_ref());
        match row {
            Some(row) if is_drawing => self.drawing(row, text),
            Some(row) => self.assembler.row(row),
            None if is_drawing => self.assembler.gap(Gap::Rule),
            None if is_broken_row(text) && self.assembler.lacks_rows() => {
                let cells =
                    token::each_character(0, text).filter(|token| token.symbol.ordinal().is_some());
                self.assembler.row(Row::new(span, cells.collect(), Separation::Words));
            }
            None => self.text(text),
        }
    }

    /// Sorts a line without digits: dots, spaces and marks are cells, but dashes may be either.
    fn drawing(&mut self, row: Row, text: &[u8]) {
        let first = row.tokens[0].symbol;
        let is_uniform = row.symbols().all(|symbol| symbol == first);
        match first {
            Symbol::Empty if is_uniform && text.trim_ascii().is_empty() => {
                self.assembler.rule_or_empty_row(row)
            }
            _ if !is_uniform
                && !row
                    .symbols()
                    .all(|symbol| matches!(symbol, Symbol::Empty | Symbol::Char(b'.'))) =>
            {
                self.assembler.gap(Gap::Rule)
            }
            Symbol::Empty => self.assembler.row(row),
            // `|---|---|` and `|--|--|` are rules, although `--` is a blank elsewhere.
            Symbol::BLANK
                if text.contains(&b'.')
                    && (row.width() <= Shape::MAX_SIZE || row.is_spaced_out()) =>
            {
                self.assembler.row(row)
            }
            Symbol::Char(_) if row.style == Separation::Fields => self.assembler.row(row),
            Symbol::Char(_) if first != Symbol::BLANK && row.width() <= Shape::MAX_SIZE => {
                self.assembler.rule_or_empty_row(row)
            }
            _ => self.assembler.gap(Gap::Rule),
        }
    }

    fn long_words(&mut self, span: Span, text: &[u8], words: Vec<LongWord>) {
        if let [word] = &words[..] {
            if let Some(row) = word.as_row_of_marks(span) {
                return self.assembler.row(row);
            }
            if word.is_full() && Meaning::of(&text[..word.at]) == Meaning::Solution {
                self.close();
                self.expects_solution = true;
            } else if word.is_full()
                && (self.in_pairs || self.table.is_some())
                && text[..word.at].iter().any(|byte| b",;\t".contains(byte))
            {
                return self.record(Err(span.error(word.at, Fault::OnlySolution)));
            }
        }
        self.in_pairs = words.len() > 1;
        self.assembler.close();
        one_line::records(span, words, &self.options, |record| self.assembler.records.push(record));
    }

    /// A title, a header or prose. It ends any grid.
    pub(crate) fn text(&mut self, text: &[u8]) {
        self.close();
        let role = Meaning::of(text);
        self.mentions_variant |= matches!(role, Meaning::Variant(_))
            || memchr::memmem::find(&text.to_ascii_lowercase(), b"killer").is_some();
        self.expects_solution = role == Meaning::Solution;
        self.expects_progress = text.trim_ascii().eq_ignore_ascii_case(b"[state]");
        if let Some(delimiter) = fields::delimiter_of(text)
            && let Some(column) = self
                .splitter
                .split(text, delimiter)
                .iter()
                .position(|field| Meaning::of(&field.text) == Meaning::Puzzle)
        {
            self.table = Some(Table { delimiter, column });
            self.expects_solution = false;
        }
    }
}

/// Whether a line that is no row has the bars or the fields of one, and no words.
fn is_broken_row(text: &[u8]) -> bool {
    let count = |is_wanted: fn(&u8) -> bool| text.iter().filter(|byte| is_wanted(byte)).count();
    count(|byte| b"|,;".contains(byte)) >= 2
        && count(u8::is_ascii_alphabetic) <= 1
        && count(u8::is_ascii_digit) <= Shape::MAX_SIZE
}

/// Whether a line is a rule with text beside it.
fn starts_with_rule(text: &[u8]) -> bool {
    const SHORTEST: usize = 9;
    let first_word =
        text.trim_ascii_start().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    first_word.len() >= SHORTEST
        && ruled::is_drawing(first_word)
        && first_word.iter().any(|byte| b"=-".contains(byte))
        && !first_word.iter().all(|&byte| byte == b'-')
}
