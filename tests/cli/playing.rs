//! What a player uses: `--progress`, `hint --cell` and `convert --marks`.

use serde_json::json;

use crate::support::*;
use crate::{Scratch, piped, run};

/// `WING` as a saved game of HoDoKu, in which the player has put 6 in r1c2.
fn saved_game() -> String {
    format!("7+6{}", &WING[2..])
}

/// `WING` with a space between cells, and these contents in the first cells.
fn spaced(first_cells: &[&str]) -> String {
    let mut cells = Vec::from_iter((0..81).map(|index| &WING[index..=index]));
    cells[..first_cells.len()].copy_from_slice(first_cells);
    cells.chunks(9).map(|row| row.join(" ") + "\n").collect()
}

#[test]
fn the_lower_levels_do_not_correct_a_wrong_digit_among_the_givens() {
    let own_grid = with_cell(WING, 1, '9');
    for flags in ["--level 1", "--level 2", "--cell r5c5"] {
        let record = &piped(&format!("hint {flags} -f json"), &own_grid).assert_quiet(1).json()[0];
        let message = record["message"].as_str().unwrap();
        assert!(message.contains("r1c2") && message.contains("--progress"), "{message}");
        assert!(
            !message.split(' ').any(|word| word.trim_end_matches([',', '.']).parse::<u8>().is_ok()),
            "{message}"
        );
    }
    assert!(piped("hint", own_grid).out.contains("should be 6"));
}

#[test]
fn a_hint_for_a_single_shows_the_grid_with_candidates_only_if_they_matter() {
    let text = piped("hint", WING).out;
    assert!(text.contains("r3 | .  5  .  | 7   [+4] 3   | 1  9  .  |"), "{text}");
    let after_removal = piped("hint", STUCK).out;
    assert!(after_removal.contains("r1 | [489] "), "{after_removal}");
    assert!(!piped("hint -f line", WING).out.contains('|'));
}

#[test]
fn following_a_hint_with_moves_leads_to_its_next_step() {
    let steps = |flags: &str| {
        run(&format!("hint {STUCK} -f json {flags}")).json().remove(0)["steps"].take()
    };
    let both = steps("");
    let removal =
        |mark: &serde_json::Value| format!("r{}c{}-{}", mark["row"], mark["column"], mark["digit"]);
    let moves = Vec::from_iter(both[0]["removed"].as_array().unwrap().iter().map(removal));
    assert_eq!(steps(&format!("--progress {}", moves.join(","))), json!([both[1]]));
}

#[test]
fn moves_add_to_a_saved_game_and_may_be_in_a_file() {
    let scratch = Scratch::new()
        .with("game", saved_game())
        .with("moves", "\u{feff}# mine\r\nR3C5 = 4\r\nr1c3=3; r1c4-1\r\n");
    for (moves, expected) in [
        ("moves", "Your 3 digits are right so far"),
        ("game", "Your one digit is right so far"),
        ("r1c2=.", "You have made no mistake so far"),
        ("r1c2=9,r1c3-3", "r1c2 is wrong"),
    ] {
        let text = &scratch.run(&format!("check game --progress {moves}")).out;
        assert!(text.starts_with("proper\t") && text.contains(expected), "{text}");
    }
    for (moves, cause) in [
        ("r1c2=6,r1c3", "`r1c3` is not a move"),
        ("r1c2=66", "from 1 to 9"),
        ("r10c2=6", "the grid ends at r9c9"),
        ("r1c1=5", "r1c1 is part of the puzzle"),
        ("r1c1-7", "the digit in r1c1 is part of the puzzle"),
        ("r1c2=6 r1c3=3", "join the moves with commas"),
    ] {
        scratch.run(&format!("hint game --progress {moves}")).assert(2, cause);
    }
}

#[test]
fn check_lists_a_players_mistakes_and_keeps_the_status_of_the_puzzle() {
    let unsolvable = clashing_puzzle();
    for (puzzle, moves, status, exit, mistakes) in [
        (WING, "r1c2=6", "proper", 0, json!([])),
        (WING, "r1c2=9,r1c3-3", "proper", 0, json!(["r1c2", "r1c3"])),
        ("..34..12..43..21", "r1c1=2,r1c2=2", "multiple", 1, json!(["r1c2"])),
        ("...3..4114..3...", "r1c1=2", "proper", 0, json!(["r1c1"])),
        (JIGSAW, "r1c1=1", "proper", 0, json!(["r1c1"])),
        (&unsolvable, "r5c5=1", "no-solution", 1, json!(null)),
    ] {
        let result = piped(&format!("check -f json --progress {moves}"), puzzle);
        let record = &result.assert_quiet(exit).json()[0];
        assert_eq!([&record["status"], &record["mistakes"]], [&json!(status), &mistakes]);
    }
    run(&format!("check ...3..4114..3... --progress {WING}")).assert(2, "--progress is a 9x9");
}

