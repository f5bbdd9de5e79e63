//! Playing the mixer's output: DMA goes round two blocks, and each interrupt fills the idle one.

use super::Mixing;
use super::card::Blaster;
use super::dma::{Buffer, Channel};
use super::dsp::{self, SHORTEST_PERIOD, period_for};
use crate::env;
use crate::sound::mixer::{self, Mixer, Output, Tuned};
use crate::sys::{
    FarPtr, Global, LockedBox, SystemError, beam_watch, irq, shim, without_interrupts,
};

/// The Sound Blaster Pro's register with the stereo switch, and the bit that lifts its 3 kHz filter.
const OUTPUT_SETUP: u8 = 0x0E;
const STEREO: u8 = 0x02;
const UNFILTERED: u8 = 0x20;
/// After this many blocks that were in good time, one more voice may be mixed.
const BLOCKS_TO_RECOVER: u8 = 40;

static mut MIXER: Mixer = Mixer::IDLE;
/// The mixer's work memory. It is never freed, since the card may be closed in the middle of a crash.
static WORK: Global<Option<FarPtr>> = Global::new(None);
/// It is taken while a block is mixed, so that an interrupt on top of that leaves the mixer alone.
static RING: Global<Option<Ring>> = Global::new(None);
static FORMER_SETUP: Global<u8> = Global::new(0);

/// The two blocks, and how well the mixer keeps up with them.
#[derive(Clone, Copy)]
struct Ring {
    channel: Channel,
    frames: u16,
    block_bytes: u16,
    last_filled: usize,
    is_silent: [bool; 2],
    most_voices: u8,
    was_slow: bool,
    blocks_in_time: u8,
}

/// Lets `work` use the card's mixer, with interrupts off.
///
/// # Safety
/// `work` must leave voices that keep the rules of [`Voice`](mixer::Voice), and must not call this.
/// Nor may the timer's handler call this, since it can interrupt the mixer.
pub unsafe fn with_mixer<T>(work: impl FnOnce(&mut Mixer) -> T) -> T {
    let mixer = &raw mut MIXER;
    // Off DOS this panics, before any other thread could share the mixer.
    WORK.get();
    // SAFETY: the only other user is the card's handler, which cannot run now.
    without_interrupts(|| work(unsafe { &mut *mixer }))
}

/// Whether music or a stream has voices.
pub fn is_needed() -> bool {
    // SAFETY: no voice changes.
    unsafe { with_mixer(|mixer| mixer.tick.is_some() || mixer.stream()[0].end != 0) }
}

/// Starts the card on two blocks of silence, as near to `rate` and `is_stereo` as it can.
pub fn start(card: &Blaster, rate: u16, is_stereo: bool) -> Result<Mixing, SystemError> {
    if WORK.get().is_none() {
        let work = LockedBox::zeroed(mixer::WORK_BYTES).ok_or(SystemError::OutOfDosMemory)?;
        WORK.set(Some(work.start()));
        core::mem::forget(work);
    }
    let (dsp, model) = (card.dsp, card.version.0);
    let (rate, is_stereo) = (rate.clamp(5000, 44_100), is_stereo && model >= 3);
    let sides = u8::from(is_stereo);
    let period = period_for(u32::from(rate) << sides, SHORTEST_PERIOD >> sides);
    let rate = if model >= 4 { rate } else { ((1_000_000 / u32::from(period)) >> sides) as u16 };
    let channel = card.high_dma.unwrap_or(card.dma);
    let is_16_bit = channel.moves_words();
    let output = Output { rate, is_stereo, is_16_bit, is_reversed: is_reversed(card) };
    // SAFETY: no voice changes.
    unsafe {
        with_mixer(|mixer| {
            (mixer.output, mixer.between_steps) = (output, Some(beam_watch::look as _))
        })
    };

    // A block lasts under 12 ms, so that an effect starts within two of them.
    let frames = (rate / 86) & !7;
    let (samples, block_bytes) = (frames << sides, frames * output.frame_bytes());
    card.buffer.fill(0, Buffer::BYTES, output.silence());
    let (is_silent, most_voices) = ([true; 2], u8::MAX);
    let ring = Ring {
        channel,
        frames,
        block_bytes,
        last_filled: 1,
        is_silent,
        most_voices,
        was_slow: false,
        blocks_in_time: 0,
    };
    without_interrupts(|| RING.set(Some(ring)));
    dsp.reset();
    dsp.turn_speaker_on();
    channel.start(card.buffer.address, 2 * block_bytes, true);
    if model >= 4 {
        [dsp::SET_RATE, (rate >> 8) as u8, rate as u8].into_iter().for_each(|it| dsp.write(it));
        dsp.play_on_sb16(is_16_bit, is_stereo, true, samples);
    } else {
        dsp.set_period(period);
        if model == 3 {
            FORMER_SETUP.set(dsp.mixer_register(OUTPUT_SETUP));
            let setup = FORMER_SETUP.get() & !STEREO | UNFILTERED;
            dsp.set_mixer_register(OUTPUT_SETUP, setup | if is_stereo { STEREO } else { 0 });
        }
        if model < 2 {
            dsp.write_with_length(dsp::PLAY_ONCE, samples);
        } else {
            dsp.write_with_length(dsp::SET_BLOCK_LENGTH, samples);
            dsp.write(if is_stereo {
                dsp::PLAY_REPEATEDLY_AT_HIGH_SPEED
            } else {
                dsp::PLAY_REPEATEDLY
            });
        }
    }
    Ok(if is_stereo { Mixing::Stereo(rate) } else { Mixing::Mono(rate) })
}

