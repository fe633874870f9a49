//! Steps in words and pictures, so that a player can verify each on paper.

mod chains;
mod diagram;
mod narration;
mod one_digit;
mod patterns;
mod picture;
mod prose;
mod sketch;
mod view;
mod wings;

pub use self::narration::Narration;
pub use self::view::{Detail, StepView};
