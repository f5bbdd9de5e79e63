//! The mixer's inner loops, and their reference implementation.

use super::cpu::{self, Entry, Sum};
use super::{MOST_FRAMES, Output};
use crate::sys::FarPtr;

const SUM_BYTES: u32 = size_of::<Sum>() as u32;
/// The distance from a frame's left sum to its right one.
pub const PLANE_BYTES: u32 = MOST_FRAMES as u32 * SUM_BYTES;
/// A volume table has an entry for each value of an 8-bit sample.
pub const TABLE_BYTES: u32 = 256 * size_of::<Entry>() as u32;

/// Frames of one voice that do not pass the end of its samples. The assembly knows this layout.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Run {
    pub(super) samples: FarPtr,
    /// The first frame's sum. If there is a second gain, its sums are a plane further on.
    pub(super) sums: FarPtr,
    /// The first gain's table, which the second one's follows. Only 8-bit samples that are not
    /// interpolated use tables.
    pub(super) tables: FarPtr,
    pub(super) step: u32,
    pub(super) fraction: u16,
    pub(super) frames: u16,
    pub(super) gains: [u16; 2],
    pub(super) is_16_bit: bool,
    pub(super) interpolates: bool,
}

impl Run {
    /// A run that will start at frame `first` of `sums`. A side that is silent is left out.
    #[inline(always)]
    pub(super) fn new(
        sums: FarPtr,
        first: u16,
        tables: FarPtr,
        gains: [u16; 2],
        interpolates: bool,
    ) -> Self {
        let (samples, step, fraction, frames) = (cpu::NOWHERE, 0, 0, 0);
        let mut run = Self {
            samples,
            sums,
            tables,
            step,
            fraction,
            frames,
            gains,
            is_16_bit: false,
            interpolates,
        };
        run.skip(first);
        if gains[0] == 0 { run.second_side() } else { run }
    }

    #[inline(always)]
    pub(super) fn second_side(&self) -> Self {
        let (sums, tables) = (self.sums.offset(PLANE_BYTES), self.tables.offset(TABLE_BYTES));
        Self { sums, tables, gains: [self.gains[1], 0], ..*self }
    }

    #[inline(always)]
    pub(super) fn is_audible(&self) -> bool {
        self.gains[0] != 0
    }

    #[inline(always)]
    pub(super) fn skip(&mut self, frames: u16) {
        self.sums = self.sums.offset((frames * SUM_BYTES as u16).into());
    }
}

/// One implementation of the inner loops.
pub trait Loops {
    /// Writes what each 8-bit sample adds to a sum at `gain`.
    ///
    /// # Safety
    /// `table` must be a table of a mixer's work memory.
    unsafe fn fill_table(table: FarPtr, gain: u16);

    /// Adds the frames of `run` to its sums.
    ///
    /// # Safety
    /// The run must have at least one frame, and all that it reads and writes must exist.
    unsafe fn add(run: &Run);

    /// Clips `frames` sums into one side's samples of a block, and leaves the sums at 0.
    ///
    /// # Safety
    /// Both must have that many frames, which must be a multiple of 8 other than 0.
    unsafe fn pour(samples: FarPtr, sums: FarPtr, frames: u16, output: Output);
}

/// The loops in plain Rust, which the tests hold the assembly against.
#[derive(Debug)]
pub struct Reference;

impl Loops for Reference {
    unsafe fn fill_table(table: FarPtr, gain: u16) {
        for byte in 0..=u8::MAX {
            let entry = table.offset(u32::from(byte) * size_of::<Entry>() as u32);
            // SAFETY: a table has an entry for each byte.
            unsafe { entry.write(cpu::scale(widen(byte), gain)) };
        }
    }

    unsafe fn add(run: &Run) {
        // SAFETY: the run reads only samples that exist.
        let sample = |at: u32| unsafe {
            match run.is_16_bit {
                true => i32::from(run.samples.offset(2 * at).read::<i16>()),
                false => widen(run.samples.offset(at).read()),
            }
        };
        for frame in 0..u32::from(run.frames) {
            let place = u32::from(run.fraction) + frame * run.step;
            let mut value = sample(place >> 16);
            if run.interpolates {
                value += ((sample((place >> 16) + 1) - value) * i32::from((place >> 8) as u8)) >> 8;
            }
            for (side, gain) in (0..).zip(run.gains).filter(|(_, gain)| *gain != 0) {
                let sum = run.sums.offset(side * PLANE_BYTES + frame * SUM_BYTES);
                // SAFETY: each side that has a gain has a sum for each frame.
                unsafe { sum.write(sum.read::<Sum>() + Sum::from(cpu::scale(value, gain))) };
            }
        }
    }

    unsafe fn pour(samples: FarPtr, sums: FarPtr, frames: u16, output: Output) {
        for frame in 0..u32::from(frames) {
            let sum = sums.offset(frame * SUM_BYTES);
            let sample = samples.offset(frame * u32::from(output.frame_bytes()));
            // SAFETY: the sums and the block both have this frame.
            unsafe {
                let level = cpu::level(sum.read()).clamp(i16::MIN.into(), i16::MAX.into());
                sum.write::<Sum>(0);
                match output.is_16_bit {
                    true => sample.write(level as i16),
                    false => sample.write((level >> 8) as u8 ^ 0x80),
                }
            }
        }
    }
}

/// The 16-bit level of an unsigned 8-bit sample.
fn widen(byte: u8) -> i32 {
    (i32::from(byte) - 0x80) << 8
}
