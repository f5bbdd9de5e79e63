//! Playing logs as effects, on channels that the music does without meanwhile.
//!
//! A game starts effects in the middle of a frame, so that must be quick. A voice stays ready for
//! its sound once that has ended, and its channel keeps the instrument. Loading a sound readies a
//! voice for it, if there is a channel to spare.

use super::desk::{Desk, MUTE, Softening, softening};
use super::log::{Cursor, Log};
use super::stream::WriteStream;
use crate::sound::player::{Change, Clip, EffectPlayer, Player};
use crate::sound::{Audio, Device, Playback};
use crate::sys::{Global, without_interrupts};
use crate::time::ticker::alarm::Alarm;

/// What is worked out when a sound for a chip is loaded.
pub struct Cue {
    log: Log,
    start: Cursor,
    /// The start for a channel that has the instrument already.
    after_instrument: Option<Cursor>,
    /// The batch that follows the last in a loop.
    again: Cursor,
    tick: u16,
    /// A bit for each channel that it needs, or 0 if any one will do.
    channels: u16,
}

impl Cue {
    /// The cue of a sound that is not for a chip.
    pub const NONE: Self = Self {
        log: Log::NONE,
        start: Cursor::NONE,
        after_instrument: None,
        again: Cursor::NONE,
        tick: 0,
        channels: 0,
    };
}

impl core::fmt::Debug for Cue {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_struct("Cue").finish_non_exhaustive()
    }
}

/// The quick routines find the stream at the voice's start.
#[repr(C)]
struct EffectVoice {
    /// It has no desk unless it is playing or ready.
    stream: WriteStream,
    is_playing: Global<bool>,
    is_looping: Global<bool>,
    serial: Global<u32>,
    /// What it plays, or played last.
    log: Global<Log>,
    /// Where that starts the next time.
    restart: Global<Cursor>,
    again: Global<Cursor>,
    /// A bit for each of its channels.
    channels: Global<u16>,
    /// Those of them that must be intact for it to be ready, or [`SPENT`].
    kept: Global<u16>,
    /// The channel that stands in for the log's channel 0.
    moved_to: Global<u8>,
}

/// What a voice keeps if it cannot play again as it is.
const SPENT: u16 = u16::MAX;

static VOICES: [EffectVoice; 6] = [
    EffectVoice::new(0),
    EffectVoice::new(1),
    EffectVoice::new(2),
    EffectVoice::new(3),
    EffectVoice::new(4),
    EffectVoice::new(5),
];

impl EffectVoice {
    const fn new(index: u8) -> Self {
        Self {
            stream: WriteStream::new(Alarm::new(ring, index)),
            is_playing: Global::new(false),
            is_looping: Global::new(false),
            serial: Global::new(0),
            log: Global::new(Log::NONE),
            restart: Global::new(Cursor::NONE),
            again: Global::new(Cursor::NONE),
            channels: Global::new(0),
            kept: Global::new(SPENT),
            moved_to: Global::new(0),
        }
    }

