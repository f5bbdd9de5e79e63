//! The vectors of IRQs, which lead to asm/i8086/irqs.asm.

use super::{cpu_family, stub};
use crate::sys::real::{self, Address};
use crate::sys::{Global, irq};

/// The length of each of the entries.
const ENTRY_BYTES: usize = 5;

static PREVIOUS: [Global<Address>; 16] = [const { Global::new(Address::new(0, 0)) }; 16];

unsafe extern "C" {
    fn m2v_irq_entries();
}

/// How many IRQs the machine has. Where an AT has its second controller, a PC masks NMI.
pub fn count() -> u8 {
    if cpu_family() < 2 { 8 } else { 16 }
}

/// # Safety
/// The IRQ must exist and not be installed, and interrupts must be off.
pub unsafe fn install(irq: u8) -> bool {
    previous(irq).set(real::vector(vector(irq)));
    let entry = (m2v_irq_entries as *const ()).wrapping_byte_add(usize::from(irq) * ENTRY_BYTES);
    // SAFETY: the entry serves that IRQ, and the caller puts the old one back.
    unsafe { real::set_vector(vector(irq), stub::in_code(entry)) };
    true
}

/// # Safety
/// The IRQ must be installed.
pub unsafe fn uninstall(irq: u8) {
    // SAFETY: this is the handler that was there.
    unsafe { real::set_vector(vector(irq), previous(irq).get()) }
}

pub fn can_suspend() -> bool {
    false
}

pub unsafe fn suspend() {}

/// Gives the handler to go on to, with its segment in the high word, or 0.
#[unsafe(no_mangle)]
extern "C" fn m2v_irq(irq: u8) -> u32 {
    let next = previous(irq).get();
    if irq::serve(irq) { u32::from(next.segment) << 16 | u32::from(next.offset) } else { 0 }
}

fn previous(irq: u8) -> &'static Global<Address> {
    &PREVIOUS[usize::from(irq % 16)]
}

fn vector(irq: u8) -> u8 {
    if irq < 8 { 0x08 + irq } else { 0x68 + irq }
}
