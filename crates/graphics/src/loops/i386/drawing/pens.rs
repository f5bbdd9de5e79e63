//! How each layout of pixels is read and written. The loops are compiled once for each.

use super::strings;
use crate::Color;
use crate::loops::drawing::Ink;
use crate::loops::{self, Pattern, Rows};
use move2vid_far::FarPtr;

/// A pixel, or the place of one that is outside the canvas.
#[derive(Clone, Copy)]
pub struct Place {
    pub row: *mut u8,
    pub x: usize,
}

impl Place {
    /// Moves by a number of columns, which wraps round to go left.
    #[inline(always)]
    pub fn right(self, columns: usize) -> Self {
        Self { x: self.x.wrapping_add(columns), ..self }
    }

    /// Moves by a multiple of the pitch, which wraps round to go up.
    #[inline(always)]
    pub fn down(self, bytes: usize) -> Self {
        Self { row: self.row.wrapping_add(bytes), ..self }
    }
}

/// An ink's colour, prepared for one layout.
///
/// Each unsafe method needs the pixels that it names to be readable and writable.
pub trait Pen: Copy {
    /// Whether a pixel is so quick to set that unrolling a loop is worth the code.
    const IS_QUICK: bool = true;

    fn new(ink: &Ink) -> Self;

    /// The same pixel, in the form from which its neighbours are reached most quickly.
    #[inline(always)]
    fn anchor(at: Place) -> Place {
        at
    }

    unsafe fn read(self, at: Place) -> Color;

    unsafe fn is_inked(self, at: Place) -> bool;

    unsafe fn plot(self, at: Place);

    /// Sets a pixel and the one to its right.
    #[inline(always)]
    unsafe fn plot_pair(self, at: Place) {
        // SAFETY: these are the two pixels.
        unsafe {
            self.plot(at);
            self.plot(at.right(1));
        }
    }

    /// Sets the pixels `left..end`, counted from `at`, if there are any.
    unsafe fn span(self, at: Place, left: usize, end: usize);

    /// Sets a block of pixels that is not empty.
    #[inline(always)]
    unsafe fn block(self, at: Place, pitch: usize, width: usize, rows: usize) {
        // SAFETY: those are the same pixels.
        unsafe { super::fill_in_lines(self, at, pitch, width, rows) }
    }

    /// Whether rows of `width` pixels follow each other as one span.
    fn is_gapless(self, width: usize, pitch: usize) -> bool;

    /// How many of `most` pixels, each `step` columns from the last, are inked or else are not.
    #[inline(always)]
    unsafe fn count(self, mut at: Place, most: usize, step: usize, is_inked: bool) -> usize {
        let mut count = 0;
        // SAFETY: this is one of the `most` pixels.
        while count < most && unsafe { self.is_inked(at) } == is_inked {
            (at, count) = (at.right(step), count + 1);
        }
        count
    }

    /// [`count`](Self::count) with a step of 1, for at least one pixel.
    #[inline(always)]
    unsafe fn count_rightwards<const IS_INKED: bool>(self, at: Place, most: usize) -> usize {
        // SAFETY: these are the same pixels.
        unsafe { self.count(at, most, 1, IS_INKED) }
    }
}

/// Packed pixels of `BYTES` whole bytes. It holds as many of them as fit a dword.
#[derive(Clone, Copy)]
pub struct Whole<const BYTES: usize>(u32);

impl<const BYTES: usize> Whole<BYTES> {
    #[inline(always)]
    fn address(at: Place) -> *mut u8 {
        at.row.wrapping_add(at.x.wrapping_mul(BYTES))
    }

    #[inline(always)]
    fn repeat(color: Color) -> Self {
        Self(match BYTES {
            1 => (color & 0xFF) * 0x0101_0101,
            2 => (color & 0xFFFF) * 0x0001_0001,
            3 => color & 0xFF_FFFF,
            _ => color,
        })
    }
}

impl<const BYTES: usize> Pen for Whole<BYTES> {
    #[inline(always)]
    fn new(ink: &Ink) -> Self {
        Self::repeat(ink.color)
    }

    #[inline(always)]
    fn anchor(at: Place) -> Place {
        Place { row: Self::address(at), x: 0 }
    }

