//! A module in terms that all four formats share. Volumes and pans go from 0 to 64.

use xmrs::tracker::import::raw::PatternSlot;

pub const FULL: f64 = 64.0;
pub const MIDDLE: f64 = 32.0;
pub const KEYS: usize = 120;
/// The samples for which [`Sample::peaks`] has one entry.
pub const PEAK_SPAN: usize = 1024;

/// ProTracker's periods for its three octaves. They are not quite in equal temperament.
#[rustfmt::skip]
const PERIODS: [u16; 36] = [
    856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453,
    428, 404, 381, 360, 339, 320, 302, 285, 269, 254, 240, 226,
    214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113,
];
/// The period, in quarters of the Amiga's, at which a sample has its own rate.
const MIDDLE_PERIOD: f64 = 1712.0;
/// The usual rate of a sample's middle C on a PC, and on a European Amiga.
pub const PC_RATE: f64 = 8363.0;
pub const AMIGA_RATE: f64 = 8287.14;
/// With linear slides, a period counts 64ths of a semitone.
const OCTAVE: f64 = 768.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tracker {
    #[default]
    Mod,
    S3m,
    Xm,
    It,
}

#[derive(Default)]
pub struct Song {
    pub format: Tracker,
    pub orders: Vec<u8>,
    /// The order that follows the last.
    pub restart: usize,
    /// Each has rows, which have a cell for each channel or fewer.
    pub patterns: Vec<Vec<Vec<PatternSlot>>>,
    pub channels: Vec<Setup>,
    pub instruments: Vec<Instrument>,
    pub samples: Vec<Sample>,
    pub pace: Pace,
    pub has_linear_slides: bool,
    /// Whether slides stop at the ends of ProTracker's three octaves.
    pub has_amiga_limits: bool,
    /// Whether a MOD's effect F never sets the tempo, as in trackers that ran from the screen's rate.
    pub has_fixed_tempo: bool,
    /// Whether volume slides work on a row's first tick too, as in Scream Tracker 3.00.
    pub has_fast_slides: bool,
    /// Impulse Tracker's switches of these names.
    pub has_old_effects: bool,
    pub has_compatible_gxx: bool,
}

/// What holds for all channels.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    /// The ticks of a row.
    pub speed: u16,
    /// A tick lasts 2.5 seconds divided by this.
    pub tempo: u16,
    pub volume: f64,
}

/// How a channel starts.
#[derive(Clone, Copy)]
pub struct Setup {
    pub pan: f64,
    pub volume: f64,
    pub is_muted: bool,
}

impl Setup {
    pub fn at(pan: f64) -> Self {
        Self { pan, volume: FULL, is_muted: false }
    }
}

#[derive(Default)]
pub struct Sample {
    pub levels: Vec<i16>,
    /// The highest level of each [`PEAK_SPAN`], from 0 to 1.
    pub peaks: Vec<f64>,
    /// The samples in a second at middle C.
    pub rate: f64,
    /// The volume at which a note starts.
    pub volume: f64,
    /// How much every note is turned down, from 0 to 1.
    pub damping: f64,
    pub pan: Option<f64>,
    pub repeat: Option<Loop>,
    /// The loop that holds until the key is released.
    pub sustain: Option<Loop>,
    pub vibrato: Vibrato,
    pub is_adlib: bool,
}

impl Sample {
    pub fn loop_while(&self, is_sustained: bool) -> Option<Loop> {
        if is_sustained { self.sustain } else { self.repeat }
    }
}

#[derive(Clone, Copy)]
pub struct Loop {
    pub start: usize,
    pub end: usize,
    pub is_ping_pong: bool,
}

impl Loop {
    /// The samples of one round, there and back.
    pub fn round(self) -> usize {
        (self.end - self.start) << u8::from(self.is_ping_pong)
    }
}

/// The vibrato that every note of a sample has.
#[derive(Clone, Copy, Default)]
pub struct Vibrato {
    pub shape: Waveform,
    /// 256ths of a wave for each tick.
    pub speed: u8,
    /// In periods. It is negative for a wave that is upside down.
    pub depth: f64,
    /// The ticks until it has its full depth.
    pub sweep: f64,
}

#[derive(Clone, Copy, Default)]
pub enum Waveform {
    #[default]
    Sine,
    Ramp,
    Square,
    Random,
}

impl Waveform {
    pub fn numbered(number: u8) -> Self {
        [Self::Sine, Self::Ramp, Self::Square, Self::Random][usize::from(number & 3)]
    }

