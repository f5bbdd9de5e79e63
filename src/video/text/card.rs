//! What the cards need to be told in a text mode, for `TextScreen` and for 160x100.

use crate::graphics::loops::{self, Pattern, Rows};
use crate::sys::real::bios_byte;
use crate::sys::{Rare, ports, without_interrupts};
use crate::video::moves::cells::TEXT_MEMORY;
use crate::video::user_mode::{self, FONT_HEIGHT, LAST_ROW};
use crate::video::vga::{self, Register};
use crate::video::{Adapter, bios};

const CGA_MODE: u16 = 0x3D8;
const CGA_80_COLUMNS: u8 = 0x01;
const CGA_SHOWN: u8 = 0x08;
const CGA_BLINK: u8 = 0x20;
const PCJR_GATE_ARRAY: u16 = 0x3DA;
const PCJR_MODE_CONTROL_2: u8 = 3;
const PCJR_BLINK: u8 = 0x02;
const GRAPHICS_MODE: Register = Register::graphics(5);
const GRAPHICS_MISC: Register = Register::graphics(6);
/// The place that each glyph has in plane 2, whatever its height.
const GLYPH_BYTES: u32 = 32;

static ALLOWS_SNOW: Rare<bool> = Rare::new(false);

/// Lets 80-column text and the 160x100 mode write to a CGA at full speed. IBM's own card then shows
/// specks of snow while the picture changes, but many of its clones do not.
pub fn allow_snow(is_allowed: bool) {
    ALLOWS_SNOW.set(is_allowed);
}

/// A card in a colour text mode.
#[derive(Clone, Copy, Debug)]
pub struct TextCard {
    pub adapter: Adapter,
    pub columns: u8,
}

impl TextCard {
    /// Sets the BIOS's mode, with the cursor hidden and with bright backgrounds. A VGA takes `lines`
    /// from [`user_mode`]. Gives `false` if the card turns out to lack the mode.
    pub fn set_mode(self, lines: u16, has_small_font: bool) -> bool {
        let asked = user_mode::asked_lines();
        bios::call(lines, 0x30, 0, 0);
        let is_set = bios::set_graphics_mode(if self.columns == 40 { 1 } else { 3 }).is_ok();
        bios::call(asked, 0x30, 0, 0);
        if has_small_font {
            bios::call(0x1112, 0, 0, 0);
        }
        bios::call(0x0100, 0, 0x2000, 0);
        self.set_blinking(false);
        is_set
    }

    pub fn has_font_memory(self) -> bool {
        matches!(self.adapter, Adapter::Ega | Adapter::Vga)
    }

    pub fn rows(self) -> u8 {
        if self.has_font_memory() { bios_byte(LAST_ROW).wrapping_add(1) } else { 25 }
    }

    /// The lines of a cell. An MCGA doubles its 8.
    pub fn glyph_height(self) -> u8 {
        if self.has_font_memory() { bios_byte(FONT_HEIGHT).clamp(8, GLYPH_BYTES as u8) } else { 8 }
    }

    #[inline]
    pub fn avoids_snow(self) -> bool {
        self.adapter == Adapter::Cga && self.columns == 80 && !ALLOWS_SNOW.get()
    }

    /// Chooses what the top bit of an attribute does. The BIOS can do that only from the EGA on.
    pub fn set_blinking(self, blinks: bool) {
        match self.adapter {
            Adapter::Cga | Adapter::Tandy | Adapter::Mcga => {
                self.write_cga_mode(CGA_SHOWN | if blinks { CGA_BLINK } else { 0 })
            }
            // SAFETY: the register changes only the picture. Reading the status makes the next write
            // an index.
            Adapter::Pcjr => without_interrupts(|| unsafe {
                vga::status();
                ports::write(PCJR_GATE_ARRAY, PCJR_MODE_CONTROL_2);
                ports::write(PCJR_GATE_ARRAY, if blinks { PCJR_BLINK } else { 0 });
            }),
            _ => drop(bios::call(0x1003, blinks.into(), 0, 0)),
        }
    }

    fn write_cga_mode(self, bits: u8) {
        let width = if self.columns == 80 { CGA_80_COLUMNS } else { 0 };
        // SAFETY: the register changes only the picture, and the caller owns the display.
        unsafe { ports::write(CGA_MODE, width | bits) }
    }

    /// Sets the first 100 rows of 80 cells to `cell`. A CGA's picture is off meanwhile.
    pub fn fill_memory(self, cell: u16) {
        if self.adapter == Adapter::Cga {
            self.write_cga_mode(0);
        }
        let rows = Rows { start: TEXT_MEMORY, pitch: 160 };
        // SAFETY: every colour card has 16 KB there.
        unsafe { loops::fill_rows(&rows, &Pattern::of(cell.into(), 16), rows.pitch, 100) };
        self.set_blinking(false);
    }

    /// Gives each of `codes` the glyph whose rows are `bits(code, row)`. It takes an EGA or VGA. The
    /// BIOS's own call would set the mode's registers again.
    pub fn load_glyphs(self, codes: &mut dyn Iterator<Item = u8>, bits: &dyn Fn(u8, u8) -> u8) {
        let map = |[planes, memory_mode, graphics_mode, window]: [u8; 4]| {
            vga::MAP_MASK.write(planes);
            vga::MEMORY_MODE.write(memory_mode);
            GRAPHICS_MODE.write(graphics_mode);
            GRAPHICS_MISC.write(window);
        };
        let height = self.glyph_height();
        for code in codes {
            let mut rows = [0; GLYPH_BYTES as usize];
            rows.iter_mut().zip(0..height).for_each(|(byte, row)| *byte = bits(code, row));
            // Plane 2 alone shows at A000h, and then the two planes of text at B800h again.
            map([0x04, 0x07, 0x00, 0x04]);
            // SAFETY: the plane has a place for each of 256 glyphs.
            unsafe { vga::MEMORY.offset(u32::from(code) * GLYPH_BYTES).write(rows) };
            map([0x03, 0x03, 0x10, 0x0E]);
        }
    }

    /// Takes a VGA's cells from 9 pixels to 8, with the slower clock that keeps the lines as long.
    pub fn drop_ninth_column(self) {
        const MODE_CONTROL: u8 = 0x10;
        const REPEATS_EIGHTH_COLUMN: u8 = 0x04;
        const PANNING: u8 = 0x13;
        const FAST_CLOCK: u8 = 0x0C;
        // SAFETY: reading the miscellaneous output register changes nothing.
        let misc = unsafe { ports::read(0x3CC) };
        without_interrupts(|| {
            vga::RESET.write(1);
            vga::write_misc_output(misc & !FAST_CLOCK);
            vga::CLOCKING_MODE.write(if self.columns == 40 { 0x09 } else { 0x01 });
            vga::RESET.write(3);
            let mode = vga::read_attribute(MODE_CONTROL);
            vga::write_attribute(MODE_CONTROL, mode & !REPEATS_EIGHTH_COLUMN);
            vga::write_attribute(PANNING, 0);
        });
    }
}
