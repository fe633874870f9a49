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

use super::error::{DecodeError, MAX_BYTES, MAX_PAGES, MAX_PIXELS, check_size};
use crate::parser::picture::detect::Picture;
use crate::parser::picture::render;
use crate::parser::picture::render::{Budget, BudgetError};

/// A page is drawn with this many pixels. On A4, that makes a cell of 4 mm about thirty pixels
/// wide.
const TARGET_PIXELS: f64 = 4e6;
const MAX_SIDE: f64 = 8000.0;

/// The maximum number of drawing operators in a page or a form. A page of puzzles has a few
/// thousand.
const MAX_OPERATORS: usize = 1_500_000;

/// Draws each page and passes it to `send`, until that returns `false`. The `time_limit` applies to
/// each page.
pub(super) fn draw(
    bytes: Vec<u8>,
    time_limit: Duration,
    send: impl Fn(Picture) -> bool,
) -> Result<(), DecodeError> {
    // A truncated file may have lost its fonts, and a page could then show the wrong digits.
    if !is_complete(&bytes) {
        return Err(DecodeError::Damaged("its end is missing".into()));
    }
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => DecodeError::Locked,
        _ => DecodeError::Damaged("it has no readable list of pages".into()),
    })?;
    if pdf.pages().len() > MAX_PAGES {
        return Err(DecodeError::TooManyPages(pdf.pages().len()));
    }
    for object in pdf.objects() {
        if let Object::Stream(stream) = object {
            check_stream(&stream)?;
        }
    }
    let cache = InterpreterCache::new();
    for (number, page) in (1..).zip(pdf.pages().iter()) {
        check_contents(page, number)?;
        let drawn = render::draw_page(page, &cache, scale, Budget::new(time_limit, MAX_PIXELS));
        let picture = drawn.map_err(|error| match error {
            BudgetError::Time => DecodeError::Timeout(number, time_limit),
            BudgetError::Complexity => DecodeError::TooComplex,
            BudgetError::Image(width, height) => DecodeError::TooManyPixels(width, height),
        })?;
        if !send(picture) {
            break;
        }
    }
    Ok(())
}

/// Whether a file is complete, and so ends with `%%EOF`. Padding or a web page may follow that
/// marker. More PDF objects may not, since they would be followed by a marker of their own.
fn is_complete(bytes: &[u8]) -> bool {
    let has_objects = |tail: &[u8]| {
        [" 0 obj", "endobj"].iter().any(|word| memmem::find(tail, word.as_bytes()).is_some())
    };
    memmem::rfind(bytes, b"%%EOF").is_some_and(|end| !has_objects(&bytes[end..]))
}

/// Refuses a stream that is too large or a picture that is damaged. The interpreter unpacks each
/// stream in one piece, so its size must be checked beforehand.
fn check_stream(stream: &Stream) -> Result<(), DecodeError> {
    let length = |key: &str| stream.dict().get::<u32>(key).map_or(0, u64::from);
    let has_name = |key: &str, kind: &str| {
        stream.dict().get::<Name>(key).is_some_and(|name| name.as_str() == kind)
    };
    // An attachment is never unpacked, and an image that is too large is refused only if it is
    // drawn.
    if has_name("Type", "EmbeddedFile") || check_size(length("Width"), length("Height")).is_err() {
        return Ok(());
    }
    match unpacked_length(stream) {
        Some(MAX_BYTES) => Err(DecodeError::TooManyBytes),
        None if has_name("Subtype", "Image") || has_name("Subtype", "Form") => {
            Err(DecodeError::Damaged("a picture in it cannot be unpacked".into()))
        }
        _ if has_name("Subtype", "Form") => {
            check_operators(&stream.decoded_data().unwrap_or_default())
        }
        _ => Ok(()),
    }
}

/// Refuses a page whose contents are damaged or too large. The interpreter would silently draw as
/// much of a damaged page as it can.
fn check_contents(page: &Page, number: usize) -> Result<(), DecodeError> {
    let list = page.raw().get::<Array>("Contents").unwrap_or_default();
    let mut total = 0;
    for stream in list.iter::<Stream>().chain(page.raw().get::<Stream>("Contents")) {
        let length = unpacked_length(&stream);
        total += length
            .ok_or_else(|| DecodeError::Damaged(format!("page {number} cannot be unpacked")))?;
        if total >= MAX_BYTES {
            return Err(DecodeError::TooManyBytes);
        }
    }
    check_operators(page.page_stream().unwrap_or_default())
}

fn check_operators(content: &[u8]) -> Result<(), DecodeError> {
    let mut operators = UntypedIter::new(content);
    // An operator takes at least two bytes, so most content need not be counted.
    let are_too_many = content.len() > 2 * MAX_OPERATORS
        && (0..=MAX_OPERATORS).all(|_| operators.next().is_some());
    if are_too_many { Err(DecodeError::TooComplex) } else { Ok(()) }
}

/// The length of a stream after unpacking, capped at `MAX_BYTES`. Returns `None` if the stream is
/// damaged or truncated.
fn unpacked_length(stream: &Stream) -> Option<u64> {
    let packed = stream.raw_data();
    let filters = stream.filters();
    if filters.first() == Some(&Filter::DctDecode) {
        // The last scan of a JPEG must be followed by the end-of-image marker.
        let [scan, end] = [b"\xff\xda", b"\xff\xd9"].map(|marker| memmem::rfind(&packed, marker));
        return (end > scan).then_some(packed.len() as u64);
    }
    let mut unpacked: Box<dyn Read> = Box::new(&packed[..]);
    for _ in filters.iter().take_while(|&&filter| filter == Filter::FlateDecode) {
        unpacked = Box::new(ZlibDecoder::new(unpacked));
    }
    let length = |bytes: &mut dyn Read| io::copy(&mut bytes.take(MAX_BYTES), &mut io::sink());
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

/// The number of pixels per point for a page of this size.
fn scale(page: Size) -> f64 {
    (TARGET_PIXELS / page.area()).sqrt().min(MAX_SIDE / page.max_side())
}
