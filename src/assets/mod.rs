//! Pictures, palettes and data that are attached to the program when it is built.
//!
//! [`assets!`](crate::assets!) names PNG, GIF, BMP, PCX, LBM and Aseprite files. `cargo dos` converts
//! them for each depth that their palette has, and attaches them to the EXE. A `Bytes` asset is
//! any other file, attached as it is. Assets take no memory until they are loaded.
//! docs/assets.md lists the options.
//!
//! ```no_run
//! use move2vid::prelude::*;
//!
//! move2vid::assets! {
//!     COLORS: Palette { colors256: "fit", colors16: "ega", colors4: "cga" }
//!     TITLE: Surface { from: "art/title.png", palette: COLORS, dither: "ordered" }
//!     LEVEL: Bytes { from: "level.bin" }
//! }
//!
//! let mut video = Video::open_best()?;
//! COLORS.set_palette(&mut video)?;
//! let title = TITLE.load(video.format())?;
//! video.buffer().blit(&title, Point::ORIGIN);
//! let level = LEVEL.load()?;
//! # Ok::<(), Error>(())
//! ```

mod audio;
mod buffer;
mod bytes;
mod color_font;
/// What differs between the CPUs, under the same names.
#[cfg_attr(target_pointer_width = "16", path = "cpu/i8086.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "cpu/i386.rs")]
mod cpu;
mod error;
mod font;
mod level;
mod pack;
#[doc(hidden)]
pub mod record;
mod sprites;
mod version;

pub use audio::{AudioAsset, Playable};
pub use error::{AssetError, Problem};
pub use level::{Level, LevelLayer, Object, Objects, Properties, TileProperties};

use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::graphics::{Palette, PixelFormat, Surface};
use crate::video::Video;
use version::Version;

/// The frames of an animation or the cells of a grid, each as a surface.
pub type Frames = Vec<Surface>;

/// The names that [`assets!`](crate::assets!) knows, whatever its caller has imported.
#[doc(hidden)]
pub mod kinds {
    pub use crate::assets::{Frames, Level};
    pub use crate::graphics::{ColorFont, Font, Palette, Sprite, SpriteSheet, Surface, TileSheet};
    pub use crate::sound::{Music, Sound};
    pub use move2vid_far::FarBytes as Bytes;
}

/// Something that [`assets!`](crate::assets!) has declared, and that loads as a `T`.
///
/// An asset has a version for each depth of its palette. Every method takes the deepest that the
/// given format can hold, and reads it from the disk.
pub struct Asset<T> {
    handle: Handle,
    kind: PhantomData<fn() -> T>,
}

/// An [`Asset`] without its type, so that all kinds share their code.
struct Handle {
    id: u32,
    name: &'static str,
    /// Empty if the asset is in the EXE.
    file: &'static str,
}

impl<T> core::fmt::Debug for Asset<T> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let Handle { name, file, .. } = self.handle;
        out.debug_struct("Asset").field("name", &name).field("file", &file).finish()
    }
}

impl<T> Asset<T> {
    #[doc(hidden)]
    pub const fn new(module: &str, name: &'static str, file: &'static str) -> Self {
        Self { handle: Handle { id: record::id(module, name), name, file }, kind: PhantomData }
    }

    /// The palette that goes with this asset in `format`. Entries that it leaves open are black.
    ///
    /// # Errors
    /// If it has no version for that format, or cannot be read.
    pub fn palette(&self, format: PixelFormat) -> Result<Palette, AssetError> {
        let mut palette = Palette::BLACK;
        self.handle.read(format, |version| version.colors(&mut palette))?;
        Ok(palette)
    }

    /// Waits for retrace, and shows that palette. Entries outside its range stay as they are.
    ///
    /// # Errors
    /// As for [`palette`](Self::palette).
    pub fn set_palette(&self, video: &mut Video) -> Result<(), AssetError> {
        let mut palette = Palette::BLACK;
        let entries = self.handle.read(video.format(), |version| version.colors(&mut palette))?;
        video.set_colors(entries.start as u8, palette.get(entries).unwrap_or_default());
        Ok(())
    }

    /// How many milliseconds each frame lasts in a GIF, PNG or Aseprite file. Others give 0.
    ///
    /// # Errors
    /// As for [`palette`](Self::palette).
    pub fn durations(&self, format: PixelFormat) -> Result<Vec<u16>, AssetError> {
        self.handle.read(format, Version::durations)
    }
}

impl Asset<Palette> {
    /// Reads the palette's colours for `format`, as [`palette`](Self::palette) does.
    ///
    /// # Errors
    /// As for [`palette`](Self::palette).
    pub fn load(&self, format: PixelFormat) -> Result<Palette, AssetError> {
        self.palette(format)
    }
}

impl Asset<Surface> {
    /// Reads the picture into a new surface of `format`.
    ///
    /// # Errors
    /// If it has no version for that format or cannot be read, or if memory is short.
    pub fn load(&self, format: PixelFormat) -> Result<Surface, AssetError> {
        self.handle.read(format, Version::next_frame)
    }
}

impl Asset<Frames> {
    /// Reads each frame into a new surface of `format`.
    ///
    /// # Errors
    /// If it has no version for that format or cannot be read, or if memory is short.
    pub fn load(&self, format: PixelFormat) -> Result<Frames, AssetError> {
        self.handle.read(format, |version| version.each_frame(Version::next_frame))
    }
}

impl Handle {
    fn read<T>(
        &self,
        format: PixelFormat,
        read: impl FnOnce(&mut Version) -> Result<T, Problem>,
    ) -> Result<T, AssetError> {
        let result = Version::open(self, format).and_then(|mut version| read(&mut version));
        result.map_err(|problem| AssetError { asset: self.name, file: self.file, problem })
    }
}
