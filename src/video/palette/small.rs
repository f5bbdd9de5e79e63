//! The palettes of the modes with 2, 4 or 16 colours.
//!
//! Only a VGA can show any colour there. The other cards have a fixed set, from which each entry
//! gets the nearest. A CGA does not even let its entries be chosen one by one.

use alloc::boxed::Box;
use core::ops::Range;

use super::{Colors, Hardware, dac};
use crate::graphics::{Palette, PixelFormat, Rgb};
use crate::sys::{ports, without_interrupts};
use crate::video::display::Display;
use crate::video::{Adapter, Mode, Setup, adapter, vga};

const CGA_MODE: u16 = 0x3D8;
const CGA_COLOR_SELECT: u16 = 0x3D9;
const CGA_320_BY_200: u8 = 0x2A;
/// On an RGB monitor, this bit turns magenta into red.
const CGA_NO_COLOR_BURST: u8 = 0x04;
const BRIGHT: u8 = 8;

/// The CGA's choices for entries 1 to 3, before brightening.
const CGA_SETS: [[u8; 3]; 3] = [[3, 5, 7], [2, 4, 6], [3, 4, 7]];

const JUNIOR_INDEX: u16 = 0x3DA;
const TANDY_DATA: u16 = 0x3DE;
const JUNIOR_PALETTE: u8 = 0x10;

/// A number for each entry.
type Codes = [u8; 16];

#[derive(Clone, Copy, PartialEq, Eq)]
enum PaletteChip {
    /// The CGA's register in 640x200: black, and any of the 16 colours.
    SelectOfTwo,
    /// A CGA in 320x200, where the background is any of the 16 colours and the rest one of six sets.
    SelectOfFour,
    /// A PCjr's registers: any of the 16.
    Pcjr,
    /// A Tandy's, which differ only in their port.
    Tandy,
    /// An EGA at 200 lines: the same, with brightness in bit 4.
    Ega16,
    /// An EGA at 350 lines: two bits for each channel.
    Ega64,
    Vga,
}

/// The palette of such a mode that has just been set: the CGA's usual colours.
pub fn open(setup: &Setup, format: PixelFormat, _: &Display) -> Colors {
    let Mode { width, height, .. } = setup.mode;
    let chip = match (adapter(), format.bits()) {
        (Adapter::Vga, _) => PaletteChip::Vga,
        (Adapter::Ega, _) if height > 200 => PaletteChip::Ega64,
        (Adapter::Ega, _) => PaletteChip::Ega16,
        (Adapter::Pcjr, _) => PaletteChip::Pcjr,
        (_, 4) => PaletteChip::Tandy,
        (_, 1) => PaletteChip::SelectOfTwo,
        _ if width > 320 => PaletteChip::Tandy,
        _ => PaletteChip::SelectOfFour,
    };
    if chip == PaletteChip::Vga {
        chip.write_registers(&core::array::from_fn(|index| index as u8), 0..16);
    }
    let mut colors = Colors::new(format);
    colors.hardware = Some(Box::new(chip));
    let size = colors.size;
    for (entry, index) in colors.palette.iter_mut().zip(0..size as u8) {
        // With fewer than 16, the last ones are bright cyan, magenta and white.
        *entry = rgbi(if size == 16 || index == 0 { index } else { 17 - 2 * (size as u8 - index) });
    }
    chip.write_after(&colors.palette, 0..size, &|| ());
    colors
}

impl Hardware for PaletteChip {
    fn write_after(&self, palette: &Palette, entries: Range<usize>, wait: &dyn Fn()) {
        let codes = self.codes(&palette[..entries.end.clamp(4, 16)]);
        let mut levels = [[0; 3]; 16];
        if *self == Self::Vga {
            levels
                .iter_mut()
                .zip(palette.iter())
                .for_each(|(level, color)| *level = color.to_vga());
        }
        wait();
        let [background, first, second, ..] = codes;
        // SAFETY: these ports change only colours, and the caller owns the display.
        unsafe {
            match self {
                Self::SelectOfTwo => ports::write(CGA_COLOR_SELECT, first),
                Self::SelectOfFour => {
                    let has_red = (first ^ second) & 1 != 0;
                    ports::write(
                        CGA_MODE,
                        CGA_320_BY_200 | if has_red { CGA_NO_COLOR_BURST } else { 0 },
                    );
                    ports::write(
                        CGA_COLOR_SELECT,
                        (first & 1) << 5 | (first & BRIGHT) << 1 | background,
                    );
                }
                Self::Vga => {
                    dac::write_ports(entries.start as u8, levels.get(entries).unwrap_or_default())
                }
                _ => self.write_registers(&codes, entries),
            }
        }
    }

