//! Strings of other programs that run over several lines.

use super::{iss, killer};
use crate::parser::input::without_comment;

/// ISS strings are one puzzle if one line in so many is no more than a rule or two.
const LINES_FOR_A_FRAGMENT: usize = 4;

/// Whether a line starts a string that may go on in the next.
pub(crate) fn is_start(text: &[u8]) -> bool {
    is_iss(text) || killer::is_unfinished(text)
}

/// How many of some lines continue from the first, which starts a string, and whether they are one
/// string. If they are not, each is a puzzle of its own.
pub(crate) fn extent<'a>(mut lines: impl Iterator<Item = &'a [u8]> + Clone) -> (usize, bool) {
    if lines.clone().next().is_some_and(is_iss) {
        let goes_on = |text: &&[u8]| text.is_empty() || is_iss(text) || iss::is_tail(text);
        let texts = lines.map(content).take_while(goes_on);
        let written = texts.clone().filter(|text| !text.is_empty());
        let fragments = written.clone().filter(|text| iss::is_fragment(text)).count();
        let last = texts.enumerate().filter(|(_, text)| !text.is_empty()).last();
        return (
            last.map_or(1, |(nth, _)| nth + 1),
            LINES_FOR_A_FRAGMENT * fragments >= written.count(),
        );
    }
    let mut string = lines.next().unwrap_or_default().to_vec();
    let tails = lines.map(content).take_while(|text| {
        let goes_on = killer::is_tail(text) && killer::is_unfinished(&string);
        string.extend(*text);
        goes_on
    });
    (1 + tails.count(), true)
}

/// The string that some lines make.
pub(crate) fn join<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    lines.flat_map(content).copied().collect()
}

/// A line without its comment, if it has one.
fn content(text: &[u8]) -> &[u8] {
    match text.trim_ascii() {
        [b'#' | b'%', ..] | [b'/', b'/', ..] => &[],
        text => without_comment(text),
    }
}

fn is_iss(text: &[u8]) -> bool {
    text.trim_ascii_start().starts_with(b".")
        && (iss::is_string(text) || iss::is_bare_item(content(text)))
}
