//! S3M files, of Scream Tracker 3.

use anyhow::{Result, ensure};
use xmrs::tracker::import::s3m::s3m_module::S3mModule;

use super::super::song::{FULL, Instrument, MIDDLE, PC_RATE, Pace, Sample, Setup, Song, Tracker};
use super::{explain, long, part, sample_loop, up_to_64, word};

const HEADER_BYTES: usize = 96;
const SAMPLE_BYTES: usize = 80;
const CHANNELS: usize = 32;
/// The header's last byte has this value if a table of pans follows the lists.
const HAS_PANS: u8 = 252;

pub fn read(file: &[u8]) -> Result<Song> {
    let header = part(file, 0, HEADER_BYTES)?;
    let [orders, samples, patterns, flags] = [32, 34, 36, 38].map(|at| word(header, at));
    let list = part(file, HEADER_BYTES + orders, 2 * (samples + patterns))?;
    let places: Vec<_> = (0..samples + patterns).map(|at| 16 * word(list, 2 * at)).collect();
    for &place in places[samples..].iter().filter(|place| **place != 0) {
        part(file, place, word(part(file, place, 2)?, 0))?;
    }
    let pans = match header[53] {
        HAS_PANS => part(file, HEADER_BYTES + orders + list.len(), CHANNELS)?,
        _ => &[0; CHANNELS],
    };
    let setup = |(&kind, &pan): (&u8, &u8)| {
        let usual = if kind & 8 == 0 { 3 } else { 12 };
        let pan = f64::from(if pan & 0x20 == 0 { usual } else { pan & 15 }) * FULL / 15.0;
        let is_stereo = header[51] & 0x80 != 0;
        Setup { is_muted: kind & 0x80 != 0, ..Setup::at(if is_stereo { pan } else { MIDDLE }) }
    };
    let is_signed = word(header, 42) == 1;
    let samples = places[..samples].iter().map(|place| sample(file, *place, is_signed));
    let mut song = Song {
        format: Tracker::S3m,
        orders: part(file, HEADER_BYTES, orders)?.into(),
        channels: header[64..].iter().zip(pans).map(setup).collect(),
        instruments: (0..samples.len()).map(Instrument::of_sample).collect(),
        samples: samples.collect::<Result<_>>()?,
        pace: Pace {
            speed: header[49].into(),
            tempo: header[50].into(),
            volume: up_to_64(header[48]),
        },
        has_amiga_limits: flags & 0x10 != 0,
        has_fast_slides: flags & 0x40 != 0 || word(header, 40) == 0x1300,
        ..Song::default()
    };
    song.take_patterns(&S3mModule::load(file).map_err(explain)?);
    Ok(song)
}

/// Of a stereo sample, it takes the left side.
fn sample(file: &[u8], place: usize, is_signed: bool) -> Result<Sample> {
    let header = if place == 0 { &[0; SAMPLE_BYTES] } else { part(file, place, SAMPLE_BYTES)? };
    if header[0] != 1 || long(header, 16) == 0 {
        return Ok(Sample { is_adlib: header[0] > 1, rate: PC_RATE, ..Sample::default() });
    }
    ensure!(header[30] == 0, "its samples are packed with ADPCM; save it without that");
    let (start, flags) = (16 * (usize::from(header[13]) << 16 | word(header, 14)), header[31]);
    let width = if flags & 4 == 0 { 1 } else { 2 };
    let level = |bytes: &[u8]| {
        let level = i16::from_le_bytes([if width == 2 { bytes[0] } else { 0 }, bytes[width - 1]]);
        if is_signed { level } else { level ^ i16::MIN }
    };
    Ok(Sample {
        levels: part(file, start, long(header, 16) * width)?.chunks(width).map(level).collect(),
        rate: if long(header, 32) == 0 { PC_RATE } else { long(header, 32) as f64 },
        volume: up_to_64(header[28]),
        repeat: sample_loop(flags & 1 != 0, long(header, 20), long(header, 24), false),
        ..Sample::default()
    })
}
