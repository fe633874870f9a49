//! What can be wrong with a rule, in words for the user.

use super::kind::RuleKind;
use super::rule::{MAX_RULES, MAX_VARIANT_SIZE};
use crate::grid::place::Cell;
use crate::grid::wording::{a_size, plural};

/// Why a text is not a rule, or why a rule does not fit its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct RuleError {
    /// The index of the invalid rule among those that were added.
    pub(crate) index: usize,
    pub(crate) kind: RuleErrorKind,
}

/// What is wrong with a rule. The first `&str` of a variant is the name of the rule. A second one
/// describes the arguments that the rule takes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RuleErrorKind {
    #[error("the rule {0:?} is not known{nearest}", nearest = suggestion(.0))]
    Unknown(String),
    #[error("this line must start with the name of a rule, because each rule takes one whole line")]
    NoName,
    #[error("a whole number is expected here")]
    NotANumber,
    #[error("a cell such as r1c2 is expected here")]
    NotACell,
    #[error("a row or a column is expected here, such as r3 or c7")]
    NotALine,
    #[error("this {0} has no sum")]
    NoSum(&'static str),
    #[error("the rule `{0}` takes {1}")]
    WrongArguments(&'static str, &'static str),
    #[error("{0} is outside the {1}x{1} grid")]
    CellOutsideGrid(Cell, usize),
    #[error("{0} is in none of the overlapping grids")]
    CellOutsideGrids(Cell),
    #[error("overlapping grids take only rules that list their cells, which `{0}` does not")]
    NeedsOneGrid(&'static str),
    #[error("{0} appears twice in this {1}")]
    RepeatedCell(Cell, &'static str),
    #[error("the {name} at {first_cell} has {cells} cells, but there are only {size} digits")]
    TooLong { name: &'static str, first_cell: Cell, cells: usize, size: usize },
    #[error(
        "the {name} at {first_cell} has the sum {sum}, but its cells can only add up to between {min} and {max}"
    )]
    UnreachableSum { name: &'static str, first_cell: Cell, sum: u16, min: usize, max: usize },
    #[error("the rule `{0}` cannot have the number {1} in {grid} grid", grid = a_size(*.2))]
    NumberOutOfRange(&'static str, u16, usize),
    #[error("the regions have {cells}, but the grid has {1}", cells = plural(*.0, "cell"))]
    RegionMap(usize, usize),
    #[error("the region at {first_cell} has {}, but needs {size}", plural(*cells, "cell"))]
    RegionSize { first_cell: Cell, cells: usize, size: usize },
    #[error("the puzzle has two sets of regions")]
    ConflictingRegions,
    #[error("the rule `{0}` needs boxes, and this grid has none")]
    NeedsBoxes(&'static str),
    #[error(
        "a variant can be at most {MAX_VARIANT_SIZE}x{MAX_VARIANT_SIZE}, but this grid is {0}x{0}"
    )]
    TooLarge(usize),
    #[error("the puzzle has more than {MAX_RULES} rules")]
    TooMany,
}

impl RuleErrorKind {
    /// The error for a name that is missing or not known. A long name is truncated.
    pub(crate) fn unknown(name: &[u8]) -> Self {
        match name.trim_ascii() {
            [] => Self::NoName,
            name => Self::Unknown(String::from_utf8_lossy(name).chars().take(40).collect()),
        }
    }
}

/// The end of the message for an unknown rule: the nearest known name, or nothing.
fn suggestion(misspelt: &str) -> String {
    let kind = RuleKind::from_misspelt_name(misspelt.as_bytes())
        .filter(|_| RuleKind::named(misspelt.as_bytes()).is_none());
    kind.map_or(String::new(), |kind| format!(" (did you mean {:?}?)", kind.name()))
}
