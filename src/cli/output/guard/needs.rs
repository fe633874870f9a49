//! What the inputs must hold if an old result is to be replaced without loss.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use serde_json::Value;
use sudoku::parser::{Datum, Event, ReadError, Record};
use sudoku::{Grid, Puzzle};

pub(super) enum Need {
    /// A puzzle, a player's progress or a record's fields with this digest.
    Copy(u64),
    /// A puzzle that has this solution.
    PuzzleOf(Grid),
    /// Some puzzle, whose count this may be.
    AnyPuzzle,
}

impl Need {
    pub(super) fn copy_of(puzzle: &Puzzle) -> Self {
        Self::Copy(digest(puzzle))
    }

    /// A record with these names and values, unless all are empty.
    pub(super) fn fields(fields: Vec<(String, String)>) -> Option<Self> {
        digest_of_fields(fields).map(Self::Copy)
    }
}

/// The needs that are not yet met, each with the line of its result.
#[derive(Default)]
pub(super) struct Needs {
    copies: HashMap<u64, u64>,
    /// Results are in the order of their puzzles, so only the first of each list is looked for.
    solutions: VecDeque<(Grid, u64)>,
    counts: VecDeque<u64>,
}

impl Needs {
    pub(super) fn add(&mut self, need: Need, line: u64) {
        match need {
            Need::Copy(digest) => _ = self.copies.entry(digest).or_insert(line),
            Need::PuzzleOf(solution) => self.solutions.push_back((solution, line)),
            Need::AnyPuzzle => self.counts.push_back(line),
        }
    }

    pub(super) fn are_met(&self) -> bool {
        self.copies.is_empty() && self.solutions.is_empty() && self.counts.is_empty()
    }

    /// Strikes off what one item of an input holds.
    pub(super) fn meet(&mut self, event: &Event) {
        let record = match event {
            Event::Puzzle(entry) => {
                self.counts.pop_front();
                while self.solutions.front().is_some_and(|(grid, _)| grid.solves(&entry.puzzle)) {
                    self.solutions.pop_front();
                }
                for puzzle in entry.progress().into_iter().chain([&entry.puzzle]) {
                    self.copies.remove(&digest(puzzle));
                }
                entry.record()
            }
            Event::Error(ReadError::Invalid(error)) => error.record(),
            _ => None,
        };
        if let Some(digest) = record.and_then(digest_of_record) {
            self.copies.remove(&digest);
        }
    }

    pub(super) fn first_line(&self) -> Option<u64> {
        let solutions = self.solutions.iter().map(|&(_, line)| line);
        self.copies.values().chain(&self.counts).copied().chain(solutions).min()
    }
}

/// A value as `csv` would have it, so that the formats can be compared.
pub(super) fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn digest_of_record(record: &Record) -> Option<u64> {
    let text = |datum: Datum| match datum {
        Datum::Json(json) => {
            serde_json::from_str(&json).map_or(json.into(), |value| text_of(&value))
        }
        other => other.as_str().into(),
    };
    digest_of_fields(record.fields().map(|(name, datum)| (name.into(), text(datum))).collect())
}

fn digest_of_fields(fields: Vec<(String, String)>) -> Option<u64> {
    // An apostrophe may have been put before a value, to keep a spreadsheet from running it.
    let bare = fields.iter().map(|(name, value)| (name, value.trim_start_matches('\'')));
    let mut filled: Vec<_> = bare.filter(|(_, value)| !value.is_empty()).collect();
    filled.sort_unstable();
    (!filled.is_empty()).then(|| digest(filled))
}

pub(super) fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
