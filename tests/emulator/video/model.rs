//! The seeded drawing calls, done a pixel at a time with none of the library's code.

use move2vid::graphics::{Point, Rect};
use test_programs::video::calls::{
    BUFFER, Call, ROUNDS, SCREEN, UNREAD, VIRTUAL_SCREENS, calls, checksum,
};

use super::vidtest::Target;

/// Coordinates have 64 bits, so that nothing here can overflow.
#[derive(Clone, Default)]
pub struct Sheet {
    width: i64,
    height: i64,
    pixels: Vec<u32>,
}

impl Sheet {
    fn new((width, height): (i32, i32)) -> Self {
        let pixels = vec![0; (width * height) as usize];
        Self { width: width.into(), height: height.into(), pixels }
    }

    pub fn get(&self, x: i64, y: i64) -> Option<u32> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| self.pixels[(y * self.width + x) as usize])
    }

    /// Asks about each pixel of a box, counted from its corner, and sets those that get a colour.
    fn paint(&mut self, area: [i64; 4], color: impl Fn(i64, i64) -> Option<u32>) {
        let [left, top, width, height] = area;
        for y in top.max(0)..(top + height).min(self.height) {
            for x in left.max(0)..(left + width).min(self.width) {
                if let Some(color) = color(x - left, y - top) {
                    self.pixels[(y * self.width + x) as usize] = color;
                }
            }
        }
    }

    /// A shape that fits `area`; if `hollow`, only its pixels that have a neighbour outside it.
    fn shape(&mut self, area: [i64; 4], hollow: bool, color: u32, has: impl Fn(i64, i64) -> bool) {
        self.paint(area, |x, y| {
            let buried = || has(x - 1, y) && has(x + 1, y) && has(x, y - 1) && has(x, y + 1);
            (has(x, y) && !(hollow && buried())).then_some(color)
        });
    }

    fn rect(&mut self, rect: Rect, hollow: bool, color: u32) {
        let area = [rect.x, rect.y, rect.width, rect.height].map(i64::from);
        self.shape(area, hollow, color, |x, y| x >= 0 && x < area[2] && y >= 0 && y < area[3]);
    }

    fn circle(&mut self, center: Point, radius: i32, hollow: bool, color: u32) {
        let [x, y, radius] = [center.x, center.y, radius].map(i64::from);
        let square = |value: i64| i128::from(value) * i128::from(value);
        let area = [x - radius, y - radius, 2 * radius + 1, 2 * radius + 1];
        self.shape(area, hollow, color, |x, y| {
            4 * (square(x - radius) + square(y - radius)) < square(2 * radius + 1)
        });
    }

    fn blit(&mut self, source: &Self, part: Rect, to: Point) {
        let area = [to.x, to.y, part.width, part.height].map(i64::from);
        self.paint(area, |x, y| source.get(x + i64::from(part.x), y + i64::from(part.y)));
    }
}

/// The screen after each round, and the checksum of all that is read back.
pub fn render(target: &Target) -> (Vec<Sheet>, u32) {
    let size = (target.width as i32, target.height as i32);
    let mut sheets: Vec<_> = [size; 2].into_iter().chain(VIRTUAL_SCREENS).map(Sheet::new).collect();
    let (mut screens, mut sum) = (Vec::new(), 0);
    for (round, main) in ROUNDS.into_iter().enumerate() {
        for (canvas, call) in calls(round, size) {
            let mut sheet = std::mem::take(&mut sheets[canvas]);
            play(&mut sheet, &sheets, call, target, &mut sum);
            sheets[canvas] = sheet;
        }
        if main == BUFFER {
            sheets[SCREEN] = sheets[BUFFER].clone();
        }
        screens.push(sheets[SCREEN].clone());
    }
    (screens, sum)
}

fn play(sheet: &mut Sheet, others: &[Sheet], call: Call, target: &Target, sum: &mut u32) {
    let bytes = target.bytes_per_pixel();
    let mask = u32::MAX >> (32 - if target.bits < 8 { target.bits } else { 8 * bytes });
    let everything = Rect::new(0, 0, i32::MAX, i32::MAX);
    match call {
        Call::Clear(color) => sheet.pixels.fill(color),
        Call::Pixel(at, color) => sheet.rect(Rect::new(at.x, at.y, 1, 1), false, color),
        Call::Span(at, length, color) => sheet.rect(Rect::new(at.x, at.y, length, 1), false, color),
        Call::FillRect(rect, color) => sheet.rect(rect, false, color),
        Call::DrawRect(rect, color) => sheet.rect(rect, true, color),
        Call::FillCircle(center, radius, color) => sheet.circle(center, radius, false, color),
        Call::DrawCircle(center, radius, color) => sheet.circle(center, radius, true, color),
        Call::Blit { source, to } => sheet.blit(&others[source], everything, to),
        Call::BlitPart { source, part, to } => sheet.blit(&others[source], part, to),
        Call::ReadPixel(at) => {
            let pixel = sheet.get(at.x.into(), at.y.into());
            *sum = checksum(*sum, pixel.map_or(u32::MAX, |pixel| pixel & mask));
        }
        Call::CopyRow { from, pixels, to } => {
            let read =
                |x| sheet.get(i64::from(from.x) + x, from.y.into()).map(|pixel| pixel & mask);
            let unread = u32::from_le_bytes([UNREAD; 4]);
            let row: Vec<_> = (0..pixels as i64).map(|x| read(x).unwrap_or(unread)).collect();
            for pixel in &row {
                for byte in &pixel.to_le_bytes()[..bytes as usize] {
                    *sum = checksum(*sum, (*byte).into());
                }
            }
            let area = [to.x.into(), to.y.into(), pixels as i64, 1];
            sheet.paint(area, |x, _| Some(row[x as usize]));
        }
    }
}
