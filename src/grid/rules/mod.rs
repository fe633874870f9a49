//! The rules of variants: what a puzzle may require beyond rows, columns and boxes.
//!
//! Every rule consists of a kind, some numbers and some cells.
//!
//! - `rule`: the `Rule` type.
//! - `kind`: the kinds of rule, with their names and the numbers and cells that each takes.
//! - `notation`: reading and writing a rule as text.
//! - `validation`: checking that rules make sense on a grid, and normalising them.
//! - `layout`: the cells that a rule implies without listing them, such as a diagonal.
//! - `check`: the reference definition of what each rule forbids.
//! - `error`: the messages for an invalid rule.
//!
//! # Adding a rule
//!
//! A rule must work at every size from 4x4 to 16x16, or else `validation.rs` must refuse it.
//!
//! 1. In `kind.rs`, add a variant to `RuleKind` and an entry at the same position in `KINDS`. A rule
//!    for the whole grid goes before `Regions`, and any other between `Regions` and `Digits`. That
//!    is enough for the rule to be read and written as text.
//! 2. In `check.rs`, define what the rule forbids: in `PlacementCheck::may_be_satisfied` if it lists
//!    its cells, or in `PlacementCheck::conflicts` if it applies to the whole grid. The compiler does
//!    not point out a missing case here. A rule that only adds houses goes into `RuleKind::houses`
//!    and `RuleLayout::house_of` in `layout.rs` instead.
//! 3. In `src/solver/fast/variant/translate.rs`, translate the rule for the fast engine, in
//!    `Translator::add_rule`. There, `relate` constrains pairs of cells and `restrict` single cells.
//! 4. In `tests/support/rules.rs`, add its name to `CELL_RULES` or `WHOLE_GRID_RULES`, and an
//!    independent check to `Checker::satisfies`. If it takes numbers or a fixed number of cells, edit
//!    `Clue::random` too. `cargo test --test library rules::` then compares both engines with that
//!    check, on random puzzles.
//! 5. Describe the rule in `docs/variants.md`, and mention it in `CHANGELOG.md`.
//!
//! Some rules need more. A default number goes into `Rule::number` in `rule.rs`, and limits on its
//! numbers or cells go into `validation.rs`. In pictures a rule is listed as text, unless
//! `src/printer/rule_graphics.rs` draws it. To recognise the variant's name in a title, add it to
//! `src/parser/names/rules.rs`. To import the rule from another program's format, see
//! `src/parser/apps/`.

mod check;
mod error;
mod kind;
pub(crate) mod layout;
mod notation;
mod rule;
mod validation;

pub(crate) use super::place::parse_cell_name;
pub use check::Breach;
pub use error::RuleError;
pub(crate) use error::RuleErrorKind;
pub(crate) use kind::RuleKind;
pub(crate) use notation::words;
pub use rule::Rule;
pub(crate) use rule::{MAX_RULES, MAX_VARIANT_SIZE};
pub(crate) use validation::validate_and_normalise;
