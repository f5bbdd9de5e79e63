//! Calls to DOS and the BIOS, through asm/i8086/real.asm.

use crate::sys::real::{Address, Registers};

unsafe extern "C" {
    fn m2v_interrupt(vector: u8, registers: &mut Registers);
    fn m2v_call(offset: u16, segment: u16, registers: &mut Registers, is_interrupt: u16);
}

#[inline(never)]
pub unsafe fn interrupt(vector: u8, registers: &Registers) -> Registers {
    let mut registers = *registers;
    // SAFETY: the caller's promise.
    unsafe { m2v_interrupt(vector, &mut registers) };
    registers
}

pub unsafe fn call_far(routine: Address, registers: &Registers) -> Registers {
    let mut registers = *registers;
    // SAFETY: the caller's promise.
    unsafe { m2v_call(routine.offset, routine.segment, &mut registers, 0) };
    registers
}
