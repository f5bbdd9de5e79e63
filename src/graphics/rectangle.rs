//! Spans and rectangles.

use super::{Canvas, Color, Point, Rect};

impl Canvas {
    /// Sets every pixel.
    pub fn clear(&mut self, color: Color) {
        self.fill_rect(self.bounds(), color);
    }

    /// Sets `length` pixels of one row, from `start` to the right.
    #[inline]
    pub fn fill_span(&mut self, start: Point, length: i32, color: Color) {
        self.fill_rect(Rect::new(start.x, start.y, length, 1), color);
    }

    /// Sets every pixel of `rect`.
    pub fn fill_rect(&mut self, rect: Rect, color: Color) {
        if let Some(area) = self.clip(rect) {
            let pattern = self.pattern(color);
            // SAFETY: the area is clipped.
            unsafe { self.store.fill(area, pattern) }
        }
    }

    /// Sets the outermost pixels of `rect`.
    pub fn draw_rect(&mut self, rect: Rect, color: Color) {
        if rect.width <= 0 || rect.height <= 0 {
            return;
        }
        // An edge that saturates is off every canvas, as the true one is.
        let right = rect.x.saturating_add(rect.width - 1);
        let bottom = rect.y.saturating_add(rect.height - 1);
        for y in [rect.y, bottom] {
            self.fill_rect(Rect { y, height: 1, ..rect }, color);
        }
        for x in [rect.x, right] {
            self.fill_rect(Rect { x, width: 1, ..rect }, color);
        }
    }
}
