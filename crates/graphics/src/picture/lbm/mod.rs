//! Deluxe Paint's LBM format: an IFF file whose chunks hold a header, a palette and rows. The rows
//! are bit planes in the ILBM form, and bytes in the PBM form. Numbers are big-endian.

mod chunks;
mod runs;

pub use runs::LbmRuns;

use embedded_io::{Read, Seek};

use super::PictureError;
use super::error::Fault;
use super::header::{Header, checked_size};
use super::input::Input;
use super::opacity::Opacity;
use super::row::{Arrangement, Compression};
use crate::{Palette, PixelFormat, Rgb};
use chunks::Chunks;

// Positions in the BMHD chunk.
const WIDTH: usize = 0;
const HEIGHT: usize = 2;
const PLANES: usize = 8;
const MASKING: usize = 9;
const COMPRESSION: usize = 10;
const FLAGS: usize = 11;
const TRANSPARENT: usize = 12;

// Values of the masking field.
const MASK_PLANE: u8 = 1;
const TRANSPARENT_COLOR: u8 = 2;
const LASSO: u8 = 3;

/// The flag by which a file says that its palette has all eight bits of each level.
const FULL_LEVELS: u8 = 0x80;

// Bits of the Amiga's display mode.
const HOLD_AND_MODIFY: u16 = 0x800;
const EXTRA_HALF_BRITE: u16 = 0x80;

pub fn read_header<R: Read + Seek>(
    input: &mut Input<R>,
    palette: &mut Palette,
) -> Result<Header, Fault> {
    let chunks = Chunks::read(input, palette)?;
    let Chunks { fields, is_planar, .. } = &chunks;
    let word = |at: usize| u16::from_be_bytes([fields[at], fields[at + 1]]);
    let (width, height) = checked_size(input, word(WIDTH).into(), word(HEIGHT).into())?;
    let depth = if *is_planar { fields[PLANES] } else { fields[PLANES].max(8) };
    let plane_bytes = usize::from(width.div_ceil(16) * 2);
    let (format, arrangement) = match (is_planar, depth) {
        (false, 8) => (PixelFormat::INDEXED8, Arrangement::Native),
        (true, planes @ 1..=8) => {
            (PixelFormat::INDEXED8, Arrangement::BitPlanes { plane_bytes, planes })
        }
        (true, 24 | 32) => (PixelFormat::RGB888, Arrangement::ColorBitPlanes { plane_bytes }),
        _ => return Err(input.record(PictureError::UnsupportedDepth { bits: depth.into() })),
    };
    let colors = if depth > 8 { 0 } else { finish_palette(input, &chunks, depth, palette)? };

    let has_mask = *is_planar && fields[MASKING] == MASK_PLANE;
    let opacity = match (fields[MASKING], u8::try_from(word(TRANSPARENT))) {
        _ if has_mask => Opacity::BitPlanes { plane_bytes, first: depth, planes: 1 },
        _ if depth == 32 => Opacity::BitPlanes { plane_bytes, first: 24, planes: 8 },
        (TRANSPARENT_COLOR | LASSO, Ok(index)) if depth <= 8 => Opacity::AllBut(index),
        _ => Opacity::Opaque,
    };
    let row_bytes = if *is_planar {
        plane_bytes as u32 * u32::from(depth + u8::from(has_mask))
    } else if fields[COMPRESSION] == 0 && chunks.body_bytes / u32::from(height) == width.into() {
        // Some programs leave out the padding to an even length.
        width.into()
    } else {
        width.next_multiple_of(2).into()
    };
    let all_bytes = row_bytes * u32::from(height);
    let (compression, fewest_bytes) = match fields[COMPRESSION] {
        0 => (Compression::none(0), all_bytes),
        1 => (Compression::LbmRuns(LbmRuns::default()), runs::fewest_bytes(all_bytes)),
        _ => return Err(Fault::UnsupportedCompression),
    };
    if input.remaining() < fewest_bytes {
        return Err(Fault::CutOff);
    }
    Ok(Header {
        width,
        height,
        format,
        depth,
        colors,
        row_bytes,
        compression,
        arrangement,
        opacity,
        ..Header::EMPTY
    })
}

/// Turns the file's palette into the colours that an Amiga would show, and gives their number.
fn finish_palette<R: Read + Seek>(
    input: &mut Input<R>,
    chunks: &Chunks,
    depth: u8,
    palette: &mut Palette,
) -> Result<u16, Fault> {
    // Early files have no mode, which then shows in a palette that is too short for six planes.
    let mode = match (chunks.mode, depth, chunks.colors) {
        (Some(mode), 5.., _) if chunks.is_planar => mode,
        (None, 6, 16) => HOLD_AND_MODIFY,
        (None, 6, 32) => EXTRA_HALF_BRITE,
        _ => 0,
    };
    if mode & HOLD_AND_MODIFY != 0 {
        return Err(input.record(PictureError::UnsupportedLbm { feature: "HAM colours" }));
    }
    if chunks.colors == 0 {
        let last = u8::MAX >> (8 - depth);
        for (entry, index) in palette.iter_mut().zip(0..=last) {
            let level = (u16::from(index) * 255 / u16::from(last)) as u8;
            *entry = Rgb::new(level, level, level);
        }
        return Ok(u16::from(last) + 1);
    }
    // The first Amigas had four bits for each level, which their programs stored as 00 to F0.
    let has_four_bits = depth <= 6
        && chunks.fields[FLAGS] & FULL_LEVELS == 0
        && palette.iter().all(|color| (color.r | color.g | color.b) & 0x0F == 0);
    let is_half_bright = depth == 6 && mode & EXTRA_HALF_BRITE != 0;
    let widened = |level: u8| if has_four_bits { level & 0xF0 | level >> 4 } else { level };
    for index in (0..64).rev() {
        let (Rgb { r, g, b }, shift) = match index {
            32.. if is_half_bright => (palette[index - 32], 1),
            _ => (palette[index], 0),
        };
        palette[index] = Rgb::new(widened(r >> shift), widened(g >> shift), widened(b >> shift));
    }
    Ok(if is_half_bright { 64 } else { chunks.colors })
}
