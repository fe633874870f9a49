//! The symbols of a whole grid to digits, by the alphabet that they suggest.

use super::fit::Fit;
use super::sizes::nearest_size;
use super::symbol::{Symbol, is_blank_mark};
use crate::grid::{Alphabet, CLASSIC_CELLS, Cell, Digit, DigitSet, Grid, NO_MARKS, Puzzle, Shape};
use crate::parser::names::SAMURAI;
use crate::parser::thresholds::{FEWEST_GIVENS, FEWEST_ZERO_DIGITS, STRAY_DIGITS};
use crate::parser::types::{Entry, Fault, Layout, ReadOptions};

/// A fault, and the cell in reading order at which it shows.
pub(crate) type Misfit = (usize, Fault);

/// The cells of one grid, in reading order.
pub(crate) struct Symbols<'a> {
    pub(crate) symbols: &'a [Symbol],
    /// The width of a box, if the text shows it.
    pub(crate) box_width: Option<usize>,
    pub(crate) line: u64,
    pub(crate) layout: Layout,
}

impl Symbols<'_> {
    pub(crate) fn into_entry(self, options: &ReadOptions) -> Result<Entry, Misfit> {
        if let Some(grid) = usual_grid(self.symbols).filter(|_| options.reads_plain_lines()) {
            return Ok(Entry::new(grid, self.line, self.layout));
        }
        let shape = self.shape(options)?;
        let is_marks = |symbol: &Symbol| {
            matches!(symbol, Symbol::Digits { marks: Some(_), .. } | Symbol::Char(NO_MARKS))
        };
        let (puzzle, alphabet) = match self.symbols.iter().position(is_marks) {
            Some(first) if shape == Shape::CLASSIC => {
                (marked_puzzle(self.symbols, first)?, Alphabet::STANDARD)
            }
            _ => {
                let given = options.alphabet.filter(|alphabet| alphabet.len() == shape.size());
                if let Some(grid) =
                    numbered_from_zero(self.symbols, shape).filter(|_| given.is_none())
                {
                    if shape.size() > Shape::CLASSIC.size() {
                        return Ok(
                            Entry::new(grid, self.line, self.layout).in_alphabet(Alphabet::DECIMAL)
                        );
                    } else if self.layout == Layout::Rows && Fit::of(&grid) == Fit::Proper {
                        return Err(numbers_from_zero(self.symbols));
                    }
                }
                let alphabet = given
                    .map_or_else(|| infer_alphabet(self.symbols, shape.size(), self.layout), Ok)?;
                (grid(self.symbols, shape, &alphabet)?.into(), alphabet)
            }
        };
        if is_region_map(puzzle.givens()) {
            return Err((0, Fault::Variant("irregular boxes")));
        }
        if is_samurai(puzzle.givens()) {
            return Err((0, Fault::Variant(SAMURAI)));
        }
        Ok(Entry::new(puzzle, self.line, self.layout).in_alphabet(alphabet))
    }

    fn shape(&self, options: &ReadOptions) -> Result<Shape, Misfit> {
        let (found, size) = (self.symbols.len(), nearest_size(self.symbols.len()));
        if size * size != found {
            return Err((found.min(size * size), Fault::CellCount { found, size }));
        }
        let given = options.shape.filter(|shape| shape.size() == size);
        let drawn = || {
            self.box_width
                .and_then(|width| Shape::new(size / width, width).ok())
                .filter(|shape| shape.size() == size)
        };
        given
            .or_else(drawn)
            .map_or_else(|| Shape::of_size(size), Ok)
            .map_err(|error| (0, Fault::Shape(error)))
    }
}

