//! The sheets of an OpenDocument workbook.
//!
//! One cell may say that it repeats a billion times. `calamine` would fill gigabytes before it
//! gave up, so the few elements that matter are read here.

use std::io::{self, BufRead};

use quick_xml::events::{BytesStart, Event};

use super::sheet;
use super::sheet::Sheets;

pub(crate) fn read(content: impl BufRead, sheets: &mut Sheets) -> io::Result<()> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let (mut row, mut column, mut rows, mut columns) = (0_usize, 0_usize, 1, 1);
    let (mut text, mut number, mut is_in_note) = (String::new(), None, false);
    let mut name = String::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(io::Error::other)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) => match tag.local_name().as_ref() {
                "table" => (row, name) = (0, attribute(&tag, "name").unwrap_or_default()),
                "table-row" => {
                    (column, rows) = (0, attribute(&tag, "number-rows-repeated").unwrap_or(1))
                }
                "table-cell" | "covered-table-cell" => {
                    columns = attribute(&tag, "number-columns-repeated").unwrap_or(1);
                    (text, number) =
                        (String::new(), attribute(&tag, "value").map(sheet::shown_number));
                }
                "annotation" => is_in_note = true,
                "s" => text.push(' '),
                "line-break" => text.push('\n'),
                _ => {}
            },
            Event::Text(part) if !is_in_note => text += &part,
            Event::End(tag) => match tag.local_name().as_ref() {
                "table" => sheets.end_sheet(&name)?,
                "table-row" => row = row.saturating_add(rows),
                "table-cell" | "covered-table-cell" => {
                    let text = number.as_ref().unwrap_or(&text).trim();
                    let copies = if text.is_empty() { 0 } else { rows.saturating_mul(columns) };
                    sheets.charge(copies)?;
                    for nth in 0..copies {
                        sheets.add(
                            row.saturating_add(nth / columns),
                            column.saturating_add(nth % columns),
                            text,
                        )?;
                    }
                    column = column.saturating_add(columns);
                }
                "annotation" => is_in_note = false,
                "p" => text.push('\n'),
                _ => {}
            },
            _ => {}
        }
    }
}

fn attribute<T: std::str::FromStr>(tag: &BytesStart, name: &str) -> Option<T> {
    let mut attributes = tag.attributes().flatten();
    attributes.find(|it| it.key.local_name().as_ref() == name)?.value.parse().ok()
}
