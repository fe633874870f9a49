//! A step as a drawing.

use super::overlay::Overlay;
use super::view::{Detail, StepView};
use crate::logic::board::CandidateId;
use crate::printer::arrow::Arrow;
use crate::printer::drawing::{CellElement, Drawing, Frame, NOTE_COLUMNS};
use crate::printer::figure::Figure;
use crate::printer::stroke::{Color, HIGHLIGHT, PENCIL};
use crate::printer::wrapping;

const REMOVED_DIGIT: Color = [0xd0, 0x10, 0x10];
const PLACED_DIGIT: Color = [0x00, 0x80, 0x30];
const REMOVAL_SHADE: Color = [0xff, 0xdc, 0xdc];
const PLACEMENT_SHADE: Color = [0xd4, 0xf4, 0xd8];
const TRUE_TINT: Color = [0x90, 0xe0, 0x90];
const FALSE_TINT: Color = [0xb0, 0xd0, 0xff];

impl StepView<'_> {
    /// Draws the position before the step: its pattern shaded, removals struck out, the placed
    /// digit green, and the links of a chain as arrows. A cell that may still hold every digit is left
    /// blank, unless the step uses it or changes it.
    pub fn draw(&self) -> Drawing {
        self.draw_with(self.overlay())
    }

    fn overlay(&self) -> Overlay {
        Overlay::for_pattern(&self.step.deduction.pattern, &self.step.before)
    }

    fn draw_with(&self, Overlay { on, off, arrows }: Overlay) -> Drawing {
        let board = &self.step.before;
        let on_canvas = |CandidateId { cell, digit }| (board.tables.cell(cell), digit);
        let mut drawing = self.draw_position();
        let pattern = self.step.pattern_set();
        for (candidates, color) in [(on, TRUE_TINT), (off, FALSE_TINT)] {
            let tint = |(cell, digit)| (cell, CellElement::Tint(digit, color));
            drawing.cell_elements.extend(candidates.into_iter().map(on_canvas).map(tint));
        }
        let arrow = |(ends, kind): ([CandidateId; 2], _)| Arrow { ends: ends.map(on_canvas), kind };
        drawing.arrows = arrows.into_iter().map(arrow).collect();
        for id in board.empty_cells().iter().filter(|&id| !self.is_untouched(id, pattern)) {
            let (cell, (removed, placed)) = (board.tables.cell(id), self.effect_on(id));
            for digit in board.digits(id).iter() {
                let color = if removed.contains(digit) {
                    REMOVED_DIGIT
                } else if placed.contains(digit) {
                    PLACED_DIGIT
                } else {
                    PENCIL
                };
                drawing.cell_elements.push((cell, CellElement::Pencil(digit, color)));
            }
            drawing.cell_elements.extend(
                removed.iter().map(|digit| (cell, CellElement::Strike(digit, REMOVED_DIGIT))),
            );
            if !placed.is_empty() {
                drawing.cell_elements.push((cell, CellElement::Shade(PLACEMENT_SHADE)));
            } else if pattern.contains(id) {
                drawing.cell_elements.push((cell, CellElement::Shade(HIGHLIGHT)));
            } else if !removed.is_empty() {
                drawing.cell_elements.push((cell, CellElement::Shade(REMOVAL_SHADE)));
            }
        }
        drawing
    }

    /// Draws the position before the step with nothing marked, so as to give nothing away.
    pub fn draw_position(&self) -> Drawing {
        let mut drawing = Figure::new(&self.step.position).alphabet(self.alphabet).draw();
        drawing.frame = Frame::LabelledGrid;
        drawing
    }

    /// The step's drawing with its words under it, followed by further drawings for any words that
    /// did not fit.
    pub(super) fn illustrate(&self, number: usize, detail: Detail) -> Vec<Drawing> {
        let headline = format!("{number}. {}", self.headline(detail));
        if detail < Detail::Whole {
            return vec![self.draw_position().caption(&headline)];
        }
        let overlay = self.overlay();
        let legend = overlay.legend(&self.step.deduction.pattern).unwrap_or_default();
        let reasoning = self.columns(NOTE_COLUMNS).reasoning();
        let mut notes = [reasoning, wrapping::lines(legend, NOTE_COLUMNS)].concat().into_iter();
        let mut drawings = vec![self.draw_with(overlay).caption(&headline).with_notes(&mut notes)];
        while notes.len() > 0 {
            let continuation = Drawing::without_grid(&format!("Step {number}, continued"));
            drawings.push(continuation.with_notes(&mut notes));
        }
        drawings
    }
}
