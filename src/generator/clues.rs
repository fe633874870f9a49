//! Checks whether a requested number of givens is possible.

use std::ops::RangeInclusive;

use crate::grid::wording::a_size;
use crate::grid::{Cell, Puzzle};

/// Why no puzzle can have a number of givens in this range, or `None` if no reason is known.
pub(super) fn why_impossible(
    wanted: &RangeInclusive<usize>,
    empty: &Puzzle,
    is_variant: bool,
    orbits: &[Vec<Cell>],
) -> Option<String> {
    let shape = empty.shape();
    let (size, cells) = (shape.size(), shape.cell_count());
    let puzzle = if shape.is_overlapping() {
        shape.description()
    } else {
        format!("{} puzzle", a_size(size))
    };
    // The minimum is known for three sizes of classic puzzle. In any other, all digits but one must be
    // given, because two missing digits could be swapped, unless a rule looks at their values.
    let min_givens = match size {
        _ if empty.rules().iter().any(|rule| rule.kind.relates_neighbours()) => 1,
        _ if is_variant => size - 1,
        4 => 4,
        6 => 8,
        9 => 17,
        _ => size - 1,
    };
    // Orbits are given or blank as a whole, so the number of givens is a sum of their sizes.
    let mut is_possible = vec![false; cells + 1];
    is_possible[0] = true;
    for orbit in orbits {
        for sum in (orbit.len()..=cells).rev() {
            is_possible[sum] |= is_possible[sum - orbit.len()];
        }
    }
    if wanted.is_empty() {
        Some("the range of givens is backwards; put the smaller number first".into())
    } else if *wanted.end() < min_givens {
        Some(format!("{puzzle} needs at least {min_givens} givens to have one solution"))
    } else if *wanted.start() >= cells {
        Some(format!("{puzzle} has only {cells} cells, and at least one must be blank"))
    } else if !(min_givens..cells).any(|count| is_possible[count] && wanted.contains(&count)) {
        Some("the symmetry does not allow that number of givens; choose another number or another symmetry".into())
    } else {
        None
    }
}
