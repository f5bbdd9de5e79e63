//! A picture and its mask, ready to be drawn at any pixel with whole bytes.

use alloc::boxed::Box;
use alloc::vec;

use super::cpu::{self, Paragraphs};
use crate::graphics::loops::Rows;
use crate::graphics::store::Layout;
use crate::graphics::{Surface, SurfaceError};
use crate::sys::{FarBox, FarPtr};

/// Its blank borders are trimmed.
pub struct Shape {
    /// The logarithm of the pixels in a byte.
    pub pixel_shift: u8,
    /// Where it starts in the whole picture, in bytes and rows.
    pub left: i16,
    pub top: i16,
    pub height: i16,
    /// The bytes across of every version but the first, which has one less.
    pub pitch: u16,
    /// The rows of a [`Stamp`](super::job::Stamp), for each position within a byte.
    pub versions: [Paragraphs; 4],
    _block: FarBox,
    _code: [Option<FarBox>; 4],
}

// SAFETY: its addresses lead only to the block that it owns.
unsafe impl Send for Shape {}

impl Shape {
    /// Makes that many `versions` of a picture and its mask, which must be alike, and have packed
    /// pixels of 2 or 4 bits. With a `buffer_pitch`, they are also compiled for that.
    #[inline(never)]
    pub fn new(
        surfaces: &[Surface; 2],
        versions: u8,
        buffer_pitch: Option<u16>,
    ) -> Result<Box<Self>, SurfaceError> {
        let (format, (width, height)) = (surfaces[0].format(), surfaces[0].size());
        let (bits, bytes) = (format.bits(), format.row_bytes(width));
        let (picture, mask) = (rows_of(&surfaces[0]), rows_of(&surfaces[1]));
        let mut buffer = vec![0; 2 * bytes + 2];
        let read = |rows: &Rows, column, row, to: &mut [u8]| {
            let (length, from) = (to.len(), rows.address(column, row));
            // SAFETY: only bytes within a row of these surfaces are asked for.
            unsafe { move2vid_far::copy(FarPtr::from_mut_slice(to), from, length) }
        };

        let (mut left, mut top, mut right, mut bottom) = (bytes, height, 0, 0);
        for y in 0..height {
            let row = &mut buffer[..bytes];
            read(&mask, 0, y, row);
            if let Some(first) = row.iter().position(|byte| *byte != 0) {
                let last = row.iter().rposition(|byte| *byte != 0).unwrap_or(first);
                (left, top, right, bottom) =
                    (left.min(first), top.min(y), right.max(last + 1), y + 1);
            }
        }
        let (left, top) = (left.min(right), top.min(bottom));
        let pitch = right - left + 1;

        // Each version starts on a paragraph, and on the 8086 must fit a segment.
        let size = (2 * pitch as u32 * u32::from(bottom - top) + cpu::HEADER as u32 + 15) & !15;
        let total = size * u32::from(versions);
        let block = usize::try_from(size).ok().and_then(|_| FarBox::zeroed(total));
        let block = block.ok_or(SurfaceError::OutOfMemory { bytes: total })?;
        let starts = [0, 1, 2, 3].map(|version| block.start().offset(version * size));
        let (row, mut offset) = (&mut buffer[..2 * pitch], cpu::HEADER as u32);
        for y in top..bottom {
            row.fill(0);
            let (keep, set) = row.split_at_mut(pitch);
            read(&mask, left, y, &mut keep[..pitch - 1]);
            read(&picture, left, y, &mut set[..pitch - 1]);
            apply_mask(keep, set, bits);
            for (version, start) in starts[..versions.into()].iter().enumerate() {
                if version > 0 {
                    shift_right(&mut row[..pitch], 0xFF, bits);
                    shift_right(&mut row[pitch..], 0, bits);
                }
                let (to, from) = (start.offset(offset), FarPtr::from_slice(row));
                // SAFETY: the block has room for each row of each version.
                unsafe { move2vid_far::copy(to, from, row.len()) };
            }
            offset += row.len() as u32;
        }
        let mut code = [const { None }; 4];
        if let Some(buffer_pitch) = buffer_pitch {
            for (code, start) in code.iter_mut().zip(&starts[..versions.into()]) {
                // SAFETY: each version has just been given that layout.
                *code =
                    unsafe { cpu::compile(*start, [pitch, (bottom - top).into()], buffer_pitch) }?;
            }
        }
        Ok(Box::new(Self {
            pixel_shift: 3 - bits / 2,
            left: left as i16,
            top: top as i16,
            height: (bottom - top) as i16,
            pitch: pitch as u16,
            versions: starts.map(cpu::address),
            _block: block,
            _code: code,
        }))
    }
}

pub fn rows_of(surface: &Surface) -> Rows {
    match surface.layout() {
        Layout::Packed(rows) => *rows,
        _ => unreachable!(),
    }
}

/// Turns pixels that are 0 where a picture is transparent into the bits to keep, and clears those
/// bits in the picture.
#[inline(never)]
fn apply_mask(mask: &mut [u8], picture: &mut [u8], bits: u8) {
    for (mask, pixels) in mask.iter_mut().zip(picture) {
        let pairs = *mask | *mask >> 1;
        let opaque =
            if bits == 2 { (pairs & 0x55) * 3 } else { ((pairs | pairs >> 2) & 0x11) * 15 };
        (*mask, *pixels) = (!opaque, *pixels & opaque);
    }
}

/// Shifts a row by `bits`, as if the byte `before` came first.
#[inline(never)]
fn shift_right(row: &mut [u8], mut before: u8, bits: u8) {
    for byte in row {
        (before, *byte) = (*byte, (u16::from_be_bytes([before, *byte]) >> bits) as u8);
    }
}
