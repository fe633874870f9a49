//! From pixels to the cells of each grid. Nothing here knows a digit, or the rules of sudoku.
//!
//! ```text
//! plane    tiles            lattice            rulings           patch
//! grey  →  four-cornered →  tiles in rows   →  how far the    →  each cell, straight
//! pixels   blank areas      and columns        lines go on       and of even contrast
//! ```
//!
//! A grid is found by its cells and not by its outline, so a border may be missing or cut off, and
//! a page may be curved. The program that cuts cells for training includes this folder as it is.

mod frame;
mod lattice;
mod mesh;
mod patch;
mod picture;
mod plane;
mod point;
mod quantile;
mod rulings;
mod search;
mod tiles;

pub(crate) use frame::Frame;
pub(crate) use patch::{Colour, Patch, SIDE, WHOLE_CELL, patches};
pub(crate) use picture::{Character, Picture};
pub(crate) use point::Point;
pub(crate) use quantile::quantile;
pub(crate) use search::{SIZES, Scene, Sighting};
