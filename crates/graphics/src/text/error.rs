//! Why a font could not be made.

use ufmt::uwrite;

use super::Font;
use crate::SurfaceError;
use move2vid_text::display;

/// Why a font could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FontError {
    /// A glyph's side is not between 1 and [`Font::MAX_SIDE`].
    BadSize,
    /// There are no characters, or more than 256.
    BadCount,
    /// Code page 437 lacks one of the characters.
    UnknownCharacter(char),
    /// The bytes are too few or too many for the characters.
    WrongLength {
        /// The number of bytes that the characters need.
        needed: u32,
    },
    /// The widths are too few or too many for the characters.
    WrongNumberOfWidths {
        /// The number of characters.
        needed: u32,
    },
    /// The sheet has fewer cells than there are characters.
    SheetTooSmall,
    /// The machine has no font of this size.
    NotInRom,
    /// No free block of memory is large enough.
    Memory(SurfaceError),
}

display!(FontError, |error, out| match *error {
    FontError::BadSize =>
        uwrite!(out, "a glyph must be from 1 to {} pixels a side", Font::MAX_SIDE),
    FontError::BadCount => out.write_str("a font must have from 1 to 256 characters"),
    FontError::UnknownCharacter(character) => {
        uwrite!(out, "code page 437 has no character U+{:04X}", u32::from(character))
    }
    FontError::WrongLength { needed } | FontError::WrongNumberOfWidths { needed } => {
        let unit = if matches!(error, FontError::WrongLength { .. }) { "bytes" } else { "widths" };
        uwrite!(out, "wrong number of {}: the font needs {}", unit, needed)
    }
    FontError::SheetTooSmall => out.write_str("the sheet has fewer cells than characters"),
    FontError::NotInRom => out.write_str("this video card has no font of that size"),
    FontError::Memory(cause) => uwrite!(out, "{}", cause),
});

impl core::error::Error for FontError {}
