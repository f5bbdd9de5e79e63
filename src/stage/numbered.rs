//! A layer whose cells have been looked up in its catalogue.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::catalog::Catalog;
use super::scenery::Layer;
use crate::graphics::{Point, Rect, Surface, SurfaceError, Tile, TileMap};
use move2vid_far::FarArray;

/// How far beyond the view a back end may keep tiles drawn, in pixels.
pub const SURROUND: u16 = 16;

pub struct NumberedLayer<'a> {
    /// The program's map.
    pub map: Box<TileMap>,
    /// The catalogue's number for each cell. Unless the map wraps, blank cells extend it to the
    /// size of the view, and then by [`SURROUND`] on the right and at the bottom, as far as a map
    /// can reach. Each row then takes whole paragraphs of 16 bytes.
    pub numbers: Box<TileMap>,
    pub catalog: Catalog<'a>,
    /// For each column, bit `row % 16` is set if such a row has ever held an animated tile. It is
    /// empty until one does.
    animated_rows: Vec<u16>,
    speed: [u16; 2],
    offset: Point,
}

impl<'a> NumberedLayer<'a> {
    #[inline(never)]
    pub fn new(layer: Layer<'a>, view: [u16; 2]) -> Result<Self, SurfaceError> {
        let Layer { map, tiles, speed, offset } = layer;
        let padded = |cells: i32, view: u16, tile: u16| match map.wraps() {
            true => cells,
            false => cells.max(view.div_ceil(tile).into()) + i32::from(SURROUND.div_ceil(tile)),
        };
        let columns = padded(map.columns(), view[0], tiles.tile_size().0);
        let columns = if map.wraps() { columns } else { (columns + 7) & !7 }.min(Surface::MAX_SIDE);
        let rows = padded(map.rows(), view[1], tiles.tile_size().1).min(Surface::MAX_SIDE);
        let count = (columns * rows) as u32;
        let mut cells =
            FarArray::zeroed(count).or(Err(SurfaceError::OutOfMemory { bytes: count * 2 }))?;
        let (mut catalog, mut animated_rows) = (Catalog::new(tiles), Vec::new());
        let (mut batch, width) = ([0; 128], map.columns() as usize);
        for row in 0..map.rows() {
            for first in (0..width).step_by(batch.len()) {
                let batch = &mut batch[..(width - first).min(128)];
                // Both arrays have these cells, so neither copy can fail.
                let _ =
                    map.cells().copy_to_slice((row * map.columns()) as u32 + first as u32, batch);
                number_all(&mut catalog, batch);
                let _ = cells.copy_from_slice((row * columns) as u32 + first as u32, batch);
                if !catalog.players.is_empty() {
                    animated_rows.resize(width, 0);
                    note_animated(&catalog, batch, &mut animated_rows[first..], 1 << (row & 15));
                }
            }
        }
        let numbers = TileMap::from_cells(columns, rows, cells)?;
        let numbers = Box::new(if map.wraps() { numbers.wrapping() } else { numbers });
        Ok(Self { map, numbers, catalog, animated_rows, speed, offset })
    }

    /// The pixels of the program's map.
    pub fn bounds(&self) -> Rect {
        let (width, height) = self.catalog.sheet.tile_size();
        Rect::new(0, 0, self.map.columns() * i32::from(width), self.map.rows() * i32::from(height))
    }

    /// The layer's pixel that is in the screen's top left corner.
    pub fn scroll(&self, camera: Point) -> Point {
        let along = |camera: i32, speed: u16, offset: i32| {
            let whole = (camera >> 8).wrapping_mul(speed.into());
            whole.wrapping_add(((camera & 255) * i32::from(speed)) >> 8).wrapping_sub(offset)
        };
        let ([across, down], offset) = (self.speed, self.offset);
        Point::new(along(camera.x, across, offset.x), along(camera.y, down, offset.y))
    }

    /// Changes a cell, and says whether it held another tile.
    pub fn set(&mut self, column: i32, row: i32, tile: Tile, clock: u32) -> bool {
        if self.map.get(column, row).is_none_or(|old| old == tile.to_bits()) {
            return false;
        }
        let number = self.catalog.number(tile, clock);
        self.map.set_tile(column, row, tile);
        self.numbers.set(column, row, number);
        if self.catalog.entries[usize::from(number)].is_animated && !self.map.wraps() {
            self.animated_rows.resize(self.map.columns() as usize, 0);
            self.animated_rows[column as usize] |= 1 << (row & 15);
        }
        true
    }

    /// Calls `found` with each cell in or around `view` whose animation has stepped. The map must
    /// not wrap, and the view must start on it.
    pub fn find_stepped(&self, view: Rect, found: &mut dyn FnMut([u16; 2])) {
        let span = |start: i32, length: i32, tile: u16| {
            let start = (start as u32).saturating_sub(SURROUND.into());
            let first = match u16::try_from(start) {
                Ok(start) => start / tile,
                Err(_) => (start / u32::from(tile)) as u16,
            };
            (first, first + (length as u16 + 2 * SURROUND) / tile + 2)
        };
        let (width, height) = self.catalog.sheet.tile_size();
        let ((left, right), (top, bottom)) =
            (span(view.x, view.width, width), span(view.y, view.height, height));
        let columns = self.animated_rows.iter().zip(0..right).skip(left.into());
        for (rows, column) in columns.filter(|(rows, _)| **rows != 0) {
            let mut rows = rows.rotate_right((top & 15).into());
            for row in top..bottom {
                if rows & 1 != 0
                    && let Some(number) = self.numbers.get(column.into(), row.into())
                    && self.catalog.entries[usize::from(number)].has_stepped
                {
                    found([column, row]);
                }
                rows = rows.rotate_right(1);
            }
        }
    }
}

/// Replaces tiles with their numbers. Most cells repeat their neighbour.
#[inline(never)]
fn number_all(catalog: &mut Catalog, cells: &mut [u16]) {
    let (mut tile, mut number) = (Tile::EMPTY.to_bits(), super::catalog::BLANK);
    for cell in cells {
        if *cell != tile {
            (tile, number) = (*cell, catalog.number(Tile::from_bits(*cell), 0));
        }
        *cell = number;
    }
}

#[inline(never)]
fn note_animated(catalog: &Catalog, numbers: &[u16], columns: &mut [u16], bit: u16) {
    for (number, rows) in numbers.iter().zip(columns) {
        if catalog.entries[usize::from(*number)].is_animated {
            *rows |= bit;
        }
    }
}
