//! A series of steps, numbered, for people.

use super::{Detail, StepView};
use crate::grid::Alphabet;
use crate::logic::Step;
use crate::printer::{Drawing, Look};

/// A caption longer than this would dwarf its grid, so only its first sentence is kept.
const LONGEST_CAPTION: usize = 500;

/// Steps to tell one after another.
///
/// ```
/// use sudoku::{logic::Analyst, printer::Narration};
///
/// let puzzle = "7.......4.41..6....5.7.319.....2..7..186.7.......3..5..7.3.126..86..5...2.......8".parse()?;
/// let steps = Analyst::new().explain(&puzzle)?.steps;
/// let mut text = Vec::new();
/// Narration::new(&steps).fold_singles(true).append_text(&mut text, None);
/// assert!(text.starts_with(b"1-25. Singles: r3c5=4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Narration<'a> {
    steps: &'a [Step],
    alphabet: &'a Alphabet,
    detail: Detail,
    folds_singles: bool,
}

impl<'a> Narration<'a> {
    /// The whole of each step, with its digits written 1 to 9.
    pub fn new(steps: &'a [Step]) -> Self {
        Self { steps, alphabet: &Alphabet::STANDARD, detail: Detail::Whole, folds_singles: false }
    }

    /// Writes the digits in these symbols.
    pub fn alphabet(self, alphabet: &'a Alphabet) -> Self {
        Self { alphabet, ..self }
    }

    /// Gives away this much of each step.
    pub fn detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// With `true`, a run of singles is told in one sentence, and is not drawn.
    pub fn fold_singles(self, folds_singles: bool) -> Self {
        Self { folds_singles, ..self }
    }

    /// Appends the steps in words. With a look for `grids`, a whole step that is no single gets one.
    pub fn append_text(&self, out: &mut Vec<u8>, grids: Option<Look>) {
        let is_tall = |step: &Step| self.detail == Detail::Whole && !step.technique().is_single();
        if grids.is_some() && self.steps.iter().any(is_tall) {
            out.extend(format!("{}\n\n", StepView::LEGEND).bytes());
        }
        let (mut number, mut last_was_tall) = (1, false);
        for run in self.steps.chunk_by(|a, b| self.is_folded(a) && self.is_folded(b)) {
            let is_tall = is_tall(&run[0]);
            if number > 1 && (is_tall || last_was_tall) {
                out.push(b'\n');
            }
            out.extend(self.paragraph(number, run).bytes());
            if let Some(look) = grids.filter(|_| is_tall) {
                self.view(&run[0]).append_grid(out, look);
            }
            (number, last_was_tall) = (number + run.len(), is_tall);
        }
    }

    /// A picture of each step, with the first words about it.
    pub fn drawings(&self) -> impl Iterator<Item = Drawing> {
        self.steps.iter().zip(1..).filter(|(step, _)| !self.is_folded(step)).map(
            |(step, number)| {
                let view = self.view(step);
                let text = view.text(self.detail).replace('\n', " ");
                let first_sentence = text.split_inclusive(". ").next();
                let text = first_sentence.filter(|_| text.len() > LONGEST_CAPTION).unwrap_or(&text);
                let is_whole = self.detail == Detail::Whole;
                let drawing = if is_whole { view.draw() } else { view.draw_position() };
                drawing.caption(&format!("{number}. {text}"))
            },
        )
    }

    fn paragraph(&self, number: usize, run: &[Step]) -> String {
        if let [step] = run {
            let label = format!("{number}. ");
            let indent = format!("\n{:1$}", "", label.len());
            return format!(
                "{label}{}\n",
                self.view(step).text(self.detail).replace('\n', &indent)
            );
        }
        let singles: Vec<String> = run.iter().map(|step| self.view(step).brief()).collect();
        format!("{number}-{}. Singles: {}.\n", number + run.len() - 1, singles.join(", "))
    }

    fn is_folded(&self, step: &Step) -> bool {
        self.folds_singles && step.technique().is_single()
    }

    fn view(&self, step: &'a Step) -> StepView<'a> {
        StepView::new(step).alphabet(self.alphabet)
    }
}
