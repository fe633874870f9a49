//! Which lines are rules, and which puzzle a line of rules or a title applies to.

use sudoku::Puzzle;
use sudoku::parser::ReadOptions;
use sudoku::solver::{Outcome, Solver};

use crate::support::*;
use crate::variants::{SMALL_CELLS, SMALL_ROWS, one_row_per_line};
use crate::writers::{grid_text, side_by_side};
use crate::{assert_reads, notes, puzzle, read, read_with};

#[test]
fn rules_that_come_after_their_grid_was_answered_are_refused() {
    let grid = format!("{}\n", one_row_per_line(SMALL_ROWS));
    let rest = "cage 3: r1c1 r1c2\n";
    assert_eq!(
        read_with(PausingReader(vec![grid.as_bytes(), rest.as_bytes()]), ReadOptions::new()),
        [SMALL_CELLS, "invalid"]
    );
}

#[test]
fn a_variant_that_starts_with_its_rules_can_be_sent_or_typed_a_line_at_a_time() {
    let wing = rows(WING).join("\n");
    let texts = [
        format!("rules: jigsaw\n{JIGSAW}"),
        format!("rules: killer\n{KILLER}"),
        format!("rules: killer\n{}", KILLER.replace("a a b b c c d e f", "aabbccdef")),
        KILLER.to_owned(),
        format!("rules: killer\n{wing}\ncage 9: r1c2 r1c3\n"),
        format!("rules: diagonal\n{}", one_row_per_line(SMALL_ROWS)),
    ];
    for (text, is_typed) in texts.iter().flat_map(|text| [(text, true), (text, false)]) {
        let lines = PausingReader(text.split_inclusive('\n').map(str::as_bytes).collect());
        let results = read_with(lines, ReadOptions::new().interactive(is_typed));
        assert!(results.len() == 1 && results[0].contains("; "), "{is_typed} {text}{results:?}");
        assert_eq!(results, read(text), "{text}");
    }
}

