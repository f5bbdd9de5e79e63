//! Loading sprites.

use super::version::Version;
use super::{Asset, AssetError, Problem};
use crate::graphics::{PixelFormat, Sprite, SpriteSheet};

impl Asset<Sprite> {
    /// Reads the picture and its mask, and prepares them for `format` as [`Sprite::new`] does.
    ///
    /// # Errors
    /// If it has no version for that format or cannot be read, or if memory is short.
    pub fn load(&self, format: PixelFormat) -> Result<Sprite, AssetError> {
        self.handle.read(format, next_compiled)
    }

    /// Like [`load`](Self::load), but as [`Sprite::run_length`] does, which takes less memory.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn load_run_length(&self, format: PixelFormat) -> Result<Sprite, AssetError> {
        self.handle.read(format, next_as_runs)
    }
}

impl Asset<SpriteSheet> {
    /// Reads each frame and its mask, and prepares them for `format` as [`Sprite::new`] does.
    ///
    /// # Errors
    /// If it has no version for that format or cannot be read, or if memory is short.
    pub fn load(&self, format: PixelFormat) -> Result<SpriteSheet, AssetError> {
        self.handle.read(format, |version| version.each_frame(next_compiled).map(SpriteSheet::of))
    }

    /// Like [`load`](Self::load), but as [`Sprite::run_length`] does, which takes less memory.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn load_run_length(&self, format: PixelFormat) -> Result<SpriteSheet, AssetError> {
        self.handle.read(format, |version| version.each_frame(next_as_runs).map(SpriteSheet::of))
    }
}

fn next_compiled(version: &mut Version) -> Result<Sprite, Problem> {
    next_as_runs(version).map(Sprite::compiled)
}

fn next_as_runs(version: &mut Version) -> Result<Sprite, Problem> {
    let picture = version.next_picture(false)?;
    Ok(Sprite::run_length_with_mask(&picture, &*version.next_picture(true)?)?)
}
