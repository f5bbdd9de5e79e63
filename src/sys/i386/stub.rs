//! What the real-mode stub lends to the program.

use core::mem::offset_of;
use core::ops::Range;

use crate::sys::key_watch::KeyEntry;
use crate::sys::real::{self, Address};
use crate::sys::transfer::Transfer;
use crate::sys::{FarPtr, shim};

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

/// The `events` of that structure.
pub fn key_events() -> FarPtr {
    key_state().offset(offset_of!(shim::m2v_keys, events) as u32)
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
