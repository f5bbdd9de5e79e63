//! The 16-colour modes of the EGA and the VGA: a plane for each bit of a pixel.
//!
//! A buffer that is in bit planes too is simply copied. A packed one is turned into planes on its
//! way.

use alloc::boxed::Box;

use super::bit_planes::BitPlanes;
use crate::graphics::loops::{self, Patch, Pattern, Rows};
use crate::graphics::store::{Layout, Run, Store};
use crate::graphics::{Canvas, PixelFormat};
use crate::sys::FarPtr;
use crate::video::adapter::{self, Ega};
use crate::video::display::{Display, Move2Vid, Opened, Page, Refusal, WIDEST_PAGE, row_bytes};
use crate::video::palette::small;
use crate::video::route::{Offer, Playfields, RouteTable};
use crate::video::{Setup, bios, cpu, moves, vga};

pub static TABLE: RouteTable =
    RouteTable { name: "planar", list, open, scrolling: Playfields::WithPanel };

/// How the buffer is kept. A program links the code for only those ways that it can reach.
#[derive(Debug)]
pub struct BufferKind {
    format: fn() -> PixelFormat,
    move2vid: Move2Vid,
}

impl BufferKind {
    pub const PACKED: Self = Self { format: || PixelFormat::INDEXED4, move2vid: move_packed };
    pub const PLANAR: Self = Self { format: PixelFormat::planar, move2vid: move_planar };

    #[inline(always)]
    fn of(setup: &Setup) -> &'static Self {
        setup.planar_route_buffer.unwrap_or(cpu::PLANAR_ROUTE_BUFFER)
    }
}

/// Bytes of the buffer that are turned at a time: enough for the longest row.
const BAND_BYTES: usize = WIDEST_PAGE as usize / 2;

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

fn list(setup: &Setup, found: &mut dyn FnMut(Offer)) {
    if let Some(Ega { lines, last_byte }) = adapter::ega() {
        let fits = |offer: &Offer| offer.mode.height <= lines && page_bytes(offer) <= last_byte;
        let format = (BufferKind::of(setup).format)();
        OFFERS.iter().copied().filter(fits).for_each(|offer| found(Offer { format, ..offer }));
    }
}

fn open(offer: &Offer, setup: &Setup) -> Opened {
    let card = adapter::ega().ok_or(Refusal::Card)?;
    let pitch = row_bytes(setup.page_size().width, 8)?;
    let page = |offer: &Offer, start: u16| {
        let rows = Rows { start: vga::MEMORY.offset(start.into()), pitch: pitch.into() };
        // SAFETY: the card has the memory for this page.
        unsafe {
            Page::over(BitPlanes { planes: Box::new(PlaneStore(rows)), bits: 4 }, offer, start)
        }
    };
    let display = Display::in_planes(offer, setup, (pitch, card.last_byte), &page, small::open)?;
    bios::set_graphics_mode(offer.number as u8)?;
    Ok((BufferKind::of(setup).move2vid, display))
}

unsafe fn move_planar(buffer: &Canvas, page: &mut Page, patches: &[Patch]) {
    if let Layout::Planar(planes) = buffer.layout() {
        // SAFETY: the page belongs to this mode, and the patches lie on it and on the buffer.
        unsafe { moves::copy_bit_planes(&page.rows_in_planes(), planes, patches) }
    }
}

/// Turns as many rows of a patch as fit a band, and then gives each plane its share of them.
unsafe fn move_packed(buffer: &Canvas, page: &mut Page, patches: &[Patch]) {
    let Layout::Packed(pixels) = buffer.layout() else { return };
    let screen = page.rows_in_planes();
    let mut band = [0; BAND_BYTES];
    for patch in patches {
        let (first, groups) = patch.groups(3);
        for (top, rows) in patch.bands((BAND_BYTES / 4 / groups) as u16) {
            // SAFETY: both have these groups, of four bytes in the buffer and one in each plane.
            unsafe {
                for (row, planes) in (top..top + rows).zip(band.chunks_exact_mut(groups * 4)) {
                    loops::split_bits(planes, pixels.address(first * 4, row), 4);
                }
                let mut from = Rows { start: FarPtr::from_slice(&band), pitch: groups * 4 };
                for plane in 0..4 {
                    vga::MAP_MASK.write(1 << plane);
                    loops::copy_rows(&screen.at(first, top), &from, groups, rows);
                    from.start = from.start.offset(groups as u32);
                }
            }
        }
    }
}

/// What [`BitPlanes`] draws through.
struct PlaneStore(Rows);

impl PlaneStore {
    fn at(&self, run: &Run) -> Rows {
        self.0.at(run.column / 4, run.row)
    }
}

impl Store for PlaneStore {
    unsafe fn fill(&mut self, run: &Run, rows: u16, pattern: &Pattern) {
        for plane in 0..4 {
            vga::MAP_MASK.write(1 << plane);
            let byte = Pattern::of(pattern.after(plane).first_byte().into(), 8);
            // SAFETY: the area lies on the page, and each plane has a quarter of its bytes.
            unsafe { loops::fill_rows(&self.at(run), &byte, run.bytes / 4, rows) }
        }
    }

    unsafe fn read(&self, run: &Run, to: FarPtr) {
        let bytes = run.bytes / 4;
        for plane in 0..4 {
            vga::READ_MAP.write(plane as u8);
            // SAFETY: the run lies on the page, and `to` has room for a quarter from each plane.
            unsafe { loops::copy(to.offset((plane * bytes) as u32), self.at(run).start, bytes) }
        }
    }

    unsafe fn write(&mut self, run: &Run, from: FarPtr) {
        let bytes = run.bytes / 4;
        for plane in 0..4 {
            vga::MAP_MASK.write(1 << plane);
            // SAFETY: the run lies on the page, and `from` holds a quarter for each plane.
            unsafe { loops::copy(self.at(run).start, from.offset((plane * bytes) as u32), bytes) }
        }
    }
}
