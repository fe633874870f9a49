//! The rules that a key, a column or a line declares for a puzzle.
//!
//! A declared rule is never dropped: it is added, or the puzzle already has it, or the puzzle is
//! reported as invalid.

use crate::grid::rules::{RuleErrorKind, RuleKind};
use crate::grid::{Puzzle, Rule};
use crate::parser::input::{Line, leading_whitespace};
use crate::parser::names;
use crate::parser::names::{KeyValue, SAMURAI, Variants};
use crate::parser::types::{Fault, ParseError};

/// A rule or a variant that the input says a puzzle has.
#[derive(Clone)]
pub(crate) struct DeclaredRule {
    /// The rule, if it holds for the whole grid and so needs only its name.
    global_kind: Option<RuleKind>,
    /// Otherwise the puzzle must have a rule of one of these kinds.
    kinds: &'static [RuleKind],
    /// The error for a puzzle that does not have it.
    pub(crate) error: ParseError,
}

impl DeclaredRule {
    /// Declares the variant whose description is `variant`, such as "cages (killer)".
    fn of_variant(variant: &'static str, make_error: impl Fn(Fault) -> ParseError) -> Self {
        let kinds = Variants::with_description(variant).kinds().next().unwrap_or_default();
        Self { global_kind: None, kinds, error: make_error(Fault::Variant(variant)) }
    }

    fn of_global_rule(kind: RuleKind, make_error: impl Fn(Fault) -> ParseError) -> Self {
        let variant = names::named_variant(kind.name().as_bytes()).unwrap_or("extra rules");
        Self { global_kind: Some(kind), ..Self::of_variant(variant, make_error) }
    }

    pub(crate) fn line(&self) -> u64 {
        self.error.line()
    }

    /// The rule itself, if it applies to the whole grid and so can be added by name alone.
    pub(crate) fn global_rule(&self) -> Option<Rule> {
        self.global_kind.map(Rule::from)
    }

    pub(crate) fn is_met_by(&self, puzzle: &Puzzle) -> bool {
        self.global_kind.is_some()
            || puzzle.shape().is_overlapping() && *self.error.fault() == Fault::Variant(SAMURAI)
            || puzzle.rules().iter().any(|rule| self.kinds.contains(&rule.kind))
    }
}

/// The rules that a key and its value declare. `make_error` gives a fault their position.
pub(crate) fn in_member(
    key: &[u8],
    value: KeyValue,
    make_error: impl Fn(Fault) -> ParseError,
) -> Vec<DeclaredRule> {
    let variant = names::declared_variant(key, value);
    let make_error = &make_error;
    let of_variant = |variant| DeclaredRule::of_variant(variant, make_error);
    let of_global_rule = |kind| DeclaredRule::of_global_rule(kind, make_error);
    match value {
        KeyValue::Text(list) if names::is_list_of_rules(key, list) => {
            let rule =
                |item: &[u8]| match (names::global_rule_kind(item), names::listed_variant(item)) {
                    (Some(kind), _) => of_global_rule(kind),
                    (_, Some(variant)) => of_variant(variant),
                    _ => {
                        let error = make_error(Fault::Rule(RuleErrorKind::unknown(item)));
                        DeclaredRule { global_kind: None, kinds: &[], error }
                    }
                };
            names::split_rule_list(list).map(rule).collect()
        }
        KeyValue::Text(flag) if names::is_true(flag) && variant.is_some() => {
            names::global_rule_kind(key)
                .map(of_global_rule)
                .or(variant.map(of_variant))
                .into_iter()
                .collect()
        }
        _ => variant.map(of_variant).into_iter().collect(),
    }
}

/// The rules that a line such as `rules: diagonal` declares.
pub(crate) fn in_line(line: &Line) -> Vec<DeclaredRule> {
    let Some((key, value)) = names::key_value_of_title(line.text()) else { return Vec::new() };
    let offset = key.len() + 1 + leading_whitespace(value);
    in_member(key, KeyValue::Text(value), |fault| line.error(offset, fault))
}
