//! What asm/i8086/start.asm and keyboard.asm lend to the program.

use crate::sys::key_watch::KeyHandler;
use crate::sys::model::{Model, model};
use crate::sys::real::{self, Address, Registers, bios_byte};
use crate::sys::transfer::Transfer;
use crate::sys::{FarPtr, shim};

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
    safe fn m2v_code_segment() -> u16;
    #[link_name = "m2v_data_segment"]
    pub safe fn data_segment() -> u16;
    fn m2v_on_break();
    fn m2v_on_system_service();
    fn m2v_on_keyboard_irq();
    fn m2v_on_pcjr_key();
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

pub fn key_handler() -> KeyHandler {
    const KEYBOARD_FLAGS: u8 = 0x96;
    const HAS_101_KEYS: u8 = 0x10;
    let model = model();
    let (vector, handler): (_, unsafe extern "C" fn()) = match model {
        Model::Pcjr => (0x09, m2v_on_pcjr_key),
        Model::Other if bios_has_intercept() => (0x15, m2v_on_system_service),
        _ => (0x09, m2v_on_keyboard_irq),
    };
    let kind = match model {
        Model::Pcjr => shim::M2V_KEYBOARD_83,
        // The later Tandys have one too, and so has DOSBox's.
        _ if bios_byte(KEYBOARD_FLAGS) & HAS_101_KEYS != 0 => shim::M2V_KEYBOARD_101,
        Model::Tandy => shim::M2V_KEYBOARD_TANDY,
        Model::Other => shim::M2V_KEYBOARD_83,
    };
    KeyHandler { vector, address: in_code(handler as _), kind }
}

fn bios_has_intercept() -> bool {
    const FEATURES: u16 = 5;
    const CALLS_INTERCEPT: u8 = 0x10;
    // SAFETY: the call only reports, and its table is in ROM.
    unsafe {
        let table = real::interrupt(0x15, &Registers::ax(0xC000));
        table.ax >> 8 == 0
            && FarPtr::from_real(table.es, table.bx.wrapping_add(FEATURES)).read::<u8>()
                & CALLS_INTERCEPT
                != 0
    }
}
