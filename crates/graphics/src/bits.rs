//! Pixels of 1, 2 or 4 bits, which share their bytes with their neighbours.
//!
//! The leftmost pixel of a byte has its highest bits. Whole bytes go to the store as they are; a
//! byte at either end of a span is read first, so that the pixels outside the span survive.

use super::store::{Layout, Run};
use super::{Area, Canvas, ClippedSpan, PixelFormat};
use crate::cpu::HAS_FAST_PATHS;
use crate::loops::blits::{self, Blit, Cover};
use crate::loops::effects::ColorKey;
use crate::loops::{self, Pattern, Rows, planar};
use move2vid_far::FarPtr;

/// Bytes worked on at a time, on the stack. Two more hold a ragged start and a shift.
const BATCH_BYTES: usize = 64;
type BitBatch = [u8; BATCH_BYTES + 2];

impl PixelFormat {
    /// How many pixels start in one byte, if any does.
    #[inline]
    pub(super) const fn phases(self) -> u16 {
        if self.is_small() { 8 >> (self.storage_bits() / 2) } else { 1 }
    }

    /// How many pixels come before pixel `x` in its byte.
    #[inline]
    pub(super) const fn phase(self, x: u16) -> u16 {
        x & (self.phases() - 1)
    }

    /// The byte of a row in which pixel `x` starts.
    #[inline(always)]
    pub(super) const fn column(self, x: u16) -> usize {
        if !crate::cpu::CAN_COUNT_ROW_BITS && !self.is_small() {
            self.bytes_in(x)
        } else {
            x as usize * self.storage_bits() as usize / 8
        }
    }
}

/// Each unsafe method here needs its span or area to lie on the store. Those with `bits` in their
/// names also need pixels that are smaller than a byte.
impl Canvas {
    #[inline(always)]
    pub(super) unsafe fn fill_bits(&mut self, area: Area, pattern: &Pattern) {
        let bits = self.format().storage_bits();
        // SAFETY: `area` lies on the store, so its bytes lie within the rows.
        unsafe {
            match self.layout() {
                Layout::Packed(rows) if !HAS_FAST_PATHS => {
                    blits::fill_indexed(rows, &area, bits, pattern.first_byte())
                }
                _ if let Some(planes) = self.planar() => {
                    planar::fill_area(planes, &area, pattern.first_byte())
                }
                _ => self.fill_hidden_bits(&area, pattern),
            }
        }
    }

    #[inline(never)]
    unsafe fn fill_hidden_bits(&mut self, area: &Area, pattern: &Pattern) {
        let cover = Cover::new(area.x, area.width, self.format().storage_bits());
        let (first, bytes) = cover.middle();
        // SAFETY: `area` lies on the store, and each run is within its cover, in one of its rows.
        unsafe {
            if bytes > 0 {
                let run = Run { column: cover.column + first, row: area.y, bytes };
                self.store.fill(&run, area.height, pattern);
            }
            cover.for_ragged_ends(|index, mask| {
                for row in area.y..area.y + area.height {
                    let run = Run { column: cover.column + index, row, bytes: 1 };
                    let byte = [self.byte(&run) & !mask | pattern.first_byte() & mask];
                    self.store.write(&run, FarPtr::from_slice(&byte));
                }
            });
        }
    }

    /// Reads a span's pixels into a byte each.
    pub(super) unsafe fn read_bits(&self, span: ClippedSpan, pixels: &mut [u8]) {
        let bits = self.format().storage_bits();
        for (piece, pixels) in self.batches(span).zip(pixels.chunks_mut(self.batch_pixels())) {
            let (run, mut batch): (_, BitBatch) = (self.bytes_under(piece), [0; _]);
            // SAFETY: the piece is part of `span`, which lies on the store, and touches at most
            // `BATCH_BYTES` bytes.
            unsafe { self.store.read(&run, FarPtr::from_mut_slice(&mut batch)) };
            loops::shift_left(&mut batch[..run.bytes], self.bits_before(piece));
            loops::unpack(pixels, &batch, bits);
        }
    }

