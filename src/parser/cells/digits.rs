//! Converts the symbols of a whole grid to digits, inferring the alphabet from the symbols.

use super::alphabet::{
    CellFault, digit_of_symbol, first_and_last_symbol, infer_alphabet, zero_based_fault,
};
use super::fit::Fit;
use super::joining::{self, Joined, MAX_GRIDS, SeparateGrid};
use super::overlapping::{self, CanvasReading};
use super::sizes::nearest_size;
use super::symbol::Symbol;
use crate::grid::{Alphabet, CLASSIC_CELLS, Digit, DigitSet, Grid, NO_MARKS_SYMBOL, Puzzle, Shape};
use crate::parser::thresholds::MIN_ZERO_DIGITS;
use crate::parser::types::{Entry, Fault, Layout, ReadOptions};

/// The cells of one grid, in reading order.
pub(crate) struct Symbols<'a> {
    pub(crate) symbols: &'a [Symbol],
    /// The width of a box, if the text shows it.
    pub(crate) box_width: Option<usize>,
    pub(crate) line: u64,
    pub(crate) layout: Layout,
}

impl Symbols<'_> {
    /// Converts the symbols to a puzzle, or reports the cell that prevents it.
    pub(crate) fn into_entry(self, options: &ReadOptions) -> Result<Entry, CellFault> {
        if let Some(grid) =
            simple_classic_grid(self.symbols).filter(|_| options.reads_plain_lines())
        {
            return Ok(Entry::new(grid, self.line, self.layout));
        }
        if let Some(entry) = self.as_overlapping(options) {
            return entry;
        }
        let shape = self.shape(options)?;
        let is_marks = |symbol: &Symbol| {
            matches!(symbol, Symbol::Digits { marks: Some(_), .. } | Symbol::Char(NO_MARKS_SYMBOL))
        };
        let (puzzle, alphabet) = match self.symbols.iter().position(is_marks) {
            Some(first) if shape == Shape::CLASSIC => {
                let marked = puzzle_from_marks(self.symbols)?;
                if self.symbols.iter().any(|symbol| symbol.is_blank()) {
                    return self.into_game(marked, first, options);
                }
                (marked, Alphabet::STANDARD)
            }
            _ => {
                let requested = options.alphabet_of_size(shape.size());
                if let Some(grid) =
                    zero_based_grid(self.symbols, shape).filter(|_| requested.is_none())
                {
                    if shape.size() > Shape::CLASSIC.size() {
                        return Ok(
                            Entry::new(grid, self.line, self.layout).in_alphabet(Alphabet::DECIMAL)
                        );
                    } else if self.layout == Layout::Rows && Fit::of_grid(&grid) == Fit::Proper {
                        return Err(zero_based_fault(self.symbols));
                    }
                }
                let alphabet = requested
                    .map_or_else(|| infer_alphabet(self.symbols, shape.size(), self.layout), Ok)?;
                (grid_in_alphabet(self.symbols, shape, &alphabet)?.into(), alphabet)
            }
        };
        if is_region_map(puzzle.givens()) {
            return Err((0, Fault::Variant("irregular boxes")));
        }
        Ok(Entry::new(puzzle, self.line, self.layout).in_alphabet(alphabet))
    }

    /// The symbols as overlapping grids of a known layout, if they are meant as such.
    pub(super) fn as_overlapping(&self, options: &ReadOptions) -> Option<Result<Entry, CellFault>> {
        let reading = overlapping::read_sequence(self.symbols, options);
        reading.map(|reading| self.entry_of_canvas(reading)).or_else(|| self.joined_grids())
    }

    /// The puzzle whose overlapping grids the symbols list one after the other, if they do.
    pub(super) fn joined_grids(&self) -> Option<Result<Entry, CellFault>> {
        let count = self.symbols.len() / CLASSIC_CELLS;
        let grid = |symbols| SeparateGrid::new(&simple_classic_grid(symbols)?.into());
        let grids = (2..=MAX_GRIDS).contains(&count).then(|| self.symbols.chunks(CLASSIC_CELLS))?;
        let grids: Vec<SeparateGrid> = grids.map(grid).collect::<Option<_>>()?;
        let Joined { givens, difference, .. } =
            joining::join(&grids, true).filter(|joined| joined.grid_count == count)?;
        let Some(difference) = difference else {
            return Some(Ok(Entry::new(givens, self.line, self.layout)));
        };
        let index = difference.grids[1] * CLASSIC_CELLS + Shape::CLASSIC.index(difference.in_later);
        let fault = difference.fault(&Alphabet::STANDARD, self.line);
        Some(Err((index, Fault::Overlapping(fault, givens.shape()))))
    }

    /// The entry for a reading of the symbols as overlapping grids.
    pub(super) fn entry_of_canvas(&self, reading: CanvasReading) -> Result<Entry, CellFault> {
        reading.into_entry(self.line, self.layout).map_err(|(place, fault)| (place.index, fault))
    }

    /// The entry for a grid that has both blanks and pencil marks. `first_marks` is the index of the
    /// first cell that has marks.
    fn into_game(
        self,
        marked: Puzzle,
        first_marks: usize,
        options: &ReadOptions,
    ) -> Result<Entry, CellFault> {
        if !options.reads_partial_marks {
            // Two digits in a cell of an ordinary grid are a typo.
            return Err((first_marks, Fault::MarksAmongBlanks));
        }
        let mut entry = Entry::new(marked.givens().clone(), self.line, self.layout);
        entry.set_progress(marked);
        Ok(entry)
    }

    /// The shape for this number of cells. A shape from the options takes priority over the boxes
    /// that the text draws, and those over the default for the size.
    fn shape(&self, options: &ReadOptions) -> Result<Shape, CellFault> {
        let found = self.symbols.len();
        let size = nearest_size(found);
        if size * size != found {
            return Err((found.min(size * size), Fault::CellCount { found, size }));
        }
        let requested = options.shape.filter(|shape| shape.size() == size);
        let drawn = || Shape::with_box_width(size, self.box_width?);
        requested
            .or_else(drawn)
            .map_or_else(|| Shape::of_size(size), Ok)
            .map_err(|error| (0, Fault::Shape(error)))
    }
}

