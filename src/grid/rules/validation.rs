//! Checks that rules make sense on a grid, and normalises them to the form that a puzzle stores.

use super::definition::{Definition, ExpectedCells, ExpectedNumbers, Needs};
use super::error::{RuleError, RuleErrorKind};
use super::kind::RuleKind;
use super::rule::{MAX_RULES, MAX_VARIANT_SIZE, Rule};
use crate::grid::place::{Cell, House};
use crate::grid::shape::Shape;

/// Checks the rules against `shape`. Returns the shape that the puzzle has under them, which may
/// have lost its boxes, and the rules, sorted and without duplicates.
pub(crate) fn validate_and_normalise(
    mut rules: Vec<Rule>,
    shape: Shape,
) -> Result<(Shape, Vec<Rule>), RuleError> {
    let size = shape.size();
    let has = |kind| rules.iter().any(|rule| rule.kind == kind);
    let has_regions = has(RuleKind::REGIONS);
    let lacks_boxes = has(RuleKind::NO_BOXES) || !shape.has_boxes();
    let mut regions = rules.iter().enumerate().filter(|(_, rule)| rule.kind == RuleKind::REGIONS);
    let other_regions = regions
        .next()
        .and_then(|(_, first)| regions.find(|&(_, later)| later != first))
        .map(|(index, _)| index);
    for (index, rule) in rules.iter_mut().enumerate() {
        let needs_boxes = || Err(RuleErrorKind::NeedsBoxes(rule.name()));
        let Definition { needs, cells, .. } = *rule.kind.definition();
        match needs {
            _ if size > MAX_VARIANT_SIZE => Err(RuleErrorKind::TooLarge(size)),
            _ if index == MAX_RULES => Err(RuleErrorKind::TooMany),
            _ if Some(index) == other_regions => Err(RuleErrorKind::ConflictingRegions),
            // It would be unclear whether such a rule is for each grid or for the whole canvas.
            _ if shape.is_overlapping()
                && matches!(cells, ExpectedCells::None | ExpectedCells::RowOrColumn) =>
            {
                Err(RuleErrorKind::NeedsOneGrid(rule.name()))
            }
            Needs::SizeWithBoxes if Shape::of_size(size).is_err() => needs_boxes(),
            Needs::BoxesOrRegions if lacks_boxes && !has_regions => needs_boxes(),
            _ => rule.check_arguments().and_then(|()| rule.validate_on_grid(shape)),
        }
        .map_err(|kind| RuleError { index, kind })?;
    }
    rules.retain(|rule| rule.kind != RuleKind::NO_BOXES);
    if lacks_boxes && !has_regions {
        rules.push(RuleKind::NO_BOXES.into());
    }
    rules.sort_unstable();
    rules.dedup_by(|later, earlier| later == earlier || earlier.try_merge(later));
    Ok((if lacks_boxes || has_regions { Shape::without_boxes(size) } else { shape }, rules))
}

impl Rule {
    /// Checks that the rule has the numbers and cells that its kind takes, whatever the grid.
    #[inline(always)]
    pub(super) fn check_arguments(&self) -> Result<(), RuleErrorKind> {
        let definition = self.kind.definition();
        let cells = self.cells.len();
        let wrong = |expected| Err(RuleErrorKind::WrongArguments(self.name(), expected));
        match (definition.numbers, self.numbers.len()) {
            (ExpectedNumbers::Sum(_), 0) => return Err(RuleErrorKind::NoSum(self.name())),
            (ExpectedNumbers::Digits | ExpectedNumbers::Regions, 0) => {
                return wrong("at least one digit");
            }
            (ExpectedNumbers::None, 1..) => return wrong("no number"),
            (ExpectedNumbers::Sum(_) | ExpectedNumbers::Optional(_), 2..) => {
                return wrong("one number");
            }
            _ => {}
        }
        wrong(match definition.cells {
            ExpectedCells::None if cells > 0 => "no cells",
            ExpectedCells::Set | ExpectedCells::Path(_) if cells == 0 => "a colon and its cells",
            ExpectedCells::Path(min_cells) if cells < min_cells => "at least two cells",
            ExpectedCells::Path(_) if cells > MAX_VARIANT_SIZE.pow(2) => "no more than 256 cells",
            ExpectedCells::Pair if cells != 2 => "two cells",
            ExpectedCells::RowOrColumn if !is_line(&self.cells) => {
                "a row or a column, such as r3 or c7"
            }
            _ => return (definition.wrong_arguments)(&self.numbers, cells).map_or(Ok(()), wrong),
        })
    }

