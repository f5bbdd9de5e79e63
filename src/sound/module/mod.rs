//! Driving the mixer's voices through a tracker module. cargo-dos has run the module's effects, so
//! this only follows events. It knows no hardware. docs/modules.md describes the format.

mod track;

use super::mixer::{HAS_16_BITS, MUSIC_VOICES, Voice};
use crate::sys::FarPtr;
use track::{PAN, PITCH, Track, VOLUME, WAVE};

/// The bit of a wave's place that says that it has 16 bits.
const IS_16_BIT: u32 = 1 << 31;
/// A tick lasts this long, divided by the tempo.
const TICK_MILLIS: u16 = 2500;

/// A row of a tracker module, numbered from 0 as trackers show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModuleRow {
    /// The place in the module's list of patterns.
    pub order: u16,
    /// The row of that pattern.
    pub row: u16,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct ModuleHeader {
    first_ticks: u32,
    repeat_ticks: u32,
    loop_millis: u32,
    waves: u32,
    tracks: u16,
    gain: u16,
}

/// A module that is being played.
#[derive(Debug)]
pub struct Replay {
    /// It is `None` once the piece has ended.
    piece: Option<FarPtr>,
    header: ModuleHeader,
    is_looping: bool,
    /// The conductor, whose fields hold the tempo, the row and the order, and then the voices.
    tracks: [Track; 1 + MUSIC_VOICES],
    ticks_left: u32,
    /// When the present tick started, and when the next will.
    millis: u32,
    next_millis: u32,
    /// What dividing by the tempo has left over.
    spare_millis: u16,
    spare_frames: u16,
    /// The output's rate and the piece's gain that the voices were set for.
    rate: u16,
    gain: u16,
    /// 2 to the 28th, divided by `rate`.
    per_frame: u16,
}

impl Replay {
    /// One that plays nothing.
    pub const IDLE: Self = Self {
        piece: None,
        header: ModuleHeader {
            first_ticks: 0,
            repeat_ticks: 0,
            loop_millis: 0,
            waves: 0,
            tracks: 0,
            gain: 0,
        },
        is_looping: false,
        tracks: [Track::IDLE; 1 + MUSIC_VOICES],
        ticks_left: 0,
        millis: 0,
        next_millis: 0,
        spare_millis: 0,
        spare_frames: 0,
        rate: 0,
        gain: 0,
        per_frame: 0,
    };

    /// Goes to the beginning of `piece`.
    ///
    /// # Safety
    /// The piece must be what cargo-dos made for this CPU, at an even address. It must stay in locked
    /// memory until [`stop`](Self::stop) has been called with the voices that played it.
    pub unsafe fn start(&mut self, piece: FarPtr, is_looping: bool) {
        // SAFETY: a piece starts with its header.
        self.header = unsafe { piece.read() };
        (self.piece, self.is_looping) = (Some(piece), is_looping);
        self.tracks.fill(Track::IDLE);
        self.start_pass(piece, false);
    }

    /// Ends the piece, and silences `voices`.
    pub fn stop(&mut self, voices: &mut [Voice]) {
        self.piece = None;
        voices.fill(Voice::IDLE);
    }

    /// The milliseconds from the piece's beginning, or `None` once it has ended.
    pub fn millis(&self) -> Option<u32> {
        self.piece.map(|_| self.millis)
    }

    /// The row that is being played, or `None` once the piece has ended.
    pub fn row(&self) -> Option<ModuleRow> {
        let Track { pitch: row, volume, pan, .. } = self.tracks[0];
        self.piece.map(|_| ModuleRow { order: u16::from_le_bytes([volume, pan]), row })
    }

    /// Sets `voices` for the next tick, at `volume` and for an output of `rate` frames a second.
    /// Returns the frames of that tick.
    pub fn tick(&mut self, voices: &mut [Voice], rate: u16, volume: u8) -> u16 {
        if self.ticks_left == 0 {
            match self.piece.filter(|_| self.is_looping) {
                Some(piece) => self.start_pass(piece, true),
                None => self.stop(voices),
            }
        }
        let Some(piece) = self.piece else { return rate };
        self.ticks_left -= 1;
        let stale = self.adapt(rate, volume);
        let count = usize::from(self.header.tracks);
        for (index, track) in self.tracks.iter_mut().enumerate().take(count) {
            // SAFETY: the piece is in memory, and each of its tracks has every tick of the pass.
            let changed = unsafe { track.tick(piece) } | stale;
            let Some(voice) = voices.get_mut(index.wrapping_sub(1)) else { continue };
            if changed & WAVE != 0 {
                let entry = piece.offset(self.header.waves + 12 * u32::from(track.wave));
                // SAFETY: events name only waves that the table has.
                let [place, end, loop_length] = unsafe { entry.read::<[u32; 3]>() };
                voice.samples = piece.offset(place & !IS_16_BIT);
                voice.is_16_bit = HAS_16_BITS && place & IS_16_BIT != 0;
                (voice.at, voice.fraction) = (track.place, 0);
                (voice.end, voice.loop_length) = (end, loop_length);
            }
            if changed & PITCH != 0 {
                let (octave, fraction) = (track.pitch >> 12, track.pitch & 0xFFF | 0x1000);
                voice.step = (u32::from(fraction) * u32::from(self.per_frame)) >> (19 - octave);
            }
            if changed & (VOLUME | PAN) != 0 {
                let level = scale(track.volume.into(), self.gain);
                voice.gains = [scale(level, (!track.pan).into()), scale(level, track.pan.into())];
            }
        }
        self.keep_time(rate)
    }

    fn start_pass(&mut self, piece: FarPtr, is_repeat: bool) {
        let ModuleHeader { first_ticks, repeat_ticks, loop_millis, tracks, .. } = self.header;
        (self.ticks_left, self.millis) =
            if is_repeat { (repeat_ticks, loop_millis) } else { (first_ticks, 0) };
        (self.next_millis, self.spare_millis) = (self.millis, 0);
        let mut entry =
            piece.offset(size_of::<ModuleHeader>() as u32 + if is_repeat { 4 } else { 0 });
        for track in self.tracks.iter_mut().take(tracks.into()) {
            // SAFETY: after the header, each track has the places of its two passes.
            track.go_to(unsafe { entry.read() });
            entry = entry.offset(8);
        }
    }

    /// Takes on a new rate or volume, and returns the bits of the fields that this bears on.
    fn adapt(&mut self, rate: u16, volume: u8) -> u8 {
        let gain = if volume == u8::MAX {
            self.header.gain
        } else {
            scale(volume.into(), self.header.gain)
        };
        let mut stale = if core::mem::replace(&mut self.gain, gain) == gain { 0 } else { VOLUME };
        if core::mem::replace(&mut self.rate, rate) != rate {
            self.per_frame = ((1 << 28) / u32::from(rate)) as u16;
            stale |= PITCH;
        }
        stale
    }

    /// Returns the frames of the present tick.
    fn keep_time(&mut self, rate: u16) -> u16 {
        let tempo = self.tracks[0].wave.max(1);
        let millis = TICK_MILLIS + self.spare_millis;
        self.millis = self.next_millis;
        self.next_millis += u32::from(millis / tempo);
        self.spare_millis = millis % tempo;
        let frames = u32::from(rate) * 5 / 2 + u32::from(self.spare_frames);
        self.spare_frames = (frames % u32::from(tempo)) as u16;
        (frames / u32::from(tempo)) as u16
    }
}

/// `level`, which is under 256, times `share` 256ths.
fn scale(level: u16, share: u16) -> u16 {
    (level * share + 128) >> 8
}
