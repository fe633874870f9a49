//! The houses of a shape, as lists of cells. Nothing else in the any-size engine refers to rows,
//! columns or boxes.

use std::sync::OnceLock;

use crate::grid::Shape;

/// A set of houses, a bit for each.
pub(super) type Houses = u128;

/// A cell is identified by its position in reading order, and a house by its index in `houses`.
pub(super) struct Geometry {
    /// The cells of each house.
    pub(super) houses: Vec<Vec<usize>>,
    /// For each cell, the houses that contain it.
    pub(super) houses_of: Vec<Houses>,
    /// For each cell, the other cells that share a house with it.
    pub(super) peers: Vec<Vec<u16>>,
    /// For each house, the ways in which other houses divide it into overlaps of several cells.
    pub(super) partitions: Vec<Vec<Partition>>,
}

/// A division of a house into its overlaps with other houses, such as a box divided by its rows.
pub(super) type Partition = Vec<Overlap>;

/// The cells that a house shares with another house.
pub(super) struct Overlap {
    pub(super) cells: Vec<usize>,
    /// The rest of the other house.
    pub(super) rest_of_other: Vec<usize>,
}

impl Geometry {
    /// The geometry of a shape, built on first use.
    pub(super) fn for_shape(shape: Shape) -> &'static Self {
        const SIDES: usize = Shape::MAX_SIZE + 1;
        static GEOMETRIES: [[OnceLock<Geometry>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        GEOMETRIES[shape.box_rows()][shape.box_columns()].get_or_init(|| {
            let positions = |house| shape.cells_of(house).map(|cell| shape.index(cell)).collect();
            Self::new(shape.cell_count(), shape.houses().map(positions).collect())
        })
    }

    fn new(cell_count: usize, houses: Vec<Vec<usize>>) -> Self {
        let mut houses_of = vec![0; cell_count];
        for (house, cells) in houses.iter().enumerate() {
            for &cell in cells {
                houses_of[cell] |= 1 << house;
            }
        }
        let peers_of = |cell: usize| {
            let is_peer =
                |other: &usize| *other != cell && houses_of[*other] & houses_of[cell] != 0;
            (0..cell_count).filter(is_peer).map(|other| other as u16).collect()
        };
        Self {
            peers: (0..cell_count).map(peers_of).collect(),
            partitions: (0..houses.len())
                .map(|house| partitions_of(house, &houses, &houses_of))
                .collect(),
            houses,
            houses_of,
        }
    }
}

/// Gathers the overlaps of other houses with `house` into groups that cover it exactly.
fn partitions_of(house: usize, houses: &[Vec<usize>], houses_of: &[Houses]) -> Vec<Partition> {
    let mut partitions: Vec<Partition> = Vec::new();
    for other in houses {
        let (cells, rest_of_other): (Vec<_>, Vec<_>) =
            other.iter().partition(|&&cell| houses_of[cell] >> house & 1 == 1);
        if cells.len() < 2 || rest_of_other.is_empty() {
            continue;
        }
        let is_disjoint = |partition: &&mut Partition| {
            partition.iter().flat_map(|overlap| &overlap.cells).all(|cell| !cells.contains(cell))
        };
        match partitions.iter_mut().find(is_disjoint) {
            Some(partition) => partition.push(Overlap { cells, rest_of_other }),
            None => partitions.push(vec![Overlap { cells, rest_of_other }]),
        }
    }
    partitions.retain(|partition| {
        partition.iter().map(|overlap| overlap.cells.len()).sum::<usize>() == houses[house].len()
    });
    partitions
}

/// The houses in a set.
pub(super) fn houses_in(mut houses: Houses) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let house = (houses != 0).then(|| houses.trailing_zeros() as usize);
        houses &= houses.wrapping_sub(1);
        house
    })
}
