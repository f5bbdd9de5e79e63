//! A user's own IRQ handler. An XT has no real-time clock, so COM1 sends for ever at 120 Hz.

use core::cell::Cell;

use move2vid::critical_section::{self, Mutex};
use move2vid::prelude::*;
use move2vid::sys::irq::{Hook, Outcome};
use move2vid::sys::{at_exit, ports};
use portable_atomic::{AtomicU16, Ordering::Relaxed};

const IRQ: u8 = 4;
const DATA: u16 = 0x3F8;
const CAUSES_ALLOWED: u16 = DATA + 1;
const CAUSE: u16 = DATA + 2;
const LINE: u16 = DATA + 3;
const MODEM: u16 = DATA + 4;
/// 1,200 baud and ten bits a byte, the IRQ line connected, and an interrupt when there is room.
const SETTINGS: [(u16, u8); 6] =
    [(LINE, 0x80), (DATA, 96), (DATA + 1, 0), (LINE, 3), (MODEM, 8), (CAUSES_ALLOWED, 2)];

static COUNT: AtomicU16 = AtomicU16::new(0);
static WORK: Mutex<Cell<fn()>> = Mutex::new(Cell::new(|| ()));

/// Starts the interrupt, which runs until the program ends.
pub fn start() -> Result<()> {
    // SAFETY: the handler shares only statics that are used with interrupts off, and nothing else
    // uses the port.
    unsafe {
        core::mem::forget(Hook::new(IRQ, on_interrupt)?);
        at_exit(|| ports::write(CAUSES_ALLOWED, 0));
        SETTINGS.into_iter().chain([(DATA, 0)]).for_each(|(port, value)| ports::write(port, value));
    }
    Ok(())
}

/// Has the handler call `work` from now on.
pub fn in_handler(work: fn()) {
    critical_section::with(|section| WORK.borrow(section).set(work));
}

/// The interrupts so far.
pub fn count() -> u32 {
    COUNT.load(Relaxed).into()
}

/// Waits for `more` interrupts.
pub fn wait(more: u32) {
    let start = count();
    while count() - start < more {}
}

fn on_interrupt() -> Outcome {
    // SAFETY: nothing else uses the port.
    unsafe {
        ports::read(CAUSE);
        ports::write(DATA, 0);
    }
    COUNT.fetch_add(1, Relaxed);
    critical_section::with(|section| WORK.borrow(section).get())();
    Outcome::Handled
}
