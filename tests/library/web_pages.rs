//! Puzzles in web pages.

#![cfg(feature = "html")]

use crate::assert_reads;
use crate::support::*;
use crate::writers::{INVALID, each_row, grid_text, joined_cells};

#[test]
fn a_page_is_read_as_it_is_shown() {
    let table = |puzzle, blank, open: &str, close: &str| {
        let rows = each_row(puzzle, blank, &format!("{close}{open}"), |_, row| {
            format!("<tr>{open}{row}{close}")
        });
        format!("<table>\n{rows}</table>")
    };
    let by_box = in_box_order(WING).replace('.', " ");
    let small_row = |row: &[u8]| {
        row.iter().fold("<tr>".to_owned(), |all, &cell| format!("{all}<td>{}", cell as char))
    };
    let small_table = |cells: &[u8]| {
        format!("<td><table>{}</table>", cells.chunks(3).map(small_row).collect::<String>())
    };
    let nested: String = by_box.as_bytes().chunks(9).map(small_table).collect();
    assert_reads(&[
        ("html-table", table(WING, "", "<td>", "</td>"), &[WING]),
        (
            "html-table-unclosed",
            table(WING, "&nbsp;", "<TD class=c>", "") + &table(INKALA, "", "<td><b>", "</b>"),
            &[WING, INKALA],
        ),
        ("html-inputs", table(WING, "", "<td><input value='", "'></td>"), &[WING]),
        (
            "html-divs",
            format!("<div class=cell>{}</div>", joined_cells(WING, "", "</div>\n<div class=cell>")),
            &[WING],
        ),
        ("html-nested-tables", format!("<table><tr>{nested}</table>"), &[WING]),
        (
            "html-script",
            format!("<html><script>if (a<b) x = '</p>';\nvar p = '{WING}';</script><p>Play"),
            &[WING],
        ),
        ("html-pre", format!("<!DOCTYPE html><pre>{}</pre>", grid_text(WING, ".", " ")), &[WING]),
        (
            "html-list-of-puzzles",
            format!(
                "<table><tr><th>id<th>puzzle<tr><td>1<td>{WING}<tr><td>2<td><tr><td>3<td>{INKALA}</table>"
            ),
            &[WING, INVALID, INKALA],
        ),
    ]);
}

#[test]
fn hidden_answers_and_entries_of_the_player_are_not_givens() {
    let table = |given: &str, other: &str| {
        let cell = |(index, (cell, answer)): (usize, (char, char))| {
            let row = if index % 9 == 0 { "<tr>" } else { "" };
            let inside = if cell == '.' { other } else { given };
            format!("{row}<td>{}</td>", inside.replace('#', &answer.to_string()))
        };
        let cells: String = WING.chars().zip(WING_SOLVED.chars()).enumerate().map(cell).collect();
        format!("<table>{cells}</table>")
    };
    assert_reads(&[
        ("hidden", table("#", "<span hidden>#</span>"), &[WING]),
        ("not-displayed", table("#", "<b style='display: none'>#</b>"), &[WING]),
        ("locked", table("<input readonly value=#>", "<input value=#>"), &[WING]),
    ]);
}

#[test]
fn hidden_elements_and_merged_cells_are_read_as_they_are_shown() {
    let table =
        format!("<table>{}</table>", each_row(WING, "", "<td>", |_, row| format!("<tr><td>{row}")));
    let with = |old: &str, new: &str| table.replacen(old, new, 1);
    assert_reads(&[
        ("nested", with("7<td>", "7<td><div hidden><div></div><div>3</div></div>"), &[WING]),
        ("without-end-tag", with("7", "<img hidden src=x>7"), &[WING]),
        (
            "hidden-row",
            with("<tr>", "<tr hidden><td>1<td>2<td><td><td><td><td><td><td><tr>"),
            &[WING],
        ),
        ("hidden-column", table.replace("<tr>", "<tr><td style='display:none'>5"), &[WING]),
        ("colspan", with("7<td><td><td>", "7<td colspan=3>"), &[WING]),
        (
            "rowspan",
            with("<tr><td><td>4", "<tr><td rowspan=2><td>4").replacen(
                "<tr><td><td>5",
                "<tr><td>5",
                1,
            ),
            &[WING],
        ),
    ]);
    let list = format!("<table><tr><th>name<th>puzzle<tr><td>Rätsel<td>{WING}</table>");
    let latin_1: Vec<u8> = list.chars().map(|character| character as u8).collect();
    assert_eq!(crate::sheets::kept_fields(latin_1)[0], "name=Rätsel");
}

#[test]
fn an_unclosed_list_before_a_table_cell_gives_no_puzzle() {
    assert_reads(&[("unclosed", "<html>(0 0 1 ><th>....".into(), &["nothing"])]);
}
