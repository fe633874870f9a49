//! Converts a web page to what it shows: its lines of text, its tables as rows of fields, and its
//! scripts.

use std::io::{self, Read};

use html5gum::emitters::callback::CallbackEvent;

use super::html_tokens;
use super::section::ShownSection;
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::input::Lines;
use crate::parser::names::list_contains;
use crate::parser::thresholds::MAX_NAME_LENGTH;

const MAX_PAGE_BYTES: usize = 64 << 20;

/// A longer attribute is an embedded picture or the like.
const MAX_ATTRIBUTE_LENGTH: usize = 1 << 16;

/// The elements that start a new line. Markup that starts with one of them is a web page.
const BLOCK_ELEMENTS: &str = "html head body div p pre br hr li ul ol dd dt h1 h2 h3 h4 h5 h6 center form \
                      section article blockquote textarea title caption option script style";

/// The elements that have no content and no end tag.
const VOID_ELEMENTS: &str = "area base br col embed hr img input link meta source track wbr";

/// Whether markup that starts with this text is a page, and not XML.
pub(crate) fn is_web_page(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text).to_ascii_lowercase();
    let mut tags = text
        .split('<')
        .skip(1)
        .filter_map(|tag| tag.split([' ', '>', '/', '\n', '\r', '\t']).next());
    let first = tags.clone().find(|tag| tag.starts_with(char::is_alphabetic)).unwrap_or_default();
    text.contains("<!doctype html")
        || list_contains(BLOCK_ELEMENTS, first)
        || tags.any(|tag| list_contains("html tr td", tag))
}

pub(crate) fn read(mut lines: Lines<impl Read>) -> io::Result<Vec<ShownSection>> {
    let mut text = String::new();
    while lines.append_line(&mut text)? {
        if text.len() >= MAX_PAGE_BYTES {
            return Err(io::Error::other(
                "this page is larger than 64 MiB; copy its puzzles to a text file",
            ));
        }
    }
    let bytes = text.into_bytes();
    let mut page = read_page(&bytes, PageReader::default());
    // If some inputs are locked, those hold the givens, and the other digits are a player's.
    if page.has_locked_digit && page.has_editable_digit {
        page =
            read_page(&bytes, PageReader { skips_editable_inputs: true, ..PageReader::default() });
    }
    Ok(page.sections)
}

fn read_page(bytes: &[u8], page: PageReader) -> PageReader {
    let mut page = PageReader { line: 1, ..page };
    let mut counted = 0;
    html_tokens::for_each(bytes, &mut |event, start| {
        let start = start.clamp(counted, bytes.len());
        page.line += memchr::memchr_iter(b'\n', &bytes[counted..start]).count() as u64;
        counted = start;
        page.handle_event(event);
    });
    page.end_section();
    page
}

/// The state of converting a page's tokens to sections.
#[derive(Default)]
struct PageReader {
    sections: Vec<ShownSection>,
    section: ShownSection,
    line: u64,
    tag: Tag,
    attribute: String,
    /// The name of the open element whose text is not shown, and how many of that name are open.
    hidden: Option<(String, usize)>,
    has_locked_digit: bool,
    has_editable_digit: bool,
    skips_editable_inputs: bool,
    /// The text of the line, or of the cell, being read, and the line on which it started.
    text: Vec<u8>,
    text_line: u64,
    is_in_cell: bool,
    is_in_table: bool,
    is_row_hidden: bool,
    is_cell_hidden: bool,
    /// Whether the open cell has had an `input` element.
    has_input: bool,
    row: Vec<String>,
    row_line: u64,
    /// How many more fields the open cell covers in its row.
    merged_fields: usize,
    /// For each column, how many more rows a cell above covers, and what that cell shows.
    covered: Vec<(usize, String)>,
    /// The rows that the open cell covers.
    rows_of_cell: usize,
    /// Long attribute values, which may be puzzles, with their lines. They get a section of their
    /// own, since they would split a grid if they were written in place.
    long_attributes: Vec<(Vec<u8>, u64)>,
}

