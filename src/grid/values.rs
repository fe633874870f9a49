//! A grid of digits and blanks.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Index;

use super::alphabet::Alphabet;
use super::digit::Digit;
use super::place::{Cell, House};
use super::shape::{CLASSIC_CELLS, Shape};

/// A grid in which each cell holds a digit or is blank.
///
/// It prints its cells on one line, with `.` for a blank. Grids of one shape sort in reading order.
///
/// ```
/// use sudoku::{Cell, Digit, Grid, Shape};
///
/// let mut grid = Grid::empty(Shape::of_size(4)?);
/// grid.set(Cell::new(0, 1), Digit::new(3));
/// assert_eq!(grid.to_string(), ".3..............");
/// # Ok::<(), sudoku::ShapeError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    /// The values of a 9x9 grid. They are stored inline, because millions of grids are processed
    /// each second. For any other shape they are all 0, and `other` holds the values.
    classic: AlignedValues,
    other: Option<Box<OtherGrid>>,
}

/// A grid of any shape but the classic one.
#[derive(Clone, PartialEq, Eq, Hash)]
struct OtherGrid {
    shape: Shape,
    values: Box<[u8]>,
}

impl OtherGrid {
    fn empty(shape: Shape) -> Box<Self> {
        Box::new(Self { shape, values: vec![0; shape.cell_count()].into() })
    }
}

/// The values in reading order, with 0 for a blank, padded with zeros to a whole number of words. A
/// grid is copied word by word, and the CPU stalls when it reads a word that it has just written in
/// smaller pieces.
#[derive(Clone, PartialEq, Eq, Hash)]
#[repr(align(8))]
struct AlignedValues([u8; PADDED_LEN]);

const PADDED_LEN: usize = CLASSIC_CELLS.next_multiple_of(8);

impl Grid {
    /// A grid with every cell blank.
    #[inline(always)]
    pub fn empty(shape: Shape) -> Self {
        let other = if shape == Shape::CLASSIC { None } else { Some(OtherGrid::empty(shape)) };
        Self { classic: AlignedValues([0; PADDED_LEN]), other }
    }

