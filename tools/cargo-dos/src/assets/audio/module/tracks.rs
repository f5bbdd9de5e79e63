//! Sharing a performance's notes out among the mixer's voices, and writing each voice's events.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::note::{Sounding, Wave};
use super::sequencer::{Performance, Tick};

/// The bits of an event's head that say which fields follow. Its lowest three count ticks to wait.
const FIELDS: [(u8, usize); 4] = [(0x40, 2), (0x20, 2), (0x10, 1), (0x08, 1)];
const LONGEST_WAIT: usize = 8;
/// The head of an event that only waits, for up to this long.
const REST: u8 = 0x80;
const LONGEST_REST: usize = 64;
/// The bit of a wave's number that says that a place in it follows.
const HAS_PLACE: u16 = 0x8000;
/// The share of full scale that the loudest moment gets. The rest is left for effects.
const LOUDEST: f64 = 0.8;
/// How much louder than a note another must be to take its voice.
const LOUDER: f64 = 1.5;

/// An event's bytes.
pub type TrackEvent = Vec<u8>;

pub struct Score {
    /// The events of each pass: first for the conductor, and then for each voice.
    pub tracks: Vec<[Vec<TrackEvent>; 2]>,
    /// The waves, whose numbers start at 1.
    pub waves: Vec<Wave>,
    /// What all volumes are multiplied by, in 256ths.
    pub gain: u16,
}

/// The note of each voice at one tick.
type Seats<'a> = Vec<Option<&'a Sounding>>;

pub fn score(performance: &Performance, voices: usize) -> Result<Score> {
    let ticks = || performance.passes.iter().flatten();
    let soundings = || ticks().flat_map(|tick| &tick.soundings);
    let top_volume = soundings().map(volume).fold(0.0, f64::max);
    ensure!(top_volume > 0.0, "it plays no notes");
    let channels = Vec::from_iter(soundings().map(|it| it.channel).collect::<BTreeSet<_>>());

    let mut seats = vec![None; voices];
    let seatings = performance.passes.each_ref().map(|ticks| {
        let next = |tick| {
            seat(&mut seats, tick, &channels);
            seats.clone()
        };
        ticks.iter().map(next).collect::<Vec<_>>()
    });
    let all = || seatings.iter().flatten();
    let used = all().filter_map(|seats| seats.iter().rposition(Option::is_some)).max().unwrap_or(0);
    let peak = all().map(peak).fold(0.0, f64::max);

    let mut writer = Writer { waves: Vec::new(), top_volume };
    let mut tracks = vec![performance.passes.each_ref().map(|ticks| conductor(ticks))];
    for voice in 0..=used {
        let [first, repeat] = seatings
            .each_ref()
            .map(|pass| pass.iter().map(|seats| seats[voice]).collect::<Vec<_>>());
        // A note rings on into the repeat only if both passes leave the voice with its wave.
        let [ringing, again] = [&first, &repeat].map(|notes| notes.last().copied().flatten());
        let ringing = ringing.filter(|it| again.is_some_and(|again| again.wave == it.wave));
        tracks.push([writer.voice(&first, None), writer.voice(&repeat, ringing)]);
    }
    ensure!(writer.waves.len() < HAS_PLACE.into(), "it plays too many samples");
    let gain = (256.0 * LOUDEST * top_volume / peak).clamp(1.0, 256.0) as u16;
    Ok(Score { tracks, waves: writer.waves, gain })
}

fn volume(sounding: &Sounding) -> f64 {
    sounding.gains[0] + sounding.gains[1]
}

fn is_same_note(one: &Sounding, other: &Sounding) -> bool {
    one.serial == other.serial && one.channel == other.channel
}

/// About the highest level that either side reaches. Many notes never all peak at once.
fn peak(seats: &Seats) -> f64 {
    let side = |side: usize| {
        let peaks = || seats.iter().flatten().map(|it| it.gains[side] * it.peak);
        peaks().sum::<f64>().min(1.6 * peaks().map(|it| it * it).sum::<f64>().sqrt())
    };
    side(0).max(side(1))
}

