//! Each kind of file that people have gives the puzzles that are in it, and no others.

use sudoku::parser::{ReadOptions, Reader};
use sudoku::{Alphabet, Shape};

use crate::support::overlapping::{Canvas, SAMURAI};
use crate::support::*;
use crate::writers::{boxed_grid, each_row, grid_text, joined_rows};
use crate::{read, read_with};

/// Writes a puzzle as a list of lists, with `open` and `close` as the brackets.
fn nested_lists(puzzle: &str, blank: &str, [open, close]: [&str; 2], between_rows: &str) -> String {
    let rows: Vec<String> =
        joined_rows(puzzle, blank, ", ").iter().map(|row| format!("{open}{row}{close}")).collect();
    format!("{open}{}{close}", rows.join(between_rows))
}

/// One puzzle written in every layout. Some layouts include its solution.
pub(crate) fn all_layouts(puzzle: &str, solution: &str) -> Vec<String> {
    let zeros = puzzle.replace('.', "0");
    let brackets = ["[", "]"];
    let border = "+-------+-------+-------+";
    let framed = |blank| {
        format!(
            "{border}\n{}{border}\n",
            boxed_grid(puzzle, blank, " ", ["| ", " | ", " |"], border)
        )
    };
    let numbered_rows = |blank, between, write: &dyn Fn(usize, &str) -> String| {
        each_row(puzzle, blank, between, |index, row| write(index + 1, row))
    };
    let markdown = numbered_rows(" ", " | ", &|_, row| format!("| {row} |"));
    let mut layouts = vec![
        format!("{puzzle}\n"),
        format!("1\n{zeros}"),
        format!("# 17 clues\n% {INKALA_SOLVED}\n  {puzzle}  # easy\n"),
        format!("123456789012 {zeros}  7.2\n"),
        format!("{puzzle}:1:{solution}\n"),
        format!("{solution},{zeros}\n"),
        format!("Puzzle: {puzzle}\nSolution: {solution}\n"),
        format!("https://example.org/play?board={zeros}&level=3\n"),
        format!("https://example.org/play?{zeros}\n"),
        format!("id,solution,puzzle,rating\n7,{solution},{zeros},1.5\n"),
        format!(
            "\"Note\";\"Quiz\";\"Answer\"\n\"a; b\";\"{puzzle}\";\"{}\"\n",
            "0".repeat(40) + &solution[40..]
        ),
        format!("[1] {puzzle}\n"),
        rows(puzzle).join(" "),
        format!("no.5 {} 3.4", rows(puzzle).join("/")),
        joined_rows(&zeros, "", ",").join(","),
        joined_rows(puzzle, ".", " ").join(" "),
        format!("Grid 01\n{}", grid_text(&zeros, "", "")),
        format!("2024-01-05\n{}", grid_text(&zeros, "", "")),
        format!(
            "[Puzzle]\n{}[State]\n{}",
            grid_text(puzzle, ".", ""),
            grid_text(&with_cell(solution, 0, '.'), ".", "")
        ),
        format!(
            "Input: {}\nOutput: {}\n",
            nested_lists(puzzle, "0", brackets, ","),
            nested_lists(solution, "", brackets, ",")
        ),
        format!("solve(1, {})", nested_lists(puzzle, "0", brackets, ",\n")),
        numbered_rows("0", ", ", &|_, row| format!("- [{row}]")),
        numbered_rows(".", " ", &|_, row| format!("> {row}")),
        numbered_rows("0", ".000e+00 ", &|_, row| format!("{row}.000e+00")),
        grid_text(puzzle, "", ",").replace('7', "7E+00"),
        grid_text(puzzle, ".", "").replace("...", "…"),
        boxed_grid(puzzle, "X", "", ["", "|", ""], "---+---+---"),
        format!("[code]{}[/code]\n", grid_text(puzzle, ".", "").trim_end()),
        format!(
            "Puzzle:\n{}\nSolution:\n{}",
            grid_text(puzzle, ".", " "),
            grid_text(solution, ".", " ")
        ),
        format!("=========\n{}=========\n", grid_text(puzzle, ".", "")),
        format!("---------\n{}---------\n", grid_text(puzzle, ".", "")),
        grid_text(puzzle, ".", " ").replace('\n', "\n\n"),
        grid_text(puzzle, ".", "\u{a0}").replace('7', "７"),
        boxed_grid(puzzle, ".", "", ["", "|", ""], "---+---+---"),
        boxed_grid(puzzle, "-", "", ["", " ", ""], ""),
        boxed_grid(puzzle, "_", " ", [" ", " | ", ""], "- - - + - - - + - - -"),
        boxed_grid(puzzle, " ", " ", [" ", " | ", " "], "-------+-------+-------"),
        boxed_grid(puzzle, " ", " ", ["", " | ", ""], "------+-------+------"),
        boxed_grid(puzzle, " ", "", ["|", "|", "|"], "|---+---+---|"),
        boxed_grid(
            puzzle,
            ".",
            " ",
            ["│ ", " │ ", " │   press q to quit"],
            "├───────┼───────┼───────┤   help",
        ),
        framed("."),
        framed(" "),
        format!("    1 2 3   4 5 6   7 8 9\n{}", framed(".")),
        format!(
            "   A B C D E F G H I\n{}",
            numbered_rows(".", " ", &|number, row| format!("{number}  {row}"))
        ),
        numbered_rows("0", " ", &|number, row| format!("Row {number}: {row}")),
        markdown.replacen('\n', &format!("\n{}|\n", "|:-:".repeat(9)), 1),
        format!("{0}|\n{1}|\n{markdown}", "|   ".repeat(9), "|---".repeat(9)),
        format!("Sudoku,,,,,,,,\n{}", grid_text(puzzle, "", ",")),
        format!(
            ",0,1,2,3,4,5,6,7,8\n{}",
            numbered_rows("0", ",", &|number, row| format!("{},{row}", number - 1))
        ),
        numbered_rows("0", ",", &|_, row| format!("{row},")),
        numbered_rows("", "\",\"", &|_, row| format!("\"{row}\"")),
        numbered_rows("0", ".0;", &|_, row| format!("{row}.0")),
        numbered_rows("0", ", ", &|_, row| format!("[{row}]")),
        format!("int grid[9][9] = {};\n", nested_lists(puzzle, "0", ["{", "}"], ", // a row\n")),
        format!(
            "board = {}\nsolution = {}\n",
            nested_lists(puzzle, "None", brackets, ",\n"),
            nested_lists(solution, "", brackets, ",\n")
        ),
        format!(
            "np.array({}, dtype=int)",
            nested_lists(puzzle, "0", brackets, ",\n").replace("]]", "],\n]")
        ),
        nested_lists(puzzle, "0", brackets, "\n").replace(',', "."),
        nested_lists(puzzle, "0", ["(", ")"], ", "),
        nested_lists(puzzle, "null", ["[\n", "\n]"], ",\n").replace(", ", ",\n"),
        format!("[{}]", joined_rows(puzzle, "0", ",").join(",\n")),
        format!("{:?}", rows(puzzle)),
        format!("{{\"id\": 4, \"solution\": \"{solution}\", \"puzzle\": \"{zeros}\"}}\n"),
        format!(
            "{{\"a\": {{\"start\": {}, \"end\": {}}}}}",
            nested_lists(puzzle, "0", brackets, ","),
            nested_lists(solution, "", brackets, ",")
        ),
        format!("{{\"grid\": {:?}, \"date\": \"2024-01-05\"}}", grid_text(puzzle, ".", "")),
        format!(
            "<?xml version=\"1.0\"?>\n<set><made>2024-01-05</made>\n<game data='{zeros}' solution='{solution}'/></set>"
        ),
        format!(
            "<sudoku>{}</sudoku>",
            numbered_rows(".", "", &|_, row| format!("<row>{row}</row>"))
        ),
    ];
    layouts.extend([".", "0", "_", "-", "*", "+", "x", "?"].iter().flat_map(|blank| {
        [grid_text(puzzle, blank, ""), grid_text(puzzle, blank, " "), puzzle.replace('.', blank)]
    }));
    layouts.extend(
        [",", ";", "\t", ", "]
            .iter()
            .flat_map(|between| [grid_text(puzzle, "", between), grid_text(puzzle, "-1", between)]),
    );
    layouts
}

