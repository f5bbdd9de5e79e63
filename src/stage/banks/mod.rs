//! The back end for the CGA, the PCjr and the Tandy, which scrolls their one page by the 6845's start
//! address.
//!
//! A frame has two steps. First, each block of the screen that is to change is drawn afresh in the
//! offscreen buffer: tiles, then sprites, then the tiles in front. The rest of the buffer is out of
//! date, but for the panel, and is never shown. Then the blocks are copied from top to bottom, each
//! once the beam has shown its place in the old frame. That leaves a whole refresh before the beam
//! comes back, and no byte on the screen ever holds anything but its old value or its new one.

/// The inner loops, under the same names for each CPU.
#[cfg_attr(target_pointer_width = "16", path = "cpu/i8086.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "cpu/i386.rs")]
mod cpu;
mod job;
mod shape;
mod sprites;
mod tiles;

pub use shape::Shape;

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::animation::{Animation, Pose};
use super::backend::{Backend, Scrolling};
use super::scene::Scene;
use crate::graphics::{PixelFormat, SurfaceError};
use crate::video::{Banks, Video};
use job::{BANK, Edges, Job, Stamp};
use tiles::Tiles;

const ROWS: i16 = 200;
/// Blocks are copied in passes, by their bottoms. Each pass ends at one of these rows.
const PASSES: [i16; 4] = [40, 88, 144, ROWS];
/// Copying that cannot start by this line waits for the next refresh.
const LATEST_START: u16 = 148;
/// Shared rows can be copied only between two pictures. Two passes must be over by then.
const LATEST_START_WITH_SHARED_ROWS: u16 = 64;
/// The camera's greatest moves whose edges a 4.77 MHz PC copies in time. A longer one is a jump.
const MOST_PIXELS_ACROSS: u16 = 32;
const MOST_ROWS_UP: i16 = 12;
const MOST_ROWS_DOWN: i16 = 16;
/// Each bank has 192 bytes that do not show, which hold this many rows above the screen as well as
/// the longest move to the left. Rows further up share their bytes with the screen's last rows.
const SPARE_ROWS: i16 = 4;

pub struct InBanks {
    job: Job,
    banks: Banks,
    format: PixelFormat,
    /// The logarithm of the pixels in a byte.
    pixel_shift: u8,
    /// The screen, less the panel.
    view: Edges,
    /// What changes in this frame.
    blocks: Vec<Edges>,
    /// The sprites of the last frame that was drawn, from back to front.
    stamps: Vec<Stamp>,
    tiles: Tiles,
    /// Whether no frame has been shown yet.
    is_new: bool,
}

impl InBanks {
    /// Takes over the screen, if the card, the mode and the scene allow.
    pub fn open(video: &mut Video, scene: &Scene) -> Result<Option<Box<Self>>, SurfaceError> {
        let (layer, format) = (&scene.main, video.format());
        let ((width, height), bounds) = (layer.catalog.sheet.tile_size(), layer.bounds());
        let pixel_shift = if format.bits() == 2 { 2 } else { 1 };
        let suits = matches!(format.bits(), 2 | 4)
            && scene.can_scroll_by_hardware()
            && (bounds.width >> pixel_shift).max(bounds.height) <= 64_000;
        let Some(mut banks) = suits.then(|| video.lend_banks()).flatten() else { return Ok(None) };
        let (pitch, tile_size) = (banks.pitch, [width >> pixel_shift, height]);
        let machine = cpu::Machine::new(&banks, &layer.numbers, tile_size)
            .inspect_err(|_| video.take_back_banks(&mut banks))?;
        let view = Edges::new(0, 0, pitch.into(), scene.size[1] as i16);
        let job = Job {
            clip: view,
            camera: [0, 0],
            start: 0,
            pitch: pitch.into(),
            tile_size,
            tile_shifts: tile_size.map(|side| side.trailing_zeros() as u8),
            bank_shift: (pitch / 80).into(),
            pictures: core::ptr::null(),
            machine,
        };
        let (blocks, stamps, tiles) =
            (Vec::with_capacity(24), Vec::with_capacity(8), Tiles::default());
        let mut backend = Box::new(Self {
            job,
            banks,
            format,
            pixel_shift,
            view,
            blocks,
            stamps,
            tiles,
            is_new: true,
        });
        backend.add_tiles(video, scene).inspect_err(|_| backend.close(video))?;
        Ok(Some(backend))
    }

