//! The software mixer: it adds voices up, and clips the sums into blocks for a card.
//!
//! It knows no hardware. Effects, the sample stream and music each have voices of their own.

/// What differs between the CPUs, under the same names.
#[cfg_attr(target_pointer_width = "16", path = "i8086.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "i386.rs")]
mod cpu;
mod loops;
mod offline;
mod voice;

pub use cpu::{BEST_RATE, HAS_16_BITS, MUSIC_VOICES, Tuned, linear};
pub use loops::{Loops, Reference};
pub use offline::Offline;
pub use voice::{FULL_GAIN, Voice};

use crate::sys::FarPtr;
use loops::{PLANE_BYTES, Run, TABLE_BYTES};

/// The effects that can sound at once.
pub const EFFECT_VOICES: usize = 8;
/// The most frames that one call of [`Mixer::render`] makes.
pub const MOST_FRAMES: u16 = 512;
/// The sums of both sides, two volume tables for each voice, and room to align them.
pub const WORK_BYTES: u32 = 2 * PLANE_BYTES + (2 * VOICES as u32 + 1) * TABLE_BYTES;

const FIRST_EFFECT: usize = 2;
const FIRST_OF_MUSIC: usize = FIRST_EFFECT + EFFECT_VOICES;
const VOICES: usize = FIRST_OF_MUSIC + MUSIC_VOICES;

/// One step of a piece of music. It gets the music's voices and the output's rate, and returns the
/// frames until its next call. It runs in the card's interrupt.
pub type Tick = fn(&mut [Voice], u16) -> u16;

/// The samples that a card takes: unsigned bytes or signed words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Output {
    /// The frames that the card really plays in a second.
    pub rate: u16,
    /// Whether a frame has two samples.
    pub is_stereo: bool,
    /// Whether the samples are words. It needs [`HAS_16_BITS`].
    pub is_16_bit: bool,
    /// Whether the right side's sample comes first.
    pub is_reversed: bool,
}

impl Output {
    /// The length of one frame.
    pub fn frame_bytes(self) -> u16 {
        1 << (u8::from(self.is_stereo) + u8::from(self.is_16_bit))
    }

    /// The byte that silence is made of.
    pub fn silence(self) -> u8 {
        if self.is_16_bit { 0 } else { 0x80 }
    }

    /// The [`Voice::step`] that plays `hertz` samples in a second.
    pub fn step(self, hertz: u32) -> u32 {
        let rate = u32::from(self.rate.max(1));
        ((hertz / rate).min(u8::MAX.into()) << 16) + ((hertz % rate) << 16) / rate
    }
}

/// The voices, and what is known about their tables.
#[derive(Debug)]
pub struct Mixer {
    /// The format of the blocks.
    pub output: Output,
    /// Whether to interpolate between samples. It needs [`HAS_16_BITS`].
    pub interpolates: bool,
    /// What drives the music. Without it, the music's voices stand still and are silent.
    pub tick: Option<Tick>,
    /// The frames until the next call of `tick`.
    pub until_tick: u16,
    /// What is called between the steps of a block, for work that cannot wait until its end.
    pub between_steps: Option<fn()>,
    voices: [Voice; VOICES],
    /// The gains that each voice's tables were made for. A gain of 0 needs no table.
    table_gains: [[u16; 2]; VOICES],
}

/// One call of [`Mixer::render`].
struct Pass {
    sums: FarPtr,
    most_voices: u8,
}

impl Mixer {
    /// A mixer that plays nothing.
    pub const IDLE: Self = Self {
        output: Output { rate: 0, is_stereo: false, is_16_bit: false, is_reversed: false },
        interpolates: false,
        tick: None,
        until_tick: 0,
        between_steps: None,
        voices: [Voice::IDLE; VOICES],
        table_gains: [[0; 2]; VOICES],
    };

    /// The two voices of the sample stream.
    pub fn stream(&mut self) -> &mut [Voice] {
        &mut self.voices[..FIRST_EFFECT]
    }

    /// The [`EFFECT_VOICES`] voices of sound effects.
    pub fn effects(&mut self) -> &mut [Voice] {
        &mut self.voices[FIRST_EFFECT..FIRST_OF_MUSIC]
    }

