//! Dirty rectangles: the record of which pixels drawing has changed.
//!
//! A new rectangle is compared with a fixed number of others: the latest, the largest, and those
//! that a grid finds near its centre. The list also adds up what it has cost, and what moving it
//! will. Once that exceeds the cost of moving the whole canvas, it becomes one *enclosing*
//! rectangle, which only grows.

mod edges;
#[cfg(test)]
mod tests;

pub use edges::Edges;

use super::{Area, Canvas};
use crate::cpu::{MOST_DIRTY_RECTS as CAPACITY, Recorder};
use crate::loops::Patch;
use crate::store::Layout;

/// Moving this many unchanged pixels costs less than starting on another patch.
const SPARE_PIXELS: i32 = 64;
/// The most rows of one patch that are moved while another waits further up.
const BAND_ROWS: u16 = 48;
/// An enclosing rectangle grows by whole squares of this side, so that it seldom has to.
const GROWTH: usize = 32;

/// The grid has cells of 16 by 16 pixels, and wraps round after this many.
const CELLS: usize = CAPACITY * 8;
const CELLS_ACROSS: usize = if CELLS > 256 { 41 } else { 21 };

/// A list of up to this many rectangles is quicker to search than the grid is.
const SHORT_LIST: usize = 4;

/// How many rectangles a frame lists before it gives up, if the frames before it all had to.
const FEW: usize = 4;
/// The most frames in a row that give up so early, before one tries a whole list again.
const LONGEST_REST: u8 = 7;

/// What each piece of work costs, as the number of pixels that could be moved in its time.
#[derive(Clone, Copy)]
pub struct Costs {
    /// To record a rectangle that is merged with another.
    merge: usize,
    /// To record one that is not, and start moving it.
    patch: usize,
    row: usize,
}

impl Costs {
    /// The costs for a canvas whose pixels take `slowness` times as long to move as a plain copy
    /// would.
    pub fn new(layout: &Layout, bits: u8, slowness: u8) -> Self {
        // Planes are plain copies, but each patch and each row is started four times.
        if let Layout::Split(_) | Layout::Planar(_) = layout {
            return Self { merge: 320, patch: 1600, row: 80 };
        }
        let pixels = |bytes: usize| bytes * 8 / (usize::from(bits) * usize::from(slowness));
        Self { merge: pixels(320), patch: pixels(520), row: pixels(20) }
    }

    #[inline(always)]
    fn of_rows(&self, edges: &Edges) -> i32 {
        let (width, rows) = (edges.right - edges.left + self.row, edges.bottom - edges.top);
        (width as u32 * rows as u32) as i32
    }
}

/// A list of rectangles that cover every changed pixel of one canvas, and few others.
#[repr(C)]
pub struct DirtyRects {
    /// Pixels that are known to be in the list. Drawing tends to stay where it was.
    pub latest: Edges,
    count: usize,
    /// Whether nothing has been added since [`settle`](Self::settle). `latest` is empty then.
    settled: bool,
    is_enclosing: bool,
    pub recorder: Recorder,
    /// The index of the patch that was last added or grown.
    last: usize,
    largest: Edges,
    largest_cost: i32,
    /// The cost of moving the whole canvas, less that of the list.
    saving: i32,
    /// How many rectangles this frame has listed, and how many it may.
    listed: usize,
    most_listed: usize,
    /// How many more frames give up early, and how many will after the next that fails.
    rest: u8,
    next_rest: u8,
    size: (u16, u16),
    pub costs: Costs,
    patches: [Patch; CAPACITY],
    /// The index of the patch that took a rectangle whose centre was in each cell. It is only a
    /// hint, and never cleared.
    grid: [u8; CELLS + CELLS_ACROSS + 1],
}

impl DirtyRects {
    pub const fn new(size: (u16, u16), costs: Costs) -> Self {
        Self {
            latest: Edges::EMPTY,
            count: 0,
            settled: false,
            is_enclosing: false,
            recorder: Recorder::NEW,
            last: 0,
            largest: Edges::EMPTY,
            largest_cost: 0,
            saving: 0,
            listed: 0,
            most_listed: 0,
            rest: 0,
            next_rest: 0,
            size,
            costs,
            patches: [Patch::EMPTY; CAPACITY],
            grid: [u8::MAX; _],
        }
    }

    #[inline(always)]
    pub fn patches(&self) -> &[Patch] {
        // SAFETY: `count` never passes the capacity.
        unsafe { self.patches.get_unchecked(..self.count) }
    }

    #[inline(always)]
    pub fn is_settled(&self) -> bool {
        self.settled
    }

    #[inline(always)]
    pub fn settle(&mut self) {
        (self.settled, self.latest.right) = (true, 0);
    }

    #[inline(always)]
    pub fn unsettle(&mut self) {
        self.settled = false;
    }

    /// Returns how many patches there were. This runs while the beam is on its way, so it leaves
    /// most of the work to the next rectangle.
    #[inline(always)]
    pub fn clear(&mut self) -> usize {
        if !self.settled {
            self.latest.right = 0;
        }
        core::mem::take(&mut self.count)
    }

