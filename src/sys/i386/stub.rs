//! What the real-mode stub lends to the program.

use core::mem::offset_of;
use core::ops::Range;

use crate::sys::key_watch::KeyEntry;
use crate::sys::real::{self, Address};
use crate::sys::transfer::Transfer;
use crate::sys::{FarPtr, shim, without_interrupts};

pub const PAGE: u32 = 4096;

/// A copy of the stub's information.
pub fn info() -> shim::m2v_stub {
    // SAFETY: start-up set the pointer before any Rust ran, and the stub stays until exit.
    unsafe { *shim::m2v_stub }
}

/// The addresses of the program's code and statics.
pub fn image() -> Range<u32> {
    unsafe extern "C" {
        static m2v_image_start: u8;
        static m2v_image_end: u8;
    }
    &raw const m2v_image_start as u32..&raw const m2v_image_end as u32
}

/// The segment of the program's PSP.
pub fn psp() -> u16 {
    info().segment
}

/// The segment of its environment.
pub fn environment() -> u16 {
    info().environment
}

pub fn transfer() -> Transfer {
    let stub = info();
    Transfer {
        address: Address::new(stub.segment, stub.transfer),
        size: stub.transfer_bytes.into(),
    }
}

/// A real-mode handler that sets [`break_flag`].
#[cfg_attr(not(target_os = "dos"), expect(dead_code))]
pub fn break_handler() -> Address {
    Address::new(psp(), info().on_ctrl_break)
}

/// Set by Ctrl-C and Ctrl-Break.
pub fn break_flag() -> *mut u8 {
    // SAFETY: start-up set the pointer before any Rust ran, and this only takes a field's address.
    unsafe { &raw mut (*shim::m2v_stub).break_pressed }
}

/// Set to the DOS error code of a critical error.
pub fn drive_error() -> *mut u8 {
    // SAFETY: start-up set the pointer before any Rust ran, and this only takes a field's address.
    unsafe { (&raw mut (*shim::m2v_stub).drive_error).cast() }
}

/// The `m2v_keys` of the keyboard handler.
pub fn key_state() -> FarPtr {
    FarPtr::from_real(psp(), info().keys)
}

/// A 386 has the time for a full look, so this never rules an event out.
pub fn keys_are_quiet() -> bool {
    false
}

/// Takes the oldest event, or gives 0. The key is the low byte, and the high one is 1 for a press.
pub fn take_key_event() -> u16 {
    let field = |offset: usize| key_state().offset(offset as u32);
    let [head, tail] =
        [offset_of!(shim::m2v_keys, head), offset_of!(shim::m2v_keys, tail)].map(field);
    // Most frames have no event, and turning interrupts off is dear under a DPMI host.
    // SAFETY: both are bytes of the handler's state, and a key that comes meanwhile only waits.
    if unsafe { tail.read::<u8>() == head.read::<u8>() } {
        return 0;
    }
    // SAFETY: both indices stay below the queue's length, and the handler cannot run meanwhile.
    without_interrupts(|| unsafe {
        let index = tail.read::<u8>();
        tail.write((index + 1) % shim::M2V_KEY_EVENTS as u8);
        field(offset_of!(shim::m2v_keys, events) + 2 * usize::from(index)).read()
    })
}

/// The real-mode addresses of that structure's `head` and `events`.
pub fn key_queue() -> [Address; 2] {
    let fields = [offset_of!(shim::m2v_keys, head), offset_of!(shim::m2v_keys, events)];
    fields.map(|offset| Address::new(psp(), info().keys + offset as u16))
}

/// The address of that entry of the keyboard handler.
pub fn key_handler(entry: KeyEntry) -> Address {
    let stub = info();
    let offset = if entry == KeyEntry::Irq { stub.on_keyboard_irq } else { stub.on_system_service };
    Address::new(psp(), offset)
}

/// Does nothing: only a PCjr loses keys, and it takes no 386.
pub fn release_lost_keys() {}

/// Points the vector of `entry` at `handler`.
///
/// # Safety
/// `handler` must serve that vector, and the old handler must be put back before exit.
pub unsafe fn set_key_vector(entry: KeyEntry, handler: Address) {
    // SAFETY: `handler` is required to serve the vector, and to be taken out again.
    unsafe { real::set_vector(entry as u8, handler) }
}
