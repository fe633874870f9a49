//! What a reader has found in some lines of the input.

use std::borrow::Cow;
use std::ops::Range;

use super::declared;
use super::declared::DeclaredRule;
use crate::grid::rules::RuleKind;
use crate::grid::{CLASSIC_CELLS, Move, Rule};
use crate::parser::input::Line;
use crate::parser::names::{Meaning, Variants};
use crate::parser::types::{Entry, ErrorKind, Fault, Layout, ParseError, Record};

/// A range of lines and what was recognised in it: a puzzle, an error, or something to skip.
pub(crate) struct Match {
    /// The number of the first line.
    pub(crate) first: u64,
    /// The number of the last line.
    pub(crate) last: u64,
    pub(crate) content: Content,
    pub(crate) condition: Condition,
    pub(crate) format: RecordFormat,
    /// The size that the grid has, or was meant to have. It is 0 if there are no cells. For
    /// overlapping grids, it is the width of their canvas.
    pub(crate) size: usize,
    /// How many cells were found.
    pub(crate) cells: usize,
    /// Whether the grid has blanks, and so is not a solution.
    pub(crate) is_unsolved: bool,
    /// Whether the grid is laid out like a saved game, so that the player's progress may follow.
    pub(crate) starts_game: bool,
    /// Whether the match has only the rules of a puzzle, whose givens may have been written
    /// earlier.
    pub(crate) lacks_givens: bool,
    /// The rows of the block that the match was read from. The range is empty unless it was
    /// recognised by their layout.
    pub(crate) rows: Range<usize>,
    /// The byte offset of the match in its line, if that line may hold other values too.
    pub(crate) start: Option<usize>,
    pub(crate) columns: Option<CellColumns>,
    /// If records are kept, the fields around the match. For a line of text, that text as a label.
    pub(crate) record: Option<Box<Record>>,
}

/// What a match was recognised as.
pub(crate) enum Content {
    Puzzle(Entry, ReadingMethod),
    Invalid(ParseError),
    Skipped(SkipReason),
    /// A move that a player made in the last puzzle.
    Move(Move),
}

/// How a puzzle was read, as a phrase that follows the words "a puzzle" in a note.
#[derive(Clone)]
pub(crate) enum ReadingMethod {
    /// The text can be read in only this way.
    Direct(&'static str),
    /// The reading rests on an assumption, which is reported to the user.
    Assumed(Cow<'static, str>),
}

impl ReadingMethod {
    pub(crate) fn words(&self) -> &str {
        match self {
            Self::Direct(words) => words,
            Self::Assumed(words) => words,
        }
    }
}

/// Why some lines are skipped.
pub(crate) enum SkipReason {
    Text(Meaning),
    Comment(Meaning),
    /// A line of text or a comment that declares the rules of the puzzles after it.
    Declaration(Vec<DeclaredRule>),
    /// A grid that belongs to a puzzle, such as its solution.
    BelongsToPuzzle(Role),
    /// Cells that are not a puzzle, with the reason.
    NoPuzzle(&'static str),
    /// Cells that are not a puzzle, but look so much like one that the user is warned.
    NearMiss(Cow<'static, str>),
    Border,
    /// This many values in a tree hold no puzzle. They count as lines of text.
    OtherValues(u64),
}

/// How a grid relates to the puzzle that it belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Solution,
    Answer,
    Progress,
    Copy,
    EmptyGrid,
    Mask,
    GivensOfVariant,
    Id,
    Container,
}

/// What the rest of the input must hold for a match to become a result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Condition {
    None,
    /// A certain puzzle of the same size, or else an input that is mostly records and has little
    /// text. The string says why the match is doubtful.
    Support(&'static str),
    /// A certain puzzle of the same size, or else almost no text. This is for cells whose blanks
    /// may all be zeros, as in many tables of numbers.
    StrongSupport(&'static str),
    /// No other puzzle, and almost no text.
    NoOtherPuzzle,
    /// A record of the same format that has a puzzle, before it or after it.
    SimilarRecord,
    /// A similar record before the match, which would be a header if it came first.
    SimilarRecordBefore,
    /// A similar record after the match, which would be a sheet's unused row if it came last.
    SimilarRecordAfter,
    /// Similar records on both the line before and the line after.
    SimilarRecordAround,
}

/// The format of a record. Records with the same format are taken to be in the same list.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum RecordFormat {
    #[default]
    None,
    Line {
        delimiter: u8,
        fields: usize,
    },
    /// A line so damaged that it may have had any fields.
    AnyLine,
    /// A hash of how an object starts.
    Object(u64),
}

/// The layout of a table that has a column for each cell, but no header.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct CellColumns {
    pub(crate) width: usize,
    /// How many columns come before the first cell.
    pub(crate) lead: usize,
    /// More than one line has had these columns, so the first was not itself damaged.
    pub(crate) is_confirmed: bool,
}

impl RecordFormat {
    pub(crate) const PLAIN_LINE: Self = Self::Line { delimiter: b'\n', fields: 1 };

    /// Whether records of these two formats could be in the same list.
    pub(crate) fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::AnyLine, Self::Line { .. }) | (Self::Line { .. }, Self::AnyLine) => true,
            // A row with a column for each cell has fewer if it is cut short.
            (
                Self::Line { delimiter, fields },
                Self::Line { delimiter: other, fields: other_fields },
            ) if fields.max(other_fields) >= CLASSIC_CELLS => delimiter == other,
            _ => self == other && self != Self::None,
        }
    }
}

