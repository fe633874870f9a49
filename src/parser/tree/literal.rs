//! JSON and array literals, streamed: a list of cells is a row, and a string is text to classify.

use super::lexer::{Lexeme, Lexer};
use super::objects::{DEPTH_LIMIT, Objects};
use crate::grid::Shape;
use crate::parser::cells::symbol::{Symbol, Token, is_number};
use crate::parser::error::{Fault, ParseError, Span};
use crate::parser::source::characters as text;
use crate::parser::source::lines::{LENGTH_LIMIT, Stretch};
use crate::parser::text::classify::Classifier;
use crate::parser::text::row::{self, Row, Separation};

/// A name and a type may come before a literal, but a puzzle may not.
const LONGEST_DECLARATION: usize = 79;

/// Where a literal opens in a line: at its start, or after an `=`, a `(` or a `:`.
pub(crate) fn start_in(line: &[u8]) -> Option<usize> {
    let head = &line[..line.len().min(LONGEST_DECLARATION + 1)];
    if matches!(head.trim_ascii_start(), [b'#' | b'%', ..] | [b'/', b'/', ..]) {
        return None;
    }
    memchr::memchr3_iter(b'[', b'{', b'(', head).find(|&at| {
        let before = line[..at].trim_ascii_end();
        let is_placed = before.is_empty()
            || [&b"="[..], b"(", b":", b"!", b"= &", b"[][]", b"[]int", b"]int", b"-"]
                .iter()
                .any(|end| before.ends_with(end));
        let has_data = match line[at + 1..].trim_ascii_start() {
            []
            | [b'[' | b'{' | b'(' | b'"' | b'\'' | b'-' | b'.' | b'#' | b'/' | b'0'..=b'9', ..] => {
                true
            }
            inside => [&b"null"[..], b"none", b"nan"]
                .iter()
                .any(|word| text::starts_with_word(inside, word)),
        };
        let is_nested = matches!(line[at..], [b'[', b'[', ..] | [b'{', b'{', ..]);
        (is_placed || is_nested) && has_data
    })
}

/// An open bracket, and the cells since it.
struct Bracket {
    kind: u8,
    line: u64,
    indent: usize,
    /// A brace is a C array until a colon shows it to be an object.
    is_object: bool,
    has_quoted_key: bool,
    holds_rows: bool,
}

/// The cells of the innermost list, with their text laid out as in the input.
#[derive(Default)]
struct List {
    tokens: Vec<Token>,
    text: Vec<u8>,
    first: (u64, usize),
    next: (u64, usize),
}

impl List {
    fn push(&mut self, symbol: Symbol, word: Span) {
        if self.tokens.is_empty() {
            self.text.clear();
            (self.first, self.next) = ((word.line, word.indent), (word.line, word.indent));
        }
        let line_ends = (word.line - self.next.0).min(LENGTH_LIMIT as u64) as usize;
        let spaces = word
            .indent
            .saturating_sub(if line_ends > 0 { 0 } else { self.next.1 })
            .min(LENGTH_LIMIT);
        self.text
            .extend(std::iter::repeat_n(b'\n', line_ends).chain(std::iter::repeat_n(b' ', spaces)));
        self.tokens.push(Token { symbol, at: self.text.len() });
        self.text.extend_from_slice(word.bytes);
        self.next = (word.line, word.indent + word.bytes.len());
    }

    fn span(&self) -> Span<'_> {
        Span { bytes: &self.text, line: self.first.0, indent: self.first.1 }
    }

    fn take_row(&mut self) -> Option<Row> {
        let tokens = std::mem::take(&mut self.tokens);
        row::is_plausible(&tokens, None).then(|| Row::new(self.span(), tokens, Separation::Fields))
    }
}

/// Reads one literal after another. Errors that it returns end the input.
#[derive(Default)]
pub(crate) struct Literal {
    lexer: Lexer,
    brackets: Vec<Bracket>,
    list: List,
    /// In a brace, the last word or string may yet turn out to be a key.
    pending: Option<(Lexeme, Vec<u8>, u64, usize)>,
    pub(crate) objects: Objects,
}

impl Literal {
    pub(crate) fn is_open(&self) -> bool {
        !self.brackets.is_empty()
    }

    /// Reads `piece` up to the end of the literal, and returns how many bytes that is.
    pub(crate) fn read(
        &mut self,
        piece: &Stretch,
        classifier: &mut Classifier,
    ) -> Result<usize, ParseError> {
        if self.is_broken_json_line(piece.span) {
            self.abandon(classifier);
        }
        let mut at = 0;
        while let Some(lexeme) = self
            .lexer
            .next(piece.span, &mut at)
            .or_else(|| piece.ends_line.then(|| self.lexer.end_line())?)
        {
            self.check_lengths()?;
            if self.brackets.len() == DEPTH_LIMIT && matches!(lexeme, Lexeme::Open(_)) {
                return Err(piece.span.error(at - 1, Fault::TooDeep));
            }
            self.take(lexeme, classifier);
            if !self.is_open() {
                break;
            }
        }
        self.check_lengths().map(|()| at)
    }

