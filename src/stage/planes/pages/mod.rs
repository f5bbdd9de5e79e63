//! Two pages that follow the camera, and the tiles on them.
//!
//! Both pages hold the same window of the map. When that moves, the new edge is drawn on both at
//! once: on the visible page, it is still out of view. Each page also has a list of the blocks in
//! which it differs from the map, and restores those when it is next hidden.

mod edges;
mod page;

use alloc::boxed::Box;

use super::copiers::Copiers;
use super::cpu;
use super::job::{Block, Job, PIECE_SIDE};
use super::plan::Plan;
use super::store::TileStore;
use crate::graphics::SurfaceError;
use crate::stage::scene::Scene;
use edges::NewEdges;
use page::PageState;

pub struct Pages {
    pub job: Box<Job>,
    /// The addresses of the lower page's window, and of where the map's corner would be on that page.
    base: u16,
    origin: u16,
    /// Outside these, the pages are near the end of their room.
    safe_range: [u16; 2],
    /// Whether what a piece of a sprite covers always lies within two tiles by two.
    has_large_tiles: bool,
    edges: NewEdges,
    hidden: Box<PageState>,
    shown: Box<PageState>,
    pub plan: Plan,
    pub store: TileStore,
    to_one: Copiers,
    to_both: Copiers,
}

impl Pages {
    pub fn new(job: Box<Job>, plan: Plan) -> Result<Self, SurfaceError> {
        Ok(Self {
            to_one: Copiers::new(&job, &[0])?,
            to_both: Copiers::new(&job, &[0, plan.distance])?,
            has_large_tiles: u16::from(job.tile_size[0] << job.pixel_shift)
                .min(job.tile_size[1].into())
                >= PIECE_SIDE,
            job,
            base: plan.lowest,
            origin: plan.lowest,
            safe_range: [plan.lowest, plan.highest],
            edges: NewEdges::default(),
            hidden: PageState::new(plan.distance),
            shown: PageState::new(0),
            plan,
            store: TileStore::new(&plan),
        })
    }

    /// Gives the hidden page the tiles for the view of `scene`. That starts at byte `column`, and `x` has
    /// the low bits of its first pixel.
    ///
    /// # Safety
    /// The card must be copying through its latches. The view must start on the map of the job's
    /// cells, whose tiles must all be stored.
    #[inline(always)]
    pub unsafe fn follow(&mut self, x: u16, column: u16, scene: &Scene) {
        self.edges.aim_at(x, column, scene.camera.y as u16);
        // SAFETY: the window stays within the map's surround, and the rest holds as it did on entry.
        unsafe {
            if scene.is_stale {
                return self.jump();
            }
            self.restore();
            if !self.scroll(!scene.changed.is_empty()) {
                return self.jump();
            }
            let [low, high] = self.safe_range;
            if self.hidden.is_stale || self.base < low || self.base > high {
                self.copy_shown_page();
            }
        }
    }

    /// Has the job copy tiles to the hidden page.
    #[inline(always)]
    fn aim_at_hidden(&mut self) {
        self.job.origin = self.origin.wrapping_add(self.hidden.offset);
        self.job.copiers = self.to_one.table;
    }

    /// Makes the hidden page equal the map again, unless it is stale.
    #[inline(always)]
    unsafe fn restore(&mut self) {
        self.aim_at_hidden();
        // SAFETY: the card is copying through its latches. Each block was part of a window, and so lies
        // within the map's surround. It is no larger than a tile or a piece of a sprite.
        unsafe {
            match self.hidden.differences() {
                Some([first, end]) if first == end => {}
                Some([first, end]) if self.has_large_tiles => {
                    cpu::fill_small(&mut self.job, first, end)
                }
                _ => self.restore_slowly(),
            }
        }
    }

    #[inline(never)]
    unsafe fn restore_slowly(&mut self) {
        let window = [self.job.window];
        for block in self.hidden.blocks().unwrap_or(&window) {
            // SAFETY: the card is copying through its latches, and the block was part of a window.
            unsafe { cpu::fill(&mut self.job, block) }
        }
    }

    /// Where pages wrap, moves the tiles so that the store can grow to that many `slots`.
    ///
    /// # Safety
    /// The card must be copying through its latches, and the plan must have that many.
    pub unsafe fn make_room_for(&mut self, slots: u16) {
        if self.plan.wraps {
            // SAFETY: the card is copying through its latches.
            unsafe { self.store.make_room(&mut self.job, &self.plan, slots) };
        }
    }

    /// Puts the window anywhere, and draws all of it on the hidden page.
    #[inline(never)]
    unsafe fn jump(&mut self) {
        self.put_window_round_view();
        self.move_pages(2);
        self.aim_at_hidden();
        let window = self.job.window;
        // SAFETY: the card is copying through its latches, and the window is within the surround.
        unsafe { cpu::fill(&mut self.job, &window) };
        self.hidden.is_stale = false;
        self.shown.discard();
    }

