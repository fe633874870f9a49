//! Strings of other programs that run over several lines.

use super::lookahead::Piece;
use crate::parser::apps::{iss, killer};
use crate::parser::input::{LENGTH_LIMIT, Line, Span, without_comment};
use crate::parser::text::classify::classifier::is_comment;

/// ISS strings are one puzzle if one line in so many is no more than a rule or two.
const LINES_FOR_A_FRAGMENT: usize = 4;

#[derive(Default)]
pub(crate) struct Wrapped {
    lines: Vec<Line>,
    length: usize,
}

impl Wrapped {
    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Whether a line starts a string that may go on in the next.
    pub(crate) fn is_start(text: &[u8]) -> bool {
        is_iss(text) || killer::is_unfinished(text)
    }

    /// Whether a line goes on from those that are held.
    pub(crate) fn goes_on(&self, text: &[u8]) -> bool {
        let Some(first) = self.lines.first().filter(|_| self.length < LENGTH_LIMIT) else {
            return false;
        };
        let text = text.trim_ascii();
        match is_iss(first.text()) {
            true => {
                let said = without_comment(text);
                text.is_empty() || is_comment(text) || is_iss(said) || iss::is_tail(said)
            }
            false => killer::is_tail(text) && killer::is_unfinished(&self.joined()),
        }
    }

    pub(crate) fn push(&mut self, line: Line) {
        self.length += line.text().len() + 1;
        self.lines.push(line);
    }

    /// Whether the lines are parts of one string, which may not be whole yet.
    pub(crate) fn are_parts(&self) -> bool {
        match self.lines.first() {
            Some(first) if is_iss(first.text()) => {
                let fragments = self.texts().filter(|text| iss::is_fragment(text)).count();
                LINES_FOR_A_FRAGMENT * fragments >= self.texts().count()
            }
            first => first.is_some(),
        }
    }

    pub(crate) fn release(&mut self, pieces: &mut Vec<Piece>) {
        if self.texts().nth(1).is_some() && self.are_parts() {
            let span = Span { bytes: &self.joined(), line: self.lines[0].number, indent: 0 };
            self.lines = vec![Line::new(span)];
        }
        pieces.extend(self.lines.drain(..).map(Piece::Line));
        self.length = 0;
    }

    fn texts(&self) -> impl Iterator<Item = &[u8]> {
        let texts = self.lines.iter().map(|line| without_comment(line.text().trim_ascii()));
        texts.filter(|text| !text.is_empty() && !is_comment(text))
    }

    fn joined(&self) -> Vec<u8> {
        self.texts().flatten().copied().collect()
    }
}

fn is_iss(text: &[u8]) -> bool {
    text.trim_ascii_start().starts_with(b".")
        && (iss::is_string(text) || iss::is_bare_item(without_comment(text).trim_ascii()))
}
