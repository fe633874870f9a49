//! A run of cells: 81 in sequence, with any punctuation between them and any symbol for a blank.
//!
//! The lines of a grid must hold equally many cells. That keeps a stray number in a title from
//! making up for a lost cell.

use std::ops::Range;

use super::cells_of_line::{Atom, CellRun, STRAY_ZERO, Vocabulary, WrappedCell, atoms};
use crate::grid::{CLASSIC_CELLS, Digit, Grid, Shape};
use crate::parser::cells::{Fit, fit};
use crate::parser::matching::Match;
use crate::parser::text::row::parsed::{Row, RowKind};
use crate::parser::thresholds::{BLANKS, HALF};
use crate::parser::types::{Entry, Fault, Layout};

const SIZE: usize = Shape::CLASSIC.size();

/// How the cells of grids lie on lines.
#[derive(Clone, Copy, PartialEq)]
enum Arrangement {
    /// So many cells on each line, in reading order.
    Sequence(usize),
    /// A row on each line, after its number.
    Numbered,
    /// All on one line, with the blank's symbol between the rows too.
    Joined,
    /// Three cells on each line, a box at a time, as in nested tables.
    Boxes,
    /// So many grids side by side.
    Panels(usize),
}

const ARRANGEMENTS: [Arrangement; 11] = [
    Arrangement::Sequence(CLASSIC_CELLS),
    Arrangement::Joined,
    Arrangement::Sequence(SIZE),
    Arrangement::Numbered,
    Arrangement::Panels(2),
    Arrangement::Panels(3),
    Arrangement::Panels(4),
    Arrangement::Sequence(3 * SIZE),
    Arrangement::Sequence(3),
    Arrangement::Boxes,
    Arrangement::Sequence(1),
];

impl Arrangement {
    /// The cells on each line, and the lines of each grid.
    fn extent(self) -> (usize, usize) {
        match self {
            Self::Sequence(width) => (width, CLASSIC_CELLS / width),
            Self::Boxes => (3, CLASSIC_CELLS / 3),
            Self::Numbered => (SIZE + 1, SIZE),
            Self::Joined => (CLASSIC_CELLS + SIZE - 1, 1),
            Self::Panels(grids) => (grids * SIZE, SIZE),
        }
    }

    /// The grids that so many lines make.
    fn grids(self, unit: &[Part]) -> Option<Vec<Grid>> {
        let values = |cells: Range<usize>| {
            unit.iter().flat_map(move |part| &part.cells[cells.clone()]).map(|cell| cell.value)
        };
        let (width, _) = self.extent();
        match self {
            Self::Sequence(_) => grid(values(0..width)).map(|grid| vec![grid]),
            Self::Boxes => grid(values(0..width)).map(|grid| vec![fit::boxes_as_rows(&grid)]),
            Self::Panels(grids) => {
                (0..grids).map(|nth| grid(values(nth * SIZE..(nth + 1) * SIZE))).collect()
            }
            Self::Numbered => {
                counts_up(values(0..1)).then(|| grid(values(1..width)).map(|only| vec![only]))?
            }
            Self::Joined => {
                let is_joint = |&(nth, _): &(usize, u8)| nth % (SIZE + 1) == SIZE;
                let (joints, cells): (Vec<_>, Vec<_>) =
                    values(0..width).enumerate().partition(is_joint);
                joints
                    .iter()
                    .all(|cell| cell.1 == 0)
                    .then(|| grid(cells.into_iter().map(|cell| cell.1)).map(|only| vec![only]))?
            }
        }
    }
}

/// The cells that one line gives to a grid.
#[derive(Clone, Copy)]
struct Part<'a> {
    /// Which of the lines it is.
    index: usize,
    cells: &'a [WrappedCell],
}

struct RunSearch<'a> {
    lines: &'a [&'a Row],
    stretches: Vec<CellRun>,
    blank: Atom<'a>,
    is_taken: &'a mut [bool],
    matches: &'a mut Vec<Match>,
}

