//! Two pages that follow the camera, and the tiles on them.
//!
//! Both pages hold the same window of the map. When that moves, the new edge is drawn on both at
//! once: on the visible page, it is still out of view. Each page also has a list of the blocks in
//! which it differs from the map, and restores those when it is next hidden.

use alloc::boxed::Box;

use super::copiers::Copiers;
use super::cpu::{self, MOST_BLOCKS};
use super::job::{Block, Job};
use super::plan::{LONGEST_STEP, Plan, ROW_STEP, SPARE_ROWS};
use super::store::{TileStore, show_current_frames};
use crate::graphics::SurfaceError;
use crate::stage::catalog::Catalog;

pub struct Pages {
    pub job: Box<Job>,
    /// The addresses of the lower page's window, and of where the map's corner would be on that page.
    base: u16,
    origin: u16,
    /// Outside these, the pages are near the end of their room.
    safe_range: [u16; 2],
    /// How far the hidden page lies above `base`.
    hidden_offset: u16,
    hidden: Page,
    shown: Page,
    pub plan: Plan,
    pub store: TileStore,
    to_one: Copiers,
    to_both: Copiers,
}

struct Page {
    /// The last is spare. If all the others are in use, some may have been lost.
    blocks: Box<[Block; MOST_BLOCKS + 1]>,
    count: usize,
    /// Whether it holds nothing of use, and must be copied from the other.
    is_stale: bool,
}

impl Page {
    fn new() -> Self {
        Self { blocks: Box::new([Block::default(); _]), count: 0, is_stale: true }
    }

    fn discard(&mut self) {
        (self.count, self.is_stale) = (0, true);
    }
}

impl Pages {
    pub fn new(job: Box<Job>, plan: Plan) -> Result<Self, SurfaceError> {
        Ok(Self {
            to_one: Copiers::new(&job, &[0])?,
            to_both: Copiers::new(&job, &[0, plan.distance])?,
            job,
            base: plan.lowest,
            origin: plan.lowest,
            safe_range: [plan.lowest, plan.highest],
            hidden_offset: plan.distance,
            hidden: Page::new(),
            shown: Page::new(),
            plan,
            store: TileStore::new(&plan),
        })
    }

    /// Gives the hidden page the tiles for a view that starts at byte `column` of row `row`.
    ///
    /// # Safety
    /// The card must be copying through its latches. The view must start on the map of the job's
    /// cells, whose tiles must all be stored.
    #[inline(always)]
    pub unsafe fn follow(&mut self, column: u16, row: u16, is_stale: bool, catalog: &Catalog) {
        let Block { left: old_left, top: old_top, .. } = self.job.window;
        let (mut left, mut top) = (old_left, old_top);
        if column.wrapping_sub(left) > 1 {
            left = column - u16::from(column > left);
        }
        // The two edges take turns, so that no frame pays for both.
        if left == old_left || row.wrapping_sub(top) > SPARE_ROWS {
            top = row.saturating_sub(ROW_STEP / 2) & !(ROW_STEP - 1);
        }
        // SAFETY: the window is within the map's surround, and the rest holds as it did on entry.
        unsafe {
            if is_stale {
                return self.jump(left, top);
            }
            self.restore();
            if left != old_left && !self.step_across(left, catalog)
                || top != old_top && !self.step_down(top, catalog)
            {
                return self.jump(left, top);
            } else if left == old_left && top == old_top && self.plan.wraps {
                self.move_tiles(0, catalog);
            }
            let [low, high] = self.safe_range;
            if self.hidden.is_stale || self.base < low || self.base > high {
                self.copy_shown_page();
            }
        }
    }

    /// Copies tiles to blocks of the hidden page. There must be at least one.
    #[inline(always)]
    unsafe fn fill_hidden(&mut self, blocks: *const [Block]) {
        (self.job.origin, self.job.copiers) =
            (self.origin.wrapping_add(self.hidden_offset), self.to_one.table);
        // SAFETY: the blocks are not part of the job. Each was part of a window, and so lies within
        // the map's surround.
        unsafe { cpu::fill(&mut self.job, &*blocks) }
    }

