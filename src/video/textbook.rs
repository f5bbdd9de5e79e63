//! The plain ways to move a frame that period tutorials teach, for benchmarks to compare with.

use super::routes::banked::{self, Direction};
use super::{Route, Video, vga};
use crate::graphics::store::Layout;
use crate::sys::{FarPtr, loops};

type Loop = unsafe extern "C" fn(to: FarPtr, from: FarPtr, count: u32);

unsafe extern "C" {
    fn m2v_textbook_eights(to: FarPtr, from: FarPtr, count: u32);
    fn m2v_textbook_sixteens(to: FarPtr, from: FarPtr, count: u32);
    fn m2v_textbook_fours(to: FarPtr, from: FarPtr, count: u32);
    fn m2v_textbook_plane(to: FarPtr, from: FarPtr, count: u32);
}

/// What the tutorials take a bank to be.
const WHOLE_BANK: u32 = 0x1_0000;

/// Does what [`Video::move_to_screen`] does, with the loops of asm/i386/textbook.S.
pub fn move_to_screen(video: &mut Video) {
    let (buffer, page) = (&*video.buffer, &video.display.pages[video.shown]);
    let (width, height) = buffer.size();
    if video.route == Route::BANKED {
        return banked::in_runs(buffer, page, |row, from, length| {
            banked::in_pieces(Direction::Write, 0, row, length, |piece, done, bytes| {
                let (each, step): (Loop, _) = if bytes == WHOLE_BANK {
                    (m2v_textbook_sixteens, 16)
                } else {
                    (m2v_textbook_fours, 4)
                };
                // SAFETY: the piece lies in the window, and its run in the buffer.
                unsafe { copy(each, step, piece, from.offset(done), bytes) }
            });
        });
    }
    if let (Layout::Packed(from), Layout::Packed(to)) = (buffer.layout(), page.canvas.layout()) {
        let (runs, bytes) = if from.pitch == to.pitch {
            (1, from.pitch * u32::from(height))
        } else {
            (height, from.pitch)
        };
        for row in 0..runs {
            // SAFETY: both have the mode's size and format.
            unsafe {
                copy(m2v_textbook_eights, 8, to.at(0, row).start, from.at(0, row).start, bytes)
            };
        }
    } else if width.is_multiple_of(8) {
        let to = vga::MEMORY.offset(page.start.into());
        let bytes = u32::from(width / 4) * u32::from(height);
        for plane in 0..4 {
            vga::MAP_MASK.write(1 << plane);
            // SAFETY: the buffer has four pixels for each byte of a plane, and neither has gaps.
            unsafe {
                match buffer.layout() {
                    Layout::Packed(from) => m2v_textbook_plane(to, from.start.offset(plane), bytes),
                    Layout::Split(from) => {
                        copy(m2v_textbook_eights, 8, to, from[plane as usize].start, bytes)
                    }
                    Layout::Hidden => {}
                }
            }
        }
    } else {
        // No tutorial has rows with gaps.
        video.move_to_screen();
    }
}

/// Copies with a loop that takes `step` bytes a pass, and then the odd bytes.
///
/// # Safety
/// As for [`loops::copy`].
unsafe fn copy(each: Loop, step: u32, to: FarPtr, from: FarPtr, bytes: u32) {
    let (passes, odd) = (bytes / step, bytes % step);
    // SAFETY: the caller's promise; together the two copy exactly `bytes`.
    unsafe {
        if passes > 0 {
            each(to, from, passes);
        }
        loops::copy(to.offset(bytes - odd), from.offset(bytes - odd), odd);
    }
}
