//! The cells and houses of the 9x9 grid as small numbers, and sets of them as bits.
//!
//! A *house* is a box, a row or a column. Two cells that share a house are *peers*, and are said to
//! *see* each other. A cell's *position* in a house is its index, from 0 to 8, in reading order.
//!
//! - `crossings`: the cells that a box and a line share.
//! - `splits`: how the places of a digit in a house divide into the two ends of a strong link.

pub(super) mod crossings;
mod splits;

use std::fmt;

use crate::grid::{CLASSIC_CELLS, Cell, DigitSet, Shape, bits, set_operators};

/// A cell, as its index from 0 to 80 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CellId(u8);

/// A house, as an index: 0 to 8 are the boxes, 9 to 17 the rows, and 18 to 26 the columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HouseId(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HouseKind {
    Box,
    Row,
    Column,
}

/// The two orders in which the scale searches houses.
pub(super) const BOX_COLUMN_ROW: [HouseId; 27] =
    houses_in_order([HouseKind::Box, HouseKind::Column, HouseKind::Row]);
pub(super) const BOX_ROW_COLUMN: [HouseId; 27] =
    houses_in_order([HouseKind::Box, HouseKind::Row, HouseKind::Column]);

const fn houses_in_order(kinds: [HouseKind; 3]) -> [HouseId; 27] {
    let mut houses = [HouseId(0); 27];
    let mut index = 0;
    while index < 27 {
        houses[index] = kinds[index / 9].house(index % 9);
        index += 1;
    }
    houses
}

/// Look-up tables that are computed at compile time.
struct Tables {
    /// The box, row and column of each cell, each with the cell's position in that house.
    house_positions: [[(HouseId, u8); 3]; CLASSIC_CELLS],
    /// The cells of each house, in order.
    members: [[CellId; 9]; 27],
    /// The cells of each house, as a set.
    cells: [CellSet; 27],
    peers: [CellSet; CLASSIC_CELLS],
}

static TABLES: Tables = {
    let mut tables = Tables {
        house_positions: [[(HouseId(0), 0); 3]; CLASSIC_CELLS],
        members: [[CellId(0); 9]; 27],
        cells: [CellSet(0); 27],
        peers: [CellSet(0); CLASSIC_CELLS],
    };
    let mut cell = 0;
    while cell < CLASSIC_CELLS {
        let (row, column) = (cell / 9, cell % 9);
        let house_positions = [
            (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3),
            (9 + row, column),
            (18 + column, row),
        ];
        let mut kind = 0;
        while kind < 3 {
            let (house, position) = house_positions[kind];
            tables.house_positions[cell][kind] = (HouseId(house as u8), position as u8);
            tables.members[house][position] = CellId(cell as u8);
            tables.cells[house].0 |= 1 << cell;
            kind += 1;
        }
        cell += 1;
    }
    while cell > 0 {
        cell -= 1;
        let [(its_box, _), (row, _), (column, _)] = tables.house_positions[cell];
        let in_any_house = tables.cells[its_box.index()].0
            | tables.cells[row.index()].0
            | tables.cells[column.index()].0;
        tables.peers[cell].0 = in_any_house & !(1 << cell);
    }
    tables
};

impl HouseKind {
    /// The house of this kind with this number, from 0 to 8.
    pub(super) const fn house(self, number: usize) -> HouseId {
        HouseId(9 * self as u8 + number as u8)
    }

    pub(super) fn houses(self) -> impl Iterator<Item = HouseId> + Clone {
        (0..9).map(move |number| self.house(number))
    }

    /// The houses of this kind with these numbers.
    pub(super) fn houses_at(self, numbers: IndexSet) -> impl Iterator<Item = HouseId> + Clone {
        numbers.iter().map(move |number| self.house(number))
    }
}

impl CellId {
    pub(super) const COUNT: usize = CLASSIC_CELLS;
    pub(super) const FIRST: Self = Self(0);

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell's box, row and column, each with the cell's position in that house.
    #[inline]
    pub(super) fn house_positions(self) -> [(HouseId, u8); 3] {
        TABLES.house_positions[self.index()]
    }

    /// The cell's box, row and column.
    #[inline]
    pub(crate) fn houses(self) -> [HouseId; 3] {
        let [(its_box, _), (row, _), (column, _)] = self.house_positions();
        [its_box, row, column]
    }

    #[inline]
    pub(crate) fn peers(self) -> CellSet {
        TABLES.peers[self.index()]
    }

    /// The cell's peers among `cells`: first those in its box, then the rest of its row, then the
    /// rest of its column.
    #[inline]
    pub(super) fn peers_in_order(self, cells: CellSet) -> impl Iterator<Item = CellId> + Clone {
        let [its_box, row, column] = self.houses().map(HouseId::cells);
        let cells = cells - self;
        (cells & its_box)
            .iter()
            .chain(((cells & row) - its_box).iter())
            .chain(((cells & column) - its_box).iter())
    }
}

impl From<Cell> for CellId {
    fn from(cell: Cell) -> Self {
        Self(Shape::CLASSIC.index(cell) as u8)
    }
}

impl From<CellId> for Cell {
    fn from(cell: CellId) -> Self {
        Shape::CLASSIC.cell(cell.index())
    }
}

impl fmt::Display for CellId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cell::from(*self).fmt(f)
    }
}

