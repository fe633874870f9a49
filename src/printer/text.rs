//! Figures as text: a line, rows with spaces, or a boxed grid.

use super::figure::{CellContent, Figure};
use smallvec::SmallVec;

use crate::grid::rules::layout::RuleLayout;
use crate::grid::{Cell, NO_MARKS_SYMBOL, Shape};

/// The terminal features that a boxed grid may use beyond plain ASCII.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Look {
    box_drawing: bool,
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
    /// It is stored inline, since allocating it would take most of the time to print a grid.
    text: SmallVec<[u8; 16]>,
    width: usize,
    /// Further lines, for text that did not fit on the first. Only a boxed grid shows them.
    pub(super) below: Vec<Label>,
}

impl Label {
    /// Appends ASCII text, in this style if `look` allows colours.
    pub(super) fn push(&mut self, text: &str, style: TextStyle, look: Look) {
        self.width += text.len();
        let code = match style {
            _ if !look.color || text.is_empty() => return self.text.extend(text.bytes()),
            TextStyle::None => return self.text.extend(text.bytes()),
            TextStyle::Bold => "1",
            TextStyle::Cyan => "36",
            TextStyle::Red => "1;31",
            TextStyle::Yellow => "1;33",
            TextStyle::Green => "1;32",
        };
        self.text.extend(["\x1b[", code, "m", text, "\x1b[0m"].into_iter().flat_map(str::bytes));
    }
}

/// The character where lines meet, indexed by a bit mask of those lines: 1 from above, 2 from below,
/// 4 from the left and 8 from the right.
const JUNCTIONS: [&str; 16] =
    [" ", "│", "│", "│", "─", "┘", "┐", "┤", "─", "└", "┌", "├", "─", "┴", "┬", "┼"];

impl Look {
    /// The character where lines meet. `arms` says whether one comes from above, from below, from the
    /// left and from the right.
    pub(super) fn junction(self, arms: [bool; 4]) -> &'static str {
        let mask = arms.iter().rfold(0, |mask, &has_arm| 2 * mask + usize::from(has_arm));
        match mask {
            _ if self.box_drawing || mask == 0 => JUNCTIONS[mask],
            1..=3 => "|",
            4 | 8 | 12 => "-",
            _ => "+",
        }
    }

    /// A piece of a horizontal line if `is_drawn`, and otherwise a space.
    pub(super) fn stroke(self, is_drawn: bool) -> &'static str {
        self.junction([false, false, is_drawn, is_drawn])
    }

    /// A piece of a vertical line if `is_drawn`, and otherwise a space.
    pub(super) fn bar(self, is_drawn: bool) -> &'static str {
        self.junction([is_drawn, is_drawn, false, false])
    }
}

/// Ends a line, without any spaces at its end.
fn end_line(out: &mut Vec<u8>) {
    out.truncate(out.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1));
    out.push(b'\n');
}

/// The text of every cell, aligned in columns. It can be written with or without borders.
pub(super) struct CellTable {
    shape: Shape,
    labels: Vec<Label>,
    widths: Vec<usize>,
    left_aligned: bool,
    /// The name of the first cell, if the rows and the columns are labelled as `r1` and `c1`.
    corner: Option<Cell>,
}

impl CellTable {
    /// With pencil marks, cells are left-aligned and each column is as wide as it needs to be.
    /// Otherwise they are right-aligned, and all columns have the same width.
    pub(super) fn new(shape: Shape, has_marks: bool, label: impl Fn(Cell) -> Label) -> Self {
        let labels: Vec<Label> = shape.cells().map(label).collect();
        let mut widths = vec![1; shape.width()];
        if has_marks {
            for (cell, label) in shape.cells().zip(&labels) {
                widths[cell.column()] = label.width.max(widths[cell.column()]);
            }
        } else {
            widths.fill(labels.iter().map(|label| label.width).max().unwrap_or(1));
        }
        Self { shape, labels, widths, left_aligned: has_marks, corner: None }
    }

