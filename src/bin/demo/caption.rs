//! The two lines of text under the picture. They stay in the buffer from frame to frame.

use move2vid::prelude::*;

use crate::scene::math::scale;
use crate::tour::Rate;
use crate::{font, pen};

/// In the font's dots.
const GAP: i16 = 3;
const LINE: i16 = font::HEIGHT + GAP;
/// Characters in a line. A mode with no room for them gets a short caption.
const COLUMNS: i16 = 41;
const SHORT_COLUMNS: i16 = 26;

const DIM: usize = 0;
const PLAIN: usize = 1;
const ACCENT: usize = 2;

/// The pixels in one dot of the font, which comes out about square on a 4:3 monitor.
#[inline(never)]
fn dot(width: i16, height: i16) -> [i16; 2] {
    let across = (width / 320).max(1);
    [across, ((scale(across * 20, height, width.max(256)) + 9) / 15).max(1)]
}

/// The rows that the caption takes on a screen of this size.
pub fn height(width: i16, height: i16) -> i16 {
    (2 * LINE + GAP + 1) * dot(width, height)[1]
}

pub struct Caption {
    /// Its rows, from one side of the screen to the other.
    pub area: pen::Area,
    corner: [i16; 2],
    dot: [i16; 2],
    columns: i16,
    /// The palette entries of dim text, plain text and accents.
    inks: [u8; 3],
    /// Since the last reading.
    pub rate: Rate,
}

impl Caption {
    /// Draws all but the frame rate.
    #[inline(never)]
    pub fn new(video: &mut Video, inks: [u8; 3], pages: usize, [stop, stops]: [usize; 2]) -> Self {
        let (width, bottom) = (video.width() as i16, video.height() as i16);
        let (dot, is_short) = (dot(width, bottom), width < COLUMNS * font::ADVANCE);
        let columns = if is_short { SHORT_COLUMNS } else { COLUMNS };
        let left = (width - columns * font::ADVANCE * dot[0]) / 2;
        let corner = [left, bottom - 2 * LINE * dot[1]];
        let area = [0, corner[1], width, bottom - corner[1]];
        let caption = Self { area, corner, dot, columns, inks, rate: Rate::default() };

        let (mode, place) = (format!("{} ", video.mode()), format!("{}/{}", stop, stops));
        caption.write(video, 0, 0, &mode, PLAIN);
        caption.write(video, mode.len() as i16, 0, video.route().name(), ACCENT);
        if !is_short {
            caption.write(video, 24, 0, if pages == 1 { " 1 page" } else { "2 pages" }, PLAIN);
        }
        caption.write(video, columns - 3, 0, "fps", PLAIN);
        let keys = if is_short { "< back > next  esc" } else { "< back  space > next  esc quit" };
        caption.write(video, 0, 1, keys, DIM);
        caption.write(video, columns - place.len() as i16, 1, &place, DIM);
        caption
    }

    /// Draws the frame rate once in `period_ms`, and then gives an area of whole bytes round it.
    #[inline(never)]
    pub fn update(&mut self, video: &mut Video, period_ms: u16) -> Option<pen::Area> {
        if self.rate.millis < period_ms.into() {
            return None;
        }
        let rate = format!("{}", (core::mem::take(&mut self.rate).tenths() + 5) / 10);
        let ([x, y], advance) = (self.corner, font::ADVANCE * self.dot[0]);
        let (x, height) = (x + (self.columns - 8) * advance, font::HEIGHT * self.dot[1]);
        pen::fill(video.buffer(), [x, y, 4 * advance, height], 0);
        self.write(video, self.columns - 4 - rate.len() as i16, 0, &rate, ACCENT);
        Some([x & -8, y, 4 * advance + 8, height])
    }

    #[inline(never)]
    fn write(&self, video: &mut Video, column: i16, line: i16, text: &str, ink: usize) {
        let (ink, y) =
            (video.indexed_color(self.inks[ink]), self.corner[1] + line * LINE * self.dot[1]);
        for (character, column) in text.bytes().zip(column..) {
            // The one small x is that in a mode's name.
            let character = if character == b'x' && line == 0 { b'*' } else { character };
            let x = self.corner[0] + column * font::ADVANCE * self.dot[0];
            font::draw(video.buffer(), character, [x, y], self.dot, ink);
        }
    }
}
