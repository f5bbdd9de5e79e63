//! The back end for every route: it draws in the offscreen buffer, and `Video` presents that.
//!
//! While the camera stands still, only what has changed is drawn. When it moves over a single layer,
//! the buffer is shifted and the edges are filled in.

mod art;

use alloc::vec::Vec;

use super::animation::{Animation, Pose};
use super::backend::{Backend, Scrolling};
use super::scene::Scene;
use crate::graphics::{Canvas, Point, Rect, Surface, SurfaceError};
use crate::video::Video;
use art::{Art, Part};

#[derive(Default)]
pub struct Redraw {
    /// For each layer, from back to front.
    art: Vec<Art>,
    /// The camera of the frame that the buffer holds.
    camera: Point,
    /// The rectangles of the view that hold sprites, and while a frame is drawn also those that it
    /// restores.
    covered: Vec<Rect>,
    /// Where the layers behind the sprites are put together, if there are several and that pays. It
    /// has a margin all round, so that no tile need be clipped.
    workbench: Option<Surface>,
}

impl Backend for Redraw {
    fn scrolling(&self) -> Scrolling {
        Scrolling::Redraw
    }

    fn prepare(&self, animation: &Animation, pose: &Pose) -> Result<(), SurfaceError> {
        animation.sprite(pose).map(drop)
    }

    fn add_tiles(&mut self, video: &mut Video, scene: &Scene) -> Result<bool, SurfaceError> {
        let layers = scene.behind.iter().chain([&scene.main]).chain(&scene.in_front);
        self.art.resize_with(scene.behind.len() + 1 + scene.in_front.len(), Art::default);
        if !scene.behind.is_empty()
            && self.workbench.is_none()
            && video.buffer().favors_sprite_rows()
        {
            let sides = layers.clone().map(|layer| layer.catalog.sheet.tile_size());
            let margin =
                i32::from(sides.map(|(width, height)| width.max(height)).max().unwrap_or(0));
            let Rect { width, height, .. } = scene.view().inflated(margin);
            self.workbench = Surface::new(width + 4, height, video.format()).ok();
        }
        let behind = scene.behind.len();
        for (depth, (art, layer)) in self.art.iter_mut().zip(layers).enumerate() {
            art.prepare(&layer.catalog, depth == 0, self.workbench.is_some() && depth <= behind)?;
        }
        Ok(true)
    }

    fn present(
        &mut self,
        video: &mut Video,
        scene: &mut Scene,
        waits: bool,
    ) -> Result<(), SurfaceError> {
        let (buffer, view) = (video.buffer(), Rect { x: 0, y: 0, ..scene.view() });
        self.draw(&mut buffer.clipped(view), scene)?;
        scene.draw_panel(video, &mut |_| ());
        if waits {
            video.present()
        } else {
            video.move_to_screen()
        }
        Ok(())
    }
}

