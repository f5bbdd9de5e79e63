//! Scrolling tile maps.

mod cells;
mod group;
mod object_shape;
mod set;
mod sheet;
mod tile;
mod under;

pub use group::TileGroup;
pub use object_shape::ObjectShape;
pub use set::TileSet;
pub use sheet::{TileFrame, TileSheet};
pub use tile::Tile;
pub use under::MapCell;

use super::memory::{clone_or_panic, copy_long};
use super::surface::sides;
use super::{Canvas, Point, Rect, SpriteSheet, SurfaceError};
use crate::loops::{self, Rows};
use move2vid_far::{FarArray, FarPtr};

/// The changed cells that a map remembers. After more, all are drawn.
const MOST_CHANGES: usize = 64;
/// The most cells of one row that are drawn at a time.
const ROW_CELLS: u16 = 96;

/// Numbered pictures of one size: a [`TileSet`], or a [`SpriteSheet`] for transparent ones.
pub trait Tiles {
    /// The width and height of each tile, in pixels.
    fn tile_size(&self) -> (u16, u16);

    /// Draws tile number `tile` with its top left corner at `at`. Draws nothing if there is no such
    /// tile.
    fn draw_tile(&self, canvas: &mut Canvas, tile: u16, at: Point);

    /// Draws `tiles` side by side, with the top left corner of the first at `at`.
    #[doc(hidden)]
    fn draw_row(&self, canvas: &mut Canvas, tiles: &[u16], at: Point) {
        draw_singly(self, canvas, tiles, at);
    }
}

fn draw_singly(set: &(impl Tiles + ?Sized), canvas: &mut Canvas, tiles: &[u16], mut at: Point) {
    let width = set.tile_size().0.max(1).into();
    for tile in tiles {
        set.draw_tile(canvas, *tile, at);
        at.x = at.x.saturating_add(width);
    }
}

impl Tiles for SpriteSheet {
    fn tile_size(&self) -> (u16, u16) {
        (self.grid.width, self.grid.height)
    }

    fn draw_tile(&self, canvas: &mut Canvas, tile: u16, at: Point) {
        if let Some(sprite) = self.get(usize::from(tile)) {
            canvas.draw_sprite(sprite, at);
        }
    }
}

/// A grid of tile numbers in far memory, for [`Canvas::draw_tiles`] or a scrolling stage. A
/// number can also be read and written as a [`Tile`], which has flips.
///
/// ```
/// use move2vid::prelude::*;
///
/// let mut art = Surface::new(32, 16, PixelFormat::INDEXED8)?;
/// art.fill_rect(Rect::new(16, 0, 16, 16), 2);
/// let tiles = TileSet::new(&art, 16, 16)?;
///
/// let mut map = TileMap::new(100, 20)?.wrapping();
/// map.set(0, 1, 1);
///
/// let mut screen = Surface::new(320, 200, PixelFormat::INDEXED8)?;
/// screen.draw_tiles(&map, &tiles, Point::new(1595, 0));
/// assert_eq!(screen.pixel(Point::new(5, 16)), Some(2));
/// # Ok::<(), SurfaceError>(())
/// ```
pub struct TileMap {
    /// It has at least `columns` times `rows` items.
    cells: FarArray<u16>,
    columns: u16,
    rows: u16,
    wraps: bool,
    /// The scroll and clip rectangle of the last `draw_changed_tiles`, while `changes` is complete.
    drawn: Option<(Point, Rect)>,
    changes: heapless::Vec<[u16; 2], MOST_CHANGES>,
}

clone_or_panic!(TileMap);

impl TileMap {
    /// The tile number for a cell in which nothing is drawn.
    pub const EMPTY: u16 = u16::MAX;

    /// Makes a map of `columns` by `rows` cells, each of which holds tile 0.
    ///
    /// # Errors
    /// If a side is not between 1 and [`Surface::MAX_SIDE`](super::Surface::MAX_SIDE), or memory is
    /// short. A cell takes two bytes.
    pub fn new(columns: i32, rows: i32) -> Result<Self, SurfaceError> {
        let (columns, rows) = sides(columns, rows)?;
        let count = u32::from(columns) * u32::from(rows);
        let cells = FarArray::zeroed(count).or(Err(SurfaceError::OutOfMemory { bytes: count * 2 }));
        Self::from_cells(columns.into(), rows.into(), cells?)
    }

