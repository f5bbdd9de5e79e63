//! The heap: the rest of the data segment, taken from DOS as it is needed.

use core::alloc::{GlobalAlloc, Layout};
use core::cell::UnsafeCell;
use core::ptr::{self, NonNull};

use linked_list_allocator::Heap;

use super::stub;
use crate::sys::DosMemory;
use crate::sys::real::{self, Registers};

/// Each step costs a call to DOS.
const SMALLEST_STEP: usize = 512;
/// Short of the segment's end, so that the address after the heap is still one.
const HIGHEST_TOP: usize = 0xFFF0;

unsafe extern "C" {
    static mut __stack_top: u8;
}

struct NearHeap(UnsafeCell<Heap>);

// SAFETY: there is one thread, and IRQ handlers may not allocate.
unsafe impl Sync for NearHeap {}

#[global_allocator]
static HEAP: NearHeap = NearHeap(UnsafeCell::new(Heap::empty()));

fn top() -> usize {
    // SAFETY: `Heap` never calls back, so no other reference is in use.
    let heap = unsafe { &*HEAP.0.get() };
    heap.top().addr().max((&raw const __stack_top).addr().next_multiple_of(16))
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
        // SAFETY: the callers never cut off memory that is in use.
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

/// Lets `allocate` take a block of `paragraphs`. DOS would put it right after the program and wall
/// the heap in, so the program's own block first grows as far as that leaves room.
pub fn leaving_room_to_grow(
    paragraphs: u16,
    allocate: &dyn Fn() -> Option<DosMemory>,
) -> Option<DosMemory> {
    let needed = paragraphs_up_to(top());
    let most = resize_block(u16::MAX);
    let beside =
        most.checked_sub(paragraphs).filter(|left| *left > needed).map_or(most, |left| left - 1);
    resize_block(beside.min(paragraphs_up_to(HIGHEST_TOP)));
    let memory = allocate();
    resize_block(needed);
    memory
}

// SAFETY: `Heap` hands out disjoint blocks that fit their layouts, from memory that DOS has given.
unsafe impl GlobalAlloc for NearHeap {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        loop {
            let old_top = top();
            // SAFETY: `Heap` never calls back, so this is the only reference.
            let heap = unsafe { &mut *self.0.get() };
            if let Ok(found) = heap.allocate_first_fit(layout) {
                return found.as_ptr();
            }
            // Small steps never take more than is needed, whatever hole the heap ends in.
            let new_top = old_top.saturating_add(SMALLEST_STEP).min(HIGHEST_TOP);
            let wanted = paragraphs_up_to(new_top);
            if new_top == old_top
                || layout.size() > HIGHEST_TOP - heap.used()
                || resize_block(wanted) < wanted
            {
                return ptr::null_mut();
            }
            // SAFETY: the bytes from the old top to the new one are now the program's.
            unsafe {
                if heap.size() == 0 {
                    heap.init(ptr::with_exposed_provenance_mut(old_top), new_top - old_top);
                } else {
                    heap.extend(new_top - old_top);
                }
            }
        }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller got `pointer` from this heap, for this layout.
        unsafe { (*self.0.get()).deallocate(NonNull::new_unchecked(pointer), layout) }
    }
}
