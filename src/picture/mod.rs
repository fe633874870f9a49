//! Pictures to puzzles: screenshots, photographs and the pages of a PDF.
//!
//! | File | Its job |
//! |---|---|
//! | `pages`, `bitmap`, `orientation`, `pdf`, `render` | Bytes to pixels, within limits of size and time. |
//! | `isolation` | The thread that decodes a file. A panic there fails only that file. |
//! | `sight` | Where the grids are, and a patch of pixels for each cell. |
//! | `network` | What one patch shows, with the odds of each answer. |
//! | `lettering` | What the text of a PDF says that a cell holds. |
//! | `view` | A grid's cells, the right way up, and whether they look like a sudoku's. |
//! | `decoration` | Cages, regions and shading that make it a variant. |
//! | `roles` | Which digits are givens, and which a player's. |
//! | `proof` | The likeliest reading that has one solution. |
//! | `progress` | The player's digits and marks. |
//! | `reading`, `survey` | The verdict on one grid, and the grids of a page. |

mod bitmap;
mod decoration;
mod isolation;
mod lettering;
mod network;
mod orientation;
mod pages;
#[cfg(feature = "pdf")]
mod pdf;
mod progress;
mod proof;
mod reading;
#[cfg(feature = "pdf")]
mod render;
mod roles;
mod sight;
mod survey;
mod view;

pub(crate) use decoration::Decoration;
pub(crate) use pages::Pages;
pub(crate) use progress::Notes;
pub(crate) use reading::{Expected, Reading, Verdict};
pub(crate) use survey::{Found, survey};
