//! The moves in plain Rust, which are quick enough on a 386.

use super::{RIGHT_HALF, TEXT_MEMORY};
use crate::sys::{FarBox, FarPtr, without_interrupts};
use crate::video::vga::{self, MAX_POLLS, STATUS_BLANK, STATUS_RETRACE};

/// Takes `count` cells of two bytes `from` a buffer. Those that differ from `copy`'s, from its cell
/// `first` on, go there and to the screen.
///
/// # Safety
/// All three must have those cells, of which there must be at least one. The caller must own the
/// display, and with `avoids_snow` that must be a CGA.
pub unsafe fn update_cells(from: FarPtr, copy: &FarBox, first: u16, count: u16, avoids_snow: bool) {
    // SAFETY: all three have the cells.
    unsafe { update(from, copy, first, count, avoids_snow, |cell: u16| cell) }
}

/// Takes `count` bytes of two pixels each `from` a buffer, and puts them in `copy` from its byte
/// `first` on, and in the attributes of the screen's cells. It may skip those that `copy` has already.
///
/// # Safety
/// All three must have those places, of which there must be at least one, and the screen's glyphs
/// must be [`RIGHT_HALF`]. The caller must own the display, and with `avoids_snow` that must be a CGA.
pub unsafe fn update_pairs(from: FarPtr, copy: &FarBox, first: u16, count: u16, avoids_snow: bool) {
    let cell = |pair: u8| u16::from_le_bytes([RIGHT_HALF, pair]);
    // SAFETY: all three have the places.
    unsafe { update(from, copy, first, count, avoids_snow, cell) }
}

#[inline(always)]
unsafe fn update<T: Copy + Eq>(
    from: FarPtr,
    copy: &FarBox,
    first: u16,
    count: u16,
    avoids_snow: bool,
    cell: impl Fn(T) -> u16,
) {
    let (size, first) = (size_of::<T>() as u32, u32::from(first));
    let (copy, screen) = (copy.start().offset(first * size), TEXT_MEMORY.offset(first * 2));
    for index in 0..count.into() {
        // SAFETY: this is one of the `count` places that all three have.
        unsafe {
            let (new, old) = (from.offset(index * size).read::<T>(), copy.offset(index * size));
            if new != old.read() {
                old.write(new);
                match avoids_snow {
                    true => store_unseen(screen.offset(index * 2), cell(new)),
                    false => screen.offset(index * 2).write(cell(new)),
                }
            }
        }
    }
}

/// Writes a word in retrace, or else as the gap between two lines begins.
#[inline(never)]
unsafe fn store_unseen(to: FarPtr, cell: u16) {
    let try_now = || {
        let status = vga::status() & (STATUS_BLANK | STATUS_RETRACE);
        if status == 0 {
            vga::poll_for(STATUS_BLANK, STATUS_BLANK, MAX_POLLS);
        }
        // SAFETY: the word is a cell of the screen.
        (status != STATUS_BLANK).then(|| unsafe { to.write(cell) })
    };
    while without_interrupts(try_now).is_none() {}
}
