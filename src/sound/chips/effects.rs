//! Playing logs as effects, on channels that the music does without meanwhile.

use super::desk::{Desk, Softening, Source, each_channel, softening};
use super::log::{Cursor, Log};
use crate::sound::player::{Change, Clip, EffectPlayer, Player};
use crate::sound::{Audio, Device, Playback};
use crate::sys::{Global, without_interrupts};
use crate::time::ticker::alarm::Alarm;

struct Voice {
    alarm: Alarm,
    /// `None` while the voice is free.
    desk: Global<Option<&'static Desk>>,
    serial: Global<u32>,
    log: Global<Log>,
    cursor: Global<Cursor>,
    tick: Global<u16>,
    /// A bit for each channel that it holds.
    channels: Global<u16>,
    /// The channel that stands in for the log's channel 0.
    moved_to: Global<u8>,
    is_looping: Global<bool>,
    is_softened: Global<bool>,
}

static VOICES: [Voice; 3] = [Voice::new(0), Voice::new(1), Voice::new(2)];

impl Voice {
    const fn new(index: u8) -> Self {
        Self {
            alarm: Alarm::new(ring, index),
            desk: Global::new(None),
            serial: Global::new(0),
            log: Global::new(Log::NONE),
            cursor: Global::new(Cursor::NONE),
            tick: Global::new(0),
            channels: Global::new(0),
            moved_to: Global::new(0),
            is_looping: Global::new(false),
            is_softened: Global::new(false),
        }
    }

    fn with_serial(serial: u32) -> Option<&'static Self> {
        VOICES.iter().find(|voice| voice.desk.get().is_some() && voice.serial.get() == serial)
    }

    fn holds(&self, desk: &Desk, channels: u16) -> bool {
        self.desk.get().is_some_and(|own| core::ptr::eq(own, desk))
            && self.channels.get() & channels != 0
    }

    fn want(&self, desk: &Desk, channels: u16, wish: Option<Softening>, is_starting: bool) {
        self.is_softened.set(wish != Some(0));
        each_channel(channels.into(), |it| desk.want(Source::Effect, it, wish, is_starting));
    }

    /// Ends the effect. The music gets its channels back, but for those that are `taken_over`.
    fn release(&self, taken_over: u16) {
        if let Some(desk) = self.desk.replace(None) {
            self.want(desk, self.channels.get() & !taken_over, None, false);
            desk.held.set(desk.held.get() & !self.channels.get());
            desk.review();
        }
    }

    fn stop(&self, taken_over: u16) {
        self.alarm.stop();
        self.release(taken_over);
    }

    /// Returns the timer counts until the next batch, or `None` at the log's end.
    fn play_batch(&self, desk: &Desk) -> Option<u32> {
        let (channel, is_softened) = (self.moved_to.get(), self.is_softened.get());
        let (next, wait) = self.cursor.get().play(|_, writes| {
            for &write in writes {
                let write = desk.chip.moved(write, channel);
                if is_softened {
                    desk.play(Source::Effect, 0, write);
                } else {
                    // An effect writes only to its own channels, where nothing can come before it.
                    desk.effects.set(0, write);
                    desk.send(0, write);
                }
            }
        })?;
        self.cursor.set(next);
        Some(u32::from(wait) * u32::from(self.tick.get()))
    }
}

fn ring(index: u8) -> Option<u32> {
    let voice = VOICES.get(usize::from(index))?;
    let interval = voice.play_batch(voice.desk.get()?);
    if interval.is_none() && voice.is_looping.get() {
        voice.cursor.set(voice.log.get().loop_batch());
        return Some(0);
    } else if interval.is_none() {
        voice.release(0);
    }
    interval
}

/// Of the voices that are `wanted`, the one that started first.
fn oldest(wanted: &dyn Fn(&Voice) -> bool) -> Option<&'static Voice> {
    VOICES.iter().filter(|voice| wanted(voice)).min_by_key(|voice| voice.serial.get())
}

/// The bit of the channel for an effect that can play on any: one that is free to be lent, or else
/// that of the oldest effect on such a channel.
fn choose_channel(desk: &Desk) -> u16 {
    let lent = desk.used_and_lent.get().map_or(desk.melodic, |(_, lent)| lent);
    let choice = match lent & !desk.held.get() {
        0 => oldest(&|it| it.holds(desk, lent)).map_or(lent, |it| it.channels.get() & lent),
        free => free,
    };
    choice & choice.wrapping_neg()
}

fn stop_where(is_meant: &dyn Fn(&Voice) -> bool) {
    for voice in &VOICES {
        without_interrupts(|| is_meant(voice).then(|| voice.stop(0)));
    }
}

/// The player of effects on one chip.
pub struct Effects(pub &'static Desk);

impl Player for Effects {
    fn open(&self, audio: &Audio, format: u8) -> Option<Device> {
        let device = self.0.chip.open(audio, format)?;
        audio.close_with(|| stop_where(&|_| true));
        Some(device)
    }
}

impl EffectPlayer for Effects {
    unsafe fn play(&self, clip: Clip, playback: Playback, serial: u32) {
        // SAFETY: the chip has accepted the clip as its log, which lasts until `stop_all`.
        let (desk, log) = (self.0, unsafe { Log::new(clip) });
        let header = log.header();
        let voice = without_interrupts(|| {
            let (mut channels, mut moved_to) = (header.channels as u16, 0);
            if header.lent != 0 {
                channels = choose_channel(desk);
                each_channel(channels.into(), |channel| moved_to = channel);
            }
            VOICES.iter().filter(|it| it.holds(desk, channels)).for_each(|it| it.stop(channels));
            let free = VOICES.iter().find(|voice| voice.desk.get().is_none());
            let voice = free.or_else(|| oldest(&|_| true)).unwrap_or(&VOICES[0]);
            voice.stop(0);
            voice.desk.set(Some(desk));
            voice.channels.set(channels);
            voice.moved_to.set(moved_to);
            voice.want(desk, channels, Some(softening(playback.volume)), true);
            desk.held.set(desk.held.get() | channels);
            desk.review();
            voice
        });
        voice.serial.set(serial);
        voice.log.set(log);
        voice.cursor.set(log.first_batch());
        voice.tick.set(header.tick);
        voice.is_looping.set(playback.is_looping);
        let delay = loop {
            match without_interrupts(|| voice.play_batch(desk)) {
                Some(0) => {}
                delay => break delay.unwrap_or(0),
            }
        };
        // SAFETY: `Audio` has a ticker, and stops all effects before it goes. `ring` uses only the
        // voice and the desk, which others use with interrupts off while the alarm is set.
        unsafe { voice.alarm.set(delay, None) };
    }

    fn change(&self, serial: u32, change: Change) {
        without_interrupts(|| match (Voice::with_serial(serial), change) {
            (Some(voice), Change::Volume(volume)) => {
                voice.want(self.0, voice.channels.get(), Some(softening(volume)), false);
            }
            (Some(voice), Change::Looping(is_looping)) => voice.is_looping.set(is_looping),
            (Some(voice), Change::Stop) => voice.stop(0),
            (None, _) | (_, Change::Pan(_) | Change::Pitch(_)) => {}
        });
    }

    fn is_playing(&self, serial: u32) -> bool {
        Voice::with_serial(serial).is_some()
    }

    fn stop_all(&self, clip: Option<Clip>) {
        stop_where(&|voice| clip.is_none_or(|clip| voice.log.get().is(clip)));
    }
}
