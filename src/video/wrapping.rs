//! Whether the picture goes on from byte 0 of the planes after byte 65,535.
//!
//! It does on an EGA and on IBM's VGA. Many SuperVGA cards go on into their further memory instead.
//! No register shows the address that the card is reading, so the probe asks what kind of card this
//! is, and says no when in doubt. It writes only to index registers.

use super::vga::Register;
use super::{Adapter, adapter, vesa};
use crate::sys::ports;

/// Tseng's bank register, and the data ports of ATI's and Oak's extensions.
const SUPER_VGA_PORTS: [u16; 3] = [0x3CD, 0x1CF, 0x3DF];

pub fn addresses_wrap() -> bool {
    adapter() == Adapter::Ega
        || match vesa() {
            // These keep to IBM's addressing until an extended mode is set.
            Some(vesa) => vesa.name.starts_with("S3 "),
            None => has_only_ibm_registers(),
        }
}

fn has_only_ibm_registers() -> bool {
    // IBM's card has three undocumented registers from 22h to 26h.
    let crtc = (0x19..0x20).chain(0x28..0x40).map(Register::crtc);
    let mut beyond =
        crtc.chain((5..0x10).map(Register::sequencer)).chain((9..0x10).map(Register::graphics));
    // SAFETY: reading these ports changes nothing on a card that has them.
    SUPER_VGA_PORTS.iter().all(|port| unsafe { ports::read(*port) } == 0xFF)
        && beyond.all(|register| matches!(register.read(), 0 | 0xFF))
}
