//! Sentences about a puzzle: what it is, and what is wrong with it or with a player's grid.

use crate::grid::rules::RuleKind;
use crate::grid::{Alphabet, Breach, Cell, Clash, Puzzle};
use crate::logic::Mistakes;
use crate::solver::{Count, Diagnosis, MisplacedCell, Suspect, SuspectRule};

/// A player who has changed more givens than this has probably submitted the wrong grid.
const MAX_CHANGED_GIVENS: usize = 2;

/// Describes a puzzle's diagnosis or a player's mistakes in sentences. The wording may change.
///
/// ```
/// use sudoku::{printer::Commentary, solver::diagnose};
///
/// let puzzle = "..34..12..43..21".parse()?;
/// let sentences = Commentary::new(&puzzle).diagnosis(&diagnose(&puzzle, None)?);
/// assert!(sentences[0].starts_with("4 solutions, which differ in 8 cells"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Commentary<'a> {
    puzzle: &'a Puzzle,
    alphabet: &'a Alphabet,
}

impl<'a> Commentary<'a> {
    /// A commentary on this puzzle, which writes digits in the default alphabet.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, alphabet: &Alphabet::STANDARD }
    }

    /// Writes the digits in these symbols.
    pub fn alphabet(self, alphabet: &'a Alphabet) -> Self {
        Self { alphabet, ..self }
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
                vec![format!("{}{more} solutions{place}", count.found())]
            }
            Diagnosis::NoSolution { clashes, suspects, breaches, suspect_rules, misplaced } => {
                let mut pairs = clashes.clone();
                pairs.sort_by_key(|clash| (clash.first, clash.second));
                pairs.dedup_by_key(|clash| (clash.first, clash.second));
                let clashes = pairs.iter().map(|clash| self.clash(clash));
                let faults = clashes
                    .chain(breaches.iter().map(|breach| self.breach(breach)))
                    .chain(self.wrong_cage_total());
                let rules = suspect_rules.as_deref().filter(|_| misplaced.is_some());
                let moves = misplaced.as_deref().unwrap_or_default();
                faults.chain(self.likely_causes(suspects.as_deref(), rules, moves)).collect()
            }
        }
    }

    /// Why the puzzle has no solution, as far as can be seen without a search.
    pub fn no_solution(&self) -> String {
        let marks = if self.puzzle.has_marks() { " and the pencil marks" } else { "" };
        let rules = if self.puzzle.rules().is_empty() { "" } else { " and the rules" };
        let givens = self.puzzle.givens();
        (givens.clashes().next().map(|first| self.clash(&first)))
            .or_else(|| self.puzzle.breaches(givens).first().map(|first| self.breach(first)))
            .or_else(|| self.wrong_cage_total())
            .unwrap_or_else(|| format!("no way of filling the grid fits the givens{marks}{rules}"))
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
            sentences
                .push(format!("{givens} of them are givens: is this grid from another puzzle?"));
        }
        sentences.join(" ")
    }

    /// Describes a puzzle that has one solution. `redundant` lists the givens that could each be
    /// removed, or is `None` if time ran out.
    fn proper(&self, redundant: Option<&[Cell]>) -> String {
        let minimality = match redundant {
            None => "and no time to see whether it is minimal".into(),
            Some([]) => "minimal: none can be removed".into(),
            Some(cells) => format!(
                "not minimal: {} of them could each be removed: {}",
                cells.len(),
                Cell::list(cells)
            ),
        };
        match self.puzzle.givens().filled().count() {
            0 => "one solution, no givens".into(),
            1 => format!("one solution, 1 given, {minimality}"),
            givens => format!("one solution, {givens} givens, {minimality}"),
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
            RuleKind::Regions => format!("a region has a digit twice: {digits}"),
            _ => format!("`{rule}` is broken by {digits}"),
        }
    }

    /// If the cages cover the grid exactly, their sums must add up to the sum of all its rows.
    /// Returns a sentence if they do not.
    fn wrong_cage_total(&self) -> Option<String> {
        let cages = self.puzzle.rules().iter().filter(|rule| rule.kind == RuleKind::Cage);
        let size = self.puzzle.shape().size();
        let mut cells: Vec<Cell> =
            cages.clone().flat_map(|cage| cage.cells.iter().copied()).collect();
        cells.sort_unstable();
        let total: usize = cages.map(|cage| usize::from(cage.numbers[0])).sum();
        let expected = size * size * (size + 1) / 2;
        (total != expected && cells.into_iter().eq(self.puzzle.shape().cells())).then(|| {
            format!("the cages cover the grid, but their sums add up to {total} and not {expected}")
        })
    }

    /// Sentences on the givens, rules or misplaced cells that may make the puzzle unsolvable.
    /// `givens` or `rules` is `None` if time ran out while searching for them.
    fn likely_causes(
        &self,
        givens: Option<&[Suspect]>,
        rules: Option<&[SuspectRule]>,
        moves: &[MisplacedCell],
    ) -> Vec<String> {
        let clue = if self.puzzle.rules().is_empty() { "given" } else { "given or rule" };
        let mut sentences = Vec::from_iter(moves.iter().map(MisplacedCell::to_string));
        sentences.extend(self.suspects(givens.unwrap_or_default()));
        sentences.extend(rules.unwrap_or_default().iter().map(
            |SuspectRule { rule, correction }| match correction {
                Some(other) => format!(
                    "`{rule}` may be mistyped: with the sum {} the puzzle has one solution",
                    other.numbers[0]
                ),
                None => format!("Without `{rule}` the puzzle is solvable"),
            },
        ));
        sentences.extend(match (givens, rules) {
            (None, _) | (_, None) => {
                Some(format!("There was no time to look for the {clue} to blame"))
            }
            _ if !sentences.is_empty() => None,
            _ if self.puzzle.has_marks() => {
                Some(format!("No one {clue} is to blame: look at the pencil marks too"))
            }
            _ if !self.puzzle.shape().has_boxes() => {
                Some(format!("No one {clue} is to blame: look at the regions too"))
            }
            _ => Some(format!("No one {clue} is to blame: at least two are wrong")),
        });
        sentences
    }

    /// One sentence for each given that can be corrected, and one for all those that can only be
    /// removed.
    fn suspects(&self, suspects: &[Suspect]) -> Vec<String> {
        let (correctable, others): (Vec<&Suspect>, Vec<&Suspect>) =
            suspects.iter().partition(|suspect| !suspect.corrections.is_empty());
        let removal = match others.iter().map(|suspect| suspect.cell).collect::<Vec<_>>()[..] {
            [] => None,
            [cell] => Some(format!("Without {cell} the puzzle is solvable")),
            ref cells => {
                Some(format!("Without any one of {} the puzzle is solvable", Cell::list(cells)))
            }
        };
        correctable.into_iter().map(|suspect| self.correction(suspect)).chain(removal).collect()
    }

    fn correction(&self, Suspect { cell, digit, corrections }: &Suspect) -> String {
        let others: Vec<_> = corrections.iter().map(|digit| self.alphabet.symbol(digit)).collect();
        let digit = self.alphabet.symbol(*digit);
        let others = others.join(" or ");
        format!("{cell} is {digit}; with {others} there the puzzle has one solution")
    }
}
