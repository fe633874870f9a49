//! Lines that are passed over, and what they say of the puzzles below them: a label, a heading such
//! as `Solution`, or rules.

use super::resolver::{MOST_HELD, OTHER_TEXT, Resolver, note};
use crate::parser::matching::{Content, Match, Reason, RecordFormat, declared};
use crate::parser::names::Meaning;
use crate::parser::thresholds::TITLE_DISTANCE;
use crate::parser::types::{Note, NoteKind, ParseError};

const TITLED_VARIANT: &str = "its title suggests a variant, whose rules were not applied";

impl Resolver {
    pub(crate) fn pass_text(&mut self, mut found: Match) {
        found.skip(Reason::Text(Meaning::Unknown));
        self.pass(found);
    }

    /// Passes over a skipped found, and remembers what it says of the puzzles after it.
    pub(crate) fn pass(&mut self, found: Match) {
        let Content::Skipped(reason) = &found.content else { return };
        match reason {
            Reason::Text(meaning) | Reason::Comment(meaning) => {
                if matches!(reason, Reason::Text(_)) {
                    self.end_list(*meaning);
                }
                if let Meaning::Rule(variant) | Meaning::Hint(variant) = *meaning {
                    self.hint = Some((variant, found.first));
                }
                self.text_line = Some(found.last);
                let title = found.record.as_deref().filter(|it| it.is_label());
                self.title = title.map(|it| (it.clone(), found.last)).or(self.title.take());
            }
            Reason::Declaration(claims) => {
                self.end_list(Meaning::Unknown);
                self.claims
                    .extend_from_slice(&claims[..claims.len().min(MOST_HELD - self.claims.len())]);
                self.text_line = Some(found.last);
            }
            Reason::NearMiss(text) => self.warn(&found, text),
            Reason::Beside(_) | Reason::Unlike(_) => {}
        }
        self.explain(&found, || match reason {
            Reason::Text(Meaning::Solution) => "the heading of a solution".into(),
            Reason::Declaration(_) => "a declaration of rules".into(),
            Reason::Text(_) => OTHER_TEXT.into(),
            Reason::Comment(_) => "a comment".into(),
            Reason::Beside(role) => role.words().into(),
            Reason::Unlike(doubt) => format!("passed over: {doubt}"),
            Reason::NearMiss(text) => format!("passed over: {text}"),
        });
    }

    /// Text ends a list of records: those after it are no kin of those before, and rules that have
    /// had their puzzles lapse.
    fn end_list(&mut self, heading: Meaning) {
        (self.heading, self.last.format) = (heading, RecordFormat::None);
        while self.held.back().is_some_and(Match::is_empty_record) {
            self.held.pop_back().into_iter().for_each(|found| self.dismiss(found));
        }
        self.claims.retain(|claim| claim.line() > self.last.line);
        self.hint.take_if(|&mut (_, line)| line < self.last.line);
    }

    /// Adds the rules that were asked for or declared. One that a title only names earns a warning.
    pub(crate) fn apply_variant(&mut self, found: &mut Match) {
        let line = found.first;
        let added = self.options.added_rules().iter().cloned();
        declared::add_rules(added, found, |fault| ParseError::new(fault, line, 1));
        declared::enforce(&self.claims, found);
        let is_classic = found.entry().is_some_and(|entry| entry.puzzle.rules().is_empty());
        if let Some((variant, at)) = self.hint.take()
            && at + TITLE_DISTANCE >= line
            && is_classic
            && self.options.rules.is_none()
        {
            let text = format!(
                "this suggests a variant with {variant}, but the puzzle is read as classic"
            );
            self.queue.warn(0, Note { kind: NoteKind::Warning, first: at, last: at, text });
            found.entry_mut().into_iter().for_each(|entry| entry.set_caveat(Some(TITLED_VARIANT)));
        }
    }

    fn warn(&mut self, found: &Match, text: &str) {
        let note = note(NoteKind::Warning, found, format!("not read: {text}"));
        self.queue.warn(found.cells, note);
    }
}
