//! One place of a text screen: a glyph and its two colours.

use crate::sys::code_page;

/// The foreground and background colour of a cell, each one of the PC's 16.
///
/// ```
/// # use move2vid::video::Attribute;
/// assert_eq!(Attribute::new(Attribute::YELLOW, Attribute::BLUE), Attribute(0x1E));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Attribute(pub u8);

#[allow(missing_docs, reason = "a colour's name is its description")]
impl Attribute {
    pub const BLACK: u8 = 0;
    pub const BLUE: u8 = 1;
    pub const GREEN: u8 = 2;
    pub const CYAN: u8 = 3;
    pub const RED: u8 = 4;
    pub const MAGENTA: u8 = 5;
    pub const BROWN: u8 = 6;
    pub const LIGHT_GRAY: u8 = 7;
    pub const DARK_GRAY: u8 = 8;
    pub const LIGHT_BLUE: u8 = 9;
    pub const LIGHT_GREEN: u8 = 10;
    pub const LIGHT_CYAN: u8 = 11;
    pub const LIGHT_RED: u8 = 12;
    pub const LIGHT_MAGENTA: u8 = 13;
    pub const YELLOW: u8 = 14;
    pub const WHITE: u8 = 15;
}

impl Attribute {
    /// Light grey on black, as at the DOS prompt.
    pub const PLAIN: Self = Self::new(Self::LIGHT_GRAY, Self::BLACK);

    /// The attribute of those colours. Only the low four bits of each count.
    pub const fn new(foreground: u8, background: u8) -> Self {
        Self(background << 4 | foreground & 15)
    }

    /// The colour of the glyph.
    pub const fn foreground(self) -> u8 {
        self.0 & 15
    }

    /// The colour of the rest of the cell.
    pub const fn background(self) -> u8 {
        self.0 >> 4
    }

    /// This attribute with its two colours swapped.
    #[must_use]
    pub const fn inverted(self) -> Self {
        Self(self.0.rotate_left(4))
    }

    /// This attribute with the bit that makes a cell blink, after
    /// [`TextScreen::set_blinking`](super::TextScreen::set_blinking). Otherwise that bit brightens
    /// the background.
    #[must_use]
    pub const fn blinking(self) -> Self {
        Self(self.0 | 0x80)
    }
}

/// A glyph and its colours, laid out as in video memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(2))]
pub struct TextCell {
    /// The number of the glyph, which in the ROM's font is the character's byte in code page 437.
    pub glyph: u8,
    /// The colours.
    pub attribute: Attribute,
}

impl TextCell {
    /// A space in light grey on black.
    pub const BLANK: Self = Self { glyph: b' ', attribute: Attribute::PLAIN };

    /// The cell that shows `character`, or `?` if code page 437 lacks it.
    #[inline]
    pub fn new(character: char, attribute: Attribute) -> Self {
        let glyph = match character {
            ' '..='~' => character as u8,
            _ => code_page::glyph(character).unwrap_or(b'?'),
        };
        Self { glyph, attribute }
    }
}
