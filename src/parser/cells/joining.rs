//! Makes one overlapping puzzle of its 9x9 grids, where they are written apart, one after the other.
//!
//! Each shared box is then written twice, which is the evidence: unrelated puzzles hardly ever have
//! the same digits in the same cells of a box. If the shared boxes have few digits, the grids are solved
//! apart and together. Those of an overlapping puzzle are seldom proper by themselves, and unrelated
//! ones are seldom proper together.

use std::sync::LazyLock;

use super::fit::{self, Fit};
use crate::grid::{Alphabet, BOX_SIDE, CLASSIC_CELLS, Cell, Digit, Grid, House, Puzzle, Shape};
use crate::parser::thresholds::{HALF, MAX_REPEATS_FROM_TYPO, MIN_SHARED_GIVENS};
use crate::parser::types::OverlapFault;

/// The most grids in a layout that has a name.
pub(crate) const MAX_GRIDS: usize = 13;

/// A grid with fewer givens is nearly empty, and would agree with any other by chance.
const MIN_GIVENS_OF_GRID: usize = 4;

/// The orders in which grids are written. Each lists the grids by their place in reading order. Four
/// or five may also go by columns, round in either direction, or from the bottom row up, as sorted
/// names such as `bottom_left` do. The middle one of five may be first or last.
fn orders(grid_count: usize) -> Vec<Vec<usize>> {
    const OUTER_ORDERS: [[usize; 4]; 5] =
        [[0, 1, 2, 3], [0, 2, 1, 3], [0, 1, 3, 2], [0, 2, 3, 1], [2, 3, 0, 1]];
    let with_middle = |outer: [usize; 4]| {
        // The middle grid is number 2, so the two lower grids are 3 and 4.
        let outer = outer.map(|grid| grid + grid / 2);
        [2, 4, 0].map(|place| [&outer[..place], &[2], &outer[place..]].concat())
    };
    match grid_count {
        4 => OUTER_ORDERS.map(Vec::from).into(),
        5 => OUTER_ORDERS.into_iter().flat_map(with_middle).collect(),
        _ => vec![Vec::from_iter(0..grid_count)],
    }
}

/// One order of the grids of one layout.
struct Arrangement {
    shape: Shape,
    /// The top left cell of each grid, in the order of the text.
    corners: Vec<Cell>,
    /// For each later copy of a shared box: its first copy, and itself.
    shared: Vec<[BoxOfGrid; 2]>,
}

/// The index of a grid in the text, and the number of one of its boxes.
type BoxOfGrid = (usize, usize);

/// Every arrangement, starting with those that have the most grids.
static ARRANGEMENTS: LazyLock<Vec<Arrangement>> = LazyLock::new(|| {
    let mut all =
        Vec::from_iter(Shape::known_layouts().iter().copied().flat_map(Arrangement::all_of));
    all.sort_by_key(|arrangement| std::cmp::Reverse(arrangement.corners.len()));
    all
});

/// A 9x9 grid that may be a part of an overlapping puzzle.
pub(crate) struct SeparateGrid {
    givens: Grid,
    /// The values of each box as one number, with four bits for each cell.
    boxes: [u64; 9],
    condition: GridCondition,
}

/// Whether a grid can be joined to others. If it cannot, it still counts as one of their grids, so that
/// they are not answered as classic puzzles.
#[derive(Clone, Copy, PartialEq, Eq)]
enum GridCondition {
    Plain,
    HasRules,
    Unreadable,
}

impl SeparateGrid {
    /// Whether the puzzle is a 9x9 with the usual boxes, and without pencil marks.
    #[inline]
    pub(crate) fn is_possible(puzzle: &Puzzle) -> bool {
        puzzle.givens().as_classic().is_some() && !puzzle.has_marks()
    }

    pub(crate) fn unreadable() -> Self {
        let givens = Grid::empty(Shape::CLASSIC);
        Self { givens, boxes: [0; 9], condition: GridCondition::Unreadable }
    }

    pub(crate) fn new(puzzle: &Puzzle) -> Option<Self> {
        let values = puzzle.givens().as_classic().filter(|_| Self::is_possible(puzzle))?;
        let mut boxes = [0; 9];
        for index in 0..CLASSIC_CELLS {
            let its_box = &mut boxes[index / 27 * 3 + index % 9 / 3];
            *its_box = *its_box << 4 | u64::from(values[index]);
        }
        let condition =
            if puzzle.rules().is_empty() { GridCondition::Plain } else { GridCondition::HasRules };
        Some(Self { givens: puzzle.givens().clone(), boxes, condition })
    }
}

/// Some grids as one puzzle.
pub(crate) struct Joined {
    /// The givens. Where two copies of a box differ, the first copy is used.
    pub(crate) givens: Grid,
    pub(crate) grid_count: usize,
    /// The first cell in which two copies of a box differ, if there is one.
    pub(crate) difference: Option<Difference>,
}

