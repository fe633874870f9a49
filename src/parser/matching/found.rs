//! What a reader has found in some lines of the input.

use std::borrow::Cow;
use std::ops::Range;

use super::declared;
use super::declared::DeclaredRule;
use crate::grid::rules::RuleKind;
use crate::grid::{CLASSIC_CELLS, Cell, Digit, Rule};
use crate::parser::input::Line;
use crate::parser::names::{Meaning, Variants};
use crate::parser::types::{Entry, ErrorKind, Fault, Layout, ParseError, Record};

pub(crate) struct Match {
    /// Its first and last line.
    pub(crate) first: u64,
    pub(crate) last: u64,
    pub(crate) content: Content,
    pub(crate) condition: Condition,
    pub(crate) format: RecordFormat,
    /// The size of grid that it is, or was meant to be. It is 0 if there are no cells.
    pub(crate) size: usize,
    pub(crate) cells: usize,
    /// It has blanks, which a solution does not.
    pub(crate) is_unsolved: bool,
    /// It is laid out like a saved game, so the player's progress may follow.
    pub(crate) starts_game: bool,
    /// It is only the rules of a puzzle, whose givens may have been written before it.
    pub(crate) lacks_givens: bool,
    /// The rows of the block that it was read from, if it was read by their layout.
    pub(crate) rows: Range<usize>,
    /// The index in its line at which it starts, if other values may stand on that line.
    pub(crate) start: Option<usize>,
    pub(crate) columns: Option<CellColumns>,
    /// The fields that it stood among, or for text its words, if those are kept.
    pub(crate) record: Option<Box<Record>>,
}

pub(crate) enum Content {
    Puzzle(Entry, Manner),
    Invalid(ParseError),
    Skipped(Reason),
    /// What the player of the last puzzle did.
    Move(Move),
}