/// One puzzle of overlapping grids, whose layout the reader knows, written in every way as one piece.
pub(crate) fn all_overlapping_layouts(puzzle: &Canvas) -> Vec<String> {
    let canvas = |blank, filler, between| puzzle.text(blank, Some(filler), between);
    let each_line = |text: String, write: &dyn Fn(usize, &str) -> String| -> String {
        text.lines().enumerate().map(|(index, line)| write(index, line) + "\n").collect()
    };
    let lists = |filler| puzzle.rows("0", Some(filler), ", ").join("],\n[");
    vec![
        canvas(".", ".", ""),
        canvas("0", "0", ""),
        canvas("-", "-", " "),
        canvas("0", ".", ""),
        canvas(".", "#", ""),
        canvas("0", "X", " "),
        canvas(".", " ", ""),
        canvas("0", " ", " "),
        canvas("", "", ","),
        canvas("0", "", ","),
        canvas("", "", "\t"),
        each_line(canvas(".", " ", ""), &|_, row| row.trim_end().into()),
        each_line(canvas("0", "0", ""), &|_, row| format!("{row}/")),
        each_line(canvas(".", " ", " "), &|index, row| row.to_owned() + ["", "", "\n"][index % 3]),
        puzzle.text("*", None, ""),
        puzzle.text("0", None, " "),
        format!("[[{}]]", lists("-1")),
        format!("{{\"id\": 3, \"puzzle\": [[{}]]}}", lists("null")),
        format!("{{\"puzzle\": {:?}}}", puzzle.rows(".", Some(" "), "")),
        puzzle.line(),
        puzzle.bare_cells(),
        puzzle.rows("0", Some("0"), "").concat(),
        puzzle.grids().concat(),
    ]
}

