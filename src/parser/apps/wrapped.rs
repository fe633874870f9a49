//! Strings of other programs that run over several lines.

use super::string::read_string;
use super::{iss, killer, solo};
use crate::parser::input::{Line, Span, has_comment_mark, without_comment};
use crate::parser::matching::Match;
use crate::parser::types::ReadOptions;

/// Consecutive ISS lines are one puzzle if at least one line in this many is a fragment, with no
/// more than a rule or two.
const LINES_PER_FRAGMENT: usize = 4;

/// Whether a line starts a string that may continue on the next line.
pub(crate) fn is_start(text: &[u8]) -> bool {
    is_iss(text) || killer::is_unfinished(text) || solo::starts_save(text)
}

/// Given lines of which the first starts a string, returns how many belong with it, including
/// itself, and whether they form one string. If they do not, each is a separate puzzle.
pub(crate) fn extent<'a>(mut lines: impl Iterator<Item = &'a [u8]> + Clone) -> (usize, bool) {
    if lines.clone().next().is_some_and(is_iss) {
        let continues =
            |text: &&[u8]| text.is_empty() || is_iss(text) || iss::is_continuation(text);
        let texts = lines.map(content).take_while(continues).enumerate();
        let (mut length, mut non_empty, mut fragments) = (1, 0, 0);
        for (index, text) in texts.filter(|(_, text)| !text.is_empty()) {
            length = index + 1;
            non_empty += 1;
            fragments += usize::from(iss::is_fragment(text));
        }
        return (length, LINES_PER_FRAGMENT * fragments >= non_empty);
    }
    let mut string = lines.next().unwrap_or_default().to_vec();
    if solo::starts_save(&string) {
        let is_field =
            |text: &&[u8]| solo::field_of_save(text).is_some() && !solo::starts_save(text);
        return (1 + lines.take_while(is_field).count(), true);
    }
    let continuations = lines.map(content).take_while(|text| {
        let continues = killer::is_continuation(text) && killer::is_unfinished(&string);
        string.extend(*text);
        continues
    });
    (1 + continuations.count(), true)
}

/// Reads a string from its `lines`, which include `first`.
pub(crate) fn read<'a>(
    first: &Line,
    lines: impl ExactSizeIterator<Item = &'a [u8]>,
    options: &ReadOptions,
) -> Option<Match> {
    if solo::starts_save(first.text()) {
        return solo::read_save(first, lines);
    } else if lines.len() == 1 {
        return read_string(first, options);
    }
    let bytes: Vec<u8> = lines.flat_map(content).copied().collect();
    read_string(&Line::new(Span { bytes: &bytes, line: first.number, indent: 0 }), options)
}

/// A line without its comment, if it has one.
fn content(text: &[u8]) -> &[u8] {
    if has_comment_mark(text) { &[] } else { without_comment(text.trim_ascii()) }
}

fn is_iss(text: &[u8]) -> bool {
    text.trim_ascii_start().starts_with(b".")
        && (iss::is_string(text) || iss::is_item_without_arguments(content(text)))
}
