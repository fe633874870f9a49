//! Builds cages and regions from a map, which is a grid with a label in each cell. Cells with the
//! same label belong together.

use crate::grid::rules::RuleKind;
use crate::grid::{Cell, Rule, Shape};

/// Each label with its cells, in the order in which the labels first appear.
pub(crate) fn groups<T: PartialEq>(
    shape: Shape,
    labels: impl IntoIterator<Item = Option<T>>,
) -> Vec<(T, Vec<Cell>)> {
    let mut groups: Vec<(T, Vec<Cell>)> = Vec::new();
    let labels = labels.into_iter().take(shape.cell_count()).enumerate();
    for (cell, label) in
        labels.filter_map(|(index, label)| label.map(|label| (shape.cell(index), label)))
    {
        match groups.iter_mut().rfind(|(known, _)| *known == label) {
            Some((_, cells)) => cells.push(cell),
            None => {
                let mut cells = Vec::with_capacity(shape.size());
                cells.push(cell);
                groups.push((label, cells));
            }
        }
    }
    groups
}

/// A cage for each label. Exactly one cell of each cage must have a sum. Otherwise the error is the
/// first cell of the offending cage.
pub(crate) fn cages_with_sums<T: PartialEq>(
    shape: Shape,
    labels: impl IntoIterator<Item = Option<T>>,
    sums: &[Option<u16>],
) -> Result<Vec<Rule>, Cell> {
    let cage = |(_, cells): (T, Vec<Cell>)| {
        let sums_in_cage: Vec<u16> =
            cells.iter().filter_map(|&cell| *sums.get(shape.index(cell))?).collect();
        match sums_in_cage[..] {
            [sum] => Ok(Rule::new(RuleKind::CAGE, [sum], cells)),
            _ => Err(cells[0]),
        }
    };
    groups(shape, labels).into_iter().map(cage).collect()
}

/// A cage with this sum, or a group of distinct digits if the sum is 0. A group of fewer than two
/// cells constrains nothing, so it gives `None`.
#[inline]
pub(crate) fn cage_or_group(sum: u16, cells: impl AsRef<[Cell]>) -> Option<Rule> {
    match sum {
        0 => (cells.as_ref().len() > 1).then(|| Rule::new(RuleKind::GROUP, [], cells)),
        _ => Some(Rule::new(RuleKind::CAGE, [sum], cells)),
    }
}

/// The rule for a map of regions. Returns `None` if the regions are just the boxes of the shape.
pub(crate) fn regions<T: PartialEq>(
    shape: Shape,
    labels: impl IntoIterator<Item = Option<T>>,
) -> Option<Rule> {
    let regions = Rule::regions(labels);
    if regions.numbers.iter().all(|&region| region == 0) {
        return Some(RuleKind::NO_BOXES.into());
    }
    (regions != Rule::regions(shape.cells().map(|cell| Some(shape.box_of(cell)))))
        .then_some(regions)
}

/// Whether some cells fill a rectangle. They must be in reading order.
pub(crate) fn is_rectangle(cells: &[Cell]) -> bool {
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    let columns = first.column()..last.column() + 1;
    cells.iter().all(|cell| columns.contains(&cell.column()))
        && columns.len() * (last.row() + 1 - first.row()) == cells.len()
}