    pub(super) fn width(&self, column: usize) -> Option<usize> {
        self.widths.get(column).copied()
    }

    fn append_cell(&self, out: &mut Vec<u8>, row: usize, column: usize) {
        self.append_label(out, self.label(row, column).unwrap_or(&Label::default()), column);
    }

    /// The label of a cell, or `None` where overlapping grids have no cell.
    fn label(&self, row: usize, column: usize) -> Option<&Label> {
        let cell = Cell::new(row as u8, column as u8);
        self.shape.contains(cell).then(|| &self.labels[self.shape.index(cell)])
    }

    fn append_label(&self, out: &mut Vec<u8>, label: &Label, column: usize) {
        let padding = std::iter::repeat_n(b' ', self.widths[column] - label.width);
        if self.left_aligned {
            out.extend(label.text.iter().copied().chain(padding))
        } else {
            out.extend(padding.chain(label.text.iter().copied()))
        }
    }

    fn append_plain(&self, out: &mut Vec<u8>) {
        for row in 0..self.shape.height() {
            for column in 0..self.shape.width() {
                self.append_cell(out, row, column);
                out.push(b' ');
            }
            end_line(out);
        }
    }

    /// Appends the rows with a border around each box or region.
    pub(super) fn append_with_borders(&self, out: &mut Vec<u8>, look: Look, layout: RuleLayout) {
        let has_boxes = self.shape.has_boxes();
        let margin = self.corner.map_or(0, |corner| margin_width(self.shape, corner));
        let indent = |out: &mut Vec<u8>| out.resize(out.len() + margin, b' ');
        if let Some(corner) = self.corner {
            indent(out);
            self.append_column_numbers(out, corner);
        }
        let empty = Label::default();
        for row in 0..=self.shape.height() {
            if row % self.shape.box_rows() == 0 {
                indent(out);
                if has_boxes {
                    self.append_border(out, look, row)
                } else {
                    self.append_walls(out, look, layout, row)
                }
            }
            if row == self.shape.height() {
                break;
            }
            if let Some(corner) = self.corner {
                out.extend(format!("{:margin$}", format!("r{}", corner.row() + row + 1)).bytes());
            }
            let further_lines = self.append_row_with_bars(out, look, layout, row, |label| label);
            for line in 0..further_lines {
                indent(out);
                self.append_row_with_bars(out, look, layout, row, |label| {
                    label.below.get(line).unwrap_or(&empty)
                });
            }
        }
    }

    /// Whether there is a cell at this place, which may lie outside the canvas.
    fn has_cell(&self, row: usize, column: usize) -> bool {
        self.shape.contains(Cell::new(row as u8, column as u8))
    }

    /// Appends one line of a row, with a bar at the edges of the boxes or regions. `line_of` picks that
    /// line of a label. Returns how many lines the row has below its first.
    fn append_row_with_bars<'a>(
        &'a self,
        out: &mut Vec<u8>,
        look: Look,
        layout: RuleLayout,
        row: usize,
        line_of: impl Fn(&'a Label) -> &'a Label,
    ) -> usize {
        let (mut further_lines, mut follows_box) = (0, false);
        let spacing = bar_spacing(self.shape);
        for first in (0..self.shape.width()).step_by(spacing) {
            let has_box = self.has_cell(row, first);
            let has_bar = if self.shape.has_boxes() {
                has_box || follows_box
            } else {
                layout.walls(row, first)[1]
            };
            out.extend(look.bar(has_bar).bytes().chain([b' ']));
            for column in first..first + spacing {
                match self.label(row, column) {
                    Some(label) => {
                        further_lines = label.below.len().max(further_lines);
                        self.append_label(out, line_of(label), column)
                    }
                    None => self.append_cell(out, row, column),
                }
                out.push(b' ');
            }
            follows_box = has_box;
        }
        out.extend(look.bar(follows_box).bytes());
        end_line(out);
        further_lines
    }

