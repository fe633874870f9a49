//! Recognising a result in the formats `json` and `csv`.

use std::collections::BTreeMap;

use csv_core::ReadFieldResult;
use serde_json::Value;
use sudoku::parser::ReadOptions;

use super::requirements::{Requirement, value_text};
use super::text::parse_single_entry;
use crate::cli::fields::{ALL_COMMANDS, COMMON, PREFIX};

type Fields = Vec<(String, String)>;

pub(super) fn json(text: &str, options: &ReadOptions) -> Option<Vec<Requirement>> {
    let members: BTreeMap<String, Value> = serde_json::from_str(text).ok()?;
    requirements_of(
        members.into_iter().map(|(name, value)| (name, value_text(&value))).collect(),
        options,
    )
}

pub(super) fn csv(
    text: &str,
    header: &[String],
    options: &ReadOptions,
) -> Option<Vec<Requirement>> {
    let values = csv_fields(text);
    if values.len() != header.len() {
        return None;
    }
    requirements_of(header.iter().cloned().zip(values).collect(), options)
}

pub(super) fn csv_fields(row: &str) -> Vec<String> {
    let mut reader = csv_core::Reader::new();
    let mut rest = row.as_bytes();
    let mut fields = Vec::new();
    let mut buffer = vec![0; row.len()];
    loop {
        let (result, read, written) = reader.read_field(rest, &mut buffer);
        fields.push(String::from_utf8_lossy(&buffer[..written]).into_owned());
        rest = &rest[read..];
        if result != (ReadFieldResult::Field { record_end: false }) {
            return fields;
        }
    }
}

/// What the inputs must contain for this record to be replaced, or `None` if it lacks the fields of
/// a result.
fn requirements_of(mut fields: Fields, options: &ReadOptions) -> Option<Vec<Requirement>> {
    let has_all = |names: &&[&str]| names.iter().all(|name| index_of(name, &fields).is_some());
    let command_fields =
        ALL_COMMANDS.into_iter().filter(has_all).max_by_key(|names| names.len())?;
    let mut requirements = Vec::new();
    for &name in COMMON.iter().chain(command_fields) {
        let (_, value) = fields.remove(index_of(name, &fields)?);
        if ["puzzle", "progress"].contains(&name) && !value.is_empty() {
            requirements.push(Requirement::copy_of(&parse_single_entry(&value, options)?.puzzle));
        }
    }
    // The other fields were kept from the input, or added by someone afterwards.
    requirements.extend(Requirement::fields(&fields));
    Some(requirements)
}

/// The index of the result's field with this name. If several fields match once `PREFIX` is
/// stripped, the one with the most prefixes is the result's, and the others were kept from the
/// input.
fn index_of(name: &str, fields: &Fields) -> Option<usize> {
    let named =
        (0..fields.len()).filter(|&index| fields[index].0.trim_start_matches(PREFIX) == name);
    named.max_by_key(|&index| fields[index].0.len())
}
