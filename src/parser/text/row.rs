//! A line as a row of cells: in fields, between bars, or as words.

use super::fields::{self, Field, Splitter};
use super::ruled;
use super::words;
use crate::grid::NO_MARKS;
use crate::grid::{Alphabet, Shape};
use crate::parser::cells::symbol::{Symbol, Token};
use crate::parser::error::{Fault, ParseError, Span};
use crate::parser::source::characters::{is_blank_mark, simplify, starts_with_word};

/// How the cells of a row are set apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separation {
    Words,
    Fields,
    /// Between bars, this many cells to a box where that shows.
    Ruled(Option<usize>),
    /// Nine characters for each cell's pencil marks.
    Slots,
}

/// The cells of a line, with what is needed to point at one later.
pub(crate) struct Row {
    pub(crate) tokens: Vec<Token>,
    pub(crate) style: Separation,
    /// It shows no digit and might as well be a separator: empty fields, or a line of dashes.
    pub(crate) hollow: bool,
    pub(crate) line: u64,
    indent: usize,
    bytes: Vec<u8>,
}

impl Row {
    pub(crate) fn new(span: Span, tokens: Vec<Token>, style: Separation) -> Self {
        let hollow = tokens.iter().all(|token| token.symbol == Symbol::Empty);
        Self {
            tokens,
            style,
            hollow,
            line: span.line,
            indent: span.indent,
            bytes: span.bytes.to_vec(),
        }
    }

    /// Reads the simplified `text` of a line, if it is enough like a row.
    pub(crate) fn read(
        span: Span,
        text: &[u8],
        splitter: &mut Splitter,
        alphabet: Option<&Alphabet>,
    ) -> Option<Self> {
        let start = label_length(text);
        let text = &text[start..];
        let plausible = |(tokens, style): (Vec<Token>, Separation)| {
            is_plausible(&tokens, alphabet).then_some((tokens, style))
        };
        let unfielded = |text: &[u8]| {
            let ruled = || {
                ruled::cells(text).map(|(tokens, box_width)| (tokens, Separation::Ruled(box_width)))
            };
            ruled()
                .or_else(|| Some((words::cells(&words::split(text, 0)), Separation::Words)))
                .and_then(plausible)
        };
        let mut fielded = |delimiter| {
            let fields = splitter.split(text, delimiter);
            let is_several_cells =
                |field: &&Field| !matches!(Symbol::of_word(&field.text), Symbol::Char(_));
            let within_field = |field: &Field| {
                unfielded(&field.text).map(|(tokens, style)| (shifted(tokens, field.at), style))
            };
            let longest_field = || {
                fields
                    .iter()
                    .filter(is_several_cells)
                    .filter_map(within_field)
                    .max_by_key(|(tokens, _)| tokens.len())
            };
            plausible((field_cells(&fields), Separation::Fields))
                .into_iter()
                .chain(longest_field())
                .reduce(wider)
        };
        let (tokens, style) = match fields::delimiter_of(text) {
            // Tabs may also stand between the boxes of a spaced row.
            Some(b'\t') => fielded(b'\t').into_iter().chain(unfielded(text)).reduce(wider)?,
            Some(delimiter) => fielded(delimiter)?,
            None => unfielded(text)?,
        };
        Some(Self::new(span, shifted(tokens, start), style))
    }

    pub(crate) fn width(&self) -> usize {
        self.tokens.len()
    }

    /// Whether its line holds no word or number but its cells.
    pub(crate) fn stands_alone(&self) -> bool {
        let (Some(first), Some(last)) = (self.tokens.first(), self.tokens.last()) else {
            return false;
        };
        let text = simplify(&self.bytes);
        let after = text
            .get(last.at..)
            .unwrap_or_default()
            .iter()
            .skip_while(|byte| byte.is_ascii_alphanumeric());
        !text.iter().take(first.at).chain(after).any(u8::is_ascii_alphanumeric)
    }

    /// Whether something stands between its first two cells.
    pub(crate) fn is_spaced_out(&self) -> bool {
        matches!(&self.tokens[..], [first, second, ..] if second.at > first.at + 1)
    }

    pub(crate) fn symbols(&self) -> impl DoubleEndedIterator<Item = Symbol> + Clone {
        self.tokens.iter().map(|token| token.symbol)
    }

    pub(crate) fn span(&self) -> Span<'_> {
        Span { bytes: &self.bytes, line: self.line, indent: self.indent }
    }

    /// An error at the `nth` cell, or just past the last.
    pub(crate) fn error(&self, nth: usize, fault: Fault) -> ParseError {
        let past_last = self.tokens.last().map_or(0, |last| last.at + 1);
        self.span().error(self.tokens.get(nth).map_or(past_last, |token| token.at), fault)
    }
}

/// The reading with more cells that are not empty; the first if they are level.
fn wider(
    first: (Vec<Token>, Separation),
    second: (Vec<Token>, Separation),
) -> (Vec<Token>, Separation) {
    let written =
        |tokens: &[Token]| tokens.iter().filter(|token| token.symbol != Symbol::Empty).count();
    if written(&second.0) > written(&first.0) { second } else { first }
}

fn shifted(mut tokens: Vec<Token>, by: usize) -> Vec<Token> {
    tokens.iter_mut().for_each(|token| token.at += by);
    tokens
}

