//! CPU exceptions, which arrive by asm/i386/faults.S.

use core::panic::PanicInfo;

use super::stub::{self, PAGE};
use super::vectors;
use crate::sys::crash::report_fault;
use crate::sys::{FarPtr, shim};

/// The length of each entry in asm/i386/faults.S.
const ENTRY_BYTES: u32 = 4;

/// What a crash report puts before the numbers of its trace.
pub const TRACE_TITLE: &str = "\nprobable callers:";

/// The calls whose return addresses were found on the stack, innermost first, and then zeros. Each
/// is the address of the call's last byte, which has the line that the user wants.
type Callers = [u32; 8];

const FAULTS: [(u8, &str); 12] = [
    (0, "division error"),
    (1, "debug trap"),
    (3, "breakpoint"),
    (4, "overflow"),
    (5, "bound exceeded"),
    (6, "invalid opcode"),
    (7, "no coprocessor"),
    (11, "segment not present"),
    (12, "stack fault"),
    (13, "general protection fault"),
    (14, "page fault"),
    (17, "alignment check"),
];

unsafe extern "C" {
    fn m2v_fault_entries();
    static m2v_code_end: u8;
}

/// Takes over the CPU's exceptions.
pub fn catch_faults() {
    // SAFETY: the entries are handlers, which the stub takes out at exit. A host that refuses one
    // keeps its own behaviour.
    unsafe {
        for (number, _) in FAULTS {
            let offset32 = m2v_fault_entries as *const () as u32 + u32::from(number) * ENTRY_BYTES;
            let entry = shim::__dpmi_paddr { offset32, selector: shim::_my_cs() };
            shim::__dpmi_set_processor_exception_handler_vector(number.into(), &entry);
        }
    }
}

/// Called by asm/i386/faults.S, on a stack of its own. Addresses print as offsets in the image,
/// which is how the ELF file has them.
#[unsafe(no_mangle)]
extern "C" fn m2v_fault(number: u8, eip: u32, esp: u32) -> ! {
    let base = stub::image().start;
    let stack = stub::info().stack_bottom + PAGE..base;
    // A push faults before ESP moves, and a large frame moves it a page at a time.
    let is_below = |limit: u32| (limit - 2 * PAGE..limit + 64).contains(&esp);
    let overflowed = is_below(stack.start) || vectors::stack_limit().is_some_and(is_below);
    let name = match FAULTS.iter().find(|fault| fault.0 == number) {
        Some((_, name)) if !overflowed => name,
        _ => "stack overflow",
    };
    let top = if is_below(stack.start) { stack.start } else { esp };
    report_fault(name, eip.wrapping_sub(base), &callers_above(top as _))
}

/// The probable callers of a panic.
pub fn trace_panic(panic: &PanicInfo) -> Callers {
    // `core` keeps this on the stack, just below the frames that matter.
    callers_above(core::ptr::from_ref(panic).cast())
}

/// The probable callers on the program's stack, from `top` on; none if that is on another stack.
#[inline(never)]
fn callers_above(top: *const usize) -> Callers {
    let base = stub::image().start;
    let start = if top as u32 >= stub::info().stack_bottom + PAGE { top as u32 } else { base };
    // SAFETY: these words are on the program's stack, above the guard.
    let words = (start..base).step_by(4).map(|at| unsafe { FarPtr::from_linear(at).read() });
    let mut callers = Callers::default();
    for (place, caller) in callers.iter_mut().zip(words.filter(follows_call)) {
        *place = caller - base - 1;
    }
    callers
}

/// Whether `address` is just after a call. Frame pointers would cost one of seven registers, so
/// the callers are guessed from the stack instead.
fn follows_call(address: &u32) -> bool {
    if !(stub::image().start + 7..&raw const m2v_code_end as u32).contains(address) {
        return false;
    }
    // SAFETY: those bytes are the program's code.
    let before: [u8; 7] = unsafe { FarPtr::from_linear(address - 7).read() };
    let indirect = |length: usize| before[7 - length] == 0xFF && before[8 - length] & 0x38 == 0x10;
    before[2] == 0xE8 || [2, 3, 4, 6, 7].into_iter().any(indirect)
}
