//! IT files, of Impulse Tracker.

use anyhow::{Result, ensure};
use xmrs::tracker::import::it::it_module::ItModule;

use super::super::song::{
    Ending, Envelope, FULL, Instrument, KEYS, Likeness, MIDDLE, Pace, Sample, Setup, Song, Tracker,
    Vibrato, Waveform,
};
use super::{envelope, explain, long, part, sample_loop, up_to_64, word};

const HEADER_BYTES: usize = 192;
const INSTRUMENT_BYTES: usize = 554;
const SAMPLE_BYTES: usize = 80;
/// What each block of a compressed sample unpacks to.
const BLOCK_BYTES: usize = 0x8000;
const LONGEST_SAMPLE: usize = 1 << 24;
const MOST_ROWS: usize = 1024;
const AT_NEW_NOTE: [Ending; 4] = [Ending::Cut, Ending::Continue, Ending::Release, Ending::Fade];

pub fn read(file: &[u8]) -> Result<Song> {
    let header = part(file, 0, HEADER_BYTES)?;
    let [orders, instruments, samples, patterns, version, flags] =
        [32, 34, 36, 38, 42, 44].map(|at| word(header, at));
    let list = part(file, HEADER_BYTES + orders, 4 * (instruments + samples + patterns))?;
    let places: Vec<_> = list.chunks(4).map(|place| long(place, 0)).collect();
    let (instruments, rest) = places.split_at(instruments);
    let (samples, patterns) = rest.split_at(samples);
    for &place in patterns.iter().filter(|place| **place != 0) {
        let pattern = part(file, place, 8)?;
        ensure!(word(pattern, 2) <= MOST_ROWS, "a pattern has over {MOST_ROWS} rows");
        part(file, place + 8, word(pattern, 0))?;
    }
    let instrument = |place: &usize| {
        let header = part(file, *place, INSTRUMENT_BYTES)?;
        Ok(if version < 0x200 { old_instrument(header) } else { instrument(header) })
    };
    let setup = |(&pan, &volume): (&u8, &u8)| Setup {
        // A greater value stands for surround sound.
        pan: if pan & 0x7F > 64 { MIDDLE } else { (pan & 0x7F).into() },
        volume: up_to_64(volume),
        is_muted: pan & 0x80 != 0,
    };
    let mut song = Song {
        format: Tracker::It,
        orders: part(file, HEADER_BYTES, orders)?.into(),
        channels: header[64..128].iter().zip(&header[128..]).map(setup).collect(),
        instruments: match flags & 4 {
            0 => (0..samples.len()).map(Instrument::of_sample).collect(),
            _ => instruments.iter().map(instrument).collect::<Result<_>>()?,
        },
        samples: samples.iter().map(|place| sample(file, *place)).collect::<Result<_>>()?,
        pace: Pace {
            speed: header[50].into(),
            tempo: header[51].into(),
            volume: f64::from(header[48].min(128)) / 2.0,
        },
        has_linear_slides: flags & 8 != 0,
        has_old_effects: flags & 0x10 != 0,
        has_compatible_gxx: flags & 0x20 != 0,
        ..Song::default()
    };
    let raw = ItModule::load(file).map_err(explain)?;
    song.take_patterns(&raw);
    song.take_levels(&raw);
    Ok(song)
}

fn keys(header: &[u8]) -> Vec<Option<(u8, usize)>> {
    let key = |[key, sample]: &[u8; 2]| Some((*key, usize::from(*sample).checked_sub(1)?));
    header[64..].as_chunks().0[..KEYS].iter().map(key).collect()
}

