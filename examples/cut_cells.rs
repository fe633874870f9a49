//! Cuts pictures of 9x9 grids into the patches that the classifiers see, for the scripts in `training/`.
//!
//! Each line of standard input has a path and the names of some windows, separated by tabs. For each
//! picture the program writes a byte that is 1 if a grid was found, and in that case the 81 patches
//! of each window. A pixel is a signed byte, with 64 for full ink.

// This module is private to the library. It is included by path so that the classifier is trained
// on exactly the patches that it will be given.
#[allow(dead_code, unused_imports)]
#[path = "../src/parser/picture/detect/mod.rs"]
mod detect;

use std::error::Error;
use std::io::{self, BufWriter, Write};

use detect::{Corner, Patch, Picture, PyramidLevel, SUM_SPANS, WHOLE_CELL_SPAN, Window};
use image::ImageReader;

/// The byte for a pixel of full ink. It must match `FULL_INK` in `training/train.py`.
const FULL_INK: f32 = 64.0;

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let line = line?;
        let (path, names) = line.split_once('\t').ok_or("a line names no window")?;
        let windows: Option<Vec<Window>> = names.split('\t').map(window_named).collect();
        let windows = windows.ok_or("a window is unknown")?;
        let picture = ImageReader::open(path)?.with_guessed_format()?.decode()?.into_rgb8();
        let picture =
            Picture::new(picture.width() as usize, picture.height() as usize, picture.into_raw());
        let patches =
            PyramidLevel::pyramid(&picture).find_map(|level| first_grid(&level, &windows));
        out.write_all(&[patches.is_some().into()])?;
        let pixels = patches.iter().flatten().flat_map(|patch| &patch.pixels);
        out.write_all(
            &pixels.map(|pixel| (pixel * FULL_INK).round() as i8 as u8).collect::<Vec<_>>(),
        )?;
    }
    Ok(out.flush()?)
}

fn window_named(name: &str) -> Option<Window> {
    let [usual, close] = SUM_SPANS;
    let (name, span) = name.strip_prefix("close-").map_or((name, usual), |name| (name, close));
    Some(match name {
        "cell" => Window::centred(WHOLE_CELL_SPAN),
        "left-border" => Window::LEFT_BORDER,
        "top-border" => Window::TOP_BORDER,
        "top-left" => Window::corner(Corner::TopLeft, span),
        "top-right" => Window::corner(Corner::TopRight, span),
        "bottom-left" => Window::corner(Corner::BottomLeft, span),
        "bottom-right" => Window::corner(Corner::BottomRight, span),
        _ => return None,
    })
}

/// The patches of the first 9x9 grid that is found by its lines alone.
fn first_grid(level: &PyramidLevel, windows: &[Window]) -> Option<Vec<Patch>> {
    let grid = level
        .locations()
        .into_iter()
        .find(|location| location.is_exact && location.geometry.size == 9)?;
    let patches = |&window: &Window| detect::extract_patches(level, &grid.geometry, window);
    Some(windows.iter().flat_map(patches).collect())
}
