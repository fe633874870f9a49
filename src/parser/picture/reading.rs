//! The verdict on one grid.

use super::decoration::{Decoration, Walls};
use super::detect::{SIZES, Scene};
use super::progress::Notes;
use super::proof::Draft;
use super::view::View;
use super::{decoration, roles};
use crate::grid::{Cell, Grid, Rule, Shape};

/// What the user has said of the puzzles.
#[derive(Clone, Copy)]
pub(crate) struct Expected<'a> {
    pub(crate) shape: Option<Shape>,
    /// If there is a list, even an empty one, shading is not taken for a sign of further rules.
    pub(crate) rules: Option<&'a [Rule]>,
}

#[allow(clippy::large_enum_variant, reason = "a page has only a few")]
pub(crate) enum GridResult {
    Read(Reading),
    /// Its digits are as read, but are not all of the puzzle.
    Variant(Decoration, Grid),
    /// It is not proper as read, and these cells are in doubt.
    Illegible(Grid, Vec<Cell>),
    OtherSize(usize),
    /// It is not proper as read, and part of it lies outside the picture.
    CutOff,
}

pub(crate) struct Reading {
    pub(crate) givens: Grid,
    /// The givens as the classifier read them, before the solver corrected any.
    pub(crate) first_sight: Grid,
    pub(crate) solution: Option<Grid>,
    pub(crate) notes: Notes,
}

impl GridResult {
    /// `None` if the grid is no sudoku at all, such as a calendar or a table.
    pub(super) fn on(scene: &Scene, view: &View, expected: Expected) -> Option<Self> {
        let size = view.frame.size;
        let has_cages = size <= 9 && decoration::has_cages(view);
        if !has_cages && !view.is_like_sudoku() {
            return None;
        } else if !SIZES.contains(&size) {
            return Some(Self::OtherSize(size));
        }
        let usual = Shape::of_size(size).ok()?;
        let walls = Walls::of(scene, view);
        let tall = Shape::new(usual.box_columns(), usual.box_rows()).unwrap_or(usual);
        let drawn = if walls.astray(tall) < walls.astray(usual) { tall } else { usual };
        let shape = expected.shape.filter(|it| it.size() == size).unwrap_or(drawn);
        let drafts = drafts(view, shape, expected.rules.unwrap_or_default());
        let (proper, all_print) = (barest_proper(&drafts), &drafts[drafts.len() - 1]);
        let decoration = ((has_cages && proper.is_none()).then_some(Decoration::Cages))
            .or_else(|| decoration::shading(view).filter(|_| expected.rules.is_none()))
            .or((proper.is_none() && walls.are_irregular(shape)).then_some(Decoration::Regions));
        Some(match (decoration, proper) {
            (_, None) if !scene.holds(&view.frame) => Self::CutOff,
            (Some(decoration), _) => Self::Variant(decoration, all_print.givens.clone()),
            (None, Some(draft)) => {
                Self::proved(scene, view, draft).unwrap_or_else(|| Self::illegible(draft))
            }
            (None, None) => {
                match drafts.iter().find_map(|draft| Self::proved(scene, view, draft)) {
                    Some(verdict) => verdict,
                    None if all_print.doubtful_cells().is_empty() => {
                        Self::read(scene, view, all_print, all_print.givens.clone(), None)
                    }
                    None => Self::illegible(all_print),
                }
            }
        })
    }

    fn proved(scene: &Scene, view: &View, draft: &Draft) -> Option<Self> {
        draft
            .proofread()
            .map(|proof| Self::read(scene, view, draft, proof.givens, Some(proof.solution)))
    }

    fn read(
        scene: &Scene,
        view: &View,
        draft: &Draft,
        givens: Grid,
        solution: Option<Grid>,
    ) -> Self {
        let notes = Notes::of(scene, view, &givens, solution.as_ref());
        Self::Read(Reading { givens, first_sight: draft.givens.clone(), solution, notes })
    }

    fn illegible(draft: &Draft) -> Self {
        Self::Illegible(draft.givens.clone(), draft.doubtful_cells())
    }

    /// Whether it was proper at first sight.
    pub(super) fn is_beyond_doubt(&self) -> bool {
        self.is_proper() && matches!(self, Self::Read(it) if it.givens == it.first_sight)
    }

    pub(super) fn is_proper(&self) -> bool {
        matches!(self, Self::Read(Reading { solution: Some(_), .. }))
    }
}

/// A draft for each way to tell a player's print from the givens, and last one in which all print is given.
fn drafts<'a>(view: &View, shape: Shape, rules: &'a [Rule]) -> Vec<Draft<'a>> {
    // With next to no print, under one cell in eight, the puzzle itself was copied out by hand.
    let is_copied = 8 * roles::printed(view).count() < shape.cell_count();
    let as_print = |cell| if is_copied { 1.0 } else { 1.0 - view.glance(cell).by_hand };
    let draft =
        |played: roles::Played| {
            Draft::new(view, shape, rules, |cell| {
                if played.contains(&cell) { 0.0 } else { as_print(cell) }
            })
        };
    roles::proposals(view).into_iter().chain([Vec::new()]).map(draft).collect()
}

/// The first proper draft, or a later one that finds many more of the same digits to be a player's.
fn barest_proper<'a>(drafts: &'a [Draft<'a>]) -> Option<&'a Draft<'a>> {
    /// The later draft must drop more than this many givens for each that it adds.
    const DROPPED_FOR_ONE_ADDED: usize = 4;
    let extra_givens =
        |a: &Draft, b: &Draft| a.givens.filled().filter(|it| b.givens[it.0].is_none()).count();
    let proper = drafts.iter().filter(|draft| draft.is_proper());
    proper.reduce(|best, other| {
        if extra_givens(best, other) > DROPPED_FOR_ONE_ADDED * extra_givens(other, best) {
            other
        } else {
            best
        }
    })
}
