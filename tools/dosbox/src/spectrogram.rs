//! Comparing two recordings by what they sound like, since their waves move with any change of code.

use crate::Sound;
use anyhow::{Context, Result, bail, ensure};
use std::{array, f32::consts::PI, ops::Range};

/// Frames for each spectrum, and from one spectrum to the next.
const WINDOW: usize = 2048;
const HOP: isize = 256;
/// The lowest bins hold the offset that the speaker's waves have.
const LOWEST_BIN: usize = 2;
/// A change of less than this, out of 65,536, is silence.
const QUIET: u16 = 128;
/// The energy of one spectrum of a wave that is just audible.
const QUIET_ENERGY: f32 =
    (QUIET as f32 * WINDOW as f32 / 4.0) * (QUIET as f32 * WINDOW as f32 / 4.0);
/// The milliseconds that are compared at a time, and by which each such part may be early or late.
const PART_MS: isize = 130;
const SLACK_MS: isize = 40;
/// The squared difference that a part may have, as a share of both sounds' energy. A wrong
/// semitone, or a level that is 4 dB off, is more.
const TOLERANCE: f32 = 0.08;

/// Checks that two recordings have the same pitches at the same levels on each side. Silence at the
/// start does not count, and any part may come up to 40 ms early or late.
///
/// # Errors
/// If they differ. The message says when.
pub fn compare_sounds(expected: &Sound, actual: &Sound) -> Result<()> {
    let (rate, actual_rate) = (expected.rate(), actual.rate());
    ensure!(rate == actual_rate, "the rate is {actual_rate} Hz instead of {rate} Hz");
    let (expected, actual) = match [expected, actual].map(Spectrogram::new) {
        [Some(expected), Some(actual)] => (expected, actual),
        [None, None] => return Ok(()),
        [Some(_), None] => bail!("there was only silence"),
        [None, Some(_)] => bail!("there was a sound instead of silence"),
    };
    let hops = |milliseconds: isize| (milliseconds * rate as isize / 1000 / HOP).max(1);
    let (part, slack) = (hops(PART_MS), hops(SLACK_MS));
    let end = expected.spectra.len().max(actual.spectra.len()) as isize;
    for start in (0..end).step_by(part as usize) {
        let is_in = |a: &Spectrogram, b| {
            (-slack..=slack).any(|shift| a.is_like(b, start..start + part, shift))
        };
        ensure!(
            is_in(&expected, &actual) && is_in(&actual, &expected),
            "the sounds differ about {} ms after their start",
            start * HOP * 1000 / rate as isize
        );
    }
    let [wanted, found] = [expected, actual].map(|sound| sound.spectra.len() as isize);
    let [wanted_ms, found_ms] = [wanted, found].map(|hops| hops * HOP * 1000 / rate as isize);
    ensure!((wanted - found).abs() <= part, "it lasts {found_ms} ms instead of {wanted_ms} ms");
    Ok(())
}

/// The correlation of two recordings' spectrograms, which is 1 if they differ only in level. Silence
/// at the start does not count. The shorter one is taken to go on in silence.
///
/// # Errors
/// If their rates differ, or either is silent.
pub fn correlate_sounds(expected: &Sound, actual: &Sound) -> Result<f64> {
    let (rate, actual_rate) = (expected.rate(), actual.rate());
    ensure!(rate == actual_rate, "the rate is {actual_rate} Hz instead of {rate} Hz");
    let expected = Spectrogram::new(expected).context("the expected sound is silence")?;
    let actual = Spectrogram::new(actual).context("there was only silence")?;
    let spectra = expected.spectra.len().max(actual.spectra.len());
    let [mut sum_a, mut sum_b, mut sum_aa, mut sum_bb, mut sum_ab] = [0.0; 5];
    for at in 0..spectra as isize {
        for (&a, &b) in expected.spectrum(at).iter().zip(actual.spectrum(at)) {
            let (a, b) = (f64::from(a), f64::from(b));
            (sum_a, sum_b) = (sum_a + a, sum_b + b);
            (sum_aa, sum_bb, sum_ab) = (sum_aa + a * a, sum_bb + b * b, sum_ab + a * b);
        }
    }
    let count = (spectra * expected.spectrum(0).len()) as f64;
    let spread = |sum: f64, squares: f64| (squares - sum * sum / count).sqrt();
    Ok((sum_ab - sum_a * sum_b / count) / (spread(sum_a, sum_aa) * spread(sum_b, sum_bb)))
}

