//! Arenas: blocks of extended memory, each of which is a heap of `linked_list_allocator`. They are
//! taken as the program grows, and returned when they are empty.

use core::alloc::Layout;
use core::hint::assert_unchecked;
use core::mem::{ManuallyDrop, MaybeUninit};
use core::ptr::{self, NonNull};

use linked_list_allocator::Heap;

use super::stub;
use crate::sys::shim::{self, __dpmi_meminfo as Block};
use crate::sys::{DosMemory, dos};

/// The alignment of an arena's first byte.
pub const ALIGNMENT: usize = align_of::<Arena>();
/// The bits that a size can have. Masking a size lets the compiler leave out the heap's rounding.
const SIZE_BITS: usize = 0x7FFF_FFF8;
const PAGE: usize = 4096;
const SMALLEST_ARENA: usize = 32 * 1024;
/// A block of this size can have an arena to itself. A smaller arena may be kept when it is empty,
/// which spares the next allocation a trip to the host.
const LARGE: usize = 256 * 1024;

/// The start of a block of memory, the rest of which is handed out.
#[repr(align(16))]
struct Arena {
    /// `None` while one large block has the whole arena, so that nothing stops it from growing.
    heap: Option<Heap>,
    next: NextArena,
    block: Block,
    /// Conventional memory is the last resort, which adds half as much again on a 2 MB machine.
    is_conventional: bool,
}

type NextArena = Option<&'static mut Arena>;

impl Arena {
    fn start(&self) -> *mut u8 {
        ptr::with_exposed_provenance_mut(self.block.address as usize + size_of::<Self>())
    }

    fn room(&self) -> usize {
        self.block.size as usize - size_of::<Self>()
    }

    fn holds(&self, block: *mut u8) -> bool {
        block.addr().wrapping_sub(self.start().addr()) < self.room()
    }

    fn is_empty(&self) -> bool {
        self.heap.as_ref().is_some_and(|heap| heap.used() == 0)
    }

    /// Makes all of the arena free, which overwrites only its first 8 bytes.
    ///
    /// # Safety
    /// No block of it may be used again, unless `take` gives it out anew.
    #[inline(never)]
    unsafe fn clear(&mut self) {
        let (start, room) = (self.start(), self.room());
        // SAFETY: these bytes belong to the arena, and nothing else uses them. They are aligned,
        // and nearly a page at least. Saying so leaves out the heap's own checks.
        unsafe {
            assert_unchecked(start.addr() % ALIGNMENT == 0 && room >= ALIGNMENT);
            self.heap = Some(Heap::new(start, room & !(ALIGNMENT - 1)));
        }
    }

    /// A large block gets all of an empty arena if that wastes less than `slack` bytes.
    #[inline(never)]
    fn take(&mut self, size: usize, align: usize, slack: usize) -> Option<*mut u8> {
        let is_snug = self.room().checked_sub(size).filter(|_| size <= SIZE_BITS)? < slack;
        if is_snug && size >= LARGE && align <= ALIGNMENT && self.is_empty() {
            self.heap = None;
            return Some(self.start());
        }
        let layout = Layout::from_size_align(size & SIZE_BITS, align).ok()?;
        self.heap.as_mut()?.allocate_first_fit(layout).ok().map(NonNull::as_ptr)
    }
}

/// # Safety
/// These bytes must be in use in `heap`. They may be the end of a block, as it keeps no record of
/// its blocks.
#[inline(always)]
unsafe fn give_back(heap: &mut Heap, start: *mut u8, size: usize) {
    // SAFETY: the heap gave these bytes, so `start` is not null. It ignores the alignment here.
    unsafe {
        let layout = Layout::from_size_align_unchecked(size & SIZE_BITS, 1);
        heap.deallocate(NonNull::new_unchecked(start), layout);
    }
}

/// The arenas, oldest first. Older ones fill first, so that newer ones get the chance to empty.
pub struct Arenas(NextArena);

impl Arenas {
    pub const EMPTY: Self = Self(None);

