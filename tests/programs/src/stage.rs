//! The world that STAGE walks through, as plain functions that the host renders too.

use move2vid::graphics::{Color, Point, Rect, Tile};

/// The frames of the walk.
pub const FRAMES: u16 = 620;
/// The time that passes before each.
pub const FRAME_MILLIS: u16 = 17;
/// The map's width and height in pixels. It is high enough for a page to pass through all of a
/// VGA's memory.
pub const WORLD: Point = Point::new(1536, 1152);
/// The number of tiles. The map starts with only the first 24.
pub const TILES: u16 = 40;
const ANIMATED: [(u16, &[(u16, u16)]); 2] =
    [(5, &[(5, 150), (6, 170), (7, 90)]), (10, &[(8, 200), (11, 310)])];
/// The tiles that are in front of sprites.
pub const IN_FRONT: [u16; 3] = [8, 9, 10];
/// The width and height of the two animations, and the milliseconds of their frames.
pub const SHEETS: [(i32, i32, &[u16]); 2] = [(16, 16, &[60, 110, 40]), (43, 22, &[250, 200])];
/// The speed and offset of the layer behind the map, which wraps, and of the one in front.
pub const LAYERS: [([u16; 2], Point); 2] =
    [([128, 64], Point::new(5, -3)), ([300, 256], Point::new(40, 9))];
/// The columns and rows of both those layers.
pub const LAYER_SIDE: i32 = 30;

fn hash(a: i32, b: i32, c: u16) -> u16 {
    let mixed =
        (a as u16).wrapping_mul(0x9E37) ^ (b as u16).wrapping_mul(0x6A09) ^ c.wrapping_mul(977);
    (mixed ^ mixed >> 7).wrapping_mul(0x2C1B) >> 4
}

/// A pixel of a tile, in a mode with that many `colors`.
pub fn tile_pixel(index: u16, x: i32, y: i32, colors: u16) -> u8 {
    let grain = if index.is_multiple_of(2) { hash(x, y, index) } else { hash(x / 3, y / 5, index) };
    (grain & (colors - 1)) as u8
}

/// Whether a pixel is within a tile's shape.
pub fn is_in_tile(index: u16, x: i32, y: i32) -> bool {
    index.is_multiple_of(3) || (x + 2 * y + i32::from(index)) % 11 < 6
}

/// A pixel of a frame of an animation, unless it is transparent. None has the sheet's number as its
/// colour, so that can be its colour key.
pub fn sprite_pixel(sheet: usize, frame: u16, x: i32, y: i32, colors: u16) -> Option<u8> {
    let is_opaque = match sheet {
        0 => (2 * x - 15).pow(2) + (2 * y - 15).pow(2) < 260 - 30 * i32::from(frame),
        _ => x > 2 && y > i32::from(frame) && (x + y * 3) % 17 > 3 && (x < 20 || y < 15),
    };
    let color = (hash(x, y, frame + 50) & (colors - 1)) as u8;
    is_opaque.then_some(if usize::from(color) == sheet { color ^ 1 } else { color })
}

/// What a cell of the map holds at first. Layers 1 and 2 are those of [`LAYERS`].
pub fn cell(layer: u16, column: i32, row: i32) -> Tile {
    let dice = hash(column, row, layer);
    match dice & 63 {
        12.. if layer == 2 => Tile::EMPTY,
        0 | 1 => Tile::EMPTY,
        2..=4 => Tile::from_bits([1, 5, 8][usize::from(dice & 63) - 2] | dice >> 6 << 13),
        5..=11 => Tile::new(dice & 63),
        _ => Tile::new(12 + (dice >> 6) % 12),
    }
}

/// Where an actor is, and how it looks.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "they are the fields of an actor")]
pub struct Role {
    pub sheet: usize,
    pub at: Point,
    pub flips: [bool; 2],
    pub order: i16,
}

/// How much a walk asks of the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// More than a 4.77 MHz PC can always copy in time.
    Hard,
    /// Four small actors, a low panel and about four animated tiles in view. The camera never moves
    /// by more than a CGA's or Tandy's step.
    Gentle,
}

impl Gait {
    /// The height of the panel.
    pub fn panel_rows(self) -> u16 {
        if self == Self::Hard { 24 } else { 16 }
    }

