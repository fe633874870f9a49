//! The pages of a PDF, drawn as a viewer would draw them.

use std::io::{self, Read};
use std::time::Duration;

use flate2::read::{DeflateDecoder, ZlibDecoder};
use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::content::UntypedIter;
use hayro_interpret::hayro_syntax::object::{Array, Name, Object, Stream};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{Filter, LoadPdfError, Pdf};
use hayro_interpret::kurbo::Size;
use memchr::memmem;

use super::error::{MOST_BYTES, MOST_PAGES, MOST_PIXELS, Trouble, check_size};
use crate::parser::picture::detect::Picture;
use crate::parser::picture::render;
use crate::parser::picture::render::{Budget, Excess};

/// A page is drawn with this many pixels, which on A4 gives a cell of 4 mm about thirty a side.
const PIXELS: f64 = 4e6;
const LONGEST_SIDE: f64 = 8000.0;

/// The most drawing operators that a page or a form may have. A page of puzzles has a few thousand.
const MOST_OPERATORS: usize = 1_500_000;

/// Gives each page to `take`, for as long as that says `true`. Each may take so much `time` to draw.
pub(super) fn draw(
    bytes: Vec<u8>,
    time: Duration,
    take: impl Fn(Picture) -> bool,
) -> Result<(), Trouble> {
    // Without its fonts, which may come last, a page could show other digits than it should.
    if !is_whole(&bytes) {
        return Err(Trouble::Damaged("its end is missing".into()));
    }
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
    for (number, page) in (1..).zip(pdf.pages().iter()) {
        check_contents(page, number)?;
        let drawn = render::page(page, &cache, scale, Budget::new(time, MOST_PIXELS));
        let picture = drawn.map_err(|excess| match excess {
            Excess::Time => Trouble::Slow(number, time),
            Excess::Complexity => Trouble::TooComplex,
            Excess::Image(width, height) => Trouble::TooManyPixels(width, height),
        })?;
        if !take(picture) {
            break;
        }
    }
    Ok(())
}

/// A whole file ends with `%%EOF`. Padding or a web page may follow that, but a further part of
/// the PDF may not, since it would have an end of its own.
fn is_whole(bytes: &[u8]) -> bool {
    let has_objects = |tail: &[u8]| {
        [" 0 obj", "endobj"].iter().any(|word| memmem::find(tail, word.as_bytes()).is_some())
    };
    memmem::rfind(bytes, b"%%EOF").is_some_and(|end| !has_objects(&bytes[end..]))
}

/// The interpreter unpacks a stream whole, so its size must be known beforehand.
fn check_stream(stream: &Stream) -> Result<(), Trouble> {
    let length = |key: &str| stream.dict().get::<u32>(key).map_or(0, u64::from);
    let is = |key: &str, kind: &str| {
        stream.dict().get::<Name>(key).is_some_and(|name| name.as_str() == kind)
    };
    // An attachment is never unpacked, and an image that is too large is refused only if it is drawn.
    if is("Type", "EmbeddedFile") || check_size(length("Width"), length("Height")).is_err() {
        return Ok(());
    }
    match unpacked_length(stream) {
        Some(MOST_BYTES) => Err(Trouble::TooManyBytes),
        None if is("Subtype", "Image") || is("Subtype", "Form") => {
            Err(Trouble::Damaged("a picture in it cannot be unpacked".into()))
        }
        _ if is("Subtype", "Form") => check_operators(&stream.decoded_data().unwrap_or_default()),
        _ => Ok(()),
    }
}

/// The interpreter would draw as much of a damaged page as it can, and say nothing.
fn check_contents(page: &Page, number: usize) -> Result<(), Trouble> {
    let list = page.raw().get::<Array>("Contents").unwrap_or_default();
    let mut total = 0;
    for stream in list.iter::<Stream>().chain(page.raw().get::<Stream>("Contents")) {
        let length = unpacked_length(&stream);
        total +=
            length.ok_or_else(|| Trouble::Damaged(format!("page {number} cannot be unpacked")))?;
        if total >= MOST_BYTES {
            return Err(Trouble::TooManyBytes);
        }
    }
    check_operators(page.page_stream().unwrap_or_default())
}

fn check_operators(content: &[u8]) -> Result<(), Trouble> {
    let mut operators = UntypedIter::new(content);
    // An operator takes at least two bytes, so most content need not be counted.
    let are_too_many = content.len() > 2 * MOST_OPERATORS
        && (0..=MOST_OPERATORS).all(|_| operators.next().is_some());
    if are_too_many { Err(Trouble::TooComplex) } else { Ok(()) }
}

/// It is counted only up to `MOST_BYTES`. `None` if the stream is damaged or cut short.
fn unpacked_length(stream: &Stream) -> Option<u64> {
    let (packed, filters) = (stream.raw_data(), stream.filters());
    if filters.first() == Some(&Filter::DctDecode) {
        // The last scan of a JPEG must be followed by the marker of its end.
        let [scan, end] = [b"\xff\xda", b"\xff\xd9"].map(|marker| memmem::rfind(&packed, marker));
        return (end > scan).then_some(packed.len() as u64);
    }
    let mut unpacked: Box<dyn Read> = Box::new(&packed[..]);
    for _ in filters.iter().take_while(|&&filter| filter == Filter::FlateDecode) {
        unpacked = Box::new(ZlibDecoder::new(unpacked));
    }
    let length = |bytes: &mut dyn Read| io::copy(&mut bytes.take(MOST_BYTES), &mut io::sink());
    match length(&mut unpacked) {
        // Some programs leave out the checksum or the last, empty block, or write nothing at all.
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            let data = packed.get(2..).unwrap_or_default();
            let is_flushed = data.is_empty() || data.trim_ascii_end().ends_with(b"\0\0\xff\xff");
            length(&mut DeflateDecoder::new(data)).ok().or(is_flushed.then_some(0))
        }
        result => result.ok(),
    }
}

fn scale(page: Size) -> f64 {
    (PIXELS / page.area()).sqrt().min(LONGEST_SIDE / page.max_side())
}
