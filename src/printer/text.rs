//! Figures as text: a line, rows with spaces, or a boxed grid.

use super::figure::{CellContent, Figure};
use super::rule_text;
use crate::grid::{Cell, NO_MARKS_SYMBOL, Shape};

/// The terminal features that a boxed grid may use beyond plain ASCII.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Look {
    pub(super) box_drawing: bool,
    color: bool,
}

impl Look {
    /// Plain ASCII, without colours.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws the borders with box-drawing characters.
    pub fn box_drawing(self, box_drawing: bool) -> Self {
        Self { box_drawing, ..self }
    }

    /// Highlights givens and marked cells with terminal colours.
    pub fn color(self, color: bool) -> Self {
        Self { color, ..self }
    }
}

/// The colour or weight of a piece of text in a terminal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TextStyle {
    None,
    Bold,
    Cyan,
    Red,
    Yellow,
    Green,
}

/// The text of a cell, and its width on a screen.
#[derive(Default)]
pub(super) struct Label {
    text: String,
    width: usize,
    /// Further lines, for text that did not fit on the first. Only a boxed grid shows them.
    pub(super) below: Vec<Label>,
}

impl Label {
    /// Appends ASCII text, in this style if `look` allows colours.
    pub(super) fn push(&mut self, text: &str, style: TextStyle, look: Look) {
        self.width += text.len();
        let code = match style {
            _ if !look.color || text.is_empty() => return self.text.push_str(text),
            TextStyle::None => return self.text.push_str(text),
            TextStyle::Bold => "1",
            TextStyle::Cyan => "36",
            TextStyle::Red => "1;31",
            TextStyle::Yellow => "1;33",
            TextStyle::Green => "1;32",
        };
        self.text.extend(["\x1b[", code, "m", text, "\x1b[0m"]);
    }
}

/// The characters of a border: its left end, stroke, crossing and right end.
type Border = [&'static str; 4];

/// The text of every cell, aligned in columns. It can be written with or without borders.
pub(super) struct CellTable {
    shape: Shape,
    labels: Vec<Label>,
    widths: Vec<usize>,
    left_aligned: bool,
}

impl CellTable {
    /// With pencil marks, cells are left-aligned and each column is as wide as it needs to be.
    /// Otherwise they are right-aligned, and all columns have the same width.
    pub(super) fn new(shape: Shape, has_marks: bool, label: impl Fn(Cell) -> Label) -> Self {
        let labels: Vec<Label> = shape.cells().map(label).collect();
        let widest = |start: usize, step: usize| {
            labels.iter().skip(start).step_by(step).map(|label| label.width).max().unwrap_or(1)
        };
        let widths = if has_marks {
            (0..shape.size()).map(|column| widest(column, shape.size())).collect()
        } else {
            vec![widest(0, 1); shape.size()]
        };
        Self { shape, labels, widths, left_aligned: has_marks }
    }

    pub(super) fn width(&self, column: usize) -> Option<usize> {
        self.widths.get(column).copied()
    }

    pub(super) fn append_cell(&self, out: &mut Vec<u8>, row: usize, column: usize) {
        self.append_label(out, &self.labels[row * self.shape.size() + column], column);
    }

    fn append_label(&self, out: &mut Vec<u8>, label: &Label, column: usize) {
        let padding = std::iter::repeat_n(b' ', self.widths[column] - label.width);
        if self.left_aligned {
            out.extend(label.text.bytes().chain(padding))
        } else {
            out.extend(padding.chain(label.text.bytes()))
        }
    }

    fn append_plain(&self, out: &mut Vec<u8>) {
        for row in 0..self.shape.size() {
            for column in 0..self.shape.size() {
                self.append_cell(out, row, column);
                out.push(b' ');
            }
            out.truncate(out.trim_ascii_end().len());
            out.push(b'\n');
        }
    }

    /// With `numbered`, the rows and the columns are labelled as `r1` and `c1`.
    pub(super) fn append_boxed(&self, out: &mut Vec<u8>, look: Look, numbered: bool) {
        let (top, middle, bottom, bar) = if look.box_drawing {
            (["┌", "─", "┬", "┐"], ["├", "─", "┼", "┤"], ["└", "─", "┴", "┘"], "│")
        } else {
            (["+", "-", "+", "+"], ["+", "-", "+", "+"], ["+", "-", "+", "+"], "|")
        };
        let margin = if numbered { "   " } else { "" };
        if numbered {
            self.append_column_numbers(out, margin);
        }
        for (row, labels) in self.labels.chunks(self.shape.size()).enumerate() {
            if row % self.shape.box_rows() == 0 {
                self.append_border(out, margin, if row == 0 { top } else { middle });
            }
            if numbered {
                out.extend(format!("r{} ", row + 1).bytes());
            }
            self.append_row_with_bars(out, bar, labels.iter());
            let empty = Label::default();
            for line in 0..labels.iter().map(|label| label.below.len()).max().unwrap_or(0) {
                out.extend(margin.bytes());
                self.append_row_with_bars(
                    out,
                    bar,
                    labels.iter().map(|label| label.below.get(line).unwrap_or(&empty)),
                );
            }
        }
        self.append_border(out, margin, bottom);
    }

    /// Appends one line of labels, with `bar` at the edges of the boxes.
    fn append_row_with_bars<'a>(
        &self,
        out: &mut Vec<u8>,
        bar: &str,
        labels: impl Iterator<Item = &'a Label>,
    ) {
        for (column, label) in labels.enumerate() {
            if column % self.shape.box_columns() == 0 {
                out.extend(bar.bytes().chain([b' ']));
            }
            self.append_label(out, label, column);
            out.push(b' ');
        }
        out.extend(bar.bytes().chain([b'\n']));
    }

    fn append_column_numbers(&self, out: &mut Vec<u8>, margin: &str) {
        out.extend(margin.bytes());
        for (column, &width) in self.widths.iter().enumerate() {
            let bar = if column % self.shape.box_columns() == 0 { "  " } else { "" };
            out.extend(format!("{bar}{:<width$} ", format!("c{}", column + 1)).bytes());
        }
        out.truncate(out.trim_ascii_end().len());
        out.push(b'\n');
    }

    fn append_border(
        &self,
        out: &mut Vec<u8>,
        margin: &str,
        [left, stroke, crossing, right]: Border,
    ) {
        out.extend(margin.bytes());
        for (index, widths) in self.widths.chunks(self.shape.box_columns()).enumerate() {
            out.extend(if index == 0 { left } else { crossing }.bytes());
            out.extend(stroke.repeat(widths.iter().sum::<usize>() + widths.len() + 1).bytes());
        }
        out.extend(right.bytes().chain([b'\n']));
    }

    /// Widens every column to at least `width`.
    pub(super) fn with_min_width(mut self, width: usize) -> Self {
        self.widths.iter_mut().for_each(|column| *column = width.max(*column));
        self
    }
}

