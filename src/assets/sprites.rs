//! Loading sprites.

use alloc::vec::Vec;

use super::version::{Purpose, Version};
use super::{Asset, AssetError, Problem};
use crate::graphics::{PixelFormat, Sprite, SpriteSheet, Surface, SurfaceError};

impl Asset<Sprite> {
    /// Reads the picture and its mask, and prepares them for `format` as [`Sprite::new`] does.
    ///
    /// # Errors
    /// If it has no version for that format or cannot be read, or if memory is short.
    pub fn load(&self, format: PixelFormat) -> Result<Sprite, AssetError> {
        self.handle.read(format, |version| Maker::new().next_compiled(version))
    }

    /// Like [`load`](Self::load), but as [`Sprite::run_length`] does, which takes less memory.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn load_run_length(&self, format: PixelFormat) -> Result<Sprite, AssetError> {
        self.handle.read(format, |version| Maker::new().next_as_runs(version))
    }
}

impl Asset<SpriteSheet> {
    /// Reads each frame and its mask, and prepares them for `format` as [`Sprite::new`] does.
    ///
    /// # Errors
    /// If it has no version for that format or cannot be read, or if memory is short.
    pub fn load(&self, format: PixelFormat) -> Result<SpriteSheet, AssetError> {
        let mut maker = Maker::new();
        self.handle.read(format, |version| {
            version.each_frame(|it| maker.next_compiled(it)).map(SpriteSheet::of)
        })
    }

    /// Like [`load`](Self::load), but as [`Sprite::run_length`] does, which takes less memory.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn load_run_length(&self, format: PixelFormat) -> Result<SpriteSheet, AssetError> {
        let mut maker = Maker::new();
        self.handle.read(format, |version| {
            version.each_frame(|it| maker.next_as_runs(it)).map(SpriteSheet::of)
        })
    }
}

/// All the frames of a sprite sheet, side by side in two surfaces.
pub(crate) struct FrameCells {
    pub pictures: Surface,
    /// It is 0 where the pictures are transparent.
    pub mask: Surface,
    pub size: [i32; 2],
    pub count: i32,
    pub durations: Vec<u16>,
}

impl Asset<SpriteSheet> {
    /// Reads the frames without making sprites of them, and has `make` turn them into a `T`.
    pub(crate) fn load_cells<T>(
        &self,
        format: PixelFormat,
        make: impl FnOnce(FrameCells) -> Result<T, SurfaceError>,
    ) -> Result<T, AssetError> {
        self.handle.read(format, |version| Ok(make(read_cells(version, format)?)?))
    }
}

#[inline(never)]
fn read_cells(version: &mut Version, format: PixelFormat) -> Result<FrameCells, Problem> {
    let durations = version.durations()?;
    let (width, height) = (version.entry.width.into(), version.entry.height.into());
    let count = version.entry.frames.into();
    let mut pictures = Surface::for_cells(width, height, count, format)?;
    let mut mask = Surface::for_cells(width, height, count, format)?;
    let mut maker = Maker::new();
    for frame in 0..version.entry.frames {
        let corner = pictures.cell(width, height, frame).top_left();
        let [picture, shape] = maker.next_frame(version)?;
        pictures.blit(picture, corner);
        mask.blit(shape, corner);
    }
    Ok(FrameCells { pictures, mask, size: [width, height], count, durations })
}

/// Makes a sprite of one frame after another, in the same two surfaces.
struct Maker {
    picture_and_mask: Option<[Surface; 2]>,
}

impl Maker {
    fn new() -> Self {
        Self { picture_and_mask: None }
    }

    fn next_compiled(&mut self, version: &mut Version) -> Result<Sprite, Problem> {
        self.next_as_runs(version).map(Sprite::compiled)
    }

    fn next_as_runs(&mut self, version: &mut Version) -> Result<Sprite, Problem> {
        let [picture, mask] = self.next_frame(version)?;
        Ok(Sprite::run_length_with_mask(picture, mask)?.in_format(version.format()))
    }

    /// The next picture and its mask.
    fn next_frame(&mut self, version: &mut Version) -> Result<&[Surface; 2], Problem> {
        Ok(match &mut self.picture_and_mask {
            Some(both) => {
                version.next_into(&mut both[0], Purpose::Sprite)?;
                version.next_into(&mut both[1], Purpose::Mask)?;
                both
            }
            none => none.insert([
                version.next_picture(Purpose::Sprite)?,
                version.next_picture(Purpose::Mask)?,
            ]),
        })
    }
}
