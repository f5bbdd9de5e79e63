//! The best scores, in THAW.SCO beside the EXE.
//!
//! After the header, each entry has three initials, a little-endian score and a check byte, so
//! damage to one spares the others.

use alloc::vec::Vec;

use move2vid::env;
use move2vid::fs::{self, FileError};

const FILE: &str = "THAW.SCO";
/// Its last byte is the format's version.
const HEADER: &[u8] = b"THAW\x01";

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    pub initials: [u8; 3],
    pub score: u16,
}

impl Entry {
    const NOBODY: Self = Self { initials: *b"...", score: 0 };

    #[inline(never)]
    fn to_bytes(self) -> [u8; 6] {
        let ([a, b, c], [low, high]) = (self.initials, self.score.to_le_bytes());
        let mut bytes = [a, b, c, low, high, 0];
        bytes[5] = bytes[..5].iter().fold(0x5A, |sum: u8, byte| sum.rotate_left(1) ^ byte);
        bytes
    }

    fn from_bytes(bytes: &[u8; 6]) -> Option<Self> {
        let [a, b, c, low, high, check] = *bytes;
        let entry = Self { initials: [a, b, c], score: u16::from_le_bytes([low, high]) };
        let has_glyphs = entry.initials.iter().all(|letter| (b' '..=b'Z').contains(letter));
        (has_glyphs && entry.to_bytes()[5] == check).then_some(entry)
    }
}

/// The highest comes first.
pub struct Scores([Entry; 5]);

impl Scores {
    const NONE: Self = Self([Entry::NOBODY; 5]);

    /// Gives as many as can be read, which may be none.
    pub fn load() -> Self {
        let mut scores = Self::NONE;
        if let Ok(bytes) = fs::load(&env::beside_program(FILE)) {
            scores.merge(&bytes);
        }
        scores
    }

    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    pub fn has_room_for(&self, score: u16) -> bool {
        score > self.0[4].score
    }

    /// Adds `entry`, and saves. After an error the file is as it was, and the entry is saved
    /// with the next.
    #[inline(never)]
    pub fn record(&mut self, entry: Entry) -> Result<(), FileError> {
        self.insert(entry);
        let path = env::beside_program(FILE);
        // The file may hold more than we know, as when the disk was out at the start.
        match fs::load(&path) {
            Ok(old) if !self.merge(&old) => fs::keep_copy(&path, &old)?,
            Ok(_) | Err(FileError::NotFound) => {}
            Err(error) => return Err(error),
        }
        fs::save(&path, &self.to_bytes())
    }

    /// The same initials with the same score count once.
    #[inline(never)]
    fn insert(&mut self, mut entry: Entry) {
        if self.0.contains(&entry) {
            return;
        }
        let mut is_placed = false;
        for place in &mut self.0 {
            is_placed |= entry.score > place.score;
            if is_placed {
                core::mem::swap(place, &mut entry);
            }
        }
    }

    /// Adds the sound entries of a file, and gives whether all of it was sound.
    #[inline(never)]
    fn merge(&mut self, file: &[u8]) -> bool {
        let mut is_sound =
            file.starts_with(HEADER) && file.len() == HEADER.len() + 6 * self.0.len();
        for bytes in file.get(HEADER.len()..).unwrap_or_default().as_chunks().0 {
            match Entry::from_bytes(bytes) {
                Some(entry) => self.insert(entry),
                None => is_sound = false,
            }
        }
        is_sound
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::from(HEADER);
        self.0.iter().for_each(|entry| bytes.extend_from_slice(&entry.to_bytes()));
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[move2vid::test]
    fn damage_to_any_byte_is_noticed_and_costs_at_most_one_entry() {
        let mut scores = Scores::NONE;
        for score in [300, 100, 600, 200, 500, 400] {
            scores.insert(Entry { initials: *b"ABC", score });
        }
        assert_eq!(scores.0.map(|entry| entry.score), [600, 500, 400, 300, 200]);
        let file = scores.to_bytes();
        assert!(scores.merge(&file));
        for place in 0..file.len() {
            let (mut damaged, mut read) = (file.clone(), Scores::NONE);
            damaged[place] ^= 0x10;
            assert!(!read.merge(&damaged));
            assert!(read.0[..4].iter().all(|entry| scores.0.contains(entry)));
        }
    }
}
