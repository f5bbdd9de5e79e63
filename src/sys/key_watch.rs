//! The keyboard handler of asm/keyboard.inc, and what it records.
//!
//! A key is its scan code, plus 80h if that follows the prefix E0h.

use core::mem::offset_of;

use super::model::{Model, model};
use super::real::{self, Address, Registers, bios_byte};
use super::shim::{self, m2v_keyboard, m2v_keys};
use super::{FarPtr, Global, at_exit, target, typing};

pub use target::{
    key_queue as queue, keys_are_quiet as is_quiet, release_lost_keys, set_key_vector as set_vector,
};

/// The ways into the handler. Each value is the vector that it hooks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyEntry {
    /// IRQ 1, for a BIOS without the intercept.
    Irq = 0x09,
    /// The BIOS's keyboard intercept.
    Intercept = 0x15,
    /// The call that a PCjr's NMI handler makes.
    Pcjr = 0x48,
}

static OLD_HANDLER: Global<Option<(KeyEntry, Address)>> = Global::new(None);

fn field(offset: usize) -> FarPtr {
    target::key_state().offset(offset as u32)
}

/// Starts watching, unless that is under way already.
pub fn start() -> bool {
    if OLD_HANDLER.get().is_some() {
        return false;
    }
    at_exit(stop);
    let (entry, kind) = find_keyboard();
    let old = real::vector(entry as u8);
    OLD_HANDLER.set(Some((entry, old)));
    // SAFETY: the state is the handler's, which knows where to pass calls on before it gets any.
    // `stop` puts the vector back on every exit path.
    unsafe {
        move2vid_far::fill(field(0), 0, offset_of!(m2v_keys, events));
        field(offset_of!(m2v_keys, next_handler)).write(old);
        field(offset_of!(m2v_keys, kind)).write(kind as u8);
        target::set_key_vector(entry, target::key_handler(entry));
    }
    true
}

pub fn stop() {
    if let Some((entry, old)) = OLD_HANDLER.replace(None) {
        // SAFETY: this is the handler that was there.
        unsafe { target::set_key_vector(entry, old) };
        typing::discard();
    }
}

fn find_keyboard() -> (KeyEntry, m2v_keyboard) {
    const KEYBOARD_FLAGS: u8 = 0x96;
    const HAS_101_KEYS: u8 = 0x10;
    let (entry, old_kind) = match model() {
        Model::Pcjr => return (KeyEntry::Pcjr, shim::M2V_KEYBOARD_PCJR),
        Model::Tandy => (KeyEntry::Irq, shim::M2V_KEYBOARD_TANDY),
        Model::Other if bios_has_intercept() => (KeyEntry::Intercept, shim::M2V_KEYBOARD_83),
        // A 386 is no sign of a late BIOS, since it may be a card in an XT or an early AT.
        Model::Other => (KeyEntry::Irq, shim::M2V_KEYBOARD_83),
    };
    // The later Tandys have 101 keys too, and so has DOSBox's.
    let has_101_keys = bios_byte(KEYBOARD_FLAGS) & HAS_101_KEYS != 0;
    (entry, if has_101_keys { shim::M2V_KEYBOARD_101 } else { old_kind })
}

fn bios_has_intercept() -> bool {
    const FEATURES: u16 = 5;
    const CALLS_INTERCEPT: u8 = 0x10;
    // SAFETY: the call only reports, and its table is in ROM.
    unsafe {
        let table = real::interrupt(0x15, &Registers::ax(0xC000));
        let features = FarPtr::from_real(table.es, table.bx.wrapping_add(FEATURES));
        table.ax >> 8 == 0 && features.read::<u8>() & CALLS_INTERCEPT != 0
    }
}

/// The interrupt within which a key is both recorded here and typed by the BIOS.
pub fn whole_key_entry() -> KeyEntry {
    if model() == Model::Pcjr { KeyEntry::Pcjr } else { KeyEntry::Irq }
}

/// Keeps Ctrl-C out of the BIOS's buffer until `stop`, since DOS would act on it there.
pub fn hide_ctrl_c() {
    // SAFETY: the handler only reads this flag.
    unsafe { field(offset_of!(m2v_keys, hide_ctrl_c)).write(1u8) }
}

pub fn is_down(key: u8) -> bool {
    target::release_lost_keys();
    // SAFETY: the map has a bit for each of 256 keys.
    let bits: u8 = unsafe { field(offset_of!(m2v_keys, down) + usize::from(key / 8)).read() };
    bits >> (key % 8) & 1 != 0
}

/// The oldest event: its key, and whether that went down.
#[inline(always)]
pub fn take_event() -> Option<(u8, bool)> {
    let [key, down] = target::take_key_event().to_le_bytes();
    (key != 0).then_some((key, down != 0))
}
