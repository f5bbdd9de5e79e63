//! Video on the 8086: limits that suit its small stack, and the retrace polls of asm/i8086/pc.asm.

use super::routes::planar::BufferKind;

pub const MAX_MODES: usize = 160;
/// The planar route's buffer, unless the program chooses. An 8086 takes over a second to turn
/// a packed frame into planes.
pub const PLANAR_ROUTE_BUFFER: &BufferKind = &BufferKind::PLANAR;
/// How many pixels of an 8-bit buffer become direct colour at a time, on the stack.
pub const EXPANDED_PIXELS: usize = 64;
/// Whether the CGA's modes fall back on the timer where the status port only feigns retrace. That
/// would add a kilobyte to programs for the smallest machines, none of which needs it.
pub const TIMES_CGA_MODES: bool = false;

unsafe extern "C" {
    /// Returns as the next vertical retrace starts.
    #[link_name = "m2v_wait_for_retrace"]
    pub safe fn wait_for_retrace();
    /// Returns as the next vertical retrace starts, having written `value` to the panning register.
    #[link_name = "m2v_pan_at_retrace"]
    pub safe fn pan_at_retrace(value: u8);
}

/// Runs `allocate`. No route of real mode needs memory beyond the heap's.
#[inline(always)]
pub fn leaving_room_for<T>(_: super::Route, allocate: impl Fn() -> T) -> T {
    allocate()
}
