//! Places symbols on overlapping grids, and chooses the layout that they fit best.
//!
//! A row of the canvas may have only the cells that exist, or a *filler* for each place that has
//! none. Its length shows which. A wrong layout nearly always puts digits where there is no cell, or
//! makes many of them clash.

use super::alphabet::{digit_of_symbol, first_and_last_symbol, infer_alphabet};
use super::fit;
use super::sizes::is_square;
use super::symbol::Symbol;
use crate::grid::{
    Alphabet, BOX_SIDE, CLASSIC_CELLS, Cell, Digit, Grid, MAX_CANVAS_SIDE, Puzzle, Shape,
};
use crate::parser::thresholds::{
    CELL_COUNT_TOLERANCE, MAX_REPEAT_SHARE, MAX_REPEATS_FROM_TYPO, MAX_WRONG_SYMBOLS, MIN_GIVENS,
};
use crate::parser::types::{Entry, Fault, Layout, OverlapFault, ReadOptions};

/// Where a symbol is in the text.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SymbolPlace {
    pub(crate) row: usize,
    /// Its position in that row. For a sequence that has no rows, its position in the sequence.
    pub(crate) index: usize,
}

/// Some rows of symbols as the cells of one layout.
pub(crate) struct CanvasReading {
    pub(crate) givens: Grid,
    alphabet: Alphabet,
    /// What does not fit the layout, in the order of the text.
    pub(crate) faults: Vec<(SymbolPlace, OverlapFault)>,
    pub(crate) clashes: usize,
    /// Whether the text itself shows where the canvas has no cell, by shorter rows or by fillers
    /// that differ from its blanks.
    pub(crate) shows_outline: bool,
}

impl CanvasReading {
    /// Places one row of symbols on each row of the canvas.
    pub(crate) fn new(shape: Shape, rows: &[&[Symbol]], options: &ReadOptions) -> Self {
        let mut symbols = Vec::with_capacity(shape.cell_count());
        let mut places = Vec::with_capacity(shape.cell_count());
        let (mut fillers, mut faults) = (Vec::new(), Vec::new());
        for (row, &written) in rows.iter().enumerate() {
            let place = |index| SymbolPlace { row, index };
            let columns = columns_of(shape, row);
            let Some(indices) = indices_of_cells(written.len(), &columns, shape.width()) else {
                let found = written.len();
                let lengths = [columns.len(), shape.width()];
                let expected = lengths[usize::from(2 * found > lengths[0] + lengths[1])];
                faults.push((
                    place(found.min(expected)),
                    OverlapFault::RowLength { found, expected },
                ));
                symbols.extend(columns.iter().map(|_| Symbol::Empty));
                places.extend(columns.iter().map(|_| place(0)));
                continue;
            };
            symbols.extend(indices.iter().map(|&index| written[index]));
            places.extend(indices.iter().map(|&index| place(index)));
            for index in (0..written.len()).filter(|index| indices.binary_search(index).is_err()) {
                if written[index].is_blank() || written[index].ordinal().is_none() {
                    fillers.push(written[index]);
                } else {
                    faults.push((
                        place(index),
                        OverlapFault::Outside(Cell::new(row as u8, index as u8)),
                    ));
                }
            }
        }
        let inferred = || infer_alphabet(&symbols, shape.size(), Layout::Rows).ok();
        let alphabet = options.alphabet_of_size(shape.size()).or_else(inferred).unwrap_or_default();
        let digit = |(&symbol, &place): (&Symbol, &SymbolPlace)| {
            let digit =
                digit_of_symbol(symbol, &alphabet).filter(|&digit| shape.digits().contains(digit));
            if digit.is_none() && !symbol.is_blank() {
                let [first, last] = first_and_last_symbol(&alphabet, shape);
                faults.push((place, OverlapFault::Symbol { first, last }));
            }
            digit
        };
        let givens = Grid::from_cells(shape, symbols.iter().zip(&places).map(digit));
        faults.sort_by_key(|&(place, _)| place);
        let shows_outline = match fillers.first() {
            Some(filler) => !symbols.contains(filler),
            None => rows.iter().any(|row| row.len().abs_diff(shape.width()) >= BOX_SIDE),
        };
        Self { clashes: givens.clashes().count(), givens, alphabet, faults, shows_outline }
    }

