//! The geometry of a single grid, as the tables that this engine looks things up in.

use std::sync::OnceLock;

use crate::grid::Shape;
use crate::grid::geometry::{Geometry, Position};

/// A set of houses, a bit for each.
pub(super) type Houses = u128;

/// A cell is identified by its position in reading order, and a house by its index in `houses`.
pub(super) struct Tables {
    /// The cells of each house.
    pub(super) houses: Vec<Vec<usize>>,
    /// For each cell, the houses that contain it.
    pub(super) houses_of: Vec<Houses>,
    /// For each cell, the other cells that share a house with it.
    pub(super) peers: Vec<Vec<Position>>,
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

impl Tables {
    /// The tables of a shape, built on first use. The shape must not be overlapping grids.
    pub(super) fn for_shape(shape: Shape) -> &'static Self {
        const SIDES: usize = Shape::MAX_SIZE + 1;
        static TABLES: [[OnceLock<Tables>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        assert!(!shape.is_overlapping(), "overlapping grids have too many houses for this engine");
        TABLES[shape.box_rows()][shape.box_columns()]
            .get_or_init(|| Self::new(&Geometry::of_shape(shape)))
    }

    fn new(geometry: &Geometry) -> Self {
        let houses: Vec<Vec<usize>> = geometry
            .houses()
            .map(|house| house.cells.into_iter().map(usize::from).collect())
            .collect();
        let mut houses_of = vec![0; geometry.shape.cell_count()];
        for (house, cells) in houses.iter().enumerate() {
            for &cell in cells {
                houses_of[cell] |= 1 << house;
            }
        }
        Self {
            peers: geometry.peers(),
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
