//! A puzzle: givens, and perhaps pencil marks.

use std::fmt;

use super::{Alphabet, Candidates, Cell, Digit, DigitSet, Grid, Shape};

/// The givens of a puzzle, with any pencil marks that limit its blank cells.
///
/// A puzzle need not be sound: its givens may clash, and it may have any number of solutions.
///
/// ```
/// use sudoku::{Cell, Puzzle};
///
/// let puzzle: Puzzle = "1.3. .4.. ..2. 2..3".parse()?;
/// assert_eq!(puzzle.shape().size(), 4);
/// assert_eq!(puzzle.givens().filled().count(), 6);
/// assert_eq!(puzzle.allowed(Cell::new(0, 0)).len(), 1);
/// # Ok::<(), sudoku::parser::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    /// Present only if some blank cell is limited. It repeats the givens.
    marks: Option<Box<Candidates>>,
}

impl Puzzle {
    /// A 9x9 puzzle in which each cell is limited to the digits that `marks` returns for it.
    ///
    /// A cell with one mark is a given. Marks above 9 are ignored.
    pub fn from_marks(mut marks: impl FnMut(Cell) -> DigitSet) -> Self {
        let mut candidates = Candidates::new(&Grid::empty(Shape::CLASSIC));
        Shape::CLASSIC.cells().for_each(|cell| candidates[cell] &= marks(cell));
        let givens = candidates.settled();
        let marks = (candidates != Candidates::new(&givens)).then(|| Box::new(candidates));
        Self { givens, marks }
    }

    /// The digits that the puzzle gives.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The puzzle's geometry.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// Whether pencil marks limit any blank cell.
    #[inline]
    pub fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    /// What the puzzle says of `cell`: its given, else its pencil marks, else every digit.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn allowed(&self, cell: Cell) -> DigitSet {
        match &self.marks {
            Some(marks) => marks[cell],
            None => self.givens.get(cell).map_or(self.shape().digits(), DigitSet::from),
        }
    }

    /// The digits that `cell` is [allowed](Self::allowed), less those given elsewhere in its houses.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        let (shape, allowed) = (self.shape(), self.allowed(cell));
        let peers = shape.houses_of(cell).into_iter().flat_map(|house| shape.cells_of(house));
        let taken = peers.filter(|&peer| peer != cell).filter_map(|peer| self.givens.get(peer));
        allowed - taken.collect::<DigitSet>()
    }

    #[inline]
    pub(crate) fn marks(&self) -> Option<&Candidates> {
        self.marks.as_deref()
    }

    pub(crate) fn to_candidates(&self) -> Candidates {
        self.marks().cloned().unwrap_or_else(|| Candidates::new(&self.givens))
    }

    /// A character for each digit of each cell: its symbol if it is allowed there, else a dot.
    pub(crate) fn slots(&self, alphabet: &Alphabet) -> impl Iterator<Item = u8> {
        self.shape().cells().map(|cell| self.allowed(cell)).flat_map(move |marks| {
            let value = move |digit: Digit| if marks.contains(digit) { digit.get() } else { 0 };
            self.shape().digits().iter().map(move |digit| alphabet.byte(value(digit)))
        })
    }
}

impl From<Grid> for Puzzle {
    #[inline]
    fn from(givens: Grid) -> Self {
        Self { givens, marks: None }
    }
}

/// One line that parses back: the givens, or nine characters for each cell if there are pencil marks.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_marks() {
            f.pad(&self.slots(&Alphabet::STANDARD).map(char::from).collect::<String>())
        } else {
            self.givens.fmt(f)
        }
    }
}