impl HouseId {
    pub(super) const COUNT: usize = 27;

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) fn kind(self) -> HouseKind {
        [HouseKind::Box, HouseKind::Row, HouseKind::Column][self.index() / 9]
    }

    #[inline]
    pub(crate) fn cells(self) -> CellSet {
        TABLES.cells[self.index()]
    }

    /// The cells of the house, in order.
    #[inline]
    pub(super) fn members(self) -> &'static [CellId; 9] {
        &TABLES.members[self.index()]
    }

    /// The cells of the house at these positions.
    #[inline]
    pub(super) fn cells_at(self, positions: IndexSet) -> CellSet {
        positions.iter().map(|position| self.members()[position]).collect()
    }
}

impl fmt::Display for HouseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Shape::CLASSIC.houses_of(self.members()[0].into())[self.kind() as usize].fmt(f)
    }
}

/// A set of cells, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellSet(u128);

set_operators!(CellSet);

impl CellSet {
    pub(crate) const EMPTY: Self = Self(0);
    pub(super) const ALL: Self = Self((1 << CLASSIC_CELLS) - 1);

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn contains(self, cell: CellId) -> bool {
        !(self & cell).is_empty()
    }

    #[inline]
    pub(crate) fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub(super) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The only cell, if the set has exactly one.
    #[inline]
    pub(super) fn single(self) -> Option<CellId> {
        self.iter().next().filter(|_| !self.has_several())
    }

    #[inline]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = CellId> + Clone {
        std::iter::from_fn(move || {
            let cell = (self.0 != 0).then(|| CellId(self.0.trailing_zeros() as u8));
            self.0 &= self.0.wrapping_sub(1);
            cell
        })
    }

    /// The cells that see every one of these.
    #[inline]
    pub(super) fn common_peers(self) -> Self {
        self.iter().fold(Self::ALL, |common, cell| common & cell.peers())
    }

    /// The cells that see at least one of these.
    pub(crate) fn any_peers(self) -> Self {
        self.iter().fold(Self::EMPTY, |peers, cell| peers | cell.peers())
    }

    /// The cells that see at least two of these.
    pub(super) fn peers_of_several(self) -> Self {
        let add = |(any, several): (Self, Self), cell: CellId| {
            (any | cell.peers(), several | (any & cell.peers()))
        };
        self.iter().fold((Self::EMPTY, Self::EMPTY), add).1
    }

    /// The houses that hold every one of these cells: box, row, column.
    pub(crate) fn common_houses(self) -> impl Iterator<Item = HouseId> + Clone {
        self.iter()
            .take(1)
            .flat_map(CellId::houses)
            .filter(move |house| self.is_subset(house.cells()))
    }
}

impl From<CellId> for CellSet {
    #[inline]
    fn from(cell: CellId) -> Self {
        // A look-up is quicker than a shift of 128 bits.
        static SINGLETONS: [CellSet; 256] = {
            let mut sets = [CellSet(0); 256];
            let mut cell = 0;
            while cell < CLASSIC_CELLS {
                sets[cell].0 = 1 << cell;
                cell += 1;
            }
            sets
        };
        SINGLETONS[cell.index()]
    }
}

impl FromIterator<CellId> for CellSet {
    fn from_iter<I: IntoIterator<Item = CellId>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | cell)
    }
}

/// The cells that are in any of the houses.
impl FromIterator<HouseId> for CellSet {
    fn from_iter<I: IntoIterator<Item = HouseId>>(houses: I) -> Self {
        houses.into_iter().fold(Self::EMPTY, |cells, house| cells | house.cells())
    }
}

/// A set of indices from 0 to 8: of the cells of a house, of the digits, or of parallel lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct IndexSet(pub(super) u16);

set_operators!(IndexSet);

impl IndexSet {
    pub(super) const EMPTY: Self = Self(0);
    /// Three consecutive positions each: the boxes of a line, or the rows of a box.
    pub(super) const CONSECUTIVE_TRIPLES: [Self; 3] =
        [Self(0b111), Self(0b111 << 3), Self(0b111 << 6)];
    /// Every third position: the columns of a box.
    const STRIDED_TRIPLES: [Self; 3] =
        [Self(0b001_001_001), Self(0b010_010_010), Self(0b100_100_100)];

    #[inline]
    pub(super) fn singleton(index: impl Into<usize>) -> Self {
        Self(1 << index.into())
    }

    /// The digits that have these indices.
    #[inline]
    pub(super) fn to_digits(self) -> DigitSet {
        DigitSet::from_bits(self.0.into())
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        static LENGTHS: [u8; 512] = {
            let mut lengths = [0; 512];
            let mut set = 0;
            while set < 512 {
                lengths[set] = set.count_ones() as u8;
                set += 1;
            }
            lengths
        };
        LENGTHS[usize::from(self.0) % 512].into()
    }

    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = usize> + Clone {
        bits(self.0.into())
    }

    /// The indices from 0 to 8 that pass `test`.
    #[inline]
    pub(super) fn matching(test: impl Fn(usize) -> bool) -> Self {
        Self((0..9).fold(0, |set, index| set | u16::from(test(index)) << index))
    }

    /// Every subset, in ascending order of its bits as a number.
    #[inline]
    pub(super) fn all_subsets(self) -> impl Iterator<Item = Self> + Clone {
        let next = move |subset: &Self| {
            (*subset != self).then(|| Self(subset.0.wrapping_sub(self.0) & self.0))
        };
        std::iter::successors(Some(Self::EMPTY), next)
    }

    /// The subsets of this size, in the order that the scale searches them: {0, 1}, {0, 2}, {1, 2},
    /// {0, 3}, {1, 3} and so on.
    #[inline]
    pub(super) fn subsets(self, size: usize) -> impl Iterator<Item = Self> + Clone {
        let source = if self.len() >= size { self } else { Self::EMPTY };
        source.all_subsets().filter(move |subset| subset.len() == size)
    }
}
