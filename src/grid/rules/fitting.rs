//! Whether rules make sense on a grid, and the one form in which a puzzle keeps them.

use super::error::{RuleError, RuleErrorKind};
use super::kind::{CellList, RuleKind};
use super::rule::{LARGEST_VARIANT, MOST_RULES, Rule};
use crate::grid::place::Cell;
use crate::grid::shape::Shape;

/// The most cells in an arrow's bulb. Four would spell a number above the sum of any usual shaft.
const LONGEST_BULB: usize = 3;

/// The shape that a puzzle has under these rules, and the rules in order, without repeats.
pub(crate) fn fit(mut rules: Vec<Rule>, shape: Shape) -> Result<(Shape, Vec<Rule>), RuleError> {
    let size = shape.size();
    let has = |kind| rules.iter().any(|rule| rule.kind == kind);
    let (has_regions, lacks_boxes) =
        (has(RuleKind::Regions), has(RuleKind::NoBoxes) || !shape.has_boxes());
    let mut map = None;
    for (nth, rule) in rules.iter_mut().enumerate() {
        let needs_boxes = || Err(RuleErrorKind::NeedsBoxes(rule.name()));
        match rule.kind {
            _ if size > LARGEST_VARIANT => Err(RuleErrorKind::TooLarge(size)),
            _ if nth == MOST_RULES => Err(RuleErrorKind::TooMany),
            RuleKind::Regions if *map.get_or_insert(rule.clone()) != *rule => {
                Err(RuleErrorKind::TwoMaps)
            }
            RuleKind::Windoku if Shape::of_size(size).is_err() => needs_boxes(),
            RuleKind::Disjoint | RuleKind::RegionSum if lacks_boxes && !has_regions => {
                needs_boxes()
            }
            _ => rule.check_form().and_then(|()| rule.fit(shape)),
        }
        .map_err(|kind| RuleError { nth, kind })?;
    }
    rules.retain(|rule| rule.kind != RuleKind::NoBoxes);
    rules.extend((lacks_boxes && !has_regions).then(|| RuleKind::NoBoxes.into()));
    rules.sort_unstable();
    rules.dedup_by(|later, earlier| later == earlier || earlier.absorbs(later));
    Ok((if lacks_boxes || has_regions { Shape::without_boxes(size) } else { shape }, rules))
}

impl Rule {
    /// Whether it has as many numbers and cells as its kind takes.
    pub(super) fn check_form(&self) -> Result<(), RuleErrorKind> {
        let (numbers, cells) = (self.kind.numbers(), self.cells.len());
        let wanted = match self.kind.cells() {
            _ if self.numbers.is_empty() && numbers == (1..=1) => {
                return Err(RuleErrorKind::NoSum(self.name()));
            }
            _ if self.numbers.len() < *numbers.start() => "at least one digit",
            _ if self.numbers.len() > *numbers.end() && *numbers.end() == 0 => "no number",
            _ if self.numbers.len() > *numbers.end() => "one number",
            CellList::None if cells > 0 => "no cells",
            CellList::Set | CellList::Path(_) if cells == 0 => "a colon and its cells",
            CellList::Path(fewest) if cells < fewest => "at least two cells",
            CellList::Path(_) if cells > LARGEST_VARIANT.pow(2) => "no more than 256 cells",
            CellList::Pair if cells != 2 => "two cells",
            CellList::Line if !is_line(&self.cells) => "a row or a column, such as r3 or c7",
            _ if self.kind == RuleKind::Clone && cells % 2 == 1 => {
                "some cells, and then as many copies"
            }
            _ if self.kind == RuleKind::Arrow && !self.has_bulb_and_shaft() => {
                "a bulb of one to three cells, and then its shaft"
            }
            _ => return Ok(()),
        };
        Err(RuleErrorKind::Form(self.name(), wanted))
    }

    fn has_bulb_and_shaft(&self) -> bool {
        let lengths = 1..=LONGEST_BULB.min(self.cells.len() - 1);
        self.numbers.iter().all(|&length| lengths.contains(&length.into()))
    }

