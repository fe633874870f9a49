//! Each cause of a parse error, with its message and its remedy.

use super::kind::ErrorKind;
use super::overlap_fault::{MISSING_CELL, MISSING_ROW, OverlapFault, WRONG_SYMBOL};
use crate::grid::rules::RuleErrorKind;
use crate::grid::wording::{a_size, plural};
use crate::grid::{Cell, LayoutError, Shape, ShapeError};

/// The exact cause of a `ParseError`. The public `ErrorKind` groups these.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(not(feature = "pictures"), allow(dead_code))]
pub(crate) enum Fault {
    #[error("the puzzle has {}, but {} grid has {}", plural(*found, "cell"), a_size(*size), size * size)]
    CellCount { found: usize, size: usize },
    #[error("this row has {}, but needs {expected}", plural(*found, "cell"))]
    RowLength { found: usize, expected: usize },
    #[error("the grid has {}, but needs {size} because it has {}", plural(*found, "row"), plural(*size, "column"))]
    RowCount { found: usize, size: usize },
    #[error("this grid has only {found} of its {size} rows, and line {line} {reason}")]
    SkippedRow { found: usize, size: usize, line: u64, reason: WhySkipped },
    #[error(
        "the {found} rows from here to line {last_line} do not divide into grids of {size} rows"
    )]
    RunOfRows { found: usize, size: usize, last_line: u64 },
    #[error(
        "very many rows follow with nothing between their grids, and one row seems to be missing"
    )]
    EndlessRun,
    #[error(
        "some of these {found} rows are empty, and it is unclear which {size} of them are the grid"
    )]
    EmptyRows { found: usize, size: usize },
    #[error(
        "the digits here only go up to {largest}, so it is unclear which of these {size} rows and columns are the grid"
    )]
    SpareCells { largest: usize, size: usize },
    #[error(transparent)]
    Shape(ShapeError),
    #[error(transparent)]
    Layout(LayoutError),
    #[error("{}", .0.message(.1.description()))]
    Overlapping(OverlapFault, Shape),
    #[error("this cell must be {first} to {last}, or a blank such as '.'")]
    Symbol { first: String, last: String },
    #[error("this cell has several digits")]
    MarksAmongBlanks,
    #[error(
        "these 729 characters look like pencil marks, but this digit is out of place among the nine of its cell"
    )]
    MisplacedMark,
    #[error("these pencil marks have {0} characters, but need 729, which is nine for each cell")]
    MarksLength(usize),
    #[error("these 16 lines could be sixteen 4x4 puzzles or one 16x16 puzzle")]
    FourOrSixteen,
    #[error(
        "this grid has both 0 and another kind of blank, so it is unclear whether 0 is a blank or a digit"
    )]
    NumbersFromZero,
    #[error("a spreadsheet has rounded this puzzle to a number")]
    Rounded,
    #[error("this entry has a solution but no puzzle")]
    OnlySolution,
    #[error("this entry has no puzzle, unlike those around it")]
    EmptyRecord,
    #[error("the digits in these rows do not line up with those of the other grids")]
    Misaligned,
    #[error("this cage overlaps another, lies outside the grid or has an impossible sum")]
    ListedCage,
    #[error(
        "several grids stand side by side here, and it is unclear which of them the rules are for"
    )]
    RulesForSeveral,
    #[error("this rule is a formula, which cannot be read")]
    Formula,
    #[error(
        "a word processor has joined the dashes in this grid, and it is unclear how many blanks each long dash stands for"
    )]
    JoinedDashes,
    #[error("this item is not a row, a column and a digit like the others in the list")]
    Given,
    #[error("this looks like {0}, but it is incomplete or damaged")]
    Encoded(&'static str),
    #[error("this link only points to {0}, and this program does not download anything")]
    Link(&'static str),
    #[error("this is a link in {0}'s own format, which this program cannot read")]
    OwnFormat(&'static str),
    #[error("this link is cut off or damaged")]
    CutLink,
    #[error("the puzzle in this link is larger than 1 MiB, which is too large to read")]
    LinkTooLong,
    #[error("this is a random seed for the game Solo, and only Solo can turn it into a puzzle")]
    SoloSeed,
    #[error("this is a variant puzzle, with {0}, but its rules cannot be read in this form")]
    Variant(&'static str),
    #[error("as it was read, the puzzle does not have exactly one solution, and {0}")]
    UnreadRules(&'static str),
    #[error(transparent)]
    Rule(RuleErrorKind),
    #[error("{0}; {1}")]
    WrongCage(String, String),
    #[error("the size is given as {stated}, but the grid is {size}x{size}")]
    StatedSize { stated: usize, size: usize },
    #[error("no map of {0} follows this heading")]
    NoMap(&'static str),
    #[error("cage {0} has no sum")]
    NoSum(String),
    #[error("cage {0} is not in the map, or already has a sum")]
    SpareSum(String),
    #[error("the cage at {0} must have its sum in exactly one of its cells")]
    SumsInCage(Cell),
    #[error("these rules came too late, because the grid above them had already been answered")]
    LateRules,
    #[error("the grid in this picture could not be read with certainty: {0}")]
    Illegible(String),
    #[error("the grid in this picture has cages, but they or their sums could not be read")]
    UnreadCages,
    #[error("the grid runs off the edge of the picture")]
    CutOff,
    #[error(
        "the grid in this picture is {0}x{0}, but only grids from 4x4 to 9x9 with boxes or regions can be read from pictures"
    )]
    PictureSize(usize),
    #[error(
        "the picture suggests the rule `{0}`, but the puzzle as it was read does not have exactly one solution, with that rule or without it"
    )]
    SuggestedRule(&'static str),
    #[error("the line is longer than 1 MiB")]
    LineTooLong,
    #[error("a string or puzzle here is longer than 1 MiB, so the rest of the input is not read")]
    ValueTooLong,
    #[error(
        "the brackets or tags here are nested more than 64 deep, so the rest of the input is not read"
    )]
    TooDeep,
    #[error("this bracket or quotation mark is never closed")]
    Unclosed,
    #[error("the XML is damaged ({0}), so the rest of the input is not read")]
    Xml(String),
    #[error("the text holds no puzzle")]
    NoPuzzle,
    #[error("the text holds more than one puzzle")]
    SeveralPuzzles,
    #[error("the text has pencil marks, which a grid cannot hold")]
    MarksInGrid,
}

