//! A layer whose cells have been looked up in its catalogue.

use alloc::boxed::Box;

use super::catalog::{BLANK, Catalog, CatalogEntry};
use super::marks::Marks;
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
    /// Where tiles are animated, and where they are in front of sprites.
    animated_cells: Marks,
    pub front_cells: Marks,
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
        let cells = FarArray::zeroed(count).or(Err(SurfaceError::OutOfMemory { bytes: count * 2 }));
        let (mut cells, mut catalog) = (cells?, Catalog::new(tiles));
        let (mut animated_cells, mut front_cells) = (Marks::default(), Marks::default());
        let (mut batch, width) = ([0; 128], map.columns() as usize);
        for row in 0..map.rows() {
            for first in (0..width).step_by(batch.len()) {
                let batch = &mut batch[..(width - first).min(128)];
                let start = |columns: i32| (row * columns) as u32 + first as u32;
                // Both arrays have these cells, so neither copy can fail.
                let _ = map.cells().copy_to_slice(start(map.columns()), batch);
                let marks = [&mut animated_cells, &mut front_cells];
                number_all(&mut catalog, batch, marks, [first as u16, row as u16]);
                let _ = cells.copy_from_slice(start(columns), batch);
            }
        }
        let numbers = TileMap::from_cells(columns, rows, cells)?;
        let numbers = Box::new(if map.wraps() { numbers.wrapping() } else { numbers });
        Ok(Self { map, numbers, catalog, animated_cells, front_cells, speed, offset })
    }

    /// What the catalogue says of a cell's tile.
    pub fn entry(&self, column: u16, row: u16) -> Option<&CatalogEntry> {
        self.catalog.entries.get(usize::from(self.numbers.get(column.into(), row.into())?))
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
        if !self.map.wraps() {
            let marks = &mut [&mut self.animated_cells, &mut self.front_cells];
            mark(&self.catalog.entries[usize::from(number)], marks, column as u16, row as u16);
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
        self.animated_cells.find([left, top, right, bottom], &mut |column, row| {
            if self.entry(column, row).is_some_and(|entry| entry.has_stepped) {
                found([column, row]);
            }
        });
    }
}

/// Replaces tiles of one row with their numbers, and marks their cells.
#[inline(never)]
fn number_all(
    catalog: &mut Catalog,
    cells: &mut [u16],
    mut marks: [&mut Marks; 2],
    first: [u16; 2],
) {
    let mut done = 0;
    loop {
        done += number_plain(&catalog.plain, &mut cells[done..]);
        let Some(cell) = cells.get_mut(done) else { return };
        *cell = catalog.number(Tile::from_bits(*cell), 0);
        mark(&catalog.entries[usize::from(*cell)], &mut marks, first[0] + done as u16, first[1]);
        done += 1;
    }
}

/// Replaces tiles with their numbers as long as they are empty or in `plain`, as nearly all are.
/// Gives their count.
#[inline(never)]
fn number_plain(plain: &[u16], cells: &mut [u16]) -> usize {
    let (count, mut rest) = (cells.len(), cells.iter_mut());
    while let Some(cell) = rest.next() {
        *cell = match plain.get(usize::from(*cell)) {
            Some(&number) if number != BLANK => number,
            _ if *cell == Tile::EMPTY.to_bits() => BLANK,
            _ => return count - rest.len() - 1,
        };
    }
    count
}

#[inline(never)]
fn mark(entry: &CatalogEntry, [animated, fronts]: &mut [&mut Marks; 2], column: u16, row: u16) {
    if entry.is_animated {
        animated.mark(column, row);
    }
    if entry.is_in_front {
        fronts.mark(column, row);
    }
}
