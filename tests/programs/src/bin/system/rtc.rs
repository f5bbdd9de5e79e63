//! A user's own IRQ handler, on the real-time clock's 1,024 Hz interrupt.

use core::cell::Cell;

use move2vid::critical_section::{self, Mutex};
use move2vid::prelude::*;
use move2vid::sys::irq::{Hook, Outcome};
use move2vid::sys::{at_exit, ports, without_interrupts};

const IRQ: u8 = 8;
const INDEX: u16 = 0x70;
const DATA: u16 = 0x71;
const CONTROL: u8 = 0x0B;
const CAUSES: u8 = 0x0C;
const PERIODIC: u8 = 0x40;

static COUNT: Mutex<Cell<u32>> = Mutex::new(Cell::new(0));
static WORK: Mutex<Cell<fn()>> = Mutex::new(Cell::new(|| ()));

/// Starts the interrupt, which runs until the program ends.
pub fn start() -> Result<()> {
    // SAFETY: the handler shares only statics that are used with interrupts off.
    core::mem::forget(unsafe { Hook::new(IRQ, on_interrupt) }?);
    at_exit(|| set_periodic(0));
    set_periodic(PERIODIC);
    Ok(())
}

/// Has the handler call `work` from now on.
pub fn in_handler(work: fn()) {
    critical_section::with(|section| WORK.borrow(section).set(work));
}

/// The interrupts so far.
pub fn count() -> u32 {
    critical_section::with(|section| COUNT.borrow(section).get())
}

/// Waits for `more` interrupts.
pub fn wait(more: u32) {
    let end = count() + more;
    while count() < end {}
}

fn on_interrupt() -> Outcome {
    read(CAUSES);
    critical_section::with(|section| {
        COUNT.borrow(section).update(|count| count + 1);
        WORK.borrow(section).get()();
    });
    Outcome::Handled
}

fn read(register: u8) -> u8 {
    // SAFETY: reading changes nothing but the causes, which are ours to clear.
    unsafe {
        ports::write(INDEX, register);
        ports::read(DATA)
    }
}

fn set_periodic(bit: u8) {
    without_interrupts(|| {
        let control = read(CONTROL) & !PERIODIC | bit;
        // SAFETY: only the bit of our interrupt changes.
        unsafe {
            ports::write(INDEX, CONTROL);
            ports::write(DATA, control);
        }
        read(CAUSES);
    });
}
