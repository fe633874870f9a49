//! Lines that are passed over, and what they say of the puzzles below them: a label, a heading such
//! as `Solution`, or rules.

use super::{Ledger, MOST_HELD, OTHER_TEXT, note};
use crate::parser::judge::names::Meaning;
use crate::parser::judge::thresholds::TITLE_DISTANCE;
use crate::parser::judge::{Finding, Outline, Reason, Verdict, claim};
use crate::parser::{Note, NoteKind, ParseError};

const TITLED_VARIANT: &str = "its title suggests a variant, whose rules were not applied";

impl Ledger {
    pub(super) fn pass_text(&mut self, mut finding: Finding) {
        finding.skip(Reason::Text(Meaning::Unknown));
        self.pass(finding);
    }

    /// Passes over a skipped finding, and remembers what it says of the puzzles after it.
    pub(super) fn pass(&mut self, finding: Finding) {
        let Verdict::Skip(reason) = &finding.verdict else { return };
        match reason {
            Reason::Text(meaning) | Reason::Comment(meaning) => {
                if matches!(reason, Reason::Text(_)) {
                    self.end_list(*meaning);
                }
                if let Meaning::Rule(variant) | Meaning::Hint(variant) = *meaning {
                    self.hint = Some((variant, finding.first));
                }
                self.text_line = Some(finding.last);
                let title = finding.record.as_deref().filter(|it| it.is_label());
                self.title = title.map(|it| (it.clone(), finding.last)).or(self.title.take());
            }
            Reason::Declaration(claims) => {
                self.end_list(Meaning::Unknown);
                self.claims
                    .extend_from_slice(&claims[..claims.len().min(MOST_HELD - self.claims.len())]);
                self.text_line = Some(finding.last);
            }
            Reason::Miss(text) => self.warn(&finding, text),
            Reason::Beside(_) | Reason::Unlike(_) => {}
        }
        self.explain(&finding, || match reason {
            Reason::Text(Meaning::Solution) => "the heading of a solution".into(),
            Reason::Declaration(_) => "a declaration of rules".into(),
            Reason::Text(_) => OTHER_TEXT.into(),
            Reason::Comment(_) => "a comment".into(),
            Reason::Beside(role) => role.words().into(),
            Reason::Unlike(doubt) => format!("passed over: {doubt}"),
            Reason::Miss(text) => format!("passed over: {text}"),
        });
    }

    /// Text ends a list of records: those after it are no kin of those before, and rules that have
    /// had their puzzles lapse.
    fn end_list(&mut self, heading: Meaning) {
        (self.heading, self.last.outline) = (heading, Outline::None);
        while self.held.back().is_some_and(Finding::is_vacancy) {
            self.held.pop_back().into_iter().for_each(|finding| self.dismiss(finding));
        }
        self.claims.retain(|claim| claim.line() > self.last.line);
        self.hint.take_if(|&mut (_, line)| line < self.last.line);
    }

    /// Adds the rules that were asked for or declared. One that a title only names earns a warning.
    pub(super) fn apply_variant(&mut self, finding: &mut Finding) {
        let line = finding.first;
        let added = self.options.added_rules().iter().cloned();
        claim::add_rules(added, finding, |fault| ParseError::new(fault, line, 1));
        claim::enforce(&self.claims, finding);
        let is_classic = finding.entry().is_some_and(|entry| entry.puzzle.rules().is_empty());
        if let Some((variant, at)) = self.hint.take()
            && at + TITLE_DISTANCE >= line
            && is_classic
            && self.options.rules.is_none()
        {
            let text = format!(
                "this suggests a variant with {variant}, but the puzzle is read as classic"
            );
            self.outbox.warn(0, Note { kind: NoteKind::Warning, first: at, last: at, text });
            finding
                .entry_mut()
                .into_iter()
                .for_each(|entry| entry.set_caveat(Some(TITLED_VARIANT)));
        }
    }

    fn warn(&mut self, finding: &Finding, text: &str) {
        let note = note(NoteKind::Warning, finding, format!("not read: {text}"));
        self.outbox.warn(finding.cells, note);
    }
}
