//! Cuts pictures of 9x9 grids into the patches that the classifier sees, for `training/train.py`.
//!
//! The program reads a path from each line of standard input. For each picture it writes a byte
//! that is 1 if a grid was found, and in that case the 81 patches. A pixel is a signed byte, with
//! 64 for full ink.

// This module is private to the library. It is included by path so that the classifier is trained
// on exactly the patches that it will be given.
#[allow(dead_code, unused_imports)]
#[path = "../src/parser/picture/detect/mod.rs"]
mod detect;

use std::error::Error;
use std::io::{self, BufWriter, Write};

use detect::{Patch, Picture, PyramidLevel};
use image::ImageReader;

/// The byte for a pixel of full ink. It must match `FULL_INK` in `training/train.py`.
const FULL_INK: f32 = 64.0;

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = BufWriter::new(io::stdout().lock());
    for path in io::stdin().lines() {
        let picture = ImageReader::open(path?)?.with_guessed_format()?.decode()?.into_rgb8();
        let picture =
            Picture::new(picture.width() as usize, picture.height() as usize, picture.into_raw());
        let patches = PyramidLevel::pyramid(&picture).find_map(|level| first_grid(&level));
        out.write_all(&[patches.is_some().into()])?;
        let pixels = patches.iter().flatten().flat_map(|patch| &patch.pixels);
        out.write_all(
            &pixels.map(|pixel| (pixel * FULL_INK).round() as i8 as u8).collect::<Vec<_>>(),
        )?;
    }
    Ok(out.flush()?)
}

/// The patches of the first 9x9 grid that is found by its lines alone.
fn first_grid(level: &PyramidLevel) -> Option<Vec<Patch>> {
    let grid = level
        .locations()
        .into_iter()
        .find(|location| location.is_exact && location.geometry.size == 9)?;
    Some(detect::extract_patches(level, &grid.geometry, detect::WHOLE_CELL_SPAN))
}
