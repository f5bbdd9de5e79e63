//! One colour in one clipped box, by the quickest way that the canvas allows.

use crate::cpu::{self, HAS_FAST_PATHS, inline_by_cpu};
use crate::loops::drawing::{self, Extent, Ink, Lettering};
use crate::loops::planar;
use crate::{Area, Canvas, Color, Rect};

/// Draws one colour inside a clipped box, and counts columns and rows from the box's corner.
///
/// Its unsafe methods need every pixel that they are given to lie in the box.
pub struct Brush<'a> {
    canvas: &'a mut Canvas,
    /// The box, in the store.
    pub area: Area,
    pub color: Color,
}

impl Canvas {
    /// The ink, if the loops can reach the pixels. The 8086 makes it on first use, so that a program
    /// which draws no shape has no code for it.
    #[inline(always)]
    pub(super) fn ink_mut(&mut self) -> Option<&mut Ink> {
        if !HAS_FAST_PATHS && self.ink.is_none() {
            self.make_ink();
        }
        self.ink.as_mut()
    }

    #[cold]
    #[inline(never)]
    fn make_ink(&mut self) {
        self.ink = Ink::new(&self.layout, self.format.storage_bits());
    }

    /// Ink that counts from the corner of `area`, if the canvas is in bit planes.
    #[inline(always)]
    pub(super) fn planar_ink(&self, area: &Area, color: Color) -> Option<Ink> {
        Some(Ink::for_planes(self.planar()?, area.x, area.y, color))
    }

    /// A brush for a part of the writable area, which this records as changed.
    #[inline(always)]
    pub(crate) fn brush(&mut self, area: Area, color: Color) -> Brush<'_> {
        let area = self.mark_dirty(area);
        Brush::new(self, area, color)
    }

    /// A brush for a rectangle with positive sides, if this CPU has a fast path and all of the
    /// rectangle is writable. That is then recorded as changed.
    #[inline(always)]
    pub(crate) fn whole_brush(&mut self, rect: Rect, color: Color) -> Option<Brush<'_>> {
        let Rect { x, y, width, height } = rect;
        if self.ink.is_none() || !cpu::claim(self, rect.top_left(), width, height) {
            return None;
        }
        // SAFETY: a canvas never loses its ink.
        unsafe { core::hint::assert_unchecked(self.ink.is_some()) };
        let area = Area { x: x as u16, y: y as u16, width: width as u16, height: height as u16 };
        let area = self.view.place(area);
        Some(Brush::new(self, area, color))
    }
}

impl<'a> Brush<'a> {
    /// A brush for an area of the store. The caller records the dirty rectangle.
    #[inline(always)]
    pub fn new(canvas: &'a mut Canvas, area: Area, color: Color) -> Self {
        if let Some(ink) = canvas.ink_mut() {
            ink.dip(area.x, area.y, color);
        }
        Self { canvas, area, color }
    }

    /// The brush's ink, if the loops can reach the pixels.
    #[inline(always)]
    pub fn ink(&self) -> Option<&Ink> {
        self.canvas.ink.as_ref()
    }

    /// The canvas, to read from. Drawing on it could change the ink.
    #[inline(always)]
    pub fn canvas(&self) -> &Canvas {
        self.canvas
    }

    /// Fills the box, which must not be empty.
    #[inline(always)]
    pub unsafe fn fill_box(&mut self) {
        // SAFETY: the box was clipped to the store, and the ink counts from its corner.
        unsafe {
            match self.ink() {
                Some(ink) => drawing::fill_block(ink, self.area.width, self.area.height),
                None => self.canvas.fill_without_ink(self.area, self.color),
            }
        }
    }

    inline_by_cpu! {
        (i386: inline(always), i8086: inline(never))
        /// Fills an extent of each row from `top` down. If `reversed`, the last extent comes first.
        pub unsafe fn fill_rows(&mut self, top: u16, extents: &[Extent], reversed: bool) {
            // SAFETY: the extents lie in the box, where the ink's corner is, and the loop gets at
            // least one.
            unsafe {
                match self.ink() {
                    _ if extents.is_empty() => {}
                    Some(ink) => drawing::fill_extents(ink, top, extents, reversed),
                    None => self.through_store().fill_rows(top, extents, reversed),
                }
            }
        }
    }

    /// Sets the pixels of the glyphs of `codes`. The lettering must have the size of the box, and
    /// each of its strips a byte for every row.
    #[inline(always)]
    pub unsafe fn stamp(&mut self, lettering: &Lettering, codes: &[u8]) {
        // SAFETY: the lettering's box is this one, and its strips have the bytes.
        unsafe {
            match self.ink() {
                Some(ink) => drawing::stamp(ink, lettering, codes),
                None => self.through_store().stamp(lettering, codes),
            }
        }
    }

    /// Making this only where it is needed lets the brush's own fields stay in registers.
    #[inline(always)]
    pub fn through_store(&mut self) -> StoreBrush<'_> {
        StoreBrush { canvas: self.canvas, area: self.area, color: self.color }
    }
}

/// A [`Brush`] for a canvas that has no ink. It draws on bit planes one by one, and asks any other
/// store to fill each run. Its unsafe methods have the brush's rules.
pub struct StoreBrush<'a> {
    canvas: &'a mut Canvas,
    pub area: Area,
    color: Color,
}

impl StoreBrush<'_> {
    /// The brush's ink, if the canvas is in bit planes.
    #[inline(always)]
    pub fn planar_ink(&self) -> Option<Ink> {
        self.canvas.planar_ink(&self.area, self.color)
    }

    /// Fills a part of the box, which must not be empty.
    #[inline(never)]
    pub unsafe fn fill(&mut self, x: u16, y: u16, width: u16, height: u16) {
        let area = Area { x: self.area.x + x, y: self.area.y + y, width, height };
        // SAFETY: the part lies in the box, which was clipped to the store.
        unsafe { self.canvas.fill_area(area, self.color) }
    }

    #[inline(never)]
    unsafe fn fill_rows(&mut self, top: u16, extents: &[Extent], reversed: bool) {
        if let Some(ink) = self.planar_ink() {
            // SAFETY: the extents lie in the box, and each plane has a bit for every pixel.
            return ink.each_plane(&mut |ink| unsafe {
                drawing::fill_extents(ink, top, extents, reversed)
            });
        }
        for (index, &[left, end]) in extents.iter().enumerate() {
            let y = top + if reversed { extents.len() - 1 - index } else { index } as u16;
            if left < end {
                // SAFETY: the extent lies in the box, and is not empty.
                unsafe { self.fill(left, y, end - left, 1) }
            }
        }
    }

    #[inline(never)]
    unsafe fn stamp(&mut self, lettering: &Lettering, codes: &[u8]) {
        if let Some(ink) = self.planar_ink() {
            // SAFETY: the lettering's box is this one, and its strips have the bytes.
            return unsafe { planar::stamp(&ink, lettering, codes) };
        }
        lettering.for_each_strip(codes, |rows, left, mask| {
            for y in 0..self.area.height {
                // SAFETY: each strip has a byte for every row of the box.
                let mut bits = unsafe { rows.offset(y.into()).read::<u8>() } & mask;
                let (mut x, mut length) = (left, 0);
                while bits != 0 || length != 0 {
                    if bits & 0x80 != 0 {
                        length += 1;
                    } else if length != 0 {
                        // SAFETY: these pixels are under the mask.
                        unsafe { self.fill(x as u16 - length, y, length, 1) };
                        length = 0;
                    }
                    (bits, x) = (bits << 1, x + 1);
                }
            }
        });
    }
}