    fn round(&self, colors: &mut [Rgb]) {
        if *self == Self::Vga {
            return dac::round_to_six_bits(colors);
        }
        let codes = self.codes(colors);
        for (color, code) in colors.iter_mut().zip(codes) {
            *color = if *self == Self::Ega64 { two_bits_each(code) } else { rgbi(code) };
        }
    }
}

impl PaletteChip {
    /// Writes palette registers through their ports. The BIOS's call would first wait for a retrace
    /// of its own, at least on a PCjr.
    fn write_registers(self, codes: &Codes, entries: Range<usize>) {
        // The picture is off until the last index is written.
        let (index_port, data_port, first, last) = match self {
            Self::Pcjr => (JUNIOR_INDEX, JUNIOR_INDEX, JUNIOR_PALETTE, 0),
            Self::Tandy => (JUNIOR_INDEX, TANDY_DATA, JUNIOR_PALETTE, 0),
            _ => (vga::ATTRIBUTES, vga::ATTRIBUTES, 0, vga::ATTRIBUTES_SHOWN),
        };
        // SAFETY: these registers change only colours, and the caller owns the display.
        without_interrupts(|| unsafe {
            // Reading the status makes the next write an index.
            vga::status();
            for entry in entries {
                let code = codes[entry % 16];
                ports::write(index_port, first + entry as u8);
                ports::write(
                    data_port,
                    if self == Self::Ega16 { code + (code & BRIGHT) } else { code },
                );
            }
            ports::write(index_port, last);
        });
    }

    /// The best that the chip can do for up to 16 `colors`.
    fn codes(self, colors: &[Rgb]) -> Codes {
        let mut codes = [0; 16];
        let used = match self {
            Self::SelectOfTwo => 2,
            Self::SelectOfFour => 1,
            Self::Vga => 0,
            _ => 16,
        };
        for (code, &color) in codes.iter_mut().zip(colors).take(used) {
            *code = match self {
                Self::Ega64 => [color.r, color.g, color.b].into_iter().fold(0, |code, channel| {
                    let level =
                        u8::from(channel > 42) + u8::from(channel > 127) + u8::from(channel > 212);
                    code << 1 | (level & 1) << 3 | level >> 1
                }),
                _ => nearest_rgbi(color),
            };
        }
        if self == Self::SelectOfTwo {
            codes[0] = 0;
        } else if self == Self::SelectOfFour {
            let set = |choice: u8| {
                CGA_SETS[usize::from(choice / 2 % 3)].map(|code| code | (!choice & 1) << 3)
            };
            let error = |choice| {
                colors
                    .iter()
                    .skip(1)
                    .zip(set(choice))
                    .map(|(color, code)| distance(*color, code))
                    .sum()
            };
            codes[1..4].copy_from_slice(&set(best(6, &error)));
        }
        codes
    }
}

/// The one of the CGA's 16 colours with the least [`distance`], found quickly enough for an 8088 to
/// fade in.
#[inline(never)]
fn nearest_rgbi(color: Rgb) -> u8 {
    // A channel that shows level `21 * n` for `c` adds `n * (21 * n - 2 * c)` to the distance, apart
    // from terms that are the same for every colour. Dark colours have n = 0 or 2, bright 1 or 3.
    let levels = color.to_vga();
    let (mut code, mut cost, mut bright, mut bright_cost, mut sum) = (0, 0, 1, 63, 0);
    for level in &levels {
        let twice = 2 * i16::from(*level);
        (code, bright, sum) = (code * 2, bright * 2, sum + twice);
        if twice > 42 {
            (code, cost) = (code + 1, cost + 84 - 2 * twice);
        }
        if twice > 84 {
            (bright, bright_cost) = (bright + 1, bright_cost + 168 - 2 * twice);
        }
    }
    let (red, green) = (i16::from(levels[0]), i16::from(levels[1]));
    // There is no dark yellow, so green, brown and grey share its colours.
    if code == 6 {
        (code, cost) = (2, 84 - 4 * green);
    }
    let mut consider = |other, other_cost| {
        if other_cost < cost {
            (code, cost) = (other, other_cost);
        }
    };
    consider(6, 105 - 4 * red - 2 * green);
    consider(7, 252 - 2 * sum);
    consider(bright, bright_cost - sum);
    code
}

