//! The 8086's loops for 3D polygons and raycasters. Those for bytes are in asm/i8086/raster.asm.
//!
//! # Safety
//! Each loop has the rules of its namesake in [`reference`](mod@crate::loops::reference).

use crate::loops::raster::{Ramp, TexelColumn, TexelWalk, Texels};
use crate::loops::reference::raster as reference;
pub use crate::loops::reference::raster::quotient;
use crate::loops::{LONGEST_RUN, Rows};
use move2vid_far::FarPtr;

unsafe extern "C" {
    fn m2v_ramp(to: FarPtr, ramp: &Ramp, count: usize);
    fn m2v_sample_bytes(to: FarPtr, texels: &Texels, count: usize, place: u32, step: u32);
    fn m2v_shade_by_ramp(to: FarPtr, level: &Ramp, count: usize, from: FarPtr, table: FarPtr);
    fn m2v_texel_column(to: &Rows, count: u16, from: &TexelColumn, shade: Option<&FarPtr>);
}

#[inline]
pub unsafe fn ramp(to: FarPtr, count: usize, ramp: Ramp) {
    // SAFETY: the routine writes only the `count` bytes.
    unsafe { m2v_ramp(to, &ramp, count) }
}

#[inline]
pub unsafe fn sample<const N: usize>(to: FarPtr, count: usize, texels: &Texels, walk: TexelWalk) {
    // SAFETY: the routine masks its indices, and writes only the `count` bytes.
    unsafe {
        match N {
            1 => m2v_sample_bytes(to, texels, count, walk.place, walk.step),
            _ => reference::sample::<N>(to, count, texels, walk),
        }
    }
}

#[inline]
pub unsafe fn shade(to: FarPtr, from: FarPtr, count: usize, table: FarPtr, level: Ramp) {
    // SAFETY: the routine keeps to the `count` bytes, and to the rows of their levels.
    unsafe { m2v_shade_by_ramp(to, &level, count, from, table) }
}

#[inline]
pub unsafe fn column<const N: usize>(to: &Rows, count: u16, from: &TexelColumn) {
    // SAFETY: the rows and the texels are those that this was given.
    unsafe {
        match N {
            1 => column_of_bytes(to, count, from, None),
            _ => reference::column::<N>(to, count, from),
        }
    }
}

#[inline]
pub unsafe fn shaded_column(to: &Rows, count: u16, from: &TexelColumn, shade: FarPtr) {
    // SAFETY: the rows, the texels and the shade are those that this was given.
    unsafe { column_of_bytes(to, count, from, Some(&shade)) }
}

/// Cuts a column into pieces that each lie in one segment.
unsafe fn column_of_bytes(to: &Rows, mut left: u16, from: &TexelColumn, shade: Option<&FarPtr>) {
    let longest = if to.pitch <= 320 { 204 } else { (LONGEST_RUN / to.pitch) as u16 };
    let (mut to, mut from) = (*to, *from);
    loop {
        // SAFETY: the piece's rows are among the column's, and span less than a segment.
        unsafe { m2v_texel_column(&to, left.min(longest), &from, shade) };
        if left <= longest {
            return;
        }
        (to, left) = (to.at(0, longest), left - longest);
        from.v.skip(longest.into());
    }
}
