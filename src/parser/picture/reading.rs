//! Reads one grid, or determines why it cannot be read.

use super::correction::Hypothesis;
use super::decoration::{Decoration, ThickLines};
use super::detect::{PyramidLevel, SUPPORTED_SIZES};
use super::progress::PlayerNotes;
use super::view::ClassifiedCells;
use super::{decoration, roles};
use crate::grid::{Cell, Grid, Rule, Shape};

/// What the user has specified about the puzzles.
#[derive(Clone, Copy)]
pub(crate) struct GridOptions<'a> {
    pub(crate) shape: Option<Shape>,
    /// If the user lists the rules, even as an empty list, shading is not taken as a sign of more
    /// rules.
    pub(crate) rules: Option<&'a [Rule]>,
}

/// The outcome of reading one grid.
#[allow(clippy::large_enum_variant, reason = "a page has only a few")]
pub(crate) enum GridResult {
    Read(Reading),
    /// The digits were read, but the decoration shows that the puzzle has further rules.
    Variant(Decoration, Grid),
    /// No proper reading was accepted, and these cells are doubtful.
    Illegible(Grid, Vec<Cell>),
    /// The grid has this size, which is not supported.
    OtherSize(usize),
    /// The puzzle is not proper as read, and part of the grid lies outside the picture.
    CutOff,
}

/// The contents of a grid that was read.
pub(crate) struct Reading {
    pub(crate) givens: Grid,
    /// The givens as the classifier read them, before the solver corrected any.
    pub(crate) uncorrected_givens: Grid,
    /// `None` unless the givens have exactly one solution.
    pub(crate) solution: Option<Grid>,
    pub(crate) notes: PlayerNotes,
}

impl GridResult {
    /// Reads a grid. Returns `None` if it is not a sudoku at all, but for example a calendar or a
    /// table.
    pub(super) fn from_view(
        level: &PyramidLevel,
        view: &ClassifiedCells,
        options: GridOptions,
    ) -> Option<Self> {
        let size = view.geometry.size;
        let has_cages = size <= 9 && decoration::has_cages(view);
        if !has_cages && !view.looks_like_sudoku() {
            return None;
        } else if !SUPPORTED_SIZES.contains(&size) {
            return Some(Self::OtherSize(size));
        }
        let usual = Shape::of_size(size).ok()?;
        let thick_lines = ThickLines::detect(level, view);
        let tall = Shape::new(usual.box_columns(), usual.box_rows()).unwrap_or(usual);
        let drawn = if thick_lines.count_inside_boxes(tall) < thick_lines.count_inside_boxes(usual)
        {
            tall
        } else {
            usual
        };
        let shape = options.shape.filter(|shape| shape.size() == size).unwrap_or(drawn);
        let hypotheses = build_hypotheses(view, shape, options.rules.unwrap_or_default());
        let proper = sparsest_proper(&hypotheses);
        let all_printed = &hypotheses[hypotheses.len() - 1];
        let decoration = if size == 9 && level.continues_past_a_corner(&view.geometry) {
            Some(Decoration::Overlap)
        } else if has_cages && proper.is_none() {
            Some(Decoration::Cages)
        } else if options.rules.is_none()
            && let Some(shading) = decoration::shading(view)
        {
            Some(shading)
        } else if proper.is_none() && thick_lines.are_irregular(shape) {
            Some(Decoration::Regions)
        } else {
            None
        };
        Some(match (decoration, proper) {
            (_, None) if !level.contains(&view.geometry) => Self::CutOff,
            (Some(decoration), _) => Self::Variant(decoration, all_printed.givens.clone()),
            (None, Some(hypothesis)) => Self::corrected(level, view, hypothesis)
                .unwrap_or_else(|| Self::illegible(hypothesis)),
            (None, None) => {
                match hypotheses
                    .iter()
                    .find_map(|hypothesis| Self::corrected(level, view, hypothesis))
                {
                    Some(result) => result,
                    None if all_printed.doubtful_cells().is_empty() => Self::from_givens(
                        level,
                        view,
                        all_printed,
                        all_printed.givens.clone(),
                        None,
                    ),
                    None => Self::illegible(all_printed),
                }
            }
        })
    }

    /// The result for the best proper reading of a hypothesis, if one is accepted.
    fn corrected(
        level: &PyramidLevel,
        view: &ClassifiedCells,
        hypothesis: &Hypothesis,
    ) -> Option<Self> {
        hypothesis.best_proper_reading().map(|reading| {
            Self::from_givens(level, view, hypothesis, reading.givens, Some(reading.solution))
        })
    }

    fn from_givens(
        level: &PyramidLevel,
        view: &ClassifiedCells,
        hypothesis: &Hypothesis,
        givens: Grid,
        solution: Option<Grid>,
    ) -> Self {
        let notes = PlayerNotes::read(level, view, &givens, solution.as_ref());
        Self::Read(Reading {
            givens,
            uncorrected_givens: hypothesis.givens.clone(),
            solution,
            notes,
        })
    }

    fn illegible(hypothesis: &Hypothesis) -> Self {
        Self::Illegible(hypothesis.givens.clone(), hypothesis.doubtful_cells())
    }

    /// Whether the puzzle is proper exactly as the classifier read it.
    pub(super) fn is_proper_without_correction(&self) -> bool {
        self.is_proper()
            && matches!(self, Self::Read(reading) if reading.givens == reading.uncorrected_givens)
    }

    pub(super) fn is_proper(&self) -> bool {
        matches!(self, Self::Read(Reading { solution: Some(_), .. }))
    }
}

/// Builds a hypothesis for each way to separate a player's printed digits from the givens. In the
/// last hypothesis, every printed digit is a given.
fn build_hypotheses<'a>(
    view: &ClassifiedCells,
    shape: Shape,
    rules: &'a [Rule],
) -> Vec<Hypothesis<'a>> {
    // If fewer than one cell in eight is printed, the puzzle itself was copied out by hand.
    let is_copied_by_hand = 8 * roles::printed_cells(view).count() < shape.cell_count();
    let given_probability =
        |cell| if is_copied_by_hand { 1.0 } else { 1.0 - view.probabilities(cell).handwritten };
    let hypothesis = |player_cells: roles::PlayerCells| {
        Hypothesis::new(view, shape, rules, |cell| {
            if player_cells.contains(&cell) { 0.0 } else { given_probability(cell) }
        })
    };
    roles::candidate_splits(view).into_iter().chain([Vec::new()]).map(hypothesis).collect()
}

/// The first proper hypothesis, or a later one that attributes many more of its givens to the
/// player.
fn sparsest_proper<'a>(hypotheses: &'a [Hypothesis<'a>]) -> Option<&'a Hypothesis<'a>> {
    /// The later hypothesis must drop more than this many givens for each one that it adds.
    const DROPPED_PER_ADDED_GIVEN: usize = 4;
    let extra_givens = |a: &Hypothesis, b: &Hypothesis| {
        a.givens.filled().filter(|&(cell, _)| b.givens[cell].is_none()).count()
    };
    let proper = hypotheses.iter().filter(|hypothesis| hypothesis.is_proper());
    proper.reduce(|best, other| {
        if extra_givens(best, other) > DROPPED_PER_ADDED_GIVEN * extra_givens(other, best) {
            other
        } else {
            best
        }
    })
}
