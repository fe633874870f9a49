//! Maps of cages and regions: a label for each cell, or the walls between cells.

use crate::grid::rules::RuleKind;
use crate::grid::{Cell, Rule, Shape};

/// The cells of each label, in the order in which the labels first stand.
pub(crate) fn groups<T: PartialEq>(
    shape: Shape,
    labels: impl IntoIterator<Item = Option<T>>,
) -> Vec<(T, Vec<Cell>)> {
    let mut groups: Vec<(T, Vec<Cell>)> = Vec::new();
    for (cell, label) in shape.cells().zip(labels).filter_map(|(cell, label)| Some((cell, label?)))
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

/// A cage for each label, if just one of its cells has a sum. Else the first cell of one that has not.
pub(crate) fn cages_with_sums<T: PartialEq>(
    shape: Shape,
    labels: impl IntoIterator<Item = Option<T>>,
    sums: &[Option<u16>],
) -> Result<Vec<Rule>, Cell> {
    let cage = |(_, cells): (T, Vec<Cell>)| match cells
        .iter()
        .filter_map(|&cell| *sums.get(shape.index(cell))?)
        .collect::<Vec<_>>()[..]
    {
        [sum] => Ok(Rule::new(RuleKind::Cage, [sum], cells)),
        _ => Err(cells[0]),
    };
    groups(shape, labels).into_iter().map(cage).collect()
}

/// A cage, or for the sum 0 a group, which needs two cells to say anything.
pub(crate) fn cage_or_group(sum: u16, cells: Vec<Cell>) -> Option<Rule> {
    match sum {
        0 => (cells.len() > 1).then(|| Rule::new(RuleKind::Group, [], cells)),
        _ => Some(Rule::new(RuleKind::Cage, [sum], cells)),
    }
}

/// The rule for a map of regions, unless they are just the boxes of the shape.
pub(crate) fn regions<T: PartialEq>(
    shape: Shape,
    labels: impl IntoIterator<Item = Option<T>>,
) -> Option<Rule> {
    let regions = Rule::regions(labels);
    if regions.numbers.iter().all(|&region| region == 0) {
        return Some(RuleKind::NoBoxes.into());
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
