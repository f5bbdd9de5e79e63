//! Masking, tinting and blending a rectangle of pixels onto the target.

use super::Effects;
use crate::loops::blits::{self, Blit};
use crate::loops::effects::ColorKey;
use crate::loops::{self, Rows};
use crate::store::Layout;
use crate::{Area, Canvas, ClippedSpan, Point, Rect, cpu};
use move2vid_far::FarPtr;

/// Pixels on their way, as [`Canvas::write_row`] takes them.
pub type RowBatch = [u8; 256];

pub struct Compositor<'a> {
    pub target: &'a mut Canvas,
    pub source: &'a Canvas,
    pub effects: &'a Effects<'a>,
    /// The width and height after scaling, both positive.
    pub size: [i32; 2],
    pub key: ColorKey,
}

impl Compositor<'_> {
    /// The target's rows, if a mapper may draw straight on them because no colour changes.
    #[inline(always)]
    pub fn direct_rows(&self) -> Option<&Rows> {
        match self.target.layout() {
            Layout::Packed(rows) if self.effects.painter.is_none() => Some(rows),
            _ => None,
        }
    }

    /// Records a blit that needs no clipping and changes no colour, if it has a fast path. Returns
    /// the target's rows and the source's, each from its corner on.
    #[inline(always)]
    pub fn claim(&mut self, part: &Rect, to: &Point) -> Option<(Rows, Rows)> {
        if self.effects.painter.is_some() {
            return None;
        }
        let (from, _) = cpu::readable_rows(self.source, part.top_left(), part.width, part.height)?;
        Some((cpu::claim_rows(self.target, *to, self.size[0], self.size[1])?, from))
    }

    /// Draws an area of `from`, whose pixels have the target's format.
    ///
    /// # Safety
    /// The areas must lie on the target's store and within `from`, and share no byte.
    #[inline(never)]
    pub unsafe fn draw(&mut self, from: &Rows, blit: &Blit) {
        // SAFETY: both ask only that the areas are valid and apart.
        unsafe {
            match self.effects.painter {
                Some(paint) => paint(self, from, blit),
                None => self.target.copy_in(from, blit, &self.key),
            }
        }
    }

    /// Changes the colours of a row's opaque runs, and puts them in their places in `covered`.
    #[inline(never)]
    fn paint_runs(&self, mut pixels: &mut [u8], mut covered: &mut [u8]) {
        let format = self.target.format();
        while !pixels.is_empty() {
            let clear = if self.key.is_masked { self.run_bytes(pixels, true) } else { 0 };
            let rest = &mut pixels[clear..];
            let opaque = if self.key.is_masked { self.run_bytes(rest, false) } else { rest.len() };
            let (run, under);
            (run, pixels) = rest.split_at_mut(opaque);
            (under, covered) = covered[clear..].split_at_mut(opaque);
            if run.is_empty() {
                return;
            }
            for tint in self.effects.tints.iter().flatten() {
                tint.recolor(run, format);
            }
            match self.effects.blend {
                Some((table, blend)) => (blend.row)(table, run, under),
                None => under.copy_from_slice(run),
            }
        }
    }

    /// The bytes of the pixels at the start that are all the key, or that all are not.
    #[inline(always)]
    fn run_bytes(&self, pixels: &[u8], is_key: bool) -> usize {
        #[inline(always)]
        fn count<const SIZE: usize>(pixels: &[u8], key: u32, is_key: bool) -> usize {
            let is_same = |pixel: &&[u8; SIZE]| (super::load(*pixel) == key) == is_key;
            pixels.as_chunks().0.iter().take_while(is_same).count() * SIZE
        }
        match self.key.bits {
            ..=8 => count::<1>(pixels, self.key.color, is_key),
            16 => count::<2>(pixels, self.key.color, is_key),
            24 => count::<3>(pixels, self.key.color, is_key),
            _ => count::<4>(pixels, self.key.color, is_key),
        }
    }
}

/// The [`EffectWriter`](super::EffectWriter) for tints and blends. One alone has a loop for the whole
/// rectangle. Several together take a run of opaque pixels at a time.
///
/// # Safety
/// The areas must lie on the target's store and within `from`, and share no byte.
pub unsafe fn paint(compositor: &mut Compositor<'_>, from: &Rows, blit: &Blit) {
    let (format, key, effects) = (compositor.target.format(), compositor.key, compositor.effects);
    // Of small pixels, only a single tint has a loop that is worth packing them for.
    if let Some(planes) = compositor.target.planar()
        && let ([Some(_), None] | [None, Some(_)], None) = (effects.tints, effects.blend)
    {
        let (source, size) = (compositor.source, compositor.size);
        // SAFETY: the area lies on the planes, and each piece takes its own part of the source's.
        return unsafe {
            planes.edit_packed(&blit.to, &mut |target, to, [right, down]| {
                let piece = Blit { to, from_x: blit.from_x + right, from_y: blit.from_y + down };
                paint(&mut Compositor { target, source, effects, size, key }, from, &piece)
            })
        };
    }
    // SAFETY: both areas lie within their rows, and have the same format.
    let paint_area = |to: &Rows, blit: &Blit| unsafe {
        match (effects.tints, effects.blend) {
            ([Some(tint), None] | [None, Some(tint)], None) => {
                tint.recolor_area(to, from, blit, &key, format)
            }
            ([None, None], Some((table, blend))) => (blend.area)(table, to, from, blit, &key),
            _ => false,
        }
    };
    let is_drawn = match (compositor.target.layout(), compositor.target.split()) {
        (Layout::Packed(to), _) => paint_area(to, blit),
        // SAFETY: the area lies on the planes.
        (_, Some(planes)) => unsafe { planes.edit_packed(blit, &mut { paint_area }) },
        _ => false,
    };
    if is_drawn {
        return;
    }
    // SAFETY: the areas are valid and apart.
    unsafe { paint_by_rows(compositor, from, blit) }
}

/// Does [`paint`] for any effects and any store.
#[inline(never)]
unsafe fn paint_by_rows(compositor: &mut Compositor<'_>, from: &Rows, blit: &Blit) {
    let (format, key, effects) = (compositor.target.format(), compositor.key, compositor.effects);
    let [mut stored, mut pixels, mut covered]: [RowBatch; 3] = [[0; _]; 3];
    for row in 0..blit.to.height {
        for piece in blit.to.row(row).pieces(format.batch_pixels()) {
            let bytes = format.bytes_in(piece.length);
            let (pixels, covered) = (&mut pixels[..bytes], &mut covered[..bytes]);
            let ClippedSpan { x, y, length } = blit.origin_of(piece);
            let area = Area { x: 0, y: 0, width: length, height: 1 };
            let line = if format.is_small() { &mut stored } else { &mut *pixels };
            let line = Rows::single(FarPtr::from_mut_slice(line));
            // SAFETY: the piece is part of both areas, and fits each batch.
            unsafe {
                blits::copy_area(&line, from, &Blit { to: area, from_x: x, from_y: y }, key.bits);
                if format.is_small() {
                    loops::unpack(pixels, &stored, key.bits);
                }
                if key.is_masked || effects.blend.is_some() {
                    compositor.target.read_span(piece, covered);
                }
                compositor.paint_runs(pixels, covered);
                compositor.target.write_span(piece, covered);
            }
        }
    }
}

impl crate::PixelFormat {
    /// The most pixels that fit a [`RowBatch`].
    pub(super) fn batch_pixels(self) -> u16 {
        size_of::<RowBatch>() as u16 / u16::from(self.bytes_per_pixel())
    }
}
