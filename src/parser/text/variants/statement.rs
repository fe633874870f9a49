//! Whether a text is meant as a rule, be it known or not, or is a note that has cells in it too.

use super::sorts::key_and_value;
use crate::grid::Shape;
use crate::grid::rules::{Kind, cell_named, words};
use crate::parser::cells::is_number;
use crate::parser::names;
use crate::parser::thresholds::HALF;

/// Names of rules that are everyday words as well.
const ORDINARY: &str =
    "group sum x v white black odd even digits minimum maximum between clone greater";

/// What a player's notes and a solver's log call some cells.
const NOTES: &str = "naked hidden pair pairs triple single singles wing fish swordfish chain pointing locked rectangle \
    look hint note notes try start guess stuck see check mistake mistakes error errors wrong cell cells next";

/// Whether a statement makes a variant of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    Sure,
    /// It does if it lies just below the puzzle, and is not the title of the next.
    Below,
    /// It does not, but it counts if something else makes the puzzle a variant.
    Weak,
}

/// Whether a text names rules for the whole grid, or nearly does, as a misspelling would.
pub(crate) fn is_switch(text: &[u8]) -> bool {
    let is_word = |word: &[u8]| word.iter().all(u8::is_ascii_alphabetic);
    text.split(|&byte| byte == b',').map(<[u8]>::trim_ascii).all(|name| {
        Kind::named(name).or_else(|| Kind::nearly_named(name)).is_some_and(Kind::is_switch)
            || name.strip_prefix(b"anti-").is_some_and(is_word)
    })
}

/// How surely a text is meant as a rule on some cells. `None` if it is not.
pub(crate) fn sign(text: &[u8]) -> Option<Sign> {
    if text.trim_ascii_start().starts_with(Kind::AllBlack.name().as_bytes()) {
        return Some(Sign::Sure);
    }
    let is_cell = |(_, word): &(usize, &[u8])| cell_named(word).is_some();
    let (head, list, has_colon) = match key_and_value(text) {
        Some((head, _, list)) => (head, list, true),
        None => {
            let (head, list) = text.split_at(words(text).find(is_cell)?.0);
            (head, list, false)
        }
    };
    let name = head[..head.iter().position(u8::is_ascii_digit).unwrap_or(head.len())].trim_ascii();
    let (cells, all) = (words(list).filter(is_cell).count(), words(list).count());
    let has_places = HALF.is_exceeded(words(list).filter(|it| is_place(it.1)).count(), all);
    let sure_if = |is_sure: bool| Some(if is_sure { Sign::Sure } else { Sign::Weak });
    match Kind::named(name).filter(|kind| !kind.is_switch()) {
        Some(Kind::Regions) => {
            sure_if(list.len() >= Shape::MIN_SIZE.pow(2) && !names::is_prose(list))
        }
        // One letter and a number are the sum of a cage.
        Some(_) if name.len() == 1 && !has_places => None,
        Some(_) => Some(match (has_places, names::has(ORDINARY, &names::squeezed(name))) {
            (true, true) if cells == 0 => Sign::Below,
            (true, _) => Sign::Sure,
            (false, false) if list.iter().any(u8::is_ascii_digit) => Sign::Below,
            (false, _) => Sign::Weak,
        }),
        None if !has_places => None,
        None if name.is_empty() => sure_if(cells > 1 && is_number(head.trim_ascii())),
        None if is_note(name) => None,
        None if cells == 0 => None,
        None if Kind::nearly_named(name).is_some() => Some(Sign::Sure),
        None if names::named_variant(name).is_some() => Some(Sign::Sure),
        None => has_colon.then(|| sure_if(cells > 1 && cells == all))?,
    }
}

/// `A1`, `r3` and `r1c1-r1c3` are meant as places too.
fn is_place(word: &[u8]) -> bool {
    let (first, rest) = (word[0].to_ascii_lowercase(), &word[1..]);
    first == b'r' && rest.first().is_some_and(u8::is_ascii_digit)
        || first.is_ascii_lowercase() && rest.len() <= 2 && is_number(rest)
}

fn is_note(name: &[u8]) -> bool {
    let mut words = name.split(|byte| !byte.is_ascii_alphabetic()).filter(|it| !it.is_empty());
    words.any(|word| names::has(NOTES, &names::squeezed(word)))
}
