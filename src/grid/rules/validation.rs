//! Checks that rules make sense on a grid, and normalises them to the form that a puzzle stores.

use super::error::{RuleError, RuleErrorKind};
use super::kind::{ExpectedCells, RuleKind};
use super::rule::{MAX_RULES, MAX_VARIANT_SIZE, Rule};
use crate::grid::place::{Cell, House};
use crate::grid::shape::Shape;

/// The most cells in an arrow's bulb. Four digits would make a number larger than the sum of any
/// usual shaft.
const MAX_BULB_CELLS: usize = 3;

/// Checks the rules against `shape`. Returns the shape that the puzzle has under them, which may
/// have lost its boxes, and the rules, sorted and without duplicates.
pub(crate) fn validate_and_normalise(
    mut rules: Vec<Rule>,
    shape: Shape,
) -> Result<(Shape, Vec<Rule>), RuleError> {
    let size = shape.size();
    let has = |kind| rules.iter().any(|rule| rule.kind == kind);
    let has_regions = has(RuleKind::Regions);
    let lacks_boxes = has(RuleKind::NoBoxes) || !shape.has_boxes();
    let mut regions = rules.iter().enumerate().filter(|(_, rule)| rule.kind == RuleKind::Regions);
    let other_regions = regions
        .next()
        .and_then(|(_, first)| regions.find(|&(_, later)| later != first))
        .map(|(index, _)| index);
    for (index, rule) in rules.iter_mut().enumerate() {
        let needs_boxes = || Err(RuleErrorKind::NeedsBoxes(rule.name()));
        match rule.kind {
            _ if size > MAX_VARIANT_SIZE => Err(RuleErrorKind::TooLarge(size)),
            _ if index == MAX_RULES => Err(RuleErrorKind::TooMany),
            _ if Some(index) == other_regions => Err(RuleErrorKind::ConflictingRegions),
            RuleKind::Windoku if Shape::of_size(size).is_err() => needs_boxes(),
            RuleKind::Disjoint | RuleKind::RegionSum if lacks_boxes && !has_regions => {
                needs_boxes()
            }
            _ => rule.check_arguments().and_then(|()| rule.validate_on_grid(shape)),
        }
        .map_err(|kind| RuleError { index, kind })?;
    }
    rules.retain(|rule| rule.kind != RuleKind::NoBoxes);
    if lacks_boxes && !has_regions {
        rules.push(RuleKind::NoBoxes.into());
    }
    rules.sort_unstable();
    rules.dedup_by(|later, earlier| later == earlier || earlier.try_merge(later));
    Ok((if lacks_boxes || has_regions { Shape::without_boxes(size) } else { shape }, rules))
}

impl Rule {
    /// Checks that the rule has the numbers and cells that its kind takes, whatever the grid.
    #[inline(always)]
    pub(super) fn check_arguments(&self) -> Result<(), RuleErrorKind> {
        let numbers = self.kind.number_count();
        let (cells, count) = (self.cells.len(), self.numbers.len());
        let expected = match self.kind.cells() {
            _ if count == 0 && numbers == (1..=1) => {
                return Err(RuleErrorKind::NoSum(self.name()));
            }
            _ if count < *numbers.start() => "at least one digit",
            _ if count > *numbers.end() && *numbers.end() == 0 => "no number",
            _ if count > *numbers.end() => "one number",
            ExpectedCells::None if cells > 0 => "no cells",
            ExpectedCells::Set | ExpectedCells::Path(_) if cells == 0 => "a colon and its cells",
            ExpectedCells::Path(min_cells) if cells < min_cells => "at least two cells",
            ExpectedCells::Path(_) if cells > MAX_VARIANT_SIZE.pow(2) => "no more than 256 cells",
            ExpectedCells::Pair if cells != 2 => "two cells",
            ExpectedCells::RowOrColumn if !is_line(&self.cells) => {
                "a row or a column, such as r3 or c7"
            }
            _ if self.kind == RuleKind::Clone && cells % 2 == 1 => {
                "some cells, and then the same number of cells that copy them"
            }
            _ if self.kind == RuleKind::Arrow && !self.has_bulb_and_shaft() => {
                "a bulb of one to three cells, and then its shaft"
            }
            _ => return Ok(()),
        };
        Err(RuleErrorKind::WrongArguments(self.name(), expected))
    }

    /// Whether an arrow's bulb has an allowed length, and leaves at least one cell for the shaft.
    fn has_bulb_and_shaft(&self) -> bool {
        let lengths = 1..=MAX_BULB_CELLS.min(self.cells.len() - 1);
        self.numbers.iter().all(|&length| lengths.contains(&length.into()))
    }

    /// Checks the rule's cells and numbers against the grid. Also normalises the cells: a set is
    /// sorted, and a row or a column is listed in full.
    #[inline(always)]
    fn validate_on_grid(&mut self, shape: Shape) -> Result<(), RuleErrorKind> {
        let size = shape.size();
        let name = self.name();
        let is_outside = |cell: &&Cell| cell.row() >= size || cell.column() >= size;
        if let Some(&cell) = self.cells.iter().find(is_outside) {
            return Err(RuleErrorKind::CellOutsideGrid(cell, size));
        }
        let is_ascending = self.has_ascending_cells();
        match (self.kind.cells(), &self.cells[..]) {
            (ExpectedCells::Set, _) if !is_ascending => self.cells.sort_unstable(),
            (ExpectedCells::RowOrColumn, &[a, b, ..]) => {
                let (row, column) = (House::Row(a.row() as u8), House::Column(a.column() as u8));
                self.cells = shape.cells_of(if a.row() == b.row() { row } else { column }).collect()
            }
            _ => {}
        }
        let Some(&first_cell) = self.cells.first() else { return self.check_numbers(shape) };
        let cells = self.cells.len();
        let is_distinct = matches!(
            self.kind,
            RuleKind::Cage | RuleKind::Group | RuleKind::Renban | RuleKind::Thermo
        );
        if is_distinct && cells > size {
            return Err(RuleErrorKind::TooLong { name, first_cell, cells, size });
        }
        let may_repeat = matches!(self.kind.cells(), ExpectedCells::Path(_)) && !is_distinct;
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
        let cells = self.cells.len();
        let name = self.name();
        let sum_up_to = |count: usize| count * (count + 1) / 2;
        let (min, max) = match self.kind {
            RuleKind::Regions => return self.check_regions(shape),
            RuleKind::Cage => (sum_up_to(cells), sum_up_to(size) - sum_up_to(size - cells)),
            RuleKind::Sum | RuleKind::LittleKiller => (cells, cells * size),
            RuleKind::Sandwich => (0, sum_up_to(size - 1) - 1),
            RuleKind::Quadruple if self.numbers.len() > cells => {
                return Err(RuleErrorKind::WrongArguments(name, "no more digits than cells"));
            }
            _ => (1, size),
        };
        match self.numbers.iter().find(|&&number| !(min..=max).contains(&number.into())) {
            Some(&sum) if self.kind.number_count() == (1..=1) => {
                Err(RuleErrorKind::UnreachableSum {
                    name,
                    first_cell: self.cells[0],
                    sum,
                    min,
                    max,
                })
            }
            Some(&number) => Err(RuleErrorKind::NumberOutOfRange(name, number, size)),
            None => Ok(()),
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
            (RuleKind::Diagonal, RuleKind::DiagonalDown | RuleKind::DiagonalUp) => {}
            (RuleKind::DiagonalDown, RuleKind::DiagonalUp) => self.kind = RuleKind::Diagonal,
            (RuleKind::Odd, RuleKind::Odd) | (RuleKind::Even, RuleKind::Even) => {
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
