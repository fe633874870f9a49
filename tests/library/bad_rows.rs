//! What is reported about the rows of a damaged grid.

use sudoku::parser::{ParseError, ReadError, Reader};

use crate::read;
use crate::support::*;

/// The rows as a text, with some of them replaced. Rows are counted from 1.
fn with_rows(rows: &[impl AsRef<str>], changes: &[(usize, &str)]) -> String {
    let mut rows: Vec<&str> = rows.iter().map(AsRef::as_ref).collect();
    for &(number, row) in changes {
        rows[number - 1] = row;
    }
    rows.join("\n") + "\n"
}

/// The error of a text that gives no other result.
#[track_caller]
fn only_error(text: &str) -> ParseError {
    match &Reader::new(text.as_bytes()).collect::<Vec<_>>()[..] {
        [Err(ReadError::Invalid(error))] => error.clone(),
        results => panic!("{text}\n=> {results:?}"),
    }
}

#[test]
fn a_gap_in_a_box_is_a_blank_only_if_the_grid_does_not_write_its_blanks() {
    let with_bars = |blank: &str| -> Vec<String> {
        let boxes = |row: &str| [&row[..3], &row[3..6], &row[6..]].join("|").replace('.', blank);
        rows(WING).into_iter().map(boxes).collect()
    };
    for (blank, row) in
        [("0", "000|020|07"), ("0", "00|020|070"), ("0", "000|02 |070"), (".", "539|128|67")]
    {
        let error = only_error(&with_rows(&with_bars(blank), &[(4, row)]));
        assert!(error.line() == 4 && error.to_string().contains("has 8 cells"), "{row}: {error}");
    }
    assert_eq!(read(with_rows(&with_bars(" "), &[(4, "   | 2 | 7")])), [WING]);
}

#[test]
fn one_error_has_every_bad_row_of_a_grid() {
    let places = |text: &str| {
        let error = only_error(text);
        let errors = [&error].into_iter().chain(error.others());
        errors.map(|error| (error.line(), error.column())).collect::<Vec<_>>()
    };
    let rows = rows(WING);
    let (short, letter, long) = (".41..6..", ".18k.7...", ".86..5....");
    let mixed = with_rows(&rows, &[(2, short), (5, letter), (8, long)]);
    assert_eq!(places(&mixed), [(2, 9), (5, 4), (8, 10)]);
    assert_eq!(places(&format!("{mixed}thermo: r1c2 r1c3\n")), [(2, 9), (5, 4), (8, 10)]);
    assert_eq!(places(&with_rows(&rows, &[(2, letter), (5, short)])), [(5, 9), (2, 4)]);
    assert_eq!(places(&with_rows(&rows[..8], &[(2, short)])), [(1, 1), (2, 9)]);
    let letters = [(2, ".41k.6..."), (5, letter), (9, "2k......8")];
    assert_eq!(places(&with_rows(&rows, &letters)), [(2, 4), (5, 4), (9, 2)]);
    let page = format!("<html>\n\n<pre>\n{mixed}</pre>");
    let lines: Vec<u64> = places(&page).into_iter().map(|(line, _)| line).collect();
    assert_eq!(lines, [lines[0], lines[0] + 3, lines[0] + 6]);
}

#[test]
fn a_row_that_was_taken_for_something_else_is_named() {
    let rows = rows(WING);
    for number in 1..=9 {
        for mark in ["#", "%", "//"] {
            let row = rows[number - 1];
            for line in [format!("{mark}{}", &row[1..]), format!("{mark} {row}")] {
                let error = only_error(&with_rows(&rows, &[(number, &line)])).to_string();
                let cause = format!(
                    "line {number} was taken for a comment because it begins with '{mark}'"
                );
                assert!(error.contains(&cause), "{line}: {error}");
            }
        }
    }
    for (line, cause) in [
        ("---------", "line 9 was taken for a border"),
        ("28", "line 9 was taken for a title"),
        ("# From the paper", "look for a missing"),
    ] {
        let error = only_error(&with_rows(&rows, &[(9, line)])).to_string();
        assert!(error.contains(cause), "{line}: {error}");
    }
}
