//! The pictures, points and colours that the groups share. Allegro was measured on the same ones.

use alloc::vec::Vec;
use core::hint::black_box;

use move2vid::prelude::*;

use crate::cpu;

/// A sequence that is the same on every machine. The field is the seed.
pub struct Random(pub u16);

impl Random {
    pub fn below(&mut self, limit: u16) -> u16 {
        self.0 = self.0.wrapping_mul(25173).wrapping_add(13849);
        ((u32::from(self.0) * u32::from(limit)) >> 16) as u16
    }

    pub fn point(&mut self, width: u16, height: u16) -> Point {
        Point::new(self.below(width).into(), self.below(height).into())
    }
}

/// A point that the optimiser cannot see through.
#[inline(always)]
pub fn at(x: i32, y: i32) -> Point {
    Point::new(black_box(x), black_box(y))
}

pub fn points(count: u16, width: u16, height: u16) -> Vec<Point> {
    let mut random = Random(1);
    (0..count).map(|_| random.point(width, height)).collect()
}

/// Sixteen ramps of sixteen colours.
pub fn palette() -> Palette {
    let (mut random, mut brightest) = (Random(7), [0; 3]);
    Palette::from_fn(|index| {
        if index % 16 == 0 {
            brightest = [0; 3].map(|_| 8 + random.below(53));
        }
        let [r, g, b] = brightest.map(|level| (level * u16::from(index % 16 + 1) / 16) as u8);
        Rgb::from_vga(r, g, b)
    })
}

/// The transparent colour.
pub fn key(format: PixelFormat) -> Color {
    if format.is_indexed() { 0 } else { format.pack(Rgb::new(255, 0, 255)) }
}

/// A detailed picture, with the key wherever `is_opaque` says no.
pub fn picture(
    width: u16,
    height: u16,
    format: PixelFormat,
    is_opaque: &mut dyn FnMut(u16, u16) -> bool,
) -> Result<Surface> {
    let mut surface = Surface::new(width.into(), height.into(), format)?;
    let colors = if format.is_indexed() { format.palette_size() as u16 - 1 } else { 255 };
    let (color_of, key) = (cpu::colors_of(format), key(format));
    for y in 0..height {
        for x in 0..width {
            let index = (1 + (7 * x + 13 * y) % colors) as u8;
            let color = if is_opaque(x, y) { color_of(index) } else { key };
            surface.set_pixel(Point::new(x.into(), y.into()), color);
        }
    }
    Ok(surface)
}

pub fn background(format: PixelFormat) -> Result<Surface> {
    picture(320, 200, format, &mut |_, _| true)
}

pub fn ball(side: u16, format: PixelFormat) -> Result<Surface> {
    let square = |at: u16| (2 * at).abs_diff(side - 1).pow(2);
    picture(side, side, format, &mut |x, y| square(x) + square(y) <= side * side)
}

/// A picture of 32x32, in opaque and clear runs of three pixels on average.
pub fn lace(format: PixelFormat) -> Result<Surface> {
    let (mut random, mut is_opaque) = (Random(3), true);
    picture(32, 32, format, &mut |_, _| {
        is_opaque ^= random.below(3) == 0;
        is_opaque
    })
}

/// A map of 64x64 cells, each of which is one of 200 tiles.
pub fn map() -> Result<TileMap> {
    let (mut map, mut random) = (TileMap::new(64, 64)?, Random(5));
    (0..64 * 64).for_each(|cell| map.set(cell % 64, cell / 64, random.below(200)));
    Ok(map)
}
