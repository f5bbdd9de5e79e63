//! The CGA's two graphics modes, which every later colour card has too.

use super::interleaved::{Interleaved, move_interleaved};
use crate::graphics::PixelFormat;
use crate::video::display::{Display, Opened, Page};
use crate::video::palette::small;
use crate::video::route::{Offer, Playfields, RouteTable};
use crate::video::{Setup, adapter, bios, cpu, refresh};

pub static TABLE: RouteTable = RouteTable { name: "cga", list, open, scrolling: Playfields::None };

pub const SEGMENT: u16 = 0xB800;

static OFFERS: [Offer; 2] = [
    Offer::indexed(320, 200, PixelFormat::INDEXED2, 4),
    Offer::indexed(640, 200, PixelFormat::INDEXED1, 6),
];

fn list(_: &Setup, found: &mut dyn FnMut(Offer)) {
    if adapter::has_color_monitor() {
        OFFERS.iter().copied().for_each(found);
    }
}

fn open(offer: &Offer, _: &Setup) -> Opened {
    bios::set_graphics_mode(offer.number as u8)?;
    let store = Interleaved::new(SEGMENT, 80, offer.format);
    // SAFETY: that is where these modes have their pixels.
    let page = unsafe { Page::over(store, offer, SEGMENT) };
    let timer = if cpu::TIMES_CGA_MODES { refresh::by_timer_if_feigned(offer.mode) } else { None };
    Ok((
        move_interleaved,
        Display { is_at_segment: true, timer, ..Display::single(page, small::open) },
    ))
}