    /// The level from -1 to 1, at `phase` 256ths of the wave.
    pub fn at(self, phase: u8) -> f64 {
        match self {
            Self::Sine => (f64::from(phase) * std::f64::consts::TAU / 256.0).sin(),
            Self::Ramp => 1.0 - f64::from(phase) / 128.0,
            Self::Square => 1.0 - f64::from(phase >> 7) * 2.0,
            // A build must give the same bytes each time.
            Self::Random => f64::from(phase.wrapping_mul(167).rotate_left(3) as i8) / 128.0,
        }
    }
}

/// What can be done to a note that is sounding.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Cut,
    Continue,
    Release,
    Fade,
}

/// What two notes of an instrument must share for the later to end the earlier.
#[derive(Clone, Copy)]
pub enum Likeness {
    Key,
    Sample,
    Instrument,
}

#[derive(Default)]
pub struct Instrument {
    /// For each key, the key that sounds and its sample.
    pub keys: Vec<Option<(u8, usize)>>,
    /// The envelopes of volume, pan and pitch. The last two go from -32 to 32.
    pub envelopes: [Option<Envelope>; 3],
    /// The share of its volume that a fading note loses at each tick.
    pub fade: f64,
    /// How much every note is turned down, from 0 to 1.
    pub damping: f64,
    pub pan: Option<f64>,
    /// How far each key moves the pan, and the key that leaves it alone.
    pub pan_by_key: (f64, u8),
    pub at_new_note: Ending,
    pub at_duplicate: Option<(Likeness, Ending)>,
}

impl Instrument {
    /// One that has sample `index` for every key.
    pub fn of_sample(index: usize) -> Self {
        Self { keys: (0..KEYS as u8).map(|key| Some((key, index))).collect(), ..Self::default() }
    }
}

pub struct Envelope {
    /// Each tick and value. There is at least one.
    pub points: Vec<(u16, f64)>,
    /// The first and last ticks of each loop.
    pub repeat: Option<(u16, u16)>,
    pub sustain: Option<(u16, u16)>,
    /// Whether a new note goes on from where the last one was.
    pub carries: bool,
}

impl Envelope {
    pub fn at(&self, tick: u16) -> f64 {
        let next = self.points.iter().position(|point| point.0 > tick);
        match next {
            Some(0) => self.points[0].1,
            Some(next) => {
                let (from, to) = (self.points[next - 1], self.points[next]);
                from.1 + (to.1 - from.1) * f64::from(tick - from.0) / f64::from(to.0 - from.0)
            }
            None => self.last().1,
        }
    }

    pub fn last(&self) -> (u16, f64) {
        self.points[self.points.len() - 1]
    }
}

impl Song {
    /// The period of `key` for a sample with this `rate`. Slides add to it, and the less is the higher.
    pub fn period(&self, key: u8, rate: f64) -> f64 {
        let semitones = i32::from(key) - if self.format == Tracker::It { 60 } else { 48 };
        let ratio = match self.format {
            Tracker::Mod if (-12..24).contains(&semitones) => {
                428.0 / f64::from(PERIODS[(semitones + 12) as usize])
            }
            _ if self.format != Tracker::It && !self.has_linear_slides => {
                let period = f64::from(PERIODS[semitones.rem_euclid(12) as usize]);
                856.0 / period * 2_f64.powi(semitones.div_euclid(12))
            }
            _ => (f64::from(semitones) / 12.0).exp2(),
        };
        let hertz = rate * ratio;
        if self.has_linear_slides { -OCTAVE * hertz.log2() } else { self.clock() / hertz }
    }

    /// The samples that are played in a second at `period`.
    pub fn hertz(&self, period: f64) -> f64 {
        if self.has_linear_slides {
            (-period / OCTAVE).exp2()
        } else {
            self.clock() / period.max(1.0)
        }
    }

    /// The nearest period to `period` that a slide can reach.
    pub fn limit(&self, period: f64) -> f64 {
        match self.format {
            _ if self.has_linear_slides => period,
            _ if self.has_amiga_limits => period.clamp(113.0 * 4.0, 856.0 * 4.0),
            Tracker::S3m => period.max(64.0),
            _ => period.max(1.0),
        }
    }

    fn clock(&self) -> f64 {
        MIDDLE_PERIOD * if self.format == Tracker::Mod { AMIGA_RATE } else { PC_RATE }
    }
}
