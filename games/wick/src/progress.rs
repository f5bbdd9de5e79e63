//! The levels that have been finished, in WICK.SAV beside the EXE.
//!
//! After the header, each level has a byte and its complement, so damage to one spares the others.
//! The byte is 0 if the level is unfinished, and otherwise one more than its most gems.

use alloc::vec::Vec;

use move2vid::env;
use move2vid::fs::{self, FileError};

use crate::levels;

const FILE: &str = "WICK.SAV";
/// Its last byte is the format's version.
const HEADER: &[u8] = b"WICK\x01";

#[derive(Default)]
pub struct Progress {
    levels: [u8; levels::COUNT],
    /// Whether the last attempt to save failed. The next finished level tries again.
    pub is_unsaved: bool,
}

impl Progress {
    /// Gives as much as can be read, which may be nothing.
    pub fn load() -> Self {
        let mut progress = Self::default();
        if let Ok(file) = fs::load(&env::beside_program(FILE)) {
            progress.merge(&file);
        }
        progress
    }

    /// The most gems with which `level` was finished.
    pub fn best(&self, level: usize) -> Option<u8> {
        self.levels[level].checked_sub(1)
    }

    /// The last level that may be played.
    pub fn furthest(&self) -> usize {
        let finished = self.levels.iter().rposition(|&byte| byte != 0);
        finished.map_or(0, |level| (level + 1).min(levels::COUNT - 1))
    }

    pub fn record(&mut self, level: usize, gems: u8) {
        self.levels[level] = self.levels[level].max(gems.saturating_add(1));
        self.is_unsaved = self.save().is_err();
    }

    #[inline(never)]
    fn save(&mut self) -> Result<(), FileError> {
        let path = env::beside_program(FILE);
        // The file may hold more than we know, as when the disk was out at the start.
        match fs::load(&path) {
            Ok(old) if !self.merge(&old) => fs::keep_copy(&path, &old)?,
            Ok(_) | Err(FileError::NotFound) => {}
            Err(error) => return Err(error),
        }
        fs::save(&path, &self.to_bytes())
    }

    /// Adds the intact entries of a file, and gives whether all of it was intact.
    #[inline(never)]
    fn merge(&mut self, file: &[u8]) -> bool {
        let entries = file.get(HEADER.len()..).unwrap_or_default();
        let mut is_intact = file.starts_with(HEADER) && entries.len() == 2 * levels::COUNT;
        for (level, &[byte, check]) in self.levels.iter_mut().zip(entries.as_chunks().0) {
            if byte == !check {
                *level = byte.max(*level);
            } else {
                is_intact = false;
            }
        }
        is_intact
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::from(HEADER);
        self.levels.iter().for_each(|&byte| bytes.extend_from_slice(&[byte, !byte]));
        bytes
    }
}
