//! The interface for `move2vid`'s video and asset code. Programs have no use for it, so it is
//! hidden from the documentation and may change in any release.
//!
//! | To | Use |
//! |---|---|
//! | make a canvas of video memory | a [`Store`], and [`Canvas::over`] |
//! | learn what a frame must move | [`Canvas::track_dirty_rects`] and the methods after it |
//! | move it | [`Canvas::layout`], [`Canvas::fill_area`] and the [`loops`](crate::loops) |
//! | build assets | [`Font::empty`], [`Sprite::run_length_with_mask`], [`SpriteSheet::of`] |
//!
//! Any program can still call these, so they keep Rust's rule: whatever writes through an address,
//! takes an unclipped [`Area`](crate::Area) or can put a dirty rectangle off its canvas is
//! `unsafe`.

use alloc::boxed::Box;

use crate::cpu::{HAS_FAST_PATHS, HotArea};
use crate::dirty::{Costs, DirtyRects};
use crate::loops::Patch;
use crate::loops::drawing::{Ink, note_pixels, reaches};
use crate::store::{Layout, Planar, Split, Store};
use crate::view::View;
use crate::{Canvas, PixelFormat};
#[cfg(doc)]
use crate::{Font, Sprite, SpriteSheet};

#[doc(hidden)]
impl Canvas {
    /// A canvas of `width` by `height` pixels that draws on `store`.
    ///
    /// # Safety
    /// For as long as the canvas is used, `store` and the [`Layout`] that it reports must hold that
    /// many pixels of `format`. Neither side may exceed [`MAX_SIDE`](crate::Surface::MAX_SIDE). On
    /// a target that has threads, any of them must be free to use the store.
    pub unsafe fn over(
        store: impl Store + 'static,
        width: u16,
        height: u16,
        format: PixelFormat,
    ) -> Box<Self> {
        // SAFETY: the store holds those pixels for as long as the canvas is used.
        Box::new(unsafe { Self::in_place(store, (width, height), format) })
    }

    /// Does [`over`](Self::over) without the heap.
    ///
    /// # Safety
    /// The store must hold `size` pixels of `format`, as for `over`.
    #[inline(always)]
    pub(crate) unsafe fn in_place<S: Store>(
        store: S,
        size: (u16, u16),
        format: PixelFormat,
    ) -> Canvas<S> {
        let (layout, view) = (store.layout(), View::whole(size.0, size.1));
        Canvas {
            view,
            size,
            dirty: None,
            hot: HotArea::new(&view, &layout, format),
            ink: if HAS_FAST_PATHS { Ink::new(&layout, format.storage_bits()) } else { None },
            format,
            layout,
            lendable: false,
            store,
        }
    }

    /// Where the store's bytes are, if plain addresses reach them.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The store's bit planes, if it has them. Unlike a test of [`layout`](Self::layout), this
    /// leaves no code in a program that never has the planar format.
    #[inline(always)]
    pub fn planar(&self) -> Option<&Planar> {
        match &self.layout {
            Layout::Planar(planes) if crate::format::has_planar() => Some(planes),
            _ => None,
        }
    }

    /// The store's four planes, if it is split and this CPU has fast paths for that. It leaves no
    /// code in a program that never makes a split surface.
    #[inline(always)]
    pub(crate) fn split(&self) -> Option<&Split> {
        match &self.layout {
            Layout::Split(planes) if reaches(Ink::SPLIT) => Some(planes),
            _ => None,
        }
    }

    /// The store's width and height in pixels, whatever part of it is in view.
    #[inline]
    pub fn size(&self) -> (u16, u16) {
        self.size
    }

    /// The store, whose methods neither clip nor record dirty rectangles.
    #[inline]
    pub fn store_mut(&mut self) -> &mut dyn Store {
        &mut self.store
    }

