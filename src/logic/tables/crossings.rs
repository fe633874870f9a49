//! Where houses cross in several cells, as a box and a line do.

use super::house::HouseEntry;
use super::ids::HouseId;
use super::sets::IndexSet;
use crate::grid::geometry::HouseKind;

/// Two houses that share several cells, with one of them as the *base* and the other as the *cover*.
#[derive(Clone, Copy)]
pub(in crate::logic) struct Crossing {
    pub(in crate::logic) base: HouseId,
    pub(in crate::logic) cover: HouseId,
    /// The positions in the base of its cells outside the cover.
    pub(in crate::logic) rest_of_base: IndexSet,
    /// The positions in the cover of its cells outside the base.
    pub(in crate::logic) rest_of_cover: IndexSet,
}

/// Every crossing, in the order that the scale searches them: each box with its columns, each box
/// with its rows, each column with its boxes, and each row with its boxes. Any others come last.
pub(super) fn crossings(houses: &[HouseEntry]) -> Vec<Crossing> {
    use HouseKind::{Box, Column, Row};
    const ORDER: [(HouseKind, HouseKind); 4] =
        [(Box, Column), (Box, Row), (Column, Box), (Row, Box)];
    let pairs = houses.iter().flat_map(|base| houses.iter().map(move |cover| (base, cover)));
    let crossing = |(base, cover): (&HouseEntry, &HouseEntry)| {
        let is_crossing = (base.cells & cover.cells).has_several() && base.cells != cover.cells;
        is_crossing.then(|| Crossing {
            base: base.id,
            cover: cover.id,
            rest_of_base: base.positions_in(base) - base.positions_in(cover),
            rest_of_cover: cover.positions_in(cover) - cover.positions_in(base),
        })
    };
    let mut crossings = Vec::from_iter(pairs.filter_map(crossing));
    crossings.sort_by_key(|Crossing { base, cover, .. }| {
        ORDER.iter().position(|&kinds| kinds == (base.kind(), cover.kind())).unwrap_or(ORDER.len())
    });
    crossings
}
