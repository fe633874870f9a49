//! Decodes a PNG, a JPEG, a WebP or a GIF into upright RGB pixels.
//!
//! The decoders are called directly. The `image` crate would choose among them, but it also has
//! encoders and filters, and compiling those makes a first build a tenth longer.

use std::fmt::Display;
use std::io::Cursor;

use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::error::{DecodeError, MAX_BYTES, check_size};
use super::orientation::upright;
use crate::parser::picture::detect::Picture;

/// The raw output of a decoder.
struct Decoded {
    width: usize,
    height: usize,
    /// For each pixel, its grey level or its three colour channels, and then its alpha if it has
    /// one.
    samples: Vec<u8>,
    exif: Option<Vec<u8>>,
}

/// Decodes a file in the format that its first bytes show. Of an animation, only the first frame is
/// decoded.
pub(super) fn decode(bytes: &[u8]) -> Result<Picture, DecodeError> {
    let Decoded { width, height, samples, exif } = match bytes {
        [_, b'P', b'N', b'G', ..] => png(bytes),
        [b'G', b'I', b'F', ..] => gif(bytes),
        [b'R', b'I', b'F', b'F', ..] => webp(bytes),
        _ => jpeg(bytes),
    }?;
    let pixels = match samples.len().checked_div(width * height) {
        Some(1) => samples.iter().map(|&grey| [grey; 3]).collect::<Vec<_>>().into_flattened(),
        Some(2) => {
            let pixels =
                samples.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]);
            remove_alpha(pixels.collect::<Vec<_>>().into_flattened())
        }
        Some(3) => samples,
        Some(4) => remove_alpha(samples),
        _ => return Err(damaged("it has no pixels")),
    };
    Ok(upright(Picture::new(width, height, pixels), exif.as_deref()))
}

fn png(bytes: &[u8]) -> Result<Decoded, DecodeError> {
    let limits = png::Limits { bytes: MAX_BYTES as usize };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), limits);
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    check_size(width.into(), height.into())?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or(DecodeError::TooManyBytes)?];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    samples.truncate(frame.buffer_size());
    let exif = reader.info().exif_metadata.as_deref().map(Vec::from);
    Ok(Decoded { width: frame.width as usize, height: frame.height as usize, samples, exif })
}

fn jpeg(bytes: &[u8]) -> Result<Decoded, DecodeError> {
    let options = DecoderOptions::default().set_strict_mode(false);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_size(width as u64, height as u64)?;
    // The headers were decoded leniently, since stray bytes among them do no harm. The pixels are
    // decoded strictly, since a lenient decoder would invent those that a damaged file has lost.
    decoder.set_options(options.set_strict_mode(true));
    let samples = decoder.decode().map_err(damaged)?;
    Ok(Decoded { width, height, samples, exif: decoder.exif().cloned() })
}

fn webp(bytes: &[u8]) -> Result<Decoded, DecodeError> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    decoder.set_memory_limit(MAX_BYTES as usize);
    let (width, height) = decoder.dimensions();
    check_size(width.into(), height.into())?;
    let mut samples = vec![0; decoder.output_buffer_size().ok_or(DecodeError::TooManyBytes)?];
    decoder.read_image(&mut samples).map_err(damaged)?;
    let exif = decoder.exif_metadata().map_err(damaged)?;
    Ok(Decoded { width: width as usize, height: height as usize, samples, exif })
}

fn gif(bytes: &[u8]) -> Result<Decoded, DecodeError> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    check_size(decoder.width().into(), decoder.height().into())?;
    let frame = decoder.next_frame_info().map_err(damaged)?;
    let (width, height) = frame.map_or((0, 0), |frame| (frame.width, frame.height));
    check_size(width.into(), height.into())?;
    let mut samples = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut samples).map_err(damaged)?;
    Ok(Decoded { width: width.into(), height: height.into(), samples, exif: None })
}

fn damaged(cause: impl Display) -> DecodeError {
    DecodeError::Damaged(cause.to_string().trim().trim_matches('"').to_owned())
}

/// Composites RGBA pixels over a plain background, and returns them as RGB.
fn remove_alpha(mut bytes: Vec<u8>) -> Vec<u8> {
    let background = u16::from(choose_background(bytes.as_chunks().0));
    // The pixels are compacted in place, because their buffer may be most of the memory in use.
    for index in 0..bytes.len() / 4 {
        let [red, green, blue, alpha] = bytes.as_chunks().0[index].map(u16::from);
        let blend = |value: u16| ((value * alpha + background * (255 - alpha)) / 255) as u8;
        bytes.as_chunks_mut().0[index] = [red, green, blue].map(blend);
    }
    bytes.truncate(bytes.len() / 4 * 3);
    bytes
}

/// Chooses the background grey that hides the fewest pixels. Digits and lines may each be light or
/// dark.
fn choose_background(pixels: &[[u8; 4]]) -> u8 {
    /// The first of these that hides a negligible number of pixels is chosen.
    const GREYS: [u8; 5] = [255, 0, 128, 176, 80];
    /// A pixel is hidden if it differs from the background by less than this.
    const MIN_CONTRAST: u8 = 40;
    // This is a histogram of the pixels that are not nearly transparent. The green channel
    // approximates their lightness.
    let mut counts = [0_usize; 256];
    for &[_, green, _, alpha] in pixels {
        counts[usize::from(green)] += usize::from(alpha > 31);
    }
    let negligible = counts.iter().sum::<usize>() / 200;
    let hidden = |grey: &u8| {
        let near =
            (0..=u8::MAX).zip(counts).filter(|(value, _)| value.abs_diff(*grey) < MIN_CONTRAST);
        near.map(|(_, count)| count).sum::<usize>().max(negligible)
    };
    GREYS.into_iter().min_by_key(hidden).unwrap_or(u8::MAX)
}
