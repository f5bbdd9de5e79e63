//! Each CPU exception that a program can cause.

use move2vid::prelude::*;

use crate::dos_asm;

pub fn raise(name: &str) -> Result<()> {
    match name {
        "divide" => divide(),
        "step" => dos_asm!("pushfd", "or dword ptr [esp], 0x100", "popfd", "nop", "nop"),
        "breakpoint" => dos_asm!("int3"),
        "overflow" => dos_asm!("mov al, 127", "inc al", "into", out("eax") _),
        "bound" => dos_asm!("push 2", "push 1", "bound eax, [esp]", in("eax") 3),
        "opcode" => dos_asm!("ud2"),
        "absent" => dos_asm!("mov es, {:e}", in(reg) absent_selector()),
        "stack" => dos_asm!("mov ss, {:e}", in(reg) absent_selector()),
        "protection" => dos_asm!("mov es, {:e}", in(reg) 0xFFF8),
        "page" => dos_asm!("mov byte ptr [{}], 1", in(reg) 0x7654_3210),
        // The report must not rely on the registers that the program had.
        "wild" => {
            dos_asm!("xor eax, eax", "mov ds, eax", "mov es, eax", "std", "xor esp, esp", "ud2")
        }
        _ => return Err(error!("no way out is named {}", name)),
    }
    Err(error!("{} did not fault", name))
}

#[inline(never)]
pub fn divide() {
    // SAFETY: it faults on purpose. Through `dos_asm!` it would have that macro's line.
    #[cfg(target_os = "dos")]
    unsafe {
        core::arch::asm!("div {}", in(reg) 0, inout("eax") 1 => _, inout("edx") 0 => _);
    }
}

/// Asks DPMI for a selector, and marks its segment as not present.
#[cfg(target_os = "dos")]
fn absent_selector() -> u32 {
    let selector: u32;
    dos_asm!(
        "int 0x31", "movzx ebx, ax", "mov ax, 9", "mov cx, 0x4072", "int 0x31",
        inout("eax") 0 => _, inout("ecx") 1 => _, out("ebx") selector,
    );
    selector
}
