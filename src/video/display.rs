//! What a route hands over once it has set a mode.

use alloc::boxed::Box;

use super::palette::Colors;
use super::route::Offer;
use super::{Setup, vga};
use crate::graphics::store::{Layout, Store};
use crate::graphics::{Canvas, PixelFormat};
use crate::sys::loops;

/// Moves a whole buffer to a page.
///
/// # Safety
/// The function and the page must come from the mode that is set, and the buffer must be the
/// one that `Video` made for it.
pub type Move2Vid = unsafe fn(buffer: &Canvas, page: &Page);

/// Makes the palette of a mode that has just been set.
pub type OpenPalette = fn(&Setup, PixelFormat, &Display) -> Colors;

pub type Opened = Result<(Move2Vid, Display), Refusal>;

/// Why a mode that was offered could not be set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    /// The card did not keep its word.
    Card,
    /// The main memory that the mode would show is in use.
    MemoryTaken,
}

/// One screenful of video memory.
pub struct Page {
    pub canvas: Box<Canvas>,
    /// Where it starts, as its route counts: a byte of each plane, a row or a segment.
    pub start: u16,
}

impl Page {
    /// # Safety
    /// `store` must be video memory of that mode for as long as the page is used.
    #[inline]
    pub unsafe fn over(store: impl Store + 'static, offer: &Offer, start: u16) -> Self {
        // SAFETY: the caller's promise.
        let canvas =
            unsafe { Canvas::over(store, offer.mode.width, offer.mode.height, offer.format) };
        Self { canvas, start }
    }
}

/// Anything that is kept only for what dropping it does.
pub trait Held {}

impl<T> Held for T {}

/// The pages of a mode, and how to change between them.
pub struct Display {
    pub shown: Page,
    pub hidden: Option<Page>,
    /// Shows a page from the next retrace on, and returns as that starts.
    pub flip: fn(&Page),
    pub open_palette: OpenPalette,
    /// Whether the status port, and a VGA's DAC ports, work.
    pub vga_compatible: bool,
    /// Whether the BIOS has VBE 2's palette call for this mode.
    pub vbe_palette: bool,
    /// The claim on the memory of the pages, or its mapping.
    pub _memory: Option<Box<dyn Held>>,
}

impl Display {
    #[inline]
    pub fn single(shown: Page, open_palette: OpenPalette) -> Self {
        let flip = |_: &Page| ();
        Self {
            shown,
            hidden: None,
            flip,
            open_palette,
            vga_compatible: true,
            vbe_palette: false,
            _memory: None,
        }
    }

    /// A display that the EGA's and VGA's start address flips.
    #[inline]
    pub fn vga(shown: Page, hidden: Option<Page>, open_palette: OpenPalette) -> Self {
        Self { hidden, flip: |page| vga::flip_to(page.start), ..Self::single(shown, open_palette) }
    }

    /// Returns as the next retrace starts.
    pub fn wait(&self) {
        if self.vga_compatible { vga::wait_for_retrace() } else { (self.flip)(&self.shown) }
    }
}

/// The `move2vid` of every page that the CPU sees whole.
///
/// # Safety
/// See [`Move2Vid`].
pub unsafe fn move_packed(buffer: &Canvas, page: &Page) {
    if let (Layout::Packed(from), Layout::Packed(to)) = (buffer.layout(), page.canvas.layout()) {
        // SAFETY: both have the mode's size and format, and the buffer's rows have no gaps.
        unsafe { loops::copy_rows(to, from, from.pitch, buffer.size().1) }
    }
}
