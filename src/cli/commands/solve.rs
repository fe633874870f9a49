//! `sudoku solve`.

use std::mem::replace;
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use clap::{Args, ValueEnum};
use sudoku::Grid;
use sudoku::grid::plural;
use sudoku::parser::Entry;
use sudoku::printer::Commentary;
use sudoku::solver::{Engine, Guesses, Outcome, Solver};

use super::count::timeout_message;
use super::typo;
use super::watch::SearchViewer;
use crate::cli::answer::{Answer, TIMED_OUT};
use crate::cli::answer_writer::AnswerWriter;
use crate::cli::flags::{self, CommonFlags};
use crate::cli::pipeline::lock;
use crate::cli::run::{DEFAULT_MAX_BATCH_SIZE, Task};
use crate::cli::spinner::if_slow;
use crate::cli::status::{Exit, MessageKind, Status, Totals, Warning};
use crate::cli::{abort, console};

const MULTIPLE_ERROR: &str = "the puzzle has several solutions, so none is shown";
const MULTIPLE_WARNING: &str =
    "the puzzle has multiple solutions, and this is one of them; a digit may be missing";
const UNPROVED_WARNING: &str = "unproved: time ran out before this solution was shown to be the only one; allow more with --timeout";

/// When the reference search has spent this long on one puzzle, a note suggests the default solver.
const SLOW_SEARCH_NOTICE_DELAY: Duration = Duration::from_secs(2);

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku solve puzzle.txt                 one file, in any format
  sudoku solve photo.jpg                  a photo, a screenshot or a PDF
  sudoku solve killer.txt                 a killer, a jigsaw or a samurai
  sudoku solve --rules diagonal grid.txt  add a rule that the file lacks
  cat puzzles.txt | sudoku solve          puzzles from a pipe
  sudoku solve puzzles/ -o results.csv    a whole folder
  sudoku solve --watch puzzle.txt         watch the search as it goes
  sudoku solve --all ..34..12..43..21     every solution of a typed puzzle

Keys with --watch:
  + and -  faster and slower
  space    pause, or go on
  n        one step
  q        skip to the result")]
pub(crate) struct Solve {
    /// The method of search. All methods give the same answer to a puzzle that has one solution
    #[arg(long, value_enum, default_value_t = SolverName::Auto)]
    solver: SolverName,

    /// Stop at the first solution, without proving that it is the only one
    #[arg(long, conflicts_with_all = ["unique", "all"])]
    any: bool,

    /// Treat several solutions as a failure, and print none of them
    #[arg(long, conflicts_with = "all")]
    unique: bool,

    /// Print every solution, up to --limit. For grids up to 9x9, they are in ascending order
    #[arg(long)]
    all: bool,

    /// With --all, print at most this many solutions for each puzzle
    #[arg(long, value_name = "N", default_value = "1000", value_parser = flags::at_least_one::<NonZeroU64>, requires = "all")]
    limit: NonZeroU64,

    /// Show the backtracking search: as an animation at a terminal, and as a line for each step in a pipe
    #[arg(long, conflicts_with = "all")]
    watch: bool,

    #[arg(skip)]
    viewer: SearchViewer,

    #[arg(skip)]
    guesses: Mutex<Guesses>,

    /// The first puzzle that is not proper, in case it is the only puzzle.
    #[arg(skip)]
    first_improper: OnceLock<Entry>,

    #[command(flatten)]
    pub(super) common: CommonFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum SolverName {
    /// The fastest method for each puzzle
    Auto,
    /// Plain recursive backtracking, cell by cell
    Dfs,
    /// The same search as dfs, as a loop
    Iterative,
}

impl Solve {
    fn solver(&self) -> Solver {
        let engine = match self.solver {
            SolverName::Auto => Engine::Auto,
            SolverName::Dfs => Engine::Dfs,
            SolverName::Iterative => Engine::Iterative,
        };
        let work = &self.common.work;
        Solver::new()
            .engine(engine)
            .prove_unique(!self.any)
            .timeout(work.timeout)
            .threads(work.threads())
    }