    /// Like `new`, for rows or cells that are too many or too few. `top` are the rows as counted
    /// from the start of the text, and `bottom` as counted from its end. Wherever the mistake is,
    /// one half of the canvas is in its right place. Returns `None` if neither half fits.
    pub(crate) fn miscounted(
        shape: Shape,
        [top, bottom]: [&[&[Symbol]]; 2],
        fault: (SymbolPlace, OverlapFault),
        options: &ReadOptions,
    ) -> Option<Self> {
        let (half, blanks) = (shape.height() / 2, vec![Symbol::Empty; shape.width()]);
        let rest = vec![&blanks[..]; shape.height() - half];
        let halves =
            [[&top[..half], &rest].concat(), [&rest, &bottom[bottom.len() - half..]].concat()];
        let mut readings = halves.iter().map(|rows| Self::new(shape, rows, options));
        let reading = readings.find(|half| half.faults.is_empty() && half.has_few_clashes())?;
        Some(Self { faults: vec![fault], ..reading })
    }

    /// Whether there are enough givens, and so few clashes that the layout must be right.
    pub(crate) fn has_few_clashes(&self) -> bool {
        let givens = self.givens.as_bytes().iter().filter(|&&value| value > 0).count();
        givens >= MIN_GIVENS
            && !MAX_REPEAT_SHARE
                .is_exceeded(self.clashes.saturating_sub(MAX_REPEATS_FROM_TYPO), givens)
    }

    pub(crate) fn is_proper(&self) -> bool {
        self.faults.is_empty()
            && self.clashes == 0
            && fit::is_proper(&Puzzle::from(self.givens.clone())) == Some(true)
    }

    /// Whether the symbols are meant as this layout, though they may have mistakes.
    pub(crate) fn is_plausible(&self, rows: &[&[Symbol]], options: &ReadOptions) -> bool {
        if self.faults.len() > MAX_WRONG_SYMBOLS {
            return false;
        } else if self.shows_outline {
            return self.faults.is_empty() || self.has_few_clashes();
        }
        self.has_few_clashes() && !self.is_single_grid(rows, options)
    }

    /// Whether the symbols are rather one large grid that happens to have no digit above 9.
    fn is_single_grid(&self, rows: &[&[Symbol]], options: &ReadOptions) -> bool {
        let symbols = rows.concat();
        let size = symbols.len().isqrt();
        let Some(single) = Shape::of_size(size).ok().filter(|_| size * size == symbols.len())
        else {
            return false;
        };
        let digit = |&symbol: &Symbol| {
            digit_of_symbol(symbol, &self.alphabet).filter(|digit: &Digit| digit.index() < size)
        };
        let clashes = Grid::from_cells(single, symbols.iter().map(digit)).clashes().count();
        // A single grid would also have digits where the canvas has no cell.
        let is_symbol =
            |(_, fault): &(_, OverlapFault)| matches!(fault, OverlapFault::Symbol { .. });
        let is_shown_by_gaps =
            self.givens.as_bytes().len() < symbols.len() && !self.faults.iter().any(is_symbol);
        options.shape.is_some_and(|requested| requested.size() == size)
            || !is_shown_by_gaps
                && clashes <= self.clashes + MAX_REPEATS_FROM_TYPO
                && !self.is_proper()
    }

    /// The puzzle, or the first thing that is wrong with it.
    pub(crate) fn into_entry(
        self,
        line: u64,
        layout: Layout,
    ) -> Result<Entry, (SymbolPlace, Fault)> {
        match self.faults.into_iter().next() {
            Some((place, fault)) => Err((place, Fault::Overlapping(fault, self.givens.shape()))),
            None => Ok(Entry::new(self.givens, line, layout).in_alphabet(self.alphabet)),
        }
    }
}

/// The reading with the fewest faults and clashes. Of several that are equally good, it is the first
/// that is a proper puzzle, or else the first.
pub(crate) fn best_reading(readings: impl Iterator<Item = CanvasReading>) -> Option<CanvasReading> {
    let mut readings = Vec::from_iter(readings);
    let flaws = |reading: &CanvasReading| (reading.faults.len(), reading.clashes);
    let fewest = readings.iter().map(flaws).min()?;
    readings.retain(|reading| flaws(reading) == fewest);
    let proper = (readings.len() > 1).then(|| readings.iter().position(CanvasReading::is_proper));
    Some(readings.swap_remove(proper.flatten().unwrap_or(0)))
}

/// The columns in which a row of the canvas has cells.
pub(crate) fn columns_of(shape: Shape, row: usize) -> Vec<usize> {
    let has_box = |&first: &usize| shape.contains(Cell::new(row as u8, first as u8));
    let firsts = (0..shape.width()).step_by(BOX_SIDE).filter(has_box);
    firsts.flat_map(|first| first..first + BOX_SIDE).collect()
}

