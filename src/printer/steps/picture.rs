//! A step as a drawing.

use super::sketch::Sketch;
use super::view::{Detail, StepView};
use crate::printer::drawing::{Drawing, Frame, Ink, NOTE_COLUMNS};
use crate::printer::figure::Figure;
use crate::printer::stroke::{Color, HIGHLIGHT, PENCIL};
use crate::printer::wrapping;

const REMOVED: Color = [0xd0, 0x10, 0x10];
const PLACED: Color = [0x00, 0x80, 0x30];
const TARGET: Color = [0xff, 0xdc, 0xdc];
const GAINED: Color = [0xd4, 0xf4, 0xd8];
const TRUE_TINT: Color = [0x90, 0xe0, 0x90];
const FALSE_TINT: Color = [0xb0, 0xd0, 0xff];

impl StepView<'_> {
    /// Draws the position before the step: its pattern shaded, removals struck out, the placed
    /// digit green, and the links of a chain as arrows.
    pub fn draw(&self) -> Drawing {
        self.draw_with(self.sketch())
    }

    fn sketch(&self) -> Sketch {
        Sketch::of(&self.step.deduction.pattern, &self.step.before)
    }

    fn draw_with(&self, Sketch { on, off, arrows }: Sketch) -> Drawing {
        let board = &self.step.before;
        let (mut drawing, pattern) = (self.draw_position(), self.step.pattern_set());
        for (marks, color) in [(on, TRUE_TINT), (off, FALSE_TINT)] {
            drawing
                .inks
                .extend(marks.iter().map(|mark| (mark.cell.into(), Ink::Tint(mark.digit, color))));
        }
        drawing.arrows = arrows;
        for cell in board.filled().blanks() {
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
        let filled = self.step.before.filled().clone().into();
        let mut drawing = Figure::new(&filled).alphabet(self.alphabet).draw();
        drawing.frame = Frame::LabelledGrid;
        drawing
    }

    /// The step's drawing with its words under it, and then what those had no room for.
    pub(super) fn illustrate(&self, number: usize, detail: Detail) -> Vec<Drawing> {
        let headline = format!("{number}. {}", self.headline(detail));
        if detail < Detail::Whole {
            return vec![self.draw_position().caption(&headline)];
        }
        let sketch = self.sketch();
        let key = sketch.key(&self.step.deduction.pattern).unwrap_or_default();
        let reasoning = self.columns(NOTE_COLUMNS).reasoning();
        let mut notes = [reasoning, wrapping::lines(key, NOTE_COLUMNS)].concat().into_iter();
        let mut drawings = vec![self.draw_with(sketch).caption(&headline).with_notes(&mut notes)];
        while notes.len() > 0 {
            let sequel = Drawing::of_words(&format!("Step {number}, continued"));
            drawings.push(sequel.with_notes(&mut notes));
        }
        drawings
    }
}
