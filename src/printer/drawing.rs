//! A figure as shapes and text, which SVG and PDF render in the same way.

use super::arrow::{self, Arrow};
use super::cell_layout::{CellLayout, Placement};
use super::figure::{CellContent, Figure};
use super::rule_graphics::RuleGraphics;
use super::stroke::{
    Anchor, BLACK, BLUE, Color, GREY, HIGHLIGHT, PENCIL, SIDE, Stroke, THIN, cell_side,
};
use super::wrapping;
use crate::grid::rules::layout::RuleLayout;
use crate::grid::{Alphabet, Cell, Digit, Grid, Rule, Shape};

const THICK: f32 = 2.0;

const CAPTION_FONT_SIZE: f32 = 14.5;
const CAPTION_LINE_HEIGHT: f32 = 19.0;
const CAPTION_COLUMNS: usize = 50;

const NOTE_FONT_SIZE: f32 = 11.5;
const NOTE_LINE_HEIGHT: f32 = 14.0;
pub(super) const NOTE_COLUMNS: usize = 66;

/// Notes stop this far below the top of a single grid, so that they do not make it smaller when a page
/// holds four drawings. Overlapping grids have as much room under them.
const MAX_HEIGHT: f32 = 525.0;

const AXIS_FONT_SIZE: f32 = 9.0;

/// Something that is drawn in a cell.
#[derive(Clone, Copy, Debug)]
pub(super) enum CellElement {
    /// A background colour, under everything else.
    Shade(Color),
    Given(Digit),
    Filled(Digit),
    /// A pencil mark.
    Pencil(Digit, Color),
    /// A disc under a pencil mark.
    Tint(Digit, Color),
    /// A line through a pencil mark, which is visible even without colour.
    Strike(Digit, Color),
}

/// A picture of a grid, perhaps with text under it, for [`svg`](super::svg) or a
/// [`Booklet`](super::Booklet).
///
/// A drawing takes only a few bytes for each cell, so a whole book of them can be held in memory
/// until it is laid out.
#[derive(Clone, Debug)]
#[must_use]
pub struct Drawing {
    shape: Shape,
    alphabet: Alphabet,
    rules: Box<[Rule]>,
    pub(super) cell_elements: Vec<(Cell, CellElement)>,
    pub(super) arrows: Vec<Arrow>,
    pub(super) frame: Frame,
    caption: Vec<String>,
    /// Lines of small text under the caption. They are left-aligned, and keep their indents.
    notes: Vec<String>,
}

/// Whether a drawing has a grid, and whether that is labelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Frame {
    Grid,
    /// A grid with labels such as `r1` and `c1` in its margin.
    LabelledGrid,
    /// There is no grid, only text.
    None,
}

impl Drawing {
    /// Adds lines of text under the grid, wrapped to its width.
    pub fn caption(mut self, caption: &str) -> Self {
        self.caption
            .extend(caption.lines().flat_map(|line| wrapping::lines(line, CAPTION_COLUMNS)));
        self
    }

    /// A drawing without a grid, for the notes that another drawing had no room for.
    pub(super) fn without_grid(caption: &str) -> Self {
        let blank = Figure::new(&Grid::empty(Shape::CLASSIC).into()).draw();
        Self { frame: Frame::None, ..blank }.caption(caption)
    }

    /// Adds notes from `lines`: as many as there is room for, and at least one.
    pub(super) fn with_notes(mut self, lines: &mut impl Iterator<Item = String>) -> Self {
        let max_height = MAX_HEIGHT - SIDE + self.extent(self.shape.height());
        let room = (max_height - self.height()) / NOTE_LINE_HEIGHT;
        self.notes.extend(lines.take((room as usize).max(1)));
        self
    }

    /// Whether the drawing is of overlapping grids, which need more of a page.
    pub(super) fn is_large(&self) -> bool {
        self.shape.is_overlapping()
    }

    pub(super) fn width(&self) -> f32 {
        self.extent(self.shape.width())
    }

    /// The length of this many cells. That of a whole single grid is exactly `SIDE`.
    fn extent(&self, cells: usize) -> f32 {
        if self.shape.is_overlapping() { cells as f32 * self.cell_side() } else { SIDE }
    }

    /// The height of the grid and the text under it.
    pub(super) fn height(&self) -> f32 {
        match self.caption.len() {
            0 => self.extent(self.shape.height()),
            _ => self.caption_end() + 4.0 + NOTE_LINE_HEIGHT * self.notes.len() as f32,
        }
    }

