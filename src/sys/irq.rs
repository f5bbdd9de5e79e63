//! Hardware interrupts.

use super::exit::before_exit_hooks;
use super::shim::{self, __dpmi_paddr};
use super::{Global, SystemError, at_exit, ports, stub};

const MASTER_COMMAND: u16 = 0x20;
const SLAVE_COMMAND: u16 = 0xA0;
const END_OF_INTERRUPT: u8 = 0x20;
const READ_REQUESTS: u8 = 0x0A;
/// The master's input that the slave is wired to.
const CASCADE: u8 = 2;
/// The length of each entry in asm/i386/irqs.S.
const ENTRY_BYTES: u32 = 4;

/// Runs `work` with interrupts off. Keep it short: the clock and the keyboard wait.
#[inline]
pub fn without_interrupts<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: the flag ends as it began, and changing it touches no memory.
    let were_on = unsafe { shim::disable() } != 0;
    let result = work();
    if were_on {
        // SAFETY: as above.
        unsafe { shim::enable() };
    }
    result
}

/// What a handler wants done once it returns.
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
static mut PREVIOUS: [__dpmi_paddr; 16] = [__dpmi_paddr { offset32: 0, selector: 0 }; 16];

unsafe extern "C" {
    fn m2v_irq_entries();
    fn m2v_irq_suspend();
}

/// A hooked IRQ. Dropping it, or any way out of the program, unhooks it.
#[derive(Debug)]
pub struct Hook(u8);

impl Hook {
    /// Has `handler` serve `irq` (0 to 15), also while DOS or the BIOS runs, and unmasks it.
    ///
    /// # Errors
    /// If the IRQ is hooked already or the host refuses.
    ///
    /// # Safety
    /// The handler interrupts any code, with interrupts off and 4 KB of stack. It must not use
    /// the heap or memory from it, files, printing or `Video`, and may share only statics that
    /// the program uses with interrupts off.
    pub unsafe fn new(irq: u8, handler: fn() -> Outcome) -> Result<Self, SystemError> {
        let slot = HOOKED.get(usize::from(irq)).ok_or(SystemError::IrqRefused(irq))?;
        if slot.get().is_some() {
            return Err(SystemError::InUse("IRQ"));
        }
        at_exit(unhook_all);
        before_exit_hooks(leave_handler);
        let vector = vector(irq);
        let offset32 = m2v_irq_entries as *const () as u32 + u32::from(irq) * ENTRY_BYTES;
        // SAFETY: the entry calls `m2v_irq`, which finds its slot filled. Nothing else uses the
        // `PREVIOUS` entry of an IRQ that is not hooked.
        let hooked = without_interrupts(|| unsafe {
            let entry = __dpmi_paddr { offset32, selector: shim::_my_cs() };
            let hooked = lock_program()
                && shim::__dpmi_get_protected_mode_interrupt_vector(vector, previous(irq)) == 0
                && shim::__dpmi_set_protected_mode_interrupt_vector(vector, &entry) == 0;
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

pub(crate) fn unhook(irq: u8) {
    let vector = vector(irq);
    without_interrupts(|| {
        if let Some(hooked) = HOOKED[usize::from(irq % 16)].replace(None) {
            set_masked(irq, hooked.was_masked);
            // SAFETY: this is the handler that was there.
            unsafe { shim::__dpmi_set_protected_mode_interrupt_vector(vector, previous(irq)) };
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
    // SAFETY: these are only read, and the code that sets them is what was interrupted.
    let can_wait = unsafe { shim::m2v_real_calls != 0 && { shim::m2v_after_real_call }.is_none() };
    if can_wait && !is_nested {
        // DOS may be halfway through a write, and cannot be entered twice. So it finishes first.
        acknowledge(irq);
        // SAFETY: this is the only handler running, and the call returns outside it.
        unsafe { m2v_irq_suspend() };
    } else {
        // Handlers that this one interrupted never finish, and would hold back all IRQs below.
        (8..16).for_each(acknowledge);
    }
}

/// Whether `irq` (0 to 7) is waiting for interrupts to come back on.
pub(crate) fn is_pending(irq: u8) -> bool {
    // SAFETY: this selects the register that the controller shows by default, and reads it.
    unsafe {
        ports::write(MASTER_COMMAND, READ_REQUESTS);
        ports::read(MASTER_COMMAND) >> irq & 1 != 0
    }
}

/// Called by asm/i386/irqs.S. Gives the handler to go on to, or null.
#[cfg_attr(target_os = "dos", unsafe(no_mangle))]
#[cfg_attr(not(target_os = "dos"), expect(dead_code))]
extern "C" fn m2v_irq(irq: u8) -> *const __dpmi_paddr {
    let interrupted = SERVING.get();
    SERVING.set(Some(Serving { irq, is_nested: interrupted.is_some() }));
    let outcome = HOOKED[usize::from(irq % 16)].get().map(|hooked| (hooked.handler)());
    SERVING.set(interrupted);
    if outcome != Some(Outcome::Handled) {
        return previous(irq);
    }
    acknowledge(irq);
    core::ptr::null()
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

fn previous(irq: u8) -> *mut __dpmi_paddr {
    (&raw mut PREVIOUS).cast::<__dpmi_paddr>().wrapping_add(usize::from(irq % 16))
}

fn vector(irq: u8) -> i32 {
    let mut host = shim::__dpmi_version_ret::default();
    // SAFETY: the call only fills in `host`.
    unsafe { shim::__dpmi_get_version(&mut host) };
    i32::from(if irq < 8 { host.master_pic } else { host.slave_pic }) + i32::from(irq % 8)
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

/// A host that swaps cannot fetch a page during an interrupt, so all code and statics stay in.
fn lock_program() -> bool {
    static LOCKED: Global<bool> = Global::new(false);
    let image = stub::image();
    let region =
        shim::__dpmi_meminfo { handle: 0, address: image.start, size: image.end - image.start };
    // SAFETY: locking changes no memory.
    LOCKED.set(LOCKED.get() || unsafe { shim::__dpmi_lock_linear_region(&region) } == 0);
    LOCKED.get()
}
