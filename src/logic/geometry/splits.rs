//! How the places of a digit in a house divide into the two ends of a strong link.

use super::{HouseId, HouseKind, IndexSet};

/// For each set of positions, its two ends if it has them.
type Splits = [Option<[IndexSet; 2]>; 512];

static IN_A_LINE: Splits = {
    let [first, second, third] = IndexSet::CONSECUTIVE_TRIPLES;
    splits(&[[first, second], [first, third], [second, third]])
};

static IN_A_BOX: Splits = {
    let mut crosses = [[IndexSet::EMPTY; 2]; 9];
    let mut index = 0;
    while index < 9 {
        crosses[index] =
            [IndexSet::CONSECUTIVE_TRIPLES[index / 3], IndexSet::STRIDED_TRIPLES[index % 3]];
        index += 1;
    }
    splits(&crosses)
};

/// `areas` lists the pairs of areas that grouped ends may lie in. No more than one pair fits a set.
const fn splits(areas: &[[IndexSet; 2]]) -> Splits {
    let mut splits = [None; 512];
    let mut set: u16 = 0;
    while set < 512 {
        if set.count_ones() == 2 {
            let first = 1 << set.trailing_zeros();
            splits[set as usize] = Some([IndexSet(first), IndexSet(set - first)]);
        }
        let mut index = 0;
        while index < areas.len() && set.count_ones() > 2 {
            let (a, b) = (set & areas[index][0].0, set & areas[index][1].0);
            if a | b == set && a != set && b != set {
                splits[set as usize] = Some([IndexSet(a), IndexSet(b)]);
            }
            index += 1;
        }
        set += 1;
    }
    splits
}

impl HouseId {
    /// Divides a digit's positions in the house into the two ends of a link, if that is possible.
    ///
    /// If there are two positions, each is one end. If there are more, they must lie in two boxes
    /// of a line, or in one row and one column of a box. In a box, the cell where the row and the
    /// column cross belongs to both ends.
    #[inline]
    pub(in crate::logic) fn split(self, positions: IndexSet) -> Option<[IndexSet; 2]> {
        let splits = if self.kind() == HouseKind::Box { &IN_A_BOX } else { &IN_A_LINE };
        splits[usize::from(positions.0)]
    }
}
