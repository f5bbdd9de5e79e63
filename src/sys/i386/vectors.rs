//! The protected-mode vectors of IRQs, which lead to asm/i386/irqs.S.

use core::ops::Range;

use super::stub::{self, PAGE};
use crate::sys::shim::{self, __dpmi_paddr};
use crate::sys::{FarPtr, Global, MemoryManager};

/// The length of each of the entries.
const ENTRY_BYTES: u32 = 4;

static mut PREVIOUS: [__dpmi_paddr; 16] = [__dpmi_paddr { offset32: 0, selector: 0 }; 16];

/// The lowest address of the handlers' stacks, once the program is ready for IRQs.
static STACK_LIMIT: Global<Option<u32>> = Global::new(None);
/// Where `m2v_irq_escape` may keep the program's code.
static ROOM_FOR_CODE: Global<Option<u32>> = Global::new(None);

unsafe extern "C" {
    static m2v_irq_guard: u8;
    static mut m2v_stack_limit: u32;
    safe fn m2v_irq_escape_bytes() -> u32;
    fn m2v_irq_escape(room: u32);
    fn m2v_irq_entries();
    /// Leaves the interrupt, and returns once the real-mode call under way is over.
    #[link_name = "m2v_irq_suspend"]
    pub fn suspend();
}

/// No IRQ gets into a critical section here, so none has to wait for its end.
pub fn deferred() -> u8 {
    0
}

/// # Safety
/// The IRQ must exist and not be installed, and interrupts must be off.
pub unsafe fn install(irq: u8) -> bool {
    let offset32 = m2v_irq_entries as *const () as u32 + u32::from(irq) * ENTRY_BYTES;
    // SAFETY: nothing else uses the `PREVIOUS` entry of an IRQ that is not installed.
    unsafe {
        let entry = __dpmi_paddr { offset32, selector: shim::_my_cs() };
        prepare_program()
            && shim::__dpmi_get_protected_mode_interrupt_vector(vector(irq), previous(irq)) == 0
            && shim::__dpmi_set_protected_mode_interrupt_vector(vector(irq), &entry) == 0
    }
}

/// # Safety
/// The IRQ must be installed.
pub unsafe fn uninstall(irq: u8) {
    // SAFETY: this is the handler that was there.
    unsafe { shim::__dpmi_set_protected_mode_interrupt_vector(vector(irq), previous(irq)) };
}

/// Whether the handler that is running has interrupted a real-mode call.
pub fn can_suspend() -> bool {
    // SAFETY: these are only read, and the code that sets them is what was interrupted.
    unsafe { shim::m2v_real_calls != 0 && { shim::m2v_after_real_call }.is_none() }
}

/// Takes the memory that [`escape`] needs, if there is any. The stub's own host needs no escape,
/// since it can end a program inside a handler.
pub fn prepare_escape() {
    if ROOM_FOR_CODE.get().is_none() && super::memory_manager() == MemoryManager::Dpmi {
        let size = m2v_irq_escape_bytes();
        let mut room = shim::__dpmi_meminfo { handle: 0, address: 0, size };
        // SAFETY: the call only fills in `room`. The host frees the block at exit.
        let found = unsafe { shim::__dpmi_allocate_memory(&mut room) } == 0;
        ROOM_FOR_CODE
            .set((found && lock(room.address..room.address + size)).then_some(room.address));
    }
}

/// Returns outside all handlers, where DPMI allows a program to end.
///
/// # Safety
/// A handler must be running. Neither it nor what it interrupted goes on.
pub unsafe fn escape() {
    if let Some(room) = ROOM_FOR_CODE.get() {
        // SAFETY: the room is locked and as long as the code, which is back in place on return.
        unsafe { m2v_irq_escape(room) };
    }
}

/// Lets a handler that is ending the program use any stack.
pub fn lift_stack_limit() {
    // SAFETY: only the stack checks read the limit, and none fails with this one.
    unsafe { (&raw mut m2v_stack_limit).write_volatile(0) }
}

/// The lowest address of the handlers' stacks, if an IRQ was ever hooked.
#[cfg(target_os = "dos")]
pub fn stack_limit() -> Option<u32> {
    STACK_LIMIT.get()
}

/// Returns the handler to go on to, or null.
#[cfg(target_os = "dos")]
#[unsafe(no_mangle)]
extern "C" fn m2v_irq(irq: u8) -> *const __dpmi_paddr {
    if crate::sys::irq::serve(irq) { previous(irq) } else { core::ptr::null() }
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

/// Puts a guard page below the handlers' stacks, and locks all code and statics: a host
/// that swaps cannot fetch a page during an interrupt.
fn prepare_program() -> bool {
    if STACK_LIMIT.get().is_none() {
        let (stub, guard) = (stub::info(), &raw const m2v_irq_guard as u32);
        let address = guard - stub.stack_bottom;
        let page = shim::__dpmi_meminfo { handle: stub.block_handle, address, size: 1 };
        // Under a resident host, the stack checks watch the handlers instead.
        if super::memory_manager() != MemoryManager::Dpmi {
            // SAFETY: nothing uses that page.
            unsafe { shim::__dpmi_set_page_attributes(&page, &0) };
        }
        let is_locked = lock(stub::image().start..stub.block_end);
        STACK_LIMIT.set(is_locked.then_some(guard + PAGE));
    }
    STACK_LIMIT.get().is_some()
}

/// Keeps a block in memory for IRQ handlers, and says whether the host could.
pub fn lock_block(start: FarPtr, bytes: u32) -> bool {
    let start = start.as_ptr() as u32;
    super::memory_manager() != MemoryManager::Dpmi || lock(start..start + bytes.max(1))
}

/// Undoes [`lock_block`]. Not every host counts locks, so a page that another block may share
/// stays locked.
pub fn unlock_block(start: FarPtr, bytes: u32) {
    let start = start.as_ptr() as u32;
    let (address, end) = (start.next_multiple_of(PAGE), (start + bytes) / PAGE * PAGE);
    if super::memory_manager() == MemoryManager::Dpmi && address < end {
        let region = shim::__dpmi_meminfo { handle: 0, address, size: end - address };
        // SAFETY: unlocking changes no memory.
        unsafe { shim::__dpmi_unlock_linear_region(&region) };
    }
}

fn lock(Range { start, end }: Range<u32>) -> bool {
    let region = shim::__dpmi_meminfo { handle: 0, address: start, size: end - start };
    // SAFETY: locking changes no memory.
    unsafe { shim::__dpmi_lock_linear_region(&region) == 0 }
}