    #[inline(always)]
    unsafe fn read(self, at: Place) -> Color {
        let mut bytes = [0; 4];
        // SAFETY: the pixel has that many bytes, and no pixel has more than four.
        unsafe { Self::address(at).copy_to_nonoverlapping(bytes.as_mut_ptr(), BYTES) };
        Color::from_le_bytes(bytes)
    }

    #[inline(always)]
    unsafe fn is_inked(self, at: Place) -> bool {
        // SAFETY: only the named pixel is read.
        unsafe { self.read(at) == self.0 & u32::MAX >> (32 - 8 * BYTES) }
    }

    #[inline(always)]
    unsafe fn plot(self, at: Place) {
        // SAFETY: the pixel has that many bytes, and no pixel has more than four.
        unsafe { Self::address(at).copy_from_nonoverlapping(self.0.to_le_bytes().as_ptr(), BYTES) }
    }

    #[inline(always)]
    unsafe fn plot_pair(self, at: Place) {
        // SAFETY: each arm writes the bytes of two pixels.
        unsafe {
            match BYTES {
                1 => Self::address(at).cast::<u16>().write_unaligned(self.0 as u16),
                2 => Self::address(at).cast::<u32>().write_unaligned(self.0),
                _ => {
                    self.plot(at);
                    self.plot(at.right(1));
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn span(self, at: Place, left: usize, end: usize) {
        let first = Self::address(at.right(left));
        // SAFETY: each arm writes just the span's bytes.
        unsafe {
            if BYTES != 3 {
                strings::fill::<BYTES>(first, Self::address(at.right(end)), self.0);
            } else if end > left + 8 {
                let bytes = core::slice::from_raw_parts_mut(first, (end - left) * 3);
                let row = Rows::single(FarPtr::from_mut_slice(bytes));
                loops::fill_rows(&row, &Pattern::of(self.0, 24), bytes.len(), 1);
            } else {
                (left..end).for_each(|x| self.plot(at.right(x)));
            }
        }
    }

    #[inline(always)]
    fn is_gapless(self, width: usize, pitch: usize) -> bool {
        width * BYTES == pitch
    }

    #[inline(always)]
    unsafe fn count_rightwards<const IS_INKED: bool>(self, at: Place, most: usize) -> usize {
        // SAFETY: both look at the same pixels.
        unsafe {
            match BYTES {
                3 => self.count(at, most, 1, IS_INKED),
                _ => strings::count::<BYTES, IS_INKED>(Self::address(at), self.0, most),
            }
        }
    }
}

/// Packed pixels of 1, 2 or 4 bits.
#[derive(Clone, Copy)]
pub struct Small {
    bytes: Whole<1>,
    bits: usize,
    /// The bits of a byte's first pixel.
    first: u8,
}

impl Small {
    /// The byte that has a pixel, and the pixel's bits in it.
    #[inline(always)]
    fn find(self, at: Place) -> (*mut u8, u8) {
        let bit = at.x.wrapping_mul(self.bits);
        (at.row.wrapping_add(bit / 8), self.first >> (bit % 8))
    }

    /// # Safety
    /// The byte must be readable and writable.
    #[inline(always)]
    unsafe fn merge(self, byte: *mut u8, mask: u8) {
        // SAFETY: nothing but that byte is touched.
        unsafe { *byte ^= (*byte ^ self.bytes.0 as u8) & mask }
    }
}

impl Pen for Small {
    const IS_QUICK: bool = false;

    #[inline(always)]
    fn new(ink: &Ink) -> Self {
        let pixel = !(u32::MAX << ink.bits);
        let factor = [0xFF, 0x55, 0x11, 0][ink.bits / 2 % 4];
        let bytes = Whole::repeat((ink.color & pixel) * factor);
        Self { bytes, bits: ink.bits, first: !(0xFF >> ink.bits) }
    }

    #[inline(always)]
    unsafe fn read(self, at: Place) -> Color {
        let (byte, mask) = self.find(at);
        // SAFETY: the byte is the pixel's.
        Color::from(unsafe { *byte } & mask) >> (8 - self.bits - at.x * self.bits % 8)
    }

    #[inline(always)]
    unsafe fn is_inked(self, at: Place) -> bool {
        let (byte, mask) = self.find(at);
        // SAFETY: the byte is the pixel's.
        (unsafe { *byte } ^ self.bytes.0 as u8) & mask == 0
    }

    #[inline(always)]
    unsafe fn plot(self, at: Place) {
        let (byte, mask) = self.find(at);
        // SAFETY: the byte is the pixel's.
        unsafe { self.merge(byte, mask) }
    }

    #[inline(always)]
    unsafe fn span(self, at: Place, left: usize, end: usize) {
        if left >= end {
            return;
        }
        let (first, last) = ((at.x + left) * self.bits, (at.x + end) * self.bits - 1);
        let (mut head, tail) = (0xFF >> (first % 8), 0xFF << (7 - last % 8));
        // SAFETY: these are the bytes from the first pixel's to the last one's.
        unsafe {
            if first / 8 == last / 8 {
                head &= tail;
            } else {
                self.merge(at.row.add(last / 8), tail);
                self.bytes.span(Place { x: 0, ..at }, first / 8 + 1, last / 8);
            }
            self.merge(at.row.add(first / 8), head);
        }
    }

    #[inline(always)]
    fn is_gapless(self, width: usize, pitch: usize) -> bool {
        width * self.bits == pitch * 8
    }

    #[inline(always)]
    unsafe fn count_rightwards<const IS_INKED: bool>(self, at: Place, most: usize) -> usize {
        let in_byte = 8 / self.bits;
        let head = (at.x.wrapping_neg() & (in_byte - 1)).min(most);
        // SAFETY: the pixels before a byte's start, the whole bytes and the rest are all among the
        // `most`.
        unsafe {
            let mut count = self.count(at, head, 1, IS_INKED);
            let bytes = (most - head) * self.bits / 8;
            if IS_INKED && count == head && bytes > 0 {
                let first = Place { x: (at.x + head) * self.bits / 8, ..at };
                count += self.bytes.count_rightwards::<true>(first, bytes) * in_byte;
            }
            count + self.count(at.right(count), most - count, 1, IS_INKED)
        }
    }
}

/// Pixels of a byte each, dealt out over four planes.
#[derive(Clone, Copy)]
pub struct SplitPen {
    bytes: Whole<1>,
    plane_bytes: usize,
}

impl SplitPen {
    /// Where a pixel is in its plane.
    #[inline(always)]
    fn find(self, at: Place) -> Place {
        Place { row: at.row, x: at.x % 4 * self.plane_bytes + at.x / 4 }
    }
}

impl Pen for SplitPen {
    #[inline(always)]
    fn new(ink: &Ink) -> Self {
        Self { bytes: Whole::new(ink), plane_bytes: ink.plane_bytes as usize }
    }

    #[inline(always)]
    unsafe fn read(self, at: Place) -> Color {
        // SAFETY: the byte is the pixel's.
        unsafe { self.bytes.read(self.find(at)) }
    }

    #[inline(always)]
    unsafe fn is_inked(self, at: Place) -> bool {
        // SAFETY: the byte is the pixel's.
        unsafe { self.bytes.is_inked(self.find(at)) }
    }

    #[inline(always)]
    unsafe fn plot(self, at: Place) {
        // SAFETY: the byte is the pixel's.
        unsafe { self.bytes.plot(self.find(at)) }
    }

    #[inline(always)]
    unsafe fn span(self, at: Place, left: usize, end: usize) {
        for x in left..end.min(left + 4) {
            // SAFETY: these are every fourth pixel of the span, from `x` on.
            unsafe { self.bytes.span(self.find(at.right(x)), 0, (end - x + 3) >> 2) }
        }
    }

    #[inline(always)]
    unsafe fn block(self, at: Place, pitch: usize, width: usize, rows: usize) {
        for x in 0..width.min(4) {
            let first = Whole::<1>::anchor(self.find(at.right(x)));
            // SAFETY: these are every fourth column of the block, from `x` on.
            unsafe { self.bytes.block(first, pitch, (width - x + 3) >> 2, rows) }
        }
    }

    #[inline(always)]
    fn is_gapless(self, width: usize, pitch: usize) -> bool {
        width == pitch * 4
    }
}
