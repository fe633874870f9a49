//! Links to f-puzzles and SudokuPad, which hold JSON that lz-string has compressed.

use percent_encoding::percent_decode;

use super::fpuzzles;
use crate::parser::input::{LENGTH_LIMIT, Line};
use crate::parser::matching::Match;
use crate::parser::types::Fault;

/// How nearly every payload starts: `{"size":`.
const USUAL_START: &[u8] = b"N4Ig";

const BASE_64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// What stands before a payload. The longer of two that start alike comes first.
const MARKS: [&[u8]; 6] =
    [b"f-puzzles.com/?load=", b"/fpuzzles", b"=fpuzzles", b"/fpuz", b"=fpuz", b"load="];

pub(crate) fn read(line: &Line) -> Option<Match> {
    let (text, at) = (line.text(), payload_start(line.text())?);
    let entry = json(&text[at..])
        .and_then(|json| fpuzzles::entry(&json, line.number).map_err(|error| error.1));
    Some(fpuzzles::to_match(entry.map_err(|fault| line.error(at, fault)), "from a link"))
}

fn payload_start(text: &[u8]) -> Option<usize> {
    let alone = [&b""[..], b"fpuzzles", b"fpuz"].into_iter().find_map(|prefix| {
        let rest = text.trim_ascii_start().strip_prefix(prefix)?;
        rest.starts_with(b"N4Igzg").then_some(text.len() - rest.len())
    });
    let has = |word: &[u8]| memchr::memmem::find(text, word).is_some();
    let is_site = || has(b"f-puzzles") || has(b"sudokupad") || has(b"crackingthecryptic");
    alone.or_else(|| {
        memchr::memchr2(b'/', b'=', text)?;
        let mut ends =
            MARKS.iter().filter_map(|mark| Some(memchr::memmem::find(text, mark)? + mark.len()));
        // On any other site, only a payload that starts as usual is known to be one.
        ends.find(|&end| {
            text[end..].starts_with(USUAL_START)
                || is_site() && !text[..end].ends_with(b"load=")
                || text[..end].ends_with(MARKS[0])
        })
    })
}

fn json(text: &[u8]) -> Result<serde_json::Value, Fault> {
    // A space is a plus that a browser has decoded. What follows the payload's end does no harm.
    let sextet =
        |byte| BASE_64.iter().position(|&known| known == if byte == b' ' { b'+' } else { byte });
    let mut sextets: Vec<u16> =
        percent_decode(text).map_while(sextet).map(|sextet| sextet as u16).collect();
    // The decoder reads ahead, into padding that links leave out.
    sextets.push(0);
    match expanded_length(&sextets) {
        Some(length) if length > LENGTH_LIMIT => return Err(Fault::LinkTooLong),
        Some(_) => {}
        None => return Err(Fault::CutLink),
    }
    let text = lz_str::decompress_internal(sextets.into_iter(), 6).ok_or(Fault::CutLink)?;
    serde_json::from_str(&String::from_utf16_lossy(&text)).map_err(|_| Fault::CutLink)
}

/// How long the text is, or at least past the limit. It can be as long as the square of the link,
/// and the decoder cannot be stopped, so this follows the lengths of its phrases alone.
fn expanded_length(sextets: &[u16]) -> Option<usize> {
    let mut bits = sextets
        .iter()
        .flat_map(|sextet| (0..6).rev().map(move |bit| usize::from(sextet >> bit & 1)));
    let mut read =
        |count: u32| (0..count).try_fold(0, |code, bit| Some(code | bits.next()? << bit));
    // The first three codes are a byte, two bytes and the end.
    let (mut phrases, mut last, mut total) = (vec![0; 3], None, 0);
    while total <= LENGTH_LIMIT {
        let pending = usize::from(last.is_some());
        let code = read((phrases.len() + pending).next_power_of_two().ilog2())?;
        let length = match code {
            0 | 1 => read(8 << code).map(|_| phrases.push(1)).map(|()| 1)?,
            2 => break,
            _ if code == phrases.len() => last? + 1,
            _ => *phrases.get(code)?,
        };
        phrases.extend(last.replace(length).map(|last| last + 1));
        total += length;
    }
    Some(total)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_length_is_that_of_the_text_and_a_cut_payload_has_none() {
        let mut random = chacha20::ChaCha8Rng::seed_from_u64(1);
        for length in 1..400 {
            let symbols: Vec<char> = "ab{\"é→".chars().take(1 + length % 6).collect();
            let text: String =
                (0..length).map(|_| symbols[random.random_range(0..symbols.len())]).collect();
            let sextet =
                |byte| BASE_64.iter().position(|&known| known == byte).map(|value| value as u16);
            let sextets: Vec<u16> =
                lz_str::compress_to_base64(&text).bytes().map_while(sextet).collect();
            assert_eq!(expanded_length(&sextets), Some(length), "{text}");
            assert_eq!(expanded_length(&sextets[..sextets.len() / 2]), None, "{text}");
        }
    }
}
