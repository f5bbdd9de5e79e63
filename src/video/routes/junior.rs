//! The modes that the PCjr added, and the Tandy 1000 copied.
//!
//! Both show main memory, of which the BIOS sets 16 KB aside. A Tandy has all 32 KB of the larger
//! modes at B800h. A PCjr has only half there, so its frames go straight to main memory.

use alloc::boxed::Box;

use super::bit_planes::BitPlanes;
use super::cga;
use super::interleaved::{Interleaved, move_interleaved};
use crate::graphics::store::{Layout, Run};
use crate::graphics::{Canvas, PixelFormat};
use crate::sys::model::{Model, VideoPages, model};
use crate::sys::{FarPtr, loops};
use crate::video::display::{Display, Opened, Page, Refusal};
use crate::video::palette::small;
use crate::video::route::{Driver, Offer};
use crate::video::{Adapter, Setup, adapter, bios};

pub static PCJR: Driver =
    Driver { name: "pcjr", list: |_, found| list(Adapter::Pcjr, found), open };
pub static TANDY: Driver =
    Driver { name: "tandy", list: |_, found| list(Adapter::Tandy, found), open };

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
    let pages = (row_bytes == LONGEST_ROW)
        .then(|| VideoPages::claim().ok_or(Refusal::MemoryTaken))
        .transpose()?;
    let segment = pages
        .as_ref()
        .filter(|_| model() == Model::Pcjr)
        .map_or(cga::SEGMENT, |pages| pages.segment);
    bios::set_graphics_mode(offer.number as u8)?;
    let store = Interleaved::new(FarPtr::from_real(segment, 0), row_bytes);
    let is_paired = offer.mode.bits == 2;
    // SAFETY: that is where the mode has its pixels, and the display keeps them from DOS.
    let page = unsafe {
        if is_paired {
            Page::over(BitPlanes { planes: Box::new(store), bits: 2 }, offer, segment)
        } else {
            Page::over(store, offer, segment)
        }
    };
    let display = Display { _memory: Some(Box::new(pages)), ..Display::single(page, small::open) };
    Ok((if is_paired { move_paired } else { move_interleaved }, display))
}

/// In 640x200x2, a pair of bytes holds eight pixels: their low bits, and then their high ones.
unsafe fn move_paired(buffer: &Canvas, page: &Page) {
    let Layout::Packed(pixels) = buffer.layout() else { return };
    let screen = Interleaved::new(FarPtr::from_real(page.start, 0), LONGEST_ROW);
    let mut pairs = [0; LONGEST_ROW];
    for row in 0..200 {
        let to = screen.at(&Run { column: 0, row, bytes: LONGEST_ROW }).start;
        // SAFETY: the buffer and the screen both have this row, of that length.
        unsafe {
            loops::split_bits(&mut pairs, pixels.address(0, row), 2);
            loops::copy(to, FarPtr::from_slice(&pairs), LONGEST_ROW);
        }
    }
}
