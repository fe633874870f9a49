//! Text that is nearly a puzzle gets an error with its position and cause, and the next puzzle is
//! still read.

use std::io::{self, Read};

use sudoku::parser::{ReadError, ReadOptions, Reader};

use crate::support::*;
use crate::writers::{boxed_grid, grid_text};
use crate::{read, read_with};

/// The first error of an input, as `line:column: message`.
fn first_error(input: impl AsRef<[u8]>) -> String {
    match Reader::new(input.as_ref()).find_map(Result::err).expect("an error") {
        ReadError::Invalid(error) => format!("{}:{}: {error}", error.line(), error.column()),
        error => error.to_string(),
    }
}

#[test]
fn each_error_has_its_position_and_cause() {
    let grid = grid_text(WING, ".", " ");
    let eight_rows: String = grid.split_inclusive('\n').take(8).collect();
    let jigsaw_map = "111222333".repeat(3) + &"444555666".repeat(3) + &"777888999".repeat(3);
    let cases = [
        (WING[1..].to_owned(), "1:81: the puzzle has 80 cells"),
        (format!("# title\n{WING}5"), "2:82: the puzzle has 82 cells"),
        (with_cell(WING, 4, 'O'), "1:5: this cell must be 1 to 9"),
        (format!("é {}", with_cell(WING, 4, '@')), "1:7: this cell must be 1 to 9"),
        (grid.replacen(". 4 1", "O 4 1", 1), "2:1: this cell must be 1 to 9"),
        (
            format!("0,1,2,3,4,5,6,7,8\n{}", eight_rows.replace(' ', ",")),
            "2:1: the grid has 8 rows",
        ),
        ("quizzes,solutions\n7.00001E+80,7.63913E+80".into(), "2:1: a spreadsheet has rounded"),
        (
            boxed_grid(WING, " ", " ", ["| ", " | ", " |"], "+---+")
                .replacen("1 9   |", "1 9 |", 1),
            "3:22: this row has 5 cells",
        ),
        (grid.replacen(". 4 1", "4 1", 1), "2:16: this row has 8 cells"),
        (grid.replacen(". 4 1", ". 45 1", 1), "2:3: this cell has several digits"),
        (eight_rows.clone(), "1:1: the grid has 8 rows"),
        (eight_rows + &grid, "1:1: the 17 rows from here to line 17 do not divide"),
        ("1 . . . . . .\n".repeat(7), "1:1: a 7x7 grid needs boxes"),
        (format!("{:.<1296}", "1"), "1:1: a 36x36 grid is too large"),
        (format!("36{}\n", " 0".repeat(35)).repeat(36), "1:1: a 36x36 grid is too large"),
        (
            format!("puzzle,solution\n,{WING_SOLVED}"),
            "2:1: this entry has a solution but no puzzle",
        ),
        (format!("1 {WING} {jigsaw_map}"), "1:85: this is a variant puzzle, with irregular boxes"),
        (
            format!("{{\"grid\": \"{WING}\",\n\"cages\": [[0, 1]]}}"),
            "2:10: this is a variant puzzle, with cages",
        ),
        (
            format!("[\n{}]", grid_text(WING, "0", ",").replacen('4', "12", 1).replace('\n', ",")),
            "2:17: this cell has several digits",
        ),
        (format!("<a>\n<game data=\"{}\"/></a>", &WING[1..]), "2:93: the puzzle has 80 cells"),
    ];
    for (text, start) in cases {
        let error = first_error(&text);
        assert!(error.starts_with(start), "{text}\n=> {error}");
        assert_eq!(read(format!("{text}\n\n{INKALA}\n")).last().unwrap(), INKALA, "{text}");
    }
}

#[test]
fn an_excerpt_points_at_the_error_and_has_no_control_characters() {
    let Some(Err(ReadError::Invalid(error))) =
        Reader::new(format!("é\x07 {}", with_cell(WING, 4, 'O')).as_bytes()).next()
    else {
        panic!()
    };
    let (text, marker) = error.excerpt();
    assert_eq!(text.chars().nth(marker), Some('O'));
    assert!(!text.contains(char::is_control));
}

