//! Recognises what remains of a record whose puzzle is missing or truncated.

use super::symbol::is_blank_mark;
use crate::grid::Shape;
use crate::parser::thresholds::*;
use crate::parser::types::Fault;

const PLACEHOLDERS: &[&str] = &[
    "", "\"\"", "n/a", "na", "null", "none", "nan", "nil", "missing", "tbd", "\\n", "#n/a",
    "#value!", "#ref!", "#div/0!", "#name?", "#num!", "#null!", "#spill!",
];

/// Whether a value means "no value", as `n/a` and `null` do.
pub(crate) fn is_placeholder(text: &[u8]) -> bool {
    PLACEHOLDERS.iter().any(|word| text.trim_ascii().eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether a word has nothing but digits and blanks.
pub(crate) fn is_cells(word: &[u8]) -> bool {
    !word.is_empty() && word.iter().all(|&byte| byte.is_ascii_digit() || is_blank_mark(byte))
}

/// Whether a word looks like the start of a puzzle, rather than a number, a date or a version.
pub(crate) fn is_fragment(word: &[u8]) -> bool {
    let count = |is_wanted: fn(u8) -> bool| word.iter().filter(|&&byte| is_wanted(byte)).count();
    let givens = count(|byte| matches!(byte, b'1'..=b'9'));
    let zeros = count(|byte| byte == b'0');
    let has_repeat = |row: &[u8]| {
        (1..row.len())
            .any(|index| matches!(row[index], b'1'..=b'9') && row[..index].contains(&row[index]))
    };
    let has_adjacent_blanks =
        || word.windows(2).any(|pair| pair[0] == pair[1] && is_blank_mark(pair[0]));
    let is_unlike_a_number = match (zeros, count(is_blank_mark)) {
        (0, _) => {
            word.len() >= MIN_FRAGMENT_LENGTH && has_adjacent_blanks()
                || word.len() > MAX_VERSION_LENGTH
        }
        (_, 0) => {
            word.len() >= MIN_DIGIT_FRAGMENT_LENGTH
                && !word.chunks(Shape::CLASSIC.size()).any(has_repeat)
        }
        _ => false,
    };
    is_cells(word)
        && is_unlike_a_number
        && givens > 0
        && MIN_BLANK_SHARE.is_reached(word.len() - givens, word.len())
}

/// The fault for a value that appears where a puzzle of this size was expected.
pub(crate) fn fault(value: &[u8], size: Option<usize>) -> Fault {
    let size = size.unwrap_or(Shape::CLASSIC.size());
    let has_wrong_length = is_cells(value) && value.len() != size * size;
    if has_wrong_length {
        Fault::CellCount { found: value.len(), size }
    } else {
        Fault::EmptyRecord
    }
}

/// Whether the digits and blanks collected from unreadable lines resemble a sudoku.
pub(crate) fn are_like_a_puzzle(cells: &[u8]) -> bool {
    let is_given = |byte: &&u8| matches!(byte, b'1'..=b'9');
    let distinct = |cells: &[u8]| {
        cells.iter().filter(is_given).fold(0_u64, |seen, cell| seen | 1 << cell).count_ones()
            as usize
    };
    let givens = cells.iter().filter(is_given).count();
    let repeats = givens - cells.chunks(Shape::CLASSIC.size()).map(distinct).sum::<usize>();
    givens >= MIN_GIVENS
        && cells.len() - givens >= MIN_BLANKS
        && distinct(cells) >= MIN_DISTINCT_DIGITS
        && !MAX_REPEAT_SHARE.is_exceeded(repeats, givens)
}