    /// The first `count` patches, which clearing the list leaves as they were.
    ///
    /// # Safety
    /// The list must once have had that many.
    #[inline(always)]
    pub unsafe fn first(&self, count: usize) -> &[Patch] {
        // SAFETY: the list never has more patches than its capacity.
        unsafe { self.patches.get_unchecked(..count) }
    }

    #[inline(always)]
    pub fn add(&mut self, area: &Area) {
        Recorder::record(self, area);
    }

    /// Adds `new`, with no call if it lies in the latest rectangle.
    #[inline(always)]
    pub fn add_edges(&mut self, new: Edges) {
        self.add_edges_by(new, Self::list_latest);
    }

    /// Adds `new`, by a `list` that leads to [`list_latest`](Self::list_latest).
    #[inline(always)]
    pub fn add_edges_by(&mut self, new: Edges, list: impl FnOnce(&mut Self)) {
        if !self.latest.covers(&new) {
            self.latest = new;
            list(self);
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        other.patches().iter().for_each(|patch| self.add_edges(Edges::of_patch(patch)));
    }

    /// Makes sure that the list covers `latest`.
    #[inline(never)]
    pub fn list_latest(&mut self) {
        if !self.admit_latest() {
            return;
        }
        if self.count <= SHORT_LIST {
            return self.list_among_few();
        }
        // The four cells that are nearest to the centre have any centre within 8 pixels of it.
        let near = self.cell_of_latest(16);
        let cell = self.cell_of_latest(32);
        let is_merged = self.merge_latest(self.last)
            || self.merge_latest(self.grid[near].into())
            || self.merge_latest(self.grid[near + 1].into())
            || self.merge_latest(self.grid[near + CELLS_ACROSS].into())
            || self.merge_latest(self.grid[near + CELLS_ACROSS + 1].into());
        if !is_merged {
            self.push_latest();
        }
        self.grid[cell] = self.last as u8;
    }

    /// Lists the latest rectangle by comparing it with every other, the newest first.
    #[inline(always)]
    fn list_among_few(&mut self) {
        let mut index = self.count;
        while index > 0 {
            index -= 1;
            if self.latest.touches(&self.patches[index % CAPACITY])
                && (self.nudge(index) || self.grow(index))
            {
                return;
            }
        }
        self.grid[self.cell_of_latest(32)] = self.count as u8;
        self.push_latest();
    }

    /// Grows patch `index` to cover the latest rectangle, if that is a small sprite which has moved
    /// a pixel or two. So little is not worth weighing, and a PCjr has no time to.
    #[inline(always)]
    fn nudge(&mut self, index: usize) -> bool {
        let patch = &mut self.patches[index % CAPACITY];
        let both = self.latest.with(&Edges::of_patch(patch));
        let (width, height) = (both.right - both.left, both.bottom - both.top);
        let old = usize::from((patch.right - patch.left) + (patch.bottom - patch.top));
        let is_slight = (width | height) < 32 && width + height <= old + 4;
        if is_slight {
            both.store_in(patch);
            self.last = index;
        }
        is_slight
    }

    /// Adds one pixel. Looking for its neighbours would cost more than moving it twice.
    #[inline(always)]
    pub fn add_pixel(&mut self, x: usize, y: usize) {
        self.latest = Edges::of_pixel(x, y);
        if self.admit_latest() && !self.merge_latest(self.last) {
            self.push_latest();
        }
    }

    /// The cell that has the latest rectangle's centre, once that has moved `bias` half pixels
    /// right and down.
    #[inline(always)]
    fn cell_of_latest(&self, bias: usize) -> usize {
        let Edges { left, top, right, bottom } = self.latest;
        ((top + bottom + bias) / 32 * CELLS_ACROSS + (left + right + bias) / 32) % CELLS
    }

    /// Returns whether the latest rectangle is to be listed. If not, it is covered now.
    #[inline(always)]
    fn admit_latest(&mut self) -> bool {
        if self.count == 0 {
            self.start_frame();
        }
        self.settled = false;
        if self.largest.covers(&self.latest) {
            self.latest = self.largest;
            return false;
        }
        if self.listed >= self.most_listed {
            self.enclose();
            return false;
        }
        self.listed += 1;
        true
    }

    /// A list that is given up has cost time and saved none. So the more frames in a row have
    /// ended that way, the more of the next ones give up early.
    #[inline(never)]
    fn start_frame(&mut self) {
        if !self.is_enclosing || self.listed < FEW {
            (self.rest, self.next_rest) = (0, 0);
        } else if self.rest > 0 {
            self.rest -= 1;
        } else {
            (self.rest, self.next_rest) = (self.next_rest, (self.next_rest * 2 + 1) & LONGEST_REST);
        }
        self.most_listed = if self.rest > 0 { FEW } else { usize::MAX };
        (self.listed, self.is_enclosing) = (0, false);
        (self.largest.right, self.largest_cost) = (0, 0);
        self.saving = (u32::from(self.size.0) * u32::from(self.size.1)) as i32;
    }

    /// Grows patch `index` to cover the latest rectangle, if there is such a patch and that saves
    /// work.
    #[inline(always)]
    fn merge_latest(&mut self, index: usize) -> bool {
        index < self.count
            && self.latest.touches(&self.patches[index % CAPACITY])
            && self.grow(index)
    }

    #[inline(never)]
    fn grow(&mut self, index: usize) -> bool {
        let old = Edges::of_patch(&self.patches[index % CAPACITY]);
        let both = self.latest.with(&old);
        let (old_cost, cost) = (self.costs.of_rows(&old), self.costs.of_rows(&both));
        if cost - old_cost > self.costs.of_rows(&self.latest) + SPARE_PIXELS {
            return false;
        }
        (self.latest, self.saving) = (both, self.saving + old_cost - self.costs.merge as i32);
        self.put_latest(index % CAPACITY, cost);
        true
    }

    #[inline(always)]
    fn push_latest(&mut self) {
        let index = self.count;
        if index >= CAPACITY {
            return self.enclose();
        }
        (self.count, self.saving) = (index + 1, self.saving - self.costs.patch as i32);
        self.put_latest(index, self.costs.of_rows(&self.latest));
    }

    /// Makes the latest rectangle patch `index`, and pays the `cost` of its rows.
    #[inline(always)]
    fn put_latest(&mut self, index: usize, cost: i32) {
        self.latest.store_in(&mut self.patches[index]);
        (self.last, self.saving) = (index, self.saving - cost);
        if cost > self.largest_cost {
            (self.largest, self.largest_cost) = (self.latest, cost);
        }
        if self.saving < 0 {
            self.enclose();
        }
    }

    /// Replaces the list with one rectangle, which also covers the latest.
    #[cold]
    #[inline(never)]
    fn enclose(&mut self) {
        let (width, height) = (usize::from(self.size.0), usize::from(self.size.1));
        let all = self.patches().iter().fold(self.latest, |all, it| all.with(&Edges::of_patch(it)));
        let mut all = Edges {
            left: all.left & !(GROWTH - 1),
            top: all.top & !(GROWTH - 1),
            right: all.right.next_multiple_of(GROWTH).min(width),
            bottom: all.bottom.next_multiple_of(GROWTH).min(height),
        };
        // Whole rows are moved as one run, which makes up for a few more columns.
        if all.right - all.left + 3 * self.costs.row >= width {
            (all.left, all.right) = (0, width);
        }
        all.store_in(&mut self.patches[0]);
        (self.latest, self.largest) = (all, all);
        (self.count, self.most_listed, self.is_enclosing) = (1, 0, true);
    }

    /// Sorts the rectangles from top to bottom, as the beam draws them. A tall one is cut, so that
    /// it delays no other.
    pub fn sort(&mut self) {
        if self.count < 2 {
            return;
        }
        let lowest_top = self.patches().iter().fold(0, |lowest, patch| patch.top.max(lowest));
        let mut index = 0;
        while index < self.count && self.count < CAPACITY {
            let patch = &mut self.patches[index];
            if patch.rows() > BAND_ROWS && patch.top <= lowest_top {
                let lower = Patch { top: patch.top + BAND_ROWS, ..*patch };
                patch.bottom = lower.top;
                self.patches[self.count] = lower;
                self.count += 1;
            }
            index += 1;
        }
        sort_by_top(&mut self.patches[..self.count]);
    }
}

/// Shell's sort, which takes a tenth of the code that `core`'s does.
fn sort_by_top(patches: &mut [Patch]) {
    let mut gap = if patches.len() > SHORT_LIST { 25 } else { 1 };
    while gap > 0 {
        for next in gap..patches.len() {
            let (patch, mut place) = (patches[next], next);
            while let Some(&above) = patches.get(place.wrapping_sub(gap))
                && above.top > patch.top
            {
                patches[place] = above;
                place -= gap;
            }
            patches[place] = patch;
        }
        gap = if gap > 1 { gap / 4 } else { 0 };
    }
}

impl Canvas {
    /// Marks the whole canvas as a dirty rectangle, so that the next `Video::present` moves every
    /// pixel. Drawing calls record their own changes, and do not need this.
    pub fn mark_all_changed(&mut self) {
        let (width, height) = self.size();
        if let Some(dirty) = &mut self.dirty {
            dirty.add(&Area { x: 0, y: 0, width, height });
        }
    }

    /// Records `area` as a dirty rectangle, and returns where it is in the store. Every drawing
    /// call comes here once it has clipped `area` to the view's writable part, unless it has a fast
    /// path that claims its rectangle.
    #[inline]
    pub(crate) fn mark_dirty(&mut self, mut area: Area) -> Area {
        self.mark_dirty_in_place(&mut area);
        area
    }

    /// Moves `area` from the view's coordinates to the store's, and records it as a dirty
    /// rectangle. Working in place saves an 8086 two dozen instructions.
    #[inline(always)]
    pub(crate) fn mark_dirty_in_place(&mut self, area: &mut Area) {
        *area = self.view.place(*area);
        if let Some(dirty) = &mut self.dirty {
            dirty.add(area);
        }
    }
}
