//! A puzzle: givens, and perhaps pencil marks and rules.

use std::fmt;
use std::sync::Arc;

use super::alphabet::Alphabet;
use super::candidates::Candidates;
use super::digit::{Digit, DigitSet};
use super::place::Cell;
use super::rules;
use super::rules::layout::RuleLayout;
use super::rules::{Breach, Rule, RuleError};
use super::shape::{CLASSIC_CELLS, Shape};
use super::values::Grid;

/// The givens of a puzzle, with any pencil marks that limit its blank cells, and any rules.
///
/// A puzzle need not be valid: its givens may clash, and it may have any number of solutions.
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
    /// Stored apart, so that a classic puzzle with only givens stays small and needs no allocation.
    constraints: Option<Arc<Constraints>>,
}

/// What a puzzle has besides its givens: pencil marks, rules or both.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Constraints {
    /// The digits allowed in every cell, including the givens. The rules are stored here too.
    candidates: Candidates,
    has_marks: bool,
}

impl Puzzle {
    /// A 9x9 puzzle in which each cell is limited to the digits that `marks` returns for it.
    ///
    /// A cell with one mark is a given. Marks above 9 are ignored.
    pub fn from_marks(mut marks: impl FnMut(Cell) -> DigitSet) -> Self {
        let mut candidates = Candidates::new(&Grid::empty(Shape::CLASSIC));
        Shape::CLASSIC.cells().for_each(|cell| candidates[cell] &= marks(cell));
        Self::from_candidates(candidates.solved_cells(), candidates)
    }

    /// A copy of the puzzle in which each blank cell has the pencil marks that `marks` returns for
    /// it. A cell with one mark stays blank. Marks that are too high for the grid are ignored.
    #[must_use]
    pub fn with_marks(&self, mut marks: impl FnMut(Cell) -> DigitSet) -> Self {
        let mut candidates = self.to_candidates();
        let digits = self.shape().digits();
        self.givens.blanks().for_each(|cell| candidates[cell] = digits & marks(cell));
        Self::from_candidates(self.givens.clone(), candidates)
    }

    /// A puzzle from its givens and the candidates of all its cells, which must agree.
    pub(crate) fn from_candidates(givens: Grid, candidates: Candidates) -> Self {
        let has_marks = candidates.sets() != Candidates::new(&givens).sets();
        let is_constrained = has_marks || !candidates.rules().is_empty();
        let constraints = is_constrained.then(|| Constraints { candidates, has_marks }.into());
        Self { givens, constraints }
    }

    /// Adds these rules to the puzzle. If they include regions, the regions replace its boxes.
    ///
    /// Variants go up to 16x16. See [`Rule`] for an example.
    pub fn with_rules(self, rules: impl IntoIterator<Item = Rule>) -> Result<Self, RuleError> {
        let mut all: Vec<Rule> = rules.into_iter().collect();
        if all.is_empty() {
            return Ok(self);
        }
        all.extend_from_slice(self.rules());
        let (shape, rules) = rules::validate_and_normalise(all, self.shape())?;
        Ok(self.with_valid_rules(shape, rules))
    }

    /// Like `From<Grid>`, for a grid that is known to have boxes. Checking for boxes would take a
    /// tenth of the time that an easy puzzle needs.
    #[inline(always)]
    pub(crate) fn with_boxes(givens: Grid) -> Self {
        Self { givens, constraints: None }
    }

    /// Replaces the puzzle's shape and rules. The rules must already be valid for that shape.
    pub(crate) fn with_valid_rules(self, shape: Shape, rules: Vec<Rule>) -> Self {
        let has_marks = self.has_marks();
        let is_plain = !has_marks && rules.is_empty();
        let candidates = match self.constraints {
            Some(constraints) => Arc::unwrap_or_clone(constraints).candidates,
            None => Candidates::new(&self.givens),
        };
        let constraints =
            Constraints { candidates: candidates.with_valid_rules(shape, rules), has_marks };
        Self {
            givens: self.givens.reshaped(shape),
            constraints: (!is_plain).then(|| constraints.into()),
        }
    }

    /// The puzzle's rules beyond rows, columns and boxes, in a fixed order. A classic puzzle has
    /// none.
    #[inline]
    pub fn rules(&self) -> &[Rule] {
        self.constraints().map_or(&[], Candidates::rules)
    }

