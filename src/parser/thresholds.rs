//! The numbers by which a grid is weighed, with their reasons.
//!
//! `tests/library/thresholds.rs` includes this file as it is, and has a text on either side of each.

/// A share of a whole.
#[derive(Clone, Copy)]
pub(crate) struct OneIn(usize);

impl OneIn {
    pub(crate) fn is_reached(self, part: usize, whole: usize) -> bool {
        part * self.0 >= whole
    }

    pub(crate) fn is_exceeded(self, part: usize, whole: usize) -> bool {
        part * self.0 > whole
    }
}

/// Where the parts of a whole disagree about what it is, the majority decides.
pub(crate) const HALF: OneIn = OneIn(2);

/// So many symbols that belong to no grid of the size may be typing mistakes. More make it text.
pub(crate) const WRONG_SYMBOLS: usize = 2;

/// A sequence that misses a size by so many cells is still meant as that size. The cell counts of
/// neighbouring sizes are at least 17 apart, so there is no doubt which.
pub(crate) const SPARE_CELLS: usize = 3;

/// A grid that misses its size by so many rows is still nearly whole.
pub(crate) const SPARE_ROWS: usize = 1;

/// Of digits in random places, about one in three repeats in a house. A puzzle may have this share
/// of repeats among its givens, and on top of it the one or two that a typo makes.
pub(crate) const REPEATS: OneIn = OneIn(8);
pub(crate) const REPEATS_OF_A_TYPO: usize = 2;

/// No run of typos makes so many clashes: a grid of unusual size that has them is something else.
pub(crate) const CLASHES_OF_NO_GRID: usize = 20;

/// Published puzzles leave at least this share blank. Without it, damaged cells are just numbers.
pub(crate) const BLANKS: OneIn = OneIn(5);

/// With fewer kinds of digit, an absence of repeats says little. A small grid needs all but one.
pub(crate) const VARIETY: usize = 5;

/// A grid of nothing but zeros and so many ones marks cells, since no grid has as many of a digit.
pub(crate) const ONES_OF_A_MASK: usize = 10;

/// With fewer zeros beside another kind of blank, they are typing mistakes and not a digit.
pub(crate) const FEWEST_ZERO_DIGITS: usize = 2;

/// So many digits in a small grid of letters are typos, and do not change its alphabet.
pub(crate) const STRAY_DIGITS: usize = 2;

/// A line is a row, with mistakes, while no more than this share of its cells is wrong.
pub(crate) const WRONG_IN_A_ROW: OneIn = OneIn(3);

/// So many lines of sixteen cells settle whether they are 4x4 puzzles: twice the rows of a 16x16.
pub(crate) const DECISIVE_LINES: usize = 32;

/// In a long run of rows with no separator, a missing row puts all later grids out of step. More
/// than this share of clashing grids shows that.
pub(crate) const GRIDS_OUT_OF_STEP: OneIn = OneIn(10);

/// A doubtful puzzle stands by itself if the input has no more lines of text than this for each
/// record: a title and a remark.
pub(crate) const TEXTS_FOR_A_RECORD: u64 = 2;

/// Digits with zeros for blanks are the start of a puzzle from this length on. Dates, counts and
/// most ids are shorter.
pub(crate) const SHORTEST_FRAGMENT_OF_DIGITS: usize = 11;

/// With two drawn blanks side by side, so many cells are enough.
pub(crate) const SHORTEST_FRAGMENT: usize = 5;

/// Digits between single dots may be a version or an address up to this length.
pub(crate) const LONGEST_VERSION: usize = 15;

/// Beside a puzzle, a damaged word that falls short of it by more than this share is an id.
pub(crate) const SHORTFALL_OF_AN_ID: OneIn = OneIn(3);

/// An object with more grids than this is a collection, whose members are not about each other.
pub(crate) const GRIDS_OF_ONE_RECORD: usize = 6;

/// A longer line is prose, and not a heading or a title.
pub(crate) const LONGEST_TITLE: usize = 80;

/// A longer field is no column's name.
pub(crate) const LONGEST_NAME: usize = 40;

/// A title stands at most so many lines above its puzzle.
pub(crate) const TITLE_DISTANCE: u64 = 4;

/// A table with a column for each cell has at most so many others, such as an id and a rating.
pub(crate) const MOST_EXTRA_COLUMNS: usize = 8;

/// No proper 9x9 puzzle has fewer givens, and with fewer a wrong reading may well have no clash.
pub(crate) const FEWEST_GIVENS: usize = 17;

/// A symbol that stands so often in a passage may be its blank: puzzles have 25 and more.
pub(crate) const FEWEST_BLANKS: usize = 20;

/// So many of a passage's commonest symbols are tried as its blank. Commas and brackets come first.
pub(crate) const BLANKS_TRIED: usize = 6;

/// So many lines of words without a digit end a passage. A grid has at most a border and a heading.
pub(crate) const LINES_OF_PROSE: usize = 3;

/// A word in both letter cases is a run of cells only while no more than this share is letters.
pub(crate) const LETTERS_IN_A_RUN: OneIn = OneIn(3);

/// The cells of a 4x4 puzzle, and also of one row of a 16x16.
pub(crate) const SIXTEEN: usize = 16;

/// A cage is nearly always in one piece. Lists in which more than this share are not are no cages.
pub(crate) const SCATTERED_CAGES: OneIn = OneIn(4);

/// A file with more lines of text than this is about something else, unless it has most of a 9x9 grid.
pub(crate) const LINES_OF_A_LONG_TEXT: u64 = 20;
