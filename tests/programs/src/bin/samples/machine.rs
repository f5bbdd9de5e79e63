//! Preparing the machine for a test, and looking at what the library has done to it.

use move2vid::prelude::*;
use move2vid::sys::real::{self, Registers};
use move2vid::sys::{DosMemory, FarPtr, at_exit, ports};
use test_programs::probe::pause;

const MIXER: u16 = 0x224;

/// Prints whether the DMA moves, the card's mixer registers, and the masks and vectors of its IRQs.
pub fn print_state() -> Result<()> {
    // SAFETY: these only read the controllers, the card's mixer and the table of vectors.
    unsafe {
        let counts = || [0x03, 0x03, 0xC6, 0xC6].map(|port| ports::read(port));
        let before = counts();
        pause(30);
        print!("moves {} mixer", counts() != before);
        for index in [0x04, 0x0E] {
            ports::write(MIXER, index);
            print!(" {}", ports::read(MIXER + 1));
        }
        let vectors = [0x0D, 0x0F].map(|at| FarPtr::from_real(0, at * 4).read::<u32>());
        println!(" mask {} vectors {} {}", ports::read(0x21), vectors[0], vectors[1]);
    }
    Ok(())
}

/// Prints bits 16 and up of the address that DMA channel 1 is reading for an effect.
pub fn print_page(_: Effect) {
    // SAFETY: reading a page register changes nothing.
    println!("{}", unsafe { ports::read(0x83) });
}

/// Has DOS give upper memory first, as it does to a program that is loaded high.
pub fn prefer_upper_memory() {
    fn choose(is_linked: u16, strategy: u16) {
        for (ax, bx) in [(0x5803, is_linked), (0x5801, strategy)] {
            // SAFETY: these calls only change where DOS looks for free memory.
            unsafe { real::interrupt(0x21, &Registers { bx, ..Registers::ax(ax) }) };
        }
    }
    at_exit(|| choose(0, 0));
    choose(1, 0x80);
}

/// Takes all conventional memory below `kilobytes`, so that the next block starts there.
pub fn use_memory_up_to(kilobytes: u16) -> Result<()> {
    // Small blocks fill the holes too.
    let next = loop {
        let block = DosMemory::new(1024)?;
        let segment = block.address().segment;
        core::mem::forget(block);
        if segment + 130 >= kilobytes * 64 {
            break segment + 66;
        }
    };
    core::mem::forget(DosMemory::new(u32::from((kilobytes * 64).saturating_sub(next)) * 16)?);
    Ok(())
}

/// Leaves a hole in conventional memory that only the noise fits.
pub fn leave_hole() -> Result<()> {
    let _hole = DosMemory::new(2000)?;
    core::mem::forget(DosMemory::new(2000)?);
    Ok(())
}

/// Moves the speaker's cone, which marks a moment on both sides of a recording.
pub fn click() {
    // SAFETY: this bit only connects the speaker.
    unsafe { ports::write(0x61, (ports::read(0x61) ^ 2) & !1) };
}
