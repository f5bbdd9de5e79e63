//! Finding the nearest colour of a palette without trying them all.

use alloc::vec::Vec;

use crate::memory::near_array;
use crate::{Palette, Rgb, SurfaceError};

#[derive(Clone, Copy, Default)]
pub struct Candidate {
    pub color: Rgb,
    pub index: u8,
}

/// The distinct colours of a palette in order of green, each with its first index.
pub struct SortedPalette(Vec<Candidate>);

impl SortedPalette {
    pub fn new(palette: &Palette) -> Result<Self, SurfaceError> {
        let mut entries = near_array(256, Candidate::default())?;
        entries.clear();
        for (index, &color) in (0..=255).zip(palette.iter()) {
            let at = entries.partition_point(|entry| entry.color.g < color.g);
            let mut as_green = entries[at..].iter().take_while(|entry| entry.color.g == color.g);
            if as_green.all(|entry| entry.color != color) {
                entries.insert(at, Candidate { color, index });
            }
        }
        Ok(Self(entries))
    }

    pub fn entries(&self) -> &[Candidate] {
        &self.0
    }

    /// The first index whose colour is closest to `color`, as [`Palette::nearest`] finds it.
    pub fn nearest(&self, color: Rgb) -> u8 {
        let (darker, lighter) =
            self.0.split_at(self.0.partition_point(|entry| entry.color.g < color.g));
        // The distance above the index, so that the least of these is the first of the nearest.
        let mut best = u32::MAX;
        let mut improve = |entry: &Candidate| {
            let squared = |a: u8, b: u8| (i32::from(a) - i32::from(b)).pow(2) as u32;
            let green = squared(entry.color.g, color.g);
            // Once green alone is further than the best, so is every entry beyond.
            let in_reach = green << 8 <= best;
            let distance =
                green + squared(entry.color.r, color.r) + squared(entry.color.b, color.b);
            best = best.min(distance << 8 | u32::from(entry.index));
            in_reach
        };
        lighter.iter().all(&mut improve);
        darker.iter().rev().all(&mut improve);
        best as u8
    }
}
