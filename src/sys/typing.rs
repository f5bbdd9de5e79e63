//! The BIOS's buffer of typed characters, which the user's keyboard layout fills.

use super::FarPtr;
use super::real::{self, Registers, bios_word};

const HEAD: u8 = 0x1A;
const TAIL: u8 = 0x1C;
const START: u8 = 0x80;
const END: u8 = 0x82;

/// The characters in the buffer, without taking them and without a call to real mode.
pub fn waiting() -> impl Iterator<Item = u8> {
    let following = |position: &u16| match position.wrapping_add(2) {
        next if next < bios_word(END) => Some(next),
        _ => Some(bios_word(START)),
    };
    core::iter::successors(Some(bios_word(HEAD)), following)
        .take_while(|position| *position != bios_word(TAIL))
        // Ends the walk even if a driver has left the pointers odd.
        .take(128)
        // SAFETY: the buffer is in the BIOS's segment, which is always readable.
        .map(|position| unsafe { FarPtr::from_real(0x40, position).read() })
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