/// The start tag that is being read, with the attributes that matter.
#[derive(Default)]
struct Tag {
    name: String,
    class: String,
    /// Its `type` attribute.
    kind: String,
    value: Vec<u8>,
    is_hidden: bool,
    is_locked: bool,
    /// The rows and the columns that a cell covers, if it says.
    spans: [Option<usize>; 2],
}

impl PageReader {
    fn handle_event(&mut self, event: CallbackEvent) {
        let lower = |text: &[u8]| String::from_utf8_lossy(text).to_ascii_lowercase();
        match event {
            CallbackEvent::OpenStartTag { name } => {
                self.tag = Tag { name: lower(name), ..Tag::default() }
            }
            CallbackEvent::AttributeName { name } => {
                self.attribute = lower(name);
                self.tag.is_hidden |= self.attribute == "hidden";
                self.tag.is_locked |= list_contains("readonly disabled", &self.attribute);
            }
            CallbackEvent::AttributeValue { value } => match self.attribute.as_str() {
                "class" => self.tag.class = lower(value),
                name @ ("rowspan" | "colspan") => {
                    let span = lower(value)
                        .trim()
                        .parse()
                        .ok()
                        .filter(|span| (1..=CLASSIC_CELLS).contains(span));
                    self.tag.spans[usize::from(name == "colspan")] = span;
                }
                "type" => self.tag.kind = lower(value),
                "value" | "data-value" if value.len() <= Shape::MAX_SIZE => {
                    self.tag.value = value.into()
                }
                "style" => {
                    let style = lower(value).replace(' ', "");
                    self.tag.is_hidden |=
                        style.contains("display:none") || style.contains("visibility:hidden");
                }
                // These hold the coordinates of SVG shapes.
                "d" | "points" => {}
                _ if (Shape::MAX_SIZE..MAX_ATTRIBUTE_LENGTH).contains(&value.len()) => {
                    self.long_attributes.push((value.into(), self.line))
                }
                _ => {}
            },
            CallbackEvent::CloseStartTag { .. } => self.open(),
            CallbackEvent::EndTag { name } => self.close(&lower(name)),
            CallbackEvent::String { value } if self.hidden.is_none() => self.add_text(value),
            _ => {}
        }
    }

    fn open(&mut self) {
        let Tag { name, class, kind, value, is_hidden, is_locked, spans } =
            std::mem::take(&mut self.tag);
        let is_cell_or_row = list_contains("td th tr", &name);
        if !is_cell_or_row
            && let Some((hidden, depth)) = &mut self.hidden
            && *hidden == name
        {
            *depth += 1;
        }
        if self.hidden.is_some() && !is_cell_or_row {
            return;
        }
        let has_class = |word: &str| class.split([' ', '-', '_']).any(|part| part == word);
        let is_input = name == "input" && list_contains(" text number tel", &kind);
        // An element of class `cell` or an input is a cell by itself. Inside a table's cell, it
        // only decorates that cell, unless it is a second input.
        let starts_cell = has_class("cell") && name != "input" && !self.is_in_table
            || is_input && (!self.is_in_cell || self.has_input);

        self.has_input =
            is_input || self.has_input && !starts_cell && !list_contains("td th", &name);
        if list_contains("td th", &name) || starts_cell {
            self.end_cell();
            self.is_in_cell = true;
            self.is_cell_hidden = is_hidden && list_contains("td th", &name);
            if self.row.is_empty() {
                self.row_line = self.line;
            }
            self.add_covered_fields();
            self.rows_of_cell = spans[0].unwrap_or(1);
            self.merged_fields = spans[1].unwrap_or(1) - 1;
        } else {
            // A cell that holds a table is not a field itself.
            self.is_in_cell &= name != "table";
            self.handle_boundary(if has_class("row") && name == "div" { "tr" } else { &name });
        }
        self.is_in_table |= list_contains("td th", &name);
        self.is_row_hidden |= is_hidden && name == "tr";
        if is_input && !is_hidden && (is_locked || !self.skips_editable_inputs) {
            let is_digit = matches!(value[..], [b'1'..=b'9']);
            self.has_locked_digit |= is_digit && is_locked;
            self.has_editable_digit |= is_digit && !is_locked;
            self.add_text(&value);
        }
        // Outside a cell, what is hidden may be a whole puzzle that a click would show.
        if name == "style" || is_hidden && self.is_in_cell && !list_contains(VOID_ELEMENTS, &name) {
            self.hidden = Some((name, 1));
        }
    }

