//! The outcome of each puzzle, and of the whole run.

use strum::{IntoStaticStr, VariantArray};
use sudoku::grid::plural;

/// The exit status. A run ends with the highest status that any of its results has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    #[default]
    Success = 0,
    /// A puzzle has no solution, or several where one is needed, or an answer is not right.
    Improper = 1,
    /// Bad usage, unreadable input, unwritable output, or a timeout.
    Error = 2,
}

/// The outcome for one puzzle. Scripts depend on the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Status {
    /// The puzzle was read and written again by `convert`.
    Read,
    /// The rating is outside the requested range. This status and the next three appear only in the
    /// summary.
    #[strum(serialize = "out of range")]
    OutOfRange,
    #[strum(serialize = "left out for having no solution or several")]
    Improper,
    #[strum(serialize = "repeated and left out")]
    Duplicate,
    Made,
    Solved,
    Complete,
    Proper,
    Correct,
    Incomplete,
    Wrong,
    Multiple,
    NoSolution,
    Unproved,
    Timeout,
    Invalid,
}

impl Status {
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn is_name(word: &str) -> bool {
        Self::VARIANTS.iter().any(|status| status.name() == word)
    }

    /// The value of the field `status`.
    pub(crate) fn field_value(self) -> Option<&'static str> {
        let status = if self == Self::Made { Self::Solved } else { self };
        (status != Self::Read).then(|| status.name())
    }

    /// The exit status, for a command that needs a proper puzzle.
    pub(crate) fn exit(self) -> Exit {
        match self {
            Self::Read | Self::OutOfRange | Self::Improper | Self::Duplicate | Self::Made => {
                Exit::Success
            }
            Self::Solved | Self::Complete | Self::Proper | Self::Correct => Exit::Success,
            Self::Multiple | Self::NoSolution | Self::Incomplete | Self::Wrong => Exit::Improper,
            Self::Unproved | Self::Timeout | Self::Invalid => Exit::Error,
        }
    }
}

/// The kind of a message on standard error.
#[derive(Clone, Copy)]
pub(crate) enum MessageKind {
    Error(Status),
    Warning(Warning),
    /// A message that the user asked for, or that explains an error. It is always shown.
    Explanation,
}

/// The kind of a warning. The summary uses these names when it counts warnings that were not shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
pub(crate) enum Warning {
    #[strum(serialize = "warnings about several solutions")]
    Multiple,
    #[strum(serialize = "warnings about unproved solutions")]
    Unproved,
    #[strum(serialize = "warnings about reaching --limit")]
    MoreSolutions,
    #[strum(serialize = "warnings about changed files")]
    Changed,
    #[strum(serialize = "warnings about the input")]
    Reading,
    #[strum(serialize = "notes on how the input was read")]
    Assumed,
    #[strum(serialize = "warnings about puzzles with no solution or several")]
    Improper,
    #[strum(serialize = "notes about slow hints")]
    SlowHint,
    #[strum(serialize = "warnings about captions")]
    Caption,
}

/// The counts of a run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Totals {
    by_status: [u64; Status::VARIANTS.len()],
    pub(crate) skipped_files: u64,
    pub(crate) skipped_pictures: u64,
    pub(crate) failed_files: u64,
    pub(crate) exit: Exit,
}

impl Totals {
    #[inline]
    pub(crate) fn count(&mut self, status: Status, exit: Exit, puzzles: u64) {
        self.by_status[status as usize] += puzzles;
        // An unconditional store would make each result wait for the one before it.
        if exit > self.exit {
            self.exit = exit;
        }
    }

    pub(crate) fn count_failed_file(&mut self) {
        self.failed_files += 1;
        self.exit = Exit::Error;
    }

    /// The number of puzzles, including invalid ones.
    pub(crate) fn puzzles(&self) -> u64 {
        self.by_status.iter().sum()
    }

    pub(crate) fn with_status(&self, status: Status) -> u64 {
        self.by_status[status as usize]
    }

    /// The summary line, such as `3 puzzles: 2 solved, 1 invalid; 1 file without puzzles skipped`.
    pub(crate) fn summary(&self) -> String {
        let mut summary = plural(self.puzzles(), "puzzle");
        let counted = Status::VARIANTS.iter().zip(self.by_status).filter(|&(_, count)| count > 0);
        for (index, (status, count)) in counted.enumerate() {
            summary += &format!("{} {count} {}", if index == 0 { ':' } else { ',' }, status.name());
        }
        let files = [
            (self.skipped_files, "file", "without puzzles skipped"),
            (self.skipped_pictures, "picture", "skipped (add --pictures to read pictures)"),
            (self.failed_files, "file", "could not be read or written"),
        ];
        for (count, noun, outcome) in files.into_iter().filter(|&(count, ..)| count > 0) {
            summary += &format!("; {} {outcome}", plural(count, noun));
        }
        summary
    }
}
