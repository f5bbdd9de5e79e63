//! A mouse pointer that puts back the pixels that it has covered.

use crate::{Canvas, Color, PixelFormat, Point, Sprite, Surface, SurfaceError};

/// The columns of the arrow's outline, and of its inside, in each row. The highest bit is leftmost.
const ARROW: [[u8; 2]; 12] = [
    [0b1000_0000, 0b0000_0000],
    [0b1100_0000, 0b0000_0000],
    [0b1010_0000, 0b0100_0000],
    [0b1001_0000, 0b0110_0000],
    [0b1000_1000, 0b0111_0000],
    [0b1000_0100, 0b0111_1000],
    [0b1000_0010, 0b0111_1100],
    [0b1000_0001, 0b0111_1110],
    [0b1000_0111, 0b0111_1000],
    [0b1011_0100, 0b0100_1000],
    [0b1100_1010, 0b0000_0100],
    [0b0000_0110, 0b0000_0000],
];

/// A mouse pointer: a sprite that remembers what it covers, so that nothing under it has to be
/// drawn again when it moves. `Video::present_with_pointer` shows and hides it for you.
///
/// ```
/// # use move2vid::prelude::*;
/// let mut scene = Surface::new(64, 48, PixelFormat::INDEXED8)?;
/// scene.clear(2);
/// let mut pointer = MousePointer::arrow(scene.format(), 15, 0)?;
/// pointer.show(&mut scene, Point::new(10, 10));
/// assert_eq!(scene.pixel(Point::new(11, 13)), Some(15));
/// pointer.hide(&mut scene);
/// assert_eq!(scene.pixel(Point::new(11, 13)), Some(2));
/// # Ok::<(), SurfaceError>(())
/// ```
#[derive(Debug)]
pub struct MousePointer {
    sprite: Sprite,
    hot_spot: Point,
    covered: Surface,
    /// Where the sprite's corner is, while it shows.
    corner: Option<Point>,
}

impl MousePointer {
    /// A pointer that looks like `sprite`, and points with that sprite's pixel `hot_spot`.
    ///
    /// # Errors
    /// If memory is short.
    pub fn new(sprite: Sprite, hot_spot: Point) -> Result<Self, SurfaceError> {
        let covered = Surface::new(sprite.width(), sprite.height(), sprite.format())?;
        Ok(Self { sprite, hot_spot, covered, corner: None })
    }

    /// An arrow of 8 by 12 pixels for canvases of `format`, which points up and to the left.
    ///
    /// # Errors
    /// If memory is short.
    pub fn arrow(format: PixelFormat, inside: Color, outline: Color) -> Result<Self, SurfaceError> {
        let blank = || Surface::new(8, ARROW.len() as i32, format);
        let (mut picture, mut mask) = (blank()?, blank()?);
        for (y, rows) in (0..).zip(ARROW) {
            for (bits, color) in rows.into_iter().zip([outline, inside]) {
                for x in (0..8u8).filter(|x| bits << x >= 0x80) {
                    picture.fill_span(Point::new(x.into(), y), 1, color);
                    mask.fill_span(Point::new(x.into(), y), 1, 1);
                }
            }
        }
        Self::new(Sprite::run_length_with_mask(&picture, &mask)?, Point::ORIGIN)
    }

    /// Draws the pointer with its hot spot `at`, having taken it from where it was. Hide it before
    /// you draw anything there.
    ///
    /// # Panics
    /// If the canvas has a different pixel format from the pointer.
    pub fn show(&mut self, canvas: &mut Canvas, at: Point) {
        self.hide(canvas);
        let Point { x, y } = self.hot_spot;
        let corner = Point::new(at.x.saturating_sub(x), at.y.saturating_sub(y));
        self.covered.blit_part(canvas, self.sprite.bounds_at(corner), Point::ORIGIN);
        canvas.draw_sprite(&self.sprite, corner);
        self.corner = Some(corner);
    }

    /// Puts back what the pointer covers on `canvas`, if it is showing.
    ///
    /// # Panics
    /// If the canvas has a different pixel format from the pointer.
    pub fn hide(&mut self, canvas: &mut Canvas) {
        if let Some(corner) = self.corner.take() {
            canvas.blit(&self.covered, corner);
        }
    }
}