/// A cell that two grids share, and in which they differ.
pub(crate) struct Difference {
    /// The cell on the canvas.
    cell: Cell,
    digits: [Option<Digit>; 2],
    /// The index of the earlier grid, and that of the later one.
    pub(crate) grids: [usize; 2],
    /// The cell as the later grid names it.
    pub(crate) in_later: Cell,
}

impl Difference {
    /// The fault at the later copy of the cell. `line` is that of the earlier grid.
    pub(crate) fn fault(&self, alphabet: &Alphabet, line: u64) -> OverlapFault {
        let cell = self.cell;
        let [earlier, later] =
            self.digits.map(|digit| digit.map_or("blank".into(), |digit| alphabet.symbol(digit)));
        let first_cell = Shape::CLASSIC.first_cell_of_box(cell);
        OverlapFault::SharedBox { first_cell, cell, earlier, later, line }
    }
}

/// The overlapping puzzle that some grids start with, if they start with one. `are_alone` says that
/// the input has no classic puzzle besides these grids.
pub(crate) fn join(grids: &[SeparateGrid], are_alone: bool) -> Option<Joined> {
    let possible = ARRANGEMENTS.iter().filter(|arrangement| arrangement.may_fit(grids));
    let mut joinings = Vec::from_iter(
        possible.map(|arrangement| Joining::new(arrangement, &grids[..arrangement.corners.len()])),
    );
    // A samurai is also the start of a larger layout, in which the later grids add differences.
    joinings.sort_by_key(|joining| {
        (joining.has_unrelated_box, joining.differences.len() as isize - joining.agreeing as isize)
    });
    let mut fitting: Vec<Joining> = Vec::new();
    for joining in joinings {
        let count = joining.grids.len();
        let has_same_count = fitting.first().is_none_or(|first| first.grids.len() == count);
        if has_same_count && joining.is_meant(are_alone && count == grids.len()) {
            fitting.push(joining);
        }
    }
    best_of(fitting)
}

/// The puzzle that the first grids make in a layout that the text states, if there are enough.
pub(crate) fn join_as(shape: Shape, grids: &[SeparateGrid]) -> Option<Joined> {
    let grids = grids.get(..shape.corners().count())?;
    let arrangements = Vec::from_iter(Arrangement::all_of(shape));
    best_of(arrangements.iter().map(|arrangement| Joining::new(arrangement, grids)).collect())
}

/// The joining that is a proper puzzle, or else the one with the fewest differences.
fn best_of(mut fitting: Vec<Joining>) -> Option<Joined> {
    // Where shared boxes are empty, several orders fit equally well, and only solving tells them apart.
    fitting.sort_by_key(|joining| joining.differences.len());
    let proper = (fitting.len() > 1).then(|| fitting.iter().position(Joining::is_proper)).flatten();
    let joining = fitting.into_iter().nth(proper.unwrap_or(0))?;
    let givens = joining.givens(|first, _| first);
    Some(Joined {
        givens,
        grid_count: joining.grids.len(),
        difference: joining.differences.into_iter().next(),
    })
}

impl Arrangement {
    /// The grids of a layout in each of their orders.
    fn all_of(shape: Shape) -> impl Iterator<Item = Self> {
        let corners = Vec::from_iter(shape.corners());
        let orders = orders(corners.len()).into_iter();
        orders.map(move |order| Self::new(shape, order.iter().map(|&grid| corners[grid]).collect()))
    }

    fn new(shape: Shape, corners: Vec<Cell>) -> Self {
        let mut first_copies = vec![None; shape.height() * shape.width() / 9];
        let mut shared = Vec::new();
        for (grid, corner) in corners.iter().enumerate() {
            for number in 0..9 {
                let (band, stack) =
                    (corner.row() / BOX_SIDE + number / 3, corner.column() / BOX_SIDE + number % 3);
                let first = *first_copies[band * shape.width() / BOX_SIDE + stack]
                    .get_or_insert((grid, number));
                shared.extend((first.0 != grid).then_some([first, (grid, number)]));
            }
        }
        Self { shape, corners, shared }
    }

    /// A quick test that rules out nearly all unrelated grids: in at least half of the shared boxes, the
    /// copies are the same or one is empty. The one box of a twodoku is always compared more closely.
    fn may_fit(&self, grids: &[SeparateGrid]) -> bool {
        let differ = |copies: &&[BoxOfGrid; 2]| {
            let [a, b] = copies.map(|(grid, number)| grids[grid].boxes[number]);
            a != b && a != 0 && b != 0
        };
        self.corners.len() <= grids.len()
            && self.shared.iter().filter(differ).nth(self.shared.len().div_ceil(2)).is_none()
    }
}

/// Some grids in one arrangement, with what their shared boxes show.
struct Joining<'a> {
    arrangement: &'a Arrangement,
    grids: &'a [SeparateGrid],
    /// The number of shared cells in which both copies have the same digit.
    agreeing: usize,
    differences: Vec<Difference>,
    /// Whether every box that differs has one copy that is empty.
    is_written_once: bool,
    /// Whether two copies of a box both have givens, and differ in more cells than a typo explains.
    has_unrelated_box: bool,
}

