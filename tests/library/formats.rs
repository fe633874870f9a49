//! Each kind of file that people have gives the puzzles that are in it, and no others.

use std::io::Write;

use sudoku::parser::{ReadOptions, Reader};
use sudoku::{Alphabet, Shape};

use crate::support::*;
use crate::{read, read_with};

/// The rows of a puzzle, each with its blanks written as `blank` and its cells joined by `between`.
pub(crate) fn joined(puzzle: &str, blank: &str, between: &str) -> Vec<String> {
    let cell = |cell: char| if cell == '.' { blank.into() } else { cell.to_string() };
    rows(puzzle).iter().map(|row| row.chars().map(cell).collect::<Vec<_>>().join(between)).collect()
}

pub(crate) fn sheet(puzzle: &str, blank: &str, between: &str) -> String {
    joined(puzzle, blank, between).join("\n") + "\n"
}

/// Rows in boxes: `frame` is the left edge, the bar and the right edge; `rule` lies between bands.
pub(crate) fn ruled(
    puzzle: &str,
    blank: &str,
    between: &str,
    [left, bar, right]: [&str; 3],
    rule: &str,
) -> String {
    let row = |row: &&str| {
        let boxes: Vec<String> = (0..3)
            .map(|nth| {
                row[3 * nth..][..3]
                    .chars()
                    .map(|cell| cell.to_string().replace('.', blank))
                    .collect::<Vec<_>>()
                    .join(between)
            })
            .collect();
        format!("{left}{}{right}\n", boxes.join(bar))
    };
    rows(puzzle)
        .chunks(3)
        .map(|band| band.iter().map(row).collect::<String>())
        .collect::<Vec<_>>()
        .join(&format!("{rule}\n"))
}

fn nested(puzzle: &str, blank: &str, [open, close]: [&str; 2], between_rows: &str) -> String {
    let rows: Vec<String> =
        joined(puzzle, blank, ", ").iter().map(|row| format!("{open}{row}{close}")).collect();
    format!("{open}{}{close}", rows.join(between_rows))
}

