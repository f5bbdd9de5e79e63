//! Collision with the tiles of a map.

use alloc::vec::Vec;

use super::{MapCell, Tile, TileMap};
use crate::loops::Rows;
use crate::loops::blits::{self, TileSearch};
use crate::{Point, Rect};

/// Some of a sheet's tiles, such as the solid ones, and the tests of where a map has them.
///
/// ```
/// # use move2vid::prelude::*;
/// let mut map = TileMap::new(20, 12)?;
/// map.set_tile(3, 5, Tile::new(1));
/// let mut walls = TileGroup::new((16, 16));
/// walls.insert(Tile::new(1));
///
/// let hero = Rect::new(50, 61, 12, 16);
/// assert!(!walls.touches(&map, hero));
/// assert_eq!(walls.slide(&map, hero, Point::new(2, 8)), Point::new(2, 3));
/// # Ok::<(), SurfaceError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileGroup {
    /// One bit for each index, as far as the last in the group.
    members: Vec<u8>,
    tile_size: (u16, u16),
}

impl TileGroup {
    /// Makes an empty group, for maps whose tiles are `tile_size` pixels wide and high.
    pub fn new(tile_size: (u16, u16)) -> Self {
        Self { members: Vec::new(), tile_size: (tile_size.0.max(1), tile_size.1.max(1)) }
    }

    /// Adds `tile`, however it is flipped.
    pub fn insert(&mut self, tile: Tile) {
        let byte = usize::from(tile.index() / 8);
        self.members.resize(self.members.len().max(byte + 1), 0);
        self.members[byte] |= 1 << (tile.index() % 8);
    }

    /// Whether `tile` is in the group, however it is flipped.
    #[inline(always)]
    pub fn contains(&self, tile: Tile) -> bool {
        let byte = self.members.get(usize::from(tile.index() / 8));
        byte.is_some_and(|byte| byte >> (tile.index() % 8) & 1 != 0)
    }

    /// Whether any pixel of `rect` lies in a cell of `map` that holds one of these tiles. There are
    /// none off a map that does not wrap.
    #[inline(always)]
    pub fn touches(&self, map: &TileMap, rect: Rect) -> bool {
        self.is_under(map, &rect)
    }

    /// The first of the cells under `rect`, row by row, that holds one of these tiles.
    pub fn find(&self, map: &TileMap, rect: Rect) -> Option<MapCell> {
        let Some(near) = Near::of(&rect).filter(|_| !map.wraps) else {
            return self.find_anywhere(map, &rect);
        };
        let cell = self.search(map, near)?;
        let tile = Tile::from_bits(map.read(cell));
        Some(MapCell { column: cell[0].into(), row: cell[1].into(), tile })
    }

    /// How far `rect` can move, up to `step`, before it enters one of these tiles. It moves across
    /// first and then down, so it slides along walls and floors. No step is too long to notice a
    /// thin wall.
    ///
    /// The cells that `rect` is in already do not stop it. For platforms that can be jumped
    /// through from below, slide against them only while falling.
    pub fn slide(&self, map: &TileMap, mut rect: Rect, step: Point) -> Point {
        let mut moved = Point::ORIGIN;
        if step.x != 0 {
            moved.x = self.reach(map, &rect, step.x, false);
            rect.x = rect.x.wrapping_add(moved.x);
        }
        if step.y != 0 {
            moved.y = self.reach(map, &rect, step.y, true);
        }
        moved
    }

    /// How much of `distance` the rectangle can go along one axis.
    #[inline(never)]
    fn reach(&self, map: &TileMap, rect: &Rect, distance: i32, is_down: bool) -> i32 {
        let (start, length, size) = match is_down {
            true => (rect.y, rect.height, self.tile_size.1),
            false => (rect.x, rect.width, self.tile_size.0),
        };
        let is_back = distance < 0;
        let edge = if is_back { start } else { start.wrapping_add(length - 1) };
        // An 8086 divides 16 bits in one instruction.
        let within = u16::try_from(edge).map_or_else(|_| remainder(edge, size), |it| it % size);
        let mut free = u32::from(if is_back { within } else { size - 1 - within });
        // Most steps end within the same cell, and read nothing.
        while free < distance.unsigned_abs() {
            let moved = if is_back { -(free as i32) } else { free as i32 };
            let next = edge.wrapping_add(moved).wrapping_add(if is_back { -1 } else { 1 });
            let line = match is_down {
                true => Rect { y: next, height: 1, ..*rect },
                false => Rect { x: next, width: 1, ..*rect },
            };
            if self.touches(map, line) {
                return moved;
            }
            free += u32::from(size);
        }
        distance
    }

    #[inline(never)]
    fn is_under(&self, map: &TileMap, rect: &Rect) -> bool {
        match Near::of(rect) {
            Some(near) if !map.wraps => self.search(map, near).is_some(),
            _ => self.find_anywhere(map, rect).is_some(),
        }
    }

    #[inline(always)]
    fn search(&self, map: &TileMap, near: Near) -> Option<[u16; 2]> {
        let (width, height) = self.tile_size;
        let mut search = TileSearch {
            cells: Rows { start: map.cells.start(), pitch: usize::from(map.columns) * 2 },
            column: near.x / width,
            row: near.y / height,
            end_column: map.columns.min((near.x + near.width - 1) / width + 1),
            end_row: map.rows.min((near.y + near.height - 1) / height + 1),
            wanted: self.members.as_ptr(),
            wanted_bytes: self.members.len(),
        };
        let is_on_map = search.column < map.columns && search.row < map.rows;
        // SAFETY: the rectangle is cut to the map, on which its first cell lies.
        let is_found = is_on_map && unsafe { blits::find_tile(&mut search) };
        is_found.then_some([search.column, search.row])
    }

    #[cold]
    #[inline(never)]
    fn find_anywhere(&self, map: &TileMap, rect: &Rect) -> Option<MapCell> {
        map.tiles_under(*rect, self.tile_size).find(|cell| self.contains(cell.tile))
    }
}

#[cold]
#[inline(never)]
fn remainder(pixel: i32, size: u16) -> u16 {
    pixel.rem_euclid(size.into()) as u16
}

/// A rectangle that is not empty, and all of whose numbers fit 15 bits.
struct Near {
    x: u16,
    y: u16,
    width: u16,
    height: u16,
}

impl Near {
    #[inline(always)]
    fn of(&Rect { x, y, width, height }: &Rect) -> Option<Self> {
        let fits = (x | y | width | height) as u32 <= i16::MAX as u32;
        let near = Self { x: x as u16, y: y as u16, width: width as u16, height: height as u16 };
        (fits && near.width != 0 && near.height != 0).then_some(near)
    }
}
