//! The output guard: a run neither replaces the only copy of a puzzle nor reads its own output.

#![cfg(unix)]

use crate::Scratch;
use crate::support::*;

const COMMANDS: [&str; 7] = ["solve", "count", "check", "rate", "hint", "explain", "convert"];
const REFUSAL: &str = "would replace a file";

#[test]
fn no_command_replaces_the_only_copy_of_a_puzzle() {
    let generated = Scratch::new().run("generate --seed 1 -f csv").out;
    let damaged = &INKALA[1..];
    for (name, content) in [
        ("d/mine.txt", INKALA.into()),
        ("d/mine.txt", format!("{damaged}\n{INKALA}\n")),
        ("d/mine.txt", format!("{INKALA_SOLVED}\n{WING}\n{INKALA}\n")),
        ("d/mine.txt", damaged.into()),
        ("d/mine.csv", generated),
    ] {
        let scratch = Scratch::new().with("d/a.txt", WING).with(name, &content);
        for command in COMMANDS {
            scratch.run(&format!("{command} d -o {name}")).assert(2, REFUSAL);
            assert_eq!(scratch.read(name), content);
        }
    }
}

#[test]
fn the_only_file_of_a_folder_and_the_target_of_a_link_are_guarded_too() {
    let scratch = Scratch::new().with("d/only", WING).with("e/a", WING).with("far", INKALA);
    scratch.run("check d -o d/only").assert(2, REFUSAL);
    scratch.shell("ln -s ../far e/link; sudoku check e -o far").assert(2, REFUSAL);
    assert_eq!([scratch.read("d/only"), scratch.read("far")], [WING, INKALA]);
}

#[test]
fn an_output_folder_does_not_replace_the_only_copy_of_a_puzzle() {
    for (folder, name) in [("d", "d/week1.txt"), ("d/out", "d/out/week1.txt")] {
        let scratch = Scratch::new().with("d/week1", WING).with(name, INKALA).with("d/z", WING);
        scratch.run(&format!("convert d --output-dir {folder}")).assert(2, REFUSAL);
        assert_eq!(scratch.read(name), INKALA);
        assert_eq!(scratch.read(&format!("{folder}/z.txt")).trim(), WING);
    }
}

#[test]
fn the_same_command_twice_gives_the_same_results() {
    for command in COMMANDS {
        for (output, result) in [
            ("-o d/r.txt", "d/r.txt"),
            ("-o d/r.csv", "d/r.csv"),
            ("-o d/r.json", "d/r.json"),
            ("-o d/r.svg", "d/r.svg"),
            ("-f grid -o d/r", "d/r"),
            ("--output-dir d", "d/a.txt"),
            ("--output-dir d/out", "d/out/a.txt"),
        ] {
            let scratch = Scratch::new().with("d/a", format!("{WING}\n{}\n", &WING[1..]));
            let run = || (scratch.run(&format!("{command} d {output}")), scratch.read(result));
            let first = run();
            let second = run();
            assert!(first.0.status == 2 && !first.1.is_empty(), "{command} {output}: {first:?}");
            assert_eq!(first, second, "{command} {output}");
        }
    }
}

#[test]
fn an_old_result_is_replaced_while_its_puzzles_are_still_among_the_inputs() {
    let scratch = Scratch::new().with("d/a", WING).with("d/r.txt", WING);
    scratch.run("count d -f line -o d/r.txt").assert(0, "1 puzzle");
    assert_eq!(scratch.read("d/r.txt"), "1\n");
}

#[test]
fn results_that_another_program_writes_among_the_inputs_are_not_read() {
    for command in [
        "sudoku solve -j1 d | head -n 30000 | tee d/results.txt",
        "sudoku solve -j1 d | head -n 30000 | tee -a d/z",
        "sudoku solve -j1 d/a | head -n 30000 | tee -a d/a",
        "sudoku solve -j1 < d/a | head -n 30000 | tee -a d/a",
    ] {
        let scratch =
            Scratch::new().with("d/a", format!("{WING}\n").repeat(10_000)).with("d/z", "");
        assert_eq!(scratch.shell(command).lines().len(), 10_000, "{command}");
    }
}

#[test]
fn a_file_that_changes_during_the_run_gets_a_warning() {
    let scratch = Scratch::new().with("d/a", format!("{WING}\n").repeat(10_000)).with("d/z", "");
    scratch
        .shell("sudoku solve -j1 d | tee d/z")
        .assert(0, "d/z: warning: this file was not read, because it changed");
}

#[test]
fn an_output_folder_that_is_linked_from_an_input_folder_is_guarded() {
    let scratch = Scratch::new().with("d/week1", WING).with("lib/week1.txt", INKALA);
    scratch.shell("ln -s ../lib d/more; sudoku solve d --output-dir lib").assert(2, REFUSAL);
    assert_eq!(scratch.read("lib/week1.txt"), INKALA);
}

#[test]
fn different_grids_with_the_same_damage_are_not_copies_of_each_other() {
    let damaged = |puzzle| format!("........\n{}\n", rows(puzzle)[1..].join("\n"));
    let scratch =
        Scratch::new().with("d/a", damaged(WING)).with("d/b", WING).with("d/c", damaged(INKALA));
    scratch.run("check d -o d/c").assert(2, REFUSAL);
}
