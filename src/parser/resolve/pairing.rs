//! Attaches to a puzzle the things that are not results of their own: its record, its answer, its
//! solution, and a player's progress and moves.

use super::resolver::Resolver;
use super::{answer, roles};
use crate::grid::{Grid, Move, Shape};
use crate::parser::matching::{Content, Match, RecordFormat, Role};
use crate::parser::names::Meaning;
use crate::parser::types::{AnswerSource, Entry, Event, Record};

impl Resolver {
    /// Attaches a grid to the puzzle before it, and returns the grid's role. Returns `None` if the
    /// grid is a puzzle of its own. `heading` is the meaning of the text above the grid.
    pub(crate) fn pair_with_last(&mut self, found: &Match, heading: Meaning) -> Option<Role> {
        if self.options.answers.is_some() && self.take_as_answer(found, heading) {
            return Some(Role::Answer);
        }
        let role = self.role_after_last(found, heading)?;
        if let (Role::Progress, Some(game), Some(entry)) = (role, &mut self.pending, found.entry())
        {
            game.set_progress(entry.puzzle.clone());
        }
        // One heading may cover the solutions of several puzzles.
        if heading == Meaning::Solution {
            self.heading = heading;
        }
        self.last.is_unsolved &= role == Role::Progress || heading == Meaning::Solution;
        self.last.is_titled = false;
        Some(role)
    }

    /// Emits the pending puzzle with this grid as its answer, if the grid is labelled as a solution
    /// or looks like an attempt. Returns whether it did.
    fn take_as_answer(&mut self, found: &Match, heading: Meaning) -> bool {
        let grid = found.entry().map(|entry| entry.puzzle.givens());
        let is_answer = |game: &mut Entry| {
            let givens = game.puzzle.givens();
            let is_like = |grid: Grid| answer::is_attempt(&grid, givens);
            let stands_alone = found.record.as_ref().is_none_or(|record| record.is_label());
            stands_alone
                && !givens.is_full()
                && (heading == Meaning::Solution
                    || grid.and_then(|grid| game.with_same_boxes(grid)).is_some_and(is_like))
        };
        let Some(mut puzzle) = self.pending.take_if(is_answer) else { return false };
        puzzle
            .set_answer(grid.and_then(|grid| puzzle.with_same_boxes(grid)), AnswerSource::NextGrid);
        self.queue.push_result(Event::Puzzle(puzzle));
        self.last.is_unsolved = false;
        true
    }

    /// The role that a grid has for the last puzzle, or `None` if it is a puzzle of its own.
    fn role_after_last(&self, found: &Match, heading: Meaning) -> Option<Role> {
        let entry = found.entry().filter(|_| self.last.is_unsolved)?;
        let follows =
            self.last.puzzle.as_ref().is_some_and(|last| roles::follows_from(&entry.puzzle, last));
        // In an unbroken list of plain lines, each line is a puzzle of its own, and the writer may
        // be waiting for its result.
        let completes =
            follows && (found.format != RecordFormat::PLAIN_LINE || self.last.is_titled);
        let agrees = || {
            self.last.puzzle.as_ref().is_some_and(|last| roles::mostly_agree(last, &entry.puzzle))
        };
        match heading {
            Meaning::Progress if agrees() => Some(Role::Progress),
            Meaning::Solution if !found.is_unsolved => Some(Role::Solution),
            _ if completes && !found.is_unsolved => Some(Role::Solution),
            _ => (completes && self.last.starts_game && entry.puzzle.has_marks())
                .then_some(Role::Progress),
        }
    }

    /// Attaches to a result its record, or else the title above it, and any answer in that record.
    /// Returns whether the answer may still follow.
    pub(crate) fn add_record(&mut self, found: &mut Match) -> bool {
        let gap = u64::from(found.last > found.first);
        let title = self
            .title
            .take()
            .filter(|(_, line)| line + 1 + gap >= found.first)
            .map(|(title, _)| title);
        let record =
            found.record.take().map(|record| *record).or(title).unwrap_or(Record::NO_LABEL);
        match &mut found.content {
            Content::Puzzle(entry, _) => {
                let mut awaits_answer = self.options.answers.is_some();
                if awaits_answer
                    && let Some((answer, source)) =
                        self.answer_columns.answer(&record, entry, &self.options)
                {
                    entry.set_answer(answer, source);
                    awaits_answer = false;
                }
                entry.set_record(record);
                return awaits_answer;
            }
            Content::Invalid(error) => *error = error.clone().with_record(record),
            Content::Skipped(_) | Content::Move(_) => {}
        }
        false
    }

    /// Adds a move to the progress of the pending game.
    pub(crate) fn apply_move(&mut self, player_move: Move, found: &Match) {
        self.explain(found, || "a player's moves".into());
        let Some(game) = self.pending.as_mut().filter(|game| game.puzzle.shape() == Shape::CLASSIC)
        else {
            return;
        };
        // The program that saved the game would not have changed a given.
        let is_on_given =
            matches!(player_move, Move::Place(cell, _) if game.puzzle.givens()[cell].is_some());
        if !is_on_given {
            game.set_progress(game.progress().unwrap_or(&game.puzzle).after(player_move));
        }
    }

    /// Emits the pending puzzle, since nothing more can belong to it.
    pub(crate) fn emit_pending(&mut self) {
        let Some(mut entry) = self.pending.take() else { return };
        if self.options.answers.is_some() && entry.answer().is_none() {
            entry.take_progress_as_answer();
        }
        self.queue.push_result(Event::Puzzle(entry));
    }
}
