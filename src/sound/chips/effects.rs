//! Playing logs as effects, on channels that the music does without meanwhile.
//!
//! A game starts effects in the middle of a frame, so that must be quick. A [`Cue`] has the log's
//! header ready, and a sound goes back to the channel that still has its instrument.

use super::desk::{Desk, MUTE, Softening, Steps, each_channel, softening};
use super::log::{Cursor, Log};
use super::stream::Stream;
use crate::sound::player::{Change, Clip, EffectPlayer, Player};
use crate::sound::{Audio, Device, Playback};
use crate::sys::{Global, without_interrupts};
use crate::time::ticker::alarm::Alarm;

/// What is worked out when a sound for a chip is loaded, and where it played last.
pub struct Cue {
    start: Cursor,
    /// The start for a channel that has the instrument already.
    after_instrument: Cursor,
    /// The batch that follows the last in a loop.
    again: Cursor,
    tick: u16,
    /// A bit for each channel that it needs, or 0 if any one will do.
    channels: u16,
    latest_channel: Global<u8>,
    latest_serial: Global<u32>,
}

impl Cue {
    /// The cue of a sound that is not for a chip.
    pub const fn none() -> Self {
        Self {
            start: Cursor::NONE,
            after_instrument: Cursor::NONE,
            again: Cursor::NONE,
            tick: 0,
            channels: 0,
            latest_channel: Global::new(0),
            latest_serial: Global::new(0),
        }
    }

    /// Returns the first of the channels on which to play, a bit for each of them, and the first batch.
    #[inline(always)]
    fn place(&self, desk: &Desk) -> (u8, u16, Cursor) {
        if self.channels != 0 {
            return (0, self.channels, self.start);
        }
        let latest = self.latest_channel.get();
        if desk.seat(latest).is_some_and(|it| it.latest_effect.get() == self.latest_serial.get()) {
            let bit = 1 << (latest & 15);
            if bit & desk.intact.get() & !desk.held.get() != 0 {
                return (latest, bit, self.after_instrument);
            }
            // The sound moves, so its instrument is no longer worth keeping there.
            desk.intact.set(desk.intact.get() & !bit);
        }
        let channel = choose_channel(desk);
        self.latest_channel.set(channel);
        (channel, 1 << (channel & 15), self.start)
    }
}

impl core::fmt::Debug for Cue {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_struct("Cue").finish_non_exhaustive()
    }
}

/// The quick routines find the stream at the voice's start.
#[repr(C)]
struct Voice {
    /// It has no desk while the voice is free.
    stream: Stream,
    serial: Global<u32>,
    log: Global<Log>,
    again: Global<Cursor>,
    /// A bit for each channel that it holds.
    channels: Global<u16>,
    /// The channel that stands in for the log's channel 0.
    moved_to: Global<u8>,
    is_looping: Global<bool>,
}

static VOICES: [Voice; 3] = [Voice::new(0), Voice::new(1), Voice::new(2)];

impl Voice {
    const fn new(index: u8) -> Self {
        Self {
            stream: Stream::new(Alarm::new(ring, index)),
            serial: Global::new(0),
            log: Global::new(Log::NONE),
            again: Global::new(Cursor::NONE),
            channels: Global::new(0),
            moved_to: Global::new(0),
            is_looping: Global::new(false),
        }
    }

