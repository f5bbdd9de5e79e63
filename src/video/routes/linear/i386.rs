//! VESA modes whose whole frame buffer is mapped at once.

use alloc::boxed::Box;

use super::rows::move_packed;
use super::vesa;
use crate::graphics::loops::Rows;
use crate::graphics::store::Packed;
use crate::sys::DeviceMemory;
use crate::video::Setup;
use crate::video::display::{Display, Opened, Page, Refusal};
use crate::video::route::{Offer, Playfields, RouteTable};
use crate::video::vbe::{Access, VesaMode};

pub static TABLE: RouteTable = RouteTable {
    name: "linear",
    list: |_, found| vesa::list(Access::Linear, found),
    open,
    scrolling: Playfields::Whole,
};

fn open(offer: &Offer, setup: &Setup) -> Opened {
    let card = vesa::set(offer, setup, Access::Linear)?;
    let VesaMode { pitch, pages, linear_address, .. } = card.mode;
    let bytes = u32::from(pitch) * u32::from(card.page.mode.height) * u32::from(pages);
    let mapping = DeviceMemory::map(linear_address, bytes).ok_or(Refusal::Card)?;
    let rows = Rows { start: mapping.start(), pitch: pitch.into() };
    // SAFETY: the mapping covers every page that the mode has, and the display keeps it.
    let page = |row: u16| unsafe { Page::over(Packed(rows.at(0, row)), &card.page, row) };
    let display = vesa::display(&card, setup, &page);
    Ok((move_packed, Display { _memory: Some(Box::new(mapping)), ..display }))
}
