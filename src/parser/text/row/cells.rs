//! A line as a row of cells: in fields, between bars, or as words.

use std::borrow::Cow;

use super::parsed::Separation;
use super::plausible::is_plausible;
use super::rule_line::LONGEST_LABEL;
use super::words::Word;
use super::{ruled, words};
use crate::grid::rules::LARGEST_VARIANT;
use crate::grid::{Alphabet, CLASSIC_CELLS, Shape};
use crate::parser::cells::{Symbol, Token, is_blank_mark};
use crate::parser::csv::{Field, Fields};
use crate::parser::input::{has_letter, padding, split_at, starts_with_word, without_comment};
use crate::parser::thresholds::{HALF, SPARE_CELLS};

/// Some cells, and how they are set apart.
type Reading = (Vec<Token>, Separation);

/// The cells of a line, if it is enough like a row or like a whole puzzle in separate cells.
pub(crate) fn read(line: &[u8], fields: &Fields, alphabet: Option<&Alphabet>) -> Option<Reading> {
    let (start, text, fields) = without_label(line, fields);
    let plausible = |reading: Reading| is_plausible(&reading.0, alphabet).then_some(reading);
    let without_fields = |text: &[u8]| {
        let ruled =
            ruled::cells(text).map(|(tokens, box_width)| (tokens, Separation::Ruled(box_width)));
        plausible(
            ruled.unwrap_or_else(|| (words::cells(&words::split(text, 0)), Separation::Words)),
        )
    };
    let longest_field = || {
        let within = |field: &Field| {
            let several = Some(field.text(text)).filter(|cells| {
                cells.len() >= Shape::MIN_SIZE && !matches!(Symbol::of_word(cells), Symbol::Char(_))
            })?;
            without_fields(several).map(|reading| shifted(reading, field.start(text)))
        };
        fields.all.iter().filter_map(within).max_by_key(|(tokens, _)| tokens.len())
    };
    let in_fields = || {
        plausible((field_cells(text, &fields), Separation::Fields))
            .into_iter()
            .chain(longest_field())
            .reduce(wider)
    };
    let reading = match fields.delimiter {
        // Tabs may also stand between the boxes of a spaced row.
        b'\t' => in_fields().into_iter().chain(without_fields(text)).reduce(wider),
        b',' | b';' => in_fields(),
        b'|' if text.len() >= CLASSIC_CELLS => {
            let whole_puzzle = || {
                longest_field().filter(|(tokens, _)| tokens.len() + SPARE_CELLS >= CLASSIC_CELLS)
            };
            whole_puzzle()
                .or_else(|| plausible(drawn_on_one_line(text)?))
                .or_else(|| without_fields(text))
        }
        _ => without_fields(text),
    };
    reading.map(|reading| shifted(reading, start))
}

/// The cells of a drawn grid whose line ends have been lost, as a chat program loses them.
fn drawn_on_one_line(text: &[u8]) -> Option<Reading> {
    let mut words: Vec<Word> = split_at(text, |byte| byte == b' ' || ruled::is_bar(byte)).collect();
    words.retain(|(_, word)| !word.is_empty() && (word.len() == 1 || !ruled::is_drawing(word)));
    (words.len() == CLASSIC_CELLS).then(|| (words::cells(&words), Separation::Words))
}

/// The labels of a line that may be a row of a map, if they are more than its `cells` as a puzzle.
pub(crate) fn labels(line: &[u8], fields: &Fields, cells: usize) -> Option<Vec<Token>> {
    const FEWEST: usize = Shape::MIN_SIZE - 1;
    if cells > 0 && !has_letter(line) {
        return None;
    }
    let (start, text, _) = without_label(without_comment(line), fields);
    let is_separator = |byte| b" \t|,;\"'".contains(&byte);
    let is_allowed =
        |&byte: &u8| byte.is_ascii_alphanumeric() || is_blank_mark(byte) || is_separator(byte);
    if text.len() > 8 * LARGEST_VARIANT + 32 || !text.iter().all(is_allowed) {
        return None;
    }
    let words: Vec<Word> =
        split_at(text, is_separator).filter(|(_, word)| !word.is_empty()).collect();
    let longest = words.iter().map(|(_, word)| word.len()).max()?;
    let labels: Vec<Word> = if longest < LONGEST_LABEL && words.len() > FEWEST
        || longest == LONGEST_LABEL && words.len() >= Shape::CLASSIC.size()
    {
        words
    } else if words.iter().all(|(_, word)| word.len() + 1 >= longest) {
        words.into_iter().flat_map(|(at, word)| (at..).zip(word.chunks(1))).collect()
    } else {
        return None;
    };
    let letters = labels.iter().filter(|(_, label)| has_letter(label)).count();
    let has_equal_neighbours =
        labels.windows(2).any(|pair| pair[0].1 == pair[1].1 && has_letter(pair[0].1));
    let outweighs_cells =
        labels.len() > cells && has_equal_neighbours && HALF.is_reached(letters, labels.len());
    let token = |(at, label): Word| Token { symbol: Symbol::of_word(label), at: start + at };
    (labels.len() >= FEWEST && (cells == 0 || outweighs_cells))
        .then(|| labels.into_iter().map(token).collect())
}

/// Where the cells of a line start, their text, and its fields.
fn without_label<'a>(line: &'a [u8], fields: &'a Fields) -> (usize, &'a [u8], Cow<'a, Fields>) {
    let start = label_length(line);
    let text = match line[start..].trim_ascii_end() {
        // A semicolon may end a row whose cells are separated otherwise.
        [row @ .., b';'] if !row.contains(&b';') => row,
        _ => &line[start..],
    };
    let is_whole = text.len() == line.len();
    (start, text, if is_whole { Cow::Borrowed(fields) } else { Cow::Owned(Fields::detect(text)) })
}

/// The reading with more cells that are not empty; the first if they are level.
fn wider(first: Reading, second: Reading) -> Reading {
    let written =
        |tokens: &[Token]| tokens.iter().filter(|token| token.symbol != Symbol::Empty).count();
    if written(&second.0) > written(&first.0) { second } else { first }
}

fn shifted(mut reading: Reading, by: usize) -> Reading {
    reading.0.iter_mut().for_each(|token| token.at += by);
    reading
}

/// The length of what leads up to the cells: `Row 1:`, `r1`, a quoting `>`, `s =`, or a puzzle's name.
fn label_length(text: &[u8]) -> usize {
    const SHORTEST_PUZZLE: usize = 16;
    let start = padding(text);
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

fn field_cells(text: &[u8], fields: &Fields) -> Vec<Token> {
    let words = fields.all.iter().map(|field| (field.start(text), field.text(text)));
    let mut tokens: Vec<Token> =
        words.clone().map(|(at, word)| Token { symbol: Symbol::of_word(word), at }).collect();
    let is_junk = |token: &Token| token.symbol == Symbol::Junk;
    // Around a whole puzzle, the ids are told from the cells later.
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
        return words::cells(&words.filter(|(_, word)| !word.is_empty()).collect::<Vec<_>>());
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