    fn close(&mut self, name: &str) {
        match &mut self.hidden {
            Some((hidden, depth)) if !list_contains("td th tr table", name) => {
                *depth -= usize::from(hidden == name);
                self.hidden.take_if(|(_, depth)| *depth == 0);
            }
            _ => self.handle_boundary(name),
        }
    }

    /// Ends the cell, row, section or line that a start or end tag of this name ends.
    fn handle_boundary(&mut self, name: &str) {
        match name {
            "td" | "th" => self.end_cell(),
            "tr" => self.end_row(),
            "table" => {
                self.is_in_table = false;
                self.end_row();
                self.covered.clear();
            }
            "script" => self.end_section(),
            _ if list_contains(BLOCK_ELEMENTS, name) => self.add_text(b"\n"),
            _ => {}
        }
    }

    fn add_text(&mut self, text: &[u8]) {
        for (line, piece) in (self.line..).zip(text.split_inclusive(|&byte| byte == b'\n')) {
            if self.text.is_empty() {
                self.text_line = line;
            }
            self.text.extend(piece);
            if piece.ends_with(b"\n") && !self.is_in_cell {
                self.end_line();
            }
        }
    }

    /// Ends a line of text. Empty lines are dropped, since a page may have any number of them
    /// between the rows of a grid.
    fn end_line(&mut self) {
        let text = std::mem::take(&mut self.text);
        if !text.trim_ascii().is_empty() {
            self.write_row();
            self.section.add_text(&String::from_utf8_lossy(text.trim_ascii_end()), self.text_line);
        }
    }

    fn end_cell(&mut self) {
        self.hidden = None;
        let text = String::from_utf8_lossy(&self.text).trim().to_owned();
        if self.is_in_cell && (self.is_cell_hidden || self.is_row_hidden) {
            self.is_in_cell = false;
            self.text.clear();
        }
        // A cell with several lines is part of the page's layout, so it is read as text.
        if std::mem::take(&mut self.is_in_cell) && !text.contains('\n') {
            // A label that covers several rows is shown beside each, but a digit or a puzzle is
            // not.
            let label = if (2..=MAX_NAME_LENGTH).contains(&text.len()) {
                text.clone()
            } else {
                String::new()
            };
            for field in
                [text].into_iter().chain(std::iter::repeat_n(String::new(), self.merged_fields))
            {
                if self.rows_of_cell > 1 {
                    self.covered
                        .resize(self.covered.len().max(self.row.len() + 1), Default::default());
                    self.covered[self.row.len()] = (
                        self.rows_of_cell - 1,
                        if field.is_empty() { String::new() } else { label.clone() },
                    );
                }
                self.row.push(field);
            }
            self.text.clear();
        }
        self.end_line();
    }

    /// Adds the fields that cells in the rows above cover, up to the next free one.
    fn add_covered_fields(&mut self) {
        while let Some((rows @ 1.., label)) = self.covered.get_mut(self.row.len()) {
            *rows -= 1;
            self.row.push(label.clone());
        }
    }

    fn end_row(&mut self) {
        self.end_cell();
        self.is_row_hidden = false;
        if !self.row.is_empty() {
            self.add_covered_fields();
        }
        self.write_row();
    }

    fn write_row(&mut self) {
        let mut row = std::mem::take(&mut self.row);
        // A row of one box is too short for its empty fields to be recognised as blanks.
        if row.len() == 3 && row.iter().all(|field| field.len() <= 1) {
            for field in row.iter_mut().filter(|field| field.is_empty()) {
                field.push('.');
            }
        }
        if !row.is_empty() {
            self.section.add_fields(row, self.row_line);
        }
    }

    fn end_section(&mut self) {
        self.end_row();
        self.sections.push(std::mem::take(&mut self.section));
        for (value, line) in self.long_attributes.drain(..) {
            self.section.add_text(&String::from_utf8_lossy(&value), line);
        }
        self.sections.push(std::mem::take(&mut self.section));
    }
}