/// The grids of one overlapping puzzle, written apart in every way.
pub(crate) fn separate_grid_layouts(grids: &[String]) -> Vec<String> {
    let grids_as_rows = Vec::from_iter(grids.iter().map(|grid| grid_text(grid, ".", "")));
    let titled = |(index, grid)| format!("Grid {index}\n{grid}");
    vec![
        grids.join("\n"),
        grids_as_rows.concat(),
        grids_as_rows.join("\n"),
        grids_as_rows.iter().enumerate().map(titled).collect(),
        format!("{grids:?}"),
    ]
}

#[test]
fn every_layout_of_a_puzzle_reads_as_that_puzzle() {
    let without_row = |row: usize| format!("{}.........{}", &WING[..9 * row], &WING[9 * row + 9..]);
    let mut wrong = Vec::new();
    for (puzzle, solution) in [
        (WING.into(), WING_SOLVED),
        (INKALA.into(), INKALA_SOLVED),
        (without_row(4), WING_SOLVED),
        (without_row(0), WING_SOLVED),
        (without_row(8), WING_SOLVED),
    ] {
        for text in all_layouts(&puzzle, solution) {
            let records = read(&text);
            if records != [puzzle.clone()] {
                wrong.push(format!("{text}\n=> {records:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.join("\n\n"));
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let (samurai, _) = Canvas::proper(SAMURAI, &mut seeded_random(1));
    let line = samurai.line();
    let classic = all_layouts(WING, WING_SOLVED).into_iter().map(|text| (text, WING));
    let overlapping = all_overlapping_layouts(&samurai).into_iter().map(|text| (text, &line[..]));
    for (text, expected) in classic.chain(overlapping) {
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<u8>>()
        };
        let encodings = [
            format!("\u{feff}{text}").into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            format!("\n\n{text}\n\n").into_bytes(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            gzipped(&utf16(u16::to_le_bytes)),
        ];
        for (index, encoded) in encodings.iter().enumerate() {
            assert_eq!(read(encoded), [expected], "encoding {index} of\n{text}");
        }
    }
    assert_eq!(read([b"R\xe4tsel 1\n", grid_text(WING, ".", "").as_bytes()].concat()), [WING]);
}

#[test]
fn grids_follow_one_another_with_any_separator_or_none() {
    let boxed = |puzzle| boxed_grid(puzzle, ".", "", ["", "|", ""], "-----------");
    for between in ["", "\n", "\n\n", "========\n", "Grid 02\n", "# next\n", "2\n", "1002\n"] {
        for grids in [
            [WING, INKALA].map(|puzzle| grid_text(puzzle, "0", "")),
            [WING, INKALA].map(|puzzle| grid_text(puzzle, "", ",")),
            [WING, INKALA].map(boxed),
        ] {
            assert_eq!(read(grids.join(between)), [WING, INKALA], "{}", grids.join(between));
        }
    }
    // Ten grids and their nine separators would also divide into eleven grids.
    assert_eq!(read(vec![grid_text(WING, "", ","); 10].join(",,,,,,,,\n")), [WING; 10]);
    assert_eq!(read(grid_text(WING, ".", "").repeat(5000)), [WING; 5000]);
}

#[test]
fn spare_rows_and_columns_of_a_sheet_are_dropped_where_that_is_clear() {
    let shifted: String =
        joined_rows(WING, "", ",").iter().map(|row| format!(",{row},,\n")).collect();
    assert_eq!(read(format!("Title,,,,,,,,,,,\n,,,,,,,,,,,\n{shifted},,,,,,,,,,,\n")), [WING]);
    let open_top = format!(".........{}", &WING[9..]);
    assert_eq!(read(format!("{},,,,,,,,\n", grid_text(&open_top, "", ","))), [open_top]);
    // With a whole band empty, the empty rows could be the top or the bottom of the grid.
    let open_band = format!("{:.>81}", &WING_SOLVED[27..]);
    assert_eq!(read(grid_text(&open_band, "", ",") + &",,,,,,,,\n".repeat(3)), ["invalid"]);
}

#[test]
fn pencil_marks_are_read_in_each_form() {
    let groups: Vec<String> = WING
        .chars()
        .zip(WING_SOLVED.chars())
        .map(|(given, digit)| {
            ('1'..='9').filter(|&mark| mark == digit || (given == '.' && mark < '3')).collect()
        })
        .collect();
    let slots: String = groups
        .iter()
        .flat_map(|group| ('1'..='9').map(|mark| if group.contains(mark) { mark } else { '.' }))
        .collect();
    let lines = |write: &dyn Fn(&[String]) -> String| {
        groups.chunks(9).map(|row| write(row) + "\n").collect::<String>()
    };
    for text in [
        slots.clone(),
        slots.replace('.', "0"),
        slots.as_bytes().chunks(81).map(|row| format!("{}\n", row.escape_ascii())).collect(),
        lines(&|row| row.join(" ")),
        lines(&|row| {
            format!(
                "| {} | *{} | {} |",
                row[..3].join("  "),
                row[3..6].join(" #"),
                row[6..].join(" ")
            )
        }),
        lines(&|row| {
            row.iter()
                .map(|group| if group.len() == 1 { format!("u{group}") } else { group.clone() })
                .collect::<Vec<_>>()
                .join(" ")
        }),
    ] {
        assert_eq!(read(&text), [slots.as_str()], "{text}");
    }
    assert_eq!(read(WING.repeat(9)), ["invalid"]);
}

#[test]
fn larger_grids_keep_their_own_symbols() {
    let mut random = seeded_random(1);
    let standard = with_random_blanks(&full_grid(16, &mut random), 0.5, &mut random);
    let value = |symbol: char| symbol.to_digit(36).map(|value| value as usize);
    for symbols in [
        "123456789ABCDEFG",
        "0123456789ABCDEF",
        "ABCDEFGHIJKLMNOP",
        "abcdefghijklmnop",
        "0123456789abcdef",
    ] {
        let line: String = standard
            .chars()
            .map(|symbol| value(symbol).map_or('.', |value| symbols.as_bytes()[value - 1].into()))
            .collect();
        for text in [
            line.clone(),
            grid_text(&line, ".", ""),
            grid_text(&line, "-", " "),
            grid_text(&line, "", ","),
            grid_text(&line, "*", "\t"),
        ] {
            assert_eq!(read(&text), [line.as_str()], "{text}");
        }
    }
    for blank in ["0", ".", "-1"] {
        let number = |symbol| value(symbol).map_or(blank.into(), |value| value.to_string());
        let text: String = rows(&standard)
            .iter()
            .map(|row| {
                row.chars().map(|symbol| format!("{:>3}", number(symbol))).collect::<String>()
                    + "\n"
            })
            .collect();
        assert_eq!(read(&text), [standard.as_str()], "{text}");
    }
}

#[test]
fn sixteen_characters_are_a_4x4_unless_they_could_be_a_16x16() {
    let small = "...3..4114..3...";
    assert_eq!(
        read(format!("{small}\n{WING}\n{small}\n\n{small}\t1.5\n")),
        [small, WING, small, small]
    );
    assert_eq!(read(format!("{small}\n").repeat(16)), [small; 16]);
    let either = format!("{:.<256}", "1");
    let text = grid_text(&either, ".", "");
    assert_eq!(read(&text), ["invalid"]);
    let with_box = |side| {
        read_with(text.as_bytes(), ReadOptions::new().shape(Shape::new(side, side).unwrap()))
    };
    assert_eq!((with_box(2).len(), with_box(4)), (16, vec![either]));
}

#[test]
fn options_choose_the_boxes_and_the_alphabet() {
    let first = |text: &str, options| {
        Reader::with_options(text.as_bytes(), options).next().unwrap().unwrap()
    };
    let tall = Shape::new(3, 2).unwrap();
    let six = format!("{:.<36}", "1");
    assert_eq!(first(&six, ReadOptions::new()).puzzle.shape(), Shape::new(2, 3).unwrap());
    assert_eq!(first(&six, ReadOptions::new().shape(tall)).puzzle.shape(), tall);
    assert_eq!(first(&"1 . | . . | . .\n".repeat(6), ReadOptions::new()).puzzle.shape(), tall);

    let in_letters: String = WING
        .chars()
        .map(|cell| cell.to_digit(10).map_or('.', |digit| b"WORDPLAYS"[digit as usize - 1].into()))
        .collect();
    let options = ReadOptions::new().alphabet("WORDPLAYS".parse::<Alphabet>().unwrap());
    for text in [in_letters.clone(), grid_text(&in_letters, ".", " ")] {
        assert_eq!(first(&text, options.clone()).puzzle.givens().to_string(), WING);
    }
    assert_eq!(read(&in_letters), ["invalid"]);
}
