//! Reads 81 cells in sequence, with any punctuation between them and any symbol for a blank.
//!
//! All the lines of a grid must hold the same number of cells. That prevents a stray number in a
//! title from making up for a missing cell.

use std::ops::Range;

use super::cells_of_line::{CellLexeme, CellRun, STRAY_ZERO, Vocabulary, WrappedCell, lexemes};
use crate::grid::{CLASSIC_CELLS, Digit, Grid, Shape};
use crate::parser::cells::{Fit, fit};
use crate::parser::matching::Match;
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::thresholds::{HALF, MIN_BLANK_SHARE};
use crate::parser::types::{Entry, Fault, Layout};

const SIZE: usize = Shape::CLASSIC.size();

/// How the cells of a grid are distributed over lines.
#[derive(Clone, Copy, PartialEq)]
enum LineArrangement {
    /// This many cells on each line, in reading order.
    Sequence(usize),
    /// One row on each line, after its row number.
    Numbered,
    /// All cells on one line, with the blank symbol also used as the separator between rows.
    Joined,
    /// Three cells on each line, a box at a time, as in nested tables.
    Boxes,
    /// This many grids side by side.
    Panels(usize),
}

const ARRANGEMENTS: [LineArrangement; 11] = [
    LineArrangement::Sequence(CLASSIC_CELLS),
    LineArrangement::Joined,
    LineArrangement::Sequence(SIZE),
    LineArrangement::Numbered,
    LineArrangement::Panels(2),
    LineArrangement::Panels(3),
    LineArrangement::Panels(4),
    LineArrangement::Sequence(3 * SIZE),
    LineArrangement::Sequence(3),
    LineArrangement::Boxes,
    LineArrangement::Sequence(1),
];

impl LineArrangement {
    /// The number of cells on each line, and the number of lines in each grid.
    fn dimensions(self) -> (usize, usize) {
        match self {
            Self::Sequence(width) => (width, CLASSIC_CELLS / width),
            Self::Boxes => (3, CLASSIC_CELLS / 3),
            Self::Numbered => (SIZE + 1, SIZE),
            Self::Joined => (CLASSIC_CELLS + SIZE - 1, 1),
            Self::Panels(grids) => (grids * SIZE, SIZE),
        }
    }

    /// The grids in `lines`, which must be exactly the lines of one grid in this arrangement.
    fn grids(self, lines: &[LineCells]) -> Option<Vec<Grid>> {
        let values = |cells: Range<usize>| {
            lines.iter().flat_map(move |line| &line.cells[cells.clone()]).map(|cell| cell.value)
        };
        let (width, _) = self.dimensions();
        match self {
            Self::Sequence(_) => grid(values(0..width)).map(|grid| vec![grid]),
            Self::Boxes => grid(values(0..width)).map(|grid| vec![fit::boxes_as_rows(&grid)]),
            Self::Panels(grids) => {
                (0..grids).map(|index| grid(values(index * SIZE..(index + 1) * SIZE))).collect()
            }
            Self::Numbered => {
                if !counts_up(values(0..1)) {
                    return None;
                }
                Some(vec![grid(values(1..width))?])
            }
            Self::Joined => {
                let is_row_separator = |&(index, _): &(usize, u8)| index % (SIZE + 1) == SIZE;
                let (row_separators, cells): (Vec<_>, Vec<_>) =
                    values(0..width).enumerate().partition(is_row_separator);
                if row_separators.iter().any(|&(_, value)| value != 0) {
                    return None;
                }
                Some(vec![grid(cells.into_iter().map(|(_, value)| value))?])
            }
        }
    }
}

/// The cells that one line contributes to a grid.
#[derive(Clone, Copy)]
struct LineCells<'a> {
    /// The index of the line.
    index: usize,
    cells: &'a [WrappedCell],
}

/// The search for grids with one candidate symbol for the blank.
struct SequenceSearch<'a> {
    lines: &'a [&'a Row],
    /// The cells of each line.
    cell_runs: Vec<CellRun>,
    blank: CellLexeme<'a>,
    /// For each line, whether a match already covers it.
    is_taken: &'a mut [bool],
    matches: &'a mut Vec<Match>,
}

/// Reads the grids in `lines`, trying every candidate blank with every arrangement.
pub(crate) fn read(lines: &[&Row]) -> Vec<Match> {
    let lexemes: Vec<Vec<CellLexeme>> = lines.iter().map(|line| lexemes(line.text())).collect();
    let vocabulary = Vocabulary::from_lines(&lexemes);
    let mut matches = Vec::new();
    let mut is_taken = vec![false; lines.len()];
    for &blank in &vocabulary.blanks {
        let cell_run = |(line, lexemes): (&&Row, &Vec<CellLexeme>)| {
            let is_read = line.kind != RowKind::Comment || lexemes.first() == Some(&blank);
            if is_read { vocabulary.cells(lexemes, blank) } else { CellRun::default() }
        };
        let cell_runs = lines.iter().zip(&lexemes).map(cell_run).collect();
        let mut search = SequenceSearch {
            lines,
            cell_runs,
            blank,
            is_taken: &mut is_taken,
            matches: &mut matches,
        };
        for arrangement in ARRANGEMENTS {
            if search.read(arrangement) {
                search.report_damaged(arrangement);
            }
        }
        search.read_wrapped();
    }
    matches.sort_by_key(|found| found.first);
    matches
}

