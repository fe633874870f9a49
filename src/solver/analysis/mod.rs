//! Questions about a puzzle that take many small searches to answer.
//!
//! - `diagnosis` says whether a puzzle is proper, and which given may be mistyped if it is not.
//! - `suspect_rules` finds the rules of a variant that may be mistyped, and a killer's misplaced cells.
//! - `mistakes` finds the wrong digits in an answer.
//! - `minimal` removes the givens that a puzzle does not need.

pub(super) mod diagnosis;
pub(super) mod minimal;
pub(super) mod mistakes;
pub(super) mod suspect_rules;
