//! The free memory of the 8086's heap.
//!
//! Small holes wait in a list for each size, so that taking and freeing one needs no search. They
//! are joined with their neighbours only by [`FreeList::tidy`]. Larger holes are few. They are in
//! order of address, are joined at once, and the first that fits is taken.
//!
//! `linked_list_allocator` is not used here: with the formatting that its assertions need, it costs
//! every program 3 KB of the 64.

use core::alloc::Layout;
use core::mem;
use core::ptr::null_mut;

/// The start of a free block. Blocks start and end at multiples of its size.
struct Hole {
    next: *mut Hole,
    bytes: usize,
}

const UNIT: usize = size_of::<Hole>();
/// The list of the large holes. Each list before it has holes one unit larger than the last.
const LARGE: usize = 16;

/// Free memory.
pub struct FreeList {
    lists: [*mut Hole; LARGE + 1],
    frees: usize,
    holes: usize,
    /// Whether tidying has joined the holes, and no small block has been freed since.
    is_tidy: bool,
}

impl FreeList {
    pub const EMPTY: Self = Self { lists: [null_mut(); _], frees: 0, holes: 0, is_tidy: false };

    /// Takes a small hole of just the right size, or returns null.
    #[inline(always)]
    pub fn take_exact(&mut self, layout: Layout) -> *mut u8 {
        match self.lists[..LARGE].get_mut(list_of(layout.size())) {
            Some(first) if !first.is_null() && layout.align() <= UNIT => {
                // SAFETY: every hole in a list is free memory.
                mem::replace(first, unsafe { (**first).next }).cast()
            }
            _ => null_mut(),
        }
    }

    /// Returns null if no hole fits.
    pub fn take(&mut self, layout: Layout) -> *mut u8 {
        let Some(link) = self.find(layout) else { return null_mut() };
        // SAFETY: the hole is free memory, and has room for the block after the skipped bytes.
        unsafe {
            let (start, Hole { next, bytes }) = ((*link).cast::<u8>(), (*link).read());
            *link = next;
            let block = start.add(padding(start, layout));
            self.give_around(block, layout.size(), start, start.add(bytes))
        }
    }

    pub fn has_room_for(&mut self, layout: Layout) -> bool {
        self.find(layout).is_some()
    }

    /// # Safety
    /// The block must be one that this list gave for this size, or unused memory that starts and
    /// ends at multiples of 16. It must not be empty.
    #[inline(always)]
    pub unsafe fn give(&mut self, start: *mut u8, bytes: usize) {
        self.frees = self.frees.wrapping_add(1);
        let (hole, bytes) = (start.cast::<Hole>(), rounded(bytes));
        // SAFETY: the block is unused, and aligned for a `Hole`.
        unsafe {
            match self.lists[..LARGE].get_mut(list_of(bytes)) {
                Some(first) => {
                    hole.write(Hole { next: mem::replace(first, hole), bytes });
                    self.is_tidy = false;
                }
                None => self.give_large(hole, bytes),
            }
        }
    }

    /// Gives a block of `bytes` bytes the layout `new`, within itself and the large holes on both
    /// sides. It moves down only if it must.
    ///
    /// # Safety
    /// The block must be one that this list gave for that size, and with the alignment of `new`.
    pub unsafe fn resize(&mut self, block: *mut u8, bytes: usize, new: Layout) -> Option<*mut u8> {
        // SAFETY: all from `start` to `end` is the block or a hole that has left the list.
        unsafe {
            let (mut start, mut end) = (block, block.add(rounded(bytes)));
            let before = self.first_ending_from(start.cast());
            let mut after = *before;
            if !after.is_null() && end_of(after) == start.cast() {
                (start, after) = (after.cast(), (*after).next);
            }
            if after == end.cast() {
                (end, after) = (end_of(after).cast(), (*after).next);
            }
            let fits_in_place = end.addr() - block.addr() >= new.size();
            let place = if fits_in_place { block } else { start.add(padding(start, new)) };
            if end.addr() - place.addr() < new.size() {
                return None;
            }
            *before = after;
            if !fits_in_place {
                place.copy_from(block, bytes);
            }
            Some(self.give_around(place, new.size(), start, end))
        }
    }

    /// The count wraps round.
    pub fn frees_since_tidying(&self) -> usize {
        self.frees
    }

    pub fn is_tidy(&self) -> bool {
        self.is_tidy
    }

    pub fn holes_after_tidying(&self) -> usize {
        self.holes
    }

