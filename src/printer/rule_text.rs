//! A variant's rules as lines above and below its grid, in the form that a person would type.

use crate::grid::rules::RuleKind;
use crate::grid::{Cell, Puzzle, Rule};

/// The labels of cages in a map. `x` is left out, because in a grid it means a blank.
const CAGE_LABELS: &str = "abcdefghijklmnopqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWYZ";

/// With fewer cages than this, a list of them is shorter than a map.
const MIN_CAGES_FOR_MAP: usize = 8;

const SUMS_PER_LINE: usize = 12;

/// Whether the rule's name is enough to state it.
fn is_name_only(rule: &Rule) -> bool {
    rule.kind.is_global() && rule.numbers.is_empty()
}

/// The line above the grid, if there is one.
pub(super) fn line_above(puzzle: &Puzzle) -> Option<String> {
    if puzzle.shape().is_overlapping() {
        return unclear_layout(puzzle);
    }
    let names: Vec<&str> =
        puzzle.rules().iter().filter(|rule| is_name_only(rule)).map(Rule::name).collect();
    (!names.is_empty()).then(|| format!("rules: {}", names.join(", ")))
}

/// The statement of the layout of overlapping grids, unless their outline is enough to show it.
pub(super) fn unclear_layout(puzzle: &Puzzle) -> Option<String> {
    let shape = puzzle.shape();
    let is_clear = || shape.name().is_some() && shape.cell_count() < shape.height() * shape.width();
    puzzle.shape_statement().filter(|_| shape.is_overlapping() && !is_clear())
}

/// The lines below the grid.
pub(super) fn lines_below(puzzle: &Puzzle) -> Vec<String> {
    let size = puzzle.shape().size();
    let rules = puzzle.rules();
    let map = |heading: &str, labels: Vec<char>| {
        let row = |row: &[char]| row.iter().map(char::to_string).collect::<Vec<_>>().join(" ");
        [vec![format!("{heading}:")], labels.chunks(size).map(row).collect()].concat()
    };
    let mut lines =
        Vec::from_iter(puzzle.shape_statement().filter(|_| !puzzle.shape().is_overlapping()));
    for regions in rules.iter().filter(|rule| rule.kind == RuleKind::REGIONS) {
        lines.extend(map("regions", regions.region_labels().collect()));
    }
    let cages: Vec<&Rule> = rules.iter().filter(|rule| rule.kind == RuleKind::CAGE).collect();
    let cage_labels = cage_labels(puzzle, &cages);
    let is_listed = |rule: &&Rule| match rule.kind {
        RuleKind::CAGE => cage_labels.is_none(),
        kind => kind != RuleKind::REGIONS && !is_name_only(rule),
    };
    if let Some(labels) = cage_labels.clone() {
        lines.extend(map("cages", labels));
        let sum = |(label, cage): (char, &&Rule)| format!("{label}={}", cage.numbers[0]);
        let sums: Vec<String> = CAGE_LABELS.chars().zip(&cages).map(sum).collect();
        lines.extend(sums.chunks(SUMS_PER_LINE).map(|sums| sums.join(" ")));
    }
    lines.extend(rules.iter().filter(is_listed).map(Rule::to_string));
    lines
}

/// The label of each cell, unless the cages overlap or are too few or too many for a map. Only a
/// single grid has a map.
fn cage_labels(puzzle: &Puzzle, cages: &[&Rule]) -> Option<Vec<char>> {
    if !(MIN_CAGES_FOR_MAP..=CAGE_LABELS.len()).contains(&cages.len())
        || puzzle.shape().is_overlapping()
    {
        return None;
    }
    let label = |cell: Cell| {
        let mut owners =
            CAGE_LABELS.chars().zip(cages).filter(|(_, cage)| cage.cells.contains(&cell));
        let label = owners.next().map_or('.', |(label, _)| label);
        owners.next().is_none().then_some(label)
    };
    puzzle.shape().cells().map(label).collect()
}
