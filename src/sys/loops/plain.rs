//! The hot loops a byte at a time: slow, and plainly right.

use super::{FarPtr, Pattern, Rows};
use crate::sys::ports;

/// Copies `bytes` bytes of each of `count` rows.
///
/// # Safety
/// Those bytes must be readable in `from` and writable in `to`, and must not overlap.
pub unsafe fn copy_rows(to: Rows, from: Rows, bytes: u32, count: u16) {
    for row in 0..count {
        for column in 0..bytes {
            let (to, from) = (to.at(column, row).start, from.at(column, row).start);
            // SAFETY: the caller's promise.
            unsafe { to.write(from.read::<u8>()) }
        }
    }
}

/// Fills `bytes` bytes of each of `count` rows, starting the pattern afresh in each.
///
/// # Safety
/// Those bytes must be writable.
pub unsafe fn fill_rows(to: Rows, pattern: Pattern, bytes: u32, count: u16) {
    let period = if pattern.triple { 3 } else { 4 };
    for row in 0..count {
        for column in 0..bytes {
            let byte = pattern.first.to_le_bytes()[(column % period) as usize];
            // SAFETY: the caller's promise.
            unsafe { to.at(column, row).start.write(byte) }
        }
    }
}

/// Copies every fourth byte of `from` to `count` consecutive bytes: pixels to one plane.
///
/// # Safety
/// `count` bytes must be writable at `to`, and `4 * count - 3` others readable at `from`.
pub unsafe fn gather(to: FarPtr, from: FarPtr, count: u32) {
    for index in 0..count {
        // SAFETY: the caller's promise.
        unsafe { to.offset(index).write(from.offset(index * 4).read::<u8>()) }
    }
}

/// Copies `count` consecutive bytes to every fourth byte of `to`: one plane to pixels.
///
/// # Safety
/// `count` bytes must be readable at `from`, and `4 * count - 3` others writable at `to`.
pub unsafe fn scatter(to: FarPtr, from: FarPtr, count: u32) {
    for index in 0..count {
        // SAFETY: the caller's promise.
        unsafe { to.offset(index * 4).write(from.offset(index).read::<u8>()) }
    }
}

/// [`gather`]s `count` bytes into each of the VGA's four planes, from that plane's entry of `from`.
/// All four get `band` bytes before any gets more.
///
/// # Safety
/// As for [`gather`], with each source. The caller must own the display, and `band` must not be 0.
pub unsafe fn gather_planes(to: FarPtr, from: [FarPtr; 4], count: u32, band: u32) {
    // SAFETY: the caller's promise.
    unsafe { move_planes(to, from, count, band, 4) }
}

/// Like [`gather_planes`], from consecutive bytes.
///
/// # Safety
/// As for [`gather_planes`], with `count` bytes readable at each source.
pub unsafe fn copy_planes(to: FarPtr, from: [FarPtr; 4], count: u32, band: u32) {
    // SAFETY: the caller's promise.
    unsafe { move_planes(to, from, count, band, 1) }
}

unsafe fn move_planes(to: FarPtr, from: [FarPtr; 4], count: u32, band: u32, step: u32) {
    const SEQUENCER: u16 = 0x3C4;
    const MAP_MASK: u16 = 2;
    let mut start = 0;
    while start < count {
        let end = count.min(start + band);
        for (plane, from) in from.iter().enumerate() {
            // SAFETY: the caller's promise.
            unsafe {
                ports::write_word(SEQUENCER, 0x100 << plane | MAP_MASK);
                for index in start..end {
                    to.offset(index).write(from.offset(index * step).read::<u8>());
                }
            }
        }
        start = end;
    }
}