    /// Writes a span's pixels from a byte each.
    pub(super) unsafe fn write_bits(&mut self, span: ClippedSpan, pixels: &[u8]) {
        let bits = self.format().storage_bits();
        for (piece, pixels) in self.batches(span).zip(pixels.chunks(self.batch_pixels())) {
            let (skipped, mut batch): (_, BitBatch) = (self.bits_before(piece), [0; _]);
            pack(&mut batch[usize::from(skipped > 0)..], pixels, bits);
            if skipped > 0 {
                // The pixels start one byte in, so this moves them right by the bits to be skipped.
                loops::shift_left(&mut batch[..self.bytes_under(piece).bytes + 1], 8 - skipped);
            }
            // SAFETY: the piece is part of `span`, which lies on the store, and `batch` has all the
            // bytes under it.
            unsafe { self.put(piece, &mut batch) };
        }
    }

    /// The bytes that a span touches, in any format.
    #[inline(never)]
    pub(super) fn bytes_under(&self, span: ClippedSpan) -> Run {
        if !self.format().is_small() {
            return self.run(span);
        }
        let Cover { column, bytes, .. } =
            Cover::new(span.x, span.length, self.format().storage_bits());
        Run { column, row: span.y, bytes }
    }

    /// Stores a span in any format. `bytes` must have all the [bytes under it](Self::bytes_under).
    #[inline(never)]
    pub(super) unsafe fn put(&mut self, span: ClippedSpan, bytes: &mut [u8]) {
        if let Some(planes) = self.planar() {
            let to = Area { x: span.x, y: span.y, width: span.length, height: 1 };
            let (from, blit) =
                (FarPtr::from_slice(bytes), Blit { to, from_x: span.x % 2, from_y: 0 });
            // SAFETY: the span lies on the planes, and `bytes` has its pixels.
            return unsafe {
                planar::split_area(planes, &Rows::single(from), &blit, &ColorKey::none(4))
            };
        }
        let run = self.bytes_under(span);
        if self.format().is_small() {
            let cover = Cover::new(span.x, span.length, self.format().storage_bits());
            cover.for_ragged_ends(|index, mask| {
                // SAFETY: this is one byte of `run`, which lies on the store because `span` does.
                let old =
                    unsafe { self.byte(&Run { column: run.column + index, bytes: 1, ..run }) };
                bytes[index] = old & !mask | bytes[index] & mask;
            });
        }
        // SAFETY: `run` lies on the store because `span` does, and `bytes` is at least as long.
        unsafe { self.store.write(&run, FarPtr::from_slice(bytes)) }
    }

    fn batch_pixels(&self) -> usize {
        (BATCH_BYTES - 1) * 8 / usize::from(self.format().storage_bits())
    }

    fn batches(&self, span: ClippedSpan) -> impl Iterator<Item = ClippedSpan> + use<> {
        span.pieces(self.batch_pixels() as u16)
    }

    /// The bits of a span's first byte that are not its own.
    fn bits_before(&self, span: ClippedSpan) -> u8 {
        ((span.x as u8) << (self.format().storage_bits() / 2)) % 8
    }

    unsafe fn byte(&self, run: &Run) -> u8 {
        let mut byte = [0];
        // SAFETY: `run` is one byte of the store, and `byte` has room for it.
        unsafe { self.store.read(run, FarPtr::from_mut_slice(&mut byte)) };
        byte[0]
    }
}

/// [`loops::pack`], with fixed shifts for the whole bytes. An 8086 is slow at shifting by a count.
#[inline(never)]
fn pack(to: &mut [u8], pixels: &[u8], bits: u8) {
    let (done, rest) = match bits {
        4 => pack_whole(to, pixels, |[a, b]| a << 4 | b & 15),
        2 => pack_whole(to, pixels, |[a, b, c, d]| ((a << 2 | b & 3) << 2 | c & 3) << 2 | d & 3),
        _ => pack_whole::<8>(to, pixels, |eight| {
            eight.iter().fold(0, |byte, bit| byte << 1 | bit & 1)
        }),
    };
    loops::pack(&mut to[done..], rest, bits);
}

/// Gives the number of bytes made, and the pixels that are left over.
#[inline(always)]
fn pack_whole<'a, const PIXELS: usize>(
    to: &mut [u8],
    pixels: &'a [u8],
    join: impl Fn(&[u8; PIXELS]) -> u8,
) -> (usize, &'a [u8]) {
    let (groups, rest) = pixels.as_chunks();
    to.iter_mut().zip(groups).for_each(|(byte, group)| *byte = join(group));
    (groups.len(), rest)
}
