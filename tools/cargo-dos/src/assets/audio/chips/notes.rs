//! Notes, and the writes that play them on each chip.

use super::instruments::{SQUARE, Timbre};
use super::opl::{self, CONNECTION, FREQUENCY, KEY, KEY_ON, LEVEL, OPERATOR_GROUPS};
use super::sn76489::{self, NOISE, SILENT};
use super::{Event, Role};

/// Seconds between the steps of a glide, and the least between those of a decay.
const STEP: f64 = 1.0 / 60.0;
const TIMER_HERTZ: f64 = 1_193_182.0;
const LOWEST_HERTZ: u16 = 19;
/// The hertz of one step of an OPL's pitch in its lowest octave.
const OPL_STEP: f64 = 49_716.0 / 1_048_576.0;

/// One sound of one voice. Times are seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScoreNote {
    pub start: f64,
    pub end: f64,
    /// Its pitch at the start and at the end.
    pub hertz: [f64; 2],
    /// In steps of 2 dB down, from 0 to 14.
    pub softness: u8,
    pub instrument: Timbre,
    /// Whether it goes on from the note before without being struck.
    pub is_slurred: bool,
}

/// Voices that play together.
#[derive(Debug, Default)]
pub struct Tune {
    /// Each has at least one note.
    pub voices: Vec<Vec<ScoreNote>>,
    pub length: f64,
    pub loop_point: Option<f64>,
}

/// Writes, each with its time.
type Timed = Vec<(f64, (u16, u8))>;

impl ScoreNote {
    /// The times at which the pitch is set, and the pitch from each.
    fn pitches(&self) -> impl Iterator<Item = (f64, f64)> {
        let (Self { start, end, hertz: [from, to], .. }, steps) = (*self, self.steps());
        let count = if from == to { 1 } else { steps.max(2) };
        (0..count).map(move |step| {
            let part = f64::from(step) / f64::from((count - 1).max(1));
            (
                start + (end - start) * f64::from(step) / f64::from(count),
                from * (to / from).powf(part),
            )
        })
    }

    fn steps(&self) -> u32 {
        ((self.end - self.start) / STEP).round() as u32
    }
}

/// Each note of a voice, and whether the next goes on from it.
fn phrased(voice: &[ScoreNote]) -> impl Iterator<Item = (&ScoreNote, bool)> {
    voice.iter().zip(voice.iter().skip(1).map(|next| next.is_slurred).chain([false]))
}

impl Tune {
    /// One voice of tones in hertz and milliseconds. As for `Speaker`, one below 19 Hz is a rest.
    pub fn of_tones(tones: &[(u16, u16)]) -> Self {
        let (mut notes, mut length, mut is_slurred) = (Vec::new(), 0.0, false);
        for &(hertz, millis) in tones.iter().filter(|tone| tone.1 > 0) {
            let (start, sounds) = (length, hertz >= LOWEST_HERTZ);
            length += f64::from(millis) / 1000.0;
            let hertz = [hertz.into(); 2];
            let note = ScoreNote {
                start,
                end: length,
                hertz,
                softness: 0,
                instrument: SQUARE,
                is_slurred,
            };
            notes.extend(sounds.then_some(note));
            is_slurred = sounds;
        }
        let voices = if notes.is_empty() { Vec::new() } else { vec![notes] };
        Self { voices, length, loop_point: None }
    }

    /// Each voice has the channel of its number.
    pub fn for_opl(&self) -> Vec<Event> {
        let mut timed = Timed::new();
        for (voice, channel) in self.voices.iter().zip(0..) {
            let at = |group, operator| opl::register_at((group, channel, operator));
            for (note, goes_on) in phrased(voice) {
                let Timbre { opl: patch, .. } = note.instrument;
                let is_additive = patch[10] & 1 != 0;
                let registers = OPERATOR_GROUPS.into_iter().flat_map(|it| [(it, 0), (it, 1)]);
                for ((group, operator), value) in registers.chain([(CONNECTION, 0)]).zip(patch) {
                    // The OPL's steps are 0.75 dB.
                    let softened = value & 0xC0 | ((value & 63) + note.softness * 8 / 3).min(63);
                    let is_heard = group == LEVEL && (operator == 1 || is_additive);
                    timed.push((
                        note.start,
                        (at(group, operator), if is_heard { softened } else { value }),
                    ));
                }
                let mut key = 0;
                for (time, hertz) in note.pitches() {
                    let low;
                    [low, key] = opl::pitch(hertz / OPL_STEP, 0);
                    timed.extend(
                        [(at(FREQUENCY, 0), low), (at(KEY, 0), key | KEY_ON)].map(|it| (time, it)),
                    );
                }
                timed.extend((!goes_on).then_some((note.end, (at(KEY, 0), key))));
            }
        }
        self.events(timed)
    }

