//! One sample that is being played.

use super::loops::{Loops, Run};
use crate::sys::FarPtr;

/// The gain that leaves a sample as it is.
pub const FULL_GAIN: u16 = 256;
/// A block at this step reads under 16 KB, which a real-mode segment can reach.
const LONGEST_STEP: u32 = 31 << 16;

/// A place in some samples, and how to go on from there. Places and lengths count samples.
///
/// While a voice is playing, its samples must stay in locked memory up to and including the one at
/// `end`, which interpolation leads to. 16-bit samples must lie at even addresses.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    /// The first sample.
    pub samples: FarPtr,
    /// Whether the samples are signed words instead of unsigned bytes. It needs
    /// [`HAS_16_BITS`](super::HAS_16_BITS).
    pub is_16_bit: bool,
    /// The next sample to play.
    pub at: u32,
    /// The way from `at` to the sample after it, in 65,536ths.
    pub fraction: u16,
    /// The place after the last sample. Setting it to 0 stops the voice.
    pub end: u32,
    /// How far back the voice goes at its end, which must be at most `end`, or 0 to stop there.
    /// Each round of a loop costs about 100 instructions, so repeat a very short one in advance.
    pub loop_length: u32,
    /// How far the voice moves for each frame, in 65,536ths of a sample.
    pub step: u32,
    /// The left and right volumes, up to [`FULL_GAIN`]. Mono output gets their mean.
    pub gains: [u16; 2],
    /// For a stream, how many samples from `at` on are ready. The voice waits when none is.
    pub ready: Option<u32>,
}

impl Voice {
    /// A voice that plays nothing.
    pub const IDLE: Self = Self {
        samples: super::cpu::NOWHERE,
        is_16_bit: false,
        at: 0,
        fraction: 0,
        end: 0,
        loop_length: 0,
        step: 0,
        gains: [0; 2],
        ready: None,
    };

    /// Whether the voice has samples to play now.
    #[inline(always)]
    pub fn is_playing(&self) -> bool {
        self.at < self.end && self.ready != Some(0)
    }

    /// Adds up to `frames` frames to the sums of `run`, in one run for each round of the loop.
    ///
    /// # Safety
    /// The voice must keep its rules, and `run` must have room for the frames and the right tables.
    #[inline(always)]
    pub(super) unsafe fn play<L: Loops>(&mut self, run: &mut Run, mut frames: u16) {
        run.step = self.step.min(LONGEST_STEP);
        run.is_16_bit = super::HAS_16_BITS && self.is_16_bit;
        while frames > 0 && self.is_playing() {
            let left = (self.end - self.at).min(self.ready.unwrap_or(u32::MAX));
            let (step, fraction) = (run.step, u32::from(self.fraction));
            let mut count = frames;
            let mut way = fraction + step * u32::from(count);
            // A voice that nobody hears can go round its loop many times at once.
            if way >> 16 >= left && (run.is_audible() || self.ready.is_some()) {
                count = ((left << 16) - fraction).div_ceil(step) as u16;
                way = fraction + step * u32::from(count);
            }
            if run.is_audible() {
                run.samples = self.samples.offset(self.at << u8::from(run.is_16_bit));
                (run.fraction, run.frames) = (self.fraction, count);
                // SAFETY: the last of these frames reads the sample before `end` at the furthest.
                unsafe { L::add(run) };
                run.skip(count);
            }
            frames -= count;
            self.advance(way);
        }
    }

    #[inline(always)]
    fn advance(&mut self, way: u32) {
        self.fraction = way as u16;
        self.at += way >> 16;
        if let Some(ready) = &mut self.ready {
            *ready = ready.saturating_sub(way >> 16);
        }
        if self.at >= self.end && self.loop_length > 0 {
            self.at = self.end - self.loop_length + (self.at - self.end) % self.loop_length;
        }
    }
}
