//! Reads puzzles from pictures: screenshots, photographs and the pages of a PDF.
//!
//! Each grid is detected, neural networks classify its cells, sums and borders, and the solver
//! corrects those that are in doubt. A *reading* is one choice of givens and rules for a grid, and it
//! is *proper* if it has exactly one solution.
//!
//! | File | Its job |
//! |---|---|
//! | `decode` | Turns the bytes of a file into pixels, within limits of size and time. |
//! | `render` | Draws a page of a PDF. |
//! | `detect` | Finds the grids, and extracts a small image, or *patch*, of each cell. |
//! | `network` | Gives the probability of each thing that a patch may show. |
//! | `pdf_text` | Overrides those probabilities where the text of a PDF says what a cell holds. |
//! | `view` | Classifies the cells of a grid, turns it upright, and checks that it is a sudoku. |
//! | `rules` | Reads the cages, regions and shading that make a puzzle a variant. |
//! | `roles` | Separates the givens from a player's digits. |
//! | `change` | Lists the other ways to read each digit, sum and wall. |
//! | `correction` | Searches those for the likeliest proper reading. |
//! | `transcript` | Writes a reading as text, with its doubts marked. |
//! | `progress` | Reads the player's digits and pencil marks. |
//! | `reading` | Combines those steps into the result for one grid. |
//! | `page` | Finds and reads all the grids on a page. |
//! | `events` | Turns the results of each page into puzzles, errors and notes. |

mod change;
mod correction;
mod decode;
mod detect;
mod events;
mod network;
mod page;
mod pdf_text;
mod progress;
mod reading;
#[cfg(feature = "pdf")]
mod render;
mod roles;
mod rules;
mod transcript;
mod view;

pub(super) use events::Events;
