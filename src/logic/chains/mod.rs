//! Chains: suppose that a candidate is true or false, and follow what that implies.
//!
//! `simple` finds the chains and cycles that are one line of implications. `branch` grows the
//! whole tree of an assumption, and `forcing` compares such trees. In a nested chain, `nesting`
//! lets a stalled branch go on by patterns and by inner chains.

mod branch;
mod forcing;
mod nesting;
mod simple;

use std::sync::Arc;

pub(super) use self::forcing::{Method, Workspace, best as best_forcing};
pub(super) use self::simple::best as best_simple;
use super::board::{Board, Mark};
use super::deduction::{Deduction, Pattern};
use super::geometry::{CellId, HouseId};
use super::scale::{Rating, Technique};

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub(crate) mark: Mark,
    pub(crate) on: bool,
}

impl Node {
    const COUNT: usize = 2 * Mark::COUNT;

    #[inline]
    fn on(mark: Mark) -> Self {
        Self { mark, on: true }
    }

    #[inline]
    fn off(mark: Mark) -> Self {
        Self { mark, on: false }
    }

    #[inline]
    fn opposite(self) -> Self {
        Self { on: !self.on, ..self }
    }

    #[inline]
    fn index(self) -> usize {
        2 * self.mark.index() + usize::from(self.on)
    }
}

/// A group of candidates of which one must be true: a cell's, or a digit's in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Among {
    Cell,
    House(HouseId),
}

impl Among {
    /// The candidates of the group that `mark` is in, in order, itself included.
    #[inline]
    fn for_each(self, board: &Board, mark: Mark, mut visit: impl FnMut(Mark)) {
        match self {
            Self::Cell => {
                board.digits(mark.cell).iter().for_each(|digit| visit(Mark::new(mark.cell, digit)))
            }
            Self::House(house) => board
                .positions(house, mark.digit)
                .iter()
                .for_each(|nth| visit(Mark::new(house.members()[nth], mark.digit))),
        }
    }

    /// The other candidate of the group, if it has just two and `mark` is one.
    #[inline(always)]
    fn partner(self, board: &Board, mark: Mark) -> Option<Mark> {
        match self {
            Self::Cell if board.count(mark.cell) == 2 => {
                Some(Mark::new(mark.cell, (board.digits(mark.cell) - mark.digit).lowest()?))
            }
            Self::House(house) if board.positions(house, mark.digit).len() == 2 => {
                let others = (board.cells(mark.digit) & house.cells()) - mark.cell;
                Some(Mark::new(others.iter().next()?, mark.digit))
            }
            _ => None,
        }
    }

    /// The groups of a cell's candidates, in the order in which consequences are drawn.
    #[inline]
    fn all(cell: CellId) -> [Self; 4] {
        let [its_box, row, column] = cell.houses();
        [Self::Cell, Self::House(its_box), Self::House(row), Self::House(column)]
    }
}

/// Why a node holds.
#[derive(Clone, Debug)]
pub(crate) enum Cause {
    Assumed,
    /// It is off because its one parent, in its cell or a house of its, is on.
    Excluded,
    /// It is on because its parents, the rest of this group, are off.
    Last(Among),
    /// It is off by a pattern or an inner chain, which its parents being off have made appear.
    Deduced(Arc<Deduction>),
}

#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub(crate) node: Node,
    pub(crate) cause: Cause,
    pub(crate) parents: Vec<Node>,
}

/// A derivation: its assumption first, every link after its parents, its result last.
pub(crate) type Strand = Vec<Link>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    /// The one strand leads back to its assumption, so the ring is true in one of two ways.
    Cycle,
    /// The one strand leads to the opposite of its assumption.
    Reversal,
    /// Two strands from one assumption end in opposites.
    Contradiction,
    /// Two strands, from a candidate being true and being false, end alike.
    EitherWay,
    /// A strand from each candidate of a group; all end alike.
    Cases(Among),
}

#[derive(Clone, Debug)]
pub(crate) struct Chain {
    pub(crate) argument: Argument,
    pub(crate) strands: Vec<Strand>,
    /// The length that the scale charges for.
    length: usize,
}

impl Chain {
    /// The step that the chain makes by proving `conclusion`.
    fn proving(self, conclusion: Node, technique: Technique, base: Rating) -> Deduction {
        let removed = if conclusion.on { Vec::new() } else { vec![conclusion.mark] };
        Deduction {
            placed: conclusion.on.then_some(conclusion.mark),
            ..self.removing(removed, technique, base)
        }
    }

    fn removing(self, removed: Vec<Mark>, technique: Technique, base: Rating) -> Deduction {
        Deduction {
            technique,
            rating: base.plus(length_bonus(self.length)),
            placed: None,
            removed,
            pattern: Pattern::Chain(self),
        }
    }

    fn nodes(&self) -> impl Iterator<Item = Node> {
        self.strands.iter().flatten().map(|link| link.node)
    }
}

/// A tenth for each of 4, 6, 8, 12, 16, 24, ... that the length, less two, exceeds.
fn length_bonus(length: usize) -> usize {
    (0..).take_while(|step| length > 2 + ((4 + 2 * (step % 2)) << (step / 2))).count()
}

#[cfg(test)]
mod tests {
    use super::length_bonus;

    #[test]
    fn the_bonus_rises_at_the_scale_s_thresholds() {
        let lengths = [6, 7, 8, 9, 10, 11, 14, 15, 18, 19, 258, 259, 4098];
        assert_eq!(lengths.map(length_bonus), [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 12, 13, 20]);
    }
}
