//! A figure as shapes and words, for SVG and PDF to render alike.

use super::arrow::{self, Arrow};
use super::figure::{Content, Figure};
use super::rule_art::Art;
use super::stroke::{
    Anchor, BLACK, BLUE, Color, GREY, HIGHLIGHT, PENCIL, Point, SIDE, Stroke, THIN,
};
use super::wrapping;
use crate::grid::rules::layout::RuleLayout;
use crate::grid::{Alphabet, Cell, Digit, Grid, Rule, Shape};

const THICK: f32 = 2.0;

const CAPTION_SIZE: f32 = 14.5;
const CAPTION_STEP: f32 = 19.0;
const CAPTION_COLUMNS: usize = 50;

const NOTE_SIZE: f32 = 11.5;
const NOTE_STEP: f32 = 14.0;
pub(super) const NOTE_COLUMNS: usize = 66;

/// Notes end here, so that the grid is no smaller for them at four to a page.
const MOST_HEIGHT: f32 = 525.0;

const AXIS_SIZE: f32 = 9.0;

/// What a drawing has in a cell.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ink {
    /// A background, under all else.
    Shade(Color),
    Given(Digit),
    Filled(Digit),
    Pencil(Digit, Color),
    /// A disc under a pencil mark.
    Tint(Digit, Color),
    /// A line through a pencil mark, which shows also without colour.
    Strike(Digit, Color),
}

/// A picture of a grid, perhaps with words under it, for [`svg`](super::svg) or a [`Booklet`](super::Booklet).
///
/// It takes a few bytes for each cell, so a whole book can wait in memory for its layout.
#[derive(Clone, Debug)]
#[must_use]
pub struct Drawing {
    shape: Shape,
    alphabet: Alphabet,
    rules: Box<[Rule]>,
    pub(super) inks: Vec<(Cell, Ink)>,
    pub(super) arrows: Vec<Arrow>,
    pub(super) frame: Frame,
    caption: Vec<String>,
    /// Small lines under the caption, set flush left with their indents.
    notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Frame {
    Grid,
    /// The rows and the columns have their names beside them.
    LabelledGrid,
    /// There is no grid, only words.
    None,
}

impl Drawing {
    /// Adds lines of text under the grid, wrapped to its width.
    pub fn caption(mut self, caption: &str) -> Self {
        self.caption
            .extend(caption.lines().flat_map(|line| wrapping::lines(line, CAPTION_COLUMNS)));
        self
    }

    /// Words alone, for the notes that another drawing had no room for.
    pub(super) fn of_words(caption: &str) -> Self {
        let blank = Figure::new(&Grid::empty(Shape::CLASSIC).into()).draw();
        Self { frame: Frame::None, ..blank }.caption(caption)
    }

    /// Takes as many of the lines as there is room for, and at least one.
    pub(super) fn with_notes(mut self, lines: &mut impl Iterator<Item = String>) -> Self {
        let room = (MOST_HEIGHT - self.height()) / NOTE_STEP;
        self.notes.extend(lines.take((room as usize).max(1)));
        self
    }

    /// The height of the grid and the words under it.
    pub(super) fn height(&self) -> f32 {
        match self.caption.len() {
            0 => SIDE,
            _ => self.caption_end() + 4.0 + NOTE_STEP * self.notes.len() as f32,
        }
    }

    fn caption_end(&self) -> f32 {
        let start = if self.frame == Frame::None { -CAPTION_SIZE } else { SIDE + 6.0 };
        start + CAPTION_STEP * self.caption.len() as f32
    }

    /// Everything to draw, from the bottom layer up.
    pub(super) fn strokes(&self) -> impl Iterator<Item = Stroke> {
        let grid = (self.frame != Frame::None).then(|| self.grid());
        grid.into_iter().flatten().chain(self.axes()).chain(self.words())
    }

    fn words(&self) -> impl Iterator<Item = Stroke> {
        let text = |anchor, x, y, size, text: &str| Stroke::Text {
            anchor,
            x,
            y,
            size,
            bold: false,
            color: BLACK,
            text: text.into(),
        };
        let (end, lines_above) = (self.caption_end(), (0..self.caption.len()).rev());
        let caption = self.caption.iter().zip(lines_above).map(move |(line, above)| {
            text(Anchor::Middle, SIDE / 2.0, end - CAPTION_STEP * above as f32, CAPTION_SIZE, line)
        });
        let notes = self.notes.iter().zip(1_usize..).map(move |(line, below)| {
            let indent = (line.len() - line.trim_start().len()) as f32 * NOTE_SIZE / 2.0;
            text(
                Anchor::Start,
                indent,
                end + 2.0 + NOTE_STEP * below as f32,
                NOTE_SIZE,
                line.trim_start(),
            )
        });
        caption.chain(notes)
    }

    /// The names of the rows and the columns, which stand in the margin.
    fn axes(&self) -> impl Iterator<Item = Stroke> {
        let count = if self.frame == Frame::LabelledGrid { self.shape.size() } else { 0 };
        (1..=count).flat_map(|number| {
            let middle = (number as f32 - 0.5) * self.cell_side();
            [('r', -AXIS_SIZE, middle + AXIS_SIZE / 3.0), ('c', middle, -AXIS_SIZE / 2.0)].map(
                |(axis, x, y)| {
                    let (anchor, text) = (Anchor::Middle, format!("{axis}{number}"));
                    Stroke::Text { anchor, x, y, size: AXIS_SIZE, bold: false, color: PENCIL, text }
                },
            )
        })
    }

