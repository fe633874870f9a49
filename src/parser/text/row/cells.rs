//! Reads a line as a row of cells, choosing among delimited fields, cells between bars, and words.

use std::borrow::Cow;

use super::parsed::Separation;
use super::plausible::is_plausible;
use super::rule_line::MAX_LABEL_LENGTH;
use super::words::Word;
use super::{ruled, words};
use crate::grid::rules::MAX_VARIANT_SIZE;
use crate::grid::{Alphabet, CLASSIC_CELLS, Shape};
use crate::parser::cells::{Symbol, Token, is_blank_mark};
use crate::parser::csv::{Field, Fields};
use crate::parser::input::{
    has_letter, leading_whitespace, split_with_offsets, starts_with_word, without_comment,
};
use crate::parser::thresholds::{CELL_COUNT_TOLERANCE, HALF};

/// One way to tokenize a line: the cells, and how they are separated.
type CandidateReading = (Vec<Token>, Separation);

/// The cells of a line, if it looks like a row or like a whole puzzle with separate cells.
pub(crate) fn read(
    line: &[u8],
    fields: &Fields,
    alphabet: Option<&Alphabet>,
) -> Option<CandidateReading> {
    let (start, text, fields) = without_prefix(line, fields);
    let plausible =
        |reading: CandidateReading| is_plausible(&reading.0, alphabet).then_some(reading);
    let without_fields = |text: &[u8]| {
        let ruled =
            ruled::cells(text).map(|(tokens, box_width)| (tokens, Separation::Ruled(box_width)));
        plausible(
            ruled.unwrap_or_else(|| (words::cells(&words::split(text, 0)), Separation::Words)),
        )
    };
    let longest_field = || {
        let read_field = |field: &Field| {
            let field_text = Some(field.text(text)).filter(|cells| {
                cells.len() >= Shape::MIN_SIZE
                    && !matches!(Symbol::from_word(cells), Symbol::Char(_))
            })?;
            without_fields(field_text).map(|reading| shifted(reading, field.start(text)))
        };
        fields.all.iter().filter_map(read_field).max_by_key(|(tokens, _)| tokens.len())
    };
    let in_fields = || {
        plausible((field_cells(text, &fields), Separation::Fields))
            .into_iter()
            .chain(longest_field())
            .reduce(wider)
    };
    let reading = match fields.delimiter {
        // Tabs may also separate the boxes of a row whose cells are separated by spaces.
        b'\t' => in_fields().into_iter().chain(without_fields(text)).reduce(wider),
        b',' | b';' => in_fields(),
        b'|' if text.len() >= CLASSIC_CELLS => {
            let whole_puzzle = || {
                longest_field()
                    .filter(|(tokens, _)| tokens.len() + CELL_COUNT_TOLERANCE >= CLASSIC_CELLS)
            };
            whole_puzzle()
                .or_else(|| plausible(drawn_on_one_line(text)?))
                .or_else(|| without_fields(text))
        }
        _ => without_fields(text),
    };
    reading.map(|reading| shifted(reading, start))
}

/// The cells of a drawn grid whose line breaks were lost, as happens in chat programs.
fn drawn_on_one_line(text: &[u8]) -> Option<CandidateReading> {
    let mut words: Vec<Word> =
        split_with_offsets(text, |byte| byte == b' ' || ruled::is_bar(byte)).collect();
    words.retain(|(_, word)| !word.is_empty() && (word.len() == 1 || !ruled::is_drawing(word)));
    (words.len() == CLASSIC_CELLS).then(|| (words::cells(&words), Separation::Words))
}

/// Reads a line as the labels of one row of a map. `cell_count` is the number of cells that the
/// line has when read as a puzzle row. If that is not 0, the labels must be the more convincing
/// reading.
pub(crate) fn labels(line: &[u8], fields: &Fields, cell_count: usize) -> Option<Vec<Token>> {
    const MIN_LABELS: usize = Shape::MIN_SIZE - 1;
    if cell_count > 0 && !has_letter(line) {
        return None;
    }
    let (start, text, _) = without_prefix(without_comment(line), fields);
    let is_separator = |byte| b" \t|,;\"'".contains(&byte);
    let is_allowed =
        |&byte: &u8| byte.is_ascii_alphanumeric() || is_blank_mark(byte) || is_separator(byte);
    if text.len() > 8 * MAX_VARIANT_SIZE + 32 || !text.iter().all(is_allowed) {
        return None;
    }
    let words: Vec<Word> =
        split_with_offsets(text, is_separator).filter(|(_, word)| !word.is_empty()).collect();
    let longest = words.iter().map(|(_, word)| word.len()).max()?;
    let are_short_labels = longest < MAX_LABEL_LENGTH && words.len() > MIN_LABELS;
    let are_long_labels = longest == MAX_LABEL_LENGTH && words.len() >= Shape::CLASSIC.size();
    let labels: Vec<Word> = if are_short_labels || are_long_labels {
        words
    } else if words.iter().all(|(_, word)| word.len() + 1 >= longest) {
        words.into_iter().flat_map(|(offset, word)| (offset..).zip(word.chunks(1))).collect()
    } else {
        return None;
    };
    let letters = labels.iter().filter(|(_, label)| has_letter(label)).count();
    let has_equal_neighbours =
        labels.windows(2).any(|pair| pair[0].1 == pair[1].1 && has_letter(pair[0].1));
    let outweighs_cells =
        labels.len() > cell_count && has_equal_neighbours && HALF.is_reached(letters, labels.len());
    let token =
        |(offset, label): Word| Token { symbol: Symbol::from_word(label), offset: start + offset };
    (labels.len() >= MIN_LABELS && (cell_count == 0 || outweighs_cells))
        .then(|| labels.into_iter().map(token).collect())
}

