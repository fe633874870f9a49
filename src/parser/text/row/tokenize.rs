//! Decides what kind of row a line is, without looking at the lines around it.

use std::ops::Range;

use super::long_words::{is_puzzle_length, long_words, row_of_marks};
use super::parsed::{Row, RowKind, Separation, are_spaced_out};
use super::plausible::MAX_ROW_WIDTH;
use super::rule_line::RuleLine;
use super::usual::UsualRow;
use super::{cells, ruled, usual};
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::apps;
use crate::parser::apps::wrapped;
use crate::parser::cells::{Symbol, character_tokens, is_fragment, placeholders, plain};
use crate::parser::csv::Fields;
use crate::parser::input::{Line, has_comment_mark, has_letter};
use crate::parser::matching::{Match, declared};
use crate::parser::thresholds::{CELL_COUNT_TOLERANCE, CELLS_IN_4X4};
use crate::parser::types::ReadOptions;

/// Tokenizes a line. A workbook or a web page passes its `fields` too, since it knows them.
pub(crate) fn tokenize(line: Line, fields: Option<Fields>, options: &ReadOptions) -> Row {
    let text = line.text();
    if let Some(usual) = UsualRow::recognise(text) {
        return usual.into_row(line);
    } else if usual::is_border(text) {
        return Row::with_kind(line, RowKind::Border);
    }
    let tabs = || memchr::memchr_iter(b'\t', text).count();
    if text.trim_ascii().is_empty() && tabs() + 1 < Shape::MIN_SIZE {
        return Row::with_kind(line, RowKind::Blank);
    }
    let fields = fields.unwrap_or_else(|| Fields::detect(text));
    let mut row = Row { fields, ..Row::with_kind(line, RowKind::Text) };
    if is_comment(row.text()) {
        row.kind = RowKind::Comment;
    } else if wrapped::is_start(row.text()) {
        row.kind = RowKind::Wrapped;
    } else if let Some(found) = apps::read_string(&row.line, options) {
        *row.matches.get_mut() = vec![Match { format: row.format(), ..found }];
        row.kind = RowKind::Value;
    } else {
        classify_content(&mut row, options);
        // A line with a plain puzzle and no colon cannot be a rule: the only rule with 81 digits in
        // one word is `regions:`.
        let is_grid = |word: &Range<usize>| plain::only_grid(&row.text()[word.clone()]).is_some();
        if !row.long_words.iter().any(is_grid) || row.text().contains(&b':') {
            let declaration = || {
                (row.kind == RowKind::Text && declares_rules(&row.line))
                    .then_some(RuleLine::Declaration)
            };
            row.rule_line =
                RuleLine::classify(row.text(), row.kind == RowKind::Cells).or_else(declaration);
        }
    }
    row
}

/// Finds the long words of a line, and reads the line as cells unless one of those words looks like
/// a puzzle.
fn classify_content(row: &mut Row, options: &ReadOptions) {
    let text = row.line.text();
    let words = long_words(text);
    if let [word] = &words[..]
        && let Some(tokens) = row_of_marks(word.start, &text[word.clone()])
    {
        row.set_cells(tokens, Separation::Slots);
        row.long_words = words;
        return;
    }
    let is_drawing = ruled::is_drawing(text);
    let is_like_puzzle = |word: &Range<usize>| is_like_puzzle(&text[word.clone()], is_drawing);
    let digit_count = || text.iter().filter(|byte| byte.is_ascii_digit()).count();
    let is_border_with_text =
        || starts_with_border(text) && !is_drawing && digit_count() < CLASSIC_CELLS;
    if words.iter().any(is_like_puzzle) {
        row.kind = RowKind::LongWords;
    } else if is_border_with_text() {
        row.kind = RowKind::Border;
    } else if !declares_rules(&row.line) {
        // A declaration is excluded because the letters of `variant: diagonal` would pass for
        // sixteen cells.
        classify_as_row(row, is_drawing, options);
    }
    if row.kind == RowKind::Text && !words.is_empty() {
        row.kind = RowKind::LongWords;
    }
    row.long_words = words;
}

/// Reads a line as map labels, cells, a border or a broken row. `is_drawing` says that it has only
/// the characters of borders.
fn classify_as_row(row: &mut Row, is_drawing: bool, options: &ReadOptions) {
    let text = row.line.text();
    let cells = cells::read(text, &row.fields, options.alphabet.as_ref());
    let count = cells.as_ref().map_or(0, |(tokens, _)| tokens.len());
    if !is_drawing && let Some(labels) = cells::labels(text, &row.fields, count) {
        row.set_cells(labels, Separation::Words);
        row.kind = RowKind::Labels;
    } else if let Some((tokens, separation)) = cells {
        row.set_cells(tokens, separation);
        let is_cell = |symbol| !matches!(symbol, Symbol::Empty | Symbol::Junk);
        if is_drawing {
            row.kind = kind_of_drawing(row);
            row.is_empty |= row.kind == RowKind::Dashes;
        }
        // In a wide table, the title and the unused rows are also padded with empty fields.
        if row.kind == RowKind::ManyCells && !row.symbols().any(is_cell) {
            row.kind = RowKind::Text;
        }
    } else if is_drawing {
        row.kind = RowKind::Border;
    } else if is_broken_row(text) {
        let cells = character_tokens(0, text).filter(|token| token.symbol.ordinal().is_some());
        row.tokens = cells.collect();
        row.kind = RowKind::BrokenRow;
    }
}

