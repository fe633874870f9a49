//! What the lanes can be asked to do, and which problems they can take.

use crate::grid::Shape;
use crate::solver::fast::problem::Problem;

/// What the lanes are to do with each problem.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub(crate) kernel: Kernel,
    pub(crate) order: Order,
    /// The solutions after which a problem is finished.
    pub(crate) limit: u64,
    /// The guesses without a solution after which it is given up.
    pub(crate) budget: u32,
}

/// Which cell a stalled search guesses in. It always tries the cell's lowest digit first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// The cell that promises the shortest search.
    Quickest,
    /// The first open cell, so that solutions are met in ascending order.
    Reading,
}

/// A build of the lanes. It knows the rows, columns and boxes of one shape, and no other rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    /// Many 9x9 problems share its lanes.
    Classic,
    /// A 16x16 has them all. It is the largest shape whose sets fit in 16 bits.
    Large,
}

impl Kernel {
    pub(crate) const fn shape(self) -> Shape {
        match self {
            Self::Classic => Shape::CLASSIC,
            Self::Large => Shape::square(4),
        }
    }
}

/// The kernel that can search a problem. Without one, it is for another engine alone.
#[inline]
pub(crate) fn kernel_for(problem: &Problem) -> Option<Kernel> {
    let fits = |kernel: &Kernel| kernel.shape() == problem.shape() && !problem.is_variant();
    [Kernel::Classic, Kernel::Large].into_iter().find(fits)
}
