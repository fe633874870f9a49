//! What became of each puzzle, and of the whole run.

/// The exit status. The highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    #[default]
    Success = 0,
    /// A puzzle has no solution, or several where one is needed.
    Improper = 1,
    Trouble = 2,
}

/// What became of one puzzle. Scripts depend on the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// Read, and nothing more was asked.
    Read,
    /// Outside the range asked for. It shows only in the summary, like the next.
    LeftOut,
    Made,
    Solved,
    Complete,
    Proper,
    Multiple,
    NoSolution,
    Unproved,
    Timeout,
    Invalid,
}

impl Status {
    const ALL: [Self; 11] = [
        Self::Read,
        Self::LeftOut,
        Self::Made,
        Self::Solved,
        Self::Complete,
        Self::Proper,
        Self::Multiple,
        Self::NoSolution,
        Self::Unproved,
        Self::Timeout,
        Self::Invalid,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::LeftOut => "out of range",
            Self::Made => "made",
            Self::Solved => "solved",
            Self::Complete => "complete",
            Self::Proper => "proper",
            Self::Multiple => "multiple",
            Self::NoSolution => "no-solution",
            Self::Unproved => "unproved",
            Self::Timeout => "timeout",
            Self::Invalid => "invalid",
        }
    }

    /// The value of the field `status`.
    pub(crate) fn field(self) -> Option<&'static str> {
        match self {
            Self::Read => None,
            Self::Made => Some(Self::Solved.name()),
            _ => Some(self.name()),
        }
    }

    /// The exit status, for a command that needs a proper puzzle.
    pub(crate) fn exit(self) -> Exit {
        match self {
            Self::Read
            | Self::LeftOut
            | Self::Made
            | Self::Solved
            | Self::Complete
            | Self::Proper => Exit::Success,
            Self::Multiple | Self::NoSolution => Exit::Improper,
            Self::Unproved | Self::Timeout | Self::Invalid => Exit::Trouble,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Warning {
    Multiple,
    Unproved,
    MoreSolutions,
}

impl Warning {
    pub(crate) const KINDS: [Self; 3] = [Self::Multiple, Self::Unproved, Self::MoreSolutions];

    pub(crate) fn subject(self) -> &'static str {
        match self {
            Self::Multiple => "several solutions",
            Self::Unproved => "solutions not proved unique",
            Self::MoreSolutions => "solutions past the limit",
        }
    }
}

/// The counts of a run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Totals {
    by_status: [u64; Status::ALL.len()],
    pub(crate) skipped_files: u64,
    pub(crate) failed_files: u64,
    pub(crate) exit: Exit,
}

impl Totals {
    #[inline]
    pub(crate) fn count(&mut self, status: Status, exit: Exit) {
        self.by_status[status as usize] += 1;
        self.exit = self.exit.max(exit);
    }

    pub(crate) fn count_failed_file(&mut self) {
        self.failed_files += 1;
        self.exit = Exit::Trouble;
    }

    /// Puzzles, and things that were meant to be.
    pub(crate) fn records(&self) -> u64 {
        self.by_status.iter().sum()
    }

    pub(crate) fn of(&self, status: Status) -> u64 {
        self.by_status[status as usize]
    }

    /// Such as `3 puzzles: 2 solved, 1 invalid; 1 file without puzzles skipped`.
    pub(crate) fn summary(&self) -> String {
        let counted = Status::ALL.into_iter().filter(|&status| self.of(status) > 0);
        let statuses: Vec<_> =
            counted.map(|status| format!("{} {}", self.of(status), status.name())).collect();
        let mut summary = plural(self.records(), "puzzle");
        if !statuses.is_empty() {
            summary += &format!(": {}", statuses.join(", "));
        }
        for (count, fate) in [
            (self.skipped_files, "without puzzles skipped"),
            (self.failed_files, "could not be read or written"),
        ] {
            if count > 0 {
                summary += &format!("; {} {fate}", plural(count, "file"));
            }
        }
        summary
    }
}

pub(crate) fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
