//! Ports, the BIOS, and sharing with an interrupt.
//!
//! # Safety
//! A port or an interrupt can do anything to the machine. The caller must know what it does.
#![allow(clippy::missing_safety_doc, reason = "the module says it once")]

use core::cell::UnsafeCell;

use crate::Far;

// A driver file gets these from move2vid's asm/i8086, and a linked driver from its program.
unsafe extern "C" {
    /// Reads a byte from a port.
    #[link_name = "inportb"]
    pub fn read(port: u16) -> u8;
    /// Writes a byte to a port.
    #[link_name = "outportb"]
    pub fn write(port: u16, value: u8);
    fn outportw(port: u16, value: u16);
    fn disable() -> u16;
    fn enable();
}

/// Writes an index to `port` and a value to the next, with no interrupt between them.
#[inline(always)]
pub unsafe fn write_indexed(port: u16, index: u8, value: u8) {
    // SAFETY: the caller's promise.
    unsafe { outportw(port, u16::from_le_bytes([index, value])) }
}

/// Reads `port` until its bits `mask` are `wanted`, and says how many readings came before.
/// Gives `None` after `most` of them. Each takes a microsecond or more.
#[inline]
pub unsafe fn poll(port: u16, mask: u8, wanted: u8, most: u16) -> Option<u16> {
    #[cfg(target_pointer_width = "16")]
    unsafe extern "C" {
        fn m2v_kit_poll(port: u16, mask: u8, wanted: u8, most: u16) -> u16;
    }
    // SAFETY: the caller's promise.
    unsafe {
        cfg_select! {
            target_pointer_width = "16" => match m2v_kit_poll(port, mask, wanted, most) {
                0 => None,
                left => Some(most - left),
            },
            _ => (0..most).find(|_| read(port) & mask == wanted),
        }
    }
}

/// A word of the BIOS data area, at `offset` in segment 40h.
pub fn bios_word(offset: u8) -> u16 {
    // SAFETY: the area is always readable.
    unsafe { Far::new(0x40, offset.into()).read() }
}

/// Calls interrupt `vector` with AX, BX, CX and DX, and gives the same four.
pub unsafe fn interrupt(vector: u8, [ax, bx, cx, dx]: [u16; 4]) -> [u16; 4] {
    #[cfg(target_pointer_width = "16")]
    {
        unsafe extern "C" {
            fn m2v_interrupt(vector: u8, registers: &mut [u16; 10]);
        }
        let mut registers = [ax, bx, cx, dx, 0, 0, 0, 0, 0, 0];
        // SAFETY: the caller's promise.
        unsafe { m2v_interrupt(vector, &mut registers) };
        [registers[0], registers[1], registers[2], registers[3]]
    }
    #[cfg(not(target_pointer_width = "16"))]
    {
        unsafe extern "C" {
            fn __dpmi_int(vector: i32, record: &mut [u32; 13]) -> i32;
        }
        let mut record = [0, 0, 0, 0, bx, dx, cx, ax, 0, 0, 0, 0, 0].map(u32::from);
        // SAFETY: the caller's promise.
        unsafe { __dpmi_int(vector.into(), &mut record) };
        [7, 4, 6, 5].map(|at| record[at] as u16)
    }
}

/// Runs `work` with interrupts off. Keep it short: the clock and the keyboard wait.
#[inline]
pub fn without_interrupts<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: the flag ends as it began, and changing it touches no memory.
    let were_on = unsafe { disable() } != 0;
    let result = work();
    if were_on {
        // SAFETY: as above.
        unsafe { enable() };
    }
    result
}

/// A `static` for what reentrant entries and IRQ handlers share with the rest of a driver.
///
/// ```no_run
/// static PACKETS: move2vid_driver::Shared<u32> = move2vid_driver::Shared::new(0);
/// PACKETS.update(|count| count + 1);
/// ```
pub struct Shared<T>(UnsafeCell<T>);

// SAFETY: there is one CPU, each access has interrupts off, and no reference ever leaves.
unsafe impl<T: Send> Sync for Shared<T> {}

impl<T: Copy> Shared<T> {
    /// One that starts as `value`.
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    /// The value.
    pub fn get(&self) -> T {
        // SAFETY: nobody has a reference to it.
        without_interrupts(|| unsafe { self.0.get().read_volatile() })
    }

    /// Replaces the value.
    pub fn set(&self, value: T) {
        // SAFETY: nobody has a reference to it.
        without_interrupts(|| unsafe { self.0.get().write_volatile(value) })
    }

    /// Replaces the value with what `change` makes of it, in one step, and gives the old one.
    pub fn update(&self, change: impl FnOnce(T) -> T) -> T {
        without_interrupts(|| {
            let old = self.get();
            self.set(change(old));
            old
        })
    }
}
