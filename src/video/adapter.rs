//! What kind of video card this is.

use alloc::string::String;

use super::{bios, vbe};
use crate::sys::real::bios_byte;
use crate::text::display;

/// The family of a video card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Adapter {
    /// IBM's monochrome adapter, or a Hercules card.
    Mda,
    /// IBM's first colour adapter.
    Cga,
    /// The enhanced adapter.
    Ega,
    /// The PS/2's cut-down VGA, which has mode 13h but no planes.
    Mcga,
    /// A VGA, or any later card.
    Vga,
}

/// The family of the active video card.
pub fn adapter() -> Adapter {
    let combination = bios::call(0x1A00, 0, 0, 0);
    let code = if combination.ax as u8 == 0x1A { combination.bx as u8 } else { 0 };
    // Only an EGA's BIOS changes BL here.
    let is_ega = || bios::call(0x1200, 0x10, 0, 0).bx as u8 != 0x10;
    match code {
        0x07 | 0x08 => Adapter::Vga,
        0x0A..=0x0C => Adapter::Mcga,
        _ if is_ega() => Adapter::Ega,
        _ if bios_byte(0x10) & 0x30 == 0x30 => Adapter::Mda,
        _ => Adapter::Cga,
    }
}

display!(Adapter, |adapter, out| out.write_str(match adapter {
    Adapter::Mda => "MDA or Hercules",
    Adapter::Cga => "CGA",
    Adapter::Ega => "EGA",
    Adapter::Mcga => "MCGA",
    Adapter::Vga => "VGA",
}));

/// What a VESA BIOS says of itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vesa {
    /// The VBE version, major then minor.
    pub version: (u8, u8),
    /// The maker's name for the card.
    pub name: String,
    /// Video memory in KB.
    pub memory_kb: u32,
}

/// The card's VESA BIOS, if it has one.
pub fn vesa() -> Option<Vesa> {
    let controller = vbe::Controller::query()?;
    let version = controller.version().to_be_bytes().into();
    Some(Vesa { version, name: controller.name(), memory_kb: controller.memory_bytes() / 1024 })
}