/// Strips any prefix before the cells. Returns the offset of the remaining text, that text, and its
/// fields.
fn without_prefix<'a>(line: &'a [u8], fields: &'a Fields) -> (usize, &'a [u8], Cow<'a, Fields>) {
    let start = prefix_length(line);
    let text = match line[start..].trim_ascii_end() {
        // A semicolon may end a row whose cells are separated otherwise.
        [row @ .., b';'] if !row.contains(&b';') => row,
        _ => &line[start..],
    };
    let is_whole = text.len() == line.len();
    (start, text, if is_whole { Cow::Borrowed(fields) } else { Cow::Owned(Fields::detect(text)) })
}

/// The reading with more non-empty cells, or the first if they have equally many.
fn wider(first: CandidateReading, second: CandidateReading) -> CandidateReading {
    let written =
        |tokens: &[Token]| tokens.iter().filter(|token| token.symbol != Symbol::Empty).count();
    if written(&second.0) > written(&first.0) { second } else { first }
}

/// Adds `by` to the offset of every token.
fn shifted(mut reading: CandidateReading, by: usize) -> CandidateReading {
    reading.0.iter_mut().for_each(|token| token.offset += by);
    reading
}

/// The length of the prefix before the cells: `Row 1:`, `r1`, a quoting `>`, `s =`, or a puzzle's
/// name.
fn prefix_length(text: &[u8]) -> usize {
    const MIN_PUZZLE_LENGTH: usize = 16;
    let start = leading_whitespace(text);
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
    let is_name =
        |colon: &usize| text.len() - colon > MIN_PUZZLE_LENGTH && *colon < MIN_PUZZLE_LENGTH;
    memchr::memchr(b':', text).filter(is_name).map_or(0, |colon| colon + 1)
}

/// Reads each field as one cell, dropping titles, notes and unused fields around the row.
fn field_cells(text: &[u8], fields: &Fields) -> Vec<Token> {
    let words = fields.all.iter().map(|field| (field.start(text), field.text(text)));
    let mut tokens: Vec<Token> = words
        .clone()
        .map(|(offset, word)| Token { symbol: Symbol::from_word(word), offset })
        .collect();
    let is_junk = |token: &Token| token.symbol == Symbol::Junk;
    // If the line has a whole puzzle, its ids are separated from its cells later.
    if tokens.iter().filter(|token| !is_junk(token)).count() >= CLASSIC_CELLS {
        return tokens;
    }
    // A spreadsheet may have a note to the right of the grid.
    if let Some(note) =
        tokens.iter().position(is_junk).filter(|&note| note >= Shape::CLASSIC.size())
    {
        tokens.truncate(note);
    }
    // A first word is a title or a label, unless the row is a cell short without it.
    let is_whole = tokens.len() == Shape::CLASSIC.size()
        && tokens[1..].iter().any(|token| token.symbol != Symbol::Empty);
    let has_title = tokens.first().is_some_and(is_junk) && !is_whole;
    let has_several_words = tokens.iter().filter(|token| is_junk(token)).count() > 1;
    if has_title || has_several_words {
        return words::cells(&words.filter(|(_, word)| !word.is_empty()).collect::<Vec<_>>());
    }
    trim_spare_fields(&mut tokens);
    tokens
}

/// Drops the empty fields at both ends of a row, if they are clearly not cells.
fn trim_spare_fields(tokens: &mut Vec<Token>) {
    let is_written = |token: &Token| token.symbol != Symbol::Empty;
    let (Some(first), Some(last)) =
        (tokens.iter().position(is_written), tokens.iter().rposition(is_written))
    else {
        return;
    };
    let written = &tokens[first..=last];
    let classic = Shape::CLASSIC.size();
    let is_size = |width| Shape::of_size(width).is_ok();
    let has_explicit_blanks = written.iter().any(|token| token.symbol.is_explicit_blank());
    let is_one_field_too_wide =
        tokens.len() == written.len() + 1 && is_size(written.len()) && !is_size(tokens.len());
    let is_complete_row = written.len() == classic || has_explicit_blanks || is_one_field_too_wide;
    if tokens.len() != classic && is_complete_row && written.iter().all(is_written) {
        tokens.truncate(last + 1);
        tokens.drain(..first);
    }
}
