//! `critical-section` for DOS, which `portable-atomic`, `heapless` and others build on.

use super::shim;

struct InterruptsOff;

critical_section::set_impl!(InterruptsOff);

// SAFETY: there is one CPU, so with interrupts off nothing else runs. Both calls are opaque to the
// compiler, and the state says whether this section is the outermost.
unsafe impl critical_section::Impl for InterruptsOff {
    unsafe fn acquire() -> bool {
        // SAFETY: `release` undoes it.
        unsafe { shim::disable() != 0 }
    }

    unsafe fn release(were_on: bool) {
        if were_on {
            // SAFETY: they were on before the matching `acquire`.
            unsafe { shim::enable() }
        }
    }
}
