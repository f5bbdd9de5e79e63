//! Blits that leave out one colour.

use super::blit::Relay;
use super::store::Layout;
use super::{Area, Canvas, ClippedSpan, Color, Point, Rect};
use crate::loops::blits::{self, Blit};
use crate::loops::effects::{self, ColorKey};
use crate::loops::{Rows, planar};
use move2vid_far::FarPtr;

/// The mask of those pixels of two `bytes` that are not 0, for pixels of 1, 2 or 4 `BITS`.
#[inline(always)]
pub(crate) const fn nonzero_pixels<const BITS: u8>(bytes: usize) -> usize {
    let pairs = bytes | bytes >> 1;
    match BITS {
        1 => bytes,
        2 => (pairs & 0x5555) * 3,
        _ => ((pairs | pairs >> 2) & 0x1111) * 15,
    }
}

impl Canvas {
    /// Copies the rectangle `part` of `source` with its top left corner at `to`, leaving out the
    /// pixels whose colour is `transparent`. This colour-keyed blit needs no preparation, but a
    /// [`Sprite`](super::Sprite) is quicker to draw.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let mut ball = Surface::new(9, 9, PixelFormat::INDEXED8)?;
    /// ball.fill_circle(Point::new(4, 4), 4, 14);
    /// let mut sky = Surface::new(64, 48, PixelFormat::INDEXED8)?;
    /// sky.clear(1);
    /// sky.blit_masked(&ball, ball.bounds(), Point::ORIGIN, 0);
    /// assert_eq!([0, 4].map(|at| sky.pixel(Point::new(at, at))), [Some(1), Some(14)]);
    /// # Ok::<(), SurfaceError>(())
    /// ```
    ///
    /// # Panics
    /// If `source` has a different pixel format from this canvas.
    #[track_caller]
    pub fn blit_masked(&mut self, source: &Canvas, part: Rect, to: Point, transparent: Color) {
        let Some((to, from, _)) = self.claim_blit(source, &part, &to) else {
            return self.clip_and_blit_masked(source, &part, &to, transparent);
        };
        let size = Area { width: part.width as u16, height: part.height as u16, ..Area::EMPTY };
        let key = ColorKey::new(transparent, self.format().storage_bits());
        // SAFETY: both rectangles lie on their stores, and `&mut` rules out an overlap.
        unsafe { effects::copy_masked(&to, &from, &Blit { to: size, from_x: 0, from_y: 0 }, &key) }
    }

    #[track_caller]
    #[inline(always)]
    fn clip_and_blit_masked(
        &mut self,
        source: &Canvas,
        part: &Rect,
        to: &Point,
        transparent: Color,
    ) {
        let mut blit = Blit::unclipped(part, to);
        if !self.begin_blit(source, part, to, &mut blit) {
            return;
        }
        let key = ColorKey::new(transparent, self.format().storage_bits());
        // SAFETY: both areas are clipped, the formats are equal, and `&mut` rules out an overlap.
        unsafe {
            match (self.layout(), source.layout()) {
                (Layout::Packed(to), Layout::Packed(from)) => {
                    effects::copy_masked(to, from, &blit, &key)
                }
                _ if let (Some(to), Some(from)) = (self.planar(), source.planar()) => {
                    planar::copy_masked(to, from, &blit, &key)
                }
                _ => source.lend(&blit, &mut |from, blit| self.copy_in(from, blit, &key)),
            }
        }
    }

    /// Copies an area of `from`, whose packed pixels have this canvas's format, onto any kind of store.
    ///
    /// # Safety
    /// The areas must lie on the store and within `from`, and share no byte.
    #[inline(never)]
    pub(crate) unsafe fn copy_in(&mut self, from: &Rows, blit: &Blit, key: &ColorKey) {
        // SAFETY: both areas are valid. The planes share out just the columns of the target's.
        unsafe {
            match self.layout() {
                Layout::Packed(to) => copy_keyed(to, from, blit, key),
                Layout::Split(to) if !key.is_masked && effects::deal_all(to, from, blit) => {}
                Layout::Split(split) => blit.by_plane(&mut |plane, blit| {
                    effects::deal(&split.plane(plane), from, blit, key)
                }),
                _ if let Some(to) = self.planar() => planar::split_area(to, from, blit, key),
                _ => self.copy_in_by_rows(from, blit, key),
            }
        }
    }

    #[inline(never)]
    unsafe fn copy_in_by_rows(&mut self, from: &Rows, blit: &Blit, key: &ColorKey) {
        let (format, mut relay): (_, Relay) = (self.format(), [0; _]);
        for row in 0..blit.to.height {
            for piece in blit.to.row(row).pieces(format.relay_pixels()) {
                let ClippedSpan { x, y, length } = blit.origin_of(piece);
                let to = Area { x: format.phase(piece.x), y: 0, width: length, height: 1 };
                let (run, line) = (self.bytes_under(piece), FarPtr::from_mut_slice(&mut relay));
                // SAFETY: the piece is part of both areas, and the bytes under it fit the relay.
                unsafe {
                    if key.is_masked {
                        self.store.read(&run, line);
                    }
                    copy_keyed(&Rows::single(line), from, &Blit { to, from_x: x, from_y: y }, key);
                    match key.is_masked {
                        true => self.store.write(&run, line),
                        false => self.put(piece, &mut relay),
                    }
                }
            }
        }
    }
}

#[inline(always)]
unsafe fn copy_keyed(to: &Rows, from: &Rows, blit: &Blit, key: &ColorKey) {
    // SAFETY: both callers pass areas that lie within their rows and share no byte.
    unsafe {
        match key.is_masked {
            true => effects::copy_masked(to, from, blit, key),
            false => blits::copy_area(to, from, blit, key.bits),
        }
    }
}
