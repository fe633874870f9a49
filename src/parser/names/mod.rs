//! What the names of columns, keys and titles mean. A name is only a hint, unless it declares a
//! rule.
//!
//! - `words`: splits a name into words, and looks them up in word lists.
//! - `meaning`: whether a name refers to a puzzle, a solution, a title and so on.
//! - `answers`: ranks the names of columns that may hold answers.
//! - `rules`: the names of variants and rules.
//! - `statement`: whether a line that mentions cells states a rule.

mod answers;
mod meaning;
mod rules;
pub(crate) mod statement;
mod words;

pub(crate) use self::answers::{answer_rank, is_fully_known_answer_name, is_reference_name};
pub(crate) use self::meaning::{
    Meaning, is_column_then_row, is_name, is_prose, is_symmetry, key_value_of_title, may_declare,
};
pub(crate) use self::rules::{
    KeyValue, SAMURAI, Variants, declared_variant, global_rule_kind, is_classic_rule,
    is_list_of_rules, is_true, listed_variant, named_variant, split_rule_list,
};
pub(crate) use self::statement::StatementStrength;
pub(crate) use self::words::{has_word, list_contains, normalised_name};

pub(crate) use self::rules::{JIGSAW, KILLER};
