//! The words of a name, however it is spelt, and lists of words to compare them with.

use crate::parser::thresholds::LONGEST_TITLE;

/// The words of a name, whether it is written with spaces, with dashes or in camel case.
pub(crate) struct Words {
    /// Its letters and digits, in lower case.
    pub(crate) joined: String,
    /// Where each word starts, and then where the last ends.
    bounds: Vec<usize>,
}

impl Words {
    pub(crate) fn of(name: &[u8]) -> Self {
        let (mut joined, mut bounds, mut before) = (String::new(), Vec::new(), b' ');
        for &byte in name.iter().take(4 * LONGEST_TITLE) {
            if byte.is_ascii_alphabetic() {
                let is_hump = before.is_ascii_lowercase() && byte.is_ascii_uppercase();
                bounds.extend((is_hump || !before.is_ascii_alphabetic()).then_some(joined.len()));
            }
            joined.extend(
                byte.is_ascii_alphanumeric().then_some(char::from(byte.to_ascii_lowercase())),
            );
            before = byte;
        }
        bounds.push(joined.len());
        Self { joined, bounds }
    }

    /// Each run of `length` neighbouring words, joined, and without a number at its end.
    pub(crate) fn runs(&self, length: usize) -> impl Iterator<Item = &str> {
        let run = move |bounds: &[usize]| &self.joined[bounds[0]..bounds[length]];
        self.bounds.windows(length + 1).map(run).map(|run| run.trim_end_matches(char::is_numeric))
    }

    /// The name without the words that programs put around a rule's: `diagonal` for
    /// `isDiagonalRule`.
    pub(crate) fn stem(&self) -> &str {
        let first = self.runs(1).next().filter(|word| has("is has use with", word)).unwrap_or("");
        let last = self.runs(1).skip(1).last();
        let last = last.filter(|word| has("constraint rule rules lines dots sum sums map", word));
        let stem = self.joined.strip_prefix(first).unwrap_or(&self.joined);
        last.and_then(|last| stem.strip_suffix(last)).unwrap_or(stem)
    }
}

/// Whether `word` is in `list`, whose words have a space between them.
pub(crate) fn has(list: &str, word: &str) -> bool {
    let (list, word) = (list.as_bytes(), word.as_bytes());
    let is_at = |start: usize| {
        list[start..].starts_with(word)
            && list.get(start + word.len()).is_none_or(|&next| next == b' ')
    };
    is_at(0)
        || (1..list.len())
            .any(|at| list[at - 1] == b' ' && list[at] == *word.first().unwrap_or(&0) && is_at(at))
}

/// Whether one of the words of a name is in a list.
pub(crate) fn has_word(name: &[u8], list: &str) -> bool {
    Words::of(name).runs(1).any(|word| has(list, word))
}

/// Whether all the words of a name are in a list.
pub(crate) fn has_only_words(name: &[u8], list: &str) -> bool {
    Words::of(name).runs(1).all(|word| has(list, word))
}

/// Only the letters and digits of a name, in lower case.
pub(crate) fn squeezed(name: &[u8]) -> String {
    Words::of(name).joined
}
