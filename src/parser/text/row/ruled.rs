//! Reads rows that are drawn with bars, such as `| 5 3 . |   7   |`, where a space may be a blank.
//! Also recognises the characters of borders.

use super::words;
use super::words::Word;
use crate::grid::Shape;
use crate::parser::cells::{Symbol, Token, is_blank_mark};
use crate::parser::input::{leading_whitespace, split_with_offsets};

/// The ways to space the cells of a box: the spaces before the first cell, the distance from one
/// cell to the next, and the spaces after the last. The first entry is `| 1 2 3 |`, and the second
/// is `|123|`.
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
    start: usize,
    text: &'a [u8],
}

impl<'a> Segment<'a> {
    fn words(self) -> Vec<Word<'a>> {
        words::split(self.text, self.start)
    }

    fn is_blank(self) -> bool {
        self.text.trim_ascii().is_empty()
    }
}

/// The cells of a row with bars, and the width of a box if the bars show it.
pub(crate) fn cells(text: &[u8]) -> Option<(Vec<Token>, Option<usize>)> {
    memchr::memchr2(b'|', b'!', text)?;
    let all: Vec<Segment> =
        split_with_offsets(text, is_bar).map(|(start, text)| Segment { start, text }).collect();
    let (segments, is_open_left) = cell_segments(&all);
    if let Some(tokens) = one_cell_each(&segments) {
        return Some((tokens, None));
    }
    let words: Vec<Word> = segments.iter().flat_map(|segment| segment.words()).collect();
    let written = words::cells(&words);
    let has_blanks = written
        .iter()
        .any(|token| matches!(token.symbol, Symbol::Char(byte) if is_blank_mark(byte)));
    let tokens = if has_blanks {
        written
    } else {
        cells_by_offset(&segments, is_open_left).unwrap_or(written)
    };
    let in_segment = |segment: &Segment| {
        let range = segment.start..=segment.start + segment.text.len();
        tokens.iter().filter(|token| range.contains(&token.offset)).count()
    };
    let box_width = segments
        .first()
        .map(in_segment)
        .filter(|&width| width > 1 && width * segments.len() == tokens.len());
    Some((tokens, box_width))
}

/// The segments that hold cells, without the margins outside the grid's outer border. Also returns
/// whether the row has no bar on its left.
fn cell_segments<'a>(all: &[Segment<'a>]) -> (Vec<Segment<'a>>, bool) {
    let (first, last) = (all[0], all[all.len() - 1]);
    // A double bar counts as one bar.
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
    // A 9x9 row with two bars or eight has no outer border, so even blank segments at its ends are
    // cells.
    let lacks_outer_border =
        inner.len() == 7 || (inner.len() == 1 && inner[0].text.len() < Shape::CLASSIC.size());
    let has_outer_border =
        inner.len() >= 3 && last.is_blank() && first.text.len() + 2 < inner[0].text.len();
    let is_open_left = (holds_cells(first) && !has_outer_border)
        || (lacks_outer_border && first.is_blank() && !first.text.is_empty());
    if is_open_left {
        inner.insert(0, first);
    }
    // If the row has no outer border, any text beside it is in the same segment as its last cells.
    if holds_cells(last) || (lacks_outer_border && is_open_left) {
        inner.push(last);
    }
    (inner, is_open_left)
}

/// Reads a table row that has a bar after every cell.
fn one_cell_each(segments: &[Segment]) -> Option<Vec<Token>> {
    // Four or five wide segments are the boxes of a large grid.
    let are_narrow = segments.iter().all(|segment| segment.text.len() <= 5);
    let token = |segment: &Segment| {
        let symbol = Symbol::from_word(segment.text.trim_ascii());
        let offset = segment.start
            + leading_whitespace(segment.text).min(segment.text.len().saturating_sub(1));
        let is_run = segments.len() != Shape::CLASSIC.size()
            && matches!(symbol, Symbol::Digits { number: None, .. });
        (symbol != Symbol::Junk && !is_run).then_some(Token { symbol, offset })
    };
    let is_table_row = segments.len() >= 6 || (segments.len() >= 4 && are_narrow);
    if is_table_row { segments.iter().map(token).collect() } else { None }
}

/// Reads a row whose blanks are spaces, so that only the offset of a digit shows which cell it is
/// in.
fn cells_by_offset(segments: &[Segment], is_open_left: bool) -> Option<Vec<Token>> {
    let count = segments.len();
    let width = segments.get(1)?.text.len();
    // Only the first and last segments of a row without an outer border may lack their padding.
    let fits = |(index, segment): (usize, &Segment)| {
        segment.text.len() == width || (is_open_left && (index == 0 || index + 1 == count))
    };
    if !segments.iter().enumerate().all(fits) {
        return None;
    }
    let layouts = SPACINGS.iter().filter_map(|&(before, step, after)| {
        let stride = width.checked_sub(before + after + 1).filter(|stride| stride % step == 0)?;
        let cells = stride / step + 1;
        // Cells with no space between them are accepted only in a 9x9 grid. Otherwise any narrow
        // table would be read as a grid.
        let is_likely =
            cells + 1 >= count && cells <= count + 3 && (step > 1 || (count, cells) == (3, 3));
        Shape::new(count, cells).ok().filter(|_| is_likely).map(|_| (before, step, cells))
    });
    let (classic, others): (Vec<_>, Vec<_>) =
        layouts.partition(|&(_, _, cells)| (count, cells) == (3, 3));
    classic.into_iter().chain(others).find_map(|(before, step, cells)| {
        // A two-digit number extends to the left of its slot.
        let max_cell_width = if count * cells > 9 && step > 2 { 2 } else { 1 };
        let mut tokens = Vec::new();
        for (index, segment) in segments.iter().enumerate() {
            let length = segment.text.len();
            let mut unread = segment.text.iter().filter(|byte| !byte.is_ascii_whitespace()).count();
            for slot_end in (0..cells).map(|cell| before + cell * step + 1) {
                // The first segment is measured from the bar on its right.
                let end =
                    if index == 0 { (slot_end + length).saturating_sub(width) } else { slot_end };
                let word = segment
                    .text
                    .get(end.saturating_sub(max_cell_width)..end)
                    .unwrap_or_default()
                    .trim_ascii_start();
                unread -= word.iter().filter(|byte| !byte.is_ascii_whitespace()).count();
                tokens.push(Token {
                    symbol: Symbol::from_word(word),
                    offset: segment.start + end.min(length) - word.len(),
                });
            }
            if unread > 0 {
                return None;
            }
        }
        Some(tokens)
    })
}
