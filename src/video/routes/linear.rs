//! VESA modes whose whole frame buffer is mapped at once.

use super::vesa;
use crate::sys::DeviceMemory;
use crate::sys::loops::Rows;
use crate::video::Setup;
use crate::video::display::{Display, Move2Vid, Page, move_packed};
use crate::video::route::{Driver, Offer};
use crate::video::vbe::{self, Access};

pub static DRIVER: Driver =
    Driver { name: "linear", list: |_, found| vesa::list(Access::Linear, found), open };

const USE_LINEAR_BUFFER: u16 = 0x4000;

fn open(offer: &Offer, setup: &Setup) -> Option<(Move2Vid, Display)> {
    let mode = vesa::describe(offer, Access::Linear)?;
    let bytes = mode.page_bytes() << u32::from(mode.has_two_pages);
    let mapping = DeviceMemory::map(mode.linear_address, bytes)?;
    if !vbe::set_mode(offer.number | USE_LINEAR_BUFFER) {
        return None;
    }
    let rows = Rows { start: mapping.start(), pitch: mode.pitch };
    // SAFETY: the mapping covers every page that the mode has, and the display keeps it.
    let page = |row: u16| unsafe { Page::packed(rows.at(0, row), offer.mode, offer.format, row) };
    Some((move_packed, vesa::display(&mode, setup, Some(mapping), &page)))
}
