//! The rules. They know nothing of the screen or the clock, so every machine plays the same game.

use alloc::vec::Vec;

use crate::levels::{COLUMNS, LEVELS, ROWS};
use crate::sounds::Cue;

pub const LEFT: i16 = 8;
pub const RIGHT: i16 = LEFT + 16 * COLUMNS as i16;
pub const BAT_Y: i16 = 187;
const TOP: i16 = 8;
const BRICKS_TOP: i16 = 24;
/// Things end here, just before the edge of the screen would cut them.
const FLOOR: i16 = 195;

/// Things have this many bits of place and speed below a pixel.
const FINE: u8 = 6;
const EMBER_RADIUS: i16 = 3;
const BAT_SPEED: i16 = 3;
/// Half the width of each size of bat.
const BAT_REACH: [i16; 3] = [12, 16, 24];
/// Sixteenths across and up, from the steepest.
const ANGLES: [(i16, i16); 4] = [(5, 15), (8, 14), (11, 11), (13, 9)];
/// In quarters of a pixel a step. Above 16, an ember could pass through a brick.
const TOP_SPEED: u8 = 14;
const MOST_EMBERS: u8 = 5;
const MOST_LIVES: u8 = 9;
const GIFTS: [Kind; 8] = {
    use Kind::*;
    [Spare, Wider, Split, Wider, Split, Split, Wider, Split]
};

pub const EMPTY: u8 = b'.';
const THICK: u8 = b'f';
const CRACKED: u8 = b'g';
const STONE: u8 = b'h';

/// The gifts come first, in the order of their tiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Wider,
    Split,
    Spare,
    Ember,
    Drop,
    Flake,
}

/// Anything that moves by itself.
#[derive(Clone, Copy)]
pub struct Thing {
    pub kind: Kind,
    /// How many stones an ember has hit.
    stones: u8,
    x: i16,
    y: i16,
    dx: i16,
    dy: i16,
}

impl Thing {
    pub fn center(&self) -> (i16, i16) {
        (self.x >> FINE, self.y >> FINE)
    }

