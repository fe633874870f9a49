//! Parses a string, an attribute or a field, which may hold anything that a whole text can.

use super::line::LineResolver;
use crate::parser::cells::plain;
use crate::parser::input::{Line, Span};
use crate::parser::matching::{Context, Match};
use crate::parser::text::{Block, EndReason, read_block, tokenize};
use crate::parser::types::{Entry, Layout};

/// The matches in a value. No match ends after `last_line`, even
/// if the value has escaped line breaks.
pub(crate) fn resolve_value(value: Span, last_line: u64, context: Context) -> Vec<Match> {
    if let Some(grid) = plain::only_grid(value.bytes).filter(|_| context.expects_classic()) {
        return vec![Match::puzzle(Entry::new(grid, value.line, Layout::Line))];
    }
    let mut block = Block::default();
    for span in value.lines() {
        let bytes = span.bytes.strip_suffix(b"\r").unwrap_or(span.bytes);
        block.push(tokenize(Line::new(Span { bytes, ..span }), None, context.options));
    }
    let mut matches = match read_block(&block, EndReason::Certain, context) {
        Ok((matches, _)) => LineResolver::default().resolve(&block.rows, matches, context),
        Err(error) => vec![Match::invalid(error)],
    };
    for found in &mut matches {
        found.renumber(|line| line.min(last_line));
        found.record = None;
    }
    matches
}
