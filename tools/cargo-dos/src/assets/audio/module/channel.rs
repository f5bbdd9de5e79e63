//! One column of the patterns: it starts notes, and does to them what its commands say.

use xmrs::core::cell_note::CellNote;
use xmrs::tracker::import::raw::PatternSlot;

use super::commands::{Command, EffectMemory, Parameter, Swung, When};
use super::note::{Note, NoteControls, Progress, Sounding};
use super::song::{
    AMIGA_RATE, Ending, FULL, Instrument, Likeness, PC_RATE, Pace, Song, Tracker, Waveform,
};

/// The notes that go on in a channel beside its newest.
const MOST_PAST_NOTES: usize = 32;

/// The state of a vibrato, a tremolo or a panbrello.
#[derive(Clone, Copy, Default)]
struct Oscillator {
    shape: Waveform,
    phase: u8,
    ignores_notes: bool,
}

/// What a tick's commands add to the channel's settings, for that tick alone.
#[derive(Default)]
struct Passing {
    swings: [f64; 3],
    semitones: f64,
    is_silent: bool,
}

pub struct Channel<'a> {
    song: &'a Song,
    number: usize,
    memory: EffectMemory,
    cell: PatternSlot,
    pub commands: Vec<Command>,
    instrument: Option<&'a Instrument>,
    key: u8,
    note: Option<Note<'a>>,
    past_notes: Vec<Note<'a>>,
    serials: u32,
    period: f64,
    /// Where a tone portamento leads.
    target: Option<f64>,
    has_glissando: bool,
    volume: f64,
    channel_volume: f64,
    pan: f64,
    /// The pan of an IT's instrument or sample, which holds only for its own note.
    note_pan: Option<f64>,
    oscillators: [Oscillator; 3],
    tremor_ticks: u8,
    retrigger_ticks: u8,
}

impl<'a> Channel<'a> {
    pub fn new(song: &'a Song, number: usize) -> Self {
        Self {
            song,
            number,
            memory: EffectMemory::default(),
            cell: PatternSlot::default(),
            commands: Vec::new(),
            instrument: None,
            key: 0,
            note: None,
            past_notes: Vec::new(),
            serials: 0,
            period: 0.0,
            target: None,
            has_glissando: false,
            volume: 0.0,
            channel_volume: song.channels[number].volume,
            pan: song.channels[number].pan,
            note_pan: None,
            oscillators: Default::default(),
            tremor_ticks: 0,
            retrigger_ticks: 0,
        }
    }

    pub fn start_row(&mut self, row: &[PatternSlot]) {
        let cell = row.get(self.number);
        self.commands = cell.map_or(Vec::new(), |cell| self.memory.commands(self.song, cell));
        self.cell = cell.copied().unwrap_or_default();
    }

    /// Runs the row's commands for its tick number `tick`.
    pub fn run(&mut self, tick: u16, pace: &mut Pace) {
        let delay = self.find(|it| if let Command::Delay(ticks) = it { Some(ticks) } else { None });
        let is_start = tick == u16::from(delay.unwrap_or(0)) && tick < pace.speed;
        if is_start {
            self.strike(delay.is_some_and(|ticks| ticks > 0));
        }
        let mut passing = Passing::default();
        for index in 0..self.commands.len() {
            if is_start {
                self.begin(self.commands[index], pace);
            }
            // A row that is delayed has its first tick again in each round.
            self.go_on(self.commands[index], tick % pace.speed, pace, &mut passing);
        }
        let [period, volume, pan] = passing.swings;
        let volume = if passing.is_silent { 0.0 } else { (self.volume + volume).clamp(0.0, FULL) };
        if let Some(note) = &mut self.note {
            note.controls = NoteControls {
                period: self.period + period,
                semitones: passing.semitones,
                volume: volume * self.channel_volume / (FULL * FULL),
                pan: (self.note_pan.unwrap_or(self.pan) + pan).clamp(0.0, FULL),
            };
        }
    }

    /// Adds what the channel's notes do during a tick of `seconds`.
    pub fn sound(&mut self, seconds: f64, soundings: &mut Vec<Sounding>) {
        if self.song.channels[self.number].is_muted {
            return;
        }
        for note in self.note.iter_mut().chain(&mut self.past_notes) {
            soundings.extend(note.play(self.song, seconds, self.number, &mut self.serials));
        }
        self.past_notes.retain(|note| note.is_playing() && note.controls.volume > 0.0);
    }

    /// Whether the channel's note is an S3M's FM instrument.
    pub fn plays_adlib(&self) -> bool {
        self.note.as_ref().is_some_and(|note| self.song.samples[note.wave.sample].is_adlib)
    }

