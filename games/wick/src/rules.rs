//! The rules, in steps of a sixtieth of a second. They use nothing of DOS or of move2vid, so the
//! host can search them for a way through each level.
//!
//! Places are in sixteenths of a pixel. A place's high byte is then its cell's column or row, and
//! all the arithmetic fits the 8086's registers.

/// A pixel, in the units of places.
pub const PIXEL: i16 = 16;
const CELL: i16 = 16 * PIXEL;

/// The largest level.
pub const COLUMNS: usize = STRIDE - 2;
pub const ROWS: usize = 64;

/// What a cell does. Those from `Ledge` on can be stood on.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Cell {
    Air,
    Gem,
    Jar,
    Lantern,
    Beacon,
    Thorns,
    Water,
    Ledge,
    Spring,
    Solid,
}

impl Cell {
    /// The class that each kind of tile has in Tiled.
    pub const CLASSES: [(&str, Self); 9] = [
        ("gem", Self::Gem),
        ("jar", Self::Jar),
        ("lantern", Self::Lantern),
        ("beacon", Self::Beacon),
        ("thorns", Self::Thorns),
        ("water", Self::Water),
        ("ledge", Self::Ledge),
        ("spring", Self::Spring),
        ("solid", Self::Solid),
    ];
}

/// The cells in a row of the grid, with a wall on each side. The left one is the row's last cell.
pub const STRIDE: usize = 128;

/// A level's cells, by their [`index`].
pub type Grid = [Cell; ROWS * STRIDE];

#[inline(always)]
pub fn index(x: i16, y: i16) -> usize {
    usize::from((y as u16 & 0x3F00) >> 1 | (x as u16 & 0x7F00) >> 8)
}

/// The controls that are held, as bits.
pub mod held {
    pub const LEFT: u8 = 1;
    pub const RIGHT: u8 = 2;
    pub const JUMP: u8 = 4;
}

/// The most notable thing that happened in a step.
#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Nothing,
    Jumped,
    Sprang,
    Stomped,
    /// The hero is at a gem, a jar or a lantern, whose index is in [`World::found`].
    Found,
    Hurt,
    Doused,
    Won,
}

const HALF_WIDTH: i16 = 5 * PIXEL;
const HEIGHT: i16 = 13 * PIXEL;
const RUN: i16 = 2 * PIXEL;
const GRIP: i16 = 4;
const JUMP: i16 = -78;
const BOUNCE: i16 = -66;
const SPRING: i16 = -112;
const FASTEST_FALL: i16 = 4 * PIXEL;
/// A jump floats while its key is held, is cut short when it is let go, and comes down briskly.
const GRAVITY_HELD: i16 = 3;
const GRAVITY_LET_GO: i16 = 8;
const GRAVITY_FALLING: i16 = 5;
/// A jump still counts this many steps after leaving a ledge, or before landing on one.
const GRACE: u8 = 6;
pub const MOST_SPARKS: u8 = 2;
const SAFE_STEPS: u8 = 100;

#[derive(Clone, Copy, Default)]
pub struct Hero {
    /// The point between the feet.
    pub x: i16,
    pub y: i16,
    pub speed_x: i16,
    pub speed_y: i16,
    pub faces_left: bool,
    /// Each takes one hit in the hero's place.
    pub sparks: u8,
    /// The steps for which nothing can hurt.
    pub safe: u8,
    /// The steps for which a jump can still start.
    footing: u8,
    /// The steps for which a press of the jump key still counts.
    wish: u8,
    /// A spring throws to its full height, whatever the keys.
    is_thrown: bool,
}

impl Hero {
    pub fn is_standing(&self) -> bool {
        self.footing == GRACE
    }

