//! The two lines of text under the picture. They stay in the buffer from frame to frame.

use move2vid::prelude::*;

use crate::colors::{ACCENT, BLACK, DIM_TEXT, TEXT};
use crate::font;
use crate::tour::Rate;

/// In the font's dots.
const GAP: i32 = 3;
const LINE: i32 = font::HEIGHT + GAP;
/// Characters in a line; the narrowest mode has room for 42.
const COLUMNS: i32 = 41;
const READING_MS: u32 = 500;

/// The pixels in one dot of the font, which comes out about square on a 4:3 monitor.
fn dot(width: i32, height: i32) -> Point {
    let across = (width / 320).max(1);
    Point::new(across, ((across * height * 20 + width * 9) / (width * 15)).max(1))
}

/// The rows that the caption takes on a screen of this size.
pub fn height(width: i32, height: i32) -> i32 {
    (2 * LINE + GAP + 1) * dot(width, height).y
}

pub struct Caption {
    corner: Point,
    dot: Point,
    /// Since the last reading.
    rate: Rate,
}

impl Caption {
    /// Draws all but the frame rate.
    pub fn new(video: &mut Video, stop: usize, stops: usize) -> Self {
        let (width, bottom) = (video.width(), video.height());
        let (dot, top) = (dot(width, bottom), bottom - height(width, bottom));
        let left = (width - COLUMNS * font::ADVANCE * dot.x) / 2;
        let caption =
            Self { corner: Point::new(left, top + (GAP + 1) * dot.y), dot, rate: Rate::default() };

        let Mode { width, height, bits } = video.mode();
        let mode = format!("{}*{}*{} ", width, height, bits);
        let place = format!("{}/{}", stop, stops);
        caption.write(video, 0, 0, &mode, TEXT);
        caption.write(video, mode.len() as i32, 0, video.route().name(), ACCENT);
        caption.write(video, 24, 0, if video.pages() == 1 { " 1 page" } else { "2 pages" }, TEXT);
        caption.write(video, COLUMNS - 3, 0, "fps", TEXT);
        caption.write(video, 0, 1, "< back  space > next  esc quit", DIM_TEXT);
        caption.write(video, COLUMNS - place.len() as i32, 1, &place, DIM_TEXT);
        caption
    }

    pub fn count_frame(&mut self, millis: u32) {
        self.rate.count_frame(millis);
    }

    /// Draws the frame rate, if a new reading is due.
    pub fn update(&mut self, video: &mut Video) {
        if self.rate.millis >= READING_MS {
            let rate = format!("  {}", (core::mem::take(&mut self.rate).tenths() + 5) / 10);
            self.write(video, COLUMNS - 4 - rate.len() as i32, 0, &rate, ACCENT);
        }
    }

    fn write(&self, video: &mut Video, column: i32, line: i32, text: &str, entry: u8) {
        let (ink, paper) = (video.indexed_color(entry), video.indexed_color(BLACK));
        let advance = font::ADVANCE * self.dot.x;
        let (x, y) = (self.corner.x + column * advance, self.corner.y + line * LINE * self.dot.y);
        let area = Rect::new(x, y, text.len() as i32 * advance, font::HEIGHT * self.dot.y);
        video.buffer().fill_rect(area, paper);
        font::draw(video.buffer(), Point::new(x, y), self.dot, text, ink);
    }
}
