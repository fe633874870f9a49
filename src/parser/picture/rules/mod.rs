//! Reads the rules that a picture shows: cages, regions, and rules for the whole grid.
//!
//! | File | Its job |
//! |---|---|
//! | `walls` | How likely each border is to separate two areas, and the areas that result. |
//! | `borders` | Finds walls by the outlines of cages, by heavy lines, and by changes of colour. |
//! | `regions` | Makes the boxes, or the regions of a jigsaw, from walls. |
//! | `sums` | Finds the corner in which the sums are written, and reads them. |
//! | `cages` | Makes the cages of a killer from walls and sums. |
//! | `global` | Suggests rules for the whole grid, from shading, diagonal lines and a caption. |

mod borders;
mod cages;
mod global;
mod regions;
mod sums;
mod walls;

pub(super) use cages::{Cage, CageMove, Cages};
pub(super) use global::Suggestions;
pub(super) use regions::Houses;

use self::borders::ClassifiedBorders;
use self::sums::Sums;
use super::detect::PyramidLevel;
use super::view::ClassifiedCells;

/// A cell with a higher probability clearly shows a part of a cage.
const CLEAR_CAGE_THRESHOLD: f32 = 0.9;

/// What is drawn on a grid besides its digits.
pub(super) struct DrawnRules {
    pub(super) houses: Houses,
    pub(super) cages: Option<Cages>,
    /// Whether many cells have a small number in a corner, even if no cages were made of them.
    pub(super) has_sums: bool,
    pub(super) suggested: Suggestions,
}

impl DrawnRules {
    pub(super) const NONE: Self = Self {
        houses: Houses::Unmarked,
        cages: None,
        has_sums: false,
        suggested: Suggestions::NONE,
    };

    /// The rules of a grid that shows no sign of being a variant. This needs no further classifier, so
    /// that a classic puzzle takes no longer for the sake of the others.
    pub(super) fn if_plain(level: &PyramidLevel, view: &ClassifiedCells) -> Option<Self> {
        if !view.looks_like_sudoku() || may_have_cages(view) {
            return None;
        }
        let houses = Houses::from_walls(&[&borders::heavy_lines(level, view)]);
        if !houses.are_whole() && regions::are_coloured_regions(&borders::colour_changes(view)) {
            return None;
        }
        let rules = Self { houses, suggested: Suggestions::find(level, view), ..Self::NONE };
        rules.is_plain().then_some(rules)
    }

    /// Whether these are just the rules of a classic puzzle.
    pub(super) fn is_plain(&self) -> bool {
        matches!(self.houses, Houses::Boxes(_) | Houses::Unmarked)
            && self.cages.is_none()
            && !self.has_sums
            && self.suggested.all().is_empty()
    }

    /// Reads all the rules. The sums of a killer may show that its cells must be classified again,
    /// and then `view` is replaced. `is_exact` says whether the location of the grid is certain.
    pub(super) fn read(level: &PyramidLevel, view: &mut ClassifiedCells, is_exact: bool) -> Self {
        // The cell classifier may miss blurred outlines, and sums among many pencil marks.
        let may_be_killer = may_have_cages(view) || is_exact && !view.looks_like_jigsaw();
        let sums = may_be_killer.then(|| Sums::find(level, view, is_exact)).flatten();
        let (cages, houses) = match sums.as_ref().and_then(|sums| read_killer(level, view, sums)) {
            Some((cages, houses)) => (Some(cages), houses),
            // Most uncertain locations hold no sudoku, so their boxes are not worth reading.
            None if !is_exact && !view.looks_like_jigsaw() => return Self::NONE,
            None => (None, read_houses(level, view, is_exact)),
        };
        let has_sums = sums.is_some_and(|sums| sums.count_legible() >= view.geometry.size);
        Self { houses, cages, has_sums, suggested: Suggestions::find(level, view) }
    }
}

/// Whether more than two cells in five clearly show a part of a cage. This is also true of some
/// classic puzzles that have dotted grid lines.
pub(super) fn shows_cages(view: &ClassifiedCells) -> bool {
    5 * view.caged_cells(CLEAR_CAGE_THRESHOLD) > 2 * view.shape().cell_count()
}

/// Whether a few cells clearly show an outline or a sum, or many probably do.
fn may_have_cages(view: &ClassifiedCells) -> bool {
    let size = view.geometry.size;
    3 * view.caged_cells(CLEAR_CAGE_THRESHOLD) >= size || 2 * view.caged_cells(0.5) >= 3 * size
}

fn read_killer(
    level: &PyramidLevel,
    view: &mut ClassifiedCells,
    sums: &Sums,
) -> Option<(Cages, Houses)> {
    let new_view = view.upright_without_sums(level, sums.quarter_turns, &sums.characters);
    let upright = new_view.as_ref().unwrap_or(view);
    let borders = ClassifiedBorders::new(level, &upright.geometry);
    let cages = Cages::read(&sums.corners, &borders, upright)?;
    if let Some(new_view) = new_view {
        *view = new_view;
    }
    // The outline of a cage adds to the ink in a line, and only the classifier allows for that.
    Some((cages, Houses::from_walls(&[&borders.heavy_lines()])))
}

/// The boxes or regions of a grid without cages. The slow classifier is run only if it is needed.
fn read_houses(level: &PyramidLevel, view: &ClassifiedCells, is_exact: bool) -> Houses {
    let lines = borders::heavy_lines(level, view);
    let houses = Houses::from_walls(&[&lines]);
    if houses.are_whole() || !is_exact || !view.looks_like_jigsaw() {
        return houses;
    }
    let classified = ClassifiedBorders::new(level, &view.geometry).heavy_lines();
    let colours = borders::colour_changes(view);
    match Houses::from_walls(&[&lines, &classified, &colours]) {
        Houses::Unmarked if regions::are_coloured_regions(&colours) => Houses::as_drawn(&colours),
        houses => houses,
    }
}
