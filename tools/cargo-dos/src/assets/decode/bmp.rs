//! BMP files.

use std::io::Cursor;

use anyhow::{Result, ensure};
use image::codecs::bmp::BmpDecoder;
use image::{DynamicImage, ImageDecoder};

use super::{Picture, checked_area, direct, indexed, still};

const FILE_HEADER_BYTES: usize = 14;
/// OS/2's header, whose palette has three bytes an entry.
const CORE_HEADER_BYTES: usize = 12;

pub fn decode(file: &[u8]) -> Result<Picture> {
    let decoder = BmpDecoder::new(Cursor::new(file))?;
    let (width, height) = (decoder.dimensions().0 as usize, decoder.dimensions().1 as usize);
    checked_area(width, height, 1)?;
    let Some(mut palette) = decoder.get_palette().map(<[_]>::to_vec) else {
        return Ok(direct(&DynamicImage::from_decoder(decoder)?.into()));
    };
    // The decoder gives only colours, so it gets a palette in which each is its own index.
    let number = |at: usize| u32::from_le_bytes(file[at..].as_chunks().0[0]) as usize;
    let (pixels_at, header_bytes) = (number(10), number(FILE_HEADER_BYTES));
    let entry_bytes = if header_bytes == CORE_HEADER_BYTES { 3 } else { 4 };
    let mut grey = file.to_vec();
    let entries = grey.get_mut(FILE_HEADER_BYTES + header_bytes..pixels_at).unwrap_or_default();
    ensure!(entries.len() >= entry_bytes, "its header puts the pixels before the palette");
    palette.truncate(entries.len() / entry_bytes);
    entries.chunks_mut(entry_bytes).zip(0..=255).for_each(|(entry, index)| entry.fill(index));
    let grey = DynamicImage::from_decoder(BmpDecoder::new(Cursor::new(grey))?)?.into_rgb8();
    let pixels = grey.pixels().map(|pixel| indexed(&palette, pixel[0], 255)).collect();
    Ok(still(width, height, pixels, Some(palette)))
}
