//! A camera stores its pixels unturned, however it was held. The Exif data says how to turn them.

use crate::parser::picture::detect::Picture;

const ORIENTATION_TAG: usize = 0x112;

/// The bytes of one entry in the Exif data: a tag, a type, a count and a value.
const ENTRY: usize = 12;

/// The picture as a viewer shows it.
pub(super) fn upright(picture: Picture, exif: Option<&[u8]>) -> Picture {
    let Some(code @ 2..=8) = exif.and_then(orientation) else { return picture };
    let (width, height) = (picture.width(), picture.height());
    let (is_transposed, from_right, from_bottom) =
        (code >= 5, matches!(code, 2 | 3 | 7 | 8), matches!(code, 3 | 4 | 6 | 7));
    let (new_width, new_height) = if is_transposed { (height, width) } else { (width, height) };
    let (stored, mut shown) = (picture.pixels(), Vec::with_capacity(width * height));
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
    let number = |at: usize, length: usize| {
        let (bytes, append) = (exif.get(at..)?.get(..length)?.iter(), |high: usize, &low: &u8| {
            high << 8 | usize::from(low)
        });
        Some(if exif.starts_with(b"II") { bytes.rfold(0, append) } else { bytes.fold(0, append) })
    };
    let list = number(4, 4)?;
    let mut entries = (0..number(list, 2)?).map(|nth| list + 2 + ENTRY * nth);
    number(entries.find(|&entry| number(entry, 2) == Some(ORIENTATION_TAG))? + 8, 2)
}
