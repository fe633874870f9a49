//! Detects the type of an input from its first bytes, and unpacks it if it is gzip.

use std::io::{self, Chain, Cursor, Read};

use super::gzip::Gzip;
use crate::parser::types::ReadError;

/// The number of bytes to wait for before detecting the type. It is enough to recognise a format,
/// but shorter than any puzzle, so a writer that is waiting for an answer is never blocked.
const SIGNATURE_LENGTH: usize = 12;

/// Most files of one puzzle fit in the first read.
pub(super) const FIRST_READ_SIZE: usize = 1024;

const PICTURE_ADVICE: &str = "this picture's format cannot be read; save it as PNG or JPEG";
const HEIC_ADVICE: &str =
    "this is a HEIC or AVIF picture, or a video; export it as JPEG, or take a screenshot of it";
const ARCHIVE_ADVICE: &str =
    "this file is compressed in a format other than gzip or zip; unpack it first";
pub(crate) const BINARY_ADVICE: &str = "this is binary data, or text in an encoding that cannot be read; save the puzzles as text or CSV in UTF-8";

/// The signatures of unsupported formats, each with the advice to give the user.
const UNSUPPORTED_SIGNATURES: &[(&[u8], &str)] = &[
    (b"II*\0", PICTURE_ADVICE),
    (b"MM\0*", PICTURE_ADVICE),
    (b"\0\0\0\x0cJXL ", PICTURE_ADVICE),
    (b"\xfd7zXZ", ARCHIVE_ADVICE),
    (b"\x28\xb5\x2f\xfd", ARCHIVE_ADVICE),
    (b"7z\xbc\xaf", ARCHIVE_ADVICE),
    (b"BZh9", ARCHIVE_ADVICE),
];

const PICTURE_SIGNATURES: [&[u8]; 4] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileType {
    Text,
    /// A zip archive or an OLE file, the two containers that workbooks use.
    Container,
    Picture,
    Pdf,
}

/// A reader with the bytes that were read to detect its type put back in front.
type Rewound<R> = Chain<Cursor<Vec<u8>>, R>;

/// A reader that decompresses its input if necessary.
pub(crate) enum Unpacked<R> {
    Plain(R),
    Gzip(Box<Gzip<Rewound<R>>>),
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(reader) => reader.read(buffer),
            Self::Gzip(reader) => reader.read(buffer),
        }
    }
}

/// All the bytes of an input, unpacked.
pub(crate) type Bytes<R> = Rewound<Unpacked<R>>;

/// Detects the type of an input, and returns it with a reader for all of the unpacked bytes.
pub(crate) fn open<R: Read>(mut input: R) -> Result<(FileType, Bytes<R>), ReadError> {
    let mut head = read_head(&mut input)?;
    let mut rest = Unpacked::Plain(input);
    if head.starts_with(b"\x1f\x8b")
        && let Unpacked::Plain(input) = rest
    {
        rest = Unpacked::Gzip(Gzip::new(Cursor::new(head).chain(input)).into());
        head = read_head(&mut rest)?;
    }
    if let Some((_, advice)) =
        UNSUPPORTED_SIGNATURES.iter().find(|(start, _)| head.starts_with(start))
    {
        return Err(ReadError::NoPuzzle(advice));
    }
    let file_type = match head[..] {
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => return Err(ReadError::NoPuzzle(HEIC_ADVICE)),
        [b'B', b'M', _, _, _, _, 0, 0, ..] => return Err(ReadError::NoPuzzle(PICTURE_ADVICE)),
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => FileType::Container,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => FileType::Picture,
        _ if PICTURE_SIGNATURES.iter().any(|start| head.starts_with(start)) => FileType::Picture,
        _ => match pdf_start(&head) {
            Some(start) => {
                head.drain(..start);
                FileType::Pdf
            }
            None => FileType::Text,
        },
    };
    Ok((file_type, Cursor::new(head).chain(rest)))
}

/// The offset at which a PDF starts. Like PDF viewers, this skips anything that a web server or a
/// mail program has put before it.
fn pdf_start(head: &[u8]) -> Option<usize> {
    let start = memchr::memmem::find(head, b"%PDF-")?;
    // Plain text may mention the signature, but then no PDF object follows it.
    (start == 0 || memchr::memmem::find(&head[start..], b" 0 obj").is_some()).then_some(start)
}

/// Reads at least `SIGNATURE_LENGTH` bytes, unless the input ends first.
fn read_head(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = vec![0; FIRST_READ_SIZE];
    let mut length = 0;
    while length < SIGNATURE_LENGTH {
        match retry_after_pause(|| input.read(&mut head[length..]))? {
            0 => break,
            read => length += read,
        }
    }
    head.truncate(length);
    Ok(head)
}

/// Reads again after a pause, which an input reports once as `WouldBlock`.
pub(crate) fn retry_after_pause(mut read: impl FnMut() -> io::Result<usize>) -> io::Result<usize> {
    match retry_after_signals(&mut read) {
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => retry_after_signals(read),
        result => result,
    }
}

/// Reads again for as long as a signal interrupts the read.
pub(crate) fn retry_after_signals(
    mut read: impl FnMut() -> io::Result<usize>,
) -> io::Result<usize> {
    loop {
        match read() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