    #[inline(always)]
    fn add_block(&mut self, left: i16, top: i16, right: i16, bottom: i16) {
        let count = self.blocks.len();
        if count == self.blocks.capacity() {
            self.make_room_for_block();
        }
        // SAFETY: there is room for one more. On the 8086, a `push` takes twice as long.
        unsafe {
            self.blocks.as_mut_ptr().add(count).write(Edges { left, top, right, bottom });
            self.blocks.set_len(count + 1);
        }
    }

    #[cold]
    #[inline(never)]
    fn make_room_for_block(&mut self) {
        self.blocks.reserve(1);
    }

    /// The left and right of the bytes that come into view when the camera moves that far across.
    #[inline(always)]
    fn new_columns(&self, across: i16) -> (i16, i16) {
        if across < 0 { (0, -across) } else { (self.view.right - across, self.view.right) }
    }

    /// Where a cell of the map is on the screen, which it must be near.
    #[inline(never)]
    fn cell(&self, column: u16, row: u16) -> Edges {
        let Job { camera, tile_size, tile_shifts, .. } = &self.job;
        let left = (column << tile_shifts[0]).wrapping_sub(camera[0]) as i16;
        let top = (row << tile_shifts[1]).wrapping_sub(camera[1]) as i16;
        let [width, height] = tile_size.map(|side| side as i16);
        Edges::new(left, top, left.wrapping_add(width), top.wrapping_add(height))
    }

    #[inline(never)]
    fn add_changed_cells(&mut self, cells: &[[u16; 2]]) {
        for &[column, row] in cells {
            let cell = self.cell(column, row);
            if (-32..self.view.right).contains(&cell.left) && (-32..ROWS).contains(&cell.top) {
                self.blocks.push(cell);
            }
        }
    }

    /// Brings the buffer's panel up to date, and lists what must be copied of it. With no split
    /// screen, that is all of it if the picture `has_moved`.
    #[inline(never)]
    fn add_panel(&mut self, video: &mut Video, scene: &mut Scene, has_moved: bool) {
        let (top, shift) = (self.view.bottom, self.pixel_shift + 1);
        if has_moved {
            self.add_block(0, top, self.view.right, ROWS);
        }
        scene.draw_panel(video, &mut |patch| {
            let [left, right] = [patch.left >> shift, ((patch.right - 1) >> shift) + 1];
            let (first, end) = (top + patch.top as i16, top + patch.bottom as i16);
            if !has_moved {
                self.add_block(2 * left as i16, first, 2 * right as i16, end);
            }
        });
    }

    /// Copies the blocks from `first` on behind the beam, so that they all show in the next refresh.
    #[inline(never)]
    fn copy_behind_beam(&mut self, video: &mut Video, first: usize, down: i16) {
        let shared_rows = -down - SPARE_ROWS;
        if shared_rows > 0 {
            for block in &mut self.blocks {
                block.top = block.top.max(shared_rows);
                block.bottom = if block.top < block.bottom { block.bottom } else { 0 };
            }
        }
        // A byte showed that much lower in the old frame, or a row of each bank lower still.
        let (lag, mut after, mut shown) = (down.max(0) + 4, 0, 0);
        let latest = if shared_rows > 0 { LATEST_START_WITH_SHARED_ROWS } else { LATEST_START };
        self.banks.pick_frame(latest);
        for &until in &PASSES {
            let lines = (until + lag).min(ROWS) as u16;
            if shown < lines {
                shown = self.banks.await_lines(lines);
            }
            if after == 0 {
                self.banks.start_at(self.job.start);
            }
            // SAFETY: the banks are lent, and each block is on the screen or has a bottom of 0.
            unsafe { cpu::copy(&mut self.job, &self.blocks[first..], after, until) };
            if until == PASSES[1] && shared_rows > 0 {
                shown = self.banks.await_lines(ROWS as u16);
                let rows = Edges { bottom: shared_rows, ..self.view };
                // SAFETY: the banks are lent, and these are whole rows of the screen.
                unsafe { cpu::copy(&mut self.job, &[rows], 0, ROWS) };
            }
            after = until;
        }
        self.banks.finish_frame(video);
    }
}