    /// The puzzle's shape together with its rules.
    pub(crate) fn layout(&self) -> RuleLayout<'_> {
        RuleLayout::new(self.shape(), self.rules())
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
        self.constraints.as_ref().is_some_and(|constraints| constraints.has_marks)
    }

    /// The digits that `cell` may hold: its given if it has one, otherwise its pencil marks, and
    /// otherwise every digit.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn allowed(&self, cell: Cell) -> DigitSet {
        match self.constraints() {
            Some(marks) => marks[cell],
            None => self.givens.get(cell).map_or(self.shape().digits(), DigitSet::from),
        }
    }

    /// The digits that are [allowed](Self::allowed) in `cell`, minus those that other givens rule
    /// out.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        let (shape, allowed) = (self.shape(), self.allowed(cell));
        let peers = shape.houses_of(cell).into_iter().flat_map(|house| shape.cells_of(house));
        let taken = peers.filter(|&peer| peer != cell).filter_map(|peer| self.givens.get(peer));
        let free = (allowed - taken.collect::<DigitSet>()).iter();
        free.filter(|&digit| self.rules_allow(&self.givens, cell, digit)).collect()
    }

    /// A copy of the puzzle whose pencil marks are the [allowed](Self::allowed) digits that no given
    /// in the same house rules out. Regions, diagonals and windows count as houses, but rules such
    /// as cages are left to the player.
    #[must_use]
    pub fn with_house_candidates(&self) -> Self {
        let rules = self.rules().iter().filter(|rule| !rule.kind.houses().is_empty());
        let houses_only = self.clone().with_valid_rules(self.shape(), rules.cloned().collect());
        self.with_marks(|cell| houses_only.candidates(cell))
    }

    /// Whether every rule allows `digit` in `cell`, given the other digits of `grid`.
    #[inline]
    pub(crate) fn rules_allow(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        self.rules().is_empty() || self.each_rule_allows(grid, cell, digit)
    }

    /// This is a separate function because inlining it would slow down the reference search of a
    /// classic puzzle.
    #[inline(never)]
    fn each_rule_allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        self.layout().allows(grid, cell, digit)
    }

    /// Whether the givens have no clash, and break no rule.
    pub(crate) fn has_valid_givens(&self) -> bool {
        !self.givens().has_clash() && self.breaches(self.givens()).is_empty()
    }

    /// Each way in which the digits of `grid` break a rule.
    pub(crate) fn breaches(&self, grid: &Grid) -> Vec<Breach> {
        self.layout().breaches(grid)
    }

    /// The puzzle's candidates, or `None` if it has neither pencil marks nor rules.
    #[inline]
    pub(crate) fn constraints(&self) -> Option<&Candidates> {
        self.constraints.as_ref().map(|constraints| &constraints.candidates)
    }

    /// The digits allowed in each cell, with the rules. Nothing is deduced from the givens.
    pub(crate) fn to_candidates(&self) -> Candidates {
        self.constraints().cloned().unwrap_or_else(|| Candidates::new(&self.givens))
    }

    /// A copy of the puzzle with other givens. A cell that loses its given may hold any digit.
    pub(crate) fn with_givens(&self, givens: Grid) -> Self {
        let Some(mut candidates) = self.constraints().cloned() else {
            return Self::with_boxes(givens);
        };
        for cell in self.shape().cells().filter(|&cell| givens[cell] != self.givens[cell]) {
            candidates[cell] = givens[cell].map_or(self.shape().digits(), DigitSet::from);
        }
        Self::from_candidates(givens, candidates)
    }

    /// A copy of the puzzle in which `cell` has this given, or is blank and may hold any digit.
    pub(crate) fn with_given(&self, cell: Cell, given: Option<Digit>) -> Self {
        let mut givens = self.givens.clone();
        givens.set(cell, given);
        self.with_givens(givens)
    }

    /// The text that follows the cells in the one-line format: any unusual shape and then the
    /// rules, each preceded by a semicolon.
    pub(crate) fn rules_suffix(&self) -> String {
        let statements =
            self.shape().statement().into_iter().chain(self.rules().iter().map(Rule::to_string));
        statements.flat_map(|statement| ["; ".into(), statement]).collect()
    }

    /// The pencil marks as text. Each cell gets one character for each digit: the digit's symbol if
    /// it is allowed there, and otherwise a dot.
    pub(crate) fn mark_symbols(&self, alphabet: &Alphabet) -> impl Iterator<Item = u8> {
        self.shape().cells().map(|cell| self.allowed(cell)).flat_map(move |marks| {
            let value = move |digit: Digit| if marks.contains(digit) { digit.get() } else { 0 };
            self.shape().digits().iter().map(move |digit| alphabet.byte(value(digit)))
        })
    }
}

impl Grid {
    /// Whether the grid is full, has no clash, and satisfies the givens, marks and rules of
    /// `puzzle`.
    pub fn solves(&self, puzzle: &Puzzle) -> bool {
        // Classic puzzles get a fast path, because a data set may have millions of answers to
        // check.
        if let (Some(values), None) = (self.as_classic(), puzzle.constraints()) {
            return self.extends(puzzle.givens()) && has_every_digit_in_every_house(values);
        }
        self.matches_shape(puzzle.shape())
            && self.is_full()
            && self.filled().all(|(cell, digit)| puzzle.allowed(cell).contains(digit))
            && !self.clone().reshaped(puzzle.shape()).has_clash()
            && puzzle.breaches(self).is_empty()
    }
}

fn has_every_digit_in_every_house(values: &[u8; CLASSIC_CELLS]) -> bool {
    // Bit `v` represents the value `v`. Bit 0, which a blank would set, must stay clear.
    const ALL_DIGITS: u16 = 0b11_1111_1110;
    let (mut rows, mut columns, mut boxes) = ([0; 9], [0; 9], [0; 9]);
    for row in 0..9 {
        for column in 0..9 {
            let bit = 1 << values[9 * row + column];
            rows[row] |= bit;
            columns[column] |= bit;
            boxes[row / 3 * 3 + column / 3] |= bit;
        }
    }
    [rows, columns, boxes] == [[ALL_DIGITS; 9]; 3]
}

impl From<Grid> for Puzzle {
    #[inline]
    fn from(givens: Grid) -> Self {
        let shape = givens.shape();
        let puzzle = Self::with_boxes(givens);
        if shape.has_boxes() {
            puzzle
        } else {
            puzzle.with_valid_rules(shape, vec![rules::RuleKind::NO_BOXES.into()])
        }
    }
}

/// Writes one line that parses back to the same puzzle: the givens, or nine characters for each
/// cell if there are pencil marks, and then each rule after a semicolon.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells: String = if self.has_marks() {
            self.mark_symbols(&Alphabet::STANDARD).map(char::from).collect()
        } else {
            self.givens.to_string()
        };
        f.pad(&(cells + &self.rules_suffix()))
    }
}
