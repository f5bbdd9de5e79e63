//! What the banked and linear routes share: listing modes, and flipping through the BIOS.

use crate::video::display::{Display, Page, Refusal};
use crate::video::palette::dac;
use crate::video::route::Offer;
use crate::video::vbe::{self, Access, Controller, VesaMode};
use crate::video::{Setup, vga};

pub fn list(access: Access, found: &mut dyn FnMut(Offer)) {
    let Some(controller) = Controller::query() else { return };
    for number in controller.mode_numbers() {
        if let Some(VesaMode { mode, format, .. }) = VesaMode::query(&controller, number, access) {
            found(Offer { mode, format, number });
        }
    }
}

/// The rest of what the card says about a mode that `list` gave.
pub fn describe(offer: &Offer, access: Access) -> Result<VesaMode, Refusal> {
    Controller::query()
        .and_then(|controller| VesaMode::query(&controller, offer.number, access))
        .ok_or(Refusal::Card)
}

/// Sets mode `number`, and gives its display. `page` makes the page that starts at a row.
pub fn open(
    number: u16,
    mode: &VesaMode,
    setup: &Setup,
    page: &dyn Fn(u16) -> Page,
) -> Result<Display, Refusal> {
    if !vbe::set_mode(number) {
        return Err(Refusal::Card);
    }
    let mut display = Display::single(page(0), dac::open);
    (display.vga_compatible, display.vbe_palette) = (mode.vga_compatible, mode.vbe_palette);
    display.flip = flip_in_retrace;
    if setup.flips && mode.has_two_pages {
        let mut second = page(mode.mode.height);
        second.canvas.clear(0);
        // Many BIOSes count pages that they cannot show.
        if vbe::set_first_row(second.start) && vbe::set_first_row(0) {
            display.hidden = Some(second);
            if mode.vga_compatible {
                // Some BIOSes wait without being asked, and a second wait would halve the rate.
                let waits = vga::waits_for_retrace(|| _ = vbe::set_first_row(0));
                display.flip = if waits { flip_and_be_held } else { flip_and_wait };
            }
        }
    }
    Ok(display)
}

fn flip_and_be_held(page: &Page) {
    vga::wait_for_picture();
    vbe::set_first_row(page.start);
}

fn flip_and_wait(page: &Page) {
    flip_and_be_held(page);
    vga::wait_for_retrace();
}

/// For cards without the VGA's status port, where only the BIOS knows about retrace.
fn flip_in_retrace(page: &Page) {
    if !vbe::set_first_row_in_retrace(page.start) {
        vbe::set_first_row(page.start);
    }
}
