//! One step in words: what follows, and why.

use super::prose::Prose;
use crate::grid::Alphabet;
use crate::logic::Step;
use crate::logic::deduction::Pattern;
use crate::logic::sum::{Sum, SumSource, SumUse};
use crate::printer::wrapping;

/// The width of the text, unless the caller sets another.
pub(super) const DEFAULT_COLUMNS: usize = 80;

/// How much of a step to give away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Detail {
    /// Only where to look.
    Place,
    /// Where to look, and for which technique.
    Technique,
    /// What follows, and why.
    Whole,
}

/// A step to show.
///
/// ```
/// use sudoku::{logic::Analyst, printer::{Detail, StepView}};
///
/// let puzzle = "7.......4.41..6....5.7.319.....2..7..186.7.......3..5..7.3.126..86..5...2.......8".parse()?;
/// let steps = Analyst::new().explain(&puzzle)?.steps;
/// assert!(StepView::new(&steps[0]).text(Detail::Whole).starts_with("Hidden single (1.2)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct StepView<'a> {
    pub(super) step: &'a Step,
    pub(super) alphabet: &'a Alphabet,
    pub(super) columns: usize,
}

impl<'a> StepView<'a> {
    /// The step, with its digits written 1 to 9.
    pub fn new(step: &'a Step) -> Self {
        Self { step, alphabet: &Alphabet::STANDARD, columns: DEFAULT_COLUMNS }
    }

    /// Writes the digits in these symbols.
    pub fn alphabet(self, alphabet: &'a Alphabet) -> Self {
        Self { alphabet, ..self }
    }

    /// Fits the text and the grid to this width. The default is 80, and a grid needs at least 47.
    pub fn columns(self, columns: usize) -> Self {
        Self { columns, ..self }
    }

    /// The step in words. With [`Detail::Whole`] this takes several lines: what follows, then why.
    pub fn text(&self, detail: Detail) -> String {
        let mut lines = wrapping::lines(&self.headline(detail), self.columns);
        if detail == Detail::Whole {
            lines.extend(self.reasoning());
        }
        lines.join("\n")
    }

    /// The first sentence or two of the text, without the reasoning.
    pub(super) fn headline(&self, detail: Detail) -> String {
        let prose = self.prose();
        let deduction = &self.step.deduction;
        let title = deduction.technique.title();
        let rating = deduction.rating;
        let rated_as = self.step.technique();
        match detail {
            Detail::Place => format!("Look at {}.", prose.location(deduction)),
            Detail::Technique => {
                format!("Look at {}. Technique: {title}.", prose.location(deduction))
            }
            Detail::Whole if rated_as == deduction.technique => {
                format!("{title} ({rating}): {}.", prose.effect(deduction))
            }
            Detail::Whole => {
                format!("{title} ({rating} as {rated_as}): {}.", prose.effect(deduction))
            }
        }
    }

    /// The lines that say why the step holds, indented by how deeply they are nested.
    pub(super) fn reasoning(&self) -> Vec<String> {
        let sentences = self.prose().reasons(&self.step.deduction);
        // With several sentences, a hanging indent shows where each one starts.
        let hanging = if sentences.len() > 1 { 2 } else { 0 };
        let mut lines = Vec::new();
        for (depth, sentence) in sentences {
            let indent = (2 * depth).min(self.columns / 3);
            lines.extend(wrapping::indented_lines(&sentence, indent, hanging, self.columns));
        }
        lines
    }

    /// The step in a few words, such as `r1c2=5 (only place in box 1)`. A step that is not a single
    /// gives its effect and the title of its technique.
    pub fn brief(&self) -> String {
        let deduction = &self.step.deduction;
        let reason = match deduction.pattern {
            Pattern::FullHouse(house) => format!("last in {}", self.prose().house(house)),
            Pattern::HiddenSingle(house) => format!("only place in {}", self.prose().house(house)),
            Pattern::NakedSingle => "only candidate".into(),
            Pattern::Sum(Sum { source: SumSource::Cage(cage), .. }, SumUse::LastCell) => {
                format!("last in its cage: {}", self.prose().cage_arithmetic(cage))
            }
            _ => deduction.technique.title().into(),
        };
        match deduction.placed {
            Some(candidate) => {
                let cell = self.prose().cell(candidate.cell);
                format!("{cell}={} ({reason})", self.alphabet.symbol(candidate.digit))
            }
            None => format!("{} ({reason})", self.prose().effect(deduction)),
        }
    }

    fn prose(&self) -> Prose<'a> {
        Prose { board: &self.step.before, puzzle: &self.step.position, alphabet: self.alphabet }
    }
}
