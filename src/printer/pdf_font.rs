//! The characters that the fonts of a PDF have, and their widths.

use encoding_rs::WINDOWS_1252;

/// The width of each character of Helvetica Bold from the space onwards, in thousandths of the font
/// size. A byte that stands for no character has 0.
const BOLD_WIDTHS: [u16; 224] = [
    278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667,
    611, 778, 722, 278, 556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 333, 278, 333, 584, 556, 333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556,
    278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500, 389, 280, 389, 584,
    0, 556, 0, 278, 556, 500, 1000, 556, 556, 333, 1000, 667, 333, 1000, 0, 611, 0, 0, 278, 278,
    500, 500, 350, 556, 1000, 333, 1000, 556, 333, 944, 0, 500, 667, 278, 333, 556, 556, 556, 556,
    280, 556, 333, 737, 370, 556, 584, 333, 737, 333, 400, 584, 333, 333, 333, 611, 556, 278, 333,
    333, 365, 556, 834, 834, 834, 611, 722, 722, 722, 722, 722, 722, 1000, 722, 667, 667, 667, 667,
    278, 278, 278, 278, 722, 722, 778, 778, 778, 778, 778, 584, 778, 722, 722, 722, 722, 667, 667,
    611, 556, 556, 556, 556, 556, 556, 889, 556, 556, 556, 556, 556, 278, 278, 278, 278, 611, 611,
    611, 611, 611, 611, 611, 584, 611, 611, 611, 611, 611, 556, 611, 556,
];

/// The character's byte in the fonts' encoding, if it has one.
pub(super) fn encode(character: char) -> Option<u8> {
    match *WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])).0 {
        [byte] if !character.is_control() => Some(byte),
        _ => None,
    }
}

/// The exact width of a character in bold, as a fraction of the font size. A title needs this,
/// since it may fill the width of the page.
pub(super) fn bold_width(character: char) -> f32 {
    encode(character).map_or(0.0, |byte| f32::from(BOLD_WIDTHS[usize::from(byte - b' ')]) / 1000.0)
}

/// The width of a character in Helvetica, as a fraction of the font size. It is exact for digits,
/// and approximate for the rest.
pub(super) fn advance_width(character: u8) -> f32 {
    match character {
        b' ' | b'.' | b',' | b':' | b';' | b'/' | b'I' | b'f' | b't' | 0xb7 => 0.278,
        b'i' | b'j' | b'l' | b'\'' => 0.222,
        b'r' | b'(' | b')' | b'-' => 0.333,
        b'm' | b'M' | b'W' => 0.85,
        // An ellipsis, per mille, the ligatures of O and E, a long dash, and a trade mark.
        0x85 | 0x89 | 0x8c | 0x9c | 0x97 | 0x99 => 1.0,
        // Quotation marks, and a bullet.
        0x82 | 0x84 | 0x8b | 0x91..=0x95 | 0x9b => 0.3,
        b'J' => 0.556,
        b'A'..=b'Z' | b'w' => 0.7,
        _ => 0.556,
    }
}
