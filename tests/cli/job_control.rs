//! Job control in an interactive shell, terminals without escape codes, and forced colour.

#![cfg(target_os = "linux")]

use crate::Scratch;
use crate::pty::Terminal;
use crate::support::*;

const CTRL_Z: &str = "\x1a";
const ENTER_ALTERNATE_SCREEN: &str = "\x1b[?1049h";
const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?25h\x1b[?1049l";

/// Each command that waits for keys, with some text that it shows before it waits.
fn waiting_commands() -> [(String, &'static str); 3] {
    [
        (format!("sudoku solve --watch {SPARSE}"), "steps/s"),
        (format!("sudoku hint -q --level 1 {INKALA}"), "[q] quit"),
        ("sudoku solve".into(), "when you have finished"),
    ]
}

#[test]
fn a_stopped_animation_restores_the_screen_and_works_again_when_it_is_resumed() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::shell(&scratch);
    terminal.press(&format!("sudoku solve --watch -f line {INKALA}\n")).expect("steps/s");
    terminal.press(" ").expect("paused");
    assert!(terminal.press(CTRL_Z).expect("Stopped").contains(LEAVE_ALTERNATE_SCREEN));
    terminal.press("fg\n").expect(ENTER_ALTERNATE_SCREEN);
    terminal.press("q").expect(INKALA_SOLVED);
}

#[test]
fn an_animation_in_the_background_waits_for_the_foreground() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::shell(&scratch);
    terminal.press(&format!(
        "sudoku solve --watch -f line {INKALA} & sleep 0.3; echo slept $((6 * 7))\n"
    ));
    assert!(!terminal.expect("slept 42").contains(ENTER_ALTERNATE_SCREEN));
    terminal.press("fg\n").expect("[q] quit");
    terminal.press("q").expect(INKALA_SOLVED);
}

#[test]
fn a_resumed_hint_prompts_again_and_takes_single_keys() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::shell(&scratch);
    terminal.press(&format!("sudoku hint -q --level 1 {INKALA}\n")).expect("[q] quit");
    terminal.press(CTRL_Z).expect("Stopped");
    terminal.press("bg\nfg\n").expect("[q] quit");
    terminal.press(" ").expect("Technique: ");
}

#[test]
fn kill_ends_a_stopped_run_and_timeout_ends_a_background_run() {
    let scratch = Scratch::new();
    for (command, shown) in waiting_commands() {
        let mut terminal = Terminal::shell(&scratch);
        terminal.press(&format!("{command}\n")).expect(shown);
        terminal.press(CTRL_Z).expect("Stopped");
        terminal
            .press("kill %1; while kill -0 %1; do sleep 0.1; done; echo gone $((6 * 7))\n")
            .expect("gone 42");
        // In a script, `timeout` puts its command in the background.
        terminal
            .press(&format!("sh -c 'timeout 0.3 {command} < /dev/tty; echo ended $((6 * 7))'\n"))
            .expect("ended 42");
    }
}

#[test]
fn a_dumb_terminal_gets_plain_text_and_waits_for_no_key() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::shell(&scratch);
    terminal.press("export TERM=dumb CI=true; echo set $((6 * 7))\n").expect("set 42");
    for (command, shown) in [
        ("solve --watch ...3..4114..3...", "r1c1=2\n"),
        (&format!("hint --level 1 {INKALA}"), "steps follow"),
    ] {
        terminal.press(&format!("sudoku {command}; echo ended $((6 * 7))\n"));
        let screen = terminal.expect("ended 42");
        assert!(
            screen.contains(shown) && screen.is_ascii() && !screen.contains('\x1b'),
            "{screen:?}"
        );
    }
}

#[test]
fn colour_can_be_forced_into_a_pipe_but_not_into_a_file() {
    let scratch = Scratch::new();
    for (variables, flags, has_colour) in [
        ("CLICOLOR_FORCE=1", "", true),
        ("CLICOLOR_FORCE=0", "", false),
        ("CLICOLOR_FORCE=1 NO_COLOR=1", "", false),
        ("CLICOLOR_FORCE=1", "--color never", false),
        ("CLICOLOR_FORCE=1", "-o out; cat out", false),
    ] {
        let result =
            scratch.shell(&format!("NO_COLOR= {variables} sudoku solve {WING} -f grid {flags}"));
        assert_eq!(result.assert_quiet(0).out.contains('\x1b'), has_colour, "{variables} {flags}");
    }
}