impl Backend for InBanks {
    fn scrolling(&self) -> Scrolling {
        Scrolling::Hardware
    }

    /// The start address counts words, and a row of the 6845 has a line from each bank.
    fn step(&self) -> [u16; 2] {
        [2 << self.pixel_shift, 1 << self.job.bank_shift]
    }

    fn prepare(&self, animation: &Animation, pose: &Pose) -> Result<(), SurfaceError> {
        self.make_shape(animation, pose).map(drop)
    }

    fn add_tiles(&mut self, _: &mut Video, scene: &Scene) -> Result<bool, SurfaceError> {
        let result = self.tiles.add(&scene.main.catalog, self.format);
        self.job.pictures = self.tiles.pictures.as_ptr();
        result.map(|()| true)
    }

    fn present(
        &mut self,
        video: &mut Video,
        scene: &mut Scene,
        waits: bool,
    ) -> Result<(), SurfaceError> {
        let (job, Edges { right, bottom, .. }) = (&mut self.job, self.view);
        let camera_x = scene.camera.x as u32;
        let x = if self.pixel_shift == 2 { camera_x >> 2 } else { camera_x >> 1 } as u16;
        let y = scene.camera.y as u16;
        // A map is small enough for no long move to wrap round to a short one.
        let across = x.wrapping_sub(job.camera[0]) as i16;
        let down = y.wrapping_sub(job.camera[1]) as i16;
        let is_jump = core::mem::take(&mut self.is_new)
            || across.unsigned_abs() > MOST_PIXELS_ACROSS >> self.pixel_shift
            || !(-MOST_ROWS_UP..=MOST_ROWS_DOWN).contains(&down);
        let is_whole = is_jump || scene.is_stale;
        job.camera = [x, y];
        job.start = (y >> job.bank_shift).wrapping_mul(job.pitch).wrapping_add(x) % BANK;
        if scene.has_stepped {
            self.tiles.show_current_frames(&scene.main.catalog);
        }

        // The first block, if it is the new columns, is drawn whole and copied in parts.
        self.blocks.clear();
        let has_columns = across != 0 && !is_whole;
        let (first, end) = if has_columns { self.new_columns(across) } else { (0, 0) };
        if is_whole {
            self.stamps.clear();
            self.add_block(0, 0, right, bottom);
        } else {
            if has_columns {
                self.add_block(first, 0, end, bottom);
            }
            if down < 0 {
                self.add_block(0, 0, right, -down);
            } else if down > 0 {
                self.add_block(0, bottom - down, right, bottom);
            }
            if !scene.changed.is_empty() {
                self.add_changed_cells(&scene.changed);
            }
        }
        self.place_sprites(scene, across, down)?;
        if is_whole {
            self.blocks.truncate(1);
        }
        // SAFETY: the clip is the view, which the camera keeps on the layer's numbers. The stage has
        // had all their tiles prepared, and each stamp is of a shape that the scene borrows.
        unsafe {
            cpu::fill(&mut self.job, &mut self.blocks);
            cpu::draw(&mut self.job, &self.stamps);
        }
        if scene.main.catalog.has_fronts {
            self.draw_fronts(&scene.main);
        }
        if has_columns {
            let mut top = 0;
            for &until in &PASSES {
                if top < bottom {
                    self.add_block(first, top, end, until.min(bottom));
                }
                top = until;
            }
        }
        if scene.panel.is_some() {
            self.add_panel(video, scene, is_whole || across != 0 || down != 0);
        }

        if waits && !is_jump {
            self.copy_behind_beam(video, has_columns.into(), down);
            return Ok(());
        }
        if waits {
            self.banks.blank();
        }
        self.banks.start_at(self.job.start);
        // SAFETY: the banks are lent, and each block is on the screen or has a bottom of 0.
        unsafe { cpu::copy(&mut self.job, &self.blocks[has_columns.into()..], 0, ROWS) };
        if waits {
            self.banks.unblank(video);
        }
        Ok(())
    }

    fn close(&mut self, video: &mut Video) {
        video.take_back_banks(&mut self.banks);
    }
}
