//! Spans and rectangles.

use crate::loops::{Pattern, drawing};
use crate::{Area, Canvas, Color, Point, Rect, cpu};

impl Canvas {
    /// Sets every pixel of the canvas to `color`, within the clip rectangle.
    pub fn clear(&mut self, color: Color) {
        self.fill_rect(self.bounds(), color);
    }

    /// Draws a horizontal line of `length` pixels, from `start` to the right.
    #[inline]
    pub fn fill_span(&mut self, start: Point, length: i32, color: Color) {
        self.fill_rect(Rect::new(start.x, start.y, length, 1), color);
    }

    /// Fills `rect` with `color`.
    pub fn fill_rect(&mut self, rect: Rect, color: Color) {
        cpu::fill_rect(self, &rect, color);
    }

    /// Fills an area of the store, with no clipping and no dirty rectangle. It is part of the
    /// [`backend`](crate::backend) interface.
    ///
    /// # Safety
    /// The area must lie on the store, and not be empty.
    #[doc(hidden)]
    pub unsafe fn fill_area(&mut self, area: Area, color: Color) {
        if drawing::has_ink()
            && let Some(ink) = &mut self.ink
        {
            // SAFETY: `area` lies on the store, and is not empty.
            return unsafe {
                drawing::fill_block(ink.dip(area.x, area.y, color), area.width, area.height)
            };
        }
        // SAFETY: `area` lies on the store, and is not empty.
        unsafe { self.fill_without_ink(area, color) }
    }

    /// Fills an area that lies on the store and is not empty. The 386 comes here only for pixels
    /// that its loops cannot reach.
    #[inline]
    pub(super) unsafe fn fill_without_ink(&mut self, area: Area, color: Color) {
        let pattern = Pattern::of(color, self.format().storage_bits());
        // SAFETY: `area` lies on the store, and each arm gets the size of pixel that it handles.
        unsafe {
            if self.format().is_small() {
                self.fill_bits(area, &pattern)
            } else {
                self.store.fill(&self.run(area.row(0)), area.height, &pattern)
            }
        }
    }

    /// Draws the outline of `rect`: its outermost pixels, one wide.
    pub fn draw_rect(&mut self, rect: Rect, color: Color) {
        if rect.width <= 0 || rect.height <= 0 || cpu::draw_frame(self, &rect, color) {
            return;
        }
        // An edge that saturates is off every canvas, as the true one is.
        let right = rect.x.saturating_add(rect.width - 1);
        let bottom = rect.y.saturating_add(rect.height - 1);
        self.fill_edge(&Rect { height: 1, ..rect }, color);
        self.fill_edge(&Rect { y: bottom, height: 1, ..rect }, color);
        self.fill_edge(&Rect { width: 1, ..rect }, color);
        self.fill_edge(&Rect { x: right, width: 1, ..rect }, color);
    }

    /// Unlike the 8086's `fill_rect`, this links the loop for columns.
    #[inline(never)]
    fn fill_edge(&mut self, edge: &Rect, color: Color) {
        if cpu::HAS_FAST_PATHS {
            cpu::fill_rect(self, edge, color);
        } else if let Some(area) = cpu::clip(edge, &self.view.writable) {
            // SAFETY: a clipped area is never empty.
            unsafe { self.brush(area, color).fill_box() }
        }
    }
}