impl<'a> Joining<'a> {
    fn new(arrangement: &'a Arrangement, grids: &'a [SeparateGrid]) -> Self {
        let mut joining = Self {
            arrangement,
            grids,
            agreeing: 0,
            differences: Vec::new(),
            is_written_once: true,
            has_unrelated_box: false,
        };
        for &[(first, first_box), (later, later_box)] in &arrangement.shared {
            if [first, later].iter().any(|&grid| grids[grid].condition == GridCondition::Unreadable)
            {
                continue;
            }
            let (a, b) = (grids[first].boxes[first_box], grids[later].boxes[later_box]);
            joining.is_written_once &= a == b || a == 0 || b == 0;
            let earlier_differences = joining.differences.len();
            let cells = |number: usize| Shape::CLASSIC.cells_of(House::Box(number as u8));
            for (in_first, in_later) in cells(first_box).zip(cells(later_box)) {
                let digits = [grids[first].givens.get(in_first), grids[later].givens.get(in_later)];
                if digits[0] == digits[1] {
                    joining.agreeing += usize::from(digits[0].is_some());
                } else {
                    let (cell, grids) = (joining.on_canvas(first, in_first), [first, later]);
                    joining.differences.push(Difference { cell, digits, grids, in_later });
                }
            }
            let differing = joining.differences.len() - earlier_differences;
            joining.has_unrelated_box |= a != 0 && b != 0 && differing > MAX_REPEATS_FROM_TYPO;
        }
        joining
    }

    fn on_canvas(&self, grid: usize, cell: Cell) -> Cell {
        let corner = self.arrangement.corners[grid];
        Cell::new((corner.row() + cell.row()) as u8, (corner.column() + cell.column()) as u8)
    }

    /// The givens of all the grids. `choose` takes the values of the first and of a later copy of a
    /// cell that differ, with 0 for a blank, and picks one.
    fn givens(&self, choose: fn(u8, u8) -> u8) -> Grid {
        let shape = self.arrangement.shape;
        let mut values = vec![None; shape.cell_count()];
        for (index, grid) in self.grids.iter().enumerate() {
            for (cell, &value) in Shape::CLASSIC.cells().zip(grid.givens.as_bytes()) {
                let known = &mut values[shape.index(self.on_canvas(index, cell))];
                *known = Some(known.map_or(value, |first| choose(first, value)));
            }
        }
        Grid::from_cells(shape, values.into_iter().map(|value| Digit::new(value?)))
    }

    /// Whether the grids together have exactly one solution, with either copy of what differs.
    fn is_proper(&self) -> bool {
        let choices: [fn(u8, u8) -> u8; 3] = [|first, _| first, |_, later| later, u8::max];
        let count = if self.differences.is_empty() { 1 } else { choices.len() };
        choices[..count]
            .iter()
            .map(|&choose| self.givens(choose))
            .any(|givens| !givens.has_clash() && fit::is_proper(&givens.into()) == Some(true))
    }

    /// Whether the grids are meant as one puzzle, though they may have mistakes. `are_alone` says that
    /// the input has no other classic puzzle.
    fn is_meant(&self, are_alone: bool) -> bool {
        let (agreeing, differing) = (self.agreeing, self.differences.len());
        let count =
            |condition| self.grids.iter().filter(|grid| grid.condition == condition).count();
        // Many agreeing givens are enough evidence, even if a grid has a mistake.
        if agreeing >= (differing + MIN_SHARED_GIVENS).max(2 * differing) {
            return count(GridCondition::Unreadable) <= 1;
        } else if count(GridCondition::Plain) < self.grids.len() {
            return false;
        }
        let has_same_digits = differing == 0 && agreeing > 1;
        // Two grids share too little to be joined on weak evidence in the middle of a list.
        let is_close = match self.grids.len() {
            2 => has_same_digits || are_alone && differing <= agreeing,
            _ => differing <= agreeing.max(MAX_REPEATS_FROM_TYPO) || self.is_written_once,
        };
        let has_givens = |grid: &SeparateGrid| grid.givens.filled().count() >= MIN_GIVENS_OF_GRID;
        if !is_close || !self.grids.iter().all(has_givens) {
            return false;
        }
        // Otherwise the grids must be proper together. The exception is grids that are the whole input
        // and mostly not proper alone, since a typo may be why they have no solution together.
        let improper =
            self.grids.iter().filter(|grid| Fit::of_grid(&grid.givens) != Fit::Proper).count();
        let may_have_typo = are_alone
            && self.grids.len() > 2
            && differing <= 1
            && HALF.is_exceeded(improper, self.grids.len());
        may_have_typo || (improper > 0 || has_same_digits) && self.is_proper()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_layout_has_the_most_grids_that_are_held_back() {
        assert_eq!(ARRANGEMENTS[0].corners.len(), MAX_GRIDS);
    }
}
