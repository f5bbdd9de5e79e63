//! The 386's mixer, whose loops are in asm/i386/mixer.S. Its sums have 16 bits and room to spare.

use super::Output;
use super::loops::{Loops, Run, TABLE_BYTES};
use crate::sys::FarPtr;

/// Whether samples and output can have 16 bits, and voices can be interpolated.
pub const HAS_16_BITS: bool = true;
/// The voices that music has.
pub const MUSIC_VOICES: usize = 32;
/// The output's rate on a fast machine. cargo-dos converts effects to it too.
pub const BEST_RATE: u16 = 22_050;

pub const NOWHERE: FarPtr = FarPtr::from_ptr(core::ptr::null_mut());

pub type Sum = i32;
pub type Entry = i32;

/// What a 16-bit `level` adds to a sum.
pub fn scale(level: i32, gain: u16) -> Entry {
    (level * i32::from(gain)) >> 8
}

/// The 16-bit level of a sum, before clipping.
pub fn level(sum: Sum) -> i32 {
    sum
}

/// The loops put a sample in the low byte of a register that holds a quarter of its table's address.
pub fn align(work: FarPtr) -> FarPtr {
    work.offset(linear(work).wrapping_neg() % TABLE_BYTES)
}

/// The linear address of `place`.
pub fn linear(place: FarPtr) -> u32 {
    place.as_ptr().addr() as u32
}

unsafe extern "C" {
    fn m2v_fill_volume_table(table: FarPtr, gain: u32);
    safe static m2v_adders: [unsafe extern "C" fn(&Run); 8];
    safe static m2v_pourers: [unsafe extern "C" fn(FarPtr, FarPtr, u32); 4];
}

/// The loops in assembly.
#[derive(Debug)]
pub struct Tuned;

impl Loops for Tuned {
    #[inline]
    unsafe fn fill_table(table: FarPtr, gain: u16) {
        // SAFETY: the routine writes the table's 256 entries.
        unsafe { m2v_fill_volume_table(table, gain.into()) }
    }

    #[inline(always)]
    unsafe fn add(run: &Run) {
        let kind = usize::from(run.interpolates) * 2 + usize::from(run.is_16_bit);
        // SAFETY: the run is valid, and this is the version for its samples and sides.
        unsafe { m2v_adders[kind * 2 + usize::from(run.gains[1] != 0)](run) }
    }

    #[inline]
    unsafe fn pour(samples: FarPtr, sums: FarPtr, frames: u16, output: Output) {
        let version = usize::from(output.is_16_bit) * 2 + usize::from(output.is_stereo);
        // SAFETY: both have these frames, and this is the version for the block's format.
        unsafe { m2v_pourers[version](samples, sums, frames.into()) }
    }
}
