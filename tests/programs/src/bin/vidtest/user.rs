//! `user` sets up a screen as a user might have it, and `state` describes it.

use move2vid::prelude::*;
use move2vid::sys::FarPtr;
use move2vid::sys::real::{self, Registers};
use test_programs::video::options::Options;

const HIDDEN_CURSOR: u16 = 0x2000;

fn bios(ax: u16, bx: u16, cx: u16, dx: u16) -> Registers {
    // SAFETY: none of the calls here takes a pointer.
    unsafe { real::interrupt(0x10, &Registers { bx, cx, dx, ..Registers::ax(ax) }) }
}

fn bios_data(offset: u16) -> u8 {
    // SAFETY: the BIOS data area is always readable.
    unsafe { FarPtr::from_real(0x40, offset).read() }
}

/// Before the EGA, the BIOS does not say.
fn last_row() -> u8 {
    bios_data(0x84).max(24)
}

/// `/NUMBER` is the mode, `/SCANS` and `/FONT` the BIOS's codes for scan lines and a font.
pub fn set(options: &Options) -> Result<()> {
    let scan_lines = |code: u16| bios(0x1200 | code, 0x30, 0, 0);
    scan_lines(options.number("SCANS").unwrap_or(2));
    match options.number("NUMBER").unwrap_or(3) {
        number @ 0x100.. => bios(0x4F02, number, 0, 0),
        number => bios(number, 0, 0, 0),
    };
    if let Some(font) = options.number("FONT") {
        bios(0x1100 | font, 0, 0, 0);
    }
    // Tools that set 43 rows do this, so that later programs get 400 lines again.
    if options.has("FORGET") {
        scan_lines(2);
    }
    if !options.has("GRAPHICS") {
        write_text(options.number("PAGE").unwrap_or(0), options.has("BRIGHT"));
    }
    report()
}

fn write_text(page: u16, bright: bool) {
    bios(0x0500 | page, 0, 0, 0);
    bios(0x1003, (!bright).into(), 0, 0);
    let (columns, last_row) = (u16::from(bios_data(0x4A)), u16::from(last_row()));
    for row in 0..=last_row {
        let attribute = (row * 0x13 + 7) & if bright { 0xFF } else { 0x7F };
        bios(0x0200, page << 8, 0, (row << 8) | (row % 8));
        bios(0x0900 | (0x41 + row), page << 8 | attribute, columns - row % 8, 0);
    }
    bios(0x0100, 0, 0x0205, 0);
    bios(0x0200, page << 8, 0, (last_row - 1) << 8 | 17);
}

pub fn report() -> Result<()> {
    let mode = bios(0x0F00, 0, 0, 0);
    let cursor = bios(0x0300, mode.bx, 0, 0);
    println!(
        "mode={} vesa={} columns={} rows={} font={} page={} cursor={} shape={} scans={}",
        mode.ax & 0x7F,
        bios(0x4F03, 0, 0, 0).bx & 0x3FFF,
        mode.ax >> 8,
        last_row() + 1,
        bios_data(0x85),
        mode.bx >> 8,
        cursor.dx,
        cursor.cx,
        bios_data(0x89) & 0x90
    );
    // A blinking cursor would make two screenshots differ.
    bios(0x0100, 0, HIDDEN_CURSOR, 0);
    crate::pause();
    bios(0x0100, 0, cursor.cx, 0);
    Ok(())
}
