//! Rows to square blocks, each of which may be givens, a map, or the two side by side.

use std::ops::Range;

use super::sorts::Sort;
use crate::grid::Shape;
use crate::grid::rules::LARGEST_VARIANT;
use crate::parser::cells::Symbol;
use crate::parser::input::{Line, split_at, without_comment};
use crate::parser::thresholds::SPARE_ROWS;
use crate::parser::types::{Fault, ParseError};

pub(crate) const LONGEST_LABEL: usize = 3;

/// A cell as it is written, and the index at which it starts.
pub(crate) type Word<'a> = (usize, &'a [u8]);

#[derive(Clone)]
pub(crate) struct Block<'a> {
    pub(crate) rows: Vec<(&'a Line, Vec<Word<'a>>)>,
    /// The rows that it should have, and the cells in each.
    pub(crate) size: usize,
    /// Its lines, with the borders above and below.
    pub(crate) lines: &'a [(Sort, Line)],
}

/// The cells of a row: its fields, or its words if they are short, or else its characters.
pub(crate) fn cells_of(text: &[u8]) -> Vec<Word<'_>> {
    let text = without_comment(text);
    let is_delimiter = |byte| b",;\t".contains(&byte);
    let fields: Vec<Word> =
        split_at(text, is_delimiter).map(|it| (it.0, it.1.trim_ascii())).collect();
    if fields.len() >= Shape::MIN_SIZE {
        return fields;
    }
    let words = split_at(text, |byte| byte == b' ' || byte == b'|' || is_delimiter(byte));
    let words: Vec<Word> = words.filter(|(_, word)| !word.is_empty()).collect();
    let are_short = words.iter().all(|(_, word)| word.len() <= 2);
    if words.len() >= Shape::MIN_SIZE && are_short || words.len() >= Shape::CLASSIC.size() {
        return words;
    }
    words.into_iter().flat_map(|(at, word)| (at..).zip(word.chunks(1))).collect()
}

impl<'a> Block<'a> {
    /// The block that `lines` start with, at a row or a border, and how many lines it takes.
    /// There is none if they start with a title.
    pub(crate) fn first(lines: &'a [(Sort, Line)]) -> Option<Self> {
        let is_inside = |sort: Sort| matches!(sort, Sort::Row | Sort::Border) || sort.is_filler();
        let run = lines.iter().enumerate().take_while(|(_, it)| is_inside(it.0));
        let mut rows: Vec<(usize, Vec<Word>)> = run
            .filter(|(_, it)| it.0 == Sort::Row)
            .take(2 * LARGEST_VARIANT)
            .map(|(nth, (_, line))| (nth, cells_of(line.text())))
            .collect();
        let has_gap = |range: Range<usize>| lines[range].iter().any(|it| it.0 == Sort::Gap);
        let touching = rows.chunk_by(|a, b| !has_gap(a.0..b.0)).next()?.len();
        let mut widths: Vec<usize> =
            rows.iter().take(5.min(touching)).map(|it| it.1.len()).collect();
        widths.sort_unstable();
        let width = widths[widths.len() / 2];
        let is_double = width > LARGEST_VARIANT
            || width.is_multiple_of(2) && touching == width / 2 && is_split(&rows[..touching]);
        let size = if is_double { width / 2 } else { width };
        if size < Shape::MIN_SIZE || is_title(&rows, touching, width, size) {
            return None;
        }
        // Blank lines may part the bands of a grid, which are then all alike.
        let band_ends = |nth: usize| has_gap(rows[nth - 1].0..rows[nth].0);
        let are_bands = size.is_multiple_of(touching)
            && rows.len() >= size
            && (1..size).all(|nth| band_ends(nth) == nth.is_multiple_of(touching));
        rows.truncate(if are_bands { size } else { size.min(touching) });
        let last = rows[rows.len() - 1].0;
        let end =
            last + 1 + usize::from(lines.get(last + 1).is_some_and(|it| it.0 == Sort::Border));
        let rows = rows.into_iter().map(|(nth, cells)| (&lines[nth].1, cells)).collect();
        Some(Self { rows, size, lines: &lines[..end] })
    }

    pub(crate) fn is_short(&self) -> bool {
        self.rows.len() < self.size
    }

    /// Whether it is as large as a variant may be, and square but for a slip.
    pub(crate) fn is_nearly_whole(&self) -> bool {
        let whole_rows = self.rows.iter().filter(|(_, cells)| cells.len() == self.size).count();
        self.size <= LARGEST_VARIANT && whole_rows + SPARE_ROWS >= self.size
    }

