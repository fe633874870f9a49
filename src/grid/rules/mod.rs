//! The rules of variants: what a puzzle may ask for beyond rows, columns and boxes.
//!
//! Every rule is a `kind`, some numbers and some cells. `notation` reads and writes that, `fitting`
//! says whether it makes sense on a grid, `layout` has the cells that it only implies, and `check`
//! is the plain definition of what it forbids. `error` has the messages for a bad rule.

mod check;
mod error;
mod fitting;
mod kind;
pub(crate) mod layout;
mod notation;
mod rule;

pub use check::Breach;
pub use error::RuleError;
pub(crate) use error::RuleErrorKind;
pub(crate) use fitting::fit;
pub(crate) use kind::RuleKind;
pub(crate) use notation::{cell_named, words};
pub use rule::Rule;
pub(crate) use rule::{LARGEST_VARIANT, MOST_RULES};
