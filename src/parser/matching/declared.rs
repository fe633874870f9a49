//! What a key, a column or a line declares of a puzzle's rules. A declared rule is never dropped:
//! it is added, or the puzzle has it already, or the puzzle is refused.

use super::found::{Condition, Content, Match};
use crate::grid::Rule;
use crate::grid::rules::{Kind, Slip};
use crate::parser::input::Line;
use crate::parser::names;
use crate::parser::names::KeyValue;
use crate::parser::types::{Fault, ParseError};

#[derive(Clone)]
pub(crate) struct DeclaredRule {
    /// The rule, if its name says all there is to know of it.
    switch: Option<Kind>,
    /// Else the puzzle must have a rule of one of these kinds.
    kinds: &'static [Kind],
    /// The error for a puzzle that does not meet it.
    pub(crate) refusal: ParseError,
}

impl DeclaredRule {
    /// That a puzzle has what messages call `variant`.
    pub(crate) fn of(variant: &'static str, place: impl Fn(Fault) -> ParseError) -> Self {
        Self {
            switch: None,
            kinds: names::kinds_of(variant),
            refusal: place(Fault::Variant(variant)),
        }
    }

    pub(crate) fn line(&self) -> u64 {
        self.refusal.line()
    }

    fn of_switch(kind: Kind, place: impl Fn(Fault) -> ParseError) -> Self {
        let variant = names::named_variant(kind.name().as_bytes()).unwrap_or("extra rules");
        Self { switch: Some(kind), ..Self::of(variant, place) }
    }
}

/// What a key and its value declare.
pub(crate) fn of_member(
    key: &[u8],
    value: KeyValue,
    place: impl Fn(Fault) -> ParseError,
) -> Vec<DeclaredRule> {
    let (variant, place) = (names::declared(key, value), &place);
    match value {
        KeyValue::Text(list) if names::is_list_of_rules(key, list) => {
            let claim = |item: &[u8]| match (names::switch(item), names::listed_variant(item)) {
                (Some(kind), _) => DeclaredRule::of_switch(kind, place),
                (_, Some(variant)) => DeclaredRule::of(variant, place),
                _ => {
                    let unknown = Fault::Rule(Slip::unknown(item));
                    DeclaredRule { switch: None, kinds: &[], refusal: place(unknown) }
                }
            };
            names::rules_in(list).map(claim).collect()
        }
        KeyValue::Text(flag) if names::is_true(flag) && variant.is_some() => {
            let switch = names::switch(key).map(|kind| DeclaredRule::of_switch(kind, place));
            switch.or(variant.map(|variant| DeclaredRule::of(variant, place))).into_iter().collect()
        }
        _ => variant.map(|variant| DeclaredRule::of(variant, place)).into_iter().collect(),
    }
}

/// What a line such as `rules: diagonal` declares.
pub(crate) fn of_line(line: &Line) -> Vec<DeclaredRule> {
    let Some((key, value)) = names::member_of_title(line.text()) else { return Vec::new() };
    let at = key.len() + 1 + value.len() - value.trim_ascii_start().len();
    of_member(key, KeyValue::Text(value), |fault| line.error(at, fault))
}

/// The claimed rules that hold for the whole grid, and so need only their names.
pub(crate) fn switches(claims: &[DeclaredRule]) -> impl Iterator<Item = Rule> {
    claims.iter().filter_map(|claim| claim.switch).map(Rule::from)
}

/// Adds the claimed rules that need no cells, and refuses the puzzle if it lacks any of the others.
pub(crate) fn enforce(claims: &[DeclaredRule], found: &mut Match) {
    let Some(first) = claims.first() else { return };
    add_rules(switches(claims), found, |fault| first.refusal.clone().with_fault(fault));
    let Some(entry) = found.entry() else { return };
    let is_met = |claim: &&DeclaredRule| {
        claim.switch.is_some()
            || entry.puzzle.rules().iter().any(|rule| claim.kinds.contains(&rule.kind))
    };
    if let Some(unmet) = claims.iter().find(|claim| !is_met(claim)) {
        found.content = Content::Invalid(unmet.refusal.clone());
    }
}

/// Adds rules to a puzzle. That it has few givens is then no reason for doubt.
pub(crate) fn add_rules(
    rules: impl Iterator<Item = Rule>,
    found: &mut Match,
    place: impl FnOnce(Fault) -> ParseError,
) {
    let (rules, Some(entry)) = (rules.collect::<Vec<_>>(), found.entry_mut()) else { return };
    if !rules.is_empty() {
        match entry.puzzle.clone().with_rules(rules) {
            Ok(puzzle) => (entry.puzzle, found.condition) = (puzzle, Condition::None),
            Err(error) => found.content = Content::Invalid(place(Fault::Rule(error.slip))),
        }
    }
}
