//! Scrolling worlds: a tile map, a camera and sprites, shown by the best means that the card has.
//!
//! A program describes its [`Scenery`], and opens a [`Stage`] with it. For each frame it moves the
//! camera, shows its [`Actor`]s and presents. The stage restores, scrolls and draws. docs/stage.md
//! is the guide.
//!
//! ```no_run
//! use move2vid::prelude::*;
//!
//! # fn play(video: &mut Video, map: TileMap, tiles: TileSheet, walk: Animation) -> Result<()> {
//! let mut stage = Stage::new(video, Scenery::new(map, &tiles))?;
//! let mut hero = Actor::new(&walk, Point::new(40, 120));
//! loop {
//!     hero.at.x += 1;
//!     stage.center_on(hero.at);
//!     stage.advance(17);
//!     stage.show(&mut hero);
//!     stage.present()?;
//! }
//! # }
//! ```

mod actor;
mod animation;
mod backend;
mod banks;
mod cast;
mod catalog;
mod marks;
mod numbered;
mod planes;
mod redraw;
mod scene;
mod scenery;

pub use actor::Actor;
pub use animation::Animation;
pub use backend::Scrolling;
pub use scenery::{Layer, Scenery};

use alloc::boxed::Box;
use core::fmt;

use crate::graphics::{Canvas, Point, Rect, SurfaceError, Tile, TileMap};
use crate::video::{ModeFailure, Video, VideoError};
use backend::Backend;
use scene::Scene;

/// A scrolling world on the screen. It borrows the [`Video`], which gets the screen back when the
/// stage is dropped.
///
/// All positions are in pixels from the top left corner of the map.
pub struct Stage<'a> {
    scene: Scene<'a>,
    backend: Box<dyn Backend>,
    video: &'a mut Video,
    /// The low bits that the camera's position never has, on each axis.
    fine_bits: [u16; 2],
    /// The camera's greatest position on each axis. If the map wraps, every position is within it.
    camera_limits: [u32; 2],
    /// The sum of what `advance` was given, which wraps round.
    clock: u16,
}

impl<'a> Stage<'a> {
    #[inline(never)]
    pub(crate) fn open(video: &'a mut Video, scenery: Scenery<'a>) -> Result<Self, ModeFailure> {
        if video.scrolls() {
            return Err(VideoError::Unsupported("a stage needs a mode without a playfield").into());
        } else if scenery.panel_rows >= video.mode().height {
            return Err(VideoError::Unsupported("the panel leaves no playfield").into());
        }
        let must_redraw = scenery.must_redraw;
        let scene = Scene::new(video, scenery)?;
        let backend = backend::choose(video, &scene, must_redraw)?;
        let (map, view) = (scene.main.bounds(), scene.view());
        let limit = |room: i32| if scene.main.map.wraps() { u32::MAX } else { room.max(0) as u32 };
        let camera_limits = [map.width - view.width, map.height - view.height].map(limit);
        let fine_bits = backend.step().map(|step| step - 1);
        Ok(Self { scene, backend, video, fine_bits, camera_limits, clock: 0 })
    }

    /// Puts the map's pixel `corner` in the screen's top left corner, from the next
    /// [`present`](Self::present) on. The camera may jump anywhere. It stops at the edges of a map
    /// that does not wrap, and is rounded down to a multiple of [`scroll_step`](Self::scroll_step).
    pub fn set_camera(&mut self, corner: Point) {
        #[inline(always)]
        fn settle(place: i32, limit: u32, fine_bits: u16) -> i32 {
            let stop = if place < 0 { 0 } else { limit };
            (if place as u32 <= limit { place as u32 } else { stop } & !u32::from(fine_bits)) as i32
        }
        self.scene.camera.x = settle(corner.x, self.camera_limits[0], self.fine_bits[0]);
        self.scene.camera.y = settle(corner.y, self.camera_limits[1], self.fine_bits[1]);
    }

    /// Moves the camera so that `point` is in the middle of the view, or as near as the map's edges
    /// allow.
    pub fn center_on(&mut self, point: Point) {
        let [x, y] = self.scene.size.map(|side| i32::from(side / 2));
        self.set_camera(Point::new(point.x.saturating_sub(x), point.y.saturating_sub(y)));
    }

    /// The map's pixel that is in the screen's top left corner, or is about to be.
    pub fn camera(&self) -> Point {
        self.scene.camera
    }

    /// The part of the map that the camera sees: the screen's size, less the panel.
    pub fn view(&self) -> Rect {
        self.scene.view()
    }

    /// Lets `millis` milliseconds pass for the animations of tiles and actors. Call it once for each
    /// step of the game. While it is not called, they stand still.
    #[inline]
    pub fn advance(&mut self, millis: u16) {
        self.clock = self.clock.wrapping_add(millis);
        self.scene.advance(millis);
    }

    /// Puts `actor` in the next frame, as it is now, and brings its animation up to date. An actor
    /// that is not shown again before the frame after is gone from that one.
    ///
    /// Actors with a greater [`order`](Actor::order) are drawn in front. Among equals, the one that
    /// is shown last is in front. One actor may be shown several times, in different places.
    pub fn show(&mut self, actor: &mut Actor<'a>) {
        // With its slow cases apart, the usual one needs no stack frame on the 8086.
        if actor.is_behind(self.clock) || !self.scene.sprites.add_in_front(actor) {
            self.show_slowly(actor);
        }
    }

