//! Choosing among the readings of one text, by which of them is a puzzle.

use crate::grid::{Cell, DigitSet, Grid, Puzzle, Shape};
use crate::parser::thresholds::{FEWEST_GIVENS, REPEATS_OF_A_TYPO, VARIETY};
use crate::solver::{Outcome, Solver};

/// How well a grid does as a puzzle, the worst first. Givens in the wrong places nearly always
/// clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Clashing,
    /// Nothing clashes. A large grid is never rated higher, since solving it may take long.
    NoClash,
    /// It has several solutions.
    Solvable,
    /// It has just one.
    Proper,
}

impl Fit {
    /// The fit of a reading that is only a guess. It must have many givens, or it might fit by chance.
    pub(crate) fn of_guess(grid: &Grid) -> Self {
        let digits: DigitSet = grid.filled().map(|(_, digit)| digit).collect();
        let size = grid.shape().size();
        let fewest = if size < Shape::CLASSIC.size() { size } else { FEWEST_GIVENS };
        if grid.filled().count() >= fewest && digits.len() >= VARIETY.min(size - 1) {
            Self::of(grid)
        } else {
            Self::Clashing
        }
    }

    pub(crate) fn of(grid: &Grid) -> Self {
        if grid.clashes().next().is_some() {
            return Self::Clashing;
        } else if grid.shape().size() > Shape::CLASSIC.size() {
            return Self::NoClash;
        }
        match Solver::new().solve(&Puzzle::from(grid.clone())) {
            Outcome::Solved(_) => Self::Proper,
            Outcome::Multiple(_) => Self::Solvable,
            _ => Self::NoClash,
        }
    }
}

/// The grid that a list of nine boxes stands for, if it was taken for a list of rows.
pub(crate) fn boxes_as_rows(grid: &Grid) -> Grid {
    let swapped = |cell: Cell| {
        let (row, column) = (cell.row(), cell.column());
        grid.get(Cell::new((row / 3 * 3 + column / 3) as u8, (row % 3 * 3 + column % 3) as u8))
    };
    Grid::from_cells(Shape::CLASSIC, Shape::CLASSIC.cells().map(swapped))
}

/// The reading that fits best, if it fits as `needed` and no other grid fits as well.
pub(crate) fn choose<T>(
    readings: impl Iterator<Item = (Grid, T)>,
    needed: Fit,
) -> Option<(Grid, T)> {
    let (mut best, mut best_fit, mut is_tied): (Option<(Grid, T)>, _, _) =
        (None, Fit::Clashing, false);
    for (grid, detail) in readings {
        let fit = Fit::of_guess(&grid);
        if fit > best_fit {
            (best, best_fit, is_tied) = (Some((grid, detail)), fit, false);
        } else if fit == best_fit {
            is_tied |= best.as_ref().is_some_and(|(best, _)| *best != grid);
        }
    }
    let is_large = best.as_ref()?.0.shape().size() > Shape::CLASSIC.size();
    best.filter(|_| !is_tied && (best_fit >= needed || is_large))
}

/// Whether a puzzle has just one solution, if a short search can tell.
pub(crate) fn is_proper(puzzle: &Puzzle) -> Option<bool> {
    const LONGEST_SEARCH: std::time::Duration = std::time::Duration::from_secs(2);
    match Solver::new().timeout(LONGEST_SEARCH).solve(puzzle) {
        Outcome::Solved(_) => Some(true),
        Outcome::TimedOut | Outcome::Unproved(_) => None,
        _ => Some(false),
    }
}

/// Whether a puzzle has enough givens to be a classic one, and has no solution under its rules.
pub(crate) fn is_unsolvable_classic(puzzle: &Puzzle) -> bool {
    puzzle.shape().size() <= Shape::CLASSIC.size()
        && puzzle.givens().filled().count() >= FEWEST_GIVENS
        && Solver::new().solve(puzzle).solution().is_none()
}

/// Whether a grid would have no clash but for a typo.
pub(crate) fn has_few_clashes(grid: &Grid) -> bool {
    grid.filled().count() >= FEWEST_GIVENS && grid.clashes().count() <= REPEATS_OF_A_TYPO
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::testing::puzzle;

    #[test]
    fn a_typo_may_make_so_many_digits_repeat_and_no_more() {
        let rest = ".41..6....5.7.319.....2..7..186.7.......3..5..7.3.126..86..5...2.......8";
        let is_typo = |typos: &str| {
            let grid = puzzle(&format!("7{typos:.<7}4{rest}")).givens().clone();
            (grid.clashes().count(), has_few_clashes(&grid))
        };
        assert_eq!(is_typo("1"), (REPEATS_OF_A_TYPO, true));
        assert_eq!(is_typo("1..2"), (REPEATS_OF_A_TYPO + 1, false));
    }
}
