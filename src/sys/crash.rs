//! Panics, running out of memory and CPU faults. Each leaves by the common exit path, and says why.

use core::alloc::Layout;
use core::fmt::Write;
use core::panic::PanicInfo;

use ufmt::uwrite;

use super::stream::Stream;
use super::{Global, exit, exit_with_message, target};

/// Rust's exit code for a panic.
const CRASH_CODE: u8 = 101;

/// Ends the program with a report, unless reports themselves keep crashing.
fn crash(code: u8, explain: &dyn Fn(&mut Stream)) -> ! {
    static CRASHES: Global<u8> = Global::new(0);
    if CRASHES.replace(CRASHES.get().saturating_add(1)) > 1 {
        exit(code);
    }
    exit_with_message(code, explain)
}

#[panic_handler]
fn on_panic(panic: &PanicInfo) -> ! {
    let trace = target::trace_panic(panic);
    crash(CRASH_CODE, &|out| {
        if let Some(place) = panic.location() {
            let Ok(()) = uwrite!(out, "panicked at {}:{}: ", place.file(), place.line());
        }
        // Only the message's own formatting can fail, and then what it wrote still stands.
        let _ = write!(out, "{}", panic.message());
        put_trace(out, trace.as_ref());
    })
}

#[alloc_error_handler]
fn on_out_of_memory(layout: Layout) -> ! {
    crash(1, &|out| {
        let kilobytes = layout.size().div_ceil(1024);
        let Ok(()) = uwrite!(out, "not enough memory: {} KB needed in one block", kilobytes);
    })
}

/// Ends the program after a CPU fault. The addresses are the ones that `cargo dos symbolize` takes.
pub fn report_fault(name: &str, address: u32, trace: &[u32]) -> ! {
    crash(CRASH_CODE, &|out| {
        out.put("CPU fault: ");
        out.put(name);
        out.put(" at");
        put_address(out, address);
        put_trace(out, trace);
    })
}

fn put_trace(out: &mut Stream, trace: &[u32]) {
    let mut title = target::TRACE_TITLE;
    for number in trace.iter().take_while(|number| **number != 0) {
        out.put(core::mem::take(&mut title));
        put_address(out, *number);
    }
}

/// `ufmt`'s hexadecimal would cost every program 400 bytes.
fn put_address(out: &mut Stream, address: u32) {
    out.put(" 0x");
    let mut shift = u32::BITS as u8;
    while shift > 0 {
        shift -= 4;
        let digits = address >> shift;
        if digits != 0 || shift == 0 {
            out.put_byte(b"0123456789abcdef"[digits as usize & 15]);
        }
    }
}
