//! Finding the grids in a block. Cells never pass from one puzzle into the next.
//!
//! `runs` collects the rows that belong together, and `frame` divides each run into grids, leaving
//! out titles, labels and spare rows. Each grid is an `area`, and may be a puzzle or a map.

pub(crate) mod area;
pub(crate) mod division;
pub(crate) mod frame;
mod map_rows;
mod margins;
mod runs;
mod small;
pub(crate) mod walls;
