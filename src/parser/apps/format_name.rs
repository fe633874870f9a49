//! Names another program's format in messages, and builds a `Match` from the cells read in it.

use crate::grid::{Rule, Shape};
use crate::parser::cells::{GameCell, game_entry, with_rules};
use crate::parser::input::Line;
use crate::parser::matching::Match;
use crate::parser::types::{Fault, Layout};

/// What a format is called in messages.
pub(crate) struct FormatName {
    /// The words that follow "this is" in an error.
    pub(crate) error_name: &'static str,
    /// The words that follow "a puzzle" in an explanation.
    pub(crate) description: &'static str,
}

impl FormatName {
    /// The match for a classic puzzle with these cells. If they are missing or do not fit the
    /// shape, the match is an error at `offset`, where the string starts in the line.
    pub(crate) fn classic(
        &self,
        line: &Line,
        offset: usize,
        shape: Shape,
        cells: Option<Vec<GameCell>>,
    ) -> Match {
        self.variant(line, offset, shape, cells, Vec::new())
    }

    /// Like [`Self::classic`], but for a puzzle with these rules.
    pub(crate) fn variant(
        &self,
        line: &Line,
        offset: usize,
        shape: Shape,
        cells: Option<Vec<GameCell>>,
        rules: Vec<Rule>,
    ) -> Match {
        let entry = cells.and_then(|cells| game_entry(&cells, shape, line.number, Layout::Line));
        let entry = entry.ok_or_else(|| line.error(offset, Fault::Encoded(self.error_name)));
        let entry =
            entry.and_then(|entry| with_rules(entry, rules, |_, fault| line.error(offset, fault)));
        Match::declared(entry, self.description)
    }
}
