//! The 8086's mixer, whose loops are in asm/i8086/mixer.asm. Its sums count steps of an 8-bit sample.

use super::Output;
use super::loops::{Loops, Run};
use crate::sys::FarPtr;

/// Whether samples and output can have 16 bits, and voices can be interpolated.
pub const HAS_16_BITS: bool = false;
/// The voices that music has.
pub const MUSIC_VOICES: usize = 8;
/// The output's rate on a fast machine. cargo-dos converts effects to it too.
pub const BEST_RATE: u16 = 11_025;

pub const NOWHERE: FarPtr = FarPtr::from_linear(0);

pub type Sum = i16;
pub type Entry = i8;

/// What a 16-bit `level` adds to a sum.
pub fn scale(level: i32, gain: u16) -> Entry {
    ((level * i32::from(gain) + 0x8000) >> 16) as i8
}

/// The 16-bit level of a sum, before clipping.
pub fn level(sum: Sum) -> i32 {
    i32::from(sum) << 8
}

/// `XLAT` takes a table at any address.
pub fn align(work: FarPtr) -> FarPtr {
    work
}

/// The linear address of `place`.
pub fn linear(place: FarPtr) -> u32 {
    let (segment, offset) = place.to_real();
    u32::from(segment) * 16 + u32::from(offset)
}

unsafe extern "C" {
    fn m2v_fill_volume_table(table: FarPtr, gain: u16);
    fn m2v_add_run(run: &Run, both_sides: bool);
    fn m2v_pour(samples: FarPtr, sums: FarPtr, frames: u16, frame_bytes: u16);
}

/// The loops in assembly.
#[derive(Debug)]
pub struct Tuned;

impl Loops for Tuned {
    #[inline]
    unsafe fn fill_table(table: FarPtr, gain: u16) {
        // SAFETY: the routine writes the table's 256 entries.
        unsafe { m2v_fill_volume_table(table, gain) }
    }

    #[inline]
    unsafe fn add(run: &Run) {
        let is_centered = run.gains[0] == run.gains[1];
        // SAFETY: the run is valid, and with a second gain it has the sums of both sides.
        unsafe { m2v_add_run(run, is_centered) };
        if run.gains[1] != 0 && !is_centered {
            // SAFETY: a run with a second gain has the sums and the table for it.
            unsafe { m2v_add_run(&run.second_side(), false) };
        }
    }

    #[inline]
    unsafe fn pour(samples: FarPtr, sums: FarPtr, frames: u16, output: Output) {
        // SAFETY: both have these frames, and the routine writes one byte of each.
        unsafe { m2v_pour(samples, sums, frames, output.frame_bytes()) }
    }
}
