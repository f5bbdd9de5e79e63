//! The modes that the PCjr added, and the Tandy 1000 copied.
//!
//! Both show main memory, of which the BIOS sets 16 KB aside. A Tandy has all 32 KB of the larger
//! modes at B800h. A PCjr has only half there, so its frames go straight to main memory.

use alloc::boxed::Box;

use super::bit_planes::BitPlanes;
use super::cga;
use super::interleaved::{Interleaved, move_interleaved};
use super::rows::move_through_store;
use crate::graphics::PixelFormat;
use crate::sys::model::{Model, VideoPages, model};
use crate::video::display::{Display, Opened, Page, Refusal};
use crate::video::palette::small;
use crate::video::route::{Offer, Playfields, RouteTable};
use crate::video::{Adapter, Setup, VideoError, adapter, bios};

pub static PCJR: RouteTable = RouteTable {
    name: "pcjr",
    list: |_, found| list(Adapter::Pcjr, found),
    open,
    scrolling: Playfields::None,
};
pub static TANDY: RouteTable = RouteTable {
    name: "tandy",
    list: |_, found| list(Adapter::Tandy, found),
    open,
    scrolling: Playfields::None,
};

const LONGEST_ROW: usize = 160;

static OFFERS: [Offer; 3] = [
    Offer::indexed(160, 200, PixelFormat::INDEXED4, 0x08),
    Offer::indexed(320, 200, PixelFormat::INDEXED4, 0x09),
    Offer::indexed(640, 200, PixelFormat::INDEXED2, 0x0A),
];

fn list(needed: Adapter, found: &mut dyn FnMut(Offer)) {
    if adapter() == needed {
        OFFERS.iter().copied().for_each(found);
    }
}

fn open(offer: &Offer, _: &Setup) -> Opened {
    let row_bytes = offer.format.row_bytes(offer.mode.width);
    let no_memory = Refusal::Because(VideoError::MemoryTaken(offer.mode));
    let pages =
        (row_bytes == LONGEST_ROW).then(|| VideoPages::claim().ok_or(no_memory)).transpose()?;
    let segment = pages
        .as_ref()
        .filter(|_| model() == Model::Pcjr)
        .map_or(cga::SEGMENT, |pages| pages.segment);
    // JrConfig ignores the call if the mode needs more than the memory that it has set aside.
    bios::set_graphics_mode(offer.number as u8)
        .map_err(|refusal| if pages.is_some() { no_memory } else { refusal })?;
    let store = Interleaved::new(segment, row_bytes as u8, offer.format);
    // In 640x200x2, a pair of bytes holds eight pixels: their low bits, and then their high ones.
    let is_paired = offer.mode.bits == 2;
    // SAFETY: that is where the mode has its pixels, and the display keeps them from DOS.
    let page = unsafe {
        if is_paired {
            Page::over(BitPlanes { planes: Box::new(store), bits: 2 }, offer, segment)
        } else {
            Page::over(store, offer, segment)
        }
    };
    let display = Display {
        is_at_segment: !is_paired,
        _memory: Some(Box::new(pages)),
        ..Display::single(page, small::open)
    };
    Ok((if is_paired { move_through_store } else { move_interleaved }, display))
}
