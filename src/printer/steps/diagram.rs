//! The pencil-mark grid of a step as text, with its pattern and its effect marked.

use super::view::StepView;
use crate::grid::{Cell, DigitSet, Shape};
use crate::logic::board::Mark;
use crate::logic::geometry::CellId;
use crate::printer::text::{Columns, Label, Look, Paint};

/// The columns of a grid that no cell has: the names of the rows, the bars, and the spaces.
const FRAME: usize = 20;

/// No cell is squeezed into fewer columns than this.
const NARROWEST_CELL: usize = 3;

/// What a cell shows, a character at a time.
type Painted = Vec<(char, Paint)>;

impl StepView<'_> {
    /// How to read the grid that [`StepView::append_grid`] writes.
    pub const LEGEND: &'static str =
        "In a grid, [ ] marks the pattern; a digit after - goes, one after + is placed.";

    /// Appends the candidates of every cell before the step, marked as [`StepView::LEGEND`] says.
    ///
    /// Where the grid would be too wide, the fullest cells go on in a second line.
    pub fn append_grid(&self, out: &mut Vec<u8>, look: Look) {
        let (shape, pattern) = (Shape::CLASSIC, self.step.pattern_set());
        let cells: Vec<Painted> =
            shape.cells().map(|cell| self.painted(cell, pattern.contains(cell.into()))).collect();
        let widths = self.column_widths(&cells);
        let label = |cell: Cell| {
            let lines = broken(&cells[shape.index(cell)], widths[cell.column()]);
            let mut lines = lines.map(|line| label(line, look));
            let mut first = lines.next().unwrap_or_default();
            first.below = lines.collect();
            first
        };
        Columns::new(shape, true, label).at_least("c1".len()).append_boxed(out, look, true);
    }

    fn painted(&self, cell: Cell, is_in_pattern: bool) -> Painted {
        let (board, (removed, placed)) = (&self.step.before, self.effect_on(cell.into()));
        let symbols = |digits: DigitSet| {
            digits.iter().map(|digit| self.alphabet.symbol(digit)).collect::<String>()
        };
        let signed = |sign: &str, digits: DigitSet| {
            if digits.is_empty() { String::new() } else { sign.to_owned() + &symbols(digits) }
        };
        let (open, close, paint) =
            if is_in_pattern { ("[", "]", Paint::Yellow) } else { ("", "", Paint::None) };
        let pieces = match board.filled().get(cell) {
            Some(digit) => vec![(symbols(digit.into()), Paint::Cyan)],
            None => vec![
                (open.to_owned() + &symbols(board.digits(cell.into()) - removed - placed), paint),
                (signed("-", removed), Paint::Red),
                (signed("+", placed), Paint::Green),
                (close.into(), paint),
            ],
        };
        pieces.iter().flat_map(|(text, paint)| text.chars().map(|it| (it, *paint))).collect()
    }

    /// As wide as the cells need, less what must come off the widest for the grid to fit.
    fn column_widths(&self, cells: &[Painted]) -> [usize; 9] {
        let needed = |column| {
            cells.iter().skip(column).step_by(9).map(Vec::len).fold("c1".len(), usize::max)
        };
        let mut widths: [usize; 9] = std::array::from_fn(needed);
        while FRAME + widths.iter().sum::<usize>() > self.columns
            && let Some(widest) = widths.iter_mut().max().filter(|it| **it > NARROWEST_CELL)
        {
            *widest -= 1;
        }
        widths
    }

    /// The digits that the step removes from a cell, and the one that it places there.
    pub(super) fn effect_on(&self, cell: CellId) -> (DigitSet, DigitSet) {
        let here = |marks: &[Mark]| {
            marks.iter().filter(|mark| mark.cell == cell).map(|mark| mark.digit).collect()
        };
        (here(&self.step.deduction.removed), here(self.step.deduction.placed.as_slice()))
    }
}

/// A cell's lines. A sign stays with the digit after it, and the closing bracket with the one before.
fn broken(mut rest: &[(char, Paint)], width: usize) -> impl Iterator<Item = &[(char, Paint)]> {
    std::iter::from_fn(move || {
        let may_end = |&end: &usize| {
            rest.get(end).is_none_or(|next| next.0 != ']' && !"[-+".contains(rest[end - 1].0))
        };
        let longest = width.min(rest.len());
        let end = (1..=longest).rev().find(may_end).unwrap_or(longest);
        rest.split_off(..end).filter(|line| !line.is_empty())
    })
}

fn label(line: &[(char, Paint)], look: Look) -> Label {
    let mut label = Label::default();
    for run in line.chunk_by(|a, b| a.1 == b.1) {
        label.push(&run.iter().map(|it| it.0).collect::<String>(), run[0].1, look);
    }
    label
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_cell_keeps_its_signs_with_their_digits() {
        let lines = |text: &str| {
            let cell: Painted = text.chars().map(|it| (it, Paint::None)).collect();
            Vec::from_iter(broken(&cell, 3).map(|it| String::from_iter(it.iter().map(|it| it.0))))
        };
        assert_eq!(lines("12-9"), ["12", "-9"]);
        assert_eq!(lines("[12]"), ["[1", "2]"]);
        assert_eq!(lines("[1+45]"), ["[1", "+4", "5]"]);
    }
}
