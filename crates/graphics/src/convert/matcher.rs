//! Turning direct colour into palette indices.
//!
//! Colour space is cut into 32 × 32 × 32 cells, and all colours of a cell share an index, which is
//! sought when first needed. A cell that holds one colour of the palette takes that. One that holds
//! several is *crowded*: each of its colours gets a search of its own, and recent ones are kept.

use super::search::SortedPalette;
use super::survey::survey;
use super::{hash, rgb_of};
use crate::color::Mix;
use crate::loops::blits::Blit;
use crate::loops::{Rows, effects};
use crate::memory::FarTable;
use crate::{Palette, PixelFormat, Rgb, SurfaceError};

// What a cell holds. With `KNOWN`, its low byte is the index.
const UNKNOWN: u16 = 0;
const CROWDED: u16 = 1;
const KNOWN: u16 = 0x100;

const RECENT_BITS: u8 = 12;

pub struct Matcher {
    source: PixelFormat,
    palette: SortedPalette,
    cells: FarTable<u16, { 1 << 15 }>,
    /// Colours from crowded cells, shifted above their indices.
    recent: FarTable<u32, { 1 << RECENT_BITS }>,
}

impl Matcher {
    pub fn new(source: PixelFormat, palette: &Palette) -> Result<Self, SurfaceError> {
        let palette = SortedPalette::new(palette)?;
        let matcher = Self { source, palette, cells: FarTable::new()?, recent: FarTable::new()? };
        for entry in matcher.palette.entries() {
            let cell = cell_of(PixelFormat::XRGB8888.pack(entry.color));
            let is_first = matcher.cells.get(cell) == UNKNOWN;
            matcher
                .cells
                .set(cell, if is_first { KNOWN | u16::from(entry.index) } else { CROWDED });
        }
        // An unused slot reads as black with index 0, which matters only in black's own slot.
        matcher.search_exactly(0);
        Ok(matcher)
    }

    /// Finds every cell's index now, in the time that a few thousand searches take. The answers are
    /// those for a source of eight bits a channel.
    pub fn fill_cells(&self) -> Result<(), SurfaceError> {
        survey(self.palette.entries(), &|first, scores| {
            let first = cell_of(u32::from_le_bytes([first.b, first.g, first.r, 0]));
            for (line, scores) in scores.iter().enumerate() {
                let start = first + line as u16 / 4 * 1024 + line as u16 % 4 * 32;
                let mut cells = self.cells.start().offset(u32::from(start) * 2);
                for &score in scores {
                    // SAFETY: the cube's cells are in the table.
                    unsafe {
                        if cells.read::<u16>() == UNKNOWN {
                            cells.write(KNOWN | u16::from(score as u8));
                        }
                    }
                    cells = cells.offset(2);
                }
            }
        })
    }

    /// Fills `indices` from the `XRGB8888` pixels in `pixels`.
    #[inline(never)]
    pub fn match_all(&self, pixels: &[u8], indices: &mut [u8]) {
        for (index, pixel) in indices.iter_mut().zip(pixels.as_chunks().0) {
            *index = self.match_one(u32::from_le_bytes(*pixel));
        }
    }

    /// Fills `indices` from `colors`, each of which is first mixed.
    #[inline(never)]
    pub fn match_mixes(&self, colors: &Palette, mix: &Mix, indices: &mut [u8; 256]) {
        #[inline(never)]
        fn slowly(matcher: &Matcher, mix: &Mix, color: &Rgb) -> u8 {
            let [r, g, b] = mix.scaled([color.r, color.g, color.b]);
            matcher.match_one(r & 0xFF_0000 | g >> 8 & 0xFF00 | b >> 16)
        }
        let cells = self.cells.start();
        for (index, color) in indices.iter_mut().zip(&colors.0) {
            let [r, g, b] = mix.scaled([color.r, color.g, color.b]);
            // SAFETY: each level has eight bits, so this is one of the cells.
            let cell: u16 =
                unsafe { cells.offset((r >> 9 & 0x7C00 | g >> 14 & 0x3E0 | b >> 19) * 2).read() };
            *index = if cell >= KNOWN { cell as u8 } else { slowly(self, mix, color) };
        }
    }

    /// Draws an area of `RGB888` or `XRGB8888` pixels as indices.
    ///
    /// # Safety
    /// Both areas must lie within their rows, and the source must have this matcher's format.
    pub unsafe fn match_area(&self, to: &Rows, from: &Rows, blit: &Blit) {
        #[inline(never)]
        unsafe fn run<const SIZE: usize>(matcher: &Matcher, to: &Rows, from: &Rows, blit: &Blit) {
            let cells = matcher.cells.start();
            // SAFETY: both areas lie within their rows, and there is a cell for any three channels.
            unsafe {
                effects::convert::<SIZE, 1, 4>(
                    to,
                    from,
                    blit,
                    #[inline(always)]
                    move |pixel| {
                        let (b, g, r) =
                            (u32::from(pixel[0]), u32::from(pixel[1]), u32::from(pixel[2]));
                        let cell =
                            cells.offset((((r & 0xF8) * 32 + (g & 0xF8)) * 4 + (b >> 3)) * 2);
                        match cell.offset(1).read::<u8>() {
                            0 => matcher.match_slowly(pixel).into(),
                            _ => cell.read::<u8>().into(),
                        }
                    },
                )
            }
        }
        // SAFETY: the source's pixels have this many bytes.
        unsafe {
            match self.source.bytes_per_pixel() {
                3 => run::<3>(self, to, from, blit),
                _ => run::<4>(self, to, from, blit),
            }
        }
    }

    #[inline(never)]
    fn match_slowly<const SIZE: usize>(&self, pixel: &[u8; SIZE]) -> u8 {
        self.match_one(u32::from_le_bytes([pixel[0], pixel[1], pixel[2], 0]))
    }

    /// The index for an `XRGB8888` pixel whose unused byte is 0.
    #[inline(always)]
    pub fn match_one(&self, pixel: u32) -> u8 {
        match self.cells.get(cell_of(pixel)) {
            UNKNOWN => self.search_for_cell(pixel),
            CROWDED => match self.recent.get(hash(pixel, RECENT_BITS)) {
                recent if recent >> 8 == pixel => recent as u8,
                _ => self.search_exactly(pixel),
            },
            known => known as u8,
        }
    }

    #[cold]
    fn search_for_cell(&self, pixel: u32) -> u8 {
        let middle = rgb_of(pixel & 0xF8_F8F8 | 0x04_0404);
        // A source of five bits a channel has just one colour in the cell, so seek that instead.
        let index = self.palette.nearest(self.source.unpack(self.source.pack(middle)));
        self.cells.set(cell_of(pixel), KNOWN | u16::from(index));
        index
    }

    #[cold]
    fn search_exactly(&self, pixel: u32) -> u8 {
        let index = self.palette.nearest(rgb_of(pixel));
        self.recent.set(hash(pixel, RECENT_BITS), pixel << 8 | u32::from(index));
        index
    }
}

#[inline(always)]
fn cell_of(pixel: u32) -> u16 {
    (pixel >> 9 & 0x7C00 | pixel >> 6 & 0x03E0 | pixel >> 3 & 0x001F) as u16
}
