//! The heap: the rest of the data segment, taken from DOS as it is needed.

use core::alloc::Layout;
use core::{mem, ptr};

use super::free_list::FreeList;
use super::stub;
use crate::sys::real::{self, Registers};
use crate::sys::{Global, dos};

/// Each step costs a call to DOS.
const SMALLEST_STEP: usize = 512;
/// Short of the segment's end, so that the address after the heap is still one.
const HIGHEST_TOP: usize = 0xFFF0;
/// While the heap can grow, holes are joined only after one free for so many bytes of heap. That
/// keeps the cost for each free constant.
const BYTES_FOR_EACH_FREE: usize = 32;
/// Holes are joined before a block of this size is placed, unless it has fewer bytes than the next
/// constant for each of them.
const LARGE_BLOCK: usize = 2048;
const BYTES_FOR_EACH_HOLE: usize = 64;

unsafe extern "C" {
    static mut __stack_top: u8;
}

/// The heap's size, in use or not.
static BYTES: Global<usize> = Global::new(0);

fn top() -> usize {
    (((&raw const __stack_top).addr() + 15) & !15) + BYTES.get()
}

/// The size of the program's block, in paragraphs, if its data ends at `top`.
fn paragraphs_up_to(top: usize) -> u16 {
    stub::data_segment() - stub::psp() + top.div_ceil(16) as u16
}

/// Gives the size that the block has afterwards, which DOS makes as large as it can on failure.
fn resize_block(paragraphs: u16) -> u16 {
    let mut wanted = paragraphs;
    // Only some versions of DOS do that by themselves.
    for _ in 0..2 {
        // SAFETY: every size asked for reaches at least the heap's top, so no used memory is lost.
        let result = unsafe {
            real::interrupt(
                0x21,
                &Registers { bx: wanted, es: stub::psp(), ..Registers::ax(0x4A00) },
            )
        };
        if !result.carry() {
            break;
        }
        wanted = result.bx.min(paragraphs);
    }
    wanted
}

/// Takes a block of `paragraphs`. DOS would put it right after the program and wall the heap in,
/// so the program's own block first grows: all the way if it can, or else as far as leaves room.
pub fn allocate_beside_heap(paragraphs: u16) -> Option<u16> {
    let needed = paragraphs_up_to(top());
    resize_block(paragraphs_up_to(HIGHEST_TOP));
    let segment = dos::allocate(paragraphs).or_else(|| {
        let most = resize_block(u16::MAX);
        // The new block's header takes a paragraph.
        resize_block(most.saturating_sub(paragraphs).saturating_sub(1).max(needed));
        dos::allocate(paragraphs)
    });
    resize_block(needed);
    segment
}

/// The near heap, with the methods that [`sys::heap`](crate::sys::heap) calls.
pub struct Heap(FreeList);

impl Heap {
    pub const EMPTY: Self = Self(FreeList::EMPTY);

    /// Returns null if there is no room.
    #[inline(always)]
    pub fn allocate(&mut self, layout: Layout) -> *mut u8 {
        let found = self.0.take_exact(layout);
        if found.is_null() { self.search(layout) } else { found }
    }

    /// # Safety
    /// `block` must be in use, with this layout.
    #[inline(always)]
    pub unsafe fn free(&mut self, block: *mut u8, layout: Layout) {
        // SAFETY: the block came from the list, and its owner has done with it.
        unsafe { self.0.give(block, layout.size()) }
    }

    /// Gives the block the layout `new`, in its own place and the holes beside it, if that can be
    /// done. Otherwise a hole elsewhere is large enough, or there is no room.
    ///
    /// # Safety
    /// `block` must be in use, with the layout `old`.
    pub unsafe fn resize(&mut self, block: *mut u8, old: Layout, new: Layout) -> Option<*mut u8> {
        let mut is_tidy = false;
        loop {
            // SAFETY: the block came from the list, with that size.
            let resized = unsafe { self.0.resize(block, old.size(), new) };
            if resized.is_some() || self.0.has_room_for(new) || !self.make_room(&mut is_tidy) {
                return resized;
            }
        }
    }

    #[inline(never)]
    fn search(&mut self, layout: Layout) -> *mut u8 {
        // A large block that went above holes which could have been joined would divide the heap.
        let is_cheap = self.0.holes_after_tidying() <= layout.size() / BYTES_FOR_EACH_HOLE;
        if layout.size() >= LARGE_BLOCK && is_cheap && !self.0.is_tidy() {
            self.0.tidy();
        }
        let mut is_tidy = false;
        loop {
            let found = self.0.take(layout);
            if !found.is_null() || !self.make_room(&mut is_tidy) {
                return found;
            }
        }
    }

    /// Takes memory from DOS, or else joins the holes, unless this search has just done that.
    /// Returns `false` if it can do neither.
    #[inline(never)]
    fn make_room(&mut self, is_tidy: &mut bool) -> bool {
        let is_due = self.0.frees_since_tidying() > BYTES.get() / BYTES_FOR_EACH_FREE;
        if !is_due && self.grow() {
            *is_tidy = false;
            return true;
        }
        self.0.tidy();
        !mem::replace(is_tidy, true)
    }

    /// Small steps never take more than is needed, whatever hole the heap ends in.
    fn grow(&mut self) -> bool {
        let old_top = top();
        let step = HIGHEST_TOP.saturating_sub(old_top).min(SMALLEST_STEP);
        let wanted = paragraphs_up_to(old_top + step);
        if step == 0 || resize_block(wanted) < wanted {
            return false;
        }
        BYTES.set(BYTES.get() + step);
        // SAFETY: the bytes from the old top on are now the program's.
        unsafe { self.0.give(ptr::with_exposed_provenance_mut(old_top), step) };
        true
    }
}
