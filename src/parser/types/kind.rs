//! The public kinds of parse error.

/// What is wrong with a text, for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A puzzle or a row has too many or too few cells.
    CellCount,
    /// A grid has too many or too few rows.
    RowCount,
    /// No sudoku has this size.
    Size,
    /// A cell is not in the puzzle's alphabet. [`ReadOptions::alphabet`] names another.
    ///
    /// [`ReadOptions::alphabet`]: crate::parser::ReadOptions::alphabet
    Symbol,
    /// Pencil marks are damaged, or appear where they are not allowed.
    Marks,
    /// The lines fit two sizes of grid. [`ReadOptions::shape`] chooses between them.
    ///
    /// [`ReadOptions::shape`]: crate::parser::ReadOptions::shape
    AmbiguousSize,
    /// The text can be read in several ways, and must be changed to say which.
    Ambiguous,
    /// There is no puzzle where there should be one.
    Missing,
    /// There are several puzzles where there should be one.
    Several,
    /// The puzzle has rules that cannot be read or are not supported.
    Variant,
    /// A rule is mistyped, or does not fit the grid.
    Rule,
    /// A grid in a picture cannot be read.
    Illegible,
    /// A grid in a picture has shading that suggests a rule. [`ReadOptions::rules`] says whether
    /// the rule applies.
    ///
    /// [`ReadOptions::rules`]: crate::parser::ReadOptions::rules
    Shaded,
    /// A line is too long to hold. Reading goes on at the next.
    TooLong,
    /// The input is cut short, broken or past a limit, and the rest of it is not read.
    Unfinished,
}