    fn put_pages_at(&mut self, base: u16) {
        let window = &self.job.window;
        let offset = window.top.wrapping_mul(self.job.pitch).wrapping_add(window.left);
        (self.base, self.origin) = (base, base.wrapping_sub(offset));
        self.safe_range = self.plan.safe_range(window, base);
    }

    /// Gives the pages a place that many `quarters` through their room, unless the hidden one would
    /// then overlap the shown one's present place. Says whether they have moved.
    fn move_pages(&mut self, quarters: u32) -> bool {
        let window = &self.job.window;
        let place = if self.plan.wraps { self.base } else { self.plan.place(window, quarters) };
        let moves = if self.hidden.offset == 0 { place < self.base } else { place > self.base };
        self.put_pages_at(if moves { place } else { self.base });
        moves
    }

    /// Makes the hidden page from the shown one, if it is stale or the pages need a new place.
    #[inline(never)]
    unsafe fn copy_shown_page(&mut self) {
        let from = self.base.wrapping_add(self.shown.offset);
        let [low, high] = self.safe_range;
        let is_cramped = !(low..=high).contains(&self.base);
        let has_moved = is_cramped && self.move_pages(if self.base < low { 3 } else { 1 });
        if !has_moved && !self.hidden.is_stale {
            return;
        }
        // SAFETY: the card is copying through its latches.
        unsafe {
            self.copy_from(from);
            self.restore();
        }
        if has_moved {
            self.shown.discard();
        }
    }

    /// Makes the hidden page equal the shown one, which is at address `from`.
    unsafe fn copy_from(&mut self, from: u16) {
        self.hidden.take_after(&self.shown);
        let to = self.base.wrapping_add(self.hidden.offset);
        // SAFETY: the card is copying through its latches.
        unsafe { cpu::copy_run(to, from, self.plan.page_bytes) }
    }

    /// Changes to a plan whose pages start higher. If they are in the way, the last frame is copied
    /// upwards, and `flip` must show each copy from the address that it gets.
    ///
    /// # Safety
    /// The card must be copying through its latches.
    pub unsafe fn change_plan(&mut self, plan: Plan, flip: &mut dyn FnMut(u16)) {
        self.plan = plan;
        while self.base < plan.lowest {
            let from = self.base + self.shown.offset;
            // Only the upper page has room above it.
            if self.hidden.offset > 0 {
                self.put_pages_at(plan.place(&self.job.window, 2));
            }
            // SAFETY: the card is copying through its latches.
            unsafe { self.copy_from(from) };
            self.shown.discard();
            self.swap();
            flip(self.shown_view());
        }
        self.put_pages_at(self.base);
    }

    /// Draws the parts of changed cells that are in the window: on the hidden page now, and on the
    /// other when that is next hidden.
    ///
    /// # Safety
    /// The card must be copying through its latches, and the cells' tiles must be stored.
    #[inline(never)]
    pub unsafe fn change_all(&mut self, cells: &[[u16; 2]]) {
        self.aim_at_hidden();
        // SAFETY: the card is copying through its latches, and the tiles are stored.
        cells.iter().for_each(|cell| unsafe { self.change(*cell) });
    }

    #[inline(always)]
    unsafe fn change(&mut self, [column, row]: [u16; 2]) {
        let (window, [across, down]) = (&self.job.window, self.job.tile_size);
        let (across, down) = (u16::from(across), u16::from(down));
        let (x, y) = (column * across, row * down);
        let (left, right) = (x.max(window.left), (x + across).min(window.left + window.width));
        let (top, bottom) = (y.max(window.top), (y + down).min(window.top + window.height));
        if left < right && top < bottom {
            let block = Block { left, top, width: right - left, height: bottom - top };
            // SAFETY: the block is part of the window, and of one tile.
            unsafe { cpu::fill_small(&mut self.job, &block, (&raw const block).add(1)) };
            self.shown.add(block);
        }
    }

    /// Has sprites go to the hidden page, and be recorded.
    #[inline(always)]
    pub fn begin_drawing(&mut self) {
        self.job.start = self.base.wrapping_add(self.hidden.offset);
        (self.job.record, self.job.last) = self.hidden.room();
    }

    /// Stops that recording.
    #[inline(always)]
    pub fn end_drawing(&mut self) {
        self.hidden.end_at(core::mem::replace(&mut self.job.record, self.job.last));
    }

    /// Block number `index` of those that hold the hidden page's sprites.
    #[inline(always)]
    pub fn covered(&self, index: usize) -> Option<Block> {
        self.hidden.blocks().unwrap_or(core::slice::from_ref(&self.job.window)).get(index).copied()
    }

    /// The address at which the view starts on the shown page.
    #[inline(always)]
    pub fn shown_view(&self) -> u16 {
        let corner = self.edges.row.wrapping_mul(self.job.pitch).wrapping_add(self.edges.column);
        corner.wrapping_add(self.origin).wrapping_add(self.shown.offset)
    }

    /// Makes the hidden page the shown one.
    #[inline(always)]
    pub fn swap(&mut self) {
        core::mem::swap(&mut self.hidden, &mut self.shown);
    }
}
