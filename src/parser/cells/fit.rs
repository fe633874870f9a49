//! Chooses among the candidate readings of one text, by how well each works as a puzzle.

use crate::grid::{Cell, DigitSet, Grid, Puzzle, Shape};
use crate::parser::thresholds::{MAX_REPEATS_FROM_TYPO, MIN_DISTINCT_DIGITS, MIN_GIVENS};
use crate::solver::{Outcome, Solver};

/// How well a grid works as a puzzle, ordered from worst to best. This separates right readings
/// from wrong ones because givens in the wrong cells nearly always clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Clashing,
    /// Nothing clashes. A large grid is never rated higher, since solving it may take long.
    NoClash,
    /// The grid has several solutions.
    Solvable,
    /// The grid has exactly one solution.
    Proper,
}

impl Fit {
    /// The fit of a candidate reading. A grid with few givens or few distinct digits could fit by
    /// chance, so it gets the worst rating.
    pub(crate) fn of_candidate(grid: &Grid) -> Self {
        let digits: DigitSet = grid.filled().map(|(_, digit)| digit).collect();
        let size = grid.shape().size();
        let min_givens = if size < Shape::CLASSIC.size() { size } else { MIN_GIVENS };
        if grid.filled().count() >= min_givens && digits.len() >= MIN_DISTINCT_DIGITS.min(size - 1)
        {
            Self::of_grid(grid)
        } else {
            Self::Clashing
        }
    }

    pub(crate) fn of_grid(grid: &Grid) -> Self {
        if grid.has_clash() {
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

/// Rearranges a grid that was read row by row but was written box by box.
pub(crate) fn boxes_as_rows(grid: &Grid) -> Grid {
    let swapped = |cell: Cell| {
        let (row, column) = (cell.row(), cell.column());
        grid.get(Cell::new((row / 3 * 3 + column / 3) as u8, (row % 3 * 3 + column % 3) as u8))
    };
    Grid::from_cells(Shape::CLASSIC, Shape::CLASSIC.cells().map(swapped))
}

/// The candidate reading that fits best, unless a different grid fits equally well. Its fit must be
/// at least `needed`, except that a grid larger than 9x9 only has to be free of clashes.
pub(crate) fn choose<T>(
    readings: impl Iterator<Item = (Grid, T)>,
    needed: Fit,
) -> Option<(Grid, T)> {
    let mut best: Option<(Grid, T)> = None;
    let mut best_fit = Fit::Clashing;
    let mut is_tied = false;
    for (grid, detail) in readings {
        let fit = Fit::of_candidate(&grid);
        if fit > best_fit {
            best = Some((grid, detail));
            best_fit = fit;
            is_tied = false;
        } else if fit == best_fit {
            is_tied |= best.as_ref().is_some_and(|(best, _)| *best != grid);
        }
    }
    let is_large = best.as_ref()?.0.shape().size() > Shape::CLASSIC.size();
    best.filter(|_| !is_tied && (best_fit >= needed || is_large))
}

/// How long the parser may search a puzzle, to choose a reading or to locate a mistake.
pub(crate) const SEARCH_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(2);

/// Whether a puzzle has exactly one solution. Returns `None` if a short search cannot decide.
pub(crate) fn is_proper(puzzle: &Puzzle) -> Option<bool> {
    match Solver::new().timeout(SEARCH_TIMEOUT).solve(puzzle) {
        Outcome::Solved(_) => Some(true),
        Outcome::TimedOut | Outcome::Unproved(_) => None,
        _ => Some(false),
    }
}

/// Whether a puzzle has enough givens to be a classic one, and has no solution under its rules.
pub(crate) fn is_unsolvable_classic(puzzle: &Puzzle) -> bool {
    puzzle.shape().size() <= Shape::CLASSIC.size()
        && puzzle.givens().filled().count() >= MIN_GIVENS
        && Solver::new().solve(puzzle).solution().is_none()
}

/// Whether a grid has enough givens, and no more clashes than one typo could cause.
pub(crate) fn has_few_clashes(grid: &Grid) -> bool {
    grid.filled().count() >= MIN_GIVENS && grid.clashes().count() <= MAX_REPEATS_FROM_TYPO
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::testing::puzzle;

    #[test]
    fn clashes_count_as_a_typo_only_up_to_the_threshold() {
        let rest = ".41..6....5.7.319.....2..7..186.7.......3..5..7.3.126..86..5...2.......8";
        let clashes_and_verdict = |typos: &str| {
            let grid = puzzle(&format!("7{typos:.<7}4{rest}")).givens().clone();
            (grid.clashes().count(), has_few_clashes(&grid))
        };
        assert_eq!(clashes_and_verdict("1"), (MAX_REPEATS_FROM_TYPO, true));
        assert_eq!(clashes_and_verdict("1..2"), (MAX_REPEATS_FROM_TYPO + 1, false));
    }
}
