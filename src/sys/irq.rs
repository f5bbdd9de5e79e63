//! Hardware interrupts.

use super::exit::before_exit_hooks;
use super::target::{cpu_family, vectors};
use super::{FarPtr, Global, SystemError, at_exit, ports, shim};

const MASTER_COMMAND: u16 = 0x20;
const SLAVE_COMMAND: u16 = 0xA0;
const END_OF_INTERRUPT: u8 = 0x20;
const READ_REQUESTS: u8 = 0x0A;
/// The master's input that the slave is wired to.
const CASCADE: u8 = 2;
/// Where the cards that are set to IRQ 2 arrive on a machine with a slave.
const REDIRECTED: u8 = 9;

/// Runs `work` with interrupts off. Keep it short: the clock and the keyboard wait.
#[inline]
pub fn without_interrupts<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: the flag ends as it began, and changing it touches no memory.
    let were_on = unsafe { shim::disable() } != 0;
    let result = work();
    if were_on {
        // SAFETY: interrupts were on at the start, so no enclosing code relies on their being off.
        unsafe { shim::enable() };
    }
    result
}

/// What an IRQ handler asks the library to do once the handler returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Acknowledge the interrupt.
    Handled,
    /// Run the handler that was there before, which acknowledges it.
    PassOn,
}

#[derive(Clone, Copy)]
struct Hooked {
    handler: fn() -> Outcome,
    was_masked: bool,
}

#[derive(Clone, Copy)]
struct Serving {
    irq: u8,
    is_nested: bool,
}

static HOOKED: [Global<Option<Hooked>>; 16] = [const { Global::new(None) }; 16];
static SERVING: Global<Option<Serving>> = Global::new(None);

/// An installed IRQ handler. Dropping it, or any exit from the program, restores the previous one.
#[derive(Debug)]
pub struct Hook(u8);

impl Hook {
    /// Installs `handler` for `irq` (0 to 15, or 0 to 7 before the AT), and unmasks the IRQ. The
    /// handler is also called while DOS or the BIOS runs. From the AT on, IRQ 2 is another name for
    /// IRQ 9, where the cards that are set to it arrive.
    ///
    /// # Errors
    /// If the IRQ does not exist or is hooked already, or the host refuses.
    ///
    /// # Safety
    /// The handler interrupts any code, with interrupts off and 4 KB of stack (700 bytes on the
    /// 8086). It must not use the heap or memory from it, files, printing or `Video`, and may
    /// share only statics that the program uses with interrupts off.
    pub unsafe fn new(irq: u8, handler: fn() -> Outcome) -> Result<Self, SystemError> {
        prepare_for_crashes();
        let line = if irq == CASCADE && has_at_chips() { REDIRECTED } else { irq };
        // SAFETY: both functions ask the same of the handler.
        unsafe { Self::infallible(line, handler) }
    }

    /// Installs a handler of the library's, which never ends the program.
    ///
    /// # Safety
    /// The handler must keep to the rules of [`Hook::new`].
    pub(crate) unsafe fn infallible(
        irq: u8,
        handler: fn() -> Outcome,
    ) -> Result<Self, SystemError> {
        let slot = HOOKED
            .get(usize::from(irq))
            .filter(|_| irq < count())
            .ok_or(SystemError::IrqRefused(irq))?;
        if slot.get().is_some() {
            return Err(SystemError::InUse("IRQ"));
        }
        at_exit(unhook_all);
        before_exit_hooks(leave_handler);
        let hooked = without_interrupts(|| {
            // SAFETY: the IRQ exists and is not hooked, and `unhook` runs on every exit path.
            let hooked = unsafe { vectors::install(irq) };
            if hooked {
                slot.set(Some(Hooked { handler, was_masked: set_masked(irq, false) }));
            }
            hooked
        });
        if hooked { Ok(Self(irq)) } else { Err(SystemError::IrqRefused(irq)) }
    }
}

impl Drop for Hook {
    fn drop(&mut self) {
        unhook(self.0);
    }
}

/// Readies the exit path for a handler of the program's own, which may crash.
pub(crate) fn prepare_for_crashes() {
    vectors::prepare_escape();
}

pub(crate) fn unhook(irq: u8) {
    without_interrupts(|| {
        if let Some(hooked) = HOOKED[usize::from(irq % 16)].replace(None) {
            set_masked(irq, hooked.was_masked);
            // SAFETY: the IRQ was hooked.
            unsafe { vectors::uninstall(irq) };
        }
    });
}

fn unhook_all() {
    (0..16).for_each(unhook);
}

