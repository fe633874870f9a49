//! Characters, and their look-alikes from web pages, word processors and terminals.

use encoding_rs::WINDOWS_1252;

/// Stands for any character that has no ASCII likeness.
pub(crate) const FOREIGN: u8 = b'^';
const ESCAPE: u8 = 0x1b;

/// Whether each byte is a character, and its own likeness.
pub(crate) fn is_simple(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |simple, &byte| simple & (byte < 0x80) & (byte != ESCAPE))
}

/// The characters that take up room: UTF-8, or else Windows-1252, without a terminal's codes.
pub(crate) fn characters(bytes: &[u8]) -> impl Iterator<Item = char> {
    let windows = |byte: &u8| {
        WINDOWS_1252.decode_without_bom_handling(std::slice::from_ref(byte)).0.chars().next()
    };
    let mut all = bytes
        .utf8_chunks()
        .flat_map(move |it| it.valid().chars().chain(it.invalid().iter().filter_map(windows)))
        // Word processors make one character of three dots.
        .flat_map(
            |c| if c == '…' { std::iter::repeat_n('.', 3) } else { std::iter::repeat_n(c, 1) },
        )
        .peekable();
    std::iter::from_fn(move || {
        loop {
            match all.next()? {
                // ECMA-48: a control sequence has parameters, and any sequence may have
                // intermediate bytes before its final one.
                '\u{1b}' => {
                    let last_inner = if all.next_if_eq(&'[').is_some() { '?' } else { '/' };
                    while all.next_if(|c| (' '..=last_inner).contains(c)).is_some() {}
                    all.next_if(char::is_ascii_graphic);
                }
                '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
                character => return Some(character),
            }
        }
    })
}

/// A forum's tags often touch the first and the last row. Says whether there were any.
pub(crate) fn wipe_forum_tags(text: &mut [u8]) -> bool {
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

pub(crate) fn likeness(character: char) -> u8 {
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

/// The stretches of `text` between separators, empty ones too, each with its index.
pub(crate) fn split_at(
    text: &[u8],
    is_separator: impl Fn(u8) -> bool,
) -> impl Iterator<Item = (usize, &[u8])> {
    text.split(move |&byte| is_separator(byte)).scan(0, |next, stretch| {
        let index = std::mem::replace(next, *next + stretch.len() + 1);
        Some((index, stretch))
    })
}
