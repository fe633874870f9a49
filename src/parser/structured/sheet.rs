//! The cells of a workbook's sheets, gathered within a limit and handed over as rows of fields.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::ops::Range;

use super::section::{ShownLine, ShownSection};
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::cells::usual_size_with;
use crate::parser::names::Meaning;
use crate::parser::thresholds::{HALF, LONGEST_NAME};

/// The most that a workbook may come to, unpacked or as rows.
pub(crate) const LARGEST_EXPANSION: usize = 256 << 20;

/// The bytes that a cell counts for besides its text, and those that an empty one counts for.
const CELL_WEIGHT: usize = 64;
const EMPTY_CELL_WEIGHT: usize = size_of::<String>();

/// No grid or table has more empty rows or columns than this in a row. They are left out, and what
/// lies below them is read by itself.
const MOST_EMPTY_LINES: usize = CLASSIC_CELLS;

/// A row or a column that lies inside so many merged cells is only a part of the one before it. Titles
/// are merged too, but there are few of those.
const MERGES_OF_A_GRID: usize = Shape::MIN_SIZE;

/// What stands for a formula whose value the workbook does not hold. It is no cell of any grid.
pub(crate) const NO_VALUE: &str = "#FORMULA";

pub(crate) fn too_large() -> io::Error {
    io::Error::other(
        "this workbook expands to more than 256 MiB; save the sheet with the puzzles as CSV",
    )
}

/// A cell that is not empty.
struct SheetCell {
    /// Its row and its column, from 0.
    place: [usize; 2],
    text: String,
}

#[derive(Default)]
pub(crate) struct Sheets {
    pub(crate) done: Vec<ShownSection>,
    cells: Vec<SheetCell>,
    /// The rows and the columns of each merged cell of the current sheet.
    merges: Vec<[Range<usize>; 2]>,
    weight: usize,
}

impl Sheets {
    pub(crate) fn add(&mut self, row: usize, column: usize, text: &str) -> io::Result<()> {
        // Spaces may be the blanks of a whole puzzle.
        let is_puzzle = text.len() == CLASSIC_CELLS
            && text.bytes().all(|byte| byte == b' ' || byte.is_ascii_digit());
        if !text.trim().is_empty() {
            self.charge(CELL_WEIGHT + text.len())?;
            self.cells.push(SheetCell {
                place: [row, column],
                text: if is_puzzle { text } else { text.trim() }.into(),
            });
        }
        Ok(())
    }

    pub(crate) fn merge(&mut self, rows: Range<usize>, columns: Range<usize>) -> io::Result<()> {
        self.charge(CELL_WEIGHT.saturating_add(rows.len()).saturating_add(columns.len()))?;
        self.merges.push([rows, columns]);
        Ok(())
    }

    pub(crate) fn charge(&mut self, weight: usize) -> io::Result<()> {
        self.weight = self.weight.saturating_add(weight);
        if self.weight > LARGEST_EXPANSION { Err(too_large()) } else { Ok(()) }
    }

    pub(crate) fn end_sheet(&mut self, name: &str) -> io::Result<()> {
        self.repeat_merged_labels()?;
        let (mut cells, merges) =
            (std::mem::take(&mut self.cells), std::mem::take(&mut self.merges));
        cells.sort_by_key(|cell| cell.place);
        let merged = [0, 1].map(|axis| merged_lines(&merges, axis));
        // A sheet of solutions goes on from the sheet before it, under its name as a heading.
        let mut before =
            self.done.pop_if(|_| Meaning::of_title(name.as_bytes()) == Meaning::Solution);
        before.iter_mut().for_each(|section| section.add_text(name, 1));
        for cells in
            cells.chunk_by_mut(|above, below| below.place[0] - above.place[0] <= MOST_EMPTY_LINES)
        {
            let [rows, columns] = [0, 1].map(|axis| shown_lines(cells, axis, &merged[axis]));
            self.charge(
                rows.len().saturating_mul(columns.len()).saturating_mul(EMPTY_CELL_WEIGHT),
            )?;
            let (mut section, mut cells) =
                (before.take().unwrap_or_default(), cells.iter_mut().peekable());
            for row in rows {
                let mut fields = vec![String::new(); columns.len()];
                while let Some(cell) = cells.next_if(|cell| cell.place[0] == row) {
                    fields[columns.partition_point(|&column| column < cell.place[1])] =
                        std::mem::take(&mut cell.text);
                }
                if fields.iter().any(|field| field == NO_VALUE) {
                    let words = "a formula in this row has no saved value; open the workbook, and save it again";
                    section.lines.push((row as u64 + 1, ShownLine::Warning(words)));
                }
                section.add_fields(fields, row as u64 + 1);
            }
            self.done.push(section);
        }
        self.done.extend(before);
        Ok(())
    }

