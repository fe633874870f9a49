//! What the inputs must hold if an old result is to be replaced without loss.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::time::Duration;

use serde_json::Value;
use sudoku::parser::{Datum, Entry, Event, ReadError, Record};
use sudoku::solver::Solver;
use sudoku::{Grid, Puzzle};

use crate::cli::console::printable;
use crate::cli::render::title;

/// An input that takes longer to solve is taken not to have an old solution.
const MAX_SOLVE_TIME: Duration = Duration::from_secs(2);

pub(super) enum Requirement {
    /// A puzzle, a player's progress or what was kept of a record, with this digest.
    Copy(u64),
    /// A puzzle whose solution has this digest.
    Solution(u64),
    /// Some puzzle, whose count this may be.
    AnyPuzzle,
}

impl Requirement {
    pub(super) fn copy_of(puzzle: &Puzzle) -> Self {
        Self::Copy(digest(puzzle))
    }

    pub(super) fn solution(grid: &Grid) -> Self {
        Self::Solution(digest(grid.as_bytes()))
    }

    /// A record with these names and values, unless all are empty.
    pub(super) fn fields(fields: &[(String, String)]) -> Option<Self> {
        digest_of_fields(fields).map(Self::Copy)
    }

    /// A record with these values, as `line` writes them.
    pub(super) fn values(values: &[&str]) -> Option<Self> {
        digest_of_values(values.iter().copied()).map(Self::Copy)
    }

    /// A record that has this title above a grid.
    pub(super) fn title(title: &str) -> Self {
        Self::Copy(digest(title))
    }
}

/// The needs that are not yet met, each with the line of its result.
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

    /// Strikes off what one item of an input holds.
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

/// A value as `csv` would have it, so that the formats can be compared.
pub(super) fn value_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// One for each way in which a record is kept.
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

/// A value that is not empty, without the apostrophe that keeps a spreadsheet from running it.
fn unescaped_value(value: &str) -> Option<&str> {
    Some(value.trim_start_matches('\'')).filter(|value| !value.is_empty())
}

pub(super) fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
