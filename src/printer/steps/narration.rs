//! A numbered series of steps, as text or as drawings.

use super::view::{DEFAULT_COLUMNS, Detail, StepView};
use crate::grid::Alphabet;
use crate::logic::{Step, Technique};
use crate::printer::drawing::Drawing;
use crate::printer::text::Look;
use crate::printer::wrapping;

/// Steps to show one after another.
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
    draws_singles: bool,
    columns: usize,
}

impl<'a> Narration<'a> {
    /// Shows each step in full, with its digits written 1 to 9.
    pub fn new(steps: &'a [Step]) -> Self {
        Self {
            steps,
            alphabet: &Alphabet::STANDARD,
            detail: Detail::Whole,
            folds_singles: false,
            draws_singles: false,
            columns: DEFAULT_COLUMNS,
        }
    }

    /// Writes the digits in these symbols.
    pub fn alphabet(self, alphabet: &'a Alphabet) -> Self {
        Self { alphabet, ..self }
    }

    /// Sets how much of each step is revealed. With less than [`Detail::Whole`], only the first
    /// step is shown and the others are just counted, because they depend on what the first one
    /// hides.
    pub fn detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// With `true`, consecutive singles are listed in one sentence, and are not drawn.
    pub fn fold_singles(self, folds_singles: bool) -> Self {
        Self { folds_singles, ..self }
    }

    /// With `true`, a single that is not folded gets a grid in the text, as harder steps do.
    pub fn draw_singles(self, draws_singles: bool) -> Self {
        Self { draws_singles, ..self }
    }

    /// Fits the text to this width. The default is 80.
    pub fn columns(self, columns: usize) -> Self {
        Self { columns, ..self }
    }

    /// Appends the steps in words. If `grids` is given, each step that is shown in full and is not
    /// a single is followed by a grid of candidates in that look. The legend is under the first grid.
    pub fn append_text(&self, out: &mut Vec<u8>, grids: Option<Look>) {
        let mut needs_legend = grids.is_some();
        let mut number = 1;
        let mut last_was_detailed = false;
        for run in self.shown_steps().chunk_by(|a, b| self.is_folded(a) && self.is_folded(b)) {
            let is_detailed = self.is_detailed(&run[0]);
            if number > 1 && (is_detailed || last_was_detailed) {
                out.push(b'\n');
            }
            self.append_run(out, number, run, grids);
            if is_detailed && std::mem::take(&mut needs_legend) {
                self.append_wrapped(out, StepView::LEGEND);
            }
            number += run.len();
            last_was_detailed = is_detailed;
        }
        if let Some(sentence) = self.hidden_steps_note() {
            self.append_wrapped(out, &sentence);
        }
    }

    /// Appends just the step at this index, if there is one, with the legend under its grid.
    pub fn append_step(&self, out: &mut Vec<u8>, index: usize, grids: Option<Look>) {
        let Some(run) = self.steps.get(index..=index) else { return };
        self.append_run(out, index + 1, run, grids);
        if grids.is_some() && self.is_detailed(&run[0]) {
            self.append_wrapped(out, StepView::LEGEND);
        }
    }

    /// Appends a short sentence on what the step at this index does, without the reasons for it.
    pub fn append_effect(&self, out: &mut Vec<u8>, index: usize) {
        if let Some(step) = self.steps.get(index) {
            self.append_wrapped(out, &format!("   That gives: {}.", self.view(step).brief()));
        }
    }

    /// A sentence that says how many steps follow the one at this index, if any do.
    pub fn steps_after(&self, index: usize) -> Option<String> {
        match self.steps.len().saturating_sub(index).saturating_sub(1) {
            0 => None,
            1 => Some("1 more step follows.".into()),
            count => Some(format!("{count} more steps follow.")),
        }
    }

    /// A picture of each step with its words. Long reasoning continues in drawings without a grid.
    pub fn drawings(&self) -> impl Iterator<Item = Drawing> {
        let hidden_steps_note = self.hidden_steps_note().unwrap_or_default();
        let drawn = self.shown_steps().iter().zip(1..).filter(|(step, _)| !self.is_folded(step));
        drawn
            .flat_map(|(step, number)| self.view(step).illustrate(number, self.detail))
            .map(move |drawing| drawing.caption(&hidden_steps_note))
    }

    fn shown_steps(&self) -> &'a [Step] {
        let max_steps = if self.detail == Detail::Whole { usize::MAX } else { 1 };
        &self.steps[..self.steps.len().min(max_steps)]
    }

    /// The sentence that counts the steps that are not shown, if there are any.
    fn hidden_steps_note(&self) -> Option<String> {
        self.steps_after(self.shown_steps().len().checked_sub(1)?)
    }

    /// Appends one step, or a run of folded singles, labelled with the step numbers.
    fn append_run(&self, out: &mut Vec<u8>, number: usize, run: &[Step], grids: Option<Look>) {
        let label = match run.len() {
            1 => format!("{number}. "),
            count => format!("{number}-{}. ", number + count - 1),
        };
        let columns = self.columns.saturating_sub(label.len());
        let text = match run {
            [step] if !self.is_folded(step) => self.view(step).columns(columns).text(self.detail),
            singles => self.singles(singles, columns),
        };
        let line_break = format!("\n{:1$}", "", label.len());
        out.extend(format!("{label}{}\n", text.replace('\n', &line_break)).bytes());
        if let Some(look) = grids
            && self.is_detailed(&run[0])
        {
            self.view(&run[0]).append_grid(out, look);
        }
    }

    /// Lists a run of singles in one sentence, wrapped to `columns`.
    fn singles(&self, singles: &[Step], columns: usize) -> String {
        let punctuation = std::iter::repeat_n(",", singles.len() - 1).chain(["."]);
        let phrases: Vec<String> = singles
            .iter()
            .zip(punctuation)
            .map(|(step, end)| self.view(step).brief() + end)
            .collect();
        let phrases = std::iter::once(if singles.len() == 1 { "Single:" } else { "Singles:" })
            .chain(phrases.iter().map(String::as_str));
        wrapping::fill(phrases, columns).join("\n")
    }

    fn append_wrapped(&self, out: &mut Vec<u8>, words: &str) {
        out.extend(wrapping::wrap(words, self.columns).bytes().chain([b'\n']));
    }

    /// Whether a step is set off by blank lines, and gets a grid if grids are wanted.
    fn is_detailed(&self, step: &Step) -> bool {
        let has_grid = !is_routine(step) || self.draws_singles;
        self.detail == Detail::Whole && has_grid && !self.is_folded(step)
    }

    fn is_folded(&self, step: &Step) -> bool {
        self.folds_singles && is_routine(step)
    }

    fn view(&self, step: &'a Step) -> StepView<'a> {
        StepView::new(step).alphabet(self.alphabet).columns(self.columns)
    }
}

/// Whether a step is shown like a single. The last cell of a cage is as easy as that of a house.
fn is_routine(step: &Step) -> bool {
    step.deduction.technique.is_single() || step.deduction.technique == Technique::LastInCage
}