pub(crate) fn read(lines: &[&Row]) -> Vec<Match> {
    let atoms: Vec<Vec<Atom>> = lines.iter().map(|line| atoms(line.text())).collect();
    let vocabulary = Vocabulary::of(&atoms);
    let (mut matches, mut is_taken) = (Vec::new(), vec![false; lines.len()]);
    for &blank in &vocabulary.blanks {
        let stretch = |(line, atoms): (&&Row, &Vec<Atom>)| {
            let is_read = line.kind != RowKind::Comment || atoms.first() == Some(&blank);
            if is_read { vocabulary.cells(atoms, blank) } else { CellRun::default() }
        };
        let stretches = lines.iter().zip(&atoms).map(stretch).collect();
        let mut search =
            RunSearch { lines, stretches, blank, is_taken: &mut is_taken, matches: &mut matches };
        for arrangement in ARRANGEMENTS {
            if search.read(arrangement) {
                search.refuse_damaged(arrangement);
            }
        }
        search.read_wrapped();
    }
    matches.sort_by_key(|found| found.first);
    matches
}

impl RunSearch<'_> {
    /// Reads the grids that are arranged so, and says whether there are any.
    fn read(&mut self, arrangement: Arrangement) -> bool {
        let (width, height) = arrangement.extent();
        let mut units: Vec<(Range<usize>, Vec<Grid>)> = Vec::new();
        for group in self.groups(width, height) {
            let unit = |parts: &[Part]| {
                let grids = arrangement.grids(parts).filter(|_| !has_stray_mark(parts))?;
                Some((parts[0].index..parts[height - 1].index + 1, grids))
            };
            units.extend(
                self.whole_grids(&group, height)
                    .iter()
                    .flat_map(|it| it.chunks(height))
                    .filter_map(unit),
            );
        }
        // On one line with other things, a full grid is the solution of something.
        let is_good =
            |grid: &&Grid| Fit::of_guess(grid) >= Fit::Solvable && (height > 1 || !grid.is_full());
        let grids = || units.iter().flat_map(|(_, grids)| grids);
        let good = grids().filter(is_good).count();
        if good == 0 || !HALF.is_reached(good, grids().count()) && height > SIZE {
            return false;
        }
        let manner = match arrangement {
            Arrangement::Panels(_) => "as grids side by side",
            Arrangement::Boxes => "as a run of cells, box by box",
            _ => "as a run of cells",
        };
        for (lines, grids) in
            units.into_iter().filter(|(_, grids)| grids.iter().any(fit::has_few_clashes))
        {
            self.accept(lines, grids, manner);
        }
        true
    }

    fn accept(&mut self, lines: Range<usize>, grids: Vec<Grid>, manner: &str) {
        let (first, last) =
            (self.lines[lines.start].line.number, self.lines[lines.end - 1].line.number);
        let layout = if lines.len() == 1 { Layout::Line } else { Layout::Rows };
        let how = format!("{manner}, with {} for a blank", self.blank);
        let guess = |grid| Match::guess(Entry::new(grid, first, layout), last, how.clone());
        self.matches.extend(grids.into_iter().map(guess));
        self.is_taken[lines].fill(true);
    }

    /// The runs of lines with `width` cells, past borders and blank lines. The first and the last may
    /// have more, outside the brackets that hold the grid.
    fn groups(&self, width: usize, height: usize) -> Vec<Vec<Part<'_>>> {
        let (mut groups, mut group, mut head) = (Vec::new(), Vec::new(), None);
        let stretches = self.stretches.iter().map(Some).chain([None]).enumerate();
        for (index, stretch) in stretches {
            let stretch = stretch.filter(|_| !self.is_taken[index]);
            let cells = stretch.map_or(&[][..], |stretch| &stretch.cells);
            if cells.len() == width
                && !(width == 1 && stretch.is_some_and(|stretch| stretch.has_words))
            {
                group.push(Part { index, cells });
            } else if stretch.is_none_or(CellRun::has_digits) {
                let surplus =
                    cells.len().checked_sub(width).filter(|&surplus| surplus > 0 && height > 1);
                let tail = surplus
                    .filter(|_| cells[width].follows_bracket())
                    .map(|_| Part { index, cells: &cells[..width] });
                let next_head = surplus
                    .filter(|&start| cells[start].follows_bracket())
                    .map(|start| Part { index, cells: &cells[start..] });
                let lacking = (height - group.len() % height) % height;
                let ends: Vec<Part> =
                    [std::mem::replace(&mut head, next_head), tail].into_iter().flatten().collect();
                if lacking > 0 && lacking == ends.len() {
                    group.extend(ends);
                    group.sort_by_key(|part| part.index);
                }
                groups.extend((group.len() >= height).then(|| group.clone()));
                group.clear();
            }
        }
        groups
    }

    /// The pieces of a group that divide into grids, without the labels of columns.
    fn whole_grids<'a>(&self, group: &[Part<'a>], height: usize) -> Vec<Vec<Part<'a>>> {
        let is_whole = |parts: &[Part]| parts.len().is_multiple_of(height);
        if is_whole(group) {
            return vec![group.to_vec()];
        }
        let is_labels = |part: &Part| {
            part.cells.len() >= SIZE && counts_up(part.cells.iter().map(|cell| cell.value))
        };
        let mut parts: Vec<Part> = group.iter().copied().filter(|part| !is_labels(part)).collect();
        // A list of cells may start with the size of the grid, or of a box.
        let header = parts.len() % height;
        if height == CLASSIC_CELLS
            && header <= 2
            && parts[..header].iter().all(|part| matches!(part.cells[0].value, 3 | 9))
        {
            parts.drain(..header);
        }
        if is_whole(&parts) {
            return vec![parts];
        }
        let touch = |a: &Part, b: &Part| {
            (a.index..b.index).all(|between| !self.lines[between].text().trim_ascii().is_empty())
        };
        parts.chunk_by(touch).filter(|piece| is_whole(piece)).map(<[Part]>::to_vec).collect()
    }

    /// Once grids have been found, lines that are nearly like theirs are a damaged one.
    fn refuse_damaged(&mut self, arrangement: Arrangement) {
        let (width, height) = arrangement.extent();
        let is_like = |&index: &usize| {
            let count = self.stretches[index].cells.len();
            !self.is_taken[index]
                && if height == 1 { count > SIZE } else { count > 0 && count.abs_diff(width) <= 1 }
        };
        let like: Vec<usize> = (0..self.lines.len()).filter(is_like).collect();
        for run in like.chunk_by(|a, b| height > 1 && b - a <= 2) {
            let cells = || run.iter().flat_map(|&index| &self.stretches[index].cells);
            let (first, last, found) = (run[0], run[run.len() - 1], cells().count());
            let is_beside = self.is_taken[first.saturating_sub(3)..self.lines.len().min(last + 4)]
                .contains(&true);
            let blanks = cells().filter(|cell| cell.value == 0).count();
            if is_beside
                && HALF.is_reached(run.len(), height)
                && BLANKS.is_reached(blanks, found)
                && found != CLASSIC_CELLS
            {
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
            self.stretches
                .get(index)
                .filter(|_| !self.is_taken[index])
                .map_or(0, |stretch| stretch.cells.len())
        };
        let is_long = |index: usize| count(index) > SIZE + 1;
        let starts = (0..self.lines.len())
            .filter(|&nth| is_long(nth) && !nth.checked_sub(1).is_some_and(is_long));
        let unit = |start: usize| {
            let long = (start..).take(SIZE).take_while(|&index| is_long(index)).count();
            let is_whole = |end: &usize| (start..*end).map(count).sum::<usize>() == CLASSIC_CELLS;
            let end = [start + long, start + long + 1]
                .into_iter()
                .find(is_whole)
                .filter(|&end| end > start + 1)?;
            let grid = grid(
                self.stretches[start..end]
                    .iter()
                    .flat_map(|stretch| &stretch.cells)
                    .map(|cell| cell.value),
            )?;
            (Fit::of_guess(&grid) == Fit::Proper).then_some((start..end, grid))
        };
        for (lines, grid) in starts.filter_map(unit).collect::<Vec<_>>() {
            self.accept(lines, vec![grid], "as a run of cells");
        }
    }
}

fn grid(values: impl Iterator<Item = u8>) -> Option<Grid> {
    let cell = |value| (value != STRAY_ZERO).then(|| Digit::new(value));
    Some(Grid::from_cells(Shape::CLASSIC, values.map(cell).collect::<Option<Vec<_>>>()?))
}

fn counts_up(values: impl Iterator<Item = u8>) -> bool {
    let mut values = values.map(|value| if value == STRAY_ZERO { 0 } else { value }).peekable();
    let start = values.peek().copied().unwrap_or_default();
    start <= 1 && values.zip(start..).all(|(value, expected)| value == expected)
}

/// A wrapper repeats. A mark that stands once inside a row is more likely a mistyped cell.
fn has_stray_mark(unit: &[Part]) -> bool {
    let inner = unit
        .iter()
        .flat_map(|part| part.cells.iter().enumerate())
        .filter(|(nth, _)| nth % SIZE > 0);
    let (once, again) = inner
        .fold((0, 0), |(once, again), (_, cell)| (once | cell.marks, again | once & cell.marks));
    once != again
}