    /// The baseline of the caption's last line.
    fn caption_end(&self) -> f32 {
        let start = if self.frame == Frame::None {
            -CAPTION_FONT_SIZE
        } else {
            self.extent(self.shape.height()) + 6.0
        };
        start + CAPTION_LINE_HEIGHT * self.caption.len() as f32
    }

    /// Everything to draw, from the bottom layer up.
    pub(super) fn strokes(&self) -> impl Iterator<Item = Stroke> {
        let grid = (self.frame != Frame::None).then(|| self.grid());
        grid.into_iter().flatten().chain(self.axis_labels()).chain(self.caption_and_notes())
    }

    fn caption_and_notes(&self) -> impl Iterator<Item = Stroke> {
        let text = |anchor, x, y, size, text: &str| Stroke::Text {
            anchor,
            x,
            y,
            size,
            bold: false,
            color: BLACK,
            text: text.into(),
        };
        let end = self.caption_end();
        let lines_above = (0..self.caption.len()).rev();
        let caption = self.caption.iter().zip(lines_above).map(move |(line, above)| {
            text(
                Anchor::Middle,
                self.width() / 2.0,
                end - CAPTION_LINE_HEIGHT * above as f32,
                CAPTION_FONT_SIZE,
                line,
            )
        });
        let notes = self.notes.iter().zip(1_usize..).map(move |(line, below)| {
            let indent = (line.len() - line.trim_start().len()) as f32 * NOTE_FONT_SIZE / 2.0;
            text(
                Anchor::Start,
                indent,
                end + 2.0 + NOTE_LINE_HEIGHT * below as f32,
                NOTE_FONT_SIZE,
                line.trim_start(),
            )
        });
        caption.chain(notes)
    }

    /// The labels of the rows and the columns, in the margin.
    fn axis_labels(&self) -> impl Iterator<Item = Stroke> {
        let (height, width) = (self.shape.height(), self.shape.width());
        let count = if self.frame == Frame::LabelledGrid { height.max(width) } else { 0 };
        (1..=count).flat_map(move |number| {
            let middle = (number as f32 - 0.5) * self.cell_side();
            let axes = [
                ('r', height, -AXIS_FONT_SIZE, middle + AXIS_FONT_SIZE / 3.0),
                ('c', width, middle, -AXIS_FONT_SIZE / 2.0),
            ];
            axes.into_iter().filter(move |&(_, lines, ..)| number <= lines).map(
                move |(axis, _, x, y)| {
                    let text = format!("{axis}{number}");
                    Stroke::Text {
                        anchor: Anchor::Middle,
                        x,
                        y,
                        size: AXIS_FONT_SIZE,
                        bold: false,
                        color: PENCIL,
                        text,
                    }
                },
            )
        })
    }

    fn grid(&self) -> Vec<Stroke> {
        let RuleGraphics { under, over, cell_layout, .. } =
            RuleGraphics::new(RuleLayout::new(self.shape, &self.rules));
        let is_background = |(_, element): &&(Cell, CellElement)| {
            matches!(element, CellElement::Shade(_) | CellElement::Tint(..))
        };
        let stroke =
            |&(cell, element): &(Cell, CellElement)| self.stroke(&cell_layout, cell, element);
        let shades = self.cell_elements.iter().rev().filter(is_background).map(stroke);
        let symbols =
            self.cell_elements.iter().filter(move |element| !is_background(element)).map(stroke);
        let arrows = self.arrows.iter().flat_map(|Arrow { ends, kind }| {
            arrow::strokes(ends.map(|(cell, digit)| cell_layout.mark(cell, digit).centre), *kind)
        });
        let shape = self.shape;
        let size = shape.size();
        let (box_rows, box_columns) =
            if shape.has_boxes() { (shape.box_rows(), shape.box_columns()) } else { (size, size) };
        let cell_lines = self.grid_lines(1, 1, THIN, GREY);
        let box_lines = self.grid_lines(box_rows, box_columns, THICK, BLACK);
        shades
            .chain(under)
            .chain(cell_lines)
            .chain(box_lines)
            .chain(self.walls())
            .chain(over)
            .chain(arrows)
            .chain(symbols)
            .collect()
    }