    /// The animated tiles, each with its pictures and their milliseconds.
    pub fn animated(self) -> &'static [(u16, &'static [(u16, u16)])] {
        if self == Self::Hard { &ANIMATED } else { &ANIMATED[1..] }
    }

    /// The number of actors.
    pub fn actors(self) -> u16 {
        if self == Self::Hard { 6 } else { 4 }
    }
}

/// One frame of a seeded walk, which crosses the map, wanders, reverses, jumps and comes back.
#[derive(Clone, Copy, Debug)]
pub struct Walk {
    /// The frame's number.
    pub frame: u16,
    /// Where the camera is sent. It is on the map.
    pub camera: Point,
    view: Point,
    gait: Gait,
}

impl Walk {
    /// The first frame, in a view of that width and height.
    pub fn new(view: Point, gait: Gait) -> Self {
        Self { frame: 0, camera: Point::ORIGIN, view, gait }
    }

    /// Goes on to the next frame.
    pub fn step(&mut self) {
        self.frame += 1;
        let frame = i32::from(self.frame);
        let dice = |every: i32, salt, sides: u16| i32::from(hash(frame / every, 7, salt) % sides);
        let wanted = match frame {
            ..240 => self.camera + Point::new(4 + dice(1, 0, 4), 3 + dice(1, 1, 4)),
            480.. => self.camera - Point::new(8 + dice(1, 0, 12), 6 + dice(1, 1, 6)),
            _ if frame == 479 => WORLD,
            _ if frame % 50 == 0 => Point::new(dice(1, 2, 1300), dice(1, 3, 1000)),
            _ if frame % 50 == 25 => {
                self.camera + Point::new(dice(1, 2, 140) - 70, dice(1, 3, 140) - 70)
            }
            _ if frame % 50 > 40 => self.camera + Point::new(3, -3) * (frame % 2 * 2 - 1),
            _ => self.camera + Point::new(dice(9, 4, 7) - 3, dice(9, 5, 7) - 3),
        };
        let by = wanted - self.camera;
        let wanted = match self.gait {
            Gait::Hard => wanted,
            Gait::Gentle => self.camera + Point::new(by.x.clamp(-4, 4), by.y.clamp(-2, 2)),
        };
        let limit = WORLD - self.view;
        self.camera = Point::new(wanted.x.clamp(0, limit.x), wanted.y.clamp(0, limit.y));
    }

    /// Actor number `index`, which bounces over the view and beyond its edges.
    pub fn role(&self, index: u16) -> Role {
        let bounce = |start: u16, speed: u16, room: i32| {
            let room = room as u16 + 60;
            i32::from(((start + self.frame * speed) % (2 * room)).abs_diff(room)) - 50
        };
        let x = bounce(index * 97, 1 + index, self.view.x);
        let y = bounce(index * 61, 5 - index / 2, self.view.y);
        // The last follows the first closely, so that their order matters.
        let at = if index == self.gait.actors() - 1 {
            self.role(0).at + Point::new(5, 3)
        } else {
            self.camera + Point::new(x, y)
        };
        let turn = self.frame / 40 + index;
        let flips = [turn & 1 != 0, turn & 2 != 0];
        let sheet = (self.gait == Gait::Hard && index % 3 == 2).into();
        Role { sheet, at, flips, order: (turn % 3) as i16 - 1 }
    }

    /// The pixel of the map, in or near the view, whose cell changes in this frame, and its new tile.
    pub fn edit(&self) -> Option<(Point, Tile)> {
        let dice = |salt, sides: i32| i32::from(hash(self.frame.into(), 3, salt) % sides as u16);
        let at = Point::new(dice(0, self.view.x + 40) - 20, dice(1, self.view.y + 40) - 20);
        let tile = Tile::new(dice(2, TILES.into()) as u16);
        let tile = if dice(3, 4) == 0 { tile.flipped_y() } else { tile };
        (self.frame % 5 == 4).then_some((self.camera + at, tile))
    }

    /// The rectangle of the panel that is filled in this frame, and its colour.
    pub fn panel_mark(&self, colors: u16) -> Option<(Rect, Color)> {
        let frame = i32::from(self.frame);
        let rect = match frame {
            0 | 301 => Rect::new(0, 1, self.view.x, 22),
            _ => Rect::new(frame * 5 % (self.view.x + 8) - 8, 4 + frame % 9, 11, 7),
        };
        (frame % 7 == 0).then_some((rect, ((hash(frame, 0, 9) | 1) & (colors - 1)).into()))
    }
}
