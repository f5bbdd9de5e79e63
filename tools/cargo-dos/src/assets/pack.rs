//! Writing a pack, as src/assets/pack.rs of the library reads it. docs/assets.md has the format.

use std::collections::HashMap;

use anyhow::{Context, Result};

const MAGIC: &[u8; 4] = b"M2VA";
const FORMAT: u16 = 2;
const FOOTER_BYTES: usize = 16;
const CHUNK_BYTES: usize = 4096;
const CHUNK_HEADER_BYTES: usize = 4;
const COMPRESSED: u16 = 0x8000;
const ENTRY_BYTES: usize = 28;
const SLOT_BYTES: usize = 6;
const ENTRIES_PER_BUCKET: usize = 4;
const MOST_BUCKETS: usize = 4096;

/// An asset at one depth.
#[derive(Clone, Default)]
pub struct Version {
    pub id: u32,
    pub bits: u8,
    pub width: u16,
    pub height: u16,
    /// Each frame's rows, and after them those of its mask if it has one.
    pub pixels: Vec<u8>,
    pub first_color: u16,
    pub colors: Vec<[u8; 3]>,
    /// The milliseconds of each frame.
    pub durations: Vec<u16>,
    /// What follows those in their stream: all that a tile sheet has besides its pixels.
    pub notes: Vec<u8>,
    pub compress: bool,
}

/// The bytes of a pack that holds `versions`. An asset's versions must come deepest first.
pub fn write(versions: &[Version]) -> Result<Vec<u8>> {
    let mut pack = Vec::new();
    // Equal streams, such as a shared palette, are stored once.
    let mut known = HashMap::new();
    let mut starts = Vec::new();
    for version in versions {
        let durations = version.durations.iter().flat_map(|time| time.to_le_bytes());
        let durations = durations.chain(version.notes.iter().copied()).collect();
        starts.push([version.pixels.clone(), version.colors.concat(), durations].map(|bytes| {
            *known
                .entry((bytes, version.compress))
                .or_insert_with_key(|(bytes, compress)| add_stream(&mut pack, bytes, *compress))
        }));
    }
    // The entries count from the end, so the directory's size must be known: it is not compressed.
    let buckets = buckets(versions);
    let stored = |bytes: usize| bytes + bytes.div_ceil(CHUNK_BYTES) * CHUNK_HEADER_BYTES;
    let lists: usize = buckets.iter().map(|bucket| stored(bucket.len() * ENTRY_BYTES)).sum();
    let tail = buckets.len() * stored(SLOT_BYTES) + lists + FOOTER_BYTES;
    let length = i32::try_from(pack.len() + tail).context("the assets take more than 2 GB")? as u32;

    let mut place = lists + FOOTER_BYTES;
    for bucket in &buckets {
        let count =
            u16::try_from(bucket.len()).context("there are too many assets for one file")?;
        add_stream(
            &mut pack,
            &[&(place as u32).to_le_bytes()[..], &count.to_le_bytes()].concat(),
            false,
        );
        place -= stored(bucket.len() * ENTRY_BYTES);
    }
    for bucket in &buckets {
        let entry = |&at: &usize| entry(&versions[at], starts[at].map(|it| length - it as u32));
        add_stream(&mut pack, &bucket.iter().flat_map(entry).collect::<Vec<_>>(), false);
    }
    pack.extend([length, tail as u32].into_iter().flat_map(u32::to_le_bytes));
    let mask = (buckets.len() - 1) as u16;
    pack.extend([mask, FORMAT].into_iter().flat_map(u16::to_le_bytes).chain(*MAGIC));
    Ok(pack)
}

/// The numbers of the versions in each bucket of the directory, which is a hash table.
fn buckets(versions: &[Version]) -> Vec<Vec<usize>> {
    let count = versions.len().div_ceil(ENTRIES_PER_BUCKET).next_power_of_two().min(MOST_BUCKETS);
    let mut buckets = vec![Vec::new(); count];
    for (number, version) in versions.iter().enumerate() {
        // Bit 0 of an ID is always set.
        buckets[(version.id >> 1) as usize % count].push(number);
    }
    buckets
}

/// A version's bytes in the directory, given the `places` of its three streams.
fn entry(version: &Version, places: [u32; 3]) -> impl Iterator<Item = u8> + use<> {
    let Version { id, bits, width, height, first_color, .. } = *version;
    let (frames, colors) = (version.durations.len() as u16, version.colors.len() as u16);
    let words = [width, height, frames, first_color, colors, bits.into()];
    let numbers = [id].into_iter().chain(places).flat_map(u32::to_le_bytes);
    numbers.chain(words.into_iter().flat_map(u16::to_le_bytes))
}

/// Gives where it starts.
fn add_stream(pack: &mut Vec<u8>, bytes: &[u8], compress: bool) -> usize {
    let start = pack.len();
    for chunk in bytes.chunks(CHUNK_BYTES) {
        let block = compress.then(|| lz4_flex::block::compress(chunk));
        let block = block.filter(|block| block.len() < chunk.len());
        let stored = block.as_deref().unwrap_or(chunk);
        let length = stored.len() as u16 | if block.is_some() { COMPRESSED } else { 0 };
        let (words, last) = stored.as_chunks();
        let first = length.wrapping_add(last.first().map_or(0, |&byte| byte.into()));
        let add =
            |sum: u16, word: &[u8; 2]| sum.rotate_left(1).wrapping_add(u16::from_le_bytes(*word));
        pack.extend([length, words.iter().fold(first, add)].into_iter().flat_map(u16::to_le_bytes));
        pack.extend(stored);
    }
    start
}

/// An EXE without the pack at its end, if it has one.
pub fn strip(exe: &[u8]) -> &[u8] {
    let footer = exe.last_chunk::<FOOTER_BYTES>().filter(|footer| footer.ends_with(MAGIC));
    let length = footer.map_or(0, |footer| u32::from_le_bytes(footer.as_chunks().0[0]));
    &exe[..exe.len().saturating_sub(length as usize)]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The entries that a program reads to find `id`, by the format as docs/assets.md gives it.
    fn bucket_of(pack: &[u8], id: u32) -> Vec<u32> {
        let number = |place: usize, bytes: usize| {
            let bytes = pack[pack.len() - place..][..bytes].iter().rev();
            bytes.fold(0, |number, byte| number << 8 | usize::from(*byte))
        };
        let slot = number(12, 4) - 10 * ((id as usize >> 1) & number(8, 2));
        let (list, count) = (number(slot - 4, 4), number(slot - 8, 2));
        (0..count).map(|entry| number(list - 4 - 28 * entry, 4) as u32).collect()
    }

    #[test]
    fn an_asset_is_among_a_few_entries_however_many_the_pack_has() {
        let fnv = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        for count in [1, 10, 1000] {
            let id = |number| format!("game::artROOM_{number}").bytes().fold(0x811C_9DC5, fnv) | 1;
            let version = |number| Version { id: id(number), ..Version::default() };
            let pack = write(&(0..count).map(version).collect::<Vec<_>>()).unwrap();
            for id in (0..count).map(id) {
                let bucket = bucket_of(&pack, id);
                assert!(bucket.contains(&id) && bucket.len() <= 12, "{bucket:?}");
            }
        }
    }
}