    /// Its two halves, if it is two blocks side by side.
    pub(crate) fn halves(&self) -> Option<[Self; 2]> {
        let doubled = self.rows.iter().filter(|(_, cells)| 2 * cells.len() > 3 * self.size).count();
        let half = |is_right: bool| {
            let cut = |(line, cells): &(&'a Line, Vec<Word<'a>>)| {
                let (left, right) = cells.split_at(self.size.min(cells.len()));
                (*line, if is_right { right } else { left }.to_vec())
            };
            Self { rows: self.rows.iter().map(cut).collect(), ..*self }
        };
        (2 * doubled > self.rows.len()).then(|| [half(false), half(true)])
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = &'a [u8]> {
        self.rows.iter().flat_map(|(_, cells)| cells).map(|cell| cell.1)
    }

    /// Each cell as the label of a map, or `None` for a blank.
    pub(crate) fn labels(&self) -> impl Iterator<Item = Option<&'a [u8]>> {
        self.words().map(|word| word.first().is_some_and(u8::is_ascii_alphanumeric).then_some(word))
    }

    /// The boxes that the first bar inside its first row shows.
    pub(crate) fn drawn_boxes(&self) -> Option<Shape> {
        let (line, cells) = &self.rows[0];
        let width =
            1 + cells.windows(2).position(|it| line.text()[it[0].0..it[1].0].contains(&b'|'))?;
        Shape::new(self.size / width, width).ok().filter(|shape| shape.size() == self.size)
    }

    pub(crate) fn has_blanks(&self) -> bool {
        self.words().any(|word| Symbol::of_word(word).is_blank())
    }

    /// Whether like labels lie side by side more often than any slip would put them in a sudoku.
    pub(crate) fn is_map(&self) -> bool {
        let is_label = |word: &[u8]| !Symbol::of_word(word).is_blank();
        let twins = |a: &[Word], b: &[Word]| {
            a.iter().zip(b).filter(|(a, b)| a.1 == b.1 && is_label(a.1)).count()
        };
        let across = self.rows.iter().map(|(_, row)| twins(row, row.get(1..).unwrap_or_default()));
        let down = self.rows.windows(2).map(|pair| twins(&pair[0].1, &pair[1].1));
        // Longer words are pencil marks, which neighbours do share.
        across.chain(down).sum::<usize>() > self.rows.len()
            && self.words().all(|word| word.len() <= LONGEST_LABEL)
    }

    /// An error at the cell with this place in reading order.
    pub(crate) fn error(&self, nth: usize, fault: Fault) -> ParseError {
        let (line, cells) = &self.rows[(nth / self.size).min(self.rows.len() - 1)];
        line.error(cells.get(nth % self.size).map_or(0, |cell| cell.0), fault)
    }

    /// Whether it has so many rows, and so many cells in each.
    pub(crate) fn check(&self, size: usize) -> Result<(), ParseError> {
        match self.rows.iter().find(|(_, cells)| cells.len() != size) {
            Some((line, cells)) => {
                let at = cells.get(size).map_or(line.text().len(), |cell| cell.0);
                Err(line.error(at, Fault::RowLength { found: cells.len(), expected: size }))
            }
            None if self.rows.len() == size => Ok(()),
            None => Err(self.error(0, Fault::RowCount { found: self.rows.len(), size })),
        }
    }
}

/// Whether each row has a space in its middle, with a blank on the left of some and none on the right.
fn is_split(rows: &[(usize, Vec<Word>)]) -> bool {
    let is_mark = |cell: &Word| !cell.1.first().is_some_and(u8::is_ascii_alphanumeric);
    let halves = || rows.iter().map(|(_, cells)| cells.split_at(cells.len() / 2));
    halves().all(|(left, right)| {
        left.last().zip(right.first()).is_some_and(|(a, b)| a.0 + a.1.len() < b.0)
            && !right.iter().any(is_mark)
    }) && halves().any(|(left, _)| left.iter().any(|cell| Symbol::of_word(cell.1).is_blank()))
}

/// Whether the first of some rows is a word or a number above the others.
fn is_title(rows: &[(usize, Vec<Word>)], touching: usize, width: usize, size: usize) -> bool {
    let letters = |nth: usize| {
        rows[nth].1.iter().filter(|it| it.1.iter().any(u8::is_ascii_alphabetic)).count()
    };
    let is_double_spaced =
        rows.len() >= size && rows[..size].iter().all(|row| row.1.len() == width);
    match touching {
        1 => !is_double_spaced || letters(0) >= Shape::MIN_SIZE && letters(1) == 0,
        _ if rows[0].1.len() != width => touching > size || letters(0) > letters(1) + 1,
        _ => touching % size == 1 && letters(0) >= Shape::MIN_SIZE && letters(1) == 0,
    }
}
