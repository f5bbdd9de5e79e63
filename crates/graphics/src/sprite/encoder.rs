//! Finding a picture's runs. [`runs`](super::runs) describes the result.

use alloc::vec::Vec;

use super::writer::Writer;
use crate::effects::load;
use crate::loops::Rows;
use crate::loops::blits::{self, Band, Blit, RunHeader};
use crate::loops::effects::{BLOCK_BYTES, ColorKey};
use crate::masked::nonzero_pixels;
use crate::memory::{near_array, push};
use crate::store::Layout;
use crate::{Area, Canvas, Color, Rect, SurfaceError};
use move2vid_far::FarPtr;

/// The most rows that are worked on at a time.
const BAND_ROWS: usize = 32;

pub struct RunEncoder<'a> {
    source: &'a Canvas,
    part: Rect,
    /// Which pixels are transparent: those that are `key` here. It has the source's format.
    shape: &'a Canvas,
    key: ColorKey,
    /// The rows in a band, and the bytes and the masks in each. They have room for any phase, and
    /// end with a mask of 0.
    band_rows: u16,
    pitch: usize,
    mask_pitch: usize,
    /// A band's pixels as they are stored.
    pixels: Vec<u8>,
    /// For each pixel of 8 bits or more, 1 if it is opaque. For each byte of smaller ones, the mask
    /// of its opaque bits.
    masks: Vec<u8>,
}

impl<'a> RunEncoder<'a> {
    /// The sides of `part` must be those of a surface, and its rows shorter than 64 KB.
    pub fn new(
        source: &'a Canvas,
        shape: &'a Canvas,
        part: Rect,
        transparent: Color,
    ) -> Result<Self, SurfaceError> {
        let (format, width) = (source.format(), part.width as u16);
        let padded = (width + format.phases() - 1).max(width.next_multiple_of(8));
        let (pitch, mask_pitch) = match format.is_small() {
            true => (format.row_bytes(padded) + 1, format.row_bytes(padded) + 1),
            false => (format.row_bytes(width), usize::from(padded) + 1),
        };
        let rows =
            (BLOCK_BYTES / pitch.max(mask_pitch)).clamp(1, BAND_ROWS).min(part.height as usize);
        // Small pixels are masked a word at a time.
        let pixels = near_array((rows * pitch + 1) as u32, 0)?;
        let masks = near_array((rows * mask_pitch + 1) as u32, 0)?;
        let key = ColorKey::new(transparent, format.storage_bits());
        Ok(Self {
            source,
            part,
            shape,
            key,
            band_rows: rows as u16,
            pitch,
            mask_pitch,
            pixels,
            masks,
        })
    }

    /// The most bytes that [`encode`](Self::encode) writes between two checks for room: a run or,
    /// with small pixels, a row in which every other byte is a run.
    pub fn longest_run(&self) -> usize {
        2 * size_of::<RunHeader>() + if self.key.bits < 8 { self.pitch * 4 } else { self.pitch }
    }

    /// Writes the whole block, and gives the last cursor.
    ///
    /// # Safety
    /// Nothing must have been written yet, and the slack must be [`longest_run`](Self::longest_run).
    #[inline(never)]
    pub unsafe fn encode(&mut self, out: &mut Writer) -> *mut u8 {
        let (phases, height) = (self.source.format().phases(), self.part.height as u16);
        let outline_pitch = (self.part.width as usize).div_ceil(8);
        let (mut silhouette, mut entry) = (0, outline_pitch as u32 * u32::from(height));
        let mut cursor = out.skip_head(entry + u32::from(phases) * u32::from(height) * 4);
        let mut index = [[0; 4]; BAND_ROWS];
        for phase in 0..phases {
            let mut top = 0;
            while top < height {
                let rows = self.band_rows.min(height - top);
                if phase == 0 || rows < height {
                    self.load(top, rows);
                }
                let index = &mut index[..rows.into()];
                // SAFETY: the slack holds any run, and the head has an entry for each phase and row,
                // after the silhouette's rows.
                unsafe {
                    cursor = match self.key.bits {
                        bits @ ..8 => {
                            self.push_small_band(top, phase as u8 * bits, index, out, cursor)
                        }
                        _ => self.push_band(top, index, out, cursor),
                    };
                    out.put(entry, index.as_flattened());
                    if phase == 0 {
                        self.put_silhouette(silhouette, rows, outline_pitch, out);
                        silhouette += (usize::from(rows) * outline_pitch) as u32;
                    }
                }
                (top, entry) = (top + rows, entry + u32::from(rows) * 4);
            }
            // SAFETY: the slack holds a header.
            cursor = unsafe { push_header(out.make_room(cursor), RunHeader::END, 0, 0) };
        }
        cursor
    }

