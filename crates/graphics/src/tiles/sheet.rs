//! A tile set that owns its pictures, and knows how they behave on a stage.

use alloc::vec::Vec;

use super::{Tile, Tiles};
use crate::sprite::Grid;
use crate::{Canvas, Color, Point, Rect, Surface, SurfaceError};

/// One step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileFrame {
    /// The picture that shows.
    pub index: u16,
    /// How long it shows, in milliseconds.
    pub millis: u16,
}

/// The tiles of a scrolling stage: their pictures, their animations, and which of them are drawn in
/// front of sprites.
///
/// A sheet may have a *mask*, which gives each tile a shape. The shape says what a tile hides: the
/// layers behind it, and also the sprites if it is in front of them. The hindmost layer has nothing
/// behind it, and always shows its whole pictures. So layers that scroll together can be merged
/// into one map, which a card can scroll by hardware: merge the pictures of each cell, and give the
/// result the shape of the part that is in front of sprites.
///
/// ```
/// # use move2vid::prelude::*;
/// # use move2vid::graphics::TileFrame;
/// let art = Surface::new(64, 32, PixelFormat::INDEXED8)?;
/// let mut tiles = TileSheet::new(art, 16, 16)?.with_transparent(0)?;
/// tiles.animate(4, &[4, 5, 6].map(|index| TileFrame { index, millis: 150 }));
/// tiles.put_in_front(7);
/// assert_eq!((tiles.count(), tiles.animation(4).len(), tiles.is_in_front(7)), (8, 3, true));
/// # Ok::<(), SurfaceError>(())
/// ```
pub struct TileSheet {
    pictures: Surface,
    mask: Option<Surface>,
    grid: Grid,
    animations: Vec<(u16, Vec<TileFrame>)>,
    /// One bit for each tile, as far as the last that is in front.
    in_front: Vec<u8>,
}

impl TileSheet {
    /// Cuts `pictures` into opaque tiles of `width` by `height` pixels, numbered row by row from 0.
    /// What is left over on the right and at the bottom is ignored, and so are tiles beyond
    /// [`Tile::MAX_INDEX`].
    ///
    /// # Errors
    /// If `width` or `height` is not between 1 and [`Surface::MAX_SIDE`].
    pub fn new(pictures: Surface, width: i32, height: i32) -> Result<Self, SurfaceError> {
        let grid = Grid::new(&pictures, width, height)?;
        let grid = Grid { count: grid.count.min(Tile::MAX_INDEX + 1), ..grid };
        Ok(Self { pictures, mask: None, grid, animations: Vec::new(), in_front: Vec::new() })
    }

    /// Gives the tiles shapes, which leave out the pixels where `mask` is 0.
    ///
    /// # Panics
    /// If `mask` differs from the pictures in size or pixel format.
    #[must_use]
    #[track_caller]
    pub fn with_mask(self, mask: Surface) -> Self {
        self.pictures.format().assert_same(mask.format());
        assert!(mask.size() == self.pictures.size(), "the mask has another size");
        Self { mask: Some(mask), ..self }
    }

    /// Gives the tiles shapes, which leave out the pixels whose colour is `transparent`.
    ///
    /// # Errors
    /// If memory is too short for a copy of the pictures.
    pub fn with_transparent(self, transparent: Color) -> Result<Self, SurfaceError> {
        Ok(Self { mask: Some(self.pictures.mask_without(transparent)?), ..self })
    }

    /// Has every cell that holds tile `index` show `frames` in turn, without end. The frames take
    /// the cell's flips. An empty list makes the tile still again.
    pub fn animate(&mut self, index: u16, frames: &[TileFrame]) {
        self.animations.retain(|(animated, _)| *animated != index);
        if !frames.is_empty() {
            self.animations.push((index, frames.to_vec()));
        }
    }

    /// Has tile `index` drawn in front of sprites. For an animated tile, that holds in every frame.
    pub fn put_in_front(&mut self, index: u16) {
        if index < self.grid.count {
            let byte = usize::from(index / 8);
            self.in_front.resize(self.in_front.len().max(byte + 1), 0);
            self.in_front[byte] |= 1 << (index % 8);
        }
    }

    /// The number of tiles.
    pub fn count(&self) -> u16 {
        self.grid.count
    }

    /// The width and height of each tile, in pixels.
    pub fn tile_size(&self) -> (u16, u16) {
        (self.grid.width, self.grid.height)
    }

    /// The picture that the tiles are cut from.
    pub fn pictures(&self) -> &Canvas {
        &self.pictures
    }

    /// The picture that is 0 where the tiles are transparent, if they have shapes.
    pub fn mask(&self) -> Option<&Canvas> {
        self.mask.as_deref()
    }

    /// The frames of tile `index`. A still tile has none.
    pub fn animation(&self, index: u16) -> &[TileFrame] {
        self.animations.iter().find(|(animated, _)| *animated == index).map_or(&[], |it| &it.1)
    }

    /// Whether tile `index` is drawn in front of sprites.
    pub fn is_in_front(&self, index: u16) -> bool {
        self.in_front.get(usize::from(index / 8)).is_some_and(|byte| byte & 1 << (index % 8) != 0)
    }

    /// Draws the whole picture of `tile`, with its flips, and with its top left corner at `at`.
    /// Draws nothing if the sheet has no such tile.
    ///
    /// # Panics
    /// If the sheet has a different pixel format from `canvas`.
    pub fn draw_picture(&self, canvas: &mut Canvas, tile: Tile, at: Point) {
        self.draw_cell(canvas, &self.pictures, tile, at);
    }

    /// Draws the shape of `tile`, with its flips, and with its top left corner at `at`: 0 where it
    /// is transparent, and other colours elsewhere. Draws nothing if the sheet has no such tile.
    ///
    /// # Panics
    /// If the sheet has a different pixel format from `canvas`.
    pub fn draw_shape(&self, canvas: &mut Canvas, tile: Tile, at: Point) {
        let Grid { width, height, count, .. } = self.grid;
        match &self.mask {
            Some(mask) => self.draw_cell(canvas, mask, tile, at),
            None if tile.index() < count => {
                canvas.fill_rect(Rect::new(at.x, at.y, width.into(), height.into()), 1);
            }
            None => {}
        }
    }

    fn draw_cell(&self, canvas: &mut Canvas, source: &Canvas, tile: Tile, at: Point) {
        if tile.index() >= self.grid.count {
            return;
        }
        let cell = self.grid.cell(tile.index());
        let flips = [tile.is_flipped_x(), tile.is_flipped_y()];
        if !tile.is_flipped_diagonally() || cell.width != cell.height {
            return canvas.blit_flipped(source, cell, at, flips);
        }
        canvas.format().assert_same(source.format());
        let along =
            |place: i32, is_flipped| if is_flipped { cell.width - 1 - place } else { place };
        for y in 0..cell.height {
            for x in 0..cell.width {
                let from = Point::new(cell.x + along(y, flips[1]), cell.y + along(x, flips[0]));
                let to = Point::new(at.x.saturating_add(x), at.y.saturating_add(y));
                canvas.set_pixel(to, source.pixel(from).unwrap_or(0));
            }
        }
    }
}

/// The tiles are drawn whole and still, with their flips.
impl Tiles for TileSheet {
    fn tile_size(&self) -> (u16, u16) {
        self.tile_size()
    }

    fn draw_tile(&self, canvas: &mut Canvas, tile: u16, at: Point) {
        self.draw_picture(canvas, Tile::from_bits(tile), at);
    }
}
