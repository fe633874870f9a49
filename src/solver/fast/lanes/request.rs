//! What the lanes can be asked to do, and which problems they can take.

use crate::grid::Shape;
use crate::solver::fast::problem::Problem;
use crate::solver::types::tally::Tally;

/// What the lanes are to do with each problem.
#[derive(Clone, Copy)]
pub(crate) struct LaneRequest {
    pub(crate) kernel: Kernel,
    pub(crate) order: Order,
    /// A problem is finished once this many solutions are found.
    pub(crate) limit: u64,
    /// A problem is abandoned after this many guesses without a solution.
    pub(crate) budget: u32,
}

impl LaneRequest {
    /// Whether this request covers a problem whose search so far has this tally.
    #[inline]
    pub(super) fn takes(self, problem: &Problem, tally: &Tally) -> bool {
        !tally.finished && kernel_for(problem) == Some(self.kernel)
    }

    /// The tally of a search that was made for this request.
    pub(super) fn tally(self, solutions: u64, finished: bool) -> Tally {
        Tally { solutions, finished, is_ascending: self.order == Order::Reading }
    }
}

/// How a stalled search chooses its guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// The guess that is likely to give the shortest search.
    Quickest,
    /// The lowest digit of the first open cell, so that solutions are found in ascending order.
    Reading,
}

/// The shape that the lanes are compiled for. A kernel knows the rows, columns and boxes of that
/// shape, and no other rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    /// For 9x9. Many problems share the lanes.
    Classic,
    /// For 16x16, the largest shape whose candidates fit in 16 bits. One problem has all the lanes.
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

/// The kernel that can search a problem, or `None` if the problem needs another engine.
#[inline]
pub(crate) fn kernel_for(problem: &Problem) -> Option<Kernel> {
    let fits = |kernel: &Kernel| kernel.shape() == problem.shape() && !problem.is_variant();
    [Kernel::Classic, Kernel::Large].into_iter().find(fits)
}