    /// Joins all holes that touch, in a time that is proportional to their number.
    #[inline(never)]
    pub fn tidy(&mut self) {
        let mut all = null_mut::<Hole>();
        self.frees = 0;
        // SAFETY: every hole in a list is free memory, and each is in one list at a time.
        unsafe {
            for list in &mut self.lists {
                while !list.is_null() {
                    let hole = *list;
                    *list = mem::replace(&mut (*hole).next, all);
                    all = hole;
                }
            }
            // From the top down, each large hole goes in at the front of its list.
            all = highest_first(all);
            while !all.is_null() {
                let (hole, Hole { next, bytes }) = (all, all.read());
                all = next;
                if !next.is_null() && end_of(next) == hole {
                    (*next).bytes += bytes;
                } else {
                    self.give_range(hole.cast(), end_of(hole).cast());
                }
            }
        }
        (self.holes, self.is_tidy) = (mem::take(&mut self.frees), true);
    }

    /// The link to the first hole that fits, in the first list that has one.
    #[inline(never)]
    fn find(&mut self, layout: Layout) -> Option<*mut *mut Hole> {
        for list in self.lists.iter_mut().skip(list_of(layout.size()).min(LARGE)) {
            let mut link = &raw mut *list;
            // SAFETY: every hole in a list is free memory.
            while let Some(hole) = unsafe { (*link).as_mut() } {
                if hole.bytes >= layout.size() + padding((&raw mut *hole).cast(), layout) {
                    return Some(link);
                }
                link = &raw mut hole.next;
            }
        }
        None
    }

    /// The link to the first large hole that ends at or after `address`, or the list's last link.
    #[inline(never)]
    fn first_ending_from(&mut self, address: *mut Hole) -> *mut *mut Hole {
        let mut link = &raw mut self.lists[LARGE];
        // SAFETY: every hole in the list is free memory.
        unsafe {
            while !(*link).is_null() && end_of(*link) < address {
                link = &raw mut (**link).next;
            }
        }
        link
    }

    /// # Safety
    /// The `bytes` bytes at `hole` must be unused.
    #[inline(never)]
    unsafe fn give_large(&mut self, mut hole: *mut Hole, bytes: usize) {
        let link = self.first_ending_from(hole);
        // SAFETY: the new hole and those in the list are free memory. An end is never null.
        unsafe {
            let (mut next, mut end) = (*link, hole.byte_add(bytes));
            if !next.is_null() && next < hole {
                (hole, next) = (next, (*next).next);
            }
            if next == end {
                (end, next) = (end_of(next), (*next).next);
            }
            hole.write(Hole { next, bytes: end.addr() - hole.addr() });
            *link = hole;
        }
    }

    /// Frees what lies from `start` to `end`, but for the `bytes` bytes of `block`, and returns that.
    ///
    /// # Safety
    /// Those parts must be unused, and in no list.
    #[inline(always)]
    unsafe fn give_around(
        &mut self,
        block: *mut u8,
        bytes: usize,
        start: *mut u8,
        end: *mut u8,
    ) -> *mut u8 {
        // SAFETY: both parts are unused, and start and end at multiples of the unit.
        unsafe {
            self.give_range(start, block);
            self.give_range(block.add(rounded(bytes)), end);
        }
        block
    }

    /// # Safety
    /// All from `start` to `end`, which may be nothing, must be unused and in no list.
    #[inline(never)]
    unsafe fn give_range(&mut self, start: *mut u8, end: *mut u8) {
        if start != end {
            // SAFETY: the range is unused, and not empty.
            unsafe { self.give(start, end.addr() - start.addr()) }
        }
    }
}

#[inline(always)]
fn rounded(bytes: usize) -> usize {
    (bytes + (UNIT - 1)) & !(UNIT - 1)
}

/// The list for a block of `bytes` bytes, which is `LARGE` or more for a large one.
#[inline(always)]
fn list_of(bytes: usize) -> usize {
    (bytes - 1) / UNIT
}

/// The bytes from `start` to the first address that suits `layout`.
#[inline(always)]
fn padding(start: *mut u8, layout: Layout) -> usize {
    start.addr().wrapping_neg() & (layout.align() - 1)
}

/// # Safety
/// `hole` must be a hole.
#[inline(always)]
unsafe fn end_of(hole: *mut Hole) -> *mut Hole {
    // SAFETY: a hole starts with its length.
    unsafe { hole.byte_add((*hole).bytes) }
}

