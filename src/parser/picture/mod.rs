//! Pictures to puzzles: screenshots, photographs and the pages of a PDF.
//!
//! | File | Its job |
//! |---|---|
//! | `decode`, `render` | Bytes to pixels, within limits of size and time. `render` draws the pages of a PDF. |
//! | `detect` | Where the grids are, and a patch of pixels for each cell. |
//! | `network` | What one patch shows, with the odds of each answer. |
//! | `lettering` | What the text of a PDF says that a cell holds. |
//! | `view` | A grid's cells, the right way up, and whether they look like a sudoku's. |
//! | `decoration` | Cages, regions and shading that make it a variant. |
//! | `roles` | Which digits are givens, and which a player's. |
//! | `proof` | The likeliest reading that has one solution. |
//! | `progress` | The player's digits and marks. |
//! | `reading`, `survey` | The verdict on one grid, and the grids of a page. |
//! | `events` | The puzzles, errors and notes that the reader gives for each page. |

mod decode;
mod decoration;
mod detect;
mod events;
mod lettering;
mod network;
mod progress;
mod proof;
mod reading;
#[cfg(feature = "pdf")]
mod render;
mod roles;
mod survey;
mod view;

pub(super) use events::Events;
