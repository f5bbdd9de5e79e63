//! Samples as the mixer plays them: forwards only, and with no very short loops.

use super::note::Wave;
use super::song::Song;

/// A wave's entry has its place, its end and its loop's length.
const ENTRY_BYTES: usize = 12;
/// The bit of a wave's place that says that it has 16 bits.
const IS_16_BIT: usize = 1 << 31;
/// Each round of a loop costs the mixer as much as 20 frames do.
const SHORTEST_LOOP: usize = 512;

/// Adds the table of `waves` and then their samples. The table starts with an entry for silence.
pub fn append(piece: &mut Vec<u8>, song: &Song, waves: &[Wave], allows_16_bits: bool) {
    let table = piece.len() + ENTRY_BYTES;
    piece.resize(table + ENTRY_BYTES * waves.len(), 0);
    for (index, wave) in waves.iter().enumerate() {
        let (levels, loop_length) = unroll(song, *wave);
        let is_16_bit = allows_16_bits && levels.iter().any(|level| level & 0xFF != 0);
        piece.resize(piece.len().next_multiple_of(2), 0);
        let place = piece.len() | if is_16_bit { IS_16_BIT } else { 0 };
        let entry =
            [place, levels.len() - 1, loop_length].map(|field| (field as u32).to_le_bytes());
        piece[table + ENTRY_BYTES * index..][..ENTRY_BYTES].copy_from_slice(entry.as_flattened());
        if is_16_bit {
            piece.extend(levels.iter().flat_map(|level| level.to_le_bytes()));
        } else {
            piece.extend(levels.iter().map(|level| (level.saturating_add(0x80) >> 8) as u8 ^ 0x80));
        }
    }
}

/// The levels, with the one that interpolation leads to at the end, and the length of their loop.
fn unroll(song: &Song, wave: Wave) -> (Vec<i16>, usize) {
    let sample = &song.samples[wave.sample];
    let Some(repeat) = sample.loop_while(wave.is_sustained) else {
        return ([&sample.levels[..], &[0]].concat(), 0);
    };
    let there = &sample.levels[repeat.start..repeat.end];
    let round: Vec<_> =
        there.iter().chain(there.iter().rev()).copied().take(repeat.round()).collect();
    let rounds = round.repeat(SHORTEST_LOOP.div_ceil(round.len()));
    ([&sample.levels[..repeat.start], &rounds, &there[..1]].concat(), rounds.len())
}
