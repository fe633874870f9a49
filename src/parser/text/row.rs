//! A line as a row of cells: in fields, between bars, or as words.

use super::fields::Field;
use super::plausible::{WIDEST_ROW, is_plausible};
use super::{fields, ruled, words};
use crate::grid::{Alphabet, CLASSIC_CELLS, Shape};
use crate::parser::cells::{CellRow, Separation, Symbol, Token, each_character};
use crate::parser::input::{Line, starts_with_word};

/// Whether a line is like one row of a grid.
pub(crate) fn is_row(line: &Line, alphabet: Option<&Alphabet>) -> bool {
    read(line, alphabet).is_some_and(|row| row.width() <= WIDEST_ROW)
}

/// The cells of a line, if it is enough like a row or like a whole puzzle in separate cells.
pub(crate) fn read(line: &Line, alphabet: Option<&Alphabet>) -> Option<CellRow> {
    let text = line.text();
    if let Some(tokens) = usual_row(text) {
        return Some(CellRow::new(line, tokens, Separation::Words));
    }
    let start = label_length(text);
    let text = match text[start..].trim_ascii_end() {
        // A semicolon may end a row whose cells are parted otherwise.
        [row @ .., b';'] if !row.contains(&b';') => row,
        _ => &text[start..],
    };
    let plausible = |(tokens, separation): (Vec<Token>, Separation)| {
        is_plausible(&tokens, alphabet).then_some((tokens, separation))
    };
    let unfielded = |text: &[u8]| {
        let ruled =
            || ruled::cells(text).map(|(tokens, box_width)| (tokens, Separation::Ruled(box_width)));
        ruled()
            .or_else(|| Some((words::cells(&words::split(text, 0)), Separation::Words)))
            .and_then(plausible)
    };
    let fielded = |delimiter| {
        let fields = fields::split(text, delimiter);
        let is_several_cells =
            |field: &&Field| !matches!(Symbol::of_word(&field.text), Symbol::Char(_));
        let within_field = |field: &Field| {
            unfielded(&field.text)
                .map(|(tokens, separation)| (shifted(tokens, field.at), separation))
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
    let (tokens, separation) = match fields::delimiter_of(text) {
        // Tabs may also stand between the boxes of a spaced row.
        Some(b'\t') => fielded(b'\t').into_iter().chain(unfielded(text)).reduce(wider)?,
        Some(delimiter) => fielded(delimiter)?,
        None => unfielded(text)?,
    };
    Some(CellRow::new(line, shifted(tokens, start), separation))
}

/// Nine digits and dots, bare or with a space between them, which need no search for a layout.
fn usual_row(text: &[u8]) -> Option<Vec<Token>> {
    let text = text.trim_ascii_end();
    let step =
        [1, 2].into_iter().find(|step| text.len() == (Shape::CLASSIC.size() - 1) * step + 1)?;
    let fits = |(at, &byte): (usize, &u8)| {
        if at % step == 0 { byte.is_ascii_digit() || byte == b'.' } else { byte == b' ' }
    };
    text.iter().enumerate().all(fits).then(|| each_character(0, text).step_by(step).collect())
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
    // Around a whole puzzle, `sequence` tells the ids from the cells.
    if tokens.iter().filter(|token| !is_junk(token)).count() >= CLASSIC_CELLS {
        return tokens;
    }
    // A note may stand to the right of a sheet's grid.
    if let Some(note) =
        tokens.iter().position(is_junk).filter(|&note| note >= Shape::CLASSIC.size())
    {
        tokens.truncate(note);
    }
    // A first word is a title or a label, unless the row is a cell short without it.
    let is_whole = tokens.len() == Shape::CLASSIC.size()
        && tokens[1..].iter().any(|token| token.symbol != Symbol::Empty);
    if tokens.iter().filter(|token| is_junk(token)).count() > 1
        || tokens.first().is_some_and(is_junk) && !is_whole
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
