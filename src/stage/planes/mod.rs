//! The back end for the tweaked and planar routes, which scrolls by hardware and flips pages.
//!
//! [`plan`] explains the use of video memory, [`pages`] the scrolling, and [`compiler`] the sprites.

pub mod code;
mod compiler;
mod copiers;
/// The inner loops and the instruction encodings, under the same names for each CPU.
#[cfg_attr(target_pointer_width = "16", path = "cpu/i8086.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "cpu/i386.rs")]
mod cpu;
mod job;
mod pages;
mod panel;
mod plan;
mod registers;
mod store;

pub use compiler::Compiled;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::animation::{Animation, Pose};
use super::backend::{Backend, Scrolling};
use super::cast::Showing;
use super::catalog::Catalog;
use super::numbered::NumberedLayer;
use super::scene::Scene;
use crate::graphics::{Canvas, Point, SurfaceError};
use crate::video::{Flipper, Video};
use compiler::Target;
use job::{Block, Job, PIECE_SIDE, Placed};
use pages::Pages;
use panel::Panel;
use plan::{Needs, Plan};
use store::TileStore;

pub struct InPlanes {
    pages: Pages,
    /// The value of the panning register for the latest frame.
    panning: u8,
    flipper: Flipper,
    panel: Option<Panel>,
    /// By catalogue number, the shapes that are drawn in front of sprites.
    fronts: Vec<Compiled>,
}

impl InPlanes {
    /// Takes over video memory, if the mode, the scene and the room there allow.
    pub fn open(video: &mut Video, scene: &Scene) -> Result<Option<Box<Self>>, SurfaceError> {
        let (layer, panel_rows) = (&scene.main, video.mode().height - scene.size[1]);
        let (width, height) = layer.catalog.sheet.tile_size();
        let suits = scene.can_scroll_by_hardware();
        let card = video.planes().filter(|_| suits && cpu::reach_video_memory());
        let Some((card, tiles)) = card.zip(TileStore::slots_for(&layer.catalog)) else {
            return Ok(None);
        };
        let tile_size = [(width >> card.pixel_shift) as u8, height as u8];
        // The route's function may move whole words.
        let tile_pitch = tile_size[0].max(2);
        let (slot_bytes, bounds) = (u16::from(tile_pitch) * height, layer.bounds());
        let map = [bounds.width as u32, bounds.height as u32];
        let needs = Needs { view: scene.size, map, tiles, slot_bytes, panel_rows };
        let Some(plan) = Plan::new(&card, &needs) else { return Ok(None) };

        // SAFETY: a job has only numbers and raw pointers. It is made in place for its size.
        let mut job = unsafe { Box::<Job>::new_zeroed().assume_init() };
        [job.window.width, job.window.height] = plan.window;
        job.inner = [
            job.window.width - (PIECE_SIDE >> card.pixel_shift),
            job.window.height.saturating_sub(PIECE_SIDE - 1),
        ];
        job.near_end = (PIECE_SIDE * plan.pitch).wrapping_neg();
        (job.pitch, job.tile_pitch, job.pixel_shift) = (plan.pitch, tile_pitch, card.pixel_shift);
        job.target = Target::new(plan.pitch, card.pixel_shift == 3, plan.wraps);
        job.tile_size = tile_size;
        job.tile_masks = tile_size.map(|side| side - 1);
        job.tile_shifts = tile_size.map(|side| side.trailing_zeros() as u8);
        job.cells = cpu::Cells::of(&layer.numbers);
        let mut backend = Box::new(Self {
            pages: Pages::new(job, plan)?,
            panel: (panel_rows > 0).then(|| Panel::new(&card, plan.pitch, panel_rows)),
            panning: 0,
            flipper: video.flipper(),
            fronts: Vec::new(),
        });
        video.lend_planes(&card, plan.pitch, plan.lowest, scene.size[1]);
        registers::PLANES_TO_COMPARE.write(0);
        backend.add_tiles(video, scene).inspect_err(|_| backend.close(video))?;
        Ok(Some(backend))
    }

    fn compile_fronts(&mut self, catalog: &Catalog) -> Result<(), SurfaceError> {
        let count = if catalog.has_fronts { catalog.entries.len() } else { 0 };
        self.fronts.resize_with(count, Compiled::default);
        for (front, entry) in self.fronts.iter().zip(&catalog.entries) {
            if entry.hides_sprites && !entry.is_animated {
                let source = |canvas: &mut Canvas, is_mask, at| match is_mask {
                    true => catalog.sheet.draw_shape(canvas, entry.tile, at),
                    false => catalog.sheet.draw_picture(canvas, entry.tile, at),
                };
                front.select(
                    self.pages.job.target,
                    &source,
                    catalog.sheet.tile_size().into(),
                    false,
                )?;
            }
        }
        Ok(())
    }

    /// Draws the `rest` of the sprites, of which the first is not prepared, and perhaps others are not.
    ///
    /// # Safety
    /// The card must be ready for sprites, and the pages for drawing. They must be part of a list.
    #[cold]
    #[inline(never)]
    unsafe fn prepare_and_draw(
        &mut self,
        mut rest: Range<*const Showing>,
    ) -> Result<(), SurfaceError> {
        while rest.start != rest.end {
            // SAFETY: the sprite is in the list, and the card and the pages are ready.
            unsafe {
                let result = self.prepare((*rest.start).animation, (*rest.start).pose);
                result.inspect_err(|_| registers::end_sprites(self.pages.job.pixel_shift))?;
                rest.start = cpu::draw(&mut self.pages.job, rest.start, rest.end);
            }
        }
        Ok(())
    }

