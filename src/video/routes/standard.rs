//! Mode 13h: one page of 64,000 bytes at A000h.

use super::rows::move_packed;
use crate::graphics::PixelFormat;
use crate::graphics::loops::Rows;
use crate::graphics::store::Packed;
use crate::video::display::{Display, Opened, Page};
use crate::video::palette::dac;
use crate::video::route::{Offer, Playfields, RouteTable};
use crate::video::{Adapter, Setup, adapter, bios, refresh, vga};

pub static TABLE: RouteTable =
    RouteTable { name: "standard", list, open, scrolling: Playfields::None };

pub const MODE_13H: u8 = 0x13;

fn list(_: &Setup, found: &mut dyn FnMut(Offer)) {
    if matches!(adapter(), Adapter::Vga | Adapter::Mcga) {
        found(Offer::indexed(320, 200, PixelFormat::INDEXED8, MODE_13H.into()));
    }
}

fn open(offer: &Offer, _: &Setup) -> Opened {
    bios::set_graphics_mode(MODE_13H)?;
    // SAFETY: that is where mode 13h has its pixels.
    let page = unsafe { Page::over(Packed(Rows { start: vga::MEMORY, pitch: 320 }), offer, 0) };
    let timer = refresh::by_timer_if_feigned(offer.mode);
    Ok((move_packed, Display { timer, ..Display::single(page, dac::open) }))
}
