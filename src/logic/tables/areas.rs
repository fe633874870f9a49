//! The areas that the rule of 45 and the law of leftovers look at.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::house::HouseEntry;
use super::ids::HouseId;
use super::sets::CellSet;
use crate::grid::bits;
use crate::grid::geometry::HouseKind;

/// The most lines, and the most boxes, that the rule of 45 adds up. A larger area has the same innies
/// and outies as the rest of the grid, unless it lies in the middle.
const MAX_LINES: usize = 5;
const MAX_BOXES: usize = 4;

/// The most leftovers on each side. With more than this they hardly ever lack a digit.
const MAX_LEFTOVERS: usize = 6;

/// Houses of one kind that lie side by side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    /// A bit for the index of each house.
    houses: u64,
    pub(crate) house_count: usize,
    pub(crate) cells: CellSet,
}

/// Some neighbouring lines, and as many regions that cover nearly the same cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leftovers {
    pub(crate) lines: Area,
    pub(crate) regions: Area,
}

impl Area {
    fn new(houses: &[&HouseEntry]) -> Self {
        Self {
            houses: houses.iter().map(|house| 1 << house.id.index()).sum(),
            house_count: houses.len(),
            cells: houses.iter().fold(CellSet::EMPTY, |cells, house| cells | house.cells),
        }
    }

    pub(crate) fn houses(self) -> impl Iterator<Item = HouseId> + Clone {
        bits(self.houses).map(HouseId::from_index)
    }
}

impl Leftovers {
    /// The cells that only the lines have, and those that only the regions have. The two sides hold the
    /// same digits.
    pub(crate) fn sides(self) -> [CellSet; 2] {
        [self.lines.cells - self.regions.cells, self.regions.cells - self.lines.cells]
    }
}

/// The areas for the rule of 45, from the smallest: every house, and then neighbouring lines and boxes.
pub(super) fn for_sums(houses: &[HouseEntry]) -> Vec<Area> {
    let mut areas = Vec::from_iter(houses.iter().map(|house| Area::new(&[house])));
    areas.extend((2..=MAX_LINES).flat_map(|count| neighbouring_lines(houses, count)));
    let boxes = of_kind(houses, HouseKind::Box);
    let mut groups = Vec::from_iter(boxes.iter().map(|&house| Area::new(&[house])));
    for _ in 2..=MAX_BOXES {
        let grown = groups.iter().flat_map(|&group| {
            let around = group.cells.neighbours();
            let touching = boxes.iter().filter(move |house| !(house.cells & around).is_empty());
            touching.map(move |house| Area {
                houses: group.houses | 1 << house.id.index(),
                house_count: group.house_count + 1,
                cells: group.cells | house.cells,
            })
        });
        groups = grown.collect();
        groups.sort_unstable_by_key(|group| group.houses);
        groups.dedup_by_key(|group| group.houses);
        // Boxes that fill whole lines are there already.
        let is_new = |group: &&Area| areas.iter().all(|area| area.cells != group.cells);
        areas.extend(Vec::from_iter(groups.iter().filter(is_new).copied()));
    }
    areas.sort_by_key(|area| area.house_count);
    areas
}

/// The leftovers of a jigsaw, from the fewest. Lines that the regions cover exactly have none.
pub(super) fn leftovers(houses: &[HouseEntry]) -> Vec<Leftovers> {
    let mut regions = of_kind(houses, HouseKind::Box);
    let mut all: Vec<Leftovers> = Vec::new();
    for lines in (1..regions.len()).flat_map(|count| neighbouring_lines(houses, count)) {
        regions.sort_by_cached_key(|region| Reverse((region.cells & lines.cells).len()));
        let leftovers = Leftovers { lines, regions: Area::new(&regions[..lines.house_count]) };
        let [inside, outside] = leftovers.sides();
        // The lines on either side of a cut have the same leftovers.
        let is_new = || all.iter().all(|known| known.sides() != [outside, inside]);
        if (1..=MAX_LEFTOVERS).contains(&inside.len()) && is_new() {
            all.push(leftovers);
        }
    }
    all.sort_by_key(|leftovers| leftovers.sides()[0].len());
    all
}

fn of_kind(houses: &[HouseEntry], kind: HouseKind) -> SmallVec<[&HouseEntry; 9]> {
    houses.iter().filter(|house| house.id.kind() == kind).collect()
}

/// Every `count` neighbouring rows, and then columns.
fn neighbouring_lines(houses: &[HouseEntry], count: usize) -> Vec<Area> {
    let [rows, columns] = [HouseKind::Row, HouseKind::Column].map(|kind| of_kind(houses, kind));
    rows.windows(count).chain(columns.windows(count)).map(Area::new).collect()
}