/// The length of what leads up to the cells: `Row 1:`, `r1`, a quoting `>`, `s =`, or a puzzle's name.
fn label_length(text: &[u8]) -> usize {
    const SHORTEST_PUZZLE: usize = 16;
    let start = fields::padding(text);
    if let Some(word) =
        [&b"row "[..], b"row", b"r"].into_iter().find(|word| starts_with_word(&text[start..], word))
    {
        let digits =
            text[start + word.len()..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let end = start + word.len() + digits;
        if digits > 0 && matches!(text.get(end), Some(b':' | b',' | b';' | b'\t' | b' ')) {
            return end + 1;
        }
    }
    if text[start..].starts_with(b">") {
        return start + text[start..].iter().take_while(|byte| b"> ".contains(byte)).count();
    }
    if let Some(assignment) = memchr::memmem::find(text, b"= \"") {
        return assignment + 1;
    }
    let is_name = |colon: &usize| text.len() - colon > SHORTEST_PUZZLE && *colon < SHORTEST_PUZZLE;
    memchr::memchr(b':', text).filter(is_name).map_or(0, |colon| colon + 1)
}

fn field_cells(fields: &[Field]) -> Vec<Token> {
    let token = |field: &Field| Token { symbol: Symbol::of_word(&field.text), at: field.at };
    let mut tokens: Vec<Token> = fields.iter().map(token).collect();
    let is_junk = |token: &Token| token.symbol == Symbol::Junk;
    // A note may stand to the right of a sheet's grid.
    if let Some(note) =
        tokens.iter().position(is_junk).filter(|&note| note >= Shape::CLASSIC.size())
    {
        tokens.truncate(note);
    }
    if tokens.iter().filter(|token| is_junk(token)).count() > 1
        || tokens.first().is_some_and(is_junk)
    {
        let groups = fields.iter().filter(|field| !field.text.is_empty());
        return words::cells(&groups.map(|field| (field.at, &field.text[..])).collect::<Vec<_>>());
    }
    trim_spare_fields(&mut tokens);
    tokens
}

/// Drops empty fields at the ends of a row that plainly does not use them as cells.
fn trim_spare_fields(tokens: &mut Vec<Token>) {
    let is_written = |token: &Token| token.symbol != Symbol::Empty;
    let (Some(first), Some(last)) =
        (tokens.iter().position(is_written), tokens.iter().rposition(is_written))
    else {
        return;
    };
    let (written, classic) = (&tokens[first..=last], Shape::CLASSIC.size());
    let is_size = |width| Shape::of_size(width).is_ok();
    let stands_alone = written.len() == classic
        || written.iter().any(|token| token.symbol.is_written_blank())
        || (tokens.len() == written.len() + 1 && is_size(written.len()) && !is_size(tokens.len()));
    if tokens.len() != classic && stands_alone && written.iter().all(is_written) {
        tokens.truncate(last + 1);
        tokens.drain(..first);
    }
}

/// Whether the cells are enough, and few enough of them wrong, to be a row rather than words.
pub(crate) fn is_plausible(tokens: &[Token], alphabet: Option<&Alphabet>) -> bool {
    let symbols = tokens.iter().map(|token| token.symbol);
    let width = tokens.len();
    let size = if width > Shape::MAX_SIZE + 1 { (width + 2).isqrt() } else { width + 1 };
    let letters = symbols.clone().filter(|symbol| symbol.is_letter()).count();
    let has_digits = symbols.clone().any(|symbol| {
        !symbol.is_letter() && symbol.ordinal().is_some_and(|n| (1..=9).contains(&n))
    });
    let last_letter = if has_digits { size.saturating_sub(9) } else { size };
    let is_wrong = |symbol: &Symbol| match *symbol {
        Symbol::Char(byte) if alphabet.is_some_and(|alphabet| alphabet.digit(byte).is_some()) => {
            false
        }
        Symbol::Char(_) if symbol.is_letter_o() && width <= 10 => false,
        Symbol::Char(_) if symbol.is_letter() => symbol.ordinal() > Some(last_letter),
        Symbol::Char(byte) => {
            !byte.is_ascii_alphanumeric() && !is_blank_mark(byte) && byte != NO_MARKS
        }
        Symbol::Junk => true,
        Symbol::Empty | Symbol::Digits { .. } => false,
    };
    let wrong = symbols.clone().filter(is_wrong).count();
    let right = symbols.clone().filter(|&symbol| symbol != Symbol::Empty).count() - wrong;
    // A full row of letters repeats none, unlike most words.
    let is_word = letters == width
        && !symbols.clone().all(Symbol::is_letter_o)
        && width <= Shape::MAX_SIZE
        && {
            let distinct =
                symbols.filter_map(Symbol::ordinal).fold(0_u32, |seen, letter| seen | 1 << letter);
            let is_full_4x4 = width == 16 && distinct == 0b11110;
            wrong > 0 || (distinct.count_ones() as usize + 1 < width && !is_full_4x4)
        };
    let is_lone_mistake = wrong == 1
        && tokens.first().is_some_and(|first| first.symbol == Symbol::Empty || right > 0);
    width >= Shape::MIN_SIZE
        && !is_word
        && (wrong == 0 || is_lone_mistake || (wrong * 3 <= width && 2 * wrong <= right))
}
