//! Showing a mouse pointer over a frame.

use super::Video;
use crate::graphics::{MousePointer, Point};

impl Video {
    /// Does a [`present`](Self::present) with `pointer` over the frame, pointing `at` that pixel of the
    /// screen. Afterwards the buffer is as you drew it, and the next frame puts back what the pointer
    /// covers. The pointer does not show on the panel of a split screen.
    ///
    /// # Panics
    /// If the pointer has a different pixel format from the buffer.
    pub fn present_with_pointer(&mut self, pointer: &mut MousePointer, at: Point) {
        let corner = self.scroll_position();
        let at = Point::new(at.x.saturating_add(corner.x), at.y.saturating_add(corner.y));
        pointer.show(self.buffer(), at);
        self.present();
        pointer.hide(self.buffer());
    }
}
