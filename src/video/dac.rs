//! The DAC, which turns palette indices into colours.

use alloc::boxed::Box;
use core::ops::Range;

use super::display::Display;
use super::{Setup, vbe};
use crate::graphics::{Palette, PixelFormat, Rgb};
use crate::sys::real::{self, Registers};
use crate::sys::stub::Transfer;
use crate::sys::{Global, ports};

const READ_INDEX: u16 = 0x3C7;
const WRITE_INDEX: u16 = 0x3C8;
const DATA: u16 = 0x3C9;
const BIOS_WRITE: u16 = 0x1012;
const BIOS_READ: u16 = 0x1017;

/// How many bits of each channel the palette shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DacWidth {
    /// 64 levels, as on every VGA.
    #[default]
    Six,
    /// 256 levels, on VESA cards that can.
    Eight,
}

/// How the palette is read and written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PaletteAccess {
    /// Through the DAC's ports, which is fastest. A card that has none gets the BIOS instead.
    #[default]
    Ports,
    /// Through the video BIOS.
    Bios,
}

/// The palette of one mode.
pub struct Dac {
    /// What the program has set or queued.
    pub palette: Box<Palette>,
    /// Entries that the hardware has yet to get.
    queued: Range<usize>,
    pub width: DacWidth,
    /// `None` in direct-colour modes, where the DAC is not a palette.
    pub access: Option<PaletteAccess>,
    vbe_palette: bool,
}

/// Some BIOSes leave the DAC wide when a VGA mode is set, which darkens the text screen.
static WIDENED: Global<bool> = Global::new(false);

/// Takes the DAC back to 6 bits, if it was ever asked for 8.
pub fn narrow() {
    if WIDENED.replace(false) {
        vbe::set_dac_bits(6);
    }
}

impl Dac {
    pub fn open(setup: &Setup, format: PixelFormat, display: &Display) -> Self {
        let access =
            if display.vga_compatible { setup.palette_access } else { PaletteAccess::Bios };
        let mut dac = Self {
            palette: Box::default(),
            queued: 0..0,
            width: DacWidth::Six,
            access: format.is_indexed().then_some(access),
            vbe_palette: display.vbe_palette,
        };
        if format.is_indexed() {
            let mut initial = Palette::BLACK;
            dac.read(0, &mut initial);
            if setup.dac_width == DacWidth::Eight {
                dac.widen(display.vga_compatible);
                // The BIOS's 6-bit colours would now be a quarter as bright.
                dac.queue(0, &initial);
                dac.write_queued_after(&|| display.wait(0));
            }
            *dac.palette = initial;
        }
        dac
    }

    fn widen(&mut self, has_ports: bool) {
        WIDENED.set(true);
        vbe::set_dac_bits(8);
        // BIOSes are known both to switch without saying so and to say so without switching.
        let reported = vbe::dac_bits();
        let is_wide =
            if has_ports { reported != Some(6) && holds_eight_bits() } else { reported == Some(8) };
        if is_wide {
            self.width = DacWidth::Eight;
        } else {
            narrow();
        }
    }

    /// Notes `colors` for the entries from `first` on. Those past entry 255 are dropped.
    pub fn queue(&mut self, first: u8, colors: &[Rgb]) {
        let entries = self.note(first, colors);
        if self.queued.is_empty() {
            self.queued = entries;
        } else if !entries.is_empty() {
            self.queued = self.queued.start.min(entries.start)..self.queued.end.max(entries.end);
        }
    }

    /// Like `queue`, but writes just these entries, once `wait` returns.
    pub fn write_after(&mut self, first: u8, colors: &[Rgb], wait: &dyn Fn()) {
        let entries = self.note(first, colors);
        if !entries.is_empty() {
            self.write_entries_after(entries, wait);
        }
    }

    /// Calls `wait`, and then writes what is queued.
    #[inline]
    pub fn write_queued_after(&mut self, wait: &dyn Fn()) {
        match core::mem::take(&mut self.queued) {
            entries if entries.is_empty() => wait(),
            entries => self.write_entries_after(entries, wait),
        }
    }

    /// Gives the entries that the hardware needs.
    fn note(&mut self, first: u8, colors: &[Rgb]) -> Range<usize> {
        let first = usize::from(first);
        self.palette[first..].iter_mut().zip(colors).for_each(|(entry, color)| *entry = *color);
        if self.access.is_some() { first..(first + colors.len()).min(256) } else { 0..0 }
    }

    /// All the arithmetic comes before the wait, because retrace is short.
    fn write_entries_after(&self, entries: Range<usize>, wait: &dyn Fn()) {
        let first = entries.start as u8;
        let mut levels = [[0; 3]; 256];
        let levels = &mut levels[entries.clone()];
        for (level, color) in levels.iter_mut().zip(&self.palette[entries]) {
            *level = match self.width {
                DacWidth::Six => color.to_vga(),
                DacWidth::Eight => [color.r, color.g, color.b],
            };
        }
        wait();
        if self.access == Some(PaletteAccess::Ports) {
            write_ports(first, levels);
        } else if !(self.vbe_palette && vbe::write_palette(first, levels)) {
            Transfer::get().put(levels.as_flattened());
            call_bios(BIOS_WRITE, first, levels.len());
        }
    }

    /// Reads the entries from `first` on, as far as entry 255.
    pub fn read(&self, first: u8, colors: &mut [Rgb]) {
        let noted = &self.palette[first.into()..];
        let mut levels = [[0; 3]; 256];
        let levels = &mut levels[..colors.len().min(noted.len())];
        match self.access {
            _ if levels.is_empty() => {}
            None => return colors.iter_mut().zip(noted).for_each(|(color, entry)| *color = *entry),
            Some(PaletteAccess::Ports) => read_ports(first, levels),
            Some(PaletteAccess::Bios) if self.vbe_palette && vbe::read_palette(first, levels) => {}
            Some(PaletteAccess::Bios) => {
                call_bios(BIOS_READ, first, levels.len());
                Transfer::get().take(levels.as_flattened_mut());
            }
        }
        for (color, &mut [r, g, b]) in colors.iter_mut().zip(levels) {
            *color = match self.width {
                DacWidth::Six => Rgb::from_vga(r, g, b),
                DacWidth::Eight => Rgb::new(r, g, b),
            };
        }
    }
}

fn write_ports(first: u8, levels: &[[u8; 3]]) {
    // SAFETY: the DAC changes only colours, and the caller owns the display.
    unsafe {
        ports::write(WRITE_INDEX, first);
        ports::write_each(DATA, levels.as_flattened());
    }
}

fn read_ports(first: u8, levels: &mut [[u8; 3]]) {
    // SAFETY: as for `write_ports`.
    unsafe {
        ports::write(READ_INDEX, first);
        levels.as_flattened_mut().fill_with(|| ports::read(DATA));
    }
}

/// Tries the top two bits in the last entry, which a cleared screen does not show.
fn holds_eight_bits() -> bool {
    let (written, mut read) = ([[0x95, 0x6A, 0xC3]], [[0; 3]]);
    write_ports(255, &written);
    read_ports(255, &mut read);
    read == written
}

fn call_bios(function: u16, first: u8, count: usize) {
    let table = Transfer::get().address;
    let (bx, cx, es, dx) = (first.into(), count as u16, table.segment, table.offset);
    // SAFETY: the BIOS touches at most 768 bytes of the transfer buffer.
    unsafe { real::interrupt(0x10, &Registers { bx, cx, es, dx, ..Registers::ax(function) }) };
}
