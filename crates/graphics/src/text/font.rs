//! A font's glyphs, and which of them a character gets.

use alloc::vec::Vec;

use super::FontError;
use crate::loops::drawing::Glyph;
use crate::memory::{clone_or_panic, far_bytes, far_copy, near_array};
use crate::{Canvas, Color, Point};
use move2vid_far::{FarBox, FarPtr};
use move2vid_text::code_page;

const TAB_SPACES: u16 = 8;
/// What stands in for each of the characters from 128 on, in a font that lacks it.
const LOOKALIKES: &[u8; 128] = b"CueaaaaceeeiiiAAEaAooouuyOUcLYPfaiounNao?--??!<>\
    ###|++++++|+++++++++-++++++++=+++++++++++++#####as????u?????????=?><||/~o..?n2# ";

/// A bitmap font of up to 256 characters of code page 437. It keeps its own copy of the glyphs,
/// which on the 8086 is in far memory.
///
/// A character that it lacks is drawn as the plain letter or the capital that is most like it, or
/// else as `?`.
pub struct Font {
    /// Each glyph is strips of 8 columns from left to right, with a byte for each row.
    pixels: FarBox,
    /// By the character's byte.
    pub(super) glyphs: Vec<Glyph>,
    pub(super) count: u16,
    pub(super) width: u8,
    pub(super) height: u8,
}

clone_or_panic!(Font);

impl Font {
    /// The greatest width and height of a glyph, in pixels.
    pub const MAX_SIDE: i32 = 128;

    /// Makes a font of `width` by `height` pixels from `bytes`, which has one glyph for each of
    /// `characters`, in that order. Each row of a glyph starts a new byte, and has its leftmost
    /// pixel in the highest bit.
    ///
    /// For a whole PC font, the characters are [`code_page::glyphs()`].
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let rows = [0xE0, 0xA0, 0xE0, 0x40, 0x40, 0x40];
    /// let digits = Font::from_bytes(&rows, 4, 3, '0'..='1')?;
    /// assert_eq!(digits.measure("101").width, 12);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a side is not between 1 and [`MAX_SIDE`](Self::MAX_SIDE), there are not 1 to 256
    /// characters, one is not in code page 437, `bytes` has the wrong length, or memory is short.
    pub fn from_bytes(
        bytes: &[u8],
        width: i32,
        height: i32,
        characters: impl IntoIterator<Item = char>,
    ) -> Result<Self, FontError> {
        move2vid_text::made::FONT.note();
        let mut font = Self::for_characters(width, height, &mut characters.into_iter())?;
        let needed = u32::from(font.count) * u32::from(font.glyph_bytes());
        if usize::try_from(needed) != Ok(bytes.len()) {
            return Err(FontError::WrongLength { needed });
        }
        let mut bytes = bytes.iter();
        font.paint(&mut |_, _, _| bytes.next().copied().unwrap_or(0));
        Ok(font)
    }

    /// A font from a grid of cells of `width` by `height` pixels, which hold `characters` in the
    /// order of reading. Every pixel that is not `paper` belongs to its glyph.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let mut sheet = Surface::new(16, 8, PixelFormat::INDEXED8)?;
    /// sheet.fill_circle(Point::new(3, 3), 3, 1);
    /// sheet.draw_circle(Point::new(11, 3), 3, 1);
    /// let lives = Font::from_sheet(&sheet, 0, 8, 8, "•○".chars())?;
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a side is not between 1 and [`MAX_SIDE`](Self::MAX_SIDE), there are not 1 to 256
    /// characters, one is not in code page 437, the sheet has too few cells, or memory is short.
    pub fn from_sheet(
        sheet: &Canvas,
        paper: Color,
        width: i32,
        height: i32,
        characters: impl IntoIterator<Item = char>,
    ) -> Result<Self, FontError> {
        move2vid_text::made::FONT.note();
        let mut font = Self::for_characters(width, height, &mut characters.into_iter())?;
        font.copy_sheet(sheet, paper)?;
        Ok(font)
    }

    fn copy_sheet(&mut self, sheet: &Canvas, paper: Color) -> Result<(), FontError> {
        let (width, height) = (u16::from(self.width), u16::from(self.height));
        let columns = sheet.view.width / width;
        if columns.saturating_mul(sheet.view.height / height) < self.count {
            return Err(FontError::SheetTooSmall);
        }
        let size = usize::from(sheet.format().bytes_per_pixel());
        let paper = (paper & Color::MAX >> (32 - sheet.format().storage_bits())).to_le_bytes();
        self.paint(&mut |index, strip, row| {
            let (x, y) = (index % columns * width + strip * 8, index / columns * height + row);
            let mut pixels = [0; 8 * 4];
            let pixels = &mut pixels[..8 * size];
            // What hangs over the edge of a surface counts as paper.
            pixels.iter_mut().zip(paper[..size].iter().cycle()).for_each(|(to, from)| *to = *from);
            sheet.read_row(Point::new(x.into(), y.into()), pixels);
            let is_ink = |pixel: &[u8]| pixel.iter().zip(paper).any(|(a, b)| *a != b);
            pixels.chunks(size).fold(0, |bits, pixel| bits << 1 | u8::from(is_ink(pixel)))
        });
        Ok(())
    }

    fn for_characters(
        width: i32,
        height: i32,
        characters: &mut dyn Iterator<Item = char>,
    ) -> Result<Self, FontError> {
        let side = |length: i32| u8::try_from(length).or(Err(FontError::BadSize));
        let code = |found| code_page::glyph(found).ok_or(FontError::UnknownCharacter(found));
        Self::empty(side(width)?, side(height)?, &mut characters.map(code))
    }

