//! The loops that draw shapes and glyphs on pixels that plain addresses reach. Each is defined by
//! its reference implementation, and runs over a whole shape, or a batch of its rows.

pub use super::tuned_drawing::*;

use super::Rows;
use crate::Color;
use crate::store::{Layout, Planar};
use move2vid_far::FarPtr;

/// A colour, and the pixels that it is for.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Ink {
    /// The rows of the store, or of its first plane.
    pub(super) rows: Rows,
    pub(super) corner: [usize; 2],
    /// The size of a packed pixel, or [`Self::SPLIT`].
    pub(super) bits: usize,
    pub(super) color: Color,
    pub(super) plane_bytes: u32,
}

impl Ink {
    /// Stands for pixels of a byte each that are split by plane.
    pub const SPLIT: usize = 0;

    /// Ink for pixels of `bits` bits, if this CPU's loops can reach them.
    #[inline(always)]
    pub fn new(layout: &Layout, bits: u8) -> Option<Self> {
        let (rows, bits, plane_bytes) = match layout {
            Layout::Packed(rows) if reaches(bits.into()) => (*rows, bits.into(), 0),
            Layout::Split(split) if reaches(Self::SPLIT) && bits == 8 => {
                (split.first, Self::SPLIT, split.plane_bytes)
            }
            _ => return None,
        };
        Some(Self { rows, corner: [0, 0], bits, color: 0, plane_bytes })
    }

    /// Ink for bit planes, which counts from pixel (`x`, `y`). Only the loops for bit planes take it
    /// as it is. The others take [each plane's](Self::each_plane).
    #[inline(always)]
    pub(crate) fn for_planes(planes: &Planar, x: u16, y: u16, color: Color) -> Self {
        let (corner, plane_bytes) = ([x.into(), y.into()], planes.line_bytes as u32);
        Self { rows: planes.first, corner, bits: 1, color, plane_bytes }
    }

    /// Calls `each` with the ink for the one-bit pixels of each of four planes.
    #[inline(never)]
    pub(crate) fn each_plane(&self, each: &mut dyn FnMut(&Self)) {
        let mut ink = *self;
        for _ in 0..4 {
            each(&ink);
            ink.rows.start = ink.rows.start.offset(ink.plane_bytes);
            ink.color >>= 1;
        }
    }

    /// Sets the colour, and the pixel from which the loops count columns and rows.
    #[inline(always)]
    pub fn dip(&mut self, x: u16, y: u16, color: Color) -> &Self {
        (self.corner[0], self.corner[1], self.color) = (x.into(), y.into(), color);
        self
    }
}

/// The first column of part of a row, and the one after its last. It is empty unless they ascend.
pub type Extent = [u16; 2];

/// Bresenham's walk, from the top row down.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LineWalk {
    /// The first pixel's column.
    pub x: usize,
    /// The number of pixels: at least one.
    pub count: usize,
    /// Each step takes `rise` from this. If it goes below 0, it gets `run` back, and the step is
    /// diagonal.
    pub slack: usize,
    /// The line's extent along its shorter axis.
    pub rise: usize,
    /// The line's extent along its longer axis.
    pub run: usize,
    /// Whether steps that are not diagonal go down, instead of sideways.
    pub steep: bool,
    /// Whether sideways is left.
    pub leftwards: bool,
}

/// Pixels of one row that are looked at in turn, for as long as they are alike.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Scan {
    /// The first pixel's column.
    pub x: u16,
    /// The row.
    pub y: u16,
    /// The most pixels to look at: at least one.
    pub most: u16,
    /// Whether the second pixel is left of the first.
    pub leftwards: bool,
    /// Whether the pixels that count have the ink's colour, or else lack it.
    pub is_inked: bool,
}

/// What a font draws for one character.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Glyph {
    /// Its place among the font's pictures.
    pub index: u8,
    /// The empty columns at its left that are passed over, or [`Self::BLANK`].
    pub skipped: u8,
    /// How far it moves the next one on.
    pub advance: u16,
}

impl Glyph {
    /// Marks a glyph that has no picture.
    pub const BLANK: u8 = u8::MAX;

    /// A glyph that has no picture.
    pub const fn blank(advance: u16) -> Self {
        Self { index: 0, skipped: Self::BLANK, advance }
    }

    /// Whether it has no picture.
    #[inline(always)]
    pub const fn is_blank(self) -> bool {
        self.skipped == Self::BLANK
    }
}

/// A font, and the box in which a row of its glyphs is drawn.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Lettering<'a> {
    /// The first picture's byte for the box's top row. A picture is strips of 8 columns from left
    /// to right, with a byte for each row, in which the leftmost pixel is highest.
    pub pictures: FarPtr,
    /// The glyph for each code.
    pub glyphs: &'a [Glyph; 256],
    /// The bytes of one strip.
    pub strip_bytes: u16,
    /// The bytes of one picture: at least one strip's.
    pub picture_bytes: u16,
    /// Where the first glyph starts. No column of any glyph may overflow this type.
    pub x: i16,
    /// The box's width.
    pub width: u16,
    /// The box's height, from 1 to 255.
    pub height: u16,
}

impl Lettering<'_> {
    /// Calls `each` for the strips of the glyphs of `codes`, with the strip's bytes, its column,
    /// and a mask of its bits that are in the box.
    #[inline(always)]
    pub fn for_each_strip(&self, codes: &[u8], mut each: impl FnMut(FarPtr, isize, u8)) {
        // A strip that starts before this column is wholly in the box.
        let (mut left, roomy) = (isize::from(self.x), usize::from(self.width.saturating_sub(7)));
        for &code in codes {
            let glyph = self.glyphs[usize::from(code)];
            let mut x = left - isize::from(glyph.skipped);
            left += glyph.advance as isize;
            if glyph.is_blank() {
                continue;
            }
            let mut strip = u32::from(glyph.index) * u32::from(self.picture_bytes);
            let end = strip + u32::from(self.picture_bytes);
            loop {
                let mask = if (x as usize) < roomy { 0xFF } else { visible_bits(x, self.width) };
                each(self.pictures.offset(strip), x, mask);
                (strip, x) = (strip + u32::from(self.strip_bytes), x + 8);
                if strip >= end {
                    break;
                }
            }
        }
    }
}

/// The bits of a strip at column `x` that lie in `0..width`.
#[cold]
#[inline(never)]
fn visible_bits(x: isize, width: u16) -> u8 {
    let before = |column: isize| (0xFF00u16 >> (column - x).clamp(0, 8)) as u8;
    before(width as isize) & !before(0)
}
