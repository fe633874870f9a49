//! Killers and jigsaws that are written as lists of cells.

use serde_json::json;
use sudoku::parser::ReadOptions;
use sudoku::solver::Solver;

use crate::support::*;
use crate::variants::assert_all_read;
use crate::writers::grid_text;
use crate::{assert_reads, notes, puzzle, read};

/// The sum of each cage of `KILLER`, and the indices of its cells.
fn cages() -> Vec<(usize, Vec<usize>)> {
    let cage = |rule: &sudoku::Rule| {
        let sum = rule.to_string().split([' ', ':']).nth(1).unwrap().parse().unwrap();
        (sum, rule.cells().iter().map(|cell| 9 * cell.row() + cell.column()).collect())
    };
    puzzle(KILLER).rules().iter().map(cage).collect()
}

/// Writes a line for each cage of `KILLER`. `cell` writes one cell from its row and column, and
/// `line` writes the line from the number of the cage, its sum and its joined cells.
fn cage_list(
    cell: fn(usize, usize) -> String,
    between: &str,
    line: fn(usize, usize, String) -> String,
) -> String {
    let write = |(position, (sum, cells)): (usize, (usize, Vec<usize>))| {
        let cells: Vec<String> = cells.iter().map(|index| cell(index / 9, index % 9)).collect();
        line(position + 1, sum, cells.join(between)) + "\n"
    };
    cages().into_iter().enumerate().map(write).collect()
}

fn row_and_column(row: usize, column: usize) -> String {
    format!("{row},{column}")
}

/// The index of the cage that holds a cell.
fn cage_of(index: usize) -> usize {
    cages().iter().position(|(_, cells)| cells.contains(&index)).unwrap()
}

#[test]
fn a_killer_is_read_in_any_order_and_numbering() {
    let from_one = |row, column| format!("{} {}", row + 1, column + 1);
    let tuple = |row, column| format!("({row}, {column})");
    let sums: Vec<usize> = cages().iter().map(|&(sum, _)| sum).collect();
    let map: Vec<usize> = (0..81).map(cage_of).collect();
    let letters: String =
        map.iter().map(|&cage| ('A'..='Z').chain('a'..='z').nth(cage).unwrap()).collect();
    let numbered: String =
        map.chunks(9).map(|row| format!("{row:?}\n").replace(['[', ']', ','], "")).collect();
    let pointer = |index: usize| match [(9, "^"), (1, "<")]
        .into_iter()
        .find(|&(back, _)| index >= back && map[index - back] == map[index])
    {
        Some((_, pointer)) => pointer.into(),
        None if cages()[map[index]].1[0] == index => sums[map[index]].to_string(),
        None => ">".into(),
    };
    let pointers: Vec<String> = (0..81).map(pointer).collect();
    let objects = |cell: fn(usize) -> serde_json::Value| -> Vec<_> {
        let cage = |(sum, cells): (usize, Vec<usize>)| json!({"color": 3, "sum": sum, "cells": Vec::from_iter(cells.into_iter().map(cell))});
        cages().into_iter().map(cage).collect()
    };
    let xml = cage_list(
        |row, column| format!("<cell row='{row}' col='{column}'/>"),
        "",
        |id, sum, cells| format!("<cage id='{id}' sum='{sum}'>{cells}</cage>"),
    );
    let sum_first = cage_list(row_and_column, ";", |_, sum, cells| format!("{sum};{cells}"));
    assert_all_read(
        &puzzle(KILLER).to_string(),
        &[
            ("sum-first", sum_first.clone()),
            ("with-a-count", format!("9 {}\n{sum_first}", sums.len())),
            ("with-a-heading", format!("Cages:\n{sum_first}")),
            ("under-an-empty-grid", grid_text(&".".repeat(81), "0", " ") + &sum_first),
            ("sum-last", cage_list(from_one, " ", |_, sum, cells| format!("{cells} {sum}"))),
            ("indices", cage_list(|row, column| (9 * row + column + 1).to_string(), " ", |_, sum, cells| format!("{sum}\t{cells}"))),
            ("two-digits", cage_list(|row, column| format!("{}{}", row + 1, column + 1), " ", |_, sum, cells| format!("{sum}={cells}"))),
            ("chess", cage_list(|row, column| format!("{}{}", char::from(b'A' + row as u8), column + 1), "+", |_, sum, cells| format!("{cells}={sum}"))),
            ("ids", cage_list(row_and_column, " ", |id, sum, cells| format!("Cage {id} {sum} {cells}"))),
            ("two-lines", cage_list(row_and_column, " ", |_, sum, cells| format!("{sum}\n{cells}"))),
            ("python", format!("cages = [\n{}]\n", cage_list(tuple, ", ", |_, sum, cells| format!("    ({sum}, [{cells}]),")))),
            ("json-pairs", json!({"cages": objects(|index| json!([index / 9, index % 9]))}).to_string()),
            ("json-x-y", json!({"grid": "0".repeat(81), "cages": objects(|index| json!({"x": index % 9, "y": index / 9}))}).to_string()),
            ("json-map", json!({"map": Vec::from_iter(map.chunks(9)), "sums": sums}).to_string()),
            ("xml", format!("<killer>{xml}</killer>")),
            ("letters-then-sums", format!("{letters}\n{sums:?}\n").replace(['[', ']'], "")),
            ("tags", format!("<map>\n{numbered}</map>\n<cage>\n{}</cage>\n", cage_list(row_and_column, "", |id, sum, _| format!("{}, {sum}", id - 1)))),
            ("pointers", pointers.chunks(9).map(|row| row.join(" ") + "\n").collect()),
        ],
    );
    assert!(notes(sum_first, ReadOptions::new())[0].contains("row and column counted from 0"));
}

