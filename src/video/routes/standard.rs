//! Mode 13h: one page of 64,000 bytes at A000h.

use crate::graphics::PixelFormat;
use crate::sys::loops::Rows;
use crate::video::display::{Display, Move2Vid, Page, move_packed};
use crate::video::route::{Driver, Offer};
use crate::video::{Adapter, Mode, Setup, adapter, bios, vga};

pub static DRIVER: Driver = Driver { name: "standard", list, open };

pub const MODE_13H: u8 = 0x13;
const MODE: Mode = Mode::new(320, 200, 8);

fn list(_: &Setup, found: &mut dyn FnMut(Offer)) {
    if matches!(adapter(), Adapter::Vga | Adapter::Mcga) {
        found(Offer { mode: MODE, format: PixelFormat::INDEXED8, number: MODE_13H.into() });
    }
}

fn open(offer: &Offer, _: &Setup) -> Option<(Move2Vid, Display)> {
    if !bios::set_mode(MODE_13H) {
        return None;
    }
    let rows = Rows { start: vga::MEMORY, pitch: MODE.width.into() };
    // SAFETY: that is where mode 13h has its pixels.
    let page = unsafe { Page::packed(rows, MODE, offer.format, 0) };
    Some((move_packed, Display::vga([page].into())))
}
