//! A fixture, by name, for each kind of text that only the general readers can read.

use crate::assert_reads;
use crate::formats::{joined, ruled, sheet};
use crate::support::*;
use crate::writers::{INVALID, beside, cells, each_row, givens};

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
fn grids_are_found_among_the_other_fields_of_a_sheet() {
    let [wing, inkala, solved] = [WING, INKALA, WING_SOLVED].map(|it| sheet(it, "", ","));
    assert_reads(&[
        ("two-grids", beside(&wing, ",,", &inkala), &[WING, INKALA]),
        ("grid-and-solution", beside(&wing, ",,", &solved), &[WING]),
        ("grid-and-sums", wing.replace('\n', ",,sum,17\n"), &[WING]),
    ]);
}
