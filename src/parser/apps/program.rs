//! What the readers of programs' strings share: a name for messages, and the making of a match.

use crate::grid::{Rule, Shape};
use crate::parser::cells::{GameCell, game, with_rules};
use crate::parser::input::Line;
use crate::parser::matching::Match;
use crate::parser::types::{Fault, Layout};

/// How a program's string is called in messages: after "this is", and after "a puzzle".
pub(crate) struct Name {
    pub(crate) string: &'static str,
    pub(crate) manner: &'static str,
}

impl Name {
    /// The game of these cells, or a refusal of the string that starts at index `at`.
    pub(crate) fn classic(
        &self,
        line: &Line,
        at: usize,
        shape: Shape,
        cells: Option<Vec<GameCell>>,
    ) -> Match {
        self.variant(line, at, shape, cells, Vec::new())
    }

    /// The same, with rules.
    pub(crate) fn variant(
        &self,
        line: &Line,
        at: usize,
        shape: Shape,
        cells: Option<Vec<GameCell>>,
        rules: Vec<Rule>,
    ) -> Match {
        let entry = cells.and_then(|cells| game(&cells, shape, line.number, Layout::Line));
        let entry = entry.ok_or_else(|| line.error(at, Fault::Encoded(self.string)));
        let entry =
            entry.and_then(|entry| with_rules(entry, rules, |_, fault| line.error(at, fault)));
        Match::declared(entry, self.manner)
    }
}
