//! VESA modes whose whole frame buffer is mapped at once.

use alloc::boxed::Box;

use super::vesa;
use crate::graphics::store::Packed;
use crate::sys::DeviceMemory;
use crate::sys::loops::Rows;
use crate::video::Setup;
use crate::video::display::{Display, Opened, Page, Refusal, move_packed};
use crate::video::route::{Driver, Offer};
use crate::video::vbe::Access;

pub static DRIVER: Driver =
    Driver { name: "linear", list: |_, found| vesa::list(Access::Linear, found), open };

const USE_LINEAR_BUFFER: u16 = 0x4000;

fn open(offer: &Offer, setup: &Setup) -> Opened {
    let mode = vesa::describe(offer, Access::Linear)?;
    let bytes =
        (u32::from(mode.pitch) * u32::from(mode.mode.height)) << u32::from(mode.has_two_pages);
    let mapping = DeviceMemory::map(mode.linear_address, bytes).ok_or(Refusal::Card)?;
    let rows = Rows { start: mapping.start(), pitch: mode.pitch.into() };
    // SAFETY: the mapping covers every page that the mode has, and the display keeps it.
    let page = |row: u16| unsafe { Page::over(Packed(rows.at(0, row)), offer, row) };
    let display = vesa::open(offer.number | USE_LINEAR_BUFFER, &mode, setup, &page)?;
    Ok((move_packed, Display { _memory: Some(Box::new(mapping)), ..display }))
}
