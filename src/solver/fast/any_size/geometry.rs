//! Houses as data. Nothing else in the any-size engine knows of rows, columns or boxes.

use std::sync::OnceLock;

use crate::grid::Shape;

/// A set of houses, a bit for each.
pub(super) type Houses = u128;

/// Cells are known by their position in reading order, and houses by their position in `houses`.
pub(super) struct Geometry {
    pub(super) houses: Vec<Vec<usize>>,
    pub(super) houses_of: Vec<Houses>,
    pub(super) peers: Vec<Vec<u16>>,
    /// For each house, the ways in which other houses cut it into parts of several cells.
    pub(super) cuts: Vec<Vec<Cut>>,
}

/// A division of a house into parts, each of which lies within another house: a box by its rows, say.
pub(super) type Cut = Vec<Part>;

pub(super) struct Part {
    pub(super) cells: Vec<usize>,
    /// The rest of the other house.
    pub(super) beyond: Vec<usize>,
}

impl Geometry {
    /// The geometry of a shape, built on first use.
    pub(super) fn of(shape: Shape) -> &'static Self {
        const SIDES: usize = Shape::MAX_SIZE + 1;
        static LAYOUTS: [[OnceLock<Geometry>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        LAYOUTS[shape.box_rows()][shape.box_columns()].get_or_init(|| {
            let positions = |house| shape.cells_of(house).map(|cell| shape.index(cell)).collect();
            Self::new(shape.cell_count(), shape.houses().map(positions).collect())
        })
    }

    fn new(cell_count: usize, houses: Vec<Vec<usize>>) -> Self {
        let mut houses_of = vec![0; cell_count];
        for (house, cells) in houses.iter().enumerate() {
            cells.iter().for_each(|&cell| houses_of[cell] |= 1 << house);
        }
        let peers_of = |cell: usize| {
            let sees = |other: &usize| *other != cell && houses_of[*other] & houses_of[cell] != 0;
            (0..cell_count).filter(sees).map(|other| other as u16).collect()
        };
        Self {
            peers: (0..cell_count).map(peers_of).collect(),
            cuts: (0..houses.len()).map(|house| cuts_of(house, &houses, &houses_of)).collect(),
            houses,
            houses_of,
        }
    }
}

/// Gathers the overlaps of other houses with `house` into groups that cover it exactly.
fn cuts_of(house: usize, houses: &[Vec<usize>], houses_of: &[Houses]) -> Vec<Cut> {
    let mut cuts: Vec<Cut> = Vec::new();
    for other in houses {
        let (cells, beyond): (Vec<_>, Vec<_>) =
            other.iter().partition(|&&cell| houses_of[cell] >> house & 1 == 1);
        if cells.len() < 2 || beyond.is_empty() {
            continue;
        }
        let is_apart = |cut: &&mut Cut| {
            cut.iter().flat_map(|part| &part.cells).all(|cell| !cells.contains(cell))
        };
        match cuts.iter_mut().find(is_apart) {
            Some(cut) => cut.push(Part { cells, beyond }),
            None => cuts.push(vec![Part { cells, beyond }]),
        }
    }
    cuts.retain(|cut| {
        cut.iter().map(|part| part.cells.len()).sum::<usize>() == houses[house].len()
    });
    cuts
}

/// The houses in a set.
pub(super) fn each(mut houses: Houses) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let house = (houses != 0).then(|| houses.trailing_zeros() as usize);
        houses &= houses.wrapping_sub(1);
        house
    })
}
