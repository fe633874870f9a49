//! Chooses the layout of some rows for which the text states none.

use super::row::{CanvasRow, is_digit, misfits, symbols_of};
use super::visible_outline::visible_outline;
use crate::grid::{BOX_SIDE, Digit, Grid, Shape};
use crate::parser::cells::Symbol;
use crate::parser::cells::outline::{Outline, boxes_of};
use crate::parser::cells::overlapping::{CanvasReading, SymbolPlace, best_reading};
use crate::parser::thresholds::{MAX_REPEATS_FROM_TYPO, MAX_WRONG_SYMBOLS};
use crate::parser::types::{OverlapFault, ReadOptions};

/// Where there are blank lines among some rows. The rows may be several puzzles, whose outlines
/// together would pass for a layout without a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlankLines {
    Nowhere,
    BetweenAllBands,
    BetweenSomeBands,
}

/// Reads rows as the layout that they fit best, if they are meant as any.
pub(super) fn read_rows(
    rows: &[CanvasRow],
    blank_lines: BlankLines,
    options: &ReadOptions,
) -> Option<CanvasReading> {
    let is_one_piece = blank_lines != BlankLines::BetweenSomeBands;
    let symbols = symbols_of(rows);
    let read = |&shape: &Shape| CanvasReading::new(shape, &symbols, options);
    let is_plausible = |reading: &CanvasReading| reading.is_plausible(&symbols, options);

    let mut known = Shape::known_layouts().to_vec();
    known.retain(|&shape| {
        shape.height() == rows.len() && misfits(rows, shape, 0) <= MAX_WRONG_SYMBOLS
    });
    let outline = visible_outline(rows);
    let has_outline = |&shape: &Shape| outline.as_ref() == Some(&Outline::of_shape(shape));
    let is_named = known.iter().any(has_outline);
    let unnamed = outline
        .as_ref()
        .filter(|_| is_one_piece && !is_named)
        .map(Outline::layouts)
        .unwrap_or_default();
    // An outline that is drawn in the text rules out every layout that has another.
    let is_drawn = outline.as_ref().is_some_and(|outline| !outline.is_flush_left())
        && (is_named || !unnamed.is_empty());
    known.retain(|shape| !is_drawn || has_outline(shape));

    let may_be_separate = || outline.as_ref().is_some_and(Outline::may_be_separate_puzzles);
    let is_convincing = |reading: &CanvasReading| match blank_lines {
        _ if may_be_separate() => reading.is_proper(),
        BlankLines::Nowhere => {
            reading.clashes <= 2 * MAX_REPEATS_FROM_TYPO && (is_drawn || reading.has_few_clashes())
        }
        _ => reading.clashes == 0 && (unnamed.len() == 1 && is_drawn || reading.is_proper()),
    };
    let others = unnamed.iter().map(read).filter(is_convincing);
    let Some(mut best) = best_reading(known.iter().map(read).chain(others).filter(is_plausible))
    else {
        let reading = is_one_piece.then(|| read_by_givens(&symbols, options))?;
        return reading.filter(|reading| is_plausible(reading) && reading.is_proper());
    };
    let is_one_of_several = unnamed.contains(&best.givens.shape()) && unnamed.len() > 1;
    if is_one_of_several && best.faults.is_empty() && !best.is_proper() {
        best.faults.push((SymbolPlace::default(), OverlapFault::Unclear));
    }
    Some(best)
}

/// Reads a rectangle whose fillers are also its blanks, so that only its givens show the grids. A
/// grid can lie only where most boxes have givens, and none of them clash.
fn read_by_givens(rows: &[&[Symbol]], options: &ReadOptions) -> Option<CanvasReading> {
    const SIZE: usize = Shape::CLASSIC.size();
    let width = Some(rows[0].len()).filter(|&width| rows.iter().all(|row| row.len() == width))?;
    let places = (0..rows.len()).flat_map(|row| (0..width).map(move |column| [row, column]));
    let filled = places.filter(|&[row, column]| is_digit(rows[row][column]));
    let outline = Outline(filled.map(|place| place.map(|line| line / BOX_SIDE)).collect());
    let is_possible = |&corner @ [band, stack]: &[usize; 2]| {
        let symbols =
            rows[BOX_SIDE * band..][..SIZE].iter().flat_map(|row| &row[BOX_SIDE * stack..][..SIZE]);
        let digit =
            |symbol: &Symbol| Digit::new(symbol.ordinal().filter(|&value| value <= SIZE)? as u8);
        2 * boxes_of(corner).filter(|place| outline.0.contains(place)).count() > SIZE
            && !Grid::from_cells(Shape::CLASSIC, symbols.map(digit)).has_clash()
    };
    let lines = |length: usize| 0..(length / BOX_SIDE).saturating_sub(BOX_SIDE - 1);
    let corners = lines(rows.len()).flat_map(|band| lines(width).map(move |stack| [band, stack]));
    let shape = outline.needed_grids(&Vec::from_iter(corners.filter(is_possible)))?;
    let fills_rows = (shape.height(), shape.width()) == (rows.len(), width);
    fills_rows.then(|| CanvasReading::new(shape, rows, options))
}
