//! The part of the picture that is on screen, and the keys that move it.

use move2vid::prelude::*;

/// Pixels that an arrow key scrolls.
const STEP: i32 = 16;
const REPEAT_DELAY_MS: u32 = 250;

pub struct Viewport {
    /// The picture's pixel in the top left corner.
    scroll: Point,
    /// The greatest `scroll`, which is negative along a side that leaves a border.
    limit: Point,
    screen: Rect,
    /// The last key pressed, and when.
    held: Option<(Key, u32)>,
}

impl Viewport {
    pub fn new(picture: Rect, mode: Mode) -> Self {
        let screen = Rect { x: 0, y: 0, width: mode.width.into(), height: mode.height.into() };
        let limit = Point::new(picture.width - screen.width, picture.height - screen.height);
        Self { scroll: Point::ORIGIN, limit, screen, held: None }
    }

    pub fn has_border(&self) -> bool {
        self.limit.x < 0 || self.limit.y < 0
    }

    pub fn part(&self) -> Rect {
        let (width, height) = (self.screen.width, self.screen.height);
        let (width, height) = (width + self.limit.x.min(0), height + self.limit.y.min(0));
        Rect { x: self.scroll.x, y: self.scroll.y, width, height }
    }

    /// Where that part goes, so that a small picture is centred.
    pub fn corner(&self) -> Point {
        Point::new((-self.limit.x / 2).max(0), (-self.limit.y / 2).max(0))
    }

    /// Waits until a key has moved the picture. Gives `false` for a key that does not scroll.
    pub fn follow(&mut self, keys: &Keyboard, clock: &Clock) -> bool {
        let before = self.scroll;
        while self.scroll == before {
            let key = self.next_key(keys, clock);
            // Alt may be the start of Alt-Tab, and Ctrl of an emulator's screenshot key.
            if key.is_modifier() {
                continue;
            }
            let scrolls = self.limit.x > 0 || self.limit.y > 0;
            let Some((right, down)) = self.movement(key).filter(|_| scrolls) else { return false };
            self.scroll.x = (self.scroll.x + right).min(self.limit.x).max(0);
            self.scroll.y = (self.scroll.y + down).min(self.limit.y).max(0);
        }
        true
    }

    /// The next press, or the last one again if it has been held for a while.
    fn next_key(&mut self, keys: &Keyboard, clock: &Clock) -> Key {
        while let Some((key, since)) = self.held.filter(|(key, _)| keys.is_down(*key)) {
            if let Some(key) = keys.next_press() {
                return self.hold(key, clock);
            }
            if clock.millis().wrapping_sub(since) > REPEAT_DELAY_MS {
                return key;
            }
        }
        // While the BIOS holds an unread key, multitaskers take the program for busy.
        while keys.next_char().is_some() {}
        self.hold(keys.wait_for_press(), clock)
    }

    fn hold(&mut self, key: Key, clock: &Clock) -> Key {
        self.held = Some((key, clock.millis()));
        key
    }

    fn movement(&self, key: Key) -> Option<(i32, i32)> {
        Some(match key {
            Key::Left | Key::Pad4 => (-STEP, 0),
            Key::Right | Key::Pad6 => (STEP, 0),
            Key::Up | Key::Pad8 => (0, -STEP),
            Key::Down | Key::Pad2 => (0, STEP),
            Key::PageUp | Key::Pad9 => (0, -self.screen.height),
            Key::PageDown | Key::Pad3 => (0, self.screen.height),
            Key::Home | Key::Pad7 => (-self.scroll.x, -self.scroll.y),
            Key::End | Key::Pad1 => (self.limit.x, self.limit.y),
            _ => return None,
        })
    }
}
