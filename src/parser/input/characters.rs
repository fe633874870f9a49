//! Normalises the look-alike characters of web pages, word processors and terminals to ASCII, and
//! has small helpers for scanning the result.

use crate::grid::parse_digits;

/// The replacement for a character that has no ASCII look-alike.
pub(crate) const NON_ASCII: u8 = b'^';
const ESCAPE: u8 = 0x1b;

/// Whether a text is ASCII without terminal codes, and so needs no normalising.
pub(crate) fn is_plain_ascii(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |all, &byte| all & (byte < 0x80) & (byte != ESCAPE))
}

/// The characters that take up room on a screen.
pub(crate) fn visible_characters(text: &str) -> Vec<char> {
    let stripped = text.contains(char::from(ESCAPE)).then(|| anstream::adapter::strip_str(text));
    let stripped = stripped.map(|stripped| stripped.to_string());
    let mut visible = Vec::with_capacity(text.len());
    for character in stripped.as_deref().unwrap_or(text).chars() {
        match character {
            // Word processors turn three dots into one ellipsis character.
            '…' => visible.extend(['.'; 3]),
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
            _ => visible.push(character),
        }
    }
    visible
}

/// Replaces the forum tags `[code]` and `[/code]` with spaces, because they often touch the first
/// and last rows of a grid. Returns whether there were any.
#[inline]
pub(crate) fn erase_forum_tags(text: &mut [u8]) -> bool {
    if !text.iter().fold(false, |found, &byte| found | (byte == b'[')) {
        return false;
    }
    let mut has_tags = false;
    for tag in [&b"[code]"[..], b"[/code]"] {
        let found =
            memchr::memchr_iter(b'[', text).find(|&offset| starts_with_word(&text[offset..], tag));
        if let Some(offset) = found {
            text[offset..offset + tag.len()].fill(b' ');
            has_tags = true;
        }
    }
    has_tags
}

/// The ASCII character that looks most like this one.
pub(crate) fn ascii_look_alike(character: char) -> u8 {
    match character {
        '\0'..='\u{7f}' => character as u8,
        '！'..='～' => (u32::from(character) - u32::from('！')) as u8 + b'!',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => b'|',
        '─'..='╿' => b'=',
        '·' | '•' | '∙' | '⋅' | '・' | '□' => b'.',
        '‐'..='―' | '−' => b'-',
        '×' => b'x',
        '‘' | '’' | '“' | '”' => b'"',
        _ if character.is_whitespace() => b' ',
        _ => NON_ASCII,
    }
}

/// Whether `text` starts with `word`, ignoring ASCII case.
pub(crate) fn starts_with_word(text: &[u8], word: &[u8]) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

pub(crate) fn is_number(word: &[u8]) -> bool {
    !word.is_empty() && word.iter().all(u8::is_ascii_digit)
}

pub(crate) fn has_letter(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_alphabetic)
}

/// The number of whitespace bytes at the start of `text`.
pub(crate) fn leading_whitespace(text: &[u8]) -> usize {
    text.len() - text.trim_ascii_start().len()
}

/// The pieces of `text` between separators, including empty ones, each with its offset.
pub(crate) fn split_with_offsets(
    text: &[u8],
    is_separator: impl Fn(u8) -> bool + Clone,
) -> impl Iterator<Item = (usize, &[u8])> + Clone {
    text.split(move |&byte| is_separator(byte)).scan(0, |next_offset, piece| {
        let offset = std::mem::replace(next_offset, *next_offset + piece.len() + 1);
        Some((offset, piece))
    })
}

/// The offset of the first byte of `text` that is one of `wanted`. It tests eight bytes at a time,
/// and is quicker than a call to `memchr` if the byte is near.
#[inline(always)]
pub(crate) fn find_nearby<const N: usize>(text: &[u8], wanted: [u8; N]) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let mut start = 0;
    while let Some(&word) = text[start..].first_chunk() {
        // Subtracting 1 sets the top bit of a zero byte. The borrow can only spoil later bytes.
        let found = wanted.iter().fold(0, |found, &byte| {
            let difference = u64::from_le_bytes(word) ^ (ONES * u64::from(byte));
            found | (difference.wrapping_sub(ONES) & !difference & (ONES << 7))
        });
        if found != 0 {
            return Some(start + found.trailing_zeros() as usize / 8);
        }
        start += word.len();
    }
    (start..text.len()).find(|&offset| wanted.iter().any(|&byte| byte == text[offset]))
}

/// The runs of letters and digits in `text`, each with its offset.
pub(crate) fn alphanumeric_runs(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    split_with_offsets(text, |byte| !byte.is_ascii_alphanumeric())
        .filter(|(_, word)| !word.is_empty())
}

/// Parses `digits` as a number in the given base. A plus sign may come before it.
#[inline]
pub(crate) fn parse_number(digits: &[u8], base: u32) -> Option<u32> {
    parse_digits(digits.strip_prefix(b"+").unwrap_or(digits), base)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_wanted_byte_is_found_among_any_other_bytes() {
        for other in 0..=u8::MAX {
            for (first, second) in
                (0..20).flat_map(|first| (0..20).map(move |second| (first, second)))
            {
                let mut text = [other; 20];
                (text[first], text[second]) = (b'.', b'~');
                let text = &text[..19];
                let expected = text.iter().position(|byte| b".~".contains(byte));
                assert_eq!(find_nearby(text, *b".~"), expected);
            }
        }
    }

    #[test]
    fn numbers_are_parsed_as_the_standard_library_parses_them() {
        let texts =
            ["", "+", "-0", "+7", "++7", "007", "1 ", "fF", "g", "4294967295", "4294967296"];
        for (text, base) in texts.into_iter().flat_map(|text| [(text, 10), (text, 16), (text, 36)])
        {
            assert_eq!(parse_number(text.as_bytes(), base), u32::from_str_radix(text, base).ok());
        }
    }
}
