//! What leads up to the puzzle on each line of a list: `Puzzle 7:`, `grid: "`, `- ` or an id.
//!
//! A later line with the same label and no puzzle is a record that has lost it.

use crate::parser::cells::placeholders;
use crate::parser::input::Line;
use crate::parser::matching::{Context, Match, RecordFormat};
use crate::parser::thresholds::LONGEST_NAME;

/// The last line that had a puzzle after a label.
#[derive(Default)]
pub(crate) struct Label {
    text: Vec<u8>,
    /// The words after the label.
    words: usize,
    line: u64,
}

impl Label {
    pub(crate) fn learn(&mut self, line: &Line, puzzle_at: usize) {
        let (label, rest) = line.text().split_at(puzzle_at);
        self.text.clear();
        // Fields are a matter for `vacancy`.
        let has_fields = label.iter().any(|byte| b",;\t|".contains(byte));
        if label.len() <= LONGEST_NAME && !has_fields {
            self.text.extend(label.trim_ascii_end());
            (self.words, self.line) = (words(rest).count(), line.number);
        }
    }

    pub(crate) fn vacancy(&mut self, line: &Line, context: &Context) -> Option<Match> {
        // A number or a dash starts many a line, so it counts only in an unbroken list.
        let has_name = self.text.iter().any(u8::is_ascii_alphabetic);
        let is_label = self.text.iter().any(|byte| !b"\"' ".contains(byte));
        if !is_label || !has_name && self.line + 1 != line.number {
            return None;
        }
        let rest = after(&self.text, line.text())?;
        let value = words(rest).next().unwrap_or_default();
        let is_lost = match rest.first() {
            // By itself, it may be a count, or the title of a grid below.
            None => !self.text.iter().any(u8::is_ascii_digit),
            Some(b' ') => true,
            Some(_) => has_name,
        };
        let is_scrap = placeholders::is_placeholder(value) || placeholders::is_cells(value);
        if !is_lost || !is_scrap || words(rest).count() > self.words {
            return None;
        }
        self.line = line.number;
        let fault = placeholders::fault(value, context.known_size());
        let refusal = Match::refusal(line.error(line.text().len() - rest.len(), fault));
        Some(Match { format: RecordFormat::AnyLine, ..refusal })
    }
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| b" \"',".contains(byte)).filter(|word| !word.is_empty())
}

/// What follows the label in `text`, in which its numbers may be others.
fn after<'a>(label: &[u8], text: &'a [u8]) -> Option<&'a [u8]> {
    let mut runs = label.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.try_fold(text, |rest, run| {
        match rest.iter().take_while(|it| it.is_ascii_digit()).count() {
            digits if run[0].is_ascii_digit() => (digits > 0).then(|| &rest[digits..]),
            _ => rest.strip_prefix(run),
        }
    })
}
