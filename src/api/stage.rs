//! Opening a stage, and loading what it shows.

use super::Result;
use crate::assets::{Asset, AssetError, Level, LevelLayer};
use crate::graphics::{PixelFormat, SpriteSheet, TileSheet};
use crate::stage::{Animation, Layer, Scenery, Stage};
use crate::video::Video;

impl<'a> Stage<'a> {
    /// Prepares `scenery` for the mode that is set, with the camera at (0, 0). The world first shows
    /// with [`present`](Self::present), and the screen may be blank until then.
    ///
    /// # Errors
    /// If memory is short, the panel is as high as the screen, or the mode was set with a playfield
    /// or a split screen of its own.
    ///
    /// # Panics
    /// If the tiles have a different pixel format from the mode. That may show only with the first
    /// frame.
    pub fn new(video: &'a mut Video, scenery: Scenery<'a>) -> Result<Self> {
        Ok(Self::open(video, scenery)?)
    }
}

impl Level {
    /// Hands the level's maps to a [`Stage`], which shows them with `tiles`. To keep the level's
    /// objects or properties, clone them first. That copies nothing.
    pub fn into_scenery(self, tiles: &TileSheet) -> Scenery<'_> {
        let layer = |it: LevelLayer| Layer::new(it.map, tiles).speed(it.speed.0, it.speed.1);
        let scenery = Scenery::new(self.map, tiles);
        let scenery = self.backgrounds.into_iter().map(layer).fold(scenery, Scenery::behind);
        self.foregrounds.into_iter().map(layer).fold(scenery, Scenery::in_front)
    }
}

impl Asset<SpriteSheet> {
    /// Reads the frames and their durations, for the actors of a [`Stage`].
    ///
    /// # Errors
    /// If it has no version for that format or cannot be read, or if memory is short.
    pub fn load_animation(&self, format: PixelFormat) -> Result<Animation, AssetError> {
        self.load_cells(format.packed(), |cells| {
            let animation =
                Animation::of(format, [cells.pictures, cells.mask], cells.size, cells.count)?;
            Ok(animation.timed(&cells.durations))
        })
    }

    /// Reads the frames as the tiles of a [`Stage`], with their transparency as their shapes.
    ///
    /// # Errors
    /// If it has no version for that format or cannot be read, or if memory is short.
    pub fn load_tiles(&self, format: PixelFormat) -> Result<TileSheet, AssetError> {
        self.load_cells(format, |cells| {
            let [width, height] = cells.size;
            Ok(TileSheet::new(cells.pictures, width, height)?.with_mask(cells.mask))
        })
    }
}
