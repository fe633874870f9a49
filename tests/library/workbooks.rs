//! Workbooks: every sheet is read, and a workbook that expands too much is refused.

#![cfg(feature = "workbooks")]

use std::io::{Cursor, Write};

use sudoku::parser::Reader;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::read;
use crate::support::*;

/// The row, column and text of each cell. Rows and columns are counted from 0.
type Sheet = Vec<(usize, usize, String)>;

fn archive(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        let method = if name == "mimetype" {
            zip::CompressionMethod::Stored
        } else {
            zip::CompressionMethod::Deflated
        };
        archive.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn xlsx(sheets: &[Sheet]) -> Vec<u8> {
    const KIND: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let each = |write: &dyn Fn(usize) -> String| (0..sheets.len()).map(write).collect::<String>();
    let names = each(&|n| format!("<sheet name='S{n}' sheetId='{n}' r:id='r{n}'/>"));
    let links = each(&|n| {
        format!("<Relationship Id='r{n}' Type='{KIND}/worksheet' Target='worksheets/{n}.xml'/>")
    });
    let main =
        format!("<Relationship Id='m' Type='{KIND}/officeDocument' Target='xl/workbook.xml'/>");
    let mut parts = vec![
        ("_rels/.rels".into(), format!("<Relationships>{main}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!("<workbook xmlns:r='{KIND}'><sheets>{names}</sheets></workbook>"),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
    ];
    let cell = |(row, column, text): &(usize, usize, String)| {
        let place = format!("{}{}", char::from(b'A' + *column as u8), row + 1);
        match text.parse::<u8>() {
            Ok(_) => format!("<c r='{place}'><v>{text}</v></c>"),
            Err(_) => format!("<c r='{place}' t='inlineStr'><is><t>{text}</t></is></c>"),
        }
    };
    for (index, sheet) in sheets.iter().enumerate() {
        let cells: String = sheet.iter().map(cell).collect();
        parts.push((
            format!("xl/worksheets/{index}.xml"),
            format!("<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>"),
        ));
    }
    archive(&parts)
}

fn ods(tables: &str) -> Vec<u8> {
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    archive(&[
        ("mimetype".into(), kind.into()),
        ("content.xml".into(), format!("<office:body>{tables}</office:body>")),
    ])
}

/// The givens of a puzzle as cells of a sheet, with the corner of the grid at `top` and `left`.
fn grid(puzzle: &str, top: usize, left: usize) -> Sheet {
    let givens = puzzle.char_indices().filter(|&(_, cell)| cell != '.');
    givens.map(|(index, digit)| (top + index / 9, left + index % 9, digit.into())).collect()
}

fn first_error(bytes: &[u8]) -> String {
    Reader::new(bytes).find_map(Result::err).unwrap().to_string()
}

#[test]
fn every_sheet_of_an_xlsx_is_read() {
    let rows = [["id", "puzzle"], ["1", WING], ["2", ""], ["3", INKALA]];
    let table =
        (0..8).map(|index| (index / 2, index % 2, rows[index / 2][index % 2].into())).collect();
    let titled = [vec![(0, 0, "Puzzle 1".into())], grid(INKALA, 2, 1)].concat();
    let notes = vec![(0, 0, "Have fun".into())];
    assert_eq!(
        read(xlsx(&[notes, grid(WING, 0, 0), titled, table])),
        [WING, INKALA, WING, "invalid", INKALA]
    );
}

#[test]
fn a_sheet_named_for_solutions_holds_no_puzzles() {
    let table = |name: &str, cells: &str| {
        format!(
            "<table name='{name}'><table-row><table-cell>{cells}</table-cell></table-row></table>"
        )
    };
    assert_eq!(read(ods(&(table("Monday", WING) + &table("Solution", WING_SOLVED)))), [WING]);
}

#[test]
fn every_sheet_of_an_xls_is_read() {
    assert_eq!(read(include_bytes!("two-sheets.xls")), [WING, INKALA]);
}

#[test]
fn an_ods_is_read_with_its_repeats() {
    let cells = |run: &[u8]| match run[0] {
        b'.' => format!("<table:table-cell table:number-columns-repeated='{}'/>", run.len()),
        digit => format!(
            "<table:table-cell office:value='{0}'><text:p>{0}.00</text:p></table:table-cell>",
            digit as char
        ),
    };
    let row = |row: &&str| {
        format!(
            "<table:table-row>{}</table:table-row>",
            row.as_bytes().chunk_by(|a, b| a == b).map(cells).collect::<String>()
        )
    };
    let spare = "<table:table-row table:number-rows-repeated='1048567'><table:table-cell/></table:table-row>";
    let table = |puzzle| {
        format!(
            "<table:table>{}{spare}</table:table>",
            rows(puzzle).iter().map(row).collect::<String>()
        )
    };
    assert_eq!(read(ods(&(table(WING) + &table(INKALA)))), [WING, INKALA]);
}

#[test]
fn a_workbook_that_expands_too_much_is_refused() {
    let repeated = "<table><table-row number-rows-repeated='1000000'>\
        <table-cell number-columns-repeated='16000' value='1'/></table-row></table>";
    assert!(first_error(&ods(repeated)).contains("more than 256 MiB"));
}

#[test]
fn a_damaged_workbook_and_an_archive_that_is_not_a_workbook_get_their_own_errors() {
    let whole = xlsx(&[grid(WING, 0, 0)]);
    assert!(first_error(&whole[..whole.len() - 30]).contains("workbook is damaged"));
    assert!(first_error(&archive(&[("a.txt".into(), WING.into())])).contains("not a workbook"));
}

#[test]
fn a_grid_with_a_blank_first_row_and_column_is_read_at_any_position() {
    let has_blank_first_row_and_column = |puzzle: &str| {
        (0..9).all(|index| puzzle[index..].starts_with('.') && puzzle[9 * index..].starts_with('.'))
    };
    let mut cells: Vec<char> = WING_SOLVED.chars().collect();
    for index in 0..9 {
        cells[index] = '.';
        cells[9 * index] = '.';
    }
    let puzzle: String = cells.into_iter().collect();
    assert!(has_blank_first_row_and_column(&puzzle));
    for (top, left) in [(0, 0), (1, 1), (3, 0), (200, 12)] {
        assert_eq!(read(xlsx(&[grid(&puzzle, top, left)])), [&puzzle[..]], "{top} {left}");
    }
}

#[test]
fn a_word_in_a_far_cell_changes_nothing() {
    let far = vec![(0, 0, WING.into()), (1_048_575, 25, "end".into())];
    assert_eq!(read(xlsx(&[far])), [WING]);
}

#[test]
fn stacked_grids_are_read_to_the_last() {
    let open_bottom = format!("{:.<81}", &WING_SOLVED[..72]);
    let puzzles = [WING, INKALA, &open_bottom].repeat(1300);
    let cells =
        puzzles.iter().enumerate().flat_map(|(index, puzzle)| grid(puzzle, 10 * index + 2, 0));
    let results = read(xlsx(&[cells.collect()]));
    let wrong =
        results.iter().zip(&puzzles).enumerate().find(|(_, (result, puzzle))| result != puzzle);
    assert_eq!((results.len(), wrong), (puzzles.len(), None));
}

#[test]
fn an_ods_is_read_as_it_is_shown() {
    let table = |rows: &[String]| {
        ods(&format!(
            "<table><table-row>{}</table-row></table>",
            rows.join("</table-row><table-row>")
        ))
    };
    let cell = |text: &str| format!("<table-cell><p>{text}</p></table-cell>");
    let named = table(&[cell("name") + &cell("puzzle"), cell("A &amp; caf&#233;") + &cell(WING)]);
    assert_eq!(crate::sheets::kept_fields(named)[0], "name=A & café");
    assert_eq!(
        read(table(&[cell(&WING.replace("...", "<s c='3'/>").replace('.', "<s/>"))])),
        [WING]
    );

    // The puzzle has many solutions, so only the merges show where its cells are.
    let merged = |digit: char| {
        let text = digit.to_string().replace('.', "");
        format!(
            "<table-cell number-rows-spanned='2' number-columns-spanned='4'>{text}</table-cell><covered-table-cell number-columns-repeated='3'/>"
        )
    };
    let rows_of = |write: &dyn Fn(char) -> String| {
        Vec::from_iter(
            rows(SIX_SOLUTIONS).iter().map(|row| row.chars().map(write).collect::<String>()),
        )
    };
    let with_covered_rows: Vec<String> =
        rows_of(&merged).into_iter().flat_map(|row| [row, String::new()]).collect();
    assert_eq!(read(table(&with_covered_rows)), [SIX_SOLUTIONS]);

    let formula = |digit: char| {
        if digit == '7' { "<table-cell formula='=3+4'/>".into() } else { cell(&digit.to_string()) }
    };
    let unsaved = table(&rows_of(&formula));
    assert!(!read(&unsaved).iter().any(|result| result.len() == 81));
    assert!(crate::notes(&unsaved, Default::default())[0].contains("formula"));
}

#[test]
fn an_empty_row_in_a_table_is_not_a_record() {
    let row = |row_index: usize, id: &str, puzzle: &str| {
        [(row_index, 0, id.into()), (row_index, 1, puzzle.into())]
    };
    let rows = [row(0, "id", "puzzle"), row(1, "1", WING), row(3, "2", INKALA)];
    assert_eq!(read(xlsx(&[rows.concat()])), [WING, INKALA]);
}
