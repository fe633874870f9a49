//! A named fixture for each kind of text that only the fallback readers can read.

use crate::assert_reads;
use crate::support::*;
use crate::writers::{
    INVALID, boxed_grid, each_given, each_row, grid_text, joined_cells, joined_rows, side_by_side,
};

#[test]
fn a_run_of_cells_is_read_in_any_wrapper() {
    let wrapped = |puzzle: &str| {
        let cell = |cell| if cell == '.' { "Nothing".into() } else { format!("Just {cell}") };
        let row = |row: &&str| row.chars().map(cell).collect::<Vec<_>>().join(", ");
        rows(puzzle).iter().map(|cells| format!("  , [{}]\n", row(cells))).collect::<String>()
    };
    let r_matrix = format!(
        "m <- matrix(c({}), 9, 9, byrow = TRUE)",
        joined_rows(WING, "NA", ",").join(",\n  ")
    );
    assert_reads(&[
        ("cell-per-line-zero", joined_cells(WING, "0", "\n"), &[WING]),
        ("cell-per-line-with-size", format!("9\n{}", joined_cells(WING, ".", "\n")), &[WING]),
        ("colon-blank", format!("{WING}\n{INKALA}\n").replace('.', ":"), &[WING, INKALA]),
        (
            "colon-blank-damaged",
            format!("{WING}\n{}\n{INKALA}\n", &WING[3..]).replace('.', ":"),
            &[WING, INVALID, INKALA],
        ),
        (
            "hash-blank",
            grid_text(&INKALA.replacen('8', ".", 1), "#", ""),
            &[&INKALA.replacen('8', ".", 1)],
        ),
        ("letter-blank", grid_text(WING, "O", " "), &[WING]),
        ("just-and-nothing", wrapped(WING), &[WING]),
        ("r-matrix", r_matrix, &[WING]),
        (
            "minizinc-2d",
            format!("n = 9;\nclues = [| {} |];", joined_rows(WING, "0", ", ").join("\n  | ")),
            &[WING],
        ),
        (
            "prolog-facts",
            each_row(WING, "_", ",", |index, row| format!("row({},{row}).", index + 1)),
            &[WING],
        ),
        ("rows-joined-by-dots", joined_rows(WING, "0", "").join("."), &[WING]),
        ("rows-joined-by-blanks", joined_rows(WING, ".", "").join("."), &[WING]),
        ("rows-with-terminators", each_row(WING, "-", ",", |_, row| format!("{row};")), &[WING]),
        (
            "quoted-in-command",
            format!("curl -d \"{}\" -X POST", grid_text(WING, "0", "").trim()),
            &[WING],
        ),
        (
            "margin-label",
            each_row(WING, ".", "  ", |index, row| {
                format!("{:8}{row}", if index == 0 { "down" } else { "" })
            }),
            &[WING],
        ),
        (
            "markdown-bold",
            grid_text(WING_SOLVED, "", " ").replacen("1 8 6 2", "1 **8 6** 2", 1).replacen(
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
            format!("let cells = [\n{}\n]", joined_rows(WING, " ", ",").join(",\n")),
            &[WING],
        ),
    ]);
}

#[test]
fn a_list_of_givens_is_read_in_any_wrapper() {
    let plain = |puzzle, first| each_given(puzzle, first, |r, c, d| format!("{r} {c} {d}\n"));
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
                + &each_given(WING, 1, |r, c, d| format!("G({r},{c}) = {d};\n")),
            &[WING],
        ),
        ("triples-facts", each_given(WING, 1, |r, c, d| format!("clue({r},{c},{d}). ")), &[WING]),
        ("triples-packed", each_given(WING, 1, |r, c, d| format!("{r}{c}{d} ")), &[WING]),
        ("triples-named", each_given(WING, 1, |r, c, d| format!("r{r}c{c}={d}\n")), &[WING]),
        (
            "triples-nested",
            format!("[{}]", each_given(WING, 0, |r, c, d| format!("[\n{r},\n{c},\n{d}\n],"))),
            &[WING],
        ),
        (
            "cell-elements",
            format!("<?xml version=\"1.0\"?><Board>{}</Board>", each_given(WING, 0, element)),
            &[WING],
        ),
        (
            "cell-attributes",
            format!(
                "<g>{}</g>",
                each_given(WING, 1, |r, c, d| format!("<c row='{r}' col='{c}'>{d}</c>"))
            ),
            &[WING],
        ),
        ("cell-objects", format!("{{\"cells\": [{}]}}", each_given(WING, 0, object)), &[WING]),
    ]);
}

#[test]
fn unwritten_blanks_are_inferred_from_the_positions_of_the_digits() {
    let open_top = format!(".........{}", &WING[9..]);
    let trimmed = |blank: &str, between| {
        each_row(WING, blank, between, |_, row| row.trim_end_matches([' ', ',']).into())
    };
    assert_reads(&[
        ("rows-space-blank", format!("# from the paper\n{}", trimmed(" ", "")), &[WING]),
        (
            "rows-space-blank-grouped",
            boxed_grid(WING, " ", "", ["", " ", ""], "").replace("\n\n", "\n"),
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
        ("date-above-sheet", format!("16.3.2024\n{}", grid_text(WING, "", ",")), &[WING]),
    ]);
}

#[test]
fn grids_side_by_side_are_read_from_left_to_right() {
    let [wing, inkala] = [WING, INKALA].map(|puzzle| grid_text(puzzle, ".", " "));
    let framed = |puzzle| boxed_grid(puzzle, ".", " ", ["", " | ", ""], "------+-------+------");
    assert_reads(&[
        (
            "four-on-a-page",
            side_by_side(&wing, "     ", &inkala) + "\n" + &side_by_side(&inkala, "     ", &wing),
            &[WING, INKALA, INKALA, WING],
        ),
        (
            "side-by-side",
            format!(
                "Puzzle    Answer\n{}",
                side_by_side(&framed(WING), "    ", &framed(WING_SOLVED))
            ),
            &[WING],
        ),
        (
            "three-in-a-row",
            side_by_side(&side_by_side(&wing, "   ", &inkala), "   ", &wing),
            &[WING, INKALA, WING],
        ),
    ]);
}

#[test]
fn grids_are_found_among_the_other_fields_of_a_sheet() {
    let [wing, inkala, solved] =
        [WING, INKALA, WING_SOLVED].map(|puzzle| grid_text(puzzle, "", ","));
    assert_reads(&[
        ("two-grids", side_by_side(&wing, ",,", &inkala), &[WING, INKALA]),
        ("grid-and-solution", side_by_side(&wing, ",,", &solved), &[WING]),
        ("grid-and-sums", wing.replace('\n', ",,sum,17\n"), &[WING]),
    ]);
}
