//! The moving scene of `PRESENT scene`, in colours 0 to 3.

use move2vid::graphics::{Color, Point, Rect};

/// The scene starts again after this many frames, and no two of them are alike.
pub const PERIOD: u16 = 128;
/// How much larger than the screen a playfield is.
pub const MARGIN: (u16, u16) = (32, 24);
/// The height of a panel.
pub const PANEL_ROWS: u16 = 24;

/// What is drawn on colour 0, in order. The bar crosses every row, so any tear shows.
pub fn boxes(frame: u16, height: i32) -> [(Rect, Color); 4] {
    let step = i32::from(frame % PERIOD);
    [
        (Rect::new(step, 0, 6, height), 1),
        (Rect::new(140 - step, 2, 9, 9), 2),
        (Rect::new(100, step, 17, 12), 3),
        (Rect::new(150 - step, height - 11 - step / 2, 9, 9), 2),
    ]
}

/// Where a playfield is scrolled to. It takes every value of the panning register.
pub fn corner(frame: u16) -> Point {
    Point::new((frame % MARGIN.0).into(), (frame % 8 * 3).into())
}

/// What is drawn on a panel.
pub fn gauge(frame: u16) -> (Rect, Color) {
    (Rect::new((frame % PERIOD).into(), 0, 5, PANEL_ROWS.into()), 3)
}
