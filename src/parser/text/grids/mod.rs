//! Finds the grids in a block. A cell is never moved from one puzzle into the next.
//!
//! - `division` is the entry point, and divides a block into grids and other lines.
//! - `runs` collects the rows that belong together. Such a sequence of rows is called a run.
//! - `view` divides a run into grids, leaving out titles, labels and unused rows.
//! - `margins` finds the columns beside a grid that are not cells.
//! - `area` describes one grid that was found, which may be a puzzle or a map.
//! - `bad_rows` finds all that is wrong with the rows of a damaged grid.
//! - `small` distinguishes a list of 4x4 puzzles from the rows of a 16x16 grid.
//! - `map_rows` recognises the rows of a map of cages or regions.
//! - `walls` reads regions that are drawn with lines between the cells.

pub(crate) mod area;
pub(crate) mod bad_rows;
pub(crate) mod division;
mod map_rows;
mod margins;
mod runs;
mod small;
pub(crate) mod view;
pub(crate) mod walls;
