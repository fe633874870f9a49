//! Reads workbooks, and converts each sheet to rows of fields.

use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, DataRef, Dimensions, Reader, Xls, XlsOptions, Xlsx, XlsxCellFormula};
use zip::ZipArchive;

use super::section::ShownSection;
use super::sheet::{MAX_EXPANDED_BYTES, NO_VALUE, Sheets};
use super::{ods, sheet};
use crate::parser::input::read_whole;
use crate::parser::types::ReadError;

const NOT_A_WORKBOOK: &str = "this is a document or a zip archive, not a workbook; name the archive as an input or unpack it, or copy its puzzles to a text file";
const TOO_LARGE: &str =
    "this workbook or archive is larger than 64 MiB; save the sheet as CSV, or unpack the archive";

/// The entries that a workbook's archive may start with. A truncated file may have no others.
const FIRST_ENTRY_NAMES: [&str; 7] = [
    "[Content_Types]",
    "_rels/",
    "docProps/",
    "xl/",
    "mimetype",
    "META-INF/manifest",
    "Configurations2/",
];

/// An XLS workbook is held in memory with all its empty cells, so their number is limited.
const MAX_XLS_CELLS: usize = MAX_EXPANDED_BYTES / size_of::<Data>();

/// Reads a zip archive or an OLE file.
pub(crate) fn read(input: impl Read) -> Result<Vec<ShownSection>, ReadError> {
    let bytes = read_whole(input)?.ok_or(ReadError::NoPuzzle(TOO_LARGE))?;
    let mut sheets = Sheets::default();
    if !bytes.starts_with(b"PK") {
        let has_stream = |name: &str| {
            let name: Vec<u8> = name.encode_utf16().flat_map(u16::to_le_bytes).collect();
            memchr::memmem::find(&bytes, &name).is_some()
        };
        if !has_stream("Workbook\0") && !has_stream("Book\0") {
            // The list of streams may come last, and so be lost if the file is cut short.
            let has_header = bytes.get(28..30) == Some(b"\xfe\xff");
            let is_whole = has_stream("Root Entry") && bytes.len().is_multiple_of(512);
            return Err(if has_header && !is_whole {
                damaged("its end is missing").into()
            } else {
                ReadError::NoPuzzle(NOT_A_WORKBOOK)
            });
        }
        read_xls(&bytes, &mut sheets)?;
        return Ok(sheets.sections);
    }
    let contains = |text: &str| memchr::memmem::find(&bytes, text.as_bytes()).is_some();
    let is_xlsx = contains("xl/workbook.xml") || contains("xl/worksheets/");
    let is_workbook = is_xlsx || contains("opendocument.spreadsheet");
    let mut archive = match ZipArchive::new(Cursor::new(&bytes[..])) {
        Ok(archive) if is_workbook => archive,
        Err(error) if is_workbook || FIRST_ENTRY_NAMES.into_iter().any(contains) => {
            return Err(damaged(error).into());
        }
        _ => return Err(ReadError::NoPuzzle(NOT_A_WORKBOOK)),
    };
    check_expansion(&mut archive)?;
    if is_xlsx {
        read_xlsx(&bytes, &mut sheets)?;
    } else {
        ods::read(BufReader::new(archive.by_name("content.xml").map_err(damaged)?), &mut sheets)?;
    }
    Ok(sheets.sections)
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!(
        "this workbook is damaged or locked ({cause}); open it, and save it again"
    ))
}

/// Refuses an archive that expands past the limit. The declared sizes catch most cases at once, but
/// they may be false, so each entry is also decompressed and measured.
fn check_expansion(archive: &mut ZipArchive<Cursor<&[u8]>>) -> io::Result<()> {
    if archive.decompressed_size().is_some_and(|size| size > MAX_EXPANDED_BYTES as u128) {
        return Err(sheet::too_large());
    }
    let mut allowed = MAX_EXPANDED_BYTES as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(allowed + 1), &mut io::sink()).map_err(damaged)?;
        allowed = allowed.checked_sub(size).ok_or_else(sheet::too_large)?;
    }
    Ok(())
}

fn read_xlsx(bytes: &[u8], sheets: &mut Sheets) -> io::Result<()> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    for name in workbook.sheet_names() {
        let mut cells = match workbook.worksheet_cells_reader(&name) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
            cells => cells.map_err(damaged)?,
        };
        while let Some(XlsxCellFormula { pos: (row, column), value, formula }) =
            cells.next_cell_with_formula().map_err(damaged)?
        {
            let text = if formula.is_some() && value == DataRef::Empty {
                NO_VALUE.into()
            } else {
                text(&value.into())
            };
            sheets.add(row as usize, column as usize, &text)?;
        }
        drop(cells);
        for Dimensions { start, end } in
            workbook.merge_cells_by_sheet_name(&name).map_err(damaged)?
        {
            sheets.merge(
                start.0 as usize..end.0 as usize + 1,
                start.1 as usize..end.1 as usize + 1,
            )?;
        }
        sheets.end_sheet(&name)?;
    }
    Ok(())
}

fn read_xls(bytes: &[u8], sheets: &mut Sheets) -> io::Result<()> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_XLS_CELLS;
    let mut workbook =
        Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
            calamine::XlsError::CellLimitExceeded { .. } => sheet::too_large(),
            error => damaged(error),
        })?;
    for (name, range) in workbook.worksheets() {
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheets.add(top as usize + row, left as usize + column, &text(value))?;
        }
        sheets.end_sheet(&name)?;
    }
    Ok(())
}

fn text(value: &Data) -> String {
    if let Data::Float(number) = value { sheet::format_number(*number) } else { value.to_string() }
}