    fn find<T>(&self, pick: impl Fn(Command) -> Option<T>) -> Option<T> {
        self.commands.iter().find_map(|command| pick(*command))
    }

    fn is(&self, format: Tracker) -> bool {
        self.song.format == format
    }

    /// The key that sounds and the sample, for the last key and instrument that were named.
    fn look_up(&self) -> Option<(u8, usize)> {
        let found = *self.instrument?.keys.get(usize::from(self.key))?;
        found.filter(|(_, sample)| *sample < self.song.samples.len())
    }

    /// Acts on the cell's note and instrument.
    fn strike(&mut self, is_delayed: bool) {
        let (song, cell) = (self.song, self.cell);
        let former = self.instrument.map(std::ptr::from_ref);
        if let Some(number) = cell.instrument {
            self.instrument = song.instruments.get(number);
        }
        let is_playing = self.note.as_ref().is_some_and(Note::is_playing);
        let is_new = former != self.instrument.map(std::ptr::from_ref);
        let slides = self.commands.iter().any(|it| matches!(it, Command::TonePortamento(_)))
            && (is_playing || self.is(Tracker::Xm) || self.is(Tracker::Mod));
        match cell.note {
            CellNote::Play(key) => {
                self.key = key.value();
                if slides { self.aim() } else { self.start_note() }
            }
            CellNote::KeyOff if !self.is(Tracker::S3m) => self.release(),
            CellNote::KeyOff | CellNote::NoteCut => self.note = None,
            CellNote::NoteFade => self.end_note(Ending::Fade),
            // Each of these plays the last key again.
            CellNote::Empty if self.note.is_some() => match song.format {
                Tracker::Xm if is_delayed => self.start_note(),
                Tracker::It if cell.instrument.is_some() && (is_new || !is_playing) => {
                    self.start_note()
                }
                _ => {}
            },
            CellNote::Empty => {}
        }
        if cell.instrument.is_some() {
            self.take_defaults(slides);
        }
    }

    /// Does what an instrument's number does, with or without a note.
    fn take_defaults(&mut self, slides: bool) {
        let (song, named) = (self.song, self.look_up().map(|(_, sample)| sample));
        let playing = self.note.as_ref().map(|note| note.wave.sample);
        let Some(index) = (if self.is(Tracker::Xm) { playing } else { named }) else { return };
        let sample = &song.samples[index];
        self.volume = sample.volume;
        let Some(note) = &mut self.note else { return };
        match song.format {
            Tracker::Mod => {
                note.next_sample = named.filter(|_| named != playing);
                if note.next_sample.is_some() && !note.is_playing() {
                    note.jump_to(usize::MAX);
                }
            }
            Tracker::Xm => {
                self.pan = sample.pan.unwrap_or(self.pan);
                if !matches!(self.cell.note, CellNote::KeyOff) {
                    note.progress = Progress::default();
                    self.restart_oscillators();
                } else if note.instrument.envelopes[0].is_none() {
                    self.volume = 0.0;
                }
            }
            Tracker::It if slides && song.has_compatible_gxx => note.progress = Progress::default(),
            Tracker::It | Tracker::S3m => {}
        }
    }

    fn restart_oscillators(&mut self) {
        for oscillator in self.oscillators.iter_mut().filter(|it| !it.ignores_notes) {
            oscillator.phase = 0;
        }
        self.tremor_ticks = 0;
    }

    fn period_of(&self, key: u8, sample: usize) -> f64 {
        let rate = self.song.samples[sample].rate;
        let tuning = self.find(|it| if let Command::FineTune(by) = it { Some(by) } else { None });
        let rate = tuning.map_or(rate, |eighths| {
            let usual = if self.is(Tracker::Mod) { AMIGA_RATE } else { PC_RATE };
            usual * (f64::from(eighths) / 96.0).exp2()
        });
        self.song.period(key, rate)
    }

    /// Makes the key the target of a tone portamento.
    fn aim(&mut self) {
        let (Some(note), named) = (&self.note, self.look_up()) else { return };
        let (key, sample) = named.unwrap_or((self.key, note.wave.sample));
        let swaps =
            self.is(Tracker::It) && !self.song.has_compatible_gxx && sample != note.wave.sample;
        if swaps && let Some(instrument) = self.instrument {
            self.note = Some(Note::new(self.song, instrument, self.key, sample));
        }
        self.target = self.note.as_ref().map(|note| self.period_of(key, note.wave.sample));
    }

