//! The back end for the CGA, the PCjr and the Tandy, which scrolls their one page by the 6845's start
//! address.
//!
//! A frame has two steps. First, each block of the screen that is to change is drawn afresh in the
//! offscreen buffer: tiles, then sprites, then the tiles in front. The rest of the buffer is out of
//! date, but for the panel, and is never shown. Then the blocks are copied from top to bottom
//! behind the beam, by a timetable. If the beam would overtake that, the screen is blank instead.

mod blocks;
mod copying;
/// The inner loops, under the same names for each CPU.
#[cfg_attr(target_pointer_width = "16", path = "cpu/i8086.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "cpu/i386.rs")]
mod cpu;
mod job;
mod panel;
mod shape;
mod speed;
mod sprites;
mod tiles;
mod timetable;

pub use shape::Shape;

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::animation::{Animation, Pose};
use super::backend::{Backend, Scrolling};
use super::scene::Scene;
use crate::graphics::{PixelFormat, SurfaceError};
use crate::video::{Banks, Video};
use blocks::Blocks;
use job::{BANK, BYTES_DOWN, BankJob, Block, Edges, Stamp};
use tiles::Tiles;
use timetable::{CopyPlan, Timetable};

const ROWS: i16 = 200;
/// The camera's greatest moves for which the start address moves. A longer one draws the whole view.
const MOST_PIXELS_ACROSS: u16 = 32;
const MOST_ROWS_UP: i16 = 12;
const MOST_ROWS_DOWN: i16 = 16;

pub struct InBanks {
    job: BankJob,
    banks: Banks,
    format: PixelFormat,
    /// The logarithm of the pixels in a byte.
    pixel_shift: u8,
    /// The screen, less the panel.
    view: Edges,
    /// What changes in this frame.
    blocks: Blocks,
    /// The sprites of the last frame that was drawn, from back to front.
    stamps: Vec<Stamp>,
    /// Those of the frame before.
    old_stamps: Vec<Stamp>,
    tiles: Tiles,
    /// Whether no frame has been shown yet.
    is_new: bool,
    /// For each row of the panel, the byte that fills it, or [`panel::DETAILED`].
    plain_rows: Vec<u16>,
    /// The timetable's shared rows, and the panel's last rows if they are copied whole. Both are kept
    /// apart from the other blocks.
    shared: Block,
    foot: Block,
    timetable: Timetable,
    plan: CopyPlan,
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
        let job = BankJob {
            clip: view,
            camera: [0, 0],
            moved: [0, 0],
            start: 0,
            pitch: pitch.into(),
            tile_size,
            tile_shifts: tile_size.map(|side| side.trailing_zeros() as u8),
            bank_shift: (pitch / 80).into(),
            pictures: core::ptr::null(),
            machine,
        };
        let (blocks, stamps, tiles) = (Blocks::default(), Vec::new(), Tiles::default());
        let mut backend = Box::new(Self {
            job,
            banks,
            format,
            pixel_shift,
            view,
            blocks,
            stamps,
            old_stamps: Vec::new(),
            tiles,
            is_new: true,
            plain_rows: alloc::vec![panel::DETAILED; (ROWS - view.bottom) as usize],
            shared: Block::new(view),
            foot: Block::new(Edges::new(0, ROWS, view.right, ROWS)),
            timetable: Timetable::EMPTY,
            plan: CopyPlan::default(),
        });
        // SAFETY: the banks have just been lent.
        unsafe { backend.timetable.speed.measure(&mut backend.job) };
        backend.add_tiles(video, scene).inspect_err(|_| backend.close(video))?;
        Ok(Some(backend))
    }

    /// The left and right of the bytes that come into view when the camera moves that far across.
    #[inline(always)]
    fn new_columns(&self, across: i16) -> (i16, i16) {
        if across < 0 { (0, -across) } else { (self.view.right - across, self.view.right) }
    }

    /// Starts the list of blocks, with the edges that come into view and the sprites that change. If
    /// there are new columns, they are the first.
    #[inline(never)]
    fn list_blocks(&mut self, across: i16, down: i16) {
        let (view, (left, right)) = (self.view, self.new_columns(across));
        // SAFETY: that is room for both edges, and for a block for each stamp.
        unsafe {
            let mut list = self.blocks.start(2 + self.stamps.len() + self.old_stamps.len());
            if across != 0 {
                list.put(Edges::new(left, 0, right, view.bottom));
            }
            if down < 0 {
                list.put(Edges::new(0, 0, view.right, -down));
            } else if down > 0 {
                list.put(Edges::new(0, view.bottom - down, view.right, view.bottom));
            }
            let list = cpu::cover(&mut self.job, list, &self.old_stamps, &self.stamps);
            self.blocks.finish(list);
        }
    }

    /// Where a cell of the map is on the screen, which it must be near.
    #[inline(never)]
    fn cell(&self, column: u16, row: u16) -> Edges {
        let BankJob { camera, tile_size, tile_shifts, .. } = &self.job;
        let left = (column << tile_shifts[0]).wrapping_sub(camera[0]) as i16;
        let top = (row << tile_shifts[1]).wrapping_sub(camera[1]) as i16;
        let [width, height] = tile_size.map(|side| side as i16);
        Edges::new(left, top, left.wrapping_add(width), top.wrapping_add(height))
    }

    #[inline(never)]
    fn add_changed_cells(&mut self, cells: &[[u16; 2]]) {
        let first = self.blocks.len();
        for &[column, row] in cells {
            let cell = self.cell(column, row);
            if (-32..self.view.right).contains(&cell.left) && (-32..ROWS).contains(&cell.top) {
                self.blocks.join_or_add(cell, first);
            }
        }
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
        let job = &mut self.job;
        let camera_x = scene.camera.x as u32;
        let x = if self.pixel_shift == 2 { camera_x >> 2 } else { camera_x >> 1 } as u16;
        let y = scene.camera.y as u16;
        // A map is small enough for no long move to wrap round to a short one.
        let mut across = x.wrapping_sub(job.camera[0]) as i16;
        let mut down = y.wrapping_sub(job.camera[1]) as i16;
        job.camera = [x, y];
        // A new scene is stale.
        let is_whole = scene.is_stale
            || across.unsigned_abs() > MOST_PIXELS_ACROSS >> self.pixel_shift
            || !(-MOST_ROWS_UP..=MOST_ROWS_DOWN).contains(&down);
        if scene.has_stepped {
            self.tiles.show_current_frames(&scene.main.catalog);
        }

        self.place_sprites(scene)?;
        if is_whole {
            (across, down, self.job.moved) = (0, 0, [0, 0]);
            self.blocks.clear();
            self.blocks.add(self.view);
        } else {
            self.job.moved = [across, down];
            self.list_blocks(across, down);
            if !scene.changed.is_empty() {
                self.add_changed_cells(&scene.changed);
            }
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
        if across != 0 {
            self.blocks.cut_first();
        }
        if scene.panel.is_some() {
            self.add_panel(video, scene, across, down);
        }
        self.job.start = self.job.start.wrapping_add_signed(down * BYTES_DOWN + across) % BANK;
        self.copy_blocks(video, waits);
        Ok(())
    }

    fn close(&mut self, video: &mut Video) {
        video.take_back_banks(&mut self.banks);
    }
}
