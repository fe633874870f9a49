//! What the tables hold for one house.

use super::ids::{CellId, HouseId};
use super::sets::{CellSet, IndexSet};

/// A house and its cells. A cell's *position* in a house is its index among them, in reading order.
#[derive(Clone, Copy)]
pub(super) struct HouseEntry {
    pub(super) id: HouseId,
    pub(super) cells: CellSet,
    /// The cells in order. A grid smaller than 9x9 pads them with a cell that it does not have.
    pub(super) members: [CellId; 9],
}

impl HouseEntry {
    pub(super) fn new(id: HouseId, cells: CellSet) -> Self {
        let mut in_order = cells.iter();
        Self { id, cells, members: [(); 9].map(|()| in_order.next().unwrap_or(CellId::LAST)) }
    }

    /// The positions of the cells that this house shares with `other`.
    pub(super) fn positions_in(&self, other: &Self) -> IndexSet {
        IndexSet::matching(|position| other.cells.contains(self.members[position]))
    }
}
