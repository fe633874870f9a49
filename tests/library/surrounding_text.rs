//! A named fixture for each kind of text in which a puzzle must be distinguished from the text
//! around it.

use sudoku::parser::ReadOptions;

use crate::support::*;
use crate::writers::{INVALID, each_given, grid_text, joined_cells};
use crate::{assert_reads, notes, read};

#[test]
fn a_table_gives_one_result_for_each_row() {
    let row_with_id = |id: &str, puzzle| format!("{id},{}\n", joined_cells(puzzle, "0", ","));
    let in_lines = |puzzle| grid_text(puzzle, "0", "").trim().to_owned();
    let small = "0003004114003000;4123234114323214\n";
    assert_reads(&[
        (
            "id-and-cell-columns",
            row_with_id("1", WING) + &row_with_id("2", INKALA) + &row_with_id("x3", WING),
            &[WING, INKALA, WING],
        ),
        ("save-leading-field", row_with_id("7", WING) + &row_with_id("7", WING_SOLVED), &[WING]),
        (
            "fields-of-nine-lines",
            format!("id,puzzle,solution\n1,\"{}\",\"{}\"\n", in_lines(WING), in_lines(WING_SOLVED)),
            &[WING],
        ),
        (
            "hash-in-first-field",
            format!("title,puzzle\nMonday,{WING}\n#1 hardest,{INKALA}\n"),
            &[WING, INKALA],
        ),
        (
            "row-without-puzzle",
            format!("id,puzzle\n1,{WING}\n2,N/A\n3,{INKALA}\n"),
            &[WING, INVALID, INKALA],
        ),
        (
            "two-puzzle-columns",
            format!("puzzle,backup_puzzle\n{WING},{INKALA}\n{INKALA},{WING}\n"),
            &[WING, INKALA, INKALA, WING],
        ),
        (
            "variant-column",
            format!("puzzle,variant\n{WING},classic\n{INKALA},killer\n"),
            &[WING, INVALID],
        ),
        ("small-pairs", small.repeat(2), &["...3..4114..3..."; 2]),
    ]);
}

