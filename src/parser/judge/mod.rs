//! Whether cells are a puzzle.

pub(super) mod evidence;
pub(super) mod sixteen;
