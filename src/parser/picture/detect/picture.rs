//! A picture in colour. `tests/cli/rendering.rs` includes this file by path, along with `render`.

/// Red, green and blue for each pixel, row by row.
pub(crate) struct Picture {
    width: usize,
    height: usize,
    bytes: Vec<u8>,
    /// The text that is known to be there, because the picture was drawn from a PDF.
    pub(crate) characters: Vec<Character>,
}

/// One visible character of the text of a PDF. Positions and lengths are in pixels.
#[derive(Clone, Copy)]
pub(crate) struct Character {
    pub(crate) symbol: char,
    pub(crate) centre: [f32; 2],
    /// The vector from the bottom of the character to its top.
    pub(crate) up: [f32; 2],
    /// Whether the character is in a form field that a player can change.
    pub(crate) is_editable: bool,
}

impl Picture {
    pub(crate) fn new(width: usize, height: usize, bytes: Vec<u8>) -> Self {
        assert_eq!(bytes.len(), 3 * width * height, "three bytes for each pixel");
        Self { width, height, bytes, characters: Vec::new() }
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn height(&self) -> usize {
        self.height
    }

    pub(crate) fn pixels(&self) -> &[[u8; 3]] {
        self.bytes.as_chunks().0
    }
}
