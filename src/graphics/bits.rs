//! Pixels of 1, 2 or 4 bits, which share their bytes with their neighbours.
//!
//! The leftmost pixel of a byte has its highest bits. Whole bytes go to the store as they are; a
//! byte at either end of a span is read first, so that the pixels outside the span survive.

use super::store::{Layout, Run};
use super::{Area, Canvas, Span};
use crate::sys::FarPtr;
use crate::sys::loops::{self, Pattern};

/// Bytes worked on at a time, on the stack. Two more hold a ragged start and a shift.
const BATCH_BYTES: usize = 64;
type Batch = [u8; BATCH_BYTES + 2];

/// The bytes that a span touches.
struct Cover {
    run: Run,
    /// The bits of the first byte that come before the span.
    skipped: u8,
    /// The span's own bits in the first and in the last byte.
    masks: [u8; 2],
}

impl Cover {
    fn new(span: Span, bits: u8) -> Self {
        let first = usize::from(span.x) * usize::from(bits);
        let last = first + usize::from(span.length) * usize::from(bits) - 1;
        let run = Run { column: first / 8, row: span.y, bytes: last / 8 - first / 8 + 1 };
        let masks = [0xFF >> (first % 8), 0xFF << (7 - last % 8)];
        let masks = if run.bytes == 1 { [masks[0] & masks[1], 0xFF] } else { masks };
        Self { run, skipped: (first % 8) as u8, masks }
    }

    /// The first and the last byte, each with its mask, unless the span has all of it.
    fn ragged_ends(&self) -> impl Iterator<Item = (usize, u8)> {
        [0, self.run.bytes - 1].into_iter().zip(self.masks).filter(|(_, mask)| *mask != 0xFF)
    }

    fn byte(&self, index: usize) -> Run {
        Run { column: self.run.column + index, bytes: 1, ..self.run }
    }

    /// The bytes that the span has to itself.
    fn middle(&self) -> Option<Run> {
        let [before, after] = [self.masks[0] != 0xFF, self.masks[1] != 0xFF].map(usize::from);
        let bytes = self.run.bytes - before - after;
        (bytes > 0).then_some(Run { column: self.run.column + before, bytes, ..self.run })
    }
}

/// All of these need their spans and areas to lie on the canvas, whose pixels must be smaller
/// than a byte.
impl Canvas {
    pub(super) unsafe fn fill_bits(&mut self, area: Area, pattern: &Pattern) {
        let cover = Cover::new(area.row(0), self.format().storage_bits());
        // SAFETY: the caller's promise; these are the bytes of the area's rows.
        unsafe {
            if let Some(middle) = cover.middle() {
                self.store.fill(&middle, area.height, pattern);
            }
            for (index, mask) in cover.ragged_ends() {
                let (run, value) = (cover.byte(index), pattern.first_byte() & mask);
                if let Layout::Packed(rows) = self.layout() {
                    loops::merge_column(&rows.at(run.column, run.row), !mask, value, area.height);
                    continue;
                }
                for row in 0..area.height {
                    let byte = [self.byte(&run.below(row)) & !mask | value];
                    self.store.write(&run.below(row), FarPtr::from_slice(&byte));
                }
            }
        }
    }

    /// Reads a span's pixels into a byte each.
    pub(super) unsafe fn read_bits(&self, span: Span, pixels: &mut [u8]) {
        let bits = self.format().storage_bits();
        for (piece, pixels) in self.batches(span).zip(pixels.chunks_mut(self.batch_pixels())) {
            // SAFETY: the caller's promise.
            let batch = unsafe { self.load(piece, 0) };
            loops::unpack(pixels, &batch, bits);
        }
    }

    /// Writes a span's pixels from a byte each.
    pub(super) unsafe fn write_bits(&mut self, span: Span, pixels: &[u8]) {
        let bits = self.format().storage_bits();
        for (piece, pixels) in self.batches(span).zip(pixels.chunks(self.batch_pixels())) {
            let (cover, mut batch) = (Cover::new(piece, bits), [0; _]);
            let packed: &mut Batch = &mut batch;
            pack(&mut packed[usize::from(cover.skipped > 0)..], pixels, bits);
            if cover.skipped > 0 {
                // The pixels start one byte in, so this moves them right by the bits to be skipped.
                loops::shift_left(&mut packed[..cover.run.bytes + 1], 8 - cover.skipped);
            }
            // SAFETY: the caller's promise.
            unsafe { self.put(&cover, packed) };
        }
    }

    /// Copies between two areas of one size and format.
    pub(super) unsafe fn copy_bits(&mut self, to: Area, source: &Canvas, from: Area) {
        let bits = self.format().storage_bits();
        let (cover, from_cover) = (Cover::new(to.row(0), bits), Cover::new(from.row(0), bits));
        // SAFETY: the caller's promise; each span below is part of a row of its area.
        unsafe {
            if cover.skipped != from_cover.skipped {
                return self.copy_shifted(to, source, from);
            }
            if let Some((middle, from_middle)) = cover.middle().zip(from_cover.middle()) {
                self.copy_bytes(&middle, source, &from_middle, to.height);
            }
            for (index, mask) in cover.ragged_ends() {
                for row in 0..to.height {
                    let run = cover.byte(index).below(row);
                    let new = source.byte(&from_cover.byte(index).below(row));
                    let byte = [self.byte(&run) & !mask | new & mask];
                    self.store.write(&run, FarPtr::from_slice(&byte));
                }
            }
        }
    }

    unsafe fn copy_shifted(&mut self, to: Area, source: &Canvas, from: Area) {
        for row in 0..to.height {
            for piece in self.batches(to.row(row)) {
                let cover = Cover::new(piece, self.format().storage_bits());
                let origin = Span { x: from.x + (piece.x - to.x), y: from.y + row, ..piece };
                // SAFETY: the caller's promise.
                unsafe { self.put(&cover, &mut source.load(origin, cover.skipped)) };
            }
        }
    }

    fn batch_pixels(&self) -> usize {
        (BATCH_BYTES - 1) * 8 / usize::from(self.format().storage_bits())
    }

    fn batches(&self, span: Span) -> impl Iterator<Item = Span> + use<> {
        span.pieces(self.batch_pixels() as u16)
    }

    /// The pixels of a span that fits a batch, placed to start `skipped` bits into the first byte.
    unsafe fn load(&self, span: Span, skipped: u8) -> Batch {
        let cover = Cover::new(span, self.format().storage_bits());
        let mut batch = [0; _];
        let (lead, shift) = match cover.skipped.checked_sub(skipped) {
            Some(shift) => (0, shift),
            None => (1, 8 + cover.skipped - skipped),
        };
        let whole: &mut Batch = &mut batch;
        // SAFETY: the caller's promise; a batch's pixels touch at most `BATCH_BYTES` bytes.
        unsafe { self.store.read(&cover.run, FarPtr::from_mut_slice(&mut whole[lead..])) };
        loops::shift_left(&mut whole[..cover.run.bytes + lead], shift);
        batch
    }

    /// Stores a span's bytes, which start at the beginning of `batch`.
    unsafe fn put(&mut self, cover: &Cover, batch: &mut Batch) {
        // SAFETY: the caller's promise; the batch has all bytes of the cover.
        unsafe {
            for (index, mask) in cover.ragged_ends() {
                batch[index] = self.byte(&cover.byte(index)) & !mask | batch[index] & mask;
            }
            self.store.write(&cover.run, FarPtr::from_slice(batch));
        }
    }

    unsafe fn byte(&self, run: &Run) -> u8 {
        let mut byte = [0];
        // SAFETY: the caller's promise; the run is one byte long.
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