#[test]
fn marks_among_blanks_are_a_players_notes_wherever_a_player_gives_their_grid() {
    let scratch = Scratch::new().with("puzzle", WING).with("mine", spaced(&["7", "23", "29"]));
    let expected = scratch.run("hint puzzle").out;
    for arguments in ["hint puzzle --progress mine", "hint mine"] {
        assert_eq!(scratch.run(arguments).assert_quiet(0).out, expected);
    }
    assert_eq!(
        scratch.run("check puzzle --progress mine -f json").json()[0]["mistakes"],
        json!([])
    );
    assert_eq!(scratch.run("solve mine").status, 2);
}

#[test]
fn a_grid_of_marks_that_lacks_a_right_one_is_a_players_grid() {
    let marks = piped("convert --marks -f plain", WING).out.replacen("2369", "239", 1);
    assert_eq!(piped("hint -f json", &marks).json()[0]["mistakes"], json!(["r1c2"]));
    assert_eq!(piped("solve", &marks).status, 1);
    let checked = &piped("check -f json --progress r1c3=3", &marks).json()[0];
    assert_eq!([&checked["status"], &checked["mistakes"]], [&json!("proper"), &json!(["r1c2"])]);
}

#[test]
fn a_single_mark_in_a_saved_game_is_not_a_placed_digit() {
    let deleted = Vec::from_iter((1..=8).map(|digit| format!("{digit}12"))).join(" ");
    let record = &piped("hint -f json", format!(":0000:x:{WING}:{deleted}::")).json()[0];
    assert_eq!(
        [&record["mistakes"], &record["steps"][0]["technique"]],
        [&json!([]), &json!("hidden-single")]
    );
}

#[test]
fn one_cell_is_revealed_and_nothing_else() {
    for (puzzle, cell, expected) in [(WING, "r5c5", "r5c5 is 9"), (JIGSAW, "R1C1", "r1c1 is 8")] {
        assert_eq!(
            piped(&format!("hint --cell {cell}"), puzzle).assert_quiet(0).lines(),
            [expected]
        );
        let record = &piped(&format!("hint --cell {cell} -f json"), puzzle).json()[0];
        assert_eq!([&record["message"], &record["solution"]], [&json!(expected), &json!(null)]);
    }
    piped("hint --cell r5c5", "...3..4114..3...").assert(2, "the grid ends at r4c4");
    piped("hint --cell e5", WING).assert(2, "such as r1c5");
}

#[test]
fn marks_are_the_digits_that_the_houses_allow_and_read_back() {
    let first_row = |flags: &str, input: &str| {
        let text = piped(&format!("convert --marks -f plain {flags}"), input).out;
        let row = text.lines().find(|line| line.starts_with('7')).unwrap();
        Vec::from_iter(row.split_whitespace()).join(" ")
    };
    assert_eq!(first_row("", WING), "7 2369 239 12589 1589 289 3568 238 4");
    assert_eq!(first_row("", &saved_game()), "7 6 239 12589 1589 289 358 238 4");
    assert_eq!(first_row("", &format!("{WING}; cage 9: r1c2 r1c3")), first_row("", WING));
    assert_eq!(first_row("--rules disjoint", WING), "7 39 239 1589 1589 289 568 38 4");
    for format in ["line", "grid", "plain", "json", "csv"] {
        for puzzle in [WING, JIGSAW] {
            let marks = piped(&format!("convert --marks -f {format}"), puzzle).out;
            assert_eq!(piped("-f line", marks).out, piped("-f line", puzzle).out, "{format}");
        }
    }
    piped("convert --marks --alphabet 12345678A", WING.replace('9', "A"))
        .assert(2, "digits 1 to 9");
    piped("convert --marks", "...3..4114..3...").assert(2, "only a single 9x9 grid");
}

#[test]
fn a_move_that_removes_the_right_mark_is_a_mistake_whatever_the_notes_are() {
    let full_marks = piped("convert --marks -f plain", WING).out.replacen("12589", "9", 1);
    let scratch = Scratch::new().with("notes", spaced(&["7", "26"])).with("full", full_marks);
    for arguments in ["notes --progress r1c2-6", "full --progress r1c2-2,r1c2-3,r1c2-6,r1c2-9"] {
        assert_eq!(
            scratch.run(&format!("hint -f json {arguments}")).json()[0]["mistakes"],
            json!(["r1c2"])
        );
    }
}

#[test]
fn notes_in_a_killer_are_no_mistake() {
    let notes = format!("12 12 {}", ". ".repeat(79));
    let rows = Vec::from_iter(notes.split_whitespace())
        .chunks(9)
        .map(|row| row.join(" ") + "\n")
        .collect::<String>();
    let scratch =
        Scratch::new().with("killer", include_str!("../../puzzles/killer.txt")).with("notes", rows);
    assert_eq!(
        scratch.run("check killer --progress notes -f json").json()[0]["mistakes"],
        json!([])
    );
}

#[test]
fn a_grid_with_notes_that_is_not_proper_says_how_it_was_read() {
    let text = piped("hint --level 1", spaced(&["7", "9", "23"])).assert_quiet(1).out.clone();
    assert!(
        text.contains("r1c3 were taken for pencil marks") && text.contains("--progress"),
        "{text}"
    );
}
