//! How the border of an area cuts the cages.

use super::areas::Area;
use super::clues::Cage;
use super::ids::HouseId;
use super::sets::CellSet;
use crate::grid::bits;

/// A set of cages, with a bit for each index.
pub(crate) type CageSet = u64;

/// An area, with the cages that have cells in it.
#[derive(Clone, Copy)]
pub(in crate::logic) struct Cut {
    pub(in crate::logic) area: Area,
    /// The cages that lie wholly inside the area.
    pub(in crate::logic) inner: CageSet,
    /// The cages that have cells on both sides of its border.
    pub(in crate::logic) crossing: CageSet,
}

/// The cut of each area, and the cells of the cages that they use. A cage that overlaps an earlier one is
/// left out, so that no cell counts twice. The areas of single houses must come first.
pub(super) fn cuts(areas: &[Area], cages: &[Cage]) -> (Vec<Cut>, CellSet) {
    let (mut usable, mut caged): (CageSet, CellSet) = (0, CellSet::EMPTY);
    for (index, cage) in (0..CageSet::BITS).zip(cages) {
        if (cage.cells & caged).is_empty() {
            usable |= 1 << index;
            caged |= cage.cells;
        }
    }
    // The cut of a larger area follows from those of its houses, which leave few cages to test.
    let mut of_house: [[CageSet; 2]; HouseId::COUNT] = [[0, usable]; _];
    let cut = |&area: &Area| {
        let parts = area.houses().map(|house| of_house[house.index()]);
        let [mut inner, unsure] =
            parts.fold([0; 2], |all, part| [all[0] | part[0], all[1] | part[1]]);
        let mut crossing = 0;
        for index in bits(unsure) {
            let inside = cages[index].cells & area.cells;
            inner |= CageSet::from(inside == cages[index].cells) << index;
            crossing |= CageSet::from(!inside.is_empty()) << index;
        }
        crossing &= !inner;
        if area.house_count == 1 {
            area.houses().for_each(|house| of_house[house.index()] = [inner, crossing]);
        }
        Cut { area, inner, crossing }
    };
    (areas.iter().map(cut).collect(), caged)
}
