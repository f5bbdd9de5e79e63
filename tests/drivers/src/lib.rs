//! A pointer that owns an IRQ, and misbehaves when asked.
#![no_std]

use core::hint::black_box;

use move2vid_driver::hardware::{read, write};
use move2vid_driver::{Config, PointerDriver, Reading, Shared, Space};

const UART: u16 = 0x3F8;
const STEPS: i32 = 40;

static TAKEN: Shared<i32> = Shared::new(0);

/// It sends 40 bytes through the first serial port, and each interrupt moves it a step to the left
/// and up. Then its right button is down. Centring overflows its stack, and a reset panics.
pub struct Stepper;

// SAFETY: nothing here allocates, prints or calls DOS.
unsafe impl PointerDriver for Stepper {
    const CONFIG: Config = Config {
        position_most: [80, 50, 0],
        position_least: [-80, -50, 0],
        data: 0b11 | Config::POSITION[0] | Config::POSITION[1],
        ..Config::new("Stepper", Config::FLAT)
    };
    const IRQ: Option<u8> = Some(4);

    fn open(_: u16) -> Option<Self> {
        TAKEN.set(0);
        // 9,600 baud, the interrupt's gate, and an interrupt whenever there is room for a byte.
        for (register, value) in [(3, 0x80), (0, 12), (1, 0), (3, 3), (4, 8), (1, 2)] {
            // SAFETY: the port is this driver's.
            unsafe { write(UART + register, value) };
        }
        Some(Self)
    }

    fn read(&mut self, _: Space, reading: &mut Reading) -> bool {
        let taken = TAKEN.get();
        (reading.position, reading.buttons) = ([-taken, taken, 0], u16::from(taken == STEPS) * 2);
        true
    }

    fn center(&mut self) {
        recurse(black_box(u16::MAX));
    }

    fn reset(&mut self) {
        panic!("as asked");
    }

    fn close(self) {
        // SAFETY: the port is this driver's.
        unsafe {
            write(UART + 1, 0);
            write(UART + 4, 0);
        }
    }

    fn on_irq() {
        // Through the address of a local, which is wrong unless SS equals DS.
        let mut step = [0, 1];
        black_box(&mut step).swap(0, 1);
        // SAFETY: the port is this driver's.
        unsafe {
            read(UART + 2);
            if TAKEN.update(|taken| STEPS.min(taken + step[0])) < STEPS {
                write(UART, 0);
            }
        }
    }
}

fn recurse(depth: u16) -> u16 {
    if depth == 0 { 0 } else { black_box(recurse(black_box(depth - 1))) + 1 }
}