/// Digits with one kind of blank, which leave nothing to infer.
fn usual_grid(symbols: &[Symbol]) -> Option<Grid> {
    let symbols: &[Symbol; CLASSIC_CELLS] = symbols.try_into().ok()?;
    let characters: [u8; CLASSIC_CELLS] = std::array::from_fn(|nth| symbols[nth].character());
    let blank = symbols.iter().find(|symbol| symbol.is_blank())?.character();
    let is_digit = |byte: u8| byte.wrapping_sub(b'1') < 9;
    if !characters.iter().fold(true, |all, &byte| all & (is_digit(byte) | (byte == blank))) {
        return None;
    }
    let values = characters.map(|byte| if is_digit(byte) { byte - b'0' } else { 0 });
    let [most @ .., last] = values;
    Some(Grid::classic(most, last))
}

/// The grid with 0 as its first digit, if blanks are written otherwise, the last number is missing,
/// and the zeros keep apart as a digit's do. Up to 9x9 it is never assumed to be meant.
fn numbered_from_zero(symbols: &[Symbol], shape: Shape) -> Option<Grid> {
    let zeros = symbols.iter().filter(|&&symbol| symbol == Symbol::Char(b'0')).count();
    let has_numbers = || symbols.iter().any(|symbol| matches!(symbol, Symbol::Digits { .. }));
    if !(FEWEST_ZERO_DIGITS..=shape.size()).contains(&zeros)
        || (shape.size() > Shape::CLASSIC.size() && !has_numbers())
    {
        return None;
    }
    let cell = |&symbol: &Symbol| match symbol.ordinal().filter(|_| !symbol.is_letter()) {
        _ if symbol.is_blank() && symbol != Symbol::Char(b'0') => Some(None),
        number => {
            number.filter(|&index| index < shape.size()).map(|index| Some(Digit::from_index(index)))
        }
    };
    let grid = Grid::from_cells(shape, symbols.iter().map(cell).collect::<Option<Vec<_>>>()?);
    (!grid.is_full() && grid.clashes().next().is_none()).then_some(grid)
}

fn numbers_from_zero(symbols: &[Symbol]) -> Misfit {
    let first_zero = symbols.iter().position(|&symbol| symbol == Symbol::Char(b'0'));
    (first_zero.unwrap_or(0), Fault::NumbersFromZero)
}

fn infer_alphabet(symbols: &[Symbol], size: usize, layout: Layout) -> Result<Alphabet, Misfit> {
    let count =
        |wanted: &dyn Fn(Symbol) -> bool| symbols.iter().filter(|&&symbol| wanted(symbol)).count();
    let letters = count(&Symbol::is_letter);
    let digits =
        count(&|symbol| matches!(symbol, Symbol::Char(b'1'..=b'9') | Symbol::Digits { .. }));
    if letters == 0 && size <= 9 {
        return Ok(Alphabet::STANDARD);
    }
    let zeros = count(&|symbol| symbol == Symbol::Char(b'0'));
    let has_other_blanks = count(&|symbol| {
        symbol == Symbol::Empty || matches!(symbol, Symbol::Char(byte) if is_blank_mark(byte))
    }) > 0;
    let has_last = |alphabet: Alphabet| {
        symbols
            .iter()
            .any(|&symbol| digit(symbol, &alphabet).is_some_and(|digit| digit.index() + 1 == size))
    };
    // As a digit, 0 stands at most once in a row; and then the usual last symbol is not needed.
    let zero_is_digit = size > 9
        && zeros > 0
        && (zeros <= size || has_other_blanks)
        && !has_last(Alphabet::STANDARD);
    let has_numbers = count(&|symbol| matches!(symbol, Symbol::Digits { .. })) > 0;
    let alphabet = if has_numbers && zero_is_digit && has_other_blanks {
        return Err(numbers_from_zero(symbols));
    } else if has_numbers || (letters == 0 && layout == Layout::Rows && !zero_is_digit) {
        return Ok(Alphabet::DECIMAL);
    } else if letters > digits && digits <= if size <= 9 { STRAY_DIGITS } else { 1 } {
        Alphabet::LETTERS
    } else if zero_is_digit {
        Alphabet::FROM_ZERO
    } else {
        Alphabet::STANDARD
    };
    let lower_case =
        count(&|symbol| symbol.is_letter() && matches!(symbol, Symbol::Char(b'a'..=b'z')));
    Ok(if 2 * lower_case > letters { alphabet.lowercase() } else { alphabet })
}

