//! What a key, a column or a line declares about a puzzle's rules. A declared rule is never dropped:
//! it is added, or the puzzle has it already, or the puzzle is invalid.

use crate::grid::rules::{RuleErrorKind, RuleKind};
use crate::grid::{Puzzle, Rule};
use crate::parser::input::{Line, padding};
use crate::parser::names;
use crate::parser::names::{KeyValue, Variants};
use crate::parser::types::{Fault, ParseError};

#[derive(Clone)]
pub(crate) struct DeclaredRule {
    /// The rule, if it holds for the whole grid and so needs only its name.
    switch: Option<RuleKind>,
    /// Otherwise the puzzle must have a rule of one of these kinds.
    kinds: &'static [RuleKind],
    /// The error for a puzzle that does not have it.
    pub(crate) error: ParseError,
}

impl DeclaredRule {
    /// That a puzzle has what messages call `variant`.
    fn of_variant(variant: &'static str, place: impl Fn(Fault) -> ParseError) -> Self {
        let kinds = Variants::called(variant).kinds().next().unwrap_or_default();
        Self { switch: None, kinds, error: place(Fault::Variant(variant)) }
    }

    fn of_switch(kind: RuleKind, place: impl Fn(Fault) -> ParseError) -> Self {
        let variant = names::named_variant(kind.name().as_bytes()).unwrap_or("extra rules");
        Self { switch: Some(kind), ..Self::of_variant(variant, place) }
    }

    pub(crate) fn line(&self) -> u64 {
        self.error.line()
    }

    pub(crate) fn switch(&self) -> Option<Rule> {
        self.switch.map(Rule::from)
    }

    pub(crate) fn is_met_by(&self, puzzle: &Puzzle) -> bool {
        self.switch.is_some() || puzzle.rules().iter().any(|rule| self.kinds.contains(&rule.kind))
    }
}

/// What a key and its value declare.
pub(crate) fn in_member(
    key: &[u8],
    value: KeyValue,
    place: impl Fn(Fault) -> ParseError,
) -> Vec<DeclaredRule> {
    let (variant, place) = (names::declared_variant(key, value), &place);
    let of_variant = |variant| DeclaredRule::of_variant(variant, place);
    let of_switch = |kind| DeclaredRule::of_switch(kind, place);
    match value {
        KeyValue::Text(list) if names::is_list_of_rules(key, list) => {
            let rule = |item: &[u8]| match (names::switch(item), names::listed_variant(item)) {
                (Some(kind), _) => of_switch(kind),
                (_, Some(variant)) => of_variant(variant),
                _ => {
                    let error = place(Fault::Rule(RuleErrorKind::unknown(item)));
                    DeclaredRule { switch: None, kinds: &[], error }
                }
            };
            names::rules_in(list).map(rule).collect()
        }
        KeyValue::Text(flag) if names::is_true(flag) && variant.is_some() => {
            names::switch(key).map(of_switch).or(variant.map(of_variant)).into_iter().collect()
        }
        _ => variant.map(of_variant).into_iter().collect(),
    }
}

/// What a line such as `rules: diagonal` declares.
pub(crate) fn in_line(line: &Line) -> Vec<DeclaredRule> {
    let Some((key, value)) = names::member_of_title(line.text()) else { return Vec::new() };
    let at = key.len() + 1 + padding(value);
    in_member(key, KeyValue::Text(value), |fault| line.error(at, fault))
}
