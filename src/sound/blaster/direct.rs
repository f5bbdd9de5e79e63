//! Playing one effect with no mixer: DMA reads its samples where they lie.

use super::Mixing;
use super::card::Blaster;
use super::dma::UPPER_MEMORY;
use super::dsp::{self, SHORTEST_PERIOD, period_for};
use crate::sound::mixer::{self, FULL_GAIN, Voice};
use crate::sys::Global;

/// From the Sound Blaster Pro on, this register has four bits for each side's volume.
const VOICE_VOLUME: u8 = 0x04;
/// A transfer ends at each multiple of this, so that none crosses 64 KB.
const LONGEST_TRANSFER: u32 = 0x8000;
/// The bytes of a transfer from the card's buffer. That serves for samples in upper memory, for
/// short ones, which must go in one piece, and for a silent effect, since an early card has no volume.
const DETOUR_BYTES: u16 = 1024;

/// The volume that the user had set, which is that of an effect at full gain.
static FORMER_VOLUME: Global<u8> = Global::new(0);
/// The bytes of the transfer under way.
static SENDING: Global<u16> = Global::new(0);
/// Whether DMA goes round a whole loop by itself.
static IS_REPEATING: Global<bool> = Global::new(false);

pub fn start(card: &Blaster) -> Mixing {
    card.dsp.reset();
    card.dsp.turn_speaker_on();
    if card.version.0 >= 3 {
        FORMER_VOLUME.set(card.dsp.mixer_register(VOICE_VOLUME));
    }
    Mixing::Direct
}

/// Puts back what [`adjust`] changed.
pub fn finish(card: &Blaster) {
    if card.version.0 >= 3 {
        card.dsp.set_mixer_register(VOICE_VOLUME, FORMER_VOLUME.get());
    }
}

/// Has the card play `hertz` samples a second, as near to `gains` as its own mixer comes.
pub fn adjust(card: &Blaster, hertz: u32, gains: [u16; 2]) {
    card.dsp.set_period(period_for(hertz, SHORTEST_PERIOD));
    if card.version.0 >= 3 {
        // Each 4 dB is two of the Pro's steps, or one of the 16's.
        let steps = if card.version.0 == 3 { 2 } else { 1 };
        let lowered = |mut volume: u8, gain: u16| {
            let mut threshold = FULL_GAIN * 4 / 5;
            while gain <= threshold && volume > 0 {
                (volume, threshold) = (volume.saturating_sub(steps), threshold * 5 / 8);
            }
            volume
        };
        let former = FORMER_VOLUME.get();
        let volumes = lowered(former >> 4, gains[0]) << 4 | lowered(former & 15, gains[1]);
        card.dsp.set_mixer_register(VOICE_VOLUME, volumes);
    }
}

/// Sends as much of `voice` as one transfer can take, if it is playing. Call it with interrupts off.
pub fn send(card: &Blaster, voice: &Voice) {
    SENDING.set(0);
    if !voice.is_playing() {
        return;
    }
    let (samples, left) = (voice.samples.offset(voice.at), voice.end - voice.at);
    let mut address = mixer::linear(samples);
    let mut bytes = left.min(LONGEST_TRANSFER - address % LONGEST_TRANSFER) as u16;
    let (is_mute, is_short) = (voice.gains == [0; 2], voice.end <= DETOUR_BYTES.into());
    if is_mute || is_short || address >= UPPER_MEMORY {
        (address, bytes) = (card.buffer.address, left.min(DETOUR_BYTES.into()) as u16);
        if is_mute {
            card.buffer.fill(0, bytes, 0x80);
        } else {
            // SAFETY: the voice has these samples, and the buffer has room for them.
            unsafe { move2vid_far::copy(card.buffer.at(0), samples, bytes.into()) };
        }
    }
    // An interrupt for each round of a short loop would take the whole machine.
    let repeats = voice.loop_length == bytes.into();
    SENDING.set(bytes);
    IS_REPEATING.set(repeats);
    card.dma.start(address, bytes, repeats);
    card.dsp.write_with_length(dsp::PLAY_ONCE, if repeats { u16::MAX } else { bytes });
}

/// Stops the transfer, and moves `voice` to where it had got. Call it with interrupts off.
pub fn halt(card: &Blaster, voice: &mut Voice) {
    if SENDING.get() != 0 {
        card.dsp.write(dsp::PAUSE);
        card.dma.stop();
        advance(voice, SENDING.replace(0).saturating_sub(card.dma.bytes_left()));
    }
}

/// Serves the interrupt at the end of a transfer.
pub fn serve(card: &Blaster) {
    if SENDING.get() == 0 {
        return;
    }
    if IS_REPEATING.get() {
        card.dsp.write_with_length(dsp::PLAY_ONCE, u16::MAX);
    } else if card.dma.bytes_left() == 0 {
        // With bytes left, the interrupt was that of an effect which has just been replaced.
        // SAFETY: the voice stays within its samples. The program is stopped outside `with_mixer`,
        // and nothing is being mixed.
        unsafe {
            super::with_mixer(|mixer| {
                let voice = &mut mixer.effects()[0];
                advance(voice, SENDING.get());
                send(card, voice);
            });
        }
    }
}

fn advance(voice: &mut Voice, samples: u16) {
    voice.at += u32::from(samples);
    if voice.at >= voice.end {
        voice.at -= voice.loop_length;
    }
}
