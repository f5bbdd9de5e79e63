//! The 16-colour modes of the EGA and the VGA: a plane for each bit of a pixel.
//!
//! The buffer is packed like any other surface, and is turned into planes on its way.

use alloc::boxed::Box;

use super::bit_planes::BitPlanes;
use crate::graphics::store::{Layout, Run, Store};
use crate::graphics::{Canvas, PixelFormat};
use crate::sys::FarPtr;
use crate::sys::loops::{self, Pattern, Rows};
use crate::video::adapter::{self, Ega};
use crate::video::display::{Display, Opened, Page, Refusal};
use crate::video::palette::small;
use crate::video::route::{Driver, Offer};
use crate::video::{Setup, bios, vga};

pub static DRIVER: Driver = Driver { name: "planar", list, open };

/// Bytes of the buffer that are turned at a time. Every mode has a whole number of these.
const BAND_BYTES: usize = 320;

static OFFERS: [Offer; 4] = [
    Offer::indexed(320, 200, PixelFormat::INDEXED4, 0x0D),
    Offer::indexed(640, 200, PixelFormat::INDEXED4, 0x0E),
    Offer::indexed(640, 350, PixelFormat::INDEXED4, 0x10),
    Offer::indexed(640, 480, PixelFormat::INDEXED4, 0x12),
];

/// Bytes of one plane.
fn page_bytes(offer: &Offer) -> u16 {
    offer.mode.width / 8 * offer.mode.height
}

fn list(_: &Setup, found: &mut dyn FnMut(Offer)) {
    if let Some(Ega { lines, last_byte }) = adapter::ega() {
        let fits = |offer: &Offer| offer.mode.height <= lines && page_bytes(offer) <= last_byte;
        OFFERS.iter().copied().filter(fits).for_each(found);
    }
}

fn open(offer: &Offer, setup: &Setup) -> Opened {
    let card = adapter::ega().ok_or(Refusal::Card)?;
    bios::set_graphics_mode(offer.number as u8)?;
    let page = |start: u16| {
        let rows =
            Rows { start: vga::MEMORY.offset(start.into()), pitch: (offer.mode.width / 8).into() };
        // SAFETY: the card has the memory for this page.
        unsafe { Page::over(BitPlanes { planes: Box::new(Planes(rows)), bits: 4 }, offer, start) }
    };
    let second = page_bytes(offer).next_multiple_of(256);
    let flips = setup.flips && page_bytes(offer) <= card.last_byte - second;
    Ok((move_planar, Display::vga(page(0), flips.then(|| page(second)), small::open)))
}

unsafe fn move_planar(buffer: &Canvas, page: &Page) {
    let Layout::Packed(pixels) = buffer.layout() else { return };
    let (width, height) = buffer.size();
    let mut planes = [0; BAND_BYTES];
    for done in (0..width / 8 * height).step_by(BAND_BYTES / 4) {
        let to = vga::MEMORY.offset((page.start + done).into());
        // SAFETY: the buffer has four bytes for each of a plane, and neither has gaps.
        unsafe {
            loops::split_bits(&mut planes, pixels.start.offset(u32::from(done) * 4), 4);
            write_planes(to, FarPtr::from_slice(&planes), BAND_BYTES / 4);
        }
    }
}

/// # Safety
/// `from` must have `bytes` bytes for each plane, and the page must have them at `to`.
unsafe fn write_planes(to: FarPtr, from: FarPtr, bytes: usize) {
    let plane = |index: usize| from.offset((index * bytes) as u32);
    // SAFETY: the caller's promise.
    unsafe { loops::copy_planes(to, &[plane(0), plane(1), plane(2), plane(3)], bytes, bytes) }
}

/// What [`BitPlanes`] draws through.
struct Planes(Rows);

impl Planes {
    fn at(&self, run: &Run) -> Rows {
        self.0.at(run.column / 4, run.row)
    }
}

impl Store for Planes {
    unsafe fn fill(&mut self, run: &Run, rows: u16, pattern: &Pattern) {
        for plane in 0..4 {
            vga::MAP_MASK.write(1 << plane);
            let byte = Pattern::of(pattern.after(plane).first_byte().into(), 8);
            // SAFETY: the caller's promise.
            unsafe { loops::fill_rows(&self.at(run), &byte, run.bytes / 4, rows) }
        }
    }

    unsafe fn read(&self, run: &Run, to: FarPtr) {
        let bytes = run.bytes / 4;
        for plane in 0..4 {
            vga::READ_MAP.write(plane as u8);
            // SAFETY: the caller's promise.
            unsafe { loops::copy(to.offset((plane * bytes) as u32), self.at(run).start, bytes) }
        }
    }

    unsafe fn write(&mut self, run: &Run, from: FarPtr) {
        // SAFETY: the caller's promise.
        unsafe { write_planes(self.at(run).start, from, run.bytes / 4) }
    }
}