    /// Makes a map of `columns` by `rows` cells from their numbers, row by row, without copying
    /// them. A file of little-endian words becomes such an array by `FarBytes::into_array`.
    ///
    /// # Errors
    /// If a side is not between 1 and [`Surface::MAX_SIDE`](super::Surface::MAX_SIDE), or `cells`
    /// has too few items.
    pub fn from_cells(columns: i32, rows: i32, cells: FarArray<u16>) -> Result<Self, SurfaceError> {
        let (columns, rows) = sides(columns, rows)?;
        if cells.len() < u32::from(columns) * u32::from(rows) {
            return Err(SurfaceError::TooFewBytes);
        }
        Ok(Self { cells, columns, rows, wraps: false, drawn: None, changes: heapless::Vec::new() })
    }

    /// Makes this map repeat without end in every direction.
    #[must_use]
    pub fn wrapping(self) -> Self {
        Self { wraps: true, drawn: None, ..self }
    }

    /// Makes a map with the same cells, in memory of its own. The first
    /// [`Canvas::draw_changed_tiles`] of the copy draws everything.
    ///
    /// # Errors
    /// If memory is short.
    pub fn try_clone(&self) -> Result<Self, SurfaceError> {
        let bytes = u32::from(self.columns) * u32::from(self.rows) * 2;
        let copy = Self::new(self.columns(), self.rows())?;
        // SAFETY: each map has a block of its own, with two bytes for each cell.
        unsafe { copy_long(copy.cells.start(), self.cells.start(), bytes) };
        Ok(Self { wraps: self.wraps, ..copy })
    }

    /// Whether the map repeats without end.
    pub fn wraps(&self) -> bool {
        self.wraps
    }

    /// The numbers of all the cells, row by row.
    pub fn cells(&self) -> &FarArray<u16> {
        &self.cells
    }

    /// The map's width in cells.
    pub fn columns(&self) -> i32 {
        self.columns.into()
    }

    /// The map's height in cells.
    pub fn rows(&self) -> i32 {
        self.rows.into()
    }

    /// The tile number in a cell. Returns `None` outside a map that does not wrap.
    pub fn get(&self, column: i32, row: i32) -> Option<u16> {
        self.find(column, row).map(|cell| self.read(cell))
    }

    /// Puts `tile` in a cell. Off a map that does not wrap, it does nothing.
    pub fn set(&mut self, column: i32, row: i32, tile: u16) {
        let Some(cell) = self.find(column, row).filter(|cell| self.read(*cell) != tile) else {
            return;
        };
        // SAFETY: the cell is on the map.
        unsafe { self.address(cell).write(tile) };
        if self.drawn.is_some() && !self.changes.contains(&cell) && self.changes.push(cell).is_err()
        {
            self.drawn = None;
        }
    }

    /// The tile in a cell. Outside a map that does not wrap, that is [`Tile::EMPTY`].
    pub fn tile(&self, column: i32, row: i32) -> Tile {
        self.get(column, row).map_or(Tile::EMPTY, Tile::from_bits)
    }

    /// Puts `tile`, with its flips, in a cell. Off a map that does not wrap, it does nothing.
    pub fn set_tile(&mut self, column: i32, row: i32, tile: Tile) {
        self.set(column, row, tile.to_bits());
    }

    /// Makes the next [`Canvas::draw_changed_tiles`] draw every visible cell. Call it after
    /// changing the tiles' pictures, or after drawing over the map.
    pub fn mark_all_changed(&mut self) {
        self.drawn = None;
    }

    fn find(&self, column: i32, row: i32) -> Option<[u16; 2]> {
        let find = |place: i32, count: u16| match u16::try_from(place) {
            Ok(place) if place < count => Some(place),
            _ => self.wraps.then(|| place.rem_euclid(count.into()) as u16),
        };
        Some([find(column, self.columns)?, find(row, self.rows)?])
    }

    fn address(&self, [column, row]: [u16; 2]) -> FarPtr {
        let rows = Rows { start: self.cells.start(), pitch: usize::from(self.columns) * 2 };
        rows.address(usize::from(column) * 2, row)
    }

    /// Every cell comes from `find` or a [`Line`], and so is on the map.
    fn read(&self, cell: [u16; 2]) -> u16 {
        // SAFETY: `find` and `Line` give only cells that are on the map, and each has two bytes.
        unsafe { self.address(cell).read() }
    }

    /// The columns and the rows that show in `canvas`'s clip rectangle.
    #[inline(never)]
    fn lines(&self, canvas: &Canvas, tiles: &dyn Tiles, scroll: Point) -> [Line; 2] {
        let (clip, (width, height)) = (canvas.view.writable, tiles.tile_size());
        [
            Line::new(scroll.x, (clip.x, clip.width), width.max(1), self.columns, self.wraps),
            Line::new(scroll.y, (clip.y, clip.height), height.max(1), self.rows, self.wraps),
        ]
    }
}

