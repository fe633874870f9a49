//! `solve`, `count` and `convert`: answers, statuses and formats.

use serde_json::json;

use crate::support::*;
use crate::{Scratch, piped, run};

#[test]
fn a_puzzle_comes_from_an_argument_a_pipe_or_a_file() {
    let scratch = Scratch::new().with("one.txt", WING);
    for result in [
        run(&format!("solve {WING}")),
        run(&format!("solve -{}", WING[1..].replace('.', "-"))),
        piped("solve -", WING),
        scratch.run("solve one.txt"),
    ] {
        assert_eq!((result.status, result.lines().len()), (0, 1), "{result:?}");
        assert!(is_solution(result.lines()[0], &with_cell(WING, 0, '.')));
    }
    scratch.run("solve none.txt").assert(2, "none.txt: No such file");
    piped("solve", "hello").assert(2, "no puzzle found");
}

#[test]
fn all_solvers_and_thread_counts_print_the_same() {
    let input = assorted_puzzles(9, 400, &mut seeded_random(1)).join("\n");
    let reference = piped("solve --solver dfs -f json -j1", &input);
    reference.assert(1, "warnings about several solutions");
    for flags in ["--solver iterative", "-j1", "-j2", "-j8"] {
        assert_eq!(piped(&format!("solve -f json {flags}"), &input), reference, "{flags}");
    }
}

#[test]
fn each_status_has_its_word_and_the_run_exits_with_the_highest_code() {
    let smallest = solutions(SIX_SOLUTIONS, 6).into_iter().min().unwrap();
    let blocked = format!("{}912345678.", ".".repeat(71));
    let cases = [
        ("solve", SIX_SOLUTIONS, &*smallest, 0, "warning: the puzzle has multiple solutions"),
        ("solve --unique", SIX_SOLUTIONS, "multiple", 1, "sudoku check"),
        ("solve", &clashing_puzzle(), "no-solution", 1, "r1c1 and r1c2"),
        ("solve --solver dfs", &clashing_puzzle(), "no-solution", 1, "any one of r1c1, r1c2"),
        (
            "solve",
            ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6..",
            "no-solution",
            1,
            "r1c2 and r1c3",
        ),
        ("solve --unique", SPARSE, "multiple", 1, "several solutions"),
        ("solve", &WING[1..], "invalid", 2, "<stdin>:1:81: invalid"),
        ("solve --solver iterative --timeout 0.05", &blocked, "timeout", 2, "--timeout"),
    ];
    for (arguments, input, line, status, message) in cases {
        assert_eq!(piped(arguments, input).assert(status, message).lines(), [line]);
    }
    let mixed = piped("solve", format!("{}\n{}\n{WING}\n", &WING[1..], clashing_puzzle()));
    assert_eq!(
        mixed.assert(2, "<stdin>:2: no-solution").lines(),
        ["invalid", "no-solution", WING_SOLVED]
    );
}

#[test]
fn a_full_grid_solves_to_itself_is_complete_and_has_a_rating_of_zero() {
    let full = "123456789457189236689237145214573698376918452598624371731892564842365917965741823";
    assert_eq!(piped("solve", full).assert_quiet(0).lines(), [full]);
    assert!(piped("check", full).assert_quiet(0).out.starts_with("complete\t"));
    assert_eq!(piped("rate", full).lines(), [format!("{full}\t0.0\teasy\tnone")]);
}

#[test]
fn a_solution_found_before_time_runs_out_is_printed_as_unproved() {
    // The first mark of each cell is right, so the solution is found before the clock is read.
    let marks = |digit: char| ('1'..='9').map(move |mark| if mark >= digit { mark } else { '.' });
    let puzzle: String = WING_SOLVED.chars().flat_map(marks).collect();
    assert_eq!(
        piped("solve --solver dfs --timeout 0.000000001", puzzle).assert(2, "unproved").lines(),
        [WING_SOLVED]
    );
}

#[test]
fn a_single_puzzle_without_a_solution_has_its_typo_named() {
    let mistyped = with_cell(WING, 8, '6');
    let single = piped("solve", &mistyped);
    assert_eq!(single.assert(1, "the 6 in r1c9 should be 4").lines(), ["no-solution"]);
    for other in [piped("solve", format!("{mistyped}\n{WING}")), piped("solve -q", &mistyped)] {
        assert!(!other.assert(1, "no-solution").err.contains("r1c9"));
    }
}

