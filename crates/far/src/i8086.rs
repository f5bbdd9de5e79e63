//! Far memory in real mode: linear addresses, which the routines of asm/i8086 take apart.

use core::mem::MaybeUninit;

unsafe extern "C" {
    safe fn m2v_linear(near: *const u8) -> FarPtr;
    fn m2v_peek_byte(address: FarPtr) -> u8;
    fn m2v_peek_word(address: FarPtr) -> u16;
    fn m2v_poke_byte(address: FarPtr, value: u8);
    fn m2v_poke_word(address: FarPtr, value: u16);
    fn m2v_copy(to: FarPtr, from: FarPtr, bytes: usize);
    fn m2v_fill(to: FarPtr, value: u8, bytes: usize);
}

// As `alloc` leaves the heap to a global allocator, this crate leaves DOS's memory to move2vid.
unsafe extern "Rust" {
    /// Takes a block of paragraphs, and gives its segment.
    safe fn m2v_allocate_far(paragraphs: u16) -> Option<u16>;
    /// Frees a block that is no longer in use.
    fn m2v_free_far(segment: u16);
}

/// The address of a byte anywhere in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct FarPtr(u32);

impl FarPtr {
    /// The address of `bytes`, for reading.
    #[inline]
    pub fn from_slice(bytes: &[u8]) -> Self {
        m2v_linear(bytes.as_ptr())
    }

    /// The address of `bytes`, for reading and writing.
    #[inline]
    pub fn from_mut_slice(bytes: &mut [u8]) -> Self {
        m2v_linear(bytes.as_mut_ptr())
    }

    /// The address that a Rust pointer holds.
    #[inline]
    pub fn from_ptr(pointer: *mut u8) -> Self {
        m2v_linear(pointer)
    }

    /// The byte at a linear address.
    pub const fn from_linear(address: u32) -> Self {
        Self(address)
    }

    /// The byte at a real-mode `segment:offset`.
    pub const fn from_real(segment: u16, offset: u16) -> Self {
        Self(segment as u32 * 16 + offset as u32)
    }

    /// The real-mode segment and offset of this byte, with an offset below 16.
    pub const fn to_real(self) -> (u16, u16) {
        ((self.0 >> 4) as u16, self.0 as u16 & 15)
    }

    /// The address `bytes` further on.
    #[must_use]
    pub const fn offset(self, bytes: u32) -> Self {
        Self(self.0.wrapping_add(bytes))
    }

    /// Reads a value at any alignment.
    ///
    /// # Safety
    /// The bytes must be readable and form a valid `T`.
    #[inline]
    pub unsafe fn read<T: Copy>(self) -> T {
        let mut value = MaybeUninit::<T>::uninit();
        let near = value.as_mut_ptr();
        // SAFETY: the far bytes are readable and form a `T`, and each arm fills all of `value`.
        unsafe {
            match size_of::<T>() {
                1 => near.cast::<u8>().write(m2v_peek_byte(self)),
                2 => near.cast::<u16>().write_unaligned(m2v_peek_word(self)),
                bytes => copy(m2v_linear(near.cast()), self, bytes),
            }
            value.assume_init()
        }
    }

    /// Writes a value at any alignment.
    ///
    /// # Safety
    /// The bytes must be writable, and no Rust reference may cover them.
    #[inline]
    pub unsafe fn write<T: Copy>(self, value: T) {
        let near = &raw const value;
        // SAFETY: the far bytes are writable and unborrowed, and each arm reads only `value`.
        unsafe {
            match size_of::<T>() {
                1 => m2v_poke_byte(self, near.cast::<u8>().read()),
                2 => m2v_poke_word(self, near.cast::<u16>().read_unaligned()),
                bytes => copy(self, m2v_linear(near.cast()), bytes),
            }
        }
    }
}

/// An owned block of far memory.
#[derive(Debug)]
pub struct FarBox {
    segment: u16,
}

impl FarBox {
    /// Allocates `bytes` zeroed bytes, or gives `None` if memory is short.
    pub fn zeroed(bytes: u32) -> Option<Self> {
        const RUN_PARAGRAPHS: u16 = (crate::LONGEST_RUN / 16) as u16;
        let mut left = u16::try_from(bytes.div_ceil(16)).ok()?.max(1);
        let segment = m2v_allocate_far(left)?;
        while left > 0 {
            let run = left.min(RUN_PARAGRAPHS);
            left -= run;
            // SAFETY: these paragraphs are the last of the block that are not yet cleared.
            unsafe { fill(FarPtr::from_real(segment + left, 0), 0, usize::from(run) * 16) };
        }
        Some(Self { segment })
    }

    /// Whether a block of `bytes` bytes could be allocated now.
    pub fn has_room_for(bytes: u32) -> bool {
        let segment = u16::try_from(bytes.div_ceil(16)).ok().and_then(m2v_allocate_far);
        segment.map(|segment| Self { segment }).is_some()
    }

    /// Allocates `bytes` bytes without clearing them, or gives `None` if memory is short. Each must
    /// be written before it is read.
    pub fn unfilled(bytes: u32) -> Option<Self> {
        let paragraphs = u16::try_from(bytes.div_ceil(16)).ok()?.max(1);
        m2v_allocate_far(paragraphs).map(|segment| Self { segment })
    }

    /// The real-mode segment that starts with the block's first byte.
    pub fn segment(&self) -> u16 {
        self.segment
    }

    /// The first byte. It stays where it is until the box is dropped.
    pub fn start(&self) -> FarPtr {
        FarPtr::from_real(self.segment, 0)
    }
}

impl Drop for FarBox {
    fn drop(&mut self) {
        // SAFETY: `zeroed` allocated this block, and nothing else frees it.
        unsafe { m2v_free_far(self.segment) }
    }
}

/// Copies `bytes` bytes, which may be at most [`LONGEST_RUN`](crate::LONGEST_RUN).
///
/// # Safety
/// They must be readable at `from` and writable at `to`, and must not overlap.
#[inline]
pub unsafe fn copy(to: FarPtr, from: FarPtr, bytes: usize) {
    // SAFETY: both runs are valid and apart, which is all that the copy needs.
    unsafe { m2v_copy(to, from, bytes) }
}

/// Sets `bytes` bytes, which may be at most [`LONGEST_RUN`](crate::LONGEST_RUN), to `value`.
///
/// # Safety
/// They must be writable.
#[inline]
pub unsafe fn fill(to: FarPtr, value: u8, bytes: usize) {
    // SAFETY: the run is writable, and any value is a byte.
    unsafe { m2v_fill(to, value, bytes) }
}
