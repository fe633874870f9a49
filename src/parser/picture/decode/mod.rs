//! Decodes the bytes of a picture file into pixels.
//!
//! | File | Its job |
//! |---|---|
//! | `pages` | The entry point: an iterator with a picture for each page. |
//! | `bitmap` | Decodes a PNG, a JPEG, a WebP or a GIF. |
//! | `orientation` | Turns a photograph upright by its Exif data. |
//! | `pdf` | Checks a PDF, and has each of its pages drawn. |
//! | `isolation` | Runs a decoder on its own thread, so that a panic fails only that file. |
//! | `error` | The errors, and the limits on size. |

mod bitmap;
mod error;
mod isolation;
mod orientation;
pub(super) mod pages;
#[cfg(feature = "pdf")]
mod pdf;
