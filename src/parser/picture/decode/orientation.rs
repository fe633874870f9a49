//! Exif orientation. A camera stores its pixels in the same order however it was held, and the Exif
//! data says how to rotate or mirror them.

use crate::parser::picture::detect::Picture;

const ORIENTATION_TAG: usize = 0x112;

/// The size in bytes of one Exif entry: a tag, a type, a count and a value.
const ENTRY_SIZE: usize = 12;

/// Rotates and mirrors a picture as a viewer would.
pub(super) fn upright(picture: Picture, exif: Option<&[u8]>) -> Picture {
    let Some(code @ 2..=8) = exif.and_then(orientation) else { return picture };
    let (width, height) = (picture.width(), picture.height());
    let is_transposed = code >= 5;
    let from_right = matches!(code, 2 | 3 | 7 | 8);
    let from_bottom = matches!(code, 3 | 4 | 6 | 7);
    let (new_width, new_height) = if is_transposed { (height, width) } else { (width, height) };
    let stored = picture.pixels();
    let mut shown = Vec::with_capacity(width * height);
    for row in 0..new_height {
        shown.extend((0..new_width).map(|column| {
            let (x, y) = if is_transposed { (row, column) } else { (column, row) };
            let x = if from_right { width - 1 - x } else { x };
            let y = if from_bottom { height - 1 - y } else { y };
            stored[y * width + x]
        }));
    }
    Picture::new(new_width, new_height, shown.into_flattened())
}

/// The value of the orientation tag, from 1 to 8.
fn orientation(exif: &[u8]) -> Option<usize> {
    let exif = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
    let read_number = |offset: usize, length: usize| {
        let bytes = exif.get(offset..)?.get(..length)?.iter();
        let append = |high: usize, &low: &u8| high << 8 | usize::from(low);
        // `II` marks little-endian data.
        Some(if exif.starts_with(b"II") { bytes.rfold(0, append) } else { bytes.fold(0, append) })
    };
    let directory = read_number(4, 4)?;
    let mut entries =
        (0..read_number(directory, 2)?).map(|index| directory + 2 + ENTRY_SIZE * index);
    read_number(entries.find(|&entry| read_number(entry, 2) == Some(ORIENTATION_TAG))? + 8, 2)
}
