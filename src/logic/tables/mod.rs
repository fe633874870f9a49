//! The geometry and the rules of a grid of up to 9x9, as the tables that the techniques look things up in.
//!
//! Two cells that must have different digits are *peers*, and are said to *see* each other.
//!
//! - `ids`: cells and houses as small numbers. `sets` has sets of them.
//! - `subgrid`: where the grid lies among overlapping ones, each of which has its own tables.
//! - `house`: the cells of one house.
//! - `clues`: the cages, and what the other rules require beyond houses and peers.
//! - `areas`: the groups of houses for the rule of 45 and the law of leftovers. `cuts` has their cages.
//! - `crossings`: the houses that share several cells.
//! - `splits`: how the places of a digit in a house divide into the two ends of a strong link.

mod areas;
mod clues;
mod crossings;
mod cuts;
mod house;
mod ids;
mod sets;
mod splits;
mod subgrid;

use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use self::areas::{Area, Leftovers};
use self::clues::ClueCollector;
pub(super) use self::clues::Constraint;
pub(crate) use self::clues::{Cage, Clue};
pub(super) use self::crossings::Crossing;
pub(crate) use self::cuts::CageSet;
pub(super) use self::cuts::Cut;
use self::house::HouseEntry;
pub(crate) use self::ids::{CellId, HouseId};
pub(crate) use self::sets::CellSet;
pub(super) use self::sets::IndexSet;
use self::splits::Splits;
pub(crate) use self::subgrid::Subgrid;
use crate::grid::geometry::{Geometry, HouseKind, HouseName, Position};
use crate::grid::rules::layout::RuleLayout;
use crate::grid::{Cell, Puzzle, Rule, Shape};

/// The most houses that the tables hold for one cell.
const MAX_HOUSES_OF_CELL: usize = 7;

/// The houses, the peers and the clues of one grid. If a house does not fit in the tables, they still
/// have its cells as peers.
#[derive(Clone)]
pub(crate) struct Tables {
    pub(crate) subgrid: Subgrid,
    pub(crate) all_cells: CellSet,
    /// The houses by their index. One that the grid does not have has no cells.
    houses: [HouseEntry; HouseId::COUNT],
    names: [Option<HouseName>; HouseId::COUNT],
    cells: [CellEntry; CellId::COUNT],
    /// The two orders in which the scale searches houses. Any others follow the columns or rows.
    pub(super) box_row_column: Vec<HouseId>,
    pub(super) box_column_row: Vec<HouseId>,
    /// The number of boxes or regions, with which both orders start.
    pub(super) box_count: usize,
    pub(super) crossings: Vec<Crossing>,
    splits: Splits,
    /// Whether some peers share no house.
    pub(super) has_extra_peers: bool,
    /// The cells that nothing but their houses here constrains. Only in those can digits change
    /// places, as the techniques that rest on uniqueness suppose.
    pub(super) plain_cells: CellSet,
    pub(crate) clues: Vec<Clue>,
    pub(crate) cages: Vec<Cage>,
    /// The areas for the rule of 45. They are listed when the first killer with these houses needs them.
    areas: Arc<OnceLock<Vec<Area>>>,
    /// Those areas with their cages, or nothing if the grid has no cages.
    pub(super) cuts: Vec<Cut>,
    /// The cells of the cages in those cuts.
    pub(super) caged: CellSet,
    pub(super) leftovers: Vec<Leftovers>,
}

/// What the tables hold for one cell.
#[derive(Clone, Copy)]
struct CellEntry {
    peers: CellSet,
    /// The first `house_count` of these are the cell's houses in the order of their indices, each
    /// with the cell's position in it.
    houses: [(HouseId, u8); MAX_HOUSES_OF_CELL],
    house_count: u8,
}

impl Tables {
    /// The tables of each grid of a puzzle, which must be no larger than 9x9.
    pub(crate) fn for_each_grid(puzzle: &Puzzle) -> impl Iterator<Item = Arc<Self>> {
        let (shape, rules) = (puzzle.shape(), puzzle.rules());
        let is_geometry = |rule: &Rule| !rule.kind.lists_cells() && !rule.kind.relates_neighbours();
        let has_only_geometry = !shape.is_overlapping() && rules.iter().all(is_geometry);
        Subgrid::all(shape).map(move |subgrid| {
            let adds_to_geometry =
                |rule: &&Rule| !shape.is_overlapping() && rule.adds_to_geometry(shape);
            let houses =
                Self::of_houses(subgrid.own_shape(), rules.iter().filter(adds_to_geometry));
            if has_only_geometry {
                houses
            } else {
                Self::clone(&houses).with_rules(subgrid, puzzle.layout()).into()
            }
        })
    }