    fn start_note(&mut self) {
        let song = self.song;
        let (Some(instrument), Some((key, index))) = (self.instrument, self.look_up()) else {
            if !self.is(Tracker::It) {
                self.note = None;
            }
            return;
        };
        let (mut note, sample) =
            (Note::new(song, instrument, self.key, index), &song.samples[index]);
        if let Some(former) = self.note.take() {
            self.hand_over(former, &mut note);
        }
        let offset = self.find(|it| if let Command::Offset(by) = it { Some(by) } else { None });
        match (offset, song.format) {
            (Some(offset), Tracker::It) if offset >= sample.levels.len() => {}
            (Some(offset), Tracker::Xm) if offset >= sample.levels.len() => {
                note.end(song, Ending::Cut)
            }
            (Some(offset), _) => note.jump_to(offset),
            (None, _) => {}
        }
        (self.note, self.period, self.retrigger_ticks) =
            (Some(note), self.period_of(key, index), 0);
        match song.format {
            Tracker::It => {
                let (slope, middle) = instrument.pan_by_key;
                let shift = slope * (f64::from(self.key) - f64::from(middle));
                self.note_pan = Some(sample.pan.or(instrument.pan).unwrap_or(self.pan) + shift);
                (self.oscillators[Swung::Period as usize].phase, self.target) = (0, None);
            }
            Tracker::Mod | Tracker::S3m => self.restart_oscillators(),
            Tracker::Xm => {}
        }
    }

    /// Lets `note` take the place of `former`, which may go on beside it.
    fn hand_over(&mut self, mut former: Note<'a>, note: &mut Note<'a>) {
        let (song, instrument) = (self.song, note.instrument);
        // In an XM, only an instrument's number restarts the envelopes.
        if self.is(Tracker::Xm) && !matches!(self.cell.note, CellNote::Empty) {
            note.progress = former.progress;
        }
        for (which, envelope) in instrument.envelopes.iter().enumerate() {
            let carries = envelope.as_ref().is_some_and(|it| it.carries);
            if carries && former.is_playing() && std::ptr::eq(former.instrument, instrument) {
                note.progress.envelope_ticks[which] = former.progress.envelope_ticks[which];
            }
        }
        former.end(song, former.at_new_note);
        if self.past_notes.len() == MOST_PAST_NOTES {
            self.past_notes.remove(0);
        }
        self.past_notes.push(former);
        let Some((likeness, ending)) = instrument.at_duplicate else { return };
        for past in self.past_notes.iter_mut().filter(|it| std::ptr::eq(it.instrument, instrument))
        {
            let is_alike = match likeness {
                Likeness::Key => past.key == note.key,
                Likeness::Sample => past.wave.sample == note.wave.sample,
                Likeness::Instrument => true,
            };
            if is_alike {
                past.end(song, ending);
            }
        }
    }

    fn end_note(&mut self, ending: Ending) {
        if let Some(note) = &mut self.note {
            note.end(self.song, ending);
        }
    }

    fn release(&mut self) {
        self.end_note(Ending::Release);
        if self.is(Tracker::Xm)
            && self.note.as_ref().is_some_and(|it| it.instrument.envelopes[0].is_none())
        {
            self.volume = 0.0;
        }
    }

    fn change(&mut self, level: Parameter, pace: &mut Pace, change: impl Fn(f64) -> f64) {
        let value = match level {
            Parameter::Volume => &mut self.volume,
            Parameter::ChannelVolume => &mut self.channel_volume,
            Parameter::GlobalVolume => &mut pace.volume,
            Parameter::Pan => {
                self.pan = self.note_pan.take().unwrap_or(self.pan);
                &mut self.pan
            }
            Parameter::Period => return self.period = self.song.limit(change(self.period)),
        };
        *value = change(*value).clamp(0.0, FULL);
    }

    /// Does what `command` does once, when the row's note starts.
    fn begin(&mut self, command: Command, pace: &mut Pace) {
        match (command, &mut self.note) {
            (Command::Set(level, value), _) => self.change(level, pace, |_| value),
            (Command::Glissando(is_on), _) => self.has_glissando = is_on,
            (Command::SwingShape(swung, number), _) => {
                let oscillator = &mut self.oscillators[swung as usize];
                (oscillator.shape, oscillator.ignores_notes) =
                    (Waveform::numbered(number), number & 4 != 0);
            }
            (Command::EndPastNotes(ending), _) => {
                self.past_notes.iter_mut().for_each(|note| note.end(self.song, ending));
            }
            (Command::AtNewNote(ending), Some(note)) => note.at_new_note = ending,
            (Command::EnvelopeTick(tick), Some(note)) => {
                note.progress.envelope_ticks = [tick.into(); 3]
            }
            (Command::EnvelopeSwitch(which, is_on), Some(note)) => {
                note.progress.is_envelope_paused[which] = !is_on;
            }
            _ => {}
        }
    }

