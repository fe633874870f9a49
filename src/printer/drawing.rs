//! A figure as shapes and words, for SVG and PDF to render alike.

use super::figure::{Content, Figure};
use crate::grid::{Alphabet, Cell, Digit, Shape};

/// The side of every grid, in the units of a drawing. `y` runs downwards.
pub(super) const SIDE: f32 = 360.0;

const CAPTION_SIZE: f32 = 14.5;
const CAPTION_STEP: f32 = 19.0;
const CAPTION_COLUMNS: usize = 50;

/// Red, green and blue.
pub(super) type Color = [u8; 3];

const BLACK: Color = [0, 0, 0];
const GREY: Color = [0x80, 0x80, 0x80];
pub(super) const PENCIL: Color = [0x50, 0x50, 0x50];
const INK: Color = [0x1a, 0x56, 0xb0];
pub(super) const HIGHLIGHT: Color = [0xff, 0xf0, 0xa8];

#[derive(Clone, Debug)]
pub(super) enum Stroke {
    Fill {
        x: f32,
        y: f32,
        side: f32,
        color: Color,
    },
    Line {
        from: (f32, f32),
        to: (f32, f32),
        width: f32,
        color: Color,
    },
    /// Centred on `x`, with its baseline at `y`.
    Text {
        x: f32,
        y: f32,
        size: f32,
        bold: bool,
        color: Color,
        text: String,
    },
}

/// A picture of a grid, perhaps with words under it, for [`svg`](super::svg) or a [`Booklet`](super::Booklet).
#[derive(Clone, Debug)]
#[must_use]
pub struct Drawing {
    shape: Shape,
    pub(super) strokes: Vec<Stroke>,
    caption_lines: usize,
}

impl Drawing {
    /// Adds lines of text under the grid, wrapped to its width.
    pub fn caption(mut self, caption: &str) -> Self {
        for text in caption.lines().flat_map(|line| super::wrap(line, CAPTION_COLUMNS)) {
            self.caption_lines += 1;
            let y = SIDE + 6.0 + CAPTION_STEP * self.caption_lines as f32;
            self.strokes.push(Stroke::Text {
                x: SIDE / 2.0,
                y,
                size: CAPTION_SIZE,
                bold: false,
                color: BLACK,
                text,
            });
        }
        self
    }

    /// The height of the grid and its caption.
    pub(super) fn height(&self) -> f32 {
        SIDE + if self.caption_lines == 0 {
            0.0
        } else {
            10.0 + CAPTION_STEP * self.caption_lines as f32
        }
    }

    fn cell_side(&self) -> f32 {
        SIDE / self.shape.size() as f32
    }

    /// Shades a cell, under whatever else is drawn.
    pub(super) fn shade(&mut self, cell: Cell, color: Color) {
        let side = self.cell_side();
        self.strokes.insert(
            0,
            Stroke::Fill {
                x: cell.column() as f32 * side,
                y: cell.row() as f32 * side,
                side,
                color,
            },
        );
    }

    /// The centre of the spot that a pencil mark has in its cell.
    fn spot(&self, cell: Cell, digit: Digit) -> (f32, f32) {
        let along =
            |line: usize, third: usize| (line as f32 + 0.2 + 0.3 * third as f32) * self.cell_side();
        (along(cell.column(), digit.index() % 3), along(cell.row(), digit.index() / 3))
    }

    pub(super) fn pencil(&mut self, cell: Cell, digit: Digit, alphabet: &Alphabet, color: Color) {
        self.centred(
            self.spot(cell, digit),
            0.27 * self.cell_side(),
            color != PENCIL,
            color,
            alphabet.symbol(digit),
        );
    }

    /// Strikes a pencil mark out, which shows also without colour.
    pub(super) fn strike(&mut self, cell: Cell, digit: Digit, color: Color) {
        let ((x, y), reach) = (self.spot(cell, digit), 0.12 * self.cell_side());
        self.strokes.push(Stroke::Line {
            from: (x - reach, y + reach),
            to: (x + reach, y - reach),
            width: 0.9,
            color,
        });
    }

    fn digit(&mut self, cell: Cell, text: String, bold: bool, color: Color) {
        let side = self.cell_side();
        let centre = ((cell.column() as f32 + 0.5) * side, (cell.row() as f32 + 0.5) * side);
        self.centred(centre, 0.6 * side, bold, color, text);
    }

    fn centred(&mut self, (x, y): (f32, f32), size: f32, bold: bool, color: Color, text: String) {
        // A digit is about 0.7 of its font size tall.
        self.strokes.push(Stroke::Text { x, y: y + 0.35 * size, size, bold, color, text });
    }

    fn rule(&mut self) {
        let shape = self.shape;
        for (across_every, down_every, width, color) in
            [(1, 1, 0.6, GREY), (shape.box_rows(), shape.box_columns(), 2.0, BLACK)]
        {
            let side = self.cell_side();
            let offsets = |every: usize| {
                (0..=shape.size()).step_by(every).map(move |line| line as f32 * side)
            };
            let (start, end) = (-width / 2.0, SIDE + width / 2.0);
            self.strokes.extend(offsets(across_every).map(|y| Stroke::Line {
                from: (start, y),
                to: (end, y),
                width,
                color,
            }));
            self.strokes.extend(offsets(down_every).map(|x| Stroke::Line {
                from: (x, start),
                to: (x, end),
                width,
                color,
            }));
        }
    }
}

impl Figure<'_> {
    /// Draws the figure: givens in bold black, filled cells in blue, marked cells shaded.
    pub fn draw(&self) -> Drawing {
        let mut drawing = Drawing { shape: self.shape(), strokes: Vec::new(), caption_lines: 0 };
        drawing.rule();
        for cell in self.shape().cells() {
            match self.content(cell) {
                Content::Blank => {}
                Content::Given(digit) => {
                    drawing.digit(cell, self.alphabet.symbol(digit), true, BLACK)
                }
                Content::Filled(digit) => {
                    drawing.digit(cell, self.alphabet.symbol(digit), false, INK)
                }
                Content::Marks(marks) => marks
                    .iter()
                    .for_each(|digit| drawing.pencil(cell, digit, self.alphabet, PENCIL)),
            }
        }
        self.marked.iter().for_each(|&cell| drawing.shade(cell, HIGHLIGHT));
        drawing
    }
}
