//! The BIOS's buffer of typed characters, which the user's keyboard layout fills.

use super::FarPtr;
use super::real::{self, Registers, bios_word};

const HEAD: u8 = 0x1A;
const TAIL: u8 = 0x1C;

/// Whether the buffer is empty, without a call to real mode.
pub fn is_empty() -> bool {
    bios_word(HEAD) == bios_word(TAIL)
}

#[cfg(target_pointer_width = "16")]
unsafe extern "C" {
    #[link_name = "m2v_has_ctrl_c"]
    pub safe fn has_ctrl_c() -> bool;
}

/// Whether Ctrl-C is in the buffer, without taking it and without a call to real mode.
#[cfg(not(target_pointer_width = "16"))]
pub fn has_ctrl_c() -> bool {
    const START: u8 = 0x80;
    const END: u8 = 0x82;
    const CTRL_C: u8 = 3;
    let following = |position: &u16| match position.wrapping_add(2) {
        next if next < bios_word(END) => Some(next),
        _ => Some(bios_word(START)),
    };
    core::iter::successors(Some(bios_word(HEAD)), following)
        .take_while(|position| *position != bios_word(TAIL))
        // Ends the walk even if a driver has left the pointers odd.
        .take(128)
        // SAFETY: the buffer is in the BIOS's segment, which is always readable.
        .any(|position| unsafe { FarPtr::from_real(0x40, position).read::<u8>() } == CTRL_C)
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
