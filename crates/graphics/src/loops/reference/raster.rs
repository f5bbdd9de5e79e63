//! The reference implementations of the loops for 3D polygons and raycasters.
//!
//! # Safety
//! A loop's `count` must be at least 1, and `to` must have room for that many pixels. A pixel has
//! `N` bytes, or one where there is no `N`.
#![allow(clippy::missing_safety_doc, reason = "the module's docs have the rules")]

use crate::loops::Rows;
use crate::loops::raster::{Ramp, TexelColumn, TexelWalk, Texels};
use move2vid_far::FarPtr;

/// Reads a pixel.
#[inline(always)]
pub unsafe fn load<const N: usize>(from: FarPtr) -> u32 {
    // SAFETY: each arm reads just the pixel's `N` bytes.
    unsafe {
        match N {
            1 => from.read::<u8>().into(),
            2 => from.read::<u16>().into(),
            3 => u32::from(from.read::<u16>()) | u32::from(from.offset(2).read::<u8>()) << 16,
            _ => from.read(),
        }
    }
}

/// Writes a pixel.
#[inline(always)]
pub unsafe fn store<const N: usize>(to: FarPtr, pixel: u32) {
    // SAFETY: each arm writes just the pixel's `N` bytes.
    unsafe {
        match N {
            1 => to.write(pixel as u8),
            2 => to.write(pixel as u16),
            3 => {
                to.write(pixel as u16);
                to.offset(2).write((pixel >> 16) as u8);
            }
            _ => to.write(pixel),
        }
    }
}

/// Divides. The divisor must exceed the dividend's high half, so that the result fits.
#[inline]
pub unsafe fn quotient(dividend: u64, divisor: u32) -> u32 {
    (dividend / u64::from(divisor)) as u32
}

/// Writes the whole numbers of a ramp. If those leave the range of a byte, the values written are
/// unspecified.
pub unsafe fn ramp(to: FarPtr, count: usize, mut ramp: Ramp) {
    // SAFETY: each byte is one of the `count`.
    (0..count).for_each(|at| unsafe { to.offset(at as u32).write(ramp.advance()) });
}

/// Copies the texels along `walk`, at most [`LONGEST`](crate::loops::raster::LONGEST) of them.
#[inline]
pub unsafe fn sample<const N: usize>(
    mut to: FarPtr,
    count: usize,
    texels: &Texels,
    mut walk: TexelWalk,
) {
    let Texels { start, side_bits, .. } = *texels;
    let (fraction_bits, u_mask) = (16 - side_bits, !(u32::MAX >> side_bits));
    for _ in 0..count {
        // This turns the top bits of `u` round to lie just above those of `v`.
        let u = (walk.place & u_mask).rotate_left(2 * u32::from(side_bits));
        let index = u | u32::from(walk.place as u16) >> fraction_bits;
        // SAFETY: `u` and `v` have `side_bits` bits each, and the pixel is one of the `count`.
        unsafe { store::<N>(to, load::<N>(start.offset(index * N as u32))) };
        (to, walk.place) = (to.offset(N as u32), walk.place.wrapping_add(walk.step));
    }
}

/// Looks up each byte of `from` in the row of `table` that `level` gives for it.
///
/// The table must start a `FarBox`, and have rows of 256 bytes for all those levels. `from` must be
/// a Rust object, and may be `to`. There may be at most
/// [`LONGEST`](crate::loops::raster::LONGEST) bytes.
pub unsafe fn shade(to: FarPtr, from: FarPtr, count: usize, table: FarPtr, mut level: Ramp) {
    for at in 0..count as u32 {
        // SAFETY: the byte is one of the `count`, and the table has a row for its level.
        unsafe {
            let entry = u16::from_le_bytes([from.offset(at).read(), level.advance()]);
            to.offset(at).write(table.offset(entry.into()).read::<u8>());
        }
    }
}

/// Copies the texels along `from` to the first pixel of each of `count` rows.
#[inline]
pub unsafe fn column<const N: usize>(to: &Rows, count: u16, from: &TexelColumn) {
    // SAFETY: the rows and the texels are those that this was given.
    unsafe { map_column::<N>(to, count, from, |texel| texel) }
}

/// Looks up the texels along `from` in the 256 bytes at `shade`, and writes them to the first pixel
/// of each of `count` rows.
pub unsafe fn shaded_column(to: &Rows, count: u16, from: &TexelColumn, shade: FarPtr) {
    // SAFETY: the rows and the texels are those that this was given, and a texel is one byte.
    unsafe { map_column::<1>(to, count, from, |texel| load::<1>(shade.offset(texel))) }
}

#[inline(always)]
unsafe fn map_column<const N: usize>(
    to: &Rows,
    count: u16,
    from: &TexelColumn,
    map: impl Fn(u32) -> u32,
) {
    let (Rows { mut start, pitch }, TexelColumn { texels, mut v, last }) = (*to, *from);
    for _ in 0..count {
        let texel = texels.offset(u32::from(v.advance() & last) * N as u32);
        // SAFETY: the texel is no later than the last, and the row is one of the `count`.
        unsafe { store::<N>(start, map(load::<N>(texel))) };
        start = start.offset(pitch as u32);
    }
}
