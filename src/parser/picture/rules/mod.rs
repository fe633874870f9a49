//! Reads the rules that a picture shows: cages, regions, and rules for the whole grid.
//!
//! | File | Its job |
//! |---|---|
//! | `walls` | How likely each border is to part two areas, and the areas that result. |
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

pub(super) use cages::{CageMove, Cages};
pub(super) use global::Suggestions;
pub(super) use regions::Houses;

use self::borders::ClassifiedBorders;
use self::sums::Sums;
use super::detect::PyramidLevel;
use super::view::ClassifiedCells;

/// What is drawn on a grid besides its digits.
pub(super) struct DrawnRules {
    pub(super) houses: Houses,
    pub(super) cages: Option<Cages>,
    pub(super) suggested: Suggestions,
}

impl DrawnRules {
    pub(super) const NONE: Self =
        Self { houses: Houses::Unmarked, cages: None, suggested: Suggestions::NONE };

    /// The rules of a grid that shows no sign of being a variant. This needs no further classifier, so
    /// that a classic puzzle takes no longer for the sake of the others.
    pub(super) fn if_plain(level: &PyramidLevel, view: &ClassifiedCells) -> Option<Self> {
        let houses = Houses::from_walls(&[borders::heavy_lines(level, view)]);
        let rules = Self { houses, cages: None, suggested: Suggestions::find(level, view) };
        (rules.is_plain() && !may_have_cages(view)).then_some(rules)
    }

    /// Whether these are just the rules of a classic puzzle.
    pub(super) fn is_plain(&self) -> bool {
        matches!(self.houses, Houses::Boxes(_) | Houses::Unmarked)
            && self.cages.is_none()
            && self.suggested.all().is_empty()
    }

    /// Reads all the rules. The sums of a killer may show that its cells must be classified again,
    /// and then `view` is replaced. `is_exact` says whether the location of the grid is certain.
    pub(super) fn read(level: &PyramidLevel, view: &mut ClassifiedCells, is_exact: bool) -> Self {
        let (cages, houses) = match read_killer(level, view, is_exact) {
            Some((cages, houses)) => (Some(cages), houses),
            None => (None, read_houses(level, view)),
        };
        Self { houses, cages, suggested: Suggestions::find(level, view) }
    }
}

/// Whether enough cells show an outline or a sum for a grid to be worth reading as a killer.
fn may_have_cages(view: &ClassifiedCells) -> bool {
    3 * view.caged_cells() >= view.geometry.size
}

fn read_killer(
    level: &PyramidLevel,
    view: &mut ClassifiedCells,
    is_exact: bool,
) -> Option<(Cages, Houses)> {
    if !may_have_cages(view) {
        return None;
    }
    let sums = Sums::find(level, view, is_exact)?;
    let new_view = view.around_sums(level, sums.quarter_turns, &sums.characters);
    let upright = new_view.as_ref().unwrap_or(view);
    let borders = ClassifiedBorders::new(level, &upright.geometry);
    let cages = Cages::read(&sums.corners, &borders, upright)?;
    if let Some(new_view) = new_view {
        *view = new_view;
    }
    // The outline of a cage adds to the ink in a line, and only the classifier allows for that.
    Some((cages, Houses::from_walls(&[borders.heavy_lines()])))
}

/// The boxes or regions of a grid without cages. The slow classifier is run only if it is needed.
fn read_houses(level: &PyramidLevel, view: &ClassifiedCells) -> Houses {
    let mut walls = vec![borders::heavy_lines(level, view)];
    if view.looks_like_jigsaw() && !Houses::from_walls(&walls).are_whole() {
        walls.push(ClassifiedBorders::new(level, &view.geometry).heavy_lines());
        walls.push(borders::colour_changes(view));
    }
    Houses::from_walls(&walls)
}