/// One puzzle, in every kind of text.
pub(crate) fn writings(puzzle: &str, solution: &str) -> Vec<String> {
    let (zeros, brackets) = (puzzle.replace('.', "0"), ["[", "]"]);
    let border = "+-------+-------+-------+";
    let framed = |blank| {
        format!("{border}\n{}{border}\n", ruled(puzzle, blank, " ", ["| ", " | ", " |"], border))
    };
    let each_row = |blank, between, write: &dyn Fn(usize, &str) -> String| -> String {
        joined(puzzle, blank, between)
            .iter()
            .enumerate()
            .map(|(nth, row)| write(nth + 1, row) + "\n")
            .collect()
    };
    let markdown = each_row(" ", " | ", &|_, row| format!("| {row} |"));
    let mut writings = vec![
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
        joined(&zeros, "", ",").join(","),
        joined(puzzle, ".", " ").join(" "),
        format!("Grid 01\n{}", sheet(&zeros, "", "")),
        format!("2024-01-05\n{}", sheet(&zeros, "", "")),
        format!(
            "[Puzzle]\n{}[State]\n{}",
            sheet(puzzle, ".", ""),
            sheet(&with_cell(solution, 0, '.'), ".", "")
        ),
        format!(
            "Input: {}\nOutput: {}\n",
            nested(puzzle, "0", brackets, ","),
            nested(solution, "", brackets, ",")
        ),
        format!("solve(1, {})", nested(puzzle, "0", brackets, ",\n")),
        each_row("0", ", ", &|_, row| format!("- [{row}]")),
        each_row(".", " ", &|_, row| format!("> {row}")),
        each_row("0", ".000e+00 ", &|_, row| format!("{row}.000e+00")),
        sheet(puzzle, "", ",").replace('7', "7E+00"),
        sheet(puzzle, ".", "").replace("...", "…"),
        ruled(puzzle, "X", "", ["", "|", ""], "---+---+---"),
        format!("[code]{}[/code]\n", sheet(puzzle, ".", "").trim_end()),
        format!("Puzzle:\n{}\nSolution:\n{}", sheet(puzzle, ".", " "), sheet(solution, ".", " ")),
        format!("=========\n{}=========\n", sheet(puzzle, ".", "")),
        format!("---------\n{}---------\n", sheet(puzzle, ".", "")),
        sheet(puzzle, ".", " ").replace('\n', "\n\n"),
        sheet(puzzle, ".", "\u{a0}").replace('7', "７"),
        ruled(puzzle, ".", "", ["", "|", ""], "---+---+---"),
        ruled(puzzle, "-", "", ["", " ", ""], ""),
        ruled(puzzle, "_", " ", [" ", " | ", ""], "- - - + - - - + - - -"),
        ruled(puzzle, " ", " ", [" ", " | ", " "], "-------+-------+-------"),
        ruled(puzzle, " ", " ", ["", " | ", ""], "------+-------+------"),
        ruled(puzzle, " ", "", ["|", "|", "|"], "|---+---+---|"),
        ruled(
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
            each_row(".", " ", &|nth, row| format!("{nth}  {row}"))
        ),
        each_row("0", " ", &|nth, row| format!("Row {nth}: {row}")),
        markdown.replacen('\n', &format!("\n{}|\n", "|:-:".repeat(9)), 1),
        format!("{0}|\n{1}|\n{markdown}", "|   ".repeat(9), "|---".repeat(9)),
        format!("Sudoku,,,,,,,,\n{}", sheet(puzzle, "", ",")),
        format!(
            ",0,1,2,3,4,5,6,7,8\n{}",
            each_row("0", ",", &|nth, row| format!("{},{row}", nth - 1))
        ),
        each_row("0", ",", &|_, row| format!("{row},")),
        each_row("", "\",\"", &|_, row| format!("\"{row}\"")),
        each_row("0", ".0;", &|_, row| format!("{row}.0")),
        each_row("0", ", ", &|_, row| format!("[{row}]")),
        format!("int grid[9][9] = {};\n", nested(puzzle, "0", ["{", "}"], ", // a row\n")),
        format!(
            "board = {}\nsolution = {}\n",
            nested(puzzle, "None", brackets, ",\n"),
            nested(solution, "", brackets, ",\n")
        ),
        format!(
            "np.array({}, dtype=int)",
            nested(puzzle, "0", brackets, ",\n").replace("]]", "],\n]")
        ),
        nested(puzzle, "0", brackets, "\n").replace(',', "."),
        nested(puzzle, "0", ["(", ")"], ", "),
        nested(puzzle, "null", ["[\n", "\n]"], ",\n").replace(", ", ",\n"),
        format!("[{}]", joined(puzzle, "0", ",").join(",\n")),
        format!("{:?}", rows(puzzle)),
        format!("{{\"id\": 4, \"solution\": \"{solution}\", \"puzzle\": \"{zeros}\"}}\n"),
        format!(
            "{{\"a\": {{\"start\": {}, \"end\": {}}}}}",
            nested(puzzle, "0", brackets, ","),
            nested(solution, "", brackets, ",")
        ),
        format!("{{\"grid\": {:?}, \"date\": \"2024-01-05\"}}", sheet(puzzle, ".", "")),
        format!(
            "<?xml version=\"1.0\"?>\n<set><made>2024-01-05</made>\n<game data='{zeros}' solution='{solution}'/></set>"
        ),
        format!("<sudoku>{}</sudoku>", each_row(".", "", &|_, row| format!("<row>{row}</row>"))),
    ];
    writings.extend([".", "0", "_", "-", "*", "+", "x", "?"].iter().flat_map(|blank| {
        [sheet(puzzle, blank, ""), sheet(puzzle, blank, " "), puzzle.replace('.', blank)]
    }));
    writings.extend(
        [",", ";", "\t", ", "]
            .iter()
            .flat_map(|between| [sheet(puzzle, "", between), sheet(puzzle, "-1", between)]),
    );
    writings
}

