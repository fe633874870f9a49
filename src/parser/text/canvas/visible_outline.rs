//! The outline that the rows of a canvas show by their fillers or their spaces.

use std::collections::BTreeSet;

use super::row::{CanvasRow, is_digit};
use crate::grid::BOX_SIDE;
use crate::parser::cells::Symbol;
use crate::parser::cells::outline::Outline;
use crate::parser::text::row::parsed::Separation;

/// The outline that rows show by a filler that is unlike their blanks, or by their spaces.
pub(super) fn visible_outline(rows: &[CanvasRow]) -> Option<Outline> {
    let is_whole = |row: &CanvasRow| row.symbols.len().is_multiple_of(BOX_SIDE);
    if !rows.len().is_multiple_of(BOX_SIDE) || !rows.iter().all(is_whole) {
        return None;
    }
    let by_row = stacks_beside_filler(rows).unwrap_or_else(|| stacks_by_offset(rows));
    let are_bands =
        by_row.chunks(BOX_SIDE).all(|band| band.iter().all(|stacks| *stacks == band[0]));
    let bands = by_row.iter().step_by(BOX_SIDE).enumerate();
    let boxes = bands.flat_map(|(band, stacks)| stacks.iter().map(move |&stack| [band, stack]));
    are_bands.then(|| Outline(boxes.collect()))
}

/// The stacks in which each row has cells, if some symbol occurs only in whole groups of three, and so
/// is a filler.
fn stacks_beside_filler(rows: &[CanvasRow]) -> Option<Vec<Vec<usize>>> {
    let groups = || rows.iter().flat_map(|row| row.symbols.chunks(BOX_SIDE));
    let is_only_filler = |&symbol: &Symbol| {
        groups().all(|group| !group.contains(&symbol) || *group == [symbol; BOX_SIDE])
    };
    let mut others = Vec::new();
    for &symbol in groups().map(|group| &group[0]).filter(|&&symbol| !is_digit(symbol)) {
        if !others.contains(&symbol) {
            others.push(symbol);
        }
    }
    // In a canvas without digits, the one symbol is its blank.
    let has_cells =
        |filler: &Symbol| rows.iter().all(|row| row.symbols.iter().any(|symbol| symbol != filler));
    let filler = others.into_iter().filter(is_only_filler).find(has_cells)?;
    let stacks = |row: &CanvasRow| {
        let firsts = row.symbols.iter().step_by(BOX_SIDE).enumerate();
        firsts.filter(|&(_, &symbol)| symbol != filler).map(|(stack, _)| stack).collect()
    };
    Some(rows.iter().map(stacks).collect())
}

/// The stacks in which each row has cells, judged by where its groups of three start.
fn stacks_by_offset(rows: &[CanvasRow]) -> Vec<Vec<usize>> {
    let starts = |row: &CanvasRow| match row.row.separation {
        // Fields do not line up.
        Separation::Fields => Vec::from_iter((0..row.symbols.len()).step_by(BOX_SIDE)),
        _ => row
            .offsets
            .iter()
            .step_by(BOX_SIDE)
            .map(|offset| offset + row.row.line.indent)
            .collect(),
    };
    let all: BTreeSet<usize> = rows.iter().flat_map(starts).collect();
    let stack = |start: usize| all.range(..start).count();
    rows.iter().map(|row| starts(row).into_iter().map(stack).collect()).collect()
}
