//! Loading fonts of several colours.

use super::version::{Purpose, Version};
use super::{Asset, AssetError, Problem};
use crate::graphics::{ColorFont, Font, FontError, PixelFormat};

impl Asset<ColorFont> {
    /// Reads the font, and prepares its glyphs for canvases of `format`.
    ///
    /// # Errors
    /// If it has no version for that format or cannot be read, or if memory is short.
    pub fn load(&self, format: PixelFormat) -> Result<ColorFont, AssetError> {
        self.handle.read(format, read)
    }
}

/// It is stored as a sprite sheet, with each glyph's byte in code page 437 as its duration.
fn read(version: &mut Version) -> Result<ColorFont, Problem> {
    let (width, height) = (version.entry.width as u8, version.entry.height as u8);
    let codes = version.durations()?;
    let shapes = match Font::empty(width, height, &mut codes.iter().map(|code| Ok(*code as u8))) {
        Err(FontError::Memory(cause)) => return Err(cause.into()),
        shapes => shapes.or(Err(Problem::Damaged))?,
    };
    let mut font = ColorFont::without_glyphs(shapes)?;
    for _ in &codes {
        let picture = version.next_picture(Purpose::Sprite)?;
        let mask = version.next_picture(Purpose::Mask)?;
        font.add_glyph(&picture, &mask, version.format())?;
    }
    Ok(font)
}
