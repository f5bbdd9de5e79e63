//! A sprite as runs of opaque bytes.
//!
//! Its block starts with one bit for each pixel, set if that is opaque. Then, for each phase and
//! row, comes the offset of the row's first run, and after those a list of runs for each phase.
//! Where pixels share bytes, each byte of a run is followed by a mask of its opaque bits.

use super::encoder::RunEncoder;
use super::writer::Writer;
use crate::loops::blits::{self, Cover, RunHeader, RunWindow};
use crate::loops::{self, Rows};
use crate::memory::far_copy;
use crate::store::{Layout, Run};
use crate::surface::sides;
use crate::{Area, Canvas, Color, PixelFormat, Point, Rect, SurfaceError};
use move2vid_far::{FarBox, FarPtr};

#[repr(C)]
pub struct Runs {
    pub format: PixelFormat,
    pub width: u16,
    pub height: u16,
    /// The offsets of the rows.
    index: FarPtr,
    block: FarBox,
    /// The size of the block.
    bytes: u32,
}

impl Runs {
    /// The pixels that are `transparent` in `shape` are left out.
    pub fn new(
        source: &Canvas,
        shape: &Canvas,
        part: Rect,
        transparent: Color,
    ) -> Result<Self, SurfaceError> {
        source.format().assert_same(shape.format());
        let (format, (width, height)) = (source.format(), sides(part.width, part.height)?);
        // Columns have 16 bits, which only the widest surfaces of 32-bit pixels exceed.
        if format.row_bytes(width) >= usize::from(u16::MAX) {
            return Err(SurfaceError::BadSize { width: part.width, height: part.height });
        }
        let mut encoder = RunEncoder::new(source, shape, part, transparent)?;
        let block = Writer::build(encoder.longest_run(), &mut |out, _| {
            // SAFETY: the writer is new, and has the slack that the encoder needs.
            Some(unsafe { encoder.encode(out) })
        })?;
        let (block, bytes) = block.ok_or(SurfaceError::OutOfMemory { bytes: 0 })?;
        let index = u32::from(width.div_ceil(8)) * u32::from(height);
        Ok(Self::in_block(block, bytes, index, format, width, height))
    }

    /// Takes over a block of `bytes` bytes, whose rows' offsets start at byte `index`.
    #[inline(always)]
    pub(super) fn in_block(
        block: FarBox,
        bytes: u32,
        index: u32,
        format: PixelFormat,
        width: u16,
        height: u16,
    ) -> Self {
        Self { format, width, height, index: block.start().offset(index), block, bytes }
    }

    /// The list of runs for `phase`, and its length in bytes. What follows the last is counted too.
    pub fn list(&self, phase: u16) -> (FarPtr, u32) {
        let start = self.offset_of(phase, 0);
        let is_last = phase + 1 == self.format.phases();
        let end = if is_last { self.bytes } else { self.offset_of(phase + 1, 0) };
        (self.block.start().offset(start), end - start)
    }

    /// Where the runs of one phase and row start in the block.
    #[inline]
    fn offset_of(&self, phase: u16, row: u16) -> u32 {
        assert!(phase < self.format.phases() && row < self.height);
        let entry = (usize::from(phase) * usize::from(self.height) + usize::from(row)) as u32 * 4;
        // SAFETY: the index has an entry for each phase and row.
        let half = |at: u32| u32::from(unsafe { self.index.offset(at).read::<u16>() });
        // An 8086 reads two words of far memory much sooner than it copies four bytes.
        half(entry) | half(entry + 2) << 16
    }

    pub fn try_clone(&self) -> Result<Self, SurfaceError> {
        // SAFETY: the block was allocated with `self.bytes` bytes.
        let block = unsafe { far_copy(&self.block, self.bytes) }?;
        let index = u32::from(self.width.div_ceil(8)) * u32::from(self.height);
        Ok(Self::in_block(block, self.bytes, index, self.format, self.width, self.height))
    }

    /// One bit for each pixel, set if it is opaque.
    pub fn silhouette(&self) -> Rows {
        Rows { start: self.block.start(), pitch: self.width.div_ceil(8).into() }
    }

    /// All runs from row `top` down, for a sprite whose first pixel has that `phase`.
    #[inline]
    pub fn window(&self, phase: u16, top: u16) -> RunWindow {
        let first = self.block.start().offset(self.offset_of(phase, top));
        RunWindow { first, top, bottom: self.height, left: 0, right: u16::MAX }
    }