#[test]
fn every_writing_of_a_puzzle_reads_as_that_puzzle() {
    let without_row = |row: usize| format!("{}.........{}", &WING[..9 * row], &WING[9 * row + 9..]);
    let mut wrong = Vec::new();
    for (puzzle, solution) in [
        (WING.into(), WING_SOLVED),
        (INKALA.into(), INKALA_SOLVED),
        (without_row(4), WING_SOLVED),
        (without_row(0), WING_SOLVED),
        (without_row(8), WING_SOLVED),
    ] {
        for text in writings(&puzzle, solution) {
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
    for text in &writings(WING, WING_SOLVED) {
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<u8>>()
        };
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(&utf16(u16::to_le_bytes)).unwrap();
        let variants = [
            format!("\u{feff}{text}").into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            format!("\n\n{text}\n\n").into_bytes(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            gzip.finish().unwrap(),
        ];
        for (nth, variant) in variants.iter().enumerate() {
            assert_eq!(read(variant), [WING], "variant {nth} of\n{text}");
        }
    }
    assert_eq!(read([b"R\xe4tsel 1\n", sheet(WING, ".", "").as_bytes()].concat()), [WING]);
}

#[test]
fn grids_follow_one_another_with_any_separator_or_none() {
    let boxed = |puzzle| ruled(puzzle, ".", "", ["", "|", ""], "-----------");
    for between in ["", "\n", "\n\n", "========\n", "Grid 02\n", "# next\n", "2\n", "1002\n"] {
        for grids in [
            [WING, INKALA].map(|puzzle| sheet(puzzle, "0", "")),
            [WING, INKALA].map(|puzzle| sheet(puzzle, "", ",")),
            [WING, INKALA].map(boxed),
        ] {
            assert_eq!(read(grids.join(between)), [WING, INKALA], "{}", grids.join(between));
        }
    }
    // Ten grids and their nine separators would also divide into eleven grids.
    assert_eq!(read(vec![sheet(WING, "", ","); 10].join(",,,,,,,,\n")), [WING; 10]);
    assert_eq!(read(sheet(WING, ".", "").repeat(5000)), [WING; 5000]);
}

#[test]
fn spare_rows_and_columns_of_a_sheet_are_dropped_where_that_is_clear() {
    let shifted: String = joined(WING, "", ",").iter().map(|row| format!(",{row},,\n")).collect();
    assert_eq!(read(format!("Title,,,,,,,,,,,\n,,,,,,,,,,,\n{shifted},,,,,,,,,,,\n")), [WING]);
    let open_top = format!(".........{}", &WING[9..]);
    assert_eq!(read(format!("{},,,,,,,,\n", sheet(&open_top, "", ","))), [open_top]);
    // With a whole band empty, the grid is as good in either place.
    let open_band = format!("{:.>81}", &WING_SOLVED[27..]);
    assert_eq!(read(sheet(&open_band, "", ",") + &",,,,,,,,\n".repeat(3)), ["invalid"]);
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
    let mut random = random(1);
    let standard = thinned(&full_grid(16, &mut random), 0.5, &mut random);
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
            sheet(&line, ".", ""),
            sheet(&line, "-", " "),
            sheet(&line, "", ","),
            sheet(&line, "*", "\t"),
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
    let text = sheet(&either, ".", "");
    assert_eq!(read(&text), ["invalid"]);
    let with_box = |side| {
        read_with(text.as_bytes(), ReadOptions::new().shape(Shape::new(side, side).unwrap()))
    };
    assert_eq!((with_box(2).len(), with_box(4)), (16, vec![either]));
}

#[test]
fn options_settle_the_boxes_and_the_alphabet() {
    let first = |text: &str, options| {
        Reader::with_options(text.as_bytes(), options).next().unwrap().unwrap()
    };
    let (tall, six) = (Shape::new(3, 2).unwrap(), format!("{:.<36}", "1"));
    assert_eq!(first(&six, ReadOptions::new()).puzzle.shape(), Shape::new(2, 3).unwrap());
    assert_eq!(first(&six, ReadOptions::new().shape(tall)).puzzle.shape(), tall);
    assert_eq!(first(&"1 . | . . | . .\n".repeat(6), ReadOptions::new()).puzzle.shape(), tall);

    let worded: String = WING
        .chars()
        .map(|cell| cell.to_digit(10).map_or('.', |digit| b"WORDPLAYS"[digit as usize - 1].into()))
        .collect();
    let options = ReadOptions::new().alphabet("WORDPLAYS".parse::<Alphabet>().unwrap());
    for text in [worded.clone(), sheet(&worded, ".", " ")] {
        assert_eq!(first(&text, options.clone()).puzzle.givens().to_string(), WING);
    }
    assert_eq!(read(&worded), ["invalid"]);
}