    fn with_serial(serial: u32) -> Option<&'static Self> {
        VOICES.iter().find(|it| it.stream.desk.get().is_some() && it.serial.get() == serial)
    }

    fn holds(&self, desk: &Desk, channels: u16) -> bool {
        self.stream.desk.get().is_some_and(|own| core::ptr::eq(own, desk))
            && self.channels.get() & channels != 0
    }

    /// Visits the `channels`, none of which is before `moved_to`.
    #[inline(always)]
    fn each_of(&self, channels: u16, mut visit: impl FnMut(u8)) {
        let mut number = self.moved_to.get();
        let mut bits = channels >> (number & 15);
        while bits != 0 {
            if bits & 1 != 0 {
                visit(number);
            }
            (bits, number) = (bits >> 1, number + 1);
        }
    }

    fn soften(&self, desk: &Desk, softening: Softening) {
        let (before, channels) = (self.stream.softening(), self.channels.get());
        self.stream.soften(softening);
        desk.intact.set(desk.intact.get() & !channels);
        self.each_of(channels, |it| desk.adjust(it, desk.effects, [before, softening], true));
    }

    /// Ends the effect. The music gets its channels back, but for those that are `taken_over`.
    fn release(&self, taken_over: u16) {
        let Some(desk) = self.stream.desk.replace(None) else { return };
        let (channels, was_mute) = (self.channels.get(), self.stream.softening() == MUTE);
        self.each_of(channels, |it| desk.chip.silence(it));
        desk.held.set(desk.held.get() & !channels);
        let wanted = channels & desk.used.get();
        if wanted != 0 {
            // After an effect that was heard, a note that has died away must not be struck again.
            self.each_of(wanted & !taken_over, |it| desk.give_back(it, was_mute));
            desk.review();
        }
    }

    fn stop(&self, taken_over: u16) {
        self.stream.alarm.stop();
        self.release(taken_over);
    }

    /// Returns the timer counts until the next batch, or `None` at the log's end.
    #[inline(never)]
    fn play_batch(&self, desk: &Desk) -> Option<u32> {
        self.stream.play_batch(&|_, write| {
            let write = desk.chip.moved(write, self.stream.steps.get());
            desk.play(desk.effects, self.stream.softening(), 0, write);
        })
    }

    /// Plays one of the batches that are due at once. After the last it sets the alarm, and returns true.
    ///
    /// # Safety
    /// The voice must have been given a log, and interrupts must be off.
    #[inline(always)]
    unsafe fn play_opening(&'static self, desk: &Desk) -> bool {
        // SAFETY: the stream has its log and its desk.
        let quick = unsafe { self.stream.alarm.try_quick_routine() };
        let delay = quick.or_else(|| self.play_batch(desk));
        if delay == Some(0) {
            return false;
        }
        // SAFETY: `Audio` has a ticker, and stops all effects before it goes. `ring` uses only the
        // voice and the desk, which others use with interrupts off while the alarm is set.
        unsafe { self.stream.alarm.set(delay.unwrap_or(0), None) };
        true
    }
}

fn ring(index: u8) -> Option<u32> {
    let voice = VOICES.get(usize::from(index))?;
    let desk = voice.stream.desk.get()?;
    if !voice.stream.cursor.get().is_at_end() {
        voice.play_batch(desk)
    } else if voice.is_looping.get() {
        voice.stream.cursor.set(voice.again.get());
        Some(0)
    } else {
        voice.release(0);
        None
    }
}

/// Of the voices that are `wanted`, the one that started first.
#[inline(never)]
fn oldest(wanted: &dyn Fn(&Voice) -> bool) -> Option<&'static Voice> {
    VOICES.iter().filter(|voice| wanted(voice)).min_by_key(|voice| voice.serial.get())
}

/// The channel for an effect that can play on any: one that is free to be lent, if possible with no
/// other sound's instrument, or else that of the oldest effect on such a channel.
#[inline(never)]
fn choose_channel(desk: &Desk) -> u8 {
    let lent = desk.lent.get();
    let free = lent & !desk.held.get();
    let mut choice = match free & !desk.intact.get() {
        0 if free == 0 => {
            oldest(&|it| it.holds(desk, lent)).map_or(lent, |it| it.channels.get() & lent)
        }
        0 => free,
        blank => blank,
    };
    let mut channel = 0;
    while choice & 1 == 0 && choice != 0 {
        (choice, channel) = (choice >> 1, channel + 1);
    }
    channel
}

/// Silences `channels`, and stops the effects that hold any of them.
#[inline(never)]
fn clear(desk: &Desk, channels: u16) {
    let of_music = channels & desk.used.get() & !desk.held.get();
    VOICES.iter().filter(|it| it.holds(desk, channels)).for_each(|it| it.stop(channels));
    each_channel(of_music.into(), |channel| desk.chip.silence(channel));
    desk.held.set(desk.held.get() | channels);
    desk.review();
}