    /// Whether `address` lies in the 32 KB that the heap began with.
    pub fn is_among_first_bytes(&self, address: usize) -> bool {
        let first = self.0.as_deref().map_or(0, |arena| ptr::from_ref(arena).addr());
        address.wrapping_sub(first) < SMALLEST_ARENA
    }

    /// Returns null if there is no room. The size must be a multiple of 8.
    #[inline(never)]
    pub fn allocate(&mut self, size: usize, align: usize) -> *mut u8 {
        let (mut held, mut next) = (0, self.0.as_deref_mut());
        while let Some(arena) = next {
            if let Some(block) = arena.take(size, align, 2 * PAGE) {
                return block;
            }
            // Small blocks must not take the memory that a large one is growing into.
            if arena.heap.is_some() || size >= LARGE {
                held += arena.room();
            }
            next = arena.next.as_deref_mut();
        }
        // Hosts and XMS managers have few handles, so arenas grow with the heap.
        let needed = size.saturating_add(size_of::<Arena>() + align + 16);
        let arena = self.add(needed, (held / 2).max(SMALLEST_ARENA));
        arena.and_then(|arena| arena.take(size, align, 2 * PAGE)).unwrap_or_default()
    }

    /// # Safety
    /// `block` must be in use, with this size.
    #[inline(never)]
    pub unsafe fn free(&mut self, block: *mut u8, size: usize) {
        let Some(arena) = self.link_to(block) else { return };
        // SAFETY: this arena gave the block for this size. One with no heap has no other block.
        unsafe {
            match &mut arena.heap {
                Some(heap) => give_back(heap, block, size),
                None => arena.clear(),
            }
        }
        if arena.is_empty() {
            while self.release_one(false) {}
        }
    }

    /// Shrinks a block in place, or grows one that is alone in its arena. Returns its address.
    ///
    /// # Safety
    /// `block` must be in use, with `old` bytes. `new` must be another multiple of 8.
    pub unsafe fn resize(&mut self, block: *mut u8, old: usize, new: usize) -> Option<*mut u8> {
        let mut arena = self.link_to(block).as_deref_mut()?;
        let is_first = arena.start() == block;
        if let Some(heap) = &mut arena.heap
            && !(is_first && heap.used() == old)
        {
            let freed = old.checked_sub(new)?;
            // SAFETY: these are the block's last bytes.
            unsafe { give_back(heap, block.add(new), freed) };
            return Some(block);
        }
        if new > arena.room() {
            // CWSDPMI moves any block but its last, and loses the 4 MB pages of one that it moves.
            let may_grow = arena.next.is_none() || is_own_host();
            if !may_grow || !(LARGE..=SIZE_BITS).contains(&new) || arena.is_conventional {
                return None;
            }
            let grown = arena.block;
            arena = self.extend(grown, new)?;
        }
        let start = arena.start().cast::<MaybeUninit<u64>>();
        // SAFETY: the arena's only block is taken again at its start, and gets back the bytes that
        // clearing overwrote.
        unsafe {
            let first_bytes = start.read();
            arena.clear();
            let resized = arena.take(new, 1, if new > old { new } else { 0 });
            start.write(first_bytes);
            resized
        }
    }

    /// The link to the arena that holds `block`, or else the empty link at the list's end.
    #[inline(never)]
    fn link_to(&mut self, block: *mut u8) -> &mut NextArena {
        let mut link = &mut self.0;
        while link.as_ref().is_some_and(|arena| !arena.holds(block)) {
            let Some(arena) = link else { unreachable!() };
            link = &mut arena.next;
        }
        link
    }

