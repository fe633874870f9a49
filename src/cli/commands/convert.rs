//! `sudoku convert`.

use std::hash::{BuildHasher, RandomState};

use clap::Args;
use sudoku::logic::{Analyst, Band, Rating};
use sudoku::parser::{Entry, ReadOptions};
use sudoku::printer::{Commentary, Figure};
use sudoku::solver::{self, Outcome, Solver};
use sudoku::{Alphabet, Digit, Puzzle, Shape};

use super::progress::with_placed_digits;
use super::steps;
use crate::cli::answer::{Answer, TIMED_OUT, View};
use crate::cli::answer_writer::AnswerWriter;
use crate::cli::fields;
use crate::cli::flags::CommonFlags;
use crate::cli::run::{DEFAULT_MAX_BATCH_SIZE, Task};
use crate::cli::status::{MessageKind, Status, Totals, Warning};

const NOT_CLASSIC: &str = "only a classic 9x9 without pencil marks has a canonical form; convert this puzzle without --canonical";
const NOT_NUMERIC: &str =
    "only a grid of the digits 1 to 9 can have pencil marks; convert this one without --marks";
const NOT_9X9: &str =
    "only a single 9x9 grid can have pencil marks; convert this one without --marks";

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku convert export.csv -f line            see what is in a file
  sudoku convert puzzles.txt -o book.pdf       make pages to print
  sudoku convert puzzle.txt --marks            fill in the pencil marks
  sudoku convert --proper --distinct puzzles/  clean up a collection")]
pub(crate) struct Convert {
    /// Explain how each part of the input was read, or why it was skipped
    #[arg(long)]
    why: bool,

    /// Keep only the puzzles that have exactly one solution
    #[arg(long)]
    proper: bool,

    /// Remove every given digit that is not needed for a unique solution, trying them in reading order
    #[arg(long)]
    minimal: bool,

    /// Write each puzzle in a standard form (minlex), which is the same for all its rearranged and relabelled copies (classic 9x9 only)
    #[arg(long)]
    canonical: bool,

    /// Leave out each puzzle that is a copy of an earlier one. For a classic 9x9, a rearranged or relabelled copy counts too
    #[arg(long)]
    distinct: bool,

    /// Add each puzzle's solution. In a PDF, the solutions are at the back
    #[arg(long)]
    with_solutions: bool,

    /// Write the candidates of each empty cell as pencil marks: the digits that are not yet in its row, column or box (9x9 only)
    #[arg(long)]
    marks: bool,

    /// The keys of two hashes, which together tell puzzles apart.
    #[arg(skip)]
    keys: [RandomState; 2],

    #[command(flatten)]
    pub(super) common: CommonFlags,
}

impl Task for Convert {
    fn field_names(&self) -> fields::FieldNames {
        fields::CONVERT
    }

    fn writes_puzzles(&self) -> bool {
        true
    }

    fn lists_invalid(&self) -> bool {
        !self.proper
    }

    fn read_options(&self, options: ReadOptions) -> ReadOptions {
        options.explain(self.why).await_progress(true)
    }

    fn max_batch_size(&self) -> usize {
        if self.minimal { 64 } else { DEFAULT_MAX_BATCH_SIZE }
    }

    fn answer_all(&self, entries: &[&Entry], answers: &mut AnswerWriter) {
        let needs_proof = self.proper || self.minimal || self.with_solutions;
        if !needs_proof && !self.canonical && !self.distinct && !self.marks {
            for entry in entries {
                answers.push(&unchanged_answer(entry));
            }
            return;
        }
        let to_solve = entries.iter().map(|entry| &entry.puzzle).filter(|_| needs_proof);
        let mut outcomes = self.solver().solve_batch(to_solve).into_iter();
        for entry in entries {
            match self.transform(entry, outcomes.next()) {
                Ok(result) => self.push_transformed(entry, result, answers),
                Err(answer) if self.proper => {
                    answers.push(&Answer { view: View::Hidden, ..*answer })
                }
                Err(answer) => answers.push(&answer),
            }
        }
    }

    fn summary(&self, totals: &Totals) -> Option<String> {
        (totals.with_status(Status::Improper) + totals.with_status(Status::Duplicate) > 0)
            .then(String::new)
    }
}

impl Convert {
    fn solver(&self) -> Solver {
        Solver::new().timeout(self.common.work.timeout)
    }

