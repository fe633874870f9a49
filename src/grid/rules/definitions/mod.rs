//! The definition of every kind of rule. A new rule is one more entry in one of these files, and
//! `docs/architecture.md` has an example.
//!
//! - `whole_grid`: the rules that list no cells.
//! - `sums`: cages, and the other rules that add up digits.
//! - `lines`: the rules for the digits along a line.
//! - `pairs`: the signs between two cells.
//! - `cells`: the rules for the digits of single cells.

mod cells;
mod lines;
mod pairs;
mod sums;
mod whole_grid;

use super::definition::Definition;

/// A puzzle stores and prints its rules in this order.
pub(super) const FAMILIES: [&[Definition]; 5] =
    [whole_grid::RULES, sums::RULES, lines::RULES, pairs::RULES, cells::RULES];
