//! How the border of an area cuts the cages.

use super::areas::Area;
use super::clues::Cage;
use super::sets::CellSet;

/// A set of cages, with a bit for each index.
pub(crate) type CageSet = u128;

/// An area, with the cages that have cells in it.
#[derive(Clone, Copy)]
pub(in crate::logic) struct Cut {
    pub(in crate::logic) area: Area,
    /// The cages that lie wholly inside the area, and their cells.
    pub(in crate::logic) inner: CageSet,
    pub(in crate::logic) inner_cells: CellSet,
    /// The cages that have cells on both sides of its border.
    pub(in crate::logic) crossing: CageSet,
}

/// The cut of each area. A cage that overlaps an earlier one is left out, so no cell counts twice.
pub(super) fn cuts(areas: &[Area], cages: &[Cage]) -> Vec<Cut> {
    let empty = |&area: &Area| Cut { area, inner: 0, inner_cells: CellSet::EMPTY, crossing: 0 };
    let mut cuts = Vec::from_iter(areas.iter().map(empty));
    let mut caged = CellSet::EMPTY;
    for (index, cage) in (0..CageSet::BITS).zip(cages) {
        if (cage.cells & caged).is_empty() {
            caged |= cage.cells;
            let bit: CageSet = 1 << index;
            for cut in &mut cuts {
                let inside = cage.cells & cut.area.cells;
                if inside == cage.cells {
                    cut.inner |= bit;
                    cut.inner_cells |= inside;
                } else if !inside.is_empty() {
                    cut.crossing |= bit;
                }
            }
        }
    }
    cuts
}

/// The indices of the cages in a set.
#[inline]
pub(crate) fn cage_indices(mut set: CageSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        index
    })
}
