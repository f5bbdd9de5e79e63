//! What a route hands over once it has set a mode.

use alloc::boxed::Box;

use super::vga;
use crate::graphics::store::{Layout, Packed};
use crate::graphics::{Canvas, PixelFormat};
use crate::sys::DeviceMemory;
use crate::sys::loops::{self, Rows};

use super::Mode;

/// Moves a whole buffer to a page.
///
/// # Safety
/// The function and the page must come from the mode that is set, and the buffer must be the
/// one that `Video` made for it.
pub type Move2Vid = unsafe fn(buffer: &Canvas, page: &Page);

/// One screenful of video memory.
pub struct Page {
    pub canvas: Box<Canvas>,
    /// Where it starts in video memory: a byte of each plane, or in VESA modes a row.
    pub start: u16,
}

impl Page {
    /// A page that the CPU sees whole, as `rows`.
    ///
    /// # Safety
    /// `rows` must be video memory of that mode for as long as the page is used.
    pub unsafe fn packed(rows: Rows, mode: Mode, format: PixelFormat, start: u16) -> Self {
        // SAFETY: the caller's promise.
        let canvas =
            unsafe { Canvas::over(Packed::new(rows, format), mode.width, mode.height, format) };
        Self { canvas, start }
    }
}

/// The pages of a mode, and how to change between them.
pub struct Display {
    pub pages: heapless::Vec<Page, 2>,
    /// Shows a page from the next retrace on, and returns as that starts.
    pub flip: fn(&Page),
    /// Whether the VGA's status and DAC ports work.
    pub vga_compatible: bool,
    /// Whether the BIOS has VBE 2's palette call for this mode.
    pub vbe_palette: bool,
    pub _mapping: Option<DeviceMemory>,
}

impl Display {
    /// A display that the VGA's own registers drive.
    pub fn vga(pages: heapless::Vec<Page, 2>) -> Self {
        let flip = |page: &Page| vga::flip_to(page.start);
        Self { pages, flip, vga_compatible: true, vbe_palette: false, _mapping: None }
    }

    /// Returns as the next retrace starts.
    pub fn wait(&self, shown: usize) {
        match self.pages.get(shown) {
            Some(page) if !self.vga_compatible => (self.flip)(page),
            _ => vga::wait_for_retrace(),
        }
    }
}

/// The `move2vid` of every page that the CPU sees whole.
///
/// # Safety
/// See [`Move2Vid`].
pub unsafe fn move_packed(buffer: &Canvas, page: &Page) {
    if let (Layout::Packed(from), Layout::Packed(to)) = (buffer.layout(), page.canvas.layout()) {
        // SAFETY: both have the mode's size and format, and the buffer's rows have no gaps.
        unsafe { loops::copy_rows(*to, *from, from.pitch, buffer.size().1) }
    }
}
