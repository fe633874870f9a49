//! What the judge has decided about a stretch of the input.

use std::borrow::Cow;

use super::declared;
use super::declared::DeclaredRule;
use super::role::Role;
use crate::grid::{CLASSIC_CELLS, Cell, Digit};
use crate::parser::input::Line;
use crate::parser::names::Meaning;
use crate::parser::types::{Entry, ErrorKind, Fault, Layout, ParseError, Record};

pub(crate) struct Match {
    /// Its first and last line.
    pub(crate) first: u64,
    pub(crate) last: u64,
    pub(crate) content: Content,
    pub(crate) condition: Condition,
    pub(crate) format: RecordFormat,
    /// The size of grid that it is, or was meant to be; 0 if it has no cells.
    pub(crate) size: usize,
    pub(crate) cells: usize,
    /// It has blanks as a puzzle has, and a solution has not.
    pub(crate) is_unsolved: bool,
    /// It is laid out like a saved game, so the player's progress may follow.
    pub(crate) starts_game: bool,
    /// The fields that it stood among, or for text its words, if those are kept.
    pub(crate) record: Option<Box<Record>>,
}

pub(crate) enum Content {
    Puzzle(Entry, How),
    Invalid(ParseError),
    Skipped(Reason),
    /// What the player of the last puzzle did.
    Move(Move),
}

/// How a puzzle was read, in words that follow "a puzzle".
pub(crate) enum How {
    Plainly(&'static str),
    /// The user is told, since the text itself does not say so.
    Assuming(Cow<'static, str>),
}

impl How {
    pub(crate) fn of(layout: Layout) -> Self {
        Self::Plainly(if layout == Layout::Line { "on one line" } else { "in rows" })
    }
}

pub(crate) enum Reason {
    Text(Meaning),
    Comment(Meaning),
    /// A line of text or a comment that declares the rules of the puzzles after it.
    Declaration(Vec<DeclaredRule>),
    /// It belongs to a puzzle, as its solution, say.
    Beside(Role),
    /// It has cells, but is no puzzle for this reason.
    Unlike(&'static str),
    /// The same, but it comes so near that the user is told.
    NearMiss(Cow<'static, str>),
}

#[derive(Clone, Copy)]
pub(crate) enum Move {
    Place(Cell, Digit),
    Erase(Cell, Digit),
}

/// What the rest of the input must hold for a verdict to stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Condition {
    None,
    /// A sure puzzle of its size, or else an input that is mostly records and has little text. The
    /// words say what is doubtful.
    Support(&'static str),
    /// A sure puzzle of its size, or else next to no text at all. It is for cells whose blanks may
    /// be only noughts, which fill many a table.
    StrongSupport(&'static str),
    /// No other puzzle, and next to no text.
    NoOtherPuzzle,
    /// A record with a like format and a puzzle, before it or after it.
    SimilarRecord,
    /// Such a record before it, since at the top it would be a header.
    SimilarRecordBefore,
    /// Such a record after it, since at the end it would be a sheet's spare row.
    SimilarRecordAfter,
    /// Such records on both the line before and the line after.
    SimilarRecordAround,
}

/// A record's form, by which others are known to be of the same list.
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
    /// A digest of how an object starts.
    Object(u64),
}

impl RecordFormat {
    pub(crate) const PLAIN_LINE: Self = Self::Line { delimiter: b'\n', fields: 1 };

    pub(crate) fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::AnyLine, Self::Line { .. }) | (Self::Line { .. }, Self::AnyLine) => true,
            // A row with a column for each cell has fewer if it is cut short.
            (Self::Line { delimiter, fields }, Self::Line { delimiter: other, fields: more })
                if fields.max(more) >= CLASSIC_CELLS =>
            {
                delimiter == other
            }
            _ => self == other && self != Self::None,
        }
    }
}

impl Match {
    pub(crate) fn new(first: u64, last: u64, content: Content) -> Self {
        let (size, is_unsolved) = match &content {
            Content::Puzzle(entry, _) => {
                (entry.puzzle.shape().size(), !entry.puzzle.givens().is_full())
            }
            content => (0, matches!(content, Content::Invalid(_))),
        };
        let (condition, format, cells) = (Condition::None, RecordFormat::None, size * size);
        Self {
            first,
            last,
            content,
            condition,
            format,
            size,
            cells,
            is_unsolved,
            starts_game: false,
            record: None,
        }
    }

