//! Video on the 386, and on the host: limits, and polling for retrace.

use super::routes::planar::BufferKind;
use super::vga::{
    MAX_POLLS, PANNING, STATUS_BLANK, STATUS_RETRACE, poll_for, status, write_attribute,
};
use crate::sys::{DeviceMemory, without_interrupts};

pub const MAX_MODES: usize = 400;
/// The planar route's buffer, unless the program chooses. A 386 turns a packed one into planes
/// quickly enough, and it can be lent as a slice.
pub const PLANAR_ROUTE_BUFFER: &BufferKind = &BufferKind::PACKED;
/// How many pixels of an 8-bit buffer become direct colour at a time, on the stack.
pub const EXPANDED_PIXELS: usize = 256;
/// Whether the CGA's modes fall back on the timer where the status port only feigns retrace.
pub const TIMES_CGA_MODES: bool = true;

/// Runs `allocate`, and leaves the memory that `route` needs to open a mode.
#[inline(always)]
pub fn leaving_room_for<T>(route: super::Route, allocate: impl Fn() -> T) -> T {
    // Naming the route's table here would link it into every program.
    if route.name() == "linear" { DeviceMemory::leaving_room(&allocate) } else { allocate() }
}

/// Returns as the next vertical retrace starts.
pub fn wait_for_retrace() {
    at_retrace(&|| ());
}

/// Returns as the next vertical retrace starts, having written `value` to the panning register.
pub fn pan_at_retrace(value: u8) {
    at_retrace(&|| write_attribute(PANNING, value));
}

fn at_retrace(first_thing: &dyn Fn()) {
    poll_for(STATUS_RETRACE, 0, MAX_POLLS);
    // The pulse lasts two lines, which one interrupt can outlast. So interrupts get their turn
    // only during the picture, when the pulse is ten lines away or more.
    const BLANK_POLLS: u32 = 1 << 12;
    for _ in 0..MAX_POLLS {
        let found = without_interrupts(|| {
            let mut polls = (0..BLANK_POLLS).map(|_| status() & (STATUS_BLANK | STATUS_RETRACE));
            polls.find(|bits| *bits != STATUS_BLANK).inspect(|bits| {
                if *bits != 0 {
                    first_thing();
                }
            })
        });
        match found {
            Some(0) => {}
            Some(_) => return,
            // On a fast bus the blank outlasts those polls.
            None => break,
        }
    }
    poll_for(STATUS_RETRACE, STATUS_RETRACE, MAX_POLLS);
    first_thing();
}