/// Why a line that resembles a row was not read as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum WhySkipped {
    #[error("was taken for a comment because it begins with '{0}'")]
    Comment(&'static str),
    #[error("was taken for a border because it has no digits")]
    Border,
    #[error("was taken for a title because too few of its characters are digits or blanks")]
    Text,
}

impl Fault {
    pub(crate) fn kind(&self) -> ErrorKind {
        match self {
            Self::CellCount { .. } | Self::RowLength { .. } => ErrorKind::CellCount,
            Self::RowCount { .. } | Self::SkippedRow { .. } | Self::RunOfRows { .. } => {
                ErrorKind::RowCount
            }
            Self::Shape(_) => ErrorKind::Size,
            Self::Layout(_) => ErrorKind::Rule,
            Self::Overlapping(fault, _) => fault.kind(),
            Self::Symbol { .. } => ErrorKind::Symbol,
            Self::MarksAmongBlanks
            | Self::MisplacedMark
            | Self::MarksLength(_)
            | Self::MarksInGrid => ErrorKind::Marks,
            Self::FourOrSixteen => ErrorKind::AmbiguousSize,
            Self::EndlessRun
            | Self::EmptyRows { .. }
            | Self::SpareCells { .. }
            | Self::NumbersFromZero => ErrorKind::Ambiguous,
            Self::Rounded | Self::OnlySolution | Self::EmptyRecord | Self::NoPuzzle => {
                ErrorKind::Missing
            }
            Self::SeveralPuzzles => ErrorKind::Several,
            Self::Variant(_)
            | Self::UnreadCages
            | Self::UnreadRules(_)
            | Self::Link(_)
            | Self::OwnFormat(_) => ErrorKind::Variant,
            Self::Rule(RuleErrorKind::Unknown(_)) => ErrorKind::Variant,
            Self::Rule(_)
            | Self::StatedSize { .. }
            | Self::NoMap(_)
            | Self::ListedCage
            | Self::RulesForSeveral
            | Self::Formula => ErrorKind::Rule,
            Self::NoSum(_) | Self::SpareSum(_) | Self::SumsInCage(_) | Self::WrongCage(..) => {
                ErrorKind::Rule
            }
            Self::Illegible(_) | Self::CutOff => ErrorKind::Illegible,
            Self::PictureSize(_) => ErrorKind::Size,
            Self::SuggestedRule(_) => ErrorKind::Shaded,
            Self::LateRules | Self::JoinedDashes => ErrorKind::Ambiguous,
            Self::SoloSeed => ErrorKind::Missing,
            Self::LinkTooLong => ErrorKind::TooLong,
            Self::Given | Self::Misaligned | Self::Encoded(_) | Self::CutLink => {
                ErrorKind::CellCount
            }
            Self::LineTooLong => ErrorKind::TooLong,
            Self::ValueTooLong | Self::TooDeep | Self::Unclosed | Self::Xml(_) => {
                ErrorKind::Unfinished
            }
        }
    }

    /// If the fault is a region of the wrong size, one of that region's cells.
    pub(crate) fn region_cell(&self) -> Option<Cell> {
        if let Self::Rule(RuleErrorKind::RegionSize { first_cell, .. }) = *self {
            Some(first_cell)
        } else {
            None
        }
    }

