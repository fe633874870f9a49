//! Tells a statement of a rule, known or not, from a note that merely mentions cells.

use super::meaning::is_prose;
use super::rules::named_variant;
use super::words::{list_contains, normalised_name};
use crate::grid::rules::{RuleKind, parse_cell_name, words};
use crate::grid::{LayoutError, Shape};
use crate::parser::input::{is_number, key_and_value};
use crate::parser::thresholds::HALF;

/// Names of rules that are everyday words as well.
const EVERYDAY_RULE_NAMES: &str =
    "group sum x v white black odd even digits minimum maximum between clone greater";

/// Words that a player's notes or a solver's log put before a list of cells.
const NOTE_WORDS: &str = "naked hidden pair pairs triple single singles wing fish swordfish chain pointing locked rectangle \
    look hint note notes try start guess stuck see check mistake mistakes error errors wrong cell cells next step move";

/// When a statement of a rule makes the puzzle near it a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StatementStrength {
    /// Always.
    Certain,
    /// If the statement is directly above or below the puzzle.
    Beside,
    /// If the statement is directly below the puzzle, and is not the title of the next one.
    Below,
    /// Never by itself, but the rule counts if something else makes the puzzle a variant.
    Weak,
}

/// Whether a text names rules for the whole grid, or nearly does, as a misspelling would.
pub(crate) fn is_global_rule(text: &[u8]) -> bool {
    let is_word = |word: &[u8]| word.iter().all(u8::is_ascii_alphabetic);
    text.split(|&byte| byte == b',').map(<[u8]>::trim_ascii).all(|name| {
        RuleKind::named(name)
            .or_else(|| RuleKind::from_misspelt_name(name))
            .is_some_and(RuleKind::is_global)
            || name.strip_prefix(b"anti-").is_some_and(is_word)
    })
}

/// How surely a text is meant as a rule on some cells. `None` if it is not.
pub(crate) fn strength(text: &[u8]) -> Option<StatementStrength> {
    if text.trim_ascii_start().starts_with(RuleKind::ALL_BLACK.name().as_bytes()) {
        return Some(StatementStrength::Certain);
    }
    match key_and_value(text) {
        None if is_formula(text) => return Some(StatementStrength::Below),
        Some((key, ..))
            if key.eq_ignore_ascii_case(b"size") || key.eq_ignore_ascii_case(b"boxes") =>
        {
            return Some(if states_boxes(text) {
                StatementStrength::Certain
            } else {
                StatementStrength::Weak
            });
        }
        Some((key, _, value)) if key.eq_ignore_ascii_case(b"layout") => {
            // The word is also used of other things, such as pages.
            let is_layout = !matches!(Shape::read_layout(value), Err(LayoutError::Unknown(_)));
            return is_layout.then_some(StatementStrength::Certain);
        }
        _ => {}
    }
    let is_cell = |(_, word): &(usize, &[u8])| parse_cell_name(word).is_some();
    let (head, list, has_colon) = match key_and_value(text) {
        Some((head, _, list)) => (head, list, true),
        None => {
            let (head, list) = text.split_at(words(text).find(is_cell)?.0);
            (head, list, false)
        }
    };
    let name = head[..head.iter().position(u8::is_ascii_digit).unwrap_or(head.len())].trim_ascii();
    let cell_count = words(list).filter(is_cell).count();
    let word_count = words(list).count();
    let has_positions =
        HALF.is_exceeded(words(list).filter(|word| is_position(word.1)).count(), word_count);
    // One position alone must be a row, a column or a cell.
    // That rules out a title such as `Set 2: A1`.
    let are_all_positions = words(list).all(|(_, word)| {
        is_position(word)
            && (word_count > 1 || is_row_or_column(word) || parse_cell_name(word).is_some())
    });
    let certain_if = |is_certain: bool| {
        Some(if is_certain { StatementStrength::Certain } else { StatementStrength::Weak })
    };
    match RuleKind::named(name).filter(|kind| !kind.is_global()) {
        Some(RuleKind::REGIONS) => {
            certain_if(list.len() >= Shape::MIN_SIZE.pow(2) && !is_prose(list))
        }
        // One letter and a number are the sum of a cage.
        Some(_) if name.len() == 1 && !has_positions => None,
        Some(_) => Some(
            match (has_positions, list_contains(EVERYDAY_RULE_NAMES, &normalised_name(name))) {
                (true, true) if cell_count == 0 => StatementStrength::Below,
                (true, _) => StatementStrength::Certain,
                (false, false) if list.iter().any(u8::is_ascii_digit) => StatementStrength::Below,
                (false, _) => StatementStrength::Weak,
            },
        ),
        None if !has_positions => None,
        None if name.is_empty() => certain_if(cell_count > 1 && is_number(head.trim_ascii())),
        None if is_note(name) => None,
        None if cell_count == 0 && !(has_colon && are_all_positions) => None,
        None if RuleKind::from_misspelt_name(name).is_some() => Some(StatementStrength::Certain),
        None if named_variant(name).is_some() => Some(StatementStrength::Certain),
        None if !has_colon => None,
        None if cell_count > 1 && cell_count == word_count => Some(StatementStrength::Certain),
        None if are_all_positions => Some(StatementStrength::Beside),
        None => Some(StatementStrength::Weak),
    }
}