/// The visible cells along one axis, and where each starts on the canvas.
#[derive(Clone, Copy)]
struct Line {
    cell: u16,
    at: i32,
    end: i32,
    size: u16,
    count: u16,
}

impl Line {
    #[inline(never)]
    fn new(scroll: i32, (first, room): (u16, u16), size: u16, count: u16, wraps: bool) -> Self {
        let (length, mut end) = (i32::from(size) * i32::from(count), i32::from(first + room));
        let scroll = if wraps { scroll.rem_euclid(length) } else { scroll.clamp(-end, length) };
        if !wraps {
            end = end.min(length - scroll);
        }
        let cell = (scroll + i32::from(first)).max(0) as u32 / u32::from(size);
        let at = (cell * u32::from(size)) as i32 - scroll;
        Self { cell: (cell % u32::from(count)) as u16, at, end, size, count }
    }

    /// Where `cell` shows, which on a wrapping map may be several places.
    fn places_of(self, cell: u16) -> impl Iterator<Item = i32> {
        let ahead =
            if cell >= self.cell { cell - self.cell } else { cell + self.count - self.cell };
        let [first, period] =
            [ahead, self.count].map(|cells| i32::from(cells) * i32::from(self.size));
        core::iter::successors(Some(self.at + first), move |at| Some(at + period))
            .take_while(move |at| *at < self.end)
    }
}

impl Iterator for Line {
    type Item = (u16, i32);

    fn next(&mut self) -> Option<Self::Item> {
        let item = (self.at < self.end).then_some((self.cell, self.at))?;
        self.cell = if self.cell + 1 == self.count { 0 } else { self.cell + 1 };
        self.at += i32::from(self.size);
        Some(item)
    }
}

impl Canvas {
    /// Draws `map` with the pictures of `tiles`, so that the map's pixel `scroll` is in the
    /// canvas's top left corner. Only the cells in the clip rectangle cost time, so drawing through
    /// [`clipped`](Self::clipped) is a quick way to restore what a sprite covered.
    ///
    /// # Panics
    /// If the tiles have a different pixel format from this canvas.
    #[inline(never)]
    pub fn draw_tiles(&mut self, map: &TileMap, tiles: &dyn Tiles, scroll: Point) {
        let [columns, rows] = map.lines(self, tiles, scroll);
        let mut cells = [0_u16; ROW_CELLS as usize];
        let showing =
            ((columns.end - columns.at).max(0) as u32).div_ceil(columns.size.into()) as u16;
        for (row, y) in rows {
            let (mut column, mut x, mut left) = (columns.cell, columns.at, showing);
            while left > 0 {
                let count = left.min(ROW_CELLS).min(map.columns - column);
                let cells = &mut cells[..count.into()];
                let to = FarPtr::from_ptr(cells.as_mut_ptr().cast());
                // SAFETY: the row is on the map, and has `count` cells from `column` on.
                unsafe { loops::copy(to, map.address([column, row]), size_of_val(cells)) };
                tiles.draw_row(self, cells, Point::new(x, y));
                column = if column + count == map.columns { 0 } else { column + count };
                (x, left) = (x + i32::from(count) * i32::from(columns.size), left - count);
            }
        }
    }

    /// Draws only the cells of `map` that have changed since the last call, with the map's pixel
    /// `scroll` in the canvas's top left corner. The canvas must still show what that call drew.
    ///
    /// The first call draws every visible cell, and so does a call whose scroll or clip rectangle
    /// differs from the last, or that follows more than 64 changes.
    ///
    /// # Panics
    /// If the tiles have a different pixel format from this canvas.
    pub fn draw_changed_tiles(&mut self, map: &mut TileMap, tiles: &dyn Tiles, scroll: Point) {
        let view = Some((scroll, self.clip_rect()));
        if map.drawn != view {
            self.draw_tiles(map, tiles, scroll);
        } else if !map.changes.is_empty() {
            let [columns, rows] = map.lines(self, tiles, scroll);
            for &cell in &map.changes {
                for y in rows.places_of(cell[1]) {
                    for x in columns.places_of(cell[0]) {
                        tiles.draw_tile(self, map.read(cell), Point::new(x, y));
                    }
                }
            }
        }
        map.drawn = view;
        map.changes.clear();
    }
}