/// The first of `0..choices` with the least `error`.
fn best(choices: u8, error: &dyn Fn(u8) -> u16) -> u8 {
    let mut found = (0, u16::MAX);
    for choice in 0..choices {
        let error = error(choice);
        if error < found.1 {
            found = (choice, error);
        }
    }
    found.0
}

/// At 6 bits a channel, so that three of them fit a word.
fn distance(color: Rgb, code: u8) -> u16 {
    #[inline(never)]
    fn square(wanted: u8, shown: u8) -> u16 {
        u16::from((wanted / 4).abs_diff(shown / 4)).pow(2)
    }
    let shown = rgbi(code);
    square(color.r, shown.r) + square(color.g, shown.g) + square(color.b, shown.b)
}

/// One of the CGA's 16 colours. Its monitor makes dark yellow brown.
pub fn rgbi(code: u8) -> Rgb {
    two_bits_each(if code == 6 { 0o24 } else { code & 7 | ((code & BRIGHT) * 7) })
}

/// One of the EGA's 64: the low bits of red, green and blue, and below them the high ones.
fn two_bits_each(code: u8) -> Rgb {
    let level = |bit: u8| (code >> bit & 1) * 0xAA + (code >> 3 >> bit & 1) * 0x55;
    Rgb::new(level(2), level(1), level(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded<const N: usize>(chip: PaletteChip, colors: [u32; N]) -> [u32; N] {
        let mut colors = colors.map(|color| PixelFormat::XRGB8888.unpack(color));
        chip.round(&mut colors);
        colors.map(|color| PixelFormat::XRGB8888.pack(color))
    }

    #[test]
    fn colors_that_a_chip_has_are_kept() {
        let cga = [
            0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA, 0xAA5500, 0xAAAAAA,
            0x555555, 0x5555FF, 0x55FF55, 0x55FFFF, 0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF,
        ];
        assert_eq!(
            PaletteChip::Pcjr.codes(&cga.map(|color| PixelFormat::XRGB8888.unpack(color)))[..16],
            *(0..16).collect::<std::vec::Vec<u8>>()
        );
        for set in [
            [1, 2, 4, 6],
            [0, 10, 12, 14],
            [7, 3, 5, 7],
            [0, 11, 13, 15],
            [9, 3, 4, 7],
            [0, 11, 12, 15],
        ] {
            let set = set.map(|index| cga[index]);
            assert_eq!(rounded(PaletteChip::SelectOfFour, set), set);
        }
        assert_eq!(
            rounded(PaletteChip::Ega64, [0x0055AA, 0xFF0055, 0xAAAA00]),
            [0x0055AA, 0xFF0055, 0xAAAA00]
        );
    }

    #[test]
    fn the_shortcut_to_the_nearest_of_the_16_finds_one_as_near_as_a_search() {
        for levels in 0..1 << 18 {
            let [r, g, b] = [12, 6, 0].map(|shift| (levels >> shift & 63) as u8);
            let color = Rgb::from_vga(r, g, b);
            let least = (0..16).map(|code| distance(color, code)).min();
            assert_eq!(Some(distance(color, nearest_rgbi(color))), least, "{color:?}");
        }
    }

    #[test]
    fn colors_that_a_chip_lacks_become_its_nearest() {
        assert_eq!(rounded(PaletteChip::SelectOfTwo, [0xFFFFFF, 0x40F060]), [0x000000, 0x55FF55]);
        assert_eq!(
            rounded(PaletteChip::SelectOfFour, [0x000080, 0x00FF00, 0xFF4040, 0xFFFF80]),
            [0x0000AA, 0x55FF55, 0xFF5555, 0xFFFF55]
        );
        assert_eq!(rounded(PaletteChip::Ega64, [0x2A2BD4, 0x7F80D5]), [0x0055AA, 0x55AAFF]);
    }
}