fn instrument(header: &[u8]) -> Instrument {
    let likeness = [None, Some(Likeness::Key), Some(Likeness::Sample), Some(Likeness::Instrument)];
    let ending = [Ending::Cut, Ending::Release, Ending::Fade][usize::from(header[19] % 3)];
    Instrument {
        keys: keys(header),
        envelopes: [304, 386, 468].map(|at| new_envelope(&header[at..])),
        fade: word(header, 20) as f64 / 1024.0,
        damping: 1.0 - f64::from(header[24].min(128)) / 128.0,
        pan: (header[25] & 0x80 == 0).then(|| up_to_64(header[25])),
        pan_by_key: (f64::from(header[22] as i8) / 8.0, header[23]),
        at_new_note: AT_NEW_NOTE[usize::from(header[17] & 3)],
        at_duplicate: likeness[usize::from(header[18] & 3)].map(|likeness| (likeness, ending)),
    }
}

fn loops(flags: u8, marks: &[u8]) -> [(bool, u8, u8); 2] {
    [(flags & 2 != 0, marks[0], marks[1]), (flags & 4 != 0, marks[2], marks[3])]
}

fn new_envelope(bytes: &[u8]) -> Option<Envelope> {
    let (flags, count) = (bytes[0], bytes[1].min(25).into());
    let point = |it: &[u8]| (word(it, 1) as u16, f64::from((it[0] as i8).clamp(-32, 64)));
    let points = bytes[6..].chunks(3).take(count).map(point).collect();
    // With the top bit, the envelope drives a filter, which the mixer lacks.
    envelope(points, loops(flags, &bytes[2..]), flags & 8 != 0).filter(|_| flags & 0x81 == 1)
}

/// An instrument from before Impulse Tracker 2.
fn old_instrument(header: &[u8]) -> Instrument {
    let points = header[504..].chunks(2).take_while(|point| point[0] != 0xFF);
    let points = points.map(|point| (point[0].into(), up_to_64(point[1]))).collect();
    let volume = envelope(points, loops(header[17], &header[18..]), false);
    Instrument {
        keys: keys(header),
        envelopes: [volume.filter(|_| header[17] & 1 != 0), None, None],
        fade: word(header, 24) as f64 / 512.0,
        at_new_note: AT_NEW_NOTE[usize::from(header[26] & 3)],
        at_duplicate: (header[27] != 0).then_some((Likeness::Key, Ending::Cut)),
        ..Instrument::default()
    }
}

fn sample(file: &[u8], place: usize) -> Result<Sample> {
    let header = part(file, place, SAMPLE_BYTES)?;
    let flags = header[18];
    if flags & 1 != 0 {
        check_levels(file, header)?;
    }
    let sample_loop = |bit: u8, at: usize| {
        sample_loop(flags & bit != 0, long(header, at), long(header, at + 4), flags & bit << 2 != 0)
    };
    let (depth, growth) = (f64::from(header[77]), f64::from(header[78]) / 256.0);
    Ok(Sample {
        rate: long(header, 60).max(256) as f64,
        volume: up_to_64(header[19]),
        damping: 1.0 - up_to_64(header[17]) / FULL,
        pan: (header[47] & 0x80 != 0).then(|| up_to_64(header[47] & 0x7F)),
        repeat: sample_loop(0x10, 52),
        sustain: sample_loop(0x20, 64),
        vibrato: match header[78] {
            0 => Vibrato::default(),
            _ => Vibrato {
                shape: Waveform::numbered(header[79]),
                speed: header[76],
                depth,
                sweep: depth / growth,
            },
        },
        ..Sample::default()
    })
}

/// Checks that the file has all of the sample with this header.
fn check_levels(file: &[u8], header: &[u8]) -> Result<()> {
    let (flags, length, mut at) = (header[18], long(header, 48), long(header, 72));
    ensure!(length <= LONGEST_SAMPLE, "a sample is longer than {LONGEST_SAMPLE} frames");
    let (bytes, sides) = (length << (flags >> 1 & 1), 1 << (flags >> 2 & 1));
    if flags & 8 != 0 {
        for _ in 0..bytes.div_ceil(BLOCK_BYTES) * sides {
            at += 2 + word(part(file, at, 2)?, 0);
        }
    } else if header[46] == 0xFF {
        // ModPlug's ADPCM has a table, and then four bits for each sample.
        at += 16 + length.div_ceil(2);
    } else {
        at += bytes * sides;
    }
    part(file, 0, at).map(drop)
}
