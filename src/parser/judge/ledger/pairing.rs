//! What belongs to a puzzle and is no result of its own: its record, its answer, its solution, and
//! a player's progress and moves.

use super::Ledger;
use crate::grid::{Grid, Puzzle, Shape};
use crate::parser::judge::beside;
use crate::parser::judge::names::Meaning;
use crate::parser::judge::{Finding, Move, Outline, Role, Verdict};
use crate::parser::{AnswerSource, Entry, Event, Record, answer};

impl Ledger {
    /// Gives a grid to the puzzle before it, and says what it is to that. `None` if it is a puzzle
    /// of its own. `heading` is what the text above it calls it.
    pub(super) fn pair_with_last(&mut self, finding: &Finding, heading: Meaning) -> Option<Role> {
        if self.options.answers.is_some() && self.take_as_answer(finding, heading) {
            return Some(Role::Answer);
        }
        let role = self.role_after_last(finding, heading)?;
        if let (Role::Progress, Some(game), Some(entry)) =
            (role, &mut self.pending, finding.entry())
        {
            game.set_progress(entry.puzzle.clone());
        }
        // One heading may stand over the solutions of several puzzles.
        self.heading = if heading == Meaning::Solution { heading } else { self.heading };
        self.last.is_unsolved &= role == Role::Progress || heading == Meaning::Solution;
        self.last.is_titled = false;
        Some(role)
    }

    /// Whether a grid is the answer of the puzzle that waits for one: it is called so, or it is full,
    /// or it has most of the givens and is no mere copy.
    fn take_as_answer(&mut self, finding: &Finding, heading: Meaning) -> bool {
        let grid = finding.entry().map(|entry| entry.puzzle.givens());
        let is_answer = |game: &mut Entry| {
            let givens = game.puzzle.givens();
            let is_like = |grid: Grid| answer::is_attempt(&grid, givens);
            let stands_alone = finding.record.as_ref().is_none_or(|it| it.is_label());
            stands_alone
                && !givens.is_full()
                && (heading == Meaning::Solution
                    || grid.and_then(|it| answer::fitted(it, game)).is_some_and(is_like))
        };
        let Some(mut puzzle) = self.pending.take_if(is_answer) else { return false };
        puzzle.set_answer(grid.and_then(|it| answer::fitted(it, &puzzle)), AnswerSource::NextGrid);
        self.outbox.result(Event::Puzzle(puzzle));
        self.last.is_unsolved = false;
        true
    }

    /// What a grid is to the last puzzle, if it is no puzzle of its own.
    fn role_after_last(&self, finding: &Finding, heading: Meaning) -> Option<Role> {
        let entry = finding.entry().filter(|_| self.last.is_unsolved)?;
        let follows =
            self.last.puzzle.as_ref().is_some_and(|last| beside::follows_from(&entry.puzzle, last));
        // In an unbroken list of bare lines each is a record, and someone may wait for its answer.
        let completes = follows && (finding.outline != Outline::BARE_LINE || self.last.is_titled);
        let agrees =
            || self.last.puzzle.as_ref().is_some_and(|last| beside::agree(last, &entry.puzzle));
        match heading {
            Meaning::Progress if agrees() => Some(Role::Progress),
            Meaning::Solution if !finding.is_unsolved => Some(Role::Solution),
            _ if completes && !finding.is_unsolved => Some(Role::Solution),
            _ => (completes && self.last.starts_game && entry.puzzle.has_marks())
                .then_some(Role::Progress),
        }
    }

    /// Gives a result its record, or else the title above it, and any answer that is in that. Says
    /// whether its answer is still to come.
    pub(super) fn add_record(&mut self, finding: &mut Finding) -> bool {
        let gap = u64::from(finding.last > finding.first);
        let title = self.title.take().filter(|it| it.1 + 1 + gap >= finding.first).map(|it| it.0);
        let record = finding.record.take().map(|it| *it).or(title).unwrap_or(Record::NO_LABEL);
        match &mut finding.verdict {
            Verdict::Read(entry, _) => {
                let mut is_due = self.options.answers.is_some();
                if is_due
                    && let Some((answer, source)) =
                        self.answer_columns.answer(&record, entry, &self.options)
                {
                    entry.set_answer(answer, source);
                    is_due = false;
                }
                entry.set_record(record);
                return is_due;
            }
            Verdict::Refuse(error) => *error = error.clone().with_record(record),
            Verdict::Skip(_) | Verdict::Move(_) => {}
        }
        false
    }

    /// Adds a move to the progress of the pending game.
    pub(super) fn play(&mut self, step: Move, finding: &Finding) {
        self.explain(finding, || "a player's moves".into());
        let Some(game) = self.pending.as_mut().filter(|game| game.puzzle.shape() == Shape::CLASSIC)
        else {
            return;
        };
        let before = game.progress().unwrap_or(&game.puzzle);
        let after = Puzzle::from_marks(|cell| match step {
            _ if game.puzzle.givens().get(cell).is_some() => before.allowed(cell),
            Move::Place(placed, digit) if placed == cell => digit.into(),
            Move::Erase(erased, digit) if erased == cell => before.allowed(cell) - digit,
            _ => before.allowed(cell),
        });
        game.set_progress(after);
    }

    /// Sends the pending puzzle on, since nothing more can belong to it.
    pub(super) fn release_pending(&mut self) {
        let Some(mut entry) = self.pending.take() else { return };
        if self.options.answers.is_some() && entry.answer().is_none() {
            entry.take_progress_as_answer();
        }
        self.outbox.result(Event::Puzzle(entry));
    }
}