    /// Fills `pixels` and `masks` from `rows` rows.
    #[inline(never)]
    fn load(&mut self, top: u16, rows: u16) {
        let has_shape = !core::ptr::addr_eq(self.shape, self.source);
        if self.key.bits < 8 {
            self.pixels.fill(self.key.pattern);
        } else {
            self.masks.fill(0);
        }
        let seen = self.fetch(self.shape, top, rows);
        match self.key.bits {
            1 => self.mask_bytes::<1>(),
            2 => self.mask_bytes::<2>(),
            4 => self.mask_bytes::<4>(),
            8 => self.mask_pixels::<1>(seen),
            16 => self.mask_pixels::<2>(seen),
            24 => self.mask_pixels::<3>(seen),
            _ => self.mask_pixels::<4>(seen),
        }
        if has_shape {
            self.pixels.fill(0);
            self.fetch(self.source, top, rows);
        }
    }

    /// Copies what `source` has of those rows to `pixels`, and gives where that is in them.
    #[inline(never)]
    fn fetch(&mut self, source: &Canvas, top: u16, rows: u16) -> Area {
        let band =
            Rect { y: self.part.y.saturating_add(top.into()), height: rows.into(), ..self.part };
        let Some(seen) = band.clip(&source.view.readable) else { return Area::EMPTY };
        let (x, y) = (seen.x.wrapping_sub(band.x as u16), seen.y.wrapping_sub(band.y as u16));
        let (to, from) = (Area { x, y, ..seen }, source.view.place(seen));
        let pixels = Rows { start: FarPtr::from_mut_slice(&mut self.pixels), pitch: self.pitch };
        let (blit, bits) = (Blit { to, from_x: from.x, from_y: from.y }, self.key.bits);
        // SAFETY: the source's area is clipped, and `pixels` has room for the band.
        unsafe {
            match source.layout() {
                Layout::Packed(from) => blits::copy_area(&pixels, from, &blit, bits),
                _ => source
                    .lend(&blit, &mut |from, blit| blits::copy_area(&pixels, from, blit, bits)),
            }
        }
        to
    }

    #[inline(always)]
    fn mask_bytes<const BITS: u8>(&mut self) {
        let key = u16::from_ne_bytes([self.key.pattern; 2]);
        for (mask, word) in self.masks.as_chunks_mut().0.iter_mut().zip(self.pixels.as_chunks().0) {
            let opaque = nonzero_pixels::<BITS>((u16::from_ne_bytes(*word) ^ key).into());
            *mask = (opaque as u16).to_ne_bytes();
        }
    }

    #[inline(always)]
    fn mask_pixels<const SIZE: usize>(&mut self, seen: Area) {
        let (left, key) = (usize::from(seen.x), self.key.color);
        for row in usize::from(seen.y)..usize::from(seen.y + seen.height) {
            let masks = &mut self.masks[row * self.mask_pitch + left..][..seen.width.into()];
            let pixels = self.pixels[row * self.pitch + left * SIZE..].as_chunks::<SIZE>().0;
            for (mask, pixel) in masks.iter_mut().zip(pixels) {
                *mask = (load(pixel) != key).into();
            }
        }
    }

    /// Writes the runs of one row of small pixels for each entry of `index`, which it fills. They
    /// move `shift` bits to the right.
    #[inline(never)]
    unsafe fn push_small_band(
        &self,
        top: u16,
        shift: u8,
        index: &mut [[u8; 4]],
        out: &mut Writer,
        cursor: *mut u8,
    ) -> *mut u8 {
        let (pixels, masks, pitch) = (self.pixels.as_ptr(), self.masks.as_ptr(), self.pitch);
        let (end, index, limit) = (top + index.len() as u16, index.as_mut_ptr(), out.limit());
        let mut band =
            Band { cursor, limit, pixels, masks, pitch, row: top, end, index, origin: 0, shift };
        while band.row < end {
            band.cursor = out.make_room(band.cursor);
            band.origin = out.offset_of(band.cursor).wrapping_sub(band.cursor.addr() as u32);
            // SAFETY: the band has this row, with room to shift it, and the slack holds any row.
            unsafe { blits::encode_rows(&mut band) };
        }
        band.cursor
    }

