//! XM files, of FastTracker 2.

use anyhow::{Result, ensure};
use xmrs::tracker::import::xm::xmmodule::XmModule;

use super::super::song::{
    FULL, Instrument, MIDDLE, PC_RATE, Pace, Sample, Setup, Song, Tracker, Vibrato, Waveform,
};
use super::{envelope, explain, long, part, sample_loop, up_to_64, word};

const HEADER_BYTES: usize = 80;
/// An instrument's header may be shorter than its fields, and the rest are then 0.
const INSTRUMENT_BYTES: usize = 241;
const SAMPLE_BYTES: usize = 40;
/// ModPlug marks a packed sample with this.
const ADPCM: u8 = 0xAD;

pub fn read(file: &[u8]) -> Result<Song> {
    let header = part(file, 0, HEADER_BYTES)?;
    let [version, orders, restart, channels, patterns, instruments, flags, speed, tempo] =
        [58, 64, 66, 68, 70, 72, 74, 76, 78].map(|at| word(header, at));
    ensure!(version >= 0x104, "it is an XM from before version 1.04; save it again in a tracker");
    let mut song = Song {
        format: Tracker::Xm,
        orders: part(file, HEADER_BYTES, orders)?.into(),
        restart,
        channels: vec![Setup::at(MIDDLE); channels],
        pace: Pace { speed: speed as u16, tempo: tempo as u16, volume: FULL },
        has_linear_slides: flags & 1 != 0,
        ..Song::default()
    };
    let mut at = 60 + long(header, 60);
    for _ in 0..patterns {
        let pattern = part(file, at, 9)?;
        at += long(pattern, 0) + word(pattern, 7);
    }
    for _ in 0..instruments {
        at = add_instrument(&mut song, file, at)?;
    }
    part(file, 0, at)?;
    let raw = XmModule::load(file).map_err(explain)?;
    song.take_patterns(&raw);
    song.take_levels(&raw);
    Ok(song)
}

/// Reads the instrument at `at` and its samples' headers, and returns where the next one starts.
fn add_instrument(song: &mut Song, file: &[u8], at: usize) -> Result<usize> {
    let length = long(part(file, at, 4)?, 0).max(4);
    let mut header = part(file, at, length)?.to_vec();
    header.resize(INSTRUMENT_BYTES, 0);
    let (first, count) = (song.samples.len(), word(&header, 27));
    let samples = part(file, at + length, count * SAMPLE_BYTES)?.as_chunks::<SAMPLE_BYTES>().0;
    let key = |(key, &sample): (u8, &u8)| {
        let semitones = samples.get(usize::from(sample))?[16] as i8;
        Some((key.checked_add_signed(semitones)?, first + usize::from(sample)))
    };
    let envelope = |which: usize, zero: f64| {
        let points = header[129 + 48 * which..].as_chunks::<4>().0.iter();
        let points = points.take(header[225 + which].min(12).into());
        let points = points.map(|it| (word(it, 0) as u16, up_to_64(it[2]) - zero)).collect();
        let (marks, flags) = (&header[227 + 3 * which..], header[233 + which]);
        let loops = [(flags & 4 != 0, marks[1], marks[2]), (flags & 2 != 0, marks[0], marks[0])];
        envelope(points, loops, false).filter(|_| flags & 1 != 0)
    };
    song.instruments.push(Instrument {
        keys: (0..).zip(&header[33..129]).map(key).collect(),
        envelopes: [envelope(0, 0.0), envelope(1, MIDDLE), None],
        fade: word(&header, 239) as f64 / 32768.0,
        ..Instrument::default()
    });

    let kind = usize::from(header[235] & 3);
    let vibrato = Vibrato {
        shape: [Waveform::Sine, Waveform::Square, Waveform::Ramp, Waveform::Ramp][kind],
        sweep: header[236].into(),
        depth: f64::from(header[237]) * if kind == 3 { -1.0 } else { 1.0 },
        speed: header[238],
    };
    let mut end = at + length + count * SAMPLE_BYTES;
    for header in samples {
        ensure!(header[17] != ADPCM, "its samples are packed with ADPCM; save it without that");
        let flags = header[14];
        let [start, length] = [4, 8].map(|at| long(header, at) >> (flags >> 4 & 1));
        // FastTracker heeds only 32 steps of the fine tuning.
        let semitones = f64::from(header[13] as i8 & !7) / 128.0;
        song.samples.push(Sample {
            rate: PC_RATE * (semitones / 12.0).exp2(),
            volume: up_to_64(header[12]),
            pan: Some(f64::from(header[15]) / 4.0),
            repeat: sample_loop(flags & 3 != 0, start, start + length, flags & 2 != 0),
            vibrato,
            ..Sample::default()
        });
        end += long(header, 0);
    }
    Ok(end)
}
