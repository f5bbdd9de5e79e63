//! The mixer with no card, for BENCH and the tests.

use alloc::boxed::Box;
use core::marker::PhantomData;

use super::{HAS_16_BITS, Loops, Mixer, Output, Voice, WORK_BYTES};
use crate::sys::{FarBox, FarPtr};

/// The frames of a block at 22,050 Hz.
const BLOCK_FRAMES: usize = 256;

/// A mixer that borrows its samples and writes to a slice, with the loops `L`.
#[derive(Debug)]
pub struct Offline<'a, L> {
    mixer: Box<Mixer>,
    work: FarBox,
    borrowed: PhantomData<(&'a [u8], L)>,
}

impl<'a, L: Loops> Offline<'a, L> {
    /// Returns `None` if memory is short, or this CPU lacks what is asked for.
    pub fn new(output: Output, interpolates: bool) -> Option<Self> {
        if !HAS_16_BITS && (output.is_16_bit || interpolates) {
            return None;
        }
        let mixer = Box::new(Mixer { output, interpolates, ..Mixer::IDLE });
        Some(Self { mixer, work: FarBox::zeroed(WORK_BYTES)?, borrowed: PhantomData })
    }

    /// Has effect voice `index` play `samples` in the way that the rest of `voice` says.
    ///
    /// # Panics
    /// If that would break a rule of [`Voice`].
    pub fn play(&mut self, index: usize, samples: &'a [u8], voice: Voice) {
        let count = samples.len() >> u8::from(voice.is_16_bit);
        assert!(voice.end < count as u32 && voice.loop_length <= voice.end);
        assert!(!voice.is_16_bit || HAS_16_BITS && samples.as_ptr().addr().is_multiple_of(2));
        self.mixer.effects()[index] = Voice { samples: FarPtr::from_slice(samples), ..voice };
    }

    /// Fills `frames` a block at a time.
    ///
    /// # Panics
    /// If it does not hold a multiple of 8 frames.
    pub fn render(&mut self, frames: &mut [u8]) {
        let frame_bytes = usize::from(self.mixer.output.frame_bytes());
        assert!(frames.len().is_multiple_of(8 * frame_bytes));
        for block in frames.chunks_mut(BLOCK_FRAMES * frame_bytes) {
            let (count, start) =
                ((block.len() / frame_bytes) as u16, FarPtr::from_mut_slice(block));
            // SAFETY: the work memory is this mixer's, `block` has `count` frames, and `play` has
            // checked each voice against samples that are still borrowed.
            if unsafe { self.mixer.render::<L>(self.work.start(), start, count, u8::MAX) } == 0 {
                block.fill(self.mixer.output.silence());
            }
        }
    }
}