/// Sorts a list by address, one bit at a time from the lowest.
///
/// # Safety
/// `all` must lead a list of holes, or be null.
unsafe fn highest_first(mut all: *mut Hole) -> *mut Hole {
    let mut bit = UNIT;
    while bit != 0 {
        let (mut high, mut low) = (null_mut(), null_mut());
        let (mut high_end, mut low_end) = (&raw mut high, &raw mut low);
        // SAFETY: each end is one of the two variables, or the link of a hole.
        unsafe {
            while !all.is_null() {
                let link = &raw mut (*all).next;
                if all.addr() & bit == 0 {
                    *mem::replace(&mut low_end, link) = all;
                } else {
                    *mem::replace(&mut high_end, link) = all;
                }
                all = *link;
            }
            *low_end = null_mut();
            *high_end = low;
        }
        (all, bit) = (high, bit << 1);
    }
    all
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    const BYTES: usize = 16 * 1024;

    fn layout(bytes: usize, align: usize) -> Layout {
        Layout::from_size_align(bytes, align).unwrap()
    }

    fn with_memory(check: impl FnOnce(&mut FreeList, *mut u8)) {
        let mut memory = [0u128; BYTES / 16];
        let (start, mut list) = (memory.as_mut_ptr().cast::<u8>(), FreeList::EMPTY);
        // SAFETY: each half of `memory` is given once.
        unsafe {
            list.give(start.add(BYTES / 2), BYTES / 2);
            list.give(start, BYTES / 2);
        }
        check(&mut list, start);
    }

    #[test]
    fn blocks_are_aligned_keep_their_bytes_and_join_again() {
        // SAFETY: only blocks that the list gave are used, with their own sizes.
        with_memory(|list, start| unsafe {
            let mut held = [None::<(*mut u8, Layout)>; 61];
            let (mut refused, mut resized) = (0, 0);
            for step in 0..20_000_usize {
                let slot = (step * step + step / 7) % held.len();
                let bytes = 1 + step * 37 % [251, 1009, 83][step % 3];
                let is_marked = |block: *mut u8, bytes| {
                    core::slice::from_raw_parts(block, bytes).iter().all(|it| *it == slot as u8)
                };
                let mut new = layout(bytes, 1 << (step % 8));
                let block = match held[slot] {
                    Some((block, old)) if step % 5 < 3 => {
                        new = layout(bytes, old.align());
                        let Some(block) = list.resize(block, old.size(), new) else { continue };
                        assert!(is_marked(block, old.size().min(bytes)));
                        resized += 1;
                        block
                    }
                    Some((block, old)) => {
                        assert!(is_marked(block, old.size()));
                        list.give(block, old.size());
                        list.take(new)
                    }
                    None => list.take_exact(new),
                };
                let block = if block.is_null() { list.take(new) } else { block };
                held[slot] = (!block.is_null()).then_some((block, new));
                if block.is_null() {
                    refused += 1;
                    list.tidy();
                    continue;
                }
                assert!(block.addr() % new.align() == 0);
                assert!(block >= start && block.add(bytes) <= start.add(BYTES));
                block.write_bytes(slot as u8, bytes);
            }
            assert!(refused > 10 && resized > 2000, "{refused} refused, {resized} resized");
            held.into_iter().flatten().for_each(|(block, old)| list.give(block, old.size()));
            list.tidy();
            assert!(list.is_tidy());
            assert_eq!(list.holes_after_tidying(), 1);
            assert_eq!(list.take(layout(BYTES, 1)), start);
            assert!(!list.has_room_for(layout(1, 1)));
        });
    }

    #[test]
    fn a_block_grows_into_the_holes_on_both_sides() {
        // SAFETY: only blocks that the list gave are used, with their own sizes.
        with_memory(|list, start| unsafe {
            let blocks: Vec<_> = (0..2).map(|_| list.take(layout(BYTES / 4, 1))).collect();
            blocks[1].write(42);
            list.give(blocks[0], BYTES / 4);
            assert_eq!(list.resize(blocks[1], BYTES / 4, layout(BYTES / 2, 1)), Some(blocks[1]));
            assert_eq!(list.resize(blocks[1], BYTES / 2, layout(BYTES, 1)), Some(start));
            assert_eq!((start.read(), list.frees_since_tidying() > 0), (42, true));
            assert_eq!(list.resize(start, BYTES, layout(BYTES + 1, 1)), None);
        });
    }
}
