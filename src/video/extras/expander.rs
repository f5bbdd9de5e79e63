//! An 8-bit buffer in a direct-colour mode.

use alloc::boxed::Box;
use alloc::rc::Rc;
use core::cell::Cell;
use core::ops::Range;

use crate::graphics::loops::Patch;
use crate::graphics::store::{Layout, Run};
use crate::graphics::{Canvas, Palette, PixelFormat, Rgb};
use crate::sys::{FarPtr, Global};
use crate::video::cpu::EXPANDED_PIXELS;
use crate::video::display::Page;
use crate::video::moves::{self, DirectColors as Table};
use crate::video::palette::{DacWidth, Hardware, vga_default};
use crate::video::{ModeFailure, Setup, Video};

/// That of the `Expander` which the open `Video` owns.
static TABLE: Global<*const Table> = Global::new(core::ptr::null());
static RECOLORED: Global<bool> = Global::new(false);

/// Stands in for the DAC.
struct Expander {
    format: PixelFormat,
    table: Rc<Table>,
}

impl Hardware for Expander {
    fn write_after(&self, palette: &Palette, entries: Range<usize>, wait: &dyn Fn()) {
        for (pixel, color) in self.table[entries.clone()].iter().zip(&palette[entries]) {
            let new = self.format.pack(*color);
            let new = if self.format.bytes_per_pixel() == 2 { new << 16 | new } else { new };
            RECOLORED.set(pixel.replace(new) != new || RECOLORED.get());
        }
        wait();
    }

    fn round(&self, colors: &mut [Rgb]) {
        colors.iter_mut().for_each(|color| *color = self.format.unpack(self.format.pack(*color)));
    }

    fn width(&self) -> DacWidth {
        DacWidth::Eight
    }
}

pub fn start(video: &mut Video, _: &Setup) -> Result<(), ModeFailure> {
    let format = video.display.shown.canvas.format();
    if !format.is_indexed() {
        let expander = Expander { format, table: Rc::new([const { Cell::new(0) }; _]) };
        TABLE.set(Rc::as_ptr(&expander.table));
        (0..=255).zip(video.colors.palette.iter_mut()).for_each(|(at, it)| *it = vga_default(at));
        expander.write_after(&video.colors.palette, 0..256, &|| ());
        RECOLORED.set(false);
        video.colors.hardware = Some(Box::new(expander));
        video.move2vid = move_expanded;
        video.extras().before_move = Some(take_new_colors);
    }
    Ok(())
}

/// New colours change pixels all over, so they have to come before the move instead of after it.
fn take_new_colors(video: &mut Video) {
    video.colors.write_queued_after(&|| ());
    if RECOLORED.replace(false) {
        video.buffer.mark_all_changed();
    }
}

/// # Safety
/// See [`Move2Vid`](crate::video::display::Move2Vid).
unsafe fn move_expanded(buffer: &Canvas, page: &mut Page, patches: &[Patch]) {
    let Layout::Packed(from) = buffer.layout() else { return };
    // SAFETY: the `Video` that calls this still has its palette.
    let table = unsafe { &*TABLE.get() };
    let size = usize::from(page.canvas.format().bytes_per_pixel());
    let mut batch = [0; _];
    for patch in patches {
        let (left, right) = (usize::from(patch.left), usize::from(patch.right));
        for row in patch.top..patch.bottom {
            if let Layout::Packed(to) = page.canvas.layout() {
                let (to, from) = (to.address(left * size, row), from.address(left, row));
                // SAFETY: the patch lies on both.
                unsafe { moves::expand(to, from, right - left, size, table) };
                continue;
            }
            for left in (left..right).step_by(EXPANDED_PIXELS) {
                let count = EXPANDED_PIXELS.min(right - left);
                let run = Run { column: left * size, row, bytes: count * size };
                // SAFETY: the patch lies on both, and the batch has room for this piece.
                unsafe {
                    moves::expand_batch(&mut batch, from.address(left, row), count, size, table);
                    page.canvas.store_mut().write(&run, FarPtr::from_slice(&batch));
                }
            }
        }
    }
}
