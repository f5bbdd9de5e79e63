//! The BMP format of Windows and OS/2: two headers, perhaps masks and a palette, then rows.
//!
//! The fields for the size of the file and of its pixels are often wrong, and are never used.

mod info;
mod masks;
mod runs;
pub mod write;

pub use runs::BmpRuns;

use embedded_io::{Read, Seek};

use super::PictureError;
use super::error::Fault;
use super::header::{Header, checked_size};
use super::input::Input;
use super::row::{Arrangement, Compression};
use crate::{Palette, PixelFormat, Rgb};
use info::{Info, Method};

pub fn read_header<R: Read + Seek>(
    input: &mut Input<R>,
    palette: &mut Palette,
) -> Result<Header, Fault> {
    let info = Info::read(input)?;
    let (width, height) = checked_size(input, info.width, info.height)?;
    let mut row_bytes = (u32::from(width) * u32::from(info.bits)).div_ceil(8);
    let (format, arrangement) = match (info.method, info.bits) {
        (Method::Runs, _) | (_, 8) => (PixelFormat::INDEXED8, Arrangement::Native),
        (_, 1) => {
            let plane_bytes = row_bytes as usize;
            (PixelFormat::INDEXED8, Arrangement::BitPlanes { plane_bytes, planes: 1 })
        }
        (_, bits @ (2 | 4)) => (PixelFormat::INDEXED8, Arrangement::Packed { bits: bits as u8 }),
        (_, bits @ (16 | 24 | 32)) => masks::pixel_layout(input, bits as u8 / 8, info.masks)?,
        (_, bits) => return Err(input.record(PictureError::UnsupportedDepth { bits })),
    };
    let colors = read_palette(input, &info, palette)?;

    let compression = if info.method == Method::Runs {
        let runs = BmpRuns::new(info.bits == 4, width, height);
        runs.check_if_short(input)?;
        row_bytes = width.into();
        Compression::BmpRuns(runs)
    } else {
        let padding = row_bytes.wrapping_neg() % 4;
        if input.remaining() < (row_bytes + padding) * u32::from(height) - padding {
            return Err(Fault::CutOff);
        }
        Compression::none(padding as u8)
    };
    let (depth, bottom_up, trailer) = (info.bits as u8, info.bottom_up, None);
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
        opacity: masks::opacity(depth / 8, info.alpha_mask),
        trailer,
    })
}

/// Reads the palette at `input`, moves on to the pixels, and gives the palette's length.
fn read_palette<R: Read + Seek>(
    input: &mut Input<R>,
    info: &Info,
    palette: &mut Palette,
) -> Result<u16, Fault> {
    let mut entry_bytes = u32::from(info.palette_entry_bytes);
    let reachable = if info.bits <= 8 { 1 << info.bits } else { 0 };
    let declared = if info.colors == 0 { reachable } else { info.colors };
    let start = input.position();
    // Some programs leave the offset 0, or forget to count the palette.
    let room = match info.pixel_offset.checked_sub(start) {
        Some(room) if room > 0 || reachable == 0 => room,
        _ => declared.saturating_mul(entry_bytes),
    };
    // Some programs for OS/2 2.x kept the shorter entries of 1.x.
    if info.is_from_os2 && room == declared.saturating_mul(3) {
        entry_bytes = 3;
    }
    let count = declared.min(reachable).min(room / entry_bytes) as u16;
    for entry in &mut palette[..count.into()] {
        let mut levels = [0; 4];
        input.read(&mut levels[..entry_bytes as usize])?;
        *entry = Rgb::new(levels[2], levels[1], levels[0]);
    }
    input.seek(start.saturating_add(room))?;
    Ok(count)
}
