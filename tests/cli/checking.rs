//! The `check` command.

use serde_json::json;

use crate::piped;
use crate::support::*;

#[test]
fn the_first_field_is_the_verdict() {
    let cases = [
        (WING_SOLVED, "complete", 0),
        (WING, "proper", 0),
        (SIX_SOLUTIONS, "multiple", 1),
        (&clashing_puzzle(), "no-solution", 1),
        (&WING[1..], "invalid", 2),
    ];
    for (input, verdict, status) in cases {
        let result = piped("check", input);
        assert_eq!((result.status, result.lines()[0].split('\t').next()), (status, Some(verdict)));
        assert_eq!(result.err.is_empty(), verdict != "invalid");
    }
}

#[test]
fn a_typing_mistake_is_named_with_its_correction_and_marked_on_the_grid() {
    let mistyped = with_cell(WING, 8, '6');
    let result = piped("check -f grid", &mistyped);
    assert!(
        result.out.contains("the 6 in r1c9 should be 4") && result.out.contains("*6 |"),
        "{}",
        result.out
    );
    assert!(
        piped("check -f json", &mistyped).json()[0]["suspects"]
            .as_array()
            .unwrap()
            .contains(&json!("r1c9"))
    );
}

#[test]
fn several_solutions_are_counted_and_the_undecided_cells_are_listed() {
    let record = &piped("check -f json", SIX_SOLUTIONS).json()[0];
    assert_eq!((&record["count"], &record["limit_reached"]), (&json!(6), &json!(false)));
    let empty = &piped("check -f json", ".".repeat(81)).json()[0];
    assert_eq!(
        (&empty["count"], &empty["limit_reached"], empty["undecided"].as_array().unwrap().len()),
        (&json!(1000), &json!(true), 81)
    );
}

#[test]
fn a_proper_puzzle_has_its_givens_counted() {
    let record = &piped("check -f json", INKALA).json()[0];
    assert_eq!((&record["givens"], &record["minimal"]), (&json!(21), &json!(true)));
}

#[test]
fn a_clash_is_named_even_when_time_runs_out() {
    let record = &piped("check -f json --timeout 0.000001", format!("{:.<625}", "11")).json()[0];
    assert_eq!(
        [&record["status"], &record["clashes"], &record["suspects"]],
        [&json!("no-solution"), &json!(["r1c1", "r1c2"]), &json!(null)]
    );
}

#[test]
fn each_kind_of_copying_mistake_is_described() {
    for (row, mistyped, description) in [
        (1, ".41...6..", "the 6 in r2c7 belongs in r2c6"),
        (4, "..186.7..", "the digits from r5c3 to r5c7 belong one cell to the left"),
        (2, ".5.7.391.", "the 9 in r3c7 and the 1 in r3c8 should change places"),
    ] {
        let mut rows = rows(WING);
        rows[row] = mistyped;
        let text = piped("check -f line", rows.concat()).assert_quiet(1).out.clone();
        assert!(text.contains(description), "{text}");
    }
}
