//! A canvas as a plain list of pixels, on which the tests draw what they expect.

use std::fmt;

use move2vid_graphics::{Canvas, Color, PixelFormat, Point, Rect, Surface};

#[derive(Clone)]
pub struct Model {
    pub width: i32,
    pub height: i32,
    pub format: PixelFormat,
    /// Whether its surface is split by plane, or in bit planes.
    pub split: bool,
    pub pixels: Vec<Color>,
}

impl Model {
    pub fn random(width: i32, height: i32, format: PixelFormat, mut seed: u32) -> Self {
        let pixels = vec![0; (width * height) as usize];
        let mut model = Self { width, height, format, split: false, pixels };
        model.paint(|_, _| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            Some(seed ^ seed >> 16)
        });
        model
    }

    pub fn storage_bits(&self) -> u8 {
        if self.format.is_indexed() {
            self.format.bits()
        } else {
            8 * self.format.bytes_per_pixel()
        }
    }

    /// A real surface with the same pixels.
    pub fn surface(&self) -> Surface {
        let mut surface = match self.split {
            true if self.format.bits() == 4 => {
                Surface::new(self.width, self.height, PixelFormat::planar()).unwrap()
            }
            true => Surface::split_by_plane(self.width, self.height).unwrap(),
            false => Surface::new(self.width, self.height, self.format).unwrap(),
        };
        for (at, color) in points(&surface).zip(&self.pixels) {
            surface.set_pixel(at, *color);
        }
        surface
    }

    /// Coordinates have 64 bits, so that no test has to think about overflow.
    pub fn get(&self, x: i64, y: i64) -> Option<Color> {
        let inside = contains(Rect::new(0, 0, self.width, self.height), x, y);
        inside.then(|| self.pixels[(y * i64::from(self.width) + x) as usize])
    }

    /// Asks `color` about every pixel, and sets those for which it has one.
    pub fn paint(&mut self, mut color: impl FnMut(i64, i64) -> Option<Color>) {
        let mask = u32::MAX >> (32 - self.storage_bits());
        let width = i64::from(self.width);
        for (at, pixel) in (0..).zip(&mut self.pixels) {
            *pixel = color(at % width, at / width).map_or(*pixel, |color| color & mask);
        }
    }

    /// The pixel that a blit of `part` of this model to `to` puts at (`x`, `y`).
    pub fn blitted(&self, part: Rect, to: Point, x: i64, y: i64) -> Option<Color> {
        let x = x - i64::from(to.x) + i64::from(part.x);
        let y = y - i64::from(to.y) + i64::from(part.y);
        self.get(x, y).filter(|_| contains(part, x, y))
    }

    #[track_caller]
    pub fn assert_matches(&self, canvas: &Canvas) {
        for (at, color) in points(canvas).zip(&self.pixels) {
            assert_eq!(canvas.pixel(at), Some(*color), "at {at:?}");
        }
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}, split: {}, {:?}", self.width, self.height, self.split, self.format)
    }
}

pub fn contains(rect: Rect, x: i64, y: i64) -> bool {
    (0..rect.width.into()).contains(&(x - i64::from(rect.x)))
        && (0..rect.height.into()).contains(&(y - i64::from(rect.y)))
}

/// Every point of `canvas`, row after row.
pub fn points(canvas: &Canvas) -> impl Iterator<Item = Point> + use<> {
    let width = canvas.width();
    (0..canvas.height()).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
}
