//! Looking at the machine without the code that is under test.

use core::hint::black_box;

use move2vid::sys::{FarPtr, ports, without_interrupts};

/// A field of the BIOS data area.
pub fn bios_word(offset: u16) -> u16 {
    // SAFETY: the area is always readable.
    unsafe { FarPtr::from_real(0x40, offset).read() }
}

/// The ticks since midnight that DOS tells the time by.
pub fn bios_ticks() -> u32 {
    without_interrupts(|| u32::from(bios_word(0x6E)) << 16 | u32::from(bios_word(0x6C)))
}

/// Microseconds since DOSBox-X started, by its own count. They are good for the first minute.
pub fn emulated_micros() -> u32 {
    // SAFETY: this selects and reads the clock of DOSBox-X's integration device.
    let (fraction, millis) = without_interrupts(|| unsafe {
        ports::write_word(0x28, 4);
        ports::write_word(0x28, 0);
        (ports::read_word(0x29), ports::read_word(0x29))
    });
    u32::from(millis) * 1000 + ((u32::from(fraction) * 1000) >> 16)
}

/// Waits without touching the timer chip.
pub fn pause(millis: u32) {
    let start = emulated_micros();
    while emulated_micros() - start < millis * 1000 {}
}

/// The rounds of a busy loop in two seconds.
pub fn spins() -> u32 {
    let (end, mut count) = (emulated_micros() + 2_000_000, 0);
    while emulated_micros() < end {
        (0..50_u8).for_each(|step| _ = black_box(step));
        count += 1;
    }
    count
}
