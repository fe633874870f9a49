//! Steps in words and pictures, so that a player can verify each one on paper.
//!
//! - `view` shows one step, and `narration` a numbered series of steps.
//! - `prose` has the phrases that all explanations share.
//! - `patterns` explains why a pattern is valid, with the help of `one_digit`, `wings`,
//!   `chains`, `sums`, `leftovers` and `clues`.
//! - `diagram` writes the candidates of a step as a text grid.
//! - `picture` draws a step, with the tints and arrows that `overlay` chooses.

mod chains;
mod clues;
mod diagram;
mod leftovers;
mod narration;
mod one_digit;
mod overlay;
mod patterns;
mod picture;
mod prose;
mod sums;
mod view;
mod wings;

pub use self::narration::Narration;
pub use self::view::{Detail, StepView};