    /// In JSON Lines, a line that was cut short must not swallow the next.
    fn is_broken_json_line(&self, line: Span) -> bool {
        let ([outermost, ..], [.., innermost]) = (&self.brackets[..], &self.brackets[..]) else {
            return false;
        };
        let is_in_object = innermost.is_object || !self.list.tokens.is_empty();
        line.indent == 0
            && line.bytes.starts_with(b"{\"")
            && outermost.kind == b'{'
            && outermost.line + 1 == line.line
            && is_in_object
    }

    fn check_lengths(&self) -> Result<(), ParseError> {
        let too_long = [self.lexer.value(), self.list.span()]
            .into_iter()
            .find(|span| span.bytes.len() > LENGTH_LIMIT);
        too_long.map_or(Ok(()), |span| Err(span.error(0, Fault::ValueTooLong)))
    }

    /// Reports a literal that is never closed, after what could be read of it.
    pub(crate) fn abandon(&mut self, classifier: &mut Classifier) {
        let Some(&Bracket { kind, line, indent, .. }) = self.brackets.first() else { return };
        let is_json = self.brackets[0].has_quoted_key;
        self.flush_pending(classifier);
        self.end_rows(classifier);
        self.objects.close_all();
        self.brackets.clear();
        self.list.tokens.clear();
        // Prose and code leave brackets open too.
        let is_about_puzzles = kind != b'(' && (classifier.has_seen_puzzle() || is_json);
        if is_about_puzzles && !self.objects.records.last().is_some_and(Result::is_err) {
            self.objects.add(Err(Span { bytes: &[kind], line, indent }.error(0, Fault::Unclosed)));
        }
    }

    fn take(&mut self, lexeme: Lexeme, classifier: &mut Classifier) {
        if lexeme == Lexeme::Colon {
            return self.start_member(classifier);
        }
        self.flush_pending(classifier);
        let Span { line, indent, .. } = self.lexer.value();
        match lexeme {
            Lexeme::Open(kind) => {
                self.list.tokens.clear();
                self.brackets.push(Bracket {
                    kind,
                    line,
                    indent,
                    is_object: false,
                    has_quoted_key: false,
                    holds_rows: false,
                });
            }
            Lexeme::Close => self.close(classifier),
            Lexeme::Word | Lexeme::String => {
                self.pending = Some((lexeme, self.lexer.value().bytes.to_vec(), line, indent));
            }
            Lexeme::Comma | Lexeme::Colon => {}
        }
    }

    fn start_member(&mut self, classifier: &mut Classifier) {
        let Some(bracket) = self.brackets.last_mut().filter(|bracket| bracket.kind == b'{') else {
            return;
        };
        let Some((lexeme, key, ..)) = self.pending.take() else { return };
        bracket.has_quoted_key |= lexeme == Lexeme::String;
        if !std::mem::replace(&mut bracket.is_object, true) {
            self.end_rows(classifier);
            self.objects.open();
        }
        self.objects.member(&key);
    }

    /// Takes the last word or string as a value.
    fn flush_pending(&mut self, classifier: &mut Classifier) {
        let Some((lexeme, bytes, line, indent)) = self.pending.take() else { return };
        let value = Span { bytes: &bytes, line, indent };
        let Some(bracket) = self.brackets.last_mut() else { return };
        if !bracket.is_object {
            self.objects.has_content(line, indent);
        }
        if self.objects.is_skipping() {
            return;
        }
        let symbol = match bytes.trim_ascii() {
            // NumPy prints its floats as `5.`.
            [whole @ .., b'.'] if lexeme == Lexeme::Word && is_number(whole) => {
                Symbol::of_word(whole)
            }
            word => Symbol::of_word(word),
        };
        let is_cell = bytes.len() <= Shape::MAX_SIZE
            && (lexeme == Lexeme::Word
                || !matches!(symbol, Symbol::Junk | Symbol::Digits { number: None, .. }));
        if is_cell && !bracket.is_object {
            self.list.push(symbol, value);
        } else if !is_cell {
            bracket.holds_rows = true;
            let stands_alone = bracket.is_object;
            read_string(value, classifier);
            if stands_alone { self.end_rows(classifier) } else { self.collect(classifier) }
        }
    }

    fn close(&mut self, classifier: &mut Classifier) {
        let Some(bracket) = self.brackets.pop() else { return };
        if let Some(row) = self.list.take_row() {
            classifier.row(row);
            if let Some(outer) = self.brackets.last_mut() {
                outer.holds_rows = true;
            }
        }
        let is_member = self.brackets.last().is_some_and(|outer| outer.is_object);
        if bracket.holds_rows || is_member {
            self.end_rows(classifier)
        } else {
            self.collect(classifier)
        }
        if bracket.is_object {
            self.objects.close();
        }
    }

    fn end_rows(&mut self, classifier: &mut Classifier) {
        classifier.close();
        self.collect(classifier);
    }

    fn collect(&mut self, classifier: &mut Classifier) {
        classifier.take_records().for_each(|record| self.objects.add(record));
    }
}

/// Classifies each line of a string.
fn read_string(string: Span, classifier: &mut Classifier) {
    let unescaped = string.bytes.contains(&b'\\').then(|| {
        let quoted = [b"\"", string.bytes, b"\""].concat();
        serde_json::from_slice::<String>(&quoted).ok()
    });
    let bytes = unescaped.as_ref().and_then(Option::as_ref).map_or(string.bytes, String::as_bytes);
    bytes.split(|&byte| byte == b'\n').for_each(|bytes| classifier.value(Span { bytes, ..string }));
}
