//! Samples that the program makes while it runs.

use core::marker::PhantomData;

use super::effects::{gains, step};
use super::{open_mixer, with_mixer};
use crate::sound::Audio;
use crate::sound::mixer::{HAS_16_BITS, Voice};
use crate::sys::{FarPtr, Global, LockedBox, SystemError};

const SAMPLE_BYTES: usize = if HAS_16_BITS { 2 } else { 1 };
/// The frames that are converted at a time.
const PIECE: usize = 64;

static IS_OPEN: Global<bool> = Global::new(false);

/// What a [`SampleStream`] is made of: `u8` for unsigned 8-bit mono, `i16` for 16-bit mono, or
/// `[i16; 2]` for a left and a right sample.
pub trait Frame: Copy {
    /// Whether the two sides can differ.
    const IS_STEREO: bool;

    /// The left and the right sample.
    fn sides(self) -> [i16; 2];
}

impl Frame for u8 {
    const IS_STEREO: bool = false;

    fn sides(self) -> [i16; 2] {
        [i16::from_le_bytes([0, self ^ 0x80]); 2]
    }
}

impl Frame for i16 {
    const IS_STEREO: bool = false;

    fn sides(self) -> [i16; 2] {
        [self; 2]
    }
}

impl Frame for [i16; 2] {
    const IS_STEREO: bool = true;

    fn sides(self) -> [i16; 2] {
        self
    }
}

/// A queue of frames that the program writes and a Sound Blaster plays, along with any effects and
/// music. It is silent while it is empty, and dropping it discards what it still holds.
#[derive(Debug)]
pub struct SampleStream<F> {
    /// A ring for each side. After each comes its first sample again, for interpolation.
    rings: LockedBox,
    capacity: u16,
    rate: u16,
    frame: PhantomData<F>,
}

impl Audio {
    /// Opens a stream that plays `rate` frames a second, and holds up to `capacity` frames. Give it
    /// room for the longest time between two of your writes, and 30 ms more.
    ///
    /// # Errors
    /// If there is no Sound Blaster, another stream is open, or memory is short.
    pub fn open_stream<F: Frame>(
        &self,
        rate: u16,
        capacity: u16,
    ) -> Result<SampleStream<F>, SystemError> {
        if IS_OPEN.get() {
            return Err(SystemError::InUse("sample stream"));
        }
        self.blaster().ok_or(SystemError::Missing("Sound Blaster"))?;
        let capacity = capacity.max(1);
        let rings = LockedBox::zeroed(ring_bytes(capacity) << u8::from(F::IS_STEREO));
        let rings = rings.filter(|_| open_mixer(self)).ok_or(SystemError::OutOfDosMemory)?;
        let stream = SampleStream { rings, capacity, rate, frame: PhantomData };
        IS_OPEN.set(true);
        let (end, ready) = (capacity.into(), Some(0));
        let ring = Voice { is_16_bit: HAS_16_BITS, end, loop_length: end, ready, ..Voice::IDLE };
        stream.each_voice(|side, voice| *voice = Voice { samples: stream.place(side, 0), ..ring });
        stream.set_volume(u8::MAX);
        Ok(stream)
    }
}

impl<F: Frame> SampleStream<F> {
    /// The frames that have been written, and not yet mixed.
    pub fn queued(&self) -> u16 {
        self.tail().1
    }

    /// The frames that [`write`](Self::write) would take now.
    pub fn room(&self) -> u16 {
        self.capacity - self.queued()
    }

    /// Queues as many of `frames` as there is room for, and returns their number. It never waits.
    pub fn write(&mut self, frames: &[F]) -> usize {
        let (mut head, queued) = self.tail();
        let taken = frames.len().min((self.capacity - queued).into());
        let mut rest = &frames[..taken];
        while !rest.is_empty() {
            let piece;
            (piece, rest) = rest.split_at(rest.len().min(PIECE).min((self.capacity - head).into()));
            (0..=usize::from(F::IS_STEREO)).for_each(|side| self.store(side, head, piece));
            head = (head + piece.len() as u16) % self.capacity;
        }
        // SAFETY: no voice changes.
        let step = step(unsafe { with_mixer(|mixer| mixer.output) }, self.rate.into());
        self.each_voice(|_, voice| {
            (voice.ready, voice.step) = (voice.ready.map(|ready| ready + taken as u32), step);
        });
        taken
    }

    /// Sets the volume, from 0 for silence to 255, which leaves the samples as they are.
    pub fn set_volume(&self, volume: u8) {
        let pans = if F::IS_STEREO { [i8::MIN, i8::MAX] } else { [0; 2] };
        self.each_voice(|side, voice| voice.gains = gains(volume, pans[side]));
    }

    /// The place of the next frame to write, and the frames that are queued before it.
    fn tail(&self) -> (u16, u16) {
        // SAFETY: no voice changes.
        let Voice { at, ready, .. } = unsafe { with_mixer(|mixer| mixer.stream()[0]) };
        let queued = ready.unwrap_or(0);
        (((at + queued) % u32::from(self.capacity)) as u16, queued as u16)
    }

    fn store(&self, side: usize, at: u16, piece: &[F]) {
        let mut bytes = [0; PIECE * SAMPLE_BYTES];
        for (sample, frame) in bytes.chunks_exact_mut(SAMPLE_BYTES).zip(piece) {
            let [low, high] = frame.sides()[side].to_le_bytes();
            sample.copy_from_slice(
                &if HAS_16_BITS { [low, high] } else { [high ^ 0x80, 0] }[..SAMPLE_BYTES],
            );
        }
        let from = FarPtr::from_slice(&bytes);
        // SAFETY: the piece ends within the ring, which has one more sample after it. The mixer only
        // reads them, and any bytes are samples.
        unsafe {
            move2vid_far::copy(self.place(side, at), from, piece.len() * SAMPLE_BYTES);
            if at == 0 {
                move2vid_far::copy(self.place(side, self.capacity), from, SAMPLE_BYTES);
            }
        }
    }

    fn place(&self, side: usize, at: u16) -> FarPtr {
        let ring = side as u32 * ring_bytes(self.capacity);
        self.rings.start().offset(ring + u32::from(at) * SAMPLE_BYTES as u32)
    }

    fn each_voice(&self, change: impl Fn(usize, &mut Voice)) {
        let sides = 1 + usize::from(F::IS_STEREO);
        // SAFETY: each voice loops over its ring, which stays until `drop` has stopped the voice.
        unsafe {
            with_mixer(|mixer| {
                let voices = mixer.stream().iter_mut().take(sides);
                voices.enumerate().for_each(|(side, voice)| change(side, voice));
            });
        }
    }
}

impl<F> Drop for SampleStream<F> {
    fn drop(&mut self) {
        // SAFETY: voices are only stopped.
        unsafe { with_mixer(|mixer| mixer.stream().fill(Voice::IDLE)) };
        IS_OPEN.set(false);
    }
}

fn ring_bytes(capacity: u16) -> u32 {
    (u32::from(capacity) + 1) * SAMPLE_BYTES as u32
}