    fn with_serial(serial: u32) -> Option<&'static Self> {
        VOICES.iter().find(|voice| voice.is_playing.get() && voice.serial.get() == serial)
    }

    /// Whether it is playing on any of those `channels`, or may have left its instrument there.
    #[inline(always)]
    fn occupies(&self, desk: &Desk, channels: u16) -> bool {
        self.channels.get() & channels != 0
            && (self.kept.get() != 0 || self.is_playing.get())
            && self.stream.desk.get().is_some_and(|own| core::ptr::eq(own, desk))
    }

    /// Whether it can play that cue again as it is, and take nothing from another voice.
    #[inline(always)]
    fn is_ready_for(&self, cue: &Cue, desk: &Desk) -> bool {
        // SAFETY: only the program sets these, so no handler can change them meanwhile.
        let (log, channels) = unsafe { (&*self.log.as_ptr(), &*self.channels.as_ptr()) };
        *log == cue.log
            && channels & desk.intact.get() == self.kept.get()
            && channels & desk.held.get() == 0
            && channels & (desk.lent.get() | cue.channels) != 0
    }

    /// Makes a voice that has no desk ready for `cue`, on `channels` that no other voice occupies.
    #[inline(never)]
    fn take_up(&self, cue: &Cue, desk: &'static Desk, moved_to: u8, channels: u16) {
        self.stream.desk.set(Some(desk));
        self.stream.alarm.quick.set(desk.play_effect);
        self.stream.cursor.set(cue.start);
        self.stream.tick.set(cue.tick);
        self.stream.steps.set(desk.steps_to(moved_to));
        self.stream.soften(0);
        self.log.set(cue.log);
        // The music replaces the instrument when it gets its channel back.
        let (kept, restart) = match &cue.after_instrument {
            Some(rest) if channels & desk.used.get() == 0 => (channels, rest),
            _ => (0, &cue.start),
        };
        self.kept.set(kept);
        self.restart.set(*restart);
        self.again.set(cue.again);
        self.channels.set(channels);
        self.moved_to.set(moved_to);
        desk.intact.set(desk.intact.get() | kept);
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

    /// Silences the music on its channels, and has it start at that `volume`.
    #[inline(never)]
    fn make_way(&self, cue: &Cue, desk: &Desk, volume: u8) {
        let channels = self.channels.get();
        self.each_of(channels & desk.used.get(), |it| desk.chip.silence(it));
        desk.review();
        if volume != u8::MAX {
            // The instrument has the levels.
            self.stream.cursor.set(cue.start);
            self.stream.soften(softening(volume));
            self.spend(desk);
        }
    }

    /// Has it not be ready again, and gives up its instrument.
    fn spend(&self, desk: &Desk) {
        desk.intact.set(desk.intact.get() & !(self.kept.replace(SPENT) & self.channels.get()));
    }

    fn soften(&self, desk: &Desk, softening: Softening) {
        let (before, channels) = (self.stream.softening(), self.channels.get());
        self.stream.soften(softening);
        self.spend(desk);
        self.each_of(channels, |it| desk.adjust(it, desk.effects, [before, softening], true));
    }

    /// Ends the effect. The music gets its channels back, but for those that are `taken_over`.
    #[inline(always)]
    fn release(&self, desk: &Desk, taken_over: u16) {
        let channels = self.channels.get();
        self.is_playing.set(false);
        self.each_of(channels, |it| desk.chip.silence(it));
        desk.held.set(desk.held.get() & !channels);
        if channels & desk.used.get() != 0 {
            self.give_back(desk, channels & desk.used.get() & !taken_over);
        }
    }

    #[inline(never)]
    fn give_back(&self, desk: &Desk, channels: u16) {
        // After an effect that was heard, a note that has died away must not be struck again.
        let strikes = self.stream.softening() == MUTE;
        self.each_of(channels, |it| desk.give_back(it, strikes));
        desk.review();
    }

    #[inline(never)]
    fn stop(&self, taken_over: u16) {
        if let Some(desk) = self.stream.desk.get().filter(|_| self.is_playing.get()) {
            self.stream.alarm.stop();
            self.release(desk, taken_over);
        }
    }

    /// Stops it, and leaves it ready for nothing.
    #[inline(never)]
    fn vacate(&self, taken_over: u16) {
        self.stop(taken_over);
        if let Some(desk) = self.stream.desk.replace(None) {
            self.spend(desk);
            self.channels.set(0);
        }
    }

    /// Returns the timer counts until the next batch, or `None` at the log's end.
    #[inline(never)]
    fn play_batch(&self, desk: &Desk) -> Option<u32> {
        self.stream.play_batch(&|_, write| {
            let write = desk.chip.moved(write, self.stream.steps.get());
            desk.play(desk.effects, self.stream.softening(), 0, write);
        })
    }

    /// Plays one of the batches that are due at once. After the last it sets the alarm, and returns
    /// true. Interrupts must be off.
    #[inline(always)]
    fn play_opening(&'static self, desk: &Desk) -> bool {
        // SAFETY: the voice has its log and its desk.
        let delay = match unsafe { self.stream.alarm.try_quick_routine() } {
            Some(delay) => delay,
            // A log that is over at once ends at the next tick.
            None => self.play_batch(desk).unwrap_or(1),
        };
        if delay == 0 {
            return false;
        }
        // SAFETY: `Audio` has a ticker, and stops all effects before it goes. `ring` uses only the
        // voice and the desk, which others use with interrupts off while the alarm is set.
        unsafe { self.stream.alarm.set(delay, None) };
        true
    }

    /// The opening of a large effect takes longer than a tick, so interrupts get their turns.
    #[inline(never)]
    fn finish_opening(&'static self, desk: &Desk) {
        while !without_interrupts(|| self.play_opening(desk)) {}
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
        voice.release(desk, 0);
        None
    }
}

/// Of the voices that are `wanted`, the one that started first. Those that are playing come last.
#[inline(always)]
fn least_needed(wanted: impl Fn(&EffectVoice) -> bool) -> Option<&'static EffectVoice> {
    let voices = VOICES.iter().filter(|voice| wanted(voice));
    voices.min_by_key(|voice| (voice.is_playing.get(), voice.serial.get()))
}

fn lowest_channel(mut channels: u16) -> u8 {
    let mut channel = 0;
    while channels & 1 == 0 && channel < 15 {
        (channels, channel) = (channels >> 1, channel + 1);
    }
    channel
}

