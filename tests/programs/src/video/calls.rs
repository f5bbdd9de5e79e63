//! A seeded list of drawing calls.

use move2vid::graphics::{Color, Point, Rect};

/// The sizes of the virtual screens. They are canvases 2 and up.
pub const VIRTUAL_SCREENS: [(i32, i32); 3] = [(61, 47), (203, 30), (1, 1)];
/// The buffer, the screen and the virtual screens.
pub const CANVASES: usize = 2 + VIRTUAL_SCREENS.len();
/// The buffer's number.
pub const BUFFER: usize = 0;
/// The visible screen's number.
pub const SCREEN: usize = 1;
/// The canvas on which each round of `VIDTEST draw` mostly draws. One on the buffer is presented.
pub const ROUNDS: [usize; 3] = [SCREEN, BUFFER, SCREEN];
/// What a row holds before it is read into.
pub const UNREAD: u8 = 0xA5;
/// The most pixels in a row that is read.
pub const LONGEST_ROW: usize = 400;

const CALLS: usize = 330;

/// One call on a canvas.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Call {
    Clear(Color),
    Pixel(Point, Color),
    Span(Point, i32, Color),
    FillRect(Rect, Color),
    DrawRect(Rect, Color),
    FillCircle(Point, i32, Color),
    DrawCircle(Point, i32, Color),
    Blit { source: usize, to: Point },
    BlitPart { source: usize, part: Rect, to: Point },
    ReadPixel(Point),
    CopyRow { from: Point, pixels: usize, to: Point },
}

/// Adds a value that was read back to a checksum.
pub fn checksum(sum: u32, value: u32) -> u32 {
    (sum ^ value).wrapping_mul(0x0100_0193).rotate_left(5)
}

/// The calls of one round, each with the number of its canvas, for a screen of `size`.
pub fn calls(round: usize, size: (i32, i32)) -> impl Iterator<Item = (usize, Call)> {
    let mut dice = Dice(0x2545_F491 + round as u32);
    let size_of = move |canvas: usize| canvas.checked_sub(2).map_or(size, |n| VIRTUAL_SCREENS[n]);
    (0..CALLS).map(move |step| {
        let color = dice.next();
        if step < CANVASES && (round == 0 || step == ROUNDS[round]) {
            return (step, Call::Clear(color));
        }
        let canvas = if dice.below(2) == 0 { ROUNDS[round] } else { dice.index(CANVASES) };
        let source = (canvas + 1 + dice.index(CANVASES - 1)) % CANVASES;
        // Late calls stay small, so that they leave the earlier ones to be seen.
        let (size, wild) = (size_of(canvas), step < CALLS / 4);
        let at = dice.point(size);
        let call = match dice.below(12) {
            0 => Call::Pixel(at, color),
            1 => Call::Span(at, dice.length(size.0, true), color),
            2 => Call::FillRect(dice.rect(size, wild), color),
            3 => Call::DrawRect(dice.rect(size, true), color),
            4 => Call::FillCircle(at, dice.length(size.1 / 5, wild), color),
            5 => Call::DrawCircle(at, dice.length(size.1 / 2, true), color),
            6 if wild || source > SCREEN => Call::Blit { source, to: at },
            6..=8 => Call::BlitPart { source, part: dice.rect(size_of(source), wild), to: at },
            9 => Call::ReadPixel(at),
            _ => Call::CopyRow { from: dice.point(size), pixels: dice.index(LONGEST_ROW), to: at },
        };
        (canvas, call)
    })
}

/// Seeded numbers, points and rectangles.
pub struct Dice(pub u32);

#[allow(missing_docs, clippy::should_implement_trait, reason = "the names say it")]
impl Dice {
    pub fn next(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    pub fn below(&mut self, limit: i32) -> i32 {
        (self.next() % limit as u32) as i32
    }

    pub fn index(&mut self, limit: usize) -> usize {
        (self.next() % limit as u32) as usize
    }

    /// A number that overflows 16 or 32 bits, or nearly does.
    fn extreme(&mut self) -> i32 {
        const EXTREMES: [i32; 8] =
            [i32::MIN, -65_536, -32_769, 32_768, 65_536, 65_540, i32::MAX - 1, i32::MAX];
        EXTREMES[self.index(EXTREMES.len())]
    }

    fn coordinate(&mut self, side: i32) -> i32 {
        match self.below(16) {
            0 => self.extreme(),
            1 => self.below(3) - 1,
            2 => side - self.below(3),
            3 | 4 => -self.below(side / 6 + 1),
            _ => self.below(side + side / 16),
        }
    }

    fn length(&mut self, usual: i32, wild: bool) -> i32 {
        match self.below(8) {
            0 if wild => self.extreme(),
            1 | 2 => self.below(10) - 1,
            _ => self.below(usual + 2),
        }
    }

    pub fn point(&mut self, size: (i32, i32)) -> Point {
        Point::new(self.coordinate(size.0), self.coordinate(size.1))
    }

    pub fn rect(&mut self, size: (i32, i32), wild: bool) -> Rect {
        let Point { x, y } = self.point(size);
        Rect::new(x, y, self.length(size.0 * 2 / 3, wild), self.length(size.1 / 3, wild))
    }
}
