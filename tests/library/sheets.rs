//! Tables and spreadsheets, in which a grid must be distinguished from the cells around it.

use sudoku::parser::{ReadOptions, Reader};

use crate::support::*;
use crate::writers::{INVALID, boxed_grid, each_row, grid_text, joined_cells, joined_rows};
use crate::{assert_reads, notes, read};

/// The fields that are kept with the first puzzle, as `name=value`.
pub(crate) fn kept_fields(input: impl AsRef<[u8]>) -> Vec<String> {
    let entry = Reader::with_options(input.as_ref(), ReadOptions::new().keep(true)).next();
    let entry = entry.unwrap().unwrap();
    entry
        .record()
        .unwrap()
        .fields()
        .map(|(name, value)| format!("{name}={}", value.as_str()))
        .collect()
}

#[test]
fn a_header_that_names_cells_decides_where_they_go() {
    let table = |order: &dyn Fn(usize) -> usize, name: &dyn Fn(usize, usize) -> String| {
        let line = |field: &dyn Fn(usize) -> String| {
            (0..81).map(order).map(field).collect::<Vec<_>>().join(",")
        };
        let row = |puzzle: &str| line(&|index| puzzle[index..][..1].replace('.', ""));
        format!(
            "id,{}\n1,{}\n2,{}\n",
            line(&|index| name(index / 9, index % 9)),
            row(WING),
            row(INKALA)
        )
    };
    let reversed = |index| 80 - index;
    let by_columns = |index| index % 9 * 9 + index / 9;
    let named = |row, column| format!("r{}c{}", row + 1, column + 1);
    assert_reads(&[
        ("reversed", table(&reversed, &named), &[WING, INKALA]),
        ("by-columns", table(&by_columns, &named), &[WING, INKALA]),
        (
            "x-first",
            table(&by_columns, &|row, column| format!("x{column}_y{row}")),
            &[WING, INKALA],
        ),
        (
            "positions",
            table(&reversed, &|row, column| format!("cell_{}", 9 * row + column)),
            &[WING, INKALA],
        ),
        ("cut-row", table(&reversed, &named).replacen("\n2,", "\n", 1), &[WING, INVALID]),
    ]);
}

#[test]
fn fields_are_kept_as_they_were_written() {
    let puzzle = format!("puzzle={WING}");
    assert_eq!(
        kept_fields(format!("#,name,puzzle\n1,first,{WING}\n")),
        ["#=1", "name=first", &puzzle]
    );
    assert_eq!(kept_fields(format!("\"a; b; c\",{WING}\n"))[0], "column_1=a; b; c");
    assert_eq!(kept_fields(format!("<game name='Café' puzzle='{WING}'/>")), ["name=Café", &puzzle]);
    let latin_1 = [b"name,puzzle\nR\xe4tsel,", WING.as_bytes()].concat();
    assert_eq!(kept_fields(latin_1), ["name=Rätsel", &puzzle]);
}

#[test]
fn a_stray_line_in_an_unbroken_list_gets_a_warning() {
    let warnings = |text: String| notes(text, ReadOptions::new());
    let stray = warnings(format!("{WING}\n{INKALA}\nerror: timeout\n{WING}\n"));
    assert!(matches!(&stray[..], [only] if only.starts_with("3 Warning")), "{stray:?}");
    assert_eq!(warnings(format!("Monday\n{WING}\nTuesday\n{INKALA}\n")), [""; 0]);
    assert_eq!(warnings(format!("{WING}\n\nHard\n{INKALA}\n# more\n{WING}\nThe end\n")), [""; 0]);
}

#[test]
fn a_grid_is_found_among_the_empty_rows_and_columns_of_a_sheet() {
    let mut with_spare_row = joined_rows(WING, "", ",");
    with_spare_row.insert(4, ",".repeat(8));
    let shifted = ",".repeat(9) + "\n" + &each_row(WING, "", ",", |_, row| format!(",{row}"));
    let merged = each_row(WING, "", ",,,", |_, row| format!("{row},,\n{0}\n{0}", ",".repeat(26)));
    let quoted = each_row(WING, "", "\",\"", |index, row| {
        format!("\"{row}\",,\"{}\"", joined_rows(INKALA, "", "\",\"")[index])
    });
    assert_reads(&[
        ("spare-row-inside", with_spare_row.join("\n"), &[WING]),
        ("ten-by-ten", shifted, &[WING]),
        ("merged", merged, &[WING]),
        ("quoted-side-by-side", quoted, &[WING, INKALA]),
        (
            "labels-and-eight-columns",
            each_row(WING, ".", " ", |index, row| format!("{} {}", index + 1, &row[..15])),
            &[INVALID],
        ),
    ]);
}

#[test]
fn any_number_of_grids_may_be_stacked_with_an_empty_row_between() {
    let open_top = format!(".........{}", &WING[9..]);
    let pair = [WING, &open_top].map(|puzzle| grid_text(puzzle, "", ",") + ",,,,,,,,\n").concat();
    assert!(read(pair.repeat(2500)) == [WING, &open_top].repeat(2500));
}

#[test]
fn unusual_layouts_of_one_grid_are_read() {
    let dashes = grid_text(WING, "-", "").replace("---", "—").replace("--", "–");
    let one_hot =
        WING.chars().map(|cell| Vec::from_iter(('1'..='9').map(|digit| u8::from(digit == cell))));
    let grouped = format!(
        "| name | score | grid |\n|---|---|---|\n| A 2.6 | 64 / 81 | `{}` |\n",
        rows(WING).join(" ")
    );
    let drawn =
        boxed_grid(WING, ".", " ", ["| ", " | ", " |"], "+-------+-------+").replace('\n', " ");
    let object = |(cell, answer): (char, char)| {
        format!(
            r#"{{"value": {answer}, "origin": "{}"}},"#,
            if cell == '.' { "solver" } else { "user" }
        )
    };
    let origins: String = WING.chars().zip(WING_SOLVED.chars()).map(object).collect();
    assert_reads(&[
        ("joined-dashes", dashes.clone(), &[WING]),
        ("joined-dashes-unclear", dashes.replacen('—', "–", 1), &[INVALID]),
        ("one-hot", format!("{:?}", Vec::from_iter(one_hot)), &[WING]),
        ("grouped-in-markdown", grouped, &[WING]),
        ("drawn-on-one-line", drawn, &[WING]),
        ("cell-on-each-line", joined_cells(WING, " ", "\n"), &[WING]),
        ("small-with-spaces", "4123\n 214\n13 2\n2  1\n".into(), &["4123.21413.22..1"]),
        (
            "lisp",
            format!("(setq b\n #2A({}))", each_row(WING, "0", " ", |_, row| format!("({row})"))),
            &[WING],
        ),
        ("origins", format!("[{origins}]"), &[WING]),
        (
            "categories",
            format!(r#"{{"good": ["{WING}"], "no_solution": ["{}"]}}"#, with_cell(WING, 1, '7')),
            &[WING, &with_cell(WING, 1, '7')],
        ),
    ]);
}