/// Gives `cue` its channels and a voice, at the cost of other effects if it must. One that can play
/// on any channel takes a lent one: if possible a spare one, or else that of the least needed voice.
#[inline(never)]
fn assign(cue: &Cue, desk: &'static Desk) -> &'static EffectVoice {
    let (mut moved_to, mut channels) = (0, cue.channels);
    if channels == 0 {
        let lent = desk.lent.get();
        moved_to = lowest_channel(match lent & !(desk.held.get() | desk.intact.get()) {
            0 if lent & lent.wrapping_sub(1) == 0 => lent,
            0 => least_needed(|it| it.occupies(desk, lent))
                .map_or(lent, |it| it.channels.get() & lent),
            spare => spare,
        });
        channels = 1 << (moved_to & 15);
    }
    let mut vacant = None;
    for voice in &VOICES {
        if voice.occupies(desk, channels) {
            voice.vacate(channels);
        }
        if voice.stream.desk.get().is_none() {
            vacant = Some(voice);
        }
    }
    let voice = vacant.unwrap_or_else(|| {
        let voice = least_needed(|_| true).unwrap_or(&VOICES[0]);
        voice.vacate(0);
        voice
    });
    voice.take_up(cue, desk, moved_to, channels);
    voice
}

/// Readies a vacant voice for `cue` and writes its instrument, if a channel is spare. It takes the
/// last, which music is the least likely to want.
fn seat(cue: &Cue, desk: &'static Desk) -> Option<()> {
    let voice = VOICES.iter().find(|voice| voice.stream.desk.get().is_none())?;
    let taken = desk.used.get() | desk.held.get() | desk.intact.get();
    let channel = (0..desk.movable_channels()).rfind(|channel| taken >> (channel & 15) & 1 == 0)?;
    let channels = 1 << (channel & 15);
    VOICES.iter().filter(|it| it.occupies(desk, channels)).for_each(|it| it.vacate(0));
    voice.take_up(cue, desk, channel, channels);
    voice.play_batch(desk).map(drop)
}

/// The player of effects on one chip.
pub struct Effects(pub &'static Desk);

impl Player for Effects {
    fn open(&self, audio: &Audio, format: u8) -> Option<Device> {
        let device = self.0.chip.open(audio, format)?;
        audio.close_with(|| VOICES.iter().for_each(|it| without_interrupts(|| it.vacate(0))));
        Some(device)
    }
}

impl EffectPlayer for Effects {
    unsafe fn prepare(&self, clip: &Clip) -> Cue {
        // SAFETY: the chip has accepted the clip as its log, and the cue goes when the clip does.
        let log = unsafe { Log::new(*clip) };
        let (header, start) = (log.header(), log.first_batch());
        let cue = Cue {
            log,
            start,
            after_instrument: start.after_instrument(),
            again: log.loop_batch(),
            tick: header.tick,
            channels: if header.lent == 0 { header.channels as u16 } else { 0 },
        };
        if cue.after_instrument.is_some() {
            without_interrupts(|| seat(&cue, self.0));
        }
        cue
    }

    unsafe fn play(&self, _: &Clip, cue: &Cue, playback: &Playback, serial: u32) {
        let desk = self.0;
        let unstarted = without_interrupts(|| {
            let voice = match VOICES.iter().find(|voice| voice.is_ready_for(cue, desk)) {
                Some(voice) => {
                    voice.stream.cursor.set(voice.restart.get());
                    voice
                }
                None => assign(cue, desk),
            };
            voice.is_playing.set(true);
            voice.is_looping.set(playback.is_looping);
            voice.serial.set(serial);
            let channels = voice.channels.get();
            desk.held.set(desk.held.get() | channels);
            if channels & desk.used.get() != 0 || playback.volume != u8::MAX {
                voice.make_way(cue, desk, playback.volume);
            }
            (!voice.play_opening(desk)).then_some(voice)
        });
        unstarted.inspect(|voice| voice.finish_opening(desk));
    }

    fn change(&self, serial: u32, change: Change) {
        without_interrupts(|| match (EffectVoice::with_serial(serial), change) {
            (Some(voice), Change::Volume(volume)) => voice.soften(self.0, softening(volume)),
            (Some(voice), Change::Looping(is_looping)) => voice.is_looping.set(is_looping),
            (Some(voice), Change::Stop) => voice.stop(0),
            (None, _) | (_, Change::Pan(_) | Change::Pitch(_)) => {}
        });
    }

    fn is_playing(&self, serial: u32) -> bool {
        EffectVoice::with_serial(serial).is_some()
    }

    fn stop_all(&self, clip: Option<Clip>) {
        for voice in &VOICES {
            without_interrupts(|| match clip {
                None => voice.stop(0),
                Some(clip) if voice.log.get().is(clip) => voice.vacate(0),
                Some(_) => {}
            });
        }
    }
}
