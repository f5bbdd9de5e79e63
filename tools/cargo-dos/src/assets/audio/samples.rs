//! Effects from WAV and OGG files: mono, at a rate and depth that suit the CPU.

use std::io::{Cursor, ErrorKind};

use anyhow::{Context, Result, anyhow, ensure};
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{
    Async, FixedAsync, Resampler, SincInterpolationParameters, SincInterpolationType,
    WindowFunction,
};
use symphonia::core::errors::Error;
use symphonia::core::formats::{TrackType, probe::Hint};
use symphonia::core::io::MediaSourceStream;

use crate::Cpu;

const LOWEST_RATE: u32 = 4000;
const HIGHEST_RATE: u32 = 48_000;
/// The rates that a file may have.
const FILE_RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;
const LONGEST_SECONDS: usize = 600;
const CUT_OFF: &str = "the file is cut off";

/// Levels from -1 to 1.
struct Recording {
    levels: Vec<f32>,
    rate: u32,
    /// Whether the file has no more than 8 bits for each sample.
    is_coarse: bool,
}

/// A clip as src/sound/blaster/effects.rs reads it. `rate` and `bits` are the asset's options.
pub fn clip(file: &[u8], rate: Option<u32>, bits: Option<u8>, cpu: Cpu) -> Result<Vec<u8>> {
    let is_legal = rate.is_none_or(|rate| (LOWEST_RATE..=HIGHEST_RATE).contains(&rate));
    ensure!(is_legal, "the `rate` of a sample must be from {LOWEST_RATE} to {HIGHEST_RATE}");
    ensure!(matches!(bits, None | Some(8 | 16)), "`bits` must be 8 or 16");
    let recording = decode(file)?;
    // The 8086 may have DMA play the clip as it is, which every card can do up to 22 kHz.
    let (usual, highest) =
        if cpu == Cpu::I8086 { (11_025, 22_050) } else { (22_050, HIGHEST_RATE) };
    let rate = rate.unwrap_or(recording.rate.clamp(LOWEST_RATE, usual)).min(highest);
    let is_wide = cpu != Cpu::I8086 && bits.map_or(!recording.is_coarse, |bits| bits == 16);
    let levels = recording.resampled(rate)?;

    let mut clip = [rate as u16, if is_wide { 16 } else { 8 }].map(u16::to_le_bytes).concat();
    // Interpolation leads from the last sample back to the first.
    for level in levels.iter().chain(levels.first()) {
        if is_wide {
            clip.extend(((level * 32768.0).round() as i16).to_le_bytes());
        } else {
            clip.push((level * 128.0).round() as i8 as u8 ^ 0x80);
        }
    }
    Ok(clip)
}

/// Takes the mean of the channels.
fn decode(file: &[u8]) -> Result<Recording> {
    let is_ogg = file.starts_with(b"OggS");
    ensure!(is_ogg || file.starts_with(b"RIFF"), "this is neither a WAV nor an OGG file");
    let source = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
    let probe = symphonia::default::get_probe();
    let mut reader = probe
        .probe(&Hint::new(), source, Default::default(), Default::default())
        .map_err(explain)?;
    let track = reader.default_track(TrackType::Audio).context("the file has no sound")?.clone();
    let format = track.codec_params.as_ref().and_then(|codec| codec.audio());
    let codecs = symphonia::default::get_codecs();
    let (format, mut decoder) = format
        .and_then(|it| Some((it, codecs.make_audio_decoder(it, &Default::default()).ok()?)))
        .context("its codec is not PCM, ADPCM, A-law, mu-law or Vorbis; save it as one of those")?;
    let rate = format.sample_rate.unwrap_or(0);
    ensure!(FILE_RATES.contains(&rate), "its rate of {rate} Hz is not from 1 to 384 kHz");

    let most_frames = LONGEST_SECONDS * rate as usize;
    let (mut levels, mut interleaved) = (Vec::new(), Vec::<f32>::new());
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id != track.id => continue,
            Ok(Some(packet)) => packet,
            Ok(None) => break,
            // A WAV that was written to a pipe does not know its length.
            Err(error) if !is_ogg && is_end_of_file(&error) => break,
            Err(error) => return Err(explain(error)),
        };
        let decoded = decoder.decode(&packet).map_err(explain)?;
        let channels = decoded.spec().channels().count().max(1);
        decoded.copy_to_vec_interleaved(&mut interleaved);
        let mean = |frame: &[f32]| frame.iter().sum::<f32>() / channels as f32;
        levels.extend(interleaved.chunks(channels).map(mean));
        ensure!(levels.len() <= most_frames, "it lasts over {LONGEST_SECONDS} seconds");
    }
    let promised = track.num_frames.filter(|frames| *frames <= most_frames as u64).unwrap_or(0);
    ensure!(levels.len() as u64 >= promised, if is_ogg { "the file is damaged" } else { CUT_OFF });
    ensure!(!levels.is_empty(), "the file has no samples");
    ensure!(levels.iter().all(|level| level.is_finite()), "it has samples that are not numbers");
    Ok(Recording { levels, rate, is_coarse: format.bits_per_sample == Some(8) })
}

fn is_end_of_file(error: &Error) -> bool {
    matches!(error, Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof)
}

fn explain(error: Error) -> anyhow::Error {
    match error {
        error if is_end_of_file(&error) => anyhow!(CUT_OFF),
        Error::ResetRequired => anyhow!("it has several recordings in a row; save it as one"),
        error => anyhow!("cannot decode it: {error}"),
    }
}

impl Recording {
    fn resampled(self, rate: u32) -> Result<Vec<f32>> {
        if rate == self.rate {
            return Ok(self.levels);
        }
        let length =
            (self.levels.len() as f64 * f64::from(rate) / f64::from(self.rate)).round().max(1.0);
        let (ratio, length) = (length / self.levels.len() as f64, length as usize);
        // The filter spans as many of the new samples, however many of the old ones that takes.
        let taps = ((32.0 / ratio.min(1.0)) as usize).next_multiple_of(8);
        let filter = SincInterpolationParameters::new(taps, WindowFunction::Blackman)
            .interpolation(SincInterpolationType::Nearest)
            .oversampling_factor(512);
        let mut resampler =
            Async::<f32>::new_sinc(ratio, 1.0, &filter, 1024, 1, FixedAsync::Input)?;
        // A sound that does not die away is likely to loop, so the filter should see its other end.
        let is_loop = self.levels.iter().rev().take(taps).any(|level| level.abs() > 0.01);
        let rounds = self.levels.repeat(if is_loop { 3 } else { 1 });
        let input = InterleavedSlice::new(&rounds, 1, rounds.len())?;
        let output = resampler.process_all(&input, rounds.len(), None)?.take_data();
        Ok(output.into_iter().skip(if is_loop { length } else { 0 }).take(length).collect())
    }
}