    /// The first three voices that have tones get a channel each, and the first with drums the noise.
    /// An effect takes the last channels, which music misses least.
    pub fn for_sn76489(&self, role: Role) -> Vec<Event> {
        let (mut timed, mut noise) = (Timed::new(), Some(NOISE));
        let mut tones = if role == Role::Music { [0, 1, 2] } else { [2, 1, 0] }.into_iter();
        for voice in &self.voices {
            let has = |drums| voice.iter().any(|note| note.instrument.noise.is_some() == drums);
            let channels = [has(false).then(|| tones.next()), has(true).then(|| noise.take())];
            let mut struck = 0.0;
            for (note, goes_on) in phrased(voice) {
                let Timbre { decay, noise, .. } = note.instrument;
                let Some(channel) = channels[usize::from(noise.is_some())].flatten() else {
                    continue;
                };
                match noise {
                    Some(control) => timed.push((note.start, sn76489::noise(control))),
                    None => timed.extend(note.pitches().flat_map(|(time, hertz)| {
                        sn76489::tone(channel, sn76489::CLOCK / 32.0 / hertz).map(|it| (time, it))
                    })),
                }
                struck = if note.is_slurred { struck } else { note.start };
                for step in 0..decay.map_or(1, |_| note.steps().max(1)) {
                    let time = note.start + f64::from(step) * STEP;
                    let fall = decay.map_or(0, |decay| ((time - struck) / decay) as u8);
                    timed.push((time, sn76489::level(channel, note.softness.saturating_add(fall))));
                }
                timed.extend((!goes_on).then_some((note.end, sn76489::level(channel, SILENT))));
            }
        }
        self.events(timed)
    }

    /// Only the first voice plays. Its drums are left out of music, and in an effect they become a
    /// scatter of pitches.
    pub fn for_speaker(&self, role: Role) -> Vec<Event> {
        const SCATTER: [f64; 7] = [1.0, 0.55, 1.4, 0.7, 1.15, 0.45, 0.85];
        let mut waves = Vec::from_iter((self.voices[0][0].start > 0.0).then_some((0.0, 0)));
        let wave = |hertz: f64| (TIMER_HERTZ / hertz).round() as u16;
        for (note, goes_on) in phrased(&self.voices[0]) {
            match note.instrument.decay.filter(|_| note.instrument.noise.is_some()) {
                None => waves.extend(note.pitches().map(|(time, hertz)| (time, wave(hertz)))),
                Some(_) if role == Role::Music => waves.push((note.start, 0)),
                Some(decay) => {
                    let steps = note.steps().min((decay * f64::from(SILENT) / STEP) as u32).max(1);
                    let times =
                        (0..=steps).map(|it| (note.start + f64::from(it) * STEP).min(note.end));
                    let scatter = SCATTER.iter().cycle().map(|it| wave(note.hertz[0] * it));
                    waves.extend(times.zip(scatter.take(steps as usize).chain([0])));
                }
            }
            waves.extend((!goes_on).then_some((note.end, 0)));
        }
        let writes =
            |(time, wave): (f64, u16)| [(time, (0, wave as u8)), (time, (1, (wave >> 8) as u8))];
        self.events(waves.into_iter().flat_map(writes).collect())
    }

    fn events(&self, timed: Timed) -> Vec<Event> {
        let mut timed: Vec<_> = (self.loop_point.map(|time| (time, Event::Loop)).into_iter())
            .chain(timed.into_iter().map(|(time, it)| (time, Event::Write(it.0, it.1))))
            .map(|(time, event)| ((time * 1e6).round(), event))
            .collect();
        // In whole microseconds, so that rounding cannot put a note's start before another's end.
        timed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut events, mut now) = (Vec::new(), 0.0);
        for (time, event) in timed {
            events.extend((time > now).then_some(Event::Wait((time - now) / 1e6)));
            events.push(event);
            now = time;
        }
        events.push(Event::Wait((self.length - now / 1e6).max(0.0)));
        events
    }
}
