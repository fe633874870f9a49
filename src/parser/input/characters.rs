//! Characters, and their look-alikes from web pages, word processors and terminals.

/// Stands for any character that looks like none in ASCII.
pub(crate) const FOREIGN: u8 = b'^';
const ESCAPE: u8 = 0x1b;

/// Whether a text is ASCII without terminal codes, and so needs no normalising.
pub(crate) fn is_normal(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |is_normal, &byte| is_normal & (byte < 0x80) & (byte != ESCAPE))
}

/// The characters that take up room on a screen.
pub(crate) fn visible_characters(text: &str) -> Vec<char> {
    let stripped = text.contains(char::from(ESCAPE)).then(|| anstream::adapter::strip_str(text));
    let stripped = stripped.map(|stripped| stripped.to_string());
    let mut visible = Vec::with_capacity(text.len());
    for character in stripped.as_deref().unwrap_or(text).chars() {
        match character {
            // Word processors make one character of three dots.
            '…' => visible.extend(['.'; 3]),
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
            _ => visible.push(character),
        }
    }
    visible
}

/// Replaces a forum's tags, which often touch the first and the last row, with spaces. Returns
/// whether there were any.
#[inline]
pub(crate) fn erase_forum_tags(text: &mut [u8]) -> bool {
    if !text.iter().fold(false, |found, &byte| found | (byte == b'[')) {
        return false;
    }
    let mut has_tags = false;
    for tag in [&b"[code]"[..], b"[/code]"] {
        let found = memchr::memchr_iter(b'[', text).find(|&at| starts_with_word(&text[at..], tag));
        if let Some(at) = found {
            text[at..at + tag.len()].fill(b' ');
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
        _ => FOREIGN,
    }
}

pub(crate) fn starts_with_word(text: &[u8], word: &[u8]) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

pub(crate) fn is_number(word: &[u8]) -> bool {
    !word.is_empty() && word.iter().all(u8::is_ascii_digit)
}

pub(crate) fn has_letter(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_alphabetic)
}

/// How many spaces a text starts with.
pub(crate) fn padding(text: &[u8]) -> usize {
    text.len() - text.trim_ascii_start().len()
}

/// The pieces of `text` between separators, empty ones too, each with its index.
pub(crate) fn split_at(
    text: &[u8],
    is_separator: impl Fn(u8) -> bool,
) -> impl Iterator<Item = (usize, &[u8])> {
    text.split(move |&byte| is_separator(byte)).scan(0, |next, piece| {
        let index = std::mem::replace(next, *next + piece.len() + 1);
        Some((index, piece))
    })
}

/// The runs of letters and digits in a text, each with its index.
pub(crate) fn alphanumeric_runs(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    split_at(text, |byte| !byte.is_ascii_alphanumeric()).filter(|(_, word)| !word.is_empty())
}

pub(crate) fn number(digits: &[u8], base: u32) -> Option<u32> {
    u32::from_str_radix(str::from_utf8(digits).ok()?, base).ok()
}
