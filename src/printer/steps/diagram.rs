//! The pencil-mark grid of a step, with its pattern and its effect marked.

use super::StepView;
use crate::grid::{Cell, DigitSet, Puzzle, Shape};
use crate::logic::board::Mark;
use crate::logic::geometry::CellId;
use crate::printer::drawing::{Color, HIGHLIGHT, Ink, PENCIL};
use crate::printer::text::{Columns, Label, Paint};
use crate::printer::{Drawing, Figure, Look};

const REMOVED: Color = [0xd0, 0x10, 0x10];
const PLACED: Color = [0x00, 0x80, 0x30];
const TARGET: Color = [0xff, 0xdc, 0xdc];
const GAINED: Color = [0xd4, 0xf4, 0xd8];

impl StepView<'_> {
    /// How to read the grid that [`StepView::append_grid`] writes.
    pub const LEGEND: &'static str = "In a grid, [ ] marks the cells of the pattern; digits after - are removed, and one after + is placed.";

    /// Appends the candidates of every cell before the step, marked as [`StepView::LEGEND`] says.
    pub fn append_grid(&self, out: &mut Vec<u8>, look: Look) {
        let (board, pattern) = (&self.step.before, self.step.pattern_set());
        let symbols = |digits: DigitSet| {
            digits.iter().map(|digit| self.alphabet.symbol(digit)).collect::<String>()
        };
        let label = |cell: Cell| {
            let mut label = Label::default();
            let (removed, placed) = self.effect_on(cell.into());
            let (open, close, paint) = if pattern.contains(cell.into()) {
                ("[", "]", Paint::Yellow)
            } else {
                ("", "", Paint::None)
            };
            match board.filled().get(cell) {
                Some(digit) => label.push(&self.alphabet.symbol(digit), Paint::Cyan, look),
                None => label.push(
                    &(open.to_owned() + &symbols(board.digits(cell.into()) - removed - placed)),
                    paint,
                    look,
                ),
            }
            for (sign, digits, paint) in [("-", removed, Paint::Red), ("+", placed, Paint::Green)] {
                if !digits.is_empty() {
                    label.push(&(sign.to_owned() + &symbols(digits)), paint, look);
                }
            }
            label.push(close, paint, look);
            label
        };
        Columns::new(Shape::CLASSIC, true, label)
            .at_least("c1".len())
            .append_boxed(out, look, true);
    }

    /// Draws the position before the step: its pattern shaded, removals struck out, the placed digit green.
    pub fn draw(&self) -> Drawing {
        let board = &self.step.before;
        let filled = Puzzle::from(board.filled().clone());
        let mut drawing = Figure::new(&filled).alphabet(self.alphabet).draw();
        let pattern = self.step.pattern_set();
        for cell in filled.givens().blanks() {
            let (removed, placed) = self.effect_on(cell.into());
            for digit in board.digits(cell.into()).iter() {
                let color = [(removed, REMOVED), (placed, PLACED)]
                    .into_iter()
                    .find(|(digits, _)| digits.contains(digit));
                let color = color.map_or(PENCIL, |(_, color)| color);
                drawing.inks.push((cell, Ink::Pencil(digit, color)));
            }
            drawing.inks.extend(removed.iter().map(|digit| (cell, Ink::Strike(digit, REMOVED))));
            let shades = [
                (!placed.is_empty(), GAINED),
                (pattern.contains(cell.into()), HIGHLIGHT),
                (!removed.is_empty(), TARGET),
            ];
            let shade = shades.into_iter().find(|&(applies, _)| applies);
            drawing.inks.extend(shade.map(|(_, color)| (cell, Ink::Shade(color))));
        }
        drawing
    }

    /// Draws the position before the step with nothing marked, so as to give nothing away.
    pub fn draw_position(&self) -> Drawing {
        Figure::new(&self.step.before.filled().clone().into()).alphabet(self.alphabet).draw()
    }

    /// The digits that the step removes from a cell, and the one that it places there.
    fn effect_on(&self, cell: CellId) -> (DigitSet, DigitSet) {
        let here = |marks: &[Mark]| {
            marks.iter().filter(|mark| mark.cell == cell).map(|mark| mark.digit).collect()
        };
        (here(&self.step.deduction.removed), here(self.step.deduction.placed.as_slice()))
    }
}
