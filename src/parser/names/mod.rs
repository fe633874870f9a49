//! What the names of columns, keys and titles say. They are hints, except where they declare a rule.

mod meaning;
mod rules;
mod words;

pub(crate) use self::meaning::{
    KeyValue, Meaning, is_name, is_prose, is_symmetry, may_declare, member_of_title,
};
pub(crate) use self::rules::{
    SAMURAI, declared, is_classic_rule, is_list_of_rules, is_true, kinds_of, listed_variant,
    named_variant, rules_in, switch,
};
pub(crate) use self::words::{has, has_only_words, has_word, squeezed};
