//! Pictures of palette indices.

use image::{Rgb, RgbImage};

use crate::photo::{level, noise};

/// A picture of palette indices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Indexed {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// Row after row, from the top.
    pub indices: Vec<u8>,
    /// Red, green and blue of each index.
    pub palette: Vec<[u8; 3]>,
}

impl Indexed {
    /// The indexed kin of [`photo`](crate::photo()), in 2 to 256 `colors`.
    ///
    /// It uses every index if it has that many pixels. No two of its colours are alike, even at
    /// five bits a channel, and none is black.
    pub fn photo(width: u32, height: u32, colors: u32, seed: u32) -> Self {
        assert!((2..=256).contains(&colors));
        // With few colours, levels wrap round instead of merging, which keeps the grain.
        let index =
            |at| (u32::from(level(at % width, at / width, width, height, seed)) % colors) as u8;
        let mut indices: Vec<u8> = (0..width * height).map(index).collect();
        let step = (width * height / colors).max(1);
        for index in 0..colors.min(width * height) {
            indices[(index * step + noise(seed, index, 1) % step) as usize] = index as u8;
        }
        let color = |index: u32| {
            let [r, g, b, _] = noise(seed, index, 2).to_le_bytes();
            let (coarse, fine) = ((index / 8) as u8, (index % 8) as u8);
            [coarse << 3 | r & 7, fine << 5 | g & 31, b | 8]
        };
        Self { width, height, indices, palette: (0..colors).map(color).collect() }
    }

    /// The same indices with other colours.
    #[must_use]
    pub fn with_palette(&self, palette: &[[u8; 3]]) -> Self {
        Self { palette: palette.to_vec(), ..self.clone() }
    }

    /// How it looks.
    pub fn to_rgb(&self) -> RgbImage {
        RgbImage::from_fn(self.width, self.height, |x, y| {
            Rgb(self.palette[usize::from(self.indices[(y * self.width + x) as usize])])
        })
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.indices.chunks(self.width as usize)
    }
}
