//! Decides how confident a reader can be that the cells of a raw grid are meant as a puzzle.

use super::context::{Context, History};
use super::evidence::Evidence;
use super::found::{Condition, Content, Match, Role, SkipReason};
use super::raw_grid::RawGrid;
use crate::grid::Shape;
use crate::grid::wording::a_size;
use crate::parser::cells::Fit;
use crate::parser::thresholds::*;
use crate::parser::types::{Entry, Fault, Layout};

const FEW_GIVENS: &str = "it has too few digits to be recognised as a sudoku";
pub(crate) const CLASHES: &str = "many of its digits are repeated in a row, column or box";
const PARTIAL_GRID: &str = "it is only a part of a grid";

/// How likely some cells are to be a puzzle. Each string says why the confidence is no higher.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Confidence {
    Certain,
    /// The cells are a puzzle if the rest of the input supports that.
    Doubtful(&'static str),
    /// The cells are skipped with a warning.
    NearMiss(&'static str),
    /// The cells are skipped silently.
    NoPuzzle(&'static str),
    /// The cells are zeros and ones that mark the cells of another grid.
    Mask,
}

/// Decides whether some cells are a puzzle, are an invalid one, or are skipped.
pub(crate) fn classify_grid(grid: RawGrid, context: &Context) -> Match {
    let (size, first, last) = (grid.size, grid.first_line, grid.last_line);
    let is_expected = context.history.size == Some(size);
    let grid = match grid.reading {
        // Most grids in a large file are like the one before, and need no evidence.
        Ok(entry)
            if is_expected && entry.puzzle.givens().as_bytes().iter().any(|&digit| digit > 1) =>
        {
            return Match { last, ..Match::puzzle(entry) };
        }
        // Overlapping grids have been weighed already, in the choice of their layout.
        Ok(entry) if entry.puzzle.shape().is_overlapping() => {
            return Match { last, ..Match::puzzle(entry) };
        }
        Err(error) if matches!(error.fault(), Fault::Overlapping(..)) => {
            let cells = grid.rows.iter().map(|row| row.len()).sum();
            return Match { first, last, cells, ..Match::invalid(error) };
        }
        _ => grid,
    };
    let evidence = Evidence::from_grid(&grid);
    let confidence = confidence(&grid, &evidence, context.history);
    let is_unsolved =
        if grid.reading.is_ok() { evidence.blanks > 0 } else { evidence.has_blanks() };
    let content = match (confidence, grid.reading) {
        (Confidence::Certain | Confidence::Doubtful(_), Ok(entry)) => Match::puzzle(entry).content,
        (Confidence::Certain | Confidence::Doubtful(_), Err(error)) => Content::Invalid(error),
        (Confidence::NearMiss(doubt), _) => Content::Skipped(near_miss_of_grid(size, doubt)),
        (Confidence::NoPuzzle(doubt), _) => Content::Skipped(SkipReason::NoPuzzle(doubt)),
        (Confidence::Mask, _) => Content::Skipped(SkipReason::BelongsToPuzzle(Role::Mask)),
    };
    let is_usual = evidence.has_enough_digits() && size == Shape::CLASSIC.size();
    let may_be_numbers = evidence.filled == 0 || !is_usual && !evidence.has_nonzero_blanks();
    let condition = match confidence {
        Confidence::Doubtful(doubt) if may_be_numbers => Condition::StrongSupport(doubt),
        Confidence::Doubtful(doubt) => Condition::Support(doubt),
        _ => Condition::None,
    };
    Match {
        condition,
        size,
        cells: evidence.cells,
        is_unsolved,
        ..Match::new(first, last, content)
    }
}

pub(crate) fn near_miss_of_grid(size: usize, doubt: &str) -> SkipReason {
    SkipReason::NearMiss(format!("this looks like {} grid, but {doubt}", a_size(size)).into())
}

fn confidence(grid: &RawGrid, evidence: &Evidence, history: History) -> Confidence {
    match &grid.reading {
        _ if grid.size < Shape::MIN_SIZE => Confidence::NoPuzzle("it has too few cells"),
        _ if evidence.is_separator_line() && grid.layout == Layout::Line => {
            Confidence::NoPuzzle("it is a dividing line")
        }
        _ if evidence.is_mask() => Confidence::Mask,
        Err(error) if matches!(error.fault(), Fault::Variant(_)) => {
            Confidence::Doubtful("it is a part of a variant")
        }
        Ok(entry) => confidence_in_valid_grid(grid, entry, evidence, history),
        Err(_) => confidence_in_damaged_grid(grid, evidence, history),
    }
}

/// The confidence in cells that form a valid grid, which they may do by chance.
fn confidence_in_valid_grid(
    grid: &RawGrid,
    entry: &Entry,
    evidence: &Evidence,
    history: History,
) -> Confidence {
    let is_classic = grid.size == Shape::CLASSIC.size();
    // A grid at the very start of the input is intended as one, and the user may be waiting for the
    // answer. But a line of separate numbers may be the first row of a grid that is too large.
    let starts_input = history.is_at_start()
        && grid.stands_alone
        && (is_classic || grid.layout == Layout::Rows || !grid.is_separated);
    let is_clearly_intended = starts_input && evidence.has_nonzero_blanks();
    if history.size == Some(grid.size) || evidence.has_marks() || is_classic && is_clearly_intended
    {
        return Confidence::Certain;
    }
    if evidence.has_many_repeats() {
        let may_be_mistyped = if is_classic {
            is_free_of_words(grid)
        } else {
            grid.stands_alone
                && evidence.has_nonzero_blanks()
                && evidence.repeats < IMPLAUSIBLE_CLASH_COUNT
        };
        let confidence = if may_be_mistyped { Confidence::Doubtful } else { Confidence::NearMiss };
        return confidence(CLASHES);
    }
    let is_large_and_varied = grid.size >= Shape::CLASSIC.size() && evidence.has_enough_digits();
    let is_convincing = if is_large_and_varied {
        true
    } else if is_classic {
        starts_input
    } else {
        evidence.repeats == 0
            && (is_clearly_intended || Fit::of_grid(entry.puzzle.givens()) == Fit::Proper)
    };
    if is_convincing {
        Confidence::Certain
    } else if is_classic || grid.stands_alone || evidence.has_enough_digits() {
        Confidence::Doubtful(FEW_GIVENS)
    } else {
        Confidence::NoPuzzle(FEW_GIVENS)
    }
}

/// The confidence in cells that do not form a valid grid. If they were meant to, they are reported
/// as an error.
fn confidence_in_damaged_grid(grid: &RawGrid, evidence: &Evidence, history: History) -> Confidence {
    let (size, rows) = (grid.size, grid.rows.len());
    let is_line = grid.layout == Layout::Line;
    let is_near =
        grid.size_difference <= if is_line { CELL_COUNT_TOLERANCE } else { ROW_COUNT_TOLERANCE };
    let size_tolerance = if is_line { 0 } else { ROW_COUNT_TOLERANCE };
    let is_classic = size.abs_diff(Shape::CLASSIC.size()) <= size_tolerance;
    let is_expected = history.size.is_some_and(|known| known.abs_diff(size) <= size_tolerance);
    let is_nearly_whole = is_near && is_free_of_words(grid);

    // Cells with pencil marks can only be a sudoku.
    if evidence.has_marks() && (is_near || is_expected && rows > 1) {
        return if is_expected { Confidence::Certain } else { Confidence::Doubtful(PARTIAL_GRID) };
    }
    // Reject symbols that are not those of a sudoku.
    let resembles_last_puzzle = is_expected && is_near && evidence.has_nonzero_blanks();
    // A 9x9 grid that is laid out in rows, with its blanks written, may have a typo in each row.
    let is_laid_out_classic =
        !is_line && is_classic && is_nearly_whole && evidence.has_nonzero_blanks();
    let max_wrong_symbols = if is_laid_out_classic { size } else { MAX_WRONG_SYMBOLS };
    if evidence.foreign_symbols > max_wrong_symbols && !resembles_last_puzzle {
        return Confidence::NoPuzzle("it has symbols that no grid of its size has");
    } else if evidence.filled == 0 && !(is_classic && grid.size_difference <= 1) {
        return Confidence::NoPuzzle("it has no digits");
    }
    // After a puzzle of the same size, even a piece of a grid is meant as a puzzle.
    let is_piece_of_puzzle = evidence.has_blanks()
        && is_free_of_words(grid)
        && (rows > 1 || evidence.has_nonzero_blanks());
    if is_expected && (is_near || is_piece_of_puzzle) {
        return Confidence::Certain;
    }
    // If the digits are weak evidence, the cells count only if they are laid out like a grid.
    if evidence.has_many_repeats() || !evidence.has_enough_digits() {
        let doubt = if evidence.has_enough_digits() { CLASHES } else { FEW_GIVENS };
        let is_possible =
            size == Shape::CLASSIC.size() || evidence.repeats < IMPLAUSIBLE_CLASH_COUNT;
        let is_laid_out = is_nearly_whole && is_possible && evidence.has_nonzero_blanks();
        return if is_laid_out { Confidence::Doubtful(doubt) } else { Confidence::NoPuzzle(doubt) };
    }
    // The digits are like a sudoku's, so what matters is how much of a grid there is.
    let is_large_part = evidence.has_blanks()
        && grid.stands_alone
        && evidence.letters == 0
        && rows > 1
        && (is_classic || HALF.is_reached(rows, size));
    if !evidence.has_blanks() && evidence.blanks > 0 && !grid.stands_alone {
        Confidence::NoPuzzle("it has too few blanks")
    } else if is_nearly_whole
        && (is_classic || size > Shape::CLASSIC.size() && evidence.has_blanks())
    {
        Confidence::Certain
    } else if is_nearly_whole || is_large_part {
        Confidence::Doubtful(PARTIAL_GRID)
    } else {
        Confidence::NoPuzzle(PARTIAL_GRID)
    }
}

/// Whether a grid's rows share their lines with no words. A puzzle on one line always passes, since
/// it often has words around it.
fn is_free_of_words(grid: &RawGrid) -> bool {
    grid.stands_alone || grid.layout == Layout::Line
}