#[test]
fn a_list_of_cages_takes_the_givens_above_it_only_if_they_fit() {
    let killer = puzzle(KILLER);
    let solution = Solver::new().solve(&killer).solution().unwrap().to_string();
    let givens = format!("{:.<81}", &solution[..20]);
    let killer = killer.to_string();
    let cages = cage_list(row_and_column, " ", |_, sum, cells| format!("{sum} {cells}"));
    let whole = givens.clone() + &killer[81..];
    let in_json = cage_list(
        |row, column| format!("[{row}, {column}]"),
        ",",
        |_, sum, cells| format!("[{sum}, [{cells}]],"),
    );
    assert_reads(&[
        ("own-givens", grid_text(&givens, "0", " ") + &cages, &[&whole]),
        ("in-an-object", format!("{{\"cages\": [{in_json}], \"board\": \"{givens}\"}}"), &[&whole]),
        ("another-puzzle", format!("{}\n{cages}", grid_text(WING, ".", "")), &[WING, &killer]),
        (
            "a-cell-on-each-line",
            format!(
                "{}Puzzle 2\n{cages}",
                String::from_iter(WING.chars().map(|cell| format!("{cell}\n")))
            ),
            &[WING, &killer],
        ),
        (
            "spaces-then-a-map",
            format!("{}Puzzle 2\n{KILLER}", grid_text(WING, " ", "")),
            &[WING, &killer],
        ),
        ("two-lists", format!("{cages}\n{cages}"), &[&killer, &killer]),
    ]);
}

#[test]
fn a_mistake_in_a_list_of_cages_is_named_with_its_line() {
    let cages = cage_list(row_and_column, " ", |_, sum, cells| format!("{sum} {cells}"));
    let mut lines: Vec<&str> = cages.lines().collect();
    let overlapping = format!("{} 0,0", lines[4]);
    lines[4] = &overlapping;
    let error = lines.join("\n").parse::<sudoku::Puzzle>().unwrap_err();
    assert!(error.line() == 5 && error.to_string().contains("overlaps"), "{error}");
}

#[test]
fn the_regions_of_a_jigsaw_may_be_lists_or_a_map_in_a_literal() {
    let line = puzzle(JIGSAW).to_string();
    let (givens, map) = line.split_once("; regions: ").unwrap();
    let labels: Vec<u8> = map.bytes().map(|label| label - b'1').collect();
    let region = |label: u8| {
        Vec::from_iter(
            (0..81).filter(|&index| labels[index] == label).map(|index| (index / 9, index % 9)),
        )
    };
    let zones: String =
        (0..9).map(|label| format!("'zone{label}': {:?},\n", region(label))).collect();
    let rows = Vec::from_iter(labels.chunks(9));
    assert_all_read(
        &line,
        &[
            ("coordinates", format!("{}\n{zones}", grid_text(givens, "0", ","))),
            (
                "json-lists",
                json!({"grid": givens, "regions": Vec::from_iter((0..9).map(region))}).to_string(),
            ),
            ("json-map", json!({"grid": givens, "regions": rows}).to_string()),
            ("python", format!("grid = {:?}\nregions = {rows:?}\n", crate::support::rows(givens))),
        ],
    );
}

#[test]
fn a_table_of_cell_indices_in_source_code_is_not_read_as_regions() {
    let rows = Vec::from_iter((0..9).map(|row| Vec::from_iter(9 * row..9 * row + 9)));
    assert_eq!(read(format!("ROWS = {rows:?}\npuzzle = [\"{WING}\"]\n")), [WING]);
}

#[test]
fn a_list_of_cages_continues_across_a_blank_line_and_a_pause() {
    let index = |row: usize, column: usize| (9 * row + column).to_string();
    let cages = cage_list(index, " ", |_, sum, cells| format!("{sum}: {cells}"));
    let killer = puzzle(KILLER).to_string();
    for (offset, _) in cages.match_indices('\n') {
        let (above, below) = cages.split_at(offset + 1);
        assert_eq!(read(format!("{above}\n{below}")), [&killer[..]], "{above}");
        let paused = PausingReader(
            [above, below].into_iter().filter(|part| !part.is_empty()).map(str::as_bytes).collect(),
        );
        assert_eq!(crate::read_with(paused, ReadOptions::new()), [&killer[..]], "{above}");
    }
    assert_eq!(read(grid_text(WING, ".", "") + &cages), [WING.to_owned() + &killer[81..]]);
    let (_, all_but_one) = cages.split_once('\n').unwrap();
    assert_eq!(read(grid_text(WING, ".", "") + all_but_one)[0].matches("cage").count(), 29);
}

#[test]
fn different_numbers_of_cages_and_sums_get_a_note() {
    let letter = |index| ('A'..='Z').chain('a'..='z').nth(cage_of(index)).unwrap();
    let sums = String::from_iter(cages()[1..].iter().map(|(sum, _)| format!("{sum} ")));
    let text = format!("{}\n{sums}\n", String::from_iter((0..81).map(letter)));
    assert!(notes(text, ReadOptions::new())[0].contains("30 cages, and 29 sums"));
}
