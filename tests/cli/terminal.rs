//! What a person sees at a terminal, tested through a pseudo-terminal.

#![cfg(target_os = "linux")]

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use rand::seq::SliceRandom;
use sudoku::solver::{Outcome, Solver};
use sudoku::{DigitSet, Puzzle};

use crate::pty::Terminal;
use crate::support::*;
use crate::{Scratch, run};

const END_OF_INPUT: &str = "\x04";

/// Runs `sudoku` at a terminal and types `typed`. Returns the exit status and everything that the
/// screen showed, including the echo of the typed text.
fn at_terminal(scratch: &Scratch, arguments: &str, typed: &str) -> (i32, String) {
    let (status, screen) = Terminal::start(scratch, arguments).press(typed).finish();
    (status.code().unwrap(), screen)
}

#[test]
fn a_single_puzzle_gets_a_drawn_grid_in_colour_and_a_list_gets_lines() {
    let scratch = Scratch::new().with("one", WING).with("two", format!("{WING}\n{INKALA}"));
    let (_, screen) = at_terminal(&scratch, "solve one", "");
    assert!(screen.contains('┌') && screen.contains("\x1b["), "{screen}");
    assert!(!at_terminal(&scratch, "solve one --color never", "").1.contains('\x1b'));
    assert_eq!(
        at_terminal(&scratch, "solve two", "").1,
        format!("{WING_SOLVED}\n{INKALA_SOLVED}\n")
    );
}

#[test]
fn a_typed_grid_is_prompted_for_and_answered() {
    let typed = format!("{}\n{END_OF_INPUT}", rows(WING).join("\n"));
    let (status, screen) = at_terminal(&Scratch::new(), "solve -f line", &typed);
    assert!(
        status == 0 && screen.contains("Type or paste") && screen.contains(WING_SOLVED),
        "{screen}"
    );
}

#[cfg(feature = "pdf")]
#[test]
fn the_solution_of_a_picture_comes_after_what_was_read() {
    let scratch =
        Scratch::new().with("shot", crate::picture_builder::Page::from_puzzle(WING).png());
    let (_, screen) = at_terminal(&scratch, "solve shot --color never", "");
    let cells: String =
        screen.chars().filter(|&symbol| symbol.is_ascii_digit() || symbol == '.').collect();
    assert_eq!(cells, [WING, WING_SOLVED].concat());
}

#[test]
fn errors_stop_after_twenty_only_on_a_terminal() {
    let scratch = Scratch::new().with("bad", format!("{WING}\n{}\n", &WING[1..]).repeat(50));
    let (status, screen) = at_terminal(&scratch, "solve -q bad", "");
    assert_eq!((status, screen.matches(": invalid: ").count()), (2, 20));
    assert!(screen.contains("20 of 50 errors were shown"), "{screen}");
    assert_eq!(scratch.run("solve bad").err.matches(": invalid: ").count(), 50);
}

#[test]
fn a_long_run_shows_its_progress_and_erases_it_before_the_result() {
    let endless = format!("count --limit {} --timeout 2 {}", u64::MAX, ".".repeat(81));
    let (status, screen) = at_terminal(&Scratch::new(), &endless, "");
    let [.., progress, blanks, result] = screen.split('\r').collect::<Vec<_>>()[..] else {
        panic!("{screen:?}")
    };
    assert!(
        status == 2 && progress.contains("working for") && result.contains("timeout"),
        "{screen:?}"
    );
    assert_eq!(blanks, " ".repeat(progress.len()));
}

#[test]
fn a_pdf_is_not_written_to_a_terminal() {
    let (status, screen) = at_terminal(&Scratch::new(), &format!("solve {WING} -f pdf"), "");
    assert!(status == 2 && screen.contains("name a file with -o"), "{screen}");
}

#[test]
fn a_usage_error_spells_out_escape_codes() {
    for arguments in ["solve -f \x1b[2J", "solve --\x1b[2J", "\x1b[2J", "solve --box \x1b[2J"] {
        let (status, screen) = at_terminal(&Scratch::new(), arguments, "");
        assert!(status == 2 && !screen.contains("\x1b[2J"), "{screen:?}");
        run(arguments).assert(2, "\\u{1b}[2J");
    }
}

#[test]
fn a_bad_row_is_named_at_once_and_only_it_is_typed_again() {
    let scratch = Scratch::new();
    let rows = rows(WING);
    let mut terminal = Terminal::start(&scratch, "solve -f line");
    terminal.press(&format!("{}\n{}\n{}\n", rows[0], rows[1], &rows[2][1..]));
    assert!(terminal.expect("Type row 3 again").contains("it has 8 cells"));
    assert!(terminal.press("5.5......\n").expect("Type row 3 again").contains("both 5"));
    terminal.press(&(rows[2..].join("\n") + "\n")).expect(WING_SOLVED);
    assert!(terminal.press(END_OF_INPUT).finish().0.success());
}

