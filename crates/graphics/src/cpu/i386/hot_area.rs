//! The fast paths of [`Canvas::pixel`] and [`Canvas::set_pixel`].
//!
//! Recording a dirty rectangle for each pixel would cost many times what setting it does. So a
//! canvas keeps a *hot area*, which is known to be writable and already dirty. Only a pixel outside
//! that is clipped and recorded.

use super::claim::Bounds;
use crate::loops::{Rows, drawing};
use crate::store::Layout;
use crate::view::View;
use crate::{Area, Canvas, Color, PixelFormat, Point};
use move2vid_far::FarPtr;

/// The pixels that can be set, and those that can be read, with no further clipping or recording.
pub struct HotArea {
    /// Where `writable` starts, in the view's coordinates.
    corner: Point,
    writable: Window,
    /// It starts at the view's corner, and is empty if that is off the store.
    pub(super) readable: Window,
    /// What `writable` is to single pixels, this is to rectangles of any layout.
    pub(super) claimed: Bounds,
}

impl HotArea {
    #[inline]
    pub fn new(view: &View, layout: &Layout, format: PixelFormat) -> Self {
        let readable = match view.readable {
            area @ Area { x: 0, y: 0, .. } => Window::new(area, view, layout, format),
            _ => Window::NONE,
        };
        Self { corner: Point::ORIGIN, writable: Window::NONE, readable, claimed: Bounds::EMPTY }
    }

    /// Must be called when the dirty rectangles have been cleared.
    #[inline]
    pub fn forget(&mut self) {
        self.writable.height = 0;
        self.claimed.forget();
    }

    /// Counts `at` from the corner.
    #[inline(always)]
    fn inside(&self, at: Point) -> (u32, u32) {
        (at.x.wrapping_sub(self.corner.x) as u32, at.y.wrapping_sub(self.corner.y) as u32)
    }

    /// The reverse of [`inside`](Self::inside), so that a fast path need not keep both.
    #[inline(always)]
    fn outside(&self, x: u32, y: u32) -> Point {
        Point::new(self.corner.x.wrapping_add_unsigned(x), self.corner.y.wrapping_add_unsigned(y))
    }
}

/// A rectangle of packed pixels of whole bytes.
pub(super) struct Window {
    /// The width for pixels of 1, 2, 3 and 4 bytes, which is 0 for each size that they do not have.
    /// One comparison thus both clips a pixel and picks the instruction for it.
    widths: [u32; 4],
    width: u32,
    height: u32,
    /// The bytes of a pixel, or 0 if there is no such rectangle.
    size: u32,
    rows: Rows,
}

impl Window {
    const NONE: Self = Self {
        widths: [0; _],
        width: 0,
        height: 0,
        size: 0,
        rows: Rows::single(FarPtr::from_linear(0)),
    };

    #[inline(always)]
    fn new(area: Area, view: &View, layout: &Layout, format: PixelFormat) -> Self {
        let (Layout::Packed(rows), size @ 1..=4) = (layout, format.storage_bits() / 8) else {
            return Self::NONE;
        };
        let (stored, width, size) = (view.place(area), u32::from(area.width), u32::from(size));
        let rows = rows.at(usize::from(stored.x) * size as usize, stored.y);
        let mut window = Self { widths: [0; _], width, height: area.height.into(), size, rows };
        window.widths[size as usize - 1] = width;
        window
    }

    /// Whether a rectangle with positive sides lies in the window.
    #[inline(always)]
    pub fn holds(&self, Point { x, y }: Point, width: i32, height: i32) -> bool {
        x | y >= 0
            && x as u32 + width as u32 <= self.width
            && y as u32 + height as u32 <= self.height
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.size as usize
    }

    /// The rows from a pixel of the window on.
    #[inline(always)]
    pub fn rows_at(&self, at: Point) -> Rows {
        let bytes = at.y as u32 * self.rows.pitch as u32 + at.x as u32 * self.size;
        Rows { start: self.rows.start.offset(bytes), ..self.rows }
    }

