//! A real-mode call that takes a while.

use move2vid::prelude::*;
use move2vid::sys::real::{self, Registers};
use move2vid::sys::{DosMemory, FarPtr};

/// The first of the bytes that the BIOS leaves to applications, in segment 40h.
const SPINNING: u16 = 0xF0;

/// Real-mode code that loops with interrupts on, and shows while it does.
pub struct RealModeSpinner(DosMemory);

impl RealModeSpinner {
    pub fn new() -> Result<Self> {
        // INC BYTE [BX]; LOOP $; DEC BYTE [BX]; RETF
        const CODE: [u8; 7] = [0xFE, 0x07, 0xE2, 0xFE, 0xFE, 0x0F, 0xCB];
        let memory = DosMemory::new(16)?;
        // SAFETY: the block is ours and long enough, and the flag's byte is free for programs.
        unsafe {
            memory.start().write(CODE);
            FarPtr::from_real(0x40, SPINNING).write(0_u8);
        }
        Ok(Self(memory))
    }

    pub fn spin(&self) {
        let registers = Registers { ds: 0x40, bx: SPINNING, cx: u16::MAX, ..Registers::default() };
        // SAFETY: the code changes only its flag.
        unsafe { real::call_far(self.0.address(), &registers) };
    }

    pub fn is_spinning() -> bool {
        // SAFETY: the BIOS's data is always readable.
        unsafe { FarPtr::from_real(0x40, SPINNING).read::<u8>() != 0 }
    }
}
