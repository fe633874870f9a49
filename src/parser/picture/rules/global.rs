//! Finds the rules for the whole grid that a picture suggests. The solver decides which of them the
//! puzzle has.

use std::collections::BTreeSet;

use super::super::detect::{PyramidLevel, quantile};
use super::super::pdf_text;
use super::super::view::ClassifiedCells;
use super::borders::colour_step;
use crate::grid::Cell;
use crate::grid::rules::RuleKind;
use crate::grid::rules::layout::RuleLayout;
use crate::parser::names::global_rule_kind;

/// The rules for the whole grid that a picture suggests.
pub(crate) struct Suggestions {
    /// The rules that a line along a diagonal shows, or that a caption names. The puzzle has them if
    /// it is proper with them.
    stated: Vec<RuleKind>,
    /// The other rules, which only shading shows. It may be mere decoration, so the puzzle has them
    /// only if it is not proper without them.
    shaded: Vec<RuleKind>,
}

impl Suggestions {
    pub(crate) const NONE: Self = Self { stated: Vec::new(), shaded: Vec::new() };

    pub(super) fn find(level: &PyramidLevel, view: &ClassifiedCells) -> Self {
        let lines = pdf_text::lines_beside(&view.geometry, &level.picture.characters);
        let phrases = lines.iter().flat_map(|line| line.split([';', ',', ':']));
        let named = phrases.filter_map(|phrase| global_rule_kind(phrase.as_bytes()));
        let stated: BTreeSet<RuleKind> = named.chain(diagonal_lines(level, view)).collect();
        let mut shaded = shaded_rules(view);
        shaded.retain(|kind| !stated.contains(kind));
        Self { stated: stated.into_iter().collect(), shaded }
    }

    pub(crate) fn all(&self) -> Vec<RuleKind> {
        [&self.stated[..], &self.shaded].concat()
    }

    /// The sets of rules that the puzzle may have, in order of preference.
    pub(crate) fn choices(&self) -> Vec<Vec<RuleKind>> {
        let mut choices = vec![self.stated.clone()];
        let singles = self.all().into_iter().map(|kind| vec![kind]);
        for choice in [self.all(), Vec::new()].into_iter().chain(singles) {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        choices
    }
}

/// The rules whose cells have a different background from the rest.
fn shaded_rules(view: &ClassifiedCells) -> Vec<RuleKind> {
    let layout = RuleLayout::new(view.shape(), &[]);
    let windows = (view.geometry.size == 9).then_some(RuleKind::WINDOKU);
    let kinds = [RuleKind::DIAGONAL].into_iter().chain(windows);
    kinds.filter(|&kind| is_shaded(view, |cell| layout.has_house_at(kind, cell))).collect()
}

/// Whether the paper changes colour at the edge of a pattern, and hardly anywhere else. Only
/// neighbours are compared, since the light on a page is uneven.
fn is_shaded(view: &ClassifiedCells, is_inside: impl Fn(Cell) -> bool) -> bool {
    /// The minimum step in a colour channel, out of 255, that counts as shading.
    const MIN_STEP: f32 = 8.0;
    /// How many times stronger a weak step at the edge must be than a strong one elsewhere.
    const MARGIN: f32 = 1.5;
    let (mut at_edge, mut elsewhere) = (Vec::new(), Vec::new());
    for [a, b] in view.shape().adjacent_pairs() {
        let step = colour_step(view, [a, b]);
        if is_inside(a) == is_inside(b) {
            elsewhere.push(step);
        } else {
            at_edge.push(step);
        }
    }
    let weak_at_edge = quantile(&mut at_edge, 0.12);
    let strong_elsewhere = quantile(&mut elsewhere, 0.8);
    weak_at_edge > MIN_STEP.max(MARGIN * strong_elsewhere)
}

/// The rule for the diagonals that have a line along them.
fn diagonal_lines(level: &PyramidLevel, view: &ClassifiedCells) -> Option<RuleKind> {
    /// A fainter line, in grey levels, may be noise.
    const MIN_STRENGTH: f32 = 5.0;
    /// How many times stronger the line must be than what the other cells show in its direction.
    const MARGIN: f32 = 3.0;
    let layout = RuleLayout::new(view.shape(), &[]);
    let has_line = |kind: RuleKind| {
        let (on_line, others): (Vec<Cell>, Vec<Cell>) =
            view.shape().cells().partition(|&cell| layout.has_house_at(kind, cell));
        let strength = |cell: Cell| {
            let is_rising = kind == RuleKind::DIAGONAL_UP;
            level.diagonal_strength(&view.geometry, cell.row(), cell.column(), is_rising)
        };
        let typical =
            |cells: Vec<Cell>| quantile(&mut Vec::from_iter(cells.into_iter().map(strength)), 0.5);
        let strength = typical(on_line);
        strength > MIN_STRENGTH && strength > MARGIN * typical(others)
    };
    match [RuleKind::DIAGONAL_DOWN, RuleKind::DIAGONAL_UP].map(has_line) {
        [true, true] => Some(RuleKind::DIAGONAL),
        [true, false] => Some(RuleKind::DIAGONAL_DOWN),
        [false, true] => Some(RuleKind::DIAGONAL_UP),
        [false, false] => None,
    }
}
