//! Grid detection: from pixels to the cells of each grid. Nothing here knows about digits or the
//! rules of sudoku.
//!
//! ```text
//! grey_image   tiles            lattice           line_profiles       patch
//! grey      →  blank areas   →  tiles in rows  →  how far the grid →  each cell, rectified and
//! pixels       with 4 corners   and columns       lines continue      normalised in contrast
//! ```
//!
//! A grid is found by its cells and not by its outline, so a border may be missing or cut off, and
//! a page may be curved. `search` runs the stages up to the location of each grid. They build on:
//!
//! | File | Its job |
//! |---|---|
//! | `picture` | The colour image that is searched. |
//! | `warp` | The map from lattice coordinates to pixels. |
//! | `geometry` | The corners of the cells of one grid. |
//! | `window` | The part of a cell that a patch shows. |
//! | `point`, `quantile` | Vectors in two dimensions, and quantiles. |
//!
//! `examples/cut_cells.rs` includes this folder by path, to cut the cells for training.

mod geometry;
mod grey_image;
mod lattice;
mod line_profiles;
mod patch;
mod picture;
mod point;
mod quantile;
mod search;
mod tiles;
mod warp;
mod window;

pub(crate) use geometry::GridGeometry;
pub(crate) use patch::{Colour, PATCH_SIDE, Patch, extract_patches, extract_sample};
pub(crate) use picture::{Character, Picture};
pub(crate) use point::Point;
pub(crate) use quantile::quantile;
pub(crate) use search::{GridLocation, PyramidLevel, USUAL_SIZES};
pub(crate) use window::{Corner, SUM_SPANS, WHOLE_CELL_SPAN, Window};
