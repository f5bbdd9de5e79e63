//! Music from tracker modules. The module is played here, effects and all, and DOS gets only its
//! samples and what each voice does at each tick. docs/modules.md describes the result.

mod channel;
mod commands;
mod note;
mod packer;
mod read;
mod sequencer;
mod song;
mod tracks;
mod waves;

use anyhow::{Result, ensure};

use crate::Cpu;

pub const EXTENSIONS: [&str; 4] = ["mod", "s3m", "xm", "it"];

/// Three counts, the place of the waves, the number of tracks and the gain.
const HEADER_BYTES: usize = 20;
/// A phrase's place has three bytes.
const MOST_EVENT_BYTES: usize = 1 << 24;

/// A module in any of the four formats, as src/sound/module reads it on `cpu`.
///
/// # Errors
/// If the file is no module, is cut off, or has what the player cannot play.
pub fn convert(file: &[u8], cpu: Cpu) -> Result<Vec<u8>> {
    let mut song = read::song(file)?;
    let performance = sequencer::perform(&mut song)?;
    // The mixer has this many voices for music.
    let voices = if cpu == Cpu::I8086 { 8 } else { 32 };
    let score = tracks::score(&performance, voices)?;

    let mut packer = packer::Packer::new(HEADER_BYTES + 8 * score.tracks.len());
    let starts: Vec<_> = score.tracks.iter().flatten().map(|events| packer.add(events)).collect();
    let mut piece = packer.finish();
    ensure!(piece.len() <= MOST_EVENT_BYTES, "its notes take over 16 MB. Shorten it");
    piece.resize(piece.len().next_multiple_of(4), 0);

    let [first, repeat] = performance.passes.each_ref().map(Vec::len);
    let tracks_and_gain = score.tracks.len() | usize::from(score.gain) << 16;
    let header = [first, repeat, performance.loop_millis, piece.len(), tracks_and_gain];
    for (place, field) in piece.as_chunks_mut().0.iter_mut().zip(header.into_iter().chain(starts)) {
        *place = (field as u32).to_le_bytes();
    }
    waves::append(&mut piece, &song, &score.waves, cpu != Cpu::I8086);
    Ok(piece)
}
