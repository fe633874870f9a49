//! How the places of a digit in a house divide into the two ends of a strong link.

use super::house::HouseEntry;
use super::ids::HouseId;
use super::sets::IndexSet;
use crate::grid::geometry::HouseKind;

/// Two areas of a house, as positions, in which the ends of a grouped link may lie.
type Areas = [IndexSet; 2];

/// For each set of positions, its two ends. Both are empty if it has none.
type Table = [[IndexSet; 2]; 512];

/// The ends of every set of positions in every house.
#[derive(Clone)]
pub(super) struct Splits {
    /// Houses that have the same areas share a table.
    tables: Vec<Table>,
    table_of: [u8; HouseId::COUNT],
}

impl Splits {
    pub(super) fn new(houses: &[HouseEntry]) -> Self {
        let mut distinct: Vec<Vec<Areas>> = Vec::new();
        let mut table_of = [0; HouseId::COUNT];
        for house in houses {
            let areas = areas_of(house, houses);
            let index = distinct.iter().position(|known| *known == areas).unwrap_or_else(|| {
                distinct.push(areas);
                distinct.len() - 1
            });
            table_of[house.id.index()] = index as u8;
        }
        Self { tables: distinct.iter().map(|areas| table(areas)).collect(), table_of }
    }

    /// Divides a digit's positions in a house into the two ends of a link, if that is possible.
    ///
    /// If there are two positions, each is one end. If there are more, they must lie in two boxes
    /// of a line, or in one row and one column of any other house. The cell where that row and that
    /// column cross belongs to both ends.
    #[inline]
    pub(super) fn ends(&self, house: HouseId, positions: IndexSet) -> Option<[IndexSet; 2]> {
        let table = &self.tables[usize::from(self.table_of[house.index()])];
        Some(table[usize::from(positions.0) % table.len()])
            .filter(|ends| ends[0] != IndexSet::EMPTY)
    }
}

fn areas_of(house: &HouseEntry, houses: &[HouseEntry]) -> Vec<Areas> {
    let shared_with = |kind: HouseKind| {
        let crosses = |other: &&HouseEntry| !(other.cells & house.cells).is_empty();
        let others = houses.iter().filter(|other| other.id.kind() == kind).filter(crosses);
        Vec::from_iter(others.map(|other| house.positions_in(other)))
    };
    let with_each = |first: IndexSet, others: &[IndexSet]| {
        Vec::from_iter(others.iter().map(|&second| [first, second]))
    };
    if matches!(house.id.kind(), HouseKind::Row | HouseKind::Column) {
        let boxes = shared_with(HouseKind::Box);
        (0..boxes.len()).flat_map(|index| with_each(boxes[index], &boxes[index + 1..])).collect()
    } else {
        let columns = shared_with(HouseKind::Column);
        shared_with(HouseKind::Row).into_iter().flat_map(|row| with_each(row, &columns)).collect()
    }
}

fn table(areas: &[Areas]) -> Table {
    let mut table = [[IndexSet::EMPTY; 2]; _];
    for &[first, second] in areas {
        for set in (first | second).all_subsets() {
            if set & first != set && set & second != set {
                table[usize::from(set.0)] = [set & first, set & second];
            }
        }
    }
    for (second, first) in
        (0..9_usize).flat_map(|second| (0..second).map(move |first| (second, first)))
    {
        let ends = [first, second].map(IndexSet::singleton);
        table[usize::from((ends[0] | ends[1]).0)] = ends;
    }
    table
}