    #[inline(always)]
    fn run(&mut self, grid: &Grid, keys: u8) {
        let mut speed = self.speed_x;
        if keys & held::RIGHT != 0 {
            self.faces_left = false;
            speed += if speed < RUN { GRIP } else { 0 };
        } else if keys & held::LEFT != 0 {
            self.faces_left = true;
            speed -= if speed > -RUN { GRIP } else { 0 };
        } else if speed == 0 {
            return;
        } else {
            speed += if speed < 0 { GRIP } else { -GRIP };
        }
        let reach = if speed < 0 { -HALF_WIDTH } else { HALF_WIDTH };
        let (side, ahead) = (self.x + reach, self.x + reach + speed);
        let is_wall = |y| grid[index(ahead, y)] == Cell::Solid;
        if (side ^ ahead) & -CELL != 0 && (is_wall(self.y - 1) || is_wall(self.y - HEIGHT)) {
            self.x = (side & -CELL) + if speed < 0 { 0 } else { CELL - 1 } - reach;
            self.speed_x = 0;
        } else {
            self.x += speed;
            self.speed_x = speed;
        }
    }

    #[inline(always)]
    fn rise(&mut self, grid: &Grid, keys: u8) {
        let floats = self.is_thrown || keys & held::JUMP != 0;
        self.speed_y += if floats { GRAVITY_HELD } else { GRAVITY_LET_GO };
        // Only the middle of the head bumps, if the hero can slip round the corner.
        let head = self.y + self.speed_y - HEIGHT;
        let is_roof = |x| grid[index(x, head)] == Cell::Solid;
        if is_roof(self.x) {
            self.speed_y = 0;
        } else if is_roof(self.x - HALF_WIDTH) {
            self.x = (self.x & -CELL) + HALF_WIDTH;
        } else if is_roof(self.x + HALF_WIDTH) {
            self.x = (self.x | (CELL - 1)) - HALF_WIDTH;
        }
        self.y += self.speed_y.min(0);
    }

    /// Gives whether the hero met a spring.
    #[inline(always)]
    fn fall(&mut self, grid: &Grid) -> bool {
        if self.speed_y < FASTEST_FALL {
            self.speed_y += GRAVITY_FALLING;
        }
        let sole = self.y - 1;
        let below = sole + self.speed_y;
        if (sole ^ below) & -CELL != 0 {
            let mut floor = grid[index(self.x - HALF_WIDTH, below)];
            if floor < Cell::Ledge {
                floor = grid[index(self.x + HALF_WIDTH, below)];
            }
            if floor >= Cell::Ledge {
                self.y = below & -CELL;
                self.is_thrown = floor == Cell::Spring;
                (self.speed_y, self.footing) =
                    if self.is_thrown { (SPRING, 0) } else { (0, GRACE) };
                return self.is_thrown;
            }
        }
        self.y = below + 1;
        self.footing = self.footing.saturating_sub(1);
        false
    }

    #[inline(never)]
    fn meet(&mut self, enemy: &mut Enemy, otherwise: Event) -> Event {
        if matches!(otherwise, Event::Doused | Event::Won) {
            otherwise
        } else if enemy.kind != Kind::Burr && self.y < enemy.y - 3 * PIXEL && !self.is_standing() {
            (enemy.beaten, self.speed_y, self.footing, self.is_thrown) = (1, BOUNCE, 0, false);
            Event::Stomped
        } else if self.safe != 0 {
            otherwise
        } else {
            self.hurt()
        }
    }

