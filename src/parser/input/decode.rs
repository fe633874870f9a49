//! Bytes, perhaps compressed or in UTF-16, to bytes of text.

use std::io::{self, Chain, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::gzip::Gzip;
use crate::parser::types::ReadError;

/// Enough to know a format by, and too few to hold a puzzle that someone is waiting on.
const SIGNATURE_LENGTH: usize = 8;

/// Most files of one puzzle fit in the first read.
const FIRST_READ: usize = 1024;

const OTHER_PICTURE: &str = "this picture is in a format that is not read; save it as PNG or JPEG";
const HEIC: &str =
    "this is a HEIC or AVIF picture, or a video; export it as JPEG, or take a screenshot of it";
const ARCHIVE: &str = "this file is compressed, and only gzip is read directly; unpack it first";
const WIDE_TEXT: &str = "this text is in UTF-32; save it as UTF-8";
pub(crate) const BINARY: &str = "this is binary data, not text; export the puzzles as text or CSV";

const SIGNATURES: &[(&[u8], &str)] = &[
    (b"II*\0", OTHER_PICTURE),
    (b"MM\0*", OTHER_PICTURE),
    (b"\0\0\0\x0cJXL ", OTHER_PICTURE),
    (b"\xfd7zXZ", ARCHIVE),
    (b"\x28\xb5\x2f\xfd", ARCHIVE),
    (b"7z\xbc\xaf", ARCHIVE),
    (b"BZh9", ARCHIVE),
    (b"\xff\xfe\0\0", WIDE_TEXT),
    (b"\0\0\xfe\xff", WIDE_TEXT),
];

/// Whether an input that starts so is a zip archive or an OLE file, as workbooks are.
pub(crate) fn is_container(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"\xd0\xcf\x11\xe0")
}

/// Whether an input that starts so is a PNG, a JPEG, a GIF, a WebP or a PDF.
pub(crate) fn is_picture(head: &[u8]) -> bool {
    let signatures = [&b"\x89PNG"[..], b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"%PDF-"];
    signatures.iter().any(|signature| head.starts_with(signature))
        || head.starts_with(b"RIFF") && head.get(8..12) == Some(b"WEBP")
}

/// A reader, perhaps behind a decoder.
pub(crate) enum Layer<R, D> {
    Bare(R),
    Decoded(Box<D>),
}

impl<R: Read, D: Read> Read for Layer<R, D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Bare(reader) => reader.read(buffer),
            Self::Decoded(reader) => reader.read(buffer),
        }
    }
}

type Replayed<R> = Chain<Cursor<Vec<u8>>, R>;
type Unzipped<R> = Layer<R, Gzip<Replayed<R>>>;
pub(crate) type Decoded<R> = Layer<Unzipped<R>, DecodeReaderBytes<Replayed<Unzipped<R>>, Vec<u8>>>;

/// Returns the first bytes of the text, and a reader for the rest.
pub(crate) fn open<R: Read>(mut input: R) -> Result<(Vec<u8>, Decoded<R>), ReadError> {
    let mut head = read_head(&mut input)?;
    let mut unzipped = Layer::Bare(input);
    if head.starts_with(b"\x1f\x8b")
        && let Layer::Bare(input) = unzipped
    {
        unzipped = Layer::Decoded(Box::new(Gzip::new(Cursor::new(head).chain(input))));
        head = read_head(&mut unzipped)?;
    }
    if let Some((_, advice)) = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature))
    {
        return Err(ReadError::NoPuzzle(advice));
    }
    match head[..] {
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => return Err(ReadError::NoPuzzle(HEIC)),
        [b'B', b'M', _, _, _, _, 0, 0, ..] => return Err(ReadError::NoPuzzle(OTHER_PICTURE)),
        [b'R', b'I', b'F', b'F', ..] => (&mut unzipped).take(4).read_to_end(&mut head)?,
        _ => 0,
    };
    head.drain(..pdf_start(&head).unwrap_or(0));
    if let Some(encoding) = utf16_order(&head) {
        let mut builder = DecodeReaderBytesBuilder::new();
        let decoder = builder
            .encoding(Some(encoding))
            .strip_bom(true)
            .build(Cursor::new(head).chain(unzipped));
        return Ok((Vec::new(), Layer::Decoded(Box::new(decoder))));
    }
    if head.starts_with("\u{feff}".as_bytes()) {
        head.drain(..3);
    }
    Ok((head, Layer::Bare(unzipped)))
}

/// Where a PDF starts. Viewers pass over what a web server or a mail program has put before it.
fn pdf_start(head: &[u8]) -> Option<usize> {
    let start = memchr::memmem::find(head, b"%PDF-").filter(|_| !is_container(head))?;
    // A text may mention the signature, but not go on as a PDF does.
    memchr::memmem::find(&head[start..], b" 0 obj").map(|_| start)
}

fn utf16_order(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, 1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, 0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn read_head(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let (mut head, mut length) = (vec![0; FIRST_READ], 0);
    while length < SIGNATURE_LENGTH {
        match read_some(input, &mut head[length..])? {
            0 => break,
            read => length += read,
        }
    }
    head.truncate(length);
    Ok(head)
}

/// One read that a signal does not cut short.
pub(crate) fn read_some(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match input.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
