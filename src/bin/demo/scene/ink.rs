//! Turning shades into the pixels of any format, as smoothly as it allows.

use alloc::vec::Vec;

use move2vid::prelude::*;

use crate::colors::{LAND_COUNT, RAMP_COUNT, mix};

/// A place on the palette's ramp, in 64ths of an entry.
pub type Shade = i16;

const DARKEST: i32 = LAND_COUNT as i32 * 64;
const BRIGHTEST: Shade = (RAMP_COUNT as Shade - 1) * 64;

const DITHER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// The sky, from darkest at 0 to the sun at 4096.
pub fn sky(heat: i32) -> Shade {
    (DARKEST + heat.max(0)) as Shade
}

/// The land, from darkest at 0 to lost in haze at 2048.
pub fn land(haze: i32) -> Shade {
    (DARKEST - haze.clamp(0, DARKEST)) as Shade
}

/// One ramp of the palette, in one pixel format.
pub struct Ink {
    /// For each quarter of an entry, four pixels whose mean is its colour.
    pixels: Vec<[Color; 4]>,
    /// Dithering adds sixteen steps of this to the shade.
    grain: u8,
    bytes: usize,
    row: Vec<u8>,
}

impl Ink {
    pub fn new(palette: &Palette, first: u8, format: PixelFormat) -> Self {
        let ramp = &palette[first.into()..][..RAMP_COUNT.into()];
        let [red, green, blue] = format.channels().map(|channel| 64u8 >> channel.bits.min(7));
        let pixels = |quarter: usize| {
            let entry = quarter / 4;
            if format.is_indexed() {
                return [Color::from(first) + entry as Color; 4];
            }
            let next = ramp[(entry + 1).min(ramp.len() - 1)];
            let Rgb { r, g, b } = mix(ramp[entry], next, quarter as i32 % 4 * 64);
            core::array::from_fn(|bias| {
                let raise = |level: u8, step: u8| level.saturating_add(step * bias as u8);
                format.pack(Rgb::new(raise(r, red), raise(g, green), raise(b, blue)))
            })
        };
        Self {
            pixels: (0..ramp.len() * 4).map(pixels).collect(),
            grain: if format.is_indexed() { 4 } else { 1 },
            bytes: format.bytes_per_pixel().into(),
            row: Vec::new(),
        }
    }

    /// The nearest single pixel.
    pub fn solid(&self, shade: Shade) -> Color {
        self.pixels[shade.clamp(0, BRIGHTEST) as usize / 16][2]
    }

    /// Paints row `y` of `canvas`, dithered.
    pub fn paint(&mut self, canvas: &mut Canvas, y: i32, shades: &[Shade]) {
        let (bytes, length) = (self.bytes, shades.len() * self.bytes);
        // Each pixel is stored as four bytes, and the next one overwrites what was too much.
        self.row.resize(length + 4, 0);
        let steps = DITHER[y as usize % 4];
        let lifts = steps.map(|step| step * self.grain);
        let (pixels, row) = (&self.pixels[..], &mut self.row[..]);
        for (x, shade) in shades.iter().enumerate() {
            let shade = (*shade).min(BRIGHTEST) as usize + usize::from(lifts[x % 4]);
            let pixel = pixels[shade / 16][usize::from(steps[x % 4] / 4 % 4)];
            if let Some(place) = row[x * bytes..].first_chunk_mut() {
                *place = pixel.to_le_bytes();
            }
        }
        canvas.write_row(Point::new(0, y), &self.row[..length]);
    }
}