    fn hurt(&mut self) -> Event {
        if self.safe != 0 {
            Event::Nothing
        } else if self.sparks == 0 {
            Event::Doused
        } else {
            (self.sparks, self.safe) = (self.sparks - 1, SAFE_STEPS);
            Event::Hurt
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Snail,
    Moth,
    Drip,
    /// It is too prickly to jump on.
    Burr,
}

impl Kind {
    /// The class that each kind of object has in Tiled.
    pub const CLASSES: [(&str, Self); 4] =
        [("snail", Self::Snail), ("moth", Self::Moth), ("drip", Self::Drip), ("burr", Self::Burr)];
}

/// An enemy goes to and fro along the foot of a rectangle, so it never has to look at the map.
#[derive(Clone, Copy, Default)]
pub struct Enemy {
    pub kind: Kind,
    pub x: i16,
    pub y: i16,
    pub speed_x: i16,
    pub speed_y: i16,
    /// The steps since it was jumped on, or 0.
    pub beaten: u8,
    left: i16,
    right: i16,
    floor: i16,
    /// Its place in the level's list.
    number: u8,
}

impl Enemy {
    /// The sides are in pixels.
    pub fn new(kind: Kind, left: i16, right: i16, bottom: i16) -> Self {
        let (left, right, floor) = ((left + 8) * PIXEL, (right - 8) * PIXEL, bottom * PIXEL);
        let (speed_x, speed_y) = match kind {
            Kind::Snail => (-6, 0),
            Kind::Moth => (-12, -20),
            Kind::Drip => (-10, 0),
            Kind::Burr => (-16, 0),
        };
        Self { kind, x: right, y: floor, speed_x, speed_y, left, right, floor, ..Self::default() }
    }

    /// Whether there is still something of it to see.
    #[inline(always)]
    pub fn shows(&self) -> bool {
        self.beaten <= PUFF_STEPS
    }

    #[inline(always)]
    fn roam(&mut self) {
        self.x += self.speed_x;
        if self.x < self.left || self.x > self.right {
            self.speed_x = -self.speed_x;
        }
        if self.kind == Kind::Moth {
            self.y += self.speed_y;
            self.speed_y += if self.y < self.floor { 1 } else { -1 };
        } else if self.kind == Kind::Drip {
            self.speed_y = if self.y < self.floor { self.speed_y + 2 } else { -48 };
            self.y += self.speed_y;
        }
    }

    /// Whether its path comes within a screen's reach of the hero.
    #[inline(always)]
    fn is_near(&self, hero: &Hero) -> bool {
        hero.x - self.right < 230 * PIXEL
            && self.left - hero.x < 230 * PIXEL
            && is_within(hero.y - self.floor, 200 * PIXEL)
    }
}

#[inline(always)]
fn is_within(distance: i16, reach: i16) -> bool {
    (distance.wrapping_add(reach) as u16) < 2 * reach as u16
}

pub const MOST_ENEMIES: usize = 32;
pub const MOST_AWAKE: usize = 6;
/// How long a beaten enemy's puff of smoke lasts.
const PUFF_STEPS: u8 = 18;

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Asleep,
    Awake,
    Gone,
}

/// All that changes during a level, but for its cells.
#[derive(Clone, Default)]
pub struct World {
    pub hero: Hero,
    pub steps: u8,
    pub gems: u8,
    /// The index of the cell that the last [`Event::Found`] was about.
    pub found: usize,
    keys: u8,
    /// The last lantern that was lit, or else the level's start.
    home: (i16, i16),
    /// The enemy whose turn it is to be woken or put to sleep.
    turn: usize,
    awake_count: usize,
    awake: [Enemy; MOST_AWAKE],
    states: [State; MOST_ENEMIES],
}

impl World {
    /// The hero's feet are at that pixel.
    pub fn new(x: i16, y: i16) -> Self {
        let mut world = Self { home: (x * PIXEL, y * PIXEL), ..Self::default() };
        world.relight();
        world
    }

    /// Puts the hero back at the last lantern.
    pub fn relight(&mut self) {
        let (x, y) = self.home;
        self.hero = Hero { x, y, sparks: MOST_SPARKS, footing: GRACE, ..Hero::default() };
        self.awake_count = 0;
        self.states.fill(State::Asleep);
    }

    /// The enemies near the hero. The others cost no time.
    #[inline(always)]
    pub fn awake(&self) -> &[Enemy] {
        &self.awake[..self.awake_count]
    }

