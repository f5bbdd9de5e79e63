//! The list of what changes in a frame.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use super::job::{Block, Edges};
use super::timetable::{BAND_ROWS, TALLEST_BLOCK};

#[derive(Default)]
pub struct Blocks(Vec<Block>);

/// Where the next block goes. On the 8086 it writes one in a third of the time that a `push` takes.
#[repr(transparent)]
pub struct Cursor(*mut Block);

impl Cursor {
    /// # Safety
    /// The list must have room for one more.
    #[inline(always)]
    pub unsafe fn put(&mut self, edges: Edges) {
        // SAFETY: there is room for it.
        unsafe {
            (&raw mut (*self.0).edges).write(edges);
            self.0 = self.0.add(1);
        }
    }
}

impl Blocks {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(never)]
    pub fn add(&mut self, edges: Edges) {
        self.0.push(Block::new(edges));
    }

    /// Widens one of the latest blocks from `first` on, if `edges` carries on from it to the right. All
    /// must have the same height.
    /// A row of animated tiles then takes less than half the time to copy.
    #[inline(always)]
    pub fn join_or_add(&mut self, edges: Edges, first: usize) {
        const LATEST: usize = 6;
        for Block { edges: known, .. } in self.0[first..].iter_mut().rev().take(LATEST) {
            if known.right == edges.left && known.top == edges.top {
                known.right = edges.right;
                return;
            }
        }
        self.add(edges);
    }

    /// Empties the list, and makes room for `most` blocks.
    #[inline(always)]
    pub fn start(&mut self, most: usize) -> Cursor {
        self.0.clear();
        self.more(most)
    }

    #[inline(always)]
    fn more(&mut self, most: usize) -> Cursor {
        // On the 8086, even a `reserve` with nothing to do is slow.
        if self.0.capacity() - self.0.len() < most {
            self.0.reserve(most);
        }
        Cursor(self.0.spare_capacity_mut().as_mut_ptr().cast())
    }

    /// Takes in the blocks that have been put.
    ///
    /// # Safety
    /// The cursor must be this list's, which must not have changed since it gave that.
    #[inline(always)]
    pub unsafe fn finish(&mut self, cursor: Cursor) {
        // SAFETY: the blocks before the cursor have their edges, and need no links yet.
        unsafe { self.0.set_len(cursor.0.offset_from_unsigned(self.0.as_ptr())) };
    }

    /// Cuts the first block, which starts at the top of the screen, into the fewest parts.
    #[inline(never)]
    pub fn cut_first(&mut self) {
        let mut list = self.more(3);
        let Some(Block { edges: first, .. }) = self.0.first_mut() else { return };
        // SAFETY: a screen has room for only three more parts.
        unsafe {
            while first.bottom > TALLEST_BLOCK {
                // The 8086 is quickest with multiples of 8 rows.
                let top = (first.bottom - 64 + 7) & !7;
                list.put(Edges { top, ..*first });
                first.bottom = top;
            }
            self.finish(list);
        }
    }

    /// Cuts each block that is taller than a band into parts that are not.
    #[cold]
    #[inline(never)]
    pub fn cut_into_bands(&mut self) {
        for index in 0..self.len() {
            let mut rest = self[index].edges;
            while rest.bottom > 0 && rest.bottom - rest.top > BAND_ROWS {
                let cut = (rest.top + BAND_ROWS) & -BAND_ROWS;
                self.add(Edges { bottom: cut, ..rest });
                rest.top = cut;
            }
            self[index].edges = rest;
        }
    }
}

impl Deref for Blocks {
    type Target = [Block];

    fn deref(&self) -> &[Block] {
        &self.0
    }
}

impl DerefMut for Blocks {
    fn deref_mut(&mut self) -> &mut [Block] {
        &mut self.0
    }
}
