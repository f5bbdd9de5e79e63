//! What a stage is to show behind and in front of its actors.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::graphics::{Point, Tile, TileMap, TileSheet};

/// The maps and the panel of a [`Stage`](super::Stage).
///
/// ```
/// # use move2vid::prelude::*;
/// # let tiles = TileSheet::new(Surface::new(64, 16, PixelFormat::INDEXED8)?, 16, 16)?;
/// # let (level, clouds) = (TileMap::new(200, 20)?, TileMap::new(20, 15)?);
/// let sky = Layer::new(clouds.wrapping(), &tiles).speed(64, 0);
/// let scenery = Scenery::new(level, &tiles).behind(sky).panel(24);
/// # Ok::<(), SurfaceError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Scenery<'a> {
    pub(super) main: Layer<'a>,
    pub(super) behind: Vec<Layer<'a>>,
    pub(super) in_front: Vec<Layer<'a>>,
    pub(super) expected: Vec<Tile>,
    pub(super) panel_rows: u16,
    pub(super) must_redraw: bool,
}

impl<'a> Scenery<'a> {
    /// The world is `map`, drawn with `tiles`. Where it has no tile and nothing is behind it, colour
    /// 0 shows.
    pub fn new(map: TileMap, tiles: &'a TileSheet) -> Self {
        Self {
            main: Layer::new(map, tiles),
            behind: Vec::new(),
            in_front: Vec::new(),
            expected: Vec::new(),
            panel_rows: 0,
            must_redraw: false,
        }
    }

    /// Gives the screen's lowest `rows` to [`Stage::panel`](super::Stage::panel), which never
    /// scrolls.
    pub fn panel(self, rows: u16) -> Self {
        Self { panel_rows: rows, ..self }
    }

    /// Adds a layer behind the map, and in front of those that this call has added before. No card
    /// scrolls two layers, so the stage then redraws each frame, which takes a faster machine.
    pub fn behind(mut self, layer: Layer<'a>) -> Self {
        self.behind.push(layer);
        self
    }

    /// Adds a layer in front of the actors, and of those that this call has added before. No card
    /// scrolls two layers, so the stage then redraws each frame, which takes a faster machine.
    pub fn in_front(mut self, layer: Layer<'a>) -> Self {
        self.in_front.push(layer);
        self
    }

    /// Names tiles that the map lacks, but that [`Stage::set_tile`](super::Stage::set_tile) may put
    /// in it. They are prepared with the map's own, so that no frame is late for them.
    pub fn expecting(mut self, tiles: &[Tile]) -> Self {
        self.expected.extend_from_slice(tiles);
        self
    }

    /// Has the stage draw each frame in the offscreen buffer, even where the card could scroll. On
    /// a fast machine, that moves by single pixels whatever the card.
    pub fn redrawn(self) -> Self {
        Self { must_redraw: true, ..self }
    }
}

/// A further tile map of a [`Scenery`], which can scroll at a speed of its own for parallax.
#[derive(Debug)]
#[must_use]
pub struct Layer<'a> {
    /// A map is large for the 8086's stack, where a layer is copied several times.
    pub(super) map: Box<TileMap>,
    pub(super) tiles: &'a TileSheet,
    pub(super) speed: [u16; 2],
    pub(super) offset: Point,
}

impl<'a> Layer<'a> {
    /// A layer that shows `map` with `tiles`, and moves with the main map. What is behind it shows
    /// through its empty cells, and where its tiles' shapes are transparent.
    pub fn new(map: TileMap, tiles: &'a TileSheet) -> Self {
        Self { map: Box::new(map), tiles, speed: [256, 256], offset: Point::ORIGIN }
    }

    /// Has the layer scroll `across` and `down` pixels for every 256 of the camera. 128 is half as
    /// fast, and 0 stands still.
    pub fn speed(self, across: u16, down: u16) -> Self {
        Self { speed: [across, down], ..self }
    }

    /// Puts the layer's top left corner at `offset` on the screen while the camera is at (0, 0).
    pub fn offset(self, offset: Point) -> Self {
        Self { offset, ..self }
    }
}
