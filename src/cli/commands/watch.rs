//! `sudoku solve --watch`: the reference search, as an animation or as a line for each step.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};
use sudoku::parser::Entry;
use sudoku::solver::{Engine, Outcome, Solver};
use sudoku::{Cell, Digit};

use super::animation::{Animation, step_text};
use crate::cli::flags::OutputFlags;
use crate::cli::terminal;

#[derive(Default)]
pub(super) struct SearchViewer {
    has_quit: AtomicBool,
}

impl SearchViewer {
    /// Solves the puzzle and shows the search. Once the viewer has quit, this puzzle and all later
    /// ones are solved by the default engine, without being shown.
    pub(super) fn solve(
        &self,
        solver: Solver,
        entry: &Entry,
        flags: &OutputFlags,
    ) -> Result<Outcome> {
        let watched = if self.has_quit.load(Relaxed) {
            Ok(None)
        } else if io::stdout().is_terminal() && !terminal::is_dumb() {
            animate(&solver, entry, flags)
        } else if flags.prints_document() {
            print_steps(&solver, entry, &mut io::stderr())
        } else {
            print_steps(&solver, entry, &mut io::stdout())
        };
        Ok(watched.context("cannot write the steps")?.unwrap_or_else(|| {
            self.has_quit.store(true, Relaxed);
            solver.engine(Engine::Auto).solve(&entry.puzzle)
        }))
    }
}

fn animate(solver: &Solver, entry: &Entry, flags: &OutputFlags) -> io::Result<Option<Outcome>> {
    let mut animation = Animation::start(entry, flags.look(true))?;
    search_with_first_step_note(solver, entry, |cell, digit| animation.step(cell, digit))
}

fn print_steps(solver: &Solver, entry: &Entry, out: &mut dyn Write) -> io::Result<Option<Outcome>> {
    let mut out = BufWriter::new(out);
    let outcome = search_with_first_step_note(solver, entry, |cell, digit| {
        writeln!(out, "{}", step_text(cell, digit, &entry.alphabet)).map(ControlFlow::Continue)
    })?;
    out.flush().map(|()| outcome)
}

/// Runs the search and calls `show` for each step. The search stops if `show` breaks or fails.
fn search_with_first_step_note(
    solver: &Solver,
    entry: &Entry,
    mut show: impl FnMut(Cell, Option<Digit>) -> io::Result<ControlFlow<()>>,
) -> io::Result<Option<Outcome>> {
    let mut failure = None;
    let outcome = solver.watch(&entry.puzzle, |cell, digit| {
        show(cell, digit).unwrap_or_else(|error| {
            failure = Some(error);
            ControlFlow::Break(())
        })
    });
    failure.map_or(Ok(outcome), Err)
}
