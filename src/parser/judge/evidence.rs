//! Whether cells are enough like a sudoku to be read or refused as one, rather than passed over.
//!
//! Dates, checksums, banners and tables of numbers all look like cells. What sets a sudoku apart,
//! even a mistyped one, is that it has few different symbols and seldom repeats one in a line.

use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::cells::symbol::Symbol;

/// So many symbols beyond a grid's own may be typing mistakes.
const SLIPS: usize = 2;

/// Among the bits for symbols, the letters come after the numbers of two digits.
const FIRST_LETTER: usize = 100;

#[derive(Default)]
struct Census {
    cells: usize,
    blanks: usize,
    dots: usize,
    /// Cells that are neither a blank, a digit nor a letter.
    junk: usize,
    letters: usize,
    /// A bit for each symbol that is written.
    distinct: u128,
    repeats_in_rows: usize,
    repeats_in_columns: usize,
}

impl Census {
    fn of<'a>(rows: impl Iterator<Item = &'a [Symbol]>) -> Self {
        let (mut census, mut in_columns) = (Self::default(), [0_u128; Shape::MAX_SIZE]);
        for row in rows {
            let mut in_row = 0;
            for (column, &symbol) in row.iter().enumerate() {
                census.cells += 1;
                census.dots += usize::from(symbol == Symbol::BLANK);
                // A letter O for every blank is a mistake to report, not a reason to pass over.
                let is_blank = symbol == Symbol::Empty
                    || symbol.is_written_blank()
                    || (symbol.is_letter_o() && row.len() <= 10);
                let bit = match symbol.ordinal() {
                    _ if is_blank => {
                        census.blanks += 1;
                        continue;
                    }
                    Some(letter) if symbol.is_letter() => 1 << (FIRST_LETTER + letter),
                    Some(number) => 1 << number,
                    None => {
                        census.junk += usize::from(!matches!(symbol, Symbol::Digits { .. }));
                        continue;
                    }
                };
                census.letters += usize::from(symbol.is_letter());
                census.distinct |= bit;
                census.repeats_in_rows += usize::from(in_row & bit != 0);
                in_row |= bit;
                if let Some(in_column) = in_columns.get_mut(column) {
                    census.repeats_in_columns += usize::from(*in_column & bit != 0);
                    *in_column |= bit;
                }
            }
        }
        census
    }

    fn written(&self) -> usize {
        self.cells - self.blanks
    }

    fn variety(&self) -> usize {
        self.distinct.count_ones() as usize
    }

    fn has_few_symbols(&self, size: usize) -> bool {
        let too_large = (self.distinct & ((1 << FIRST_LETTER) - 1)) >> (size + 1).min(FIRST_LETTER);
        self.variety() <= size + SLIPS && self.junk <= SLIPS && too_large.count_ones() <= 1
    }

    fn seldom_repeats(&self) -> bool {
        8 * self.repeats_in_rows <= self.written() + 8
            && 6 * self.repeats_in_columns <= self.written() + 6
    }
}

/// Whether the rows of one grid of this size, or of a part of one, resemble a sudoku's.
pub(crate) fn rows(rows: &[Vec<Symbol>], size: usize) -> bool {
    let census = Census::of(rows.iter().map(Vec::as_slice));
    let is_nearly_whole = rows.len() + 1 >= size;
    let are_even = rows.iter().filter(|row| row.len() != size).count() <= rows.len() / 3;
    let is_marks = |symbol: &&Symbol| matches!(symbol, Symbol::Digits { marks: Some(_), .. });
    let has_marks = size == 9
        && rows.len() > 3
        && census.blanks == 0
        && rows.iter().flatten().filter(is_marks).count() > size;
    let is_sparse = is_nearly_whole && 5 * census.blanks > 3 * census.cells && census.letters == 0;
    let is_one_script = size > 9
        || census.letters <= SLIPS
        || (is_nearly_whole && census.letters == census.written());
    let has_enough_blanks = is_nearly_whole || 3 * census.blanks >= census.cells;
    let is_orderly =
        census.variety() >= 5.min(size - 1) && census.seldom_repeats() && has_enough_blanks;
    are_even
        && (has_marks
            || (census.has_few_symbols(size) && is_one_script && (is_sparse || is_orderly)))
}

/// Whether sixteen cells, more or less, resemble a 4x4 puzzle.
pub(crate) fn small_line(symbols: &[Symbol]) -> bool {
    let census = Census::of(symbols.chunks(Shape::MIN_SIZE));
    let is_in_step = symbols.len() == Shape::MIN_SIZE.pow(2);
    census.variety() >= 3 && (census.seldom_repeats() || (!is_in_step && census.dots > 3))
}

/// Whether a sequence of more cells than any row has resembles a whole puzzle.
pub(crate) fn line(symbols: &[Symbol]) -> bool {
    let length = symbols.len();
    let size = (length + SLIPS).isqrt();
    let is_near_square = (size * size).abs_diff(length) <= SLIPS;
    let census = Census::of(symbols.chunks(size.max(1)));
    if census.written() == 0 {
        // A line of dots or noughts is an empty grid; other lines are drawn.
        let is_uniform = census.dots == length
            || symbols.iter().all(|&symbol| matches!(symbol, Symbol::Char(b'0') | Symbol::Empty));
        return is_uniform && (size * size == length || length.abs_diff(CLASSIC_CELLS) == 1);
    }
    let is_numeric = 10 * (census.letters + census.junk) <= length;
    let is_near_classic =
        length.abs_diff(CLASSIC_CELLS) <= SLIPS || length.abs_diff(9 * CLASSIC_CELLS) < 9;
    let is_cut_or_joined = census.variety() >= 5
        && census.has_few_symbols(9)
        && census.letters == 0
        && Census::of(symbols.chunks(9)).repeats_in_rows * 5 <= census.written()
        && 5 * census.blanks >= 2 * length.min(CLASSIC_CELLS);
    let kinds_of_blank =
        b".0_-*+?x".iter().filter(|&&mark| symbols.contains(&Symbol::Char(mark))).count();
    let is_clean = size * size == length
        || (kinds_of_blank <= 1 + usize::from(size > 9) && census.variety() >= 4);
    let has_blanks = 5 * census.blanks >= length;
    (is_numeric && (is_near_classic || is_cut_or_joined))
        || (is_near_square
            && is_clean
            && census.has_few_symbols(size)
            && (census.seldom_repeats() || (has_blanks && census.variety() >= size / 2)))
}
