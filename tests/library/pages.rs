//! Web pages.

#![cfg(feature = "html")]

use crate::assert_reads;
use crate::formats::sheet;
use crate::support::*;
use crate::writers::{INVALID, boxes, cells, each_row};

#[test]
fn a_page_is_read_as_it_is_shown() {
    let table = |puzzle, blank, open: &str, close: &str| {
        let rows = each_row(puzzle, blank, &format!("{close}{open}"), |_, row| {
            format!("<tr>{open}{row}{close}")
        });
        format!("<table>\n{rows}</table>")
    };
    let in_threes = boxes(WING).replace('.', " ");
    let small_row = |row: &[u8]| {
        row.iter().fold("<tr>".to_owned(), |all, &it| format!("{all}<td>{}", it as char))
    };
    let small_table = |cells: &[u8]| {
        format!("<td><table>{}</table>", cells.chunks(3).map(small_row).collect::<String>())
    };
    let nested: String = in_threes.as_bytes().chunks(9).map(small_table).collect();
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
            format!("<div class=cell>{}</div>", cells(WING, "", "</div>\n<div class=cell>")),
            &[WING],
        ),
        ("html-nested-tables", format!("<table><tr>{nested}</table>"), &[WING]),
        (
            "html-script",
            format!("<html><script>if (a<b) x = '</p>';\nvar p = '{WING}';</script><p>Play"),
            &[WING],
        ),
        ("html-pre", format!("<!DOCTYPE html><pre>{}</pre>", sheet(WING, ".", " ")), &[WING]),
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
fn a_page_s_hidden_answers_and_a_player_s_entries_are_no_givens() {
    let table = |given: &str, other: &str| {
        let cell = |(at, (cell, answer)): (usize, (char, char))| {
            let row = if at % 9 == 0 { "<tr>" } else { "" };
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
    let western: Vec<u8> = list.chars().map(|character| character as u8).collect();
    assert_eq!(crate::sheets::kept(western)[0], "name=Rätsel");
}

#[test]
fn a_list_that_is_never_closed_may_stand_before_a_table() {
    assert_reads(&[("unclosed", "<html>(0 0 1 ><th>....".into(), &["nothing"])]);
}
