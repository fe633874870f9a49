//! The bytes of a picture file as pixels.
//!
//! `pages` gives a picture for each page, which `bitmap` decodes or `pdf` draws. That work runs on
//! the thread of `isolation`, so that a panic in a decoder fails only that file.

mod bitmap;
mod error;
mod isolation;
mod orientation;
pub(super) mod pages;
#[cfg(feature = "pdf")]
mod pdf;
