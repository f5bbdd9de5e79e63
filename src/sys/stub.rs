//! What the real-mode stub lends to the program.

use core::ops::Range;

use super::real::Address;
use super::{FarPtr, loops, shim};

const BIOS_BREAK_FLAG: u16 = 0x71;

/// A copy of the stub's information.
pub fn info() -> shim::m2v_stub {
    // SAFETY: start-up set the pointer before any Rust ran, and the stub stays until exit.
    unsafe { *shim::m2v_stub }
}

/// The addresses of the program's code and statics.
pub fn image() -> Range<u32> {
    unsafe extern "C" {
        static m2v_image_start: u8;
        static m2v_image_end: u8;
    }
    &raw const m2v_image_start as u32..&raw const m2v_image_end as u32
}

/// Whether Ctrl-C or Ctrl-Break has reached the stub since the last call.
pub fn take_break() -> bool {
    // SAFETY: as for `info`; real-mode handlers write this byte, hence the volatile access.
    unsafe {
        let flag = &raw mut (*shim::m2v_stub).break_pressed;
        let pressed = flag.read_volatile() != 0;
        if pressed {
            flag.write_volatile(0);
            // FreeDOS watches the BIOS's own flag too, and would print "^C" afterwards.
            FarPtr::from_real(0x40, BIOS_BREAK_FLAG).write(0_u8);
        }
        pressed
    }
}

/// The DOS error code of the critical error since the last call, if there was one.
pub fn take_drive_error() -> Option<u16> {
    let code = info().drive_error;
    // SAFETY: as for `info`; only DOS calls write the field, and none is under way.
    unsafe { (*shim::m2v_stub).drive_error = 0 };
    (code != 0).then_some(code)
}

/// The buffer through which data passes to and from real mode. Its contents last only until the
/// next library call, and IRQ handlers must leave it alone.
#[derive(Clone, Copy)]
pub struct Transfer {
    pub address: Address,
    pub size: usize,
}

impl Transfer {
    pub fn get() -> Self {
        let stub = info();
        Self {
            address: Address::new(stub.segment, stub.transfer),
            size: stub.transfer_bytes.into(),
        }
    }

    /// The part from byte `start` on.
    pub fn after(self, start: u16) -> Self {
        let address = Address::new(self.address.segment, self.address.offset + start);
        Self { address, size: self.size - usize::from(start) }
    }

    /// Copies in as much of `bytes` as fits, and says how much that was.
    pub fn put(self, bytes: &[u8]) -> u16 {
        let count = bytes.len().min(self.size) as u16;
        // SAFETY: both sides have `count` bytes, and no slice covers the buffer.
        unsafe { loops::copy(self.address.far(), FarPtr::from_slice(bytes), count.into()) };
        count
    }

    /// Fills `bytes`, or as much of it as the buffer holds.
    pub fn take(self, bytes: &mut [u8]) {
        let count = bytes.len().min(self.size) as u32;
        // SAFETY: both sides have `count` bytes, and no slice covers the buffer.
        unsafe { loops::copy(FarPtr::from_mut_slice(bytes), self.address.far(), count) };
    }
}
