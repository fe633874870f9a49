//! Questions about a puzzle that take many small searches to answer.
//!
//! - `diagnosis` says whether a puzzle is proper, and which given may be mistyped if it is not.
//! - `typos` lists the mistakes that people make in copying, and `repairs` finds the likely ones.
//! - `suspect_rules` finds the rules of a variant that may be mistyped, and a killer's misplaced cells.
//! - `mistakes` finds the wrong digits in an answer.
//! - `minimal` removes the givens that a puzzle does not need.
//! - `probe` searches many changed copies of a puzzle at once.

pub(super) mod diagnosis;
pub(super) mod minimal;
pub(super) mod mistakes;
mod probe;
pub(super) mod repairs;
pub(super) mod suspect_rules;
pub(super) mod typos;
