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
    /// Starts a flip to byte `start`, panned by `pan`. The 386's file says how these three work.
    #[link_name = "m2v_start_flip"]
    pub safe fn start_flip(start: u16, pan: u8, polls: u16, then: extern "C" fn() -> bool) -> bool;
    /// Returns once no flip is waiting.
    #[link_name = "m2v_await_flip"]
    pub safe fn await_flip();
    /// Finishes the flip if its time has come, and says whether none is left waiting.
    #[link_name = "m2v_watch_beam"]
    pub safe fn watch_beam() -> bool;
}

/// Runs `allocate`. No route of real mode needs memory beyond the heap's.
#[inline(always)]
pub fn leaving_room_for<T>(_: super::Route, allocate: impl Fn() -> T) -> T {
    allocate()
}