    /// Changes its angle and speed, but not which way it is going.
    fn aim(&mut self, angle: usize, speed: i16) {
        let (across, up) = ANGLES[angle % ANGLES.len()];
        self.dx = if self.dx < 0 { -across } else { across } * speed;
        self.dy = if self.dy < 0 { -up } else { up } * speed;
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum State {
    /// The ember lies on the bat.
    #[default]
    Serving,
    Flying,
    Lost,
    Cleared,
}

#[derive(Default)]
pub struct Game {
    pub state: State,
    pub score: u16,
    pub lives: u8,
    /// Counted from 1.
    pub level: u8,
    pub bricks: Vec<u8>,
    pub things: Vec<Thing>,
    pub bat_x: i16,
    pub bat_size: usize,
    /// Steps since the serve.
    pub clock: u16,
    /// The bricks that have changed and the sound that is due, for the caller to take.
    pub changed: Vec<usize>,
    pub sound: Option<Cue>,
    ice_left: u8,
    melted: u8,
    embers: u8,
    /// How often the bat has hit an ember since the serve.
    rally: u8,
}

/// The top left corner of a brick.
pub fn brick_corner(cell: usize) -> (i16, i16) {
    (LEFT + (cell % COLUMNS) as i16 * 16, BRICKS_TOP + (cell / COLUMNS) as i16 * 8)
}

impl Game {
    pub fn new() -> Self {
        let mut game = Self { lives: 3, bat_x: (LEFT + RIGHT) / 2, ..Self::default() };
        game.next_level();
        game
    }

    /// Gives whether there is one.
    pub fn next_level(&mut self) -> bool {
        let Some(level) = LEVELS.get(usize::from(self.level)) else {
            self.score += 500 * u16::from(self.lives);
            return false;
        };
        self.level += 1;
        self.bricks = level.as_flattened().into();
        for (cell, brick) in self.bricks.iter().enumerate() {
            self.ice_left += u8::from(!matches!(*brick, EMPTY | STONE));
            self.changed.push(cell);
        }
        self.next_ember()
    }

    /// Puts an ember on the bat, and gives whether the player had one left.
    pub fn next_ember(&mut self) -> bool {
        (self.state, self.bat_size) = (State::Serving, 1);
        (self.clock, self.rally, self.embers) = (0, 0, 0);
        self.things.clear();
        self.add_ember(1);
        self.lives > 0
    }

    pub fn serve(&mut self) {
        if self.state == State::Serving {
            (self.state, self.sound) = (State::Flying, Some(Cue::Bat));
        }
    }

    /// Plays a sixtieth of a second. `steer` is -1, 0 or 1.
    pub fn step(&mut self, steer: i16) {
        let reach = BAT_REACH[self.bat_size];
        self.bat_x = (self.bat_x + steer * BAT_SPEED).max(LEFT + reach).min(RIGHT - reach);
        match self.state {
            State::Serving => self.things[0].x = self.bat_x << FINE,
            State::Flying => self.move_things(),
            State::Lost | State::Cleared => {}
        }
    }

    fn move_things(&mut self) {
        self.clock = self.clock.wrapping_add(1);
        if self.clock.is_multiple_of(256) {
            let x = LEFT + 16 + (self.clock / 256 * 83 % 192) as i16;
            self.add(Kind::Flake, (x, TOP + 5), (40, 28));
        }
        let mut index = 0;
        while let Some(mut thing) = self.things.get(index).copied() {
            let lasts = match thing.kind {
                Kind::Ember => self.fly(&mut thing),
                _ => self.fall(&mut thing),
            };
            if lasts {
                self.things[index] = thing;
                index += 1;
            } else {
                self.things.swap_remove(index);
            }
        }
        if self.ice_left == 0 {
            (self.state, self.sound) = (State::Cleared, Some(Cue::Cleared));
        } else if self.embers == 0 {
            (self.state, self.sound) = (State::Lost, Some(Cue::Lost));
            self.lives -= 1;
        }
    }

    /// Moves an ember along each axis in turn, and gives whether it is still in play.
    fn fly(&mut self, ember: &mut Thing) -> bool {
        let front = |place: i16, speed: i16| {
            ((place + speed) >> FINE) + if speed < 0 { -EMBER_RADIUS } else { EMBER_RADIUS - 1 }
        };
        if self.strike(front(ember.x, ember.dx), ember.y >> FINE, ember) {
            ember.dx = -ember.dx;
        } else {
            ember.x += ember.dx;
        }
        if self.strike(ember.x >> FINE, front(ember.y, ember.dy), ember) {
            ember.dy = -ember.dy;
        } else {
            ember.y += ember.dy;
        }
        if ember.dy > 0 && self.is_on_bat(ember) {
            // The further from the middle of the bat, the flatter it leaves.
            let offset = (ember.x >> FINE) - self.bat_x;
            (ember.dx, ember.dy) = (offset, -1);
            self.rally = self.rally.saturating_add(1);
            let angle = offset.unsigned_abs() * 4 / (BAT_REACH[self.bat_size] as u16 + 4);
            ember.aim(angle.into(), self.speed());
            self.sound = Some(Cue::Bat);
        }
        let lasts = ember.y < FLOOR << FINE;
        self.embers -= u8::from(!lasts);
        lasts
    }

    /// Hits whatever is at that pixel, and gives whether anything was.
    fn strike(&mut self, x: i16, y: i16, ember: &mut Thing) -> bool {
        if !(LEFT..RIGHT).contains(&x) || y < TOP {
            return true;
        }
        let (column, row) = ((x - LEFT) as usize / 16, (y - BRICKS_TOP) as usize / 8);
        if row >= ROWS {
            return false;
        }
        let cell = row * COLUMNS + column;
        match self.bricks[cell] {
            EMPTY => return false,
            STONE => {
                // A new angle now and then frees an ember that goes round between stones.
                ember.stones = ember.stones.wrapping_add(1);
                if ember.stones.is_multiple_of(8) {
                    ember.aim((ember.stones / 8).into(), self.speed());
                }
                self.sound = Some(Cue::Knock);
            }
            THICK => self.change(cell, CRACKED, Cue::Knock),
            _ => self.melt(cell),
        }
        true
    }

    fn change(&mut self, cell: usize, brick: u8, sound: Cue) {
        self.bricks[cell] = brick;
        self.changed.push(cell);
        self.sound = Some(sound);
        self.earn(10);
    }

    fn melt(&mut self, cell: usize) {
        self.change(cell, EMPTY, Cue::Melt);
        self.ice_left -= 1;
        self.melted = self.melted.wrapping_add(1);
        let has_gift = self.melted.is_multiple_of(8);
        let kind = if has_gift { GIFTS[usize::from(self.melted / 8 % 8)] } else { Kind::Drop };
        let (x, y) = brick_corner(cell);
        self.add(kind, (x + 8, y + 4), (0, if has_gift { 64 } else { 112 }));
    }

    /// Moves a drop, a gift or a flake, and gives whether it is still in play.
    fn fall(&mut self, thing: &mut Thing) -> bool {
        thing.y += thing.dy;
        if thing.kind == Kind::Flake {
            thing.x += thing.dx;
            if !(LEFT + 5..RIGHT - 5).contains(&(thing.x >> FINE)) {
                thing.dx = -thing.dx;
            }
            let is_near = |a: i16, b: i16| a.abs_diff(b) < 7 << FINE;
            let melts_it = |it: &Thing| {
                it.kind == Kind::Ember && is_near(it.x, thing.x) && is_near(it.y, thing.y)
            };
            if self.things.iter().any(melts_it) {
                (thing.kind, thing.dy, self.sound) = (Kind::Drop, 112, Some(Cue::Melt));
                self.earn(25);
            }
        }
        if !self.is_on_bat(thing) {
            return thing.y < FLOOR << FINE;
        }
        self.catch(thing.kind);
        false
    }

    fn catch(&mut self, kind: Kind) {
        self.sound = Some(Cue::Gift);
        match kind {
            Kind::Wider => self.bat_size = (self.bat_size + 1).min(BAT_REACH.len() - 1),
            Kind::Split => [-1, 1].into_iter().for_each(|side| self.add_ember(side)),
            Kind::Spare => self.lives = (self.lives + 1).min(MOST_LIVES),
            Kind::Flake => {
                (self.bat_size, self.sound) = (self.bat_size.saturating_sub(1), Some(Cue::Chill));
            }
            Kind::Drop | Kind::Ember => {
                self.sound = Some(Cue::Drip);
                self.earn(5);
            }
        }
    }

    fn is_on_bat(&self, thing: &Thing) -> bool {
        let (x, y) = thing.center();
        (BAT_Y - 6..BAT_Y + 2).contains(&y)
            && (x - self.bat_x).abs() <= BAT_REACH[self.bat_size] + EMBER_RADIUS
    }

    fn speed(&self) -> i16 {
        (8 + self.level / 2 + self.rally / 8).min(TOP_SPEED).into()
    }

    /// Leaves room for the bonus at the end.
    fn earn(&mut self, points: u16) {
        self.score = (self.score + points).min(60_000);
    }

    /// It leaves the bat to the left for a `side` of -1, and to the right for 1.
    #[inline(never)]
    fn add_ember(&mut self, side: i16) {
        if self.embers < MOST_EMBERS {
            self.embers += 1;
            let ((across, up), speed) = (ANGLES[0], self.speed());
            self.add(Kind::Ember, (self.bat_x, BAT_Y - 6), (side * across * speed, -up * speed));
        }
    }

    #[inline(never)]
    fn add(&mut self, kind: Kind, (x, y): (i16, i16), (dx, dy): (i16, i16)) {
        self.things.push(Thing { kind, stones: 0, x: x << FINE, y: y << FINE, dx, dy });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[move2vid::test]
    fn a_missed_ember_costs_a_life() {
        let mut game = Game::new();
        game.serve();
        (0..200).for_each(|_| game.step(-1));
        assert!(game.state == State::Lost);
        assert_eq!((game.lives, game.score, game.ice_left), (2, 10, 59));
    }

    #[move2vid::test]
    fn a_player_who_follows_the_ember_clears_every_level() {
        let mut game = Game::new();
        for level in 1..=LEVELS.len() {
            let mut steps = 0_u16;
            while game.state != State::Cleared {
                if game.state == State::Lost {
                    game.lives = 3;
                    game.next_ember();
                }
                game.serve();
                let embers = game.things.iter().filter(|thing| thing.kind == Kind::Ember);
                let (x, _) = embers.max_by_key(|ember| ember.y).unwrap().center();
                assert!((LEFT..RIGHT).contains(&x));
                // Each part of the bat gets its turn.
                game.step((x + (steps / 64 % 23) as i16 - 11 - game.bat_x).signum());
                game.changed.clear();
                steps += 1;
                assert!(steps < 10 * 60 * 60, "level {level} takes over ten minutes");
            }
            assert!(game.bricks.iter().all(|brick| matches!(*brick, EMPTY | STONE)));
            assert_eq!(game.next_level(), level < LEVELS.len());
        }
    }
}