    /// The tables of a single grid with the houses and peers of these rules.
    ///
    /// Building them takes longer than rating an easy puzzle, and one puzzle usually has the houses of
    /// the one before. So each thread keeps the last that it built.
    fn of_houses<'a>(shape: Shape, rules: impl Iterator<Item = &'a Rule> + Clone) -> Arc<Self> {
        struct Built {
            shape: Shape,
            rules: Vec<Rule>,
            tables: Arc<Tables>,
        }
        thread_local! {
            static LAST: RefCell<Option<Built>> = const { RefCell::new(None) };
        }
        LAST.with_borrow_mut(|last| {
            last.take_if(|built| built.shape != shape || rules.clone().ne(&built.rules));
            let built = last.get_or_insert_with(|| {
                let rules = Vec::from_iter(rules.cloned());
                let tables = Self::new(&Geometry::new(&RuleLayout::new(shape, &rules))).into();
                Built { shape, rules, tables }
            });
            built.tables.clone()
        })
    }

    fn new(geometry: &Geometry) -> Self {
        let subgrid = Subgrid::whole(geometry.shape);
        let all_cells = subgrid.ids(geometry.shape.cells());
        let ids = Vec::from_iter(all_cells.iter());
        let set_of =
            |cells: &[Position]| cells.iter().map(|&cell| ids[usize::from(cell)]).collect();
        let first = HouseId::new(HouseKind::Box, 0);
        let no_cell = CellEntry { peers: CellSet::EMPTY, houses: [(first, 0); _], house_count: 0 };
        let (mut cells, mut names) = ([no_cell; CellId::COUNT], [None; HouseId::COUNT]);
        for (cell, peers) in ids.iter().zip(geometry.peers()) {
            cells[cell.index()].peers = set_of(&peers);
        }
        let mut listed = Vec::from_iter(geometry.houses());
        listed.sort_by_key(|house| house.kind as u8);
        let mut entries: Vec<HouseEntry> = Vec::new();
        for house in listed {
            let number = entries.iter().filter(|entry| entry.id.kind() == house.kind).count();
            let entry = HouseEntry::new(HouseId::new(house.kind, number), set_of(&house.cells));
            let has_room = |cell: CellId| cells[cell.index()].houses().len() < MAX_HOUSES_OF_CELL;
            if entry.id.index() < HouseId::COUNT && entry.cells.iter().all(has_room) {
                for (position, cell) in (0..).zip(entry.cells.iter()) {
                    let CellEntry { houses, house_count, .. } = &mut cells[cell.index()];
                    houses[usize::from(*house_count)] = (entry.id, position);
                    *house_count += 1;
                }
                names[entry.id.index()] = Some(house.name);
                entries.push(entry);
            }
        }
        let mut houses = [HouseEntry::new(first, CellSet::EMPTY); HouseId::COUNT];
        entries.iter().for_each(|entry| houses[entry.id.index()] = *entry);
        let box_row_column = Vec::from_iter(entries.iter().map(|entry| entry.id));
        let mut box_column_row = box_row_column.clone();
        box_column_row.sort_by_key(|house| [0, 2, 1, 3][house.kind() as usize]);
        let mut tables = Self {
            subgrid,
            all_cells,
            houses,
            names,
            cells,
            box_row_column,
            box_column_row,
            box_count: entries.partition_point(|entry| entry.id.kind() == HouseKind::Box),
            crossings: crossings::crossings(&entries),
            splits: Splits::new(&entries),
            has_extra_peers: false,
            plain_cells: all_cells,
            clues: Vec::new(),
            cages: Vec::new(),
            areas: Arc::default(),
            cuts: Vec::new(),
            caged: CellSet::EMPTY,
            leftovers: if geometry.shape.has_boxes() {
                Vec::new()
            } else {
                areas::leftovers(&entries)
            },
        };
        tables.note_extra_peers();
        tables
    }

    /// The tables of one grid of a puzzle, given those of its houses.
    fn with_rules(mut self, subgrid: Subgrid, layout: RuleLayout) -> Self {
        let ClueCollector { clues, cages, constrained, .. } =
            ClueCollector::collect(subgrid, layout);
        (self.subgrid, self.clues, self.cages) = (subgrid, clues, cages);
        if !self.cages.is_empty() {
            let houses = || self.box_row_column.iter().map(|house| self.houses[house.index()]);
            let areas = self.areas.get_or_init(|| areas::for_sums(&Vec::from_iter(houses())));
            (self.cuts, self.caged) = cuts::cuts(areas, &self.cages);
        }
        self.plain_cells -= constrained | subgrid.shared_cells();
        for rule in layout.rules.iter().filter(|rule| rule.is_distinct()) {
            let cells = subgrid.ids(rule.cells.iter().copied());
            cells.iter().for_each(|cell| self.cells[cell.index()].peers |= cells - cell);
        }
        self.note_extra_peers();
        self
    }

    fn note_extra_peers(&mut self) {
        let has_any = |&cell: &CellId| !self.extra_peers(cell).is_empty();
        let cells: CellSet = self.all_cells.iter().filter(has_any).collect();
        self.has_extra_peers = !cells.is_empty();
        self.plain_cells -= cells;
    }

    /// The number of digits.
    pub(crate) fn size(&self) -> usize {
        self.subgrid.own_shape().size()
    }

    /// The puzzle's name for a cell.
    #[inline]
    pub(crate) fn cell(&self, id: CellId) -> Cell {
        self.subgrid.cell(id)
    }

    /// The cell's houses, each with the cell's position in it: its box, its row, its column, and then
    /// any others.
    #[inline]
    pub(super) fn house_positions(&self, cell: CellId) -> &[(HouseId, u8)] {
        self.cells[cell.index()].houses()
    }

    /// The cell's houses, in the same order.
    #[inline]
    pub(crate) fn houses_of(&self, cell: CellId) -> impl Iterator<Item = HouseId> + Clone {
        self.house_positions(cell).iter().map(|&(house, _)| house)
    }

    pub(super) fn houses_of_kind(&self, kind: HouseKind) -> impl Iterator<Item = HouseId> {
        self.box_row_column.iter().copied().filter(move |house| house.kind() == kind)
    }

    #[inline]
    pub(crate) fn peers(&self, cell: CellId) -> CellSet {
        self.cells[cell.index()].peers
    }

    /// The cell's peers that share no house with it.
    pub(super) fn extra_peers(&self, cell: CellId) -> CellSet {
        self.peers(cell) - self.cells_of_all(self.houses_of(cell))
    }

    /// The cell's peers among `cells`: first those in its box, then the rest of its row, then the
    /// rest of its column, and then any others.
    #[inline]
    pub(super) fn peers_in_order(
        &self,
        cell: CellId,
        cells: CellSet,
    ) -> impl Iterator<Item = CellId> + Clone {
        let houses = &self.cells[cell.index()].houses;
        let [first, second, third] = [0, 1, 2].map(|index| self.cells(houses[index].0));
        let peers = cells & self.peers(cell);
        let (in_first, rest) = (peers & first, peers - first);
        let (in_second, rest) = (rest & second, rest - second);
        let (in_third, others) = (rest & third, rest - third);
        in_first.iter().chain(in_second.iter()).chain(in_third.iter()).chain(others.iter())
    }

    /// The cells that see every one of these.
    #[inline]
    pub(super) fn common_peers(&self, cells: CellSet) -> CellSet {
        cells.iter().fold(CellSet::ALL, |common, cell| common & self.peers(cell))
    }

    /// The cells that see at least one of these.
    pub(crate) fn any_peers(&self, cells: CellSet) -> CellSet {
        cells.iter().fold(CellSet::EMPTY, |peers, cell| peers | self.peers(cell))
    }

    /// The cells that see at least two of these.
    pub(super) fn peers_of_several(&self, cells: CellSet) -> CellSet {
        let add = |(any, several): (CellSet, CellSet), cell: CellId| {
            (any | self.peers(cell), several | (any & self.peers(cell)))
        };
        cells.iter().fold((CellSet::EMPTY, CellSet::EMPTY), add).1
    }

    /// The houses that hold every one of these cells.
    pub(super) fn common_houses(&self, cells: CellSet) -> impl Iterator<Item = HouseId> + Clone {
        let of_first = cells.iter().take(1).flat_map(|cell| self.houses_of(cell));
        of_first.filter(move |&house| cells.is_subset(self.cells(house)))
    }

    #[inline]
    pub(crate) fn cells(&self, house: HouseId) -> CellSet {
        self.houses[house.index()].cells
    }

    /// The cells that are in any of the houses.
    pub(crate) fn cells_of_all(&self, houses: impl IntoIterator<Item = HouseId>) -> CellSet {
        houses.into_iter().fold(CellSet::EMPTY, |cells, house| cells | self.cells(house))
    }

    /// The cells of a house, by their positions.
    #[inline]
    pub(super) fn members(&self, house: HouseId) -> &[CellId; 9] {
        &self.houses[house.index()].members
    }

    /// The cells of a house at these positions.
    #[inline]
    pub(super) fn cells_at(&self, house: HouseId, positions: IndexSet) -> CellSet {
        let members = self.members(house);
        positions.iter().map(|position| members[position]).collect()
    }

    /// Divides a digit's positions in a house into the two ends of a strong link, if it can.
    #[inline]
    pub(super) fn split(&self, house: HouseId, positions: IndexSet) -> Option<[IndexSet; 2]> {
        self.splits.ends(house, positions)
    }

    pub(crate) fn name(&self, house: HouseId) -> HouseName {
        let own_name = self.names[house.index()].expect("a house of this grid");
        self.subgrid.house_name(own_name, self.members(house)[0])
    }
}

impl CellEntry {
    #[inline]
    fn houses(&self) -> &[(HouseId, u8)] {
        &self.houses[..usize::from(self.house_count).min(MAX_HOUSES_OF_CELL)]
    }
}

/// A step prints its board, and the tables would make that very long.
impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").finish_non_exhaustive()
    }
}
