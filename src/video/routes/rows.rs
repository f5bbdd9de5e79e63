//! Moving patches to pages that are rows of bytes, as the buffer is.

use crate::graphics::Canvas;
use crate::graphics::loops::Patch;
use crate::graphics::store::{Layout, Run};
use crate::video::display::Page;
use crate::video::moves;

/// The bytes of a patch's top row, from a multiple of `unit` (a power of two) to another or to the
/// row's end.
pub fn top_run(buffer: &Canvas, patch: &Patch, unit: usize) -> Run {
    let format = buffer.format();
    let column = (format.row_bytes(patch.left + 1) - format.row_bytes(1)) & !(unit - 1);
    let end = (format.row_bytes(patch.right) + unit - 1) & !(unit - 1);
    Run { column, row: patch.top, bytes: end.min(format.row_bytes(buffer.size().0)) - column }
}

/// The `move2vid` of every page that the CPU sees whole.
///
/// # Safety
/// See [`Move2Vid`](crate::video::display::Move2Vid).
pub unsafe fn move_packed(buffer: &Canvas, page: &mut Page, patches: &[Patch]) {
    let (Layout::Packed(from), Layout::Packed(to)) = (buffer.layout(), page.canvas.layout()) else {
        return;
    };
    // SAFETY: both have the mode's size and format. The 8086 sees no page whole but mode 13h's.
    unsafe { moves::copy_packed(to, from, patches, buffer.format(), buffer.size().0) }
}

/// A `move2vid` for any page, a row at a time through its store.
///
/// # Safety
/// See [`Move2Vid`](crate::video::display::Move2Vid).
pub unsafe fn move_through_store(buffer: &Canvas, page: &mut Page, patches: &[Patch]) {
    let Layout::Packed(from) = buffer.layout() else { return };
    for patch in patches {
        let run = top_run(buffer, patch, 2);
        for row in patch.top..patch.bottom {
            // SAFETY: both have the mode's size and format.
            unsafe {
                page.canvas.store_mut().write(&Run { row, ..run }, from.address(run.column, row))
            }
        }
    }
}
