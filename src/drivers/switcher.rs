//! Drivers for shutter glasses.

use super::Eye;
use super::check::Kind;
use super::code::{Code, Entries};
use super::file::{self, refusal};
use super::kit::format::{FAILED, entry, switcher_op};
use super::kit::{SwitcherDriver, entries};
use crate::Result;
use crate::sys::{Global, SystemError, at_exit, without_interrupts};

static OPEN: Global<Option<Entries>> = Global::new(None);

/// Shutter glasses from a .RSD file, for [`Stereo`](super::Stereo). A program has one at a time.
/// Dropping it, or any way out of the program, tells the driver to quit.
pub struct Switcher {
    _code: Code,
}

impl Switcher {
    /// Loads and checks the file, and has it find its device.
    ///
    /// # Errors
    /// If the file is no sound switcher, its device is missing, or one is open already.
    pub fn load(path: &str) -> Result<Self> {
        Self::new(file::load(path, &Kind::SWITCHER)?, path)
    }

    /// The same for a driver that is part of the program, where it can be debugged.
    ///
    /// # Errors
    /// If its device is missing, or one is open already.
    pub fn link<D: SwitcherDriver>() -> Result<Self> {
        Self::new(Code::link::<entries::Switcher<D>>(), "the switcher driver")
    }

    fn new(code: Code, path: &str) -> Result<Self> {
        if OPEN.get().is_some() {
            return Err(SystemError::InUse("switcher").into());
        }
        at_exit(quit);
        // SAFETY: the call takes no pointer.
        let result = unsafe { code.entries.call(entry::MAIN, &[switcher_op::INIT]) };
        if code.is_stamped && result as u16 == FAILED {
            return Err(refusal(path, "the driver's device was not found"));
        }
        without_interrupts(|| OPEN.set(Some(code.entries)));
        Ok(Self { _code: code })
    }

    /// Tells the open switcher that `eye` comes next, and gives whether its page is to be shown.
    /// [`Stereo`](super::Stereo) does that itself; this and [`sync`](Self::sync) are for a
    /// program's own timing, and may be called from an IRQ handler.
    pub fn advance(eye: Eye) -> bool {
        call(switcher_op::ADVANCE, eye) != 0
    }

    /// Has the open switcher let `eye` see.
    pub fn sync(eye: Eye) {
        call(switcher_op::SYNC, eye);
    }
}

impl Drop for Switcher {
    fn drop(&mut self) {
        quit();
    }
}

fn call(op: u16, eye: Eye) -> u16 {
    // SAFETY: a switcher is reentrant, and stays in memory while it is open.
    OPEN.get().map_or(0, |entries| unsafe { entries.call(entry::MAIN, &[op, eye as u16]) } as u16)
}

fn quit() {
    if let Some(entries) = without_interrupts(|| OPEN.replace(None)) {
        // SAFETY: a `Switcher` still holds the driver.
        unsafe { entries.call(entry::MAIN, &[switcher_op::QUIT]) };
    }
}