fn digit(symbol: Symbol, alphabet: &Alphabet) -> Option<Digit> {
    match symbol {
        Symbol::Char(byte @ b'1'..=b'9') if alphabet.is_numeric() => Digit::new(byte - b'0'),
        Symbol::Char(byte) if byte.is_ascii_alphanumeric() && *alphabet != Alphabet::DECIMAL => {
            alphabet.digit(byte)
        }
        Symbol::Digits { number, .. } if *alphabet == Alphabet::DECIMAL => Digit::new(number?),
        _ => None,
    }
}

fn grid(symbols: &[Symbol], shape: Shape, alphabet: &Alphabet) -> Result<Grid, Misfit> {
    let mut grid = Grid::empty(shape);
    for (nth, (cell, &symbol)) in shape.cells().zip(symbols).enumerate() {
        match digit(symbol, alphabet).filter(|&digit| shape.digits().contains(digit)) {
            Some(digit) => grid.set(cell, Some(digit)),
            None if symbol.is_blank() => {}
            None => return Err((nth, foreign_symbol(shape, alphabet))),
        }
    }
    Ok(grid)
}

fn foreign_symbol(shape: Shape, alphabet: &Alphabet) -> Fault {
    let [first, last] =
        [0, shape.size() - 1].map(|index| alphabet.symbol(Digit::from_index(index)));
    Fault::Symbol { size: shape.size(), first, last }
}

fn marked_puzzle(symbols: &[Symbol], first_marks: usize) -> Result<Puzzle, Misfit> {
    let marks = |(nth, &symbol): (usize, &Symbol)| match symbol {
        Symbol::Digits { marks: Some(marks), .. } => Ok(marks),
        Symbol::Char(NO_MARKS) => Ok(DigitSet::EMPTY),
        Symbol::Char(byte @ b'1'..=b'9') => Ok(Digit::from_index((byte - b'1').into()).into()),
        // Two digits in a cell of an ordinary grid are a typo.
        _ if symbol.is_blank() => Err((first_marks, Fault::MarksAmongBlanks)),
        _ => Err((nth, foreign_symbol(Shape::CLASSIC, &Alphabet::STANDARD))),
    };
    let marks: Vec<DigitSet> = symbols.iter().enumerate().map(marks).collect::<Result<_, _>>()?;
    Ok(Puzzle::from_marks(|cell| marks[Shape::CLASSIC.index(cell)]))
}

/// Whether a grid is the map of a jigsaw puzzle: every digit as often as the others, in patches.
fn is_region_map(grid: &Grid) -> bool {
    let (values, size) = (grid.as_bytes(), grid.shape().size());
    let touches_its_like = |index: usize| {
        let beside =
            [index.checked_sub(1), Some(index + 1), index.checked_sub(size), Some(index + size)];
        beside.into_iter().flatten().any(|other| values.get(other) == Some(&values[index]))
    };
    let occurs_enough = |digit: u8| values.iter().filter(|&&value| value == digit).count() == size;
    (0..values.len()).all(|index| values[index] != 0 && touches_its_like(index))
        && (1..=size as u8).all(occurs_enough)
}

/// Whether a 21x21 grid is five of 9x9: digits up to 9, and none in the gaps between the corners.
fn is_samurai(grid: &Grid) -> bool {
    let is_gap =
        |along: usize, across: usize| (9..12).contains(&along) && !(6..15).contains(&across);
    let fits = |(cell, digit): (Cell, Digit)| {
        digit.get() <= 9 && !is_gap(cell.row(), cell.column()) && !is_gap(cell.column(), cell.row())
    };
    grid.shape().size() == 21 && grid.filled().count() >= FEWEST_GIVENS && grid.filled().all(fits)
}
