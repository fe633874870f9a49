//! Grids in a sheet that holds other things too: more grids, their solutions, sums or notes.
//!
//! Each window of nine fields by nine is tried. One that is out of place clashes, or has several
//! solutions, so only a proper puzzle or a correct solution is taken.

use crate::grid::{Digit, Grid, Shape};
use crate::parser::cells::Fit;
use crate::parser::input::Line;
use crate::parser::matching::{Content, Match, Reason};
use crate::parser::thresholds::FEWEST_GIVENS;
use crate::parser::types::{Entry, Layout};

const SIZE: usize = Shape::CLASSIC.size();

/// A row's fields: a digit, 0 for a blank, or `None` for what is no cell or has been taken.
type Fields = Vec<Option<u8>>;

pub(crate) fn read(lines: &[Line]) -> Vec<Match> {
    let mut matches = Vec::new();
    for delimiter in *b",;\t" {
        let is_wide = |line: &Line| memchr::memchr_iter(delimiter, line.text()).count() >= SIZE;
        for block in lines.split(|line| !is_wide(line)).filter(|block| block.len() >= SIZE) {
            matches.extend(read_block(block, delimiter));
        }
    }
    matches
}

fn read_block(block: &[Line], delimiter: u8) -> Vec<Match> {
    let cell = |field: &[u8]| match field.trim_ascii() {
        [] | [b'.'] => Some(0),
        [digit @ b'0'..=b'9'] => Some(digit - b'0'),
        _ => None,
    };
    let fields = |line: &Line| line.text().split(|&byte| byte == delimiter).map(cell).collect();
    let mut sheet: Vec<Fields> = block.iter().map(fields).collect();
    let mut matches = Vec::new();
    for top in 0..=sheet.len() - SIZE {
        let rows = &mut sheet[top..top + SIZE];
        for left in 0..=rows.iter().map(Vec::len).min().unwrap_or(SIZE) - SIZE {
            let Some(grid) = window(rows, left) else { continue };
            rows.iter_mut().for_each(|row| row[left..left + SIZE].fill(None));
            let entry = Entry::new(grid, block[top].number, Layout::Rows);
            let how = "from among the other fields of its rows".into();
            matches.push(Match::guess(entry, block[top + SIZE - 1].number, how));
        }
    }
    let left_over = sheet.iter().flatten().filter(|field| matches!(field, Some(1..))).count();
    if !matches.is_empty() && left_over >= FEWEST_GIVENS {
        let text = format!("{left_over} more digits in these rows make no proper puzzle");
        let (first, last) = (block[0].number, block[block.len() - 1].number);
        matches.push(Match::new(first, last, Content::Skipped(Reason::NearMiss(text.into()))));
    }
    matches
}

fn window(rows: &[Fields], left: usize) -> Option<Grid> {
    let values = || rows.iter().map(|row| &row[left..left + SIZE]);
    // Nearly every window fails this, long before it would be built.
    let has_no_repeat = |row: &[Option<u8>]| {
        let add = |seen: u16, &value: &Option<u8>| {
            let bit = 1 << value? & !1;
            (seen & bit == 0).then_some(seen | bit)
        };
        row.iter().try_fold(0, add).is_some()
    };
    let givens = || values().flatten().filter(|field| matches!(field, Some(1..))).count();
    if !values().all(has_no_repeat) || givens() < FEWEST_GIVENS {
        return None;
    }
    let grid =
        Grid::from_cells(Shape::CLASSIC, values().flatten().map(|it| it.and_then(Digit::new)));
    (Fit::of_guess(&grid) == Fit::Proper).then_some(grid)
}
