//! One note of an instrument: its place in the sample, its envelopes and its fade.

use super::song::{Ending, Envelope, FULL, Instrument, MIDDLE, PEAK_SPAN, Sample, Song, Tracker};

const VOLUME: usize = 0;

/// A sample with one of its loops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Wave {
    pub sample: usize,
    pub is_sustained: bool,
}

/// What a note does during one tick.
#[derive(Clone, Copy)]
pub struct Sounding {
    pub channel: usize,
    /// It tells a channel's notes apart, and is new whenever the place jumps.
    pub serial: u32,
    pub wave: Wave,
    /// The next sample. The way back through a ping-pong loop counts on from the loop's end.
    pub place: usize,
    pub hertz: f64,
    /// The left and right volumes, from 0 to 1.
    pub gains: [f64; 2],
    /// About the highest level that the sample has here, from 0 to 1.
    pub peak: f64,
}

/// What a channel asks of its note. A note that the channel has left keeps the last of these.
#[derive(Clone, Copy, Default)]
pub struct NoteControls {
    pub period: f64,
    pub semitones: f64,
    /// From 0 to 1.
    pub volume: f64,
    pub pan: f64,
}

/// How far a note has come through what its instrument does by itself.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub envelope_ticks: [u16; 3],
    pub is_envelope_paused: [bool; 3],
    is_released: bool,
    is_fading: bool,
    faded: f64,
    age: u32,
}

#[derive(Clone)]
pub struct Note<'a> {
    pub instrument: &'a Instrument,
    pub key: u8,
    pub wave: Wave,
    /// The sample that takes over at this one's end, as it does on an Amiga.
    pub next_sample: Option<usize>,
    pub controls: NoteControls,
    pub progress: Progress,
    pub at_new_note: Ending,
    /// It is `None` once the note has stopped.
    place: Option<f64>,
    /// It is `None` until the note has sounded from its present place.
    serial: Option<u32>,
}

