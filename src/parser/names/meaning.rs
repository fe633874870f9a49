//! What a column, a key or a heading says of the value that it names.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::rules;
use super::rules::{KIND, KeyValue, MAX_DECLARATION_LENGTH, SYMMETRY, Variants, declared_variant};
use super::words::{Words, list_contains, normalised_name};
use crate::parser::input::{is_number, without_comment};
use crate::parser::thresholds::{MAX_NAME_LENGTH, MAX_TITLE_LENGTH};

const PUZZLE: &str = "puzzle puzzles quiz quizzes question problem mission givens unsolved";
const SOLUTION: &str = "solution solutions solved answer answers output prediction";
const PROGRESS: &str = "progress state current";
const TITLE: &str = "name title label description comment";

/// What a column, a key or a heading says of the value that it names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Meaning {
    Puzzle,
    Solution,
    Progress,
    /// The name groups puzzles by how many solutions they have, as `no_solution` does.
    Category,
    /// A game's earlier moves, whose numbers are not a puzzle.
    UndoHistory,
    /// The heading `[Puzzle]`, with which a saved game starts.
    Game,
    /// The value may name a variant, and so declare it.
    Kind,
    /// The value may name a variant, and so hint at it.
    Title,
    /// The name itself declares a variant.
    Rule(Variants),
    /// The name mentions a variant without declaring it.
    Hint(Variants),
    #[default]
    Unknown,
}

impl Meaning {
    pub(crate) fn of_key(name: &[u8]) -> Self {
        KeyInfo::cached(name).meaning
    }

    fn of_name(name: &[u8]) -> Self {
        let words = Words::from_name(name);
        let is = |list| list_contains(list, &words.joined);
        if is(PUZZLE) {
            Self::Puzzle
        } else if is(PROGRESS) {
            Self::Progress
        } else if is(KIND) {
            Self::Kind
        } else if is(TITLE) {
            Self::Title
        } else if is("commandstack undo undostack undohistory redo redostack") {
            Self::UndoHistory
        } else if words.runs(1).any(|word| list_contains(SOLUTION, word)) {
            let counts_solutions = words
                .runs(1)
                .any(|word| list_contains("no zero without many multi multiple several non", word));
            if counts_solutions { Self::Category } else { Self::Solution }
        } else if let Some(variant) = rules::exactly_named_variant(&words) {
            Self::Rule(Variants::with_description(variant))
        } else {
            Variants::named_in_words(&words).map_or(Self::Unknown, Self::Hint)
        }
    }

    /// The meaning of a line of text. Only a line such as `rules: diagonal` declares a variant. Any
    /// other mention of one is a hint.
    pub(crate) fn of_title(text: &[u8]) -> Self {
        if text.len() > MAX_TITLE_LENGTH {
            return Self::Unknown;
        }
        match key_value_of_title(text)
            .and_then(|(key, value)| declared_variant(key, KeyValue::Text(value)))
        {
            Some(variant) => Self::Rule(Variants::with_description(variant)),
            None => match Self::of_name(text) {
                Self::Rule(variant) => Self::Hint(variant),
                Self::Puzzle if text.starts_with(b"[") => Self::Game,
                meaning => meaning,
            },
        }
    }
}

/// The key and the value of a short line such as `rules: diagonal`.
pub(crate) fn key_value_of_title(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = without_comment(text);
    let separator =
        memchr::memchr2(b':', b'=', text).filter(|_| text.len() <= MAX_DECLARATION_LENGTH)?;
    Some((&text[..separator], &text[separator + 1..]))
}

/// Whether a text is prose, as opposed to cells or a map: it is mostly lower-case letters, it
/// seldom has the same character twice in a row, and its length is not a square.
pub(crate) fn is_prose(text: &[u8]) -> bool {
    let letters = text.iter().filter(|byte| byte.is_ascii_lowercase()).count();
    let doubles = text.windows(2).filter(|pair| pair[0] == pair[1]).count();
    2 * letters > text.len() && 6 * doubles < text.len() && text.len().isqrt().pow(2) != text.len()
}

/// What can be known from a key alone.
#[derive(Clone, Copy)]
struct KeyInfo {
    meaning: Meaning,
    may_declare: bool,
}

impl KeyInfo {
    /// Analyses a key. Records repeat their keys, so the last few results are cached.
    fn cached(name: &[u8]) -> Self {
        const CACHE_SIZE: usize = 16;
        thread_local! {
            static CACHE: RefCell<VecDeque<(Vec<u8>, KeyInfo)>> = const { RefCell::new(VecDeque::new()) };
        }
        CACHE.with_borrow_mut(|cache| {
            if let Some(&(_, key)) = cache.iter().find(|(cached_name, _)| cached_name == name) {
                return key;
            }
            let meaning = Meaning::of_name(name);
            let declares = |value| declared_variant(name, value).is_some();
            let may_declare = meaning == Meaning::Kind
                || declares(KeyValue::Several)
                || declares(KeyValue::Text(b"false"));
            cache.truncate(CACHE_SIZE - 1);
            cache.push_front((name.into(), Self { meaning, may_declare }));
            cache[0].1
        })
    }
}

/// A quick test of whether a key could declare a variant, given the right value.
pub(crate) fn may_declare(key: &[u8]) -> bool {
    KeyInfo::cached(key).may_declare
}

/// Whether a key is about the pattern of the givens, which may be diagonal in a classic puzzle.
pub(crate) fn is_symmetry(key: &[u8]) -> bool {
    normalised_name(key).contains(SYMMETRY)
}

/// Whether a field could be the name of a column, as opposed to prose or code.
pub(crate) fn is_name(text: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b" _-./#%^:()".contains(byte);
    let [opened, closed] = [b'(', b')'].map(|bracket| text.contains(&bracket));
    text.len() <= MAX_NAME_LENGTH
        && text.iter().all(is_plain)
        && opened == closed
        && !is_number(text)
}

/// Whether two names say that a column comes first, and then a row.
pub(crate) fn is_column_then_row(first: &[u8], second: &[u8]) -> bool {
    list_contains("c col column x", &normalised_name(first))
        && list_contains("r row y", &normalised_name(second))
}
