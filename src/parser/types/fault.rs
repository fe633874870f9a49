//! Each cause of a parse error, with its message and its remedy.

use crate::grid::rules::RuleErrorKind;
use crate::grid::{Cell, ShapeError};

/// The exact cause of a `ParseError`. The public `ErrorKind` groups these.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(not(feature = "pictures"), allow(dead_code))]
pub(crate) enum Fault {
    #[error("the puzzle has {found} {}, but a {size}x{size} grid has {}", if *found == 1 { "cell" } else { "cells" }, size * size)]
    CellCount { found: usize, size: usize },
    #[error("this row has {found} cells, but the grid's other rows have {expected}")]
    RowLength { found: usize, expected: usize },
    #[error("the grid has {found} {}, but its rows have {size} cells", if *found == 1 { "row" } else { "rows" })]
    RowCount { found: usize, size: usize },
    #[error("this grid has only {found} of its {size} rows, and line {line} {reason}")]
    SkippedRow { found: usize, size: usize, line: u64, reason: WhySkipped },
    #[error(
        "the {found} rows from here to line {last_line} do not divide into grids of {size} rows"
    )]
    RunOfRows { found: usize, size: usize, last_line: u64 },
    #[error("so many rows follow with no separator that a missing one cannot be ruled out")]
    EndlessRun,
    #[error(
        "the {found} rows here include empty ones, and it is unclear which {size} are the grid"
    )]
    EmptyRows { found: usize, size: usize },
    #[error(
        "these digits go up to {largest} but lie in {size} rows and columns, and it is unclear which of those are the grid"
    )]
    SpareCells { largest: usize, size: usize },
    #[error(transparent)]
    Shape(ShapeError),
    #[error(
        "this is not a cell of a {size}x{size} grid: expected {first} to {last}, or a blank such as '.'"
    )]
    Symbol { size: usize, first: String, last: String },
    #[error("this cell has several digits, but the grid has blanks, so they are not pencil marks")]
    MarksAmongBlanks,
    #[error("these 729 characters are not pencil marks: a digit stands outside its own slot")]
    MisplacedMark,
    #[error("these pencil marks have {0} characters, but nine for each cell make 729")]
    MarksLength(usize),
    #[error("these 16 lines could be sixteen 4x4 puzzles or one 16x16")]
    FourOrSixteen,
    #[error("0 stands beside another kind of blank, so the numbers may run from 0")]
    NumbersFromZero,
    #[error("a spreadsheet has rounded this puzzle to a number")]
    Rounded,
    #[error("this record has a solution but no puzzle")]
    OnlySolution,
    #[error("this record has no puzzle, unlike those around it")]
    EmptyRecord,
    #[error("the digits in these rows do not line up with those of the other grids")]
    Misaligned,
    #[error("this cage overlaps another, lies outside the grid or cannot make its sum")]
    ListedCage,
    #[error(
        "several grids stand side by side here, and it is unclear which of them the rules are for"
    )]
    RulesForSeveral,
    #[error("this rule is a formula, which cannot be read")]
    Formula,
    #[error(
        "a word processor has joined the dashes in this grid, and it is unclear how many blanks each was"
    )]
    JoinedDashes,
    #[error("a given here is not a row, a column and a digit that fit the rest of the list")]
    Given,
    #[error("this is {0}, but it does not hold a whole puzzle")]
    Encoded(&'static str),
    #[error("this is a link to {0}, and nothing is downloaded")]
    Link(&'static str),
    #[error("this is a link in {0}'s own format, which cannot be read without guessing")]
    OwnFormat(&'static str),
    #[error("this link is cut off or damaged")]
    CutLink,
    #[error("this link expands to more than 1 MiB")]
    LinkTooLong,
    #[error("this is a Solo seed, which only Solo can make a puzzle of")]
    SoloSeed,
    #[error("this is a variant puzzle, with {0}, in a form that cannot be read")]
    Variant(&'static str),
    #[error("the puzzle does not have just one solution as it was read, and {0}")]
    UnreadRules(&'static str),
    #[error(transparent)]
    Rule(RuleErrorKind),
    #[error("{0}; {1}")]
    WrongCage(String, String),
    #[error("the size {stated} is stated, but the grid is {size}x{size}")]
    StatedSize { stated: usize, size: usize },
    #[error("no map of {0} follows this heading")]
    NoMap(&'static str),
    #[error("cage {0} has no sum")]
    NoSum(String),
    #[error("the map has no cage {0}, or it has a sum already")]
    SpareSum(String),
    #[error("the cage at {0} does not have just one sum among its cells")]
    SumsInCage(Cell),
    #[error("these rules came after a pause, when the grid before them had been answered")]
    LateRules,
    #[error(
        "this picture gives no puzzle with one sure solution, and the reading of {0} is in doubt"
    )]
    Illegible(String),
    #[error("the grid runs off the edge of the picture")]
    CutOff,
    #[error(
        "the grid in this picture is {0}x{0}, but only 9x9, 6x6 and 4x4 are read from pictures"
    )]
    PictureSize(usize),
    #[error("this is a variant puzzle, shaded as for the rule `{0}`")]
    Shaded(&'static str),
    #[error("the line is longer than 1 MiB")]
    LineTooLong,
    #[error("a string or puzzle here is longer than 1 MiB, so the rest of the input is not read")]
    ValueTooLong,
    #[error("the nesting is more than 64 deep, so the rest of the input is not read")]
    TooDeep,
    #[error("what opens here is never closed")]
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
    #[error("was taken for a border because it has no digit")]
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
            Self::Variant(_) | Self::UnreadRules(_) | Self::Link(_) | Self::OwnFormat(_) => {
                ErrorKind::Variant
            }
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
            Self::Shaded(_) => ErrorKind::Shaded,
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
            _ => None,
        }
    }

    /// What the user can do about the fault. It is printed after the message.
    pub(crate) fn remedy(&self) -> &'static str {
        match self {
            Self::CellCount { .. } | Self::RowLength { .. } | Self::Misaligned => {
                "look for a missing or extra cell, and write '.' for each blank"
            }
            Self::RowCount { .. } => "look for a missing or extra row",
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
            Self::Shape(_) => "check that the whole puzzle is here and that it is a sudoku",
            Self::Symbol { .. } => "correct it, or name the puzzle's symbols",
            Self::MarksAmongBlanks => "leave one digit, or give every blank cell its marks",
            Self::MarksLength(_) => "look for a missing or extra character",
            Self::MisplacedMark => "if they are nine puzzles, put each on its own line",
            Self::FourOrSixteen => "say which",
            Self::NumbersFromZero => {
                "use one kind of blank and numbers from 1, or name the puzzle's symbols"
            }
            Self::Rounded => "go back to the original file, or import the column as text",
            Self::OnlySolution | Self::EmptyRecord => "fill in the puzzle or delete the record",
            Self::Variant(_) | Self::UnreadRules(_) => {
                "type it as the manual's page on variants shows, if that has its rules"
            }
            Self::Rule(RuleErrorKind::Unknown(_)) => {
                "look for its name in the manual's page on variants"
            }
            Self::Rule(RuleErrorKind::TooLarge(_) | RuleErrorKind::TooMany) | Self::LinkTooLong => {
                "use another solver"
            }
            Self::Rule(_) | Self::StatedSize { .. } | Self::SumsInCage(_) | Self::WrongCage(..) => {
                "compare it with the puzzle"
            }
            Self::ListedCage => "compare it with the puzzle",
            Self::RulesForSeveral => "put each grid with its rules below the other",
            Self::Formula => "write it as `cage 9: r1c1 r1c2` or `greater-than: r1c1 r1c2`",
            Self::JoinedDashes => "write '.' for each blank",
            Self::SpareSum(_) => "compare the sums with the map, where letter case matters",
            Self::NoMap(_) => "write a row of labels for each row of the grid",
            Self::NoSum(_) => "list it under the map as in a=12, or as in a=? if it has none",
            Self::Illegible(_) => {
                "correct the grid as read and solve that, or take a sharper picture"
            }
            Self::CutOff => "take another that shows all of it",
            Self::PictureSize(_) => "type its rows, with '.' for each blank",
            Self::Shaded(_) => "type it as the manual's page on variants shows, or name its rules",
            Self::LateRules => "start the puzzle with a line such as `rules: killer`",
            Self::Given => "correct it, or delete it",
            Self::Encoded(_) | Self::CutLink => {
                "copy it again, from its first character to its last"
            }
            Self::Link(_) | Self::OwnFormat(_) => "use a long f-puzzles link, or type the puzzle",
            Self::SoloSeed => "copy the game ID, which has a colon",
            Self::LineTooLong => "put each puzzle on its own line",
            Self::ValueTooLong | Self::TooDeep => "check that this is a puzzle file",
            Self::Unclosed | Self::Xml(_) => "check whether the file was cut short or edited",
            Self::NoPuzzle | Self::SeveralPuzzles => "give exactly one",
            Self::MarksInGrid => "parse it as a puzzle",
        }
    }
}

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
