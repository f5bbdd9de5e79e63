//! The thing that is drawn on, and access to its pixels.

use alloc::boxed::Box;
use core::ops::Range;

use super::dirty::DirtyRects;
use super::store::{Layout, Run, Store};
use super::view::View;
use super::{Area, ClippedSpan, PixelFormat, Point, Rect};
use crate::cpu::{self, HotArea};
use crate::loops;
use crate::loops::drawing::Ink;
use move2vid_far::FarPtr;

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
// The 8086's assembly reads the fields up to `layout`.
#[repr(C)]
pub struct Canvas<S: ?Sized = dyn Store> {
    pub(super) hot: HotArea,
    pub(super) view: View,
    /// What has changed, on a canvas that the video code tracks.
    pub(super) dirty: Option<Box<DirtyRects>>,
    pub(super) format: PixelFormat,
    /// Set when the pixels are gapless rows of ordinary memory, which a slice may cover.
    pub(super) lendable: bool,
    pub(super) layout: Layout,
    /// The store's width and height.
    pub(super) size: (u16, u16),
    /// The way for the drawing loops to the pixels, if they have one. Each call dips it anew.
    pub(super) ink: Option<Ink>,
    pub(super) store: S,
}

// SAFETY: a canvas is the only way to its pixels, and `Canvas::over` requires a store that any
// thread may use.
unsafe impl Send for Canvas {}
// SAFETY: a shared canvas only reads its store, which `Canvas::over` requires to be safe from any
// thread.
unsafe impl Sync for Canvas {}

impl Canvas {
    /// The width in pixels.
    #[inline]
    pub fn width(&self) -> i32 {
        self.view.width.into()
    }

    /// The height in pixels.
    #[inline]
    pub fn height(&self) -> i32 {
        self.view.height.into()
    }

    /// The rectangle that covers the whole canvas, with its top left corner at (0, 0).
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width(), self.height())
    }

    /// The format of this canvas's pixels.
    #[inline]
    pub fn format(&self) -> PixelFormat {
        self.format
    }

    /// Copies `pixels` into one row, from `at` to the right. Pixels outside the clip rectangle are
    /// skipped.
    ///
    /// Each pixel takes [`bytes_per_pixel`](PixelFormat::bytes_per_pixel) bytes of the slice,
    /// lowest byte first. A palette index takes a whole byte, even in formats of 1, 2 or 4 bits.
    pub fn write_row(&mut self, at: Point, pixels: &[u8]) {
        if let Some((length, bytes)) = self.whole_pixels(pixels.len())
            && let Some(to) = cpu::claim_rows(self, at, length, 1)
        {
            // SAFETY: the row lies on the store, and the slice has its bytes.
            unsafe { loops::copy(to.start, FarPtr::from_slice(pixels), bytes) }
        } else if let Some((area, part)) = self.clip_row(at, pixels.len(), &self.view.writable) {
            let span = self.mark_dirty(area).row(0);
            // SAFETY: the span is clipped to the canvas and to the slice.
            unsafe { self.write_span(span, pixels.get(part).unwrap_or_default()) }
        }
    }

    /// # Safety
    /// The span must lie on the store, and `pixels` must be exactly as long.
    pub(super) unsafe fn write_span(&mut self, span: ClippedSpan, pixels: &[u8]) {
        // SAFETY: `span` lies on the store, and `pixels` holds exactly its pixels.
        unsafe {
            if self.format.is_small() {
                self.write_bits(span, pixels)
            } else {
                self.store.write(&self.run(span), FarPtr::from_slice(pixels))
            }
        }
    }

    /// Reads one row into `pixels`, from `at` to the right. The bytes of pixels that are off the
    /// canvas are left unchanged.
    ///
    /// Each pixel takes [`bytes_per_pixel`](PixelFormat::bytes_per_pixel) bytes of the slice,
    /// lowest byte first. A palette index takes a whole byte, even in formats of 1, 2 or 4 bits.
    pub fn read_row(&self, at: Point, pixels: &mut [u8]) {
        if let Some((length, bytes)) = self.whole_pixels(pixels.len())
            && let Some((from, _)) = cpu::readable_rows(self, at, length, 1)
        {
            // SAFETY: the row lies on the store, and the slice has room for its bytes.
            unsafe { loops::copy(FarPtr::from_mut_slice(pixels), from.start, bytes) }
        } else if let Some((area, part)) = self.clip_row(at, pixels.len(), &self.view.readable) {
            let span = self.view.place(area).row(0);
            // SAFETY: the span is clipped to the canvas and to the slice.
            unsafe { self.read_span(span, pixels.get_mut(part).unwrap_or_default()) }
        }
    }

    /// # Safety
    /// The span must lie on the store, and `pixels` must be exactly as long.
    pub(super) unsafe fn read_span(&self, span: ClippedSpan, pixels: &mut [u8]) {
        // SAFETY: `span` lies on the store, and `pixels` has room for exactly its pixels.
        unsafe {
            if self.format.is_small() {
                self.read_bits(span, pixels)
            } else {
                self.store.read(&self.run(span), FarPtr::from_mut_slice(pixels))
            }
        }
    }

    /// The bytes of a span of pixels that have 8 bits or more.
    #[inline]
    pub(super) fn run(&self, span: ClippedSpan) -> Run {
        Run {
            column: self.format.bytes_in(span.x),
            row: span.y,
            bytes: self.format.bytes_in(span.length),
        }
    }

    #[inline(always)]
    pub(super) fn set_view(&mut self, view: View) {
        self.view = view;
        self.hot = HotArea::new(&view, &self.layout, self.format);
    }

    /// How many whole pixels a slice of `bytes` has, and their bytes, unless it has none.
    #[inline(always)]
    fn whole_pixels(&self, bytes: usize) -> Option<(i32, usize)> {
        let size = usize::from(self.format.bytes_per_pixel());
        let count = bytes.checked_div(size)?;
        Some((i32::try_from(count).ok().filter(|count| *count > 0)?, count * size))
    }

    /// The part of a row of `bytes` bytes that lies within `limits`, and which of the bytes that
    /// is.
    fn clip_row(&self, at: Point, bytes: usize, limits: &Area) -> Option<(Area, Range<usize>)> {
        let size = usize::from(self.format.bytes_per_pixel());
        let length = i32::try_from(bytes / size).unwrap_or(i32::MAX);
        let area = Rect::new(at.x, at.y, length, 1).clip(limits)?;
        let skipped = at.x.abs_diff(area.x.into()) as usize * size;
        Some((area, skipped..skipped + self.format.bytes_in(area.width)))
    }
}
