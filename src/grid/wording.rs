//! Phrases for messages, whose grammar depends on a number.

use std::fmt::Display;

/// A number with a noun, as in "1 cell" or "8 cells". The plural of the noun must end in "s".
///
/// The command line uses this too, but it is not part of the library's documented interface.
#[doc(hidden)]
pub fn plural<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

/// The size of a grid with its article, as in "a 9x9" or "an 11x11".
pub(crate) fn a_size(size: usize) -> String {
    let starts_with_vowel = matches!(size, 11 | 18) || size.to_string().starts_with('8');
    format!("{} {size}x{size}", if starts_with_vowel { "an" } else { "a" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_and_articles_agree_with_the_number() {
        assert_eq!([0, 1, 2].map(|count| plural(count, "row")), ["0 rows", "1 row", "2 rows"]);
        assert_eq!([8, 9, 11, 18].map(a_size), ["an 8x8", "a 9x9", "an 11x11", "an 18x18"]);
    }
}
