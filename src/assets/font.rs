//! Loading fonts.

use super::version::Version;
use super::{Asset, AssetError, Problem};
use crate::graphics::{Font, FontError, PixelFormat};

impl Asset<Font> {
    /// Reads the font, which draws on canvases of any format.
    ///
    /// # Errors
    /// If it cannot be read, or memory is short.
    pub fn load(&self) -> Result<Font, AssetError> {
        self.handle.read(PixelFormat::INDEXED1, read)
    }
}

/// The stream has each glyph's byte in code page 437, and then the glyphs as a font keeps them.
fn read(version: &mut Version) -> Result<Font, Problem> {
    let Version { pack, entry, .. } = version;
    let (width, height) = (entry.width as u8, entry.height as u8);
    let mut codes = [0; 256];
    let codes = codes.get_mut(..entry.frames.into()).ok_or(Problem::Damaged)?;
    pack.start_stream(entry.pixels)?;
    pack.read(codes)?;
    let font = match Font::empty(width, height, &mut codes.iter().copied().map(Ok)) {
        Ok(font) => font,
        Err(FontError::Memory(cause)) => return Err(cause.into()),
        Err(_) => return Err(Problem::Damaged),
    };
    let glyph_bytes = u16::from(width.div_ceil(8)) * u16::from(height);
    // SAFETY: the font has that many pictures of that size, one right after another.
    unsafe { pack.read_far(font.picture(0), u32::from(entry.frames) * u32::from(glyph_bytes))? };
    Ok(font)
}
