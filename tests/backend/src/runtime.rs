//! A heap, printing and panics, on top of asm/start.asm.

use core::alloc::{GlobalAlloc, Layout};
use core::cell::RefCell;
use core::fmt::Write;
use core::mem::MaybeUninit;
use core::ptr::{NonNull, null_mut};

use linked_list_allocator::Heap;

use crate::Output;

const HEAP_BYTES: usize = 24 * 1024;
const PANIC_CODE: u8 = 101;

unsafe extern "C" {
    fn dos_write(bytes: *const u8, count: usize);
    safe fn dos_exit(code: u8) -> !;
}

/// Writes to standard output.
pub fn print(text: &str) {
    // SAFETY: the routine only reads those bytes.
    unsafe { dos_write(text.as_ptr(), text.len()) }
}

#[panic_handler]
fn on_panic(panic: &core::panic::PanicInfo) -> ! {
    _ = writeln!(Output::new(&mut print), "panicked: {}", panic.message());
    dos_exit(PANIC_CODE)
}

struct Allocator(RefCell<Heap>);

// SAFETY: there are no threads, and no interrupt allocates.
unsafe impl Sync for Allocator {}

#[global_allocator]
static ALLOCATOR: Allocator = Allocator(RefCell::new(Heap::empty()));

// SAFETY: `Heap` keeps the contract.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        static mut MEMORY: MaybeUninit<[u8; HEAP_BYTES]> = MaybeUninit::uninit();
        let mut heap = self.0.borrow_mut();
        if heap.size() == 0 {
            // SAFETY: this happens once, and nothing else uses that memory.
            unsafe { heap.init((&raw mut MEMORY).cast(), HEAP_BYTES) };
        }
        heap.allocate_first_fit(layout).map_or(null_mut(), NonNull::as_ptr)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller got this block from `alloc`.
        unsafe { self.0.borrow_mut().deallocate(NonNull::new_unchecked(block), layout) }
    }
}

#[unsafe(no_mangle)]
extern "C" fn print_word(word: u16) {
    Output::new(&mut print).hex_line(word);
}
