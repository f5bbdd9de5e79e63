//! The moves a byte at a time, as reference implementations.

use super::{DirectColors, Interleaving};
use crate::graphics::PixelFormat;
use crate::graphics::loops::reference::{copy, gather};
use crate::graphics::loops::{self, Patch, Rows};
use crate::graphics::store::Planar;
use crate::sys::FarPtr;
use crate::video::vga;

/// Copies each dirty rectangle from gapless rows, rounded up to whole words.
///
/// # Safety
/// The rectangles must not be empty, and must lie on both, in the first 200 rows. No bank may
/// overflow, and on the 8086 `from` must be a multiple of 16.
pub unsafe fn copy_interleaved(to: &Interleaving, from: FarPtr, patches: &[Patch]) {
    let from = Rows { start: from, pitch: to.pitch.into() };
    for patch in patches {
        let (column, bytes) = to.words(patch);
        for row in patch.top..patch.bottom {
            // SAFETY: `words` keeps the run within the row, which both sides have.
            unsafe { copy(to.at(column, row).start, from.address(column, row), bytes) }
        }
    }
}

/// Turns `count` palette indices into pixels of `size` bytes, from 2 to 4.
///
/// # Safety
/// `from` must have that many bytes, and `to` room for that many pixels.
pub unsafe fn expand(to: FarPtr, from: FarPtr, count: usize, size: usize, colors: &DirectColors) {
    for index in 0..count as u32 {
        // SAFETY: this is one of the indices, and those are the bytes of its pixel.
        unsafe {
            let color = colors[usize::from(from.offset(index).read::<u8>())].get().to_le_bytes();
            copy(to.offset(index * size as u32), FarPtr::from_slice(&color), size);
        }
    }
}

/// [`gather`]s `bytes` bytes into each of `count` rows.
///
/// # Safety
/// Each row must have `bytes` writable bytes at `to`, and `4 * bytes - 3` readable ones at `from`.
/// Neither number may be 0, and `bytes` must be even and at most
/// [`WIDEST_GATHER`](super::WIDEST_GATHER).
pub unsafe fn gather_rows(to: &Rows, from: &Rows, bytes: usize, count: u16) {
    for row in 0..count {
        // SAFETY: this is one of the `count` rows that both sides have.
        unsafe { gather(to.address(0, row), from.address(0, row), bytes) }
    }
}

/// [`gather`]s `count` bytes into each of the VGA's four planes, from that plane's entry of `from`.
/// All four get `band` bytes before any gets more.
///
/// # Safety
/// Each plane must have `count` bytes at `to`, and each source `4 * count - 3` readable ones. The
/// caller must own the display, and `band` must be from 1 to 4096. `count` alone is not held to
/// [`LONGEST_RUN`](move2vid_far::LONGEST_RUN).
pub unsafe fn gather_planes(to: FarPtr, from: &[FarPtr; 4], count: usize, band: usize) {
    // SAFETY: each source has a byte at every fourth place, for `count` places.
    unsafe { move_planes(to, from, count, band, 4, gather) }
}

/// Copies `count` consecutive bytes into each of the VGA's four planes, from that plane's entry of
/// `from`. All four get `band` bytes before any gets more.
///
/// # Safety
/// Each plane and each source must have `count` bytes. The caller must own the display, and `band`
/// must be from 1 to 4096.
pub unsafe fn copy_planes(to: FarPtr, from: &[FarPtr; 4], count: usize, band: usize) {
    // SAFETY: each source has `count` consecutive bytes.
    unsafe { move_planes(to, from, count, band, 1, copy) }
}

/// Both of those, with `run` for each band of each plane; it takes every `step`th byte.
pub(super) unsafe fn move_planes(
    to: FarPtr,
    from: &[FarPtr; 4],
    count: usize,
    band: usize,
    step: u32,
    run: unsafe fn(FarPtr, FarPtr, usize),
) {
    let mut done = 0;
    while done < count {
        let bytes = band.min(count - done);
        for (plane, from) in from.iter().enumerate() {
            // SAFETY: the band ends within the `count` bytes that the plane and its source have.
            unsafe {
                vga::MAP_MASK.write(1 << plane);
                run(to.offset(done as u32), from.offset(done as u32 * step), bytes);
            }
        }
        done += bytes;
    }
}

/// Copies patches of a buffer in bit planes to the EGA's, and perhaps the rest of their words.
///
/// # Safety
/// The display must be in a planar mode, with a page at `to`. The patches must lie on that and on
/// the buffer, and not be empty.
pub unsafe fn copy_bit_planes(to: &Rows, from: &Planar, patches: &[Patch]) {
    // On a visible page, a half-moved picture has wrong colours in one band at most.
    const BAND_ROWS: u16 = 48;
    for patch in patches {
        let (column, bytes) = patch.groups(3);
        for (top, rows) in patch.bands(BAND_ROWS) {
            for plane in 0..4 {
                vga::MAP_MASK.write(1 << plane);
                let (to, from) = (to.at(column, top), from.plane(plane).at(column, top));
                // SAFETY: both have these bytes of these rows.
                unsafe { loops::copy_rows(&to, &from, bytes, rows) };
            }
        }
    }
}

/// Copies patches between two sets of rows that are `width` pixels wide, in whole words.
///
/// # Safety
/// The patches must lie on both. On the 8086, both must be laid out as mode 13h is.
#[inline(always)]
pub unsafe fn copy_packed(
    to: &Rows,
    from: &Rows,
    patches: &[Patch],
    format: PixelFormat,
    width: u16,
) {
    // A few bytes more cost the bus less than a ragged edge does.
    const WORD: usize = size_of::<usize>();
    let (size, whole_row) = (format.bytes_in(1), format.row_bytes(width));
    let shift = 3 - format.storage_bits().min(8).trailing_zeros();
    for patch in patches {
        let column = (usize::from(patch.left) * size) >> shift & !(WORD - 1);
        let end = ((usize::from(patch.right) * size - 1) >> shift | (WORD - 1)) + 1;
        let bytes = end.min(whole_row) - column;
        let (to, from) = (to.at(column, patch.top), from.at(column, patch.top));
        // SAFETY: the patch lies on both, and the bytes end with the row.
        unsafe {
            match (bytes, patch.rows()) {
                (WORD, 1) => to.start.write(from.start.read::<usize>()),
                (_, rows) => crate::graphics::loops::copy_rows(&to, &from, bytes, rows),
            }
        }
    }
}
