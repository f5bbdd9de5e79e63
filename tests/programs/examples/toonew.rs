//! A program that the build must refuse, which is why it is not among the others.
#![no_std]
#![no_main]

use core::hint::black_box;

macro_rules! function {
    ($name:ident, $($code:literal),*) => {
        #[inline(never)]
        fn $name() {
            // SAFETY: the program never runs.
            #[cfg(target_os = "dos")]
            unsafe { core::arch::asm!($($code),*) };
        }
    };
}

function!(needs_a_486, "xadd eax, eax");
function!(needs_a_coprocessor, "fld1", "fstp st(0)");
function!(checked_beyond_386, "rdtsc");

#[move2vid::main]
fn main() {
    black_box([needs_a_486, needs_a_coprocessor, checked_beyond_386]);
}