impl<'a> Note<'a> {
    pub fn new(song: &Song, instrument: &'a Instrument, key: u8, sample: usize) -> Self {
        Self {
            instrument,
            key,
            wave: Wave { sample, is_sustained: song.samples[sample].sustain.is_some() },
            next_sample: None,
            controls: NoteControls::default(),
            progress: Progress::default(),
            at_new_note: instrument.at_new_note,
            place: Some(0.0),
            serial: None,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.place.is_some()
    }

    pub fn jump_to(&mut self, place: usize) {
        (self.place, self.serial) = (Some(place as f64), None);
    }

    pub fn end(&mut self, song: &Song, ending: Ending) {
        match ending {
            Ending::Cut => self.place = None,
            Ending::Continue => {}
            Ending::Fade => self.progress.is_fading = true,
            Ending::Release => {
                // In an IT, an envelope that comes to an end starts the fade there.
                let envelope = self.instrument.envelopes[VOLUME].as_ref();
                let waits = envelope.is_some_and(|it| it.repeat.is_none());
                self.progress.is_fading |= !(waits && song.format == Tracker::It);
                self.progress.is_released = true;
                self.leave_sustain_loop(&song.samples[self.wave.sample]);
            }
        }
    }

    fn leave_sustain_loop(&mut self, sample: &Sample) {
        let sustain = sample.sustain.filter(|_| self.wave.is_sustained);
        if let (Some(sustain), Some(place)) = (sustain, self.place) {
            self.wave.is_sustained = false;
            self.jump_to((place as usize).min((2 * sustain.end).saturating_sub(place as usize)));
        }
    }

    /// Plays a tick of `seconds`. `serials` is the last serial number that `channel` gave out.
    pub fn play(
        &mut self,
        song: &Song,
        seconds: f64,
        channel: usize,
        serials: &mut u32,
    ) -> Option<Sounding> {
        self.wrap(song);
        let [volume, pan, pitch] = [0, 1, 2].map(|which| self.follow_envelope(song, which));
        let (sample, progress) = (&song.samples[self.wave.sample], &mut self.progress);
        if progress.is_fading {
            progress.faded = (progress.faded + self.instrument.fade).min(1.0);
        }
        // FastTracker can bring a note back from silence, with its instrument's number.
        if progress.faded == 1.0 && song.format == Tracker::It {
            self.place = None;
        }
        let place = self.place?;
        progress.age += 1;

        let NoteControls { mut period, mut semitones, .. } = self.controls;
        let vibrato = sample.vibrato;
        let phase = vibrato.speed.wrapping_mul(progress.age as u8);
        let depth = vibrato.depth * (f64::from(progress.age) / vibrato.sweep.max(1.0)).min(1.0);
        match song.format {
            Tracker::It => semitones += vibrato.shape.at(phase) * depth / 64.0,
            _ => period -= vibrato.shape.at(phase) * depth,
        }
        let hertz = song.hertz(period) * ((semitones + pitch.unwrap_or(0.0) / 2.0) / 12.0).exp2();
        let hertz = hertz.clamp(32.0, 2e6);

        let volume = self.controls.volume * volume.map_or(1.0, |it| it.max(0.0) / FULL);
        let volume = volume
            * (1.0 - progress.faded)
            * (1.0 - sample.damping)
            * (1.0 - self.instrument.damping);
        let room = MIDDLE - (self.controls.pan - MIDDLE).abs();
        let right =
            ((self.controls.pan + pan.unwrap_or(0.0) / MIDDLE * room) / FULL).clamp(0.0, 1.0);
        // FastTracker keeps the power the same from side to side.
        let gain =
            |share: f64| volume * if song.format == Tracker::Xm { share.sqrt() } else { share };

        self.place = Some(place + hertz * seconds);
        let serial = *self.serial.get_or_insert_with(|| {
            *serials += 1;
            *serials
        });
        let place = place as usize;
        let peak = sample.peaks.get(place / PEAK_SPAN).or(sample.peaks.last());
        let (gains, peak) = ([gain(1.0 - right), gain(right)], *peak?);
        Some(Sounding { channel, serial, wave: self.wave, place, hertz, gains, peak })
    }

    /// Takes a place beyond the sample's end round its loop, or stops the note.
    fn wrap(&mut self, song: &Song) {
        let (Some(place), sample) = (self.place, &song.samples[self.wave.sample]) else { return };
        let repeat = sample.loop_while(self.wave.is_sustained);
        if place < repeat.map_or(sample.levels.len(), |it| it.start + it.round()) as f64 {
            return;
        }
        if let Some(next) = self.next_sample.take() {
            (self.wave.sample, self.serial) = (next, None);
            self.place = song.samples[next].repeat.map(|it| it.start as f64);
        } else {
            self.place =
                repeat.map(|it| it.start as f64 + (place - it.start as f64) % it.round() as f64);
        }
    }

    /// The value that an envelope has now. It then moves on by a tick.
    fn follow_envelope(&mut self, song: &Song, which: usize) -> Option<f64> {
        let envelope = self.instrument.envelopes[which].as_ref()?;
        let progress = &mut self.progress;
        let tick = progress.envelope_ticks[which];
        if !progress.is_envelope_paused[which] {
            let next = next_tick(envelope, tick, progress.is_released, song.format);
            progress.envelope_ticks[which] = next;
            let (end, value) = envelope.last();
            if song.format == Tracker::It && which == VOLUME && tick > end {
                progress.is_fading = true;
                progress.faded = if value == 0.0 { 1.0 } else { progress.faded };
            }
        }
        Some(envelope.at(tick))
    }
}

fn next_tick(envelope: &Envelope, tick: u16, is_released: bool, format: Tracker) -> u16 {
    let (next, sustain) = (tick.saturating_add(1), envelope.sustain.filter(|_| !is_released));
    if format == Tracker::It {
        return sustain.or(envelope.repeat).filter(|it| next > it.1).map_or(next, |it| it.0);
    }
    // FastTracker leaves out a loop's last tick, and a release ends a loop that ends at the sustain.
    let is_left = |end| is_released && envelope.sustain.is_some_and(|it| it.1 == end);
    match envelope.repeat {
        _ if sustain.is_some_and(|it| it.1 == tick) => tick,
        Some((start, end)) if next == end && !is_left(end) => start,
        Some((start, end)) if tick == end && start == end && !is_left(end) => start,
        _ => next,
    }
}
