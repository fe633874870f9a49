//! Every record gives exactly one result, and the notes report whatever is not read.

use rand::RngExt;
use sudoku::parser::{ReadOptions, Reader};

use crate::support::*;
use crate::writers::{each_given, grid_text};
use crate::{notes, read};

/// Formats of lists. Each has the text before, between and after the records, and then a template
/// for a record. In the template, `ID` is its number, `CELLS` its puzzle and `FULL` its solution.
const LIST_FORMATS: [[&str; 4]; 19] = [
    ["id,puzzle,parent\n", "\n", "\n", "ID,CELLS,"],
    ["id,puzzle\n", "\n", "\n", "ID,CELLS"],
    ["quizzes,solutions\n", "\n", "\n", "CELLS,FULL"],
    ["id;name;puzzle;rating\r\n", "\r\n", "", "ID;\"a; b\";CELLS;2,5"],
    ["number,grid,level\n", "\n", "\n", "ID,CELLS,easy"],
    ["", "\n", "\n", "ID\tCELLS"],
    ["", "\n", "\n", "CELLS,FULL"],
    ["| id | puzzle |\n|---|---|\n", "\n", "\n", "| ID | CELLS |"],
    ["", "\n", "\n", r#"{"id": ID, "puzzle": "CELLS", "solution": "FULL"}"#],
    ["", "\n", "\n", r#"{"grid": "CELLS"}"#],
    ["[\n", ",\n", "\n]", r#"{"id": ID, "board": "CELLS"}"#],
    ["[", ", ", "]", r#"{"level": "easy", "data": {"cells": "CELLS"}}"#],
    ["{\"puzzles\": [", ", ", "], \"count\": 4}", "\"CELLS\""],
    ["puzzles = [\n", ",\n", ",\n]", "'CELLS'"],
    ["{", ", ", "}", r#""ID": "CELLS""#],
    ["<set>\n", "\n", "</set>", "<game id='ID' data='CELLS'/>"],
    ["<set><name>Mine</name>", "", "</set>", "<puzzle>CELLS</puzzle>"],
    ["<set>", "\n", "</set>", "<game><n>ID</n><grid>CELLS</grid><solution>FULL</solution></game>"],
    ["<table><tr><th>id<th>puzzle", "\n", "</table>", "<tr><td>ID</td><td>CELLS</td></tr>"],
];

fn damaged(cells: &str, random: &mut Random) -> String {
    let index = random.random_range(1..81);
    match random.random_range(0..6) {
        0 => String::new(),
        1 => "N/A".into(),
        2 => cells[..index].into(),
        3 => with_cell(cells, index, '@'),
        4 => format!("{}{}", &cells[..index - 1], &cells[index..]),
        _ => format!("{}5{}", &cells[..index], &cells[index..]),
    }
}

/// Damages one of four records, and checks that only its result changes. `write` turns the puzzles
/// and their solutions into a text, or returns `None` to skip the case. Returns whether the case
/// was checked.
#[must_use]
fn assert_damage_stays_in_its_record(
    random: &mut Random,
    write: impl Fn(&[(String, String)]) -> Option<String>,
) -> bool {
    let blank = if random.random() { "." } else { "0" };
    let solutions: Vec<String> = (0..4).map(|_| full_grid(9, random)).collect();
    let mut expected: Vec<String> =
        solutions.iter().map(|solution| with_random_blanks(solution, 0.45, random)).collect();
    let mut records: Vec<_> =
        expected.iter().map(|puzzle| puzzle.replace('.', blank)).zip(solutions).collect();
    let damaged_index = random.random_range(0..records.len());
    records[damaged_index].0 = damaged(&records[damaged_index].0, random);
    let Some(text) = write(&records) else { return false };
    let results = read(&text);
    assert_eq!(results.len(), expected.len(), "\n{text}\n=> {results:#?}");
    // A record that is cut to 16, 36 or 64 cells may be a valid smaller puzzle.
    let is_square = [16, 36, 64].contains(&records[damaged_index].0.len());
    expected[damaged_index] =
        if is_square { results[damaged_index].clone() } else { "invalid".into() };
    assert_eq!(results, expected, "\n{text}");
    true
}

#[test]
fn damaging_or_emptying_one_record_changes_only_its_own_result() {
    let mut random = seeded_random(5);
    for [start, between, end, record] in LIST_FORMATS {
        if start.contains("<tr>") && !cfg!(feature = "html") {
            continue;
        }
        let write = |(id, (cells, full)): (usize, &(String, String))| {
            record.replace("ID", &id.to_string()).replace("CELLS", cells).replace("FULL", full)
        };
        let checked = (0..150).filter(|_| {
            assert_damage_stays_in_its_record(&mut random, |records| {
                // Without a header, a few digits before a full grid could be the id of that grid.
                let may_be_id = start.is_empty()
                    && record == "CELLS,FULL"
                    && (1..20).contains(&records[0].0.len());
                let records: Vec<String> = (1..).zip(records).map(write).collect();
                (!may_be_id).then(|| format!("{start}{}{end}", records.join(between)))
            })
        });
        assert!(checked.count() >= 130, "{record}");
    }
}

#[test]
fn a_damaged_line_in_a_list_of_plain_lines_changes_only_its_own_result() {
    let mut random = seeded_random(6);
    let checked = (0..1000).filter(|_| {
        assert_damage_stays_in_its_record(&mut random, |records| {
            // An empty line is not a record. A short number on the first or last line is read as a
            // count or a date.
            let is_record = |(index, (cells, _)): (usize, &(String, String))| {
                let min_length = if index == 0 || index == 3 { 21 } else { 1 };
                cells.len() >= min_length || cells == "N/A"
            };
            let text = records.iter().map(|(cells, _)| format!("{cells}\n")).collect();
            records.iter().enumerate().all(is_record).then_some(text)
        })
    });
    assert!(checked.count() >= 750);
}

#[test]
fn cells_that_are_not_read_get_a_warning_or_are_the_nearest_miss() {
    let scattered = format!("({}) and then\n({})\n", &WING[..22], WING[24..].replace("..", ". ."));
    let notes = |text: String| notes(text, ReadOptions::new());
    let alone = notes(format!("Some\nlines\nof\ntext\n{scattered}"));
    assert!(matches!(&alone[..], [only] if only.starts_with("5 NearestMiss")), "{alone:?}");
    let beside = notes(format!("{}\n{scattered}", grid_text(INKALA, ".", "")));
    assert!(matches!(&beside[..], [only] if only.starts_with("11 Warning")), "{beside:?}");
}

#[test]
fn an_assumption_is_reported_once() {
    let notes = notes(format!("{WING}\n{INKALA}\n").replace('.', ":"), ReadOptions::new());
    assert_eq!(
        notes,
        ["1 Assumption: this puzzle was read as a sequence of cells, with ':' for a blank"]
    );
}

#[test]
fn an_explanation_covers_each_range_of_lines() {
    let text = format!(
        "# mine\nMonday\n{}Solution\n{}",
        grid_text(WING, ".", ""),
        grid_text(WING_SOLVED, ".", "")
    );
    assert_eq!(
        notes(text, ReadOptions::new().explain(true)),
        [
            "1 Explanation: a comment",
            "2 Explanation: a title, a header or other text",
            "3 Explanation: a 9x9 puzzle in rows",
            "12 Explanation: the heading of a solution",
            "13 Explanation: the solution of the puzzle beside it",
        ]
    );
}

#[test]
fn each_of_many_errors_on_one_line_has_its_own_column() {
    let text = format!("é {}", format!("{} ", &WING[1..]).repeat(10_000));
    let errors: Vec<_> = Reader::new(text.as_bytes()).filter_map(Result::err).collect();
    assert_eq!(errors.len(), 10_000);
    assert!(
        matches!(&errors[9_999], sudoku::parser::ReadError::Invalid(error) if error.column() == 2 + 81 * 10_000)
    );
}

#[test]
fn a_damaged_record_is_invalid_in_lists_with_labels_quotes_or_literals() {
    let nested = |cells: &str| {
        let rows = cells.as_bytes().chunks(9).map(|row| {
            row.iter().map(|&cell| char::from(cell).to_digit(10).unwrap_or(0)).collect::<Vec<_>>()
        });
        format!("{:?}", rows.collect::<Vec<_>>())
    };
    let styles = [
        ("", "Puzzle ID: CELLS", "N/A"),
        ("", "- CELLS", ""),
        ("", "000ID CELLS 2.5", ""),
        ("", "CELLS # number ID", "N/A"),
        ("", "https://example.org/?p=CELLS", &WING[..30]),
        ("\"puzzle\"\n", "\"CELLS\"", "N/A"),
        ("", "- id: ID\n  grid: \"CELLS\"", ""),
        ("id,puzzle\n", "ID,\"NESTED\"", ""),
    ];
    for (header, record, damaged) in styles {
        let write = |(id, cells): (usize, &str)| {
            let record = record.replace("ID", &id.to_string()).replace("CELLS", cells);
            record.replace("NESTED", &nested(cells)) + "\n"
        };
        let records: String = (1..).zip([WING, damaged, INKALA]).map(write).collect();
        assert_eq!(read(format!("{header}{records}")), [WING, "invalid", INKALA], "{records}");
    }
}

#[test]
fn a_grid_that_is_skipped_beside_a_puzzle_gets_a_note() {
    let fuller = with_cell(WING, 1, '6');
    let mistyped = each_given(&with_cell(INKALA, 1, '8'), 1, |row, column, digit| {
        format!("given({row},{column},{digit}).\n")
    });
    for (text, message) in [
        (format!("puzzle,parent\n{WING},\n{WING},{INKALA}\n"), "a second puzzle"),
        (format!(r#"{{"easy": "{fuller}", "hard": "{WING}"}}"#), "a player's progress"),
        (format!("{mistyped}{WING}\n"), "a list of givens"),
    ] {
        assert!(read(&text).iter().all(|result| result == WING), "{text}");
        let notes = notes(&text, ReadOptions::new());
        assert!(matches!(&notes[..], [only] if only.contains(message)), "{notes:?}");
    }
}

#[test]
fn a_solution_in_an_inner_object_belongs_to_the_puzzle_beside_that_object() {
    let inner = format!(r#"{{"solution": "{WING_SOLVED}"}}"#);
    assert_eq!(read(format!(r#"{{"puzzle": "{WING}", "metadata": {inner}}}"#)), [WING]);
    // Here the inner object is a record of its own, and its puzzle really is missing.
    for records in [
        format!(r#"[{{"puzzle": "{INKALA}"}}, {inner}]"#),
        format!(r#"{{"a": {{"puzzle": "{INKALA}"}}, "b": {inner}}}"#),
        format!(r#"{{"puzzle1": {{"puzzle": "{INKALA}"}}, "puzzle2": {inner}}}"#),
    ] {
        assert_eq!(read(&records), [INKALA, "invalid"], "{records}");
    }
}