    /// Makes the hidden page equal the map again. A stale one has no blocks.
    #[inline(always)]
    unsafe fn restore(&mut self) {
        // SAFETY: the card is copying through its latches, and the page has that many blocks.
        unsafe {
            match self.hidden.count {
                0 => {}
                count @ ..MOST_BLOCKS => self.fill_hidden(&raw const self.hidden.blocks[..count]),
                _ => self.fill_window(),
            }
        }
    }

    #[inline(never)]
    unsafe fn fill_window(&mut self) {
        // SAFETY: the card is copying through its latches.
        unsafe { self.fill_hidden(&[self.job.window]) }
    }

    /// Moves the window sideways, and draws its new edge. Gives `false` if that is too far.
    #[inline(never)]
    unsafe fn step_across(&mut self, left: u16, catalog: &Catalog) -> bool {
        let (old, pitch) = (&self.job.window, self.job.pitch);
        let bytes = left.wrapping_sub(old.left);
        let edge = match left > old.left {
            true => Block { left: old.left + old.width, width: bytes, ..*old },
            false => Block { left, width: bytes.wrapping_neg(), ..*old },
        };
        // SAFETY: the card is copying through its latches, and the edge is part of the new window.
        let has_moved = edge.width <= pitch - old.width
            && unsafe { self.step(bytes, edge, SPARE_ROWS, catalog) };
        self.job.window.left = left;
        has_moved
    }

    /// Moves the window up or down, and draws its new edge. Gives `false` if that is too far.
    #[inline(never)]
    unsafe fn step_down(&mut self, top: u16, catalog: &Catalog) -> bool {
        let old = &self.job.window;
        let rows = top.wrapping_sub(old.top);
        let edge = match top > old.top {
            true => Block { top: old.top + old.height, height: rows, ..*old },
            false => Block { top, height: rows.wrapping_neg(), ..*old },
        };
        let bytes = rows.wrapping_mul(self.job.pitch);
        // SAFETY: the card is copying through its latches, and the edge is part of the new window.
        let has_moved =
            edge.height <= LONGEST_STEP && unsafe { self.step(bytes, edge, LONGEST_STEP, catalog) };
        self.job.window.top = top;
        has_moved
    }

    /// Moves both pages by `bytes`, and draws `edge` on them, unless they would leave their room. The
    /// tiles may lag by that many `rows`.
    #[inline(always)]
    unsafe fn step(&mut self, bytes: u16, edge: Block, rows: u16, catalog: &Catalog) -> bool {
        let base = self.base.wrapping_add(bytes);
        // SAFETY: the card is copying through its latches, and the edge is part of the new window.
        unsafe {
            if self.plan.wraps {
                self.base = base;
                let allowed = rows * self.job.pitch;
                if self.lag().wrapping_add(allowed) > 2 * allowed {
                    self.move_tiles(allowed, catalog);
                }
            } else if (self.plan.lowest..=self.plan.highest).contains(&base) {
                self.base = base;
            } else {
                return false;
            }
            (self.job.origin, self.job.copiers) = (self.origin, self.to_both.table);
            cpu::fill(&mut self.job, &[edge]);
        }
        true
    }

    /// How far the tiles are behind their place. It wraps round if they are ahead.
    #[inline(always)]
    fn lag(&self) -> u16 {
        self.base.wrapping_add(self.plan.tiles).wrapping_sub(self.store.start)
    }

    /// Has the tiles catch up with the pages, until they are at most `allowed` bytes out of place.
    /// Most of that is left to frames that draw no edge, which pass 0 and do a limited share.
    #[inline(never)]
    unsafe fn move_tiles(&mut self, allowed: u16, catalog: &Catalog) {
        loop {
            let lag = self.lag() as i16;
            let excess = lag.unsigned_abs().saturating_sub(allowed);
            if excess < self.plan.slot_bytes {
                return;
            }
            let bytes = if allowed == 0 {
                excess.min(SPARE_ROWS * self.job.pitch + self.plan.slot_bytes)
            } else {
                excess
            } as i16;
            // SAFETY: the card is copying through its latches.
            unsafe { self.store.shift(&mut self.job, if lag < 0 { -bytes } else { bytes }) };
            show_current_frames(&mut self.job, catalog);
            if allowed == 0 {
                return;
            }
        }
    }

