//! Reads the sheets of an OpenDocument workbook.
//!
//! One cell may say that it repeats a billion times. `calamine` would fill gigabytes before it
//! gave up, so the few elements that matter are read here.

use std::io::{self, BufRead};

use quick_xml::events::{BytesStart, Event};

use super::sheet::{NO_VALUE, Sheets};
use super::{sheet, xml};

pub(crate) fn read(content: impl BufRead, sheets: &mut Sheets) -> io::Result<()> {
    let mut reader = quick_xml::Reader::from_reader(content);
    let mut buffer = Vec::new();
    reader.config_mut().expand_empty_elements = true;
    let mut name = String::new();
    let (mut row, mut column) = (0_usize, 0_usize);
    let (mut row_repeats, mut column_repeats) = (1, 1);
    // These describe the open cell.
    let mut text = String::new();
    let mut number = None;
    let mut lacks_value = false;
    let mut is_in_annotation = false;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(io::Error::other)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) => match tag.local_name().as_ref() {
                "table" => {
                    row = 0;
                    name = attribute(&tag, "name").unwrap_or_default();
                }
                "table-row" => {
                    column = 0;
                    row_repeats = attribute(&tag, "number-rows-repeated").unwrap_or(1);
                }
                "table-cell" | "covered-table-cell" => {
                    column_repeats = attribute(&tag, "number-columns-repeated").unwrap_or(1);
                    text = String::new();
                    number = attribute(&tag, "value").map(sheet::format_number);
                    lacks_value = attribute::<String>(&tag, "formula").is_some()
                        && attribute::<String>(&tag, "value-type").is_none();
                    let span = |start: usize, name| {
                        start..start.saturating_add(attribute(&tag, name).unwrap_or(1))
                    };
                    let (spanned_rows, spanned_columns) =
                        (span(row, "number-rows-spanned"), span(column, "number-columns-spanned"));
                    if spanned_rows.len().max(spanned_columns.len()) > 1 {
                        sheets.merge(spanned_rows, spanned_columns)?;
                    }
                }
                "annotation" => is_in_annotation = true,
                "s" if !is_in_annotation => {
                    let spaces = attribute(&tag, "c").unwrap_or(1);
                    sheets.count_bytes(spaces)?;
                    text.extend(std::iter::repeat_n(' ', spaces));
                }
                "tab" if !is_in_annotation => text.push('\t'),
                "line-break" => text.push('\n'),
                _ => {}
            },
            Event::Text(part) if !is_in_annotation => text += &part,
            Event::GeneralRef(name) if !is_in_annotation => {
                text += &xml::unescaped(&format!("&{};", &*name))
            }
            Event::End(tag) => match tag.local_name().as_ref() {
                "table" => sheets.end_sheet(&name)?,
                "table-row" => row = row.saturating_add(row_repeats),
                "table-cell" | "covered-table-cell" => {
                    let text = number.as_ref().unwrap_or(&text).trim_end_matches('\n');
                    let text = if lacks_value && text.is_empty() { NO_VALUE } else { text };
                    let copies = if text.trim().is_empty() {
                        0
                    } else {
                        row_repeats.saturating_mul(column_repeats)
                    };
                    sheets.count_bytes(copies)?;
                    for index in 0..copies {
                        sheets.add(
                            row.saturating_add(index / column_repeats),
                            column.saturating_add(index % column_repeats),
                            text,
                        )?;
                    }
                    column = column.saturating_add(column_repeats);
                }
                "annotation" => is_in_annotation = false,
                "p" => text.push('\n'),
                _ => {}
            },
            _ => {}
        }
    }
}

fn attribute<T: std::str::FromStr>(tag: &BytesStart, name: &str) -> Option<T> {
    let mut attributes = tag.attributes().flatten();
    attributes.find(|attribute| attribute.key.local_name().as_ref() == name)?.value.parse().ok()
}
