//! A fixture, by name, for each kind of text that needs more than a row or a line to be read.

use sudoku::parser::ReadOptions;

use crate::formats::{joined, ruled, sheet};
use crate::support::*;
use crate::{assert_reads, notes, read};

const INVALID: &str = "invalid";

/// The row, column and digit of each given, counted from `first`, written by `write`.
fn givens(puzzle: &str, first: usize, write: impl Fn(usize, usize, char) -> String) -> String {
    let givens = puzzle.char_indices().filter(|&(_, cell)| cell != '.');
    givens.map(|(at, digit)| write(at / 9 + first, at % 9 + first, digit)).collect()
}

fn each_row(
    puzzle: &str,
    blank: &str,
    between: &str,
    write: impl Fn(usize, &str) -> String,
) -> String {
    let rows = joined(puzzle, blank, between);
    rows.iter().enumerate().map(|(nth, row)| write(nth, row) + "\n").collect()
}

fn beside(left: &str, gap: &str, right: &str) -> String {
    left.lines().zip(right.lines()).map(|(left, right)| format!("{left}{gap}{right}\n")).collect()
}

fn cells(puzzle: &str, blank: &str, between: &str) -> String {
    joined(puzzle, blank, between).join(between)
}

fn boxes(puzzle: &str) -> String {
    let place = |at: usize| at / 27 * 27 + at % 9 / 3 * 9 + at / 9 % 3 * 3 + at % 3;
    (0..81).map(|at| &puzzle[place(at)..][..1]).collect()
}

#[test]
fn a_run_of_cells_is_read_in_any_wrapper() {
    let wrapped = |puzzle: &str| {
        let cell = |cell| if cell == '.' { "Nothing".into() } else { format!("Just {cell}") };
        let row = |row: &&str| row.chars().map(cell).collect::<Vec<_>>().join(", ");
        rows(puzzle).iter().map(|it| format!("  , [{}]\n", row(it))).collect::<String>()
    };
    let r_matrix =
        format!("m <- matrix(c({}), 9, 9, byrow = TRUE)", joined(WING, "NA", ",").join(",\n  "));
    assert_reads(&[
        ("cell-per-line-zero", cells(WING, "0", "\n"), &[WING]),
        ("cell-per-line-with-size", format!("9\n{}", cells(WING, ".", "\n")), &[WING]),
        ("colon-blank", format!("{WING}\n{INKALA}\n").replace('.', ":"), &[WING, INKALA]),
        (
            "colon-blank-damaged",
            format!("{WING}\n{}\n{INKALA}\n", &WING[3..]).replace('.', ":"),
            &[WING, INVALID, INKALA],
        ),
        (
            "hash-blank",
            sheet(&INKALA.replacen('8', ".", 1), "#", ""),
            &[&INKALA.replacen('8', ".", 1)],
        ),
        ("letter-blank", sheet(WING, "O", " "), &[WING]),
        ("just-and-nothing", wrapped(WING), &[WING]),
        ("r-matrix", r_matrix, &[WING]),
        (
            "minizinc-2d",
            format!("n = 9;\nclues = [| {} |];", joined(WING, "0", ", ").join("\n  | ")),
            &[WING],
        ),
        (
            "prolog-facts",
            each_row(WING, "_", ",", |nth, row| format!("row({},{row}).", nth + 1)),
            &[WING],
        ),
        ("rows-joined-by-dots", joined(WING, "0", "").join("."), &[WING]),
        ("rows-joined-by-blanks", joined(WING, ".", "").join("."), &[WING]),
        ("rows-with-terminators", each_row(WING, "-", ",", |_, row| format!("{row};")), &[WING]),
        (
            "quoted-in-command",
            format!("curl -d \"{}\" -X POST", sheet(WING, "0", "").trim()),
            &[WING],
        ),
        (
            "margin-label",
            each_row(WING, ".", "  ", |nth, row| {
                format!("{:8}{row}", if nth == 0 { "down" } else { "" })
            }),
            &[WING],
        ),
        (
            "markdown-bold",
            sheet(WING_SOLVED, "", " ").replacen("1 8 6 2", "1 **8 6** 2", 1).replacen(
                "3 5 4",
                "**3 5** 4",
                1,
            ),
            &[WING_SOLVED],
        ),
        ("markdown-escapes", format!("{INKALA}\n{}", WING.replace('.', "\\_")), &[INKALA, WING]),
        (
            "wrapped-like-prose",
            format!("{}\n{}\n{}", &WING[..30], &WING[30..60], &WING[60..]),
            &[WING],
        ),
        (
            "js-array-holes",
            format!("let cells = [\n{}\n]", joined(WING, " ", ",").join(",\n")),
            &[WING],
        ),
        ("boxes-in-rows", sheet(&boxes(WING), "0", " "), &[WING]),
    ]);
}