/// How a puzzle was read, in words that follow "a puzzle".
#[derive(Clone)]
pub(crate) enum Manner {
    Plainly(&'static str),
    /// The user is told, since the text itself does not say so.
    Assuming(Cow<'static, str>),
}

impl Manner {
    pub(crate) fn words(&self) -> &str {
        match self {
            Self::Plainly(words) => words,
            Self::Assuming(words) => words,
        }
    }
}

pub(crate) enum Reason {
    Text(Meaning),
    Comment(Meaning),
    /// A line of text or a comment that declares the rules of the puzzles after it.
    Declaration(Vec<DeclaredRule>),
    /// It belongs to a puzzle, as a solution does.
    BelongsToPuzzle(Role),
    /// It has cells, but is no puzzle for this reason.
    NoPuzzle(&'static str),
    /// The same, but it is so like a puzzle that the user is told.
    NearMiss(Cow<'static, str>),
    Border,
    /// So many values of a structure hold no puzzle. They count as lines of text.
    OtherValues(u64),
}

/// What a grid is to the puzzle that it belongs to.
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

#[derive(Clone, Copy)]
pub(crate) enum Move {
    Place(Cell, Digit),
    Erase(Cell, Digit),
}

/// What the rest of the input must hold for a match to become a result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Condition {
    None,
    /// A certain puzzle of its size, or else an input that is mostly records and has little text.
    /// The words say what is doubtful.
    Support(&'static str),
    /// A certain puzzle of its size, or else almost no text. It is for cells whose blanks may be
    /// only zeros, which fill many tables.
    StrongSupport(&'static str),
    /// No other puzzle, and almost no text.
    NoOtherPuzzle,
    /// A record of the same format that has a puzzle, before it or after it.
    SimilarRecord,
    /// Such a record before it, since at the top it would be a header.
    SimilarRecordBefore,
    /// Such a record after it, since at the end it would be a sheet's spare row.
    SimilarRecordAfter,
    /// Such records on both the line before and the line after.
    SimilarRecordAround,
}

/// The form of a record, by which others are known to be in the same list.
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

/// The columns of a table that has no header, and a column for each cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct CellColumns {
    pub(crate) width: usize,
    /// So many columns come before the first cell.
    pub(crate) lead: usize,
    /// More than one line has had these columns, so the first was not itself damaged.
    pub(crate) is_confirmed: bool,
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
        Self {
            first,
            last,
            content,
            condition: Condition::None,
            format: RecordFormat::None,
            size,
            cells: size * size,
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
        let manner = if entry.layout == Layout::Line { "on one line" } else { "in rows" };
        Self::new(entry.line, entry.line, Content::Puzzle(entry, Manner::Plainly(manner)))
    }

    pub(crate) fn invalid(error: ParseError) -> Self {
        Self::new(error.line(), error.line(), Content::Invalid(error))
    }

    /// A puzzle or an error that needs no weighing, since its format says that it is a puzzle.
    pub(crate) fn declared(entry: Result<Entry, ParseError>, manner: &'static str) -> Self {
        entry.map_or_else(Self::invalid, |entry| {
            Self::new(entry.line, entry.line, Content::Puzzle(entry, Manner::Plainly(manner)))
        })
    }

    /// A puzzle that could be read only by assuming what `manner` says.
    pub(crate) fn guess(entry: Entry, last: u64, manner: String) -> Self {
        Self::new(entry.line, last, Content::Puzzle(entry, Manner::Assuming(manner.into())))
    }

    pub(crate) fn skipped(line: u64, reason: Reason) -> Self {
        Self::new(line, line, Content::Skipped(reason))
    }

    /// Lines that are no puzzle, for the reason that `words` give, but are very like one.
    pub(crate) fn near_miss(first: u64, last: u64, words: impl Into<Cow<'static, str>>) -> Self {
        Self::new(first, last, Content::Skipped(Reason::NearMiss(words.into())))
    }

    /// A line that is skipped for this `reason`, unless it declares rules.
    pub(crate) fn text(line: &Line, reason: Reason) -> Self {
        let rules = declared::in_line(line);
        Self::skipped(
            line.number,
            if rules.is_empty() { reason } else { Reason::Declaration(rules) },
        )
    }

    /// Text on this line that mentions variants without declaring them.
    pub(crate) fn hint(variants: Variants, line: u64) -> Self {
        Self::skipped(line, Reason::Comment(Meaning::Hint(variants)))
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

    /// Whether it is a record without a puzzle, which is an error only among similar records.
    pub(crate) fn is_empty_record(&self) -> bool {
        use Condition::*;
        matches!(
            self.condition,
            SimilarRecord | SimilarRecordBefore | SimilarRecordAfter | SimilarRecordAround
        )
    }

    /// Whether it is a puzzle, whole or damaged, on its own evidence.
    pub(crate) fn is_result(&self) -> bool {
        matches!(self.content, Content::Puzzle(..) | Content::Invalid(_)) && !self.is_empty_record()
    }

    /// Whether it is a result that needs nothing from the rest of the input.
    pub(crate) fn is_certain(&self) -> bool {
        self.is_result() && self.condition == Condition::None
    }

    pub(crate) fn is_guess(&self) -> bool {
        matches!(self.content, Content::Puzzle(_, Manner::Assuming(_)))
    }

    /// Whether its cages cover the grid, so that it needs no givens.
    pub(crate) fn is_whole_killer(&self) -> bool {
        self.entry().is_some_and(|entry| {
            let cages = entry.puzzle.rules().iter().filter(|rule| rule.kind == RuleKind::Cage);
            cages.map(|cage| cage.cells.len()).sum::<usize>() == self.cells
        })
    }

    pub(crate) fn is_near_miss(&self) -> bool {
        matches!(self.content, Content::Skipped(Reason::NearMiss(_)))
    }

    pub(crate) fn overlaps(&self, first: u64, last: u64) -> bool {
        self.first <= last && first <= self.last
    }

    /// Whether no other reader could make more of its lines.
    pub(crate) fn owns_lines(&self) -> bool {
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
                        Fault::Encoded(_) | Fault::OnlySolution | Fault::Rounded
                    );
                self.is_certain() && (is_whole_record || is_final)
            }
            Content::Skipped(Reason::BelongsToPuzzle(_)) | Content::Move(_) => true,
            Content::Skipped(_) => false,
        }
    }

    /// Changes the numbers of all its lines.
    pub(crate) fn renumber(&mut self, new_number: impl Fn(u64) -> u64) {
        (self.first, self.last) = (new_number(self.first), new_number(self.last));
        match &mut self.content {
            Content::Puzzle(entry, _) => entry.line = new_number(entry.line),
            Content::Invalid(error) => {
                *error = error.clone().moved_to(new_number(error.line()), error.column())
            }
            Content::Skipped(_) | Content::Move(_) => {}
        }
    }

    pub(crate) fn skip(&mut self, reason: Reason) {
        (self.content, self.condition) = (Content::Skipped(reason), Condition::None);
    }

    /// Adds rules to its puzzle. That the puzzle has few givens is then no reason for doubt.
    pub(crate) fn add_rules(&mut self, rules: Vec<Rule>, place: impl FnOnce(Fault) -> ParseError) {
        let Some(entry) = self.entry_mut().filter(|_| !rules.is_empty()) else { return };
        match entry.puzzle.clone().with_rules(rules) {
            Ok(puzzle) => (entry.puzzle, self.condition) = (puzzle, Condition::None),
            Err(error) => self.content = Content::Invalid(place(Fault::Rule(error.kind))),
        }
    }

    /// Adds the declared rules that need no cells, and makes the puzzle invalid if it lacks any of
    /// the others.
    pub(crate) fn enforce(&mut self, declared: &[DeclaredRule]) {
        let Some(first) = declared.first() else { return };
        let switches = declared.iter().filter_map(DeclaredRule::switch).collect();
        self.add_rules(switches, |fault| first.error.clone().with_fault(fault));
        let Some(entry) = self.entry() else { return };
        if let Some(unmet) = declared.iter().find(|rule| !rule.is_met_by(&entry.puzzle)) {
            self.content = Content::Invalid(unmet.error.clone());
        }
    }
}
