//! Far memory in flat mode, and on the host: plain pointers.

use alloc::alloc::{Layout, alloc_zeroed, dealloc};
use core::ptr::NonNull;

/// Where real mode's first byte is. The host has no such memory, so there it is an address that no
/// program can own.
const REAL_MEMORY: usize = if cfg!(target_os = "dos") { 0 } else { usize::MAX << 21 };

/// The address of a byte anywhere in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct FarPtr(*mut u8);

impl FarPtr {
    /// The address of `bytes`, for reading.
    pub const fn from_slice(bytes: &[u8]) -> Self {
        Self(bytes.as_ptr().cast_mut())
    }

    /// The address of `bytes`, for reading and writing.
    pub const fn from_mut_slice(bytes: &mut [u8]) -> Self {
        Self(bytes.as_mut_ptr())
    }

    /// The address that a Rust pointer holds.
    pub const fn from_ptr(pointer: *mut u8) -> Self {
        Self(pointer)
    }

    /// The byte at a linear address.
    pub const fn from_linear(address: u32) -> Self {
        Self(core::ptr::with_exposed_provenance_mut(address as usize))
    }

    /// The byte at a real-mode `segment:offset`. On the host, reading or writing it panics.
    pub const fn from_real(segment: u16, offset: u16) -> Self {
        let address = REAL_MEMORY + segment as usize * 16 + offset as usize;
        Self(core::ptr::with_exposed_provenance_mut(address))
    }

    /// The pointer for an access. Code that takes the BIOS's memory to be readable is right only
    /// under DOS, and this stops it on the host.
    #[inline(always)]
    fn reach(self) -> *mut u8 {
        let exists = cfg!(target_os = "dos") || !(REAL_MEMORY..).contains(&self.0.addr());
        assert!(exists, "only a DOS program can reach real-mode memory");
        self.0
    }

    /// The address `bytes` further on.
    #[must_use]
    pub const fn offset(self, bytes: u32) -> Self {
        Self(self.0.wrapping_add(bytes as usize))
    }

    /// This address as a Rust pointer. The 8086 lacks this method.
    pub const fn as_ptr(self) -> *mut u8 {
        self.0
    }

    /// Reads a value at any alignment.
    ///
    /// # Safety
    /// The bytes must be readable and form a valid `T`.
    #[inline]
    pub unsafe fn read<T: Copy>(self) -> T {
        // SAFETY: the bytes are readable and form a `T`, and `Unaligned` needs no alignment.
        unsafe { self.reach().cast::<Unaligned<T>>().read_volatile().0 }
    }

    /// Writes a value at any alignment.
    ///
    /// # Safety
    /// The bytes must be writable, and no Rust reference may cover them.
    #[inline]
    pub unsafe fn write<T: Copy>(self, value: T) {
        // SAFETY: the bytes are writable and unborrowed, and neither type needs alignment.
        unsafe {
            // LLVM passes a volatile struct through the stack.
            if align_of::<T>() == 1 {
                self.reach().cast::<T>().write_volatile(value)
            } else {
                self.reach().cast::<Unaligned<T>>().write_volatile(Unaligned(value))
            }
        }
    }
}

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Unaligned<T>(T);

/// An owned block of far memory.
#[derive(Debug)]
pub struct FarBox {
    start: NonNull<u8>,
    layout: Layout,
}

// SAFETY: the box is the only owner of its block, as a `Box` is.
unsafe impl Send for FarBox {}

impl FarBox {
    /// A 486 fills its cache in lines of this many bytes.
    const ALIGNMENT: usize = 16;

    /// Allocates `bytes` zeroed bytes, or gives `None` if memory is short.
    pub fn zeroed(bytes: u32) -> Option<Self> {
        let layout = Layout::from_size_align(bytes.max(1) as usize, Self::ALIGNMENT).ok()?;
        // SAFETY: the layout's size is at least 1.
        let start = NonNull::new(unsafe { alloc_zeroed(layout) })?;
        Some(Self { start, layout })
    }

    /// Whether a block of `bytes` bytes could be allocated now.
    pub fn has_room_for(bytes: u32) -> bool {
        alloc::vec::Vec::<u8>::new().try_reserve_exact(bytes as usize).is_ok()
    }

    /// Allocates `bytes` bytes without clearing them, or gives `None` if memory is short. Each must
    /// be written before it is read.
    pub fn unfilled(bytes: u32) -> Option<Self> {
        let layout = Layout::from_size_align(bytes.max(1) as usize, Self::ALIGNMENT).ok()?;
        // SAFETY: the layout's size is at least 1.
        let start = NonNull::new(unsafe { alloc::alloc::alloc(layout) })?;
        Some(Self { start, layout })
    }

    /// The first byte. It stays where it is until the box is dropped.
    pub fn start(&self) -> FarPtr {
        FarPtr(self.start.as_ptr())
    }
}

impl Drop for FarBox {
    fn drop(&mut self) {
        // SAFETY: `zeroed` allocated this block with this layout.
        unsafe { dealloc(self.start.as_ptr(), self.layout) }
    }
}

/// Copies `bytes` bytes, which may be at most [`LONGEST_RUN`](crate::LONGEST_RUN).
///
/// # Safety
/// They must be readable at `from` and writable at `to`, and must not overlap.
#[inline]
pub unsafe fn copy(to: FarPtr, from: FarPtr, bytes: usize) {
    // SAFETY: both runs are valid and apart, which is all that the copy needs.
    unsafe { to.reach().copy_from_nonoverlapping(from.reach(), bytes) }
}

/// Sets `bytes` bytes, which may be at most [`LONGEST_RUN`](crate::LONGEST_RUN), to `value`.
///
/// # Safety
/// They must be writable.
#[inline]
pub unsafe fn fill(to: FarPtr, value: u8, bytes: usize) {
    // SAFETY: the run is writable, and any value is a byte.
    unsafe { to.reach().write_bytes(value, bytes) }
}