    /// Reads a pixel, or asks `outside` for it.
    #[inline(always)]
    fn read(&self, x: u32, y: u32, outside: impl FnOnce() -> Option<Color>) -> Option<Color> {
        if y < self.height {
            // SAFETY: the window lies on the store, and has a width only for its pixels' size.
            unsafe {
                if x < self.widths[0] {
                    return Some(self.address::<u8>(x, y).read().into());
                } else if x < self.widths[1] {
                    return Some(self.address::<u16>(x, y).read_unaligned().into());
                } else if x < self.widths[3] {
                    return Some(self.address::<u32>(x, y).read_unaligned());
                }
            }
        }
        outside()
    }

    /// Sets a pixel and returns `true`, if it is in the window.
    ///
    /// # Safety
    /// The canvas must be borrowed for writing.
    #[inline(always)]
    unsafe fn write(&self, x: u32, y: u32, color: Color) -> bool {
        if y >= self.height {
            return false;
        }
        // SAFETY: the window lies on the store, and has a width only for its pixels' size.
        unsafe {
            if x < self.widths[0] {
                self.address::<u8>(x, y).write(color as u8);
                return true;
            }
            super::rarely();
            if x < self.widths[1] {
                self.address::<u16>(x, y).write_unaligned(color as u16);
            } else if x < self.widths[3] {
                self.address::<u32>(x, y).write_unaligned(color);
            } else {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn address<T>(&self, x: u32, y: u32) -> *mut T {
        let row = self.rows.start.offset(y * self.rows.pitch as u32);
        row.as_ptr().cast::<T>().wrapping_add(x as usize)
    }
}

/// The body of [`Canvas::pixel`].
#[inline(always)]
pub fn pixel(canvas: &Canvas, at: Point) -> Option<Color> {
    canvas.hot.readable.read(at.x as u32, at.y as u32, || canvas.other_pixel(at))
}

/// The body of [`Canvas::set_pixel`].
#[inline(always)]
pub fn set_pixel(canvas: &mut Canvas, at: Point, color: Color) {
    let (x, y) = canvas.hot.inside(at);
    // SAFETY: the canvas is borrowed for writing.
    if !unsafe { canvas.hot.writable.write(x, y, color) } {
        canvas.set_other_pixel(x, y, color);
    }
}

impl Canvas {
    #[cold]
    #[inline(never)]
    fn other_pixel(&self, at: Point) -> Option<Color> {
        let pixel = self.view.readable.pixel(at)?;
        let Area { x, y, .. } = self.view.place(pixel);
        // SAFETY: the pixel was clipped to the store.
        Some(unsafe {
            match &self.ink {
                Some(ink) => drawing::read_pixel(ink, x.into(), y.into()),
                None => self.stored_pixel(x, y),
            }
        })
    }

    #[cold]
    #[inline(never)]
    fn set_other_pixel(&mut self, x: u32, y: u32, color: Color) {
        let at = self.hot.outside(x, y);
        let Some(pixel) = self.view.writable.pixel(at) else { return };
        let Area { x, y, .. } = self.view.place(pixel);
        // SAFETY: the pixel was clipped to the writable area, and the canvas is borrowed for
        // writing.
        let has_window = unsafe {
            let has_window = self.hot.readable.write(at.x as u32, at.y as u32, color);
            match &self.ink {
                _ if has_window => {}
                Some(ink) => drawing::write_pixel(ink, x.into(), y.into(), color),
                None => self.fill_area(Area { x, y, width: 1, height: 1 }, color),
            }
            has_window
        };
        if let Some(dirty) = &mut self.dirty
            && !dirty.latest.has_pixel(x.into(), y.into())
        {
            dirty.add_pixel(x.into(), y.into());
        } else if has_window {
            self.move_hot_area();
        }
    }

    /// Makes a hot area of the writable part of the latest dirty rectangle, which must have one.
    #[inline(never)]
    fn move_hot_area(&mut self) {
        let area = self.writable_part_of_latest();
        self.hot.corner = Point::new(area.x.into(), area.y.into());
        self.hot.writable = Window::new(area, &self.view, &self.layout, self.format);
    }
}