    /// Runs a search, and prints a note if it is a reference search that takes a long time.
    fn with_slow_search_notice<T>(&self, search: impl FnOnce() -> T) -> T {
        if self.solver == SolverName::Auto || self.common.output.quiet {
            return search();
        }
        let note = "note: plain backtracking has spent two seconds on one puzzle; --solver auto is far faster\n";
        if_slow(SLOW_SEARCH_NOTICE_DELAY, || console::print_to_stderr(note), search)
    }

    fn solve_batch(&self, mut entries: &[&Entry], answers: &mut AnswerWriter) {
        let mut runs = self.solver().solve_in_runs(entries.iter().map(|entry| &entry.puzzle));
        while !entries.is_empty()
            && let Some(mut outcomes) = self.with_slow_search_notice(|| runs.next())
            && let Some(run_entries) = entries.split_off(..outcomes.len())
        {
            self.push_outcomes(run_entries, &mut outcomes, answers);
            answers.flush();
        }
    }

    fn push_outcomes(
        &self,
        entries: &[&Entry],
        outcomes: &mut [Outcome],
        answers: &mut AnswerWriter,
    ) {
        let mut next = 0;
        while next < entries.len() {
            let solutions = outcomes[next..].iter().map_while(|outcome| match outcome {
                Outcome::Solved(solution) => Some(solution),
                _ => None,
            });
            let lines = answers.push_solved_lines(solutions);
            if lines == 0 {
                let outcome = replace(&mut outcomes[next], Outcome::NoSolution);
                self.push_with_findings(
                    entries[next],
                    self.answer(entries[next], outcome),
                    answers,
                );
            }
            next += lines.max(1);
        }
    }

    /// Pushes the answer, with what `check` would find if the puzzle fails and is the only one in
    /// view. Where that is known only at the end of the run, `closing_note` adds the findings.
    fn push_with_findings(&self, entry: &Entry, mut answer: Answer, answers: &mut AnswerWriter) {
        let timeout = self.common.work.timeout;
        if answer.exit == Exit::Improper
            && answers.is_lone_grid()
            && let Some(findings) = typo::findings(entry, timeout)
        {
            answer = findings.into();
        } else if answer.status == Status::NoSolution && answers.is_terminal_input() {
            if let Some(notes) = typo::notes(entry, timeout) {
                answer.message = answer.message.map(|cause| format!("{cause}\n{notes}").into());
            }
        } else if matches!(answer.status, Status::NoSolution | Status::Multiple) {
            self.first_improper.get_or_init(|| entry.clone());
        }
        answers.push(&answer);
    }

    /// Passes each solution but the last to `emit` as it is found, and returns the last answer.
    fn list_solutions(&self, entry: &Entry, mut emit: impl FnMut(Answer)) -> Answer {
        // Each solution is held until the search finds another or ends, which decides its status
        // and message.
        let limit = self.limit.get();
        let mut last = None;
        let mut found = 0;
        let visit = |solution: &Grid| {
            found += 1;
            if found > limit {
                return ControlFlow::Break(());
            } else if let Some(earlier) = last.replace(solution.clone()) {
                emit(Answer::from_solution(Status::Multiple, earlier));
            }
            ControlFlow::Continue(())
        };
        match (
            self.with_slow_search_notice(|| self.solver().for_each_solution(&entry.puzzle, visit)),
            last,
        ) {
            (Ok(()), None) => self.answer(entry, Outcome::NoSolution),
            (Err(_), None) => self.answer(entry, Outcome::TimedOut),
            (Ok(()), Some(only)) if found == 1 => self.answer(entry, Outcome::Solved(only)),
            (Err(_), Some(first)) if found == 1 => self.answer(entry, Outcome::Unproved(first)),
            (Ok(()), Some(last)) if found <= limit => {
                Answer::from_solution(Status::Multiple, last).with_caveat(entry)
            }
            (Ok(()), Some(last)) => Answer::from_solution(Status::Multiple, last).with_message(
                MessageKind::Warning(Warning::MoreSolutions),
                format!(
                    "the puzzle has more than {}; raise --limit to see more",
                    plural(limit, "solution")
                ),
            ),
            (Err(_), Some(last)) => {
                Answer { exit: Exit::Error, ..Answer::from_solution(Status::Multiple, last) }
                    .with_message(MessageKind::Error(Status::Timeout), timeout_message(found))
            }
        }
    }

