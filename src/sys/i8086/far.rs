//! Far memory in real mode: linear addresses, which the routines of asm/i8086 take apart.

use core::mem::MaybeUninit;

use crate::sys::DosMemory;
use crate::sys::loops::{self, LONGEST_RUN, Pattern, Rows};
use crate::sys::model::VideoPages;
use crate::sys::real::Address;

unsafe extern "C" {
    safe fn m2v_linear(near: *const u8) -> FarPtr;
    fn m2v_peek_byte(address: FarPtr) -> u8;
    fn m2v_peek_word(address: FarPtr) -> u16;
    fn m2v_poke_byte(address: FarPtr, value: u8);
    fn m2v_poke_word(address: FarPtr, value: u16);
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

    /// The byte at a linear address.
    pub const fn from_linear(address: u32) -> Self {
        Self(address)
    }

    /// The byte at a real-mode `segment:offset`.
    pub const fn from_real(segment: u16, offset: u16) -> Self {
        Self(segment as u32 * 16 + offset as u32)
    }

    /// The same byte, with an offset below 16.
    pub(crate) const fn to_real(self) -> Address {
        Address::new((self.0 >> 4) as u16, self.0 as u16 & 15)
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
        // SAFETY: the caller's promise; each arm fills all of `value`.
        unsafe {
            match size_of::<T>() {
                1 => near.cast::<u8>().write(m2v_peek_byte(self)),
                2 => near.cast::<u16>().write_unaligned(m2v_peek_word(self)),
                bytes => loops::copy(m2v_linear(near.cast()), self, bytes),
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
        // SAFETY: the caller's promise; each arm reads only `value`.
        unsafe {
            match size_of::<T>() {
                1 => m2v_poke_byte(self, near.cast::<u8>().read()),
                2 => m2v_poke_word(self, near.cast::<u16>().read_unaligned()),
                bytes => loops::copy(self, m2v_linear(near.cast()), bytes),
            }
        }
    }
}

/// An owned block of far memory.
pub struct FarBox(DosMemory);

impl FarBox {
    /// Allocates `bytes` zeroed bytes, or gives `None` if memory is short.
    pub fn zeroed(bytes: u32) -> Option<Self> {
        let paragraphs = u16::try_from(bytes.div_ceil(16)).ok()?;
        // While there is other room, a PCjr's or Tandy's larger modes stay possible.
        let mut spared = VideoPages::claim();
        let memory = loop {
            match DosMemory::new(bytes).ok() {
                Some(memory) => break memory,
                None => drop(spared.take()?),
            }
        };
        let mut rows = Rows { start: memory.start(), pitch: LONGEST_RUN };
        let zero = Pattern::of(0, 8);
        // SAFETY: together these are the block's bytes.
        unsafe {
            loops::fill_rows(&rows, &zero, LONGEST_RUN, paragraphs >> 11);
            rows.start = rows.address(0, paragraphs >> 11);
            loops::fill_rows(&rows, &zero, usize::from(paragraphs & 0x7FF) * 16, 1);
        }
        Some(Self(memory))
    }

    pub(crate) fn address(&self) -> crate::sys::real::Address {
        self.0.address()
    }

    /// The first byte. It stays where it is until the box is dropped.
    pub fn start(&self) -> FarPtr {
        self.0.start()
    }
}