    /// Does what `command` does at `tick`.
    fn go_on(&mut self, command: Command, tick: u16, pace: &mut Pace, passing: &mut Passing) {
        let has_key = matches!(self.cell.note, CellNote::Play(_));
        match command {
            Command::Slide(level, by, when)
                if when == When::Always || (when == When::First) == (tick == 0) =>
            {
                self.change(level, pace, |value| value + by);
            }
            Command::TonePortamento(speed) => {
                let Some(target) = self.target else { return };
                if tick > 0 {
                    self.period += (target - self.period).clamp(-speed, speed);
                }
                if self.has_glissando {
                    let away =
                        12.0 * (self.song.hertz(target) / self.song.hertz(self.period)).log2();
                    passing.semitones = away - away.round();
                }
            }
            Command::Arpeggio(second, third) => {
                // FastTracker counts a row's ticks down.
                let count = if self.is(Tracker::Xm) && tick > 0 { pace.speed - tick } else { tick };
                passing.semitones = [0, second, third][usize::from(count % 3)].into();
            }
            Command::Swing(swung, speed, depth) => {
                passing.swings[swung as usize] = self.swing(swung, speed, tick) * depth;
            }
            Command::Tremor(on, off) => {
                if tick > 0 || !self.is(Tracker::Xm) {
                    self.tremor_ticks = self.tremor_ticks % (on + off) + 1;
                }
                passing.is_silent = self.tremor_ticks > on;
            }
            Command::Restart(ticks)
                if tick.is_multiple_of(ticks.into()) && (tick > 0 || self.is(Tracker::Mod)) =>
            {
                self.retrigger(0);
            }
            Command::Retrigger(ticks, change) if ticks > 0 => {
                // FastTracker is a tick early after an instrument's number.
                if tick == 0 && self.is(Tracker::Xm) && self.cell.instrument.is_some() {
                    self.retrigger_ticks = 1;
                }
                if self.retrigger_ticks >= ticks && (tick > 0 || !has_key) {
                    self.retrigger(change);
                }
                self.retrigger_ticks += 1;
            }
            Command::CutAt(at) if tick == u16::from(at) => match self.song.format {
                Tracker::It => self.end_note(Ending::Cut),
                _ => self.volume = 0.0,
            },
            Command::ReleaseAt(at) if tick == u16::from(at) => self.release(),
            _ => {}
        }
    }

    /// The level of an oscillator, from -1 to 1. It then moves on.
    fn swing(&mut self, swung: Swung, speed: u8, tick: u16) -> f64 {
        let (format, oscillator) = (self.song.format, &mut self.oscillators[swung as usize]);
        let is_steady = format == Tracker::It && !self.song.has_old_effects;
        let before = oscillator.phase;
        if tick > 0 || is_steady || matches!(swung, Swung::Pan) {
            oscillator.phase = before.wrapping_add(speed);
        }
        let phase = if format == Tracker::It && matches!(swung, Swung::Period) {
            oscillator.phase
        } else {
            before
        };
        match (format, oscillator.shape) {
            (Tracker::Mod, _) if tick == 0 => 0.0,
            (Tracker::It, Waveform::Square) => Waveform::Square.at(phase).max(0.0),
            (Tracker::It, shape) => shape.at(phase),
            // The older trackers' ramp starts in the middle, and FastTracker's rises.
            (Tracker::Xm, Waveform::Ramp) => -Waveform::Ramp.at(phase ^ 0x80),
            (_, Waveform::Ramp) => Waveform::Ramp.at(phase ^ 0x80),
            (_, shape) => shape.at(phase),
        }
    }

    fn retrigger(&mut self, change: u8) {
        self.retrigger_ticks = 0;
        let volume = match change {
            1..=5 => self.volume - f64::from(1 << (change - 1)),
            6 => self.volume * 2.0 / 3.0,
            7 => self.volume / 2.0,
            9..=13 => self.volume + f64::from(1 << (change - 9)),
            14 => self.volume * 1.5,
            15 => self.volume * 2.0,
            _ => self.volume,
        };
        self.volume = volume.clamp(0.0, FULL);
        // Impulse Tracker does not bring back a sample that has ended.
        let revives = !self.is(Tracker::It);
        if let Some(note) = self.note.as_mut().filter(|note| revives || note.is_playing()) {
            note.jump_to(0);
        }
    }
}