/// Which symbols of a row are its cells, if the row has a possible length. Fillers after the last
/// cell may be left out.
pub(crate) fn indices_of_cells(
    length: usize,
    columns: &[usize],
    width: usize,
) -> Option<Vec<usize>> {
    if length == columns.len() {
        return Some(Vec::from_iter(0..length));
    }
    (length == width || Some(length) == columns.last().map(|last| last + 1)).then(|| columns.into())
}

/// Whether overlapping grids can have this many cells, with or without fillers.
pub(crate) fn is_possible_length(length: usize) -> bool {
    (CLASSIC_CELLS + 1..=MAX_CANVAS_SIDE.pow(2)).contains(&length)
        && length.is_multiple_of(BOX_SIDE * BOX_SIDE)
}

/// Reads symbols that have no rows as one of the known layouts, if they are meant as one.
pub(super) fn read_sequence(symbols: &[Symbol], options: &ReadOptions) -> Option<CanvasReading> {
    if symbols.len() <= CLASSIC_CELLS + CELL_COUNT_TOLERANCE {
        return None;
    }
    // A large single grid has many symbols that no 9x9 has, and is ruled out quickly by them.
    let size = Shape::CLASSIC.size();
    let is_large =
        |symbol: &&Symbol| symbol.ordinal().is_some_and(|value| value > size) && !symbol.is_blank();
    if options.alphabet_of_size(size).is_none()
        && symbols.iter().filter(is_large).nth(MAX_WRONG_SYMBOLS).is_some()
    {
        return None;
    }
    let plausible = |&shape: &Shape| {
        let Some(rows) = split_into_rows(symbols, shape) else {
            return (!is_square(symbols.len()))
                .then(|| miscounted_sequence(symbols, shape, options))?;
        };
        // Any sequence may have the right length by chance, so only its digits are evidence.
        let reading =
            CanvasReading { shows_outline: false, ..CanvasReading::new(shape, &rows, options) };
        reading.is_plausible(&rows, options).then(|| in_sequence(reading, &rows))
    };
    best_reading(Shape::known_layouts().iter().filter_map(plausible))
}

/// Reads symbols that have no rows as the layout that the text states.
pub(super) fn read_stated_sequence(
    symbols: &[Symbol],
    shape: Shape,
    options: &ReadOptions,
) -> Result<CanvasReading, (usize, Fault)> {
    let Some(rows) = split_into_rows(symbols, shape) else {
        let (place, fault) = cell_count_fault(symbols, shape.cell_count());
        return Err((place.index, Fault::Overlapping(fault, shape)));
    };
    Ok(in_sequence(CanvasReading::new(shape, &rows, options), &rows))
}

/// The rows of a sequence that has either the cells that exist, or every place of the canvas.
fn split_into_rows(mut symbols: &[Symbol], shape: Shape) -> Option<Vec<&[Symbol]>> {
    if symbols.len() == shape.height() * shape.width() {
        return Some(symbols.chunks(shape.width()).collect());
    }
    let is_whole = symbols.len() == shape.cell_count();
    let rows = (0..shape.height()).map(|row| symbols.split_off(..columns_of(shape, row).len()));
    is_whole.then(|| rows.collect())?
}

/// Changes the places of a reading's faults from those in `rows` to those in the whole sequence.
fn in_sequence(mut reading: CanvasReading, rows: &[&[Symbol]]) -> CanvasReading {
    for (place, _) in &mut reading.faults {
        place.index +=
            rows[..std::mem::take(&mut place.row)].iter().map(|row| row.len()).sum::<usize>();
    }
    reading
}

/// Reads a sequence that has a few symbols too many or too few for a layout.
fn miscounted_sequence(
    symbols: &[Symbol],
    shape: Shape,
    options: &ReadOptions,
) -> Option<CanvasReading> {
    let mut lengths = [shape.cell_count(), shape.height() * shape.width()].into_iter();
    let expected = lengths.find(|length| length.abs_diff(symbols.len()) <= CELL_COUNT_TOLERANCE)?;
    let padding = [Symbol::Empty; CELL_COUNT_TOLERANCE];
    let padded = [&padding, symbols, &padding].concat();
    let rows_from = |start: usize| split_into_rows(&padded[start..start + expected], shape);
    let (top, bottom) =
        (rows_from(padding.len())?, rows_from(padding.len() + symbols.len() - expected)?);
    CanvasReading::miscounted(shape, [&top, &bottom], cell_count_fault(symbols, expected), options)
}

fn cell_count_fault(symbols: &[Symbol], expected: usize) -> (SymbolPlace, OverlapFault) {
    let found = symbols.len();
    let place = SymbolPlace { row: 0, index: found.min(expected) };
    (place, OverlapFault::CellCount { found, expected })
}
