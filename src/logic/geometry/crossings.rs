//! Where boxes and lines cross. The cells that a box and a line share are a *segment*.

use super::{CellId, HouseId, HouseKind, TABLES};

pub(in crate::logic) const SEGMENT_COUNT: usize = 54;

/// The cells of each segment: three segments for each row, and then three for each column.
pub(in crate::logic) static SEGMENTS: [[CellId; 3]; SEGMENT_COUNT] = {
    let mut segments = [[CellId(0); 3]; SEGMENT_COUNT];
    let mut index = 0;
    while index < 3 * SEGMENT_COUNT {
        segments[index / 3][index % 3] = TABLES.members[9 + index / 9][index % 9];
        index += 1;
    }
    segments
};

/// A box and a line that cross, with one of them as the *base* and the other as the *cover*. The
/// numbers are indices into `SEGMENTS`.
#[derive(Clone, Copy)]
pub(in crate::logic) struct Crossing {
    pub(in crate::logic) base: HouseId,
    pub(in crate::logic) cover: HouseId,
    pub(in crate::logic) shared: u8,
    pub(in crate::logic) rest_of_base: [u8; 2],
    pub(in crate::logic) rest_of_cover: [u8; 2],
}

/// Every crossing, in the order that the scale searches them: each box with its columns, each box
/// with its rows, each column with its boxes, and each row with its boxes.
pub(in crate::logic) static CROSSINGS: [Crossing; 2 * SEGMENT_COUNT] = {
    let mut crossings = [Crossing::from_line(0, 0); 2 * SEGMENT_COUNT];
    let mut index = 0;
    while index < 27 {
        let (base, cover) = (index / 3, index % 3);
        crossings[index] = Crossing::from_line(9 + base % 3 * 3 + cover, base / 3).reversed();
        crossings[27 + index] = Crossing::from_line(base / 3 * 3 + cover, base % 3).reversed();
        crossings[54 + index] = Crossing::from_line(9 + base, cover);
        crossings[81 + index] = Crossing::from_line(base, cover);
        index += 1;
    }
    crossings
};

impl Crossing {
    /// The crossing of a line with its first, second or third box. The rows are the lines 0 to 8,
    /// and the columns are the lines 9 to 17.
    const fn from_line(line: usize, part: usize) -> Self {
        const fn segment(line: usize, part: usize) -> u8 {
            (3 * line + part % 3) as u8
        }
        let first_cell = SEGMENTS[3 * line + part][0];
        let first_line = line / 3 * 3;
        Self {
            base: HouseId(9 + line as u8),
            cover: TABLES.house_positions[first_cell.index()][HouseKind::Box as usize].0,
            shared: segment(line, part),
            rest_of_base: [segment(line, part + 1), segment(line, part + 2)],
            rest_of_cover: [
                segment(first_line + (line + 1) % 3, part),
                segment(first_line + (line + 2) % 3, part),
            ],
        }
    }

    const fn reversed(self) -> Self {
        Self {
            base: self.cover,
            cover: self.base,
            shared: self.shared,
            rest_of_base: self.rest_of_cover,
            rest_of_cover: self.rest_of_base,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::geometry::CellSet;

    #[test]
    fn the_segments_of_a_crossing_make_up_its_houses() {
        let cells = |segments: &[u8]| -> CellSet {
            segments.iter().flat_map(|&segment| SEGMENTS[usize::from(segment)]).collect()
        };
        for crossing in CROSSINGS {
            let (base, cover) = (crossing.base.cells(), crossing.cover.cells());
            assert_eq!(cells(&[crossing.shared]), base & cover);
            assert_eq!(cells(&crossing.rest_of_base), base - cover);
            assert_eq!(cells(&crossing.rest_of_cover), cover - base);
        }
    }
}