    pub(crate) fn refusal(error: ParseError) -> Self {
        Self::new(error.line(), error.line(), Content::Invalid(error))
    }

    /// A puzzle or a refusal that needs no weighing, since its format says that it is meant as one.
    pub(crate) fn declared(entry: Result<Entry, ParseError>, how: &'static str) -> Self {
        let read = |it: Entry| Self::new(it.line, it.line, Content::Puzzle(it, How::Plainly(how)));
        entry.map_or_else(Self::refusal, read)
    }

    /// A line that is passed over for this `reason`, unless it declares rules.
    pub(crate) fn passing(line: &Line, reason: Reason) -> Self {
        let claims = declared::of_line(line);
        let reason = if claims.is_empty() { reason } else { Reason::Declaration(claims) };
        Self::new(line.number, line.number, Content::Skipped(reason))
    }

    /// Text on this line that mentions a variant without declaring it.
    pub(crate) fn hint(variant: &'static str, line: u64) -> Self {
        Self::new(line, line, Content::Skipped(Reason::Comment(Meaning::Hint(variant))))
    }

    /// A puzzle that could be read only by assuming what `how` says.
    pub(crate) fn guess(entry: Entry, last: u64, how: String) -> Self {
        Self::new(entry.line, last, Content::Puzzle(entry, How::Assuming(how.into())))
    }

    /// A record without a puzzle. It is an error only among like records, and elsewhere mere text.
    pub(crate) fn empty_record(
        error: ParseError,
        format: RecordFormat,
        condition: Condition,
    ) -> Self {
        Self { format, condition, ..Self::refusal(error) }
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

    pub(crate) fn is_empty_record(&self) -> bool {
        matches!(
            self.condition,
            Condition::SimilarRecord
                | Condition::SimilarRecordBefore
                | Condition::SimilarRecordAfter
                | Condition::SimilarRecordAround
        )
    }

    /// Whether it is a puzzle, whole or damaged, on its own evidence.
    pub(crate) fn is_result(&self) -> bool {
        matches!(self.content, Content::Puzzle(..) | Content::Invalid(_)) && !self.is_empty_record()
    }

    /// Whether it was skipped, but came so near to a puzzle that the user is told.
    pub(crate) fn is_near_miss(&self) -> bool {
        matches!(self.content, Content::Skipped(Reason::NearMiss(_)))
    }

    /// Whether it is a result that needs nothing from the rest of the input.
    pub(crate) fn is_sure(&self) -> bool {
        self.is_result() && self.condition == Condition::None
    }

    /// Whether its lines are accounted for, so that no other reader may have them.
    pub(crate) fn owns_lines(&self) -> bool {
        match self.content {
            Content::Puzzle(..) => self.is_sure(),
            Content::Invalid(_) => self.is_sure() && self.is_certain_refusal(),
            Content::Skipped(Reason::Beside(_)) | Content::Move(_) => true,
            Content::Skipped(_) => false,
        }
    }

    /// Whether no other way to read its cells could make them a classic puzzle.
    fn is_certain_refusal(&self) -> bool {
        matches!(
            self.format,
            RecordFormat::Object(_) | RecordFormat::Line { fields: CLASSIC_CELLS.., .. }
        ) || matches!(self.fault(), Some(Fault::Encoded(_) | Fault::OnlySolution | Fault::Rounded))
            || self
                .fault()
                .is_some_and(|it| matches!(it.kind(), ErrorKind::Variant | ErrorKind::Rule))
    }

    pub(crate) fn skip(&mut self, reason: Reason) {
        (self.content, self.condition) = (Content::Skipped(reason), Condition::None);
    }
}
