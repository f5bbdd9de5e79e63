//! The BIOS's buffer of typed characters, which the user's keyboard layout fills.

use super::FarPtr;
use super::real::{self, Registers, bios_word};

/// Where the BIOS data area keeps the offset of the oldest key.
pub(super) const HEAD: u8 = 0x1A;
/// Where it keeps the offset at which the next key will go.
pub const TAIL: u8 = 0x1C;

/// Whether the buffer is empty, without a call to real mode.
pub fn is_empty() -> bool {
    bios_word(HEAD) == bios_word(TAIL)
}

/// Whether a key is waiting. Asking the BIOS also tells a multitasker that we are idle.
pub fn poll() -> bool {
    // SAFETY: this only looks at the buffer.
    !unsafe { real::interrupt(0x16, &Registers::ax(0x0100)) }.zero()
}

/// Takes the next key: its character, which is 0 for keys that have none, and its scan code.
pub fn take() -> Option<[u8; 2]> {
    // SAFETY: this takes a key that is known to be waiting, so it does not block.
    poll().then(|| unsafe { real::interrupt(0x16, &Registers::ax(0)) }.ax.to_le_bytes())
}

/// Empties the buffer, so that a game's keys do not land at the prompt.
pub fn discard() {
    // SAFETY: moving the head up to the tail is how the BIOS itself takes keys out.
    unsafe { FarPtr::from_real(0x40, HEAD.into()).write(bios_word(TAIL)) }
}