    #[inline(always)]
    fn answer(&self, entry: &Entry, outcome: Outcome) -> Answer {
        let answer = match outcome {
            Outcome::Solved(solution) => Answer::from_solution(Status::Solved, solution),
            // If the reader may have missed a rule or a digit, an arbitrary solution is unlikely to
            // be the intended one, so none is shown.
            Outcome::Multiple(_) if self.unique || entry.caveat().is_some() => {
                Answer::failure(Status::Multiple, MULTIPLE_ERROR)
            }
            Outcome::Multiple(solution) => Answer::from_solution(Status::Multiple, solution)
                .with_message(MessageKind::Warning(Warning::Multiple), MULTIPLE_WARNING),
            Outcome::Unproved(solution) => Answer::from_solution(Status::Unproved, solution)
                .with_message(MessageKind::Warning(Warning::Unproved), UNPROVED_WARNING),
            Outcome::NoSolution => {
                let commentary = Commentary::new(&entry.puzzle).alphabet(&entry.alphabet);
                Answer::failure(Status::NoSolution, commentary.no_solution())
            }
            _ => Answer::failure(Status::Timeout, TIMED_OUT),
        };
        answer.with_caveat(entry)
    }

    fn answer_each(&self, entries: &[&Entry], answers: &mut AnswerWriter) {
        if !self.all && !self.watch {
            return self.solve_batch(entries, answers);
        }
        for entry in entries {
            if self.watch {
                let outcome = self.viewer.solve(self.solver(), entry, &self.common.output);
                let outcome = outcome.unwrap_or_else(|error| abort::fail(&error));
                self.push_with_findings(entry, self.answer(entry, outcome), answers);
            } else {
                answers.start_list();
                let last = self.list_solutions(entry, |earlier| answers.push_list_item(&earlier));
                self.push_with_findings(entry, last, answers);
            }
            answers.flush();
        }
    }
}

impl Task for Solve {
    fn max_batch_size(&self) -> usize {
        if self.solver == SolverName::Auto && !self.watch { DEFAULT_MAX_BATCH_SIZE } else { 1 }
    }

    fn is_watched(&self) -> bool {
        self.watch
    }

    fn answer_all(&self, entries: &[&Entry], answers: &mut AnswerWriter) {
        let ((), guesses) = Guesses::during(|| self.answer_each(entries, answers));
        *lock(&self.guesses) += guesses;
    }

    fn statistics(&self, totals: &Totals) -> String {
        let Guesses { made, taken_back, .. } = *lock(&self.guesses);
        let mut text = if self.solver == SolverName::Auto && !self.watch {
            console::instruction_set_in_use()
        } else {
            ", by plain backtracking".into()
        };
        text += &format!(
            "; {made} {}, {taken_back} taken back",
            if made == 1 { "guess" } else { "guesses" }
        );
        if made > 0 && made == taken_back && totals.with_status(Status::Solved) > 0 {
            text += " (even the right ones are undone, to look for a second solution, unless you add --any)";
        }
        text
    }

    fn closing_note(&self, totals: &Totals) -> Option<String> {
        let entry = self.first_improper.get()?;
        if totals.puzzles() != 1 || self.common.output.quiet {
            None
        } else if totals.with_status(Status::NoSolution) > 0 {
            typo::notes(entry, self.common.work.timeout)
        } else {
            (!self.all).then(|| {
                "note: `sudoku check` shows the cells in which the solutions differ".into()
            })
        }
    }
}