/// Moves `seats` on to `tick`. With too few voices, the quietest notes go without.
fn seat<'a>(seats: &mut Seats<'a>, tick: &'a Tick, channels: &[usize]) {
    let loudness = |it: &Sounding| volume(it) * it.peak;
    let mut waiting: Vec<_> = tick.soundings.iter().collect();
    for seat in seats.iter_mut() {
        let found = seat.and_then(|old| waiting.iter().position(|it| is_same_note(it, old)));
        *seat = found.map(|at| waiting.remove(at));
    }
    waiting.sort_by(|a, b| loudness(b).total_cmp(&loudness(a)));
    for note in waiting {
        // A channel that keeps to one voice repeats its events there, which then pack well.
        let home = channels.partition_point(|it| *it < note.channel) % seats.len();
        let mut choices =
            [home].into_iter().chain(channels.len()..seats.len()).chain(0..seats.len());
        let quietest = || {
            let all = seats.iter().flatten().map(|it| loudness(it)).enumerate();
            let quietest = all.min_by(|a, b| a.1.total_cmp(&b.1));
            quietest.filter(|it| it.1 * LOUDER < loudness(note)).map(|it| it.0)
        };
        if let Some(voice) = choices.find(|at| seats[*at].is_none()).or_else(quietest) {
            seats[voice] = Some(note);
        }
    }
}

/// The conductor has the tempo in place of a wave, the row as its pitch, and the order in the rest.
fn conductor(ticks: &[Tick]) -> Vec<TrackEvent> {
    let mut track = Track::default();
    for &Tick { order, row, tempo, .. } in ticks {
        let order = order as u16;
        track.add([tempo, row as u16, order & 0xFF, order >> 8].map(Some), 0);
    }
    track.finish()
}

struct Writer {
    waves: Vec<Wave>,
    top_volume: f64,
}

impl Writer {
    /// The events of a voice that has `notes` at its ticks, and is playing `last` before them.
    fn voice<'a>(
        &mut self,
        notes: &[Option<&'a Sounding>],
        mut last: Option<&'a Sounding>,
    ) -> Vec<TrackEvent> {
        let mut track = Track::default();
        for &note in notes {
            let Some(it) = note else {
                track.add([Some(0), None, None, None], 0);
                last = None;
                continue;
            };
            let is_new = !last.is_some_and(|last| is_same_note(last, it));
            let level = (volume(it) / self.top_volume * 255.0).round() as u16;
            let pan = (level > 0).then(|| (it.gains[1] / volume(it) * 255.0).round() as u16);
            if is_new {
                // A wave starts again whenever it is named, and a note then has all that it needs.
                track.fields[..3].fill(None);
            }
            let wave = is_new.then(|| self.number(it.wave));
            track.add([wave, Some(pitch(it.hertz)), Some(level), pan], it.place);
            last = note;
        }
        track.finish()
    }

    fn number(&mut self, wave: Wave) -> u16 {
        let index = self.waves.iter().position(|it| *it == wave).unwrap_or_else(|| {
            self.waves.push(wave);
            self.waves.len() - 1
        });
        (index + 1) as u16
    }
}

/// A number in floating point: four bits for the octave above 32 Hz, and twelve of fraction.
fn pitch(hertz: f64) -> u16 {
    let octave = (hertz / 32.0).log2().floor();
    (4096.0 * (octave + hertz / 32.0 / octave.exp2() - 1.0)).round() as u16
}

#[derive(Default)]
struct Track {
    /// Each event, and the ticks until the next.
    events: Vec<(TrackEvent, usize)>,
    /// The wave, pitch, volume and pan that the player is known to have.
    fields: [Option<u16>; 4],
}

impl Track {
    /// Adds a tick that needs these fields. A new wave starts at `place`.
    fn add(&mut self, fields: [Option<u16>; 4], place: usize) {
        let mut event = vec![0];
        for (index, (bit, bytes)) in FIELDS.into_iter().enumerate() {
            let Some(value) = fields[index].filter(|it| Some(*it) != self.fields[index]) else {
                continue;
            };
            self.fields[index] = Some(value);
            event[0] |= bit;
            if index == 0 && place > 0 {
                event.extend((value | HAS_PLACE).to_le_bytes());
                event.extend((place as u32).to_le_bytes());
            } else {
                event.extend(&value.to_le_bytes()[..bytes]);
            }
        }
        match self.events.last_mut() {
            Some((_, ticks)) if event.len() == 1 => *ticks += 1,
            _ => self.events.push((event, 1)),
        }
    }

    fn finish(self) -> Vec<TrackEvent> {
        let mut events = Vec::new();
        for (mut event, ticks) in self.events {
            event[0] |= ticks.min(LONGEST_WAIT) as u8 - 1;
            events.push(event);
            for done in (LONGEST_WAIT..ticks).step_by(LONGEST_REST) {
                events.push(vec![REST | ((ticks - done).min(LONGEST_REST) as u8 - 1)]);
            }
        }
        events
    }
}