/// Whether a text is a sum of cells or compares cells, as `r1c1+r1c2 = 9` and `r1c1 > r1c2` do.
pub(crate) fn is_formula(text: &[u8]) -> bool {
    let terms = || text.split(|byte| b"+=<>".contains(byte)).map(<[u8]>::trim_ascii);
    terms().all(|term| is_number(term) || parse_cell_name(term).is_some())
        && terms().filter(|term| !is_number(term)).count() > 1
}

/// Whether a word looks like a position in the grid, as `A1`, `r3` and `r1c1-r1c3` do.
fn is_position(word: &[u8]) -> bool {
    let first = word[0].to_ascii_lowercase();
    let rest = &word[1..];
    first == b'r' && rest.first().is_some_and(u8::is_ascii_digit)
        || first.is_ascii_lowercase() && rest.len() <= 2 && is_number(rest)
}

/// Whether a word names a row or a column, as `r3` does.
fn is_row_or_column(word: &[u8]) -> bool {
    matches!(word[0].to_ascii_lowercase(), b'r' | b'c') && is_number(&word[1..])
}

fn is_note(name: &[u8]) -> bool {
    let mut words = name.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    words.any(|word| list_contains(NOTE_WORDS, &normalised_name(word)))
}

/// Whether a text gives the rows and columns of a box, as `boxes: 3x2` does.
pub(crate) fn states_boxes(text: &[u8]) -> bool {
    key_and_value(text).is_some_and(|(key, _, value)| {
        key.eq_ignore_ascii_case(b"boxes")
            && String::from_utf8_lossy(value).parse::<Shape>().is_ok()
    })
}

/// The value of a statement such as `layout: samurai`, whether or not it is a valid layout.
pub(crate) fn stated_layout(text: &[u8]) -> Option<&[u8]> {
    key_and_value(text)
        .filter(|(key, ..)| key.eq_ignore_ascii_case(b"layout"))
        .map(|(.., value)| value)
}

/// Whether a text is a rule whose cells are written in brackets, as in `cage 3: (1,2) (1,3)`.
pub(crate) fn has_cells_in_brackets(text: &[u8]) -> bool {
    let Some((head, _, [b'(' | b'[' | b'{', ..])) = key_and_value(text) else { return false };
    let name = &head[..head.iter().position(u8::is_ascii_digit).unwrap_or(head.len())];
    RuleKind::named(name).is_some_and(RuleKind::lists_cells)
        && strength(text) == Some(StatementStrength::Below)
}
