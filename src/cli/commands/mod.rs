//! The commands, a file for each.

mod animation;
mod check;
mod convert;
mod count;
mod explain;
mod generate;
mod hint;
mod manual;
mod marking;
mod progress;
mod rate;
mod solve;
mod steps;
mod typo;
mod watch;

use anyhow::Result;
use clap::Subcommand;

use super::run::run;
use super::status::Exit;

// Only the command that is run has its flags defined, which shortens the start.
#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    Solve(solve::Solve),
    Count(count::Count),
    Check(check::Check),
    Hint(hint::Hint),
    Explain(explain::Explain),
    Rate(rate::Rate),
    Generate(generate::Generate),
    Convert(convert::Convert),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    /// `definition` gives the whole command line, for the commands that describe it.
    pub(crate) fn run(self, definition: fn() -> clap::Command) -> Result<Exit> {
        sudoku::solver::instruction_set()?;
        match self {
            Self::Solve(command) => command.run(),
            Self::Count(command) => run(&command, &command.common),
            Self::Check(command) => run(&command, &command.common),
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