    fn append_column_numbers(&self, out: &mut Vec<u8>, corner: Cell) {
        for (column, &width) in self.widths.iter().enumerate() {
            let bar = if column % bar_spacing(self.shape) == 0 { "  " } else { "" };
            out.extend(format!("{bar}{:<width$} ", column_name(corner, column)).bytes());
        }
        end_line(out);
    }

    /// Appends the border above a row, along every box that is above or below it.
    fn append_border(&self, out: &mut Vec<u8>, look: Look, row: usize) {
        let box_columns = self.shape.box_columns();
        // Whether there is a box above the border and below it, to the left of the next junction.
        let mut left = [false; 2];
        for first in (0..=self.shape.width()).step_by(box_columns) {
            let right = [row.wrapping_sub(1), row].map(|row| self.has_cell(row, first));
            let arms =
                [left[0] | right[0], left[1] | right[1], left[0] | left[1], right[0] | right[1]];
            out.extend(look.junction(arms).bytes());
            if let Some(widths) = self.widths.get(first..first + box_columns) {
                let length = widths.iter().sum::<usize>() + box_columns + 1;
                out.extend(look.stroke(arms[3]).repeat(length).bytes());
            }
            left = right;
        }
        end_line(out);
    }

    /// Labels the rows and the columns, so that the first cell is named `corner`.
    pub(super) fn numbered_from(mut self, corner: Cell) -> Self {
        for (column, width) in self.widths.iter_mut().enumerate() {
            *width = column_name(corner, column).len().max(*width);
        }
        Self { corner: Some(corner), ..self }
    }

    /// The width of a numbered grid apart from its cells: the row labels, the bars and the spaces.
    pub(super) fn frame_width(shape: Shape, corner: Cell) -> usize {
        let bars = shape.width() / bar_spacing(shape);
        margin_width(shape, corner) + shape.width() + "| ".len() * bars + "|".len()
    }
}

/// The number of columns from one place where a bar may be to the next.
fn bar_spacing(shape: Shape) -> usize {
    if shape.has_boxes() { shape.box_columns() } else { 1 }
}

/// The width of the longest row label, with a space after it.
fn margin_width(shape: Shape, corner: Cell) -> usize {
    format!("r{} ", corner.row() + shape.height()).len()
}

fn column_name(corner: Cell, column: usize) -> String {
    format!("c{}", corner.column() + column + 1)
}

impl Figure<'_> {
    /// Appends the cells on one line, with no line end. Pencil marks take nine characters a cell,
    /// and any layout and each rule follow after a semicolon.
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

    /// Appends a line for each row, with spaces between the cells. Overlapping grids also have spaces
    /// where there is no cell.
    pub fn append_plain(&self, out: &mut Vec<u8>) {
        self.append_with_rules(out, |out| self.table(Look::new()).append_plain(out));
    }

    /// Appends the rows with a border around each box or region. A marked digit is preceded by `*`,
    /// and a marked blank is shown as `?`.
    pub fn append_grid(&self, out: &mut Vec<u8>, look: Look) {
        self.append_with_rules(out, |out| {
            self.table(look).append_with_borders(out, look, self.puzzle.layout())
        });
    }

    /// Calls `append_rows`, and writes the puzzle's rules above and below the rows. A filled grid
    /// is written without rules.
    fn append_with_rules(&self, out: &mut Vec<u8>, append_rows: impl FnOnce(&mut Vec<u8>)) {
        if self.filled.is_some() || self.puzzle.rules().is_empty() && !self.shape().is_overlapping()
        {
            return append_rows(out);
        }
        let with_newline = |line: String| (line + "\n").into_bytes();
        out.extend(self.puzzle.layout().line_above().into_iter().flat_map(with_newline));
        append_rows(out);
        out.extend(self.puzzle.layout().lines_below(&[]).into_iter().flat_map(with_newline));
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