/// The fast case: 81 digits and blanks with a single kind of blank, so nothing has to be inferred.
fn simple_classic_grid(symbols: &[Symbol]) -> Option<Grid> {
    let symbols: &[Symbol; CLASSIC_CELLS] = symbols.try_into().ok()?;
    let characters: [u8; CLASSIC_CELLS] = std::array::from_fn(|index| symbols[index].character());
    let blank = symbols.iter().find(|symbol| symbol.is_blank())?.character();
    let is_digit = |byte: u8| byte.wrapping_sub(b'1') < 9;
    if !characters.iter().fold(true, |all, &byte| all & (is_digit(byte) | (byte == blank))) {
        return None;
    }
    let values = characters.map(|byte| if is_digit(byte) { byte - b'0' } else { 0 });
    let [first_80 @ .., last] = values;
    Some(Grid::classic(first_80, last))
}

/// Reads the grid with 0 as its first digit. This succeeds only if blanks are written with another
/// symbol, the highest number never occurs, and no digits clash. The caller never assumes this
/// reading for a grid of 9x9 or smaller.
fn zero_based_grid(symbols: &[Symbol], shape: Shape) -> Option<Grid> {
    let zeros = symbols.iter().filter(|&&symbol| symbol == Symbol::Char(b'0')).count();
    let has_numbers = || symbols.iter().any(|symbol| matches!(symbol, Symbol::Digits { .. }));
    let has_enough_zeros = (MIN_ZERO_DIGITS..=shape.size()).contains(&zeros);
    let is_large = shape.size() > Shape::CLASSIC.size();
    if !has_enough_zeros || (is_large && !has_numbers()) {
        return None;
    }
    let cell = |&symbol: &Symbol| match symbol.ordinal().filter(|_| !symbol.is_letter()) {
        _ if symbol.is_blank() && symbol != Symbol::Char(b'0') => Some(None),
        number => {
            number.filter(|&index| index < shape.size()).map(|index| Some(Digit::from_index(index)))
        }
    };
    let grid = Grid::from_cells(shape, symbols.iter().map(cell).collect::<Option<Vec<_>>>()?);
    (!grid.is_full() && !grid.has_clash()).then_some(grid)
}

fn grid_in_alphabet(
    symbols: &[Symbol],
    shape: Shape,
    alphabet: &Alphabet,
) -> Result<Grid, CellFault> {
    let mut grid = Grid::empty(shape);
    for (index, &symbol) in symbols.iter().enumerate() {
        match digit_of_symbol(symbol, alphabet).filter(|&digit| shape.digits().contains(digit)) {
            Some(digit) => grid.set(shape.cell(index), Some(digit)),
            None if symbol.is_blank() => {}
            None => return Err((index, invalid_symbol_fault(shape, alphabet))),
        }
    }
    Ok(grid)
}

/// The fault for a symbol that is not in the alphabet.
fn invalid_symbol_fault(shape: Shape, alphabet: &Alphabet) -> Fault {
    let [first, last] = first_and_last_symbol(alphabet, shape);
    Fault::Symbol { first, last }
}

/// Reads a 9x9 grid of pencil marks. A blank cell may hold any digit.
fn puzzle_from_marks(symbols: &[Symbol]) -> Result<Puzzle, CellFault> {
    let marks = |(index, &symbol): (usize, &Symbol)| match symbol {
        Symbol::Digits { marks: Some(marks), .. } => Ok(marks),
        Symbol::Char(NO_MARKS_SYMBOL) => Ok(DigitSet::EMPTY),
        Symbol::Char(byte @ b'1'..=b'9') => Ok(Digit::from_index((byte - b'1').into()).into()),
        _ if symbol.is_blank() => Ok(Shape::CLASSIC.digits()),
        _ => Err((index, invalid_symbol_fault(Shape::CLASSIC, &Alphabet::STANDARD))),
    };
    let marks: Vec<DigitSet> = symbols.iter().enumerate().map(marks).collect::<Result<_, _>>()?;
    Ok(Puzzle::from_marks(|cell| marks[Shape::CLASSIC.index(cell)]))
}

/// Whether a grid is really the region map of a jigsaw puzzle: every digit occurs equally often,
/// and every cell has a neighbour with the same digit.
fn is_region_map(grid: &Grid) -> bool {
    let values = grid.as_bytes();
    let size = grid.shape().size();
    let has_equal_neighbour = |index: usize| {
        let neighbours =
            [index.checked_sub(1), Some(index + 1), index.checked_sub(size), Some(index + size)];
        neighbours.into_iter().flatten().any(|other| values.get(other) == Some(&values[index]))
    };
    let occurs_size_times =
        |digit: u8| values.iter().filter(|&&value| value == digit).count() == size;
    (0..values.len()).all(|index| values[index] != 0 && has_equal_neighbour(index))
        && (1..=size as u8).all(occurs_size_times)
}
