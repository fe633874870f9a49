//! What can go wrong in reading, and where.

use std::io;

use super::source::characters::characters;
use crate::grid::ShapeError;

/// Why an input, or one record in it, could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Something looks like a puzzle but is not one. Reading goes on after it.
    #[error(transparent)]
    Invalid(#[from] ParseError),
    /// The input holds nothing like a puzzle. The text says what it is, and what to do instead.
    #[error("{0}")]
    NoPuzzle(&'static str),
    /// The input could not be read to its end.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Text that looks like a puzzle but is not one, with its place. It prints as its cause and remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}; {}", .0.fault, .0.fault.remedy())]
pub struct ParseError(Box<Details>);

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
    /// [`ReadOptions::alphabet`]: super::ReadOptions::alphabet
    Symbol,
    /// Pencil marks are damaged, or stand where there can be none.
    Marks,
    /// The lines fit two sizes of grid. [`ReadOptions::shape`] settles which.
    ///
    /// [`ReadOptions::shape`]: super::ReadOptions::shape
    AmbiguousSize,
    /// The text can be read in several ways, and must be changed to say which.
    Ambiguous,
    /// There is no puzzle where there should be one.
    Missing,
    /// There are several puzzles where there should be one.
    Several,
    /// The puzzle has rules that cannot be kept.
    Variant,
    /// A line is too long to hold. Reading goes on at the next.
    TooLong,
    /// The input is cut short, broken or past a limit, and the rest of it is not read.
    Unfinished,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    fault: Fault,
    line: u64,
    column: usize,
    excerpt: String,
    marker: usize,
}

impl ParseError {
    /// What is wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.fault.kind()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The column, in characters counted from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The text around the place, free of control characters, and how many of its characters
    /// come before the place.
    pub fn excerpt(&self) -> (&str, usize) {
        (&self.0.excerpt, self.0.marker)
    }

    pub(crate) fn is_past_limit(&self) -> bool {
        matches!(self.0.fault, Fault::TooDeep | Fault::ValueTooLong)
    }
}

/// A piece of the input, and where it starts.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) line: u64,
    /// The characters on the line before this piece.
    pub(crate) indent: usize,
}

impl<'a> Span<'a> {
    /// The most characters that an excerpt shows on either side of the place.
    const CONTEXT: usize = 90;

    pub(crate) fn new(bytes: &'a [u8], line: u64) -> Self {
        Self { bytes, line, indent: 0 }
    }

    /// What follows the first `skipped` bytes.
    pub(crate) fn after(self, skipped: usize) -> Self {
        let (before, bytes) = self.bytes.split_at(skipped);
        let characters = before.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        Self { bytes, line: self.line, indent: self.indent + characters }
    }

    /// An error at the character with this index.
    pub(crate) fn error(self, index: usize, fault: Fault) -> ParseError {
        let text: Vec<char> = characters(self.bytes).take(index + Self::CONTEXT).collect();
        let (before, rest) = text.split_at(index.min(text.len()));
        let line_start = before.iter().rposition(|&c| c == '\n').map_or(0, |newline| newline + 1);
        let line = self.line + before.iter().filter(|&&c| c == '\n').count() as u64;
        let column = if line_start == 0 { self.indent } else { 0 } + before.len() - line_start + 1;
        let before = &before[line_start.max(before.len().saturating_sub(Self::CONTEXT))..];
        let shown = before.iter().chain(rest.iter().take_while(|&&c| c != '\n'));
        let printable = |&c: &char| match c {
            '\t' => ' ',
            _ if c.is_control() => char::REPLACEMENT_CHARACTER,
            _ => c,
        };
        let excerpt = shown.map(printable).collect();
        ParseError(Box::new(Details { fault, line, column, excerpt, marker: before.len() }))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the puzzle has {found} cells, but a {size}x{size} grid has {}", size * size)]
    CellCount { found: usize, size: usize },
    #[error("this row has {found} cells, but the grid's other rows have {expected}")]
    RowLength { found: usize, expected: usize },
    #[error("the grid has {found} {}, but its rows have {size} cells", if *found == 1 { "row" } else { "rows" })]
    RowCount { found: usize, size: usize },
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
    #[error("this is a variant puzzle, with {0}")]
    Variant(&'static str),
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

impl Fault {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::CellCount { .. } | Self::RowLength { .. } => ErrorKind::CellCount,
            Self::RowCount { .. } | Self::RunOfRows { .. } => ErrorKind::RowCount,
            Self::Shape(_) => ErrorKind::Size,
            Self::Symbol { .. } => ErrorKind::Symbol,
            Self::MarksAmongBlanks
            | Self::MisplacedMark
            | Self::MarksLength(_)
            | Self::MarksInGrid => ErrorKind::Marks,
            Self::FourOrSixteen => ErrorKind::AmbiguousSize,
            Self::EndlessRun | Self::EmptyRows { .. } | Self::NumbersFromZero => {
                ErrorKind::Ambiguous
            }
            Self::Rounded | Self::OnlySolution | Self::NoPuzzle => ErrorKind::Missing,
            Self::SeveralPuzzles => ErrorKind::Several,
            Self::Variant(_) => ErrorKind::Variant,
            Self::LineTooLong => ErrorKind::TooLong,
            Self::ValueTooLong | Self::TooDeep | Self::Unclosed | Self::Xml(_) => {
                ErrorKind::Unfinished
            }
        }
    }

    fn remedy(&self) -> &'static str {
        match self {
            Self::CellCount { .. } | Self::RowLength { .. } => {
                "look for a missing or extra cell, and write '.' for each blank"
            }
            Self::RowCount { .. } => "look for a missing or extra row",
            Self::RunOfRows { .. } => {
                "look for a missing or extra row, or put a blank line between grids"
            }
            Self::EndlessRun => "put a blank line between grids",
            Self::EmptyRows { .. } => {
                "delete the spare rows, or write '.' in the grid's empty cells"
            }
            Self::Shape(_) => "check that the whole puzzle is here and that it is a sudoku",
            Self::Symbol { .. } => "correct it, or name the puzzle's symbols",
            Self::MarksAmongBlanks => "leave one digit, or give every blank cell its marks",
            Self::MarksLength(_) => "look for a missing or extra character",
            Self::MisplacedMark => "if they are nine puzzles, put each on its own line",
            Self::FourOrSixteen => "say which",
            Self::NumbersFromZero => "use one kind of blank, and numbers from 1",
            Self::Rounded => "go back to the original file, or import the column as text",
            Self::OnlySolution => "fill in the puzzle or delete the record",
            Self::Variant(_) => {
                "only classic sudoku can be solved, so use a solver for that variant"
            }
            Self::LineTooLong => "put each puzzle on its own line",
            Self::ValueTooLong | Self::TooDeep => "check that this is a puzzle file",
            Self::Unclosed | Self::Xml(_) => "check whether the file was cut short or edited",
            Self::NoPuzzle | Self::SeveralPuzzles => "give exactly one",
            Self::MarksInGrid => "parse it as a puzzle",
        }
    }
}
