//! Seeded pictures that look to a decoder like photographs.

use image::{Rgb, RgbImage};

/// A true-colour picture with soft shapes, grain and a flat patch.
///
/// No two rows, columns or channels are alike, so a region that is shifted, mirrored, repeated or
/// has its planes swapped differs from it, even at five bits a channel.
pub fn photo(width: u32, height: u32, seed: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        Rgb([0, 1, 2].map(|channel| level(x, y, width, height, noise(seed, channel, 0))))
    })
}

/// One channel of such a picture.
pub(crate) fn level(x: u32, y: u32, width: u32, height: u32, seed: u32) -> u8 {
    // The patch gives encoders long runs. Its rows differ and its sides slant, so errors show.
    if y.is_multiple_of(2) && y > height / 2 && (y % 7..width / 3 + y % 5).contains(&x) {
        return noise(seed, u32::MAX, y) as u8;
    }
    let shapes = (3 * smooth(x, y, 97, seed) + smooth(x, y, 23, !seed)) / 4;
    let grain = noise(seed ^ 0x55, x, y) % 24;
    (shapes * 232 / 256 + grain) as u8
}

/// Noise from 0 to 255 that changes over about `scale` pixels.
fn smooth(x: u32, y: u32, scale: u32, seed: u32) -> u32 {
    let corner = |dx, dy| noise(seed, x / scale + dx, y / scale + dy) % 256;
    let mix = |a: u32, b: u32, at: u32| (a * (scale - at % scale) + b * (at % scale)) / scale;
    mix(mix(corner(0, 0), corner(1, 0), x), mix(corner(0, 1), corner(1, 1), x), y)
}

/// 32 random-looking bits that depend only on the arguments.
pub(crate) fn noise(seed: u32, x: u32, y: u32) -> u32 {
    [seed, x, y].into_iter().fold(1, |state: u32, input| {
        let state = (state ^ input).wrapping_mul(0x9E37_79B1);
        let state = (state ^ state >> 15).wrapping_mul(0x2C1B_3C6D);
        state ^ state >> 13
    })
}