/// Gets out of the handler, if any, that is ending the program. It never runs again.
fn leave_handler() {
    let Some(Serving { irq, is_nested }) = SERVING.replace(None) else { return };
    let slot = &HOOKED[usize::from(irq % 16)];
    slot.set(slot.get().map(|hooked| Hooked { handler: || Outcome::PassOn, ..hooked }));
    if !is_nested && vectors::can_suspend() {
        // DOS may be halfway through a write, and cannot be entered twice. So it finishes first.
        acknowledge(irq);
        // SAFETY: this is the only handler running, and the call returns outside it.
        unsafe { vectors::suspend() };
    } else {
        // Handlers that this one interrupted never finish, and would hold back all IRQs below.
        (0..8).for_each(|_| acknowledge(count() - 1));
        // SAFETY: a handler is running, and the program ends.
        unsafe { vectors::escape() };
    }
    vectors::lift_stack_limit();
}

/// Whether the machine is an AT or later, with two interrupt controllers and an 8254 timer.
pub(crate) fn has_at_chips() -> bool {
    // SAFETY: the BIOS's ROM is always readable.
    let model = unsafe { FarPtr::from_real(0xF000, 0xFFFE).read() };
    // Some Tandys, and PCs and XTs with a card, have a later CPU on the old board.
    !matches!(model, 0xFB | 0xFD..=u8::MAX) && cpu_family() >= 2
}

/// How many IRQs the machine has. Where an AT has its second controller, a PC masks NMI.
fn count() -> u8 {
    if has_at_chips() { 16 } else { 8 }
}

/// Whether `irq` (0 to 7) is waiting for interrupts to come back on.
pub(crate) fn is_pending(irq: u8) -> bool {
    // SAFETY: this selects the register that the controller shows by default, and reads it.
    unsafe {
        ports::write(MASTER_COMMAND, READ_REQUESTS);
        (ports::read(MASTER_COMMAND) | vectors::deferred()) >> irq & 1 != 0
    }
}

/// Whether `irq`, which is being served, has already been requested again.
pub(crate) fn is_waiting(irq: u8) -> bool {
    let controller = if irq < 8 { MASTER_COMMAND } else { SLAVE_COMMAND };
    // SAFETY: this selects the register that the controller shows by default, and reads it.
    unsafe {
        ports::write(controller, READ_REQUESTS);
        ports::read(controller) >> (irq % 8) & 1 != 0
    }
}

/// Whether a handler of `irq` was called for no request. A controller gives its last line then.
pub(crate) fn is_spurious(irq: u8) -> bool {
    const READ_IN_SERVICE: u8 = 0x0B;
    let controller = if irq < 8 { MASTER_COMMAND } else { SLAVE_COMMAND };
    // SAFETY: this reads a register of the controller, and selects the default one again.
    irq % 8 == 7
        && unsafe {
            ports::write(controller, READ_IN_SERVICE);
            let in_service = ports::read(controller);
            ports::write(controller, READ_REQUESTS);
            in_service & 0x80 == 0
        }
}

/// Runs the handler of `irq`, and says whether the one before it is to follow.
#[cfg_attr(not(target_os = "dos"), expect(dead_code))]
pub(super) fn serve(irq: u8) -> bool {
    let interrupted = SERVING.get();
    SERVING.set(Some(Serving { irq, is_nested: interrupted.is_some() }));
    let outcome = HOOKED[usize::from(irq % 16)].get().map(|hooked| (hooked.handler)());
    SERVING.set(interrupted);
    if outcome != Some(Outcome::Handled) {
        return true;
    }
    acknowledge(irq);
    false
}

fn acknowledge(irq: u8) {
    // SAFETY: this ends the interrupt that is being served.
    unsafe {
        if irq >= 8 {
            ports::write(SLAVE_COMMAND, END_OF_INTERRUPT);
        }
        ports::write(MASTER_COMMAND, END_OF_INTERRUPT);
    }
}

/// Says whether it was masked before. Call it with interrupts off.
fn set_masked(irq: u8, masked: bool) -> bool {
    if irq >= 8 && !masked {
        set_masked(CASCADE, false);
    }
    let port = if irq < 8 { MASTER_COMMAND + 1 } else { SLAVE_COMMAND + 1 };
    let bit = 1 << (irq % 8);
    // SAFETY: only this IRQ's bit of the mask changes.
    unsafe {
        let mask = ports::read(port);
        ports::write(port, if masked { mask | bit } else { mask & !bit });
        mask & bit != 0
    }
}
