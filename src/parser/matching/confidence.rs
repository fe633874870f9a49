//! Weighing a raw grid: how confident a reader may be that its cells are meant as a puzzle.

use super::context::{Context, History};
use super::evidence::Evidence;
use super::found::{Condition, Content, Match, Reason, Role};
use super::raw_grid::RawGrid;
use crate::grid::Shape;
use crate::parser::cells::Fit;
use crate::parser::thresholds::*;
use crate::parser::types::{Entry, Fault, Layout};

const FEW_GIVENS: &str = "there are too few givens to tell it from other numbers";
const CLASHES: &str = "many of its digits clash";
const PART: &str = "it is only a part of a grid";

/// Each text says why the confidence is no higher.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Confidence {
    Certain,
    /// It is a puzzle if the rest of the input supports it.
    Doubtful(&'static str),
    /// It is skipped, with a warning.
    NearMiss(&'static str),
    /// It is skipped in silence.
    NoPuzzle(&'static str),
    /// It is zeros and ones that mark the cells of another grid.
    Mask,
}

/// Decides whether some cells are a puzzle, are an invalid one, or are skipped.
pub(crate) fn weigh(grid: RawGrid, context: &Context) -> Match {
    let (size, first, last) = (grid.size, grid.first_line, grid.last_line);
    let is_expected = context.history.size == Some(size);
    let grid = match grid.reading {
        // Most grids in a large file are like the one before, and need no evidence.
        Ok(entry)
            if is_expected && entry.puzzle.givens().as_bytes().iter().any(|&digit| digit > 1) =>
        {
            return Match { last, ..Match::puzzle(entry) };
        }
        _ => grid,
    };
    let evidence = Evidence::of(&grid);
    let confidence = confidence(&grid, &evidence, context.history);
    let is_unsolved =
        if grid.reading.is_ok() { evidence.blanks > 0 } else { evidence.has_blanks() };
    let content = match (confidence, grid.reading) {
        (Confidence::Certain | Confidence::Doubtful(_), Ok(entry)) => Match::puzzle(entry).content,
        (Confidence::Certain | Confidence::Doubtful(_), Err(error)) => Content::Invalid(error),
        (Confidence::NearMiss(doubt), _) => Content::Skipped(near_miss_of_grid(size, doubt)),
        (Confidence::NoPuzzle(doubt), _) => Content::Skipped(Reason::NoPuzzle(doubt)),
        (Confidence::Mask, _) => Content::Skipped(Reason::BelongsToPuzzle(Role::Mask)),
    };
    let is_usual = evidence.has_enough_digits() && size == Shape::CLASSIC.size();
    let may_be_numbers = evidence.written == 0 || !is_usual && !evidence.has_drawn_blanks();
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

pub(crate) fn near_miss_of_grid(size: usize, doubt: &str) -> Reason {
    Reason::NearMiss(format!("this looks like a {size}x{size} grid, but {doubt}").into())
}

fn confidence(grid: &RawGrid, evidence: &Evidence, history: History) -> Confidence {
    match &grid.reading {
        _ if grid.size < Shape::MIN_SIZE => Confidence::NoPuzzle("it has too few cells"),
        _ if evidence.is_ornament() && grid.layout == Layout::Line => {
            Confidence::NoPuzzle("it is a line that is drawn")
        }
        _ if evidence.is_mask() => Confidence::Mask,
        Err(error) if matches!(error.fault(), Fault::Variant(_)) => {
            Confidence::Doubtful("it is a part of a variant")
        }
        Ok(entry) => confidence_in_whole(grid, entry, evidence, history),
        Err(_) => confidence_in_damaged(grid, evidence, history),
    }
}

/// For cells that make a grid. The question is whether they do so by chance.
fn confidence_in_whole(
    grid: &RawGrid,
    entry: &Entry,
    evidence: &Evidence,
    history: History,
) -> Confidence {
    let is_classic = grid.size == Shape::CLASSIC.size();
    // Whoever starts an input with a grid means it, and may be waiting for the answer. But a line
    // of separate numbers may be the first row of a grid that is too large.
    let opens_input = history.is_at_start()
        && grid.stands_alone
        && (is_classic || grid.layout == Layout::Rows || !grid.is_separated);
    let is_plainly_meant = opens_input && evidence.has_drawn_blanks();
    if history.size == Some(grid.size) || evidence.has_marks() || is_classic && is_plainly_meant {
        return Confidence::Certain;
    }
    if evidence.has_many_repeats() {
        let may_be_mistyped = match is_classic {
            true => is_free_of_words(grid),
            false => {
                grid.stands_alone
                    && evidence.has_drawn_blanks()
                    && evidence.repeats < CLASHES_OF_NO_GRID
            }
        };
        let confidence = if may_be_mistyped { Confidence::Doubtful } else { Confidence::NearMiss };
        return confidence(CLASHES);
    }
    let is_convincing = grid.size >= Shape::CLASSIC.size() && evidence.has_enough_digits()
        || match is_classic {
            true => opens_input,
            false => {
                evidence.repeats == 0
                    && (is_plainly_meant || Fit::of(entry.puzzle.givens()) == Fit::Proper)
            }
        };
    if is_convincing {
        Confidence::Certain
    } else if is_classic || grid.stands_alone || evidence.has_enough_digits() {
        Confidence::Doubtful(FEW_GIVENS)
    } else {
        Confidence::NoPuzzle(FEW_GIVENS)
    }
}

/// For cells that make no grid. The question is whether they were meant to, and so get an error.
fn confidence_in_damaged(grid: &RawGrid, evidence: &Evidence, history: History) -> Confidence {
    let (size, rows) = (grid.size, grid.rows.len());
    let is_line = grid.layout == Layout::Line;
    let is_near = grid.misses_by <= if is_line { SPARE_CELLS } else { SPARE_ROWS };
    let leeway = if is_line { 0 } else { SPARE_ROWS };
    let is_classic = size.abs_diff(Shape::CLASSIC.size()) <= leeway;
    let is_expected = history.size.is_some_and(|known| known.abs_diff(size) <= leeway);
    let is_nearly_whole = is_near && is_free_of_words(grid);

    // It has pencil marks, and so can be nothing but a sudoku.
    if evidence.has_marks() && (is_near || is_expected && rows > 1) {
        return if is_expected { Confidence::Certain } else { Confidence::Doubtful(PART) };
    }
    // Its symbols are not those of a sudoku.
    if evidence.foreign > WRONG_SYMBOLS && !(is_expected && is_near && evidence.has_drawn_blanks())
    {
        return Confidence::NoPuzzle("it has symbols that no grid of its size has");
    } else if evidence.written == 0 && !(is_classic && grid.misses_by <= 1) {
        return Confidence::NoPuzzle("it has no digit");
    }
    // It stands among puzzles of its size.
    let is_piece_of_puzzle = evidence.has_blanks()
        && is_free_of_words(grid)
        && (rows > 1 || evidence.has_drawn_blanks());
    if is_expected && (is_near || is_piece_of_puzzle) {
        return Confidence::Certain;
    }
    // Its digits are weak evidence, so it counts only if it is laid out like a grid.
    if evidence.has_many_repeats() || !evidence.has_enough_digits() {
        let doubt = if evidence.has_enough_digits() { CLASHES } else { FEW_GIVENS };
        let is_possible = size == Shape::CLASSIC.size() || evidence.repeats < CLASHES_OF_NO_GRID;
        let is_laid_out = is_nearly_whole && is_possible && evidence.has_drawn_blanks();
        return if is_laid_out { Confidence::Doubtful(doubt) } else { Confidence::NoPuzzle(doubt) };
    }
    // Its digits are like a sudoku's, so what counts is how much of a grid there is.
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
        Confidence::Doubtful(PART)
    } else {
        Confidence::NoPuzzle(PART)
    }
}

/// Whether no words share lines with a grid's rows. A puzzle on one line may stand among words.
fn is_free_of_words(grid: &RawGrid) -> bool {
    grid.stands_alone || grid.layout == Layout::Line
}