    /// Draws the tiles that are in front of the sprites. They are drawn whole, which changes only the
    /// sprites' pixels.
    ///
    /// # Safety
    /// The card must be ready for sprites, and the pages must have stopped recording.
    #[inline(never)]
    unsafe fn draw_fronts(&mut self, layer: &NumberedLayer) {
        let ([across, down], mut index) = (self.pages.job.tile_shifts, 0);
        while let Some(Block { left, top, width, height }) = self.pages.covered(index) {
            let (right, bottom) = ((left + width - 1) >> across, (top + height - 1) >> down);
            let edges = [left >> across, top >> down, right + 1, bottom + 1];
            // SAFETY: the card and the pages are ready.
            layer.front_cells.find(edges, &mut |x, y| unsafe { self.draw_front(layer, x, y) });
            index += 1;
        }
    }

    unsafe fn draw_front(&mut self, layer: &NumberedLayer, column: u16, row: u16) {
        let Some(entry) = layer.entry(column, row).filter(|entry| entry.is_in_front) else {
            return;
        };
        let (job, compiled) = (&mut *self.pages.job, &self.fronts[usize::from(entry.shows)]);
        let (width, height) = layer.catalog.sheet.tile_size();
        let at = Point::new(i32::from(column) * i32::from(width), (row * height).into());
        if compiled.target.get() == job.target {
            // SAFETY: the code is for these pages, and the card is ready.
            unsafe { cpu::draw_one(job, &Placed { at, compiled }) };
        }
    }

    /// Flips to the page that has just been drawn, with its panel.
    #[inline(never)]
    fn flip_with_panel(&mut self, video: &mut Video, scene: &mut Scene, waits: bool) {
        if let (Some(panel), Some(canvas)) = (&mut self.panel, &mut scene.panel) {
            // SAFETY: the planes are lent, with the registers as the mode left them, and the panel is
            // the scene's.
            unsafe {
                panel.prepare(video, canvas, self.panning);
                video.flip_planes(&self.flipper, self.pages.shown_view(), self.panning, waits);
                panel.show();
            }
        }
    }
}

impl Backend for InPlanes {
    fn scrolling(&self) -> Scrolling {
        Scrolling::Hardware
    }

    fn prepare(&self, animation: &Animation, pose: &Pose) -> Result<(), SurfaceError> {
        let source = |canvas: &mut Canvas, is_mask, at| animation.draw(canvas, pose, is_mask, at);
        let size = [animation.width() as u16, animation.height() as u16];
        pose.compiled.select(self.pages.job.target, &source, size, animation.is_preshifted)
    }

    fn add_tiles(&mut self, video: &mut Video, scene: &Scene) -> Result<bool, SurfaceError> {
        let (catalog, pages) = (&scene.main.catalog, &mut self.pages);
        let Some(slots) = TileStore::slots_for(catalog) else { return Ok(false) };
        let has_room = slots <= pages.plan.slots;
        let plan = if has_room { Some(pages.plan) } else { pages.plan.with_room_for(slots) };
        let Some(plan) = plan else { return Ok(false) };
        registers::use_latches(pages.job.pixel_shift);
        // SAFETY: the card is copying through its latches, and the plan has room.
        unsafe {
            if !has_room {
                pages.change_plan(plan, &mut |start| {
                    video.flip_planes(&self.flipper, start, self.panning, true)
                });
            }
            pages.make_room_for(slots);
        }
        registers::use_plain_writes(pages.job.pixel_shift);
        pages.store.add(video, &mut pages.job, catalog)?;
        self.compile_fronts(catalog).map(|()| true)
    }

    fn present(
        &mut self,
        video: &mut Video,
        scene: &mut Scene,
        waits: bool,
    ) -> Result<(), SurfaceError> {
        if scene.has_stepped {
            self.pages.store.show_current_frames(&mut self.pages.job, &scene.main.catalog);
        }
        registers::use_latches(self.pages.job.pixel_shift);
        let x = scene.camera.x as u32;
        let column;
        // The panning register counts half pixels in a tweaked mode.
        (column, self.panning) = match self.pages.job.pixel_shift {
            2 => ((x >> 2) as u16, (x as u8 & 3) * 2),
            _ => ((x >> 3) as u16, x as u8 & 7),
        };
        // SAFETY: the card is copying through its latches. The camera is on the map that the job was
        // made for, and the stage has had all its tiles stored.
        unsafe {
            self.pages.follow(x as u16, column, scene);
            if !scene.changed.is_empty() {
                self.pages.change_all(&scene.changed);
            }
        }
        self.pages.begin_drawing();
        registers::begin_sprites(self.pages.job.pixel_shift);
        // SAFETY: the card and the pages have just been made ready.
        unsafe {
            let Range { start, end } = scene.sprites.range();
            let next = if start == end { end } else { cpu::draw(&mut self.pages.job, start, end) };
            if next != end {
                self.prepare_and_draw(next..end)?;
            }
            self.pages.end_drawing();
            if scene.main.catalog.has_fronts {
                self.draw_fronts(&scene.main);
            }
        }
        registers::end_sprites(self.pages.job.pixel_shift);
        self.pages.swap();
        match self.panel {
            Some(_) => self.flip_with_panel(video, scene, waits),
            None => video.flip_planes(&self.flipper, self.pages.shown_view(), self.panning, waits),
        }
        Ok(())
    }

    fn close(&mut self, video: &mut Video) {
        registers::PLANES_TO_COMPARE.write(0x0F);
        video.take_back_planes();
    }
}
