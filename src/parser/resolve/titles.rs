//! Handles skipped lines, and what they say about the puzzles below them: a label, a heading such
//! as `Solution`, or rules.

use super::resolver::{MAX_DEFERRED, OTHER_TEXT, Resolver, description_of_role, note_for_match};
use crate::grid::rules::RuleKind;
use crate::grid::{Puzzle, Rule};
use crate::parser::cells::fit;
use crate::parser::matching::{Content, Match, RecordFormat, SkipReason};
use crate::parser::names::{Meaning, SAMURAI, Variants};
use crate::parser::thresholds::MAX_TITLE_DISTANCE;
use crate::parser::types::{Note, NoteKind, ParseError};

const TITLED_VARIANT: &str =
    "its title or its file's name suggests a variant, whose rules were not applied";

impl Resolver {
    /// Skips a match, and remembers what it says about the puzzles after it.
    pub(crate) fn skip(&mut self, found: Match) {
        let Content::Skipped(reason) = &found.content else { return };
        match reason {
            SkipReason::Text(meaning) | SkipReason::Comment(meaning) => {
                if matches!(reason, SkipReason::Text(_)) {
                    self.track_stray_line(&found, *meaning);
                    self.end_list(*meaning);
                }
                if let Meaning::Rule(variants) | Meaning::Hint(variants) = *meaning {
                    self.hint = Some((variants, found.first));
                }
                self.text_line = Some(found.last);
                self.is_below_comment = matches!(reason, SkipReason::Comment(_));
                if let Some(title) = found.record.as_deref().filter(|record| record.is_label()) {
                    self.title = Some((title.clone(), found.last));
                }
            }
            SkipReason::Declaration(rules) => {
                self.end_list(Meaning::Unknown);
                self.declared.extend_from_slice(
                    &rules[..rules.len().min(MAX_DEFERRED - self.declared.len())],
                );
                self.text_line = Some(found.last);
            }
            SkipReason::NearMiss(text) => self.queue.warn(
                found.cells,
                note_for_match(
                    &found,
                    NoteKind::Warning,
                    format!("some text here was skipped: {text}"),
                ),
            ),
            SkipReason::BelongsToPuzzle(_) | SkipReason::NoPuzzle(_) => {}
            SkipReason::Border | SkipReason::OtherValues(_) => return,
        }
        self.explain(&found, || match reason {
            SkipReason::Text(Meaning::Solution) => "the heading of a solution".into(),
            SkipReason::Declaration(_) => "a line that names rules".into(),
            SkipReason::Comment(_) => "a comment".into(),
            SkipReason::BelongsToPuzzle(role) => description_of_role(*role).into(),
            SkipReason::NoPuzzle(doubt) => format!("skipped: {doubt}"),
            SkipReason::NearMiss(text) => format!("skipped: {text}"),
            _ => OTHER_TEXT.into(),
        });
    }

    /// Starts or extends `stray_lines`, if this text interrupts a list of lines.
    fn track_stray_line(&mut self, text: &Match, meaning: Meaning) {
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

    /// Warns of text inside an otherwise unbroken list of lines, if `next` continues the list.
    pub(crate) fn warn_of_stray_lines(&mut self, next: &Match) {
        let is_continued = |&(_, last): &(u64, u64)| {
            last + 1 == next.first && matches!(next.format, RecordFormat::Line { .. })
        };
        if let Some((first, last)) = self.stray_lines.take().filter(is_continued) {
            let text = "this line has no puzzle and gets no result, so the later results do not line up with the lines of the input".into();
            self.queue.warn(0, Note { kind: NoteKind::Warning, first, last, text });
        }
    }

    /// A line of text ends a list. Its record format is forgotten, and so are the declared rules
    /// that have already been applied.
    fn end_list(&mut self, heading: Meaning) {
        self.heading = heading;
        self.last.format = RecordFormat::None;
        while self.deferred.back().is_some_and(Match::is_empty_record)
            && let Some(found) = self.deferred.pop_back()
        {
            self.reject(found);
        }
        self.declared.retain(|rule| rule.line() > self.last.line);
        self.inherited_variants = None;
        self.hint.take_if(|&mut (_, line)| line < self.last.line);
    }

    /// Whether the title above a match names a rule that makes it a proper puzzle.
    pub(crate) fn is_proper_with_title_rules(&self, found: &Match) -> bool {
        let variants = self.hint.map(|(variants, _)| variants).or(self.inherited_variants);
        variants
            .zip(found.entry())
            .is_some_and(|(variants, entry)| proper_only_with(&entry.puzzle, variants).is_some())
    }

    /// Adds the rules that were requested or declared. A rule that a title or the file's name only
    /// mentions is added if the puzzle is proper only with it.
    pub(crate) fn apply_variant(&mut self, found: &mut Match) {
        let line = found.first;
        found.add_rules(self.options.added_rules().into(), |fault| ParseError::new(fault, line, 1));
        found.enforce(&self.declared);
        let above = self.hint.take_if(|&mut (_, hint_line)| hint_line <= found.last);
        let hint = above.filter(|&(_, hint_line)| hint_line + MAX_TITLE_DISTANCE >= line);
        let titled = hint.map(|(variants, _)| variants).or(self.inherited_variants);
        let Some(variants) =
            titled.or(self.file_name_variants).filter(|_| self.options.rules.is_none())
        else {
            return;
        };
        let Some(entry) = found.entry_mut().filter(|entry| entry.puzzle.rules().is_empty()) else {
            return;
        };
        let is_overlapping = entry.puzzle.shape().is_overlapping();
        let Some(variants) =
            (if is_overlapping { variants.without(SAMURAI) } else { Some(variants) })
        else {
            return;
        };
        let source = if titled.is_some() { "the title" } else { "the file's name" };
        let hint_line = hint.map_or(line, |(_, hint_line)| hint_line);
        let note = |kind, text| Note { kind, first: hint_line, last: hint_line, text };
        if let Some(puzzle) = proper_only_with(&entry.puzzle, variants) {
            let rules: Vec<&str> = puzzle.rules().iter().map(Rule::name).collect();
            let text = format!(
                "the rule {} was added, because {source} mentions it and the puzzle needs it to have exactly one solution",
                rules.join(" and ")
            );
            self.queue.push_assumption(note(NoteKind::Assumption, text));
            entry.puzzle = puzzle;
            self.inherited_variants = titled;
        } else {
            let text = format!(
                "{source} suggests a variant with {}, but the puzzle was read {}",
                variants.description(),
                if is_overlapping { "without that" } else { "as a classic sudoku" }
            );
            let note = note(NoteKind::Warning, text);
            if hint.is_some() {
                self.queue.warn(0, note)
            } else {
                self.queue.push_assumption(note)
            }
            entry.set_caveat(Some(TITLED_VARIANT));
        }
    }
}

/// The puzzle with the rules of some variants, if it is not proper without them and is with them.
fn proper_only_with(puzzle: &Puzzle, variants: Variants) -> Option<Puzzle> {
    let kinds: Vec<RuleKind> = variants.global_rule_kinds().collect();
    if kinds.is_empty() || fit::is_proper(puzzle) != Some(false) {
        return None;
    }
    // A title may mention more variants than apply, so each is also tried alone.
    let each_alone = kinds.chunks(1).filter(|_| kinds.len() > 1);
    let mut readings = [&kinds[..]].into_iter().chain(each_alone).filter_map(|kinds| {
        puzzle.clone().with_rules(kinds.iter().map(|&kind| Rule::from(kind))).ok()
    });
    readings.find(|with_rules| fit::is_proper(with_rules) == Some(true))
}
