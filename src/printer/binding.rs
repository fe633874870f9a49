//! Pages bound into a PDF file, each written as soon as it is made.
//!
//! `pdf_writer::Pdf` would hold the whole file in memory. So its objects are written one by one,
//! and the table of their offsets, which ends the file, is kept here.

use std::io::{self, Write};

use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Chunk, Content, Name, Rect, Ref, TextStr};

/// Regular and bold. Every PDF reader has these fonts, so none is embedded.
pub(super) const FONTS: [Name; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];

const HEADER: &[u8] = b"%PDF-1.7\n%\x80\x80\x80\x80\n\n";

/// The table has ten digits for an offset.
const LARGEST_OFFSET: u64 = 9_999_999_999;

pub(super) fn bind(
    pages: impl ExactSizeIterator<Item = Content>,
    (width, height): (f32, f32),
    mut out: impl Write,
) -> io::Result<()> {
    let mut next = Ref::new(1);
    let (catalog, tree, info) = (next.bump(), next.bump(), next.bump());
    let fonts = FONTS.map(|name| (name, next.bump()));
    let ids: Vec<(Ref, Ref)> = (0..pages.len()).map(|_| (next.bump(), next.bump())).collect();

    out.write_all(HEADER)?;
    let (mut length, mut offsets) = (HEADER.len() as u64, vec![0; next.get() as usize]);
    let mut object = |id: Ref, fill: &dyn Fn(&mut Chunk)| {
        if length > LARGEST_OFFSET {
            return Err(io::Error::other("a PDF cannot be longer than 10 GB"));
        }
        let mut chunk = Chunk::new();
        fill(&mut chunk);
        offsets[id.get() as usize] = length;
        length += chunk.len() as u64;
        out.write_all(chunk.as_bytes())
    };
    object(catalog, &|chunk| _ = chunk.indirect(catalog).start::<Catalog>().pages(tree))?;
    object(info, &|chunk| {
        chunk.indirect(info).start::<DocumentInfo>().title(TextStr("Sudoku"));
    })?;
    object(tree, &|chunk| {
        chunk.pages(tree).kids(ids.iter().map(|&(page, _)| page)).count(ids.len() as i32);
    })?;
    for (name, font) in fonts {
        object(font, &|chunk| {
            chunk.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
        })?;
    }
    for (content, &(page, stream)) in pages.zip(&ids) {
        object(page, &|chunk| {
            let mut page = chunk.page(page);
            page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
            page.resources().fonts().pairs(fonts);
        })?;
        let content = content.finish();
        object(stream, &|chunk| _ = chunk.stream(stream, &content))?;
    }

    let (size, catalog, info) = (offsets.len(), catalog.get(), info.get());
    write!(out, "xref\n0 {size}\n0000000000 65535 f\r\n")?;
    offsets[1..].iter().try_for_each(|offset| write!(out, "{offset:010} 00000 n\r\n"))?;
    write!(out, "trailer\n<<\n  /Size {size}\n  /Root {catalog} 0 R\n  /Info {info} 0 R\n>>\n")?;
    write!(out, "startxref\n{length}\n%%EOF")
}