#[test]
fn a_line_of_rules_applies_to_the_adjacent_grid_or_else_to_all_that_follow() {
    let grid = one_row_per_line(SMALL_ROWS);
    let diagonal = format!("{SMALL_CELLS}; diagonal");
    let wing = format!("{WING}; anti-king; disjoint");
    let inkala = format!("{INKALA}; anti-king; disjoint");
    let wing = puzzle(&wing).to_string();
    let inkala = puzzle(&inkala).to_string();
    assert_reads(&[
        ("above", format!("rules: diagonal\n{grid}\n{grid}"), &[&diagonal, SMALL_CELLS]),
        ("below", format!("{grid}rules: diagonal\n\n{grid}"), &[&diagonal, SMALL_CELLS]),
        ("between", format!("{grid}\nrules: diagonal\n{grid}"), &[SMALL_CELLS, &diagonal]),
        ("apart", format!("Rules: Sudoku X\n\n{grid}\n{grid}"), &[&diagonal, &diagonal]),
        (
            "lines",
            format!("rules: anti-king, disjoint\n{WING}\n{INKALA}\nNext\n{WING}"),
            &[&wing, &inkala, WING],
        ),
        (
            "keys",
            format!(r#"{{"puzzle": "{WING}", "antiKing": true, "variants": ["disjoint"]}}"#),
            &[&wing],
        ),
        (
            "keys-and-a-list",
            format!(r#"{{"puzzle": "{WING}", "antiking": true, "thermos": [[1, 2]]}}"#),
            &["invalid"],
        ),
        ("one-diagonal", format!(r#"{{"puzzle": "{WING}", "diagonal-": true}}"#), &["invalid"]),
        ("killer-without-cages", format!("rules: killer\n{grid}"), &["invalid"]),
        ("classic", format!("rules: standard\n{grid}"), &[SMALL_CELLS]),
        (
            "a-solver's-log",
            format!("{WING}\nHidden single: r3c5\nX-Wing: r1c2 r1c5 => r2c2<>5"),
            &[WING],
        ),
    ]);
    let added = ReadOptions::new().rules(["diagonal".parse().unwrap()]);
    assert_eq!(
        read_with(format!("{WING}\n{WING}\n").as_bytes(), added),
        [&format!("{WING}; diagonal")[..]; 2]
    );
    assert!(notes(format!("Sudoku X\n{WING}"), ReadOptions::new().rules([])).is_empty());
}

#[test]
fn a_rule_is_distinguished_from_a_note_and_from_a_title() {
    let grid = one_row_per_line(SMALL_ROWS);
    let diagonal = format!("{SMALL_CELLS}; diagonal");
    let both = format!("{diagonal}; anti-king");
    let thermo = format!("{SMALL_CELLS}; thermo: r1c1 r1c2");
    assert_reads(&[
        ("bare-switch", format!("{grid}diagonal\n"), &[&diagonal]),
        ("title", format!("{grid}\nDiagonal\n{grid}"), &[SMALL_CELLS, SMALL_CELLS]),
        ("group-title", format!("Group 1: A1\n{grid}"), &[SMALL_CELLS]),
        ("note", format!("{grid}naked pair: r1c2 r1c3\nlook at r2c1 r2c2"), &[SMALL_CELLS]),
        ("code", format!("{grid}groups: u32,\nanti-symmetric:\n"), &[SMALL_CELLS]),
        ("capital", format!("{grid}Zipper: r1c1 r1c2"), &["invalid"]),
        ("misspelt", format!("{grid}Thremo: r1c1"), &["invalid"]),
        ("other-places", format!("{grid}thermo: 11 12 13"), &["invalid"]),
        ("subheading", format!("{grid}\nThermos:\nthermo: r1c1 r1c2 # top"), &[&thermo]),
        ("commented", format!("rules: diagonal # both\n{grid}"), &[&diagonal]),
        ("capitals", format!("{SMALL_CELLS};\tDIAGONAL"), &[&diagonal]),
        ("commas", format!("{SMALL_CELLS}; diagonal, anti-king"), &[&both]),
        ("misspelt-switch", format!("{SMALL_CELLS}; diagnal"), &["invalid"]),
        ("unknown-switch", format!("{SMALL_CELLS}; anti-queen"), &["invalid"]),
        ("iss-unknown", ".Shape~4x4\n.GlobalEntropy\n.~R1C1_1".into(), &["invalid"]),
        ("iss-unknown-first", ".GlobalEntropy\n.Shape~4x4\n.~R1C1_1".into(), &["invalid"]),
        (
            "iss-comments",
            ".Shape~4x4 # small\n.~R1C1_1~R2C3_2~R4C4_4\t.Thermo~R1C1~R1C2".into(),
            &[&thermo],
        ),
        ("sudokuwiki-cut", format!("x.org/killer.aspx?bd={}", "1".repeat(81)), &["invalid"]),
    ]);
}

#[test]
fn a_line_with_the_form_of_a_rule_is_read_or_refused_by_name() {
    let grid = one_row_per_line(SMALL_ROWS);
    let next = one_row_per_line(SMALL_ROWS);
    for (rule, message) in [
        ("sandwhich 5: r1", "\"sandwich\""),
        ("magnet 9: r1", "\"magnet\""),
        ("magnet: r1c1", "\"magnet\""),
        ("cage 3: (1,2) (1,3)", "a cell such as"),
    ] {
        let error = format!("{grid}{rule}\n").parse::<Puzzle>().expect_err(rule);
        assert!(error.to_string().contains(message), "{rule}: {error}");
        assert_eq!(read(format!("{grid}{rule}\nodd: r1c1\n\n{next}")), ["invalid", SMALL_CELLS]);
    }
    assert_reads(&[
        ("misspelt-in-a-column", format!("puzzle,variant\n{WING},diagnal\n"), &["invalid"]),
        (
            "wrapped",
            format!("rules: diagonal,\nanti-king\n{grid}"),
            &[&format!("{SMALL_CELLS}; diagonal; anti-king")],
        ),
        ("boxes", format!("{:.<36}\nboxes: 3x2\n", 1), &[&format!("{:.<36}; boxes: 3x2", 1)]),
    ]);
}

#[test]
fn a_title_or_a_file_name_gives_its_rule_to_a_puzzle_that_is_proper_only_with_it() {
    let cells = "123......1......";
    let with_rule = "123......1......; diagonal";
    let is_proper = |text: &str| matches!(Solver::new().solve(&puzzle(text)), Outcome::Solved(_));
    assert!(is_proper(with_rule) && !is_proper(cells));

    let titled =
        format!("Diagonal sudokus, Monday\n{cells}\n{cells}\n{SMALL_CELLS}\nOthers\n{cells}\n");
    assert_eq!(read(&titled), [with_rule, with_rule, SMALL_CELLS, cells]);
    assert!(notes(&titled, ReadOptions::new())[0].starts_with("1 Assumption"));
    let named = || ReadOptions::new().name("monday-sudokuX");
    assert_eq!(
        read_with(format!("{WING}\n{WING}\n\n{}", grid_text(cells, ".", "")).as_bytes(), named()),
        [WING, WING, with_rule]
    );
    assert_eq!(notes(format!("{WING}\n{WING}\n"), named()).len(), 1);
    assert_eq!(read_with(titled.as_bytes(), named().rules([])), [cells, cells, SMALL_CELLS, cells]);
}

#[test]
fn a_rule_beside_a_grid_applies_to_it_or_is_refused() {
    let grid = one_row_per_line(SMALL_ROWS);
    let with_rule = format!("{SMALL_CELLS}; diagonal");
    let two_grids = side_by_side(&grid_text(WING, ".", ""), "     ", &grid_text(INKALA, ".", ""));
    let rule_in_a_cell = grid_text(WING, "", ",").replacen('\n', ",rules: disjoint\n", 1);
    let regions = "1112133233224444";
    assert_reads(&[
        ("two-grids", two_grids + "thermo: r1c2 r1c3\n", &["invalid"]),
        (
            "another-key",
            format!("{grid}constraints: diagonal\n\n{grid}"),
            &[&with_rule, SMALL_CELLS],
        ),
        ("in-a-cell", rule_in_a_cell, &[&format!("{WING}; disjoint")]),
        ("a-sum", format!("{grid}r1c2+r1c3 = 5\n"), &["invalid"]),
        ("a-comparison", format!("{grid}r1c2 > r1c3\n"), &["invalid"]),
        (
            "a-map-on-one-line",
            format!("{grid}regions:\n{regions}\n"),
            &[&format!("{SMALL_CELLS}; regions: {regions}")],
        ),
    ]);
}
