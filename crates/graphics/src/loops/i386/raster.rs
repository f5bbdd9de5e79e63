//! The 386's loops for 3D polygons and raycasters. Those for bytes are in asm/i386/raster.s, and
//! take their arguments in registers, since they are called for every short span.
//!
//! # Safety
//! Each loop has the rules of its namesake in [`reference`](mod@crate::loops::reference).

use core::arch::asm;

use crate::loops::Rows;
use crate::loops::raster::{Ramp, TexelColumn, TexelWalk, Texels};
use crate::loops::reference::raster as reference;
use move2vid_far::FarPtr;

unsafe extern "C" {
    fn m2v_shade_evenly(
        to: FarPtr,
        from: FarPtr,
        count: usize,
        table: FarPtr,
        value: i32,
        step: i32,
    );
    fn m2v_shade_by_ramp(
        to: FarPtr,
        from: FarPtr,
        count: usize,
        table: FarPtr,
        value: i32,
        step: i32,
    );
    fn m2v_texel_column(to: &Rows, count: u32, from: &TexelColumn);
    fn m2v_shaded_texel_column(to: &Rows, count: u32, from: &TexelColumn, shade: FarPtr);
}

#[inline(always)]
pub unsafe fn quotient(dividend: u64, divisor: u32) -> u32 {
    let quotient;
    // SAFETY: the result fits, so DIV does not fault.
    unsafe {
        asm!(
            "div {}",
            in(reg) divisor,
            inout("eax") dividend as u32 => quotient,
            inout("edx") (dividend >> 32) as u32 => _,
            options(nomem, nostack, pure),
        );
    }
    quotient
}

#[inline(always)]
pub unsafe fn ramp(to: FarPtr, count: usize, Ramp { value, step }: Ramp) {
    // The loop keeps the fraction above the whole number. There a negative step carries into the
    // fraction each time, so it starts one less.
    let turned_step = step.wrapping_add(step >> 31).rotate_left(16);
    // SAFETY: the routine writes only the `count` bytes, and changes only these registers.
    unsafe {
        asm!(
            "call m2v_ramp",
            inout("edi") to.as_ptr() => _,
            inout("ecx") count => _,
            inout("edx") value => _,
            in("ebx") turned_step,
            out("eax") _,
        );
    }
}

#[inline(always)]
pub unsafe fn sample<const N: usize>(to: FarPtr, count: usize, texels: &Texels, walk: TexelWalk) {
    macro_rules! call {
        ($routine:literal) => {
            asm!(
                concat!("call ", $routine),
                inout("edi") to.as_ptr() => _,
                inout("ecx") count => _,
                inout("eax") texels => _,
                inout("edx") walk.place => _,
                inout("ebx") walk.step => _,
            )
        };
    }
    // SAFETY: each routine masks its indices, writes only the `count` pixels of its size, and
    // changes only those registers.
    unsafe {
        match N {
            1 => call!("m2v_sample_bytes"),
            2 => call!("m2v_sample_words"),
            4 => call!("m2v_sample_dwords"),
            _ => reference::sample::<N>(to, count, texels, walk),
        }
    }
}

#[inline(always)]
pub unsafe fn shade(to: FarPtr, from: FarPtr, count: usize, table: FarPtr, level: Ramp) {
    let shade = if level.step == 0 { m2v_shade_evenly } else { m2v_shade_by_ramp };
    // SAFETY: both routines keep to the `count` bytes, and to the rows of their levels.
    unsafe { shade(to, from, count, table, level.value, level.step) }
}

#[inline(always)]
pub unsafe fn column<const N: usize>(to: &Rows, count: u16, from: &TexelColumn) {
    // SAFETY: the routine masks its indices, and writes one byte of each of the `count` rows.
    unsafe {
        match N {
            1 => m2v_texel_column(to, count.into(), from),
            _ => reference::column::<N>(to, count, from),
        }
    }
}

#[inline(always)]
pub unsafe fn shaded_column(to: &Rows, count: u16, from: &TexelColumn, shade: FarPtr) {
    // SAFETY: the routine masks its indices, and writes one byte of each of the `count` rows.
    unsafe { m2v_shaded_texel_column(to, count.into(), from, shade) }
}
