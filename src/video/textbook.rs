//! The plain ways to move a frame that period tutorials teach, for benchmarks to compare with.

use super::routes::{banked, interleaved};
use super::{Route, Video, vga};
use crate::graphics::store::{Layout, Run};
use crate::sys::{FarPtr, loops};

type Loop = unsafe extern "C" fn(to: FarPtr, from: FarPtr, count: usize);

// On the 386 these move dwords, and on the 8086 words.
unsafe extern "C" {
    fn m2v_textbook_ones(to: FarPtr, from: FarPtr, count: usize);
    fn m2v_textbook_twos(to: FarPtr, from: FarPtr, count: usize);
    fn m2v_textbook_fours(to: FarPtr, from: FarPtr, count: usize);
    fn m2v_textbook_plane(to: FarPtr, from: FarPtr, count: usize);
}

/// Bytes that a plane's loop takes at a time, so that its source stays within a segment.
const PLANE_RUN: usize = loops::LONGEST_RUN / 4;

/// Moves the whole buffer to the visible screen, with the tutorials' assembly loops.
pub fn move_to_screen(video: &mut Video) {
    if video.extras.is_some() {
        return by_the_library(video);
    }
    let (buffer, page) = (&*video.buffer, &video.display.shown);
    let (width, height) = buffer.size();
    // SAFETY: in each case the buffer and the page both have every byte that is moved.
    unsafe {
        match (buffer.layout(), page.canvas.layout()) {
            _ if video.route == Route::BANKED => {
                banked::move_in_pieces(buffer, page, |to, from, bytes| {
                    // The tutorials unroll the loop for whole banks, and not for what remains.
                    let is_whole = bytes as u32 >= 0x1_0000.min(loops::LONGEST_RUN as u32);
                    let (each, words): (Loop, _) =
                        if is_whole { (m2v_textbook_fours, 4) } else { (m2v_textbook_ones, 1) };
                    copy(each, words, to, from, bytes)
                })
            }
            (Layout::Packed(from), Layout::Packed(to)) => {
                let fits_one_run =
                    from.pitch == to.pitch && from.pitch.checked_mul(height.into()).is_some();
                let rows_at_once = if fits_one_run { height } else { 1 };
                for row in 0..height / rows_at_once {
                    let bytes = from.pitch * usize::from(rows_at_once);
                    copy(m2v_textbook_twos, 2, to.address(0, row), from.address(0, row), bytes);
                }
            }
            (layout, _) if video.route == Route::TWEAKED && width.is_multiple_of(8) => {
                let bytes = usize::from(width / 4) * usize::from(height);
                (0..4).for_each(|plane| {
                    move_plane(vga::MEMORY.offset(page.start.into()), layout, plane, bytes)
                });
            }
            (Layout::Packed(from), _) if video.display.is_at_segment => {
                for row in 0..height {
                    let to = interleaved::rows_at(&Run { column: 0, row, bytes: from.pitch }).start;
                    copy(m2v_textbook_twos, 2, to, from.address(0, row), from.pitch);
                }
            }
            (Layout::Packed(from), _) if video.route == Route::PLANAR => move_bit_planes(
                vga::MEMORY.offset(page.start.into()),
                from.start,
                width / 8 * height,
            ),
            // No tutorial has rows with gaps, or the PCjr's pairs of bytes.
            _ => by_the_library(video),
        }
    }
}

/// Draws `size` pixels of `rows` straight on the screen of a PCjr or Tandy in 320x200x4, one at a
/// time. Those of the colour `transparent` are left out.
///
/// # Panics
/// In another mode, or unless all of it is on the screen.
#[cfg(target_pointer_width = "16")]
pub fn put_pixels(
    video: &mut Video,
    (left, top): (u8, u8),
    size: (u8, u8),
    rows: &[[u8; 16]; 16],
    transparent: Option<u8>,
) {
    unsafe extern "C" {
        fn m2v_textbook_pixel(segment: u16, x: u16, y: u16, color: u8);
    }
    let is_mode_9 = video.display.is_at_segment && video.mode == super::Mode::new(320, 200, 4);
    assert!(is_mode_9 && u16::from(top) + u16::from(size.1) <= 200);
    for (y, row) in (top.into()..).zip(rows.iter().take(size.1.into())) {
        for (x, &color) in (left.into()..).zip(row.iter().take(size.0.into())) {
            if Some(color) != transparent {
                // SAFETY: the pixel is on the screen, whose mode has just been checked.
                unsafe { m2v_textbook_pixel(video.display.shown.start, x, y, color & 15) }
            }
        }
    }
}

fn by_the_library(video: &mut Video) {
    video.buffer.mark_all_changed();
    video.move_to_screen();
}

/// # Safety
/// The page must have `bytes` bytes at `to`, and the buffer four times as many.
unsafe fn move_plane(to: FarPtr, buffer: &Layout, plane: u8, bytes: usize) {
    vga::MAP_MASK.write(1 << plane);
    for done in (0..bytes).step_by(PLANE_RUN) {
        let (to, count, done) =
            (to.offset(done as u32), (bytes - done).min(PLANE_RUN), done as u32);
        // SAFETY: the caller's promise.
        unsafe {
            match buffer {
                Layout::Packed(from) => {
                    m2v_textbook_plane(to, from.start.offset(done * 4 + u32::from(plane)), count)
                }
                Layout::Split(from) => {
                    copy(m2v_textbook_twos, 2, to, from.plane(plane).start.offset(done), count)
                }
                Layout::Hidden => {}
            }
        }
    }
}

/// Picks one bit from each of eight pixels for every byte, a plane at a time.
///
/// # Safety
/// The page must have `bytes` bytes at `to`, and the buffer four times as many at `from`.
unsafe fn move_bit_planes(to: FarPtr, from: FarPtr, bytes: u16) {
    for plane in 0..4 {
        let (left, right) = (0x10 << plane, 1 << plane);
        vga::MAP_MASK.write(right);
        for at in 0..u32::from(bytes) {
            // SAFETY: the caller's promise.
            let pairs: [u8; 4] = unsafe { from.offset(at * 4).read() };
            let byte = pairs.iter().fold(0, |byte, pair| {
                byte << 2 | u8::from(pair & left != 0) << 1 | u8::from(pair & right != 0)
            });
            // SAFETY: the caller's promise.
            unsafe { to.offset(at).write(byte) };
        }
    }
}

/// Copies with a loop that takes `words` machine words a pass, and then the odd bytes.
///
/// # Safety
/// As for [`loops::copy`], up to 65,520 bytes.
unsafe fn copy(each: Loop, words: usize, to: FarPtr, from: FarPtr, bytes: usize) {
    let step = words * size_of::<usize>();
    let (passes, odd) = (bytes / step, bytes % step);
    let even = (bytes - odd) as u32;
    // SAFETY: the caller's promise; together the two copy exactly `bytes`.
    unsafe {
        if passes > 0 {
            each(to, from, passes);
        }
        if odd > 0 {
            loops::copy(to.offset(even), from.offset(even), odd);
        }
    }
}
