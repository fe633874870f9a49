//! `solve --watch` in a pipe, and the guesses in `--stats`.

use crate::support::*;
use crate::{Run, Scratch, piped, run};

/// The numbers of guesses made and taken back, as `--stats` reports them.
fn guesses(run: &Run) -> (usize, usize) {
    let mut words = run.err.rsplit("; ").next().unwrap().split(' ');
    (words.next().unwrap().parse().unwrap(), words.nth(1).unwrap().parse().unwrap())
}

/// Applies the steps to a puzzle, and returns the grid. Checks that a digit is written only in an
/// empty cell, and that only a guess is erased.
fn replay(puzzle: &str, steps: &[&str]) -> String {
    let size = puzzle.len().isqrt();
    let mut grid = puzzle.as_bytes().to_vec();
    for step in steps {
        let &[b'r', row, b'c', column, b'=', symbol] = step.as_bytes() else { panic!("{step}") };
        let cell = usize::from(row - b'1') * size + usize::from(column - b'1');
        assert!(
            puzzle.as_bytes()[cell] == b'.' && (grid[cell] == b'.') != (symbol == b'.'),
            "{step}"
        );
        grid[cell] = symbol;
    }
    String::from_utf8(grid).unwrap()
}

#[test]
fn replaying_the_steps_gives_the_solution_and_stats_counts_them() {
    let watched = piped("solve --watch --any --stats", INKALA);
    let lines = watched.lines();
    let (result, steps) = lines.split_last().unwrap();
    assert_eq!([&replay(INKALA, steps), *result], [INKALA_SOLVED; 2]);
    let erased = steps.iter().filter(|step| step.ends_with('.')).count();
    assert_eq!(guesses(&watched), (steps.len() - erased, erased));
    for solver in ["dfs", "iterative"] {
        assert_eq!(
            guesses(&piped(&format!("solve --any --stats --solver {solver}"), INKALA)),
            guesses(&watched)
        );
    }
}

#[test]
fn the_proof_takes_back_every_guess_and_each_result_follows_its_own_steps() {
    let puzzles = ["...3..4114..3...", "11..............", ".3.2..4..1..3.2."];
    let watched = piped("solve --watch --box 2x2", puzzles.join("\n"));
    let plain = piped("solve --box 2x2", puzzles.join("\n"));
    let lines = watched.lines();
    let parts: Vec<_> = lines.split_inclusive(|line| !line.contains('=')).collect();
    assert_eq!((parts.len(), watched.status), (3, 1));
    for ((part, puzzle), expected) in parts.into_iter().zip(puzzles).zip(plain.lines()) {
        let (result, steps) = part.split_last().unwrap();
        assert_eq!([&replay(puzzle, steps), *result], [puzzle, expected]);
    }
}

#[test]
fn the_default_engine_guesses_only_where_it_must() {
    assert_eq!(guesses(&piped("solve --stats", with_cell(WING_SOLVED, 0, '.'))), (0, 0));
    let empty_6x6 = ".".repeat(36);
    for (rules, puzzle) in [("classic", INKALA), ("classic", &empty_6x6), ("diagonal", &empty_6x6)]
    {
        let (made, taken_back) = guesses(&run(&format!("solve --stats --rules {rules} {puzzle}")));
        assert!((1..5000).contains(&made) && taken_back <= made, "{rules}: {made}, {taken_back}");
    }
}

#[test]
fn the_steps_stay_out_of_a_file_and_of_a_picture() {
    let scratch = Scratch::new();
    assert!(
        scratch
            .run(&format!("solve --watch {WING} -o out"))
            .assert_quiet(0)
            .out
            .starts_with("r1c2=2\n")
    );
    assert_eq!(scratch.read("out").trim(), WING_SOLVED);
    for format in ["json", "csv", "svg"] {
        let watched = piped(&format!("solve --watch -f {format}"), WING);
        assert_eq!(
            watched.assert(0, "r1c2=2\n").out,
            piped(&format!("solve -f {format}"), WING).out
        );
    }
}

#[cfg(unix)]
#[test]
fn closing_the_output_pipe_ends_a_long_search_quietly() {
    let line = format!("sudoku solve --watch {SPARSE} | head -1");
    assert_eq!(Scratch::new().shell(&line).assert_quiet(0).lines().len(), 1);
}
