//! The 256 colours that a VGA's BIOS starts with.

use super::small::rgbi;
use crate::graphics::Rgb;

const GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];
/// The five levels of each ring of 24 hues: three saturations at each of three brightnesses.
const RINGS: [[u8; 5]; 9] = [
    [0, 16, 31, 47, 63],
    [31, 39, 47, 55, 63],
    [45, 49, 54, 58, 63],
    [0, 7, 14, 21, 28],
    [14, 17, 21, 24, 28],
    [20, 22, 24, 26, 28],
    [0, 4, 8, 12, 16],
    [8, 10, 12, 14, 16],
    [11, 12, 13, 15, 16],
];

pub fn vga_default(index: u8) -> Rgb {
    match index {
        0..16 => rgbi(index),
        16..32 => {
            let grey = GREYS[usize::from(index - 16)];
            Rgb::from_vga(grey, grey, grey)
        }
        32..248 => {
            // Each channel rises, stays and falls, a third of the ring after the one before.
            let level = |delay: u8| {
                let hue = ((index - 32) % 24 + 24 - delay) % 24;
                RINGS[usize::from((index - 32) / 24)]
                    [usize::from(hue.min(16_u8.saturating_sub(hue)).min(4))]
            };
            Rgb::from_vga(level(0), level(8), level(16))
        }
        248.. => Rgb::BLACK,
    }
}
