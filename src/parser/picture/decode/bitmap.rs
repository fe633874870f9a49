//! A PNG, a JPEG, a WebP or a GIF as upright pixels of red, green and blue.
//!
//! The decoders are called directly. The `image` crate would choose among them, but it also has
//! encoders and filters, and compiling those makes a first build a tenth longer.

use std::fmt::Display;
use std::io::Cursor;

use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::error::{MOST_BYTES, Trouble, check_size};
use super::orientation::upright;
use crate::parser::picture::detect::Picture;

/// What a decoder gives.
struct Decoded {
    width: usize,
    height: usize,
    /// For each pixel, its grey or its three colours, and then its opacity if it has one.
    samples: Vec<u8>,
    exif: Option<Vec<u8>>,
}

/// Of an animation, it gives the first frame.
pub(super) fn decode(bytes: &[u8]) -> Result<Picture, Trouble> {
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
            flattened(pixels.collect::<Vec<_>>().into_flattened())
        }
        Some(3) => samples,
        Some(4) => flattened(samples),
        _ => return Err(damaged("it has no pixels")),
    };
    Ok(upright(Picture::new(width, height, pixels), exif.as_deref()))
}

fn png(bytes: &[u8]) -> Result<Decoded, Trouble> {
    let limits = png::Limits { bytes: MOST_BYTES as usize };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), limits);
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    check_size(width.into(), height.into())?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or(Trouble::TooManyBytes)?];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    samples.truncate(frame.buffer_size());
    let exif = reader.info().exif_metadata.as_deref().map(Vec::from);
    Ok(Decoded { width: frame.width as usize, height: frame.height as usize, samples, exif })
}

fn jpeg(bytes: &[u8]) -> Result<Decoded, Trouble> {
    let options = DecoderOptions::default().set_strict_mode(false);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_size(width as u64, height as u64)?;
    // Stray bytes among the headers do no harm. But a lenient decoder would also make up the
    // pixels that a damaged file has lost.
    decoder.set_options(options.set_strict_mode(true));
    let samples = decoder.decode().map_err(damaged)?;
    Ok(Decoded { width, height, samples, exif: decoder.exif().cloned() })
}

fn webp(bytes: &[u8]) -> Result<Decoded, Trouble> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    decoder.set_memory_limit(MOST_BYTES as usize);
    let (width, height) = decoder.dimensions();
    check_size(width.into(), height.into())?;
    let mut samples = vec![0; decoder.output_buffer_size().ok_or(Trouble::TooManyBytes)?];
    decoder.read_image(&mut samples).map_err(damaged)?;
    let exif = decoder.exif_metadata().map_err(damaged)?;
    Ok(Decoded { width: width as usize, height: height as usize, samples, exif })
}

fn gif(bytes: &[u8]) -> Result<Decoded, Trouble> {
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

fn damaged(cause: impl Display) -> Trouble {
    Trouble::Damaged(cause.to_string().trim().trim_matches('"').to_owned())
}

/// Lays the pixels on a plain background, and drops their opacity.
fn flattened(mut bytes: Vec<u8>) -> Vec<u8> {
    let backdrop = u16::from(backdrop(bytes.as_chunks().0));
    // The pixels move up within their own buffer, which may be most of the memory in use.
    for nth in 0..bytes.len() / 4 {
        let [red, green, blue, alpha] = bytes.as_chunks().0[nth].map(u16::from);
        let blend = |own: u16| ((own * alpha + backdrop * (255 - alpha)) / 255) as u8;
        bytes.as_chunks_mut().0[nth] = [red, green, blue].map(blend);
    }
    bytes.truncate(bytes.len() / 4 * 3);
    bytes
}

/// The grey that hides the least of what is drawn. Digits and lines may each be light or dark.
fn backdrop(pixels: &[[u8; 4]]) -> u8 {
    /// The first of these that hides next to nothing is taken.
    const GREYS: [u8; 5] = [255, 0, 128, 176, 80];
    /// A pixel is hidden on a grey that is nearer than this.
    const LEAST_CONTRAST: u8 = 40;
    // The green of each pixel that is not nearly transparent stands for its lightness.
    let mut counts = [0_usize; 256];
    for &[_, green, _, alpha] in pixels {
        counts[usize::from(green)] += usize::from(alpha > 31);
    }
    let negligible = counts.iter().sum::<usize>() / 200;
    let hidden = |grey: &u8| {
        let near =
            (0..=u8::MAX).zip(counts).filter(|(own, _)| own.abs_diff(*grey) < LEAST_CONTRAST);
        near.map(|(_, count)| count).sum::<usize>().max(negligible)
    };
    GREYS.into_iter().min_by_key(hidden).unwrap_or(u8::MAX)
}