impl Match {
    pub(crate) fn new(first: u64, last: u64, content: Content) -> Self {
        let (size, cells, is_unsolved) = match &content {
            Content::Puzzle(entry, _) => {
                let givens = entry.puzzle.givens();
                (givens.shape().width(), givens.as_bytes().len(), !givens.is_full())
            }
            content => (0, 0, matches!(content, Content::Invalid(_))),
        };
        Self {
            first,
            last,
            content,
            condition: Condition::None,
            format: RecordFormat::None,
            size,
            cells,
            is_unsolved,
            starts_game: false,
            lacks_givens: false,
            rows: 0..0,
            start: None,
            columns: None,
            record: None,
        }
    }

    /// A puzzle that is beyond doubt.
    pub(crate) fn puzzle(entry: Entry) -> Self {
        let method = if entry.layout == Layout::Line { "on one line" } else { "in rows" };
        Self::new(entry.line, entry.line, Content::Puzzle(entry, ReadingMethod::Direct(method)))
    }

    pub(crate) fn invalid(error: ParseError) -> Self {
        Self::new(error.line(), error.line(), Content::Invalid(error))
    }

    /// A puzzle or an error that needs no evidence, because its format says that it is a puzzle.
    pub(crate) fn declared(entry: Result<Entry, ParseError>, method: &'static str) -> Self {
        entry.map_or_else(Self::invalid, |entry| {
            Self::new(entry.line, entry.line, Content::Puzzle(entry, ReadingMethod::Direct(method)))
        })
    }

    /// A puzzle that could be read only by assuming what `method` says.
    pub(crate) fn guess(entry: Entry, last: u64, method: String) -> Self {
        Self::new(entry.line, last, Content::Puzzle(entry, ReadingMethod::Assumed(method.into())))
    }

    pub(crate) fn skipped(line: u64, reason: SkipReason) -> Self {
        Self::new(line, line, Content::Skipped(reason))
    }

    /// Lines that look very much like a puzzle but are not one. `message` says why.
    pub(crate) fn near_miss(first: u64, last: u64, message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(first, last, Content::Skipped(SkipReason::NearMiss(message.into())))
    }

    /// A line that is skipped for this `reason`, unless it declares rules.
    pub(crate) fn text(line: &Line, reason: SkipReason) -> Self {
        let rules = declared::in_line(line);
        Self::skipped(
            line.number,
            if rules.is_empty() { reason } else { SkipReason::Declaration(rules) },
        )
    }

    /// Text on this line that mentions variants without declaring them.
    pub(crate) fn hint(variants: Variants, line: u64) -> Self {
        Self::skipped(line, SkipReason::Comment(Meaning::Hint(variants)))
    }

    pub(crate) fn entry(&self) -> Option<&Entry> {
        if let Content::Puzzle(entry, _) = &self.content { Some(entry) } else { None }
    }

    pub(crate) fn entry_mut(&mut self) -> Option<&mut Entry> {
        if let Content::Puzzle(entry, _) = &mut self.content { Some(entry) } else { None }
    }

    pub(crate) fn fault(&self) -> Option<&Fault> {
        if let Content::Invalid(error) = &self.content { Some(error.fault()) } else { None }
    }

