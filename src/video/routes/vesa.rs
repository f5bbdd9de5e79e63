//! What the banked and linear routes share: listing modes, and flipping through the BIOS.

use crate::video::display::{Display, Page, Refusal};
use crate::video::palette::dac;
use crate::video::route::Offer;
use crate::video::vbe::{self, Access, Controller, VesaMode};
use crate::video::{Setup, refresh, vga};

pub fn list(access: Access, found: &mut dyn FnMut(Offer)) {
    let Some(controller) = Controller::query() else { return };
    for number in controller.mode_numbers() {
        if let Some(VesaMode { mode, format, .. }) = VesaMode::query(&controller, number, access) {
            found(Offer { mode, format, number });
        }
    }
}

/// A mode that has been set.
pub struct VesaCard {
    /// With the pitch that it has now, and the pages that are wanted and fit.
    pub mode: VesaMode,
    /// The size and format of a page.
    pub page: Offer,
}

/// Sets a mode that `list` gave.
pub fn set(offer: &Offer, setup: &Setup, access: Access) -> Result<VesaCard, Refusal> {
    const USE_LINEAR_BUFFER: u16 = 0x4000;
    let flags = if access == Access::Linear { USE_LINEAR_BUFFER } else { 0 };
    let mut mode = Controller::query()
        .and_then(|controller| VesaMode::query(&controller, offer.number, access))
        .filter(|_| vbe::set_mode(offer.number | flags))
        .ok_or(Refusal::Card)?;
    let size = setup.page_size();
    if size.width > mode.mode.width {
        let is_enough = |pitch: &u16| usize::from(*pitch) >= offer.format.bytes_in(size.width);
        mode.pitch = vbe::set_row_length(size.width).filter(is_enough).ok_or(Refusal::NO_ROOM)?;
    }
    let rows = u16::try_from(mode.memory / u32::from(mode.pitch)).unwrap_or(u16::MAX);
    mode.pages = (rows / size.height).min(mode.pages.min(setup.pages).into()) as u8;
    if mode.pages == 0 {
        return Err(Refusal::NO_ROOM);
    }
    Ok(VesaCard { mode, page: Offer { mode: size, ..*offer } })
}

/// `page` makes the page that starts at a row.
pub fn display(card: &VesaCard, setup: &Setup, page: &dyn Fn(u16) -> Page) -> Display {
    let VesaMode { vga_compatible, vbe_palette, pages, .. } = card.mode;
    let mut display = Display::single(page(0), dac::open);
    (display.vga_compatible, display.vbe_palette) = (vga_compatible, vbe_palette);
    for (hidden, number) in display.hidden.iter_mut().zip(1..pages) {
        let mut page = page(card.page.mode.height * u16::from(number));
        page.canvas.clear(0);
        // Many BIOSes count pages that they cannot show.
        if !(vbe::set_start(0, page.start) && vbe::set_start(0, 0)) {
            break;
        }
        *hidden = Some(page);
    }
    let shows_retrace =
        || if vga_compatible { !vga::feigns_retrace() } else { vga::shows_retrace() };
    let flips = display.hidden[0].is_some() || setup.scrolls();
    if !vga_compatible && refresh::is_awaited_by(|| _ = vbe::set_start_in_retrace(0, 0)) {
        (display.aim, display.aim_waits) = (aim_in_retrace, true);
    } else if !shows_retrace() {
        (display.aim, display.timer) = (aim_at_once, Some(refresh::by_timer(card.mode.mode)));
    } else if flips {
        // Some BIOSes wait without being asked, and a second wait would halve the rate.
        display.aim_waits = vga::waits_for_retrace(|| _ = vbe::set_start(0, 0));
        display.aim = aim_in_picture;
    }
    display
}

fn aim_at_once(page: &Page, (x, y): (u16, u16)) {
    vbe::set_start(x, page.start + y);
}

fn aim_in_picture(page: &Page, origin: (u16, u16)) {
    vga::wait_for_picture();
    aim_at_once(page, origin);
}

/// For cards without the VGA's status port, where only the BIOS knows about retrace.
fn aim_in_retrace(page: &Page, (x, y): (u16, u16)) {
    if !vbe::set_start_in_retrace(x, page.start + y) {
        aim_at_once(page, (x, y));
    }
}
