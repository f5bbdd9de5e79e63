//! Playing a log as music.

use super::cpu::PLAY_MUSIC;
use super::desk::{Desk, MUTE, Softening, each_channel, softening};
use super::log::Log;
use super::stream::WriteStream;
use crate::sound::player::{Clip, MusicPlayer, Player};
use crate::sound::{Audio, Device};
use crate::sys::{Global, without_interrupts};
use crate::time::ticker::alarm::Alarm;
use crate::time::ticker::{self, COUNTS_PER_SECOND};

/// The piece that is playing.
struct Tune {
    stream: WriteStream,
    log: Global<Log>,
    channels: Global<u32>,
    is_looping: Global<bool>,
    /// When the piece began, or would have without its loops and pauses.
    origin: Global<u32>,
    paused_at: Global<Option<u32>>,
    /// The channels that have yet to get a new volume.
    unswept: Global<u32>,
    has_ended: Global<bool>,
}

static TRACK: Tune = Tune {
    stream: WriteStream::new(Alarm::new(ring, 0)),
    log: Global::new(Log::NONE),
    channels: Global::new(0),
    is_looping: Global::new(false),
    origin: Global::new(0),
    paused_at: Global::new(None),
    unswept: Global::new(0),
    has_ended: Global::new(false),
};

/// Brings the channels to a new volume one at a time, since all at once would hold up the timer.
static SWEEP: Alarm = Alarm::new(sweep, 0);

/// The player of music on one chip.
pub struct Tunes(pub &'static Desk);

impl Player for Tunes {
    fn open(&self, audio: &Audio, format: u8) -> Option<Device> {
        let device = self.0.chip.open(audio, format)?;
        audio.close_with(stop);
        Some(device)
    }
}

impl MusicPlayer for Tunes {
    unsafe fn play(&self, clip: Clip, volume: u8, is_looping: bool) {
        // SAFETY: the chip has accepted the clip as its log, which lasts until `stop`.
        let (desk, log) = (self.0, unsafe { Log::new(clip) });
        let header = log.header();
        TRACK.stream.alarm.quick.set(PLAY_MUSIC);
        TRACK.stream.cursor.set(log.first_batch());
        TRACK.stream.tick.set(header.tick);
        TRACK.log.set(log);
        TRACK.channels.set(header.channels);
        TRACK.is_looping.set(is_looping);
        TRACK.paused_at.set(None);
        TRACK.has_ended.set(false);
        TRACK.stream.desk.set(Some(desk));
        TRACK.stream.soften(softening(volume));
        without_interrupts(|| desk.set_music(Some((header.channels as u16, header.lent))));
        want_all(desk, true);
        // The first writes set up every instrument, which takes too long for an interrupt.
        let delay = loop {
            // SAFETY: the stream has its log and its desk, and interrupts are off.
            let quick = || unsafe { TRACK.stream.alarm.try_quick_routine() };
            match without_interrupts(|| quick().or_else(|| play_batch(desk))) {
                Some(0) => {}
                delay => break delay.unwrap_or(0),
            }
        };
        without_interrupts(|| start_alarm(delay, 0));
    }

    fn stop(&self) {
        stop();
    }

    fn set_paused(&self, is_paused: bool) {
        let Some(desk) = TRACK.stream.desk.get() else { return };
        if TRACK.has_ended.get() || is_paused == TRACK.paused_at.get().is_some() {
            return;
        }
        let paused_at = without_interrupts(|| {
            TRACK.stream.alarm.stop();
            TRACK.paused_at.replace(is_paused.then(ticker::now))
        });
        want_all(desk, false);
        if let Some(then) = paused_at {
            let delay = (TRACK.stream.alarm.due().wrapping_sub(then) as i32).max(0) as u32;
            without_interrupts(|| start_alarm(delay, then.wrapping_sub(TRACK.origin.get())));
        }
    }

    fn set_volume(&self, volume: u8) {
        without_interrupts(|| {
            if TRACK.stream.softening() != softening(volume) {
                TRACK.stream.soften(softening(volume));
                start_sweep();
            }
        });
    }

    fn position(&self) -> Option<u32> {
        let counts = without_interrupts(|| {
            let now = TRACK.paused_at.get().unwrap_or_else(ticker::now);
            (!TRACK.has_ended.get()).then(|| now.wrapping_sub(TRACK.origin.get()))
        })?;
        // A millisecond has 1193.182 counts.
        let roughly = counts / (COUNTS_PER_SECOND / 1000);
        Some(roughly - roughly / 6556)
    }
}

/// Has the next batch played after `delay`, in a piece that has played for `elapsed` by now.
/// Call it with interrupts off.
fn start_alarm(delay: u32, elapsed: u32) {
    // SAFETY: `Audio` has a ticker, and stops the music before it goes. `ring` uses only the track
    // and the desk, which others use with interrupts off or while the alarm is stopped.
    unsafe { TRACK.stream.alarm.set(delay, Some(TRACK.stream.tick.get())) };
    TRACK.origin.set(ticker::now().wrapping_sub(elapsed));
}

fn wish() -> Softening {
    let is_heard = !TRACK.has_ended.get() && TRACK.paused_at.get().is_none();
    if is_heard { TRACK.stream.softening() } else { MUTE }
}

fn want_all(desk: &Desk, is_starting: bool) {
    each_channel(TRACK.channels.get(), |channel| {
        without_interrupts(|| desk.soften_music(channel, wish(), is_starting));
    });
}

fn stop() {
    TRACK.stream.alarm.stop();
    SWEEP.stop();
    TRACK.has_ended.set(true);
    let Some(desk) = TRACK.stream.desk.replace(None) else { return };
    want_all(desk, false);
    without_interrupts(|| desk.set_music(None));
    desk.chip.reset();
}

/// Returns the timer counts until the next batch, or `None` at the log's end.
fn play_batch(desk: &Desk) -> Option<u32> {
    TRACK.stream.play_batch(&|bank, write| desk.play_music(bank, write))
}

fn ring(_: u8) -> Option<u32> {
    if let Some(interval) = play_batch(TRACK.stream.desk.get()?) {
        return Some(interval);
    }
    if !TRACK.is_looping.get() {
        TRACK.has_ended.set(true);
        start_sweep();
        return None;
    }
    let log = TRACK.log.get();
    TRACK.stream.cursor.set(log.loop_batch());
    TRACK.origin.set(TRACK.stream.alarm.due().wrapping_sub(log.header().loop_time));
    Some(0)
}

/// Call it with interrupts off.
fn start_sweep() {
    TRACK.unswept.set(TRACK.channels.get());
    // SAFETY: `Audio` has a ticker, and stops the music before it goes. `sweep` uses only the track
    // and the desk, which others use with interrupts off.
    unsafe { SWEEP.set(0, None) };
}

fn sweep(_: u8) -> Option<u32> {
    let (desk, unswept) = (TRACK.stream.desk.get()?, TRACK.unswept.get());
    let rest = unswept & unswept.wrapping_sub(1);
    TRACK.unswept.set(rest);
    each_channel(unswept ^ rest, |channel| desk.soften_music(channel, wish(), false));
    (rest != 0).then_some(0)
}
