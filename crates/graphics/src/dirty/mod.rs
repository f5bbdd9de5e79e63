//! Dirty rectangles: the record of which pixels drawing has changed.
//!
//! A new rectangle is compared with a fixed number of others: the latest, the largest, and those
//! that a grid finds near its centre, or else all those of a short list. The list also adds up what
//! it has cost, and what moving it will. Once that exceeds the cost of moving the whole canvas, it
//! becomes one *enclosing* rectangle, which only grows.

mod edges;
mod listing;
#[cfg(test)]
mod tests;

pub use edges::Edges;

use super::{Area, Canvas};
use crate::cpu::{MOST_DIRTY_RECTS as CAPACITY, Recorder};
use crate::loops::Patch;
use crate::store::Layout;

/// The most rows of one patch that are moved while another waits further up.
const BAND_ROWS: u16 = 48;
/// An enclosing rectangle grows by whole squares of this side, so that it seldom has to.
const GROWTH: usize = 32;

/// How many rectangles a frame lists before it gives up, if the frames before it all had to.
const FEW: usize = 4;
/// The most frames in a row that give up so early, before one tries a whole list again.
const LONGEST_REST: u8 = 7;

/// What each piece of work costs, as the number of pixels that could be moved in its time.
#[derive(Clone, Copy)]
#[repr(C)]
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
    /// The index of the patch that was last added or grown. The 8086 counts it in bytes.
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
    grid: [u8; listing::GRID_BYTES],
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

    pub fn add_all(&mut self, other: &Self) {
        other.patches().iter().for_each(|patch| self.add(&patch.area()));
    }

    /// A list that is given up has cost time and saved none. So the more frames in a row have
    /// ended that way, the more of the next ones give up early.
    #[inline(never)]
    pub fn start_frame(&mut self) {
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

    /// Replaces the list with one rectangle, which also covers the latest.
    #[cold]
    #[inline(never)]
    pub fn enclose(&mut self) {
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
    let mut gap = if patches.len() > FEW { 25 } else { 1 };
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