    /// The number of the line that the message names, if it names one.
    pub(crate) fn named_line_mut(&mut self) -> Option<&mut u64> {
        match self {
            Self::RunOfRows { last_line: line, .. } | Self::SkippedRow { line, .. } => Some(line),
            Self::Overlapping(OverlapFault::SharedBox { line, .. }, _) => Some(line),
            _ => None,
        }
    }

    /// What the user can do about the fault. It is printed after the message.
    pub(crate) fn remedy(&self) -> &'static str {
        match self {
            Self::CellCount { .. } | Self::RowLength { .. } | Self::Misaligned => MISSING_CELL,
            Self::RowCount { .. } => MISSING_ROW,
            Self::Overlapping(fault, _) => fault.remedy(),
            Self::Layout(_) => "see the manual (docs/overlapping.md) for the layouts",
            Self::SkippedRow { reason: WhySkipped::Comment(_), .. } => {
                "if that line is a row, correct its start"
            }
            Self::SkippedRow { .. } => {
                "if that line is a row, write all its cells, with '.' for each blank"
            }
            Self::RunOfRows { .. } => {
                "look for a missing or extra row, or put a blank line between grids"
            }
            Self::EndlessRun => "put a blank line between grids",
            Self::EmptyRows { .. } | Self::SpareCells { .. } => {
                "delete the spare rows and columns, or write '.' in the grid's empty cells"
            }
            Self::Shape(_) => {
                "check that the puzzle is a sudoku, and that no row or column is missing or extra"
            }
            Self::Symbol { .. } => WRONG_SYMBOL,
            Self::MarksAmongBlanks => {
                "keep just one, or if they are pencil marks, give every blank cell its marks too"
            }
            Self::MarksLength(_) => "look for a missing or extra character",
            Self::MisplacedMark => {
                "correct it, or if these are nine puzzles, put each on its own line"
            }
            Self::FourOrSixteen => "say which they are",
            Self::NumbersFromZero => {
                "write every blank in the same way, and number the digits from 1"
            }
            Self::Rounded => "go back to the original file, or import the column as text",
            Self::OnlySolution | Self::EmptyRecord => "fill in the puzzle, or delete the entry",
            Self::Variant(_) | Self::UnreadRules(_) => {
                "see the manual (docs/variants.md) for the known rules and how to type them"
            }
            Self::Rule(RuleErrorKind::Unknown(_)) => {
                "see the manual (docs/variants.md) for the names of the rules"
            }
            Self::Rule(RuleErrorKind::TooLarge(_) | RuleErrorKind::TooMany) | Self::LinkTooLong => {
                "use another solver"
            }
            Self::Rule(_) | Self::StatedSize { .. } | Self::SumsInCage(_) | Self::WrongCage(..) => {
                "check it against the original puzzle"
            }
            Self::ListedCage => "check it against the original puzzle",
            Self::RulesForSeveral => {
                "put the grids one below the other, each followed by its rules"
            }
            Self::Formula => "write it as `cage 9: r1c1 r1c2` or `greater-than: r1c1 r1c2`",
            Self::JoinedDashes => "write '.' for each blank",
            Self::SpareSum(_) => "compare the sums with the map, where letter case matters",
            Self::NoMap(_) => "write a row of labels for each row of the grid",
            Self::NoSum(_) => "list it under the map as in a=12, or as in a=? if it has none",
            Self::Illegible(_) => {
                "take a sharper picture, or copy the grid as it was read and correct it"
            }
            Self::UnreadCages => {
                "take a sharper picture, or type it as the manual (docs/variants.md) shows"
            }
            Self::CutOff => "take another picture that shows the whole grid",
            Self::PictureSize(_) => "type its rows, with '.' for each blank",
            Self::SuggestedRule(_) => {
                "type it as the manual (docs/variants.md) shows, or name its rules"
            }
            Self::LateRules => "start the puzzle with a line such as `rules: killer`",
            Self::Given => "correct it, or delete it",
            Self::Encoded(_) | Self::CutLink => {
                "copy it again, from its first character to its last"
            }
            Self::Link(_) | Self::OwnFormat(_) => "use a long f-puzzles link, or type the puzzle",
            Self::SoloSeed => "copy the game ID instead, which has a colon in it",
            Self::LineTooLong => "put each puzzle on its own line",
            Self::ValueTooLong | Self::TooDeep => "check that this is a puzzle file",
            Self::Unclosed | Self::Xml(_) => "check whether the file was cut short or edited",
            Self::NoPuzzle | Self::SeveralPuzzles => "give exactly one puzzle",
            Self::MarksInGrid => "parse it as a puzzle",
        }
    }
}
