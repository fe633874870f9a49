//! Collects the cells of a workbook's sheets within a memory limit, and converts them to rows of
//! fields. A *line* here is a row or a column.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::ops::Range;

use super::section::{ShownLine, ShownSection};
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::cells::usual_size_with;
use crate::parser::names::Meaning;
use crate::parser::thresholds::{HALF, MAX_NAME_LENGTH};

/// The most bytes that a workbook may take up, either unpacked or as rows.
pub(crate) const MAX_EXPANDED_BYTES: usize = 256 << 20;

/// The bytes that a cell is counted as, in addition to its text.
const CELL_OVERHEAD: usize = 64;
/// The bytes that an empty cell is counted as.
const EMPTY_CELL_BYTES: usize = size_of::<String>();

/// No grid or table has more consecutive empty rows or columns than this. The excess is left out,
/// and the rows below such a gap are read as a new section.
const MAX_EMPTY_LINES: usize = CLASSIC_CELLS;

/// A row or a column that continues at least this many merged cells is only a part of the one
/// before it. Titles are merged too, but there are few of those.
const MIN_MERGES_IN_GRID: usize = Shape::MIN_SIZE;

/// The text for a formula whose value is not saved in the workbook. It is not a valid cell in any
/// grid.
pub(crate) const NO_VALUE: &str = "#FORMULA";

pub(crate) fn too_large() -> io::Error {
    io::Error::other(
        "this workbook expands to more than 256 MiB; save the sheet with the puzzles as CSV",
    )
}

/// A cell that is not empty.
struct SheetCell {
    /// Its row and its column, from 0.
    position: [usize; 2],
    text: String,
}

/// Converts the sheets of a workbook to sections, one sheet at a time.
#[derive(Default)]
pub(crate) struct Sheets {
    pub(crate) sections: Vec<ShownSection>,
    cells: Vec<SheetCell>,
    /// The rows and the columns of each merged cell of the current sheet.
    merges: Vec<[Range<usize>; 2]>,
    bytes: usize,
}

impl Sheets {
    pub(crate) fn add(&mut self, row: usize, column: usize, text: &str) -> io::Result<()> {
        // Spaces may be the blanks of a whole puzzle.
        let is_puzzle = text.len() == CLASSIC_CELLS
            && text.bytes().all(|byte| byte == b' ' || byte.is_ascii_digit());
        if !text.trim().is_empty() {
            self.count_bytes(CELL_OVERHEAD + text.len())?;
            self.cells.push(SheetCell {
                position: [row, column],
                text: if is_puzzle { text } else { text.trim() }.into(),
            });
        }
        Ok(())
    }

    pub(crate) fn merge(&mut self, rows: Range<usize>, columns: Range<usize>) -> io::Result<()> {
        self.count_bytes(CELL_OVERHEAD.saturating_add(rows.len()).saturating_add(columns.len()))?;
        self.merges.push([rows, columns]);
        Ok(())
    }

