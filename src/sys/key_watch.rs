//! The stub's keyboard handler (asm/i386/stub/keyboard.inc) and what it records.
//!
//! A key is its scan code, plus 80h if that follows the prefix E0h.

use core::mem::offset_of;

use super::real::{self, Address};
use super::shim::{M2V_KEY_EVENTS, m2v_keys};
use super::{FarPtr, Global, at_exit, stub, typing, without_interrupts};

const SYSTEM_SERVICES: u8 = 0x15;

static OLD_HANDLER: Global<Option<Address>> = Global::new(None);

fn field(offset: usize) -> FarPtr {
    let stub = stub::info();
    FarPtr::from_real(stub.segment, stub.keys + offset as u16)
}

/// Starts watching, unless that is under way already.
pub fn start() -> bool {
    if OLD_HANDLER.get().is_some() {
        return false;
    }
    at_exit(stop);
    let (stub, old) = (stub::info(), real::vector(SYSTEM_SERVICES));
    OLD_HANDLER.set(Some(old));
    // SAFETY: the state is the stub's, which knows where to pass calls on before it gets any.
    // `stop` puts the vector back on every way out.
    unsafe {
        field(0).write(m2v_keys::default());
        field(offset_of!(m2v_keys, next_handler)).write(old);
        real::set_vector(SYSTEM_SERVICES, Address::new(stub.segment, stub.on_system_service));
    }
    true
}

pub fn stop() {
    if let Some(old) = OLD_HANDLER.replace(None) {
        // SAFETY: this is the handler that was there.
        unsafe { real::set_vector(SYSTEM_SERVICES, old) };
        typing::discard();
    }
}

/// Keeps Ctrl-C out of the BIOS's buffer until `stop`, since DOS would act on it there.
pub fn hide_ctrl_c() {
    // SAFETY: the handler only reads this flag.
    unsafe { field(offset_of!(m2v_keys, hide_ctrl_c)).write(1u8) }
}

pub fn is_down(key: u8) -> bool {
    // SAFETY: the map has a bit for each of 256 keys.
    let bits: u8 = unsafe { field(offset_of!(m2v_keys, down) + usize::from(key / 8)).read() };
    bits >> (key % 8) & 1 != 0
}

/// The oldest event: its key, and whether that went down.
pub fn take_event() -> Option<(u8, bool)> {
    let (head, tail) = (field(offset_of!(m2v_keys, head)), field(offset_of!(m2v_keys, tail)));
    // SAFETY: both indices stay below the queue's length, and the handler cannot run meanwhile.
    without_interrupts(|| unsafe {
        let index = tail.read::<u8>();
        if index == head.read::<u8>() {
            return None;
        }
        let [key, down] = field(offset_of!(m2v_keys, events) + usize::from(index) * 2).read();
        tail.write((index + 1) % M2V_KEY_EVENTS as u8);
        Some((key, down != 0u8))
    })
}