    /// Checks its cells and numbers against the grid, and puts its cells in their one form.
    fn fit(&mut self, shape: Shape) -> Result<(), RuleErrorKind> {
        let (size, name) = (shape.size(), self.name());
        if let Some(&cell) = self.cells.iter().find(|it| it.row().max(it.column()) >= size) {
            return Err(RuleErrorKind::Outside(cell, size));
        }
        match (self.kind.cells(), &self.cells[..]) {
            (CellList::Set, _) => self.cells.sort_unstable(),
            (CellList::Line, &[a, b, ..]) => {
                let [_, row, column] = shape.houses_of(a);
                self.cells = shape.cells_of(if a.row() == b.row() { row } else { column }).collect()
            }
            _ => {}
        }
        let Some(&at) = self.cells.first() else { return self.fit_numbers(shape) };
        let cells = self.cells.len();
        let is_distinct = matches!(
            self.kind,
            RuleKind::Cage | RuleKind::Group | RuleKind::Renban | RuleKind::Thermo
        );
        if is_distinct && cells > size {
            return Err(RuleErrorKind::TooLong { name, at, cells, size });
        }
        let may_repeat = matches!(self.kind.cells(), CellList::Path(_)) && !is_distinct;
        match (1..cells).find(|&nth| !may_repeat && self.cells[..nth].contains(&self.cells[nth])) {
            Some(nth) => Err(RuleErrorKind::Twice(self.cells[nth], name)),
            None => self.fit_numbers(shape),
        }
    }

    fn fit_numbers(&self, shape: Shape) -> Result<(), RuleErrorKind> {
        let (size, cells, name) = (shape.size(), self.cells.len(), self.name());
        let triangle = |count: usize| count * (count + 1) / 2;
        let (least, most) = match self.kind {
            RuleKind::Regions => return self.fit_regions(shape),
            RuleKind::Cage => (triangle(cells), triangle(size) - triangle(size - cells)),
            RuleKind::Sum | RuleKind::LittleKiller => (cells, cells * size),
            RuleKind::Sandwich => (0, triangle(size - 1) - 1),
            RuleKind::Quadruple if self.numbers.len() > cells => {
                return Err(RuleErrorKind::Form(name, "no more digits than cells"));
            }
            _ => (1, size),
        };
        match self.numbers.iter().find(|&&number| !(least..=most).contains(&number.into())) {
            Some(&sum) if self.kind.numbers() == (1..=1) => {
                Err(RuleErrorKind::Unreachable { name, at: self.cells[0], sum, least, most })
            }
            Some(&number) => Err(RuleErrorKind::Number(name, number, size)),
            None => Ok(()),
        }
    }

    fn fit_regions(&self, shape: Shape) -> Result<(), RuleErrorKind> {
        if self.numbers.len() != shape.cell_count() {
            return Err(RuleErrorKind::RegionMap(self.numbers.len(), shape.cell_count()));
        }
        let mut counts = [0; LARGEST_VARIANT.pow(2) + 1];
        self.numbers.iter().for_each(|&region| counts[usize::from(region)] += 1);
        let (size, count) = (shape.size(), |index: usize| counts[usize::from(self.numbers[index])]);
        let wrong = (0..self.numbers.len()).filter(|&it| self.numbers[it] > 0 && count(it) != size);
        match wrong.min_by_key(|&index| count(index)) {
            Some(index) => {
                Err(RuleErrorKind::Region { at: shape.cell(index), cells: count(index), size })
            }
            None => Ok(()),
        }
    }

    /// Takes in the next rule, if the two can be said as one.
    fn absorbs(&mut self, next: &Self) -> bool {
        match (self.kind, next.kind) {
            (RuleKind::Diagonal, RuleKind::DiagonalDown | RuleKind::DiagonalUp) => {}
            (RuleKind::DiagonalDown, RuleKind::DiagonalUp) => self.kind = RuleKind::Diagonal,
            (RuleKind::Odd, RuleKind::Odd) | (RuleKind::Even, RuleKind::Even) => {
                self.cells.extend(&next.cells);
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
    let runs = |place: fn(&Cell) -> (usize, usize)| {
        cells.iter().enumerate().all(|(nth, cell)| place(cell) == (place(&cells[0]).0, nth))
    };
    cells.len() > 1 && (runs(|it| (it.row(), it.column())) || runs(|it| (it.column(), it.row())))
}