    /// A font with an empty picture for each of `codes`, to be filled through
    /// [`picture`](Self::picture). It is part of the [`backend`](crate::backend) interface.
    #[doc(hidden)]
    pub fn empty(
        width: u8,
        height: u8,
        codes: &mut dyn Iterator<Item = Result<u8, FontError>>,
    ) -> Result<Self, FontError> {
        if width.min(height) == 0 || width.max(height) > Self::MAX_SIDE as u8 {
            return Err(FontError::BadSize);
        }
        let advance = width.into();
        let mut glyphs = near_array(256, Glyph::blank(advance)).map_err(FontError::Memory)?;
        let mut count = 0u16;
        for code in codes {
            let index = u8::try_from(count).or(Err(FontError::BadCount))?;
            let glyph = &mut glyphs[usize::from(code?)];
            if glyph.is_blank() {
                *glyph = Glyph { index, skipped: 0, advance };
            }
            count += 1;
        }
        if count == 0 {
            return Err(FontError::BadCount);
        }
        // In this order, a stand-in that is missing too has already been given its own.
        for code in 1..256 {
            let stand_in = match code as u8 {
                b' ' => b' ',
                letter @ b'a'..=b'z' => letter.to_ascii_uppercase(),
                128.. => LOOKALIKES[code - 128],
                _ => b'?',
            };
            if glyphs[code].is_blank() {
                glyphs[code] = glyphs[usize::from(stand_in)];
            }
        }
        let bytes = u32::from(count) * u32::from(u16::from(width.div_ceil(8)) * u16::from(height));
        let pixels = far_bytes(bytes).map_err(FontError::Memory)?;
        Ok(Self { pixels, glyphs, count, width, height })
    }

    /// Sets each byte to `bits(index, strip, row)`, asking in the order of a font file.
    fn paint(&mut self, bits: &mut dyn FnMut(u16, u16, u16) -> u8) {
        for index in 0..self.count {
            let picture = self.picture(index as u8);
            for row in 0..self.height.into() {
                for strip in 0..self.strips().into() {
                    let byte = bits(index, strip, row) & columns_before(self.width.into(), strip);
                    let offset = strip * u16::from(self.height) + row;
                    // SAFETY: the byte is one of the picture's.
                    unsafe { picture.offset(offset.into()).write(byte) };
                }
            }
        }
    }

    /// Makes a font with the same glyphs and spacing, in memory of its own.
    ///
    /// # Errors
    /// If memory is short.
    pub fn try_clone(&self) -> Result<Self, FontError> {
        let mut glyphs = near_array(256, Glyph::blank(0)).map_err(FontError::Memory)?;
        glyphs.copy_from_slice(&self.glyphs);
        let bytes = u32::from(self.count) * u32::from(self.glyph_bytes());
        // SAFETY: `empty` gave the font `count` pictures of that size.
        let pixels = unsafe { far_copy(&self.pixels, bytes) }.map_err(FontError::Memory)?;
        Ok(Self { pixels, glyphs, ..*self })
    }

    /// The width of a glyph's cell in pixels. In a fixed-width font, every character takes that
    /// much.
    pub fn width(&self) -> i32 {
        self.width.into()
    }

    /// The height of a line of text, in pixels.
    pub fn height(&self) -> i32 {
        self.height.into()
    }

    #[inline(always)]
    pub(super) fn strips(&self) -> u8 {
        self.width.div_ceil(8)
    }

    #[inline(always)]
    pub(super) fn glyph_bytes(&self) -> u16 {
        u16::from(self.strips()) * u16::from(self.height)
    }

    /// The address of picture `index`, which the next follows at once. A picture is strips of 8
    /// columns, with a byte for each row. It is part of the [`backend`](crate::backend) interface.
    #[inline(always)]
    #[doc(hidden)]
    pub fn picture(&self, index: u8) -> FarPtr {
        self.pixels.start().offset(u32::from(index) * u32::from(self.glyph_bytes()))
    }

    /// The glyph for each code.
    #[inline(always)]
    pub(super) fn glyph_table(&self) -> &[Glyph; 256] {
        // SAFETY: every font is made with 256 glyphs, and keeps them.
        unsafe { &*self.glyphs.as_ptr().cast() }
    }

    /// The glyph that shows `character`, unless that is one of those that are never drawn.
    pub(super) fn glyph_of(&self, character: char) -> Option<Glyph> {
        let code = match character {
            '\t' | '\n' | '\r' | '\u{FEFF}' => return None,
            _ => code_page::glyph(character).unwrap_or(b'?'),
        };
        Some(self.glyph_table()[usize::from(code)])
    }

    /// The first 8 columns of a row of the glyph for the byte `code`. It is part of the
    /// [`backend`](crate::backend) interface.
    #[doc(hidden)]
    pub fn glyph_row(&self, code: u8, row: u8) -> u8 {
        let glyph = self.glyph_table()[usize::from(code)];
        if glyph.is_blank() || row >= self.height {
            return 0;
        }
        // SAFETY: a picture starts with a byte for each row.
        unsafe { self.picture(glyph.index).offset(row.into()).read() }
    }

    /// The distance from `column` of a line to the next tab stop.
    pub(super) fn tab_width(&self, column: u32) -> u16 {
        let stop = (self.glyph_table()[usize::from(b' ')].advance * TAB_SPACES).max(1);
        stop - (column % u32::from(stop)) as u16
    }
}

/// The bits of a strip whose columns in the glyph are less than `end`.
pub(super) fn columns_before(end: u16, strip: u16) -> u8 {
    (0xFF00u16 >> end.saturating_sub(strip * 8).min(8)) as u8
}
