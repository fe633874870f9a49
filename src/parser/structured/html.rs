//! A web page as it is shown: its lines, its tables as rows of fields, and its scripts.

use std::io::{self, Read};

use html5gum::emitters::callback::CallbackEvent;

use super::html_tokens;
use super::section::ShownSection;
use crate::grid::{CLASSIC_CELLS, Shape};
use crate::parser::input::Lines;
use crate::parser::names::has;
use crate::parser::thresholds::LONGEST_NAME;

const LARGEST_PAGE: usize = 64 << 20;

/// A longer attribute is an embedded picture or the like.
const LONGEST_ATTRIBUTE: usize = 1 << 16;

/// The elements that start a line. A page, or a piece of one, also starts with one of them.
const BLOCKS: &str = "html head body div p pre br hr li ul ol dd dt h1 h2 h3 h4 h5 h6 center form \
                      section article blockquote textarea title caption option script style";

/// The elements that have no content and no end tag.
const VOID: &str = "area base br col embed hr img input link meta source track wbr";

/// Whether markup that starts with this text is a page, and not XML.
pub(crate) fn is_start(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text).to_ascii_lowercase();
    let mut tags = text
        .split('<')
        .skip(1)
        .filter_map(|tag| tag.split([' ', '>', '/', '\n', '\r', '\t']).next());
    let first = tags.clone().find(|tag| tag.starts_with(char::is_alphabetic)).unwrap_or_default();
    text.contains("<!doctype html") || has(BLOCKS, first) || tags.any(|tag| has("html tr td", tag))
}

pub(crate) fn read(mut lines: Lines<impl Read>) -> io::Result<Vec<ShownSection>> {
    let mut text = String::new();
    while lines.append_line(&mut text)? {
        if text.len() >= LARGEST_PAGE {
            return Err(io::Error::other(
                "this page is larger than 64 MiB; copy its puzzles to a text file",
            ));
        }
    }
    let bytes = text.into_bytes();
    let mut page = read_page(&bytes, Page::default());
    // Beside fields that are locked, the digits in the others are a player's.
    if page.has_locked_digit && page.has_open_digit {
        page = read_page(&bytes, Page { skips_open_fields: true, ..Page::default() });
    }
    Ok(page.done)
}

fn read_page(bytes: &[u8], page: Page) -> Page {
    let (mut page, mut counted) = (Page { line: 1, ..page }, 0);
    html_tokens::for_each(bytes, &mut |event, start| {
        let start = start.clamp(counted, bytes.len());
        page.line += memchr::memchr_iter(b'\n', &bytes[counted..start]).count() as u64;
        counted = start;
        page.take(event);
    });
    page.end_section();
    page
}

#[derive(Default)]
struct Page {
    done: Vec<ShownSection>,
    section: ShownSection,
    line: u64,
    tag: Tag,
    attribute: String,
    /// The name of the open element whose text is not shown, and how many of that name are open.
    hidden: Option<(String, usize)>,
    has_locked_digit: bool,
    has_open_digit: bool,
    skips_open_fields: bool,
    /// The text of the line, or of the cell, being read, and the line on which it started.
    text: Vec<u8>,
    text_line: u64,
    is_in_cell: bool,
    is_in_table: bool,
    is_row_hidden: bool,
    is_cell_hidden: bool,
    /// The cell has had an input field.
    has_field: bool,
    row: Vec<String>,
    row_line: u64,
    /// How many more fields the open cell covers in its row.
    merged_fields: usize,
    /// For each column, how many more rows a cell above covers, and what that cell shows.
    covered: Vec<(usize, String)>,
    /// The rows that the open cell covers.
    rows_of_cell: usize,
    /// Long attributes, which would break a grid if they were written at once.
    asides: Vec<(Vec<u8>, u64)>,
}

#[derive(Default)]
struct Tag {
    name: String,
    class: String,
    kind: String,
    value: Vec<u8>,
    is_hidden: bool,
    is_locked: bool,
    /// The rows and the columns that a cell covers, if it says.
    spans: [Option<usize>; 2],
}

