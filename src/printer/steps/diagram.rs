//! The pencil-mark grid of a step as text, with its pattern and its effect marked.

use super::view::StepView;
use crate::grid::rules::layout::RuleLayout;
use crate::grid::{Cell, DigitSet, Shape};
use crate::logic::board::CandidateId;
use crate::logic::deduction::Pattern;
use crate::logic::sum::SumUse;
use crate::logic::tables::{CellId, CellSet};
use crate::printer::text::{CellTable, Label, Look, TextStyle};

/// No cell is squeezed into fewer columns than this.
const MIN_CELL_WIDTH: usize = 3;

/// The text of a cell, with a colour for each character.
type StyledText = Vec<(char, TextStyle)>;

impl StepView<'_> {
    /// How to read the grid that [`StepView::append_grid`] writes.
    pub const LEGEND: &'static str =
        "In a grid, [ ] marks the cells used, - a digit removed, and + a digit placed.";

    /// Appends the candidates of every cell before the step, marked as [`StepView::LEGEND`] says.
    ///
    /// A single that follows from the digits alone has a dot in place of each cell's candidates. So
    /// has any cell that may still hold every digit, unless the step uses it or changes it.
    ///
    /// Of overlapping grids, only the one that the step is made in is shown.
    ///
    /// If the grid would be too wide, the cells with the most candidates wrap onto further lines.
    pub fn append_grid(&self, out: &mut Vec<u8>, look: Look) {
        let tables = &self.step.before.tables;
        let (shape, corner) = (tables.subgrid.own_shape(), tables.subgrid.corner);
        let pattern = self.step.pattern_set();
        let shows_candidates = !self.is_plain_single();
        let cell_text = |cell| self.cell_text(cell, pattern, shows_candidates);
        let cells: Vec<StyledText> = tables.all_cells.iter().map(cell_text).collect();
        let widths = self.column_widths(&cells, shape, corner);
        let label = |cell: Cell| {
            let lines = wrap_cell(&cells[shape.index(cell)], widths[cell.column()]);
            let mut lines = lines.map(|line| line_label(line, look));
            let mut first = lines.next().unwrap_or_default();
            first.below = lines.collect();
            first
        };
        let table = CellTable::new(shape, true, label).numbered_from(corner);
        table.append_with_borders(out, look, RuleLayout::new(shape, self.step.position.rules()));
    }

    /// Whether the step follows from the digits alone. That is so for the last cell of a sum, and for
    /// a single in whose cells no candidate has been removed by reasoning.
    fn is_plain_single(&self) -> bool {
        let board = &self.step.before;
        if matches!(self.step.deduction.pattern, Pattern::Sum(_, SumUse::LastCell)) {
            return true;
        }
        let has_lost_none = |cell: CellId| board.digits(cell) == board.unseen_digits(cell);
        self.step.deduction.technique.is_single()
            && self.step.pattern_set().iter().all(has_lost_none)
    }

    fn cell_text(&self, cell: CellId, pattern: CellSet, shows_candidates: bool) -> StyledText {
        let board = &self.step.before;
        let (removed, placed) = self.effect_on(cell);
        let candidates = board.digits(cell) - removed - placed;
        let symbols = |digits: DigitSet| {
            digits.iter().map(|digit| self.alphabet.symbol(digit)).collect::<String>()
        };
        let signed = |sign: &str, digits: DigitSet| {
            if digits.is_empty() { String::new() } else { sign.to_owned() + &symbols(digits) }
        };
        let (open, close, style) = if pattern.contains(cell) {
            ("[", "]", TextStyle::Yellow)
        } else {
            ("", "", TextStyle::None)
        };
        let pieces = match board.placed(cell) {
            Some(digit) => vec![(symbols(digit.into()), TextStyle::Cyan)],
            None if !shows_candidates || self.is_untouched(cell, pattern) => {
                let dot = if placed.is_empty() { "." } else { "" };
                vec![
                    (format!("{open}{dot}"), style),
                    (signed("+", placed), TextStyle::Green),
                    (close.into(), style),
                ]
            }
            None => vec![
                (open.to_owned() + &symbols(candidates), style),
                (signed("-", removed), TextStyle::Red),
                (signed("+", placed), TextStyle::Green),
                (close.into(), style),
            ],
        };
        pieces
            .iter()
            .flat_map(|(text, style)| text.chars().map(|character| (character, *style)))
            .collect()
    }

    /// The width of each column. Each starts as wide as its cells need, and then the widest are
    /// narrowed until the grid fits.
    fn column_widths(&self, cells: &[StyledText], shape: Shape, corner: Cell) -> Vec<usize> {
        let size = shape.size();
        let needed = |column| {
            cells.iter().skip(column).step_by(size).map(Vec::len).fold("c1".len(), usize::max)
        };
        let mut widths = Vec::from_iter((0..size).map(needed));
        while CellTable::frame_width(shape, corner) + widths.iter().sum::<usize>() > self.columns
            && let Some(widest) = widths.iter_mut().max().filter(|width| **width > MIN_CELL_WIDTH)
        {
            *widest -= 1;
        }
        widths
    }

    /// Whether a cell may hold every digit even after the step, and is not in its `pattern`.
    pub(super) fn is_untouched(&self, cell: CellId, pattern: CellSet) -> bool {
        let (removed, placed) = self.effect_on(cell);
        let left = self.step.before.digits(cell) - removed - placed;
        !pattern.contains(cell) && left == self.step.position.shape().digits()
    }

    /// The digits that the step removes from a cell, and the one that it places there.
    pub(super) fn effect_on(&self, cell: CellId) -> (DigitSet, DigitSet) {
        let digits_in_cell = |candidates: &[CandidateId]| {
            candidates
                .iter()
                .filter(|candidate| candidate.cell == cell)
                .map(|candidate| candidate.digit)
                .collect()
        };
        (
            digits_in_cell(&self.step.deduction.removed),
            digits_in_cell(self.step.deduction.placed.as_slice()),
        )
    }
}

/// Wraps a cell's text into lines. A sign or an opening bracket stays with the character after it,
/// and a closing bracket with the character before it.
fn wrap_cell(
    mut rest: &[(char, TextStyle)],
    width: usize,
) -> impl Iterator<Item = &[(char, TextStyle)]> {
    std::iter::from_fn(move || {
        let may_end = |&end: &usize| {
            rest.get(end).is_none_or(|next| next.0 != ']' && !"[-+".contains(rest[end - 1].0))
        };
        let max_length = width.min(rest.len());
        let end = (1..=max_length).rev().find(may_end).unwrap_or(max_length);
        rest.split_off(..end).filter(|line| !line.is_empty())
    })
}

fn line_label(line: &[(char, TextStyle)], look: Look) -> Label {
    let mut label = Label::default();
    for run in line.chunk_by(|a, b| a.1 == b.1) {
        label.push(
            &run.iter().map(|&(character, _)| character).collect::<String>(),
            run[0].1,
            look,
        );
    }
    label
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_cell_keeps_its_signs_with_their_digits() {
        let lines = |text: &str| {
            let cell: StyledText =
                text.chars().map(|character| (character, TextStyle::None)).collect();
            Vec::from_iter(
                wrap_cell(&cell, 3)
                    .map(|line| String::from_iter(line.iter().map(|&(character, _)| character))),
            )
        };
        assert_eq!(lines("12-9"), ["12", "-9"]);
        assert_eq!(lines("[12]"), ["[1", "2]"]);
        assert_eq!(lines("[1+45]"), ["[1", "+4", "5]"]);
    }
}
