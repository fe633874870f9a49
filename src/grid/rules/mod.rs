//! The rules of variants: what a puzzle may require beyond rows, columns and boxes.
//!
//! Every rule consists of a kind, some numbers and some cells.
//!
//! - `definitions`: each kind of rule, with its names, its check and its translation for the fast
//!   engine. Nothing else needs to change for a new rule.
//! - `definition`: the parts of a definition. Its functions get a `clue`, and add `constraints`.
//! - `kind`: the `RuleKind` type, which finds a definition by its name.
//! - `rule`: the `Rule` type.
//! - `notation`: reading and writing a rule as text.
//! - `typed_form`: writing all of a puzzle's rules as lines above and below its grid.
//! - `description`: a rule in the words of an explanation.
//! - `validation`: checking that rules make sense on a grid, and normalising them.
//! - `layout`: a shape together with its rules.
//! - `check`: finding the digits that break a rule.
//! - `error`: the messages for an invalid rule.

mod check;
mod clue;
mod constraints;
mod definition;
mod definitions;
mod description;
mod error;
mod kind;
pub(crate) mod layout;
mod notation;
mod rule;
mod typed_form;
mod validation;

pub(crate) use super::place::parse_cell_name;
pub use check::Breach;
pub(crate) use clue::Surroundings;
pub(crate) use constraints::Constraints;
pub(crate) use description::MEANING_OF_MARKS;
pub use error::RuleError;
pub(crate) use error::RuleErrorKind;
pub(crate) use kind::RuleKind;
pub(crate) use notation::words;
pub use rule::Rule;
pub(crate) use rule::{MAX_RULES, MAX_VARIANT_SIZE};
pub(crate) use validation::validate_and_normalise;
