//! The commands. Each defines its flags and gives an `Answer` for each puzzle, without knowing how
//! the answer will be written.
//!
//! `solve.rs`, `count.rs`, `check.rs`, `hint.rs`, `explain.rs`, `rate.rs`, `generate.rs` and
//! `convert.rs` hold one command each, and `manual.rs` holds `completions` and `man`. The other
//! files support them:
//!
//! - `watch.rs` and `animation.rs` show the search for `solve --watch`.
//! - `findings.rs` says what is wrong with a puzzle, for `check` and for the other commands.
//! - `typo.rs` looks for a mistyped given when `solve` finds no solution.
//! - `scoring.rs` judges the answers for `check --answers`.
//! - `progress.rs` reads a player's progress, and `moves.rs` a list of their moves.
//! - `advice.rs` goes on from that progress for `hint` and `explain`, or names its mistakes.
//! - `steps.rs` turns steps and ratings into fields.

mod advice;
mod animation;
mod check;
mod convert;
mod count;
mod explain;
mod findings;
mod generate;
mod hint;
mod manual;
mod moves;
mod progress;
mod rate;
mod scoring;
mod solve;
mod steps;
mod typo;
mod watch;

use anyhow::Result;
use clap::Subcommand;

use super::command_line::refuse_late_command;
use super::run::run;
use super::status::Exit;

// Only the command that is run has its flags defined, which shortens the start. A doc comment on
// a struct of flags would replace the description here, so those structs have plain comments.
#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Solve each puzzle, and prove that its solution is the only one
    Solve(solve::Solve),
    /// Count each puzzle's solutions
    Count(count::Count),
    /// Say whether a puzzle has exactly one solution, and look for the mistake if not
    Check(check::Check),
    /// Give the steps to the next digit, or point out your mistake (grids up to 9x9)
    Hint(hint::Hint),
    /// Solve step by step, as a person would (grids up to 9x9)
    Explain(explain::Explain),
    /// Rate each puzzle's difficulty, from easy to diabolical (grids up to 9x9)
    Rate(rate::Rate),
    /// Make puzzles, each with exactly one solution
    Generate(generate::Generate),
    /// Print puzzles in another format, without solving them
    Convert(convert::Convert),
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the manual page
    Man(manual::Man),
}

impl Command {
    /// `definition` gives the whole command line, for the commands that describe it.
    pub(crate) fn run(self, definition: fn() -> clap::Command) -> Result<Exit> {
        sudoku::solver::instruction_set()?;
        match self {
            Self::Solve(command) => {
                refuse_late_command(&command.common.inputs, Self::has_subcommand)?;
                run(&command, &command.common)
            }
            Self::Count(command) => run(&command, &command.common),
            Self::Check(command) => command.run(),
            Self::Hint(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Rate(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Convert(command) => run(&command, &command.common),
            Self::Completions(command) => command.run(definition()),
            Self::Man(command) => command.run(definition()),
        }
    }
}
