//! Pointers and head trackers.

use crate::entries::Entries;
use crate::format::{Arguments, entry, pointer_op};
use crate::{Config, Far, Reading, Space};

/// A mouse, a tablet, a glove or a head tracker. The host does the scaling, and works out what
/// has changed.
///
/// # Safety
/// [`on_irq`](Self::on_irq) runs in an interrupt. Linked into a program, such code could allocate,
/// print or call DOS, and must not.
pub unsafe trait PointerDriver: Sized + 'static {
    /// What it measures.
    const CONFIG: Config;

    /// An IRQ, from 3 to 15, that leads to [`on_irq`](Self::on_irq) from just before
    /// [`open`](Self::open) until just after [`close`](Self::close).
    const IRQ: Option<u8> = None;

    /// Finds the device. `wanted` is the [`Config::kind`] that the host would like best.
    fn open(wanted: u16) -> Option<Self>;

    /// Fills in `reading`, which holds the last one. Gives `false` if there is nothing new.
    fn read(&mut self, space: Space, reading: &mut Reading) -> bool;

    /// Tells of the screen's size. It comes again after each mode set.
    fn set_screen(&mut self, _width: u16, _height: u16) {}

    /// Takes the place where the device is now for the middle.
    fn center(&mut self) {}

    /// Puts the device as it was after `open`.
    fn reset(&mut self) {
        self.center();
    }

    /// Whether the device still answers.
    fn check(&mut self) -> bool {
        true
    }

    /// Leaves the device as it was found. It comes on every way out of the program.
    fn close(self) {}

    /// Serves the IRQ, with interrupts off and 300 bytes of stack. It may interrupt any other
    /// method, so it shares only [`Shared`](crate::Shared) statics. The controller needs no answer.
    fn on_irq() {}
}

/// A pointer's entry.
pub struct Pointer<D> {
    driver: Option<D>,
    config: Config,
}

impl<D: PointerDriver> Entries for Pointer<D> {
    const NEW: Self = Self { driver: None, config: D::CONFIG };

    unsafe fn call(this: *mut Self, entry: u16, arguments: &Arguments) -> u32 {
        if entry == entry::IRQ {
            D::on_irq();
            return 0;
        }
        // SAFETY: the caller's promise.
        unsafe {
            if (*this).run(arguments) { Far::of(&raw mut (*this).config).to_bits() } else { 0 }
        }
    }
}

impl<D: PointerDriver> Pointer<D> {
    /// Whether it has found its device, and not been told to quit.
    pub fn is_open(&self) -> bool {
        self.driver.is_some()
    }

    #[inline(never)]
    unsafe fn run(&mut self, &[op, low, high, mode, ..]: &Arguments) -> bool {
        if op == pointer_op::INIT || op == pointer_op::QUIT {
            self.driver.take().into_iter().for_each(D::close);
        }
        if op == pointer_op::INIT {
            self.driver = D::open(low);
        }
        let Some(driver) = &mut self.driver else { return op == pointer_op::QUIT };
        match op {
            pointer_op::RESET => driver.reset(),
            pointer_op::READ => {
                let space =
                    if mode == Space::Screen as u16 { Space::Screen } else { Space::Pointer };
                // SAFETY: the host passes a state, which starts with a reading.
                let mut reading = unsafe { Far::new(high, low).read() };
                if !driver.read(space, &mut reading) {
                    return false;
                }
                // SAFETY: as above.
                unsafe { Far::new(high, low).write(reading) };
            }
            pointer_op::COMMAND if low == pointer_op::CENTER => driver.center(),
            pointer_op::COMMAND => {
                // SAFETY: it is a field, which the host writes through the address that it got.
                let [width, height] = unsafe { (&raw const self.config.screen).read_volatile() };
                driver.set_screen(width, height);
            }
            pointer_op::CHECK => return driver.check(),
            _ => {}
        }
        true
    }
}
