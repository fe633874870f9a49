//! Sentences about a puzzle: what it is, and what is wrong with it or with a player's grid.

use std::collections::BTreeSet;

use super::causes::Causes;
use crate::grid::rules::RuleKind;
use crate::grid::wording::plural;
use crate::grid::{Alphabet, Breach, Cell, Clash, Puzzle};
use crate::logic::Mistakes;
use crate::solver::{Count, Diagnosis};

/// A player who has changed more givens than this has probably submitted the wrong grid.
const MAX_CHANGED_GIVENS: usize = 2;

/// Describes a puzzle's diagnosis or a player's mistakes in sentences. The wording may change.
///
/// ```
/// use sudoku::{printer::Commentary, solver::diagnose};
///
/// let puzzle = "..34..12..43..21".parse()?;
/// let sentences = Commentary::new(&puzzle).diagnosis(&diagnose(&puzzle, None)?);
/// assert!(sentences[0].starts_with("the puzzle has 4 solutions, which differ in 8 cells"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Commentary<'a> {
    puzzle: &'a Puzzle,
    alphabet: &'a Alphabet,
    hides_corrections: bool,
}

impl<'a> Commentary<'a> {
    /// A commentary on this puzzle, which writes digits in the default alphabet.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, alphabet: &Alphabet::STANDARD, hides_corrections: false }
    }

    /// Writes the digits in these symbols.
    pub fn alphabet(self, alphabet: &'a Alphabet) -> Self {
        Self { alphabet, ..self }
    }

    /// With `true`, a diagnosis says which digits may be wrong, but not how to correct them.
    pub fn hide_corrections(self, hides_corrections: bool) -> Self {
        Self { hides_corrections, ..self }
    }

    /// The diagnosis as sentences, without their full stops.
    pub fn diagnosis(&self, diagnosis: &Diagnosis) -> Vec<String> {
        match diagnosis {
            Diagnosis::Complete => vec!["the grid is full and correct".into()],
            Diagnosis::Proper { redundant, .. } => vec![self.proper(redundant.as_deref())],
            Diagnosis::Multiple { count, undecided } => {
                let more = if matches!(count, Count::Exactly(_)) { "" } else { " or more" };
                let place = undecided.as_ref().map_or(String::new(), |cells| {
                    format!(", which differ in {} cells: {}", cells.len(), Cell::list(cells))
                });
                vec![
                    format!("the puzzle has {}{more} solutions{place}", count.found()),
                    "A digit may be missing, so compare the puzzle with the original".into(),
                ]
            }
            Diagnosis::NoSolution { clashes, breaches, .. } => {
                let mut pairs = clashes.clone();
                pairs.sort_by_key(|clash| (clash.first, clash.second));
                pairs.dedup_by_key(|clash| (clash.first, clash.second));
                let clashes = pairs.iter().map(|clash| self.clash(clash));
                let faults = clashes
                    .chain(breaches.iter().map(|breach| self.breach(breach)))
                    .chain(self.wrong_cage_total());
                faults.chain(self.causes(diagnosis)).collect()
            }
        }
    }

    fn causes(&self, diagnosis: &Diagnosis) -> Vec<String> {
        match Causes::new(self.puzzle, diagnosis) {
            Some(causes) if self.hides_corrections => vec![causes.sentence_without_digits()],
            Some(causes) => causes.sentences(self.alphabet),
            None => Vec::new(),
        }
    }

    /// The cells that [`Commentary::diagnosis`] draws attention to, in reading order.
    pub fn cells_to_mark(&self, diagnosis: &Diagnosis) -> Vec<Cell> {
        let mut cells = match Causes::new(self.puzzle, diagnosis) {
            Some(causes) if self.hides_corrections => causes.filled_cells(),
            Some(causes) => causes.cells(),
            None => BTreeSet::new(),
        };
        match diagnosis {
            Diagnosis::Multiple { undecided, .. } => cells.extend(undecided.iter().flatten()),
            Diagnosis::NoSolution { clashes, breaches, .. } => {
                cells.extend(clashes.iter().flat_map(|clash| [clash.first, clash.second]));
                cells.extend(breaches.iter().flat_map(|breach| &breach.cells));
            }
            _ => {}
        }
        cells.into_iter().collect()
    }

    /// Why the puzzle has no solution, as far as can be seen without a search.
    pub fn no_solution(&self) -> String {
        let suspect = match (self.puzzle.has_marks(), self.puzzle.rules().is_empty()) {
            (false, true) => "a digit",
            (false, false) => "a digit or a rule",
            (true, true) => "a digit or a pencil mark",
            (true, false) => "a digit, a pencil mark or a rule",
        };
        let givens = self.puzzle.givens();
        (givens.clashes().next().map(|first| self.clash(&first)))
            .or_else(|| self.puzzle.breaches(givens).first().map(|first| self.breach(first)))
            .or_else(|| self.wrong_cage_total())
            .unwrap_or_else(|| format!("the puzzle cannot be solved, so {suspect} is probably wrong; `sudoku check` helps to find it"))
    }

    /// Names the cells of a player's mistakes, without revealing the correct digits.
    pub fn mistakes(&self, Mistakes { wrong, erased }: &Mistakes) -> String {
        let mut sentences = Vec::new();
        match &wrong[..] {
            [] => {}
            [cell] => sentences.push(format!("The digit in {cell} is wrong.")),
            cells => sentences.push(format!("The digits in {} are wrong.", Cell::list(cells))),
        }
        if !erased.is_empty() {
            let cells = Cell::list(erased);
            sentences.push(format!("A pencil mark that is needed has been erased from {cells}."));
        }
        let givens = wrong.iter().filter(|&&cell| self.puzzle.givens()[cell].is_some()).count();
        if givens > MAX_CHANGED_GIVENS {
            sentences.push(format!(
                "Your grid changes {givens} givens, so it may be from another puzzle."
            ));
        }
        sentences.join(" ")
    }

    /// Describes a puzzle that has one solution. `redundant` lists the givens that could each be
    /// removed, or is `None` if time ran out.
    fn proper(&self, redundant: Option<&[Cell]>) -> String {
        const NOT_MINIMAL: &str = "like most puzzles, it is not minimal";
        let givens = self.puzzle.givens().filled().count();
        let valid =
            format!("the puzzle is valid, with one solution and {}", plural(givens, "given"));
        match redundant {
            _ if givens == 0 => "the puzzle is valid, with one solution and no givens".into(),
            None => format!("{valid}; time ran out in checking whether every given is needed"),
            Some([]) => format!("{valid}; it is minimal: every given is needed"),
            Some([cell]) => format!("{valid}; {NOT_MINIMAL}: {cell} could be left blank"),
            Some(cells) => format!(
                "{valid}; {NOT_MINIMAL}: any one of {} givens could be left blank ({})",
                cells.len(),
                Cell::list(cells)
            ),
        }
    }

    /// Names the two cells, their digit and their house.
    pub fn clash(&self, Clash { first, second, digit, house }: &Clash) -> String {
        format!("{first} and {second} are both {} in {house}", self.alphabet.symbol(*digit))
    }

    fn breach(&self, Breach { rule, cells }: &Breach) -> String {
        let digit = |&cell: &Cell| {
            Some(format!("{} in {cell}", self.alphabet.symbol(self.puzzle.givens().get(cell)?)))
        };
        let digits = cells.iter().filter_map(digit).collect::<Vec<_>>().join(", ");
        match rule.kind {
            RuleKind::REGIONS => format!("a region has a digit twice: {digits}"),
            _ => format!("the rule `{rule}` is broken by {digits}"),
        }
    }

    /// If the cages cover the grid exactly, their sums must add up to the sum of all its boxes.
    /// Returns a sentence if they do not.
    fn wrong_cage_total(&self) -> Option<String> {
        let cages = self.puzzle.rules().iter().filter(|rule| rule.kind == RuleKind::CAGE);
        let size = self.puzzle.shape().size();
        let mut cells: Vec<Cell> =
            cages.clone().flat_map(|cage| cage.cells.iter().copied()).collect();
        cells.sort_unstable();
        let total: usize = cages.map(|cage| usize::from(cage.numbers[0])).sum();
        let expected = self.puzzle.shape().cell_count() * (size + 1) / 2;
        (total != expected && cells.into_iter().eq(self.puzzle.shape().cells())).then(|| {
            format!("the cages cover the grid, but their sums add up to {total} and not {expected}")
        })
    }
}
