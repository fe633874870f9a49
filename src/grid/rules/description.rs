//! A rule in the words of an explanation.

use super::definition::{ExpectedCells, ExpectedNumbers};
use super::layout::RuleLayout;
use super::rule::Rule;

/// The sentence that tells a player that the pencil marks are a part of the puzzle.
pub(crate) const MEANING_OF_MARKS: &str = "A cell with pencil marks has one of them.";

impl RuleLayout<'_> {
    /// A sentence that tells a player what one of the rules requires.
    pub(crate) fn meaning(&self, rule: &Rule) -> String {
        rule.kind.definition().meaning.replace("{}", &self.clue(rule).number.to_string())
    }

    /// The meanings of all the rules, each once.
    pub(crate) fn meanings(&self) -> Vec<String> {
        let mut sentences = Vec::from_iter(self.rules.iter().map(|rule| self.meaning(rule)));
        sentences.sort_unstable();
        sentences.dedup();
        sentences
    }
}

impl Rule {
    /// A phrase that tells the rule from the others in its puzzle, such as `the cage of 12 at r1c1`.
    pub(crate) fn description(&self) -> String {
        let definition = self.kind.definition();
        let noun = if definition.noun.is_empty() { definition.name } else { definition.noun };
        let numbers = Vec::from_iter(self.numbers.iter().map(u16::to_string)).join(", ");
        let numbers = match definition.numbers {
            ExpectedNumbers::Sum(_) => format!(" of {numbers}"),
            ExpectedNumbers::Digits => format!(" ({numbers})"),
            _ => String::new(),
        };
        let place = match (definition.cells, &self.cells[..]) {
            (_, []) => " rule".into(),
            (ExpectedCells::Set, [first, ..]) | (_, [first]) => format!(" at {first}"),
            (ExpectedCells::Pair, [first, .., last]) => format!(" between {first} and {last}"),
            (_, [first, .., last]) => format!(" from {first} to {last}"),
        };
        format!("the {noun}{numbers}{place}")
    }

    /// Whether the rule's cells form a line, so that a digit is said to be *on* it.
    pub(crate) fn is_line(&self) -> bool {
        matches!(self.kind.definition().cells, ExpectedCells::Path(_))
    }
}