#[inline(never)]
fn stop_oldest() -> &'static Voice {
    let voice = oldest(&|_| true).unwrap_or(&VOICES[0]);
    voice.stop(0);
    voice
}

fn stop_where(is_meant: &dyn Fn(&Voice) -> bool) {
    for voice in &VOICES {
        without_interrupts(|| is_meant(voice).then(|| voice.stop(0)));
    }
}

/// The player of effects on one chip.
pub struct Effects(pub &'static Desk);

impl Effects {
    /// Gives the effect its channels and a voice. Call it with interrupts off.
    #[inline(always)]
    fn assign(&self, cue: &Cue, softening: Softening, serial: u32) -> &'static Voice {
        let desk = self.0;
        let (channel, channels, start) = cue.place(desk);
        if channels & (desk.held.get() | desk.used.get()) != 0 {
            clear(desk, channels);
        }
        let free = VOICES.iter().find(|voice| voice.stream.desk.get().is_none());
        let voice = free.unwrap_or_else(stop_oldest);
        desk.held.set(desk.held.get() | channels);
        // The music would replace the instrument, and a softer effect has other levels.
        let is_kept = cue.channels == 0 && softening == 0 && channels & desk.used.get() == 0;
        let seat = desk.seat(channel);
        if let Some(seat) = seat.filter(|_| is_kept) {
            desk.intact.set(desk.intact.get() | channels);
            seat.latest_effect.set(serial);
            cue.latest_serial.set(serial);
            voice.stream.cursor.set(start);
        } else {
            desk.intact.set(desk.intact.get() & !channels);
            voice.stream.cursor.set(cue.start);
        }
        voice.stream.desk.set(Some(desk));
        voice.stream.alarm.quick.set(desk.play_effect);
        voice.stream.tick.set(cue.tick);
        voice.stream.steps.set(seat.map_or(Steps::NONE, |seat| seat.steps));
        voice.stream.soften(softening);
        voice.channels.set(channels);
        voice.moved_to.set(channel);
        voice.serial.set(serial);
        voice
    }
}

impl Player for Effects {
    fn open(&self, audio: &Audio, format: u8) -> Option<Device> {
        let device = self.0.chip.open(audio, format)?;
        audio.close_with(|| stop_where(&|_| true));
        Some(device)
    }
}

impl EffectPlayer for Effects {
    unsafe fn prepare(&self, clip: &Clip) -> Cue {
        // SAFETY: the chip has accepted the clip as its log, and the cue goes when the clip does.
        let log = unsafe { Log::new(*clip) };
        let (header, start) = (log.header(), log.first_batch());
        Cue {
            start,
            after_instrument: start.after_instrument(),
            again: log.loop_batch(),
            tick: header.tick,
            channels: if header.lent == 0 { header.channels as u16 } else { 0 },
            ..Cue::none()
        }
    }

    unsafe fn play(&self, clip: &Clip, cue: &Cue, playback: &Playback, serial: u32) {
        let softening = if playback.volume == u8::MAX { 0 } else { softening(playback.volume) };
        let mut voice = None;
        // The opening of a large effect takes longer than a tick, so interrupts get their turns.
        while !without_interrupts(|| {
            let voice = *voice.get_or_insert_with(|| {
                let voice = self.assign(cue, softening, serial);
                // SAFETY: the chip has accepted the clip as its log, which lasts until `stop_all`.
                voice.log.set(unsafe { Log::new(*clip) });
                voice.again.set(cue.again);
                voice.is_looping.set(playback.is_looping);
                voice
            });
            // SAFETY: the voice has its log now, and interrupts are off.
            unsafe { voice.play_opening(self.0) }
        }) {}
    }

    fn change(&self, serial: u32, change: Change) {
        without_interrupts(|| match (Voice::with_serial(serial), change) {
            (Some(voice), Change::Volume(volume)) => voice.soften(self.0, softening(volume)),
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
