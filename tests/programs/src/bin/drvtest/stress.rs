//! Calls from a fast interrupt, in the middle of ordinary ones.

use core::hint::black_box;
use core::sync::atomic::Ordering::SeqCst;

use move2vid::drivers::{Eye, Mix, Switcher, VideoDriver};
use move2vid::prelude::*;
use move2vid::sys::irq::{Hook, Outcome};
use move2vid::sys::ports;
use portable_atomic::{AtomicBool, AtomicU16};

use crate::drawing;

static IS_DRAWING: AtomicBool = AtomicBool::new(false);
static LEFT: AtomicU16 = AtomicU16::new(0);
static DAMAGED: AtomicBool = AtomicBool::new(false);

/// Each of so many `interrupts` makes five calls, and they come every `period` counts. Then it
/// waits for a key at the driver's own picture, and at the buffer's.
pub fn run(driver: &VideoDriver, _switcher: Switcher, interrupts: u16, period: u16) -> Result<()> {
    let (keys, mut video) = (Keyboard::open()?, drawing::open(driver)?);
    drawing::paint(&mut video, driver.pages());
    let mut painter = video.painter().unwrap();
    let corners =
        [Point::new(150, 2), Point::new(3, 120), Point::new(200, 197), Point::new(317, 70)];
    LEFT.store(interrupts, SeqCst);
    // SAFETY: the handler uses only atomics, and calls that are meant for one.
    let hook = unsafe { Hook::new(0, on_tick) }?;
    set_period(period);
    let mut rounds = 0_u16;
    while LEFT.load(SeqCst) > 0 {
        rounds += 1;
        // Each round leaves the picture as it was, so that a wrong pixel would stay to the end.
        with_canary::<100>(&mut || {
            IS_DRAWING.store(true, SeqCst);
            painter.set_mix(Mix::Xor);
            for (from, to) in [(3, 2), (2, 3)] {
                painter.set_page(to);
                painter.copy_page(from);
                painter.polygon(&corners, 0x5A);
            }
            painter.set_page(0);
            painter.put_buffer();
            IS_DRAWING.store(false, SeqCst);
        });
    }
    set_period(0);
    drop(hook);
    println!("rounds {} damaged {}", rounds, DAMAGED.load(SeqCst));
    for page in [3, 0] {
        VideoDriver::show_page(page);
        keys.clear();
        keys.wait_for_press();
    }
    Ok(())
}

fn on_tick() -> Outcome {
    let left = LEFT.load(SeqCst);
    if left > 0 && IS_DRAWING.load(SeqCst) {
        LEFT.store(left - 1, SeqCst);
        with_canary::<4>(&mut || {
            let eye = if left.is_multiple_of(2) { Eye::Left } else { Eye::Right };
            if !Switcher::advance(eye) {
                DAMAGED.store(true, SeqCst);
            }
            VideoDriver::show_page(left % 4);
            if left.is_multiple_of(4096) {
                VideoDriver::wait_for_retrace()
            } else {
                VideoDriver::select_cards(7)
            }
            VideoDriver::select_cards(1);
            Switcher::sync(eye);
        });
    }
    Outcome::Handled
}

fn with_canary<const WORDS: usize>(work: &mut dyn FnMut()) {
    let mut canary = [0xC0DE_u16; WORDS];
    black_box(&mut canary);
    work();
    if black_box(&canary).iter().any(|word| *word != 0xC0DE) {
        DAMAGED.store(true, SeqCst);
    }
}

fn set_period(counts: u16) {
    // SAFETY: this changes only how often IRQ 0 comes.
    unsafe {
        ports::write(0x43, 0x34);
        ports::write_each(0x40, &counts.to_le_bytes());
    }
}
