//! Finds the canvases of overlapping grids in a block.
//!
//! The rows of a canvas differ in width, and any nine rows of nine cells among them would pass for a
//! classic puzzle. So canvases are found first, and the search for single grids gets the other rows.
//!
//! - `finder` is the entry point, and decides which rows make each canvas.
//! - `sequence` collects the lines that may be such rows, and `row` describes one of them.
//! - `choice` chooses the layout of some rows. `visible_outline` finds the outline that they show.

mod choice;
pub(crate) mod finder;
mod row;
mod sequence;
mod visible_outline;