#[test]
fn the_any_flag_skips_the_proof_of_uniqueness() {
    let result = piped("solve --any", SPARSE);
    assert!(is_solution(result.assert_quiet(0).lines()[0], SPARSE));
}

#[test]
fn slow_backtracking_suggests_the_default_solver() {
    piped("solve --solver dfs --timeout 3", format!("{}912345678.", ".".repeat(71)))
        .assert(2, "--solver auto");
}

#[test]
fn bad_input_is_shown_with_a_marker() {
    let result = piped("solve", with_cell(WING, 4, 'O'));
    assert!(
        result.err.ends_with(&format!("\n    {}\n        ^\n", with_cell(WING, 4, 'O'))),
        "{}",
        result.err
    );
}

#[test]
fn the_all_flag_lists_solutions_in_order_and_says_if_there_are_more() {
    let mut six = solutions(SIX_SOLUTIONS, 7);
    six.sort();
    let result = piped("solve --all --limit 6", format!("{SIX_SOLUTIONS}\n{WING}\n"));
    assert_eq!(
        (result.out, result.err),
        (format!("{}\n\n{WING_SOLVED}\n", six.join("\n")), String::new())
    );
    assert_eq!(
        piped("solve --all --limit 5", SIX_SOLUTIONS).assert(0, "more than 5").lines(),
        six[..5]
    );
    // This is more than a page of output, so it is written in parts.
    let many = piped("solve --all --limit 20000 -j2", format!("{0}\n{0}\n", ".".repeat(81)));
    assert!(many.lines()[..20000].is_sorted() && many.lines()[..20000] == many.lines()[20001..]);
}

#[test]
fn count_succeeds_with_any_number_of_solutions() {
    let input = format!("{}\n{WING}\n{SIX_SOLUTIONS}\n{}\n", clashing_puzzle(), ".".repeat(16));
    assert_eq!(piped("count", &input).assert_quiet(0).lines(), ["0", "1", "6", "288"]);
    assert_eq!(piped("count --limit 2", &input).lines(), ["0", "1", "2+", "2+"]);
    let record = &piped("count --limit 5 -f json", SIX_SOLUTIONS).json()[0];
    assert_eq!((&record["count"], &record["limit_reached"]), (&json!(5), &json!(true)));
}

#[test]
fn json_and_csv_have_the_documented_fields() {
    let json = piped("solve -f json", format!("\n{WING}\n"));
    let expected = format!(
        r#"{{"source":"<stdin>","line":2,"puzzle":"{WING}","status":"solved","solution":"{WING_SOLVED}","message":null}}"#
    );
    assert_eq!(json.lines(), [expected]);
    let csv = Scratch::new().with("=a,b.txt", WING).run("solve -f csv =a,b.txt");
    assert_eq!(
        csv.lines(),
        [
            "source,line,puzzle,status,solution,message",
            &format!("\"'=a,b.txt\",1,{WING},solved,{WING_SOLVED},")
        ]
    );
}

#[test]
fn the_auto_format_prints_a_line_for_a_line_and_a_grid_for_a_grid() {
    let result = piped("solve", format!("{WING}\n{}\n\n{WING}\n", rows(WING).join("\n")));
    assert_eq!(
        result.lines()[..4],
        [WING_SOLVED, "", "+-------+-------+-------+", "| 7 6 3 | 9 1 2 | 5 8 4 |"]
    );
    assert_eq!(result.lines()[15..], ["", WING_SOLVED]);
    assert_eq!(piped("solve --with-source", WING).lines(), [format!("{WING_SOLVED}\t<stdin>:1")]);
}

#[test]
fn every_text_format_reads_back() {
    let marks = format!("12.......{}", "123456789".repeat(80));
    let large =
        with_random_blanks(&full_grid(16, &mut seeded_random(1)), 0.5, &mut seeded_random(2));
    let puzzles = [
        WING,
        "...3..4114..3...",
        &marks,
        WING_SOLVED,
        &large,
        "..3...4.....2..3.5.....1.6.5.45...1.",
    ];
    for format in [
        "line",
        "grid",
        "plain",
        "json",
        "csv",
        "grid --color always",
        "line --with-source",
        "plain --with-source",
    ] {
        let printed = piped(&format!("convert -f {format}"), puzzles.join("\n"));
        assert_eq!(
            piped("convert -f line", &printed.out).assert_quiet(0).lines(),
            puzzles,
            "{format}"
        );
    }
    for command in [
        "solve -f json",
        "solve -f csv",
        "check -f csv",
        "check -f json",
        "rate",
        "rate -f csv",
        "explain -f json",
        "explain -f csv",
    ] {
        assert_eq!(
            piped("convert -f line", piped(command, WING).out).assert_quiet(0).lines(),
            [WING],
            "{command}"
        );
    }
}

