//! What the inputs must contain for an old result to be replaced without loss.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::time::Duration;

use serde_json::Value;
use sudoku::parser::{Datum, Entry, Event, ReadError, Record};
use sudoku::solver::Solver;
use sudoku::{Grid, Puzzle};

use crate::cli::console::printable;
use crate::cli::render::title;

/// An input that takes longer than this to solve is assumed not to match any old solution.
const MAX_SOLVE_TIME: Duration = Duration::from_secs(2);

/// Something that the inputs must contain. Contents are compared by their digests.
pub(super) enum Requirement {
    /// A puzzle, a player's progress or the kept fields of a record, with this digest.
    Copy(u64),
    /// A puzzle whose solution has this digest.
    Solution(u64),
    /// Any one puzzle. The old result is a count, which does not identify its puzzle.
    AnyPuzzle,
}

impl Requirement {
    pub(super) fn copy_of(puzzle: &Puzzle) -> Self {
        Self::Copy(digest(puzzle))
    }

    pub(super) fn solution(grid: &Grid) -> Self {
        Self::Solution(digest(grid.as_bytes()))
    }

    /// Requires a record with these names and values. Returns `None` if all values are empty.
    pub(super) fn fields(fields: &[(String, String)]) -> Option<Self> {
        digest_of_fields(fields).map(Self::Copy)
    }

    /// Requires a record with these values, as the `line` format writes them.
    pub(super) fn values(values: &[&str]) -> Option<Self> {
        digest_of_values(values.iter().copied()).map(Self::Copy)
    }

    /// Requires a record whose title, as written above a grid, is this text.
    pub(super) fn title(title: &str) -> Self {
        Self::Copy(digest(title))
    }
}

/// The requirements that are not yet met, each with the line of its result in the old file.
#[derive(Default)]
pub(super) struct Requirements {
    copies: HashMap<u64, u64>,
    solutions: HashMap<u64, u64>,
    counts: Vec<u64>,
}

impl Requirements {
    pub(super) fn add(&mut self, requirement: Requirement, line: u64) {
        match requirement {
            Requirement::Copy(digest) => _ = self.copies.entry(digest).or_insert(line),
            Requirement::Solution(digest) => _ = self.solutions.entry(digest).or_insert(line),
            Requirement::AnyPuzzle => self.counts.push(line),
        }
    }

    pub(super) fn are_met(&self) -> bool {
        self.copies.is_empty() && self.solutions.is_empty() && self.counts.is_empty()
    }

    /// Removes the requirements that one event of an input meets.
    pub(super) fn remove_met_by(&mut self, event: &Event) {
        let record = match event {
            Event::Puzzle(entry) => {
                self.remove_met_by_puzzle(entry);
                entry.record()
            }
            Event::Error(ReadError::Invalid(error)) => error.record(),
            _ => None,
        };
        for digest in record.into_iter().flat_map(digests_of_record).flatten() {
            self.copies.remove(&digest);
        }
    }

    fn remove_met_by_puzzle(&mut self, entry: &Entry) {
        self.counts.pop();
        for puzzle in entry.progress().into_iter().chain([&entry.puzzle]) {
            self.copies.remove(&digest(puzzle));
        }
        if !self.solutions.is_empty()
            && let Some(solution) =
                Solver::new().timeout(MAX_SOLVE_TIME).solve(&entry.puzzle).solution()
        {
            self.solutions.remove(&digest(solution.as_bytes()));
        }
    }

    pub(super) fn first_line(&self) -> Option<u64> {
        self.copies.values().chain(self.solutions.values()).chain(&self.counts).copied().min()
    }
}

/// A JSON value as the text that `csv` would hold, so that the two formats can be compared.
pub(super) fn value_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// A digest for each way in which `--keep` writes a record: as named fields, as values on a line,
/// and as a title.
fn digests_of_record(record: &Record) -> [Option<u64>; 3] {
    let text = |datum: Datum| match datum {
        Datum::Json(json) => {
            serde_json::from_str(&json).map_or(json.into(), |value| value_text(&value))
        }
        other => other.as_str().into(),
    };
    let fields: Vec<(String, String)> =
        record.fields().map(|(name, datum)| (name.into(), text(datum))).collect();
    let values = digest_of_values(fields.iter().map(|(_, value)| value.as_str()));
    [digest_of_fields(&fields), values, Some(digest(title(record).as_str()))]
}

fn digest_of_fields(fields: &[(String, String)]) -> Option<u64> {
    let mut non_empty: Vec<_> =
        fields.iter().filter_map(|(name, value)| Some((name, unescaped_value(value)?))).collect();
    non_empty.sort_unstable();
    (!non_empty.is_empty()).then(|| digest(non_empty))
}

fn digest_of_values<'a>(values: impl Iterator<Item = &'a str>) -> Option<u64> {
    let non_empty: Vec<_> = values.filter_map(unescaped_value).map(printable).collect();
    (!non_empty.is_empty()).then(|| digest(non_empty))
}

/// The value without the apostrophe that stops a spreadsheet from running it, or `None` if it is
/// empty.
fn unescaped_value(value: &str) -> Option<&str> {
    Some(value.trim_start_matches('\'')).filter(|value| !value.is_empty())
}

pub(super) fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