    /// Starts an empty list of dirty rectangles, which drawing then adds to. The methods that read
    /// or change the list panic until this has been called.
    pub fn track_dirty_rects(&mut self) {
        // The buffer is about to be drawn on. Any deeper pixels were noted with its mode.
        note_pixels(1);
        let costs = Costs::new(&self.layout, self.format.storage_bits(), 1);
        self.dirty = Some(Box::new(DirtyRects::new(self.size, costs)));
        self.clear_dirty_rects();
    }

    /// Says that moving a pixel takes `slowness` times as long as a plain copy, from 1 to 255. The
    /// slower it is, the more dirty rectangles are worth listing.
    pub fn expect_slow_moves(&mut self, slowness: u8) {
        self.dirty_list_mut().costs =
            Costs::new(&self.layout, self.format.storage_bits(), slowness);
    }

    /// Whether [`track_dirty_rects`](Self::track_dirty_rects) has been called.
    #[inline(always)]
    pub fn tracks_dirty_rects(&self) -> bool {
        self.dirty.is_some()
    }

    /// Rectangles that cover every pixel changed since the list was cleared. Each lies on the
    /// store.
    #[inline(always)]
    pub fn dirty_rects(&self) -> &[Patch] {
        self.dirty_list().patches()
    }

    /// Empties the list of dirty rectangles.
    #[inline(always)]
    pub fn clear_dirty_rects(&mut self) {
        self.dirty_list_mut().clear();
        self.hot.forget();
    }

    /// Empties the list of dirty rectangles, and returns the canvas and what the list had.
    #[inline(always)]
    pub fn take_dirty_rects(&mut self) -> (&Self, &[Patch]) {
        let count = self.dirty_list_mut().clear();
        self.hot.forget();
        // SAFETY: the list has just had that many patches.
        (self, unsafe { self.dirty_list().first(count) })
    }

    /// Sorts the dirty rectangles from top to bottom, so that moving them can stay ahead of the
    /// beam.
    #[inline(always)]
    pub fn sort_dirty_rects(&mut self) {
        self.dirty_list_mut().sort();
    }

    /// Makes the list count as settled, until something is added to it.
    #[inline(always)]
    pub fn settle_dirty_rects(&mut self) {
        self.dirty_list_mut().settle();
    }

    /// Whether the list has gained nothing since it was last settled.
    #[inline(always)]
    pub fn dirty_rects_are_settled(&self) -> bool {
        self.dirty_list().is_settled()
    }

    /// Makes the list count as unsettled, without changing it.
    #[inline(always)]
    pub fn unsettle_dirty_rects(&mut self) {
        self.dirty_list_mut().unsettle();
    }

    /// Adds the dirty rectangles of `other` to this canvas's.
    ///
    /// # Safety
    /// The store of `other` must be no wider and no higher than this canvas's.
    #[inline(always)]
    pub unsafe fn add_dirty_rects_of(&mut self, other: &Self) {
        self.dirty_list_mut().add_all(other.dirty_list());
    }

    #[inline(always)]
    fn dirty_list(&self) -> &DirtyRects {
        self.dirty.as_ref().unwrap()
    }

    /// This is private because safe code could swap in the list of a larger canvas.
    #[inline(always)]
    fn dirty_list_mut(&mut self) -> &mut DirtyRects {
        self.dirty.as_mut().unwrap()
    }
}

#[doc(hidden)]
impl PixelFormat {
    /// The bits that one pixel takes on a canvas.
    #[inline]
    pub const fn storage_bits(self) -> u8 {
        self.storage_bits
    }

    /// Whether several pixels share a byte.
    #[inline]
    pub const fn is_small(self) -> bool {
        self.storage_bits < 8
    }

    /// The bytes that `pixels` pixels take in a slice.
    #[inline]
    pub const fn bytes_in(self, pixels: u16) -> usize {
        pixels as usize * self.bytes_per_pixel() as usize
    }

    /// The bytes that a row of `pixels` pixels takes on a canvas.
    pub const fn row_bytes(self, pixels: u16) -> usize {
        if self.is_small() {
            (pixels as usize * self.storage_bits as usize).div_ceil(8)
        } else {
            self.bytes_in(pixels)
        }
    }
}
