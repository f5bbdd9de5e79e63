//! BSWAP on every register, in the program and in an IRQ handler at the same time.

use core::hint::black_box;

use move2vid::prelude::*;
use test_programs::arithmetic::from_network;

use crate::{dos_asm, rtc};

/// Prints EAX, ECX, EDX, EBX, EBP, ESI and EDI after a BSWAP of each in turn.
pub fn run() -> Result<()> {
    rtc::start()?;
    rtc::in_handler(|| assert_eq!(from_network(black_box([1, 2, 3, 4])), 0x0102_0304));
    while rtc::count() < 200 {
        assert_eq!(from_network(black_box([5, 6, 7, 8])), 0x0506_0708);
    }
    macro_rules! swap {
        ($($register:literal),*) => {$(
            // In the order of POPAD, and then the flags.
            let mut saved: [u32; 9] = core::array::from_fn(|at| 0x0102_0304 + 0x1010_1010 * at as u32);
            dos_asm!(
                "pushad", "push eax", ".irp at, 28, 24, 20, 16, 12, 8, 4, 0", "push [eax + \\at]", ".endr",
                "popad", "stc", concat!("bswap ", $register), "pushfd", "pushad",
                "mov edi, [esp + 36]", "mov esi, esp", "mov ecx, 9", "rep movsd",
                "add esp, 40", "popad", in("eax") saved.as_mut_ptr(),
            );
            let [edi, esi, ebp, _, ebx, edx, ecx, eax, flags] = *black_box(&mut saved);
            println!("{}", fmt!("{:08x?} {}", [eax, ecx, edx, ebx, ebp, esi, edi], flags & 1));
        )*};
    }
    swap!("eax", "ecx", "edx", "ebx", "ebp", "esi", "edi");
    Ok(())
}