#[test]
fn the_content_and_not_only_the_name_decides_which_grids_are_puzzles() {
    let mask = joined_cells(&WING.replace(|cell| cell != '.', "1"), "0", ", ");
    assert_reads(&[
        (
            "json-cut-puzzle",
            format!(
                r#"[{{"puzzle": "{WING}"}}, {{"puzzle": "{}"}}, {{"puzzle": "{INKALA}"}}]"#,
                &WING[..20]
            ),
            &[WING, INVALID, INKALA],
        ),
        (
            "json-fixed-mask",
            format!(r#"{{"board": [{}], "fixed": [{mask}]}}"#, joined_cells(WING, "0", ", ")),
            &[WING],
        ),
        (
            "json-empty-notes",
            format!(r#"{{"board": "{WING}", "notes": "{}"}}"#, "0".repeat(81)),
            &[WING],
        ),
        (
            "json-titles",
            format!(r#"{{"Easy": "{WING}", "Hard (one solution)": "{INKALA}"}}"#),
            &[WING, INKALA],
        ),
        (
            "json-two-members",
            format!(r#"{{"puzzle": "{WING}", "puzzle2": "{INKALA}"}}"#),
            &[WING, INKALA],
        ),
        (
            "grid-then-its-solution",
            format!("{}\n{}", grid_text(WING, ".", ""), grid_text(WING_SOLVED, ".", "")),
            &[WING],
        ),
        ("titled-line-then-its-solution", format!("% Level 7\n{WING}\n{WING_SOLVED}\n"), &[WING]),
        ("list-of-lines", format!("{WING}\n{WING_SOLVED}\n"), &[WING, WING_SOLVED]),
    ]);
}

#[test]
fn text_around_a_puzzle_is_not_read_as_cells() {
    let zeros = WING.replace('.', "0");
    let large = (0..36).map(|row| format!("{} {}\n", row + 1, "0 ".repeat(35))).collect::<String>();
    let full = full_grid(25, &mut seeded_random(1));
    let from_zero = with_random_blanks(&full, 0.7, &mut seeded_random(2));
    let number = |cell: char| cell.to_digit(36).map_or(-1, |digit| digit as i32 - 1).to_string();
    assert_reads(&[
        (
            "sentences",
            format!("Try this: {WING}. It is hard.\nAnd ({INKALA}) too.\nOr {zeros}?\n"),
            &[WING, INKALA, WING],
        ),
        ("sentence-eighty-cells", format!("Try this one: {}.", &zeros[1..]), &[INVALID]),
        (
            "labels-and-eight-rows",
            format!("1 2 3 4 5 6 7 8 9\n{}", &grid_text(WING, ".", " ")[..8 * 18]),
            &[INVALID],
        ),
        ("years-after-puzzle", format!("{WING}\n2024\n2023\n2022\n2021\n"), &[WING]),
        (
            "release-notes",
            format!(
                "Version 1.2\n\nIt has the fixes of v1.1.7,\nv1.0.9 and v0.9.3.\n\nContents {0} 7\n\n{0}\n",
                ".".repeat(64)
            ),
            &["nothing"],
        ),
        (
            "too-large-then-9x9",
            format!("6\n{large}3\n{}", grid_text(WING, "0", " ")),
            &[INVALID, WING],
        ),
        (
            "25x25-from-zero",
            from_zero.chars().map(number).collect::<Vec<_>>().join(" "),
            &[&from_zero],
        ),
    ]);
}

#[test]
fn a_declared_variant_is_never_classic_and_a_title_gets_a_warning() {
    let ipuz = |kind: &str, more: &str| {
        format!(
            r#"{{"kind": ["http://ipuz.org/sudoku#1"{kind}], "puzzle": [{}]{more}}}"#,
            joined_cells(WING, "0", ",")
        )
    };
    assert_reads(&[
        ("ipuz", ipuz("", ""), &[WING]),
        ("diagonalsudoku", ipuz(r#", "http://ipuz.org/sudoku/diagonalsudoku#1""#, ""), &[INVALID]),
        ("jigsawsudoku", ipuz("", r#", "zones": [{"cells": [[1, 1], [1, 2]]}]"#), &[INVALID]),
        ("latin-square", ipuz("", r#", "boxes": false"#), &[INVALID]),
        (
            "json-anti-knight",
            format!(r#"{{"puzzle": "{WING}", "antiknight": true}}"#),
            &[&format!("{WING}; anti-knight")],
        ),
        (
            "json-rule-off",
            format!(
                r#"{{"puzzle": "{WING}", "antiknight": false, "cages": [], "symmetry": "diagonal"}}"#
            ),
            &[WING],
        ),
        (
            "json-by-kind",
            format!(r#"{{"classic": ["{WING}"], "diagonal": ["{INKALA}"]}}"#),
            &[WING, INVALID],
        ),
        ("diagonal-link", format!("https://example.org/sudokux.aspx?bd={WING}"), &[INVALID]),
        ("rules-line", format!("rules: kropki\n{WING}\n{INKALA}\n"), &[INVALID, INVALID]),
        ("titled-diagonal", format!("Sudoku X (diagonal)\n{WING}"), &[WING]),
    ]);
    let notes = notes(format!("Sudoku X (diagonal)\n{WING}"), ReadOptions::new());
    assert!(
        matches!(&notes[..], [only] if only.starts_with("1 Warning") && only.contains("diagonals"))
    );
}

#[test]
fn text_is_decoded_as_its_specifications_say() {
    let with_references = rows(WING).join("&#10;");
    assert_reads(&[
        ("grep-colours", format!("\x1b[01;31m\x1b[K7\x1b[m\x1b[K\x1b(B{}", &WING[1..]), &[WING]),
        ("xml-references", format!("<g data='{with_references}'/>"), &[WING]),
        ("xml-references-in-text", format!("<g>{with_references}</g>"), &[WING]),
        (
            "upper-case-breaks",
            format!("<HTML><BODY>{}</BODY></HTML>", format!("{WING}<BR>\n").repeat(100)),
            &[WING; 100],
        ),
    ]);
    let windows_1252 =
        WING.replace("...", "\u{85}").chars().map(|character| character as u8).collect::<Vec<_>>();
    assert_eq!(read(windows_1252), [WING]);
    let mut padded =
        [WING, INKALA].map(|puzzle| gzipped(format!("{puzzle}\n").as_bytes())).concat();
    padded.extend([0; 500]);
    assert_eq!(read(padded), [WING, INKALA]);
}

#[test]
fn the_title_and_spare_rows_of_a_sheet_are_not_cells() {
    let grid = grid_text(WING, "", ",");
    let spare = ",,,,,,,,\n";
    let names: String = (0..81).map(|index| format!(",c{index}")).collect();
    let record = |id: usize, puzzle| format!("{id},{}\n", joined_cells(puzzle, "0", ","));
    let wide = format!("id{names}\n{}{}", record(11, WING), record(12, INKALA));
    let padding = ",".repeat(81);
    assert_reads(&[
        ("date-and-spare-rows", format!("2024-01-15\n{grid}{spare}{spare}"), &[WING]),
        ("title-and-spare-row", format!("Monday{spare}{grid}{spare}"), &[WING]),
        ("wide-with-title", format!("Monday{padding}\n{padding}\n{wide}"), &[WING, INKALA]),
        ("wide-with-spare-rows", format!("{wide}{padding}\n{padding}\n"), &[WING, INKALA]),
        ("wide-with-trailing-commas", wide.replace('\n', ",\n"), &[WING, INKALA]),
    ]);
}

#[test]
fn a_word_in_the_first_cell_is_not_a_blank() {
    let record = |puzzle| joined_cells(puzzle, "0", ",") + "\n";
    let failed = record(INKALA).replacen('8', "#DIV/0!", 1);
    assert_reads(&[
        ("word-in-sheet", grid_text(WING, "", ",").replacen('7', "inf", 1), &[INVALID]),
        ("word-among-noughts", grid_text(WING, "0", ",").replacen('7', "n/a", 1), &[INVALID]),
        ("failed-formula", [record(WING), failed, record(WING)].concat(), &[WING, INVALID, WING]),
    ]);
}

#[test]
fn headings_and_keys_decide_how_a_text_is_read() {
    let by_column = each_given(WING, 1, |row, column, digit| format!("{column},{row},{digit}\n"));
    let [wing, inkala, solved] =
        [WING, INKALA, WING_SOLVED].map(|puzzle| grid_text(puzzle, ".", ""));
    let object = |member: &str| format!(r#"{{"puzzle": "{WING}", {member}}}"#);
    assert_reads(&[
        ("column-first", format!("col,row,value\n{by_column}"), &[WING]),
        ("solutions", format!("{wing}\n{inkala}Solutions\n{solved}\n{solved}"), &[WING, INKALA]),
        (
            "variant-in-sixteen-letters",
            format!("variant: diagonal\n{WING}\n"),
            &[&format!("{WING}; diagonal")],
        ),
        ("classic-constraints", object(r#""constraints": ["row", "column", "box"]"#), &[WING]),
        ("diagonal-symmetry", object(r#""symmetry": {"diagonal": true}"#), &[WING]),
    ]);
}