/// Classifies a line without digits. Dots, spaces and blank marks are cells, but dashes may be
/// cells or a border.
fn kind_of_drawing(row: &Row) -> RowKind {
    let first = row.tokens[0].symbol;
    let text = row.text();
    let is_uniform = row.symbols().all(|symbol| symbol == first);
    let is_dotted = row.symbols().all(|symbol| matches!(symbol, Symbol::Empty | Symbol::BLANK));
    let is_narrow = row.width() <= Shape::MAX_SIZE;
    match first {
        Symbol::Empty if is_uniform && text.trim_ascii().is_empty() => RowKind::Dashes,
        _ if !is_uniform && !is_dotted => RowKind::Border,
        Symbol::Empty => row.kind,
        // `|---|---|` and `|--|--|` are borders, although `--` is a blank elsewhere.
        Symbol::BLANK if text.contains(&b'.') && (is_narrow || are_spaced_out(&row.tokens)) => {
            row.kind
        }
        Symbol::Char(_) if row.separation == Separation::Fields => row.kind,
        Symbol::Char(_) if first != Symbol::BLANK && is_narrow => RowKind::Dashes,
        _ => RowKind::Border,
    }
}

/// Whether a long word looks enough like a puzzle that its line should not be tried as a row of
/// cells.
fn is_like_puzzle(word: &[u8], is_in_drawing: bool) -> bool {
    let is_whole =
        word.len() > MAX_ROW_WIDTH + CELL_COUNT_TOLERANCE && is_puzzle_length(word.len());
    if is_in_drawing {
        return is_whole && word.iter().all(|&byte| byte == b'.');
    }
    let is_small_puzzle = word.len() == CELLS_IN_4X4;
    let is_truncated_puzzle = || word.len() > MAX_ROW_WIDTH && is_fragment(word);
    is_small_puzzle || is_whole && !starts_with_border(word) || is_truncated_puzzle()
}

fn declares_rules(line: &Line) -> bool {
    has_letter(line.text()) && !declared::in_line(line).is_empty()
}

/// Whether a line that could not be read as a row still has the bars or delimiters of one, and no
/// words.
fn is_broken_row(text: &[u8]) -> bool {
    let count = |is_wanted: fn(&u8) -> bool| text.iter().filter(|byte| is_wanted(byte)).count();
    count(|byte| b"|,;".contains(byte)) >= 2
        && count(u8::is_ascii_alphabetic) <= 1
        && count(u8::is_ascii_digit) <= Shape::MAX_SIZE
}

/// Whether the first word of a text is a border.
fn starts_with_border(text: &[u8]) -> bool {
    const MIN_BORDER_LENGTH: usize = 9;
    let first_word =
        text.trim_ascii_start().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    first_word.len() >= MIN_BORDER_LENGTH
        && ruled::is_drawing(first_word)
        && first_word.iter().any(|byte| b"=-".contains(byte))
        && !first_word.iter().all(|&byte| byte == b'-')
}

/// Whether a line starts with `#`, `%` or `//`. A `#` in a table's first field, as in `#1,`, is
/// part of that field.
pub(crate) fn is_comment(text: &[u8]) -> bool {
    let is_field = |rest: &[u8]| {
        let delimiter = rest.iter().position(|byte| b",;\t".contains(byte));
        let puzzle = long_words(rest).first().map(|word| word.start);
        rest.first().is_some_and(u8::is_ascii_alphanumeric)
            && matches!((delimiter, puzzle), (Some(field), Some(puzzle)) if field < puzzle)
    };
    match text.trim_ascii() {
        [b'#', rest @ ..] => {
            let first_field = text.split(|byte| b",;\t".contains(byte)).next().unwrap_or(text);
            !is_field(rest) && !placeholders::is_placeholder(first_field)
        }
        trimmed => has_comment_mark(trimmed),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parser::input::Span;

    #[test]
    fn the_shortcut_for_usual_rows_finds_the_same_cells_as_the_full_search() {
        for cells in ["53..7....", "600195000", "987654321", "........."] {
            for (pattern, _) in &usual::PATTERNS {
                let mut cells = cells.bytes();
                let fill = |&byte: &u8| if byte == b'x' { cells.next().unwrap() } else { byte };
                let bytes: Vec<u8> = pattern.iter().map(fill).collect();
                let line = Line::new(Span { bytes: &bytes, line: 1, indent: 0 });
                let quick = UsualRow::recognise(&bytes).unwrap().into_row(line.clone());
                let mut full =
                    Row { fields: Fields::detect(&bytes), ..Row::with_kind(line, RowKind::Text) };
                classify_content(&mut full, &ReadOptions::new());
                let summary = |row: &Row| {
                    let tokens = row.tokens.iter().map(|token| (token.symbol, token.offset));
                    (row.kind, row.separation, tokens.collect::<Vec<_>>())
                };
                assert_eq!(summary(&quick), summary(&full), "{}", bytes.escape_ascii());
            }
        }
    }
}
