//! Lists and opens the files in a zip archive, which is treated like a folder.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use zip::result::ZipResult;
use zip::{CompressionMethod, ZipArchive};

/// An archive may unpack to this many times its size. Puzzles shrink to about a quarter.
const MAX_EXPANSION_RATIO: u64 = 100;

/// Any archive may unpack to this size, whatever the ratio.
const ALWAYS_ALLOWED_BYTES: u64 = 256 << 20;

/// An archive with one of these files is a workbook or a document.
const DOCUMENT_MARKERS: [&str; 3] = ["[Content_Types].xml", "xl/workbook.xml", "mimetype"];

/// The position, size and checksum of one file in an archive.
#[derive(Clone)]
pub(crate) struct Member {
    start: u64,
    packed_size: u64,
    size: u64,
    checksum: u32,
    is_deflated: bool,
}

/// A file's path in its archive, and either its position or the reason that it cannot be read.
pub(super) type ListedFile = (PathBuf, Result<Member, &'static str>);

/// Lists the files of a zip archive, except hidden ones. Returns `None` if the file is not an
/// archive, or is a workbook or a document.
pub(super) fn list(path: &Path) -> Option<Result<Vec<ListedFile>, String>> {
    let mut file = File::open(path).ok()?;
    let mut signature = [0; 4];
    file.read_exact(&mut signature).ok()?;
    if signature != *b"PK\x03\x04" {
        return None;
    }
    let limit =
        ALWAYS_ALLOWED_BYTES.max(MAX_EXPANSION_RATIO.saturating_mul(file.metadata().ok()?.len()));
    let damaged = |cause| format!("this archive is damaged or cut short ({cause}); get a new copy");
    let mut archive = match ZipArchive::new(io::BufReader::new(file)) {
        Ok(archive) => archive,
        // Without the extension, the file may be a damaged workbook, which the parser reports.
        Err(cause) => return has_zip_extension(path).then(|| Err(damaged(cause))),
    };
    if DOCUMENT_MARKERS.iter().any(|part| archive.index_for_name(part).is_some()) {
        return None;
    }
    let listed = (0..archive.len()).map(|index| read_entry(&mut archive, index));
    let listed: Vec<ListedFile> = match listed.collect::<ZipResult<Vec<_>>>() {
        Ok(entries) => entries.into_iter().flatten().collect(),
        Err(cause) => return Some(Err(damaged(cause))),
    };
    let sizes = listed.iter().flat_map(|(_, member)| member).map(|member| member.size);
    if sizes.fold(0, u64::saturating_add) > limit {
        return Some(Err(format!(
            "this archive unpacks to more than {MAX_EXPANSION_RATIO} times its size; unpack it first"
        )));
    }
    Some(Ok(listed))
}

pub(super) fn has_zip_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Describes the entry at this index, or returns `None` if it is hidden or is not a file.
fn read_entry(
    archive: &mut ZipArchive<io::BufReader<File>>,
    index: usize,
) -> ZipResult<Option<ListedFile>> {
    let file = archive.by_index_raw(index)?;
    // A name must not lead out of the folder that results are written to.
    let path = file.enclosed_name().map_or_else(|| file.mangled_name(), Ok)?;
    if !file.is_file() || path.iter().any(|name| name.as_encoded_bytes().starts_with(b".")) {
        return Ok(None);
    }
    let member = match (file.compression(), file.data_start()) {
        _ if file.encrypted() => Err("this file has a password; unpack the archive first"),
        (method @ (CompressionMethod::Stored | CompressionMethod::Deflated), Some(start)) => {
            Ok(Member {
                start,
                packed_size: file.compressed_size(),
                size: file.size(),
                checksum: file.crc32(),
                is_deflated: method == CompressionMethod::Deflated,
            })
        }
        _ => Err(
            "this file is compressed by a method that this program cannot read; unpack the archive first",
        ),
    };
    Ok(Some((path, member)))
}

impl Member {
    /// Returns a reader of the file's contents, which unpacks no more than the size that the
    /// archive declares.
    pub(super) fn open(&self, mut archive: File) -> io::Result<impl Read + Send + use<>> {
        archive.seek(SeekFrom::Start(self.start))?;
        let packed = archive.take(self.packed_size);
        let bytes: Box<dyn Read + Send> =
            if self.is_deflated { Box::new(DeflateDecoder::new(packed)) } else { Box::new(packed) };
        Ok(ChecksumReader { bytes: CrcReader::new(bytes.take(self.size)), checksum: self.checksum })
    }
}

/// A reader that fails at its end if the checksum is wrong.
struct ChecksumReader<R> {
    bytes: CrcReader<R>,
    checksum: u32,
}

impl<R: Read> Read for ChecksumReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.bytes.read(buffer)? {
            0 if !buffer.is_empty() && self.bytes.crc().sum() != self.checksum => {
                Err(io::Error::other(
                    "this file is damaged in its archive; get a new copy of the archive",
                ))
            }
            count => Ok(count),
        }
    }
}