#[test]
fn the_unfinished_last_line_of_a_paste_is_not_taken_as_a_retyped_row() {
    let scratch = Scratch::new();
    let mut pasted = rows(WING);
    let good = std::mem::replace(&mut pasted[3], "1234567");
    let mut terminal = Terminal::start(&scratch, "solve -f line");
    // The answer to a first puzzle shows that the terminal is being read.
    terminal.press(&format!("{INKALA}\n")).expect(INKALA_SOLVED);
    terminal.press(&pasted.join("\n"));
    std::thread::sleep(std::time::Duration::from_millis(300));
    terminal.press("\n").expect("Type row 4 again");
    terminal.press(&format!("{good}\n")).expect(WING_SOLVED);
}

#[test]
fn a_pasted_grid_with_several_bad_rows_has_them_all_named() {
    let scratch = Scratch::new();
    let mut rows = rows(WING);
    (rows[1], rows[4], rows[7]) = (".41..6..", ".18k.7...", ".86..5....");
    let mut terminal = Terminal::start(&scratch, "solve -f line");
    let screen = terminal.press(&(rows.join("\n") + "\n")).expect(":8:10: invalid: ");
    assert!(screen.contains(":2:9: invalid: ") && screen.contains(":5:4: invalid: "), "{screen}");
}

#[test]
fn a_pasted_jigsaw_is_read_with_its_regions() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::start(&scratch, "solve -f json");
    let screen = terminal.press(&format!("{JIGSAW}\n")).expect("\"message\"");
    assert!(screen.contains("\"status\":\"solved\"") && !screen.contains("again"), "{screen}");
}

#[test]
fn the_typo_in_a_typed_puzzle_is_named_before_the_input_ends() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::start(&scratch, "solve");
    terminal.press(&(with_cell(WING, 8, '6') + "\n")).expect("the 6 in r1c9 should be 4");
    let (status, rest) = terminal.press(END_OF_INPUT).finish();
    assert!(status.code() == Some(1) && !rest.contains("r1c9"), "{rest}");
}

#[test]
fn keys_ask_for_more_of_a_hint_or_for_its_next_step() {
    let scratch = Scratch::new();
    let mut terminal =
        Terminal::start(&scratch, &format!("hint -q --level 1 --color never {INKALA}"));
    let mut after = |keys: &str| terminal.press(keys).expect("[q] quit");
    let first = after("");
    assert!(
        first.starts_with("1. Look at")
            && first.contains("more steps follow")
            && !first.contains("Technique")
    );
    assert!(after(" ").contains("Technique: "));
    let whole = after(" ");
    assert!(whole.contains("remove 3 from r1c4") && whole.lines().count() < 24, "{whole}");
    assert!(!after("n").contains("That gives"));
    let skipped = after("n");
    assert!(
        skipped.contains("That gives: remove") && skipped.contains("\n3. Look at"),
        "{skipped}"
    );
    let (status, rest) = terminal.press("q").finish();
    assert!(status.success() && rest.ends_with("more steps follow.\n"), "{rest}");
}

#[test]
fn a_whole_hint_fits_the_window_and_one_that_is_short_waits_for_no_key() {
    let scratch = Scratch::new();
    let (status, screen) =
        at_terminal(&scratch, &format!("hint -q --color never {INKALA}"), &" ".repeat(1000));
    let lines: Vec<&str> = screen
        .split(['\n', '\r'])
        .map(|line| line.trim_start_matches("\x1b[K").trim_start())
        .collect();
    assert!(status == 0 && lines.len() > 1000 && screen.contains(" single ("));
    assert!(lines.iter().all(|line| line.chars().count() <= 80));
    let short = at_terminal(&scratch, &format!("hint {WING}"), "").1;
    assert!(short.starts_with("1. Hidden single") && !short.contains("quit"), "{short}");
}

