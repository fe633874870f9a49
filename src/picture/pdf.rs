//! The pages of a PDF, drawn as a viewer would draw them.

use std::io::{self, Read};

use flate2::read::ZlibDecoder;
use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::object::{Object, Stream};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{Filter, LoadPdfError, Pdf};

use super::pages::{MOST_BYTES, MOST_PAGES, Trouble, check_size};
use super::render;
use super::sight::Picture;

/// A page is drawn with this many pixels, which on A4 gives a cell of 4 mm about thirty a side.
const PIXELS: f32 = 4e6;
const LONGEST_SIDE: f32 = 8000.0;

/// A whole file has `%%EOF` within this many bytes of its end.
const TAIL: usize = 2048;

/// Gives each page to `take`, for as long as that says `true`.
pub(super) fn draw(bytes: Vec<u8>, take: impl Fn(Picture) -> bool) -> Result<(), Trouble> {
    let is_whole =
        memchr::memmem::find(&bytes[bytes.len().saturating_sub(TAIL)..], b"%%EOF").is_some();
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Trouble::Locked,
        _ => Trouble::Damaged("it has no readable list of pages".into()),
    })?;
    if pdf.pages().len() > MOST_PAGES {
        return Err(Trouble::TooManyPages(pdf.pages().len()));
    }
    for object in pdf.objects() {
        if let Object::Stream(stream) = object {
            check_stream(&stream)?;
        }
    }
    let cache = InterpreterCache::new();
    pdf.pages().iter().all(|page| take(pixels(page, &cache)));
    is_whole
        .then_some(())
        .ok_or_else(|| Trouble::Damaged("its end is missing, so pages may be too".into()))
}

/// The interpreter unpacks a stream whole, so its size must be known beforehand.
fn check_stream(stream: &Stream) -> Result<(), Trouble> {
    let length = |key: &[u8]| stream.dict().get::<u32>(key).map_or(0, u64::from);
    check_size(length(b"Width"), length(b"Height"))?;
    let packed = stream.raw_data();
    let mut unpacked: Box<dyn Read> = Box::new(&packed[..]);
    for _ in stream.filters().iter().take_while(|&&it| it == Filter::FlateDecode) {
        unpacked = Box::new(ZlibDecoder::new(unpacked));
    }
    match io::copy(&mut unpacked.take(MOST_BYTES), &mut io::sink()) {
        Ok(MOST_BYTES) => Err(Trouble::TooManyBytes),
        // The interpreter makes what it can of a damaged stream.
        _ => Ok(()),
    }
}

fn pixels<'a>(page: &'a Page<'a>, cache: &InterpreterCache<'a>) -> Picture {
    let (width, height) = page.render_dimensions();
    let scale = (PIXELS / (width * height)).sqrt().min(LONGEST_SIDE / width.max(height));
    render::page(page, cache, scale)
}