    /// Checks the rule's cells and numbers against the grid. Also normalises the cells: a set is
    /// sorted, and a row or a column is listed in full.
    #[inline(always)]
    fn validate_on_grid(&mut self, shape: Shape) -> Result<(), RuleErrorKind> {
        let size = shape.size();
        let name = self.name();
        if let Some(&cell) = self.cells.iter().find(|&&cell| !shape.contains(cell)) {
            return Err(if shape.is_overlapping() {
                RuleErrorKind::CellOutsideGrids(cell)
            } else {
                RuleErrorKind::CellOutsideGrid(cell, size)
            });
        }
        let is_ascending = self.has_ascending_cells();
        match (self.kind.definition().cells, &self.cells[..]) {
            (ExpectedCells::Set, _) if !is_ascending => self.cells.sort_unstable(),
            (ExpectedCells::RowOrColumn, &[a, b, ..]) => {
                let (row, column) = (House::Row(a.row() as u8), House::Column(a.column() as u8));
                self.cells = shape.cells_of(if a.row() == b.row() { row } else { column }).collect()
            }
            _ => {}
        }
        let Some(&first_cell) = self.cells.first() else { return self.check_numbers(shape) };
        let cells = self.cells.len();
        let is_distinct = self.is_distinct();
        if is_distinct && cells > size {
            return Err(RuleErrorKind::TooLong { name, first_cell, cells, size });
        }
        let may_repeat =
            matches!(self.kind.definition().cells, ExpectedCells::Path(_)) && !is_distinct;
        let is_repeat = |&index: &usize| self.cells[..index].contains(&self.cells[index]);
        if !may_repeat
            && !is_ascending
            && let Some(index) = (1..cells).find(is_repeat)
        {
            return Err(RuleErrorKind::RepeatedCell(self.cells[index], name));
        }
        self.check_numbers(shape)
    }

    /// Checks that each number is in the range that the grid and the rule's cells allow.
    #[inline(always)]
    fn check_numbers(&self, shape: Shape) -> Result<(), RuleErrorKind> {
        let size = shape.size();
        let name = self.name();
        match (self.kind.definition().numbers, &self.numbers[..]) {
            (ExpectedNumbers::Regions, _) => self.check_regions(shape),
            (ExpectedNumbers::Sum(sums), &[sum]) => {
                let (min, max) = sums(self.cells.len(), size).into_inner();
                if (min..=max).contains(&sum.into()) {
                    return Ok(());
                }
                Err(RuleErrorKind::UnreachableSum {
                    name,
                    first_cell: self.cells[0],
                    sum,
                    min,
                    max,
                })
            }
            (_, numbers) => {
                match numbers.iter().find(|&&number| !(1..=size).contains(&number.into())) {
                    Some(&number) => Err(RuleErrorKind::NumberOutOfRange(name, number, size)),
                    None => Ok(()),
                }
            }
        }
    }

    /// Checks that the map covers the grid, and that each region has one cell for each digit.
    fn check_regions(&self, shape: Shape) -> Result<(), RuleErrorKind> {
        if self.numbers.len() != shape.cell_count() {
            return Err(RuleErrorKind::RegionMap(self.numbers.len(), shape.cell_count()));
        }
        let mut counts = [0_u16; MAX_VARIANT_SIZE.pow(2) + 1];
        let numbers = &self.numbers[..];
        numbers.iter().for_each(|&region| counts[usize::from(region)] += 1);
        let size = shape.size();
        let count = |index: usize| usize::from(counts[usize::from(numbers[index])]);
        // Numbers are given out in order, so there is none after the first that is unused.
        let mut sizes = counts[1..].iter().take_while(|&&cells| cells > 0);
        if sizes.all(|&cells| usize::from(cells) == size) {
            return Ok(());
        }
        let wrong = (0..numbers.len()).filter(|&index| numbers[index] > 0 && count(index) != size);
        match wrong.min_by_key(|&index| count(index)) {
            Some(index) => Err(RuleErrorKind::RegionSize {
                first_cell: shape.cell(index),
                cells: count(index),
                size,
            }),
            None => Ok(()),
        }
    }

    /// Merges `next` into this rule if one rule can express both. Returns whether it did.
    #[inline]
    fn try_merge(&mut self, next: &Self) -> bool {
        match (self.kind, next.kind) {
            (RuleKind::DIAGONAL, RuleKind::DIAGONAL_DOWN | RuleKind::DIAGONAL_UP) => {}
            (RuleKind::DIAGONAL_DOWN, RuleKind::DIAGONAL_UP) => self.kind = RuleKind::DIAGONAL,
            (RuleKind::ODD, RuleKind::ODD) | (RuleKind::EVEN, RuleKind::EVEN) => {
                self.cells.extend_from_slice(&next.cells);
                self.cells.sort_unstable();
                self.cells.dedup();
            }
            _ => return false,
        }
        true
    }
}

/// Whether the cells run along a row or a column from its start.
fn is_line(cells: &[Cell]) -> bool {
    let runs_along = |line_and_position: fn(&Cell) -> (usize, usize)| {
        let (line, _) = line_and_position(&cells[0]);
        cells.iter().enumerate().all(|(index, cell)| line_and_position(cell) == (line, index))
    };
    cells.len() > 1
        && (runs_along(|cell| (cell.row(), cell.column()))
            || runs_along(|cell| (cell.column(), cell.row())))
}