    /// The borders of a jigsaw's regions.
    fn walls(&self) -> Vec<Stroke> {
        if self.shape.has_boxes() {
            return Vec::new();
        }
        let layout = RuleLayout::new(self.shape, &self.rules);
        let side = self.cell_side();
        let cap = THICK / 2.0;
        let mut walls = Vec::new();
        for cell in self.shape.cells() {
            let (x, y) = (cell.column() as f32 * side, cell.row() as f32 * side);
            let edges = [((x - cap, y), (x + side + cap, y)), ((x, y - cap), (x, y + side + cap))];
            let is_wall = layout.walls(cell.row(), cell.column());
            for ((from, to), is_wall) in edges.into_iter().zip(is_wall) {
                if is_wall {
                    walls.push(Stroke::Line { from, to, width: THICK, color: BLACK });
                }
            }
        }
        walls
    }

    fn cell_side(&self) -> f32 {
        cell_side(self.shape)
    }

    fn stroke(&self, layout: &CellLayout, cell: Cell, element: CellElement) -> Stroke {
        let side = self.cell_side();
        let (column, row) = (cell.column() as f32, cell.row() as f32);
        let mark_centre = |digit| layout.mark(cell, digit).centre;
        let symbol = |digit, place: Placement, bold, color| Stroke::Text {
            anchor: Anchor::Middle,
            x: place.centre.0,
            y: place.baseline(),
            size: place.font_size,
            bold,
            color,
            text: self.alphabet.symbol(digit),
        };
        match element {
            CellElement::Shade(color) => {
                Stroke::Fill { x: column * side, y: row * side, side, color }
            }
            CellElement::Given(digit) => symbol(digit, layout.digit(cell), true, BLACK),
            CellElement::Filled(digit) => symbol(digit, layout.digit(cell), false, BLUE),
            CellElement::Pencil(digit, color) => {
                symbol(digit, layout.mark(cell, digit), color != PENCIL, color)
            }
            CellElement::Tint(digit, color) => {
                Stroke::Disc { centre: mark_centre(digit), radius: 0.15 * side, color }
            }
            CellElement::Strike(digit, color) => {
                let (x, y) = mark_centre(digit);
                let reach = 0.12 * side;
                let (from, to) = ((x - reach, y + reach), (x + reach, y - reach));
                Stroke::Line { from, to, width: 0.9, color }
            }
        }
    }

    /// For each grid, a horizontal line every `rows` rows, and a vertical line every `columns` columns.
    fn grid_lines(
        &self,
        rows: usize,
        columns: usize,
        width: f32,
        color: Color,
    ) -> impl Iterator<Item = Stroke> {
        let (size, side) = (self.shape.size(), self.cell_side());
        let lines = self.shape.corners().flat_map(move |corner| {
            let (left, top) = (corner.column() as f32 * side, corner.row() as f32 * side);
            let offsets = |every| (0..=size).step_by(every).map(move |line| line as f32 * side);
            let (start, end) = (-width / 2.0, self.extent(size) + width / 2.0);
            let across =
                offsets(rows).map(move |y| ((left + start, top + y), (left + end, top + y)));
            let down =
                offsets(columns).map(move |x| ((left + x, top + start), (left + x, top + end)));
            across.chain(down)
        });
        lines.map(move |(from, to)| Stroke::Line { from, to, width, color })
    }
}

impl Figure<'_> {
    /// Draws the figure: givens in bold black, filled cells in blue, and marked cells shaded. Rules
    /// that have no conventional drawing are listed in the caption.
    pub fn draw(&self) -> Drawing {
        let mut elements = Vec::new();
        for cell in self.shape().cells() {
            match self.content(cell) {
                CellContent::Blank => {}
                CellContent::Given(digit) => elements.push((cell, CellElement::Given(digit))),
                CellContent::Filled(digit) => elements.push((cell, CellElement::Filled(digit))),
                CellContent::Marks(marks) => {
                    elements.extend(
                        marks.iter().map(|digit| (cell, CellElement::Pencil(digit, PENCIL))),
                    );
                }
            }
        }
        elements.extend(self.marked.iter().map(|&cell| (cell, CellElement::Shade(HIGHLIGHT))));
        elements.shrink_to_fit();
        let rules = RuleGraphics::new(self.puzzle.layout()).captions;
        let caption =
            Vec::from_iter(self.puzzle.layout().unclear_layout().into_iter().chain(rules))
                .join("; ");
        let drawing = Drawing {
            shape: self.shape(),
            alphabet: *self.alphabet,
            rules: self.puzzle.rules().into(),
            cell_elements: elements,
            arrows: Vec::new(),
            frame: Frame::Grid,
            caption: Vec::new(),
            notes: Vec::new(),
        };
        drawing.caption(&caption)
    }
}
