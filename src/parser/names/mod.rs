//! What the names of columns, keys and titles say. They are hints, except where they declare a rule.

mod answers;
mod meaning;
mod rules;
pub(crate) mod statement;
mod words;

pub(crate) use self::answers::{answer_rank, is_plain_answer_name, is_reference_name};
pub(crate) use self::meaning::{
    Meaning, is_column_then_row, is_name, is_prose, is_symmetry, may_declare, member_of_title,
};
pub(crate) use self::rules::{
    KeyValue, SAMURAI, Variants, declared_variant, is_classic_rule, is_list_of_rules, is_true,
    listed_variant, named_variant, rules_in, switch,
};
pub(crate) use self::statement::Strength;
pub(crate) use self::words::{has, has_word, squeezed};