/// Puts back what [`start`] changed, once the card is silent.
pub fn finish(card: &Blaster) {
    RING.set(None);
    if card.version.0 == 3 {
        card.dsp.set_mixer_register(OUTPUT_SETUP, FORMER_SETUP.get());
    }
}

/// A Sound Blaster Pro plays the right side first, but DOSBox's does not. Some clones do not
/// either, and for them the user has a variable.
fn is_reversed(card: &Blaster) -> bool {
    // SAFETY: the BIOS's ROM is always readable.
    let is_dosbox = unsafe { FarPtr::from_real(0xF000, 0xE061).read::<[u8; 6]>() } == *b"DOSBox";
    let choice = env::var("M2V_STEREO").unwrap_or_default();
    (card.version.0 == 3 && !is_dosbox) != choice.trim_ascii().eq_ignore_ascii_case("swap")
}

/// Serves the interrupt at the end of a block.
pub fn serve(card: &Blaster) {
    let (Some(mut ring), Some(work)) = (RING.replace(None), WORK.get()) else { return };
    // The DMA's place tells the idle block even after a lost interrupt. An emulator's may lag a little.
    let (bytes, left) = (ring.block_bytes, ring.channel.bytes_left());
    // A real interrupt looks spurious too, where a profiler or a virtual controller has ended it.
    let is_doubtful = irq::is_spurious(card.irq);
    let lag = if is_doubtful { 0 } else { bytes / 8 };
    let idle = usize::from(left.wrapping_sub(lag + 1) >= bytes);
    if core::mem::replace(&mut ring.last_filled, idle) == idle && is_doubtful {
        return RING.set(Some(ring));
    }
    // The first DSPs have no auto-init, and pause until they are told to go on.
    if card.version.0 < 2 {
        card.dsp.write_with_length(dsp::PLAY_ONCE, bytes);
    }
    let (offset, mixer) = (if idle == 0 { 0 } else { bytes }, &raw mut MIXER);
    // SAFETY: the program is stopped outside `with_mixer`, and the handlers that can come on top leave
    // the mixer alone. The work memory is the mixer's, and the buffer holds two blocks.
    let (heard, silence) = unsafe {
        // The timer, the keyboard and a serial mouse need not wait for a whole block.
        shim::enable();
        let block = card.buffer.at(offset);
        let heard = (*mixer).render::<Tuned>(work, block, ring.frames, ring.most_voices);
        shim::disable();
        (heard, (*mixer).output.silence())
    };
    if !core::mem::replace(&mut ring.is_silent[idle], heard == 0) && heard == 0 {
        card.buffer.fill(offset, bytes, silence);
    }
    let is_slow = heard > 0 && {
        let now = ring.channel.bytes_left();
        let spent = left.wrapping_sub(now).wrapping_add(if now > left { 2 * bytes } else { 0 });
        spent > bytes - bytes / 4 || irq::is_waiting(card.irq)
    };
    ring.limit_voices(heard, is_slow);
    RING.set(Some(ring));
}

impl Ring {
    /// Mixes fewer voices while they would leave the program no time, and more again later.
    fn limit_voices(&mut self, heard: u8, is_slow: bool) {
        // One slow block may only have been interrupted.
        if core::mem::replace(&mut self.was_slow, is_slow) && is_slow {
            self.most_voices = heard - 1;
        }
        self.blocks_in_time = if is_slow { 0 } else { self.blocks_in_time + 1 };
        if self.blocks_in_time == BLOCKS_TO_RECOVER {
            (self.most_voices, self.blocks_in_time) = (self.most_voices.saturating_add(1), 0);
        }
    }
}
