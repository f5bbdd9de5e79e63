//! A recording, and the tones in it.

use anyhow::{Context, Result, ensure};
use std::path::Path;

/// A swing of less than this, out of 65,536, is not heard.
const QUIET: i32 = 1000;
/// A wave that lasts longer than this, in milliseconds, is a silence.
const LONGEST_WAVE: f64 = 12.0;

/// A recording in stereo.
#[derive(Clone, Debug)]
pub struct Sound {
    frames: Vec<[i16; 2]>,
    rate: u32,
}

/// A stretch of one pitch.
#[derive(Clone, Copy, Debug)]
pub struct Tone {
    /// The tone's frequency.
    pub hertz: f64,
    /// Milliseconds from the start of the recording to the start of the tone.
    pub start: f64,
    /// Milliseconds that the tone lasts, to within two waves.
    pub length: f64,
}

impl Sound {
    /// A recording of `frames`, each with its left sample first, at `rate` frames a second.
    pub fn new(frames: Vec<[i16; 2]>, rate: u32) -> Self {
        Self { frames, rate }
    }

    /// Reads a 16-bit stereo WAV file, as the emulator writes them.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let mut wav = hound::WavReader::open(path)?;
            ensure!(wav.spec().channels == 2, "it is not in stereo");
            let samples: Vec<i16> = wav.samples().collect::<Result<_, _>>()?;
            Ok(Self::new(samples.as_chunks().0.into(), wav.spec().sample_rate))
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// The left and the right sample of each frame.
    pub fn frames(&self) -> &[[i16; 2]] {
        &self.frames
    }

    /// The frames in a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    fn frames_per_ms(&self) -> f64 {
        f64::from(self.rate) / 1000.0
    }

    /// The length of the recording.
    pub fn milliseconds(&self) -> f64 {
        self.frames.len() as f64 / self.frames_per_ms()
    }

    /// The tones of one voice on the left between 100 and 2,000 Hz, where neighbours differ by over 10%.
    pub fn tones(&self) -> Vec<Tone> {
        let rises = self.rises();
        let waves: Vec<_> = rises.windows(2).map(|pair| (pair[0], pair[1] - pair[0])).collect();
        waves
            .chunk_by(|a, b| (a.1 / b.1 - 1.0).abs() < 0.1)
            .filter(|run| run.len() >= 4 && run[0].1 < LONGEST_WAVE)
            .map(|run| {
                let length: f64 = run.iter().map(|wave| wave.1).sum();
                Tone { hertz: 1000.0 * run.len() as f64 / length, start: run[0].0, length }
            })
            .collect()
    }

    /// When each upward swing passes the middle of the range around it. The speaker's waves do
    /// not centre on zero.
    fn rises(&self) -> Vec<f64> {
        let block = (self.frames_per_ms() * LONGEST_WAVE / 2.0) as usize;
        let (mut rises, mut is_high) = (Vec::new(), true);
        for (number, frames) in self.frames.chunks(block).enumerate() {
            let start = number * block;
            let around = self.frames.iter().skip(start.saturating_sub(block)).take(3 * block);
            let (least, most) = around.fold((i32::MAX, i32::MIN), |(least, most), [sample, _]| {
                (least.min((*sample).into()), most.max((*sample).into()))
            });
            let (middle, margin) = ((least + most) / 2, (most - least).max(2 * QUIET) / 4);
            for (at, [sample, _]) in (start..).zip(frames) {
                let level = i32::from(*sample) - middle;
                if level > margin && !is_high {
                    rises.push(at as f64 / self.frames_per_ms());
                }
                is_high = level > if is_high { -margin } else { margin };
            }
        }
        rises
    }
}