    /// The grid's geometry.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.other.as_ref().map_or(Shape::CLASSIC, |other| other.shape)
    }

    /// Whether two grids have the same shape. This is quicker than comparing copies of the shapes.
    #[inline]
    pub(crate) fn has_shape_of(&self, other: &Self) -> bool {
        self.other.as_ref().map(|own| &own.shape) == other.other.as_ref().map(|other| &other.shape)
    }

    /// The digit in `cell`, or `None` for a blank.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.as_bytes()[self.shape().index(cell)])
    }

    /// Fills or clears `cell`.
    ///
    /// # Panics
    /// If the cell is outside the grid, or the digit is larger than the grid's size.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        let shape = self.shape();
        let value = digit.map_or(0, Digit::get);
        assert!(usize::from(value) <= shape.size(), "digit too large for the grid");
        self.values_mut()[shape.index(cell)] = value;
    }

    #[inline]
    fn values_mut(&mut self) -> &mut [u8] {
        self.other.as_mut().map_or(&mut self.classic.0[..CLASSIC_CELLS], |other| &mut other.values)
    }

    /// The cells that hold a digit, in reading order.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> + Clone {
        self.shape()
            .cells()
            .zip(self.as_bytes())
            .filter_map(|(cell, &value)| Some((cell, Digit::new(value)?)))
    }

    /// The values in reading order, with 0 for a blank.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        self.other.as_ref().map_or(&self.classic.0[..CLASSIC_CELLS], |other| &other.values)
    }

    /// Whether no cell is blank.
    pub fn is_full(&self) -> bool {
        self.as_bytes().iter().fold(true, |all, &value| all & (value != 0))
    }

    /// Every repeat of a digit within a house, paired with the digit's first cell in that house.
    /// Rows come first, then columns, then boxes.
    pub fn clashes(&self) -> impl Iterator<Item = Clash> {
        self.shape().houses().flat_map(move |house| {
            let mut first_cells = [None; Shape::MAX_SIZE];
            self.shape().cells_of(house).filter_map(move |second| {
                let digit = self.get(second)?;
                let first = *first_cells[digit.index()].get_or_insert(second);
                (first != second).then_some(Clash { first, second, digit, house })
            })
        })
    }

    /// Whether any digit repeats within a house.
    pub(crate) fn has_clash(&self) -> bool {
        self.clashes().next().is_some()
    }

    /// Builds a 9x9 grid. The first 80 values are passed separately from the last one, because they
    /// fill whole SIMD vectors.
    #[inline(always)]
    pub(crate) fn classic(leading: [u8; CLASSIC_CELLS - 1], last: u8) -> Self {
        let mut values = [0; PADDED_LEN];
        values[..leading.len()].copy_from_slice(&leading);
        values[leading.len()..].copy_from_slice(&u64::from(last).to_le_bytes());
        Self { classic: AlignedValues(values), other: None }
    }

    /// Replaces this grid with `grid`, field by field. A plain move would read the last values and
    /// `other` as one vector, which stalls the CPU if `grid` has just been built.
    #[inline(always)]
    pub(crate) fn assign(&mut self, grid: Self) {
        self.classic = grid.classic;
        self.other = grid.other;
    }

    /// A grid from its cells in reading order.
    pub(crate) fn from_cells(shape: Shape, cells: impl IntoIterator<Item = Option<Digit>>) -> Self {
        let mut grid = Self::empty(shape);
        for (value, digit) in grid.values_mut().iter_mut().zip(cells) {
            *value = digit.map_or(0, Digit::get);
            assert!(usize::from(*value) <= shape.size(), "digit too large for the grid");
        }
        grid
    }

    /// Whether the grid has this shape. For a jigsaw only the cells must match, because a solution
    /// that is read from text gets the usual boxes.
    pub(super) fn matches_shape(&self, shape: Shape) -> bool {
        self.shape() == shape || self.shape().has_same_cells(shape) && !shape.has_boxes()
    }

    /// The same digits on another shape that has as many cells and digits.
    pub(crate) fn reshaped(self, shape: Shape) -> Self {
        if self.shape() == shape {
            return self;
        }
        match self.as_bytes() {
            values if shape == Shape::CLASSIC => {
                Self::from_cells(shape, values.iter().copied().map(Digit::new))
            }
            values => Self {
                classic: AlignedValues([0; PADDED_LEN]),
                other: Some(OtherGrid { shape, values: values.into() }.into()),
            },
        }
    }

    /// The values of a 9x9 grid with the usual boxes, or `None` for any other shape.
    #[inline]
    pub(crate) fn as_classic(&self) -> Option<&[u8; CLASSIC_CELLS]> {
        self.classic.0.first_chunk().filter(|_| self.other.is_none())
    }

    pub(crate) fn blanks(&self) -> impl Iterator<Item = Cell> + Clone {
        self.shape().cells().filter(|&cell| self.get(cell).is_none())
    }

    /// Whether this grid has the shape and all the digits of `earlier`.
    pub(crate) fn extends(&self, earlier: &Self) -> bool {
        let cells = self.as_bytes().iter().zip(earlier.as_bytes());
        self.matches_shape(earlier.shape())
            && cells.fold(true, |all, (&value, &earlier_value)| {
                all & ((earlier_value == 0) | (value == earlier_value))
            })
    }
}

/// Returns the same digit as [`Grid::get`].
impl Index<Cell> for Grid {
    type Output = Option<Digit>;

    fn index(&self, cell: Cell) -> &Option<Digit> {
        // `Index` must return a reference, but the grid holds only bytes, so the reference points
        // into this table.
        static DIGITS: [Option<Digit>; Shape::MAX_SIZE + 1] = {
            let mut digits = [None; Shape::MAX_SIZE + 1];
            let mut value = 0;
            while value < digits.len() {
                digits[value] = Digit::new(value as u8);
                value += 1;
            }
            digits
        };
        &DIGITS[usize::from(self.as_bytes()[self.shape().index(cell)])]
    }
}

impl Ord for Grid {
    fn cmp(&self, other: &Self) -> Ordering {
        let (own, others) = (self.shape(), other.shape());
        (self.as_bytes(), own.box_rows())
            .cmp(&(other.as_bytes(), others.box_rows()))
            .then_with(|| own.corners().cmp(others.corners()))
    }
}

impl PartialOrd for Grid {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = self.as_bytes().iter().map(|&value| Alphabet::STANDARD.byte(value));
        f.pad(&symbols.map(char::from).collect::<String>())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

/// Two cells of one house that hold the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Clash {
    /// The cell that comes first in reading order.
    pub first: Cell,
    /// The other cell.
    pub second: Cell,
    /// The digit in both.
    pub digit: Digit,
    /// The house that they share.
    pub house: House,
}
