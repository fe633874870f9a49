//! Reads a header that names the cell of each column, as `r1c1` or `cell_0` does.

use std::collections::BTreeMap;

use crate::grid::Shape;
use crate::parser::input::has_letter;
use crate::parser::names;

/// For each grid that the header has names for, the column of each of its cells in reading order.
pub(crate) fn columns_of_cells<'a>(names: impl Iterator<Item = &'a [u8]>) -> Vec<Vec<usize>> {
    // The names of one grid differ only in their numbers.
    let mut grids: BTreeMap<Vec<u8>, Vec<(Vec<u16>, usize)>> = BTreeMap::new();
    for (column, name) in names.enumerate() {
        let pattern: Vec<u8> =
            name.iter().filter(|byte| !byte.is_ascii_digit()).map(u8::to_ascii_lowercase).collect();
        let numbers = name
            .split(|byte| !byte.is_ascii_digit())
            .filter_map(|digits| str::from_utf8(digits).ok()?.parse().ok());
        let mut numbers: Vec<u16> = numbers.collect();
        let words: Vec<&[u8]> = name
            .split(|byte| !byte.is_ascii_alphabetic())
            .filter(|word| !word.is_empty())
            .collect();
        if matches!(words[..], [.., first, second] if names::is_column_then_row(first, second)) {
            numbers.reverse();
        }
        if (1..=2).contains(&numbers.len()) && has_letter(&pattern) {
            grids.entry(pattern).or_default().push((numbers, column));
        }
    }
    let in_order = |mut cells: Vec<(Vec<u16>, usize)>| {
        cells.sort_unstable();
        let size = cells.len().isqrt();
        let are_distinct = cells.windows(2).all(|pair| pair[0].0 != pair[1].0);
        let is_grid = size * size == cells.len() && Shape::of_size(size).is_ok() && are_distinct;
        // Names with a single number may count anything, so they are trusted only for a 9x9 grid.
        (is_grid && (cells[0].0.len() == 2 || size == Shape::CLASSIC.size()))
            .then(|| cells.into_iter().map(|(_, column)| column).collect::<Vec<_>>())
    };
    let mut grids: Vec<Vec<usize>> = grids.into_values().filter_map(in_order).collect();
    grids.sort_unstable();
    grids
}
