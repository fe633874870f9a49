//! Messages on standard error: errors, warnings, progress and the summary.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use sudoku::parser::{ErrorKind, ParseError};
use sudoku::printer::wrap;

use super::flags::OutputFlags;
use super::spinner::Spinner;
use super::status::{MessageKind, Totals, Warning};
use super::terminal;

/// The most warnings of one kind that are shown. On a terminal, errors have this limit too.
const MAX_MESSAGES_PER_KIND: u64 = 20;

/// The most bad rows of one grid that are shown.
const MAX_BAD_ROWS_SHOWN: usize = 10;

/// Writes to standard error. A failure is ignored, since there is nowhere left to report it.
pub(crate) fn print_to_stderr(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Escapes control characters and text direction overrides, so that a terminal does not obey them.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_harmful = |character: char| {
        character.is_control()
            || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_harmful) {
        return text.into();
    }
    text.chars()
        .map(|character| {
            if is_harmful(character) {
                character.escape_default().to_string()
            } else {
                character.to_string()
            }
        })
        .collect()
}

/// The text of an error, without the number that follows one from the operating system.
pub(crate) fn cause(error: &(impl Display + ?Sized)) -> String {
    let text = error.to_string();
    text.rsplit_once(" (os error ").map_or(&*text, |(words, _)| words).into()
}

pub(crate) fn describe_failure(error: &anyhow::Error) -> String {
    let causes: Vec<String> = error.chain().map(cause).collect();
    format!("sudoku: {}\n", printable(&causes.join(": ")))
}

/// The message of a parse error on one line. It goes on with the other bad rows of the grid.
pub(crate) fn error_message(error: &ParseError) -> String {
    let (others, remark) = other_bad_rows(error);
    let mut message = cause_and_remedy(error);
    for other in others {
        let (line, column) = (other.line(), other.column());
        message += &format!(". At line {line}, column {column}, {}", cause_and_remedy(other));
    }
    message.extend(remark.map(|(_, remark)| format!(". In all, {remark}")));
    message
}

/// The other bad rows that are shown. If some are left out, it also returns the first of those and
/// a remark about them.
fn other_bad_rows(error: &ParseError) -> (&[ParseError], Option<(&ParseError, String)>) {
    let others = error.others();
    let (shown, left_out) = others.split_at(others.len().min(MAX_BAD_ROWS_SHOWN - 1));
    let count = others.len() + 1;
    let remark =
        || format!("this grid has {count} mistakes, and only {MAX_BAD_ROWS_SHOWN} are shown");
    (shown, left_out.first().map(|first| (first, remark())))
}

/// The text of one error, followed by the flag that resolves it, if there is one.
fn cause_and_remedy(error: &ParseError) -> String {
    let flag = match error.kind() {
        ErrorKind::Symbol => " with --alphabet",
        ErrorKind::AmbiguousSize => " with --box 2x2 or --box 4x4",
        ErrorKind::Shaded => " with --rules",
        _ => "",
    };
    format!("{error}{flag}")
}

/// A parse error for standard error, followed by the other bad rows of the grid.
pub(crate) fn describe_parse_error(source: &str, error: &ParseError) -> String {
    let (others, remark) = other_bad_rows(error);
    let mut text: String =
        [error].into_iter().chain(others).map(|error| describe_one(source, error)).collect();
    text.extend(remark.map(|(next, remark)| format!("{source}:{}: note: {remark}\n", next.line())));
    text
}

/// The location and message of one error, then the offending line with a marker under the column.
fn describe_one(source: &str, error: &ParseError) -> String {
    let mut text = format!(
        "{source}:{}:{}: invalid: {}\n",
        error.line(),
        error.column(),
        cause_and_remedy(error)
    );
    let (excerpt, marker) = error.excerpt();
    if !excerpt.is_empty() {
        text += &format!("    {}\n    {:marker$}^\n", printable(excerpt), "");
    }
    text
}

/// The part of the statistics that names the instruction set of the default engine.
pub(crate) fn instruction_set_in_use() -> String {
    format!(", with {} CPU instructions", sudoku::solver::instruction_set().unwrap_or_default())
}

