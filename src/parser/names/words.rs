//! Splits a name into words, and looks them up in word lists. A word list is one string with spaces
//! between its words.

use crate::parser::thresholds::MAX_TITLE_LENGTH;

/// The words of a name, whether it is written with spaces, with dashes or in camel case.
pub(crate) struct Words {
    /// The name's letters and digits, in lower case.
    pub(crate) joined: String,
    /// The offset in `joined` at which each word starts, and then the end of the last word.
    bounds: Vec<usize>,
}

impl Words {
    pub(crate) fn from_name(name: &[u8]) -> Self {
        let mut joined = String::new();
        let mut bounds = Vec::new();
        let mut previous = b' ';
        for &byte in name.iter().take(4 * MAX_TITLE_LENGTH) {
            if byte.is_ascii_alphabetic() {
                let is_camel_case_boundary =
                    previous.is_ascii_lowercase() && byte.is_ascii_uppercase();
                if is_camel_case_boundary || !previous.is_ascii_alphabetic() {
                    bounds.push(joined.len());
                }
            }
            if byte.is_ascii_alphanumeric() {
                joined.push(char::from(byte.to_ascii_lowercase()));
            }
            previous = byte;
        }
        bounds.push(joined.len());
        Self { joined, bounds }
    }

    /// Each run of `length` neighbouring words, joined, and without a number at its end.
    pub(crate) fn runs(&self, length: usize) -> impl Iterator<Item = &str> {
        let run = move |bounds: &[usize]| &self.joined[bounds[0]..bounds[length]];
        self.bounds.windows(length + 1).map(run).map(|run| run.trim_end_matches(char::is_numeric))
    }

    /// The name without the prefix or suffix that programs add to the name of a rule. The stem of
    /// `isDiagonalRule` is `diagonal`.
    pub(crate) fn stem(&self) -> &str {
        let first =
            self.runs(1).next().filter(|word| list_contains("is has use with", word)).unwrap_or("");
        let last = self.runs(1).skip(1).last();
        let last = last
            .filter(|word| list_contains("constraint rule rules lines dots sum sums map", word));
        let stem = self.joined.strip_prefix(first).unwrap_or(&self.joined);
        last.and_then(|last| stem.strip_suffix(last)).unwrap_or(stem)
    }
}

/// Whether `word` is in `list`, whose words have a space between them.
pub(crate) fn list_contains(list: &str, word: &str) -> bool {
    let (list, word) = (list.as_bytes(), word.as_bytes());
    let is_at = |start: usize| {
        list[start..].starts_with(word)
            && list.get(start + word.len()).is_none_or(|&next| next == b' ')
    };
    is_at(0)
        || (1..list.len()).any(|start| {
            list[start - 1] == b' ' && list[start] == *word.first().unwrap_or(&0) && is_at(start)
        })
}

/// Whether one of the words of a name is in a list.
pub(crate) fn has_word(name: &[u8], list: &str) -> bool {
    Words::from_name(name).runs(1).any(|word| list_contains(list, word))
}

/// Whether all the words of a name are in a list.
pub(crate) fn has_only_words(name: &[u8], list: &str) -> bool {
    Words::from_name(name).runs(1).all(|word| list_contains(list, word))
}

/// Only the letters and digits of a name, in lower case.
pub(crate) fn normalised_name(name: &[u8]) -> String {
    Words::from_name(name).joined
}
