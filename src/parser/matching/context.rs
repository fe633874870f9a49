//! What a reader knows besides its own lines.

use super::found::{CellColumns, Condition, Content, Match, Reason};
use crate::grid::Shape;
use crate::parser::types::{Fault, Layout, ParseError, ReadOptions};

/// The options, and what the input has held so far.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) options: &'a ReadOptions,
    pub(crate) history: History,
}

/// What the input has held so far. It follows from the matches alone.
#[derive(Clone, Copy, Default)]
pub(crate) struct History {
    /// The size of the last certain puzzle, which the next is expected to have too.
    pub(crate) size: Option<usize>,
    /// That puzzle was written on one line.
    pub(crate) is_list_of_lines: bool,
    /// How many lines and values have been text.
    pub(crate) texts: u64,
    pub(crate) columns: Option<CellColumns>,
}

impl History {
    pub(crate) fn add(&mut self, found: &Match) {
        self.columns = found.columns.or(self.columns);
        match &found.content {
            Content::Puzzle(entry, _) if found.is_certain() => {
                (self.size, self.is_list_of_lines) =
                    (Some(found.size), entry.layout == Layout::Line)
            }
            Content::Skipped(Reason::BelongsToPuzzle(_) | Reason::Border) => {}
            // The lines that a general reader has tried have been counted already.
            Content::Skipped(Reason::NearMiss(_)) if found.rows.is_empty() => {}
            Content::Skipped(Reason::OtherValues(count)) => self.texts += count,
            Content::Skipped(_) => self.texts += found.last.abs_diff(found.first) + 1,
            _ => self.texts += u64::from(found.is_empty_record()),
        }
    }

    pub(crate) fn is_at_start(self) -> bool {
        self.size.is_none() && self.texts == 0
    }
}

impl Context<'_> {
    /// Whether 81 digits and dots need no weighing, since the last puzzle was like them.
    pub(crate) fn expects_classic(&self) -> bool {
        self.history.size == Some(Shape::CLASSIC.size()) && self.options.reads_plain_lines()
    }

    /// The match for an input that is broken or past a limit, which matters only if it has puzzles.
    pub(crate) fn breakdown(&self, error: ParseError) -> Match {
        // Much markup is not well-formed, and that is harmless if there is no puzzle in it.
        if self.history.size.is_none() && matches!(error.fault(), Fault::Xml(_)) {
            return Match::near_miss(error.line(), error.line(), error.fault().to_string());
        }
        let condition =
            self.history.size.map_or(Condition::Support("it is no puzzle"), |_| Condition::None);
        Match { condition, size: Shape::CLASSIC.size(), ..Match::invalid(error) }
    }
}
