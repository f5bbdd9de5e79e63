//! All that the next frame is to show, and what has changed since the last.

use alloc::vec::Vec;

use super::cast::Cast;
use super::numbered::{NumberedLayer, SURROUND};
use super::scenery::{Layer, Scenery};
use crate::graphics::loops::Patch;
use crate::graphics::{Point, Rect, Surface, SurfaceError, Tile};
use crate::video::Video;

/// After more changed cells than this, drawing everything is about as quick.
const MOST_CHANGES: usize = 256;

pub struct Scene<'a> {
    pub camera: Point,
    /// The view's width and height.
    pub size: [u16; 2],
    pub sprites: Cast<'a>,
    /// The columns and rows of the main layer's cells that look different from the last frame. Those
    /// that are far from the view may be left out.
    pub changed: Vec<[u16; 2]>,
    /// Whether anything may look different, whatever `changed` says.
    pub is_stale: bool,
    /// Whether a tile has been animated since the last frame.
    pub has_stepped: bool,
    /// Whether the main catalogue has entries that the back end has not seen.
    pub has_new_tiles: bool,
    /// It tracks its dirty rectangles.
    pub panel: Option<Surface>,
    /// The milliseconds for which tiles have been animated.
    clock: u32,
    /// Both are from back to front.
    pub behind: Vec<NumberedLayer<'a>>,
    pub in_front: Vec<NumberedLayer<'a>>,
    pub main: NumberedLayer<'a>,
}

impl<'a> Scene<'a> {
    #[inline(never)]
    pub fn new(video: &Video, scenery: Scenery<'a>) -> Result<Self, SurfaceError> {
        let Scenery { main, behind, in_front, expected, panel_rows, .. } = scenery;
        let size = [video.mode().width, video.mode().height - panel_rows];
        let number = |layers: Vec<Layer<'a>>| {
            let mut numbered = Vec::new();
            for layer in layers {
                numbered.push(NumberedLayer::new(layer, size)?);
            }
            Ok::<_, SurfaceError>(numbered)
        };
        let mut main = NumberedLayer::new(main, size)?;
        for tile in expected {
            main.catalog.number(tile, 0);
        }
        let panel = (panel_rows > 0)
            .then(|| Surface::new(video.width(), panel_rows.into(), video.format()))
            .transpose()?;
        let mut scene = Self {
            camera: Point::ORIGIN,
            size,
            sprites: Cast::new(),
            changed: Vec::with_capacity(16),
            is_stale: true,
            has_stepped: false,
            has_new_tiles: false,
            panel,
            clock: 0,
            behind: number(behind)?,
            in_front: number(in_front)?,
            main,
        };
        scene.start_afresh();
        Ok(scene)
    }

    pub fn view(&self) -> Rect {
        Rect::new(self.camera.x, self.camera.y, self.size[0].into(), self.size[1].into())
    }

    #[inline(always)]
    pub fn has_one_layer(&self) -> bool {
        self.behind.is_empty() && self.in_front.is_empty()
    }

    /// Whether there is one layer, with tiles of the usual sizes, whose numbers reach beyond its map.
    #[inline(never)]
    pub fn can_scroll_by_hardware(&self) -> bool {
        let NumberedLayer { map, numbers, catalog, .. } = &self.main;
        let (width, height) = catalog.sheet.tile_size();
        let suits = |spare: i32, side: u16| {
            matches!(side, 8 | 16 | 32) && spare * i32::from(side) >= SURROUND.into()
        };
        self.has_one_layer()
            && suits(numbers.columns() - map.columns(), width)
            && suits(numbers.rows() - map.rows(), height)
    }

    /// Draws the panel's dirty rectangles below the view in the buffer, and reports each as `drawn`.
    pub fn draw_panel(&mut self, video: &mut Video, drawn: &mut dyn FnMut(&Patch)) {
        let Some(panel) = &mut self.panel else { return };
        let (panel, patches) = panel.take_dirty_rects();
        for patch in patches {
            let (x, y) = (patch.left.into(), patch.top.into());
            let part = Rect::new(x, y, (patch.right - patch.left).into(), patch.rows().into());
            video.buffer().blit_part(panel, part, Point::new(x, y + i32::from(self.size[1])));
            drawn(patch);
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, millis: u16) {
        self.clock = self.clock.wrapping_add(millis.into());
        if !self.main.catalog.players.is_empty() {
            self.has_stepped |= self.main.catalog.advance(millis);
        }
        if !self.has_one_layer() {
            self.advance_layers(millis);
        }
    }

    #[inline(never)]
    fn advance_layers(&mut self, millis: u16) {
        for layer in self.behind.iter_mut().chain(&mut self.in_front) {
            self.is_stale |= layer.catalog.advance(millis);
            layer.catalog.forget_steps();
        }
    }

    pub fn set_tile(&mut self, column: i32, row: i32, tile: Tile) {
        let known = self.main.catalog.entries.len();
        if self.main.set(column, row, tile, self.clock) {
            self.has_new_tiles |= self.main.catalog.entries.len() > known;
            // A cell of a wrapping map can show in several places.
            self.is_stale |= self.main.map.wraps();
            note_change(&mut self.changed, &mut self.is_stale, [column as u16, row as u16]);
        }
    }

    /// Adds the cells whose animations have stepped to `changed`, now that the camera is settled.
    #[inline(always)]
    pub fn note_animated_cells(&mut self) {
        if self.has_stepped {
            self.find_animated_cells();
        }
    }

    #[inline(never)]
    fn find_animated_cells(&mut self) {
        self.is_stale |= self.main.map.wraps();
        if !self.is_stale {
            let (view, Self { main, changed, is_stale, .. }) = (self.view(), &mut *self);
            main.find_stepped(view, &mut |cell| note_change(changed, is_stale, cell));
        }
        self.main.catalog.forget_steps();
    }

    /// Forgets what belonged to the frame that has been presented, or that `has_failed`.
    #[inline(always)]
    pub fn start_frame(&mut self, has_failed: bool) {
        self.sprites.clear();
        self.changed.clear();
        self.has_stepped &= has_failed;
        self.is_stale = has_failed;
    }

    /// Has a new back end draw everything.
    pub fn start_afresh(&mut self) {
        self.is_stale = true;
        if let Some(panel) = &mut self.panel {
            panel.track_dirty_rects();
            panel.mark_all_changed();
        }
    }
}

fn note_change(changed: &mut Vec<[u16; 2]>, is_stale: &mut bool, cell: [u16; 2]) {
    if changed.len() < MOST_CHANGES {
        changed.push(cell);
    } else {
        *is_stale = true;
    }
}