/// Queues the messages of a run, limits their number, and keeps them clear of the spinner.
pub(crate) struct Console {
    quiet: bool,
    stats: bool,
    start: Instant,
    is_terminal: bool,
    /// How many warnings of each kind have occurred, shown or not. The key `None` counts errors,
    /// but only on a terminal.
    message_counts: BTreeMap<Option<Warning>, u64>,
    /// The messages that the next `flush` will write.
    pub(crate) pending: String,
    pub(crate) spinner: Spinner,
}

impl Console {
    pub(crate) fn new(flags: &OutputFlags) -> Self {
        let is_terminal = io::stderr().is_terminal();
        Self {
            quiet: flags.quiet,
            stats: flags.stats,
            start: Instant::now(),
            is_terminal,
            message_counts: Default::default(),
            pending: String::new(),
            spinner: if is_terminal && !flags.quiet && !terminal::is_dumb() {
                Spinner::start()
            } else {
                Spinner::default()
            },
        }
    }

    /// Counts a message, and queues its text if it is to be shown.
    pub(crate) fn queue_message(&mut self, kind: MessageKind, make_text: impl FnOnce() -> String) {
        let warning = match kind {
            MessageKind::Error(_) => None,
            MessageKind::Warning(warning) => Some(warning),
            MessageKind::Explanation => {
                self.pending += &make_text();
                return;
            }
        };
        let count = self.message_counts.entry(warning).or_default();
        *count += u64::from(warning.is_some() || self.is_terminal);
        if *count <= MAX_MESSAGES_PER_KIND && !(self.quiet && warning.is_some()) {
            self.pending += &make_text();
        }
    }

    pub(crate) fn report_partial_file(&mut self, file: &str) {
        let file = printable(file);
        self.pending += &format!(
            "sudoku: {file} is partial: some results are missing, because an input could not be read in full\n"
        );
    }

    pub(crate) fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub(crate) fn flush(&mut self) {
        if self.has_pending() {
            let spinner = self.spinner.clone();
            let _pause = spinner.pause();
            self.flush_while_paused();
        }
    }

    /// Like `flush`, for a caller that has paused the spinner.
    pub(crate) fn flush_while_paused(&mut self) {
        let pending = std::mem::take(&mut self.pending);
        self.print_fitted(&pending);
    }

    /// Prints whole lines. At a terminal, long ones are broken at their spaces, except for the
    /// indented lines, which quote the input.
    fn print_fitted(&self, text: &str) {
        if !self.is_terminal {
            return print_to_stderr(text);
        }
        let columns = terminal::size().columns;
        let fit = |line: &str| {
            let is_kept = line.starts_with(' ') || line.chars().count() <= columns;
            if is_kept { format!("{line}\n") } else { wrap(line, columns) + "\n" }
        };
        print_to_stderr(&text.lines().map(fit).collect::<String>());
    }

    /// Prints a message that is neither an error nor a warning, unless `--quiet` is set.
    pub(crate) fn note(&self, text: &str) {
        if !self.quiet {
            let _pause = self.spinner.pause();
            self.print_fitted(&format!("{text}\n"));
        }
    }

    /// Prints the summary if the caller passes a `summary_suffix`, if `--stats` is set, or if some
    /// warnings were not shown. `statistics` is added to the end under `--stats`.
    pub(crate) fn finish(&self, totals: &Totals, summary_suffix: Option<&str>, statistics: &str) {
        let mut summary = totals.summary() + summary_suffix.unwrap_or_default();
        let mut prints_summary = summary_suffix.is_some();
        for (&warning, count) in
            self.message_counts.iter().filter(|&(_, &count)| count > MAX_MESSAGES_PER_KIND)
        {
            let Some(kind) = warning.map(<&str>::from) else {
                self.print_fitted(&format!(
                    "sudoku: only the first {MAX_MESSAGES_PER_KIND} of {count} errors were shown; to save them all in a file, add 2>errors.txt to the command\n"
                ));
                continue;
            };
            summary +=
                &format!("; only the first {MAX_MESSAGES_PER_KIND} of {count} {kind} were shown");
            prints_summary = true;
        }
        if self.stats {
            let seconds = self.start.elapsed().as_secs_f64();
            summary += &format!(
                "; {seconds:.3} s, {:.0} puzzles/s{statistics}",
                totals.puzzles() as f64 / seconds
            );
        }
        if prints_summary || self.stats {
            self.note(&summary);
        }
    }
}
