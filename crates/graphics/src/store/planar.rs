//! 16-colour pixels in four bit planes, as the EGA has them.

use core::mem::MaybeUninit;

use super::{Layout, Packed, Run, Store};
use crate::blit::Block;
use crate::loops::blits::{self, Blit};
use crate::loops::effects::ColorKey;
use crate::loops::{self, Pattern, Rows, planar};
use crate::{Area, Canvas, PixelFormat};
use move2vid_far::FarPtr;

/// Bit planes in memory that someone else owns. Plane `n` has bit `n` of every pixel.
///
/// Each row has a *line* of each plane, one after the other. A canvas is therefore also a picture
/// of one-bit pixels that is four times as high, which the loops for such pixels can copy in one
/// go. Eight pixels form a *group*, which has one byte in each line.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Planar {
    /// The lines of plane 0.
    pub first: Rows,
    /// From one line to the next. On a canvas it is even.
    pub line_bytes: usize,
}

impl Planar {
    /// The most rows whose lines can be counted in 16 bits.
    pub(crate) const MOST_ROWS: u16 = u16::MAX / 4;

    /// The bytes of a line of `width` pixels.
    #[inline]
    pub(crate) const fn line_bytes(width: u16) -> usize {
        width.div_ceil(16) as usize * 2
    }

    /// The lines of one plane, as rows of one-bit pixels.
    #[inline]
    pub fn plane(&self, index: u8) -> Rows {
        let offset = usize::from(index) * self.line_bytes;
        Rows { start: self.first.start.offset(offset as u32), ..self.first }
    }

    /// The lines of all planes, as rows of one-bit pixels.
    #[inline(always)]
    pub(crate) fn lines(&self) -> Rows {
        Rows { pitch: self.line_bytes, ..self.first }
    }

    /// Copies an area of `from`, except the pixels that `key` masks.
    ///
    /// # Safety
    /// Both areas must lie on their planes, which must have four lines to a row, and share no byte.
    #[inline(always)]
    pub(crate) unsafe fn copy_from(&self, from: &Self, mut blit: Blit, key: &ColorKey) {
        // SAFETY: both areas lie on their planes, and so on their lines.
        unsafe {
            if key.is_masked {
                return planar::copy_masked(self, from, &blit, key);
            }
            blit.count_lines();
            blits::copy_area(&self.lines(), &from.lines(), &blit, 1)
        }
    }

    /// Calls `each` for pieces of `area`, with rows that hold a piece as packed pixels, and the blit
    /// from those rows to the piece.
    ///
    /// # Safety
    /// The area must lie on the planes.
    #[inline(never)]
    pub(crate) unsafe fn in_packed_pieces(&self, area: &Area, each: &mut dyn FnMut(&Rows, &Blit)) {
        // Effects may have two whole blocks on the stack already.
        const BYTES: usize = Block::BYTES / 2;
        let mut block = MaybeUninit::<[u8; BYTES]>::uninit();
        let start = FarPtr::from_ptr(block.as_mut_ptr().cast());
        for strip in area.row(0).pieces((BYTES as u16 / 4 - 1) * 8) {
            let lead = strip.x % 8;
            let packed = Rows { start, pitch: usize::from((lead + strip.length).div_ceil(8)) * 4 };
            let (mut y, bottom) = (area.y, area.y + area.height);
            while y < bottom {
                let height = ((BYTES / packed.pitch) as u16).min(bottom - y);
                let to = Area { x: strip.x, y, width: strip.length, height };
                // SAFETY: the piece is part of the area, and its groups are cut to fit the block.
                unsafe { planar::join_groups(&packed, self, &to) };
                each(&packed, &Blit { to, from_x: lead, from_y: 0 });
                y += height;
            }
        }
    }

    /// Lets `change` draw on `area` as packed pixels, a piece at a time. It gets a canvas, the
    /// piece's place on that, and how far right and down the piece is in the area.
    ///
    /// # Safety
    /// The area must lie on the planes, which must be writable.
    #[inline(never)]
    pub(crate) unsafe fn edit_packed(
        &self,
        area: &Area,
        change: &mut dyn FnMut(&mut Canvas, Area, [u16; 2]),
    ) {
        // SAFETY: each piece lies on the planes, and goes back to where it came from.
        unsafe {
            self.in_packed_pieces(area, &mut |packed, blit| {
                let place = Area { x: blit.from_x, y: 0, ..blit.to };
                let size = (place.x + place.width, place.height);
                let mut canvas = Canvas::in_place(Packed(*packed), size, PixelFormat::INDEXED4);
                change(&mut canvas, place, [blit.to.x - area.x, blit.to.y - area.y]);
                planar::split_area(self, packed, blit, &ColorKey::none(4));
            });
        }
    }
}

impl Blit {
    /// This blit between two planar canvases, as one between their [lines](Planar::lines).
    #[inline(always)]
    pub(crate) fn count_lines(&mut self) {
        self.to.y *= 4;
        self.to.height *= 4;
        self.from_y *= 4;
    }
}

/// The pixels of a run of packed bytes, in `height` rows.
#[inline(always)]
fn pixels_of(run: &Run, height: u16) -> Area {
    Area { x: run.column as u16 * 2, y: run.row, width: run.bytes as u16 * 2, height }
}

/// Runs are those of packed pixels, two to a byte.
impl Store for Planar {
    unsafe fn fill(&mut self, run: &Run, rows: u16, pattern: &Pattern) {
        // SAFETY: the run lies on the canvas, and lines have room for the second pixel of any byte.
        unsafe { planar::fill_area(self, &pixels_of(run, rows), pattern.first_byte()) }
    }

    unsafe fn read(&self, run: &Run, mut to: FarPtr) {
        let mut packed = [0; 64];
        let line = Rows::single(FarPtr::from_mut_slice(&mut packed));
        let Run { mut column, row, bytes: mut left } = *run;
        while left > 0 {
            let bytes = left.min(packed.len() - column % 4);
            // SAFETY: the piece is part of the run, and the groups under it fit the array.
            unsafe {
                planar::join_groups(&line, self, &pixels_of(&Run { column, row, bytes }, 1));
                loops::copy(to, line.start.offset(column as u32 % 4), bytes);
            }
            (to, column, left) = (to.offset(bytes as u32), column + bytes, left - bytes);
        }
    }

    unsafe fn write(&mut self, run: &Run, from: FarPtr) {
        let blit = Blit { to: pixels_of(run, 1), from_x: 0, from_y: 0 };
        // SAFETY: the run lies on the canvas, and `from` holds its bytes.
        unsafe { planar::split_area(self, &Rows::single(from), &blit, &ColorKey::none(4)) }
    }

    fn layout(&self) -> Layout {
        Layout::Planar(*self)
    }
}
