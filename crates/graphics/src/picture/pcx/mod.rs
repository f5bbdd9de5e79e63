//! ZSoft's PCX format: a header of 128 bytes, rows of planes, and perhaps a palette.

mod header_palette;
mod runs;
mod trailer;
pub mod write;

pub use runs::PcxRuns;
pub use trailer::Trailer;

use embedded_io::{Read, Seek};

use super::PictureError;
use super::error::Fault;
use super::header::{Header, checked_size, u16_at};
use super::input::Input;
use super::opacity::Opacity;
use super::row::{Arrangement, Compression};
use crate::{Palette, PixelFormat};

const HEADER_BYTES: usize = 128;

// Positions in the header.
const VERSION: usize = 1;
const ENCODING: usize = 2;
const BITS: usize = 3;
const X_MIN: usize = 4;
const Y_MIN: usize = 6;
const X_MAX: usize = 8;
const Y_MAX: usize = 10;
const RESOLUTION: usize = 12;
const COLORS: usize = 16;
const PLANES: usize = 65;
const PLANE_BYTES: usize = 66;
const PALETTE_KIND: usize = 68;

const GREY_PALETTE_KIND: u16 = 2;

pub fn read_header<R: Read + Seek>(
    input: &mut Input<R>,
    palette: &mut Palette,
) -> Result<Header, Fault> {
    let mut header = [0; HEADER_BYTES];
    input.read(&mut header)?;
    let side = |min, max| side_between(u16_at(&header, min), u16_at(&header, max));
    let (width, height) = checked_size(input, side(X_MIN, X_MAX), side(Y_MIN, Y_MAX))?;
    let (bits, planes) = (header[BITS], header[PLANES]);
    let plane_bytes = u16_at(&header, PLANE_BYTES);
    let (format, arrangement) = pixel_layout(input, bits, planes, plane_bytes.into())?;
    if u32::from(plane_bytes) * 8 < u32::from(width) * u32::from(bits) {
        return Err(Fault::Damaged);
    }

    let row_bytes = u32::from(plane_bytes) * u32::from(planes);
    let all_bytes = row_bytes * u32::from(height);
    let (compression, fewest_bytes) = match header[ENCODING] {
        0 => (Compression::none(0), all_bytes),
        1 => (Compression::PcxRuns(PcxRuns::default()), runs::fewest_bytes(all_bytes)),
        _ => return Err(Fault::UnsupportedCompression),
    };
    if input.remaining() < fewest_bytes {
        return Err(Fault::CutOff);
    }

    // Paintbrush 2.5, and 2.8 "without palette", left the colours to the display.
    let has_palette = !matches!(header[VERSION], 0 | 3);
    let trailer = (bits * planes == 8).then(|| Trailer {
        pixel_bytes: all_bytes,
        compressed: header[ENCODING] == 1,
        optional: !has_palette || u16_at(&header, PALETTE_KIND) == GREY_PALETTE_KIND,
    });
    if bits < 8 {
        header_palette::read(&header, has_palette, palette);
    }
    let (depth, bottom_up) = (bits * planes, false);
    let colors = if depth <= 8 { 1 << depth } else { 0 };
    let opacity = match depth {
        32 => Opacity::Bytes { at: usize::from(plane_bytes).saturating_mul(3) },
        _ => Opacity::Opaque,
    };
    Ok(Header {
        width,
        height,
        format,
        depth,
        colors,
        bottom_up,
        row_bytes,
        compression,
        arrangement,
        opacity,
        trailer,
    })
}

/// Some programs take the coordinates as signed and others as unsigned, so either order will do.
fn side_between(min: u16, max: u16) -> u32 {
    let in_order = min <= max || min as i16 <= max as i16;
    if in_order { u32::from(max.wrapping_sub(min)) + 1 } else { 0 }
}

fn pixel_layout<R: Read + Seek>(
    input: &mut Input<R>,
    bits: u8,
    planes: u8,
    plane_bytes: usize,
) -> Result<(PixelFormat, Arrangement), Fault> {
    Ok(match (bits, planes) {
        (1, 1..=4) => (PixelFormat::INDEXED8, Arrangement::BitPlanes { plane_bytes, planes }),
        (2 | 4, 1) => (PixelFormat::INDEXED8, Arrangement::Packed { bits }),
        (8, 1) => (PixelFormat::INDEXED8, Arrangement::Native),
        (8, 3 | 4) => (PixelFormat::RGB888, Arrangement::ColorPlanes { plane_bytes }),
        (0, _) | (_, 0) => return Err(Fault::Damaged),
        _ => {
            let bits = u16::from(bits) * u16::from(planes);
            return Err(input.record(PictureError::UnsupportedDepth { bits }));
        }
    })
}
