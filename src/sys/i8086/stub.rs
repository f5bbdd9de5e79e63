//! What asm/i8086/start.asm and keyboard.asm lend to the program.

use crate::sys::FarPtr;
use crate::sys::key_watch::KeyEntry;
use crate::sys::real::{self, Address};
use crate::sys::transfer::Transfer;

/// Enough for a whole palette in a VESA BIOS's form.
const TRANSFER_BYTES: usize = 1024;
const PSP_ENVIRONMENT: u16 = 0x2C;

#[repr(C)]
struct Handover {
    psp: u16,
    break_pressed: u8,
    drive_error: u8,
}

unsafe extern "C" {
    static mut m2v_handover: Handover;
    static m2v_key_state: u8;
    static m2v_key_events: u8;
    safe fn m2v_code_segment() -> u16;
    #[link_name = "m2v_data_segment"]
    pub safe fn data_segment() -> u16;
    fn m2v_on_break();
    fn m2v_on_system_service();
    fn m2v_on_keyboard_irq();
    fn m2v_on_pcjr_key();
    fn m2v_gate_key_nmi(gate: u8);
    /// Lets every key go if a PCjr's BIOS has missed a code, which may have been a release.
    #[link_name = "m2v_release_lost_keys"]
    pub safe fn release_lost_keys();
    /// Takes the oldest event, or gives 0. The key is the low byte, and the high one is 1 for a press.
    #[link_name = "m2v_take_key_event"]
    pub safe fn take_key_event() -> u16;
    safe fn m2v_keys_need_look() -> u16;
}

/// The far address of something in the code segment.
pub fn in_code(offset: *const ()) -> Address {
    Address::new(m2v_code_segment(), offset as u16)
}

/// The far address of something in the data segment.
pub fn in_data(bytes: *const u8) -> Address {
    Address::new(data_segment(), bytes as u16)
}

/// The segment of the program's PSP.
pub fn psp() -> u16 {
    // SAFETY: start-up wrote it before any Rust ran.
    unsafe { m2v_handover.psp }
}

/// The segment of its environment.
pub fn environment() -> u16 {
    // SAFETY: the PSP is always readable.
    unsafe { FarPtr::from_real(psp(), PSP_ENVIRONMENT).read() }
}

pub fn transfer() -> Transfer {
    static mut BUFFER: [u8; TRANSFER_BYTES] = [0; _];
    Transfer { address: in_data((&raw mut BUFFER).cast()), size: TRANSFER_BYTES }
}

/// A handler that sets [`break_flag`].
pub fn break_handler() -> Address {
    in_code(m2v_on_break as _)
}

/// Set by Ctrl-C and Ctrl-Break.
pub fn break_flag() -> *mut u8 {
    // SAFETY: this only takes an address.
    unsafe { &raw mut m2v_handover.break_pressed }
}

/// Set to the DOS error code of a critical error.
pub fn drive_error() -> *mut u8 {
    // SAFETY: this only takes an address.
    unsafe { &raw mut m2v_handover.drive_error }
}

/// The `m2v_keys` of the keyboard handler.
pub fn key_state() -> FarPtr {
    in_code((&raw const m2v_key_state).cast()).far()
}

/// Whether it is certain that there is no event, and that nobody has asked to end the program.
#[inline(always)]
pub fn keys_are_quiet() -> bool {
    m2v_keys_need_look() == 0
}

/// The real-mode addresses of that structure's `head` and `events`.
pub fn key_queue() -> [Address; 2] {
    let head = core::mem::offset_of!(crate::sys::shim::m2v_keys, head);
    [
        in_code((&raw const m2v_key_state).wrapping_add(head).cast()),
        in_data(&raw const m2v_key_events),
    ]
}

/// The address of that entry of the keyboard handler.
pub fn key_handler(entry: KeyEntry) -> Address {
    in_code(match entry {
        KeyEntry::Irq => m2v_on_keyboard_irq as _,
        KeyEntry::Intercept => m2v_on_system_service as _,
        KeyEntry::Pcjr => m2v_on_pcjr_key as _,
    })
}

/// Points the vector of `entry` at `handler`.
///
/// # Safety
/// `handler` must serve that vector, and the old handler must be put back before exit.
pub unsafe fn set_key_vector(entry: KeyEntry, handler: Address) {
    // SAFETY: `handler` is required to serve the vector. A PCjr's NMI is shut out only so that it
    // cannot see half an address.
    unsafe {
        m2v_gate_key_nmi(0);
        real::set_vector(entry as u8, handler);
        m2v_gate_key_nmi(0x80);
    }
}
