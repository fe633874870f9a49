//! Which column or member of a record holds the answer.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::attempt::is_attempt;
use super::last_grid::{GridSearch, last_grid};
use crate::grid::Grid;
use crate::parser::names;
use crate::parser::types::{AnswerSource, Datum, Entry, ReadOptions, Record};

/// A column with one of these names may hold a counter, such as the number of an attempt.
const COUNTER_WORDS: &str = "attempt completion generation submission";

/// A longer number may be the cells of a 4x4.
const MAX_NUMBER_LENGTH: usize = 12;

/// The most columns that are remembered. Records seldom have more.
const MAX_COLUMNS: usize = 256;

/// What is known about one column that may hold answers.
#[derive(Clone)]
struct AnswerColumn {
    name: String,
    /// Its rank by `names::answer_rank`, if it is named like an answer.
    rank: Option<usize>,
    /// Whether every word of its name is known, so that its rank says whose answers it has. A name
    /// such as `gpt_solution` does not tell.
    has_known_name: bool,
    /// Whether it is named like the true answer, which is checked only if there is no other.
    is_reference: bool,
    /// Whether it has held an answer in some record. If so, it remains a candidate in records where
    /// it is empty or unreadable.
    has_held_answer: bool,
}

/// What is known of the columns of one input.
#[derive(Default)]
pub(crate) struct AnswerColumns(Vec<AnswerColumn>);

impl AnswerColumns {
    /// The answer in a puzzle's own record, if it is readable, and its source. `None` means that
    /// the record has no field for an answer, so one may still follow the puzzle.
    pub(crate) fn answer(
        &mut self,
        record: &Record,
        entry: &Entry,
        options: &ReadOptions,
    ) -> Option<(Option<Grid>, AnswerSource)> {
        let fields = fields(record, options);
        let requested = options.answers.as_ref()?.as_deref();
        self.0.truncate(MAX_COLUMNS);
        let columns: Vec<usize> =
            fields.iter().map(|(name, _)| self.index_of(name, options)).collect();
        let is_eligible = |column: &AnswerColumn, text: &str| {
            let is_number =
                text.len() <= MAX_NUMBER_LENGTH && text.parse::<f64>().is_ok_and(f64::is_finite);
            requested.is_some()
                || column.has_held_answer
                || !is_number
                || !names::has_word(column.name.as_bytes(), COUNTER_WORDS)
        };
        let texts = fields.iter().map(|(_, text)| &**text);
        let eligible: Vec<(&str, usize)> =
            texts.zip(columns).filter(|&(text, index)| is_eligible(&self.0[index], text)).collect();
        let best = eligible.iter().filter_map(|&(_, index)| self.0[index].rank).min();
        let mut candidates = Vec::new();
        for (text, index) in eligible {
            let column = &mut self.0[index];
            let is_best = best.is_some() && column.rank == best;
            if is_best || requested.is_none() && !column.has_known_name {
                let (grid, is_answer) = answer_in(text, entry);
                column.has_held_answer |= is_answer;
                if is_best || column.has_held_answer {
                    candidates.push((index, grid));
                }
            }
        }
        // A name such as `response_model` may rank as well as the real answer column, so columns
        // that have held an answer are preferred.
        let is_filled =
            |column: &AnswerColumn| best.is_some() && column.rank == best && column.has_held_answer;
        if candidates.iter().any(|(index, _)| is_filled(&self.0[*index])) {
            candidates.retain(|(index, _)| self.0[*index].has_held_answer);
        }
        if candidates.iter().any(|(index, _)| !self.0[*index].is_reference) {
            candidates.retain(|(index, _)| !self.0[*index].is_reference);
        }
        let name = |index: usize| self.0[index].name.as_str();
        match &mut candidates[..] {
            [] => requested.map(|column| (None, AnswerSource::Field(column.into()))),
            [(index, grid)] => Some((grid.take(), AnswerSource::Field(name(*index).into()))),
            several => {
                let names = several.iter().map(|(index, _)| name(*index).into()).collect();
                Some((None, AnswerSource::Ambiguous(names)))
            }
        }
    }

    /// The index in a table's `names` of its answer column, if just one candidate has been seen.
    pub(crate) fn known_answer_column(&self, names: &[String]) -> Option<usize> {
        let of_table = || self.0.iter().filter(|column| names.contains(&column.name));
        let best = of_table().filter_map(|column| column.rank).min();
        let mut eligible = of_table()
            .filter(|column| column.has_held_answer || best.is_some() && column.rank == best);
        let only = eligible.next().filter(|_| eligible.next().is_none())?;
        names.iter().position(|name| *name == only.name)
    }

    /// The index of the column with this name, which is added if it is new.
    fn index_of(&mut self, name: &str, options: &ReadOptions) -> usize {
        self.0.iter().position(|column| column.name == name).unwrap_or_else(|| {
            let rank = names::answer_rank(name.as_bytes(), options);
            let last_segment = name.rsplit('.').next().unwrap_or(name);
            self.0.push(AnswerColumn {
                name: name.into(),
                rank,
                has_known_name: rank.is_some()
                    && names::is_fully_known_answer_name(last_segment.as_bytes()),
                is_reference: names::is_reference_name(name.as_bytes()),
                has_held_answer: false,
            });
            self.0.len() - 1
        })
    }
}

/// The grid in a field, and whether the field clearly holds an answer, readable or not.
fn answer_in(text: &str, entry: &Entry) -> (Option<Grid>, bool) {
    match last_grid(text, entry) {
        GridSearch::Grid(grid) => {
            let is_answer = is_attempt(&grid, entry.puzzle.givens());
            (Some(grid), is_answer)
        }
        // The puzzle's own pencil marks look like a grid with too many digits.
        GridSearch::Damaged => (None, !entry.puzzle.has_marks()),
        GridSearch::Nothing => (None, false),
    }
}

/// Each field's name and text. The members of an inner object count too, as in `metadata.solution`.
fn fields<'a>(record: &'a Record, options: &ReadOptions) -> Vec<(Cow<'a, str>, Cow<'a, str>)> {
    let mut fields = Vec::new();
    for (name, datum) in record.fields().take(MAX_COLUMNS) {
        match datum {
            Datum::Json(json)
                if json.starts_with('{')
                    && names::answer_rank(name.as_bytes(), options).is_none() =>
            {
                let members: Map<String, Value> = serde_json::from_str(&json).unwrap_or_default();
                for (key, value) in members.into_iter().take(MAX_COLUMNS) {
                    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
                    fields.push((format!("{name}.{key}").into(), text.into()));
                }
            }
            Datum::Text(text) | Datum::Json(text) => fields.push((name, text)),
        }
    }
    fields
}
