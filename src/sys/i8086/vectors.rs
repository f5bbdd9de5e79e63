//! The vectors of IRQs, which lead to asm/i8086/irqs.asm.

use super::stub;
use crate::sys::real::{self, Address};
use crate::sys::{FarPtr, Global, irq};

/// The length of each of the entries.
const ENTRY_BYTES: usize = 5;

static PREVIOUS: [Global<Address>; 16] = [const { Global::new(Address::new(0, 0)) }; 16];

unsafe extern "C" {
    fn m2v_irq_entries();
    /// Leaves the interrupt, and returns once the call to DOS or the BIOS is over.
    #[link_name = "m2v_irq_suspend"]
    pub fn suspend();
    static mut m2v_real_calls: u16;
    static mut m2v_after_real_call: u16;
    static mut m2v_deferred: u8;
    static mut __stack_limit: u16;
}

/// # Safety
/// The IRQ must exist and not be installed, and interrupts must be off.
pub unsafe fn install(irq: u8) -> bool {
    previous(irq).set(real::vector(vector(irq)));
    // SAFETY: the entry serves that IRQ, and `uninstall` puts the old one back before exit.
    unsafe { real::set_vector(vector(irq), usual_entry(irq)) };
    true
}

fn usual_entry(irq: u8) -> Address {
    stub::in_code((m2v_irq_entries as *const ()).wrapping_byte_add(usize::from(irq) * ENTRY_BYTES))
}

/// Has an installed IRQ arrive at `entry` instead, unless something else has taken its vector.
/// Returns the handler that was there before the program's.
///
/// # Safety
/// `entry` must serve the interrupt, or go on to the usual entry with all registers as they were.
pub unsafe fn divert(irq: u8, entry: unsafe extern "C" fn()) -> Address {
    if real::vector(vector(irq)) == usual_entry(irq) {
        // SAFETY: the entry serves that IRQ, and `uninstall` puts the old one back before exit.
        unsafe { real::set_vector(vector(irq), stub::in_code(entry as *const ())) };
    }
    previous(irq).get()
}

/// # Safety
/// The IRQ must be installed.
pub unsafe fn uninstall(irq: u8) {
    // SAFETY: this is the handler that was there.
    unsafe { real::set_vector(vector(irq), previous(irq).get()) }
}

/// A bit for each of IRQs 0 to 7 that came during this critical section, and waits for its end.
pub fn deferred() -> u8 {
    // SAFETY: the byte is only read. An IRQ's entry writes it, hence the volatile access.
    unsafe { (&raw const m2v_deferred).read_volatile() }
}

/// Whether the handler that is running has interrupted a call to DOS or the BIOS.
pub fn can_suspend() -> bool {
    // SAFETY: these are only read, and the code that sets them is what was interrupted.
    unsafe { m2v_real_calls != 0 && m2v_after_real_call == 0 }
}

/// Succeeds at once: real mode never swaps a block out.
pub fn lock_block(_: FarPtr, _: u32) -> bool {
    true
}

/// Does nothing: real mode has no locks.
pub fn unlock_block(_: FarPtr, _: u32) {}

/// Does nothing: [`escape`] needs no memory.
pub fn prepare_escape() {}

/// Does nothing: real mode can end a program inside a handler.
///
/// # Safety
/// A handler must be running.
pub unsafe fn escape() {}

/// Lets a handler that is ending the program use the stack below its own.
pub fn lift_stack_limit() {
    // SAFETY: asm/i8086/irqs.asm keeps room there for the exit path.
    unsafe { (&raw mut __stack_limit).write_volatile(0) }
}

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