    /// Writes the runs of one row for each entry of `index`, which it fills.
    #[inline(never)]
    unsafe fn push_band(
        &self,
        top: u16,
        index: &mut [[u8; 4]],
        out: &mut Writer,
        mut cursor: *mut u8,
    ) -> *mut u8 {
        let (mut pixels, mut masks) = (self.pixels.as_ptr(), self.masks.as_ptr());
        for (entry, row) in index.iter_mut().zip(top..) {
            *entry = out.offset_of(cursor).to_le_bytes();
            // SAFETY: the band has this row, whose last mask is 0, and the slack holds any run.
            unsafe {
                cursor = self.push_row(row, pixels, masks, out, cursor);
                (pixels, masks) = (pixels.add(self.pitch), masks.add(self.mask_pitch));
            }
        }
        cursor
    }

    #[inline(always)]
    unsafe fn push_row(
        &self,
        row: u16,
        pixels: *const u8,
        masks: *const u8,
        out: &mut Writer,
        mut cursor: *mut u8,
    ) -> *mut u8 {
        let (size, last, mut at) = (usize::from(self.key.bits / 8), self.mask_pitch - 1, 0);
        // SAFETY: a run stops at the row's last mask, which is 0, and the slack holds any run.
        unsafe {
            while at < last {
                if *masks.add(at) != 0 {
                    let (start, header) = (at, out.make_room(cursor));
                    while *masks.add(at) != 0 {
                        at += 1;
                    }
                    let (column, bytes) = (start * size, (at - start) * size);
                    cursor = push_header(header, row, column as u16, bytes as u16);
                    cursor.copy_from_nonoverlapping(pixels.add(column), bytes);
                    cursor = cursor.add(bytes);
                }
                at += 1;
            }
        }
        cursor
    }

    /// Writes one bit for each pixel of `rows` rows at phase 0, to the head from `offset` on.
    #[inline(never)]
    unsafe fn put_silhouette(&self, mut offset: u32, rows: u16, pitch: usize, out: &mut Writer) {
        let (mut bits, mut count, depth) = ([0; 64], 0, self.key.bits.min(8));
        let mut row = self.masks.as_ptr();
        // SAFETY: a row of masks has `depth` bytes for each 8 pixels, even the last few. The head
        // has `pitch` bytes for each row.
        unsafe {
            for _ in 0..rows {
                let mut masks = row;
                for _ in 0..pitch {
                    bits[count % 64] = eight_bits(masks, depth);
                    (masks, count) = (masks.add(depth.into()), count + 1);
                    if count == bits.len() {
                        out.put(offset, &bits);
                        (offset, count) = (offset + count as u32, 0);
                    }
                }
                row = row.add(self.mask_pitch);
            }
            out.put(offset, &bits[..count]);
        }
    }
}

/// One bit for each of 8 pixels of that `depth`, from their masks.
///
/// # Safety
/// `masks` must have `depth` bytes.
#[inline(always)]
unsafe fn eight_bits(masks: *const u8, depth: u8) -> u8 {
    // SAFETY: each arm reads `depth` bytes.
    unsafe {
        // The masks of two neighbouring pixels meet in the middle of what they share.
        match depth {
            2 => {
                let both = u16::from_le_bytes(masks.cast::<[u8; 2]>().read());
                let [first, second] = (both << 1 & 0xC0C0 | both << 3 & 0x3030).to_le_bytes();
                first | second >> 4
            }
            4 => {
                let [a, b, c, d] = masks.cast::<[u8; 4]>().read();
                (a << 3 & 0xC0) | (b << 1 & 0x30) | (c >> 1 & 12) | (d >> 3 & 3)
            }
            1 => *masks,
            _ => {
                let [a, b, c, d, e, f, g, h] = masks.cast::<[u8; 8]>().read();
                ((((((a * 2 + b) * 2 + c) * 2 + d) * 2 + e) * 2 + f) * 2 + g) * 2 + h
            }
        }
    }
}

/// # Safety
/// The cursor must have room for a [`RunHeader`].
#[inline(always)]
pub unsafe fn push_header(cursor: *mut u8, row: u16, column: u16, bytes: u16) -> *mut u8 {
    // SAFETY: the three words are a header.
    unsafe {
        push(push(push(cursor, row.to_ne_bytes()), column.to_ne_bytes()), bytes.to_ne_bytes())
    }
}