impl SequenceSearch<'_> {
    /// Reads the grids that have this arrangement. Returns whether there are any.
    fn read(&mut self, arrangement: LineArrangement) -> bool {
        let (width, height) = arrangement.dimensions();
        let mut candidates: Vec<(Range<usize>, Vec<Grid>)> = Vec::new();
        for group in self.groups(width, height) {
            let read_candidate = |group_lines: &[LineCells]| {
                let grids =
                    arrangement.grids(group_lines).filter(|_| !has_stray_mark(group_lines))?;
                Some((group_lines[0].index..group_lines[height - 1].index + 1, grids))
            };
            candidates.extend(
                self.whole_grids(&group, height)
                    .iter()
                    .flat_map(|piece| piece.chunks(height))
                    .filter_map(read_candidate),
            );
        }
        // A full grid that shares a single line with other things is a solution, not a puzzle.
        let is_puzzle = |grid: &&Grid| {
            Fit::of_candidate(grid) >= Fit::Solvable && (height > 1 || !grid.is_full())
        };
        let grids = || candidates.iter().flat_map(|(_, grids)| grids);
        let puzzle_count = grids().filter(is_puzzle).count();
        if puzzle_count == 0 || !HALF.is_reached(puzzle_count, grids().count()) && height > SIZE {
            return false;
        }
        let method = match arrangement {
            LineArrangement::Panels(_) => "as grids side by side",
            LineArrangement::Boxes => "as a sequence of cells, box by box",
            _ => "as a sequence of cells",
        };
        for (lines, grids) in
            candidates.into_iter().filter(|(_, grids)| grids.iter().any(fit::has_few_clashes))
        {
            self.accept(lines, grids, method);
        }
        true
    }

    /// Adds a match for each grid, and marks their lines as taken.
    fn accept(&mut self, lines: Range<usize>, grids: Vec<Grid>, method: &str) {
        let (first, last) =
            (self.lines[lines.start].line.number, self.lines[lines.end - 1].line.number);
        let layout = if lines.len() == 1 { Layout::Line } else { Layout::Rows };
        let method_with_blank = format!("{method}, with {} for a blank", self.blank);
        let guess =
            |grid| Match::guess(Entry::new(grid, first, layout), last, method_with_blank.clone());
        self.matches.extend(grids.into_iter().map(guess));
        self.is_taken[lines].fill(true);
    }

    /// The groups of lines that have `width` cells each, ignoring borders and blank lines between
    /// them. The first and last lines of a group may have extra cells outside the brackets that
    /// enclose the grid.
    fn groups(&self, width: usize, height: usize) -> Vec<Vec<LineCells<'_>>> {
        let mut groups = Vec::new();
        let mut group = Vec::new();
        // The cells at the end of the line before the group, which may be its first row.
        let mut head = None;
        let cell_runs = self.cell_runs.iter().map(Some).chain([None]).enumerate();
        for (index, cell_run) in cell_runs {
            let cell_run = cell_run.filter(|_| !self.is_taken[index]);
            let cells = cell_run.map_or(&[][..], |cell_run| &cell_run.cells);
            let is_number_in_prose =
                width == 1 && cell_run.is_some_and(|cell_run| cell_run.has_words);
            if cells.len() == width && !is_number_in_prose {
                group.push(LineCells { index, cells });
            } else if cell_run.is_none_or(CellRun::has_digits) {
                let surplus =
                    cells.len().checked_sub(width).filter(|&surplus| surplus > 0 && height > 1);
                let tail = surplus
                    .filter(|_| cells[width].follows_bracket())
                    .map(|_| LineCells { index, cells: &cells[..width] });
                let next_head = surplus
                    .filter(|&start| cells[start].follows_bracket())
                    .map(|start| LineCells { index, cells: &cells[start..] });
                let lacking = (height - group.len() % height) % height;
                let ends: Vec<LineCells> =
                    [std::mem::replace(&mut head, next_head), tail].into_iter().flatten().collect();
                if lacking > 0 && lacking == ends.len() {
                    group.extend(ends);
                    group.sort_by_key(|line| line.index);
                }
                if group.len() >= height {
                    groups.push(group.clone());
                }
                group.clear();
            }
        }
        groups
    }

    /// The pieces of a group that divide into whole grids, without any lines of column labels.
    fn whole_grids<'a>(&self, group: &[LineCells<'a>], height: usize) -> Vec<Vec<LineCells<'a>>> {
        let is_whole = |group_lines: &[LineCells]| group_lines.len().is_multiple_of(height);
        if is_whole(group) {
            return vec![group.to_vec()];
        }
        let is_column_labels = |line: &LineCells| {
            line.cells.len() >= SIZE && counts_up(line.cells.iter().map(|cell| cell.value))
        };
        let mut group_lines: Vec<LineCells> =
            group.iter().copied().filter(|line| !is_column_labels(line)).collect();
        // A list of cells may start with the size of the grid, or of a box.
        let header = group_lines.len() % height;
        let is_size = |line: &LineCells| matches!(line.cells[0].value, 3 | 9);
        if height == CLASSIC_CELLS && header <= 2 && group_lines[..header].iter().all(is_size) {
            group_lines.drain(..header);
        }
        if is_whole(&group_lines) {
            return vec![group_lines];
        }
        let are_adjacent = |a: &LineCells, b: &LineCells| {
            (a.index..b.index).all(|between| !self.lines[between].text().trim_ascii().is_empty())
        };
        group_lines
            .chunk_by(are_adjacent)
            .filter(|piece| is_whole(piece))
            .map(<[LineCells]>::to_vec)
            .collect()
    }

    /// Reports lines as a damaged grid if they nearly have the arrangement of the grids found next
    /// to them.
    fn report_damaged(&mut self, arrangement: LineArrangement) {
        let (width, height) = arrangement.dimensions();
        let is_similar = |&index: &usize| {
            let count = self.cell_runs[index].cells.len();
            let has_similar_width =
                if height == 1 { count > SIZE } else { count > 0 && count.abs_diff(width) <= 1 };
            !self.is_taken[index] && has_similar_width
        };
        let similar: Vec<usize> = (0..self.lines.len()).filter(is_similar).collect();
        for run in similar.chunk_by(|a, b| height > 1 && b - a <= 2) {
            let cells = || run.iter().flat_map(|&index| &self.cell_runs[index].cells);
            let (first, last) = (run[0], run[run.len() - 1]);
            let found = cells().count();
            let nearby = first.saturating_sub(3)..self.lines.len().min(last + 4);
            let is_next_to_grid = self.is_taken[nearby].contains(&true);
            let blanks = cells().filter(|cell| cell.value == 0).count();
            let is_like_puzzle =
                HALF.is_reached(run.len(), height) && MIN_BLANK_SHARE.is_reached(blanks, found);
            if is_next_to_grid && is_like_puzzle && found != CLASSIC_CELLS {
                let error = self.lines[first].line.error(0, Fault::CellCount { found, size: SIZE });
                self.matches
                    .push(Match { last: self.lines[last].line.number, ..Match::invalid(error) });
                self.is_taken[first..=last].fill(true);
            }
        }
    }

    /// Reads 81 cells that were wrapped like prose, at a width that has nothing to do with rows.
    fn read_wrapped(&mut self) {
        let count = |index: usize| {
            self.cell_runs
                .get(index)
                .filter(|_| !self.is_taken[index])
                .map_or(0, |cell_run| cell_run.cells.len())
        };
        let is_long = |index: usize| count(index) > SIZE + 1;
        let starts = (0..self.lines.len())
            .filter(|&index| is_long(index) && !index.checked_sub(1).is_some_and(is_long));
        let read_candidate = |start: usize| {
            let long = (start..).take(SIZE).take_while(|&index| is_long(index)).count();
            let is_whole = |end: &usize| (start..*end).map(count).sum::<usize>() == CLASSIC_CELLS;
            let end = [start + long, start + long + 1]
                .into_iter()
                .find(is_whole)
                .filter(|&end| end > start + 1)?;
            let grid = grid(
                self.cell_runs[start..end]
                    .iter()
                    .flat_map(|cell_run| &cell_run.cells)
                    .map(|cell| cell.value),
            )?;
            (Fit::of_candidate(&grid) == Fit::Proper).then_some((start..end, grid))
        };
        for (lines, grid) in starts.filter_map(read_candidate).collect::<Vec<_>>() {
            self.accept(lines, vec![grid], "as a sequence of cells");
        }
    }
}

fn grid(values: impl Iterator<Item = u8>) -> Option<Grid> {
    let cell = |value| (value != STRAY_ZERO).then(|| Digit::new(value));
    Some(Grid::from_cells(Shape::CLASSIC, values.map(cell).collect::<Option<Vec<_>>>()?))
}

/// Whether the values count up from 0 or 1, as row and column labels do.
fn counts_up(values: impl Iterator<Item = u8>) -> bool {
    let mut values = values.map(|value| if value == STRAY_ZERO { 0 } else { value }).peekable();
    let start = values.peek().copied().unwrap_or_default();
    start <= 1 && values.zip(start..).all(|(value, expected)| value == expected)
}

/// Whether some punctuation mark occurs only once inside the rows. Real punctuation repeats, so
/// such a mark is more likely a mistyped cell.
fn has_stray_mark(lines: &[LineCells]) -> bool {
    let inner = lines
        .iter()
        .flat_map(|line| line.cells.iter().enumerate())
        .filter(|(index, _)| index % SIZE > 0);
    let (once, again) = inner
        .fold((0, 0), |(once, again), (_, cell)| (once | cell.marks, again | once & cell.marks));
    once != again
}
