//! Reading the four formats. xmrs unpacks the patterns and the samples. The settings are read here,
//! since its own model of a module drops some, and since it takes a cut-off file for a whole one.

mod amiga;
mod it;
mod s3m;
mod xm;

use anyhow::{Context, Result, anyhow};
use xmrs::tracker::import::bin_reader::ImportError;
use xmrs::tracker::import::raw::{RawModule, RawPcm};

use super::song::{Envelope, Loop, PEAK_SPAN, Song, Tracker};

const CUT_OFF: &str = "the file is cut off";
/// The rows of a pattern that the file leaves out, and of each one of an S3M.
pub const USUAL_ROWS: usize = 64;

/// Goes by the contents, since modules often have another format's extension.
pub fn song(file: &[u8]) -> Result<Song> {
    let mut song = if file.starts_with(b"IMPM") {
        it::read(file)?
    } else if file.starts_with(b"Extended Module") {
        xm::read(file)?
    } else if file.get(44..48) == Some(b"SCRM") {
        s3m::read(file)?
    } else {
        amiga::read(file)?
    };
    for sample in &mut song.samples {
        for found in [&mut sample.repeat, &mut sample.sustain] {
            let within = found.map(|it| Loop { end: it.end.min(sample.levels.len()), ..it });
            *found = within.filter(|it| it.start < it.end);
        }
        let peak = |span: &[i16]| span.iter().map(|level| level.unsigned_abs()).max().unwrap_or(0);
        let peaks = sample.levels.chunks(PEAK_SPAN).map(peak);
        sample.peaks = peaks.map(|peak| f64::from(peak) / 32768.0).collect();
    }
    song.pace.speed = if song.pace.speed == 0 { 6 } else { song.pace.speed };
    song.pace.tempo = if song.pace.tempo < 32 { 125 } else { song.pace.tempo.min(1000) };
    Ok(song)
}

fn part(file: &[u8], start: usize, length: usize) -> Result<&[u8]> {
    file.get(start..).and_then(|rest| rest.get(..length)).context(CUT_OFF)
}

fn word(bytes: &[u8], at: usize) -> usize {
    usize::from(bytes[at]) | usize::from(bytes[at + 1]) << 8
}

fn long(bytes: &[u8], at: usize) -> usize {
    word(bytes, at) | word(bytes, at + 2) << 16
}

/// A volume or a pan.
fn up_to_64(byte: u8) -> f64 {
    byte.min(64).into()
}

fn explain(error: ImportError) -> anyhow::Error {
    match error {
        ImportError::UnexpectedEof => anyhow!(CUT_OFF),
        error => anyhow!("the module is damaged: {error}"),
    }
}

/// The loop from `start` to `end`, if it is on.
fn sample_loop(is_on: bool, start: usize, end: usize, is_ping_pong: bool) -> Option<Loop> {
    is_on.then_some(Loop { start, end, is_ping_pong })
}

/// An envelope, if it has points. Each loop is whether it is on, and its first and last points.
fn envelope(
    points: Vec<(u16, f64)>,
    loops: [(bool, u8, u8); 2],
    carries: bool,
) -> Option<Envelope> {
    let tick = |point: u8| points.get(usize::from(point)).map(|point| point.0);
    let [repeat, sustain] =
        loops.map(|(is_on, first, last)| tick(first).zip(tick(last)).filter(|_| is_on));
    (!points.is_empty()).then_some(Envelope { points, repeat, sustain, carries })
}

impl Song {
    fn take_patterns(&mut self, raw: &dyn RawModule) {
        for index in 0..raw.raw_pattern_count() {
            let mut rows = raw.raw_pattern(index).unwrap_or_default().to_vec();
            if self.format == Tracker::S3m || rows.first().is_none_or(Vec::is_empty) {
                rows.resize(USUAL_ROWS, Vec::new());
            }
            self.patterns.push(rows);
        }
    }

    /// Takes the mean of a stereo sample's sides.
    fn take_levels(&mut self, raw: &dyn RawModule) {
        for (index, sample) in self.samples.iter_mut().enumerate() {
            sample.levels = match raw.raw_sample(index).map_or(RawPcm::Empty, |it| it.pcm) {
                RawPcm::Mono8(levels) => levels.iter().map(|it| i16::from(*it) << 8).collect(),
                RawPcm::Mono16(levels) => levels.into(),
                RawPcm::Stereo8(levels) => levels
                    .as_chunks()
                    .0
                    .iter()
                    .map(|[a, b]| (i16::from(*a) + i16::from(*b)) << 7)
                    .collect(),
                RawPcm::Stereo16(levels) => {
                    levels.as_chunks().0.iter().map(|[a, b]| a.midpoint(*b)).collect()
                }
                RawPcm::Empty | RawPcm::StereoFloat(_) => Vec::new(),
            };
        }
    }
}
