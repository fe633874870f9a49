//! Writes the structure of a PDF file, and each page as soon as it is made.
//!
//! `pdf_writer::Pdf` would hold the whole file in memory. This module therefore writes the objects
//! one by one, and builds the cross-reference table of their offsets, which ends the file.

use std::io::{self, Write};

use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Chunk, Content, Name, Rect, Ref, TextStr};

/// Regular and bold. Every PDF reader has these fonts, so none is embedded.
pub(super) const FONTS: [Name; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];

const HEADER: &[u8] = b"%PDF-1.7\n%\x80\x80\x80\x80\n\n";

/// The cross-reference table has ten digits for an offset.
const MAX_OFFSET: u64 = 9_999_999_999;

/// Writes a complete PDF file with these pages. Their width and height are in points.
pub(super) fn write_pages(
    pages: impl ExactSizeIterator<Item = Content>,
    (width, height): (f32, f32),
    title: &str,
    mut out: impl Write,
) -> io::Result<()> {
    let mut next_id = Ref::new(1);
    let (catalog, page_tree, info) = (next_id.bump(), next_id.bump(), next_id.bump());
    let fonts = FONTS.map(|name| (name, next_id.bump()));
    let ids: Vec<(Ref, Ref)> = (0..pages.len()).map(|_| (next_id.bump(), next_id.bump())).collect();

    out.write_all(HEADER)?;
    let mut length = HEADER.len() as u64;
    let mut offsets = vec![0; next_id.get() as usize];
    let mut write_object = |id: Ref, fill: &dyn Fn(&mut Chunk)| {
        if length > MAX_OFFSET {
            return Err(io::Error::other("a PDF cannot be longer than 10 GB"));
        }
        let mut chunk = Chunk::new();
        fill(&mut chunk);
        offsets[id.get() as usize] = length;
        length += chunk.len() as u64;
        out.write_all(chunk.as_bytes())
    };
    write_object(catalog, &|chunk| {
        _ = chunk.indirect(catalog).start::<Catalog>().pages(page_tree)
    })?;
    write_object(info, &|chunk| {
        chunk
            .indirect(info)
            .start::<DocumentInfo>()
            .creator(TextStr("sudoku"))
            .title(TextStr(title));
    })?;
    write_object(page_tree, &|chunk| {
        chunk.pages(page_tree).kids(ids.iter().map(|&(page, _)| page)).count(ids.len() as i32);
    })?;
    for (name, font) in fonts {
        write_object(font, &|chunk| {
            chunk.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
        })?;
    }
    for (content, &(page, stream)) in pages.zip(&ids) {
        write_object(page, &|chunk| {
            let mut page = chunk.page(page);
            page.parent(page_tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
            page.resources().fonts().pairs(fonts);
        })?;
        let content = content.finish();
        write_object(stream, &|chunk| _ = chunk.stream(stream, &content))?;
    }

    let size = offsets.len();
    let (catalog, info) = (catalog.get(), info.get());
    write!(out, "xref\n0 {size}\n0000000000 65535 f\r\n")?;
    offsets[1..].iter().try_for_each(|offset| write!(out, "{offset:010} 00000 n\r\n"))?;
    write!(out, "trailer\n<<\n  /Size {size}\n  /Root {catalog} 0 R\n  /Info {info} 0 R\n>>\n")?;
    write!(out, "startxref\n{length}\n%%EOF")
}
