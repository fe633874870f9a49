//! Digits whose blanks are not written, so that only their places show which cells they are in.
//!
//! The places are columns of characters or of fields. Each way to lay nine rows and nine columns
//! over them is tried, and the puzzle must say which is meant.

use std::ops::Range;

use crate::grid::{CLASSIC_CELLS, Cell, Digit, Grid, Shape};
use crate::parser::cells::{Fit, fit};
use crate::parser::input::Line;
use crate::parser::matching::Match;
use crate::parser::thresholds::FEWEST_GIVENS;
use crate::parser::types::{Entry, Layout};

const SIZE: usize = Shape::CLASSIC.size();

/// What may end a field: in a sheet, a Markdown or LaTeX table, or a macro's arguments.
const DELIMITERS: &[u8] = b",;\t|&}";

/// The spacings that people use: the distance from one cell to the next, and what a new box adds to
/// it.
const CHARACTER_STEPS: [(usize, usize); 8] =
    [(1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (3, 0), (3, 1), (4, 0)];
const FIELD_STEPS: [(usize, usize); 2] = [(1, 0), (1, 1)];

/// The digits of a line, each with its place, and the number of places.
struct Places {
    /// Which of the lines it is.
    index: usize,
    digits: Vec<(usize, u8)>,
    /// The places that hold a word, and so are no cells.
    words: Vec<usize>,
    width: usize,
    is_barred: bool,
}

pub(crate) fn read(lines: &[Line]) -> Vec<Match> {
    let mut matches: Vec<Match> = lines.iter().filter_map(whole_line).collect();
    let mut read_blocks = |places: Vec<Option<Places>>, steps: &[(usize, usize)], how: &str| {
        for block in places.split(Option::is_none) {
            let block: Vec<&Places> = block.iter().flatten().collect();
            for (rows, grid) in grids(&block, steps) {
                let entry = Entry::new(grid, lines[block[rows.start].index].number, Layout::Rows);
                matches.push(Match::guess(
                    entry,
                    lines[block[rows.end - 1].index].number,
                    how.into(),
                ));
            }
        }
    };
    let by_character = lines.iter().enumerate().map(|(index, line)| characters(index, line.text()));
    read_blocks(
        by_character.collect(),
        &CHARACTER_STEPS,
        "by the places of its digits, with a space for a blank",
    );
    for &delimiter in DELIMITERS {
        let is_border = |line: &Line| {
            line.text().contains(&b'-') && !line.text().iter().any(u8::is_ascii_alphanumeric)
                || line.text().trim_ascii().starts_with(b"\\hline")
                    && !line.text().contains(&delimiter)
        };
        let rows = lines.iter().enumerate().filter(|(_, line)| !is_border(line));
        let places = rows.map(|(index, line)| fields(index, line.text(), delimiter)).collect();
        read_blocks(
            places,
            &FIELD_STEPS,
            "by the places of its digits, with an empty field for a blank",
        );
    }
    matches
}

/// A line of 81 digits and spaces, less any spaces that were trimmed from its end.
fn whole_line(line: &Line) -> Option<Match> {
    let places = characters(0, line.text())
        .filter(|it| (CLASSIC_CELLS - SIZE..=CLASSIC_CELLS).contains(&it.width))?;
    let mut grid = Grid::empty(Shape::CLASSIC);
    places
        .digits
        .iter()
        .for_each(|&(at, digit)| grid.set(Shape::CLASSIC.cell(at), Digit::new(digit)));
    let how = "with a space for a blank".into();
    (Fit::of_guess(&grid) == Fit::Proper)
        .then(|| Match::guess(Entry::new(grid, line.number, Layout::Line), line.number, how))
}

fn characters(index: usize, text: &[u8]) -> Option<Places> {
    let digits = text.iter().enumerate().filter(|(_, byte)| byte.is_ascii_digit());
    let digits = digits.map(|(at, byte)| (at, byte - b'0'));
    let is_places = text.iter().all(|byte| matches!(byte, b' ' | b'1'..=b'9'));
    is_places.then(|| Places {
        index,
        digits: digits.collect(),
        words: Vec::new(),
        width: text.len(),
        is_barred: false,
    })
}

/// A row has at most a digit in each field. Only its ends may hold a wrapper's words.
fn fields(index: usize, text: &[u8], delimiter: u8) -> Option<Places> {
    let width = memchr::memchr_iter(delimiter, text).count() + 1;
    let is_barred = delimiter == b'|';
    let mut places = Places { index, digits: Vec::new(), words: Vec::new(), width, is_barred };
    for (at, field) in text.split(|&byte| byte == delimiter).enumerate().filter(|_| width > 1) {
        let mut digits = field.iter().filter(|byte| byte.is_ascii_digit());
        let is_inner = at > 0 && at + 1 < width && !field.contains(&b'\\');
        let is_title = !field.contains(&b'\\') && field.iter().any(u8::is_ascii_alphabetic);
        let is_written = |byte: &u8| byte.is_ascii_alphabetic() || b".*_?".contains(byte);
        match (digits.next(), digits.next()) {
            (Some(&digit @ b'1'..), None) if !is_title => places.digits.push((at, digit - b'0')),
            (None, _) if !(is_inner && field.iter().any(is_written)) => {
                places.words.extend(is_title.then_some(at))
            }
            _ => return None,
        }
    }
    (width > 1).then_some(places)
}

/// The grids of a block of lines: one among spare lines, or one for every nine, or between gaps.
fn grids(block: &[&Places], steps: &[(usize, usize)]) -> Vec<(Range<usize>, Grid)> {
    let read = |rows: Range<usize>| Some((rows.clone(), grid(&block[rows], steps)?));
    if block.iter().map(|line| line.digits.len()).sum::<usize>() < FEWEST_GIVENS {
        return Vec::new();
    } else if let Some(whole) = read(0..block.len()) {
        return vec![whole];
    }
    let every = |step: usize| {
        (0..block.len()).step_by(step).map(|it| read(it..block.len().min(it + SIZE))).collect()
    };
    let all: [Option<Vec<_>>; 2] = [every(SIZE), every(SIZE + 1)];
    all.into_iter().flatten().next().unwrap_or_default()
}

fn grid(block: &[&Places], steps: &[(usize, usize)]) -> Option<Grid> {
    // Where some lines end in empty fields, a line with fewer has lost one.
    let is_even = block.iter().all(|line| line.width == block[0].width);
    let is_trimmed =
        block.iter().all(|line| line.digits.last().is_none_or(|it| it.0 + 1 == line.width));
    if steps == FIELD_STEPS && !is_even && !is_trimmed {
        return None;
    }
    let digits = || {
        (0..)
            .zip(block)
            .flat_map(|(row, line)| line.digits.iter().map(move |&(at, it)| (row, at, it)))
    };
    let rows = lattices(digits().map(|(row, ..)| row), &FIELD_STEPS, block.len());
    let width = if steps == FIELD_STEPS && is_even { block[0].width } else { usize::MAX };
    let mut columns = lattices(digits().map(|(_, at, _)| at), steps, width);
    // With a bar on either side of each cell, the layout leaves no doubt.
    let is_framed = width == SIZE + 2 && block.len() == SIZE && block.iter().all(|it| it.is_barred);
    columns.retain(|columns| !is_framed || columns[0] == 1);
    let is_settled = steps == FIELD_STEPS && is_even && rows.len() * columns.len() == 1;
    let needed = if is_settled { Fit::Solvable } else { Fit::Proper };
    let reading = |(rows, columns): (&[usize; SIZE], &[usize; SIZE])| {
        let mut grid = Grid::empty(Shape::CLASSIC);
        for (row, at, digit) in digits() {
            let (row, column) = (rows.binary_search(&row).ok()?, columns.binary_search(&at).ok()?);
            grid.set(Cell::new(row as u8, column as u8), Digit::new(digit));
        }
        let has_word = |&row: &usize| block[row].words.iter().any(|at| columns.contains(at));
        (!rows.iter().any(has_word)).then_some((grid, ()))
    };
    let pairs = rows.iter().flat_map(|rows| columns.iter().map(move |columns| (rows, columns)));
    fit::choose(pairs.filter_map(reading), needed).map(|(grid, ())| grid)
}

/// Each set of nine places below `limit`, evenly spaced but for gaps between boxes, that has all of `used`.
fn lattices(
    used: impl Iterator<Item = usize> + Clone,
    steps: &[(usize, usize)],
    limit: usize,
) -> Vec<[usize; SIZE]> {
    let Some(least) = used.clone().min() else { return Vec::new() };
    let lattices = steps.iter().flat_map(|&(step, gap)| {
        let offsets: [usize; SIZE] = std::array::from_fn(|nth| nth * step + nth / 3 * gap);
        offsets
            .into_iter()
            .filter_map(move |first| least.checked_sub(first))
            .map(move |start| offsets.map(|it| start + it))
    });
    lattices
        .filter(|it| it[SIZE - 1] < limit && used.clone().all(|place| it.contains(&place)))
        .collect()
}
