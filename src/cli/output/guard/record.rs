//! Recognising a result in the formats `json` and `csv`.

use std::collections::BTreeMap;

use csv_core::ReadFieldResult;
use serde_json::Value;
use sudoku::parser::ReadOptions;

use super::needs::{Need, text_of};
use super::text::only_entry;
use crate::cli::fields::{COMMON, OF_EACH_COMMAND, PREFIX};

type Fields = Vec<(String, String)>;

pub(super) fn json(text: &str, options: &ReadOptions) -> Option<Vec<Need>> {
    let members: BTreeMap<String, Value> = serde_json::from_str(text).ok()?;
    needs(members.into_iter().map(|(name, value)| (name, text_of(&value))).collect(), options)
}

pub(super) fn csv(text: &str, header: &[String], options: &ReadOptions) -> Option<Vec<Need>> {
    let values = Some(csv_fields(text)).filter(|values| values.len() == header.len())?;
    needs(header.iter().cloned().zip(values).collect(), options)
}

pub(super) fn csv_fields(row: &str) -> Vec<String> {
    let (mut reader, mut rest) = (csv_core::Reader::new(), row.as_bytes());
    let (mut fields, mut buffer) = (Vec::new(), vec![0; row.len()]);
    loop {
        let (result, read, written) = reader.read_field(rest, &mut buffer);
        fields.push(String::from_utf8_lossy(&buffer[..written]).into_owned());
        rest = &rest[read..];
        if result != (ReadFieldResult::Field { record_end: false }) {
            return fields;
        }
    }
}

/// What must exist elsewhere if this record is to go, or `None` if it lacks the fields of a result.
fn needs(mut fields: Fields, options: &ReadOptions) -> Option<Vec<Need>> {
    let has_all = |names: &&[&str]| names.iter().all(|name| place_of(name, &fields).is_some());
    let own = OF_EACH_COMMAND.into_iter().filter(has_all).max_by_key(|names| names.len())?;
    let mut needs = Vec::new();
    for &name in COMMON.iter().chain(own) {
        let (_, value) = fields.remove(place_of(name, &fields)?);
        if ["puzzle", "progress"].contains(&name) && !value.is_empty() {
            needs.push(Need::copy_of(&only_entry(&value, options)?.puzzle));
        }
    }
    // The other fields were kept from the input, or added by someone afterwards.
    needs.extend(Need::fields(&fields));
    Some(needs)
}

/// Of the fields that have this name after any prefixes, the result's own has the most.
fn place_of(name: &str, fields: &Fields) -> Option<usize> {
    let named = (0..fields.len()).filter(|&nth| fields[nth].0.trim_start_matches(PREFIX) == name);
    named.max_by_key(|&nth| fields[nth].0.len())
}