    #[inline(never)]
    pub fn step(&mut self, grid: &Grid, enemies: &[Enemy], keys: u8) -> Event {
        let mut event = Event::Nothing;
        let hero = &mut self.hero;
        if keys & !self.keys & held::JUMP != 0 {
            hero.wish = GRACE;
        }
        (self.keys, self.steps) = (keys, self.steps.wrapping_add(1));
        if hero.safe != 0 {
            hero.safe -= 1;
        }
        hero.run(grid, keys);
        if hero.wish != 0 {
            hero.wish -= 1;
            if hero.footing != 0 {
                (hero.speed_y, hero.footing, hero.wish, event) = (JUMP, 0, 0, Event::Jumped);
            }
        }
        if hero.speed_y < 0 {
            hero.rise(grid, keys);
        } else if hero.fall(grid) {
            event = Event::Sprang;
        }

        // One look in each step, at the head and the feet by turns, finds what the body touches.
        let touched = index(hero.x, hero.y - if self.steps & 1 == 0 { 3 * PIXEL } else { HEIGHT });
        if grid[touched] != Cell::Air {
            event = self.touch(grid[touched], touched, event);
        }
        for enemy in &mut self.awake[..self.awake_count] {
            if enemy.beaten != 0 {
                enemy.beaten = enemy.beaten.saturating_add(1);
                continue;
            }
            enemy.roam();
            let hero = &mut self.hero;
            if is_within(hero.x - enemy.x, 11 * PIXEL) && is_within(hero.y - enemy.y, 12 * PIXEL) {
                event = hero.meet(enemy, event);
            }
        }
        self.take_turn(enemies);
        event
    }

    /// Takes what the last [`Event::Found`] was about out of the grid, and gives what it was.
    pub fn take(&mut self, grid: &mut Grid) -> Cell {
        let cell = core::mem::replace(&mut grid[self.found], Cell::Air);
        match cell {
            Cell::Gem => self.gems = self.gems.saturating_add(1),
            Cell::Jar => self.hero.sparks = MOST_SPARKS,
            _ => {
                let (column, row) = ((self.found % STRIDE) as i16, (self.found / STRIDE) as i16);
                self.home = (column * CELL + CELL / 2, (row + 1) * CELL);
            }
        }
        cell
    }

    #[inline(never)]
    fn touch(&mut self, cell: Cell, index: usize, otherwise: Event) -> Event {
        let is_deep = (self.hero.y - 1) & (CELL - 1) > CELL / 2;
        match cell {
            Cell::Gem | Cell::Jar | Cell::Lantern => {
                self.found = index;
                Event::Found
            }
            Cell::Beacon => Event::Won,
            Cell::Water => Event::Doused,
            Cell::Thorns if is_deep && self.hero.speed_y >= 0 => {
                (self.hero.speed_y, self.hero.footing, self.hero.is_thrown) = (BOUNCE, 0, true);
                self.hero.hurt()
            }
            _ => otherwise,
        }
    }

    /// Wakes one enemy if it is near, or drops one that is awake if it is far or beaten.
    #[inline(always)]
    fn take_turn(&mut self, enemies: &[Enemy]) {
        if self.steps & 3 == 0 {
            let place = usize::from(self.steps >> 2 & 7);
            if let Some(enemy) = self.awake().get(place)
                && (enemy.beaten > PUFF_STEPS || !enemy.is_near(&self.hero))
            {
                self.put_to_sleep(place);
            }
        } else if let Some(enemy) = enemies.get(self.turn) {
            if self.states[self.turn % MOST_ENEMIES] == State::Asleep && enemy.is_near(&self.hero) {
                self.wake(enemy);
            }
            self.turn += 1;
        } else {
            self.turn = 0;
        }
    }

    #[inline(never)]
    fn wake(&mut self, enemy: &Enemy) {
        if let Some(place) = self.awake.get_mut(self.awake_count) {
            *place = Enemy { number: self.turn as u8, ..*enemy };
            self.states[self.turn] = State::Awake;
            self.awake_count += 1;
        }
    }

    #[inline(never)]
    fn put_to_sleep(&mut self, place: usize) {
        let Enemy { number, beaten, .. } = self.awake[place];
        self.states[usize::from(number)] = if beaten == 0 { State::Asleep } else { State::Gone };
        self.awake_count -= 1;
        self.awake[place] = self.awake[self.awake_count];
    }
}
