//! The reference implementations of the inner loops: a byte at a time, slow, and plainly right.

#[cfg_attr(target_os = "dos", allow(dead_code, reason = "assembly replaces some of them"))]
pub(super) mod blits;
pub mod drawing;
#[cfg_attr(target_os = "dos", allow(dead_code, reason = "the 8086 has assembly for them"))]
pub(super) mod planar;
pub mod raster;
#[cfg_attr(target_os = "dos", allow(dead_code, reason = "assembly replaces them"))]
use super::{Pattern, Rows};
use move2vid_far::FarPtr;

/// Copies `bytes` bytes.
///
/// # Safety
/// They must be readable at `from` and writable at `to`, and must not overlap.
pub unsafe fn copy(to: FarPtr, from: FarPtr, bytes: usize) {
    // SAFETY: steps of 1 cover just the `bytes` bytes that are valid at each address.
    unsafe { copy_spaced(to, 1, from, 1, bytes) }
}

/// Copies `bytes` bytes of each of `count` rows.
///
/// # Safety
/// Each row's bytes must be readable in `from` and writable in `to`, and must not overlap.
pub unsafe fn copy_rows(to: &Rows, from: &Rows, bytes: usize, count: u16) {
    for row in 0..count {
        // SAFETY: the row is one of `count`, each of which has `bytes` valid bytes on both sides.
        unsafe { copy(to.address(0, row), from.address(0, row), bytes) }
    }
}

/// Fills `bytes` bytes of each of `count` rows, starting the pattern afresh in each.
///
/// # Safety
/// Those bytes must be writable.
pub unsafe fn fill_rows(to: &Rows, pattern: &Pattern, bytes: usize, count: u16) {
    for row in 0..count {
        for column in 0..bytes {
            // SAFETY: `column` and `row` stay within the bytes that are writable.
            unsafe { to.address(column, row).write(pattern.first[column % pattern.period()]) }
        }
    }
}

/// Copies every fourth byte of `from` to `count` consecutive bytes: pixels to one plane.
///
/// # Safety
/// `count` bytes must be writable at `to`, and `4 * count - 3` others readable at `from`.
pub unsafe fn gather(to: FarPtr, from: FarPtr, count: usize) {
    // SAFETY: steps of 4 end at byte `4 * count - 4` of `from`, and steps of 1 at the last byte of
    // `to`.
    unsafe { copy_spaced(to, 1, from, 4, count) }
}

/// Copies `count` consecutive bytes to every fourth byte of `to`: one plane to pixels.
///
/// # Safety
/// `count` bytes must be readable at `from`, and `4 * count - 3` others writable at `to`.
pub unsafe fn scatter(to: FarPtr, from: FarPtr, count: usize) {
    // SAFETY: steps of 4 end at byte `4 * count - 4` of `to`, and steps of 1 at the last byte of
    // `from`.
    unsafe { copy_spaced(to, 4, from, 1, count) }
}

unsafe fn copy_spaced(to: FarPtr, to_step: u32, from: FarPtr, from_step: u32, count: usize) {
    for index in 0..count as u32 {
        // SAFETY: each of the three callers passes the steps for which `count` bytes are valid.
        unsafe { to.offset(index * to_step).write(from.offset(index * from_step).read::<u8>()) }
    }
}

/// Turns groups of eight packed pixels, of 2 or 4 `bits`, into bit planes, until `to` is full.
/// Each plane has a byte for each group. With 4 bits, plane 0 comes first and whole, as the EGA
/// takes it. With 2, each group's bytes stay together, as the PCjr has them.
///
/// # Safety
/// As many bytes as `to` has must be readable at `from`, and be a multiple of `bits`.
pub unsafe fn split_bits(to: &mut [u8], from: FarPtr, bits: u8) {
    let bits = usize::from(bits);
    let groups = to.len() / bits;
    for group in 0..groups {
        let bit = |index: usize| {
            // SAFETY: the offset is below `groups * bits`, and `from` has as many bytes as `to`.
            let byte: u8 = unsafe { from.offset((group * bits + index / 8) as u32).read() };
            byte >> (7 - index % 8) & 1
        };
        for plane in 0..bits {
            let byte =
                (0..8).fold(0, |byte, pixel| byte << 1 | bit(pixel * bits + bits - 1 - plane));
            to[if bits == 4 { plane * groups + group } else { group * 2 + plane }] = byte;
        }
    }
}

/// Packs the low `bits` (1, 2 or 4) of each pixel into `to`, as far as that goes. The rest of the
/// last byte becomes 0.
pub fn pack(to: &mut [u8], pixels: &[u8], bits: u8) {
    for (byte, pixels) in to.iter_mut().zip(pixels.chunks(usize::from(8 / bits))) {
        let mut shift = 8;
        *byte = pixels.iter().fold(0, |byte, pixel| {
            shift -= bits;
            byte | (pixel & !(0xFF << bits)) << shift
        });
    }
}

/// The reverse of [`pack`]: fills `pixels`, as far as `from` goes.
pub fn unpack(pixels: &mut [u8], from: &[u8], bits: u8) {
    for (pixels, mut byte) in pixels.chunks_mut(usize::from(8 / bits)).zip(from.iter().copied()) {
        for pixel in pixels {
            byte = byte.rotate_left(bits.into());
            *pixel = byte & !(0xFF << bits);
        }
    }
}

/// Moves the bits of `bytes` towards the first by `bits` (0 to 8). Zeros come in at the end.
pub fn shift_left(bytes: &mut [u8], bits: u8) {
    let mut following = 0;
    for byte in bytes.iter_mut().rev() {
        let pair = u16::from_be_bytes([*byte, following]);
        (following, *byte) = (*byte, (pair << bits >> 8) as u8);
    }
}

/// How many pixels of `row` [`expand_runs`] tries for. A pixel takes two bytes at most, so it need
/// not look for the end of `packed`.
#[inline(always)]
pub fn safe_pixels(packed: &[u8], row: &[u8]) -> usize {
    row.len().min(packed.len() / 2).min(i16::MAX as usize)
}

/// Expands the run lengths of a PCX file into the [safe pixels](safe_pixels) of `row`, up to the
/// first run that is empty or does not fit them. Gives the bytes read and written.
pub fn expand_runs(packed: &[u8], row: &mut [u8]) -> (usize, usize) {
    let (end, mut read, mut written) = (safe_pixels(packed, row), 0, 0);
    while written < end {
        let (count, bytes) = packed[read].checked_sub(0xC0).map_or((1, 1), |it| (it.into(), 2));
        if count == 0 || written + count > end {
            break;
        }
        row[written..][..count].fill(packed[read + bytes - 1]);
        (read, written) = (read + bytes, written + count);
    }
    (read, written)
}
