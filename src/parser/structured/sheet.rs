//! The cells of a workbook's sheets, gathered within a limit and written out as rows.

use std::io;

use super::section::ShownSection;
use crate::grid::Shape;
use crate::parser::names::Meaning;
use crate::parser::thresholds::HALF;

/// The most that a workbook may come to, unpacked or written out.
pub(crate) const LARGEST_EXPANSION: usize = 256 << 20;

/// The bytes that a cell counts for besides its text, and those that an empty one counts for.
const CELL_WEIGHT: usize = 64;
const EMPTY_CELL_WEIGHT: usize = 16;

pub(crate) fn too_large() -> io::Error {
    io::Error::other(
        "this workbook expands to more than 256 MiB; save the sheet with the puzzles as CSV",
    )
}

#[derive(Default)]
pub(crate) struct Sheets {
    pub(crate) done: Vec<ShownSection>,
    /// The row, column and text of each cell of the current sheet that is not empty.
    cells: Vec<(usize, usize, String)>,
    weight: usize,
}

impl Sheets {
    pub(crate) fn add(&mut self, row: usize, column: usize, text: &str) -> io::Result<()> {
        if !text.trim().is_empty() {
            self.charge(CELL_WEIGHT + text.len())?;
            self.cells.push((row, column, text.trim().into()));
        }
        Ok(())
    }

    pub(crate) fn charge(&mut self, weight: usize) -> io::Result<()> {
        self.weight = self.weight.saturating_add(weight);
        if self.weight > LARGEST_EXPANSION { Err(too_large()) } else { Ok(()) }
    }

    pub(crate) fn end_sheet(&mut self, name: &str) -> io::Result<()> {
        let mut cells = std::mem::take(&mut self.cells);
        cells.sort_by_key(|&(row, column, _)| (row, column));
        // A sheet ends with its last digit, but the grid in it may go on with blanks.
        let digits = || cells.iter().filter(|(.., text)| text.len() == 1);
        let size = digits()
            .filter_map(|(.., text)| text.parse().ok())
            .max()
            .filter(|_| HALF.is_exceeded(digits().count(), cells.len()));
        let size = size.map_or(0, |largest: usize| {
            [4, 6].into_iter().find(|&it| it >= largest).unwrap_or(Shape::CLASSIC.size())
        });
        let extent = |place: fn(&(usize, usize, String)) -> usize| {
            let end = cells.iter().map(place).max().map_or(0, |last| last.saturating_add(1));
            digits().map(place).min().map_or(end, |start| end.max(start.saturating_add(size)))
        };
        let (height, width) = (extent(|cell| cell.0), extent(|cell| cell.1));
        self.charge(height.saturating_mul(width).saturating_mul(EMPTY_CELL_WEIGHT))?;

        // A sheet of solutions goes on from the sheet before it, under its name as a heading.
        let before = self.done.pop_if(|_| Meaning::of_title(name.as_bytes()) == Meaning::Solution);
        let heading = before.is_some().then_some(name);
        let (mut section, mut cells) = (before.unwrap_or_default(), cells.into_iter().peekable());
        heading.inspect(|heading| section.add_text(heading, 1));
        for row in 0..height {
            let mut fields = vec![String::new(); width];
            while let Some((_, column, text)) = cells.next_if(|cell| cell.0 == row) {
                fields[column] = text;
            }
            section.add_fields(fields, row as u64 + 1);
        }
        self.done.push(section);
        Ok(())
    }
}

/// A number as a spreadsheet shows it, so that a puzzle that was rounded to one is known as such.
pub(crate) fn shown_number(value: f64) -> String {
    const EXACT_DIGITS: i32 = 15;
    if value.abs() < 10_f64.powi(EXACT_DIGITS) {
        value.to_string()
    } else {
        format!("{value:.5E}").replace('E', "E+")
    }
}
