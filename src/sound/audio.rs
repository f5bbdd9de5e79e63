//! The owner of the sound hardware. effect.rs and music.rs have the rest of its methods.

use super::chips::{opl, sn76489};
use super::{Device, device, effect, music};
use crate::sys::{Global, SystemError, at_exit};
use crate::time::ticker::Ticker;

/// One for each device, each kind of player, and a fade.
const MOST_CLOSERS: usize = 10;

type Closer = Option<fn()>;

static IS_OPEN: Global<bool> = Global::new(false);
static CLOSERS: [Global<Closer>; MOST_CLOSERS] = [const { Global::new(None) }; MOST_CLOSERS];

/// The machine's sound hardware. It plays from interrupts while the program goes on, and falls
/// silent when it is dropped or the program ends in any way.
///
/// Each asset plays on the best device that the machine has and that the asset has a version for.
/// With no such device it is silent, which is not an error.
#[derive(Debug)]
pub struct Audio {
    _ticker: Ticker,
    best_allowed: Option<Device>,
}

impl Audio {
    /// Opens the sound hardware. A device is looked for when the first asset that could use it is
    /// loaded. The user can rule devices out with the variable `M2V_SOUND`.
    ///
    /// # Errors
    /// [`SystemError::InUse`] if another `Audio` is open, or the program has hooked IRQ 0 itself.
    pub fn open() -> Result<Self, SystemError> {
        if IS_OPEN.get() {
            return Err(SystemError::InUse("sound hardware"));
        }
        let ticker = Ticker::start()?;
        IS_OPEN.set(true);
        at_exit(close);
        Ok(Self { _ticker: ticker, best_allowed: device::best_allowed() })
    }

    /// Whether the machine has `device`, and `M2V_SOUND` allows it. A program that calls this links
    /// the code that finds every device.
    pub fn has(&self, device: Device) -> bool {
        self.allows(device)
            && match device {
                Device::Speaker => true,
                Device::Tandy => sn76489::find().is_some(),
                Device::Adlib | Device::Opl3 => opl::find() >= Some(device),
                Device::Blaster => self.blaster().is_some(),
            }
    }

    /// Whether `M2V_SOUND` lets the program use `device`.
    #[doc(hidden)]
    pub fn allows(&self, device: Device) -> bool {
        Some(device) <= self.best_allowed
    }

    /// Has `closer` run once, when this is dropped or on any exit path. The newest runs first.
    #[doc(hidden)]
    pub fn close_with(&self, closer: fn()) {
        let is_place = |found: Closer| found.is_none_or(|it| core::ptr::fn_addr_eq(it, closer));
        if let Some(slot) = CLOSERS.iter().find(|slot| is_place(slot.get())) {
            slot.set(Some(closer));
        }
    }
}

impl Drop for Audio {
    fn drop(&mut self) {
        close();
        IS_OPEN.set(false);
    }
}

fn close() {
    // A player that outlived its device could start a note that nothing ends.
    effect::reset();
    music::reset();
    for slot in CLOSERS.iter().rev() {
        if let Some(closer) = slot.replace(None) {
            closer();
        }
    }
}
