//! Drivers for shutter glasses.

use super::Eye;
use super::code::{DriverCode, EntryPoint};
use super::kit::format::{FAILED, entry, switcher_op};
use super::{DriverProblem, StartFailure};
use crate::sys::{Global, SystemError, at_exit, without_interrupts};
use core::fmt;

static OPEN: Global<Option<EntryPoint>> = Global::new(None);

/// Shutter glasses from a .RSD file, for [`Stereo`](super::Stereo). A program has one at a time.
/// Dropping it, or any exit path of the program, tells the driver to quit.
pub struct Switcher {
    _code: DriverCode,
}

impl Switcher {
    /// Has the driver find its device.
    pub(crate) fn start(code: DriverCode) -> Result<Self, StartFailure> {
        if OPEN.get().is_some() {
            return Err(SystemError::InUse("switcher").into());
        }
        at_exit(quit);
        // SAFETY: the call takes no pointer.
        let result = unsafe { code.entries.call(entry::MAIN, &[switcher_op::INIT]) };
        if code.is_stamped && result as u16 == FAILED {
            return Err(DriverProblem::NoDevice.into());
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

impl fmt::Debug for Switcher {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Switcher").finish_non_exhaustive()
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