#[test]
fn colour_is_used_only_when_asked_for_in_a_pipe() {
    assert!(!piped("solve -f grid", WING).out.contains('\x1b'));
    assert!(piped("solve -f grid --color always", WING).out.contains("\x1b[1m7\x1b[0m \x1b[36m6"));
}

#[test]
fn warnings_stop_after_twenty_and_quiet_prints_only_errors() {
    let input = format!("{SIX_SOLUTIONS}\n").repeat(50) + &clashing_puzzle();
    let result = piped("solve", &input);
    assert_eq!(result.assert(1, "20 of 50 warnings").err.matches("warning:").count(), 20);
    assert_eq!(
        piped("solve -q", &input).err,
        "<stdin>:51: no-solution: r1c1 and r1c2 are both 1 in row 1\n"
    );
    piped("solve --stats", WING).assert(0, "1 puzzle: 1 solved; ");
}

#[test]
fn bad_usage_exits_with_two_and_names_the_flag() {
    for flags in [
        "-j0",
        "--timeout 0",
        "--timeout nan",
        "--any --unique",
        "--limit 5",
        "--box 1x7",
        "--alphabet aab1",
        "-o a --output-dir b",
    ] {
        let flag = flags.split(' ').find(|word| word.starts_with("--")).unwrap_or("--threads");
        assert_eq!(piped(&format!("solve {flags}"), WING).assert(2, flag).out, "");
    }
}

#[cfg(unix)]
#[test]
fn the_instruction_set_can_be_capped_and_is_named() {
    let solve_with = |name: &str| {
        Scratch::new().shell(&format!("SUDOKU_SIMD={name} sudoku solve --stats {WING}"))
    };
    assert_eq!(solve_with("scalar").assert(0, "with scalar").lines(), [WING_SOLVED]);
    #[cfg(target_arch = "x86_64")]
    assert_eq!(solve_with("sse2").assert(0, "with sse2").lines(), [WING_SOLVED]);
    assert_eq!(solve_with("mmx").assert(2, "SUDOKU_SIMD is \"mmx\"").out, "");
}

#[test]
fn solve_is_the_command_if_none_is_named() {
    let scratch = Scratch::new().with("puzzle", WING).with("week/one.txt", WING);
    for arguments in ["puzzle", WING, "-f line puzzle", "puzzle --any", "week"] {
        assert_eq!(scratch.run(arguments).first_fields(), [WING_SOLVED], "{arguments}");
    }
    for arguments in ["", "-", "-f line"] {
        assert_eq!(piped(arguments, WING).assert_quiet(0).lines(), [WING_SOLVED]);
    }
    scratch.run("missing.txt").assert(2, "missing.txt: ");
    scratch.run("puzzle -o hint").assert_quiet(0);
    std::fs::remove_file(scratch.path("hint")).unwrap();
    scratch.run("slove puzzle").assert(2, "'solve'");
    for arguments in ["puzzle hint", "-f line hint puzzle"] {
        assert_eq!(scratch.run(arguments).assert(2, "as in `sudoku hint puzzle.txt`").out, "");
    }
}

#[test]
fn the_puzzle_and_the_cages_in_the_help_can_be_read() {
    let help = run("--help").out;
    let examples = Vec::from_iter(help.lines().filter(|line| line.starts_with("    ")));
    let is_cage = |line: &&&str| line.contains("cage");
    let cages = Vec::from_iter(examples.iter().filter(is_cage).copied());
    let killer = piped("-f json", [&examples[..9], &cages].concat().join("\n")).json().remove(0);
    assert_eq!(killer["solution"], WING_SOLVED);
    assert_eq!(killer["puzzle"].as_str().unwrap().matches("; cage").count(), 2);
    assert!(run("man").out.contains(".SH NAMING A CELL"));
}

#[test]
fn the_warning_about_the_limit_agrees_with_its_number() {
    piped("solve --all --limit 1", SIX_SOLUTIONS).assert(0, "more than 1 solution;");
    piped("solve --all --limit 2", SIX_SOLUTIONS).assert(0, "more than 2 solutions;");
}