#[test]
fn input_without_a_puzzle_gets_an_error_that_says_what_it_is() {
    let cases: [(&[u8], &str); 7] = [
        (b"II*\0\x08\0\0\0", "picture"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (b"PK\x03\x04....", "workbook"),
        (b"\x7fELF\x02\x01\x01\0\0\0", "binary"),
        (b"Killer sudoku\nA1 and A2 make 12\n", "variant"),
        (b"", "no puzzle"),
        (b"# Puzzles\n\nVersion 1.2.3, 2024-01-05\n...\n---\n| a | b |\n|---|---|\n| 1 | 2 |\nsee d41d8cd98f00b204e9800998ecf8427e\n", "no puzzle"),
    ];
    for (bytes, word) in cases {
        assert_eq!(read(bytes), ["nothing"], "{}", bytes.escape_ascii());
        assert!(first_error(bytes).contains(word));
    }
}

#[test]
fn ordinary_files_hold_no_puzzle() {
    let texts = [
        "/**************** Function objects ****************/",
        "1.1. Intro\n1.2. Install\n1.3. Use\n1.4. Help\n",
        "2010 One Inc.\n2014 Two\n2012 Three\n2012 Four\n",
        &"1,1,1,1,1,1,1\n2,2,2,2\n".repeat(20_000),
        "2019\n2020\n2021\n2022\n2023\n",
        "A matrix\nwith a name\non its diagonal\n[[x, 0, 0, 0], [0, x, 0, 0], [0, 0, x, 0], [0, 0, 0, x]]\n",
        &format!("[\n{}]", "  \"app-7.13.0\",\n".repeat(29)),
        "#define GLX_EXT_texture_from_pixmap 1\nif (a) {\n",
        "14d4954e5c47577b3f12d68e32ffd03d4eac98d63534ccae8aa672352ee7af97  archive.tar\n",
        "Preface .................................... 3\n",
        " 1  2  3  4  5  6  7\n 8  9 10 11 12 13 14\n15 16 17 18 19 20 21\n22 23 24 25 26 27 28\n",
        &"4,4,4,2,1,4\n1,4,4,5,1,4\n3,2,5,1,3,1\n".repeat(6),
    ];
    for text in texts {
        assert_eq!(read(text), ["nothing"], "{text}");
    }
}

#[test]
fn a_damaged_small_puzzle_does_not_affect_its_neighbours() {
    let small = "234..123.4121..4";
    let six = "..3...4.....2..3.5.....1.6.5.45...1.";
    for damaged in ["2O4..123.4121..4", "234..123.412", "2,3,4,\n,,\n,4,1,2\n1,,,4"] {
        assert_eq!(
            read(format!("{small}\n\n{damaged}\n\n{small}\n")),
            [small, "invalid", small],
            "{damaged}"
        );
    }
    let banded = rows(six)
        .chunks(2)
        .map(|band| band.join("\n") + "\n")
        .collect::<Vec<_>>()
        .join("--------\n");
    assert_eq!(read([&banded, &banded[7..], &banded].join("\n")), [six, "invalid", six]);
}

#[test]
fn truncated_input_gives_its_complete_puzzles_and_then_an_error() {
    assert_eq!(read(format!("[\"{WING}\", \"{INKALA}\"")), [WING, INKALA, "invalid"]);
    assert_eq!(read(format!("<set><game data='{WING}'/>")), [WING, "invalid"]);
    assert_eq!(
        read(format!("{{\"id\": 1, \"puz\n{{\"puzzle\": \"{WING}\"}}\n")),
        ["invalid", WING]
    );
    assert_eq!(read(b"\x1f\x8b\x08\0\0\0\0\0\0\x03"), ["unreadable"]);
}

#[test]
fn a_line_past_the_limit_is_refused_and_the_next_is_read() {
    let input = io::repeat(b'1').take(3 << 20).chain(io::Cursor::new(format!("\n{WING}\n")));
    assert_eq!(read_with(input, ReadOptions::new()), ["invalid", WING]);
}

#[test]
fn json_and_xml_have_no_line_limit_but_a_limit_on_depth_and_strings() {
    assert_eq!(read(format!("{:?}", [WING; 20_000])).len(), 20_000);
    assert_eq!(read(format!("<a>{}</a>", format!("<b c='{WING}'/>").repeat(20_000))).len(), 20_000);
    assert_eq!(read(format!("{}\"{WING}\"{}", "[".repeat(64), "]".repeat(64))), [WING]);
    for deep in ["[".repeat(100_000), "{\"a\":".repeat(100_000), "<a>".repeat(100_000)] {
        assert!(first_error(deep).contains("more than 64 deep"));
    }
    let long = "a".repeat(2 << 20);
    for text in
        [format!("[\"{long}\"]"), format!("<a b='{long}'/>"), format!("[{}", "1,".repeat(1 << 20))]
    {
        assert!(first_error(text).contains("longer than 1 MiB"));
    }
}