    /// The [`MUSIC_VOICES`] voices that [`tick`](Self::tick) drives.
    pub fn music(&mut self) -> &mut [Voice] {
        &mut self.voices[FIRST_OF_MUSIC..]
    }

    /// Moves every voice on by `frames` frames, and writes those frames to `block`. Only the first
    /// `most_voices` that sound are heard. Returns how many were, and writes nothing if that is 0.
    ///
    /// # Safety
    /// `work` must be [`WORK_BYTES`] that began as zeros and that only this mixer uses. `frames` must
    /// be a multiple of 8 from 8 to [`MOST_FRAMES`], and fit `block`. Each voice that is playing must
    /// keep the rules of [`Voice`].
    pub unsafe fn render<L: Loops>(
        &mut self,
        work: FarPtr,
        block: FarPtr,
        frames: u16,
        most_voices: u8,
    ) -> u8 {
        let mut pass = Pass { sums: cpu::align(work), most_voices };
        // SAFETY: the sums have `frames` frames, and the voices keep their rules.
        let others = unsafe { self.add::<L>(&pass, 0..FIRST_OF_MUSIC, 0, frames) };
        pass.most_voices -= others;
        let (mut done, mut music) = (0, 0);
        while let Some(tick) = self.tick.filter(|_| done < frames) {
            if self.until_tick == 0 {
                let rate = self.output.rate;
                self.until_tick = tick(self.music(), rate).max(1);
                self.end_step();
            }
            let part = self.until_tick.min(frames - done);
            // SAFETY: this part ends within `frames`, and a tick leaves voices that keep the rules.
            music = music.max(unsafe { self.add::<L>(&pass, FIRST_OF_MUSIC..VOICES, done, part) });
            self.until_tick -= part;
            done += part;
        }
        if others + music > 0 {
            let Output { is_stereo, is_16_bit, is_reversed, .. } = self.output;
            for side in 0..=u8::from(is_stereo) {
                let place = (side ^ u8::from(is_stereo && is_reversed)) << u8::from(is_16_bit);
                let sums = pass.sums.offset(u32::from(side) * PLANE_BYTES);
                // SAFETY: this is one side's first sample in a block of `frames` frames.
                unsafe { L::pour(block.offset(place.into()), sums, frames, self.output) };
                self.end_step();
            }
        }
        others + music
    }

    /// Adds `frames` frames of each of `voices` to the sums from frame `first` on. Returns how many
    /// voices were heard.
    ///
    /// # Safety
    /// The sums must have those frames, and the voices must keep the rules of [`Voice`].
    unsafe fn add<L: Loops>(
        &mut self,
        pass: &Pass,
        voices: core::ops::Range<usize>,
        first: u16,
        frames: u16,
    ) -> u8 {
        let mut heard = 0;
        for index in voices {
            let voice = &mut self.voices[index];
            if !voice.is_playing() {
                continue;
            }
            let (left, right) = (voice.gains[0].min(FULL_GAIN), voice.gains[1].min(FULL_GAIN));
            let gains = match self.output.is_stereo {
                _ if heard >= pass.most_voices => [0; 2],
                true => [left, right],
                false => [(left + right).div_ceil(2), 0],
            };
            let is_whole = voice.fraction | voice.step as u16 == 0;
            let interpolates = HAS_16_BITS && self.interpolates && !is_whole;
            let tables = pass
                .sums
                .offset((2 * PLANE_BYTES as usize + index * (2 * TABLE_BYTES as usize)) as u32);
            if !(interpolates || voice.is_16_bit) && self.table_gains[index] != gains {
                for (side, made_for) in self.table_gains[index].iter_mut().enumerate() {
                    if core::mem::replace(made_for, gains[side]) != gains[side] && gains[side] != 0
                    {
                        // SAFETY: the work memory has two tables for each voice.
                        unsafe {
                            L::fill_table(tables.offset(side as u32 * TABLE_BYTES), gains[side])
                        };
                    }
                }
            }
            let mut run = Run::new(pass.sums, first, tables, gains, interpolates);
            heard += u8::from(run.is_audible());
            // SAFETY: the run has room for `frames` frames, and the tables that it needs.
            unsafe { voice.play::<L>(&mut run, frames) };
            self.end_step();
        }
        heard
    }

    #[inline(always)]
    fn end_step(&self) {
        self.between_steps.inspect(|call| call());
    }
}
