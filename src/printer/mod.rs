//! Turns grids and solving steps into text and pictures.
//!
//! A [`Figure`] describes what to show of a puzzle. Every text that it writes parses back to the
//! same puzzle. A [`StepView`] shows one step of a solution, and a [`Narration`] shows a series of
//! steps. A [`Commentary`] says what is wrong with a puzzle.
//!
//! - `figure`: what to show of a puzzle, whatever the format.
//! - `text`: a figure as text. `walls` adds the borders of a jigsaw.
//! - `link`: a figure as a link to play it in a browser.
//! - `drawing`: a figure as a picture, made of the shapes in `stroke`. `rule_graphics` draws the
//!   rules, and `arrow` the links between pencil marks. `cell_layout` arranges what is in a cell.
//! - `svg` and `pdf`: drawings in those formats. `pdf_file` writes the structure of a PDF file,
//!   `pdf_font` describes its fonts, and `title` fits a title to its pages.
//! - `steps`: the steps of a solution, as sentences, diagrams and drawings.
//! - `commentary`: sentences about a puzzle or a player's mistakes. `causes` has those on the
//!   mistake that left a puzzle without a solution.
//! - `wrapping`: word wrapping.

mod arrow;
mod causes;
mod cell_layout;
mod commentary;
mod drawing;
mod figure;
mod link;
mod pdf;
mod pdf_file;
mod pdf_font;
mod rule_graphics;
mod steps;
mod stroke;
mod svg;
mod text;
mod title;
mod walls;
mod wrapping;

pub use commentary::Commentary;
pub use drawing::Drawing;
pub use figure::Figure;
pub use link::LinkError;
pub use pdf::{Booklet, Paper, PerPage};
pub use steps::{Detail, Narration, StepView};
pub use svg::{svg, write_svg};
pub use text::Look;
pub use title::{Title, TitleError};
pub use wrapping::wrap;
