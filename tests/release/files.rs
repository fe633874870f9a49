//! A file of each text format, as the release wrote it, reads back whole.

use std::fs;

use crate::{folder_of, sudoku};

const FORMATS: [&str; 5] = ["line", "grid", "plain", "json", "csv"];

/// Checks that `NAME.FORMAT`, for each format, holds the puzzles listed in `NAME.line`.
fn assert_every_format_holds_the_listed_puzzles(release: &str, name: &str) {
    let listed =
        fs::read_to_string(folder_of(release).join(format!("written/{name}.line"))).unwrap();
    let puzzles: Vec<&str> = listed.lines().filter_map(|line| line.split('\t').next()).collect();
    assert!(puzzles.len() > 1);
    for format in FORMATS {
        let (read, status) = sudoku(release, &format!("convert -f line written/{name}.{format}"));
        assert_eq!((read.lines().collect::<Vec<_>>(), status), (puzzles.clone(), 0), "{format}");
    }
}

#[test]
fn converted_puzzles_of_every_kind_read_back() {
    assert_every_format_holds_the_listed_puzzles("v1", "convert");
}

#[test]
fn puzzles_with_their_sources_read_back() {
    assert_every_format_holds_the_listed_puzzles("v1", "with-source");
}

#[test]
fn generated_puzzles_read_back_without_their_solutions() {
    assert_every_format_holds_the_listed_puzzles("v1", "generate");
}

#[test]
fn rated_puzzles_read_back() {
    assert_every_format_holds_the_listed_puzzles("v1", "rate");
}

#[test]
fn solutions_read_back_as_full_grids_and_records_as_their_puzzles() {
    for format in FORMATS {
        let expected = match format {
            "json" | "csv" => sudoku("v1", "convert -f line proper.txt"),
            _ => sudoku("v1", "solve -f line proper.txt"),
        };
        assert!(expected.0.lines().count() > 1 && expected.1 == 0, "{expected:?}");
        assert_eq!(sudoku("v1", &format!("convert -f line written/solve.{format}")), expected);
    }
}

#[test]
fn variants_read_back_with_their_rules() {
    assert_every_format_holds_the_listed_puzzles("v2", "variants");
}

#[test]
fn puzzles_with_kept_labels_and_columns_read_back() {
    assert_every_format_holds_the_listed_puzzles("v2", "keep");
    let expected = sudoku("v2", "convert -f line set.csv");
    assert!(expected.0.lines().count() > 1 && expected.1 == 0, "{expected:?}");
    for format in ["grid", "plain", "json", "csv"] {
        let read = sudoku("v2", &format!("convert -f line written/table.{format}"));
        assert_eq!(read, expected, "{format}");
    }
}

#[test]
fn converted_puzzles_read_back_without_their_solutions() {
    assert_every_format_holds_the_listed_puzzles("v2", "with-solutions");
}
