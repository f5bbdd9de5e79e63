//! The player of sampled effects.

use super::{card, direct, is_direct, open, with_mixer};
use crate::sound::mixer::{self, EFFECT_VOICES, Mixer, Output, Voice};
use crate::sound::player::{Change, Clip, Cue, EffectPlayer, Player, format};
use crate::sound::{Audio, Device, Playback};
use crate::sys::Global;

/// A clip has a word for its rate and one for its bits, then its samples, and then its first sample
/// again, as tools/cargo-dos/src/assets/audio/samples.rs writes it.
const HEADER_BYTES: u32 = 4;

/// What each effect voice was last asked to play.
static STARTS: [Global<Start>; EFFECT_VOICES] =
    [const { Global::new(Start { serial: 0, rate: 0, playback: Playback::NORMAL }) };
        EFFECT_VOICES];

#[derive(Clone, Copy)]
struct Start {
    serial: u32,
    rate: u16,
    playback: Playback,
}

/// Plays effects that were made from WAV and OGG files.
#[derive(Debug)]
pub struct SampledEffects;

impl Player for SampledEffects {
    fn open(&self, audio: &Audio, format: u8) -> Option<Device> {
        (format == format::SAMPLES && open(audio)).then_some(Device::Blaster)
    }
}

impl EffectPlayer for SampledEffects {
    unsafe fn play(&self, clip: &Clip, _: &Cue, &playback: &Playback, serial: u32) {
        // SAFETY: a clip of this format starts with these two words.
        let [rate, bits] = unsafe { clip.start.read::<[u16; 2]>() };
        let is_16_bit = mixer::HAS_16_BITS && bits == 16;
        let end = ((clip.bytes - HEADER_BYTES) >> u8::from(is_16_bit)) - 1;
        let voice =
            Voice { samples: clip.start.offset(HEADER_BYTES), is_16_bit, end, ..Voice::IDLE };
        let start = |mixer: &mut Mixer| {
            let index = if is_direct() { 0 } else { voice_to_take(mixer.effects(), serial) };
            stop(mixer, index);
            mixer.effects()[index] = voice;
            update(mixer, index, Start { serial, rate, playback });
        };
        // SAFETY: the clip has a sample at `end`, and stays in locked memory until `stop_all`.
        unsafe { with_mixer(start) }
    }

    fn change(&self, serial: u32, change: Change) {
        with_voice(serial, &|mixer, index| {
            let mut start = STARTS[index].get();
            match change {
                Change::Volume(volume) => start.playback.volume = volume,
                Change::Pan(pan) => start.playback.pan = pan,
                Change::Pitch(pitch) => start.playback.pitch = pitch,
                Change::Looping(is_looping) => start.playback.is_looping = is_looping,
                Change::Stop => return stop(mixer, index),
            }
            update(mixer, index, start);
        });
    }

    fn is_playing(&self, serial: u32) -> bool {
        with_voice(serial, &|_, _| {})
    }

    fn stop_all(&self, clip: Option<Clip>) {
        stop_all(clip);
    }
}

/// Stops each effect that plays `clip`, or with `None` every effect.
pub fn stop_all(clip: Option<Clip>) {
    let samples = clip.map(|clip| clip.start.offset(HEADER_BYTES));
    let stop_each = |mixer: &mut Mixer| {
        for index in 0..EFFECT_VOICES {
            if samples.is_none_or(|samples| samples == mixer.effects()[index].samples) {
                stop(mixer, index);
            }
        }
    };
    // SAFETY: voices are only stopped.
    unsafe { with_mixer(stop_each) }
}

/// Calls `work` with the index of the voice that is playing the effect `serial`, and says whether
/// there is one.
fn with_voice(serial: u32, work: &dyn Fn(&mut Mixer, usize)) -> bool {
    let index = STARTS.iter().position(|start| start.get().serial == serial);
    let call = |mixer: &mut Mixer| {
        let index = index.filter(|&index| mixer.effects()[index].is_playing());
        index.map(|index| work(mixer, index)).is_some()
    };
    // SAFETY: the callers only stop the voice, or set its step, gains and whole loop.
    unsafe { with_mixer(call) }
}

/// A free voice, or else that of the oldest effect. One that loops is taken only if all do.
fn voice_to_take(voices: &[Voice], serial: u32) -> usize {
    let rank = |index: &usize| {
        let (voice, age) = (&voices[*index], serial.wrapping_sub(STARTS[*index].get().serial));
        (voice.loop_length == 0, age)
    };
    // The lowest voices are the last that an overloaded mixer gives up.
    let free = voices.iter().position(|voice| !voice.is_playing());
    free.or_else(|| (0..EFFECT_VOICES).max_by_key(rank)).unwrap_or(0)
}

fn stop(mixer: &mut Mixer, index: usize) {
    let voice = &mut mixer.effects()[index];
    if let Some(card) = card::found().filter(|_| is_direct() && index == 0) {
        direct::halt(&card, voice);
    }
    *voice = Voice::IDLE;
}

/// Has voice `index` go on as `start` says.
fn update(mixer: &mut Mixer, index: usize, start: Start) {
    let Start { rate, playback: Playback { volume, pan, pitch, is_looping }, .. } = start;
    STARTS[index].set(start);
    let (output, hertz) = (mixer.output, (u32::from(rate) * u32::from(pitch)) >> 8);
    let voice = &mut mixer.effects()[index];
    let was_mute = core::mem::replace(&mut voice.gains, gains(volume, pan)) == [0; 2];
    let was_looping = voice.loop_length != 0;
    voice.loop_length = if is_looping { voice.end } else { 0 };
    let Some(card) = card::found().filter(|_| is_direct()) else {
        voice.step = step(output, hertz);
        return;
    };
    direct::adjust(&card, hertz, voice.gains);
    if was_mute || voice.gains == [0; 2] || was_looping != is_looping {
        direct::halt(&card, voice);
        direct::send(&card, voice);
    }
}

/// The middle is full volume on both sides, and panning turns the far side down.
pub fn gains(volume: u8, pan: i8) -> [u16; 2] {
    let (gain, pan) = (u16::from(volume) + u16::from(volume >> 7), i16::from(pan.max(-127)));
    [pan, -pan].map(|away| gain * (127 - away.max(0) as u16) / 127)
}

/// Within 1% of the card's rate, samples are played one for one, which sounds cleaner.
pub fn step(output: Output, hertz: u32) -> u32 {
    let rate = u32::from(output.rate);
    output.step(if hertz.abs_diff(rate) <= rate / 100 { rate } else { hertz })
}
