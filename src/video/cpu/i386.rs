//! Video on the 386, and on the host: limits, and polling for retrace.

use super::routes::planar::BufferKind;
use super::vga::{
    MAX_POLLS, PANNING, STATUS_BLANK, STATUS_RETRACE, poll_for, status, write_attribute,
    write_start,
};
use crate::sys::{DeviceMemory, Global, without_interrupts};
use crate::time::ticker::read_counter;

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

/// The panning of a flip that waits for the picture's end.
static WAITING_PAN: Global<Option<u8>> = Global::new(None);

/// Has the next picture of an EGA or VGA start at byte `start`, and leaves its `pan` waiting. Before any
/// interrupt can come, it looks at the beam up to `polls` times, at least once, and `then` calls that.
/// Says whether either has finished the flip.
pub fn start_flip(start: u16, pan: u8, polls: u16, then: extern "C" fn() -> bool) -> bool {
    // Written during the picture, the address is whole by the time that the card takes it.
    let try_now = |must: bool| {
        (must || status() & (STATUS_BLANK | STATUS_RETRACE) == 0).then(|| {
            write_start(start);
            WAITING_PAN.set(Some(pan));
            (0..polls).any(|_| watch_beam()) || then()
        })
    };
    (0..=MAX_POLLS).find_map(|tries| without_interrupts(|| try_now(tries == MAX_POLLS)))
        == Some(true)
}

/// Returns once no flip is waiting.
pub fn await_flip() {
    (0..MAX_POLLS).any(|_| watch_beam());
    WAITING_PAN.set(None);
}

/// Finishes the flip if the picture has ended, and says whether none is left waiting.
///
/// An interrupt can hide the retrace pulse, which would cost a refresh. The vertical blank is over
/// twenty times as long and starts sooner, so this looks for that.
pub fn watch_beam() -> bool {
    without_interrupts(|| {
        if let Some(pan) = WAITING_PAN.get().filter(|_| is_between_pictures()) {
            write_attribute(PANNING, pan);
            WAITING_PAN.set(None);
        }
        WAITING_PAN.get().is_none()
    })
}

/// Whether the beam is in the vertical blank. Call it with interrupts off.
fn is_between_pictures() -> bool {
    /// Longer than the blank between two lines, even where the timer counts in twos.
    const LONG_BLANK: u16 = 52;
    let mut first = None;
    for _ in 0..MAX_POLLS {
        // Where the timer takes as long as a line to read, single polls could all fall between lines.
        let bits = status() & status() & status();
        if bits & STATUS_RETRACE != 0 || bits & STATUS_BLANK == 0 {
            return bits & STATUS_RETRACE != 0;
        }
        let now = read_counter();
        match first.get_or_insert(now).checked_sub(now) {
            Some(LONG_BLANK..) => return true,
            Some(_) => {}
            None => first = Some(now),
        }
    }
    true
}

fn at_retrace(first_thing: &dyn Fn()) {
    poll_for(STATUS_RETRACE, 0, MAX_POLLS);
    // The pulse lasts two lines, which one interrupt can outlast. So interrupts get their turn
    // only during the picture, when the pulse is nine lines away or more.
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
