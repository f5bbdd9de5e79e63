//! Finding a new rectangle its place in the list.
#![allow(dead_code, reason = "the 8086 runs asm/i8086/dirty.asm, of which this is the reference")]

use super::{CAPACITY, Costs, DirtyRects, Edges};

/// Moving this many unchanged pixels costs less than starting on another patch.
const SPARE_PIXELS: i32 = 64;

/// A list of up to this many rectangles is quicker to search than the grid is. On the 8086, which
/// is slow to work out a cell, every list is.
const SHORT_LIST: usize = if CAPACITY > 32 { 4 } else { CAPACITY };

/// The grid has cells of 16 by 16 pixels, and wraps round after this many.
const CELLS: usize = CAPACITY * 8;
const CELLS_ACROSS: usize = 41;
pub const GRID_BYTES: usize = if SHORT_LIST < CAPACITY { CELLS + CELLS_ACROSS + 1 } else { 0 };

impl Costs {
    #[inline(always)]
    fn of_rows(&self, edges: &Edges) -> i32 {
        let (width, rows) = (edges.right - edges.left + self.row, edges.bottom - edges.top);
        (width as u32 * rows as u32) as i32
    }
}

impl DirtyRects {
    /// Adds `new`, by a `list` that leads to [`list_latest`](Self::list_latest).
    #[inline(always)]
    pub fn add_edges_by(&mut self, new: Edges, list: impl FnOnce(&mut Self)) {
        if !self.latest.covers(&new) {
            self.latest = new;
            list(self);
        }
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

    /// Lists the latest rectangle by comparing it with every other. Sprites tend to be drawn in the
    /// order that they were erased, so the search goes on from where the last one ended.
    #[inline(always)]
    fn list_among_few(&mut self) {
        let mut index = self.last;
        for _ in 0..self.count {
            if self.merge_latest(index) {
                return;
            }
            index = if index + 1 < self.count { index + 1 } else { 0 };
        }
        self.grid[self.cell_of_latest(32)] = self.count as u8;
        self.push_latest();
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
}
