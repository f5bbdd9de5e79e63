//! The tiles, the maps and the balls, and how they move.

use alloc::vec::Vec;

use move2vid::prelude::*;

/// The width and height of a tile, and of a ball.
pub const SIDE: i32 = 16;
/// The map's columns and rows.
const MAP: Point = Point::new(256, 64);
const TILES: i32 = 200;

pub struct Art {
    pub tiles: TileSheet,
    pub ball: Surface,
}

impl Art {
    /// Every pixel differs from its neighbours. With `has_gaps`, a third of each tile is transparent.
    pub fn new(format: PixelFormat, has_gaps: bool) -> Result<Self> {
        let colors = format.palette_size() as u16;
        let color = |x: u16, y: u16| (1 + (7 * x + 13 * y) % (colors - 1)) as u8;
        let is_gap = |x: u16, y: u16| has_gaps && (x / 4 + y / 3).is_multiple_of(3);
        let pictures = picture(Point::new(20, TILES / 20) * SIDE, format, &|x, y| {
            if is_gap(x, y) { 0 } else { color(x + x / 16, y + y / 16) }
        })?;
        let tiles = TileSheet::new(pictures, SIDE, SIDE)?;
        let ball = picture(Point::new(SIDE, SIDE), format, &|x, y| {
            let is_opaque = (2 * x).abs_diff(15).pow(2) + (2 * y).abs_diff(15).pow(2) <= 256;
            if is_opaque { color(x, y) } else { 0 }
        })?;
        Ok(Self { tiles: if has_gaps { tiles.with_transparent(0)? } else { tiles }, ball })
    }
}

fn picture(size: Point, format: PixelFormat, pixel: &dyn Fn(u16, u16) -> u8) -> Result<Surface> {
    let mut picture = Surface::new(size.x, size.y, format)?;
    for y in 0..size.y {
        let row: Vec<_> = (0..size.x as u16).map(|x| pixel(x, y as u16)).collect();
        picture.write_row(Point::new(0, y), &row);
    }
    Ok(picture)
}

/// Every cell has a tile, and no two neighbours have the same.
#[inline(never)]
pub fn map() -> Result<TileMap> {
    let mut cells = FarArray::zeroed((MAP.x * MAP.y) as u32)?;
    for row in 0..MAP.y as u16 {
        let tiles: [u16; MAP.x as usize] =
            core::array::from_fn(|column| (column as u16 * 7 + row * 31) % TILES as u16);
        cells.copy_from_slice(u32::from(row) * MAP.x as u32, &tiles)?;
    }
    Ok(TileMap::from_cells(MAP.x, MAP.y, cells)?)
}

/// How the balls move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Balls {
    /// Each by a few pixels in a frame, on a path of its own.
    Apart,
    /// As one bunch, so that all meet each hard case in the same frame.
    Bunched,
    /// As one bunch, so fast that no ball overlaps its last place, and up to half over each edge.
    Racing,
}

/// How the camera and the balls move.
#[derive(Clone, Copy)]
pub struct Course {
    /// The camera's pixels for each frame. It starts in the corner that it moves away from, and turns
    /// back at the map's edges.
    pub velocity: Point,
    pub balls: Balls,
    pub view: Point,
}

impl Course {
    pub fn camera(&self, frame: i16) -> Point {
        let room = MAP * SIDE - self.view;
        let along = |speed: i32, room: i32| {
            bounce(frame * speed.abs() as i16 + if speed < 0 { room as i16 } else { 0 }, room)
        };
        Point::new(along(self.velocity.x, room.x), along(self.velocity.y, room.y))
    }

    /// Where a ball is on the screen.
    pub fn ball(&self, ball: i16, frame: i16) -> Point {
        let room = self.view - Point::new(SIDE, SIDE);
        if self.balls == Balls::Racing {
            let (x, y) = (bounce(frame * 23, room.x + SIDE), bounce(frame * 21, room.y + SIDE));
            return Point::new(x - SIDE / 2, y - SIDE / 2);
        }
        let ball = if self.balls == Balls::Bunched { 1 } else { ball };
        let x = bounce(ball * 53 + frame * (1 + ball % 3), room.x);
        Point::new(x, bounce(ball * 37 + frame * (1 + ball % 4), room.y))
    }
}

/// Where something is after moving `distance` to and fro between 0 and `room`.
fn bounce(distance: i16, room: i32) -> i32 {
    let (distance, room) = (distance as u16, room as u16);
    (room - (distance % (2 * room)).abs_diff(room)).into()
}
