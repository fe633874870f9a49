//! The cells and houses of the 9x9 grid as small numbers, and sets of them as bits.

use std::fmt;

use crate::grid::{CLASSIC_CELLS, Cell, Shape, bits, set_operators};

/// A cell by its position in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CellId(u8);

/// A house: the boxes, then the rows, then the columns.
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
    in_order([HouseKind::Box, HouseKind::Column, HouseKind::Row]);
pub(super) const BOX_ROW_COLUMN: [HouseId; 27] =
    in_order([HouseKind::Box, HouseKind::Row, HouseKind::Column]);

const fn in_order(kinds: [HouseKind; 3]) -> [HouseId; 27] {
    let (mut houses, mut nth) = ([HouseId(0); 27], 0);
    while nth < 27 {
        houses[nth] = kinds[nth / 9].house(nth % 9);
        nth += 1;
    }
    houses
}

struct Tables {
    /// The box, row and column of each cell, and which of their nine cells it is.
    seats: [[(HouseId, u8); 3]; CLASSIC_CELLS],
    members: [[CellId; 9]; 27],
    cells: [CellSet; 27],
    peers: [CellSet; CLASSIC_CELLS],
}

static TABLES: Tables = {
    let mut tables = Tables {
        seats: [[(HouseId(0), 0); 3]; CLASSIC_CELLS],
        members: [[CellId(0); 9]; 27],
        cells: [CellSet(0); 27],
        peers: [CellSet(0); CLASSIC_CELLS],
    };
    let mut cell = 0;
    while cell < CLASSIC_CELLS {
        let (row, column) = (cell / 9, cell % 9);
        let seats = [
            (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3),
            (9 + row, column),
            (18 + column, row),
        ];
        let mut kind = 0;
        while kind < 3 {
            let (house, nth) = seats[kind];
            tables.seats[cell][kind] = (HouseId(house as u8), nth as u8);
            tables.members[house][nth] = CellId(cell as u8);
            tables.cells[house].0 |= 1 << cell;
            kind += 1;
        }
        cell += 1;
    }
    while cell > 0 {
        cell -= 1;
        let [(a, _), (b, _), (c, _)] = tables.seats[cell];
        let together =
            tables.cells[a.index()].0 | tables.cells[b.index()].0 | tables.cells[c.index()].0;
        tables.peers[cell].0 = together & !(1 << cell);
    }
    tables
};

impl HouseKind {
    pub(super) const fn house(self, number: usize) -> HouseId {
        HouseId(9 * self as u8 + number as u8)
    }

    pub(super) fn houses(self) -> impl Iterator<Item = HouseId> + Clone {
        (0..9).map(move |number| self.house(number))
    }

    pub(super) fn houses_at(self, numbers: Nine) -> impl Iterator<Item = HouseId> + Clone {
        numbers.iter().map(move |number| self.house(number))
    }
}

impl CellId {
    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its box, row and column, each with the cell's position in that house.
    #[inline]
    pub(super) fn seats(self) -> [(HouseId, u8); 3] {
        TABLES.seats[self.index()]
    }

    /// Its box, row and column.
    #[inline]
    pub(crate) fn houses(self) -> [HouseId; 3] {
        let [(a, _), (b, _), (c, _)] = self.seats();
        [a, b, c]
    }

    #[inline]
    pub(crate) fn peers(self) -> CellSet {
        TABLES.peers[self.index()]
    }

    /// Its peers among `cells`: those in its box, the rest of its row, the rest of its column.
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

    /// Its cells in order.
    #[inline]
    pub(super) fn members(self) -> &'static [CellId; 9] {
        &TABLES.members[self.index()]
    }

    /// Its cells at these positions.
    pub(super) fn cells_at(self, positions: Nine) -> CellSet {
        positions.iter().map(|nth| self.members()[nth]).collect()
    }
}

impl fmt::Display for HouseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Shape::CLASSIC.houses_of(self.members()[0].into())[self.kind() as usize].fmt(f)
    }
}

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
    pub(crate) fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub(super) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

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
    pub(super) fn common_peers(self) -> Self {
        self.iter().fold(Self::ALL, |common, cell| common & cell.peers())
    }

    /// The cells that see at least one of these.
    pub(crate) fn any_peers(self) -> Self {
        self.iter().fold(Self::EMPTY, |peers, cell| peers | cell.peers())
    }

    /// The houses that hold every one of these cells: box, row, column.
    pub(crate) fn common_houses(self) -> impl Iterator<Item = HouseId> + Clone {
        self.iter()
            .take(1)
            .flat_map(CellId::houses)
            .filter(move |house| self.is_within(house.cells()))
    }
}

impl From<CellId> for CellSet {
    #[inline]
    fn from(cell: CellId) -> Self {
        // A look-up is quicker than a shift of 128 bits.
        static SINGLETONS: [CellSet; 256] = {
            let (mut sets, mut cell) = ([CellSet(0); 256], 0);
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

/// A set of positions among nine things: the cells of a house, the digits, or parallel lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Nine(pub(super) u16);

set_operators!(Nine);

impl Nine {
    pub(super) const EMPTY: Self = Self(0);
    /// Three neighbours each: the boxes of a line, or the rows of a box.
    pub(super) const RUNS: [Self; 3] = [Self(0b111), Self(0b111 << 3), Self(0b111 << 6)];
    /// Every third position: the columns of a box.
    pub(super) const STRIDES: [Self; 3] =
        [Self(0b001_001_001), Self(0b010_010_010), Self(0b100_100_100)];

    #[inline]
    pub(super) fn of(position: impl Into<usize>) -> Self {
        Self(1 << position.into())
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        static LENGTHS: [u8; 512] = {
            let (mut lengths, mut set) = ([0; 512], 0);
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

    /// The positions, from 0 to 8, that pass a test.
    #[inline]
    pub(super) fn passing(test: impl Fn(usize) -> bool) -> Self {
        Self((0..9).fold(0, |set, position| set | u16::from(test(position)) << position))
    }

    /// Every subset, by ascending bits.
    #[inline]
    pub(super) fn all_subsets(self) -> impl Iterator<Item = Self> + Clone {
        let next = move |subset: &Self| {
            (*subset != self).then(|| Self(subset.0.wrapping_sub(self.0) & self.0))
        };
        std::iter::successors(Some(Self::EMPTY), next)
    }

    /// The subsets of this size in the order of the scale: 12, 13, 23, 14, 24, ...
    #[inline]
    pub(super) fn subsets(self, size: usize) -> impl Iterator<Item = Self> + Clone {
        let source = if self.len() >= size { self } else { Self::EMPTY };
        source.all_subsets().filter(move |subset| subset.len() == size)
    }
}