impl Redraw {
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) -> Result<(), SurfaceError> {
        let view = canvas.clip_rect();
        let is_whole = !self.reuse_last_frame(canvas, scene);
        if is_whole {
            // One dirty rectangle now saves recording each tile and sprite.
            canvas.mark_all_changed();
            self.covered.clear();
            self.covered.push(view);
        }
        self.camera = scene.camera;
        if let Some(workbench) = self.workbench.as_mut().filter(|_| is_whole) {
            // The hindmost layer has the most pixels, and takes the fewest stores when it is aligned.
            let margin = (workbench.height() - view.height) / 2;
            let alignment = scene.behind[0].scroll(scene.camera).x & 3;
            let inner = view.translated(Point::new(margin + alignment, margin));
            draw_behind(&self.art, workbench, scene, Some(inner));
            canvas.blit_part(workbench, inner, Point::ORIGIN);
        } else {
            for rect in &self.covered {
                draw_behind(&self.art, &mut canvas.clipped(*rect), scene, None);
            }
        }
        let restored = self.covered.len();
        for sprite in scene.sprites.iter() {
            let at = offset_from(scene.camera, sprite.at);
            let bounds = sprite.animation.bounds_at(at);
            if bounds.intersects(view) {
                canvas.draw_sprite(sprite.animation.sprite(sprite.pose)?, at);
                self.covered.push(bounds);
            }
        }
        if scene.main.catalog.has_fronts {
            for rect in &self.covered[restored..] {
                let (art, canvas) = (&self.art[scene.behind.len()], &mut canvas.clipped(*rect));
                art.draw(canvas, &scene.main, scene.camera, Part::Fronts);
            }
        }
        for (art, layer) in self.art[scene.behind.len() + 1..].iter().zip(&scene.in_front) {
            for rect in if is_whole { &self.covered[..1] } else { &self.covered } {
                art.draw(
                    &mut canvas.clipped(*rect),
                    layer,
                    layer.scroll(scene.camera),
                    Part::Shapes,
                );
            }
        }
        self.covered.drain(..restored);
        Ok(())
    }

    /// Moves the last frame to where the camera now has it, and lists what must be drawn again.
    /// Gives `false` if drawing everything is quicker.
    fn reuse_last_frame(&mut self, canvas: &mut Canvas, scene: &Scene) -> bool {
        let (view, shift) = (canvas.clip_rect(), offset_from(scene.camera, self.camera));
        let is_near = shift.x.abs() < view.width / 4 && shift.y.abs() < view.height / 4;
        let has_moved = shift != Point::ORIGIN;
        // Beyond these, clipping each rectangle's tiles takes longer than a whole frame.
        let most_rects = if self.workbench.is_some() { 10 } else { 40 };
        let is_busy = self.covered.len() + scene.changed.len() > most_rects;
        if scene.is_stale || !is_near || is_busy || has_moved && !scene.has_one_layer() {
            return false;
        }
        if has_moved {
            canvas.blit_within(view, shift);
            self.covered.iter_mut().for_each(|rect| *rect = rect.translated(shift));
            let start = |shift: i32, side: i32| if shift < 0 { side + shift } else { 0 };
            let columns = Rect { x: start(shift.x, view.width), width: shift.x.abs(), ..view };
            let rows = Rect { y: start(shift.y, view.height), height: shift.y.abs(), ..view };
            self.covered.extend([columns, rows].into_iter().filter(|edge| !edge.is_empty()));
        }
        let (width, height) = scene.main.catalog.sheet.tile_size();
        for &[column, row] in &scene.changed {
            let (x, y) = (i32::from(column) * i32::from(width), i32::from(row) * i32::from(height));
            let cell = Rect::new(x, y, width.into(), height.into()).translated(-scene.camera);
            self.covered.extend(cell.intersection(view));
        }
        true
    }
}

/// Fills the clip rectangle with what is behind the sprites. If the canvas has the view in an `inner`
/// rectangle, this fills that instead, with whole tiles.
fn draw_behind(art: &[Art], canvas: &mut Canvas, scene: &Scene, inner: Option<Rect>) {
    let layers = scene.behind.iter().chain([&scene.main]);
    for (depth, (art, layer)) in art.iter().zip(layers).enumerate() {
        let (mut scroll, mut clip) = (layer.scroll(scene.camera), canvas.clip_rect());
        if let Some(inner) = inner {
            let (width, height) = layer.catalog.sheet.tile_size();
            let widen = |start: i32, length: i32, scroll: i32, tile: u16| {
                let before = scroll.rem_euclid(tile.into());
                (start - before, ((before + length) as u32).next_multiple_of(tile.into()) as i32)
            };
            (clip.x, clip.width) = widen(inner.x, inner.width, scroll.x, width);
            (clip.y, clip.height) = widen(inner.y, inner.height, scroll.y, height);
            scroll = offset_from(inner.top_left(), scroll);
        }
        let part = if depth == 0 { Part::Pictures } else { Part::Shapes };
        art.draw(&mut canvas.clipped(clip), layer, scroll, part);
    }
}

/// Where `point` is on the screen. What is too far off to tell stays far off.
fn offset_from(camera: Point, point: Point) -> Point {
    let along = |place: i32, camera: i32| place.saturating_sub(camera).max(-i32::MAX);
    Point::new(along(point.x, camera.x), along(point.y, camera.y))
}
