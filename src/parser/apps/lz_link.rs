//! Links to f-puzzles and SudokuPad, which hold JSON that lz-string has compressed.

use percent_encoding::percent_decode;

use super::fpuzzles;
use crate::parser::input::{Line, MAX_TEXT_LENGTH};
use crate::parser::matching::Match;
use crate::parser::types::Fault;

/// The start of nearly every *payload*, which is the compressed JSON in a link. It encodes
/// `{"size":`.
const USUAL_START: &[u8] = b"N4Ig";

const BASE_64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The texts that may come just before a payload. Where two start alike, the longer is listed
/// first.
const PREFIXES: [&[u8]; 6] =
    [b"f-puzzles.com/?load=", b"/fpuzzles", b"=fpuzzles", b"/fpuz", b"=fpuz", b"load="];

pub(crate) fn read(line: &Line) -> Option<Match> {
    let text = line.text();
    let offset = payload_start(text)?;
    let entry = decompress_json(&text[offset..])
        .and_then(|json| fpuzzles::entry(&json, line.number).map_err(|(_, fault)| fault));
    Some(fpuzzles::to_match(entry.map_err(|fault| line.error(offset, fault)), "from a link"))
}

/// The offset of the payload, which may be part of a link or alone on its line.
fn payload_start(text: &[u8]) -> Option<usize> {
    let alone = [&b""[..], b"fpuzzles", b"fpuz"].into_iter().find_map(|prefix| {
        let rest = text.trim_ascii_start().strip_prefix(prefix)?;
        rest.starts_with(b"N4Igzg").then_some(text.len() - rest.len())
    });
    let has = |word: &[u8]| memchr::memmem::find(text, word).is_some();
    let is_site = || has(b"f-puzzles") || has(b"sudokupad") || has(b"crackingthecryptic");
    alone.or_else(|| {
        memchr::memchr2(b'/', b'=', text)?;
        let mut ends = PREFIXES
            .iter()
            .filter_map(|prefix| Some(memchr::memmem::find(text, prefix)? + prefix.len()));
        // On any other site, only a payload that starts as usual is known to be one.
        ends.find(|&end| {
            text[end..].starts_with(USUAL_START)
                || is_site() && !text[..end].ends_with(b"load=")
                || text[..end].ends_with(PREFIXES[0])
        })
    })
}

fn decompress_json(text: &[u8]) -> Result<serde_json::Value, Fault> {
    // A space is a `+` that a browser has decoded. Any text after the end of the payload is
    // harmless.
    let sextet =
        |byte| BASE_64.iter().position(|&known| known == if byte == b' ' { b'+' } else { byte });
    let mut sextets: Vec<u16> =
        percent_decode(text).map_while(sextet).map(|sextet| sextet as u16).collect();
    // The decoder reads ahead, into padding that links leave out.
    sextets.push(0);
    match expanded_length(&sextets) {
        Some(length) if length > MAX_TEXT_LENGTH => return Err(Fault::LinkTooLong),
        Some(_) => {}
        None => return Err(Fault::CutLink),
    }
    let text = lz_str::decompress_internal(sextets.into_iter(), 6).ok_or(Fault::CutLink)?;
    serde_json::from_str(&String::from_utf16_lossy(&text)).map_err(|_| Fault::CutLink)
}

/// The length of the decompressed text, counted only until it exceeds the limit. Returns `None` if
/// the payload is truncated or invalid.
///
/// The text can grow with the square of the payload's length, and the decoder cannot be stopped. So
/// this function runs the same algorithm first, on the lengths of the phrases alone.
fn expanded_length(sextets: &[u16]) -> Option<usize> {
    let mut bits = sextets
        .iter()
        .flat_map(|sextet| (0..6).rev().map(move |bit| usize::from(sextet >> bit & 1)));
    let mut read =
        |count: u32| (0..count).try_fold(0, |code, bit| Some(code | bits.next()? << bit));
    // The first three codes are reserved for an 8-bit literal, a 16-bit literal and the end.
    let mut phrase_lengths = vec![0; 3];
    let mut previous_length = None;
    let mut total = 0;
    while total <= MAX_TEXT_LENGTH {
        let pending = usize::from(previous_length.is_some());
        let code = read((phrase_lengths.len() + pending).next_power_of_two().ilog2())?;
        let length = match code {
            0 | 1 => {
                read(8 << code)?;
                phrase_lengths.push(1);
                1
            }
            2 => break,
            _ if code == phrase_lengths.len() => previous_length? + 1,
            _ => *phrase_lengths.get(code)?,
        };
        if let Some(previous) = previous_length {
            phrase_lengths.push(previous + 1);
        }
        previous_length = Some(length);
        total += length;
    }
    Some(total)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn expanded_length_matches_the_text_and_is_none_for_a_truncated_payload() {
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
