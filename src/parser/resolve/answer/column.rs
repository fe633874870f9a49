//! Which column or member of a record holds the answer.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::attempt::is_attempt;
use super::last_grid::{Found, last_grid};
use crate::grid::Grid;
use crate::parser::names;
use crate::parser::types::{AnswerSource, Datum, Entry, ReadOptions, Record};

/// A column with one of these names may hold a number, and is then not that of the answers.
const COUNTED: &str = "attempt completion generation submission";

/// A longer number may be the cells of a 4x4.
const LONGEST_NUMBER: usize = 12;

/// So many names are remembered. Records seldom have more.
const MOST_COLUMNS: usize = 256;

#[derive(Clone)]
struct Column {
    name: String,
    rank: Option<usize>,
    /// Every word of its name is known, so its rank says whose answers it has. `gpt_solution` may be anyone's.
    is_plainly_named: bool,
    /// It is named like the true answer, which is judged only if there is no other.
    is_reference: bool,
    /// It has held an answer in some record. It may be meant even where it is empty or unreadable.
    has_held_answer: bool,
}

/// What is known of the columns of one input.
#[derive(Default)]
pub(crate) struct Columns(Vec<Column>);

impl Columns {
    /// The answer in a puzzle's own record, if it is readable, and its source. `None` says that the
    /// record has no place for one, so that it may yet follow.
    pub(crate) fn answer(
        &mut self,
        record: &Record,
        entry: &Entry,
        options: &ReadOptions,
    ) -> Option<(Option<Grid>, AnswerSource)> {
        let (fields, named) = (fields(record, options), options.answers.as_ref()?.as_deref());
        self.0.truncate(MOST_COLUMNS);
        let columns: Vec<usize> =
            fields.iter().map(|(name, _)| self.index_of(name, options)).collect();
        let may_be_meant = |column: &Column, text: &str| {
            let is_number =
                text.len() <= LONGEST_NUMBER && text.parse::<f64>().is_ok_and(f64::is_finite);
            named.is_some()
                || column.has_held_answer
                || !is_number
                || !names::has_word(column.name.as_bytes(), COUNTED)
        };
        let meant = || {
            fields
                .iter()
                .zip(&columns)
                .filter(|((_, text), index)| may_be_meant(&self.0[**index], text))
        };
        let best = meant().filter_map(|(_, &index)| self.0[index].rank).min();
        let meant: Vec<(&str, usize)> =
            meant().map(|((_, text), &index)| (&**text, index)).collect();
        let mut candidates = Vec::new();
        for (text, index) in meant {
            let column = &mut self.0[index];
            let is_best = best.is_some() && column.rank == best;
            if is_best || named.is_none() && !column.is_plainly_named {
                let (grid, is_answer) = answer_in(text, entry);
                column.has_held_answer |= is_answer;
                candidates.extend((is_best || column.has_held_answer).then_some((index, grid)));
            }
        }
        // A name such as `response_model` is ranked like that of the answer.
        let is_filled =
            |column: &Column| best.is_some() && column.rank == best && column.has_held_answer;
        if candidates.iter().any(|(index, _)| is_filled(&self.0[*index])) {
            candidates.retain(|(index, _)| self.0[*index].has_held_answer);
        }
        if candidates.iter().any(|(index, _)| !self.0[*index].is_reference) {
            candidates.retain(|(index, _)| !self.0[*index].is_reference);
        }
        let name = |index: usize| self.0[index].name.as_str();
        match &mut candidates[..] {
            [] => named.map(|column| (None, AnswerSource::Field(column.into()))),
            [(index, grid)] => Some((grid.take(), AnswerSource::Field(name(*index).into()))),
            several => {
                let names = several.iter().map(|(index, _)| name(*index).into()).collect();
                Some((None, AnswerSource::Ambiguous(names)))
            }
        }
    }

    /// The place of the one column that has been judged so far, among these of a table.
    pub(crate) fn settled(&self, names: &[String]) -> Option<usize> {
        let of_table = || self.0.iter().filter(|column| names.contains(&column.name));
        let best = of_table().filter_map(|column| column.rank).min();
        let mut meant = of_table()
            .filter(|column| column.has_held_answer || best.is_some() && column.rank == best);
        let only = meant.next().filter(|_| meant.next().is_none())?;
        names.iter().position(|name| *name == only.name)
    }

    fn index_of(&mut self, name: &str, options: &ReadOptions) -> usize {
        self.0.iter().position(|column| column.name == name).unwrap_or_else(|| {
            let (rank, own_name) = (
                names::answer_rank(name.as_bytes(), options),
                name.rsplit('.').next().unwrap_or(name),
            );

            self.0.push(Column {
                name: name.into(),
                rank,
                is_plainly_named: rank.is_some()
                    && names::is_plain_answer_name(own_name.as_bytes()),
                is_reference: names::is_reference_name(name.as_bytes()),
                has_held_answer: false,
            });
            self.0.len() - 1
        })
    }
}

/// The grid in a field, and whether the field plainly holds an answer, readable or not.
fn answer_in(text: &str, entry: &Entry) -> (Option<Grid>, bool) {
    match last_grid(text, entry) {
        Found::Grid(grid) => {
            let is_answer = is_attempt(&grid, entry.puzzle.givens());
            (Some(grid), is_answer)
        }
        // The puzzle's own pencil marks look like a grid with too many digits.
        Found::Damaged => (None, !entry.puzzle.has_marks()),
        Found::Nothing => (None, false),
    }
}

/// Each field's name and text. The members of an inner object count too, as in `metadata.solution`.
fn fields<'a>(record: &'a Record, options: &ReadOptions) -> Vec<(Cow<'a, str>, Cow<'a, str>)> {
    let mut fields = Vec::new();
    for (name, datum) in record.fields().take(MOST_COLUMNS) {
        match datum {
            Datum::Json(json)
                if json.starts_with('{')
                    && names::answer_rank(name.as_bytes(), options).is_none() =>
            {
                let members: Map<String, Value> = serde_json::from_str(&json).unwrap_or_default();
                for (key, value) in members.into_iter().take(MOST_COLUMNS) {
                    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
                    fields.push((format!("{name}.{key}").into(), text.into()));
                }
            }
            Datum::Text(text) | Datum::Json(text) => fields.push((name, text)),
        }
    }
    fields
}