/// The spectra of the audible part of a recording. Each has the left side's bins, then the right's.
struct Spectrogram {
    spectra: Vec<Vec<f32>>,
    /// The spectra that are known. The recording may have begun or ended in the middle of a sound.
    known: Range<isize>,
}

impl Spectrogram {
    /// Gives `None` for silence.
    fn new(sound: &Sound) -> Option<Self> {
        let frames = sound.frames();
        let differs =
            |a: &[i16; 2], b: &[i16; 2]| (0..2).any(|side| a[side].abs_diff(b[side]) > QUIET);
        let (first, last) = (frames.first()?, frames.last()?);
        let start = frames.iter().position(|frame| differs(frame, first))? as isize;
        let end = frames.iter().rposition(|frame| differs(frame, last))? as isize;
        let hann: [f32; WINDOW] =
            array::from_fn(|at| (PI * at as f32 / WINDOW as f32).sin().powi(2));
        let spectrum = |middle: isize| {
            let side = |side: usize| {
                let mut wave = array::from_fn(|at| {
                    let frame = (middle as usize + at).saturating_sub(WINDOW / 2);
                    f32::from(frames.get(frame).unwrap_or(last)[side]) * hann[at]
                });
                let bins = &microfft::real::rfft_2048(&mut wave)[LOWEST_BIN..];
                bins.iter().map(|bin| bin.norm_sqr().sqrt()).collect::<Vec<_>>()
            };
            [side(0), side(1)].concat()
        };
        let spectra: Vec<_> = (start..=end).step_by(HOP as usize).map(spectrum).collect();
        let edge = WINDOW as isize / 2 / HOP;
        let from = if start < HOP { edge } else { isize::MIN };
        let is_cut = frames.len() as isize - end < HOP;
        let to = if is_cut { spectra.len() as isize - edge } else { isize::MAX };
        Some(Self { spectra, known: from..to })
    }

    /// Whether the spectra of `part` are like those of `other` that come `shift` later.
    fn is_like(&self, other: &Self, part: Range<isize>, shift: isize) -> bool {
        let (mut difference, mut energy) = (0.0, 0.0);
        for at in part.filter(|at| self.known.contains(at) && other.known.contains(&(at + shift))) {
            energy += QUIET_ENERGY;
            for (a, b) in self.spectrum(at).iter().zip(other.spectrum(at + shift)) {
                difference += (a - b) * (a - b);
                energy += a * a + b * b;
            }
        }
        difference <= energy * TOLERANCE
    }

    fn spectrum(&self, at: isize) -> &[f32] {
        self.spectra.get(at as usize).map_or(&[0.0; WINDOW], Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each note is its pitch, its milliseconds, and its level on each side.
    fn tune(notes: &[(f32, usize, [f32; 2])]) -> Sound {
        let frames = notes.iter().flat_map(|&(hertz, milliseconds, levels)| {
            let wave = move |at| (2.0 * PI * hertz * at as f32 / 48_000.0).sin();
            (0..milliseconds * 48).map(move |at| levels.map(|level| (level * wave(at)) as i16))
        });
        Sound::new(frames.collect(), 48_000)
    }

    #[test]
    fn sounds_may_differ_in_timing_but_not_in_pitch_level_side_or_length() {
        let (level, rest) = ([8000.0, 2000.0], |milliseconds| (0.0, milliseconds, [0.0; 2]));
        let with = |second| tune(&[rest(20), (330.0, 200, level), second, rest(300)]);
        let expected = with((440.0, 150, level));
        let late = tune(&[rest(170), (330.0, 220, level), (440.0, 140, level), rest(50)]);
        compare_sounds(&expected, &late).unwrap();
        for second in [
            (466.0, 150, level),
            (440.0, 150, [4000.0, 1000.0]),
            (440.0, 150, [2000.0, 8000.0]),
            (440.0, 300, level),
            rest(150),
        ] {
            let error = compare_sounds(&expected, &with(second)).unwrap_err().to_string();
            assert!(error.contains("differ about"), "{second:?}: {error}");
        }
        assert!(compare_sounds(&expected, &tune(&[rest(500)])).is_err());
    }
}
