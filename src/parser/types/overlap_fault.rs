//! The causes of a parse error that only overlapping grids have.

use super::kind::ErrorKind;
use crate::grid::Cell;
use crate::grid::wording::plural;

/// What is wrong with cells that are meant as overlapping grids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OverlapFault {
    CellCount {
        found: usize,
        expected: usize,
    },
    RowLength {
        found: usize,
        expected: usize,
    },
    RowCount {
        found: usize,
        expected: usize,
    },
    Symbol {
        first: String,
        last: String,
    },
    /// A digit stands where there is no cell.
    Outside(Cell),
    /// Grids could lie in the outline in several ways.
    Unclear,
    /// A line states a layout, but neither its canvas nor all its grids follow.
    MissingGrids,
    /// A map of cages or regions follows the grids.
    Map,
    /// The grids are written apart, and one of them has rules.
    RulesOfOneGrid,
    /// Two separate grids differ in a cell that they share. `line` is that of the earlier grid.
    SharedBox {
        first_cell: Cell,
        cell: Cell,
        earlier: String,
        later: String,
        line: u64,
    },
}

impl OverlapFault {
    /// The message, for grids that are described by `shape`, such as "a samurai".
    pub(super) fn message(&self, shape: String) -> String {
        match self {
            Self::CellCount { found, expected } => {
                format!("the puzzle has {}, but {shape} has {expected}", plural(*found, "cell"))
            }
            Self::RowLength { found, expected } => {
                format!("this row has {}, but needs {expected} in {shape}", plural(*found, "cell"))
            }
            Self::RowCount { found, expected } => {
                format!("the puzzle has {}, but {shape} has {expected}", plural(*found, "row"))
            }
            Self::Symbol { first, last } => {
                format!("this cell of {shape} must be {first} to {last}, or a blank such as '.'")
            }
            Self::Outside(cell) => format!("this digit is at {cell}, where {shape} has no cell"),
            Self::Unclear => format!(
                "these rows are overlapping grids, perhaps in {shape}, but it is unclear where each grid lies"
            ),
            Self::MissingGrids => format!("this line states {shape}, but not all its grids follow"),
            Self::Map => format!("{shape} cannot have a map of cages or regions"),
            Self::RulesOfOneGrid => {
                format!("this grid is a part of {shape}, and cannot have rules of its own")
            }
            Self::SharedBox { first_cell, cell, earlier, later, line } => format!(
                "these grids make {shape}, but its shared box at {first_cell} is written twice, differently: {cell} is {later} here, and {earlier} in the grid on line {line}"
            ),
        }
    }

    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::CellCount { .. } | Self::RowLength { .. } | Self::Outside(_) => {
                ErrorKind::CellCount
            }
            Self::RowCount { .. } | Self::MissingGrids => ErrorKind::RowCount,
            Self::Symbol { .. } => ErrorKind::Symbol,
            Self::Unclear | Self::SharedBox { .. } => ErrorKind::Ambiguous,
            Self::Map | Self::RulesOfOneGrid => ErrorKind::Rule,
        }
    }

    pub(super) fn remedy(&self) -> &'static str {
        match self {
            Self::CellCount { .. } | Self::RowLength { .. } => MISSING_CELL,
            Self::RowCount { .. } => MISSING_ROW,
            Self::Symbol { .. } => WRONG_SYMBOL,
            Self::Outside(_) => "check the digits of this row against the original puzzle",
            Self::Unclear => {
                "list their top left cells on a line above them, as in `layout: r1c1 r7c7`"
            }
            Self::MissingGrids => "write the whole canvas below it, or each of its grids",
            Self::Map => "write each cage on a line of its own, as in `cage 9: r1c1 r1c2`",
            Self::RulesOfOneGrid => "write the grids as one canvas, with the rules below it",
            Self::SharedBox { .. } => "write the same digits in both copies of the box",
        }
    }
}

/// The remedies that these faults share with those of a single grid.
pub(super) const MISSING_CELL: &str =
    "look for a missing or extra cell, and write '.' for each blank";
pub(super) const MISSING_ROW: &str = "look for a missing or extra row";
pub(super) const WRONG_SYMBOL: &str = "correct it, or if the puzzle uses other symbols, list them";