#[test]
fn a_list_of_givens_is_read_in_any_wrapper() {
    let plain = |puzzle, first| givens(puzzle, first, |r, c, d| format!("{r} {c} {d}\n"));
    let element =
        |r, c, d| format!("<Cell>\n<x>{c}</x>\n<y>{r}</y>\n<value>{d}</value>\n</Cell>\n");
    let object = |r, c, d| format!("{{\"row\": {r}, \"col\": {c}, \"value\": {d}}},\n");
    assert_reads(&[
        ("triples-0-based", plain(WING, 0), &[WING]),
        ("triples-1-based", format!("9\n{}0 0 0\n", plain(WING, 1)), &[WING]),
        (
            "triples-of-two-puzzles",
            format!("{}\n{}", plain(WING, 1), plain(INKALA, 1)),
            &[WING, INKALA],
        ),
        ("triples-damaged", plain(WING, 1).replacen("5 3 8", "5 3", 1), &[INVALID]),
        (
            "triples-assign",
            "G = zeros(9);\n".to_owned()
                + &givens(WING, 1, |r, c, d| format!("G({r},{c}) = {d};\n")),
            &[WING],
        ),
        ("triples-facts", givens(WING, 1, |r, c, d| format!("clue({r},{c},{d}). ")), &[WING]),
        ("triples-packed", givens(WING, 1, |r, c, d| format!("{r}{c}{d} ")), &[WING]),
        ("triples-named", givens(WING, 1, |r, c, d| format!("r{r}c{c}={d}\n")), &[WING]),
        (
            "triples-nested",
            format!("[{}]", givens(WING, 0, |r, c, d| format!("[\n{r},\n{c},\n{d}\n],"))),
            &[WING],
        ),
        (
            "cell-elements",
            format!("<?xml version=\"1.0\"?><Board>{}</Board>", givens(WING, 0, element)),
            &[WING],
        ),
        (
            "cell-attributes",
            format!(
                "<g>{}</g>",
                givens(WING, 1, |r, c, d| format!("<c row='{r}' col='{c}'>{d}</c>"))
            ),
            &[WING],
        ),
        ("cell-objects", format!("{{\"cells\": [{}]}}", givens(WING, 0, object)), &[WING]),
    ]);
}

#[test]
fn unwritten_blanks_are_known_by_the_places_of_the_digits() {
    let open_top = format!(".........{}", &WING[9..]);
    let trimmed = |blank: &str, between| {
        each_row(WING, blank, between, |_, row| row.trim_end_matches([' ', ',']).into())
    };
    assert_reads(&[
        ("rows-space-blank", format!("# from the paper\n{}", trimmed(" ", "")), &[WING]),
        (
            "rows-space-blank-grouped",
            ruled(WING, " ", "", ["", " ", ""], "").replace("\n\n", "\n"),
            &[WING],
        ),
        (
            "then-a-line-with-spaces",
            format!("{INKALA}\n{}\n", WING.replace('.', " ")),
            &[INKALA, WING],
        ),
        (
            "latex-sudoku",
            format!(
                "\\begin{{sudoku}}\n{}\\end{{sudoku}}",
                each_row(&open_top, "", "|", |_, row| format!("|{row}|."))
            ),
            &[&open_top],
        ),
        (
            "latex-tabular",
            each_row(WING, "", " & ", |_, row| format!("{row} \\\\\n\\hline")),
            &[WING],
        ),
        (
            "sheet-with-trailing-commas",
            each_row(WING, "", ",", |_, row| format!("{row},")),
            &[WING],
        ),
        ("date-above-sheet", format!("16.3.2024\n{}", sheet(WING, "", ",")), &[WING]),
    ]);
}

