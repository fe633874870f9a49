//! The thresholds that tell a grid from other text, each with its reason.
//!
//! `tests/library/thresholds.rs` includes this file by path, and tests an input on either side of
//! each threshold.

/// The fraction `1 / n`, as a threshold for the share that a part has of a whole.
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

/// The threshold for a majority, for when the parts of something disagree about what it is.
pub(crate) const HALF: OneIn = OneIn(2);

/// Up to this many symbols that are invalid for the grid's size may be typos. With more, the cells
/// are treated as text. A 9x9 grid in rows that writes its blanks may have one for each row.
pub(crate) const MAX_WRONG_SYMBOLS: usize = 2;

/// A sequence with up to this many missing or extra cells is still meant as a grid. The cell counts
/// of neighbouring sizes are at least 17 apart, so its size is never in doubt.
pub(crate) const CELL_COUNT_TOLERANCE: usize = 3;

/// A grid with up to this many missing or extra rows still counts as nearly complete.
pub(crate) const ROW_COUNT_TOLERANCE: usize = 1;

/// The largest share of a puzzle's givens that may repeat in a house. Among randomly placed digits,
/// about one in three does.
pub(crate) const MAX_REPEAT_SHARE: OneIn = OneIn(8);

/// One typo causes one or two repeats, so this many are allowed on top of `MAX_REPEAT_SHARE`.
pub(crate) const MAX_REPEATS_FROM_TYPO: usize = 2;

/// Typos cannot explain this many clashes, so a grid of unusual size that has them is not a sudoku.
pub(crate) const IMPLAUSIBLE_CLASH_COUNT: usize = 20;

/// Published puzzles leave at least this share of their cells blank. Damaged cells with fewer
/// blanks are treated as ordinary numbers.
pub(crate) const MIN_BLANK_SHARE: OneIn = OneIn(5);

/// With fewer distinct digits than this, an absence of repeats is weak evidence. A small grid needs
/// all but one of its digits instead.
pub(crate) const MIN_DISTINCT_DIGITS: usize = 5;

/// A grid of only zeros and at least this many ones is a mask, since no puzzle has so many copies
/// of one digit.
pub(crate) const MIN_ONES_IN_MASK: usize = 10;

/// Where another symbol is the blank, it takes this many zeros for 0 to be a digit. Fewer are
/// typos.
pub(crate) const MIN_ZERO_DIGITS: usize = 2;

/// Up to this many digits in a small grid of letters are typos, and do not change its alphabet.
pub(crate) const MAX_STRAY_DIGITS: usize = 2;

/// A line still counts as a mistyped row if no more than this share of its cells is wrong.
pub(crate) const MAX_WRONG_SHARE_OF_ROW: OneIn = OneIn(3);

/// This many lines of sixteen cells are enough to decide whether they are 4x4 puzzles. It is twice
/// the number of rows in a 16x16 grid.
pub(crate) const LINES_TO_DECIDE_SIZE: usize = 32;

/// In a long run of rows with no separator, a missing row shifts all later grids. If more than this
/// share of the grids have clashes, that is assumed to have happened.
pub(crate) const MAX_CLASHING_GRID_SHARE: OneIn = OneIn(10);

/// A doubtful puzzle is accepted without other support if the input has at most this many lines of
/// text per record. That allows for a title and a comment.
pub(crate) const MAX_TEXT_LINES_PER_RECORD: u64 = 2;

/// The shortest word with zeros for blanks that counts as a fragment, which is the start of a
/// puzzle that was cut off. Dates, counts and most ids are shorter.
pub(crate) const MIN_DIGIT_FRAGMENT_LENGTH: usize = 11;

/// The shortest word that counts as a fragment if it has two adjacent blanks other than zeros.
pub(crate) const MIN_FRAGMENT_LENGTH: usize = 5;

/// Up to this length, digits separated by single dots may be a version number or an IP address.
pub(crate) const MAX_VERSION_LENGTH: usize = 15;

/// A damaged word beside a puzzle is an id if it lacks more than this share of that puzzle's cells.
pub(crate) const MAX_MISSING_CELL_SHARE: OneIn = OneIn(3);

/// An object with more grids than this is a collection of unrelated grids.
pub(crate) const MAX_GRIDS_PER_RECORD: usize = 6;

/// A longer line is prose, and not a heading or a title.
pub(crate) const MAX_TITLE_LENGTH: usize = 80;

/// A longer field is not the name of a column.
pub(crate) const MAX_NAME_LENGTH: usize = 40;

/// The most lines by which a title may precede its puzzle.
pub(crate) const MAX_TITLE_DISTANCE: u64 = 4;

/// The most extra columns, such as an id and a rating, in a table with a column for each cell.
pub(crate) const MAX_EXTRA_COLUMNS: usize = 8;

/// No proper 9x9 puzzle has fewer givens, and with fewer a wrong reading may well have no clash.
pub(crate) const MIN_GIVENS: usize = 17;

/// Separate grids are one overlapping puzzle if their shared boxes agree in this many more digits
/// than they differ in. For unrelated puzzles, that happens less than once in a million times.
pub(crate) const MIN_SHARED_GIVENS: usize = 4;

/// After this many classic puzzles in a row, an input is a list of them, and later grids are no longer
/// tried as the parts of an overlapping puzzle.
pub(crate) const MAX_PUZZLES_BEFORE_SEPARATE_GRIDS: usize = 100;

/// A symbol that occurs this often in some unparsed lines may be their blank. Puzzles have 25
/// blanks or more.
pub(crate) const MIN_BLANKS: usize = 20;

/// How many of the commonest symbols in some unparsed lines are tried as their blank. Several are
/// needed, because commas and brackets are often the commonest.
pub(crate) const MAX_BLANK_CANDIDATES: usize = 6;

/// This many consecutive lines of words without a digit end a block. Inside a grid there is at most
/// a border and a heading.
pub(crate) const PROSE_LINES_TO_END_BLOCK: usize = 3;

/// A word in mixed case counts as a sequence of cells only if no more than this share of it is letters.
pub(crate) const MAX_LETTER_SHARE_OF_RUN: OneIn = OneIn(3);

/// The number of cells in a 4x4 puzzle, and also in one row of a 16x16.
pub(crate) const CELLS_IN_4X4: usize = 16;

/// A cage is nearly always connected. If more than this share of some lists of cells are not, the
/// lists are not cages.
pub(crate) const MAX_SCATTERED_CAGE_SHARE: OneIn = OneIn(4);

/// A file with more lines of text than this is probably not about sudoku, so its nearest miss is
/// reported only if that has most of a 9x9 grid.
pub(crate) const MAX_LINES_OF_SHORT_TEXT: u64 = 20;
