//! What a reader knows besides its own lines.

use super::found::{CellColumns, Condition, Content, Match, SkipReason};
use crate::grid::Shape;
use crate::parser::types::{Fault, Layout, ParseError, ReadOptions};

/// The options, and what the input has held so far.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) options: &'a ReadOptions,
    pub(crate) history: History,
}

/// A summary of the input so far, computed from the matches alone.
#[derive(Clone, Copy, Default)]
pub(crate) struct History {
    /// The size of the last certain puzzle, which the next is expected to have too.
    pub(crate) size: Option<usize>,
    /// Whether that puzzle was written on one line.
    pub(crate) is_list_of_lines: bool,
    /// How many lines and values have been text.
    pub(crate) text_lines: u64,
    /// The layout of the last headerless table that had a column for each cell.
    pub(crate) columns: Option<CellColumns>,
}

impl History {
    pub(crate) fn add(&mut self, found: &Match) {
        self.columns = found.columns.or(self.columns);
        match &found.content {
            Content::Puzzle(entry, _) if found.is_certain() => {
                self.size = Some(found.size);
                self.is_list_of_lines = entry.layout == Layout::Line;
            }
            Content::Skipped(SkipReason::BelongsToPuzzle(_) | SkipReason::Border) => {}
            // The lines that a fallback reader has tried have been counted already.
            Content::Skipped(SkipReason::NearMiss(_)) if found.rows.is_empty() => {}
            Content::Skipped(SkipReason::OtherValues(count)) => self.text_lines += count,
            Content::Skipped(_) => self.text_lines += found.last.abs_diff(found.first) + 1,
            _ => self.text_lines += u64::from(found.is_empty_record()),
        }
    }

    pub(crate) fn is_at_start(self) -> bool {
        self.size.is_none() && self.text_lines == 0
    }
}

impl Context<'_> {
    /// Whether 81 digits and dots can be accepted without evidence, because the last puzzle was
    /// 9x9.
    pub(crate) fn expects_classic(&self) -> bool {
        self.history.size == Some(Shape::CLASSIC.size()) && self.options.reads_plain_lines()
    }

    /// The match for an error that ends the input, which is broken or past a limit. The error
    /// matters only if the input has puzzles.
    pub(crate) fn match_for_fatal_error(&self, error: ParseError) -> Match {
        // Much markup is not well-formed, and that is harmless if there is no puzzle in it.
        if self.history.size.is_none() && matches!(error.fault(), Fault::Xml(_)) {
            return Match::near_miss(error.line(), error.line(), error.fault().to_string());
        }
        let condition =
            self.history.size.map_or(Condition::Support("it is not a puzzle"), |_| Condition::None);
        Match { condition, size: Shape::CLASSIC.size(), ..Match::invalid(error) }
    }
}