    /// Adds an arena of at least `needed` bytes, and of `wanted` bytes if there are that many.
    fn add(&mut self, needed: usize, wanted: usize) -> Option<&mut Arena> {
        let nothing = Block::default();
        let extended = self.ask_host(shim::__dpmi_allocate_memory, nothing, needed, wanted);
        let block = extended.or_else(|| {
            let size = needed.checked_next_multiple_of(PAGE)? as u32;
            let segment = ManuallyDrop::new(DosMemory::new(size).ok()?).address().segment;
            Some(Block { handle: segment.into(), size, address: u32::from(segment) * 16 })
        })?;
        let arena: *mut Arena = ptr::with_exposed_provenance_mut(block.address as usize);
        // SAFETY: the block is ours, aligned to at least 16, and longer than the header.
        unsafe {
            arena.write(Arena {
                heap: None,
                next: None,
                block,
                is_conventional: extended.is_none(),
            });
            (*arena).clear();
            Some(self.link_to(ptr::null_mut()).insert(&mut *arena))
        }
    }

    /// Has the host give the arena in `block` room for `bytes` bytes. The arena may move.
    fn extend(&mut self, block: Block, bytes: usize) -> Option<&mut Arena> {
        let (needed, size) = (bytes + size_of::<Arena>(), block.size as usize);
        let inside = ptr::without_provenance_mut(block.address as usize + size_of::<Arena>());
        // The arena leaves the list meanwhile, so that nothing points to where it was.
        let link = self.link_to(inside);
        let arena = link.take()?;
        *link = arena.next.take();
        // Each step may cost a handle, so small ones are made larger.
        let grown = self.ask_host(shim::__dpmi_resize_memory, block, needed, size + size / 2);
        let block = grown.unwrap_or(block);
        // SAFETY: the block starts with the arena's header, wherever it is now.
        let arena = unsafe { &mut *ptr::with_exposed_provenance_mut::<Arena>(block.address as _) };
        arena.block = block;
        let arena = self.link_to(ptr::null_mut()).insert(arena);
        grown.map(|_| &mut **arena)
    }

    /// Has `call` make or resize `block`, with the most that it grants of `needed` to `wanted` bytes.
    #[inline(never)]
    fn ask_host(
        &mut self,
        call: unsafe extern "C" fn(*mut Block) -> i32,
        block: Block,
        needed: usize,
        wanted: usize,
    ) -> Option<Block> {
        let mut spare = wanted.saturating_sub(needed);
        loop {
            let size = (needed + spare).checked_next_multiple_of(PAGE)? as u32;
            let mut asked = Block { size, ..block };
            // HDPMI32 gathers all the memory there is, with interrupts off, before it refuses.
            // SAFETY: the calls only fill in `asked`, and keep the bytes of a block that they move.
            if unsafe {
                size - block.size <= shim::m2v_largest_free_block() && call(&mut asked) == 0
            } {
                return Some(asked);
            }
            if !self.release_one(true) {
                if spare == 0 {
                    return None;
                }
                spare = (spare / 2) & !(PAGE - 1);
            }
        }
    }

    /// Returns an empty arena to the host or DOS, and says whether there was one to return.
    ///
    /// CWSDPMI puts each block after its last, and never frees the page tables of the addresses
    /// below. So unless memory `is_short`, a DPMI host gets back only the last arena. The others are
    /// used again.
    #[inline(never)]
    fn release_one(&mut self, is_short: bool) -> bool {
        let (mut next, mut is_first) = (self.0.as_deref(), true);
        while let Some(arena) = next {
            next = arena.next.as_deref();
            let (is_large, is_later) = (arena.room() >= LARGE, !core::mem::take(&mut is_first));
            let is_spare =
                if is_own_host() { is_large || is_later } else { is_large && next.is_none() };
            if arena.is_empty() && (is_short || is_spare || arena.is_conventional) {
                let (handle, is_conventional) = (arena.block.handle, arena.is_conventional);
                let link = self.link_to(arena.start());
                *link = link.take().and_then(|arena| arena.next.take());
                // SAFETY: the arena is empty and out of the list, so nothing reads it again.
                unsafe {
                    if is_conventional {
                        dos::free(handle as u16);
                    } else {
                        shim::__dpmi_free_memory(handle);
                    }
                }
                return true;
            }
        }
        false
    }
}

/// Whether the stub is the DPMI host, which reuses addresses and never moves a block.
fn is_own_host() -> bool {
    shim::m2v_entry::from(stub::info().entry_kind) != shim::M2V_ENTERED_BY_DPMI
}
