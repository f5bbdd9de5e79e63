//! MOD files, of ProTracker and its kin.

use anyhow::{Context, Result, ensure};
use xmrs::tracker::import::amiga::amiga_module::AmigaModule;
use xmrs::tracker::import::raw::RawModule;

use super::super::song::{AMIGA_RATE, FULL, Instrument, Pace, Sample, Setup, Song};
use super::{CUT_OFF, part, sample_loop, up_to_64};

const TITLE_BYTES: usize = 20;
const SAMPLE_BYTES: usize = 30;
/// NoiseTracker leaves this where other trackers have the order to restart at.
const NO_RESTART: u8 = 0x78;

pub fn read(file: &[u8]) -> Result<Song> {
    let raw = AmigaModule::load(file).ok();
    let raw = raw.context("the file is cut off, or is not a MOD, S3M, XM or IT module")?;
    let count = raw.raw_sample_count();
    let headers = part(file, TITLE_BYTES, count * SAMPLE_BYTES + 2)?;
    let restart = headers[headers.len() - 1];
    // The first Soundtracker had 15 samples, no restart, and the loop's start in bytes.
    let is_oldest = count == 15;
    let mut song = Song {
        orders: raw.raw_orders().into(),
        restart: if is_oldest || restart == NO_RESTART { 0 } else { restart.into() },
        instruments: (0..count).map(Instrument::of_sample).collect(),
        pace: Pace { speed: 6, tempo: 125, volume: FULL },
        ..Song::default()
    };
    for (index, header) in headers.as_chunks::<SAMPLE_BYTES>().0.iter().enumerate() {
        let bytes = |at: usize| 2 * usize::from(u16::from_be_bytes([header[at], header[at + 1]]));
        let found = raw.raw_sample(index).map_or(0, |sample| sample.pcm.len());
        // An empty sample has a length of one word, which not every tracker stores.
        ensure!(found >= bytes(22) || bytes(22) == 2, CUT_OFF);
        let (start, length) = (bytes(26) >> u8::from(is_oldest), bytes(28));
        let eighths = (header[24] << 4) as i8 >> 4;
        song.samples.push(Sample {
            rate: AMIGA_RATE * (f64::from(eighths) / 96.0).exp2(),
            volume: up_to_64(header[25]),
            repeat: sample_loop(length > 2, start, start + length, false),
            ..Sample::default()
        });
    }
    song.take_patterns(&raw);
    song.take_levels(&raw);

    // The Amiga's channels are wholly on one side, which is tiring on headphones.
    let channels = song.patterns.iter().flatten().map(Vec::len).max().unwrap_or(0);
    song.channels = (0..channels).map(|at| Setup::at([16.0, 48.0, 48.0, 16.0][at % 4])).collect();
    let mut keys = song.patterns.iter().flatten().flatten().filter_map(|cell| cell.note.pitch());
    song.has_amiga_limits = channels == 4 && keys.all(|key| (36..72).contains(&key.value()));
    Ok(song)
}
