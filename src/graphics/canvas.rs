//! The thing that is drawn on, and access to its pixels.

use alloc::boxed::Box;

#[cfg(not(target_pointer_width = "16"))]
use super::SurfaceError;
use super::store::{Layout, Store};
use super::{Area, Color, PixelFormat, Point, Rect, Span};
use crate::sys::FarPtr;
use crate::sys::loops::Pattern;

/// Something to draw on: a [`Surface`](super::Surface), the offscreen buffer or the screen.
///
/// A canvas is to a surface what `str` is to `String`: write drawing code for `&mut Canvas`, and
/// it works on all of them. Every call is clipped, so any coordinates are allowed.
///
/// ```
/// use move2vid::prelude::*;
///
/// fn draw_sun(canvas: &mut Canvas) {
///     canvas.fill_circle(Point::new(0, 0), 20, 14);
/// }
///
/// let mut sky = Surface::new(64, 48, PixelFormat::INDEXED8)?;
/// draw_sun(&mut sky);
/// assert_eq!(sky.pixel(Point::new(5, 5)), Some(14));
/// # Ok::<(), SurfaceError>(())
/// ```
// Being unsized is what stops safe code from swapping the screen's canvas out of its `Video`.
pub struct Canvas<S: ?Sized = dyn Store> {
    pub(super) width: u16,
    pub(super) height: u16,
    format: PixelFormat,
    layout: Layout,
    /// Set when the pixels are gapless rows of ordinary memory, which a slice may cover.
    pub(super) lendable: bool,
    pub(super) store: S,
}

impl Canvas {
    /// # Safety
    /// `store` must hold `width` by `height` pixels of `format` for as long as the canvas is used.
    pub(crate) unsafe fn over(
        store: impl Store + 'static,
        width: u16,
        height: u16,
        format: PixelFormat,
    ) -> Box<Self> {
        let layout = store.layout();
        Box::new(Canvas { width, height, format, layout, lendable: false, store })
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> i32 {
        self.width.into()
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> i32 {
        self.height.into()
    }

    /// The rectangle of all its pixels.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width(), self.height())
    }

    /// The format of its pixels.
    #[inline]
    pub fn format(&self) -> PixelFormat {
        self.format
    }

    /// The pixel at `at`, or `None` off the canvas.
    pub fn pixel(&self, at: Point) -> Option<Color> {
        let span = self.clip_point(at)?;
        let mut bytes = [0; 4];
        // SAFETY: the span is clipped, and no pixel has more than four bytes.
        unsafe { self.store.read(span, FarPtr::from_mut_slice(&mut bytes)) };
        Some(Color::from_le_bytes(bytes))
    }

    /// Sets one pixel.
    #[inline]
    pub fn set_pixel(&mut self, at: Point, color: Color) {
        let Some(span) = self.clip_point(at) else { return };
        match self.layout {
            Layout::Packed(rows) if self.format.is_indexed() => {
                // SAFETY: the pixel is on the canvas and has one byte.
                unsafe { rows.at(span.x.into(), span.y).start.write(color as u8) }
            }
            // SAFETY: the span is clipped, and no pixel has more than four bytes.
            _ => unsafe { self.store.write(span, FarPtr::from_slice(&color.to_le_bytes())) },
        }
    }

    /// Copies `pixels`, in this canvas's format, into the row that starts at `at`.
    pub fn write_row(&mut self, at: Point, pixels: &[u8]) {
        if let Some((span, skipped)) = self.clip_row(at, pixels.len()) {
            // SAFETY: the span is clipped to the canvas and to the slice.
            unsafe { self.store.write(span, FarPtr::from_slice(pixels).offset(skipped)) }
        }
    }

    /// Copies the row that starts at `at` into `pixels`. Those off the canvas are left alone.
    pub fn read_row(&self, at: Point, pixels: &mut [u8]) {
        if let Some((span, skipped)) = self.clip_row(at, pixels.len()) {
            // SAFETY: the span is clipped to the canvas and to the slice.
            unsafe { self.store.read(span, FarPtr::from_mut_slice(pixels).offset(skipped)) }
        }
    }

    /// All pixels as one slice, row after row with no gaps.
    ///
    /// # Errors
    /// The visible screen and surfaces that are split by plane have no such slice.
    #[cfg(not(target_pointer_width = "16"))]
    pub fn pixels(&self) -> Result<&[u8], SurfaceError> {
        // SAFETY: the canvas owns these bytes, and is borrowed for as long as the slice.
        self.whole().map(|pixels| unsafe { &*pixels })
    }

    /// All pixels as one mutable slice, row after row with no gaps.
    ///
    /// # Errors
    /// The visible screen and surfaces that are split by plane have no such slice.
    #[cfg(not(target_pointer_width = "16"))]
    pub fn pixels_mut(&mut self) -> Result<&mut [u8], SurfaceError> {
        // SAFETY: the canvas owns these bytes, and is borrowed for as long as the slice.
        self.whole().map(|pixels| unsafe { &mut *pixels })
    }

    #[cfg(not(target_pointer_width = "16"))]
    fn whole(&self) -> Result<*mut [u8], SurfaceError> {
        match self.layout {
            Layout::Packed(rows) if self.lendable => {
                let length = rows.pitch as usize * usize::from(self.height);
                Ok(core::ptr::slice_from_raw_parts_mut(rows.start.as_ptr(), length))
            }
            _ => Err(SurfaceError::NotOneSlice),
        }
    }

    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    #[inline]
    pub(crate) fn size(&self) -> (u16, u16) {
        (self.width, self.height)
    }

    #[inline]
    pub(super) fn pattern(&self, color: Color) -> Pattern {
        Pattern::of(color, self.format.bytes_per_pixel())
    }

    #[inline]
    pub(super) fn clip(&self, rect: Rect) -> Option<Area> {
        rect.clip(self.width, self.height)
    }

    #[inline]
    fn clip_point(&self, at: Point) -> Option<Span> {
        let inside = (at.x as u32) < self.width.into() && (at.y as u32) < self.height.into();
        inside.then_some(Span { x: at.x as u16, y: at.y as u16, length: 1 })
    }

    /// The visible part of a row of `bytes` bytes, and how many bytes come before it.
    fn clip_row(&self, at: Point, bytes: usize) -> Option<(Span, u32)> {
        let size = self.format.bytes_per_pixel();
        let length = i32::try_from(bytes / usize::from(size)).unwrap_or(i32::MAX);
        let span = self.clip(Rect::new(at.x, at.y, length, 1))?.row(0);
        Some((span, at.x.abs_diff(span.x.into()) * u32::from(size)))
    }
}