    /// # Safety
    /// The canvas must have the sprite's format.
    #[inline(never)]
    pub unsafe fn draw(&self, canvas: &mut Canvas, at: &Point) {
        let rect = Rect::new(at.x, at.y, self.width.into(), self.height.into());
        let Some(seen) = rect.clip(&canvas.view.writable) else { return };
        let (left, top) = (seen.x.wrapping_sub(at.x as u16), seen.y.wrapping_sub(at.y as u16));
        let (format, area) = (self.format, canvas.mark_dirty(seen));
        let phase = format.phase(area.x.wrapping_sub(left));
        let mut window = RunWindow { bottom: top + area.height, ..self.window(phase, top) };
        window.left = format.column(phase + left) as u16;
        let is_cut = left + area.width < self.width;
        // SAFETY: the window has just the bytes of the area, which is clipped.
        unsafe {
            if format.is_small() {
                return merge_window(canvas, window, area, [left > 0, is_cut]);
            }
            if is_cut {
                window.right = format.bytes_in(left + area.width) as u16;
            }
            match canvas.layout() {
                Layout::Packed(rows) => {
                    blits::copy_runs(&rows.at(format.bytes_in(area.x), area.y), &window)
                }
                _ => write_runs(canvas, &window, format.bytes_in(area.x), area.y),
            }
        }
    }
}

/// # Safety
/// With its corner at `column` and `row`, what the window shows must lie on the store.
#[inline(never)]
unsafe fn write_runs(canvas: &mut Canvas, window: &RunWindow, column: usize, row: u16) {
    // SAFETY: the window is on the sprite's list, and each run is cut to the window, which lies on
    // the store.
    unsafe {
        window.for_each(1, &mut |run, data| {
            let (column, row) = (column + usize::from(run.column), row + run.row);
            canvas.store.write(&Run { column, row, bytes: run.bytes.into() }, data);
        });
    }
}

/// Draws small pixels. A byte in which the sprite `is_cut`, on its left or right, takes a pass of
/// its own.
///
/// # Safety
/// The area must lie on the store, and start in the window's first byte.
#[inline(never)]
unsafe fn merge_window(canvas: &mut Canvas, window: RunWindow, area: Area, is_cut: [bool; 2]) {
    let mut cover = Cover::new(area.x, area.width, canvas.format().storage_bits());
    if cover.bytes > 1 {
        cover.masks[0] |= if is_cut[0] { 0 } else { 0xFF };
        cover.masks[1] |= if is_cut[1] { 0 } else { 0xFF };
    }
    let mut pass = |first: usize, bytes: usize, allowed: u8| {
        let (left, column) = (window.left + first as u16, cover.column + first);
        let window = RunWindow { left, right: left + bytes as u16, ..window };
        // SAFETY: these are bytes of the cover of `area`, which lies on the store.
        unsafe {
            match canvas.layout() {
                Layout::Packed(rows) => {
                    blits::merge_runs(&rows.at(column, area.y), &window, allowed)
                }
                _ => merge_hidden(canvas, &window, Run { column, row: area.y, bytes }, allowed),
            }
        }
    };
    let (first, bytes) = cover.middle();
    pass(first, bytes, 0xFF);
    cover.for_ragged_ends(|index, mask| pass(index, 1, mask));
}

/// [`blits::merge_runs`] for a store that is out of direct reach, a piece of a run at a time.
///
/// # Safety
/// With its corner at `corner`, what the window shows must lie on the store.
#[inline(never)]
unsafe fn merge_hidden(canvas: &mut Canvas, window: &RunWindow, corner: Run, allowed: u8) {
    const PIECE: usize = 32;
    let (mut old, mut pairs) = ([0; PIECE], [[0; 2]; PIECE]);
    let mut merge = |header: RunHeader, mut data: FarPtr| {
        let mut run = corner.below(header.row);
        run.column += usize::from(header.column);
        let mut left = usize::from(header.bytes);
        while left > 0 {
            run.bytes = left.min(PIECE);
            // SAFETY: the piece is part of a run that lies on the store, and it fits both arrays.
            unsafe {
                loops::copy(FarPtr::from_mut_slice(pairs.as_flattened_mut()), data, run.bytes * 2);
                canvas.store.read(&run, FarPtr::from_mut_slice(&mut old));
                for (old, [new, opaque]) in old.iter_mut().zip(&pairs).take(run.bytes) {
                    *old ^= (*old ^ new) & opaque & allowed;
                }
                canvas.store.write(&run, FarPtr::from_slice(&old));
            }
            (run.column, left) = (run.column + PIECE, left - run.bytes);
            data = data.offset(PIECE as u32 * 2);
        }
    };
    // SAFETY: the window is on a list of small pixels, which has two bytes of data for each.
    unsafe { window.for_each(2, &mut merge) }
}