#[test]
fn a_watched_search_can_be_paused_stepped_and_sped_up() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::start(&scratch, &format!("solve --watch -f line {INKALA}"));
    terminal.expect("r1c2=1; 1 written, 0 taken back; 32 steps/s");
    let steps = |screen: String| -> u64 {
        let counts = screen.rsplit("; ").nth(1).unwrap().split(' ');
        counts.filter_map(|word| word.parse::<u64>().ok()).sum()
    };
    let paused_at = steps(terminal.press(" ").expect("steps/s, paused"));
    assert_eq!(steps(terminal.press(&"-".repeat(24)).expect("; 1 steps/s, paused")), paused_at);
    terminal.press("+").expect("; 2 steps/s, paused");
    assert_eq!(steps(terminal.press("n").expect("; 2 steps/s, paused")), paused_at + 1);
    let (status, rest) = terminal.press(&"+".repeat(24)).press(" ").finish();
    assert!(status.success() && rest.contains("looking for a second"), "{rest}");
    assert!(rest.ends_with(&format!("\x1b[?1049l{INKALA_SOLVED}\n")));
}

#[test]
fn a_watched_search_restores_the_screen_when_it_is_quit_or_interrupted() {
    let scratch = Scratch::new();
    let arguments = format!("solve --watch -f line {INKALA}");
    let (status, screen) = at_terminal(&scratch, &arguments, "q");
    assert!(status == 0 && screen.ends_with(&format!("\x1b[?1049l{INKALA_SOLVED}\n")), "{screen}");
    let mut terminal = Terminal::start(&scratch, &arguments);
    terminal.expect("steps/s");
    kill(Pid::from_raw(terminal.child.id() as i32), Signal::SIGTERM).unwrap();
    let (status, rest) = terminal.finish();
    assert!(!status.success() && rest.contains("\x1b[?25h\x1b[?1049l"), "{rest}");
}

#[test]
fn no_arguments_at_a_terminal_give_the_help() {
    let (status, screen) = at_terminal(&Scratch::new(), "", "");
    assert!(status == 2 && screen.contains("Writing a puzzle"), "{screen}");
}

#[test]
fn a_few_files_get_named_grids_and_many_get_lines_that_fit() {
    let folder = |files| {
        let add = |scratch: Scratch, number| scratch.with(format!("week/{number}.txt"), WING);
        (1..=files).fold(Scratch::new().with("week/0-notes.txt", "Hello"), add)
    };
    for (files, arguments) in [(7, "solve week"), (7, "check week"), (8, "solve week -f grid")] {
        let (_, screen) = at_terminal(&folder(files), arguments, "");
        assert_eq!([screen.matches("# week/").count(), screen.matches('┌').count()], [files; 2]);
    }
    for (command, result) in [("solve", WING_SOLVED), ("rate", WING), ("check", "proper")] {
        let (_, screen) = at_terminal(&folder(8), &format!("{command} week"), "");
        assert!(screen.lines().all(|line| line.len() <= 80), "{screen}");
        let joined: String = screen.split_whitespace().collect();
        assert!((1..=8).all(|file| joined.contains(&format!("week/{file}.txt:1{result}"))));
    }
}

#[test]
fn a_lone_puzzle_that_fails_is_shown_with_its_suspects_marked() {
    let mistyped = with_cell(&with_cell(WING, 14, '.'), 15, '6');
    let scratch = Scratch::new().with("one", &mistyped);
    let typed = format!("{mistyped}\n{END_OF_INPUT}");
    for (arguments, typed) in [("one --color never", ""), ("solve --color never", &typed)] {
        let (status, screen) = at_terminal(&scratch, arguments, typed);
        assert!(status == 1 && screen.contains("? │ *6"), "{screen}");
        assert_eq!(screen.matches("belongs in r2c6").count(), 1);
    }
    assert_eq!(scratch.run("one").assert(1, "belongs in r2c6").out, "no-solution\n");
}

/// A puzzle with no givens and as many pencil marks as one solution allows. Its first hint takes
/// many nested chains.
fn slow_puzzle() -> String {
    let mut puzzle: Puzzle = INKALA_SOLVED.parse().unwrap();
    let shape = puzzle.shape();
    let marks_of = |cell| shape.digits().iter().map(move |digit| (cell, digit));
    let mut marks = Vec::from_iter(shape.cells().flat_map(marks_of));
    marks.shuffle(&mut seeded_random(0));
    for (widened, digit) in marks {
        let marks = |cell| {
            puzzle.allowed(cell) | if cell == widened { digit.into() } else { DigitSet::EMPTY }
        };
        let wider = Puzzle::from_marks(marks);
        if let Outcome::Solved(_) = Solver::new().solve(&wider) {
            puzzle = wider;
        }
    }
    puzzle.to_string()
}

#[test]
fn a_slow_hint_shows_its_first_step_and_its_progress() {
    let scratch = Scratch::new().with("slow", slow_puzzle());
    let mut terminal = Terminal::start(&scratch, "hint slow --level 1");
    terminal.expect("the next digit is hard to find");
    terminal.expect("Look at");
    terminal.expect(" found");
    terminal.child.kill().unwrap();
}