#[test]
fn grids_side_by_side_are_read_from_left_to_right() {
    let [wing, inkala] = [WING, INKALA].map(|puzzle| sheet(puzzle, ".", " "));
    let framed = |puzzle| ruled(puzzle, ".", " ", ["", " | ", ""], "------+-------+------");
    assert_reads(&[
        (
            "four-on-a-page",
            beside(&wing, "     ", &inkala) + "\n" + &beside(&inkala, "     ", &wing),
            &[WING, INKALA, INKALA, WING],
        ),
        (
            "side-by-side",
            format!("Puzzle    Answer\n{}", beside(&framed(WING), "    ", &framed(WING_SOLVED))),
            &[WING],
        ),
        (
            "three-in-a-row",
            beside(&beside(&wing, "   ", &inkala), "   ", &wing),
            &[WING, INKALA, WING],
        ),
    ]);
}

#[test]
fn a_table_gives_one_result_for_each_row() {
    let led = |id: &str, puzzle| format!("{id},{}\n", cells(puzzle, "0", ","));
    let in_lines = |puzzle| sheet(puzzle, "0", "").trim().to_owned();
    let small = "0003004114003000;4123234114323214\n";
    assert_reads(&[
        (
            "id-and-cell-columns",
            led("1", WING) + &led("2", INKALA) + &led("x3", WING),
            &[WING, INKALA, WING],
        ),
        ("save-leading-field", led("7", WING) + &led("7", WING_SOLVED), &[WING]),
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
            format!("puzzle,variant\n{WING},classic\n{INKALA},diagonal\n"),
            &[WING, INVALID],
        ),
        ("small-pairs", small.repeat(2), &["...3..4114..3..."; 2]),
    ]);
}

#[test]
fn names_are_hints_and_content_decides() {
    let mask = cells(&WING.replace(|cell| cell != '.', "1"), "0", ", ");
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
            format!(r#"{{"board": [{}], "fixed": [{mask}]}}"#, cells(WING, "0", ", ")),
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
            format!("{}\n{}", sheet(WING, ".", ""), sheet(WING_SOLVED, ".", "")),
            &[WING],
        ),
        ("titled-line-then-its-solution", format!("% Level 7\n{WING}\n{WING_SOLVED}\n"), &[WING]),
        ("list-of-lines", format!("{WING}\n{WING_SOLVED}\n"), &[WING, WING_SOLVED]),
    ]);
}

#[test]
fn what_stands_around_a_puzzle_is_not_taken_for_cells() {
    let zeros = WING.replace('.', "0");
    let large = (0..36).map(|row| format!("{} {}\n", row + 1, "0 ".repeat(35))).collect::<String>();
    let full = full_grid(25, &mut random(1));
    let from_zero = thinned(&full, 0.7, &mut random(2));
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
            format!("1 2 3 4 5 6 7 8 9\n{}", &sheet(WING, ".", " ")[..8 * 18]),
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
        ("too-large-then-9x9", format!("6\n{large}3\n{}", sheet(WING, "0", " ")), &[INVALID, WING]),
        (
            "25x25-from-zero",
            from_zero.chars().map(number).collect::<Vec<_>>().join(" "),
            &[&from_zero],
        ),
    ]);
}