    fn grid(&self) -> impl Iterator<Item = Stroke> {
        let is_under = |(_, ink): &&(Cell, Ink)| matches!(ink, Ink::Shade(_) | Ink::Tint(..));
        let stroke = |&(cell, ink): &(Cell, Ink)| self.stroke(cell, ink);
        let shades = self.inks.iter().rev().filter(is_under).map(stroke);
        let symbols = self.inks.iter().filter(move |ink| !is_under(ink)).map(stroke);
        let arrows = self.arrows.iter().flat_map(|Arrow { ends, bond }| {
            arrow::strokes(ends.map(|(cell, digit)| self.spot(cell, digit)), *bond)
        });
        let Art { under, over, .. } = Art::of(RuleLayout::new(self.shape, &self.rules));
        let (size, shape) = (self.shape.size(), self.shape);
        let boxes =
            if shape.has_boxes() { (shape.box_rows(), shape.box_columns()) } else { (size, size) };
        let lines = self.lines(1, 1, THIN, GREY).chain(self.lines(boxes.0, boxes.1, THICK, BLACK));
        shades
            .chain(under)
            .chain(lines)
            .chain(self.walls())
            .chain(over)
            .chain(arrows)
            .chain(symbols)
    }

    /// The borders of a jigsaw's regions.
    fn walls(&self) -> Vec<Stroke> {
        let (layout, side) = (RuleLayout::new(self.shape, &self.rules), self.cell_side());
        let mut walls = Vec::new();
        for cell in self.shape.cells().filter(|_| !self.shape.has_boxes()) {
            let (x, y, cap) = (cell.column() as f32 * side, cell.row() as f32 * side, THICK / 2.0);
            let sides = [((x - cap, y), (x + side + cap, y)), ((x, y - cap), (x, y + side + cap))];
            let drawn =
                sides.into_iter().zip(layout.walls(cell.row(), cell.column())).filter(|it| it.1);
            walls.extend(drawn.map(|((from, to), _)| Stroke::Line {
                from,
                to,
                width: THICK,
                color: BLACK,
            }));
        }
        walls
    }

    fn cell_side(&self) -> f32 {
        SIDE / self.shape.size() as f32
    }

    /// A pencil mark has its own spot in the cell.
    fn spot(&self, cell: Cell, digit: Digit) -> Point {
        let along =
            |line: usize, third: usize| (line as f32 + 0.2 + 0.3 * third as f32) * self.cell_side();
        (along(cell.column(), digit.index() % 3), along(cell.row(), digit.index() / 3))
    }

    fn stroke(&self, cell: Cell, ink: Ink) -> Stroke {
        let (side, column, row) = (self.cell_side(), cell.column() as f32, cell.row() as f32);
        let centre = ((column + 0.5) * side, (row + 0.5) * side);
        let spot = |digit| self.spot(cell, digit);
        let symbol = |digit, (x, y): Point, size: f32, bold, color| {
            // A digit is about 0.7 of its font size tall.
            let y = y + 0.35 * size;
            Stroke::Text {
                anchor: Anchor::Middle,
                x,
                y,
                size,
                bold,
                color,
                text: self.alphabet.symbol(digit),
            }
        };
        match ink {
            Ink::Shade(color) => Stroke::Fill { x: column * side, y: row * side, side, color },
            Ink::Given(digit) => symbol(digit, centre, 0.6 * side, true, BLACK),
            Ink::Filled(digit) => symbol(digit, centre, 0.6 * side, false, BLUE),
            Ink::Pencil(digit, color) => {
                symbol(digit, spot(digit), 0.27 * side, color != PENCIL, color)
            }
            Ink::Tint(digit, color) => {
                Stroke::Disc { centre: spot(digit), radius: 0.15 * side, color }
            }
            Ink::Strike(digit, color) => {
                let ((x, y), reach) = (spot(digit), 0.12 * side);
                let (from, to) = ((x - reach, y + reach), (x + reach, y - reach));
                Stroke::Line { from, to, width: 0.9, color }
            }
        }
    }

    /// A line across after every so many `rows`, and one down after every so many `columns`.
    fn lines(
        &self,
        rows: usize,
        columns: usize,
        width: f32,
        color: Color,
    ) -> impl Iterator<Item = Stroke> {
        let offsets = |every| {
            (0..=self.shape.size()).step_by(every).map(|line| line as f32 * self.cell_side())
        };
        let (start, end) = (-width / 2.0, SIDE + width / 2.0);
        let across = offsets(rows).map(move |y| ((start, y), (end, y)));
        let down = offsets(columns).map(move |x| ((x, start), (x, end)));
        across.chain(down).map(move |(from, to)| Stroke::Line { from, to, width, color })
    }
}

impl Figure<'_> {
    /// Draws the figure: givens in bold black, filled cells in blue, marked cells shaded. Rules
    /// that have no usual picture are listed under it.
    pub fn draw(&self) -> Drawing {
        let mut inks = Vec::new();
        for cell in self.shape().cells() {
            match self.content(cell) {
                Content::Blank => {}
                Content::Given(digit) => inks.push((cell, Ink::Given(digit))),
                Content::Filled(digit) => inks.push((cell, Ink::Filled(digit))),
                Content::Marks(marks) => {
                    inks.extend(marks.iter().map(|digit| (cell, Ink::Pencil(digit, PENCIL))));
                }
            }
        }
        inks.extend(self.marked.iter().map(|&cell| (cell, Ink::Shade(HIGHLIGHT))));
        inks.shrink_to_fit();
        let (shape, alphabet, rules) = (self.shape(), *self.alphabet, self.puzzle.rules().into());
        let words = Art::of(self.puzzle.layout()).words.join("; ");
        let (arrows, caption, notes) = Default::default();
        Drawing { shape, alphabet, rules, inks, arrows, frame: Frame::Grid, caption, notes }
            .caption(&words)
    }
}
