//! A puzzle as a collection of constraints, in the form that a sweep needs.

use std::borrow::Cow;
use std::ops::Range;

use super::cells::CellList;
use super::relation::Relation;
use crate::grid::Shape;
use crate::grid::geometry::Position;

/// The starting candidates and the constraints of one puzzle. A set of digits is a `u16` in which
/// bit 0 is the digit 1.
#[derive(Clone)]
pub(super) struct Model {
    pub(super) shape: Shape,
    /// The candidates of each cell before any deduction.
    pub(super) start: Vec<u16>,
    /// The groups that contain every digit, in the order of the puzzle's geometry.
    pub(super) houses: Vec<CellList>,
    /// Lists of cells whose digits all differ, other than the houses.
    pub(super) groups: Vec<CellList>,
    /// Each entry is a cell, and other cells whose digits must differ from that cell's.
    pub(super) extra_peers: Vec<(Position, CellList)>,
    pub(super) cages: Vec<Cage>,
    /// The crossings of all the cages, one cage after the other.
    pub(super) crossings: Vec<Crossing>,
    /// Each entry is two lists of cells that contain the same digits.
    pub(super) equal_digits: Vec<[CellList; 2]>,
    pub(super) pairs: Vec<Pair>,
    /// A *part* is a list of cells whose digits differ, and whose sum is a term of some equation.
    pub(super) parts: Vec<CellList>,
    pub(super) equations: Vec<Equation>,
    pub(super) sandwiches: Vec<Sandwich>,
    /// Lines whose inner digits lie between those at their ends.
    pub(super) between_lines: Vec<Vec<Position>>,
    pub(super) quotas: Vec<Quota>,
}

/// Cells whose digits differ, and together form one of the listed `sets`.
#[derive(Clone)]
pub(super) struct Cage {
    pub(super) cells: CellList,
    pub(super) sets: Cow<'static, [u16]>,
    /// The cage's part of `Model::crossings`.
    pub(super) crossings: Range<usize>,
}

/// A house that has two or more of a cage's cells.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// An index in `Model::houses`.
    pub(super) house: u16,
    /// A bit for each of the cage's cells, in order, which is set if the cell is in the house.
    pub(super) inside: u16,
}

/// Two cells whose digits must satisfy a relation.
#[derive(Clone)]
pub(super) struct Pair {
    pub(super) cells: [Position; 2],
    pub(super) partners: Relation,
}

/// A linear equation: the sums of some parts, each multiplied by a factor, add up to `total`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation {
    /// The index of a part in `Model::parts`, and its factor.
    pub(super) terms: Vec<(usize, i16)>,
    pub(super) total: i16,
}

/// A line in which the digits between the lowest and the highest digit add up to `sum`. Those
/// digits are the *filling*.
#[derive(Clone)]
pub(super) struct Sandwich {
    pub(super) line: CellList,
    pub(super) sum: i16,
    /// Each number of cells that the filling may have, with digits that it may then use.
    pub(super) fillings: Vec<(usize, u16)>,
}

/// At least `count` of the cells hold the digit.
#[derive(Clone)]
pub(super) struct Quota {
    pub(super) cells: Vec<Position>,
    /// The digit, as a set with one member.
    pub(super) digit: u16,
    pub(super) count: u16,
}

impl Model {
    /// A model without cells or constraints.
    pub(super) fn empty(shape: Shape) -> Self {
        Self {
            shape,
            start: Vec::new(),
            houses: Vec::new(),
            groups: Vec::new(),
            extra_peers: Vec::new(),
            cages: Vec::new(),
            crossings: Vec::new(),
            equal_digits: Vec::new(),
            pairs: Vec::new(),
            parts: Vec::new(),
            equations: Vec::new(),
            sandwiches: Vec::new(),
            between_lines: Vec::new(),
            quotas: Vec::new(),
        }
    }

    pub(super) fn size(&self) -> usize {
        self.shape.size()
    }

    pub(super) fn cells_of(&self, equation: &Equation) -> impl Iterator<Item = &Position> {
        equation.terms.iter().flat_map(|&(part, _)| self.parts[part].iter())
    }
}
