//! Lines that are skipped, and what they say about the puzzles below them: a label, a heading such as
//! `Solution`, or rules.

use super::resolver::{MOST_HELD, OTHER_TEXT, Resolver, description_of_role, note_on};
use crate::grid::rules::RuleKind;
use crate::grid::{Puzzle, Rule};
use crate::parser::cells::fit;
use crate::parser::matching::{Content, Match, Reason, RecordFormat};
use crate::parser::names::{Meaning, Variants};
use crate::parser::thresholds::TITLE_DISTANCE;
use crate::parser::types::{Note, NoteKind, ParseError};

const TITLED_VARIANT: &str =
    "its title or its file's name suggests a variant, whose rules were not applied";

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
                (self.text_line, self.is_below_comment) =
                    (Some(found.last), matches!(reason, Reason::Comment(_)));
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
        let is_in_list = matches!(self.last.format, RecordFormat::Line { .. })
            && (!self.last.is_titled || self.is_below_comment);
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
        self.adopted = None;
        self.hint.take_if(|&mut (_, line)| line < self.last.line);
    }

    /// Whether the title above a match names a rule that makes it a proper puzzle.
    pub(crate) fn fits_title(&self, found: &Match) -> bool {
        let variants = self.hint.map(|(variants, _)| variants).or(self.adopted);
        variants
            .zip(found.entry())
            .is_some_and(|(variants, entry)| proper_only_with(&entry.puzzle, variants).is_some())
    }

    /// Adds the rules that were asked for or declared. Where a title or the file's name only mentions
    /// a variant, the puzzle decides whether it is one.
    pub(crate) fn apply_variant(&mut self, found: &mut Match) {
        let line = found.first;
        found.add_rules(self.options.added_rules().into(), |fault| ParseError::new(fault, line, 1));
        found.enforce(&self.declared);
        let above = self.hint.take_if(|&mut (_, at)| at <= found.last);
        let hint = above.filter(|&(_, at)| at + TITLE_DISTANCE >= line);
        let titled = hint.map(|(variants, _)| variants).or(self.adopted);
        let Some(variants) = titled.or(self.named_by_file).filter(|_| self.options.rules.is_none())
        else {
            return;
        };
        let Some(entry) = found.entry_mut().filter(|entry| entry.puzzle.rules().is_empty()) else {
            return;
        };
        let source = if titled.is_some() { "the title" } else { "the file's name" };
        let at = hint.map_or(line, |(_, at)| at);
        let note = |kind, text| Note { kind, first: at, last: at, text };
        if let Some(puzzle) = proper_only_with(&entry.puzzle, variants) {
            let rules: Vec<&str> = puzzle.rules().iter().map(Rule::name).collect();
            let text = format!(
                "read with the rule {}, since {source} mentions it and the puzzle has one solution only with it",
                rules.join(" and ")
            );
            self.queue.assume(note(NoteKind::Assumption, text));
            (entry.puzzle, self.adopted) = (puzzle, titled);
        } else {
            let text = format!(
                "{source} suggests a variant with {}, but the puzzle is read as classic",
                variants.description()
            );
            let note = note(NoteKind::Warning, text);
            if hint.is_some() {
                self.queue.warn(0, note)
            } else {
                self.queue.assume(note)
            }
            entry.set_caveat(Some(TITLED_VARIANT));
        }
    }
}

/// The puzzle with the rules of some variants, if it is not proper without them and is with them.
fn proper_only_with(puzzle: &Puzzle, variants: Variants) -> Option<Puzzle> {
    let kinds: Vec<RuleKind> = variants.switches().collect();
    if kinds.is_empty() || fit::is_proper(puzzle) != Some(false) {
        return None;
    }
    // A title may mention more variants than its puzzle is.
    let each_alone = kinds.chunks(1).filter(|_| kinds.len() > 1);
    let mut readings = [&kinds[..]].into_iter().chain(each_alone).filter_map(|kinds| {
        puzzle.clone().with_rules(kinds.iter().map(|&kind| Rule::from(kind))).ok()
    });
    readings.find(|ruled| fit::is_proper(ruled) == Some(true))
}
