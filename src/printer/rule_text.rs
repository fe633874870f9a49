//! A variant's rules around its grid, in the form in which a person would type them.

use crate::grid::rules::RuleKind;
use crate::grid::{Cell, Puzzle, Rule};

/// `x` is left out, since it is a blank in a grid.
const LABELS: &str = "abcdefghijklmnopqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWYZ";

/// With fewer cages, a list is shorter than a map.
const FEWEST_MAPPED: usize = 8;

const SUMS_ON_A_LINE: usize = 12;

/// Whether a rule is stated by its name alone.
fn is_named(rule: &Rule) -> bool {
    rule.kind.is_global() && rule.numbers.is_empty()
}

/// The line above the grid, if there is one.
pub(super) fn above(puzzle: &Puzzle) -> Option<String> {
    let names: Vec<&str> =
        puzzle.rules().iter().filter(|it| is_named(it)).map(Rule::name).collect();
    (!names.is_empty()).then(|| format!("rules: {}", names.join(", ")))
}

/// The lines below the grid.
pub(super) fn below(puzzle: &Puzzle) -> Vec<String> {
    let (size, rules) = (puzzle.shape().size(), puzzle.rules());
    let map = |heading: &str, labels: Vec<char>| {
        let row = |row: &[char]| row.iter().map(char::to_string).collect::<Vec<_>>().join(" ");
        [vec![format!("{heading}:")], labels.chunks(size).map(row).collect()].concat()
    };
    let mut lines = Vec::from_iter(puzzle.stated_boxes());
    for regions in rules.iter().filter(|rule| rule.kind == RuleKind::Regions) {
        lines.extend(map("regions", regions.region_labels().collect()));
    }
    let cages: Vec<&Rule> = rules.iter().filter(|rule| rule.kind == RuleKind::Cage).collect();
    let cage_labels = cage_labels(puzzle, &cages);
    let is_listed = |rule: &&Rule| match rule.kind {
        RuleKind::Cage => cage_labels.is_none(),
        kind => kind != RuleKind::Regions && !is_named(rule),
    };
    if let Some(labels) = cage_labels.clone() {
        lines.extend(map("cages", labels));
        let sum = |(label, cage): (char, &&Rule)| format!("{label}={}", cage.numbers[0]);
        let sums: Vec<String> = LABELS.chars().zip(&cages).map(sum).collect();
        lines.extend(sums.chunks(SUMS_ON_A_LINE).map(|sums| sums.join(" ")));
    }
    lines.extend(rules.iter().filter(is_listed).map(Rule::to_string));
    lines
}

/// The label of each cell, unless the cages overlap or are too few or too many for a map.
fn cage_labels(puzzle: &Puzzle, cages: &[&Rule]) -> Option<Vec<char>> {
    (FEWEST_MAPPED..=LABELS.len()).contains(&cages.len()).then_some(())?;
    let label = |cell: Cell| {
        let mut owners = LABELS.chars().zip(cages).filter(|(_, cage)| cage.cells.contains(&cell));
        let label = owners.next().map_or('.', |(label, _)| label);
        owners.next().is_none().then_some(label)
    };
    puzzle.shape().cells().map(label).collect()
}
