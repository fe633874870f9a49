//! A variant's rules as lines above and below its grid, in the form that a person would type.

use super::kind::RuleKind;
use super::layout::RuleLayout;
use super::rule::Rule;
use crate::grid::place::Cell;

/// The labels of cages in a map. `x` is left out, because in a grid it means a blank.
const CAGE_LABELS: &str = "abcdefghijklmnopqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWYZ";

/// With fewer cages than this, a list of them is shorter than a map.
const MIN_CAGES_FOR_MAP: usize = 8;

const SUMS_PER_LINE: usize = 12;

/// Whether the rule's name is enough to state it.
fn is_name_only(rule: &Rule) -> bool {
    rule.kind.is_global() && rule.numbers.is_empty()
}

impl RuleLayout<'_> {
    /// The line above the grid, if there is one.
    pub(crate) fn line_above(&self) -> Option<String> {
        if self.shape.is_overlapping() {
            return self.unclear_layout();
        }
        let names: Vec<&str> =
            self.rules.iter().filter(|rule| is_name_only(rule)).map(Rule::name).collect();
        (!names.is_empty()).then(|| format!("rules: {}", names.join(", ")))
    }

    /// The statement of the layout of overlapping grids, unless their outline is enough to show it.
    pub(crate) fn unclear_layout(&self) -> Option<String> {
        let shape = self.shape;
        let is_clear =
            || shape.name().is_some() && shape.cell_count() < shape.height() * shape.width();
        shape.statement().filter(|_| shape.is_overlapping() && !is_clear())
    }

    /// The lines below the grid. The sum of a cage that has one of the `doubtful` cells is marked
    /// with `*`.
    pub(crate) fn lines_below(&self, doubtful: &[Cell]) -> Vec<String> {
        let (shape, rules) = (self.shape, self.rules);
        let map = |heading: &str, labels: Vec<char>| {
            let row = |row: &[char]| row.iter().map(char::to_string).collect::<Vec<_>>().join(" ");
            [vec![format!("{heading}:")], labels.chunks(shape.size()).map(row).collect()].concat()
        };
        let mut lines = Vec::from_iter(shape.statement().filter(|_| !shape.is_overlapping()));
        for regions in rules.iter().filter(|rule| rule.kind == RuleKind::REGIONS) {
            lines.extend(map("regions", regions.region_labels().collect()));
        }
        let cages: Vec<&Rule> = rules.iter().filter(|rule| rule.kind == RuleKind::CAGE).collect();
        let needs_map = cages.len() >= MIN_CAGES_FOR_MAP || !doubtful.is_empty();
        let cage_labels = self.cage_labels(&cages).filter(|_| needs_map);
        let is_listed = |rule: &&Rule| match rule.kind {
            RuleKind::CAGE => cage_labels.is_none(),
            kind => kind != RuleKind::REGIONS && !is_name_only(rule),
        };
        if let Some(labels) = cage_labels.clone() {
            lines.extend(map("cages", labels));
            let sum = |(label, cage): (char, &&Rule)| {
                let is_doubtful = cage.cells.iter().any(|cell| doubtful.contains(cell));
                format!("{label}={}{}", if is_doubtful { "*" } else { "" }, cage.numbers[0])
            };
            let sums: Vec<String> = CAGE_LABELS.chars().zip(&cages).map(sum).collect();
            lines.extend(sums.chunks(SUMS_PER_LINE).map(|sums| sums.join(" ")));
        }
        lines.extend(rules.iter().filter(is_listed).map(Rule::to_string));
        lines
    }

    /// The label of each cell, unless the cages overlap or are too many for a map. Only a single grid
    /// has a map.
    fn cage_labels(&self, cages: &[&Rule]) -> Option<Vec<char>> {
        if !(1..=CAGE_LABELS.len()).contains(&cages.len()) || self.shape.is_overlapping() {
            return None;
        }
        let label = |cell: Cell| {
            let mut owners =
                CAGE_LABELS.chars().zip(cages).filter(|(_, cage)| cage.cells.contains(&cell));
            let label = owners.next().map_or('.', |(label, _)| label);
            owners.next().is_none().then_some(label)
        };
        self.shape.cells().map(label).collect()
    }
}
