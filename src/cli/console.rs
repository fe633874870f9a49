//! Remarks on standard error: errors, warnings, progress and the summary.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use sudoku::parser::{ErrorKind, ParseError};

use super::flags::OutputFlags;
use super::progress::Progress;
use super::status::Totals;

/// Warnings of one kind stop after this many.
pub(super) const MOST_WARNINGS: u64 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Warning {
    Multiple,
    Unproved,
    MoreSolutions,
}

impl Warning {
    pub(super) const KINDS: [Self; 3] = [Self::Multiple, Self::Unproved, Self::MoreSolutions];

    fn subject(self) -> &'static str {
        match self {
            Self::Multiple => "several solutions",
            Self::Unproved => "solutions not proved unique",
            Self::MoreSolutions => "solutions past the limit",
        }
    }
}

/// A message, with its line end. One that is no warning is an error.
pub(super) struct Remark {
    pub(super) warning: Option<Warning>,
    pub(super) text: String,
}

/// Writes to standard error. If that fails there is nobody to tell.
pub(super) fn say(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// The text with its control characters spelled out, so that a terminal does not obey them.
pub(super) fn printable(text: &str) -> Cow<'_, str> {
    let is_harmful =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_harmful) {
        return text.into();
    }
    text.chars()
        .map(|c| if is_harmful(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

pub(super) fn describe_failure(error: &anyhow::Error) -> String {
    format!("sudoku: {}\n", printable(&format!("{error:#}")))
}

/// The cause and remedy of bad input, with the flag for it if there is one.
pub(super) fn cause(error: &ParseError) -> String {
    let flag = match error.kind() {
        ErrorKind::Symbol => " with --alphabet",
        ErrorKind::AmbiguousSize => " with --box 2x2 or --box 4x4",
        _ => "",
    };
    format!("{error}{flag}")
}

/// The place and cause of bad input, then the offending line with a marker under the place.
pub(super) fn describe(source: &str, error: &ParseError) -> String {
    let mut text =
        format!("{source}:{}:{}: invalid: {}\n", error.line(), error.column(), cause(error));
    let (excerpt, marker) = error.excerpt();
    if !excerpt.is_empty() {
        text += &format!("    {}\n    {:marker$}^\n", printable(excerpt), "");
    }
    text
}

pub(super) struct Console {
    quiet: bool,
    stats: bool,
    start: Instant,
    warnings_shown: [u64; Warning::KINDS.len()],
    warnings_due: [u64; Warning::KINDS.len()],
    pub(super) progress: Progress,
}

impl Console {
    pub(super) fn new(flags: &OutputFlags) -> Self {
        let shows_progress = !flags.quiet && io::stderr().is_terminal();
        Self {
            quiet: flags.quiet,
            stats: flags.stats,
            start: Instant::now(),
            warnings_shown: Default::default(),
            warnings_due: Default::default(),
            progress: if shows_progress { Progress::start() } else { Progress::default() },
        }
    }

    /// The text of a remark, unless it is a warning that is not wanted.
    pub(super) fn admit(&mut self, remark: Remark) -> Option<String> {
        let Some(warning) = remark.warning else { return Some(remark.text) };
        let shown = &mut self.warnings_shown[warning as usize];
        (!self.quiet && *shown < MOST_WARNINGS).then(|| {
            *shown += 1;
            remark.text
        })
    }

    pub(super) fn count_warnings(&mut self, counts: [u64; Warning::KINDS.len()]) {
        self.warnings_due.iter_mut().zip(counts).for_each(|(due, more)| *due += more);
    }

    pub(super) fn say(&self, text: &str) {
        if !text.is_empty() {
            self.progress.aside(|| say(text));
        }
    }

    /// Says something that is neither an error nor a warning.
    pub(super) fn note(&self, text: &str) {
        if !self.quiet {
            self.say(&format!("{text}\n"));
        }
    }

    /// Ends with the summary, if it is `wanted`, was asked for, or has dropped warnings to tell of.
    pub(super) fn finish(&self, totals: &Totals, wanted: bool, detail: &str) {
        self.progress.finish();
        let mut summary = totals.summary();
        let mut wanted = wanted;
        for (warning, due) in Warning::KINDS
            .into_iter()
            .zip(self.warnings_due)
            .filter(|&(_, due)| due > MOST_WARNINGS)
        {
            summary +=
                &format!("; {MOST_WARNINGS} of {due} warnings of {} shown", warning.subject());
            wanted = true;
        }
        if self.stats {
            let seconds = self.start.elapsed().as_secs_f64();
            summary += &format!(
                "; {seconds:.3} s, {:.0} puzzles/s{detail}",
                totals.records() as f64 / seconds
            );
        }
        if wanted || self.stats {
            self.note(&summary);
        }
    }
}
