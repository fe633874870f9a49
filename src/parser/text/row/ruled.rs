//! Rows between bars, in which a space may be a blank, and the borders between them.

use super::words;
use super::words::Word;
use crate::grid::Shape;
use crate::parser::cells::{Symbol, Token, is_blank_mark};
use crate::parser::input::{padding, split_at};

/// Ways to set cells in a box: the spaces before the first cell, the distance from one cell to the
/// next, and the spaces after the last. `| 1 2 3 |` is the first, and `|123|` the second.
const SPACINGS: [(usize, usize, usize); 6] =
    [(1, 2, 1), (0, 1, 0), (1, 4, 1), (1, 3, 1), (0, 2, 0), (2, 3, 1)];

pub(crate) fn is_bar(byte: u8) -> bool {
    matches!(byte, b'|' | b'!')
}

/// Whether a line is drawn only with the characters of borders.
pub(crate) fn is_drawing(text: &[u8]) -> bool {
    text.iter().all(|byte| b"-=+*_.:'`~|!#\t ".contains(byte))
}

/// The text between two bars, or before the first or after the last.
#[derive(Clone, Copy)]
struct Segment<'a> {
    at: usize,
    text: &'a [u8],
}

impl<'a> Segment<'a> {
    fn words(self) -> Vec<Word<'a>> {
        words::split(self.text, self.at)
    }

    fn is_blank(self) -> bool {
        self.text.trim_ascii().is_empty()
    }
}

/// The cells of a row with bars, and the width of a box if the bars show it.
pub(crate) fn cells(text: &[u8]) -> Option<(Vec<Token>, Option<usize>)> {
    memchr::memchr2(b'|', b'!', text)?;
    let all: Vec<Segment> = split_at(text, is_bar).map(|(at, text)| Segment { at, text }).collect();
    let (segments, open_left) = inside(&all);
    if let Some(tokens) = one_cell_each(&segments) {
        return Some((tokens, None));
    }
    let words: Vec<Word> = segments.iter().flat_map(|segment| segment.words()).collect();
    let written = words::cells(&words);
    let has_blanks = written
        .iter()
        .any(|token| matches!(token.symbol, Symbol::Char(byte) if is_blank_mark(byte)));
    let tokens = if has_blanks { written } else { spaced(&segments, open_left).unwrap_or(written) };
    let in_segment = |segment: &Segment| {
        let range = segment.at..=segment.at + segment.text.len();
        tokens.iter().filter(|token| range.contains(&token.at)).count()
    };
    let box_width = segments
        .first()
        .map(in_segment)
        .filter(|&width| width > 1 && width * segments.len() == tokens.len());
    Some((tokens, box_width))
}

/// The segments that hold cells, without a frame's margins, and whether no frame closes the left.
fn inside<'a>(all: &[Segment<'a>]) -> (Vec<Segment<'a>>, bool) {
    let (first, last) = (all[0], all[all.len() - 1]);
    // A double bar is one.
    let mut inner: Vec<Segment> =
        all[1..all.len() - 1].iter().copied().filter(|segment| !segment.text.is_empty()).collect();
    let holds_cells = |segment: Segment| {
        let words = segment.words();
        let is_cells = |word: &Word| {
            !words::cells(&[*word]).is_empty()
                && (word.1.len() < 3 || !word.1.iter().all(|&byte| Symbol::Char(byte).is_letter()))
        };
        !words.is_empty() && words.iter().all(is_cells)
    };
    // With two bars or eight, a 9x9 row has no frame, and even blank ends are cells.
    let lacks_frame =
        inner.len() == 7 || (inner.len() == 1 && inner[0].text.len() < Shape::CLASSIC.size());
    let is_framed =
        inner.len() >= 3 && last.is_blank() && first.text.len() + 2 < inner[0].text.len();
    let open_left = (holds_cells(first) && !is_framed)
        || (lacks_frame && first.is_blank() && !first.text.is_empty());
    if open_left {
        inner.insert(0, first);
    }
    // Text beside a row without a frame shares the last segment with cells.
    if holds_cells(last) || (lacks_frame && open_left) {
        inner.push(last);
    }
    (inner, open_left)
}

/// A table with a bar after every cell.
fn one_cell_each(segments: &[Segment]) -> Option<Vec<Token>> {
    // Four or five wide segments are the boxes of a large grid.
    let are_narrow = segments.iter().all(|segment| segment.text.len() <= 5);
    let token = |segment: &Segment| {
        let symbol = Symbol::of_word(segment.text.trim_ascii());
        let at = segment.at + padding(segment.text).min(segment.text.len().saturating_sub(1));
        let is_run = segments.len() != Shape::CLASSIC.size()
            && matches!(symbol, Symbol::Digits { number: None, .. });
        (symbol != Symbol::Junk && !is_run).then_some(Token { symbol, at })
    };
    (segments.len() >= 6 || (segments.len() >= 4 && are_narrow))
        .then(|| segments.iter().map(token).collect())?
}

/// A row whose blanks are spaces, so that only its place shows which cell a digit is in.
fn spaced(segments: &[Segment], open_left: bool) -> Option<Vec<Token>> {
    let count = segments.len();
    let width = segments.get(1)?.text.len();
    // Only an end without a frame may lack its padding.
    let fits = |(nth, segment): (usize, &Segment)| {
        segment.text.len() == width || (open_left && (nth == 0 || nth + 1 == count))
    };
    if !segments.iter().enumerate().all(fits) {
        return None;
    }
    let layouts = SPACINGS.iter().filter_map(|&(before, step, after)| {
        let stride = width.checked_sub(before + after + 1).filter(|stride| stride % step == 0)?;
        let cells = stride / step + 1;
        // Cells that touch are read only in a 9x9, or any narrow table would be a grid.
        let is_likely =
            cells + 1 >= count && cells <= count + 3 && (step > 1 || (count, cells) == (3, 3));
        Shape::new(count, cells).ok().filter(|_| is_likely).map(|_| (before, step, cells))
    });
    let (classic, others): (Vec<_>, Vec<_>) =
        layouts.partition(|&(_, _, cells)| (count, cells) == (3, 3));
    classic.into_iter().chain(others).find_map(|(before, step, cells)| {
        // Numbers above 9 reach to the left of their slot.
        let longest = if count * cells > 9 && step > 2 { 2 } else { 1 };
        let mut tokens = Vec::new();
        for (nth, segment) in segments.iter().enumerate() {
            let length = segment.text.len();
            let mut unread = segment.text.iter().filter(|byte| !byte.is_ascii_whitespace()).count();
            for slot_end in (0..cells).map(|cell| before + cell * step + 1) {
                // The first segment is measured from its bar, on its right.
                let end =
                    if nth == 0 { (slot_end + length).saturating_sub(width) } else { slot_end };
                let word = segment
                    .text
                    .get(end.saturating_sub(longest)..end)
                    .unwrap_or_default()
                    .trim_ascii_start();
                unread -= word.iter().filter(|byte| !byte.is_ascii_whitespace()).count();
                tokens.push(Token {
                    symbol: Symbol::of_word(word),
                    at: segment.at + end.min(length) - word.len(),
                });
            }
            if unread > 0 {
                return None;
            }
        }
        Some(tokens)
    })
}