impl Figure<'_> {
    /// Appends the cells on one line, with no line end. Pencil marks take nine characters a cell,
    /// and each rule follows after a semicolon.
    #[inline(always)]
    pub fn append_line(&self, out: &mut Vec<u8>) {
        let is_digits_only = self.filled.is_some() || self.puzzle.constraints().is_none();
        match self.filled.unwrap_or(self.puzzle.givens()).as_classic() {
            // The symbols are computed, because a table look-up would not be vectorised.
            Some([leading @ .., last]) if self.alphabet.is_numeric() && is_digits_only => {
                let symbol = |value: u8| if value == 0 { b'.' } else { b'0' + value };
                let mut line = *leading;
                line.iter_mut().for_each(|value| *value = symbol(*value));
                out.extend_from_slice(&line);
                out.push(symbol(*last));
            }
            _ => self.append_symbols(out),
        }
    }

    fn append_symbols(&self, out: &mut Vec<u8>) {
        let values = self.filled.unwrap_or(self.puzzle.givens()).as_bytes();
        if self.shows_marks() {
            out.extend(self.puzzle.mark_symbols(self.alphabet));
        } else {
            out.extend(values.iter().map(|&value| self.alphabet.byte(value)));
        }
        if self.filled.is_none() {
            out.extend(self.puzzle.rules_suffix().bytes());
        }
    }

    /// Appends a line for each row, with spaces between the cells.
    pub fn append_plain(&self, out: &mut Vec<u8>) {
        self.append_with_rules(out, |out| self.table(Look::new()).append_plain(out));
    }

    /// Appends the rows with a border around each box or region. A marked digit is preceded by `*`,
    /// and a marked blank is shown as `?`.
    pub fn append_grid(&self, out: &mut Vec<u8>, look: Look) {
        self.append_with_rules(out, |out| {
            if self.shape().has_boxes() {
                self.table(look).append_boxed(out, look, false);
            } else {
                self.table(look).append_with_walls(out, look, self.puzzle.layout());
            }
        });
    }

    /// Calls `append_rows`, and writes the puzzle's rules above and below the rows. A filled grid
    /// is written without rules.
    fn append_with_rules(&self, out: &mut Vec<u8>, append_rows: impl FnOnce(&mut Vec<u8>)) {
        if self.filled.is_some() || self.puzzle.rules().is_empty() {
            return append_rows(out);
        }
        let with_newline = |line: String| (line + "\n").into_bytes();
        out.extend(rule_text::line_above(self.puzzle).into_iter().flat_map(with_newline));
        append_rows(out);
        out.extend(rule_text::lines_below(self.puzzle).into_iter().flat_map(with_newline));
    }

    fn table(&self, look: Look) -> CellTable {
        CellTable::new(self.shape(), self.shows_marks(), |cell| {
            let (text, style) = match self.content(cell) {
                CellContent::Blank => (".".into(), TextStyle::None),
                CellContent::Given(digit) => (self.alphabet.symbol(digit), TextStyle::Bold),
                CellContent::Filled(digit) => (self.alphabet.symbol(digit), TextStyle::Cyan),
                CellContent::Marks(marks) if marks.is_empty() => {
                    (char::from(NO_MARKS_SYMBOL).into(), TextStyle::None)
                }
                CellContent::Marks(marks) => (
                    marks.iter().map(|digit| self.alphabet.symbol(digit)).collect(),
                    TextStyle::None,
                ),
            };
            let mut label = Label::default();
            if !self.marked.contains(&cell) {
                label.push(&text, style, look);
            } else if text == "." {
                label.push("?", TextStyle::Yellow, look);
            } else {
                label.push(&format!("*{text}"), TextStyle::Red, look);
            }
            label
        })
    }
}
