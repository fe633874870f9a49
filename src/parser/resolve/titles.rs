//! Lines that are skipped, and what they say about the puzzles below them: a label, a heading such as
//! `Solution`, or rules.

use super::resolver::{MOST_HELD, OTHER_TEXT, Resolver, description_of_role, note_on};
use crate::parser::matching::{Content, Match, Reason, RecordFormat};
use crate::parser::names::Meaning;
use crate::parser::thresholds::TITLE_DISTANCE;
use crate::parser::types::{Note, NoteKind, ParseError};

const TITLED_VARIANT: &str = "its title suggests a variant, whose rules were not applied";

impl Resolver {
    /// Skips a match, and remembers what it says about the puzzles after it.
    pub(crate) fn skip(&mut self, found: Match) {
        let Content::Skipped(reason) = &found.content else { return };
        match reason {
            Reason::Text(meaning) | Reason::Comment(meaning) => {
                if matches!(reason, Reason::Text(_)) {
                    self.note_stray_line(&found, *meaning);
                    self.end_list(*meaning);
                }
                if let Meaning::Rule(variants) | Meaning::Hint(variants) = *meaning {
                    self.hint = Some((variants, found.first));
                }
                self.text_line = Some(found.last);
                let title = found.record.as_deref().filter(|record| record.is_label());
                self.title = title.map(|title| (title.clone(), found.last)).or(self.title.take());
            }
            Reason::Declaration(rules) => {
                self.end_list(Meaning::Unknown);
                self.declared
                    .extend_from_slice(&rules[..rules.len().min(MOST_HELD - self.declared.len())]);
                self.text_line = Some(found.last);
            }
            Reason::NearMiss(text) => self
                .queue
                .warn(found.cells, note_on(&found, NoteKind::Warning, format!("not read: {text}"))),
            Reason::BelongsToPuzzle(_) | Reason::NoPuzzle(_) => {}
            Reason::Border | Reason::OtherValues(_) => return,
        }
        self.explain(&found, || match reason {
            Reason::Text(Meaning::Solution) => "the heading of a solution".into(),
            Reason::Declaration(_) => "a declaration of rules".into(),
            Reason::Comment(_) => "a comment".into(),
            Reason::BelongsToPuzzle(role) => description_of_role(*role).into(),
            Reason::NoPuzzle(doubt) => format!("passed over: {doubt}"),
            Reason::NearMiss(text) => format!("passed over: {text}"),
            _ => OTHER_TEXT.into(),
        });
    }

    fn note_stray_line(&mut self, text: &Match, meaning: Meaning) {
        let is_in_list =
            matches!(self.last.format, RecordFormat::Line { .. }) && !self.last.is_titled;
        self.stray_lines = match self.stray_lines {
            _ if matches!(meaning, Meaning::Solution | Meaning::Progress) => None,
            Some((first, last)) if last + 1 == text.first => Some((first, text.last)),
            _ => {
                (is_in_list && self.last.line + 1 == text.first).then_some((text.first, text.last))
            }
        };
    }

    /// Warns of text in an otherwise unbroken list of lines, which goes on with `next`.
    pub(crate) fn warn_of_stray_lines(&mut self, next: &Match) {
        let is_continued = |&(_, last): &(u64, u64)| {
            last + 1 == next.first && matches!(next.format, RecordFormat::Line { .. })
        };
        if let Some((first, last)) = self.stray_lines.take().filter(is_continued) {
            let text = "this line in a list of puzzles has no puzzle and gets no result, so later results do not line up with the input".into();
            self.queue.warn(0, Note { kind: NoteKind::Warning, first, last, text });
        }
    }

    /// A line of text ends a list. Its record format is forgotten, and so are the declared rules that
    /// have already been applied.
    fn end_list(&mut self, heading: Meaning) {
        (self.heading, self.last.format) = (heading, RecordFormat::None);
        while self.held.back().is_some_and(Match::is_empty_record) {
            self.held.pop_back().into_iter().for_each(|found| self.dismiss(found));
        }
        self.declared.retain(|rule| rule.line() > self.last.line);
        self.hint.take_if(|&mut (_, line)| line < self.last.line);
    }

    /// Adds the rules that were asked for or declared. One that a title only names earns a warning.
    pub(crate) fn apply_variant(&mut self, found: &mut Match) {
        let line = found.first;
        found.add_rules(self.options.added_rules().into(), |fault| ParseError::new(fault, line, 1));
        found.enforce(&self.declared);
        if let Some((variants, at)) = self.hint.take()
            && at + TITLE_DISTANCE >= line
            && self.options.rules.is_none()
            && let Some(entry) = found.entry_mut().filter(|entry| entry.puzzle.rules().is_empty())
        {
            let variant = variants.description();
            let text = format!(
                "this suggests a variant with {variant}, but the puzzle is read as classic"
            );
            self.queue.warn(0, Note { kind: NoteKind::Warning, first: at, last: at, text });
            entry.set_caveat(Some(TITLED_VARIANT));
        }
    }
}