    /// Adds to the running total of bytes, and fails if that passes the limit.
    pub(crate) fn count_bytes(&mut self, bytes: usize) -> io::Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_EXPANDED_BYTES { Err(too_large()) } else { Ok(()) }
    }

    /// Converts the cells collected so far to sections. `name` is the name of their sheet.
    pub(crate) fn end_sheet(&mut self, name: &str) -> io::Result<()> {
        self.repeat_merged_labels()?;
        let mut cells = std::mem::take(&mut self.cells);
        let merges = std::mem::take(&mut self.merges);
        cells.sort_by_key(|cell| cell.position);
        let merged = [0, 1].map(|axis| merged_lines(&merges, axis));
        // A sheet of solutions continues the previous section, with its name as a heading.
        let mut previous =
            self.sections.pop_if(|_| Meaning::of_title(name.as_bytes()) == Meaning::Solution);
        if let Some(section) = &mut previous {
            section.add_text(name, 1);
        }
        for cells in cells
            .chunk_by_mut(|above, below| below.position[0] - above.position[0] <= MAX_EMPTY_LINES)
        {
            let [rows, columns] = [0, 1].map(|axis| shown_lines(cells, axis, &merged[axis]));
            self.count_bytes(
                rows.len().saturating_mul(columns.len()).saturating_mul(EMPTY_CELL_BYTES),
            )?;
            let mut section = previous.take().unwrap_or_default();
            let mut cells = cells.iter_mut().peekable();
            for row in rows {
                let mut fields = vec![String::new(); columns.len()];
                while let Some(cell) = cells.next_if(|cell| cell.position[0] == row) {
                    fields[columns.partition_point(|&column| column < cell.position[1])] =
                        std::mem::take(&mut cell.text);
                }
                if fields.iter().any(|field| field == NO_VALUE) {
                    let message = "a formula in this row has no saved value; open the workbook, and save it again";
                    section.lines.push((row as u64 + 1, ShownLine::Warning(message)));
                }
                section.add_fields(fields, row as u64 + 1);
            }
            self.sections.push(section);
        }
        self.sections.extend(previous);
        Ok(())
    }

    /// Copies the label of a merged cell into each row that the cell covers and that has a puzzle.
    fn repeat_merged_labels(&mut self) -> io::Result<()> {
        let is_label =
            |cell: &&SheetCell| cell.text.len() <= MAX_NAME_LENGTH && !self.merges.is_empty();
        let labels: BTreeMap<[usize; 2], &str> =
            self.cells.iter().filter(is_label).map(|cell| (cell.position, &*cell.text)).collect();
        let long_cells = self.cells.iter().filter(|cell| cell.text.len() > MAX_NAME_LENGTH);
        let rows_with_puzzles: BTreeSet<usize> = long_cells.map(|cell| cell.position[0]).collect();
        let mut copies = Vec::new();
        for [rows, columns] in self.merges.iter().filter(|[rows, _]| rows.len() > 1) {
            let below = rows_with_puzzles.range(rows.start + 1..rows.end);
            if let Some(text) = labels.get(&[rows.start, columns.start]) {
                copies.extend(below.map(|&row| (row, columns.start, text.to_string())));
            }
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
        .filter(|&(_, count)| count >= MIN_MERGES_IN_GRID)
        .map(|(line, _)| line)
        .collect()
}

/// The rows, or for axis 1 the columns, to output for these cells, including empty ones.
fn shown_lines(cells: &[SheetCell], axis: usize, merged: &BTreeSet<usize>) -> Vec<usize> {
    let used: BTreeSet<usize> = cells.iter().map(|cell| cell.position[axis]).collect();
    let is_unmerged = |line: &usize| !merged.contains(line);
    let mut lines = Vec::new();
    let mut next = 0;
    for line in used {
        lines.extend(
            (next.max(line.saturating_sub(MAX_EMPTY_LINES))..line)
                .filter(is_unmerged)
                .chain([line]),
        );
        next = line.saturating_add(1);
    }

    // A sheet ends at its last digit, but the grid in it may continue with blanks.
    let digits = || cells.iter().filter(|cell| cell.text.len() == 1);
    let largest = digits().filter_map(|cell| cell.text.parse::<usize>().ok()).max();
    if let Some(largest) = largest.filter(|_| HALF.is_exceeded(digits().count(), cells.len())) {
        let size = usual_size_with(largest).unwrap_or(Shape::CLASSIC.size());
        let first = digits().map(|cell| cell.position[axis]).min().unwrap_or(0);
        let spanned = lines.len() - lines.partition_point(|&line| line < first);
        let are_stacked = axis == 0 && spanned > 3 * size / 2;
        let missing = if are_stacked { size - 1 } else { size.saturating_sub(spanned) };
        lines.extend((next..usize::MAX).filter(is_unmerged).take(missing));
    }
    lines
}

/// Formats a number as a spreadsheet shows it, so that a puzzle that was rounded to a number can be
/// recognised.
pub(crate) fn format_number(value: f64) -> String {
    const EXACT_DIGITS: i32 = 15;
    if value.abs() < 10_f64.powi(EXACT_DIGITS) {
        value.to_string()
    } else {
        format!("{value:.5E}").replace('E', "E+")
    }
}
