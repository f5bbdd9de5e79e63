//! The OPL's registers, for programs with a player of their own.

use super::chips::opl::{self, OWNER, Owner};
use super::{Device, device};
use crate::sys::{SystemError, at_exit};

/// The FM chip of an AdLib or a Sound Blaster, as registers to write. It falls silent when it is
/// dropped or the program ends in any way.
///
/// While it is open, an [`Audio`](super::Audio) plays on its other devices.
///
/// ```no_run
/// let opl = move2vid::sound::Opl::open()?;
/// opl.write(0xA0, 0x44);
/// opl.write(0xB0, 0x32);
/// # Ok::<(), move2vid::Error>(())
/// ```
#[derive(Debug)]
pub struct Opl {
    is_opl3: bool,
}

impl Opl {
    /// Finds the chip, and sets every register to 0, as it is when the machine is switched on.
    ///
    /// # Errors
    /// [`SystemError::Missing`] if there is none, or `M2V_SOUND` rules it out.
    /// [`SystemError::InUse`] if another `Opl` is open, or an `Audio` has loaded an asset for it.
    pub fn open() -> Result<Self, SystemError> {
        if OWNER.get() != Owner::Nobody {
            return Err(SystemError::InUse("AdLib"));
        }
        let allowed = device::best_allowed().filter(|best| *best >= Device::Adlib);
        let found = allowed.and_then(|best| Some(opl::find()?.min(best)));
        let chip = Self { is_opl3: found.ok_or(SystemError::Missing("AdLib"))? == Device::Opl3 };
        OWNER.set(Owner::Program);
        at_exit(close);
        opl::quieten();
        // An OPL3 takes writes to its second bank only while register 105h is 1.
        chip.write(0x105, 1);
        (0x20..0x100).chain(0x120..0x200).chain([0x01, 0x105]).for_each(|it| chip.write(it, 0));
        Ok(chip)
    }

    /// Whether the chip is an OPL3. It acts as an OPL2 until 1 is written to register 105h.
    pub fn is_opl3(&self) -> bool {
        self.is_opl3
    }

    /// Writes `value` to `register`, and waits as long as the chip needs: about 30 microseconds.
    /// Registers 100h to 1FFh are an OPL3's second bank. A register that the chip lacks is ignored.
    ///
    /// An interrupt handler may call this, even while the program is doing so.
    pub fn write(&self, register: u16, value: u8) {
        let [register, bank] = register.to_le_bytes();
        if bank <= self.is_opl3.into() && OWNER.get() == Owner::Program {
            opl::write(bank, register, value);
        }
    }
}

impl Drop for Opl {
    fn drop(&mut self) {
        close();
    }
}

fn close() {
    // First, so that a handler that is still running can start no more notes.
    if OWNER.get() == Owner::Program {
        OWNER.set(Owner::Nobody);
        opl::quieten();
    }
}