    #[inline(never)]
    fn show_slowly(&mut self, actor: &mut Actor<'a>) {
        actor.keep_up(self.clock);
        if !self.scene.sprites.add_in_front(actor) {
            self.scene.sprites.add(actor);
        }
    }

    /// Prepares every frame of `animation` for this card now. Otherwise each is prepared when it
    /// first shows, which makes that frame late on a slow PC. The animation keeps the result for
    /// later stages.
    ///
    /// # Errors
    /// If memory is short.
    ///
    /// # Panics
    /// If the animation has a different pixel format from the video mode.
    pub fn prepare(&mut self, animation: &Animation) -> Result<(), SurfaceError> {
        self.prepare_flipped(animation, false, false)
    }

    /// Prepares every frame of `animation` now, as an actor with those values of
    /// [`flip_x`](Actor::flip_x) and [`flip_y`](Actor::flip_y) shows it. Otherwise each is prepared
    /// when it first shows, which makes that frame late on a slow PC.
    ///
    /// # Errors
    /// If memory is short.
    ///
    /// # Panics
    /// If the animation has a different pixel format from the video mode.
    pub fn prepare_flipped(
        &mut self,
        animation: &Animation,
        flip_x: bool,
        flip_y: bool,
    ) -> Result<(), SurfaceError> {
        (0..animation.frames()).try_for_each(|frame| {
            self.backend.prepare(animation, animation.pose(frame, flip_x, flip_y))
        })
    }

    /// The map, with the changes that [`set_tile`](Self::set_tile) has made.
    pub fn map(&self) -> &TileMap {
        &self.scene.main.map
    }

    /// Puts `tile` in a cell of the map. Off a map that does not wrap, it does nothing.
    ///
    /// A tile that the map has never held must first be prepared, which makes the next frame late on
    /// a slow PC. [`Scenery::expecting`] avoids that.
    pub fn set_tile(&mut self, column: i32, row: i32, tile: Tile) {
        self.scene.set_tile(column, row, tile);
    }

    /// The status panel below the view, if [`Scenery::panel`] asked for one. It keeps its pixels
    /// from frame to frame, and only what is drawn on it costs time.
    pub fn panel(&mut self) -> Option<&mut Canvas> {
        self.scene.panel.as_deref_mut()
    }

    /// The display, for its palette, its fades and its count of missed frames. Do not draw on its
    /// buffer or screen, which belong to the stage.
    pub fn video(&mut self) -> &mut Video {
        self.video
    }

    /// How this stage scrolls.
    pub fn scrolling(&self) -> Scrolling {
        self.backend.scrolling()
    }

    /// The smallest move of the camera, in pixels across and down. Each is a power of two.
    pub fn scroll_step(&self) -> Point {
        Point::new(i32::from(self.fine_bits[0]) + 1, i32::from(self.fine_bits[1]) + 1)
    }

    /// Draws the frame, and shows it in step with the monitor. It waits for one vertical blank, or
    /// on a slow CGA, PCjr or Tandy for as many as its copying needs.
    ///
    /// # Errors
    /// If memory is too short to prepare a tile or a frame that is new. Nothing is then shown, and
    /// the stage can still be used.
    ///
    /// # Panics
    /// If an actor's animation has a different pixel format from the video mode.
    #[inline]
    pub fn present(&mut self) -> Result<(), SurfaceError> {
        self.finish_frame(true)
    }

    /// Does all the work of [`present`](Self::present) but the wait, for benchmarks. It may tear.
    #[doc(hidden)]
    #[inline]
    pub fn present_without_waiting(&mut self) -> Result<(), SurfaceError> {
        self.finish_frame(false)
    }

    fn finish_frame(&mut self, waits: bool) -> Result<(), SurfaceError> {
        if self.scene.has_new_tiles {
            self.take_new_tiles().inspect_err(|_| self.scene.start_frame(true))?;
        }
        self.scene.note_animated_cells();
        self.backend
            .present(self.video, &mut self.scene, waits)
            .inspect_err(|_| self.scene.start_frame(true))?;
        self.scene.start_frame(false);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn take_new_tiles(&mut self) -> Result<(), SurfaceError> {
        if !self.backend.add_tiles(self.video, &self.scene)? {
            // Redrawing needs no video memory, so it can stand in until there is something better.
            let stand_in = backend::choose(self.video, &self.scene, true)?;
            core::mem::replace(&mut self.backend, stand_in).close(self.video);
            self.scene.start_afresh();
            self.backend = backend::choose(self.video, &self.scene, false)?;
        }
        self.scene.has_new_tiles = false;
        Ok(())
    }
}

impl Drop for Stage<'_> {
    fn drop(&mut self) {
        self.backend.close(self.video);
    }
}

impl fmt::Debug for Stage<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Stage");
        fields.field("view", &self.view()).field("scrolling", &self.scrolling());
        fields.finish_non_exhaustive()
    }
}