#[test]
fn a_declared_variant_is_refused_and_a_title_earns_a_warning() {
    let ipuz = |kind: &str, more: &str| {
        format!(
            r#"{{"kind": ["http://ipuz.org/sudoku#1"{kind}], "puzzle": [{}]{more}}}"#,
            cells(WING, "0", ",")
        )
    };
    assert_reads(&[
        ("ipuz", ipuz("", ""), &[WING]),
        ("diagonalsudoku", ipuz(r#", "http://ipuz.org/sudoku/diagonalsudoku#1""#, ""), &[INVALID]),
        ("jigsawsudoku", ipuz("", r#", "zones": [{"cells": [[1, 1], [1, 2]]}]"#), &[INVALID]),
        ("latin-square", ipuz("", r#", "boxes": false"#), &[INVALID]),
        ("json-anti-knight", format!(r#"{{"puzzle": "{WING}", "antiknight": true}}"#), &[INVALID]),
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
        ("rules-line", format!("rules: anti-king\n{WING}\n{INKALA}\n"), &[INVALID, INVALID]),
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
    let windows_1252 = WING.replace("...", "\u{85}").chars().map(|it| it as u8).collect::<Vec<_>>();
    assert_eq!(read(windows_1252), [WING]);
    let mut padded = Vec::new();
    for puzzle in [WING, INKALA] {
        let mut member = flate2::write::GzEncoder::new(&mut padded, flate2::Compression::fast());
        std::io::Write::write_all(&mut member, format!("{puzzle}\n").as_bytes()).unwrap();
    }
    padded.extend([0; 500]);
    assert_eq!(read(padded), [WING, INKALA]);
}

#[cfg(feature = "html")]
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
fn a_sheet_s_title_and_spare_rows_are_no_cells() {
    let (grid, spare) = (sheet(WING, "", ","), ",,,,,,,,\n");
    let names: String = (0..81).map(|nth| format!(",c{nth}")).collect();
    let record = |id: usize, puzzle| format!("{id},{}\n", cells(puzzle, "0", ","));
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
fn a_word_in_the_first_cell_is_no_blank() {
    let record = |puzzle| cells(puzzle, "0", ",") + "\n";
    let failed = record(INKALA).replacen('8', "#DIV/0!", 1);
    assert_reads(&[
        ("word-in-sheet", sheet(WING, "", ",").replacen('7', "inf", 1), &[INVALID]),
        ("word-among-noughts", sheet(WING, "0", ",").replacen('7', "n/a", 1), &[INVALID]),
        ("failed-formula", [record(WING), failed, record(WING)].concat(), &[WING, INVALID, WING]),
    ]);
}

#[test]
fn grids_are_found_among_the_other_fields_of_a_sheet() {
    let [wing, inkala, solved] = [WING, INKALA, WING_SOLVED].map(|it| sheet(it, "", ","));
    assert_reads(&[
        ("two-grids", beside(&wing, ",,", &inkala), &[WING, INKALA]),
        ("grid-and-solution", beside(&wing, ",,", &solved), &[WING]),
        ("grid-and-sums", wing.replace('\n', ",,sum,17\n"), &[WING]),
    ]);
}

#[test]
fn names_settle_a_reading() {
    let by_column = givens(WING, 1, |row, column, digit| format!("{column},{row},{digit}\n"));
    let [wing, inkala, solved] = [WING, INKALA, WING_SOLVED].map(|it| sheet(it, ".", ""));
    let object = |member: &str| format!(r#"{{"puzzle": "{WING}", {member}}}"#);
    assert_reads(&[
        ("column-first", format!("col,row,value\n{by_column}"), &[WING]),
        ("solutions", format!("{wing}\n{inkala}Solutions\n{solved}\n{solved}"), &[WING, INKALA]),
        ("variant-in-sixteen-letters", format!("variant: diagonal\n{WING}\n"), &[INVALID]),
        ("classic-constraints", object(r#""constraints": ["row", "column", "box"]"#), &[WING]),
        ("diagonal-symmetry", object(r#""symmetry": {"diagonal": true}"#), &[WING]),
    ]);
}

#[test]
#[cfg(feature = "html")]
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
    let cell = |cell: char| format!("<div class=cell>{}</div>", cell.to_string().replace('.', ""));
    assert_reads(&[
        ("hidden", table("#", "<span hidden>#</span>"), &[WING]),
        ("not-displayed", table("#", "<b style='display: none'>#</b>"), &[WING]),
        ("locked", table("<input readonly value=#>", "<input value=#>"), &[WING]),
        ("box-by-box", boxes(WING).chars().map(cell).collect(), &[WING]),
    ]);
}