    /// Whether this is a record without a puzzle, which is an error only among similar records.
    pub(crate) fn is_empty_record(&self) -> bool {
        use Condition::*;
        matches!(
            self.condition,
            SimilarRecord | SimilarRecordBefore | SimilarRecordAfter | SimilarRecordAround
        )
    }

    /// Whether this is a puzzle, valid or damaged, as opposed to an empty record or skipped lines.
    pub(crate) fn is_result(&self) -> bool {
        matches!(self.content, Content::Puzzle(..) | Content::Invalid(_)) && !self.is_empty_record()
    }

    /// Whether this is a result that needs no support from the rest of the input.
    pub(crate) fn is_certain(&self) -> bool {
        self.is_result() && self.condition == Condition::None
    }

    pub(crate) fn is_guess(&self) -> bool {
        matches!(self.content, Content::Puzzle(_, ReadingMethod::Assumed(_)))
    }

    /// Whether the puzzle's cages cover the grid, so that it needs no givens.
    pub(crate) fn is_whole_killer(&self) -> bool {
        self.entry().is_some_and(|entry| {
            let cages = entry.puzzle.rules().iter().filter(|rule| rule.kind == RuleKind::CAGE);
            cages.map(|cage| cage.cells.len()).sum::<usize>() == self.cells
        })
    }

    pub(crate) fn is_near_miss(&self) -> bool {
        matches!(self.content, Content::Skipped(SkipReason::NearMiss(_)))
    }

    pub(crate) fn overlaps(&self, first: u64, last: u64) -> bool {
        self.first <= last && first <= self.last
    }

    /// Whether the match is final, so that the fallback readers need not try its lines.
    pub(crate) fn is_final(&self) -> bool {
        match &self.content {
            Content::Puzzle(..) => self.is_certain(),
            Content::Invalid(error) => {
                let is_whole_record = matches!(
                    self.format,
                    RecordFormat::Object(_) | RecordFormat::Line { fields: CLASSIC_CELLS.., .. }
                );
                let is_final = matches!(error.kind(), ErrorKind::Variant | ErrorKind::Rule)
                    || matches!(
                        error.fault(),
                        Fault::Encoded(_)
                            | Fault::OnlySolution
                            | Fault::Rounded
                            | Fault::Overlapping(..)
                    );
                self.is_certain() && (is_whole_record || is_final)
            }
            Content::Skipped(SkipReason::BelongsToPuzzle(_)) | Content::Move(_) => true,
            Content::Skipped(_) => false,
        }
    }

    /// Changes the numbers of all its lines.
    pub(crate) fn renumber(&mut self, new_number: impl Fn(u64) -> u64) {
        (self.first, self.last) = (new_number(self.first), new_number(self.last));
        match &mut self.content {
            Content::Puzzle(entry, _) => entry.line = new_number(entry.line),
            Content::Invalid(error) => error.renumber(&new_number),
            Content::Skipped(_) | Content::Move(_) => {}
        }
    }

    pub(crate) fn skip(&mut self, reason: SkipReason) {
        self.content = Content::Skipped(reason);
        self.condition = Condition::None;
    }

    /// Adds rules to the puzzle, and makes the match certain, since a variant may have few givens.
    /// If the rules do not fit, the match becomes the error that `make_error` returns.
    pub(crate) fn add_rules(
        &mut self,
        rules: Vec<Rule>,
        make_error: impl FnOnce(Fault) -> ParseError,
    ) {
        let Some(entry) = self.entry_mut().filter(|_| !rules.is_empty()) else { return };
        match entry.puzzle.clone().with_rules(rules) {
            Ok(puzzle) => {
                entry.puzzle = puzzle;
                self.condition = Condition::None;
            }
            Err(error) => self.content = Content::Invalid(make_error(Fault::Rule(error.kind))),
        }
    }

    /// Adds the declared rules that need no cells, and makes the puzzle invalid if it lacks any of
    /// the others.
    pub(crate) fn enforce(&mut self, declared: &[DeclaredRule]) {
        let Some(first) = declared.first() else { return };
        let global_rules = declared.iter().filter_map(DeclaredRule::global_rule).collect();
        self.add_rules(global_rules, |fault| first.error.clone().with_fault(fault));
        let Some(entry) = self.entry() else { return };
        if let Some(unmet) = declared.iter().find(|rule| !rule.is_met_by(&entry.puzzle)) {
            self.content = Content::Invalid(unmet.error.clone());
        }
    }
}
