//! The 386's hot loops, most of which are in asm/i386/loops.s.
//!
//! # Safety
//! Each loop has the rules of its namesake in [`reference`](mod@crate::loops::reference).
#![allow(
    missing_docs,
    clippy::missing_safety_doc,
    reason = "the reference implementations have the docs"
)]

pub mod blits;
pub mod raster;
pub mod rays;

pub use super::reference::{pack, scatter, shift_left, unpack};
use super::{Pattern, Rows};
use move2vid_far::FarPtr;

core::arch::global_asm!(
    include_str!("../../../asm/i386/routine.s"),
    include_str!("../../../asm/i386/loops.s"),
    include_str!("../../../asm/i386/blits.s"),
    include_str!("../../../asm/i386/rays.s"),
    include_str!("../../../asm/i386/strips.s"),
    include_str!("../../../asm/i386/raster.s"),
    ".text",
    options(raw)
);

unsafe extern "fastcall" {
    fn m2v_copy_rows(
        to: *mut u8,
        from: *const u8,
        to_pitch: usize,
        from_pitch: usize,
        bytes: usize,
        rows: u32,
    );
}

unsafe extern "C" {
    fn m2v_fill_rows(to: FarPtr, pitch: usize, pattern: u32, bytes: usize, rows: u32);
    fn m2v_fill_triples(to: FarPtr, pitch: usize, pattern: u32, bytes: usize, rows: u32);
    fn m2v_expand_runs(packed: *const u8, row: *mut u8, pixels: usize) -> u32;
    fn m2v_gather(to: FarPtr, from: FarPtr, count: usize);
}

#[inline(always)]
pub unsafe fn copy_rows(to: &Rows, from: &Rows, bytes: usize, count: u16) {
    let (first, source) = (to.start.as_ptr(), from.start.as_ptr());
    // SAFETY: the rows are valid and apart, and the routine touches only `bytes` bytes of each.
    unsafe { m2v_copy_rows(first, source, to.pitch, from.pitch, bytes, count.into()) }
}

#[inline]
pub unsafe fn fill_rows(to: &Rows, pattern: &Pattern, bytes: usize, count: u16) {
    let fill = if pattern.triple { m2v_fill_triples } else { m2v_fill_rows };
    // SAFETY: the rows are writable, and both routines touch only `bytes` bytes of each.
    unsafe { fill(to.start, to.pitch, u32::from_le_bytes(pattern.first), bytes, count.into()) }
}

#[inline]
pub unsafe fn gather(to: FarPtr, from: FarPtr, count: usize) {
    // SAFETY: `to` has `count` bytes and `from` has every fourth, and the routine touches no
    // others.
    unsafe { m2v_gather(to, from, count) }
}

/// For each byte of packed pixels, a dword whose byte `n` has bit `n` of each of those pixels.
const fn spread_table(bits: usize) -> [u32; 256] {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        table[byte] |= (byte as u32 >> bit & 1) << (bit % bits * 8 + bit / bits);
        index += 1;
    }
    table
}

#[inline]
pub unsafe fn split_bits(to: &mut [u8], from: FarPtr, bits: u8) {
    static FOUR: [u32; 256] = spread_table(4);
    static TWO: [u32; 256] = spread_table(2);
    // SAFETY: `from` has as many readable bytes as `to`, and they do not change during this call.
    let from = unsafe { core::slice::from_raw_parts(from.as_ptr(), to.len()) };
    if bits == 2 {
        for (to, &[a, b]) in to.as_chunks_mut().0.iter_mut().zip(from.as_chunks().0) {
            *to = ((TWO[usize::from(a)] << 4 | TWO[usize::from(b)]) as u16).to_le_bytes();
        }
        return;
    }
    let groups = to.len() / 4;
    for (group, &[a, b, c, d]) in from.as_chunks().0.iter().enumerate() {
        let spread = |byte: u8| FOUR[usize::from(byte)];
        let planes = (((spread(a) * 4 + spread(b)) * 4 + spread(c)) * 4 + spread(d)).to_le_bytes();
        // SAFETY: `group` is below `groups`, and `to` has four times that.
        unsafe {
            *to.get_unchecked_mut(group) = planes[0];
            *to.get_unchecked_mut(group + groups) = planes[1];
            *to.get_unchecked_mut(group + groups * 2) = planes[2];
            *to.get_unchecked_mut(group + groups * 3) = planes[3];
        }
    }
}

#[inline(always)]
pub fn expand_runs(packed: &[u8], row: &mut [u8]) -> (usize, usize) {
    let pixels = super::reference::safe_pixels(packed, row);
    // SAFETY: the row has that many pixels, and `packed` has two bytes for each.
    let counts = unsafe { m2v_expand_runs(packed.as_ptr(), row.as_mut_ptr(), pixels) };
    ((counts >> 16) as usize, usize::from(counts as u16))
}