    /// A label that is merged over several rows of a table is shown beside the puzzle of each.
    fn repeat_merged_labels(&mut self) -> io::Result<()> {
        let is_label =
            |cell: &&SheetCell| cell.text.len() <= LONGEST_NAME && !self.merges.is_empty();
        let labels: BTreeMap<[usize; 2], &str> =
            self.cells.iter().filter(is_label).map(|cell| (cell.place, &*cell.text)).collect();
        let long_cells = self.cells.iter().filter(|cell| cell.text.len() > LONGEST_NAME);
        let rows_with_puzzles: BTreeSet<usize> = long_cells.map(|cell| cell.place[0]).collect();
        let mut copies = Vec::new();
        for [rows, columns] in self.merges.iter().filter(|[rows, _]| rows.len() > 1) {
            let below = rows_with_puzzles.range(rows.start + 1..rows.end);
            copies.extend(
                labels.get(&[rows.start, columns.start]).into_iter().flat_map(|text| {
                    below.clone().map(|&row| (row, columns.start, text.to_string()))
                }),
            );
        }
        copies.into_iter().try_for_each(|(row, column, text)| self.add(row, column, &text))
    }
}

/// The rows, or for axis 1 the columns, that are only a part of the one before them.
fn merged_lines(merges: &[[Range<usize>; 2]], axis: usize) -> BTreeSet<usize> {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for line in merges.iter().flat_map(|merge| merge[axis].clone().skip(1)) {
        *counts.entry(line).or_default() += 1;
    }
    counts
        .into_iter()
        .filter(|&(_, count)| count >= MERGES_OF_A_GRID)
        .map(|(line, _)| line)
        .collect()
}

/// The rows, or for axis 1 the columns, that some cells are handed over in.
fn shown_lines(cells: &[SheetCell], axis: usize, merged: &BTreeSet<usize>) -> Vec<usize> {
    let used: BTreeSet<usize> = cells.iter().map(|cell| cell.place[axis]).collect();
    let is_own = |line: &usize| !merged.contains(line);
    let (mut lines, mut next) = (Vec::new(), 0);
    for line in used {
        lines.extend(
            (next.max(line.saturating_sub(MOST_EMPTY_LINES))..line).filter(is_own).chain([line]),
        );
        next = line.saturating_add(1);
    }

    // A sheet ends with its last digit, but the grid in it may go on with blanks.
    let digits = || cells.iter().filter(|cell| cell.text.len() == 1);
    let largest = digits().filter_map(|cell| cell.text.parse::<usize>().ok()).max();
    if let Some(largest) = largest.filter(|_| HALF.is_exceeded(digits().count(), cells.len())) {
        let size = usual_size_with(largest).unwrap_or(Shape::CLASSIC.size());
        let first = digits().map(|cell| cell.place[axis]).min().unwrap_or(0);
        let spanned = lines.len() - lines.partition_point(|&line| line < first);
        let are_stacked = axis == 0 && spanned > 3 * size / 2;
        let lacking = if are_stacked { size - 1 } else { size.saturating_sub(spanned) };
        lines.extend((next..usize::MAX).filter(is_own).take(lacking));
    }
    lines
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
