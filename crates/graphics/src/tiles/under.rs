//! The cells of a map that a rectangle touches.

use super::{Tile, TileMap};
use crate::Rect;

/// A cell of a [`TileMap`], and what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapCell {
    /// The cell's column. On a wrapping map it is counted on past the edges.
    pub column: i32,
    /// The cell's row. On a wrapping map it is counted on past the edges.
    pub row: i32,
    /// The tile in the cell.
    pub tile: Tile,
}

impl TileMap {
    /// The cells that the pixels of `rect` lie in, row by row, if tiles are `tile_size` pixels wide
    /// and high. Cells off a map that does not wrap are left out.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let mut map = TileMap::new(100, 20)?;
    /// map.set_tile(3, 5, Tile::new(1));
    /// let hits_wall = |hero| map.tiles_under(hero, (16, 16)).any(|cell| cell.tile.index() == 1);
    /// assert!(!hits_wall(Rect::new(36, 70, 12, 16)));
    /// assert!(hits_wall(Rect::new(37, 70, 12, 16)));
    /// # Ok::<(), SurfaceError>(())
    /// ```
    pub fn tiles_under(&self, rect: Rect, tile_size: (u16, u16)) -> impl Iterator<Item = MapCell> {
        let (left, right) = self.span(rect.x, rect.width, tile_size.0, self.columns);
        let (mut row, bottom) = self.span(rect.y, rect.height, tile_size.1, self.rows);
        let mut column = left;
        core::iter::from_fn(move || {
            if left >= right || row >= bottom {
                return None;
            }
            let cell = MapCell { column, row, tile: self.tile(column, row) };
            column += 1;
            if column == right {
                (column, row) = (left, row + 1);
            }
            Some(cell)
        })
    }

    /// The first of `count` cells that `length` pixels from `start` touch, and the one after the last.
    #[inline(never)]
    fn span(&self, start: i32, length: i32, size: u16, count: u16) -> (i32, i32) {
        // An 8086 divides 16 bits in one instruction.
        let cell = |pixel: i32| match u16::try_from(pixel) {
            Ok(pixel) => i32::from(pixel / size.max(1)),
            Err(_) => pixel.div_euclid(size.max(1).into()),
        };
        if length <= 0 {
            return (0, 0);
        }
        let (first, end) = (cell(start), cell(start.saturating_add(length) - 1) + 1);
        if self.wraps { (first, end) } else { (first.max(0), end.min(count.into())) }
    }
}