    /// Applies the flags to an entry, and returns the resulting puzzle with its answer. The error
    /// is the answer for an entry that yields no puzzle.
    fn transform(
        &self,
        entry: &Entry,
        outcome: Option<Outcome>,
    ) -> Result<(Puzzle, Answer), Box<Answer>> {
        let timed_out = || Box::new(Answer::failure(Status::Timeout, TIMED_OUT));
        let (is_improper, mut solution) = match outcome {
            None => (false, None),
            Some(Outcome::Solved(solution)) => (false, Some(solution)),
            Some(Outcome::NoSolution) if self.with_solutions && !self.proper => {
                let cause = Commentary::new(&entry.puzzle).alphabet(&entry.alphabet).no_solution();
                return Err(Answer::failure(Status::NoSolution, cause).with_caveat(entry).into());
            }
            Some(Outcome::Multiple(_) | Outcome::NoSolution) => (true, None),
            Some(_) => return Err(timed_out()),
        };
        if is_improper && self.proper {
            return Err(Answer::new(Status::Improper, View::Hidden).into());
        }
        let mut puzzle = entry.puzzle.clone();
        if self.minimal && !is_improper {
            puzzle = solver::minimise(&puzzle, self.common.work.timeout)
                .ok()
                .flatten()
                .ok_or_else(timed_out)?;
        }
        if self.canonical {
            puzzle =
                canonical(&puzzle).ok_or_else(|| Answer::failure(Status::Invalid, NOT_CLASSIC))?;
            let solve_again = |_| self.solver().solve(&puzzle).solution().cloned();
            solution = solution.filter(|_| self.with_solutions).and_then(solve_again);
        }
        // A player's progress is dropped if the puzzle has changed, since it no longer applies.
        let mut answer = if puzzle == entry.puzzle {
            unchanged_answer(entry)
        } else {
            Answer::new(Status::Read, View::Figure)
        };
        if self.marks {
            puzzle = self.grid_to_mark(entry, puzzle)?;
        }
        if self.with_solutions {
            answer.solution = solution;
            answer.view = View::BookPuzzle(Box::new(grade));
        }
        if is_improper {
            answer =
                answer.with_message(MessageKind::Warning(Warning::Improper), self.not_proper());
        }
        Ok((puzzle, answer))
    }

    /// The grid whose candidates `--marks` writes: the puzzle, with any digits that a player has
    /// placed. Fails if the marks could not be read back.
    fn grid_to_mark(&self, entry: &Entry, puzzle: Puzzle) -> Result<Puzzle, Box<Answer>> {
        let is_numeric = |digit: Digit| entry.alphabet.symbol(digit) == digit.to_string();
        if !puzzle.shape().has_same_cells(Shape::CLASSIC) {
            return Err(Answer::failure(Status::Invalid, NOT_9X9).into());
        } else if !self.canonical && !puzzle.shape().digits().iter().all(is_numeric) {
            return Err(Answer::failure(Status::Invalid, NOT_NUMERIC).into());
        }
        // Beside a solution, a player's wrong digit would look like a given.
        let keeps_progress = puzzle == entry.puzzle && !self.with_solutions;
        Ok(match entry.progress().filter(|_| keeps_progress) {
            Some(progress) => with_placed_digits(&puzzle, progress),
            None => puzzle,
        })
    }

    /// The warning for a puzzle that `--minimal` or `--with-solutions` cannot be applied to.
    fn not_proper(&self) -> String {
        let consequence = match (self.minimal, self.with_solutions) {
            (true, true) => "no digit was removed and no solution was added",
            (true, false) => "no digit was removed",
            (false, _) => "no solution was added",
        };
        format!(
            "the puzzle does not have exactly one solution, so {consequence}; add --proper to leave out such puzzles"
        )
    }

    fn push_transformed(
        &self,
        entry: &Entry,
        (puzzle, answer): (Puzzle, Answer),
        answers: &mut AnswerWriter,
    ) {
        if self.distinct {
            let canonical_form = if self.canonical { None } else { canonical(&puzzle) };
            answers.deduplicate_next(
                self.keys
                    .each_ref()
                    .map(|key| key.hash_one(canonical_form.as_ref().unwrap_or(&puzzle))),
            );
        }
        let alphabet = if self.canonical { &Alphabet::default() } else { &entry.alphabet };
        let puzzle = if self.marks { puzzle.with_house_candidates() } else { puzzle };
        answers.push_for_puzzle(&puzzle, alphabet, &answer);
    }
}

fn grade(puzzle: &Puzzle) -> Option<String> {
    // Higher ratings need nested chains, which can take minutes to find.
    const MAX_QUICK_RATING: Rating = Rating::from_tenths(94);
    let difficulty = Analyst::new().rate_up_to(puzzle, MAX_QUICK_RATING).ok()?;
    Some(
        difficulty
            .map_or(Band::Diabolical.to_string(), |difficulty| steps::grade(difficulty.rating)),
    )
}

fn canonical(puzzle: &Puzzle) -> Option<Puzzle> {
    let is_classic = puzzle.rules().is_empty() && !puzzle.has_marks();
    if !is_classic {
        return None;
    }
    puzzle.givens().canonical().map(Puzzle::from)
}

/// The answer for a puzzle that is written as it was read, with the player's progress if it has
/// any.
#[inline]
fn unchanged_answer(entry: &Entry) -> Answer {
    let answer = Answer::new(Status::Read, View::Figure);
    let Some(progress) = entry.progress() else { return answer };
    let line = Figure::new(progress).alphabet(&entry.alphabet).to_string();
    answer.with_fields(move || vec![("progress", line.as_str().into())])
}