    /// Puts the window anywhere, and draws all of it on the hidden page.
    #[inline(never)]
    unsafe fn jump(&mut self, left: u16, top: u16) {
        (self.job.window.left, self.job.window.top) = (left, top);
        self.move_pages(2);
        // SAFETY: the card is copying through its latches.
        unsafe { self.fill_window() };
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
        let moves = if self.hidden_offset == 0 { place < self.base } else { place > self.base };
        self.put_pages_at(if moves { place } else { self.base });
        moves
    }

    /// Makes the hidden page from the shown one, if it is stale or the pages need a new place.
    #[inline(never)]
    unsafe fn copy_shown_page(&mut self) {
        let from = self.base.wrapping_add(self.plan.distance - self.hidden_offset);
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
        *self.hidden.blocks = *self.shown.blocks;
        (self.hidden.count, self.hidden.is_stale) = (self.shown.count, false);
        let to = self.base.wrapping_add(self.hidden_offset);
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
            let from = self.base + plan.distance - self.hidden_offset;
            // Only the upper page has room above it.
            if self.hidden_offset > 0 {
                self.put_pages_at(plan.place(&self.job.window, 2));
            }
            // SAFETY: the card is copying through its latches.
            unsafe { self.copy_from(from) };
            flip(self.base + self.hidden_offset);
            self.shown.discard();
            self.swap();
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
        // SAFETY: the card is copying through its latches, and the tiles are stored.
        cells.iter().for_each(|cell| unsafe { self.change(*cell) });
    }

    #[inline(always)]
    unsafe fn change(&mut self, [column, row]: [u16; 2]) {
        let (window, [across, down]) = (&self.job.window, self.job.tile_size.map(u16::from));
        let (x, y) = (column * across, row * down);
        let (left, right) = (x.max(window.left), (x + across).min(window.left + window.width));
        let (top, bottom) = (y.max(window.top), (y + down).min(window.top + window.height));
        if left < right && top < bottom {
            let block = Block { left, top, width: right - left, height: bottom - top };
            // SAFETY: the block is part of the window.
            unsafe { self.fill_hidden(&[block]) };
            self.shown.blocks[self.shown.count] = block;
            self.shown.count += usize::from(self.shown.count < MOST_BLOCKS && !self.shown.is_stale);
        }
    }

    /// Has sprites go to the hidden page, and be recorded.
    #[inline(always)]
    pub fn begin_drawing(&mut self) {
        self.job.start = self.base.wrapping_add(self.hidden_offset);
        let first = self.hidden.blocks.as_mut_ptr();
        (self.job.record, self.job.last) = (first, first.wrapping_add(MOST_BLOCKS));
    }

    /// Stops that recording.
    #[inline(always)]
    pub fn end_drawing(&mut self) {
        let bytes = self.job.record.addr() - self.hidden.blocks.as_ptr().addr();
        (self.hidden.count, self.job.record) = (bytes / size_of::<Block>(), self.job.last);
    }

    /// Block number `index` of those that hold the hidden page's sprites.
    #[inline(always)]
    pub fn covered(&self, index: usize) -> Option<Block> {
        match self.hidden.count {
            count @ ..MOST_BLOCKS => self.hidden.blocks[..count].get(index).copied(),
            _ => (index == 0).then_some(self.job.window),
        }
    }

    /// Makes the hidden page the shown one.
    #[inline(always)]
    pub fn swap(&mut self) {
        let (hidden, shown) = (&mut self.hidden, &mut self.shown);
        core::mem::swap(&mut hidden.blocks, &mut shown.blocks);
        (hidden.count, shown.count) = (shown.count, hidden.count);
        (hidden.is_stale, shown.is_stale) = (shown.is_stale, false);
        self.hidden_offset ^= self.plan.distance;
    }
}