impl Page {
    fn take(&mut self, event: CallbackEvent) {
        let lower = |text: &[u8]| String::from_utf8_lossy(text).to_ascii_lowercase();
        match event {
            CallbackEvent::OpenStartTag { name } => {
                self.tag = Tag { name: lower(name), ..Tag::default() }
            }
            CallbackEvent::AttributeName { name } => {
                self.attribute = lower(name);
                self.tag.is_hidden |= self.attribute == "hidden";
                self.tag.is_locked |= has("readonly disabled", &self.attribute);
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
                "d" | "points" => {}
                _ if (Shape::MAX_SIZE..LONGEST_ATTRIBUTE).contains(&value.len()) => {
                    self.asides.push((value.into(), self.line))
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
        if let Some((_, depth)) = self
            .hidden
            .as_mut()
            .filter(|_| !has("td th tr", &name))
            .filter(|(hidden, _)| *hidden == name)
        {
            *depth += 1;
        }
        if self.hidden.is_some() && !has("td th tr", &name) {
            return;
        }
        let has_class = |word: &str| class.split([' ', '-', '_']).any(|part| part == word);
        let is_field = name == "input" && has(" text number tel", &kind);
        // Inside a table's cell, these only decorate it.
        let is_own_cell = has_class("cell") && name != "input" && !self.is_in_table
            || is_field && (!self.is_in_cell || self.has_field);

        self.has_field = is_field || self.has_field && !is_own_cell && !has("td th", &name);
        if has("td th", &name) || is_own_cell {
            self.end_cell();
            (self.is_in_cell, self.is_cell_hidden) = (true, is_hidden && has("td th", &name));
            self.row_line = if self.row.is_empty() { self.line } else { self.row_line };
            self.add_covered_fields();
            (self.rows_of_cell, self.merged_fields) =
                (spans[0].unwrap_or(1), spans[1].unwrap_or(1) - 1);
        } else {
            // A cell that holds a table is no field.
            self.is_in_cell &= name != "table";
            self.boundary(if has_class("row") && name == "div" { "tr" } else { &name });
        }
        self.is_in_table |= has("td th", &name);
        self.is_row_hidden |= is_hidden && name == "tr";
        if is_field && !is_hidden && (is_locked || !self.skips_open_fields) {
            let is_digit = matches!(value[..], [b'1'..=b'9']);
            self.has_locked_digit |= is_digit && is_locked;
            self.has_open_digit |= is_digit && !is_locked;
            self.add_text(&value);
        }
        // Outside a cell, what is hidden may be a whole puzzle that a click would show.
        if name == "style" || is_hidden && self.is_in_cell && !has(VOID, &name) {
            self.hidden = Some((name, 1));
        }
    }

    fn close(&mut self, name: &str) {
        match &mut self.hidden {
            Some((hidden, depth)) if !has("td th tr table", name) => {
                *depth -= usize::from(hidden == name);
                self.hidden.take_if(|(_, depth)| *depth == 0);
            }
            _ => self.boundary(name),
        }
    }

    fn boundary(&mut self, name: &str) {
        match name {
            "td" | "th" => self.end_cell(),
            "tr" => self.end_row(),
            "table" => {
                self.is_in_table = false;
                self.end_row();
                self.covered.clear();
            }
            "script" => self.end_section(),
            _ if has(BLOCKS, name) => self.add_text(b"\n"),
            _ => {}
        }
    }

    fn add_text(&mut self, text: &[u8]) {
        for (line, piece) in (self.line..).zip(text.split_inclusive(|&byte| byte == b'\n')) {
            self.text_line = if self.text.is_empty() { line } else { self.text_line };
            self.text.extend(piece);
            if piece.ends_with(b"\n") && !self.is_in_cell {
                self.end_line();
            }
        }
    }

    /// Between the rows of a grid, a page has any number of empty lines, so none is kept.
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
        // A cell of several lines is a box that the page is laid out with.
        if std::mem::take(&mut self.is_in_cell) && !text.contains('\n') {
            // A label that covers several rows is shown beside each, but a digit or a puzzle is not.
            let label =
                if (2..=LONGEST_NAME).contains(&text.len()) { text.clone() } else { String::new() };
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
        // The row of a box is too short to be known by its empty fields.
        if row.len() == 3 && row.iter().all(|field| field.len() <= 1) {
            row.iter_mut().filter(|field| field.is_empty()).for_each(|field| field.push('.'));
        }
        if !row.is_empty() {
            self.section.add_fields(row, self.row_line);
        }
    }

    fn end_section(&mut self) {
        self.end_row();
        self.done.push(std::mem::take(&mut self.section));
        self.asides.drain(..).for_each(|(value, line)| {
            self.section.add_text(&String::from_utf8_lossy(&value), line)
        });
        self.done.push(std::mem::take(&mut self.section));
    }
}
