//! Cuts pictures of 9x9 grids into the patches that the classifier sees, for `training/train.py`.
//!
//! It reads a path from each line of standard input. For each it writes a byte, 1 if there is a
//! grid, and then the 81 patches, with a signed byte for a pixel and 64 for full ink.

// The library keeps this module private, and the classifier must be trained on just what it will see.
#[allow(dead_code, unused_imports)]
#[path = "../src/parser/picture/detect/mod.rs"]
mod detect;

use std::error::Error;
use std::io::{self, BufWriter, Write};

use detect::{Patch, Picture, Scene};
use image::ImageReader;

/// As in `training/train.py`.
const FULL_INK: f32 = 64.0;

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = BufWriter::new(io::stdout().lock());
    for path in io::stdin().lines() {
        let picture = ImageReader::open(path?)?.with_guessed_format()?.decode()?.into_rgb8();
        let picture =
            Picture::new(picture.width() as usize, picture.height() as usize, picture.into_raw());
        let patches = Scene::all(&picture).find_map(|scene| first_grid(&scene));
        out.write_all(&[patches.is_some().into()])?;
        let pixels = patches.iter().flatten().flat_map(|patch| &patch.pixels);
        out.write_all(&pixels.map(|it| (it * FULL_INK).round() as i8 as u8).collect::<Vec<_>>())?;
    }
    Ok(out.flush()?)
}

fn first_grid(scene: &Scene) -> Option<Vec<Patch>> {
    let grid = scene.sightings().into_iter().find(|it| it.is_evident && it.frame.size == 9)?;
    Some(detect::patches(scene, &grid.frame, detect::WHOLE_CELL))
}
