//! The plain ways to move a frame that period tutorials teach, for benchmarks to compare with.

use move2vid::graphics::loops::{self, Rows};
use move2vid::graphics::store::Layout;
use move2vid::prelude::*;
use move2vid::sys::{FarPtr, ports};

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
    let (Mode { width, height, .. }, route) = (video.mode(), video.route());
    let (buffer, screen) = video.buffer_and_screen();
    let (layout, has_screens_format) = (*buffer.layout(), buffer.format() == screen.format());
    let is_plain = has_screens_format && buffer.size() == (width, height);
    let Some(to) = video.screen_address(0, 0).filter(|_| is_plain) else {
        return by_the_library(video);
    };
    // SAFETY: in each case the buffer and the page both have every byte that is moved.
    unsafe {
        match layout {
            _ if route == Route::TWEAKED && width.is_multiple_of(8) => {
                let bytes = usize::from(width / 4) * usize::from(height);
                (0..4).for_each(|plane| move_plane(to.start, &layout, plane, bytes));
            }
            // No tutorial has rows with gaps in planes.
            _ if route == Route::TWEAKED => by_the_library(video),
            Layout::Planar(from) if route == Route::PLANAR => {
                for plane in 0..4 {
                    write_map_mask(1 << plane);
                    for row in 0..height {
                        let to = to.start.offset(u32::from(row) * to.pitch as u32);
                        let from = from.plane(plane).address(0, row);
                        copy(m2v_textbook_twos, 2, to, from, usize::from(width / 8));
                    }
                }
            }
            Layout::Split(_) | Layout::Planar(_) | Layout::Hidden => by_the_library(video),
            Layout::Packed(from) if route == Route::PLANAR => {
                move_bit_planes(to.start, from.start, width / 8 * height)
            }
            Layout::Packed(from) if [Route::CGA, Route::PCJR, Route::TANDY].contains(&route) => {
                move_interleaved(video, &from, height)
            }
            Layout::Packed(from) => {
                let rows_at_once = if from.pitch == to.pitch { height } else { 1 };
                for row in 0..height / rows_at_once {
                    move_rows(video, &from, row, from.pitch as u32 * u32::from(rows_at_once));
                }
            }
        }
    }
}

/// Moves the rows of each bank of a CGA, a PCjr or a Tandy in turn.
///
/// # Safety
/// The buffer and the page must both have `height` rows of the buffer's pitch.
unsafe fn move_interleaved(video: &mut Video, from: &Rows, height: u16) {
    let banks = if from.pitch > 80 { 4 } else { 2 };
    for bank in 0..banks {
        let Some(screen) = video.screen_address(bank, 0) else { return };
        let (mut to, mut source) = (screen.start, from.address(0, bank));
        for _ in 0..height / banks {
            // SAFETY: this is one row of the bank, and the same row of the buffer.
            unsafe { copy(m2v_textbook_twos, 2, to, source, from.pitch) };
            to = to.offset(screen.pitch as u32);
            source = source.offset(from.pitch as u32 * u32::from(banks));
        }
    }
}

/// Moves `length` bytes from the start of `row`, in the longest pieces that the card allows.
///
/// # Safety
/// The buffer and the page must both have those bytes, with no gap among them.
unsafe fn move_rows(video: &mut Video, from: &Rows, row: u16, length: u32) {
    let longest = u32::try_from(loops::LONGEST_RUN).unwrap_or(u32::MAX);
    let mut done = 0;
    while done < length
        && let Some(to) = video.screen_address(row, done)
    {
        let bytes = to.room.min(length - done).min(longest);
        // The tutorials unroll the loop further for whole banks, and not at all for what remains.
        let (each, words): (Loop, _) = match to.room {
            u32::MAX => (m2v_textbook_twos, 2),
            _ if bytes >= longest.min(0x1_0000) => (m2v_textbook_fours, 4),
            _ => (m2v_textbook_ones, 1),
        };
        // SAFETY: the piece lies in the buffer and in the card's window.
        unsafe { copy(each, words, to.start, from.address(0, row).offset(done), bytes as usize) };
        done += bytes;
    }
}

fn write_map_mask(planes: u8) {
    const SEQUENCER: u16 = 0x3C4;
    const MAP_MASK: u8 = 2;
    // SAFETY: the register only chooses the planes that writes go to.
    unsafe { ports::write_word(SEQUENCER, u16::from_le_bytes([MAP_MASK, planes])) }
}

fn by_the_library(video: &mut Video) {
    video.buffer().mark_all_changed();
    video.move_to_screen();
}

/// # Safety
/// The page must have `bytes` bytes at `to`, and the buffer four times as many.
unsafe fn move_plane(to: FarPtr, buffer: &Layout, plane: u8, bytes: usize) {
    write_map_mask(1 << plane);
    for done in (0..bytes).step_by(PLANE_RUN) {
        let (to, count, done) =
            (to.offset(done as u32), (bytes - done).min(PLANE_RUN), done as u32);
        // SAFETY: `done + count` is at most `bytes`, so the run lies within the page and the
        // buffer.
        unsafe {
            match buffer {
                Layout::Packed(from) => {
                    m2v_textbook_plane(to, from.start.offset(done * 4 + u32::from(plane)), count)
                }
                Layout::Split(from) => {
                    copy(m2v_textbook_twos, 2, to, from.plane(plane).start.offset(done), count)
                }
                Layout::Planar(_) | Layout::Hidden => {}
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
        write_map_mask(right);
        for at in 0..u32::from(bytes) {
            // SAFETY: `at` is below `bytes`, and the buffer has four bytes for each of those.
            let pairs: [u8; 4] = unsafe { from.offset(at * 4).read() };
            let byte = pairs.iter().fold(0, |byte, pair| {
                byte << 2 | u8::from(pair & left != 0) << 1 | u8::from(pair & right != 0)
            });
            // SAFETY: `at` is below `bytes`, which the page has at `to`.
            unsafe { to.offset(at).write(byte) };
        }
    }
}

/// Copies with a loop that takes `words` machine words a pass, and then the odd bytes.
///
/// # Safety
/// `to` and `from` must each have `bytes` bytes, at most 65,520, and must not overlap.
unsafe fn copy(each: Loop, words: usize, to: FarPtr, from: FarPtr, bytes: usize) {
    let step = words * size_of::<usize>();
    let (passes, odd) = (bytes / step, bytes % step);
    let even = (bytes - odd) as u32;
    // SAFETY: the loop and the odd bytes together copy exactly `bytes`, which both sides have.
    unsafe {
        if passes > 0 {
            each(to, from, passes);
        }
        if odd > 0 {
            loops::copy(to.offset(even), from.offset(even), odd);
        }
    }
}
